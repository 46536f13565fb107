#include "draw/scene.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/check.h"
#include "core/base/view.h"

#define GRIDFIT_SCENE_BUFFER 16384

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

static void gridfit_scene_flush(gridfit_scene *scene) {
    scene->stopped = scene->stopped || !scene->sink(scene->user, scene->buffer, scene->buffered);
    scene->buffered = 0;
}

void gridfit_scene_put(gridfit_scene *scene, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (scene->buffered == GRIDFIT_SCENE_BUFFER) {
            gridfit_scene_flush(scene);
        }
        scene->buffer[scene->buffered++] = bytes[i];
    }
}

void gridfit_scene_print(gridfit_scene *scene, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misreported after the first file */
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    gridfit_scene_put(scene, text, strlen(text));
}

void gridfit_scene_sweep(gridfit_scene *scene, int32_t row, int32_t *owners) {
    const int32_t before = row == 0 ? 0 : scene->active_count;
    int32_t count = 0;
    for (int32_t i = 0; i < before; i++) {
        const gridfit_actor *actor = &scene->actors[scene->active[i]];
        scene->active[count] = scene->active[i];
        count += row < actor->row + actor->bits.rows;
    }
    for (int32_t i = scene->starts[row]; i != GRIDFIT_NOBODY; i = scene->actors[i].next) {
        scene->active[count++] = i;
    }
    scene->active_count = count;
    memset(owners, 0xFF, (size_t)scene->cols * sizeof *owners);
    for (int32_t i = 0; i < count; i++) {
        const int32_t index = scene->active[i];
        const gridfit_actor *actor = &scene->actors[index];
        for (int32_t col = 0; col < actor->bits.cols; col++) {
            int32_t *owner = &owners[actor->col + col];
            if (gridfit_bits_get(&actor->bits, row - actor->row, col) &&
                (*owner == GRIDFIT_NOBODY || *owner > index)) {
                *owner = index;
            }
        }
    }
}

uint32_t gridfit_scene_heat(const gridfit_scene *scene, double weight) {
    /* From pale yellow to deep orange: ink stays legible on all of it. */
    static const uint32_t ramp[] = {0xFFFBE0, 0xFEE08B, 0xFBA85A, 0xE8603C};
    if (!gridfit_is_finite(weight)) {
        return GRIDFIT_RGB_MISSING;
    }
    const double range = scene->heaviest / 2 - scene->lightest / 2;
    const double part = range > 0 ? (weight / 2 - scene->lightest / 2) / range : 0;
    const uint32_t level = part >= 1 ? 47 : part > 0 ? (uint32_t)(part * 48) : 0;
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t from = ramp[level / 16] >> shift & 0xFF;
        const uint32_t to = ramp[level / 16 + 1] >> shift & 0xFF;
        rgb |= (from * (16 - level % 16) + to * (level % 16)) / 16 << shift;
    }
    return rgb;
}

static void gridfit_scene_weigh(gridfit_scene *scene) {
    bool seen = false;
    for (int32_t row = 0; row < scene->rows; row++) {
        for (int32_t col = 0; col < scene->cols; col++) {
            const double weight = gridfit_view_real(scene->options.weights, row, col);
            if (gridfit_is_finite(weight)) {
                scene->lightest = seen && scene->lightest < weight ? scene->lightest : weight;
                scene->heaviest = seen && scene->heaviest > weight ? scene->heaviest : weight;
                seen = true;
            }
        }
    }
}

