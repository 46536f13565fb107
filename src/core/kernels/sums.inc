/* The window-sum kernels. Included once for each path. Compilers vectorise the loops here as they
 * stand. */

#define GRIDFIT_BITS 8
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 16
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS

const gridfit_lanes *GRIDFIT_K(lanes_of)(int32_t log_size) {
    static const gridfit_lanes *const lanes[] = {&GRIDFIT_K(lanes8), &GRIDFIT_K(lanes16),
                                                 &GRIDFIT_K(lanes32), &GRIDFIT_K(lanes64)};
    return lanes[log_size];
}

GRIDFIT_TARGET void GRIDFIT_K(range)(const int32_t *weights, int32_t count, int32_t range[2]) {
    int32_t least = range[0];
    int32_t most = range[1];
    for (int32_t i = 0; i < count; i++) {
        least = weights[i] < least ? weights[i] : least;
        most = weights[i] > most ? weights[i] : most;
    }
    range[0] = least;
    range[1] = most;
}

GRIDFIT_TARGET int32_t GRIDFIT_K(seek_reals)(const gridfit_terms *terms, const void *table,
                                             ptrdiff_t stride, int32_t rows, uint64_t bias,
                                             uint64_t least, uint64_t *sums) {
    (void)bias;
    enum { lanes = GRIDFIT_CHUNK_BYTES / sizeof(double) };
    const double wanted = gridfit_key_real(least); /* NaN for the keys below every number */
    for (int32_t row = 0; row < rows; row++) {
        const double *origin = (const double *)table + row * stride;
        double chunk[lanes];
        for (int i = 0; i < lanes; i++) {
            chunk[i] = 0.0 + origin[terms->offsets[0] + i]; /* from 0, so that -0 is never a sum */
        }
        for (int32_t term = 1; term < terms->count; term++) {
            const double *from = origin + terms->offsets[term];
            for (int i = 0; i < lanes; i++) {
                chunk[i] += from[i];
            }
        }
        int64_t reached = 0;
        for (int i = 0; i < lanes; i++) {
            reached += chunk[i] >= wanted;
        }
        if (reached || gridfit_is_nan(wanted)) {
            for (int i = 0; i < lanes; i++) {
                sums[i] = gridfit_real_key(chunk[i]);
            }
            return row;
        }
    }
    return rows;
}
