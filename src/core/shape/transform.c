/* Turning grids of bits. */
#include "core/shape/bits.h"

/* Transposes the top-left square of 2^stages cells by swapping ever smaller quadrants. */
static void gridfit_block_transpose(uint64_t *block, int32_t stages) {
    static const uint64_t left_halves[] = {0x5555555555555555U, 0x3333333333333333U,
                                           0x0F0F0F0F0F0F0F0FU, 0x00FF00FF00FF00FFU,
                                           0x0000FFFF0000FFFFU, 0x00000000FFFFFFFFU};
    GRIDFIT_UNROLL
    for (int32_t stage = 0; stage < (int32_t)GRIDFIT_COUNT(left_halves); stage++) {
        if (stage == stages) {
            break;
        }
        const int32_t half = 1 << stage;
        const uint64_t mask = left_halves[stage];
        for (uint64_t *upper = block; upper < block + ((ptrdiff_t)1 << stages);
             upper += (ptrdiff_t)2 * half) {
            GRIDFIT_KEEP_LOOP
            for (int32_t row = 0; row < half; row++) {
                const uint64_t differ = ((upper[row] >> half) ^ upper[row + half]) & mask;
                upper[row] ^= differ << half;
                upper[row + half] ^= differ;
            }
        }
    }
}

void gridfit_bits_transpose(const gridfit_bits *to, const gridfit_bits *from) {
    for (int32_t col = 0; col < from->cols; col += GRIDFIT_STRIP) {
        for (int32_t row = 0; row < from->rows; row += GRIDFIT_STRIP) {
            const int32_t rows = gridfit_min(GRIDFIT_STRIP, from->rows - row);
            const int32_t cols = gridfit_min(GRIDFIT_STRIP, from->cols - col);
            uint64_t block[GRIDFIT_STRIP] = {0};
            memcpy(block, gridfit_bits_strip(from, col >> 6) + row, rows * sizeof *block);
            gridfit_block_transpose(block, gridfit_highest_bit(2 * gridfit_max(rows, cols) - 1));
            memcpy(gridfit_bits_strip(to, row >> 6) + col, block, cols * sizeof *block);
        }
    }
}

void gridfit_bits_upside_down(const gridfit_bits *to, const gridfit_bits *from) {
    for (int32_t strip = 0; strip < gridfit_strips(from->cols); strip++) {
        const uint64_t *source = gridfit_bits_strip(from, strip);
        uint64_t *target = gridfit_bits_strip(to, strip);
        for (int32_t row = 0; row < from->rows; row++) {
            target[row] = source[from->rows - 1 - row];
        }
    }
}
