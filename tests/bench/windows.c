/* The best window sum. */
#include "bench/bench.h"

#include <stdlib.h>

typedef struct scanner {
    gridfit_view weights;
    gridfit_piece *pieces;
    size_t count;
} scanner;

static int64_t scan_with_gridfit(void *context) {
    const scanner *own = context;
    gridfit_window window;
    bench_ok(gridfit_window_best(&own->weights, own->pieces, own->count, NULL, &window));
    return bench_thousandths(window.real_sum);
}

contender bench_scanner(gridfit_view weights, mask_list list) {
    gridfit_piece *pieces = bench_alloc(list.count, sizeof *pieces);
    for (int32_t i = 0; i < list.count; i++) {
        pieces[i] = gridfit_piece_of(bench_kept_shape(list.masks[i]), 1);
    }
    return bench_contender("gridfit", BENCH_NEW(scanner, weights, pieces, list.count),
                           scan_with_gridfit);
}

static int64_t scan_with_opencv(void *scan) {
    return bench_thousandths(opencv_scan_best(scan));
}

contender bench_opencv_scanner(opencv_method method, gridfit_view weights, mask_list list,
                               double tolerance) {
    static const char *const names[] = {[FILTER_FLOAT] = "OpenCV filter2D",
                                        [FILTER_SHORT] = "OpenCV filter2D, 16 bits",
                                        [MATCH_TEMPLATE] = "OpenCV matchTemplate",
                                        [BOX_FILTER] = "OpenCV boxFilter"};
    void *scan =
        bench_keep(opencv_scan_new(method, &weights, list.masks, list.count), opencv_scan_free);
    return (contender){names[method], scan, scan_with_opencv, NULL, NULL, tolerance};
}

/* OpenCV filters in 16 bits only where the sums fit them. Its large kernels go through a Fourier
 * transform in floats, so they are allowed to be a little off. */
static void compare_scans(const char *workload, double floor, int32_t side, mask_list list) {
    rng source = bench_source(4);
    const gridfit_view weights =
        gridfit_view_of(bench_keep(bench_weights(&source, side), free), GRIDFIT_I32, side, side);
    const contender contenders[] = {bench_scanner(weights, list),
                                    bench_opencv_scanner(MATCH_TEMPLATE, weights, list, 1e-4),
                                    bench_opencv_scanner(FILTER_FLOAT, weights, list, 1e-4),
                                    bench_opencv_scanner(FILTER_SHORT, weights, list, 0)};
    const bool short_sums = grid_count(list.masks[0]) * 1000 <= INT16_MAX;
    bench_compare(workload, floor, contenders, COUNT(contenders) - !short_sums);
}

void bench_windows(void) {
    mask_list tetrominoes = {0};
    bench_add_polyominoes(&tetrominoes, 4, GRIDFIT_FIXED);
    compare_scans("best of the 19 tetrominoes, 500x500 i32 of 1..1000", 8, bench_size(500, 100),
                  tetrominoes);
    rng source = bench_source(5);
    compare_scans("best window, 64x64 blob on 4096x4096 i32", 4, bench_size(4096, 300),
                  bench_list_of(random_blob(&source, 64, 64)));
}
