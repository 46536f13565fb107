/* SVG in units of one cell. Every number is printed from integers, so the locale has no say. */
#include "core/base/view.h"
#include "core/board/board.h"
#include "core/text/decode.h"
#include "draw/scene.h"

/* A heat map has at most this many blocks a side; larger weights are averaged. */
#define GRIDFIT_HEAT_BLOCKS 256

/* From this many pixels a cell on, a picture has grid lines and then text. */
#define GRIDFIT_GRID_SCALE 10
#define GRIDFIT_TEXT_SCALE 28

static void gridfit_svg_text(gridfit_scene *scene, const char *text) {
    for (gridfit_span rest = gridfit_span_of(text, text + strlen(text)); rest.begin < rest.end;) {
        const uint32_t character = gridfit_span_take(&rest);
        const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        const bool banned = character == GRIDFIT_NOT_UTF8 || (character | 1) == 0xFFFF;
        char bytes[4];
        const char *end = gridfit_utf8_put(bytes, control || banned ? 0xFFFD : character);
        switch (character) {
        case '&': gridfit_scene_print(scene, "&amp;"); break;
        case '<': gridfit_scene_print(scene, "&lt;"); break;
        case '>': gridfit_scene_print(scene, "&gt;"); break;
        default: gridfit_scene_put(scene, bytes, (size_t)(end - bytes)); break;
        }
    }
}

/* Walks one closed edge from the top-left corner of a cell, with the set cells on its right, and
 * marks each top side that it passes in `walked`. */
static void gridfit_svg_loop(gridfit_scene *scene, const gridfit_bits *bits,
                             const gridfit_bits *walked, gridfit_cell start) {
    static const int32_t down[4] = {0, 1, 0, -1}; /* east, south, west, north */
    gridfit_cell cell = start;
    int32_t heading = 0;
    int32_t length = 0;
    do {
        if (heading == 0) {
            gridfit_bits_set(walked, cell.row, cell.col);
        }
        length++;
        const int32_t left = (heading + 3) % 4;
        const gridfit_cell ahead = {cell.row + down[heading], cell.col + down[(heading + 1) % 4]};
        const gridfit_cell across = {ahead.row + down[left], ahead.col + down[heading]};
        const bool on = gridfit_bits_get(bits, ahead.row, ahead.col);
        const bool inward = on && gridfit_bits_get(bits, across.row, across.col);
        cell = inward ? across : on ? ahead : cell;
        if (!on || inward) {
            gridfit_scene_print(scene, "%c%d", heading % 2 ? 'v' : 'h',
                                (int)(heading < 2 ? length : -length));
            heading = inward ? left : (heading + 1) % 4;
            length = 0;
        }
    } while (heading != 0 || cell.row != start.row || cell.col != start.col);
    gridfit_scene_put(scene, "z", 1);
}

/* The `d` attribute of the path around the set cells and their holes. `scratch` has room for a grid
 * of their size. */
static void gridfit_svg_outline(gridfit_scene *scene, const gridfit_bits *bits, int32_t row,
                                int32_t col, uint64_t *scratch) {
    memset(scratch, 0, gridfit_bits_size(bits->rows, bits->cols) * sizeof *scratch);
    const gridfit_bits walked = {scratch, bits->rows, bits->rows, bits->cols};
    gridfit_scene_print(scene, " d=\"");
    for (gridfit_run run = {0, 0, 0}; !scene->stopped && gridfit_bits_next_run(bits, &run);) {
        for (gridfit_cell cell = {run.row, run.begin}; cell.col < run.end; cell.col++) {
            if (!gridfit_bits_get(bits, cell.row - 1, cell.col) &&
                !gridfit_bits_get(&walked, cell.row, cell.col)) {
                gridfit_scene_print(scene, "M%d %d", (int)(col + cell.col), (int)(row + cell.row));
                gridfit_svg_loop(scene, bits, &walked, cell);
            }
        }
    }
    gridfit_scene_put(scene, "\"", 1);
}

/* A stroke width given in hundredths of a pixel. */
static void gridfit_svg_pen(gridfit_scene *scene, uint32_t rgb, uint32_t hundredths) {
    const unsigned width = hundredths * 10 / scene->options.scale;
    gridfit_scene_print(scene, " stroke=\"#%06x\" stroke-width=\"%u.%03u\"", (unsigned)rgb,
                        width / 1000, width % 1000);
}

