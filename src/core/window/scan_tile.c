/* Scanning one form over one tile.
 *
 * Each test below is dearer than the one before, and is made only where that one could not rule the
 * windows out. The prefilter rules out rows. The screen, a copy of the table with the top bits of
 * each entry, rules out chunks of a row. The exact lanes then give the sums of integer weights.
 *
 * For real weights the lanes hold levels, whose sums are only bounds. A window whose bound could
 * win is verified, which means that it is summed exactly and alone. Where many windows tie, as on a
 * plateau, that would be slow. So once verifying has cost as much as summing the whole tile exactly
 * would, the pass does that instead. */
#include "core/window/scan_tile.h"

#include "core/window/prefilter.h"
#include "core/window/window_sums.h"

/* One call of a kernel takes at most this many terms times rows, so that the budget is looked at.
 */
#define GRIDFIT_SEEK_WORK 65536

/* A window of shorter upright runs than this changes too much from row to row to pass over any. */
#define GRIDFIT_LONG_RUN 4

/* Below this area, verifying windows in vain costs less than scouting. */
#define GRIDFIT_SCOUT_AREA 32

/* Verifying a window costs a unit for each cell, and some besides. Summing a tile costs two for
 * each cell, one for each position and each so many terms, and some besides. */
#define GRIDFIT_VERIFY_COST 32
#define GRIDFIT_TERMS_A_UNIT 16
#define GRIDFIT_TILE_COST 2048

/* Verifying does not look at the budget, so a window that costs more is left to the whole tile. */
#define GRIDFIT_VERIFY_MOST (1 << 20)

/* Which of 64 positions in a row, from `col` up to `right` at most, are legal. Chunks are so
 * aligned that they do not straddle strips. */
static uint64_t gridfit_pass_legal(const gridfit_pass *pass, int32_t row, int32_t col,
                                   int32_t right) {
    const gridfit_bounds tile = pass->table->tile;
    const uint64_t all = gridfit_bits_below(right - col);
    if (!pass->legal) {
        return all;
    }
    const int32_t at = col - tile.left;
    return all & gridfit_bits_strip(pass->legal, at >> 6)[row - tile.top] >> (at & 63);
}

/* Removes a column from a set, beginning at the end where windows seem better. The other way, on a
 * slope, each would displace the last. */
static int32_t gridfit_columns_pop(uint64_t *columns, bool from_right) {
    const int32_t col = from_right ? gridfit_highest_bit(*columns) : gridfit_lowest_bit(*columns);
    *columns ^= (uint64_t)1 << col;
    return col;
}

/* Those of some columns whose sums reach `least`. */
static uint64_t gridfit_columns_reaching(uint64_t columns, const uint64_t *sums, uint64_t least) {
    return columns ? columns & GRIDFIT_CALL_WIDEST(reaching)(
                                   sums, (gridfit_highest_bit(columns) | 31) + 1, least)
                   : 0;
}

/* Rankings break ties by the caller's rows and columns, even if the plan is transposed. */
static gridfit_ranked gridfit_pass_window(const gridfit_pass *pass, uint64_t key, int32_t row,
                                          int32_t col) {
    const bool transposed = pass->table->plan->transposed;
    const gridfit_ranked window = {key, pass->index, transposed ? col : row,
                                   transposed ? row : col};
    return window;
}

/* The least sum of integers that matters below and right of (row, col); above `most` if none does.
 */
static uint64_t gridfit_pass_least(const gridfit_pass *pass, int32_t row, int32_t col) {
    const gridfit_ranked first = gridfit_pass_window(pass, 0, row, col);
    const uint64_t key = gridfit_ranking_least(pass->ranking, first.form, first.row, first.col);
    if (pass->bounding) {
        return key > pass->ceiling ? pass->most + 1 : pass->floor;
    }
    return key > pass->offset + pass->floor ? key - pass->offset : pass->floor;
}

static void gridfit_pass_raise(gridfit_pass *pass, uint64_t floor) {
    pass->floor = floor > pass->floor ? floor : pass->floor;
}

