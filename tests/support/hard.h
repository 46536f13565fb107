/* Puzzles that have a solution, and that a search in row order does not solve in seconds. Their
 * files are in tests/hard. */
#ifndef SUPPORT_HARD_H
#define SUPPORT_HARD_H

#include "support/puzzles.h"

#define HARD_PUZZLES 17

const char *hard_name(size_t index);

/* A file of that folder. The text lasts until the next call. */
const char *hard_text(const char *name, const char *suffix);

/* An empty board, or with 0 rows the one in a file. */
gridfit_board *hard_board(const char *name, int32_t rows, int32_t cols);

/* With `turn`, the board and each piece are so oriented, and the pieces are shuffled. */
puzzle hard_puzzle(size_t index, gridfit_orientation turn);

/* As it stands in its files. */
puzzle hard_puzzle_named(const char *name);

#endif