static gridfit_status gridfit_scene_check(const gridfit_scene *scene) {
    const gridfit_draw_options *options = &scene->options;
    const gridfit_board *board = options->board;
    const gridfit_view *weights = options->weights;
    GRIDFIT_TRY(gridfit_size_check(scene->rows, scene->cols));
    GRIDFIT_TRY(weights ? gridfit_view_check(weights) : (gridfit_status)GRIDFIT_OK);
    const bool valid = scene->sink && options->format <= GRIDFIT_DRAW_PPM && options->region <= 1 &&
                       options->scale <= 256 && options->decimals >= 0 && options->decimals <= 18 &&
                       (!board || (gridfit_board_rows(board) == scene->rows &&
                                   gridfit_board_cols(board) == scene->cols)) &&
                       (!weights || (weights->rows == scene->rows && weights->cols == scene->cols));
    return valid ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

static gridfit_status gridfit_scene_cast(gridfit_scene *scene, const gridfit_set *set,
                                         const gridfit_placement *placements, size_t count) {
    size_t on_page = 0;
    for (size_t i = 0; i < count; i++) {
        on_page += placements[i].page == scene->options.page;
    }
    scene->actors = GRIDFIT_TAKE(&scene->arena, gridfit_actor, on_page);
    scene->active = GRIDFIT_TAKE(&scene->arena, int32_t, on_page);
    scene->starts = GRIDFIT_TAKE(&scene->arena, int32_t, scene->rows);
    scene->buffer = GRIDFIT_TAKE(&scene->arena, char, GRIDFIT_SCENE_BUFFER);
    if (scene->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    memset(scene->starts, 0xFF, (size_t)scene->rows * sizeof *scene->starts);
    const gridfit_bits frame = {NULL, 0, scene->rows, scene->cols};
    for (size_t i = 0; i < count; i++) {
        const gridfit_pose pose = placements[i].pose;
        const uint32_t piece = placements[i].piece;
        if (placements[i].page != scene->options.page) {
            continue;
        }
        if (piece >= gridfit_set_count(set) || pose.orientation >= GRIDFIT_ORIENTATIONS) {
            return GRIDFIT_ERROR_ARGUMENT;
        }
        const gridfit_bits bits =
            gridfit_shape_bits(gridfit_set_pieces(set)[piece].shape, pose.orientation);
        if (!gridfit_bits_hold(&frame, pose.row, pose.col, bits.rows, bits.cols)) {
            return GRIDFIT_OUT_OF_BOUNDS;
        }
        const gridfit_actor actor = {bits,        pose.row,
                                     pose.col,    gridfit_set_name(set, piece),
                                     (uint32_t)i, scene->starts[pose.row],
                                     0,           0};
        scene->starts[pose.row] = scene->count;
        scene->actors[scene->count++] = actor;
    }
    return gridfit_scene_dress(scene) ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY;
}

static gridfit_status gridfit_scene_render(gridfit_scene *scene) {
    gridfit_draw_options *options = &scene->options;
    if (options->scale == 0) {
        const int32_t longer = gridfit_max(scene->rows, scene->cols);
        options->scale = (uint32_t)gridfit_max(1, gridfit_min(40, 1024 / longer));
    }
    if (options->weights && options->format >= GRIDFIT_DRAW_SVG) {
        gridfit_scene_weigh(scene);
    }
    switch (options->format) {
    case GRIDFIT_DRAW_SVG: gridfit_scene_svg(scene); break;
    case GRIDFIT_DRAW_PPM: gridfit_scene_ppm(scene); break;
    default: gridfit_scene_text(scene); break;
    }
    if (scene->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_scene_flush(scene);
    for (int32_t i = 0; options->letters && !scene->stopped && i < scene->count; i++) {
        options->letters[scene->actors[i].index] = scene->actors[i].letter;
    }
    return scene->stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}

gridfit_status gridfit_draw(int32_t rows, int32_t cols, const gridfit_set *set,
                            const gridfit_placement *placements, size_t count,
                            const gridfit_draw_options *options, gridfit_sink sink, void *user) {
    if (count > 0 && (!set || !placements)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_scene scene;
    GRIDFIT_ZERO(scene);
    scene.rows = rows;
    scene.cols = cols;
    scene.sink = sink;
    scene.user = user;
    GRIDFIT_TRY(gridfit_options_read(options, &scene.options, sizeof scene.options));
    GRIDFIT_TRY(gridfit_allocator_read(scene.options.allocator, &scene.arena.allocator));
    GRIDFIT_TRY(count > GRIDFIT_MAX_ITEMS ? (gridfit_status)GRIDFIT_ERROR_LIMIT
                                          : gridfit_scene_check(&scene));
    gridfit_status status = gridfit_scene_cast(&scene, set, placements, count);
    status = status == GRIDFIT_OK ? gridfit_scene_render(&scene) : status;
    gridfit_arena_release(&scene.arena);
    return status;
}
