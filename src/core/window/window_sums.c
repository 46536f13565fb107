/* The window at one pose, and at every position.
 *
 * A shape of few cells takes a direct pass, which adds its cells one by one. Any other takes its
 * terms from the table of each tile, at the cost of its outline.
 *
 * Sums of real weights are correctly rounded. A table adds in an order of its own, so it must add
 * exactly. Each weight is therefore cut into limbs, which are short whole numbers of a common unit,
 * as in the error-free extraction of Rump, Ogita and Oishi (2008). The table sums one limb at a
 * time, and the sums of the limbs are put together with one rounding. Whole numbers and floats
 * mostly need one limb, and doubles two. Weights of any other range are cut into as many digits as
 * they need, and exact_sum.c rounds the sums of those. */
#include "core/window/window_sums.h"

#include "core/base/check.h"
#include "core/base/view.h"

/* Up to this many cells, a direct pass is quicker than a table even for integers, whose tables have
 * narrow lanes. The second limit is for reals that it has to compensate. */
#define GRIDFIT_FEW_CELLS 10
#define GRIDFIT_COMPENSATED_CELLS 13

/* No weights need more digits of at least 32 bits. */
#define GRIDFIT_DIGITS_MOST (GRIDFIT_PLACES / 32 + 4)

/* ---- One pose ---- */

static int64_t gridfit_run_sum(const gridfit_view *weights, int32_t row, int32_t begin,
                               int32_t end) {
    int32_t buffer[GRIDFIT_STRIP];
    int64_t sum = 0;
    for (int32_t col = begin; col < end; col += GRIDFIT_STRIP) {
        const int32_t count = gridfit_min(GRIDFIT_STRIP, end - col);
        const int32_t *values = gridfit_view_integers(weights, row, col, count, buffer);
        for (int32_t i = 0; i < count; i++) {
            sum += values[i];
        }
    }
    return sum;
}

gridfit_status gridfit_window_at(const gridfit_view *weights, const gridfit_shape *shape,
                                 gridfit_pose pose, gridfit_window *window) {
    if (!shape || !window || pose.orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_view_check(weights));
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    const gridfit_bounds positions =
        gridfit_bounds_of(0, 0, weights->rows - bits.rows + 1, weights->cols - bits.cols + 1);
    if (!gridfit_bounds_hold(positions, pose.row, pose.col)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    gridfit_window sum = {0, 0, 0, pose};
    if (gridfit_view_is_real(weights)) {
        const gridfit_cell at = {pose.row, pose.col};
        sum.real_sum = gridfit_exact_window(weights, &bits, at);
        if (gridfit_is_nan(sum.real_sum)) {
            return GRIDFIT_OVERLAP;
        }
    } else {
        for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&bits, &run);) {
            sum.sum += gridfit_run_sum(weights, pose.row + run.row, pose.col + run.begin,
                                       pose.col + run.end);
        }
        sum.real_sum = (double)sum.sum;
    }
    *window = sum;
    return GRIDFIT_OK;
}

/* ---- Pairing the terms of an outline ----
 *
 * Along an outline, most terms have a neighbour in the next column: level with it, a row down or a
 * row up. For each of those slopes, the first terms of all its pairs are summed once along a row of
 * positions. The second terms then have the same sums, one position on. */

#define GRIDFIT_SLOPES 3

typedef struct gridfit_paired_terms {
    gridfit_terms pairs[GRIDFIT_SLOPES]; /* one term of each; none for a slope that would not pay */
    gridfit_terms window; /* the terms in no pair, and two for the sums of each slope */
} gridfit_paired_terms;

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

