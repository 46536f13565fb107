/* Questions about a shape. */
#include "core/base/check.h"
#include "core/shape/shape.h"

int32_t gridfit_shape_rows(const gridfit_shape *shape) {
    return shape ? shape->rows : 0;
}

int32_t gridfit_shape_cols(const gridfit_shape *shape) {
    return shape ? shape->cols : 0;
}

int64_t gridfit_shape_area(const gridfit_shape *shape) {
    return shape ? shape->area : 0;
}

gridfit_cell gridfit_shape_trim(const gridfit_shape *shape) {
    const gridfit_cell none = {0, 0};
    return shape ? shape->trim : none;
}

gridfit_status gridfit_shape_size(const gridfit_shape *shape, gridfit_orientation orientation,
                                  int32_t *rows, int32_t *cols) {
    if (!shape || orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (rows) {
        *rows = bits.rows;
    }
    if (cols) {
        *cols = bits.cols;
    }
    return GRIDFIT_OK;
}

bool gridfit_shape_get(const gridfit_shape *shape, int32_t row, int32_t col) {
    if (!shape) {
        return false;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, GRIDFIT_TURN_0);
    return gridfit_bits_get(&bits, row, col);
}

gridfit_status gridfit_shape_cells(const gridfit_shape *shape, gridfit_pose pose,
                                   gridfit_cell *cells, size_t capacity) {
    if (!shape || !cells || pose.orientation >= GRIDFIT_ORIENTATIONS ||
        capacity < (size_t)shape->area) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    if (pose.row > INT32_MAX - (bits.rows - 1) || pose.col > INT32_MAX - (bits.cols - 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&bits, &run);) {
        for (int32_t col = run.begin; col < run.end; col++, cells++) {
            cells->row = pose.row + run.row;
            cells->col = pose.col + col;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_shape_export(const gridfit_shape *shape, gridfit_orientation orientation,
                                    uint8_t *cells, size_t capacity) {
    if (!shape || orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    return gridfit_bits_export(&bits, cells, capacity);
}

uint32_t gridfit_shape_distinct(const gridfit_shape *shape, uint32_t allow) {
    return shape && gridfit_allow_valid(allow) ? gridfit_shape_turns(shape, allow) : 0;
}

gridfit_status gridfit_shape_overlap(const gridfit_shape *first, const gridfit_shape *second,
                                     gridfit_pose pose, int64_t *count, gridfit_cell *cell) {
    if (!first || !second || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits below = gridfit_shape_bits(first, GRIDFIT_TURN_0);
    const gridfit_bits above = gridfit_shape_bits(second, pose.orientation);
    return gridfit_bits_overlap(&below, &above, pose.row, pose.col, count, cell);
}
