/* Listing the moves and supplies of a puzzle. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_MOVES_H
#define GRIDFIT_SOLVE_EXACT_MODEL_MOVES_H

#include "solve/exact/model/puzzle.h"

/* Needs the frame. */
gridfit_status gridfit_puzzle_list_moves(gridfit_puzzle *puzzle);

#endif