/* Pairs the terms of the plan's one form. The result is not to be used if the arena fails. */
static gridfit_paired_terms gridfit_paired_terms_of(gridfit_scan_plan *plan) {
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

/* Makes the terms `window` valid for a row of the tile. Rows must come in order from the top, since
 * this overwrites the table above them. */
static void gridfit_paired_terms_sum(const gridfit_paired_terms *pairing,
                                     const gridfit_table *table, int32_t row,
                                     gridfit_meter *meter) {
    const bool first = row == table->tile.top;
    for (int32_t at = row - first; at <= row; at++) {
        for (int32_t i = 0; i < GRIDFIT_SLOPES; i++) {
            if (pairing->pairs[i].count > 0 && (at == row || gridfit_slopes[i].down)) {
                gridfit_slope_sum(pairing, table, i, at, meter);
            }
        }
    }
}

/* ---- Every position of a tile ---- */

typedef struct gridfit_summer {
    gridfit_table *table;
    const gridfit_form *form;
    gridfit_paired_terms pairing;
    /* gridfit_paired_terms_sum, or NULL if no terms are paired */
    void (*sum_pairs)(const gridfit_paired_terms *, const gridfit_table *, int32_t,
                      gridfit_meter *);
    int32_t rows, cols; /* of the form's positions in the tile */
    uint64_t *sums;     /* for the first of them; doubles if the weights are real */
    ptrdiff_t stride;
    gridfit_meter *meter;
    bool gap_above, last; /* no digit lies directly above the one in hand, or above it at all */
} gridfit_summer;

static gridfit_summer gridfit_summer_of(gridfit_table *table, const gridfit_form *form, void *sums,
                                        ptrdiff_t stride, gridfit_meter *meter) {
    gridfit_summer summer;
    GRIDFIT_ZERO(summer);
    summer.table = table;
    summer.form = form;
    summer.pairing.window = form->terms;
    summer.rows = gridfit_min(table->tile.bottom, form->rows) - table->tile.top;
    summer.cols = gridfit_min(table->tile.right, form->cols) - table->tile.left;
    summer.sums = (uint64_t *)sums;
    summer.stride = stride;
    summer.meter = meter;
    return summer;
}

/* ---- The direct pass ---- */

/* Writes a row of compensated sums, and sums alone each window that they leave in doubt. */
static void gridfit_direct_compensate(const gridfit_summer *summer, const gridfit_bits *cells,
                                      gridfit_staging staging, const void *const *rows,
                                      int32_t row) {
    const gridfit_table *table = summer->table;
    const int32_t area = (int32_t)summer->form->shape->area;
    double *sums = (double *)(void *)(summer->sums + row * summer->stride);
    double largest = 0;
    if (staging.largest - staging.smallest < 40 && staging.largest > -1000 &&
        staging.largest < 999) {
        largest = gridfit_power_of_two(staging.largest + 1);
    }
    const bool doubts =
        GRIDFIT_CALL_WIDEST(add_compensated)(rows, area, largest, summer->cols, sums);
    for (int32_t i = 0; doubts && i < summer->cols; i++) {
        if (gridfit_real_bits(sums[i]) == GRIDFIT_INFINITY_BITS) {
            const gridfit_cell at = {table->tile.top + row, table->tile.left + i};
            sums[i] = gridfit_exact_window(&table->plan->weights, cells, at);
            gridfit_meter_spend(summer->meter, area);
        }
    }
}

/* Sums a tile from a ring of staged rows, which is as high as the form and so stays in the cache.
 * False if plain additions could be inexact, unless it may compensate them. */
static bool gridfit_summer_direct(const gridfit_summer *summer, bool may_compensate) {
    const gridfit_table *table = summer->table;
    const gridfit_bits bits = gridfit_shape_bits(summer->form->shape, summer->form->orientation);
    const bool real = table->plan->real;
    const ptrdiff_t size = real ? 8 : 4;
    const ptrdiff_t stride = table->plan->stride * size;
    const unsigned char *last_slot = table->exact_lanes + (bits.rows - 1) * stride;
    const void *rows[GRIDFIT_DIRECT_CELLS];
    int32_t cells = 0;
    GRIDFIT_ASSERT(summer->form->shape->area <= GRIDFIT_DIRECT_CELLS);
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&bits, &run);) {
        for (int32_t col = run.begin; col < run.end; col++) {
            rows[cells++] = table->exact_lanes + run.row * stride + col * size;
        }
    }
    void *zeros = memset(gridfit_table_scratch(table, GRIDFIT_ROW_ZEROS), 0, summer->cols * size);
    for (int32_t i = cells; i < GRIDFIT_DIRECT_CELLS; i++) {
        rows[i] = zeros;
    }
    gridfit_staging staging = {GRIDFIT_PLACES, -GRIDFIT_PLACES, false};
    const int64_t work = (int64_t)(summer->cols / 32 + 1) * (cells + 8);
    for (int32_t row = 1 - bits.rows;
         row < summer->rows && gridfit_meter_spend(summer->meter, work); row++) {
        const int32_t newest = row + bits.rows - 1;
        const gridfit_weight_row weights =
            gridfit_table_weights(table, table->tile.top + newest, GRIDFIT_ROW_GATHERED, false);
        GRIDFIT_CALL_WIDEST(stage_row)
        (&weights, &staging, table->exact_lanes + newest % bits.rows * stride);
        if (staging.inexact && !may_compensate) {
            return false;
        }
        if (row < 0) {
            continue;
        }
        if (staging.inexact) {
            gridfit_direct_compensate(summer, &bits, staging, rows, row);
        } else {
            GRIDFIT_CALL_WIDEST(add_rows)
            (rows, cells, real, summer->cols, summer->sums + row * summer->stride);
        }
        for (int32_t i = 0; i < cells; i++) { /* each cell moves on round the ring */
            const unsigned char *at = (const unsigned char *)rows[i];
            rows[i] = at < last_slot ? at + stride : at - (bits.rows - 1) * stride;
        }
    }
    return true;
}

