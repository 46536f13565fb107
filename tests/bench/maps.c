/* The whole fit map of one shape. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

static const placer *const peers[] = {&pygame_convolver, &leptonica_eroder, &opencv_eroder};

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

static void compare_maps(const char *workload, double floor, grid board, grid shape) {
    mapper ours = {NULL, bench_board(board),          bench_shape(shape),
                   NULL, board.rows - shape.rows + 1, board.cols - shape.cols + 1};
    bench_ok(gridfit_map_create(NULL, &ours.map));
    mapper theirs[COUNT(peers)];
    contender contenders[1 + COUNT(peers)] = {
        {"gridfit", &ours, map_with_gridfit, NULL, map_digest, 0}};
    for (size_t i = 0; i < COUNT(peers); i++) {
        theirs[i] = (mapper){
            peers[i], peers[i]->board_new(board), peers[i]->shape_new(shape), NULL, ours.rows,
            ours.cols};
        contenders[1 + i] =
            (contender){peers[i]->name, &theirs[i], map_with_peer, NULL, map_digest, 0};
    }
    bench_compare(workload, floor, contenders, COUNT(contenders));
    for (size_t i = 0; i < COUNT(peers); i++) {
        peers[i]->board_free(theirs[i].board);
        peers[i]->shape_free(theirs[i].shape);
    }
    gridfit_map_free(ours.map);
    gridfit_shape_free(ours.shape);
    gridfit_board_free(ours.board);
    grid_free(shape);
}

void bench_fit_maps(void) {
    rng source = {1};
    const grid busy = bench_scatter(&source, bench_size(2048, 300), 25);
    const grid sparse = bench_scatter(&source, bench_size(2048, 300), 2);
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
