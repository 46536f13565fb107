/* Filling the integers of a table. */
#include "core/base/view.h"
#include "core/window/table.h"

/* Lanes in a row: enough for whole chunks. Past the weights, each counts as 0. */
static int32_t gridfit_table_width(const gridfit_table *table) {
    const int32_t chunk =
        gridfit_chunk_lanes(table->screen.kernels ? &table->screen : &table->exact);
    return ((table->tile.right - table->tile.left + chunk - 1) & -chunk) + table->plan->reach_cols;
}

/* A row of a grid, where -1 is the row of zeros. */
static unsigned char *gridfit_table_row(const gridfit_table *table, const gridfit_lane_grid *grid,
                                        int32_t row) {
    return grid->origin + row * table->plan->stride * ((ptrdiff_t)1 << grid->log_size);
}

/* The sums down the columns that take in the weights of a row. */
static void *gridfit_table_columns(const gridfit_table *table, int32_t row) {
    return gridfit_table_scratch(table, GRIDFIT_ROW_COLUMNS + (row & 1));
}

/* Real weights come rounded, and negated if need be, so they are loaded as they are. */
static gridfit_loading gridfit_table_loading(const gridfit_table *table) {
    const int32_t flip = table->smallest && !table->plan->real ? -1 : 0;
    /* ~weight is -weight - 1, and cannot overflow. */
    const gridfit_loading how = {flip, (int32_t)(table->scale.worst + flip),
                                 table->cells.right - table->cells.left};
    return how;
}

/* Counts a row of real weights in the scale's unit; false if one is no multiple of it. */
static bool gridfit_table_fix(const gridfit_table *table, gridfit_weight_row weights, void *to) {
    const gridfit_scale *scale = &table->scale;
    if (scale->holes) {
        double *filled = (double *)gridfit_table_scratch(table, GRIDFIT_ROW_FILLED);
        const gridfit_copying how = {scale->marking ? 0 : UINT64_MAX, 0,
                                     scale->marking ? scale->unit : 0};
        GRIDFIT_CALL(copy_reals)(&weights, &how, filled);
        weights.data = filled;
        weights.type = GRIDFIT_F64;
    }
    return GRIDFIT_CALL(fix_reals)(&weights, scale->unit, scale->wide, to);
}

static bool gridfit_scale_holds(const gridfit_scale *scale, const gridfit_weight_row *weights) {
    const double sign = scale->rounding.sign;
    const gridfit_range whole = {sign < 0 ? -scale->best : scale->least,
                                 sign < 0 ? -scale->least : scale->best, false};
    gridfit_range range = whole;
    GRIDFIT_CALL(range)(weights, &range);
    return range.least == whole.least && range.most == whole.most;
}

/* A row of weights as integers of `*size` bytes, in place or else in the scratch row `which`. */
static const void *gridfit_table_integers(gridfit_table *table, int32_t row, int32_t which,
                                          int32_t *size) {
    const gridfit_scan_plan *plan = table->plan;
    const gridfit_scale *scale = &table->scale;
    const gridfit_weight_row weights =
        gridfit_table_weights(table, row, plan->real ? (int32_t)GRIDFIT_ROW_GATHERED : which);
    void *to = gridfit_table_scratch(table, which);
    const bool bytes = weights.type == GRIDFIT_U8;
    const bool keep_bytes = plan->summing == GRIDFIT_SUM_RUNNING && table->exact.log_size == 2;
    *size = scale->wide ? 8 : bytes && keep_bytes ? 1 : 4;
    if (scale->unit != 0) {
        table->unfit |= !gridfit_table_fix(table, weights, to);
    } else if (plan->real) {
        GRIDFIT_CALL(round_reals)(&weights, &scale->rounding, (int32_t *)to);
    } else if (bytes && !keep_bytes) {
        return gridfit_view_integers(plan->weights, row, table->cells.left, weights.count,
                                     (int32_t *)to);
    } else {
        table->unfit |= table->guessed && which == GRIDFIT_ROW_ENTERING &&
                        !gridfit_scale_holds(scale, &weights);
        return weights.data;
    }
    return to;
}