/* ---- Sums from a table ---- */

/* Takes the sums of the scale's limb at some positions from `at` on, which counts from the corner
 * of the tile. After the last limb it writes their real sums. */
static void gridfit_summer_take_limbs(const gridfit_summer *summer, gridfit_cell at,
                                      const uint64_t *sums, int32_t count, double *to) {
    const gridfit_table *table = summer->table;
    const gridfit_limb *limb = &table->scale.limb;
    const ptrdiff_t index = (ptrdiff_t)at.row * summer->cols + at.col;
    uint64_t *low = (uint64_t *)table->partials + index;
    const int32_t place = limb->exponent - GRIDFIT_LEAST_EXPONENT;
    GRIDFIT_ASSERT(at.col % GRIDFIT_STRIP == 0);
    switch (limb->kind) {
    case GRIDFIT_LIMB_HOLES:
        for (int32_t i = 0; i < count; i += GRIDFIT_STRIP) {
            gridfit_bits_strip(&table->covered, (at.col + i) >> 6)[at.row] =
                GRIDFIT_CALL_WIDEST(reaching)(sums + i, gridfit_min(count - i, GRIDFIT_STRIP), 1);
        }
        return;
    case GRIDFIT_LIMB_LOW: memcpy(low, sums, (size_t)count * sizeof *sums); return;
    case GRIDFIT_LIMB_HIGH: GRIDFIT_CALL_WIDEST(round_limbs)(low, sums, count, limb, to); break;
    case GRIDFIT_LIMB_DIGIT:
        for (int32_t i = 0; i < count; i++) {
            gridfit_partial_sum *partial = (gridfit_partial_sum *)table->partials + index + i;
            if (sums[i] || partial->carry) { /* a window has few of a tile's digits, as a rule */
                gridfit_partial_add(partial, (int64_t)sums[i], place, limb->bits);
            }
            if (summer->gap_above) {
                gridfit_partial_add(partial, 0, place + limb->bits, limb->bits);
            }
            if (summer->last) {
                to[i] = gridfit_partial_round(partial);
            }
        }
        gridfit_meter_spend(summer->meter, count);
        if (!summer->last) {
            return;
        }
        break;
    default: GRIDFIT_CALL_WIDEST(round_limbs)(sums, NULL, count, limb, to); break;
    }
    for (int32_t i = 0; table->scale.holes && i < count; i += GRIDFIT_STRIP) {
        for (uint64_t holes = gridfit_bits_strip(&table->covered, (at.col + i) >> 6)[at.row]; holes;
             holes &= holes - 1) {
            to[i + gridfit_lowest_bit(holes)] = GRIDFIT_NAN;
        }
    }
}

