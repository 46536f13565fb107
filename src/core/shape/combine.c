/* Union, intersection and difference of two shapes. */
#include "core/base/check.h"
#include "core/shape/canvas.h"

typedef enum gridfit_operation {
    GRIDFIT_UNION,
    GRIDFIT_INTERSECTION,
    GRIDFIT_DIFFERENCE
} gridfit_operation;

/* Where the canvas lies along one axis, from the corner of the first shape. */
typedef struct gridfit_stretch {
    int64_t begin, end;
} gridfit_stretch;

/* Only a union reaches outside the first shape. */
static gridfit_stretch gridfit_stretch_of(gridfit_operation operation, int32_t first, int64_t at,
                                          int32_t second) {
    const gridfit_stretch own = {0, first};
    const gridfit_stretch both = {gridfit_min64(at, 0), gridfit_max64(at + second, first)};
    return operation == GRIDFIT_UNION ? both : own;
}

static bool gridfit_stretch_has_trim(gridfit_stretch extent, int32_t trim) {
    return trim + extent.begin >= INT32_MIN && trim + extent.end - 1 <= INT32_MAX;
}

static gridfit_status gridfit_shape_combine(const gridfit_shape *first, const gridfit_shape *second,
                                            gridfit_pose pose, gridfit_operation operation,
                                            gridfit_shape **result) {
    if (!first || !second || !result || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits below = gridfit_shape_bits(first, GRIDFIT_TURN_0);
    const gridfit_bits above = gridfit_shape_bits(second, pose.orientation);
    const gridfit_stretch rows = gridfit_stretch_of(operation, below.rows, pose.row, above.rows);
    const gridfit_stretch cols = gridfit_stretch_of(operation, below.cols, pose.col, above.cols);
    if (!gridfit_stretch_has_trim(rows, first->trim.row) ||
        !gridfit_stretch_has_trim(cols, first->trim.col)) {
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, rows.end - rows.begin, cols.end - cols.begin,
                                    &first->allocator));
    const gridfit_cell corner = {(int32_t)-rows.begin, (int32_t)-cols.begin};
    gridfit_bits_paint(&canvas.bits, &below, corner.row, corner.col, true);
    gridfit_bits_paint(&canvas.bits, &above, corner.row + pose.row, corner.col + pose.col,
                       operation == GRIDFIT_UNION);
    if (operation == GRIDFIT_INTERSECTION) { /* what the difference took away */
        for (size_t at = 0; at < gridfit_bits_size(below.rows, below.cols); at++) {
            canvas.bits.words[at] ^= below.words[at];
        }
    }
    const gridfit_cell origin = {first->trim.row - corner.row, first->trim.col - corner.col};
    return gridfit_canvas_finish(&canvas, origin, result);
}

gridfit_status gridfit_shape_union(const gridfit_shape *first, const gridfit_shape *second,
                                   gridfit_pose pose, gridfit_shape **result) {
    return gridfit_shape_combine(first, second, pose, GRIDFIT_UNION, result);
}

gridfit_status gridfit_shape_intersection(const gridfit_shape *first, const gridfit_shape *second,
                                          gridfit_pose pose, gridfit_shape **result) {
    return gridfit_shape_combine(first, second, pose, GRIDFIT_INTERSECTION, result);
}

gridfit_status gridfit_shape_difference(const gridfit_shape *first, const gridfit_shape *second,
                                        gridfit_pose pose, gridfit_shape **result) {
    return gridfit_shape_combine(first, second, pose, GRIDFIT_DIFFERENCE, result);
}