static void gridfit_pass_follow_ranking(gridfit_pass *pass) {
    gridfit_pass_raise(pass, gridfit_scale_floor(&pass->table->scale, pass->form->shape->area,
                                                 gridfit_ranking_last(pass->ranking)));
}

static uint64_t gridfit_pass_key(const gridfit_pass *pass, double sum) {
    return gridfit_real_key(pass->table->smallest ? 0 - sum : sum);
}

/* Sums the real weights of one window and offers it, or ends the pass if its allowance is spent. */
static void gridfit_pass_verify(gridfit_pass *pass, gridfit_cell at) {
    const gridfit_table *table = pass->table;
    const gridfit_form *form = pass->form;
    const int64_t cost = form->shape->area + GRIDFIT_VERIFY_COST;
    pass->allowance -= cost;
    if (cost > GRIDFIT_VERIFY_MOST) {
        pass->allowance = -1;
    }
    if (pass->allowance < 0 || !gridfit_meter_spend(pass->meter, cost)) {
        pass->floor = pass->most + 1;
        return;
    }
    if (pass->verified++ == 0) {
        const int32_t cols = table->tile.right - table->tile.left;
        memset(table->verified.words, 0, gridfit_bits_size(table->verified.rows, cols) * 8);
    }
    gridfit_bits_set(&table->verified, at.row - table->tile.top, at.col - table->tile.left);
    const gridfit_bits cells = gridfit_shape_bits(form->shape, form->orientation);
    const double sum = gridfit_exact_window(&table->plan->weights, &cells, at);
    const gridfit_ranked window =
        gridfit_pass_window(pass, gridfit_pass_key(pass, sum), at.row, at.col);
    if (window.key) {
        gridfit_ranking_offer(pass->ranking, window);
        gridfit_pass_follow_ranking(pass);
    }
}

/* Offers those of up to 64 windows, from `first` on, whose sums can enter the ranking. */
static void gridfit_pass_offer(gridfit_pass *pass, gridfit_cell first, uint64_t columns,
                               const uint64_t *sums) {
    uint64_t least = gridfit_pass_least(pass, first.row, first.col);
    columns = gridfit_columns_reaching(columns, sums, least);
    const bool rising =
        columns && sums[gridfit_highest_bit(columns)] > sums[gridfit_lowest_bit(columns)];
    gridfit_meter_spend(pass->meter, 8 + 4 * gridfit_popcount(columns));
    while (columns) {
        const int32_t col = gridfit_columns_pop(&columns, rising);
        const gridfit_cell at = {first.row, first.col + col};
        if (sums[col] < least) {
            if (pass->ranking->capacity == 1) { /* then most of the rest fall short too */
                columns = gridfit_columns_reaching(columns, sums, least);
            }
            continue;
        }
        if (!pass->bounding) {
            gridfit_ranking_offer(
                pass->ranking, gridfit_pass_window(pass, sums[col] + pass->offset, at.row, at.col));
        } else if (gridfit_pass_least(pass, at.row, at.col) <= pass->most) {
            gridfit_pass_verify(pass, at);
        }
        least = gridfit_pass_least(pass, first.row, first.col);
    }
}

/* The first row of `part` in which a grid's sums answer a query, or its bottom. */
static int32_t gridfit_pass_seek(const gridfit_pass *pass, const gridfit_lane_grid *grid,
                                 gridfit_bounds part, const gridfit_sum_query *query) {
    const int32_t terms = query->terms->count;
    const int32_t step = (GRIDFIT_SEEK_WORK >> gridfit_highest_bit(terms)) + 1;
    for (int32_t row = part.top; row < part.bottom; row += step) {
        const int32_t rows = gridfit_min(step, part.bottom - row);
        const int32_t passed =
            grid->kernels->seek(query, gridfit_table_at(pass->table, grid, row, part.left), rows);
        if (!gridfit_meter_spend(pass->meter, (int64_t)terms * (passed + 1))) {
            break;
        }
        if (passed < rows) {
            return row + passed;
        }
    }
    return part.bottom;
}

/* From one row to the next, a window gains one cell for each of its upright runs. This is the most
 * that those add, in units of 2^shift, or 0 if the form is too small for that to rule out rows. */