/* Writes one row that the table has filled, counted from the top of the tile. */
static void gridfit_summer_table_row(const gridfit_summer *summer, int32_t row) {
    const gridfit_table *table = summer->table;
    const gridfit_terms *terms = &summer->pairing.window;
    const bool real = table->plan->real;
    /* Wide running sums are in the table as they are needed. */
    const bool ready = table->plan->summing == GRIDFIT_SUM_RUNNING && table->scale.limb.wide;
    const uint64_t offset = (uint64_t)(table->scale.worst * summer->form->shape->area);
    const int32_t lanes = gridfit_chunk_lanes(&table->exact);
    /* The row is taken in pieces, which are shorter if each position is much work. */
    const int32_t step = terms->count < GRIDFIT_CHUNK_BYTES ? GRIDFIT_CHUNK_BYTES
                                                            : gridfit_max(lanes, GRIDFIT_STRIP);
    uint64_t piece[GRIDFIT_CHUNK_BYTES];
    if (summer->sum_pairs) {
        summer->sum_pairs(&summer->pairing, table, table->tile.top + row, summer->meter);
    }
    for (gridfit_cell at = {row, 0};
         at.col < summer->cols &&
         gridfit_meter_spend(summer->meter, step / lanes * terms->count + step / 4);
         at.col += step) {
        const int32_t count = gridfit_min(step, summer->cols - at.col);
        const void *entry = gridfit_table_at(table, &table->exact, table->tile.top + row,
                                             table->tile.left + at.col);
        uint64_t *to = summer->sums + row * summer->stride + at.col;
        const bool in_place = count == step && !real;
        if (terms->count > GRIDFIT_FEW_CELLS) { /* then there is time to fetch where the sums go */
            const gridfit_ahead sums = {(const unsigned char *)to, (ptrdiff_t)count * 8};
            gridfit_ahead_fetch_all(sums);
        }
        if (!ready) {
            table->exact.kernels->write(terms, entry, count, offset, in_place ? to : piece);
        }
        if (real) {
            gridfit_summer_take_limbs(summer, at, ready ? (const uint64_t *)entry : piece, count,
                                      (double *)(void *)to);
        } else if (!in_place) {
            memcpy(to, piece, (size_t)count * sizeof *piece);
        }
    }
}

/* Sums a tile in the integers of a scale. False if its weights do not suit the scale, or the meter
 * stopped. */
static bool gridfit_summer_table(const gridfit_summer *summer, gridfit_scale scale) {
    gridfit_table *table = summer->table;
    gridfit_table_scale(table, scale);
    for (int32_t row = 0; row < summer->rows; row++) {
        if (!gridfit_table_fill(table, table->tile.top + row, 0, summer->meter)) {
            return false;
        }
        gridfit_summer_table_row(summer, row);
    }
    return !summer->meter->stopped;
}

static bool gridfit_summer_limb(const gridfit_summer *summer, gridfit_range range,
                                gridfit_limb_kind kind, bool wide) {
    const gridfit_scale scale = gridfit_scale_of_limb(range, summer->form->shape->area, kind, wide);
    return scale.limb.kind != GRIDFIT_LIMB_NONE && !summer->meter->stopped &&
           gridfit_summer_table(summer, scale);
}

/* Lists the places of digits that hold every bit of the tile's weights, and returns how many there
 * are. Two digits either touch, or have room between them for the carry of the lower one. */
