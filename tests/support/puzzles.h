/* Short ways to state a tiling puzzle and its answer. */
#ifndef SUPPORT_PUZZLES_H
#define SUPPORT_PUZZLES_H

#include "support/test.h"

#define MOST_PUZZLE_PIECES 300

/* It owns its board and shapes. The options allow all orientations until a test says otherwise. */
typedef struct puzzle {
    gridfit_board *board;
    gridfit_shape *shapes[MOST_PUZZLE_PIECES];
    gridfit_piece pieces[MOST_PUZZLE_PIECES];
    size_t count;
    gridfit_tile_options options;
} puzzle;

puzzle puzzle_on(gridfit_board *board, uint32_t flags);
puzzle puzzle_of(int32_t rows, int32_t cols, uint32_t flags);
void puzzle_free(puzzle *game);

/* Adds copies of a shape, given as art or taken over, or of each polyomino of a size and kind. */
void puzzle_add(puzzle *game, const char *art, uint32_t copies);
void puzzle_add_shape(puzzle *game, gridfit_shape *shape, uint32_t copies);
void puzzle_add_set(puzzle *game, int32_t cells, uint32_t kind, uint32_t copies);

gridfit_status puzzle_solve(const puzzle *game, gridfit_result **result);

/* The count of a search that finishes. */
uint64_t puzzle_count(const puzzle *game);

/* Asserts that a solution is found, or that a result is one: its copies are legal, cell by cell,
 * and right in number. */
void assert_solved(const puzzle *game);
void assert_solves(const puzzle *game, const gridfit_result *result);
void assert_refuted(const puzzle *game, gridfit_proof proof);

#endif
