/* Shapes from cells, from rectangles and from other shapes. */
#include "core/base/check.h"
#include "core/shape/canvas.h"

gridfit_status gridfit_shape_from_cells(const gridfit_cell *cells, size_t count,
                                        const gridfit_allocator *allocator, gridfit_shape **shape) {
    if (!shape || (!cells && count > 0)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (count == 0 || count > GRIDFIT_MAX_CELLS) {
        return count == 0 ? GRIDFIT_ERROR_EMPTY : GRIDFIT_ERROR_LIMIT;
    }
    gridfit_cell least = cells[0];
    gridfit_cell most = cells[0];
    for (size_t i = 1; i < count; i++) {
        least.row = gridfit_min(least.row, cells[i].row);
        least.col = gridfit_min(least.col, cells[i].col);
        most.row = gridfit_max(most.row, cells[i].row);
        most.col = gridfit_max(most.col, cells[i].col);
    }
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, (int64_t)most.row - least.row + 1,
                                    (int64_t)most.col - least.col + 1, allocator));
    for (size_t i = 0; i < count; i++) {
        gridfit_bits_set(&canvas.bits, cells[i].row - least.row, cells[i].col - least.col);
    }
    return gridfit_canvas_finish(&canvas, least, shape);
}

gridfit_status gridfit_shape_rect(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                  gridfit_shape **shape) {
    if (!shape) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, rows, cols, allocator));
    gridfit_bits_invert(&canvas.bits);
    return gridfit_canvas_finish(&canvas, origin, shape);
}

gridfit_status gridfit_shape_orient(const gridfit_shape *shape, gridfit_orientation orientation,
                                    gridfit_shape **oriented) {
    if (!shape || !oriented || orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    return gridfit_shape_from_bits(&bits, shape->trim, &shape->allocator, oriented);
}

gridfit_status gridfit_shape_canonical(const gridfit_shape *shape, uint32_t allow,
                                       gridfit_shape **canonical) {
    if (!shape || !gridfit_allow_valid(allow)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return gridfit_shape_orient(shape, gridfit_shape_least(shape, allow), canonical);
}

gridfit_status gridfit_shape_grow(const gridfit_shape *shape, int32_t cells,
                                  gridfit_shape **grown) {
    if (!shape || !grown) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_spacing_check(cells));
    if (gridfit_min(shape->trim.row, shape->trim.col) < INT32_MIN + cells) {
        return GRIDFIT_ERROR_LIMIT;
    }
    const gridfit_cell origin = {shape->trim.row - cells, shape->trim.col - cells};
    const gridfit_bits bits = gridfit_shape_bits(shape, GRIDFIT_TURN_0);
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, bits.rows + 2 * cells, bits.cols + 2 * cells,
                                    &shape->allocator));
    gridfit_bits_paint(&canvas.bits, &bits, 0, 0, true);
    gridfit_bits_smear(&canvas.bits, 2 * cells);
    return gridfit_canvas_finish(&canvas, origin, grown);
}