static uint64_t gridfit_pass_rise(const gridfit_pass *pass, int32_t shift) {
    const gridfit_form *form = pass->form;
    if (form->shape->area < (int64_t)GRIDFIT_LONG_RUN * form->runs || form->runs == 0) {
        return 0;
    }
    return (pass->table->scale.span * (uint64_t)form->runs >> shift) + 1;
}

/* Scans one chunk of the exact lanes. */
static void gridfit_pass_chunk(gridfit_pass *pass, gridfit_bounds part) {
    uint64_t sums[GRIDFIT_CHUNK_BYTES];
    gridfit_sum_query query = {
        &pass->form->terms, pass->table->plan->stride, 0, 0, gridfit_pass_rise(pass, 0), sums};
    for (; part.top < part.bottom; part.top++) {
        query.least = gridfit_pass_least(pass, part.top, part.left);
        if (query.least > pass->most) {
            return;
        }
        part.top = gridfit_pass_seek(pass, &pass->table->exact, part, &query);
        for (gridfit_cell at = {part.top, part.left}; at.row < part.bottom && at.col < part.right;
             at.col += GRIDFIT_STRIP) {
            gridfit_pass_offer(pass, at, gridfit_pass_legal(pass, at.row, at.col, part.right),
                               sums + (at.col - part.left));
        }
    }
}

static void gridfit_pass_exact(gridfit_pass *pass, gridfit_bounds area) {
    const int32_t lanes = gridfit_chunk_lanes(&pass->table->exact);
    for (gridfit_bounds part = area; part.left < area.right; part.left += lanes) {
        part.right = gridfit_min(part.left + lanes, area.right);
        gridfit_pass_chunk(pass, part);
    }
}

/* Scans one chunk of the screen. Where it lets row after row through, it is consulted ever less. */
static void gridfit_pass_screen(gridfit_pass *pass, gridfit_bounds part) {
    const gridfit_table *table = pass->table;
    const gridfit_terms *terms = &pass->form->terms;
    gridfit_sum_query query = {terms,
                               table->plan->stride,
                               (uint64_t)terms->added,
                               0,
                               gridfit_pass_rise(pass, table->screen_shift),
                               NULL};
    for (int32_t rows = 1; part.top < part.bottom;) {
        const uint64_t least = gridfit_pass_least(pass, part.top, part.left);
        if (least > pass->most) {
            return;
        }
        query.least = least >> table->screen_shift;
        gridfit_bounds doubtful = part;
        doubtful.top = gridfit_pass_seek(pass, &table->screen, part, &query);
        if (doubtful.top == part.bottom) {
            return;
        }
        rows = doubtful.top == part.top ? 2 * rows : 1;
        part.top = doubtful.bottom = gridfit_min(doubtful.top + rows, part.bottom);
        gridfit_pass_exact(pass, doubtful);
    }
}

/* Whether a row of the columns of `part` holds a legal position. */
static bool gridfit_pass_row_open(const gridfit_pass *pass, gridfit_bounds part, int32_t row) {
    uint64_t any = 0;
    for (int32_t col = part.left; col < part.right; col += GRIDFIT_STRIP) {
        any |= gridfit_pass_legal(pass, row, col, part.right);
    }
    return any != 0;
}

/* The next stretch of rows of `part` that hold a legal position; it may be empty. */
static gridfit_bounds gridfit_pass_stretch(const gridfit_pass *pass, gridfit_bounds part) {
    if (!pass->legal) {
        return part;
    }
    while (part.top < part.bottom && !gridfit_pass_row_open(pass, part, part.top)) {
        part.top++;
    }
    int32_t bottom = part.top;
    while (bottom < part.bottom && gridfit_pass_row_open(pass, part, bottom)) {
        bottom++;
    }
    part.bottom = bottom;
    return part;
}

