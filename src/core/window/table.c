/* The table of one tile of positions.
 *
 * A table holds the weights under the tile as unsigned integers: as they are, as prefix sums down
 * the columns, or as a summed-area table (Crow, 1984), as the plan chose. A window sum is then a
 * short list of entries to add and subtract. The entries wrap around, which does no harm while the
 * window sum itself fits a lane, so the lanes are as narrow as the range of the tile allows.
 *
 * A lone rectangle needs no such table. It takes running sums, as a box filter does: each column
 * adds the row that enters and subtracts the row that leaves, and the same is done along the row.
 */
#include "core/window/table.h"

#include "core/base/view.h"

/* A screen is of use while its error, a unit for each term, is this small a part of its range. */
#define GRIDFIT_SCREEN_ERROR 32

/* A view that lies by columns is copied in blocks, whose lines stay in the cache until they are
 * used up. */
#define GRIDFIT_COPY_ROWS 32
#define GRIDFIT_COPY_COLS 8

/* Larger tiles would not stay cached, and are not copied. */
#define GRIDFIT_COPY_CELLS_MOST (1 << 20)

/* The bytes for a packed copy of a tile's weights, or 0 if they are read in place. */
static int64_t gridfit_table_copy_size(const gridfit_scan_plan *plan) {
    const int64_t size = gridfit_type_size(plan->weights.type);
    const int64_t cells = (int64_t)plan->stride * (plan->tile_rows + plan->reach_rows);
    return plan->weights.col_stride != size && cells <= GRIDFIT_COPY_CELLS_MOST ? cells * size : 0;
}

/* Where the parts of a block begin, in bytes. */
typedef struct gridfit_table_parts {
    int64_t exact, screen, copy, partials, sums, end;
} gridfit_table_parts;

static gridfit_table_parts gridfit_table_parts_of(const gridfit_scan_plan *plan) {
    /* Running sums need one row, and for real weights a ring of the rows under the rectangle. */
    int64_t rows = plan->tile_rows + plan->reach_rows;
    if (plan->summing == GRIDFIT_SUM_RUNNING) {
        rows = plan->real ? plan->reach_rows + 3 : 1;
    }
    const int64_t lanes = plan->stride * (rows + 1); /* with a row of zeros above the first */
    const int64_t positions = (int64_t)plan->tile_rows * gridfit_min(plan->tile_cols, plan->cols);
    const int64_t scanning = plan->purpose != GRIDFIT_TO_WRITE;
    const int64_t has_sums = scanning ? plan->real : plan->transposed;
    gridfit_table_parts parts;
    parts.exact = (int64_t)plan->stride * 8 * GRIDFIT_ROW_KINDS;
    parts.screen = parts.exact + 8 * lanes;
    parts.copy = parts.screen + scanning * 2 * lanes;
    parts.partials = parts.copy + gridfit_table_copy_size(plan);
    parts.sums = parts.partials + (int64_t)sizeof(gridfit_partial_sum) * plan->real * positions;
    parts.end = parts.sums + has_sums * 8 * positions + GRIDFIT_CACHE_LINE;
    return parts;
}

static bool gridfit_table_make(gridfit_table *table, gridfit_scan_plan *plan, bool smallest) {
    const gridfit_table_parts parts = gridfit_table_parts_of(plan);
    table->plan = plan;
    table->smallest = smallest;
    table->block_size = (uint64_t)parts.end;
    if (plan->real) {
        const int32_t cols = gridfit_min(plan->tile_cols, plan->cols);
        table->covered = gridfit_bits_take(&plan->arena, plan->tile_rows, cols);
        table->verified = gridfit_bits_take(&plan->arena, plan->tile_rows, cols);
    }
    /* The block is not from the arena, which would touch parts that are seldom needed. */
    if (!plan->arena.failed) {
        table->block = GRIDFIT_NEW(&plan->arena.allocator, unsigned char, table->block_size);
    }
    if (!table->block) {
        return false;
    }
    table->scratch = table->block + (0 - (uintptr_t)table->block) % GRIDFIT_CACHE_LINE;
    table->exact_lanes = table->scratch + parts.exact;
    table->screen_lanes = table->scratch + parts.screen;
    table->copy = table->scratch + parts.copy;
    table->partials = table->scratch + parts.partials;
    table->sums = (double *)(void *)(table->scratch + parts.sums);
    return true;
}