/* to = from + the weights of a row - those of the row `leaving`, unless that is above the tile. */
static void gridfit_table_slide(gridfit_table *table, void *to, const void *from, int32_t row,
                                int32_t leaving) {
    const gridfit_loading how = gridfit_table_loading(table);
    int32_t size = 0;
    const void *in = gridfit_table_integers(table, row, GRIDFIT_ROW_ENTERING, &size);
    const void *out = leaving < table->tile.top
                          ? gridfit_table_scratch(table, GRIDFIT_ROW_ZEROS)
                          : gridfit_table_integers(table, leaving, GRIDFIT_ROW_LEAVING, &size);
    const gridfit_slide slide = {how.flip ? out : in, how.flip ? in : out, size, how.count,
                                 table->exact.log_size == 3};
    GRIDFIT_CALL(slide)(to, from, &slide);
}

/* Zeroes the scratch rows that are summed, with the margins before them. */
static void gridfit_table_clear_scratch(const gridfit_table *table) {
    const size_t bytes = (size_t)gridfit_round_up(gridfit_table_width(table), GRIDFIT_TABLE_MARGIN)
                         << table->exact.log_size;
    for (int32_t which = GRIDFIT_ROW_ZEROS; which < GRIDFIT_ROW_KINDS; which++) {
        memset((unsigned char *)gridfit_table_scratch(table, which) - GRIDFIT_TABLE_MARGIN, 0,
               GRIDFIT_TABLE_MARGIN + bytes);
    }
}

/* Starts each column at what the scale takes from all its weights, and sums all but the last. */
static void gridfit_table_start_running(gridfit_table *table, gridfit_meter *meter) {
    const int32_t top = table->tile.top;
    const int32_t reach = table->plan->reach_rows;
    const int32_t count = table->cells.right - table->cells.left;
    const uint64_t start = (uint64_t)(-table->scale.worst * (reach + 1));
    gridfit_table_clear_scratch(table);
    void *columns = gridfit_table_columns(table, top - 1);
    for (int32_t i = 0; start && i < count; i++) {
        if (table->exact.log_size == 3) {
            ((uint64_t *)columns)[i] = start;
        } else {
            ((uint32_t *)columns)[i] = (uint32_t)start;
        }
    }
    for (int32_t row = top;
         row < top + reach && !table->unfit && gridfit_meter_spend(meter, count / 4); row++) {
        gridfit_table_slide(table, gridfit_table_columns(table, row),
                            gridfit_table_columns(table, row - 1), row, -1);
    }
}

/* Writes the sums of `count` columns from the left. */
static void gridfit_table_across(const gridfit_table *table, void *to, const void *columns,
                                 int32_t count) {
    const gridfit_slide slide = {columns, gridfit_table_scratch(table, GRIDFIT_ROW_ZEROS),
                                 1 << table->exact.log_size, count, table->exact.log_size == 3};
    const gridfit_ahead none = {NULL, 0};
    GRIDFIT_CALL(sum_across)(to, &slide, 0, none);
}

/* Writes the windows that end in a row from the sums of their columns, and returns the largest. One
 * that hangs over the right is part of the last, and so no larger. */
static uint64_t gridfit_table_run_across(const gridfit_table *table, int32_t last) {
    const unsigned char *columns = (const unsigned char *)gridfit_table_columns(table, last);
    const int32_t reach = table->plan->reach_cols;
    const int32_t size = 1 << table->exact.log_size;
    void *row = table->exact.origin;
    gridfit_table_across(table, row, columns, reach);
    const uint64_t start = size == 8 ? ((uint64_t *)row)[reach - 1] : ((uint32_t *)row)[reach - 1];
    const gridfit_slide slide = {columns + (ptrdiff_t)reach * size, columns - size, size,
                                 table->tile.right - table->tile.left, size == 8};
    return GRIDFIT_CALL(sum_across)(row, &slide, start, gridfit_table_ahead(table, last + 1));
}

