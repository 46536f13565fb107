/* How fit maps and window scans scale with threads and with the size of the grid, and how long the
 * worst shapes take and how promptly a budget stops them. */
#include "bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct job {
    gridfit_shape *shape;
    gridfit_board *board; /* for a fit map */
    gridfit_map *map;
    int32_t *weights; /* for a window scan */
    int32_t side;
    uint32_t threads;
    size_t held, peak;
    gridfit_allocator allocator;
} job;

static void *count_allocation(void *user, size_t size, size_t alignment) {
    (void)alignment;
    job *own = user;
    own->held += size;
    own->peak = own->held > own->peak ? own->held : own->peak;
    return malloc(size);
}

static void count_release(void *user, void *block, size_t size, size_t alignment) {
    (void)alignment;
    ((job *)user)->held -= size;
    free(block);
}

/* `percent` of a board is taken; 0 asks for weights instead. */
static void job_open(job *own, grid shape, int32_t side, int32_t percent) {
    rng source = bench_source(8);
    *own = (job){.shape = bench_shape(shape), .side = side, .threads = 1};
    own->allocator = (gridfit_allocator){count_allocation, count_release, own};
    if (percent == 0) {
        own->weights = bench_weights(&source, side);
        return;
    }
    const grid cells = bench_scatter(&source, random_blob, side, percent);
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, side, side);
    bench_ok(gridfit_board_from_view(&view, &GRIDFIT_READ_OPTIONS(.allocator = &own->allocator),
                                     &own->board));
    bench_ok(gridfit_map_create(&own->allocator, &own->map));
    grid_free(cells);
}

static void job_close(job *own) {
    gridfit_map_free(own->map);
    gridfit_board_free(own->board);
    gridfit_shape_free(own->shape);
    free(own->weights);
}

static int64_t job_run(void *context) {
    job *own = context;
    const gridfit_budget budget = GRIDFIT_BUDGET(.threads = own->threads);
    if (own->board) {
        return gridfit_board_fit_map(own->board, own->shape,
                                     &GRIDFIT_FIND_OPTIONS(.budget = &budget), own->map);
    }
    const gridfit_view view = gridfit_view_of(own->weights, GRIDFIT_I32, own->side, own->side);
    const gridfit_piece piece = gridfit_piece_of(own->shape, 1);
    gridfit_window window;
    bench_ok(gridfit_window_best(
        &view, &piece, 1, &GRIDFIT_WINDOW_OPTIONS(.budget = &budget, .allocator = &own->allocator),
        &window));
    return bench_digest(window.sum, window.pose.row * own->side + window.pose.col);
}

static int64_t map_count(void *context) {
    return gridfit_map_count(((job *)context)->map);
}

static double job_time(job *own, uint32_t threads, int64_t *answer) {
    own->threads = threads;
    return bench_time(&(contender){"", own, job_run, NULL, own->map ? map_count : NULL, 0}, answer);
}

static void scale(const char *workload, grid shape, int32_t side, int32_t percent) {
    job base;
    job larger;
    int64_t answers[2];
    job_open(&base, shape, side, percent);
    job_open(&larger, shape, side * 3162 / 1000, percent);
    double one = INFINITY;
    double two = INFINITY;
    double tenfold = INFINITY;
    size_t peak = 0;
    for (int32_t turn = 0; turn < bench_size(5, 1); turn++) { /* by turns, as the machine drifts */
        one = fmin(one, job_time(&base, 1, &answers[0]));
        peak = peak ? peak : base.peak; /* before a second thread adds its own scratch */
        two = fmin(two, job_time(&base, 2, &answers[1]));
        tenfold = fmin(tenfold, job_time(&larger, 1, NULL));
    }
    const double growth = tenfold / one;
    const double memory = (double)larger.peak / (double)peak;
    const double speedup = one / two;
    bench_require(answers[0] == answers[1], "two threads gave another answer");
    bench_table("workload | speed-up on 2 threads | time at 10x the cells | memory at 10x");
    printf("| %s | %.2fx%s | %.1fx%s | %.1fx%s |\n", workload, speedup, bench_mark(speedup >= 1.6),
           growth, bench_mark(growth <= 12.5), memory, bench_mark(memory <= 12.5));
    job_close(&larger);
    job_close(&base);
    grid_free(shape);
}

static double time_pair(const gridfit_shape *shape, double seconds) {
    const gridfit_budget budget = GRIDFIT_BUDGET(.seconds = seconds);
    gridfit_box box;
    const double start = bench_clock();
    const gridfit_status status = gridfit_box_pair(
        shape, shape, &GRIDFIT_BOX_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS, .budget = &budget),
        &box);
    bench_require(status == GRIDFIT_OK || (seconds > 0 && status == GRIDFIT_STOPPED), "no box");
    return (bench_clock() - start) * 1e3;
}

static void worst_pair(const char *workload, grid cells) {
    gridfit_shape *shape = bench_shape(cells);
    bench_table("smallest box, 4 turns | time | with a budget of 10 ms");
    printf("| %s | %.0f ms | %.1f ms |\n", workload, time_pair(shape, 0), time_pair(shape, 0.01));
    gridfit_shape_free(shape);
    grid_free(cells);
}

void bench_scaling(void) {
    rng source = bench_source(9);
    const int32_t side = bench_size(2048, 200);
    scale("fit map, 32x32 blob on 2048x2048", random_blob(&source, 32, 32), side, 25);
    scale("fit map, 32x32 noise on 2048x2048", random_noise(&source, 32, 32, 500), side, 25);
    scale("fit map, 128x128 blob on 2048x2048", random_blob(&source, 128, 128), side, 2);
    scale("best window, 64x64 blob on 4096x4096", random_blob(&source, 64, 64), 2 * side, 0);
    const int32_t large = bench_size(2000, 200);
    worst_pair("two 2000x2000 combs, teeth upright", bench_comb(large, GRIDFIT_TURN_0));
    worst_pair("two 2000x2000 combs, teeth level", bench_comb(large, GRIDFIT_TURN_90));
    worst_pair("two 2000x2000 masks of 50% noise", random_noise(&source, large, large, 500));
    worst_pair("two 2000x2000 masks of 1% noise", random_noise(&source, large, large, 10));
}
