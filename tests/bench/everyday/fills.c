/* Filling a board with blobs: at their first fit, with a gap, by contact, and in a layout. */
#include "bench/everyday/everyday.h"

static void race_stickers(const char *name, contender ours, mask_list list, start from) {
    const contender contenders[] = {ours, hand_stickers(list, from, false),
                                    hand_stickers(list, from, true)};
    everyday_row(name, (traffic){0}, contenders, COUNT(contenders));
}

void everyday_stickers(void) {
    rng source;
    if (everyday_begin("stickers-40", &source)) {
        const mask_list list = bench_round_blobs(&source, 100, 3, 10);
        race_stickers("stickers-40", everyday_fill(40, list, everyday_turning()), list, PREPARED);
        race_stickers("stickers-40-e2e", everyday_fill_from_bytes(40, list), list, FROM_BYTES);
    }
}

static void race_stream(int32_t side, int32_t count) {
    rng source;
    if (everyday_begin("stream-1024", &source)) {
        const mask_list list = bench_round_blobs(&source, count, 8, 64);
        everyday_duel("stream-1024", (traffic){0}, everyday_fill(side, list, everyday_turning()),
                      hand_stream(side, list, PREPARED));
        everyday_duel("stream-1024-e2e", (traffic){0}, everyday_fill_from_bytes(side, list),
                      hand_stream(side, list, FROM_BYTES));
    }
}

/* The rival to a gap is gridfit itself, driven better: it paints grown shapes on the board, and
 * asks for no gap. */
typedef struct painter {
    gridfit_board *board;
    gridfit_shape **shapes, **grown;
    int32_t count, gap;
} painter;

static int64_t paint_grown(void *context) {
    const painter own = *(painter *)context;
    const gridfit_find_options options = everyday_turning();
    int64_t digest = 0;
    gridfit_board_clear(own.board);
    for (int32_t i = 0; i < own.count; i++) {
        gridfit_pose pose;
        if (gridfit_board_find(own.board, own.shapes[i], &options, &pose) == GRIDFIT_OK) {
            const gridfit_pose outer = {pose.row - own.gap, pose.col - own.gap, pose.orientation};
            gridfit_board_paint(own.board, own.grown[i], outer, true);
            digest = bench_pose_digest(digest, pose.row, pose.col, pose.orientation);
        }
    }
    return digest;
}

static contender grown_painter(int32_t side, mask_list list, int32_t gap) {
    mask_list grown = {0};
    for (int32_t i = 0; i < list.count; i++) {
        bench_add_mask(&grown, grid_grow(list.masks[i], gap));
    }
    painter *own = BENCH_NEW(painter, bench_kept_empty_board(side, side), bench_kept_shapes(list),
                             bench_kept_shapes(grown), list.count, gap);
    return bench_contender("gridfit, grown paint", own, paint_grown);
}

static void race_gap(const char *name, int32_t side, int32_t count, int32_t least, int32_t most,
                     int32_t gap) {
    rng source;
    if (everyday_begin(name, &source)) {
        const mask_list list = bench_round_blobs(&source, count, least, most);
        gridfit_find_options options = everyday_turning();
        options.gap = gap;
        everyday_duel(name, (traffic){0}, everyday_fill(side, list, options),
                      grown_painter(side, list, gap));
    }
}

static void race_contact(const char *name, int32_t side, int32_t count, int32_t least,
                         int32_t most) {
    rng source;
    if (everyday_begin(name, &source)) {
        const mask_list list = bench_round_blobs(&source, count, least, most);
        gridfit_find_options options = everyday_turning();
        options.order = GRIDFIT_ORDER_CONTACT;
        everyday_duel(name, (traffic){0}, everyday_fill(side, list, options),
                      hand_contact(side, list));
    }
}

static void race_layout(const char *name, int32_t side, int32_t count) {
    rng source;
    if (everyday_begin(name, &source)) {
        const mask_list kinds = bench_round_blobs(&source, 16, 6, 20);
        const int32_t *picks = bench_picks(&source, count, kinds.count);
        gridfit_shape **of_kind = bench_kept_shapes(kinds);
        gridfit_shape **shapes = bench_alloc(count, sizeof(gridfit_shape *));
        for (int32_t i = 0; i < count; i++) {
            shapes[i] = of_kind[picks[i]];
        }
        everyday_duel(name, (traffic){0}, everyday_layout(side, shapes, count, 0),
                      hand_layout(side, kinds, picks, count));
    }
}

void everyday_fills(void) {
    race_stream(bench_size(1024, 256), bench_size(1200, 100));
    race_gap("gap-1024", bench_size(1024, 256), bench_size(800, 80), 8, 64, 2);
    race_gap("gap-40", 40, 100, 3, 10, 1);
    race_contact("contact-10", 10, 30, 2, 4);
    race_contact("contact-60", 60, 150, 3, 10);
    race_layout("layout-1024", bench_size(1024, 256), bench_size(6000, 700));
    race_layout("layout-2048", bench_size(2048, 512), bench_size(24000, 1500));
}
