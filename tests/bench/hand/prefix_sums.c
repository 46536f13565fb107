/* Prefix sums down the columns, in a ring as high as the shape. Each upright run of the shape then
 * costs two loads, for 64 positions at a time. */
#include "bench/hand/tools.h"

#include <string.h>

enum { LANES = 8, VECTORS = 8, SWEEP = LANES * VECTORS, EXTRA_COLS = SWEEP + LANES };

typedef uint32_t lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

typedef struct run {
    int32_t col, top, end;
} run;

/* A run's two rows of the ring, for the current row of positions. */
typedef struct term {
    const uint32_t *plus, *minus;
} term;

typedef struct job {
    gridfit_view weights;
    int32_t rows, cols, run_count; /* of the shape */
    run *runs;
    term *terms;
    uint32_t *ring;
} job;

/* The sums of the rows above this one. */
static inline uint32_t *ring_row(job own, int32_t row) {
    return &own.ring[(size_t)(row % (own.rows + 1)) * (own.weights.cols + EXTRA_COLS)];
}

static inline void add_row(uint32_t *restrict to, job own, int32_t row) {
    const uint32_t *above = ring_row(own, row);
    const uint32_t *weights = (const uint32_t *)own.weights.data + (size_t)row * own.weights.cols;
    for (int32_t col = 0; col < own.weights.cols; col++) {
        to[col] = above[col] + weights[col];
    }
}

static inline void sweep(job own, size_t col, uint32_t *to) {
    lanes sums[VECTORS] = {{0}};
    for (const term *one = own.terms; one < own.terms + own.run_count; one++) {
        for (size_t v = 0; v < VECTORS; v++) {
            sums[v] += *(const lanes *)(one->plus + col + v * LANES) -
                       *(const lanes *)(one->minus + col + v * LANES);
        }
    }
    for (size_t v = 0; v < VECTORS; v++) {
        *(lanes *)(to + v * LANES) = sums[v];
    }
}

static inline uint32_t largest_in_row(job own, int32_t row, uint32_t largest) {
    for (int32_t i = 0; i < own.run_count; i++) {
        const run one = own.runs[i];
        own.terms[i] =
            (term){ring_row(own, row + one.end) + one.col, ring_row(own, row + one.top) + one.col};
    }
    const int32_t across = own.weights.cols - own.cols + 1;
    for (int32_t col = 0; col < across; col += SWEEP) {
        uint32_t sums[SWEEP] = {0};
        sweep(own, col, sums);
        const int32_t count = across - col < SWEEP ? across - col : SWEEP;
        for (int32_t i = 0; i < count; i++) {
            largest = sums[i] > largest ? sums[i] : largest;
        }
    }
    return largest;
}

static int64_t scan(void *context) {
    const job own = *(job *)context;
    uint32_t largest = 0;
    memset(own.ring, 0, own.weights.cols * sizeof *own.ring);
    for (int32_t row = 0; row < own.weights.rows; row++) {
        add_row(ring_row(own, row + 1), own, row);
        if (row + 1 >= own.rows) {
            largest = largest_in_row(own, row + 1 - own.rows, largest);
        }
    }
    return bench_thousandths(largest);
}

contender hand_prefix_sums(gridfit_view weights, grid mask) {
    const size_t area = grid_count(mask);
    const size_t ring_size = (size_t)(mask.rows + 1) * (weights.cols + EXTRA_COLS);
    job *own = BENCH_NEW(job, weights, mask.rows, mask.cols, 0, bench_alloc(area, sizeof(run)),
                         bench_alloc(area, sizeof(term)), bench_alloc(ring_size, sizeof(uint32_t)));
    for (int32_t col = 0; col < mask.cols; col++) {
        for (int32_t row = 0; row < mask.rows; row++) {
            const int32_t top = row;
            while (grid_get(mask, row, col)) {
                row++;
            }
            if (row > top) {
                own->runs[own->run_count++] = (run){col, top, row};
            }
        }
    }
    return bench_contender("column prefix sums", own, scan);
}
