/* The window-sum kernels. */
#ifndef GRIDFIT_CORE_KERNELS_SUMS_H
#define GRIDFIT_CORE_KERNELS_SUMS_H

#include "core/base/real.h"
#include "core/kernels/dispatch.h"

/* A window sum as offsets into a table: the first `added` count as plus, the rest as minus. */
typedef struct gridfit_terms {
    const int32_t *offsets;
    int32_t added, count;
} gridfit_terms;

/* Bytes of sums that are computed together: a chunk. */
#define GRIDFIT_CHUNK_BYTES 256

/* Walks one chunk down `rows` rows of a table that are `stride` lanes apart, and returns the first
 * in which `bias` plus a sum reaches `least`, or `rows`. `sums`, unless NULL, gets that row. */
typedef int32_t (*gridfit_sum_seeker)(const gridfit_terms *terms, const void *table,
                                      ptrdiff_t stride, int32_t rows, uint64_t bias, uint64_t least,
                                      uint64_t *sums);

/* How weights become lanes: how far `weight ^ flip` lies above `base`, or 0 if it lies below. With
 * `across`, these are summed from the left. */
typedef struct gridfit_loading {
    int32_t flip, base;
    bool across;
    int32_t count; /* weights in a row */
    int32_t width; /* lanes in a row: past the weights, each counts as 0 */
} gridfit_loading;

static inline uint32_t gridfit_weight_lane(const gridfit_loading *how, int32_t weight) {
    return (uint32_t)gridfit_max(weight ^ how->flip, how->base) - (uint32_t)how->base;
}

/* Window sums in unsigned lanes of one width, which wrap. */
typedef struct gridfit_lanes {
    /* Writes one row of a table: the weights as lanes, added to the lanes of `above`. */
    void (*load)(void *row, const void *above, const int32_t *weights, const gridfit_loading *how);
    /* narrow[i] = wide[i] >> shift, into lanes of 8 bits ([0]) or 16 bits ([1]). */
    void (*narrow[2])(void *narrow, const void *wide, size_t count, int32_t shift);
    gridfit_sum_seeker seek;
} gridfit_lanes;

/* A double as an integer that compares as it does, and back. NaN is 0, below every number. */
static inline uint64_t gridfit_real_key(double real) {
    const uint64_t bits = gridfit_real_bits(real);
    return gridfit_is_nan(real) ? 0 : bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static inline double gridfit_key_real(uint64_t key) {
    return gridfit_bits_real(key >> 63 ? key << 1 >> 1 : ~key);
}

/* The kernels for lanes of 2^log_size bytes, up to 8. */
GRIDFIT_KERNEL(const gridfit_lanes *, lanes_of, int32_t log_size);

/* Widens range[0]..range[1] to hold `count` weights. */
GRIDFIT_KERNEL(void, range, const int32_t *weights, int32_t count, int32_t range[2]);

/* A gridfit_sum_seeker that adds doubles in the order of the terms. `least` and `sums` are keys,
 * and `bias` is unused. */
GRIDFIT_KERNEL(int32_t, seek_reals, const gridfit_terms *terms, const void *table, ptrdiff_t stride,
               int32_t rows, uint64_t bias, uint64_t least, uint64_t *sums);

#endif
