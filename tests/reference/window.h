/* The naive reference for window sums. */
#ifndef REFERENCE_WINDOW_H
#define REFERENCE_WINDOW_H

#include "reference/grid.h"

/* Fills in the sums of `window` for an oriented shape at its pose, which lies within the weights.
 * False if it covers a weight that is not finite. */
bool grid_window(const gridfit_view *weights, grid shape, gridfit_window *window);

/* Whether one window ranks before another. */
bool window_before(const gridfit_window *first, const gridfit_window *second, bool smallest);

#endif
