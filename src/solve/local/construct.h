/* Construction: packing from nothing. The items are placed from the top down in a room that is open
 * at the bottom, which needs no guess at its height. The ragged end is then packed again against a
 * floor, as high as will do. */
#ifndef GRIDFIT_SOLVE_LOCAL_CONSTRUCT_H
#define GRIDFIT_SOLVE_LOCAL_CONSTRUCT_H

#include "solve/local/workspace.h"

/* Packs every item from nothing, in a reserved room, and offers what it finds. Returns about how
 * many rows they need at this width. */
int64_t gridfit_construct(gridfit_workspace *workspace, int32_t rows, int32_t cols,
                          int32_t lookahead);

#endif
