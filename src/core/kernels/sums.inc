/* This is included once for each path. Compilers vectorise its loops as they stand. */

#define GRIDFIT_BITS 8
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 16
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/kernels/across.inc"
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/kernels/across.inc"
#include "core/kernels/lanes.inc"
#undef GRIDFIT_BITS

const gridfit_lanes *GRIDFIT_K(lanes_of)(int32_t log_size) {
    static const gridfit_lanes *const lanes[] = {&GRIDFIT_K(lanes8), &GRIDFIT_K(lanes16),
                                                 &GRIDFIT_K(lanes32), &GRIDFIT_K(lanes64)};
    return lanes[log_size];
}

GRIDFIT_TARGET void GRIDFIT_K(narrow)(void *to, int32_t to_log, const void *from, int32_t from_log,
                                      int32_t count, int32_t shift) {
    GRIDFIT_ASSERT(to_log < 2 && to_log < from_log && (from_log > 1 || shift <= 8));
    if (from_log == 1) {
        /* A compiler would widen the lanes to shift them, but not to multiply them. */
        const uint16_t factor = (uint16_t)(256 >> shift);
        for (int32_t i = 0; i < count; i++) {
            ((uint8_t *)to)[i] = (uint8_t)((uint16_t)(((const uint16_t *)from)[i] * factor) >> 8);
        }
    } else if (from_log == 2 && to_log == 0) {
        GRIDFIT_NARROW(uint8_t, uint32_t)
    } else if (from_log == 2) {
        GRIDFIT_NARROW(uint16_t, uint32_t)
    } else if (to_log == 0) {
        GRIDFIT_NARROW(uint8_t, uint64_t)
    } else {
        GRIDFIT_NARROW(uint16_t, uint64_t)
    }
}

GRIDFIT_TARGET uint32_t GRIDFIT_K(slide)(void *to, const void *from, const gridfit_slide *slide,
                                         const void *watched, uint32_t base) {
    const void *plus = slide->plus;
    const void *minus = slide->minus;
    uint32_t most = 0;
    if (slide->size == 1) {
        GRIDFIT_SLIDE(uint32_t, uint8_t, int16_t)
    } else if (!slide->wide) {
        for (int32_t i = 0, count = slide->count; i < count; i++) {
            const uint32_t above = ((const uint32_t *)watched)[i] - base;
            most = above > most ? above : most;
            ((uint32_t *)to)[i] = ((const uint32_t *)from)[i] + ((const uint32_t *)plus)[i] -
                                  ((const uint32_t *)minus)[i];
        }
    } else if (slide->size == 4) {
        GRIDFIT_SLIDE(uint64_t, int32_t, int64_t)
    } else {
        GRIDFIT_SLIDE(uint64_t, uint64_t, uint64_t)
    }
    return most;
}

GRIDFIT_TARGET uint64_t GRIDFIT_K(sum_across)(void *row, const gridfit_slide *slide, uint64_t start,
                                              gridfit_ahead ahead) {
    return (slide->wide ? GRIDFIT_K(across64) : GRIDFIT_K(across32))(row, slide, start, ahead);
}

GRIDFIT_TARGET uint64_t GRIDFIT_K(reaching)(const uint64_t *sums, int32_t count, uint64_t least) {
    uint64_t bits = 0;
    for (uint64_t i = 0; i < (uint64_t)count; i++) {
        bits |= (uint64_t)(sums[i] >= least) << i;
    }
    return bits;
}

GRIDFIT_TARGET void GRIDFIT_K(stem_peaks)(const void *const rows[3], int32_t log_size,
                                          int32_t count, uint16_t *peaks) {
    if (log_size == 0) {
        GRIDFIT_STEM_PEAKS(uint8_t)
    } else {
        GRIDFIT_STEM_PEAKS(uint16_t)
    }
}

GRIDFIT_TARGET void GRIDFIT_K(add_rows)(const void *const *rows, int32_t cells, bool real,
                                        int32_t count, void *sums) {
    if (real) {
        GRIDFIT_ADD_ROWS(double, double)
    } else {
        GRIDFIT_ADD_ROWS(int32_t, int64_t)
    }
}

GRIDFIT_TARGET bool GRIDFIT_K(add_compensated)(const void *const *rows, int32_t cells,
                                               double largest, int32_t count, double *sums) {
    if (largest != 0 && count >= GRIDFIT_ANCHORED_LANES) {
        for (int32_t i = 0; i < count; i += GRIDFIT_ANCHORED_LANES) {
            const int32_t first = gridfit_min(i, count - GRIDFIT_ANCHORED_LANES);
            gridfit_rows_anchor(rows, cells, largest * 128, first, sums);
        }
        return false;
    }
    switch (gridfit_steps(cells, GRIDFIT_ROWS_AT_ONCE)) {
    case 1: return gridfit_rows_compensate(rows, 1, count, sums);
    case 2: return gridfit_rows_compensate(rows, 2, count, sums);
    default:
        return gridfit_rows_compensate(rows, GRIDFIT_DIRECT_CELLS / GRIDFIT_ROWS_AT_ONCE, count,
                                       sums);
    }
}
