/* Planning a scan: the oriented shapes, the kind of table, the size of a tile, and the terms.
 *
 * Summing a table in one direction turns a shape into its difference in that direction. Over prefix
 * sums of the columns, a shape has a term where each upright run begins and ends. Over a
 * summed-area table it has one at each corner of its outline, which is the discrete form of Green's
 * theorem. The plan counts the terms for each kind of table, and takes the kind that needs the
 * least work. */
#include "core/window/scan_plan.h"

#include "core/base/check.h"
#include "core/base/view.h"

/* Under shapes of no more rows than this, writing sums takes little but the time of memory. */
#define GRIDFIT_STREAMING_ROWS 8

/* Summing along a row costs as much as this many terms for each position. */
#define GRIDFIT_ACROSS_COST 20

/* Starting on a row costs as much as transposing this many weights. To write the sums of a small
 * shape it costs less: so many, and one for each cell. */
#define GRIDFIT_THIN_COLS 40
#define GRIDFIT_THIN_COLS_LEAST 10

gridfit_status gridfit_window_request(const gridfit_view *weights,
                                      const gridfit_window_options *given,
                                      gridfit_window_options *options, gridfit_meter *meter) {
    GRIDFIT_TRY(gridfit_options_read(given, options, sizeof *options));
    if (options->smallest > 1 || options->disjoint > 1 || options->partial > 1 ||
        options->reserved || options->reserved2 || options->reserved3 ||
        (options->gap && !options->board && !options->disjoint)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_spacing_check(options->gap));
    GRIDFIT_TRY(gridfit_view_check(weights));
    return gridfit_meter_open(meter, options->budget, options->allocator);
}

/* Returns 64 cells of a row of a shape, from a place that may lie outside it. */
static uint64_t gridfit_form_word(const gridfit_bits *bits, int32_t row, int32_t col) {
    if (row < 0 || row >= bits->rows) {
        return 0;
    }
    const gridfit_slice slice = gridfit_bits_slice(bits, row, col);
    return gridfit_slice_word(&slice, 0);
}

/* Where a shape ends in the direction that a table sums, its entry is added; just before the shape
 * begins, it is subtracted. This marks the one or the other among 64 entries, in two words, since
 * an entry at which two corners meet counts twice. */
static void gridfit_form_edges(const gridfit_bits *bits, gridfit_summing summing, bool added,
                               gridfit_cell at, uint64_t marks[2]) {
    uint64_t ends[2] = {0, 0};
    uint64_t begins[2] = {0, 0};
    for (int32_t right = 0; right <= (summing == GRIDFIT_SUM_CORNERS); right++) {
        const uint64_t here = gridfit_form_word(bits, at.row, at.col + right);
        const uint64_t below =
            summing == GRIDFIT_SUM_CELLS ? 0 : gridfit_form_word(bits, at.row + 1, at.col + right);
        ends[right] = here & ~below;
        begins[right] = below & ~here;
    }
    marks[0] = added ? ends[0] & ~ends[1] : ends[1] & ~ends[0];
    marks[1] = added ? begins[1] & ~begins[0] : begins[0] & ~begins[1];
}

/* Counts the terms of one sign, and unless `offsets` is NULL writes them in row order. */
static int64_t gridfit_form_terms(const gridfit_scan_plan *plan, const gridfit_form *form,
                                  gridfit_summing summing, bool added, int32_t *offsets,
                                  gridfit_meter *meter) {
    const gridfit_bits bits = gridfit_shape_bits(form->shape, form->orientation);
    int64_t count = 0;
    for (gridfit_cell at = {-1, -1}; at.row < bits.rows && !meter->stopped; at.row++) {
        const int64_t before = count;
        for (at.col = -1; at.col < bits.cols; at.col += GRIDFIT_STRIP) {
            uint64_t marks[2];
            gridfit_form_edges(&bits, summing, added, at, marks);
            count += gridfit_popcount(marks[0]) + gridfit_popcount(marks[1]);
            for (int i = 0; offsets && i < 2; i++) {
                for (; marks[i]; marks[i] &= marks[i] - 1) {
                    *offsets++ =
                        (int32_t)(at.row * plan->stride) + at.col + gridfit_lowest_bit(marks[i]);
                }
            }
        }
        gridfit_meter_spend(meter, (int64_t)2 * gridfit_strips(bits.cols) +
                                       (offsets ? count - before : 0));
    }
    return count;
}

