/* A shape at one pose on a board. */
#include "core/base/check.h"
#include "core/board/narrow.h"

static bool gridfit_pose_usable(const gridfit_board *board, const gridfit_shape *shape,
                                gridfit_pose pose) {
    return board && shape && pose.orientation < GRIDFIT_ORIENTATIONS;
}

void gridfit_board_paint_bits(gridfit_board *board, const gridfit_bits *bits, int32_t row,
                              int32_t col, bool taken) {
    const gridfit_bounds clip = gridfit_bits_clip(&board->cells, bits, row, col);
    board->taken -= gridfit_bits_shared(&board->cells, bits, row, col);
    gridfit_bits_paint(&board->cells, bits, row, col, taken);
    board->taken += taken ? gridfit_bits_shared(&board->cells, bits, row, col) : 0;
    gridfit_board_index(board, clip);
}

/* The next three are for valid arguments on a wide board. They stand apart, so that the way to a
 * narrow kernel needs no stack frame. */

GRIDFIT_APART gridfit_status gridfit_wide_test(const gridfit_board *board,
                                               const gridfit_shape *shape,
                                               gridfit_orientation orientation, int32_t row,
                                               int32_t col) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (!gridfit_bits_hold(&board->cells, row, col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (bits.cols > GRIDFIT_STRIP) {
        return gridfit_bits_overlap(&board->cells, &bits, row, col, NULL, NULL);
    }
    /* A shape of one strip needs no clipping. It often lies in one strip of the board, and then the
     * next need not be fetched. */
    const int32_t shift = col & 63;
    const uint64_t *low = gridfit_bits_strip(&board->cells, col >> 6) + row;
    const uint64_t *high = low + (shift + bits.cols > GRIDFIT_STRIP) * board->cells.stride;
    return GRIDFIT_OVERLAP *
           GRIDFIT_CALL(meets)(low, high, UINT64_MAX, shift, bits.words, bits.rows);
}

GRIDFIT_APART gridfit_status gridfit_wide_place(gridfit_board *board, const gridfit_shape *shape,
                                                gridfit_orientation orientation, int32_t row,
                                                int32_t col) {
    GRIDFIT_TRY(gridfit_wide_test(board, shape, orientation, row, col));
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    gridfit_bits_paint(&board->cells, &bits, row, col, true);
    gridfit_board_index(board, gridfit_bounds_of(row, col, bits.rows, bits.cols));
    board->taken += shape->area;
    return GRIDFIT_OK;
}

GRIDFIT_APART gridfit_status gridfit_wide_erase(gridfit_board *board, const gridfit_shape *shape,
                                                gridfit_orientation orientation, int32_t row,
                                                int32_t col) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (!gridfit_bits_hold(&board->cells, row, col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    gridfit_board_paint_bits(board, &bits, row, col, false);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_test(const gridfit_board *board, const gridfit_shape *shape,
                                  gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_test(board, shape, pose.orientation, pose.row, pose.col);
    }
    return gridfit_narrow_test[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_place(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_place(board, shape, pose.orientation, pose.row, pose.col);
    }
    return gridfit_narrow_place[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_erase(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_erase(board, shape, pose.orientation, pose.row, pose.col);
    }
    return gridfit_narrow_erase[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_paint(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose, bool taken) {
    /* These do the same, and sooner, unless cells must be clipped or were taken already. */
    const gridfit_status status =
        taken ? gridfit_board_place(board, shape, pose) : gridfit_board_erase(board, shape, pose);
    if (status <= GRIDFIT_OK) {
        return status;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    gridfit_board_paint_bits(board, &bits, pose.row, pose.col, taken);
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
