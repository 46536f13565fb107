/* Shapes and boards from views. */
#include "core/base/read_options.h"
#include "core/base/view.h"
#include "core/board/board.h"
#include "core/shape/canvas.h"

static void gridfit_view_draw(const gridfit_view *view, bool invert, const gridfit_bits *bits) {
    gridfit_bits_from_view(bits, view);
    if (invert) {
        gridfit_bits_invert(bits);
    }
}

gridfit_status gridfit_shape_from_view(const gridfit_view *view,
                                       const gridfit_read_options *options, gridfit_shape **shape) {
    if (!shape) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_cell origin = {0, 0};
    gridfit_read_options read;
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_read_options_check(options, &read));
    GRIDFIT_TRY(gridfit_view_check(view));
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, view->rows, view->cols, read.allocator));
    gridfit_view_draw(view, read.invert != 0, &canvas.bits);
    return gridfit_canvas_finish(&canvas, origin, shape);
}

gridfit_status gridfit_board_from_view(const gridfit_view *view,
                                       const gridfit_read_options *options, gridfit_board **board) {
    gridfit_read_options read;
    GRIDFIT_TRY(gridfit_read_options_check(options, &read));
    GRIDFIT_TRY(gridfit_view_check(view));
    gridfit_allocator allocator;
    GRIDFIT_TRY(gridfit_allocator_read(read.allocator, &allocator));
    GRIDFIT_TRY(board ? gridfit_board_make_blank(view->rows, view->cols, &allocator, board)
                      : GRIDFIT_ERROR_ARGUMENT);
    gridfit_view_draw(view, read.invert != read.region, &(*board)->cells);
    gridfit_board_refresh(*board);
    return GRIDFIT_OK;
}
