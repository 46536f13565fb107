/* A shape at one pose on a board. */
#include "core/base/check.h"
#include "core/board/narrow.h"

static bool gridfit_pose_usable(const gridfit_board *board, const gridfit_shape *shape,
                                gridfit_pose pose) {
    return board && shape && pose.orientation < GRIDFIT_ORIENTATIONS;
}

gridfit_status gridfit_board_test(const gridfit_board *board, const gridfit_shape *shape,
                                  gridfit_pose pose) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    if (!gridfit_bits_hold(&board->cells, pose.row, pose.col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (board->lane_bits) {
        return gridfit_narrow_test[board->kernel](board, bits.words, bits.rows, pose.row, pose.col);
    }
    if (bits.cols > GRIDFIT_STRIP) {
        return gridfit_board_overlap(board, shape, pose, NULL, NULL);
    }
    /* A shape of one strip within the board needs no clipping. It often lies in one strip, and then
     * the next need not be fetched. */
    const int32_t shift = pose.col & 63;
    const uint64_t *low = gridfit_bits_strip(&board->cells, pose.col >> 6) + pose.row;
    const uint64_t *high = low + (shift + bits.cols > GRIDFIT_STRIP) * board->cells.stride;
    return GRIDFIT_OVERLAP *
           GRIDFIT_CALL(meets)(low, high, UINT64_MAX, shift, bits.words, bits.rows);
}

static gridfit_status gridfit_wide_place(gridfit_board *board, const gridfit_shape *shape,
                                         gridfit_pose pose) {
    GRIDFIT_TRY(gridfit_board_test(board, shape, pose));
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    gridfit_bits_paint(&board->cells, &bits, pose.row, pose.col, true);
    gridfit_board_index(board, gridfit_bounds_of(pose.row, pose.col, bits.rows, bits.cols));
    board->taken += shape->area;
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_place(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return board->lane_bits ? gridfit_narrow_flip[board->kernel](board, shape, pose, true)
                            : gridfit_wide_place(board, shape, pose);
}

void gridfit_board_paint_bits(gridfit_board *board, const gridfit_bits *bits, int32_t row,
                              int32_t col, bool taken) {
    const gridfit_bounds clip = gridfit_bits_clip(&board->cells, bits, row, col);
    board->taken -= gridfit_bits_shared(&board->cells, bits, row, col);
    gridfit_bits_paint(&board->cells, bits, row, col, taken);
    board->taken += taken ? gridfit_bits_shared(&board->cells, bits, row, col) : 0;
    gridfit_board_index(board, clip);
}

gridfit_status gridfit_board_paint(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose, bool taken) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!board->lane_bits ||
        gridfit_narrow_flip[board->kernel](board, shape, pose, taken) != GRIDFIT_OK) {
        const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
        gridfit_board_paint_bits(board, &bits, pose.row, pose.col, taken);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_erase(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (board->lane_bits &&
        gridfit_narrow_flip[board->kernel](board, shape, pose, false) == GRIDFIT_OK) {
        return GRIDFIT_OK;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    if (!gridfit_bits_hold(&board->cells, pose.row, pose.col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    gridfit_board_paint_bits(board, &bits, pose.row, pose.col, false);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_overlap(const gridfit_board *board, const gridfit_shape *shape,
                                     gridfit_pose pose, int64_t *count, gridfit_cell *cell) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    return gridfit_bits_overlap(&board->cells, &bits, pose.row, pose.col, count, cell);
}
