/* The search by cells for puzzles whose window, moves and counts each fit in one word. */
#ifndef GRIDFIT_TILE_COUNT_ONE_WORD_H
#define GRIDFIT_TILE_COUNT_ONE_WORD_H

#include "tile/count/cell_search.h"

bool gridfit_one_word_serves(const gridfit_puzzle *puzzle);

/* The most pieces that a count leaves to the endgame; 0 if the puzzle has none. */
int32_t gridfit_endgame_pieces(const gridfit_puzzle *puzzle);

/* `open` takes memory, once the state is open. `start` begins a search from the state. `run` goes
 * on until it has used its work or ended, or returns true to pause at a solution. */
void gridfit_one_word_open(gridfit_cell_dfs *dfs, gridfit_arena *arena);
void gridfit_one_word_start(gridfit_cell_dfs *dfs);
bool gridfit_one_word_run(gridfit_cell_dfs *dfs);

#endif
