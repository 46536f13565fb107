/* These are the kernels of strips.h. The file is included once for each path. */

/* The bits that one vector of rows has in both. */
GRIDFIT_TARGET GRIDFIT_INLINE GRIDFIT_ROWS GRIDFIT_K(both)(const uint64_t *low,
                                                           const uint64_t *high, GRIDFIT_ROWS shift,
                                                           const uint64_t *words, ptrdiff_t row) {
    const GRIDFIT_ROWS left = GRIDFIT_LOAD(64, low + row);
    const GRIDFIT_ROWS right = GRIDFIT_LOAD(64, high + row);
    return GRIDFIT_AND(64, GRIDFIT_LOAD(64, words + row), GRIDFIT_JOIN(left, right, shift));
}

/* Up to a strip's worth of rows take no branch that depends on the cells: with nothing to
 * mispredict, the cache misses of one test overlap those of the next. */
GRIDFIT_TARGET bool GRIDFIT_K(meets)(const uint64_t *low, const uint64_t *high, uint64_t mask,
                                     int32_t shift, const uint64_t *words, int32_t count) {
    if (count < GRIDFIT_LANES) {
        const gridfit_slice slice = {low, high, mask, shift};
        uint64_t both = 0;
        for (int32_t row = 0; row < count; row++) {
            both |= words[row] & gridfit_slice_word(&slice, row);
        }
        return both != 0;
    }
    const GRIDFIT_ROWS shifts = GRIDFIT_SPLAT(64, shift);
    const GRIDFIT_ROWS masks = GRIDFIT_SPLAT(64, mask);
    const ptrdiff_t last = count - GRIDFIT_LANES; /* this vector may overlap the one before */
    GRIDFIT_ROWS both = GRIDFIT_K(both)(low, high, shifts, words, last);
    for (ptrdiff_t row = 0;;) {
        const ptrdiff_t end = (ptrdiff_t)gridfit_min64(last, row + GRIDFIT_STRIP);
        for (; row < end; row += GRIDFIT_LANES) {
            both = GRIDFIT_OR(64, both, GRIDFIT_K(both)(low, high, shifts, words, row));
        }
        if (end == last) {
            return GRIDFIT_ANY(64, GRIDFIT_AND(64, both, masks));
        }
        if (GRIDFIT_ANY(64, GRIDFIT_AND(64, both, masks))) {
            return true;
        }
    }
}

GRIDFIT_TARGET int64_t GRIDFIT_K(shared)(const gridfit_slice *slice, const uint64_t *words,
                                         int32_t count) {
    int64_t total = 0;
    for (int32_t row = 0; row < count; row++) {
        total += gridfit_popcount(words[row] & gridfit_slice_word(slice, row));
    }
    return total;
}

GRIDFIT_TARGET int64_t GRIDFIT_K(popcount)(const uint64_t *words, size_t count) {
    int64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += gridfit_popcount(words[i]);
    }
    return total;
}

GRIDFIT_TARGET void GRIDFIT_K(paint)(const gridfit_slice *slice, uint64_t *words, int32_t count,
                                     bool set) {
    const gridfit_slice from = *slice; /* a copy, which the stores cannot alias */
    const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, from.shift);
    const GRIDFIT_ROWS mask = GRIDFIT_SPLAT(64, from.mask);
    int32_t row = 0;
    for (; row + GRIDFIT_LANES <= count; row += GRIDFIT_LANES) {
        const GRIDFIT_ROWS low = GRIDFIT_LOAD(64, from.low + row);
        const GRIDFIT_ROWS high = GRIDFIT_LOAD(64, from.high + row);
        const GRIDFIT_ROWS bits = GRIDFIT_AND(64, GRIDFIT_JOIN(low, high, shift), mask);
        const GRIDFIT_ROWS old = GRIDFIT_LOAD(64, words + row);
        GRIDFIT_STORE(64, words + row,
                      set ? GRIDFIT_OR(64, old, bits) : GRIDFIT_CLEAR(64, old, bits));
    }
    GRIDFIT_KEEP_LOOP
    for (; row < count; row++) {
        const uint64_t bits = gridfit_slice_word(&from, row);
        words[row] = set ? words[row] | bits : words[row] & ~bits;
    }
}

/* A run is blocked if either of its halves is. */
GRIDFIT_TARGET void GRIDFIT_K(index)(uint64_t *strip, const uint64_t *right, ptrdiff_t level_stride,
                                     int32_t count) {
    int32_t row = 0;
    for (; row + GRIDFIT_LANES <= count; row += GRIDFIT_LANES) {
        GRIDFIT_ROWS blocked = GRIDFIT_LOAD(64, strip + row);
        GRIDFIT_UNROLL
        for (int level = 0; level < GRIDFIT_LEVELS - 1; level++) {
            const ptrdiff_t at = level * level_stride + row;
            const GRIDFIT_ROWS half = GRIDFIT_SPLAT(64, 1 << level);
            const GRIDFIT_ROWS next = right ? GRIDFIT_LOAD(64, right + at) : GRIDFIT_SPLAT(64, 0);
            blocked = GRIDFIT_OR(64, blocked, GRIDFIT_JOIN(blocked, next, half));
            GRIDFIT_STORE(64, strip + at + level_stride, blocked);
        }
    }
    GRIDFIT_KEEP_LOOP
    for (; row < count; row++) {
        uint64_t blocked = strip[row];
        GRIDFIT_UNROLL
        for (int level = 0; level < GRIDFIT_LEVELS - 1; level++) {
            const ptrdiff_t at = level * level_stride + row;
            const int half = 1 << level;
            blocked |= blocked >> half | (right ? right[at] << (64 - half) : 0);
            strip[at + level_stride] = blocked;
        }
    }
}

/* Writes the 64 columns from `col` on, and the next `count` - 1 such stretches. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_K(unpack_from)(const uint64_t *words, ptrdiff_t stride,
                                                          int32_t col, int32_t count,
                                                          uint8_t *bytes) {
    const ptrdiff_t next = col & 63 ? stride : 0;
    ptrdiff_t at = (col >> 6) * stride;
    for (bytes += col; count > 0; count--, at += stride, bytes += GRIDFIT_STRIP) {
        const uint64_t word = words[at] >> (col & 63) | words[at + next] << ((0U - col) & 63);
        GRIDFIT_UNROLL
        for (int i = 0; i < GRIDFIT_STRIP; i += GRIDFIT_BYTES) {
            GRIDFIT_UNPACK(bytes + i, word >> i);
        }
    }
}

/* Whole cache lines are written one at a time, and the two ends of the row overlap them. */
GRIDFIT_TARGET void GRIDFIT_K(unpack)(const uint64_t *words, ptrdiff_t stride, int32_t cols,
                                      uint8_t *bytes) {
    if (cols >= GRIDFIT_STRIP) {
        const int32_t aligned = (int32_t)((0 - (uintptr_t)bytes) % GRIDFIT_STRIP);
        GRIDFIT_K(unpack_from)(words, stride, 0, 1, bytes);
        GRIDFIT_K(unpack_from)(words, stride, aligned, (cols - aligned) >> 6, bytes);
        GRIDFIT_K(unpack_from)(words, stride, cols - GRIDFIT_STRIP, 1, bytes);
        return;
    }
    int32_t col = 0;
    for (; col + 8 <= cols; col += 8) {
        gridfit_bytes_unpack(bytes + col, *words >> col);
    }
    GRIDFIT_KEEP_LOOP
    for (; col < cols; col++) {
        bytes[col] = *words >> col & 1;
    }
}
