/* The portfolio: which methods look for one solution of a problem, from when, and with what shares
 * of the work. No method is quick on all problems, and none can tell beforehand if it will be. */
#ifndef GRIDFIT_SOLVE_TILE_PORTFOLIO_H
#define GRIDFIT_SOLVE_TILE_PORTFOLIO_H

#include "solve/exact/model/tiling.h"
#include "solve/tile/methods.h"

/* Answers a tiling that wants one solution, with those of `methods` that serve it. */
gridfit_status gridfit_portfolio_solve(gridfit_tiling *tiling, uint32_t methods);

#endif
