/* The search for rectangles, as a method for the required copies of a tiling. */
#ifndef GRIDFIT_SOLVE_EXACT_RECTANGLES_FITTING_H
#define GRIDFIT_SOLVE_EXACT_RECTANGLES_FITTING_H

#include "solve/exact/model/method.h"

/* Whether the board is empty, and the required copies are a few rectangles that are a solution if
 * they fit. */
bool gridfit_tiling_is_rectangles(const gridfit_tiling *tiling);

gridfit_method gridfit_fitting_method(void);

#endif