gridfit_table *gridfit_tables_make(gridfit_scan_plan *plan, uint32_t count, bool smallest,
                                   const gridfit_meter *meter) {
    gridfit_table *tables = GRIDFIT_TAKE(&plan->arena, gridfit_table, count);
    /* The tables leave half of what the budget has left for the rest of the call. */
    const uint64_t share = (meter->budget.memory - meter->quota.held) / 2 / count;
    while (meter->budget.memory && plan->tile_rows > 1 &&
           (uint64_t)gridfit_table_parts_of(plan).end > share) {
        plan->tile_rows /= 2;
    }
    for (uint32_t i = 0; tables && i < count; i++) {
        if (!gridfit_table_make(&tables[i], plan, smallest)) {
            gridfit_tables_release(tables, i);
            return NULL;
        }
    }
    return tables;
}

void gridfit_tables_release(gridfit_table *tables, uint32_t count) {
    for (uint32_t i = 0; tables && i < count; i++) {
        GRIDFIT_DELETE(&tables[i].plan->arena.allocator, unsigned char, tables[i].block,
                       tables[i].block_size);
    }
}

void gridfit_table_open(gridfit_table *table, gridfit_bounds tile) {
    const gridfit_scan_plan *plan = table->plan;
    table->tile = table->cells = tile;
    table->cells.bottom = gridfit_min(tile.bottom + plan->reach_rows, plan->weights.rows);
    table->cells.right = gridfit_min(tile.right + plan->reach_cols, plan->weights.cols);
    table->source = plan->weights;
    table->source.data = gridfit_view_at(&plan->weights, tile.top, tile.left);
    table->source.rows = table->cells.bottom - tile.top;
    table->source.cols = table->cells.right - tile.left;
    GRIDFIT_ZERO(table->scale);
    table->guessed = table->unfit = false;
}

GRIDFIT_INLINE void gridfit_view_move(gridfit_view from, unsigned char *to, int64_t stride,
                                      int64_t size) {
    int32_t col = 0;
    for (; col + GRIDFIT_COPY_COLS <= from.cols; col += GRIDFIT_COPY_COLS) {
        for (int32_t row = 0; row < from.rows; row++) {
            GRIDFIT_UNROLL
            for (int32_t i = 0; i < GRIDFIT_COPY_COLS; i++) {
                memcpy(to + row * stride + (col + i) * size, gridfit_view_at(&from, row, col + i),
                       (size_t)size);
            }
        }
    }
    for (; col < from.cols; col++) {
        for (int32_t row = 0; row < from.rows; row++) {
            memcpy(to + row * stride + col * size, gridfit_view_at(&from, row, col), (size_t)size);
        }
    }
}

void gridfit_view_pack(const gridfit_view *view, void *to, int64_t stride) {
    const int32_t step = gridfit_view_by_columns(view) ? GRIDFIT_COPY_ROWS : 1;
    for (int32_t row = 0; row < view->rows; row += step) {
        unsigned char *first = (unsigned char *)to + row * stride;
        gridfit_view band = *view;
        band.data = gridfit_view_at(view, row, 0);
        band.rows = gridfit_min(step, view->rows - row);
        switch (gridfit_type_size(view->type)) {
        case 1: gridfit_view_move(band, first, stride, 1); break;
        case 2: gridfit_view_move(band, first, stride, 2); break;
        case 4: gridfit_view_move(band, first, stride, 4); break;
        default: gridfit_view_move(band, first, stride, 8); break;
        }
    }
}

void gridfit_table_pack(gridfit_table *table) {
    if (gridfit_table_copy_size(table->plan) > 0) {
        const gridfit_view from = table->source;
        table->source.data = table->copy;
        table->source.col_stride = gridfit_type_size(from.type);
        table->source.row_stride = table->plan->stride * table->source.col_stride;
        gridfit_view_pack(&from, table->copy, table->source.row_stride);
    }
}

