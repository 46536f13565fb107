#include "core/window/plan.h"

#include "core/base/check.h"
#include "core/base/view.h"

GRIDFIT_ASSERT_FIELD(gridfit_window_options, allow, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, allocator, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, smallest, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, disjoint, 12, 2);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, board, 16, 2);
GRIDFIT_ASSERT_FIELD(gridfit_window_options, reserved, 16, 3);
GRIDFIT_ASSERT_SIZE(gridfit_window_options, 16, 4);

/* Summing along a row does not vectorise. For each position it costs about this many terms. */
#define GRIDFIT_CORNER_COST 40

gridfit_status gridfit_window_request(const gridfit_view *weights,
                                      const gridfit_window_options *given,
                                      gridfit_window_options *options, gridfit_meter *meter) {
    GRIDFIT_TRY(gridfit_options_read(given, options, sizeof *options));
    if (options->smallest > 1 || options->disjoint > 1 || options->reserved) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_view_check(weights));
    return gridfit_meter_open(meter, options->budget, options->allocator);
}

/* 64 cells of a shape from any place on. */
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
                                  gridfit_summing summing, bool added, int32_t *offsets) {
    const gridfit_bits bits = gridfit_shape_bits(form->shape, form->orientation);
    int64_t count = 0;
    for (gridfit_cell at = {-1, -1}; at.row < bits.rows; at.row++) {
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
    }
    return count;
}

static void gridfit_scan_plan_add(gridfit_scan_plan *plan, const gridfit_shape *shape,
                                  uint32_t piece, gridfit_orientation orientation) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    const gridfit_form form = {shape,
                               piece,
                               orientation,
                               plan->weights->rows - bits.rows + 1,
                               plan->weights->cols - bits.cols + 1,
                               {NULL, 0, 0}};
    if (form.rows > 0 && form.cols > 0) {
        plan->forms[plan->count++] = form;
        plan->least_area = gridfit_min64(plan->least_area, shape->area);
        plan->most_area = gridfit_max64(plan->most_area, shape->area);
        plan->rows = gridfit_max(plan->rows, form.rows);
        plan->cols = gridfit_max(plan->cols, form.cols);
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
        for (uint32_t left = pieces[i].most ? gridfit_piece_distinct(&pieces[i], allow) : 0;
             left;) {
            gridfit_scan_plan_add(plan, pieces[i].shape, i, gridfit_allow_pop(&left));
        }
    }
}

/* A tile is large beside the shapes, so that few weights are loaded twice, and small enough for
 * its table to stay cached. */
static void gridfit_scan_plan_tile(gridfit_scan_plan *plan) {
    const int32_t chunk = GRIDFIT_CHUNK_BYTES;
    plan->tile_rows = gridfit_min(gridfit_max(32, 4 * plan->reach_rows), 256);
    plan->tile_rows = gridfit_min(plan->tile_rows, plan->rows);
    plan->tile_cols = gridfit_min(plan->reach_cols < 256 ? 2 : 4, gridfit_steps(plan->cols, chunk));
    plan->tile_cols *= chunk;
    const int32_t lanes = GRIDFIT_TABLE_MARGIN + plan->tile_cols + plan->reach_cols;
    plan->stride = (ptrdiff_t)(gridfit_steps(lanes, 64) | 1) * 64; /* odd: no shared cache sets */
}

/* Chooses the table that needs the least work, and returns the terms of all forms together. */
static int64_t gridfit_scan_plan_choose(gridfit_scan_plan *plan, gridfit_meter *meter) {
    int64_t cells = 0;
    int64_t columns = 0;
    int64_t corners = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        const gridfit_form *form = &plan->forms[i];
        if (!gridfit_meter_spend(meter, form->shape->area / 8 + 16)) {
            break;
        }
        cells += form->shape->area;
        columns += 2 * gridfit_form_terms(plan, form, GRIDFIT_SUM_COLUMNS, true, NULL);
        corners += 2 * gridfit_form_terms(plan, form, GRIDFIT_SUM_CORNERS, true, NULL);
    }
    if (gridfit_view_is_real(plan->weights) ||
        cells <= gridfit_min64(columns, corners + GRIDFIT_CORNER_COST)) {
        plan->summing = GRIDFIT_SUM_CELLS;
        return cells;
    }
    const bool by_columns = columns <= corners + GRIDFIT_CORNER_COST;
    plan->summing = by_columns ? GRIDFIT_SUM_COLUMNS : GRIDFIT_SUM_CORNERS;
    return by_columns ? columns : corners;
}

static void gridfit_scan_plan_write(gridfit_scan_plan *plan, int32_t *offsets,
                                    gridfit_meter *meter) {
    for (uint32_t i = 0; i < plan->count && !meter->stopped; i++) {
        gridfit_form *form = &plan->forms[i];
        const int64_t added = gridfit_form_terms(plan, form, plan->summing, true, offsets);
        const int64_t taken = gridfit_form_terms(plan, form, plan->summing, false, offsets + added);
        const gridfit_terms terms = {offsets, (int32_t)added, (int32_t)(added + taken)};
        form->terms = terms;
        plan->most_terms = gridfit_max(plan->most_terms, terms.count);
        offsets += terms.count;
        gridfit_meter_spend(meter, terms.count);
    }
}

gridfit_status gridfit_scan_plan_open(gridfit_scan_plan *plan, const gridfit_view *weights,
                                      const gridfit_piece *pieces, size_t count, uint32_t allow,
                                      gridfit_meter *meter) {
    GRIDFIT_ZERO(*plan);
    plan->weights = weights;
    plan->least_area = GRIDFIT_MAX_CELLS;
    plan->arena = gridfit_arena_of(&meter->scratch);
    gridfit_scan_plan_list(plan, pieces, count, allow);
    if (plan->count == 0) {
        return plan->arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_NO_FIT;
    }
    gridfit_scan_plan_tile(plan);
    const int64_t terms = gridfit_scan_plan_choose(plan, meter);
    if (meter->stopped) {
        return GRIDFIT_STOPPED;
    }
    /* Offsets have 32 bits. A table or a list past that would take many gigabytes. */
    const int64_t lanes = (int64_t)plan->stride * (plan->reach_rows + 2);
    const bool addressable = gridfit_max64(terms, lanes) <= INT32_MAX;
    int32_t *offsets = addressable ? GRIDFIT_TAKE(&plan->arena, int32_t, terms) : NULL;
    if (!offsets) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_scan_plan_write(plan, offsets, meter);
    return meter->stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}
