/* Making a large board from pixels, and counting its taken cells. */
#include "bench/everyday/everyday.h"

typedef struct picture {
    const uint8_t *pixels; /* four bytes each */
    grid plane;
} picture;

static int64_t count_with_gridfit(void *view) {
    gridfit_board *board = NULL;
    bench_ok(gridfit_board_from_view(view, NULL, &board));
    const int64_t taken = gridfit_board_taken(board);
    gridfit_board_free(board);
    return taken;
}

static int64_t pack_bytes(void *cells) {
    return hand_pack_and_count(*(grid *)cells);
}

static int64_t extract_and_pack(void *context) {
    const picture *own = context;
    opencv_extract_alpha(own->pixels, own->plane);
    return hand_pack_and_count(own->plane);
}

void everyday_boards(void) {
    rng source;
    if (!everyday_begin("board-from", &source)) {
        return;
    }
    const int32_t side = bench_size(2048, 256);
    const size_t cells = (size_t)side * side;
    grid taken = bench_kept_grid(bench_scatter(&source, bench_round_blob, side, 25));
    gridfit_view bytes = gridfit_view_of(taken.cells, GRIDFIT_U8, side, side);
    everyday_duel("board-from-bytes", (traffic){cells, cells / 8},
                  bench_contender("gridfit", &bytes, count_with_gridfit),
                  bench_contender("pack to bits", &taken, pack_bytes));

    uint8_t *pixels = bench_alloc(cells, 4);
    for (size_t i = 0; i < 4 * cells; i++) {
        pixels[i] = i % 4 == 3 ? taken.cells[i / 4] : UINT8_MAX;
    }
    gridfit_view alpha = {pixels + 3, GRIDFIT_U8, side, side, (int64_t)4 * side, 4};
    picture theirs = {pixels, bench_kept_grid(grid_new(side, side))};
    everyday_duel("board-from-alpha", (traffic){4 * cells, cells / 8},
                  bench_contender("gridfit", &alpha, count_with_gridfit),
                  bench_contender("extractChannel, pack", &theirs, extract_and_pack));
}