gridfit_weight_row gridfit_table_weights(const gridfit_table *table, int32_t row, int32_t which,
                                         bool bytes) {
    const gridfit_view *view = &table->source;
    const int64_t size = gridfit_type_size(view->type);
    const unsigned char *first = gridfit_view_at(view, row - table->tile.top, 0);
    gridfit_weight_row weights = {first, view->type, table->cells.right - table->cells.left};
    if ((size > 2 || (size == 1 && bytes)) && view->col_stride == size &&
        ((uintptr_t)first & (size - 1)) == 0) {
        return weights;
    }
    void *buffer = gridfit_table_scratch(table, which);
    if (table->plan->real) {
        const gridfit_view apart = {first, view->type, 1, weights.count, 0, view->col_stride};
        gridfit_view_pack(&apart, buffer, 0);
        weights.data = buffer;
    } else {
        weights.data =
            gridfit_view_integers(view, row - table->tile.top, 0, weights.count, (int32_t *)buffer);
        weights.type = GRIDFIT_I32;
    }
    return weights;
}

/* The weights of any row of the view, in the columns of the tile, if they lie together. */
static gridfit_ahead gridfit_table_ahead(const gridfit_table *table, int32_t row) {
    const gridfit_view *view = &table->plan->weights;
    gridfit_ahead ahead = {NULL, 0};
    if (row < view->rows && view->col_stride == gridfit_type_size(view->type)) {
        ahead.next = gridfit_view_at(view, row, table->cells.left);
        ahead.bytes = (ptrdiff_t)((table->cells.right - table->cells.left) * view->col_stride);
    }
    return ahead;
}

static void gridfit_table_widen(const gridfit_table *table, int32_t row, gridfit_range *range) {
    const gridfit_weight_row weights =
        gridfit_table_weights(table, row, GRIDFIT_ROW_GATHERED, true);
    GRIDFIT_CALL_WIDEST(range)(&weights, range);
}

gridfit_range gridfit_table_range(const gridfit_table *table, gridfit_meter *meter) {
    gridfit_range range = {GRIDFIT_INFINITY, -GRIDFIT_INFINITY, false};
    const int32_t work = (table->cells.right - table->cells.left) / 8 + 1;
    int32_t row = table->cells.top;
    do {
        /* The processor does not foresee rows that lie apart in memory. */
        if (table->plan->tile_cols < table->plan->cols) {
            gridfit_ahead_fetch_all(gridfit_table_ahead(table, row + 2));
        }
        gridfit_table_widen(table, row, &range);
    } while (++row < table->cells.bottom && gridfit_meter_spend(meter, work));
    return range;
}

bool gridfit_table_guess(gridfit_table *table, gridfit_range *range) {
    const gridfit_scan_plan *plan = table->plan;
    const int64_t reach = gridfit_lanes_span(32, plan->most_area) / 2;
    /* Bytes are not checked against the guess, so it must hold all their values. */
    if (plan->real || plan->summing != GRIDFIT_SUM_RUNNING || reach <= UINT8_MAX) {
        return false;
    }
    gridfit_range first = {GRIDFIT_INFINITY, -GRIDFIT_INFINITY, false};
    gridfit_table_widen(table, table->cells.top, &first);
    const int64_t middle = (int64_t)(first.least + first.most) / 2;
    range->least = (double)gridfit_max64(middle - reach, INT32_MIN);
    range->most = (double)gridfit_min64(middle + reach, INT32_MAX);
    range->holes = false;
    table->guessed = true;
    return true;
}

static gridfit_lane_grid gridfit_table_grid(const gridfit_table *table, unsigned char *lanes,
                                            int32_t log_size) {
    gridfit_lane_grid grid = {NULL, log_size, GRIDFIT_CALL_WIDEST(lanes_of)(log_size)};
    grid.origin = lanes + ((table->plan->stride + GRIDFIT_TABLE_MARGIN) << log_size);
    return grid;
}

/* The narrowest lanes that are of use. Nothing is gained once a chunk spans the tile, except that
 * the prefilter needs lanes of at most 16 bits. */
static int32_t gridfit_table_narrowest(const gridfit_table *table) {
    const int32_t cols = table->tile.right - table->tile.left;
    if (table->plan->summing == GRIDFIT_SUM_RUNNING) {
        return 2;
    }
    return (cols <= GRIDFIT_CHUNK_BYTES / 2) +
           (cols <= GRIDFIT_CHUNK_BYTES / 4 && !table->plan->prefilter);
}

