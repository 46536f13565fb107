/* Making a board and keeping its levels. */
#include "core/board/board.h"

#include "core/base/check.h"

/* The fit kernels read one strip and a few words past the cells that matter, and mask them off. */
static uint64_t gridfit_board_words(const gridfit_board *board) {
    return (uint64_t)board->level_stride * GRIDFIT_LEVELS + board->cells.stride +
           gridfit_overread(board->cells.rows);
}

/* Large levels start 9 cache lines apart in a page, so that they too fall in different sets. */
static int64_t gridfit_level_stride(int64_t words) {
    return words < 4096 ? words : (words + 511) / 512 * 512 + 72;
}

gridfit_status gridfit_board_make(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                  gridfit_board **board) {
    const ptrdiff_t stride = gridfit_strip_stride(rows);
    const int64_t level_stride = gridfit_level_stride((int64_t)stride * gridfit_strips(cols));
    const bool addressable = level_stride < PTRDIFF_MAX / 64;
    gridfit_board *made = addressable ? GRIDFIT_NEW(allocator, gridfit_board, 1) : NULL;
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const gridfit_board empty = {
        {NULL, stride, rows, cols}, (ptrdiff_t)level_stride, 0, *allocator};
    *made = empty;
    made->cells.words = GRIDFIT_NEW(allocator, uint64_t, gridfit_board_words(made));
    if (!made->cells.words) {
        gridfit_board_free(made);
        return GRIDFIT_ERROR_MEMORY;
    }
    *board = made;
    return gridfit_board_clear(made);
}

gridfit_status gridfit_board_create(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                    gridfit_board **board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_allocator checked;
    GRIDFIT_TRY(gridfit_size_check(rows, cols));
    GRIDFIT_TRY(gridfit_allocator_read(allocator, &checked));
    return gridfit_board_make(rows, cols, &checked, board);
}

gridfit_status gridfit_board_copy(const gridfit_board *board, gridfit_board **copy) {
    if (!board || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_board_make(board->cells.rows, board->cells.cols, &board->allocator, copy));
    memcpy((*copy)->cells.words, board->cells.words,
           (size_t)gridfit_board_words(board) * sizeof(uint64_t));
    (*copy)->taken = board->taken;
    return GRIDFIT_OK;
}

void gridfit_board_free(gridfit_board *board) {
    if (board) {
        const gridfit_allocator allocator = board->allocator;
        GRIDFIT_DELETE(&allocator, uint64_t, board->cells.words, gridfit_board_words(board));
        GRIDFIT_DELETE(&allocator, gridfit_board, board, 1);
    }
}

gridfit_status gridfit_board_clear(gridfit_board *board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    memset(board->cells.words, 0, (size_t)gridfit_board_words(board) * sizeof(uint64_t));
    board->taken = 0;
    return GRIDFIT_OK;
}

void gridfit_board_index(gridfit_board *board, gridfit_bounds changed) {
    const int32_t last = gridfit_strips(board->cells.cols) - 1;
    /* A cell shows in the runs that start up to 63 columns to its left. */
    const int32_t first = gridfit_max(changed.left - 63, 0) / GRIDFIT_STRIP;
    for (int32_t strip = gridfit_strips(changed.right) - 1; strip >= first; strip--) {
        uint64_t *words = gridfit_bits_strip(&board->cells, strip) + changed.top;
        const uint64_t *right = strip < last ? words + board->cells.stride : NULL;
        GRIDFIT_CALL(index)(words, right, board->level_stride, changed.bottom - changed.top);
    }
}

void gridfit_board_refresh(gridfit_board *board) {
    gridfit_board_index(board, gridfit_bounds_of(0, 0, board->cells.rows, board->cells.cols));
    board->taken = gridfit_bits_count(&board->cells);
}