static void gridfit_pass_rows(gridfit_pass *pass, int32_t top, int32_t bottom) {
    const gridfit_table *table = pass->table;
    const int32_t lanes = gridfit_chunk_lanes(gridfit_table_coarsest(table));
    for (int32_t col = pass->positions.left; col < pass->positions.right; col += lanes) {
        gridfit_bounds rest = {top, col, bottom, gridfit_min(col + lanes, pass->positions.right)};
        while (rest.top < rest.bottom && !pass->meter->stopped) {
            const gridfit_bounds stretch = gridfit_pass_stretch(pass, rest);
            if (table->screen.kernels) {
                gridfit_pass_screen(pass, stretch);
            } else {
                gridfit_pass_chunk(pass, stretch);
            }
            rest.top = stretch.bottom;
        }
    }
}

/* Scans the one row that running sums have filled. They seek only the best window, which is at
 * their peak unless there is a filter or the sums are bounds. */
static void gridfit_pass_running(gridfit_pass *pass) {
    const gridfit_table *table = pass->table;
    const int32_t lanes = gridfit_chunk_lanes(&table->exact);
    gridfit_bounds rest = table->filled;
    if (!pass->bounding && !pass->legal) {
        gridfit_pass_raise(pass, table->peak);
    }
    while (rest.left < rest.right) {
        /* With a chunk for its stride, the kernel walks along the row. */
        const gridfit_sum_query query = {
            &pass->form->terms, lanes, 0, gridfit_pass_least(pass, rest.top, rest.left), 0, NULL};
        if (query.least > table->peak) {
            return;
        }
        rest.left +=
            lanes * table->exact.kernels->seek(
                        &query, gridfit_table_at(table, &table->exact, rest.top, rest.left),
                        gridfit_steps(rest.right - rest.left, lanes));
        gridfit_pass_exact(
            pass, gridfit_bounds_meet(rest, gridfit_bounds_of(rest.top, rest.left, 1, lanes)));
        rest.left += lanes;
    }
}

/* Scans the rows that are filled, except those that the prefilter rules out. */
static void gridfit_pass_filled(gridfit_pass *pass) {
    const gridfit_bounds part = gridfit_bounds_meet(pass->positions, pass->table->filled);
    uint64_t rows = gridfit_prefilter_rows(
        pass->table, pass->form, gridfit_pass_least(pass, part.top, part.left), pass->meter);
    if (rows == UINT64_MAX) {
        /* The last row first, or on a slope each row in turn would displace the one above. */
        gridfit_pass_rows(pass, part.bottom - 1, part.bottom);
        gridfit_pass_rows(pass, part.top, part.bottom - 1);
        return;
    }
    for (rows &= gridfit_bits_below(part.bottom - part.top); rows;) {
        gridfit_run run;
        gridfit_word_pop_run(&rows, &run);
        gridfit_pass_rows(pass, part.top + run.begin, part.top + run.end);
    }
}

static void gridfit_pass_integers(gridfit_pass *pass) {
    const gridfit_bounds all = pass->positions;
    for (int32_t top = all.top; top < all.bottom; top = pass->table->filled.bottom) {
        const uint64_t least = gridfit_pass_least(pass, top, all.left);
        /* A guessed range is confirmed only by filling every row. */
        if ((least > pass->most && !pass->table->guessed) ||
            !gridfit_table_fill(pass->table, top, least, pass->meter)) {
            return;
        }
        if (pass->table->plan->summing == GRIDFIT_SUM_RUNNING) {
            gridfit_pass_running(pass);
        } else {
            gridfit_pass_filled(pass);
        }
    }
}

/* Scouting ranks the windows by their levels alone, and raises the floor to where the best of them
 * are sure to fill the ranking. Without it, each window that leads for a while would be verified.
 */
static void gridfit_pass_scout(gridfit_pass *pass) {
    gridfit_pass scout = *pass;
    scout.ranking = pass->scouts;
    scout.ranking->count = 0;
    scout.bounding = false;
    scout.offset = 1; /* no key is 0 */
    gridfit_pass_integers(&scout);
    const uint64_t last = gridfit_ranking_last(scout.ranking);
    const double slack = 2 * gridfit_scale_slack(&pass->table->scale, pass->form->shape->area);
    if (scout.ranking->count == 0) {
        pass->floor = pass->most + 1;
    } else if ((double)last > 2 * slack) {
        gridfit_pass_raise(pass, last - scout.offset - (uint64_t)slack);
    }
}