static int32_t gridfit_summer_list_digits(const gridfit_summer *summer, int32_t bits,
                                          int32_t *places) {
    const gridfit_table *table = summer->table;
    const bool single = table->plan->weights.type == GRIDFIT_F32;
    bool used[GRIDFIT_PLACES] = {false};
    for (int32_t row = table->cells.top; row < table->cells.bottom && !summer->meter->stopped;
         row++) {
        const gridfit_weight_row weights =
            gridfit_table_weights(table, row, GRIDFIT_ROW_GATHERED, false);
        for (int32_t i = 0; i < weights.count; i++) {
            const double weight = gridfit_real_element(weights.data, single, i);
            if (weight != 0 && gridfit_is_finite(weight)) {
                used[gridfit_real_split(weight).place] = true;
            }
        }
        gridfit_meter_spend(summer->meter, weights.count / 2);
    }
    int32_t count = 0;
    int32_t end = -bits;
    for (int32_t place = 0; place < GRIDFIT_PLACES; place++) {
        const int32_t lowest = place + (single ? 53 - 24 : 0);
        while (used[place] && end < place + 53) {
            GRIDFIT_ASSERT(count < GRIDFIT_DIGITS_MOST);
            places[count] = lowest < end + bits ? end : lowest;
            end = places[count++] + bits;
        }
    }
    return count;
}

static void gridfit_summer_digits(gridfit_summer *summer, gridfit_range range) {
    const int64_t area = summer->form->shape->area;
    gridfit_scale scale = gridfit_scale_of_limb(range, area, GRIDFIT_LIMB_DIGIT, true);
    int32_t places[GRIDFIT_DIGITS_MOST];
    const int32_t count = gridfit_summer_list_digits(summer, scale.limb.bits, places);
    memset(summer->table->partials, 0,
           (size_t)summer->rows * summer->cols * sizeof(gridfit_partial_sum));
    for (int32_t i = 0; i < count && !summer->meter->stopped; i++) {
        scale.limb.exponent = places[i] + GRIDFIT_LEAST_EXPONENT;
        summer->last = i + 1 == count;
        summer->gap_above = summer->last || places[i + 1] > places[i] + scale.limb.bits;
        gridfit_summer_table(summer, scale);
    }
}

/* Sums a tile in one limb or two, and returns false if its weights need more. Limbs that do not
 * suit them mostly fail in the first row. Only finished sums are written, so holes are found first.
 */
static bool gridfit_summer_limbs(const gridfit_summer *summer, gridfit_range range) {
    if (range.holes) {
        gridfit_summer_limb(summer, range, GRIDFIT_LIMB_HOLES, false);
    }
    if (gridfit_summer_limb(summer, range, GRIDFIT_LIMB_WHOLE, false) ||
        gridfit_summer_limb(summer, range, GRIDFIT_LIMB_WHOLE, true)) {
        return true;
    }
    /* A narrow high limb halves the cost of each term, but running sums have none. */
    for (int wide = summer->table->plan->summing == GRIDFIT_SUM_RUNNING; wide < 2; wide++) {
        if (gridfit_summer_limb(summer, range, GRIDFIT_LIMB_LOW, wide)) {
            return gridfit_summer_limb(summer, range, GRIDFIT_LIMB_HIGH, wide);
        }
    }
    return false;
}

/* A scan seldom needs this, so it does without the direct pass and pairing, and does not link them.
 */
void gridfit_tile_real_sums(gridfit_table *table, const gridfit_form *form, double *sums,
                            ptrdiff_t stride, gridfit_meter *meter) {
    gridfit_summer summer = gridfit_summer_of(table, form, sums, stride, meter);
    const gridfit_range range = gridfit_table_range(table, meter);
    if (!gridfit_summer_limbs(&summer, range)) {
        gridfit_summer_digits(&summer, range);
    }
}

/* ---- Every position of the view ---- */

typedef struct gridfit_sum_job {
    gridfit_scan_plan plan;
    gridfit_paired_terms pairing;
    gridfit_table *tables;
    uint64_t *sums;
} gridfit_sum_job;

