/* gridfit_draw: checks its arguments, and hands the drawing to the writer of its format. */
#include "core/base/check.h"
#include "core/base/view.h"
#include "draw/colouring.h"
#include "draw/letters.h"
#include "draw/raster.h"
#include "draw/svg.h"

/* Pixels a cell. By default a drawing fills about a screen, unless its cells would then be huge. */
#define GRIDFIT_MOST_SCALE 256
#define GRIDFIT_MOST_DEFAULT_SCALE 40
#define GRIDFIT_DEFAULT_SIDE_PIXELS 1024

GRIDFIT_ASSERT_FIELD(gridfit_draw_options, format, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, allocator, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, board, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, weights, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, letters, 8, 3);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, page, 8, 4);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, region, 12, 4);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, decimals, 16, 4);
GRIDFIT_ASSERT_FIELD(gridfit_draw_options, scale, 20, 4);
GRIDFIT_ASSERT_SIZE(gridfit_draw_options, 24, 4);

static gridfit_status gridfit_drawing_check(const gridfit_drawing *drawing) {
    const gridfit_draw_options *options = &drawing->options;
    const gridfit_board *board = options->board;
    const gridfit_view *weights = options->weights;
    GRIDFIT_TRY(gridfit_size_check(drawing->rows, drawing->cols));
    GRIDFIT_TRY(weights ? gridfit_view_check(weights) : (gridfit_status)GRIDFIT_OK);
    const bool valid =
        drawing->out.sink && options->format <= GRIDFIT_DRAW_PPM && options->region <= 1 &&
        options->scale <= GRIDFIT_MOST_SCALE && options->decimals >= 0 &&
        options->decimals <= GRIDFIT_MAX_DECIMALS &&
        (!board || (gridfit_board_rows(board) == drawing->rows &&
                    gridfit_board_cols(board) == drawing->cols)) &&
        (!weights || (weights->rows == drawing->rows && weights->cols == drawing->cols));
    return valid ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

static gridfit_status gridfit_drawing_render(gridfit_drawing *drawing) {
    gridfit_draw_options *options = &drawing->options;
    if (!gridfit_assign_colours(drawing)) {
        return GRIDFIT_ERROR_MEMORY;
    }
    if (options->scale == 0) {
        const int32_t longer = gridfit_max(drawing->rows, drawing->cols);
        options->scale = (uint32_t)gridfit_max(
            1, gridfit_min(GRIDFIT_MOST_DEFAULT_SCALE, GRIDFIT_DEFAULT_SIDE_PIXELS / longer));
    }
    if (options->weights && options->format >= GRIDFIT_DRAW_SVG) {
        gridfit_drawing_weigh(drawing);
    }
    switch (options->format) {
    case GRIDFIT_DRAW_SVG: gridfit_svg_write(drawing); break;
    case GRIDFIT_DRAW_PPM: gridfit_raster_write(drawing); break;
    default: gridfit_letters_write(drawing); break;
    }
    if (drawing->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_writer_flush(&drawing->out);
    for (int32_t i = 0; options->letters && !drawing->out.stopped && i < drawing->count; i++) {
        options->letters[drawing->pieces[i].index] = drawing->pieces[i].letter;
    }
    return drawing->out.stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}

gridfit_status gridfit_draw(int32_t rows, int32_t cols, const gridfit_set *set,
                            const gridfit_placement *placements, size_t count,
                            const gridfit_draw_options *options, gridfit_sink sink, void *user) {
    if (count > 0 && (!set || !placements)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_drawing drawing;
    GRIDFIT_ZERO(drawing);
    drawing.rows = rows;
    drawing.cols = cols;
    drawing.out.sink = sink;
    drawing.out.user = user;
    GRIDFIT_TRY(gridfit_options_read(options, &drawing.options, sizeof drawing.options));
    GRIDFIT_TRY(gridfit_allocator_read(drawing.options.allocator, &drawing.arena.allocator));
    GRIDFIT_TRY(count > GRIDFIT_MAX_ITEMS ? (gridfit_status)GRIDFIT_ERROR_LIMIT
                                          : gridfit_drawing_check(&drawing));
    gridfit_status status = gridfit_drawing_place(&drawing, set, placements, count);
    status = status == GRIDFIT_OK ? gridfit_drawing_render(&drawing) : status;
    gridfit_arena_release(&drawing.arena);
    return status;
}
