/* A board keeps hints about where searches failed, so that filling it does not read its crowded
 * parts again for each shape. Only calls that change the board write them, and they never change an
 * answer. board/learned.h has their place in a board. */
#ifndef GRIDFIT_CORE_FIND_HINTS_H
#define GRIDFIT_CORE_FIND_HINTS_H

#include "core/board/fit_map.h"

/* Makes the hints true for the cells as they are now. */
void gridfit_hints_update(gridfit_board *board);

/* Places a shape at a legal pose on a board whose hints are up to date, and keeps them so. */
void gridfit_hints_place(gridfit_board *board, const gridfit_shape *shape, gridfit_pose pose);

/* Finds the first legal position among `all`, where none comes before `position`. The fit is on
 * `board`, which need not have hints, nor have them up to date. */
bool gridfit_hints_first(gridfit_board *board, gridfit_fit *fit, gridfit_bounds all,
                         gridfit_cell *position);

#endif