static void gridfit_scan_plan_add(gridfit_scan_plan *plan, const gridfit_shape *shape,
                                  uint32_t piece, gridfit_orientation orientation) {
    if (plan->transposed) {
        orientation = gridfit_turn_then(orientation, GRIDFIT_TRANSPOSE);
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    const int32_t rows = plan->weights.rows - bits.rows + 1;
    const int32_t cols = plan->weights.cols - bits.cols + 1;
    if (rows > 0 && cols > 0) {
        gridfit_form *form = &plan->forms[plan->count++];
        form->shape = shape;
        form->piece = piece;
        form->orientation = orientation;
        form->rows = rows;
        form->cols = cols;
        plan->least_area = gridfit_min64(plan->least_area, shape->area);
        plan->most_area = gridfit_max64(plan->most_area, shape->area);
        plan->rows = gridfit_max(plan->rows, rows);
        plan->cols = gridfit_max(plan->cols, cols);
        plan->reach_rows = gridfit_max(plan->reach_rows, bits.rows - 1);
        plan->reach_cols = gridfit_max(plan->reach_cols, bits.cols - 1);
    }
}

static void gridfit_scan_plan_list(gridfit_scan_plan *plan, const gridfit_piece *pieces,
                                   size_t count, uint32_t allow) {
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        most += gridfit_popcount(gridfit_piece_distinct(&pieces[i], allow));
    }
    plan->forms = GRIDFIT_TAKE(&plan->arena, gridfit_form, most);
    for (uint32_t i = 0; plan->forms && i < count; i++) {
        for (uint32_t left = gridfit_piece_distinct(&pieces[i], allow); left && pieces[i].most;) {
            gridfit_scan_plan_add(plan, pieces[i].shape, i, gridfit_allow_pop(&left));
        }
    }
}

/* A tile is large beside the shapes, so that few weights are loaded twice, and small enough for
 * its table to stay cached. */
#define GRIDFIT_TILE_ROWS_LEAST 48
#define GRIDFIT_TILE_ROWS_MOST 256

static void gridfit_scan_plan_tile(gridfit_scan_plan *plan) {
    const int32_t chunk = GRIDFIT_CHUNK_BYTES;
    plan->tile_rows =
        gridfit_clamp(4 * plan->reach_rows, GRIDFIT_TILE_ROWS_LEAST, GRIDFIT_TILE_ROWS_MOST);
    plan->tile_rows = gridfit_min(plan->tile_rows, plan->rows);
    /* Long rows come quicker from memory, and serve where little of a table is read again, or where
     * it is read a row at a time in narrow lanes. */
    const bool streaming = plan->summing == GRIDFIT_SUM_RUNNING ||
                           (plan->purpose == GRIDFIT_TO_WRITE &&
                            (!plan->real || plan->reach_rows < GRIDFIT_STREAMING_ROWS));
    plan->tile_cols =
        gridfit_min(plan->reach_cols < 256 && !streaming ? 2 : 4, gridfit_steps(plan->cols, chunk));
    plan->tile_cols *= chunk;

    /* The prefilter needs a table of cells with a bit for each row, and forms enough to share its
     * pass. */
    plan->prefilter = plan->count >= GRIDFIT_STEMS && plan->summing == GRIDFIT_SUM_CELLS &&
                      plan->tile_rows + plan->reach_rows < GRIDFIT_STEM_ROWS;
    const int32_t lanes = GRIDFIT_TABLE_MARGIN + plan->tile_cols + plan->reach_cols +
                          plan->prefilter * GRIDFIT_STEM_LANES;
    plan->stride = (ptrdiff_t)(gridfit_steps(lanes, 64) | 1) * 64; /* odd: no shared cache sets */
}

/* Chooses the table that needs the least work, and returns how many terms the forms have in it. */
static int64_t gridfit_scan_plan_choose(gridfit_scan_plan *plan, gridfit_meter *meter) {
    int64_t cells = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        cells += plan->forms[i].shape->area;
    }
    const int64_t height = plan->reach_rows + 1;
    const int64_t width = plan->reach_cols + 1;
    if (plan->count == 1 && plan->purpose != GRIDFIT_TO_RANK && cells == height * width &&
        gridfit_min64(cells, 2 * width) > GRIDFIT_ACROSS_COST / 2) {
        plan->summing = GRIDFIT_SUM_RUNNING;
        return 1;
    }
    int64_t columns = 0;
    int64_t corners = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        gridfit_form *form = &plan->forms[i];
        form->runs =
            (int32_t)gridfit_form_terms(plan, form, GRIDFIT_SUM_COLUMNS, true, NULL, meter);
        columns += 2 * (int64_t)form->runs;
        corners += 2 * gridfit_form_terms(plan, form, GRIDFIT_SUM_CORNERS, true, NULL, meter);
    }
    if (cells <= gridfit_min64(columns, corners + GRIDFIT_ACROSS_COST)) {
        plan->summing = GRIDFIT_SUM_CELLS;
        return cells;
    }
    if (columns <= corners + GRIDFIT_ACROSS_COST) {
        plan->summing = GRIDFIT_SUM_COLUMNS;
        return columns;
    }
    plan->summing = GRIDFIT_SUM_CORNERS;
    return corners;
}

