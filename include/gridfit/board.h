/* Boards: mutable rectangles of cells, each free or taken. Only making a board allocates. It takes
 * at most 1.5 bytes a cell, or 400 bytes a row where that is more. Any pose is safe to pass. */
#ifndef GRIDFIT_BOARD_H
#define GRIDFIT_BOARD_H

#include "gridfit/shape.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_board gridfit_board;

/* A board with every cell free. To make one from text or pixels, see read.h. */
GRIDFIT_API gridfit_status gridfit_board_create(int32_t rows, int32_t cols,
                                                const gridfit_allocator *allocator,
                                                gridfit_board **board);
GRIDFIT_API gridfit_status gridfit_board_copy(const gridfit_board *board, gridfit_board **copy);
GRIDFIT_API void gridfit_board_free(gridfit_board *board);

/* Cells and rows. */

GRIDFIT_API int32_t gridfit_board_rows(const gridfit_board *board);
GRIDFIT_API int32_t gridfit_board_cols(const gridfit_board *board);

/* How many cells are taken, on the whole board or in one row (0 outside the board). */
GRIDFIT_API int64_t gridfit_board_taken(const gridfit_board *board);
GRIDFIT_API int32_t gridfit_board_row_taken(const gridfit_board *board, int32_t row);

/* Whether a cell is taken; false outside the board. */
GRIDFIT_API bool gridfit_board_get(const gridfit_board *board, int32_t row, int32_t col);

/* Takes or frees one cell. GRIDFIT_OUT_OF_BOUNDS outside the board. */
GRIDFIT_API gridfit_status gridfit_board_set(gridfit_board *board, int32_t row, int32_t col,
                                             bool taken);

/* Frees every cell. */
GRIDFIT_API gridfit_status gridfit_board_clear(gridfit_board *board);

/* Frees the taken cells and takes the free ones. */
GRIDFIT_API gridfit_status gridfit_board_invert(gridfit_board *board);

/* Removes a row as a falling-block game does: the rows above it move down one, and the top row
 * becomes free. GRIDFIT_OUT_OF_BOUNDS outside the board. */
GRIDFIT_API gridfit_status gridfit_board_remove_row(gridfit_board *board, int32_t row);

/* Writes one byte a cell, 1 if taken and 0 if free, row after row. `capacity` must be at least
 * rows times cols. */
GRIDFIT_API gridfit_status gridfit_board_export(const gridfit_board *board, uint8_t *cells,
                                                size_t capacity);

/* Shapes at a pose. */

/* GRIDFIT_OUT_OF_BOUNDS if a cell of the shape lies outside the board, else GRIDFIT_OVERLAP if one
 * is taken, else GRIDFIT_OK. */
GRIDFIT_API gridfit_status gridfit_board_test(const gridfit_board *board,
                                              const gridfit_shape *shape, gridfit_pose pose);

/* Tests the pose, and with GRIDFIT_OK takes its cells. */
GRIDFIT_API gridfit_status gridfit_board_place(gridfit_board *board, const gridfit_shape *shape,
                                               gridfit_pose pose);

/* Frees the cells at the pose, whatever took them. GRIDFIT_OUT_OF_BOUNDS, and no change, if one
 * lies outside the board. */
GRIDFIT_API gridfit_status gridfit_board_erase(gridfit_board *board, const gridfit_shape *shape,
                                               gridfit_pose pose);

/* Takes or frees the cells at the pose with no test. Cells outside the board are left out. */
GRIDFIT_API gridfit_status gridfit_board_paint(gridfit_board *board, const gridfit_shape *shape,
                                               gridfit_pose pose, bool taken);

/* As gridfit_shape_overlap, against the taken cells. Cells outside the board are left out. */
GRIDFIT_API gridfit_status gridfit_board_overlap(const gridfit_board *board,
                                                 const gridfit_shape *shape, gridfit_pose pose,
                                                 int64_t *count, gridfit_cell *cell);

GRIDFIT_END_C
#endif