void gridfit_table_scale(gridfit_table *table, gridfit_scale scale) {
    const gridfit_scan_plan *plan = table->plan;
    const uint64_t most = scale.span * plan->most_area;
    /* With the eighth to spare of gridfit_lanes_span. */
    const int32_t bits = scale.limb.wide ? 64 : gridfit_highest_bit((most + most / 8) | 1) + 1;
    const int32_t narrowest = gridfit_table_narrowest(table);
    table->scale = scale;
    table->unfit = false;
    table->peak = 0;
    table->stems.least = 0;
    GRIDFIT_ZERO(table->filled);
    const int32_t exact =
        gridfit_max((bits > 8) + (bits > 16) + (bits > 32),
                    plan->summing == GRIDFIT_SUM_CORNERS ? 2 : narrowest); /* see sum_across */
    table->exact = gridfit_table_grid(table, table->exact_lanes, exact);
    table->screen.kernels = NULL;
    for (int32_t log_size = narrowest; plan->purpose != GRIDFIT_TO_WRITE && log_size < 2;
         log_size++) {
        const int32_t width = 8 << log_size;
        if (exact > log_size && plan->most_terms <= (1 << width) / GRIDFIT_SCREEN_ERROR) {
            table->screen = gridfit_table_grid(table, table->screen_lanes, log_size);
            table->screen_shift = 0;
            while ((most >> table->screen_shift) + plan->most_terms + 1 >= (1U << width)) {
                table->screen_shift++;
            }
            break;
        }
    }
}

/* ---- Filling the integers ---- */

