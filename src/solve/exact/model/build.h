/* Building the tables of a puzzle from the fit maps of its moves. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_BUILD_H
#define GRIDFIT_SOLVE_EXACT_MODEL_BUILD_H

#include "solve/exact/model/puzzle.h"

/* The puzzle lives in the tiling's arena. It may have no cell at all. */
gridfit_status gridfit_puzzle_open(gridfit_puzzle *puzzle, gridfit_tiling *tiling);

#endif