static uint32_t gridfit_svg_block_heat(const gridfit_scene *scene, gridfit_bounds block) {
    const double cells = (double)(block.bottom - block.top) * (block.right - block.left);
    double share = 0;
    double finite = 0;
    double weight = 0;
    for (int32_t row = block.top; row < block.bottom; row++) {
        for (int32_t col = block.left; col < block.right; col++) {
            weight = gridfit_view_real(scene->options.weights, row, col);
            finite += gridfit_is_finite(weight);
            share += gridfit_is_finite(weight) ? weight / cells : 0;
        }
    }
    return gridfit_scene_heat(scene, finite > 0 ? share * (cells / finite) : weight);
}

static void gridfit_svg_heat(gridfit_scene *scene) {
    const int32_t high = gridfit_steps(scene->rows, GRIDFIT_HEAT_BLOCKS);
    const int32_t wide = gridfit_steps(scene->cols, GRIDFIT_HEAT_BLOCKS);
    const gridfit_bounds all = gridfit_bounds_of(0, 0, scene->rows, scene->cols);
    gridfit_scene_print(scene, "<g shape-rendering=\"crispEdges\">\n");
    for (int32_t row = 0; row < scene->rows; row += high) {
        for (int32_t col = 0; col < scene->cols; col += wide) {
            const gridfit_bounds block =
                gridfit_bounds_meet(all, gridfit_bounds_of(row, col, high, wide));
            gridfit_scene_print(scene,
                                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                                "fill=\"#%06x\"/>\n",
                                (int)col, (int)row, (int)(block.right - col),
                                (int)(block.bottom - row),
                                (unsigned)gridfit_svg_block_heat(scene, block));
        }
    }
    gridfit_scene_print(scene, "</g>\n");
}

/* Writes a weight in its cell, if it is a whole number of units and short enough to fit there. */
static void gridfit_svg_weight(gridfit_scene *scene, int32_t row, int32_t col) {
    const double weight = gridfit_view_real(scene->options.weights, row, col);
    const double size = weight < 0 ? -weight : weight;
    const int decimals = (int)scene->options.decimals;
    if (!(size < 1e6) || size != (double)(int32_t)size || decimals > 5) {
        return;
    }
    int32_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    gridfit_scene_print(scene, "<text x=\"%d\" y=\"%d\">%s%d", (int)col * 40 + 20,
                        (int)row * 40 + 24, weight < 0 ? "-" : "", (int)((int32_t)size / unit));
    if (decimals > 0) {
        gridfit_scene_print(scene, ".%0*d", decimals, (int)((int32_t)size % unit));
    }
    gridfit_scene_print(scene, "</text>\n");
}

/* The set cell nearest to the centre of a grid. */
static gridfit_cell gridfit_svg_middle(const gridfit_bits *bits) {
    gridfit_cell best = {0, 0};
    int64_t least = INT64_MAX;
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(bits, &run);) {
        const gridfit_cell cell = {
            run.row, gridfit_max(run.begin, gridfit_min(run.end - 1, (bits->cols - 1) / 2))};
        const int64_t down = 2 * cell.row + 1 - bits->rows;
        const int64_t right = 2 * cell.col + 1 - bits->cols;
        if (down * down + right * right < least) {
            least = down * down + right * right;
            best = cell;
        }
    }
    return best;
}

/* The weights, or else the letters. Text is set at 40 units a cell, since renderers lay out fonts
 * badly at sizes under 1. */
static void gridfit_svg_labels(gridfit_scene *scene) {
    const bool weights = scene->options.weights != NULL;
    gridfit_scene_print(scene,
                        "<g transform=\"scale(.025)\" font-family=\"sans-serif\" font-size=\"%d\" "
                        "text-anchor=\"middle\" fill=\"#%06x\" pointer-events=\"none\">\n",
                        weights ? 11 : 18, GRIDFIT_RGB_INK);
    for (int32_t cell = 0; weights && cell < scene->rows * scene->cols; cell++) {
        if (!gridfit_board_get(scene->options.board, cell / scene->cols, cell % scene->cols)) {
            gridfit_svg_weight(scene, cell / scene->cols, cell % scene->cols);
        }
    }
    for (int32_t i = 0; !weights && i < scene->count; i++) {
        const gridfit_actor *actor = &scene->actors[i];
        const gridfit_cell middle = gridfit_svg_middle(&actor->bits);
        gridfit_scene_print(scene, "<text x=\"%d\" y=\"%d\">%c</text>\n",
                            (int)(actor->col + middle.col) * 40 + 20,
                            (int)(actor->row + middle.row) * 40 + 26, actor->letter);
    }
    gridfit_scene_print(scene, "</g>\n");
}