/* Sums an open tile into rows that lie `stride` sums apart. */
static void gridfit_sum_job_sum(const gridfit_sum_job *job, gridfit_table *table, void *sums,
                                ptrdiff_t stride, gridfit_meter *meter) {
    const gridfit_scan_plan *plan = &job->plan;
    gridfit_summer summer = gridfit_summer_of(table, plan->forms, sums, stride, meter);
    summer.pairing = job->pairing;
    summer.sum_pairs = gridfit_paired_terms_sum;
    const bool few = plan->most_area <= GRIDFIT_FEW_CELLS;
    const bool direct = plan->real ? plan->most_area <= GRIDFIT_DIRECT_CELLS : few;
    if (direct && gridfit_summer_direct(&summer, plan->real && plan->most_area <=
                                                                   GRIDFIT_COMPENSATED_CELLS)) {
        return;
    }
    const gridfit_range range = gridfit_table_range(table, meter);
    if (!plan->real) {
        gridfit_summer_table(&summer, gridfit_scale_of(plan, range, false, 0));
    } else if (!gridfit_summer_limbs(&summer, range)) {
        if (direct) {
            gridfit_summer_direct(&summer, true);
        } else {
            gridfit_summer_digits(&summer, range);
        }
    }
}

static void gridfit_sum_job_tile(void *context, int64_t index, uint32_t worker,
                                 gridfit_meter *meter) {
    const gridfit_sum_job *job = (const gridfit_sum_job *)context;
    const gridfit_scan_plan *plan = &job->plan;
    const gridfit_bounds tile = gridfit_scan_tile(plan, index);
    gridfit_table *table = &job->tables[worker];
    gridfit_table_open(table, tile);
    gridfit_table_pack(table);
    if (!plan->transposed) {
        uint64_t *first = job->sums + (ptrdiff_t)tile.top * plan->cols + tile.left;
        gridfit_sum_job_sum(job, table, first, plan->cols, meter);
        return;
    }
    const gridfit_view sums =
        gridfit_view_of(table->sums, GRIDFIT_F64, tile.bottom - tile.top, tile.right - tile.left);
    gridfit_sum_job_sum(job, table, table->sums, sums.cols, meter);
    if (!meter->stopped) {
        const gridfit_view upright = gridfit_view_transposed(&sums);
        gridfit_view_pack(&upright, job->sums + (ptrdiff_t)tile.left * plan->rows + tile.top,
                          (int64_t)plan->rows * 8);
    }
}

static gridfit_status gridfit_sum_job_run(gridfit_sum_job *job, gridfit_meter *meter) {
    gridfit_scan_plan *plan = &job->plan;
    const uint32_t workers = gridfit_workers(meter, gridfit_scan_tiles(plan));
    job->pairing = gridfit_paired_terms_of(plan);
    job->tables = plan->arena.failed ? NULL : gridfit_tables_make(plan, workers, false, meter);
    if (!job->tables) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const bool finished =
        gridfit_tasks_run(meter, gridfit_scan_tiles(plan), gridfit_sum_job_tile, job);
    gridfit_tables_release(job->tables, workers);
    return finished ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

gridfit_status gridfit_window_sums(const gridfit_view *weights, const gridfit_shape *shape,
                                   gridfit_orientation orientation,
                                   const gridfit_window_options *options, void *sums,
                                   size_t capacity) {
    if (!shape || !sums || orientation >= GRIDFIT_ORIENTATIONS) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_window_options read;
    gridfit_meter meter;
    GRIDFIT_TRY(gridfit_window_request(weights, options, &read, &meter));
    const gridfit_bits box = gridfit_shape_bits(shape, orientation);
    if (capacity < (size_t)gridfit_max(weights->rows - box.rows + 1, 0) *
                       (size_t)gridfit_max(weights->cols - box.cols + 1, 0)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_piece piece = gridfit_piece_of(shape, 1);
    gridfit_sum_job job;
    job.sums = (uint64_t *)sums;
    gridfit_status status = gridfit_scan_plan_open(
        &job.plan, weights, &piece, 1, GRIDFIT_ONLY(orientation), GRIDFIT_TO_WRITE, true, &meter);
    if (status == GRIDFIT_OK) {
        status = gridfit_sum_job_run(&job, &meter);
    }
    gridfit_scan_plan_close(&job.plan);
    return gridfit_meter_close(&meter, status);
}
