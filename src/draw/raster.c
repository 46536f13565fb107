/* Pictures made cell by cell: letters, and pixels. */
#include "core/base/view.h"
#include "draw/scene.h"

static char gridfit_scene_symbol(const gridfit_scene *scene, int32_t row, int32_t col,
                                 int32_t owner) {
    const gridfit_draw_options *options = &scene->options;
    if (owner != GRIDFIT_NOBODY) {
        return scene->actors[owner].letter;
    }
    if (gridfit_board_get(options->board, row, col)) {
        return options->region ? ' ' : '#';
    }
    const bool missing =
        options->weights && !gridfit_is_finite(gridfit_view_real(options->weights, row, col));
    return missing ? '#' : '.';
}

static void gridfit_scene_shade(gridfit_scene *scene, int32_t owner) {
    if (owner == GRIDFIT_NOBODY) {
        gridfit_scene_print(scene, "\033[0m");
    } else {
        gridfit_scene_print(scene, "\033[38;5;16;48;5;%um",
                            (unsigned)gridfit_colour_ansi(scene->actors[owner].colour));
    }
}

void gridfit_scene_text(gridfit_scene *scene) {
    const bool ansi = scene->options.format == GRIDFIT_DRAW_ANSI;
    int32_t *owners = GRIDFIT_TAKE(&scene->arena, int32_t, scene->cols);
    for (int32_t row = 0; owners && !scene->stopped && row < scene->rows; row++) {
        int32_t shaded = GRIDFIT_NOBODY;
        gridfit_scene_sweep(scene, row, owners);
        for (int32_t col = 0; col < scene->cols; col++) {
            const char cell[2] = {gridfit_scene_symbol(scene, row, col, owners[col]), ' '};
            if (ansi && owners[col] != shaded) {
                shaded = owners[col];
                gridfit_scene_shade(scene, shaded);
            }
            gridfit_scene_put(scene, cell, ansi ? 2 : 1);
        }
        if (shaded != GRIDFIT_NOBODY) {
            gridfit_scene_shade(scene, GRIDFIT_NOBODY);
        }
        gridfit_scene_put(scene, "\n", 1);
    }
}

static uint32_t gridfit_scene_fill(const gridfit_scene *scene, int32_t row, int32_t col,
                                   int32_t owner) {
    const gridfit_draw_options *options = &scene->options;
    if (owner == GRIDFIT_NOBODY && gridfit_board_get(options->board, row, col)) {
        return options->region ? GRIDFIT_RGB_BLANK : GRIDFIT_RGB_BLOCKED;
    }
    if (options->weights) {
        return gridfit_scene_heat(scene, gridfit_view_real(options->weights, row, col));
    }
    return owner == GRIDFIT_NOBODY ? GRIDFIT_RGB_FREE
                                   : gridfit_colour_rgb(scene->actors[owner].colour);
}

/* One row of pixels. `around` holds the owners above, of and below the row of cells, each with a
 * cell to spare at both ends. A pixel is ink if it is within `pen` of a cell that its owner lacks.
 */
static void gridfit_scene_scanline(gridfit_scene *scene, int32_t row, int32_t y,
                                   int32_t *const around[3]) {
    const int32_t scale = (int32_t)scene->options.scale;
    const int32_t pen = scene->options.weights ? 1 + scale / 16 : scale >= 4 ? 1 : 0;
    const int32_t *own = around[1] + 1;
    const int32_t *beyond = around[y < pen ? 0 : y >= scale - pen ? 2 : 1] + 1;
    for (int32_t col = 0; col < scene->cols; col++) {
        const int32_t owner = own[col];
        const uint32_t fill = gridfit_scene_fill(scene, row, col, owner);
        for (int32_t x = 0; x < scale; x++) {
            const int32_t side = col + (x < pen ? -1 : x >= scale - pen ? 1 : 0);
            const bool ink = owner != GRIDFIT_NOBODY &&
                             (own[side] != owner || beyond[col] != owner || beyond[side] != owner);
            const uint32_t rgb = ink ? GRIDFIT_RGB_INK : fill;
            const char pixel[3] = {(char)(rgb >> 16), (char)(rgb >> 8), (char)rgb};
            gridfit_scene_put(scene, pixel, sizeof pixel);
        }
    }
}

void gridfit_scene_ppm(gridfit_scene *scene) {
    const int32_t scale = (int32_t)scene->options.scale;
    const size_t padded = (size_t)scene->cols + 2;
    int32_t *owners = GRIDFIT_TAKE(&scene->arena, int32_t, 3 * padded);
    if (!owners) {
        return;
    }
    memset(owners, 0xFF, 3 * padded * sizeof *owners);
    gridfit_scene_print(scene, "P6\n%d %d\n255\n", (int)(scene->cols * scale),
                        (int)(scene->rows * scale));
    gridfit_scene_sweep(scene, 0, owners + padded + 1);
    for (int32_t row = 0; !scene->stopped && row < scene->rows; row++) {
        int32_t *const around[3] = {owners + row % 3 * padded, owners + (row + 1) % 3 * padded,
                                    owners + (row + 2) % 3 * padded};
        if (row + 1 < scene->rows) {
            gridfit_scene_sweep(scene, row + 1, around[2] + 1);
        } else {
            memset(around[2], 0xFF, padded * sizeof *owners);
        }
        for (int32_t y = 0; y < scale; y++) {
            gridfit_scene_scanline(scene, row, y, around);
        }
    }
}
