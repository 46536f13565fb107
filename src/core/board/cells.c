/* The cells and rows of a board. */
#include "core/board/board.h"

int32_t gridfit_board_rows(const gridfit_board *board) {
    return board ? board->cells.rows : 0;
}

int32_t gridfit_board_cols(const gridfit_board *board) {
    return board ? board->cells.cols : 0;
}

int64_t gridfit_board_taken(const gridfit_board *board) {
    return board ? board->taken : 0;
}

int32_t gridfit_board_row_taken(const gridfit_board *board, int32_t row) {
    if (!board || !gridfit_bits_hold(&board->cells, row, 0, 1, 1)) {
        return 0;
    }
    return gridfit_bits_count_row(&board->cells, row);
}

bool gridfit_board_get(const gridfit_board *board, int32_t row, int32_t col) {
    return board && gridfit_bits_get(&board->cells, row, col);
}

gridfit_status gridfit_board_set(gridfit_board *board, int32_t row, int32_t col, bool taken) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!gridfit_bits_hold(&board->cells, row, col, 1, 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (gridfit_bits_get(&board->cells, row, col) != taken) {
        gridfit_bits_strip(&board->cells, col >> 6)[row] ^= (uint64_t)1 << (col & 63);
        gridfit_board_index(board, gridfit_bounds_of(row, col, 1, 1));
        board->taken += taken ? 1 : -1;
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_invert(gridfit_board *board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_bits_invert(&board->cells);
    gridfit_board_refresh(board);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_remove_row(gridfit_board *board, int32_t row) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!gridfit_bits_hold(&board->cells, row, 0, 1, 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    board->taken -= gridfit_board_row_taken(board, row);
    for (int32_t strip = 0; strip < gridfit_strips(board->cells.cols); strip++) {
        uint64_t *words = gridfit_bits_strip(&board->cells, strip);
        memmove(words + 1, words, row * sizeof *words);
        words[0] = 0;
    }
    gridfit_board_index(board, gridfit_bounds_of(0, 0, row + 1, board->cells.cols));
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_export(const gridfit_board *board, uint8_t *cells, size_t capacity) {
    return board ? gridfit_bits_export(&board->cells, cells, capacity) : GRIDFIT_ERROR_ARGUMENT;
}