/* Offers the windows of one row that have not been verified, given their real sums. */
static void gridfit_pass_offer_reals(gridfit_pass *pass, int32_t row, const double *sums) {
    const gridfit_bounds all = pass->positions;
    const gridfit_weight_row whole = {sums, GRIDFIT_F64, all.right - all.left};
    gridfit_range range = {GRIDFIT_INFINITY, -GRIDFIT_INFINITY, false};
    GRIDFIT_CALL_WIDEST(range)(&whole, &range);
    /* The range leaves out a sum that has overflowed. */
    const uint64_t best = gridfit_pass_key(pass, pass->table->smallest ? range.least : range.most);
    if (!range.holes && best < gridfit_pass_least(pass, row, all.left)) {
        return;
    }
    for (int32_t col = 0; col < whole.count; col += GRIDFIT_STRIP) {
        const gridfit_cell at = {row, all.left + col};
        uint64_t columns = gridfit_pass_legal(pass, row, at.col, all.right);
        if (pass->verified) {
            columns &= ~gridfit_bits_strip(&pass->table->verified, col >> 6)[row - all.top];
        }
        uint64_t keys[GRIDFIT_STRIP] = {0};
        for (int32_t i = 0; i < gridfit_min(GRIDFIT_STRIP, whole.count - col); i++) {
            keys[i] = gridfit_pass_key(pass, sums[col + i]);
        }
        gridfit_pass_offer(pass, at, columns, keys);
    }
}

static void gridfit_pass_sum_tile(gridfit_pass *pass) {
    gridfit_table *table = pass->table;
    const gridfit_scale levels = table->scale;
    const int32_t rows = pass->positions.bottom - pass->positions.top;
    const ptrdiff_t cols = pass->positions.right - pass->positions.left;
    gridfit_tile_real_sums(table, pass->form, table->sums, cols, pass->meter);
    gridfit_table_scale(table, levels);
    pass->bounding = false;
    pass->offset = pass->floor = 0;
    for (int32_t i = 0; i < rows && gridfit_meter_spend(pass->meter, cols / 4); i++) {
        const int32_t row = (i + rows - 1) % rows; /* the last row first, as with integers */
        gridfit_pass_offer_reals(pass, pass->positions.top + row, table->sums + row * cols);
    }
}

static void gridfit_pass_reals(gridfit_pass *pass) {
    const gridfit_table *table = pass->table;
    const gridfit_bounds all = pass->positions;
    const int64_t area = pass->form->shape->area;
    /* A product is correctly rounded too, so this rules out a plateau of the best weight. */
    pass->ceiling = gridfit_real_key((double)area * table->scale.best + 0);
    pass->bounding = true;
    pass->verified = 0;
    if (table->scale.least > table->scale.best || /* all are holes */
        gridfit_pass_least(pass, all.top, all.left) > pass->most) {
        return;
    }
    const int64_t cells =
        (int64_t)(table->cells.bottom - all.top) * (table->cells.right - all.left);
    const int64_t positions = (int64_t)(all.bottom - all.top) * (all.right - all.left);
    pass->allowance =
        2 * cells + positions * pass->form->terms.count / GRIDFIT_TERMS_A_UNIT + GRIDFIT_TILE_COST;
    if (table->scale.rounding.levels != 0) {
        gridfit_pass_follow_ranking(pass);
        if (pass->scouts->capacity && area >= GRIDFIT_SCOUT_AREA) {
            gridfit_pass_scout(pass);
        }
        gridfit_pass_integers(pass);
        if (pass->allowance >= 0) {
            return;
        }
    }
    gridfit_pass_sum_tile(pass);
}

void gridfit_pass_run(gridfit_pass *pass) {
    const gridfit_scale *scale = &pass->table->scale;
    pass->bounding = false;
    pass->offset = GRIDFIT_KEY_ZERO + (uint64_t)(scale->worst * pass->form->shape->area);
    pass->floor = 0;
    pass->most = scale->span * pass->form->shape->area;
    if (pass->table->plan->real) {
        gridfit_pass_reals(pass);
    } else {
        gridfit_pass_integers(pass);
    }
}
