/* A large square bitboard with no index. It tries 256 positions at once against a shape's cells,
 * and stops as soon as none is left. */
#ifndef BENCH_HAND_BITBOARD_H
#define BENCH_HAND_BITBOARD_H

#include "bench/hand/tools.h"

#include <stdlib.h>

typedef struct bitboard {
    int32_t side;
    size_t words, stride; /* of a row; the words between them are 0 */
    uint64_t *open;       /* a bit for each free cell, to be freed */
} bitboard;

static inline bitboard bitboard_new(int32_t side) {
    const size_t words = (size_t)side / 64;
    const bitboard made = {side, words, words + 4, calloc((words + 4) * side, sizeof(uint64_t))};
    bench_require(made.open != NULL, "out of memory");
    for (int32_t row = 0; row < side; row++) {
        for (size_t word = 0; word < words; word++) {
            made.open[row * made.stride + word] = UINT64_MAX;
        }
    }
    return made;
}

/* For the 256 positions that start at `from`, whether the cell at an offset from each is free. */
static inline quad bitboard_free_at(const uint64_t *from, size_t stride, cell offset) {
    const uint64_t *words = from + offset.row * stride + (offset.col >> 6);
    const int shift = offset.col & 63;
    return quad_at(words) >> shift | quad_at(words + 1) << 1 << (63 - shift);
}

static inline quad bitboard_fits(const uint64_t *from, size_t stride, cell_list shape) {
    quad fits = ~(quad){0};
    size_t i = 0;
    for (; i + 4 <= shape.count; i += 4) {
        fits &= bitboard_free_at(from, stride, shape.cells[i]) &
                bitboard_free_at(from, stride, shape.cells[i + 1]) &
                bitboard_free_at(from, stride, shape.cells[i + 2]) &
                bitboard_free_at(from, stride, shape.cells[i + 3]);
        if (!quad_any(fits)) {
            return fits;
        }
    }
    for (; i < shape.count; i++) {
        fits &= bitboard_free_at(from, stride, shape.cells[i]);
    }
    return fits;
}

#endif
