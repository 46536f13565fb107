/* The best window sum. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

#include <stdlib.h>

typedef struct scanner {
    gridfit_view weights;
    const gridfit_piece *pieces;
    size_t count;
} scanner;

static int64_t scan_with_gridfit(void *context) {
    const scanner *own = context;
    gridfit_window window;
    bench_ok(gridfit_window_best(&own->weights, own->pieces, own->count, NULL, &window));
    return window.sum;
}

static grid grid_of_shape(const gridfit_shape *shape) {
    const grid cells = grid_new(gridfit_shape_rows(shape), gridfit_shape_cols(shape));
    for (int32_t i = 0; i < cells.rows * cells.cols; i++) {
        cells.cells[i] = gridfit_shape_get(shape, i / cells.cols, i % cells.cols);
    }
    return cells;
}

/* OpenCV filters in 16 bits only where the sums fit them. Its large kernels go through a Fourier
 * transform in floats, so they are allowed to be a little off. */
static void compare_scans(const char *workload, double floor, int32_t side,
                          const gridfit_piece *pieces, size_t count) {
    rng source = {4};
    int32_t *weights = bench_weights(&source, side);
    scanner ours = {gridfit_view_of(weights, GRIDFIT_I32, side, side), pieces, count};
    grid *masks = calloc(count, sizeof *masks);
    for (size_t i = 0; i < count; i++) {
        masks[i] = grid_of_shape(pieces[i].shape);
    }
    const contender contenders[] = {
        {"gridfit", &ours, scan_with_gridfit, NULL, NULL, 0},
        {"OpenCV matchTemplate", opencv_scan_new(MATCH_TEMPLATE, &ours.weights, masks, count),
         opencv_scan_run, NULL, NULL, 1e-4},
        {"OpenCV filter2D", opencv_scan_new(FILTER_FLOAT, &ours.weights, masks, count),
         opencv_scan_run, NULL, NULL, 1e-4},
        {"OpenCV filter2D, 16 bits", opencv_scan_new(FILTER_SHORT, &ours.weights, masks, count),
         opencv_scan_run, NULL, NULL, 0}};
    const bool short_sums = gridfit_shape_area(pieces[0].shape) * 1000 <= INT16_MAX;
    bench_compare(workload, floor, contenders, COUNT(contenders) - !short_sums);
    for (size_t i = 1; i < COUNT(contenders); i++) {
        opencv_scan_free(contenders[i].context);
    }
    for (size_t i = 0; i < count; i++) {
        grid_free(masks[i]);
    }
    free(masks);
    free(weights);
}

void bench_windows(void) {
    gridfit_set *set = NULL;
    bench_ok(gridfit_set_polyominoes(4, GRIDFIT_FIXED, NULL, &set));
    compare_scans("best of the 19 tetrominoes, 500x500 i32 of 1..1000", 8, bench_size(500, 100),
                  gridfit_set_pieces(set), gridfit_set_count(set));
    gridfit_set_free(set);

    rng source = {5};
    const grid blob = random_blob(&source, 64, 64);
    gridfit_shape *shape = bench_shape(blob);
    const gridfit_piece piece = gridfit_piece_of(shape, 1);
    compare_scans("best window, 64x64 blob on 4096x4096 i32", 4, bench_size(4096, 300), &piece, 1);
    gridfit_shape_free(shape);
    grid_free(blob);
}
