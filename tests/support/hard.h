/* Puzzles that have a solution, and that a search in row order does not solve in seconds. Their
 * files are in tests/hard. */
#ifndef SUPPORT_HARD_H
#define SUPPORT_HARD_H

#include "support/puzzles.h"

#define HARD_PUZZLES 17

const char *hard_name(size_t index);

/* With `turn`, the board and each piece are so oriented, and the pieces are shuffled. */
puzzle hard_puzzle(size_t index, gridfit_orientation turn);

/* As it stands in its files. */
puzzle hard_puzzle_named(const char *name);

#endif
