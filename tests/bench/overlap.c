/* Single overlap tests at random poses. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

/* Too many for the branch predictor to learn. */
enum { POSES = 100000 };

typedef struct tester {
    gridfit_board *board;
    gridfit_shape *shape;
    pygame_mask *taken, *mask;
    gridfit_pose poses[POSES];
} tester;

static int64_t test_with_gridfit(void *context) {
    const tester *own = context;
    int64_t digest = 0;
    for (int64_t i = 0; i < POSES; i++) {
        digest += i * (gridfit_board_test(own->board, own->shape, own->poses[i]) != GRIDFIT_OK);
    }
    return digest;
}

static int64_t test_with_pygame(void *context) {
    const tester *own = context;
    int64_t digest = 0;
    for (int64_t i = 0; i < POSES; i++) {
        digest +=
            i * (pygame_overlap(own->taken, own->mask, own->poses[i].col, own->poses[i].row) != 0);
    }
    return digest;
}

void bench_overlap(void) {
    static tester own;
    rng source = bench_source(3);
    const grid board = bench_scatter(&source, random_blob, bench_size(2048, 300), 25);
    const grid blob = random_blob(&source, 32, 32);
    own.board = bench_board(board);
    own.shape = bench_shape(blob);
    own.taken = pygame_mask_of(board);
    own.mask = pygame_mask_of(blob);
    for (int i = 0; i < POSES; i++) {
        own.poses[i].row = rng_between(&source, 0, board.rows - blob.rows);
        own.poses[i].col = rng_between(&source, 0, board.cols - blob.cols);
    }
    const contender contenders[] = {{"gridfit", &own, test_with_gridfit, NULL, NULL, 0},
                                    {"pygame overlap", &own, test_with_pygame, NULL, NULL, 0}};
    bench_compare("100,000 overlap tests, 32x32 blob at random poses", 1, contenders, 2);
    pygame_free(own.mask);
    pygame_free(own.taken);
    gridfit_shape_free(own.shape);
    gridfit_board_free(own.board);
    grid_free(blob);
    grid_free(board);
}
