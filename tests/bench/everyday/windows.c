/* Window sums: the best one, and all of them. */
#include "bench/everyday/everyday.h"

#include <math.h>

/* OpenCV sums in floats, and large kernels through a Fourier transform. */
static const double best_tolerance = 1e-5;
static const double sum_tolerance = 1e-4;

typedef struct workload {
    const char *name;
    gridfit_type type;
    int32_t side; /* of the weights */
    blob_maker *make;
    int32_t size; /* of the shape */
    bool smooth;
} workload;

/* From 1 to 1000, or to 255 in bytes. */
static gridfit_view noisy_weights(rng *source, gridfit_type type, int32_t side) {
    const size_t count = (size_t)side * side;
    void *data = bench_alloc(count, type == GRIDFIT_U8 ? 1 : 4);
    for (size_t i = 0; i < count; i++) {
        switch (type) {
        case GRIDFIT_U8: ((uint8_t *)data)[i] = (uint8_t)rng_between(source, 1, 255); break;
        case GRIDFIT_I32: ((int32_t *)data)[i] = rng_between(source, 1, 1000); break;
        default: ((float *)data)[i] = (float)(1 + 1000 * bench_unit(source));
        }
    }
    return gridfit_view_of(data, type, side, side);
}

/* Rolling hills, on which many windows come close to the best. */
static gridfit_view smooth_weights(rng *source, int32_t side) {
    const gridfit_view coarse = noisy_weights(source, GRIDFIT_F32, 16);
    float *data = bench_alloc((size_t)side * side, sizeof *data);
    opencv_enlarge(coarse.data, coarse.rows, data, side);
    return gridfit_view_of(data, GRIDFIT_F32, side, side);
}

static gridfit_view weights_of(workload work, rng *source) {
    const int32_t side = bench_size(work.side, 200);
    return work.smooth ? smooth_weights(source, side) : noisy_weights(source, work.type, side);
}

static traffic traffic_of(gridfit_view weights, size_t written) {
    return (traffic){(size_t)(weights.rows * weights.row_stride), written};
}

/* The quickest of OpenCV's ways with such masks. */
static contender opencv_rival(gridfit_view weights, mask_list list, double tolerance) {
    const grid mask = list.masks[0];
    const opencv_method method = list.count == 1 && bench_is_solid(mask) ? BOX_FILTER
                                 : mask.rows * mask.cols < 50            ? FILTER_FLOAT
                                                                         : MATCH_TEMPLATE;
    return bench_opencv_scanner(method, weights, list, tolerance);
}

static void race_tetrominoes(const char *name, gridfit_type type) {
    rng source;
    if (!everyday_begin(name, &source)) {
        return;
    }
    const gridfit_view weights = noisy_weights(&source, type, bench_size(500, 100));
    mask_list list = {0};
    bench_add_polyominoes(&list, 4, GRIDFIT_FIXED);
    const contender ours = bench_scanner(weights, list);
    everyday_duel(name, traffic_of(weights, 0), ours, hand_tetrominoes(weights));
    if (type == GRIDFIT_F32) {
        everyday_duel(bench_format("%s-lib", name), (traffic){0}, ours,
                      opencv_rival(weights, list, 1e-6));
    }
}

static void race_best(workload work, rng *source) {
    const mask_list list = bench_list_of(work.make(source, work.size, work.size));
    const gridfit_view weights = weights_of(work, source);
    contender contenders[3] = {bench_scanner(weights, list)};
    size_t count = 1;
    if (work.type == GRIDFIT_F32) {
        contenders[count++] = opencv_rival(weights, list, best_tolerance);
    } else if (bench_is_solid(list.masks[0])) {
        contenders[count++] = hand_summed_area(weights, list.masks[0]);
        contenders[count++] = opencv_rival(weights, list, 0);
    } else {
        contenders[count++] = hand_prefix_sums(weights, list.masks[0]);
    }
    everyday_row(work.name, traffic_of(weights, 0), contenders, count);
}

void everyday_best_windows(void) {
    static const workload workloads[] = {
        {"best-rect64-i32", GRIDFIT_I32, 2048, everyday_box, 64, false},
        {"best-rect64-u8", GRIDFIT_U8, 2048, everyday_box, 64, false},
        {"best-blob64-i32", GRIDFIT_I32, 2048, bench_round_blob, 64, false},
        {"best-blob16-f32", GRIDFIT_F32, 1024, bench_round_blob, 16, false},
        {"best-blob64-f32", GRIDFIT_F32, 1024, bench_round_blob, 64, false},
        {"best-smooth64-f32", GRIDFIT_F32, 1024, bench_round_blob, 64, true},
        {"best-rect64-f32", GRIDFIT_F32, 1024, everyday_box, 64, false},
    };
    race_tetrominoes("best-tetro-i32", GRIDFIT_I32);
    race_tetrominoes("best-tetro-f32", GRIDFIT_F32);
    for (size_t i = 0; i < COUNT(workloads); i++) {
        rng source;
        if (everyday_begin(workloads[i].name, &source)) {
            race_best(workloads[i], &source);
        }
    }
}

typedef struct summer {
    gridfit_view weights;
    const gridfit_shape *shape;
    int32_t rows, cols; /* positions */
    void *sums;
} summer;

static int64_t write_sums(void *context) {
    const summer *own = context;
    bench_ok(gridfit_window_sums(&own->weights, own->shape, 0, NULL, own->sums,
                                 (size_t)own->rows * own->cols));
    return 0;
}

static void require_same_sums(const summer *own, const void *scan) {
    for (int32_t i = 0; i < own->rows * own->cols; i++) {
        const double ours = own->weights.type == GRIDFIT_F32 ? ((double *)own->sums)[i]
                                                             : (double)((int64_t *)own->sums)[i];
        const double theirs = opencv_scan_sum(scan, i / own->cols, i % own->cols);
        bench_require(fabs(ours - theirs) <= sum_tolerance * ours, "the sums differ");
    }
}

static void race_sums(workload work, rng *source) {
    const mask_list list = bench_list_of(work.make(source, work.size, work.size));
    const gridfit_view weights = weights_of(work, source);
    const int32_t rows = weights.rows - list.masks[0].rows + 1;
    const int32_t cols = weights.cols - list.masks[0].cols + 1;
    const size_t written = sizeof(int64_t) * rows * cols;
    summer own = {weights, bench_kept_shape(list.masks[0]), rows, cols, bench_alloc(written, 1)};
    contender rival = opencv_rival(weights, list, 0);
    rival.run = opencv_scan_sums;
    if (everyday_duel(work.name, traffic_of(weights, written),
                      bench_contender("gridfit", &own, write_sums), rival)) {
        require_same_sums(&own, rival.context);
    }
}

void everyday_window_sums(void) {
    static const workload workloads[] = {
        {"sums-pento-i32", GRIDFIT_I32, 1024, everyday_pentomino, 3, false},
        {"sums-blob64-i32", GRIDFIT_I32, 1024, bench_round_blob, 64, false},
        {"sums-rect64-u8", GRIDFIT_U8, 1024, everyday_box, 64, false},
        {"sums-pento-f32", GRIDFIT_F32, 1024, everyday_pentomino, 3, false},
        {"sums-blob64-f32", GRIDFIT_F32, 1024, bench_round_blob, 64, false},
        {"sums-rect64-f32", GRIDFIT_F32, 1024, everyday_box, 64, false},
    };
    for (size_t i = 0; i < COUNT(workloads); i++) {
        rng source;
        if (everyday_begin(workloads[i].name, &source)) {
            race_sums(workloads[i], &source);
        }
    }
}