static bool gridfit_table_serve_running(gridfit_table *table, int32_t top, uint64_t least,
                                        gridfit_meter *meter) {
    const int32_t work = (table->cells.right - table->cells.left) / 4 + 8;
    if (top == table->tile.top) {
        gridfit_table_start_running(table, meter);
    }
    for (int32_t row = top; row < table->tile.bottom && gridfit_meter_spend(meter, work); row++) {
        const int32_t last = row + table->plan->reach_rows;
        void *columns = gridfit_table_columns(table, last);
        gridfit_table_slide(table, columns, gridfit_table_columns(table, last - 1), last, row - 1);
        table->peak = gridfit_table_run_across(table, last);
        if (table->peak >= least || table->unfit) {
            table->served =
                gridfit_bounds_meet(table->tile, gridfit_bounds_of(row, 0, 1, table->tile.right));
            return true;
        }
    }
    return false;
}

/* Writes the exact lanes for a row of weights, counted from the top of the tile. */
static void gridfit_table_fill_row(gridfit_table *table, int32_t row, int32_t width) {
    const gridfit_summing summing = table->plan->summing;
    const gridfit_loading how = gridfit_table_loading(table);
    const bool across = summing == GRIDFIT_SUM_CORNERS;
    unsigned char *exact = gridfit_table_row(table, &table->exact, row);
    void *to = across ? gridfit_table_columns(table, row) : exact;
    const void *from = across ? gridfit_table_columns(table, row - 1)
                              : gridfit_table_row(table, &table->exact,
                                                  summing == GRIDFIT_SUM_COLUMNS ? row - 1 : -1);
    if (table->scale.wide) {
        gridfit_table_slide(table, to, from, table->tile.top + row, -1);
    } else {
        int32_t size = 0;
        const void *weights =
            gridfit_table_integers(table, table->tile.top + row, GRIDFIT_ROW_ENTERING, &size);
        table->exact.kernels->load(to, from, (const int32_t *)weights, &how);
    }
    if (across) {
        gridfit_table_across(table, exact, to, width);
    } else if (width > how.count) {
        memset(exact + ((size_t)how.count << table->exact.log_size), 0,
               (size_t)(width - how.count) << table->exact.log_size);
    }
}

static void gridfit_table_serve_tile(gridfit_table *table, gridfit_meter *meter) {
    const int32_t width = gridfit_table_width(table);
    const int32_t rows = table->cells.bottom - table->cells.top;
    if (table->plan->summing == GRIDFIT_SUM_CORNERS || table->scale.wide) {
        gridfit_table_clear_scratch(table);
    }
    for (int32_t row = -1; row < rows && !table->unfit && gridfit_meter_spend(meter, width / 4);
         row++) {
        unsigned char *exact = gridfit_table_row(table, &table->exact, row);
        memset(exact - 8, 0, 8); /* column -1 */
        if (row < 0) {
            memset(exact, 0, (size_t)width << table->exact.log_size);
        } else {
            gridfit_table_fill_row(table, row, width);
        }
        if (table->screen.kernels) {
            unsigned char *screen = gridfit_table_row(table, &table->screen, row);
            memset(screen - 2, 0, 2);
            table->exact.kernels->narrow[table->screen.log_size](screen, exact, width,
                                                                 table->screen_shift);
        }
    }
}

bool gridfit_table_serve(gridfit_table *table, int32_t top, uint64_t least, gridfit_meter *meter) {
    bool left = true;
    if (table->plan->summing == GRIDFIT_SUM_RUNNING) {
        left = gridfit_table_serve_running(table, top, least, meter);
    } else if (gridfit_bounds_empty(table->served)) {
        table->served = table->tile;
        gridfit_table_serve_tile(table, meter);
    }
    return left && !meter->stopped && !table->unfit;
}
