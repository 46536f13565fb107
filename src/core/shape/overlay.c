/* One grid of bits laid over another. */
#include "core/shape/bits.h"

gridfit_bounds gridfit_bits_clip(const gridfit_bits *bits, const gridfit_bits *other, int32_t row,
                                 int32_t col) {
    if (row >= bits->rows || col >= bits->cols || row <= -other->rows || col <= -other->cols) {
        return gridfit_bounds_of(0, 0, 0, 0);
    }
    return gridfit_bounds_meet(gridfit_bounds_of(0, 0, bits->rows, bits->cols),
                               gridfit_bounds_of(row, col, other->rows, other->cols));
}

/* Walks the strips of a grid that another covers, with the slice of the other that lies on each. */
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
static void gridfit_bits_stamp(const gridfit_bits *bits, gridfit_bits other, int32_t row,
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
        gridfit_bits_stamp(bits, *other, row, col);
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

static bool gridfit_overlay_meets(gridfit_overlay at) {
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
    const gridfit_overlay overlay = gridfit_overlay_of(bits, other, row, col);
    const bool meets = gridfit_overlay_meets(overlay);
    if (count) {
        *count = meets ? gridfit_bits_shared(bits, other, row, col) : 0;
    }
    if (cell && meets) {
        gridfit_overlay_first(overlay, cell);
    }
    return meets ? GRIDFIT_OVERLAP : GRIDFIT_OK;
}
