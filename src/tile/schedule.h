/* The scheduler of the tiler: which methods work on a problem, from when, and with what shares. */
#ifndef GRIDFIT_TILE_SCHEDULE_H
#define GRIDFIT_TILE_SCHEDULE_H

#include "tile/model/method.h"

/* Starts a set with the least that decides any problem: the greedy try, the search by copies, and
 * the search by cells with its tables. */
void gridfit_methods_basic(gridfit_methods *methods);

/* Starts a set with every method that looks for one solution, and the count that they help. */
void gridfit_methods_finding(gridfit_methods *methods);

/* Answers a tiling that wants one solution, the best, or a count up to a small limit. It is
 * GRIDFIT_STOPPED if the budget ends or the methods run out before there is an answer. */
gridfit_status gridfit_schedule_solve(gridfit_tiling *tiling, const gridfit_methods *methods,
                                      gridfit_ask ask);

#endif
