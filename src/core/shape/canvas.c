#include "core/shape/canvas.h"

#include "core/base/check.h"

gridfit_status gridfit_canvas_open(gridfit_canvas *canvas, int64_t rows, int64_t cols,
                                   const gridfit_allocator *allocator) {
    gridfit_allocator checked;
    GRIDFIT_TRY(gridfit_size_check(rows, cols));
    GRIDFIT_TRY(gridfit_allocator_read(allocator, &checked));
    canvas->arena = gridfit_arena_of(&checked);
    const gridfit_bits few = {canvas->few, (ptrdiff_t)rows, (int32_t)rows, (int32_t)cols};
    const size_t words = gridfit_bits_size(few.rows, few.cols);
    if (words <= GRIDFIT_COUNT(canvas->few)) {
        memset(canvas->few, 0, words * sizeof *canvas->few);
        canvas->bits = few;
    } else {
        canvas->bits = gridfit_bits_take(&canvas->arena, few.rows, few.cols);
    }
    return canvas->arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_OK;
}

gridfit_status gridfit_canvas_finish(gridfit_canvas *canvas, gridfit_cell origin,
                                     gridfit_shape **shape) {
    const gridfit_status status =
        gridfit_shape_from_bits(&canvas->bits, origin, &canvas->arena.allocator, shape);
    gridfit_arena_release(&canvas->arena);
    return status;
}
