/* Finding dead pockets. A search that fills cells in order meets a corner that cannot be covered
 * only after it has filled everything before it in every way, so each corner is first tried on its
 * own, with a limit on the work. */
#ifndef GRIDFIT_SOLVE_EXACT_BOUND_POCKETS_H
#define GRIDFIT_SOLVE_EXACT_BOUND_POCKETS_H

#include "solve/exact/model/puzzle.h"

/* GRIDFIT_NO_FIT if the cells near some corner cannot be covered, whatever happens elsewhere. */
gridfit_status gridfit_puzzle_probe_pockets(const gridfit_puzzle *puzzle);

#endif
