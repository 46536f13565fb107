#include "core/window/pairing.h"

/* A slope costs a store and two loads for each position, and a chunk more in each row. */
#define GRIDFIT_LEAST_PAIRS 6
#define GRIDFIT_LEAST_PAIRED_COLS 128

/* Pairing does not look at the budget, and is brief up to this many terms. */
#define GRIDFIT_MOST_PAIRED_TERMS 65536

#define GRIDFIT_PAIRED INT32_MIN

/* The columns of a pair's two terms in the box around them, and the rows between. */
typedef struct gridfit_slope {
    int32_t first, second, down;
} gridfit_slope;

static const gridfit_slope gridfit_slopes[GRIDFIT_SLOPES] = {{0, 1, 0}, {0, 1, 1}, {1, 0, 1}};

/* A window reads the table from the row above it, so the sums of pairs can lie in the rows above
 * that, at offsets that are the same for every window. Each slope has two: this one, and the one
 * above it, which was this one for the row before. At the top of a tile they are the scratch rows.
 */
static int32_t gridfit_slope_row(int32_t slope) {
    GRIDFIT_ASSERT(2 * GRIDFIT_SLOPES <= GRIDFIT_ROW_KINDS);
    return -2 - 2 * slope;
}

/* Pairs off rising offsets that lie `apart`, and marks them. The first of each goes to `firsts`. */
static int32_t gridfit_pair_off(int32_t *offsets, int32_t count, int32_t apart, int32_t *firsts) {
    int32_t pairs = 0;
    for (int32_t i = 0, next = 0; i < count; i++) {
        if (offsets[i] == GRIDFIT_PAIRED) {
            continue;
        }
        while (next < count && offsets[next] < offsets[i] + apart) {
            next++;
        }
        if (next < count && offsets[next] == offsets[i] + apart) {
            firsts[pairs++] = offsets[i];
            offsets[i] = offsets[next] = GRIDFIT_PAIRED;
        }
    }
    return pairs;
}

/* Takes the pairs of a slope from `left`, which has the form's offsets, if there are enough. */
static gridfit_terms gridfit_slope_take(gridfit_scan_plan *plan, gridfit_slope slope,
                                        int32_t *left) {
    const gridfit_terms *all = &plan->forms->terms;
    const int32_t down = (int32_t)(slope.down * plan->stride);
    const int32_t apart = down + slope.second - slope.first;
    int32_t *trial = GRIDFIT_TAKE(&plan->arena, int32_t, all->count + all->count / 2);
    gridfit_terms pairs = {NULL, 0, 0};
    if (!trial) {
        return pairs;
    }
    int32_t *firsts = trial + all->count;
    memcpy(trial, left, (size_t)all->count * sizeof *left);
    const int32_t added = gridfit_pair_off(trial, all->added, apart, firsts);
    const int32_t count = added + gridfit_pair_off(trial + all->added, all->count - all->added,
                                                   apart, firsts + added);
    if (count >= GRIDFIT_LEAST_PAIRS) {
        memcpy(left, trial, (size_t)all->count * sizeof *left);
        for (int32_t i = 0; i < count; i++) {
            firsts[i] += down - slope.first; /* the bottom left of its box */
        }
        pairs.offsets = firsts;
        pairs.added = added;
        pairs.count = count;
    }
    return pairs;
}

gridfit_paired_terms gridfit_paired_terms_of(gridfit_scan_plan *plan) {
    const gridfit_terms *all = &plan->forms->terms;
    gridfit_paired_terms pairing;
    GRIDFIT_ZERO(pairing);
    pairing.window = *all;
    /* The offsets of other tables do not rise, or are too few. */
    if (plan->summing != GRIDFIT_SUM_COLUMNS || plan->cols < GRIDFIT_LEAST_PAIRED_COLS ||
        all->count > GRIDFIT_MOST_PAIRED_TERMS) {
        return pairing;
    }
    int32_t *window = GRIDFIT_TAKE(&plan->arena, int32_t, 2 * GRIDFIT_SLOPES + all->count);
    if (!window) {
        return pairing;
    }
    int32_t *left = window + (ptrdiff_t)2 * GRIDFIT_SLOPES;
    int32_t count = 0;
    memcpy(left, all->offsets, (size_t)all->count * sizeof *left);
    for (int32_t i = 0; i < GRIDFIT_SLOPES; i++) {
        const gridfit_slope slope = gridfit_slopes[i];
        pairing.pairs[i] = gridfit_slope_take(plan, slope, left);
        if (pairing.pairs[i].count > 0) {
            window[count++] =
                (int32_t)((gridfit_slope_row(i) - slope.down) * plan->stride) + slope.first;
            window[count++] = (int32_t)(gridfit_slope_row(i) * plan->stride) + slope.second;
        }
    }
    pairing.window.added = count;
    for (int32_t i = 0; i < all->count; i++) {
        if (left[i] != GRIDFIT_PAIRED) {
            window[count++] = left[i];
            pairing.window.added += i < all->added;
        }
    }
    pairing.window.offsets = window;
    pairing.window.count = count;
    return pairing;
}

/* Sums the pairs of a slope at each position of a row, and at one more on the right. */
static void gridfit_slope_sum(const gridfit_paired_terms *pairing, const gridfit_table *table,
                              int32_t slope, int32_t row, gridfit_meter *meter) {
    const gridfit_lane_grid *grid = &table->exact;
    const gridfit_terms *pairs = &pairing->pairs[slope];
    const int32_t lanes = gridfit_chunk_lanes(grid);
    const int32_t cols = table->tile.right - table->tile.left;
    const ptrdiff_t size = (ptrdiff_t)1 << grid->log_size;
    const ptrdiff_t stride = table->plan->stride * size;
    unsigned char *from = grid->origin + (row - table->tile.top) * stride;
    for (int32_t col = 0; col <= cols && gridfit_meter_spend(meter, pairs->count); col += lanes) {
        /* A whole chunk past the last position could lie outside the table. */
        unsigned char *chunk = from + (col < cols ? col : cols + 1 - lanes) * size;
        grid->kernels->keep(pairs, chunk, chunk + gridfit_slope_row(slope) * stride);
    }
}

void gridfit_paired_terms_serve(const gridfit_paired_terms *pairing, const gridfit_table *table,
                                int32_t row, gridfit_meter *meter) {
    const bool first = row == table->tile.top;
    for (int32_t at = row - first; at <= row; at++) {
        for (int32_t i = 0; i < GRIDFIT_SLOPES; i++) {
            if (pairing->pairs[i].count > 0 && (at == row || gridfit_slopes[i].down)) {
                gridfit_slope_sum(pairing, table, i, at, meter);
            }
        }
    }
}
