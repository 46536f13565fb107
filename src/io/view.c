/* Shapes and boards from views. */
#include "base/view.h"
#include "base/check.h"
#include "board/board.h"
#include "gridfit/read.h"
#include "shape/canvas.h"

GRIDFIT_ASSERT_FIELD(gridfit_read_options, invert, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, allocator, 8, 0);
GRIDFIT_ASSERT_SIZE(gridfit_read_options, 8, 2);

static gridfit_status gridfit_view_request(const gridfit_view *view,
                                           const gridfit_read_options *given,
                                           gridfit_read_options *options) {
    GRIDFIT_TRY(gridfit_options_read(given, options, sizeof *options));
    return options->reserved ? GRIDFIT_ERROR_ARGUMENT : gridfit_view_check(view);
}

static void gridfit_view_draw(const gridfit_view *view, const gridfit_read_options *options,
                              const gridfit_bits *bits) {
    gridfit_bits_from_view(bits, view);
    if (options->invert) {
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
    GRIDFIT_TRY(gridfit_view_request(view, options, &read));
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, view->rows, view->cols, read.allocator));
    gridfit_view_draw(view, &read, &canvas.bits);
    return gridfit_canvas_finish(&canvas, origin, shape);
}

gridfit_status gridfit_board_from_view(const gridfit_view *view,
                                       const gridfit_read_options *options, gridfit_board **board) {
    gridfit_read_options read;
    GRIDFIT_TRY(gridfit_view_request(view, options, &read));
    GRIDFIT_TRY(gridfit_board_create(view->rows, view->cols, read.allocator, board));
    gridfit_view_draw(view, &read, &(*board)->cells);
    gridfit_board_refresh(*board);
    return GRIDFIT_OK;
}
