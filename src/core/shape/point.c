/* Mapping points through a pose. */
#include "core/shape/shape.h"
#include "core/shape/turn.h"

/* A point and the box that it is measured in, all in half cells. */
typedef struct gridfit_boxed_point {
    int64_t row, col, rows, cols;
} gridfit_boxed_point;

static gridfit_boxed_point gridfit_point_orient(gridfit_boxed_point point,
                                                gridfit_orientation orientation) {
    if (orientation >= GRIDFIT_FLIP_0) {
        point.col = point.cols - point.col;
    }
    for (uint32_t turns = orientation % 4; turns > 0; turns--) {
        const gridfit_boxed_point turned = {point.col, point.rows - point.row, point.cols,
                                            point.rows};
        point = turned;
    }
    return point;
}

static gridfit_status gridfit_point_write(int64_t row, int64_t col, gridfit_point *point) {
    if (gridfit_min64(row, col) < INT32_MIN || gridfit_max64(row, col) > INT32_MAX) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    point->row = (int32_t)row;
    point->col = (int32_t)col;
    return GRIDFIT_OK;
}

static int64_t gridfit_halves(int32_t cells) {
    return 2 * (int64_t)cells;
}

gridfit_status gridfit_shape_point_to_board(const gridfit_shape *shape, gridfit_pose pose,
                                            gridfit_point point, gridfit_point *mapped) {
    if (!shape || !mapped || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_boxed_point given = {point.row, point.col, gridfit_halves(shape->rows),
                                       gridfit_halves(shape->cols)};
    const gridfit_boxed_point oriented = gridfit_point_orient(given, pose.orientation);
    return gridfit_point_write(oriented.row + gridfit_halves(pose.row),
                               oriented.col + gridfit_halves(pose.col), mapped);
}

gridfit_status gridfit_shape_point_from_board(const gridfit_shape *shape, gridfit_pose pose,
                                              gridfit_point point, gridfit_point *mapped) {
    if (!shape || !mapped || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits box = gridfit_shape_bits(shape, pose.orientation);
    const gridfit_boxed_point oriented = {point.row - gridfit_halves(pose.row),
                                          point.col - gridfit_halves(pose.col),
                                          gridfit_halves(box.rows), gridfit_halves(box.cols)};
    const gridfit_boxed_point given =
        gridfit_point_orient(oriented, gridfit_turn_back(pose.orientation));
    return gridfit_point_write(given.row, given.col, mapped);
}
