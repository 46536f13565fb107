#include "draw/raster.h"

#include "core/base/view.h"

/* In pixels a cell. Below the first, outlines would hide the colours. On a heat map they alone show
 * the pieces, so they are always there, and grow by a pixel with each step of the second. */
#define GRIDFIT_OUTLINE_SCALE 4
#define GRIDFIT_HEAT_OUTLINE_STEP 16

static uint32_t gridfit_raster_fill(const gridfit_drawing *drawing, int32_t row, int32_t col,
                                    int32_t owner) {
    const gridfit_draw_options *options = &drawing->options;
    if (owner == GRIDFIT_NO_PIECE && gridfit_board_get(options->board, row, col)) {
        return options->region ? GRIDFIT_RGB_BLANK : GRIDFIT_RGB_BLOCKED;
    }
    if (options->weights) {
        return gridfit_heat_rgb(drawing->heat, gridfit_view_real(options->weights, row, col));
    }
    return owner == GRIDFIT_NO_PIECE ? GRIDFIT_RGB_FREE
                                     : gridfit_colour_rgb(drawing->pieces[owner].colour);
}

/* One row of pixels. `around` holds the owners above, of and below the row of cells, each with a
 * cell to spare at both ends. A pixel is ink if it is within `pen` of a cell that its owner lacks.
 */
static void gridfit_raster_scanline(gridfit_drawing *drawing, int32_t row, int32_t y,
                                    int32_t *const around[3]) {
    const int32_t scale = (int32_t)drawing->options.scale;
    const int32_t pen = drawing->options.weights         ? 1 + scale / GRIDFIT_HEAT_OUTLINE_STEP
                        : scale >= GRIDFIT_OUTLINE_SCALE ? 1
                                                         : 0;
    const int32_t *own = around[1] + 1;
    const int32_t *beyond = around[y < pen ? 0 : y >= scale - pen ? 2 : 1] + 1;
    for (int32_t col = 0; col < drawing->cols; col++) {
        const int32_t owner = own[col];
        const uint32_t fill = gridfit_raster_fill(drawing, row, col, owner);
        for (int32_t x = 0; x < scale; x++) {
            const int32_t side = col + (x < pen ? -1 : x >= scale - pen ? 1 : 0);
            const bool ink = owner != GRIDFIT_NO_PIECE &&
                             (own[side] != owner || beyond[col] != owner || beyond[side] != owner);
            const uint32_t rgb = ink ? GRIDFIT_RGB_INK : fill;
            const char pixel[3] = {(char)(rgb >> 16), (char)(rgb >> 8), (char)rgb};
            gridfit_writer_put(&drawing->out, pixel, sizeof pixel);
        }
    }
}

void gridfit_raster_write(gridfit_drawing *drawing) {
    const int32_t scale = (int32_t)drawing->options.scale;
    const size_t padded = (size_t)drawing->cols + 2;
    int32_t *owners = GRIDFIT_TAKE(&drawing->arena, int32_t, 3 * padded);
    if (!owners) {
        return;
    }
    memset(owners, 0xFF, 3 * padded * sizeof *owners);
    gridfit_writer_print(&drawing->out, "P6\n%d %d\n255\n", (int)(drawing->cols * scale),
                         (int)(drawing->rows * scale));
    gridfit_drawing_sweep(drawing, 0, owners + padded + 1);
    for (int32_t row = 0; !drawing->out.stopped && row < drawing->rows; row++) {
        int32_t *const around[3] = {owners + row % 3 * padded, owners + (row + 1) % 3 * padded,
                                    owners + (row + 2) % 3 * padded};
        if (row + 1 < drawing->rows) {
            gridfit_drawing_sweep(drawing, row + 1, around[2] + 1);
        } else {
            memset(around[2], 0xFF, padded * sizeof *owners);
        }
        for (int32_t y = 0; y < scale; y++) {
            gridfit_raster_scanline(drawing, row, y, around);
        }
    }
}
