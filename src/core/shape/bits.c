/* Filling and reading one grid of bits. */
#include "core/shape/bits.h"

gridfit_bits gridfit_bits_take(gridfit_arena *arena, int32_t rows, int32_t cols) {
    uint64_t *words = GRIDFIT_TAKE(arena, uint64_t, gridfit_bits_size(rows, cols));
    const gridfit_bits bits = {words, rows, rows, cols};
    return bits;
}

void gridfit_bits_fill(const gridfit_bits *bits, int32_t row, int32_t begin, int32_t end) {
    for (int32_t strip = begin / GRIDFIT_STRIP; strip < gridfit_strips(end); strip++) {
        const int32_t col = strip * GRIDFIT_STRIP;
        gridfit_bits_strip(bits, strip)[row] |= gridfit_bits_between(begin - col, end - col);
    }
}

void gridfit_bits_invert(const gridfit_bits *bits) {
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const uint64_t columns = gridfit_bits_columns(bits, strip);
        uint64_t *words = gridfit_bits_strip(bits, strip);
        for (int32_t row = 0; row < bits->rows; row++) {
            words[row] ^= columns;
        }
    }
}

int64_t gridfit_bits_count(const gridfit_bits *bits) {
    int64_t count = 0;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        count += GRIDFIT_CALL(popcount)(gridfit_bits_strip(bits, strip), (size_t)bits->rows);
    }
    return count;
}

bool gridfit_bits_equal(const gridfit_bits *first, const gridfit_bits *second) {
    bool equal = first->rows == second->rows && first->cols == second->cols;
    for (int32_t strip = 0; equal && strip < gridfit_strips(first->cols); strip++) {
        equal = memcmp(gridfit_bits_strip(first, strip), gridfit_bits_strip(second, strip),
                       (size_t)first->rows * sizeof(uint64_t)) == 0;
    }
    return equal;
}

gridfit_bounds gridfit_bits_bounds(const gridfit_bits *bits) {
    gridfit_bounds box = {bits->rows, bits->cols, 0, 0};
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const uint64_t *words = gridfit_bits_strip(bits, strip);
        int32_t top = 0;
        int32_t bottom = bits->rows;
        while (top < bottom && !words[top]) {
            top++;
        }
        while (top < bottom && !words[bottom - 1]) {
            bottom--;
        }
        uint64_t columns = 0;
        for (int32_t row = top; row < bottom; row++) {
            columns |= words[row];
        }
        if (columns) {
            const int32_t col = strip * GRIDFIT_STRIP;
            const gridfit_bounds part = {top, col + gridfit_lowest_bit(columns), bottom,
                                         col + gridfit_highest_bit(columns) + 1};
            box = gridfit_bounds_join(box, part);
        }
    }
    return box;
}

int32_t gridfit_bits_scan(const gridfit_bits *bits, int32_t row, int32_t col, bool value) {
    for (; col < bits->cols; col = (col | 63) + 1) {
        const uint64_t word = gridfit_bits_strip(bits, col >> 6)[row];
        const uint64_t ahead = (value ? word : ~word) >> (col & 63);
        if (ahead) {
            return col + gridfit_lowest_bit(ahead);
        }
    }
    return bits->cols;
}

bool gridfit_bits_next_wide_run(const gridfit_bits *bits, gridfit_run *run) {
    for (; run->row < bits->rows; run->row++, run->end = 0) {
        run->begin = gridfit_bits_scan(bits, run->row, run->end, true);
        if (run->begin < bits->cols) {
            run->end = gridfit_bits_scan(bits, run->row, run->begin, false);
            return true;
        }
    }
    return false;
}

int64_t gridfit_bits_count_runs(const gridfit_bits *bits) {
    int64_t runs = 0;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const uint64_t *words = gridfit_bits_strip(bits, strip);
        for (int32_t row = 0; row < bits->rows; row++) {
            const uint64_t carry = strip ? words[row - bits->stride] >> 63 : 0;
            runs += gridfit_popcount(words[row] & ~(words[row] << 1 | carry));
        }
    }
    return runs;
}