/* Lanes in a row: enough for whole chunks, and for the prefilter. Past the weights, each is 0. */
static int32_t gridfit_table_width(const gridfit_table *table) {
    const int32_t chunk = gridfit_chunk_lanes(gridfit_table_coarsest(table));
    return ((table->tile.right - table->tile.left + chunk - 1) & -chunk) + table->plan->reach_cols +
           table->plan->prefilter * GRIDFIT_STEM_LANES;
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

/* Cuts the scale's limb from a row of real weights, as the kernel `cut_limbs` does. */
static void gridfit_table_cut(gridfit_table *table, int32_t row, const void *above, void *to) {
    gridfit_weight_row weights = gridfit_table_weights(table, row, GRIDFIT_ROW_GATHERED, false);
    const gridfit_scale *scale = &table->scale;
    if (scale->holes) {
        double *filled = (double *)gridfit_table_scratch(table, GRIDFIT_ROW_FILLED);
        GRIDFIT_CALL_WIDEST(fill_holes)(&weights, scale->limb.kind == GRIDFIT_LIMB_HOLES, filled);
        weights.data = filled;
        weights.type = GRIDFIT_F64;
    }
    table->unfit |=
        !GRIDFIT_CALL_WIDEST(cut_limbs)(&weights, &scale->limb, (const uint64_t *)above, to);
}

/* Where a row of real weights is kept as integers. Running sums need it again when it leaves, so
 * they keep a ring of such rows below their own two. */
static void *gridfit_table_converted(const gridfit_table *table, int32_t row) {
    const gridfit_scan_plan *plan = table->plan;
    if (plan->summing != GRIDFIT_SUM_RUNNING) {
        return gridfit_table_scratch(table, GRIDFIT_ROW_ENTERING);
    }
    const ptrdiff_t size = table->scale.limb.wide ? 8 : 4;
    return table->exact_lanes + plan->stride * (16 + row % (plan->reach_rows + 2) * size);
}

/* Running sums in lanes of 32 bits take packed bytes as they are. */
static int32_t gridfit_table_integer_size(const gridfit_table *table) {
    const gridfit_scan_plan *plan = table->plan;
    if (plan->weights.type == GRIDFIT_U8 && table->source.col_stride == 1 &&
        plan->summing == GRIDFIT_SUM_RUNNING && table->exact.log_size == 2) {
        return 1;
    }
    return table->scale.limb.wide ? 8 : 4;
}

/* Returns a row of weights as integers of that size. It is entering the sums or else leaving. */
static const void *gridfit_table_integers(gridfit_table *table, int32_t row, bool entering) {
    const gridfit_scale *scale = &table->scale;
    if (!table->plan->real) {
        const int32_t which = entering ? GRIDFIT_ROW_ENTERING : GRIDFIT_ROW_LEAVING;
        return gridfit_table_weights(table, row, which, gridfit_table_integer_size(table) == 1)
            .data;
    }
    void *to = gridfit_table_converted(table, row);
    if (entering && scale->limb.kind != GRIDFIT_LIMB_NONE) {
        gridfit_table_cut(table, row, NULL, to);
    } else if (entering) {
        const gridfit_weight_row weights =
            gridfit_table_weights(table, row, GRIDFIT_ROW_GATHERED, false);
        GRIDFIT_CALL_WIDEST(round_reals)(&weights, &scale->rounding, (int32_t *)to);
    }
    return to;
}

/* Adds the weights of a row to the sums down the columns, and subtracts those of the row `leaving`
 * unless that is above the tile. It checks the row that it adds against a guessed range. */
static void gridfit_table_slide(gridfit_table *table, void *to, const void *from, int32_t row,
                                int32_t leaving) {
    const gridfit_loading how = gridfit_table_loading(table);
    const int32_t size = gridfit_table_integer_size(table);
    const void *in = gridfit_table_integers(table, row, true);
    const void *out = gridfit_table_scratch(table, GRIDFIT_ROW_ZEROS);
    if (leaving >= table->tile.top) {
        out = gridfit_table_integers(table, leaving, false);
    }
    const gridfit_slide slide = {how.flip ? out : in, how.flip ? in : out, size, how.count,
                                 table->exact.log_size == 3};
    const int64_t lowest =
        how.flip ? -table->scale.worst - (int64_t)table->scale.span : table->scale.worst;
    const uint32_t above = GRIDFIT_CALL_WIDEST(slide)(to, from, &slide, in, (uint32_t)lowest);
    table->unfit |= table->guessed && above > table->scale.span;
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

/* Starts each column at minus the scale's worst weight for each row of the rectangle, so that the
 * weights can be added as they are, and adds all the rows of the first window but its last. */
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
    GRIDFIT_CALL_WIDEST(sum_across)(to, &slide, 0, none);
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
    return GRIDFIT_CALL_WIDEST(sum_across)(row, &slide, start,
                                           gridfit_table_ahead(table, last + 1));
}

static bool gridfit_table_fill_running(gridfit_table *table, int32_t top, uint64_t least,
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
            table->filled =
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
    unsigned char *exact = gridfit_table_row(table, &table->exact, row);
    void *to = exact;
    const void *from = gridfit_table_row(table, &table->exact, -1);
    if (summing == GRIDFIT_SUM_COLUMNS) {
        from = gridfit_table_row(table, &table->exact, row - 1);
    } else if (summing == GRIDFIT_SUM_CORNERS) {
        to = gridfit_table_columns(table, row);
        from = gridfit_table_columns(table, row - 1);
    }
    if (table->scale.limb.wide) {
        gridfit_table_cut(table, table->tile.top + row, from, to);
    } else {
        const void *weights = gridfit_table_integers(table, table->tile.top + row, true);
        table->exact.kernels->load(to, from, (const int32_t *)weights, &how);
    }
    if (summing == GRIDFIT_SUM_CORNERS) {
        gridfit_table_across(table, exact, to, width);
    } else if (width > how.count) {
        memset(exact + ((size_t)how.count << table->exact.log_size), 0,
               (size_t)(width - how.count) << table->exact.log_size);
    }
}

static void gridfit_table_fill_tile(gridfit_table *table, gridfit_meter *meter) {
    const int32_t width = gridfit_table_width(table);
    const int32_t rows = table->cells.bottom - table->cells.top;
    if (table->plan->summing == GRIDFIT_SUM_CORNERS) {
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
            GRIDFIT_CALL_WIDEST(narrow)
            (screen, table->screen.log_size, exact, table->exact.log_size, width,
             table->screen_shift);
        }
    }
}

bool gridfit_table_fill(gridfit_table *table, int32_t top, uint64_t least, gridfit_meter *meter) {
    bool left = true;
    if (table->plan->summing == GRIDFIT_SUM_RUNNING) {
        left = gridfit_table_fill_running(table, top, least, meter);
    } else if (gridfit_bounds_empty(table->filled)) {
        table->filled = table->tile;
        gridfit_table_fill_tile(table, meter);
    }
    return left && !meter->stopped && !table->unfit;
}
