/* Listing the moves and supplies of a puzzle. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_MOVES_H
#define GRIDFIT_SOLVE_EXACT_MODEL_MOVES_H

#include "solve/exact/model/puzzle.h"

/* For a puzzle whose frame is chosen. */
gridfit_status gridfit_puzzle_list_moves(gridfit_puzzle *puzzle);

#endif
