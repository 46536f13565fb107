/* Cheap proofs that a puzzle has no solution: pieces, cells, area, regions and colouring. */
#ifndef GRIDFIT_SOLVE_EXACT_BOUND_PROOFS_H
#define GRIDFIT_SOLVE_EXACT_BOUND_PROOFS_H

#include "solve/exact/model/puzzle.h"

/* GRIDFIT_NO_FIT if a cheap proof shows that there is no solution. */
gridfit_status gridfit_puzzle_refute(const gridfit_puzzle *puzzle);

#endif
