/* This file has the operations on grids of bits. Each works on whole words. Transposing swaps ever
 * larger quadrants of a block of 64x64 (Warren, Hacker's Delight, 7-3). Dilating ORs a grid with
 * shifted copies of itself, and doubles the shift in each pass. */
#include "core/shape/bits.h"

#include "core/base/algorithms.h"
#include "core/kernels/strips.h"

gridfit_bits gridfit_bits_take(gridfit_arena *arena, int32_t rows, int32_t cols) {
    uint64_t *words = GRIDFIT_TAKE(arena, uint64_t, gridfit_bits_size(rows, cols));
    const gridfit_bits bits = {words, rows, rows, cols};
    return bits;
}

void gridfit_bits_fill(const gridfit_bits *bits, int32_t row, int32_t begin, int32_t end) {
    GRIDFIT_ASSERT(gridfit_bits_hold(bits, row, begin, 1, end - begin));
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

void gridfit_bits_copy(const gridfit_bits *to, const gridfit_bits *from) {
    for (int32_t strip = 0; strip < gridfit_strips(from->cols); strip++) {
        memcpy(gridfit_bits_strip(to, strip), gridfit_bits_strip(from, strip),
               (size_t)from->rows * sizeof(uint64_t));
    }
}

int64_t gridfit_bits_count(const gridfit_bits *bits) {
    int64_t count = 0;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        count += GRIDFIT_CALL_WIDEST(popcount)(gridfit_bits_strip(bits, strip), (size_t)bits->rows);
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

/* Each word is mixed with a key for its place, and the results are added, so no word waits for the
 * one before. The step between the keys comes from the size. */
uint64_t gridfit_bits_hash(const gridfit_bits *bits) {
    const uint64_t step = gridfit_mix((uint64_t)bits->rows << 32 | (uint32_t)bits->cols) | 1;
    uint64_t key = 0;
    uint64_t hash = 0;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const uint64_t *words = gridfit_bits_strip(bits, strip);
        for (int32_t row = 0; row < bits->rows; row++) {
            key += step;
            hash += gridfit_mix(words[row] ^ key);
        }
    }
    return gridfit_mix(hash);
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

gridfit_status gridfit_bits_export(const gridfit_bits *bits, uint8_t *cells, size_t capacity) {
    if (!cells || capacity < (size_t)bits->rows * bits->cols) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    for (int32_t row = 0; row < bits->rows; row++, cells += bits->cols) {
        GRIDFIT_CALL_WIDEST(unpack)(bits->words + row, bits->stride, bits->cols, cells);
    }
    return GRIDFIT_OK;
}

/* Transposes the top-left square of 2^stages cells by swapping quadrants. */
static void gridfit_block_transpose(uint64_t *block, int32_t stages) {
    GRIDFIT_UNROLL
    for (int32_t stage = 0; stage < GRIDFIT_WORD_STAGES; stage++) {
        if (stage == stages) {
            break;
        }
        const int32_t half = 1 << stage;
        const uint64_t mask = gridfit_low_halves(stage);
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
    GRIDFIT_ASSERT(to->rows == from->cols && to->cols == from->rows);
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

gridfit_bounds gridfit_bits_clip(const gridfit_bits *bits, const gridfit_bits *other, int32_t row,
                                 int32_t col) {
    if (row >= bits->rows || col >= bits->cols || row <= -other->rows || col <= -other->cols) {
        return gridfit_bounds_of(0, 0, 0, 0);
    }
    return gridfit_bounds_meet(gridfit_bounds_of(0, 0, bits->rows, bits->cols),
                               gridfit_bounds_of(row, col, other->rows, other->cols));
}

/* An iterator over the strips of a grid that another covers. It gives the words of each, and the
 * slice of the other grid that lies on them. */
typedef struct gridfit_overlay {
    const gridfit_bits *bits, *other;
    gridfit_bounds clip;
    int32_t row, col, strip, count;
    uint64_t *words;
    gridfit_slice slice;
} gridfit_overlay;

static inline gridfit_overlay
gridfit_overlay_of(const gridfit_bits *bits, const gridfit_bits *other, int32_t row, int32_t col) {
    const gridfit_bounds clip = gridfit_bits_clip(bits, other, row, col);
    const gridfit_overlay overlay = {bits,
                                     other,
                                     clip,
                                     row,
                                     col,
                                     (clip.left >> 6) - 1,
                                     clip.bottom - clip.top,
                                     NULL,
                                     {NULL, NULL, 0, 0}};
    return overlay;
}

static inline bool gridfit_overlay_next(gridfit_overlay *at) {
    const int32_t col = ++at->strip * GRIDFIT_STRIP;
    if (col >= at->clip.right) {
        return false;
    }
    at->words = gridfit_bits_strip(at->bits, at->strip) + at->clip.top;
    at->slice = gridfit_bits_slice(at->other, at->clip.top - at->row, col - at->col);
    at->slice.mask &= gridfit_bits_columns(at->bits, at->strip);
    return true;
}

/* Up to this many rows, clipping and calling a kernel would take longer than the painting. */
#define GRIDFIT_FEW_ROWS 16

/* Sets the cells of one strip that lies inside the grid. */
static void gridfit_bits_paint_few_rows(const gridfit_bits *bits, gridfit_bits other, int32_t row,
                                        int32_t col) {
    const int32_t shift = col & 63;
    uint64_t *low = gridfit_bits_strip(bits, col >> 6) + row;
    uint64_t *high = low + (shift + other.cols > GRIDFIT_STRIP ? bits->stride : 0);
    GRIDFIT_KEEP_LOOP
    for (int32_t at = 0; at < other.rows; at++) {
        const uint64_t word = other.words[at];
        low[at] |= word << shift;
        high[at] |= word >> 1 >> (63 - shift);
    }
}

void gridfit_bits_paint(const gridfit_bits *bits, const gridfit_bits *other, int32_t row,
                        int32_t col, bool set) {
    if (set && other->cols <= GRIDFIT_STRIP && other->rows <= GRIDFIT_FEW_ROWS &&
        gridfit_bits_hold(bits, row, col, other->rows, other->cols)) {
        gridfit_bits_paint_few_rows(bits, *other, row, col);
        return;
    }
    gridfit_overlay at = gridfit_overlay_of(bits, other, row, col);
    while (gridfit_overlay_next(&at)) {
        GRIDFIT_CALL(paint)(&at.slice, at.words, at.count, set);
    }
}

int64_t gridfit_bits_shared(const gridfit_bits *bits, const gridfit_bits *other, int32_t row,
                            int32_t col) {
    gridfit_overlay at = gridfit_overlay_of(bits, other, row, col);
    int64_t count = 0;
    while (gridfit_overlay_next(&at)) {
        count += GRIDFIT_CALL(shared)(&at.slice, at.words, at.count);
    }
    return count;
}

bool gridfit_bits_intersect(const gridfit_bits *bits, const gridfit_bits *other, int32_t row,
                            int32_t col) {
    gridfit_overlay at = gridfit_overlay_of(bits, other, row, col);
    while (gridfit_overlay_next(&at)) {
        if (GRIDFIT_CALL(meets)(at.slice.low, at.slice.high, at.slice.mask, at.slice.shift,
                                at.words, at.count)) {
            return true;
        }
    }
    return false;
}

/* After a hit, the strips to its right need only be searched above it. */
static void gridfit_overlay_first(gridfit_overlay at, gridfit_cell *cell) {
    while (gridfit_overlay_next(&at)) {
        for (int32_t row = 0; row < at.count; row++) {
            const uint64_t both = at.words[row] & gridfit_slice_word(&at.slice, row);
            if (both) {
                cell->row = at.clip.top + row;
                cell->col = at.strip * GRIDFIT_STRIP + gridfit_lowest_bit(both);
                at.count = row;
            }
        }
    }
}

gridfit_status gridfit_bits_overlap(const gridfit_bits *bits, const gridfit_bits *other,
                                    int32_t row, int32_t col, int64_t *count, gridfit_cell *cell) {
    const bool meets = gridfit_bits_intersect(bits, other, row, col);
    if (count) {
        *count = meets ? gridfit_bits_shared(bits, other, row, col) : 0;
    }
    if (cell && meets) {
        gridfit_overlay_first(gridfit_overlay_of(bits, other, row, col), cell);
    }
    return meets ? GRIDFIT_OVERLAP : GRIDFIT_OK;
}

/* A single strip is grown a cell at a time if that takes no more words than this in all. */
#define GRIDFIT_FEW_DILATED 256

/* ORs one strip with the grid moved right and then down by `step`, or if that is negative, left and
 * up. It reads only the strips that lie the other way. */
static void gridfit_strip_repeat(const gridfit_bits *bits, int32_t strip, int32_t step) {
    const int32_t rows = bits->rows;
    uint64_t *words = gridfit_bits_strip(bits, strip);
    gridfit_slice moved = gridfit_bits_slice(bits, 0, strip * GRIDFIT_STRIP - step);
    moved.mask &= gridfit_bits_columns(bits, strip);
    GRIDFIT_CALL(paint)(&moved, words, rows, true);
    if (step > 0) {
        for (int32_t row = rows - 1; row >= step; row--) {
            words[row] |= words[row - step];
        }
    } else if (-step < rows) {
        const gridfit_slice up = gridfit_bits_slice(bits, -step, strip * GRIDFIT_STRIP);
        GRIDFIT_CALL(paint)(&up, words, rows + step, true);
    }
}

/* Each pass doubles what is covered. Working from the far side, each word is read before it is
 * changed. */
static void gridfit_bits_extend(const gridfit_bits *bits, int32_t cells, bool back,
                                gridfit_meter *meter) {
    const int32_t strips = gridfit_strips(bits->cols);
    for (int32_t done = 0; done < cells;) {
        const int32_t step = gridfit_min(done + 1, cells - done);
        for (int32_t i = 0; i < strips; i++) {
            if (meter && !gridfit_meter_spend(meter, bits->rows / 2)) {
                return;
            }
            if (back) {
                gridfit_strip_repeat(bits, i, -step);
            } else {
                gridfit_strip_repeat(bits, strips - 1 - i, step);
            }
        }
        done += step;
    }
}

void gridfit_bits_smear(const gridfit_bits *bits, int32_t cells) {
    gridfit_bits_extend(bits, cells, false, NULL);
}

/* Grows a single strip by one cell all round in one pass, where doubling would take four. */
static void gridfit_strip_dilate_once(uint64_t *words, int32_t rows, uint64_t columns) {
    uint64_t above = 0;
    uint64_t here = words[0];
    for (int32_t row = 0; row < rows; row++) {
        const uint64_t below = row + 1 < rows ? words[row + 1] : 0;
        const uint64_t stacked = above | here | below;
        words[row] = (stacked | stacked << 1 | stacked >> 1) & columns;
        above = here;
        here = below;
    }
}

void gridfit_bits_dilate(const gridfit_bits *bits, int32_t cells, gridfit_meter *meter) {
    if (bits->cols <= GRIDFIT_STRIP && (int64_t)cells * bits->rows <= GRIDFIT_FEW_DILATED) {
        for (int32_t done = 0; done < cells; done++) {
            gridfit_strip_dilate_once(bits->words, bits->rows, gridfit_bits_columns(bits, 0));
        }
        return;
    }
    gridfit_bits_extend(bits, cells, false, meter);
    gridfit_bits_extend(bits, cells, true, meter);
}

/* A diamond and four copies of it, moved a step each way, make a larger diamond. With a step of no
 * more than half the radius and one, each new cell is reached from between itself and the centre,
 * and so from inside the grid. */
void gridfit_bits_dilate_by_sides(const gridfit_bits *bits, int32_t cells,
                                  const gridfit_bits *spare) {
    for (int32_t done = 0; done < cells;) {
        const int32_t step = gridfit_min(done / 2 + 1, cells - done);
        gridfit_bits_copy(spare, bits);
        gridfit_bits_paint(bits, spare, -step, 0, true);
        gridfit_bits_paint(bits, spare, step, 0, true);
        gridfit_bits_paint(bits, spare, 0, -step, true);
        gridfit_bits_paint(bits, spare, 0, step, true);
        done += step;
    }
}
