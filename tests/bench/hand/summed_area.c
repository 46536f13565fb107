/* A summed-area table, of which only one row is kept: the columns' sums slide down, and a box's sum
 * is the difference of two running totals of those. */
#include "bench/hand/tools.h"

#include <string.h>

typedef struct job {
    gridfit_view weights;
    int32_t rows, cols; /* of the box */
    uint32_t *columns, *totals;
} job;

SPECIALISED uint32_t weight_at(const void *weights, size_t index, bool bytes) {
    return bytes ? ((const uint8_t *)weights)[index] : ((const uint32_t *)weights)[index];
}

SPECIALISED void slide_down(uint32_t *restrict columns, job own, int32_t row, bool bytes) {
    const size_t side = own.weights.cols;
    const void *weights = own.weights.data;
    if (row < own.rows) {
        for (size_t col = 0; col < side; col++) {
            columns[col] += weight_at(weights, row * side + col, bytes);
        }
        return;
    }
    for (size_t col = 0; col < side; col++) {
        columns[col] += weight_at(weights, row * side + col, bytes) -
                        weight_at(weights, (row - own.rows) * side + col, bytes);
    }
}

static inline uint32_t largest_across(job own, uint32_t *restrict totals, uint32_t largest) {
    uint32_t total = 0;
#pragma GCC unroll 8
    for (int32_t col = 0; col < own.weights.cols; col++) {
        total += own.columns[col];
        totals[col + 1] = total;
    }
    for (int32_t col = 0; col + own.cols <= own.weights.cols; col++) {
        const uint32_t sum = totals[col + own.cols] - totals[col];
        largest = sum > largest ? sum : largest;
    }
    return largest;
}

SPECIALISED int64_t scan(job own, bool bytes) {
    uint32_t largest = 0;
    memset(own.columns, 0, own.weights.cols * sizeof *own.columns);
    for (int32_t row = 0; row < own.weights.rows; row++) {
        slide_down(own.columns, own, row, bytes);
        if (row + 1 >= own.rows) {
            largest = largest_across(own, own.totals, largest);
        }
    }
    return bench_thousandths(largest);
}

static int64_t scan_bytes(void *context) {
    return scan(*(job *)context, true);
}

static int64_t scan_integers(void *context) {
    return scan(*(job *)context, false);
}

contender hand_summed_area(gridfit_view weights, grid box) {
    job *own =
        BENCH_NEW(job, weights, box.rows, box.cols, bench_alloc(weights.cols, sizeof(uint32_t)),
                  bench_alloc(weights.cols + 1, sizeof(uint32_t)));
    return bench_contender("summed-area row", own,
                           weights.type == GRIDFIT_U8 ? scan_bytes : scan_integers);
}