/* Looks for stems in the first strip of a form, which is all of any but a very wide one. */
static void gridfit_form_find_stems(gridfit_form *form) {
    const gridfit_bits bits = gridfit_shape_bits(form->shape, form->orientation);
    for (int32_t row = 0; row < bits.rows; row++) {
        const uint64_t middle = bits.words[row];
        const uint64_t up = middle & gridfit_form_word(&bits, row - 1, 0);
        const uint64_t down = middle & gridfit_form_word(&bits, row + 1, 0);
        const uint64_t left = middle & middle << 1;
        const uint64_t right = middle & middle >> 1;
        const uint64_t found[GRIDFIT_STEMS] = {up & down,  left & right, up & left,
                                               up & right, down & left,  down & right};
        for (int32_t tromino = 0; tromino < GRIDFIT_STEMS; tromino++) {
            const gridfit_stem stem = {tromino, row};
            if (found[tromino]) {
                form->stems[form->stem_count++ > 0] = stem;
                form->stems[1] = stem;
            }
        }
    }
}

static void gridfit_scan_plan_write(gridfit_scan_plan *plan, gridfit_meter *meter) {
    int32_t *offsets = plan->offsets;
    for (uint32_t i = 0; i < plan->count && !meter->stopped; i++) {
        gridfit_form *form = &plan->forms[i];
        gridfit_terms terms = {offsets, 1, 1};
        if (plan->summing == GRIDFIT_SUM_RUNNING) {
            *offsets = 0;
        } else {
            terms.added =
                (int32_t)gridfit_form_terms(plan, form, plan->summing, true, offsets, meter);
            terms.count =
                terms.added + (int32_t)gridfit_form_terms(plan, form, plan->summing, false,
                                                          offsets + terms.added, meter);
        }
        form->terms = terms;
        offsets += terms.count;
        plan->most_terms = gridfit_max(plan->most_terms, terms.count);
        if (plan->prefilter) {
            gridfit_form_find_stems(form);
        }
    }
}

/* Work goes along rows, so they should be long and lie together in memory. Sums are written by
 * rows however the weights lie. */
static bool gridfit_transposing_pays(const gridfit_view *view, const gridfit_piece *pieces,
                                     gridfit_purpose purpose) {
    if (view->rows <= GRIDFIT_THIN_COLS) {
        return false;
    }
    const bool thin = view->cols < GRIDFIT_THIN_COLS && view->rows > 2 * view->cols;
    if (purpose == GRIDFIT_TO_WRITE) {
        return thin && view->cols < GRIDFIT_THIN_COLS_LEAST + pieces->shape->area;
    }
    return thin || gridfit_view_by_columns(view);
}

gridfit_status gridfit_scan_plan_open(gridfit_scan_plan *plan, const gridfit_view *weights,
                                      const gridfit_piece *pieces, size_t count, uint32_t allow,
                                      gridfit_purpose purpose, bool may_transpose,
                                      gridfit_meter *meter) {
    GRIDFIT_ZERO(*plan);
    plan->transposed = may_transpose && gridfit_transposing_pays(weights, pieces, purpose);
    plan->weights = plan->transposed ? gridfit_view_transposed(weights) : *weights;
    plan->purpose = purpose;
    plan->real = gridfit_view_is_real(weights);
    plan->least_area = GRIDFIT_MAX_CELLS;
    plan->arena = gridfit_arena_of(&meter->scratch);
    gridfit_scan_plan_list(plan, pieces, count, allow);
    if (plan->count == 0) {
        return plan->arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_NO_FIT;
    }
    plan->offset_count = gridfit_scan_plan_choose(plan, meter);
    gridfit_scan_plan_tile(plan);
    if (meter->stopped) {
        return GRIDFIT_STOPPED;
    }
    /* Offsets have 32 bits. A table or a list past that would take many gigabytes. */
    const int64_t lanes = (int64_t)plan->stride * (plan->reach_rows + 2);
    if (gridfit_max64(plan->offset_count, lanes) <= INT32_MAX) {
        /* Not from the arena, which would clear them all with no look at the budget. */
        plan->offsets = GRIDFIT_NEW(&plan->arena.allocator, int32_t, plan->offset_count);
    }
    if (!plan->offsets) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_scan_plan_write(plan, meter);
    return meter->stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}

void gridfit_scan_plan_close(gridfit_scan_plan *plan) {
    if (plan->offsets) {
        GRIDFIT_DELETE(&plan->arena.allocator, int32_t, plan->offsets, plan->offset_count);
    }
    gridfit_arena_release(&plan->arena);
}

gridfit_bounds gridfit_scan_tile(const gridfit_scan_plan *plan, int64_t index) {
    const int32_t across = gridfit_steps(plan->cols, plan->tile_cols);
    const gridfit_bounds tile = gridfit_bounds_of((int32_t)(index / across) * plan->tile_rows,
                                                  (int32_t)(index % across) * plan->tile_cols,
                                                  plan->tile_rows, plan->tile_cols);
    return gridfit_bounds_meet(tile, gridfit_bounds_of(0, 0, plan->rows, plan->cols));
}
