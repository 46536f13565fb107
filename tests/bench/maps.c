/* The whole fit map of one shape. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

typedef struct mapper {
    const placer *peer; /* NULL for gridfit */
    void *board, *shape;
    gridfit_map *map;
    int32_t rows, cols; /* positions */
} mapper;

static int64_t map_with_gridfit(void *context) {
    const mapper *own = context;
    return gridfit_board_fit_map(own->board, own->shape, NULL, own->map);
}

static int64_t map_with_peer(void *context) {
    const mapper *own = context;
    own->peer->fit_map(own->board, own->shape);
    return 0;
}

static int64_t map_digest(void *context) {
    const mapper *own = context;
    int64_t digest = 0;
    for (int32_t row = 0; row < own->rows; row++) {
        for (int32_t col = 0; col < own->cols; col++) {
            if (own->peer ? own->peer->fits(own->board, row, col)
                          : gridfit_map_get(own->map, (gridfit_pose){row, col, 0})) {
                digest = bench_digest(digest, (int64_t)row * own->cols + col);
            }
        }
    }
    return digest;
}

contender bench_mapper(const placer *peer, grid board, grid shape) {
    mapper *own = BENCH_NEW(mapper, .peer = peer, .rows = board.rows - shape.rows + 1,
                            .cols = board.cols - shape.cols + 1);
    if (peer) {
        own->board = bench_keep(peer->board_new(board), peer->board_free);
        own->shape = bench_keep(peer->shape_new(shape), peer->shape_free);
        return (contender){peer->name, own, map_with_peer, NULL, map_digest, 0};
    }
    own->board = bench_kept_board(board);
    own->shape = bench_kept_shape(shape);
    own->map = bench_kept_map();
    return (contender){"gridfit", own, map_with_gridfit, NULL, map_digest, 0};
}

static void compare_maps(const char *workload, double floor, grid board, grid shape) {
    const contender contenders[] = {
        bench_mapper(NULL, board, shape), bench_mapper(&pygame_convolver, board, shape),
        bench_mapper(&leptonica_eroder, board, shape), bench_mapper(&opencv_eroder, board, shape)};
    bench_compare(workload, floor, contenders, COUNT(contenders));
    bench_release();
    grid_free(shape);
}

void bench_fit_maps(void) {
    rng source = bench_source(1);
    const grid busy = bench_scatter(&source, random_blob, bench_size(2048, 300), 25);
    const grid sparse = bench_scatter(&source, random_blob, bench_size(2048, 300), 2);
    const grid noise = random_noise(&source, 32, 32, 500);
    compare_maps("fit map, 2048x2048 25% taken: F pentomino", 2.5, busy, grid_parse(".##/##./.#."));
    compare_maps("same board: 32x32 blob", 18, busy, random_blob(&source, 32, 32));
    compare_maps("same board: 32x32 noise", 3, busy, grid_trim(noise, NULL));
    compare_maps("fit map, 2048x2048 2% taken: 128x128 blob", 40, sparse,
                 random_blob(&source, 128, 128));
    grid_free(noise);
    grid_free(sparse);
    grid_free(busy);
}
