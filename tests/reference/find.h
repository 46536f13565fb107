/* The placement query, by trying every pose cell by cell. */
#ifndef REFERENCE_FIND_H
#define REFERENCE_FIND_H

#include "reference/grid.h"

/* The board with every cell taken that the options keep a shape from covering. */
grid grid_forbidden(grid board, const gridfit_find_options *options);

/* Whether a shape that is already oriented may lie at a position of such a board. */
bool grid_legal(grid forbidden, grid shape, const gridfit_find_options *options, int32_t row,
                int32_t col);

/* The best pose in any order but the random one. Sums must be exact in a double. */
bool grid_find(grid board, grid shape, const gridfit_find_options *options, gridfit_pose *pose);

#endif
