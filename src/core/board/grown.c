/* After a change, only the cells near it are dilated again, in place. Nothing here allocates, so
 * that no step of a change can fail. */
#include "core/board/grown.h"

/* Some rows of one strip of cells, which are to be dilated into one strip of the grown board. */
typedef struct gridfit_spread {
    const uint64_t *words;
    int32_t top, rows; /* on the board */
    int32_t shift;     /* from a bit of `words` to the bit of the same column */
    int32_t gap;
} gridfit_spread;

/* The columns within the gap of one row. Of its cells outside the strip, the nearest decides. */
static inline uint64_t gridfit_spread_row(const gridfit_spread *spread, uint64_t word) {
    const int32_t shift = spread->shift;
    uint64_t within = 0;
    uint64_t past = 0;
    if (shift >= 0) {
        const uint64_t beyond = word & ~gridfit_bits_below(GRIDFIT_STRIP - shift);
        within = (word ^ beyond) << (shift & 63);
        if (beyond) {
            past = ~gridfit_bits_below(gridfit_lowest_bit(beyond) + shift - spread->gap);
        }
    } else {
        const uint64_t beyond = word & gridfit_bits_below(-shift);
        within = (word ^ beyond) >> (-shift & 63);
        if (beyond) {
            past = gridfit_bits_below(gridfit_highest_bit(beyond) + shift + spread->gap + 1);
        }
    }
    const int32_t reach = gridfit_min(spread->gap, GRIDFIT_STRIP - 1);
    for (int32_t done = 0; done < reach;) {
        const int32_t step = gridfit_min(done + 1, reach - done);
        within |= within << step | within >> step;
        done += step;
    }
    return within | past;
}

/* A running OR of rows, and the columns within the gap of it. */
typedef struct gridfit_reached {
    uint64_t cells, columns;
} gridfit_reached;

static inline void gridfit_reached_add(gridfit_reached *reached, const gridfit_spread *spread,
                                       uint64_t word) {
    if (word & ~reached->cells) {
        reached->cells |= word;
        reached->columns = gridfit_spread_row(spread, reached->cells);
    }
}

/* Rows are taken in blocks as high as a grown cell. What a block reaches is then a running OR from
 * its top and another from its bottom (van Herk's method), however wide the gap. */
static void gridfit_spread_paint(const gridfit_spread *spread, uint64_t *strip, uint64_t columns,
                                 gridfit_bounds clip) {
    const int32_t gap = spread->gap;
    for (int32_t begin = 0; begin < spread->rows; begin += 2 * gap + 1) {
        const int32_t count = gridfit_min(2 * gap + 1, spread->rows - begin);
        const uint64_t *words = spread->words + begin;
        const int32_t top = spread->top + begin;
        gridfit_reached reached = {0, 0};
        for (int32_t at = 0; at <= 2 * gap && top + at - gap < clip.bottom; at++) {
            gridfit_reached_add(&reached, spread, at < count ? words[at] : 0);
            if (top + at - gap >= clip.top) {
                strip[top + at - gap] |= reached.columns & columns;
            }
        }
        GRIDFIT_ZERO(reached);
        for (int32_t at = count - 1; at > 0 && top + at + gap >= clip.top; at--) {
            gridfit_reached_add(&reached, spread, words[at]);
            if (top + at + gap < clip.bottom) {
                strip[top + at + gap] |= reached.columns & columns;
            }
        }
    }
}

/* Sets the cells in `clip` that lie within the gap of `bits` at (row, col). */
static void gridfit_grown_paint(gridfit_board *grown, int32_t gap, gridfit_bounds clip,
                                const gridfit_bits *bits, int32_t row, int32_t col) {
    const gridfit_bounds part =
        gridfit_bounds_meet(gridfit_bounds_moved(gridfit_bounds_grown(clip, gap), -row, -col),
                            gridfit_bounds_of(0, 0, bits->rows, bits->cols));
    for (int32_t from = part.left >> 6; from < gridfit_strips(part.right); from++) {
        gridfit_spread spread = {gridfit_bits_strip(bits, from) + part.top, row + part.top,
                                 part.bottom - part.top, 0, gap};
        while (spread.rows > 0 && !spread.words[spread.rows - 1]) {
            spread.rows--;
        }
        const int32_t left = col + from * GRIDFIT_STRIP;
        const int32_t end = gridfit_strips(gridfit_min(left + GRIDFIT_STRIP + gap, clip.right));
        for (int32_t strip = gridfit_max(left - gap, clip.left) >> 6; strip < end; strip++) {
            const int32_t first = strip * GRIDFIT_STRIP;
            spread.shift = left - first;
            gridfit_spread_paint(&spread, gridfit_bits_strip(&grown->cells, strip),
                                 gridfit_bits_between(clip.left - first, clip.right - first), clip);
        }
    }
}

/* The taken cells in the rows and strips that `clip` touches. */
static int64_t gridfit_grown_count(const gridfit_board *grown, gridfit_bounds clip) {
    int64_t count = 0;
    for (int32_t strip = clip.left >> 6; strip < gridfit_strips(clip.right); strip++) {
        count += GRIDFIT_CALL(popcount)(gridfit_bits_strip(&grown->cells, strip) + clip.top,
                                        (size_t)(clip.bottom - clip.top));
    }
    return count;
}

void gridfit_grown_take(gridfit_board *grown, int32_t gap, const gridfit_bits *bits, int32_t row,
                        int32_t col) {
    const gridfit_bounds reach =
        gridfit_board_around(grown, gridfit_bounds_of(row, col, bits->rows, bits->cols), gap);
    grown->taken -= gridfit_grown_count(grown, reach);
    gridfit_grown_paint(grown, gap, reach, bits, row, col);
    grown->taken += gridfit_grown_count(grown, reach);
    gridfit_board_changed(grown, reach, false);
}

/* The gaps of neighbours overlap, so all that the cells reached is dilated anew. */
void gridfit_grown_follow(gridfit_board *grown, int32_t gap, const gridfit_board *board,
                          gridfit_bounds changed, bool freed) {
    const gridfit_bounds reach = gridfit_board_around(grown, changed, gap);
    grown->taken -= gridfit_grown_count(grown, reach);
    for (int32_t first = reach.left & ~63; first < reach.right; first += GRIDFIT_STRIP) {
        uint64_t *words = gridfit_bits_strip(&grown->cells, first >> 6);
        const uint64_t kept = ~gridfit_bits_between(reach.left - first, reach.right - first);
        for (int32_t at = reach.top; at < reach.bottom; at++) {
            words[at] &= kept;
        }
    }
    gridfit_grown_paint(grown, gap, reach, &board->cells, 0, 0);
    grown->taken += gridfit_grown_count(grown, reach);
    gridfit_board_changed(grown, reach, freed);
}
