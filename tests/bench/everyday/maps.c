/* Fit maps on a large board: prepared, from bytes, and back to bytes. */
#include "bench/everyday/everyday.h"

typedef struct mapper {
    grid taken, mask;
    gridfit_map *map;
    grid fits; /* a byte for each position */
} mapper;

static int64_t map_from_bytes(void *context) {
    const mapper *own = context;
    gridfit_board *board = bench_board(own->taken);
    gridfit_shape *shape = bench_shape(own->mask);
    bench_ok(gridfit_board_fit_map(board, shape, NULL, own->map));
    gridfit_shape_free(shape);
    gridfit_board_free(board);
    return 0;
}

static void export_map(const mapper *own) {
    bench_ok(
        gridfit_map_export(own->map, 0, own->fits.cells, (size_t)own->fits.rows * own->fits.cols));
}

static int64_t map_to_bytes(void *context) {
    map_from_bytes(context);
    export_map(context);
    return 0;
}

/* As bench_mapper answers. */
static int64_t map_digest(void *context) {
    const mapper *own = context;
    int64_t digest = 0;
    export_map(own);
    for (int64_t i = 0; i < (int64_t)own->fits.rows * own->fits.cols; i++) {
        digest = own->fits.cells[i] ? bench_digest(digest, i) : digest;
    }
    return digest;
}

static void race_from_bytes(const char *name, grid taken, grid mask, bool to_bytes) {
    const size_t cells = (size_t)taken.rows * taken.cols;
    const grid fits = grid_new(taken.rows - mask.rows + 1, taken.cols - mask.cols + 1);
    mapper *own = BENCH_NEW(mapper, taken, mask, bench_kept_map(), bench_kept_grid(fits));
    const contender ours = {"gridfit", own,        to_bytes ? map_to_bytes : map_from_bytes,
                            NULL,      map_digest, 0};
    everyday_duel(name, (traffic){cells, to_bytes ? cells : cells / 8}, ours,
                  bench_mapper(&opencv_eroder, taken, mask));
}

static void race_libraries(const char *name, contender ours, grid taken, grid mask) {
    const contender contenders[] = {ours, bench_mapper(&opencv_eroder, taken, mask),
                                    bench_mapper(&leptonica_brick, taken, mask)};
    everyday_row(name, (traffic){0}, contenders, COUNT(contenders));
}

typedef struct workload {
    const char *name;
    blob_maker *make;
    int32_t size, percent; /* of the shape, and of the board that is taken */
    bool from_bytes, to_bytes;
} workload;

static void race_maps(workload work, rng *source) {
    /* The hand-written sweep for a few cells needs the full width, and is quick anyway. */
    const int32_t side = work.size <= 3 ? 2048 : bench_size(2048, 512);
    const size_t bits = (size_t)side * side / 8;
    const grid mask = bench_kept_grid(work.make(source, work.size, work.size));
    const grid taken = bench_kept_grid(bench_scatter(source, bench_round_blob, side, work.percent));
    const bool solid = bench_is_solid(mask);
    const contender ours = bench_mapper(NULL, taken, mask);
    everyday_duel(work.name, (traffic){bits, bits}, ours,
                  bench_mapper(solid ? &hand_rect_mapper : &hand_cell_mapper, taken, mask));
    if (solid) {
        race_libraries(bench_format("%s-lib", work.name), ours, taken, mask);
    }
    if (work.from_bytes) {
        race_from_bytes(bench_format("%s-e2e-lib", work.name), taken, mask, false);
    }
    if (work.to_bytes) {
        race_from_bytes(bench_format("%s-bytes", work.name), taken, mask, true);
    }
}

static grid make_noise(rng *source, int32_t rows, int32_t cols) {
    return grid_trim(bench_kept_grid(random_noise(source, rows, cols, 500)), NULL);
}

void everyday_maps(void) {
    static const workload workloads[] = {
        {"map-pento", everyday_pentomino, 3, 25, true, true},
        {"map-blob32", bench_round_blob, 32, 25, true, false},
        {"map-noise32", make_noise, 32, 25, true, false},
        {"map-blob128", bench_round_blob, 128, 2, false, false},
        {"map-rect32", everyday_box, 32, 25, true, false},
        {"map-rect128", everyday_box, 128, 2, false, false},
    };
    for (size_t i = 0; i < COUNT(workloads); i++) {
        rng source;
        if (everyday_begin(workloads[i].name, &source)) {
            race_maps(workloads[i], &source);
        }
    }
}
