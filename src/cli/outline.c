#include "outline.h"

/* Headings in clockwise order: right, down, left and up. */
static const gridfit_cell steps[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

/* Whether the cell ahead of a corner, to the right of a heading, is filled. */
static bool filled_on_right(const gridfit_shape *shape, gridfit_cell corner, int heading) {
    static const gridfit_cell cells[4] = {{0, 0}, {0, -1}, {-1, -1}, {-1, 0}};
    return gridfit_shape_get(shape, corner.row + cells[heading].row,
                             corner.col + cells[heading].col);
}

/* Walks one path from the top edge of a cell, and marks the top edges that it passes. Turning right
 * first keeps cells apart that meet only at a corner. */
static json_object *trace(const gridfit_shape *shape, gridfit_cell start, gridfit_pose pose,
                          bool *walked) {
    json_object *corners = checked(json_object_new_array());
    gridfit_cell at = start;
    int heading = 0;
    append(corners, pair_of(pose.row + at.row, pose.col + at.col));
    for (;;) {
        if (heading == 0) {
            walked[(size_t)at.row * gridfit_shape_cols(shape) + at.col] = true;
        }
        at = (gridfit_cell){at.row + steps[heading].row, at.col + steps[heading].col};
        const int left = (heading + 3) % 4;
        const int next = !filled_on_right(shape, at, heading) ? (heading + 1) % 4
                         : filled_on_right(shape, at, left)   ? left
                                                              : heading;
        if (next == 0 && at.row == start.row && at.col == start.col) {
            return corners;
        }
        if (next != heading) {
            append(corners, pair_of(pose.row + at.row, pose.col + at.col));
        }
        heading = next;
    }
}

json_object *outline_of(const gridfit_shape *shape, gridfit_pose pose) {
    gridfit_shape *oriented = NULL;
    check(gridfit_shape_orient(shape, pose.orientation, &oriented));
    const int32_t rows = gridfit_shape_rows(oriented);
    const int32_t cols = gridfit_shape_cols(oriented);
    bool *walked = allocate((size_t)rows * cols, sizeof *walked);
    json_object *paths = checked(json_object_new_array());
    for (gridfit_cell cell = {0, 0}; cell.row < rows; cell.row++) {
        for (cell.col = 0; cell.col < cols; cell.col++) {
            if (!walked[(size_t)cell.row * cols + cell.col] && filled_on_right(oriented, cell, 0) &&
                !filled_on_right(oriented, cell, 3)) {
                append(paths, trace(oriented, cell, pose, walked));
            }
        }
    }
    free(walked);
    gridfit_shape_free(oriented);
    return paths;
}