static void gridfit_svg_ground(gridfit_scene *scene) {
    const int scale = (int)scene->options.scale;
    const int rows = (int)scene->rows;
    const int cols = (int)scene->cols;
    const int border = 4; /* pixels, so that outlines at the edge are whole */
    gridfit_scene_print(scene,
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                        "viewBox=\"0 0 %d %d\">\n",
                        cols * scale + 2 * border, rows * scale + 2 * border,
                        cols * scale + 2 * border, rows * scale + 2 * border);
    gridfit_scene_print(scene,
                        "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n"
                        "<g transform=\"translate(%d %d) scale(%d)\" stroke-linejoin=\"round\">\n"
                        "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
                        GRIDFIT_RGB_BLANK, border, border, scale, cols, rows, GRIDFIT_RGB_FREE);
    if (scene->options.weights) {
        gridfit_svg_heat(scene);
    }
    if (scale >= GRIDFIT_GRID_SCALE) {
        gridfit_scene_print(scene, "<path");
        gridfit_svg_pen(scene, GRIDFIT_RGB_BLANK, 150);
        gridfit_scene_print(scene, " d=\"");
        for (int row = 1; row < rows; row++) {
            gridfit_scene_print(scene, "M0 %dh%d", row, cols);
        }
        for (int col = 1; col < cols; col++) {
            gridfit_scene_print(scene, "M%d 0v%d", col, rows);
        }
        gridfit_scene_print(scene, "\"/>\n");
    }
}

static void gridfit_svg_actors(gridfit_scene *scene, uint64_t *scratch) {
    const bool weights = scene->options.weights != NULL;
    const uint32_t pen = (uint32_t)gridfit_min(200, 25 * (int32_t)scene->options.scale);
    gridfit_scene_print(scene, "<g");
    gridfit_svg_pen(scene, GRIDFIT_RGB_INK, weights ? 300 : pen);
    gridfit_scene_print(scene, "%s>\n", weights ? " fill-opacity=\"0\"" : "");
    for (int32_t i = scene->count - 1; i >= 0; i--) {
        const gridfit_actor *actor = &scene->actors[i];
        gridfit_scene_print(scene, "<path fill=\"#%06x\"",
                            (unsigned)gridfit_colour_rgb(actor->colour));
        gridfit_svg_outline(scene, &actor->bits, actor->row, actor->col, scratch);
        gridfit_scene_print(scene, "><title>");
        gridfit_svg_text(scene, actor->name);
        gridfit_scene_put(scene, &actor->letter, actor->name[0] == '\0');
        gridfit_scene_print(scene, "</title></path>\n");
    }
    gridfit_scene_print(scene, "</g>\n");
}

void gridfit_scene_svg(gridfit_scene *scene) {
    const gridfit_board *board = scene->options.board;
    size_t words = board ? gridfit_bits_size(scene->rows, scene->cols) : 0;
    for (int32_t i = 0; i < scene->count; i++) {
        const size_t own =
            gridfit_bits_size(scene->actors[i].bits.rows, scene->actors[i].bits.cols);
        words = own > words ? own : words;
    }
    uint64_t *scratch = GRIDFIT_TAKE(&scene->arena, uint64_t, words);
    if (!scratch) {
        return;
    }
    gridfit_svg_ground(scene);
    if (board && board->taken > 0) {
        gridfit_scene_print(scene, "<path fill=\"#%06x\"",
                            scene->options.region ? GRIDFIT_RGB_BLANK : GRIDFIT_RGB_BLOCKED);
        gridfit_svg_outline(scene, &board->cells, 0, 0, scratch);
        gridfit_scene_print(scene, "/>\n");
    }
    gridfit_svg_actors(scene, scratch);
    if (scene->options.scale >= GRIDFIT_TEXT_SCALE) {
        gridfit_svg_labels(scene);
    }
    gridfit_scene_print(scene, "</g>\n</svg>\n");
}
