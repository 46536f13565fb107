/* Finding one solution of a loose problem with a few large pieces and many cells to spare.
 *
 * Filling cells in order would spend its time on leaving them empty one by one. This search takes
 * the copies in order instead, largest first, and reads their positions from the fit map. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_SPARSE_H
#define GRIDFIT_SOLVE_EXACT_FIND_SPARSE_H

#include "solve/exact/model/tiling.h"

/* The search for one solution of a loose problem that the greedy try has failed on, if it has so
 * few copies and so much room that it is sparse. */
bool gridfit_tiling_is_sparse(const gridfit_tiling *tiling);
gridfit_status gridfit_tiling_search_sparse(gridfit_tiling *tiling);

#endif
