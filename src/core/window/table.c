#include "core/window/table.h"

#include "core/base/view.h"

#define GRIDFIT_KEY_ZERO ((uint64_t)1 << 63)
#define GRIDFIT_CACHE_LINE 64

/* A screen is of use while its error, a unit for each term, is this small a part of its range. */
#define GRIDFIT_SCREEN_ERROR 32

/* A block holds the exact lanes, the screen's lanes and one row of weights. Each grid has a row of
 * zeros above its first, for the terms that lie just outside a shape. */
static int64_t gridfit_table_lanes(const gridfit_scan_plan *plan) {
    return (int64_t)plan->stride * (1 + plan->tile_rows + plan->reach_rows);
}

static unsigned char *gridfit_table_part(const gridfit_table *table, int64_t bytes_a_lane) {
    unsigned char *aligned = table->block + (0 - (uintptr_t)table->block) % GRIDFIT_CACHE_LINE;
    return aligned + bytes_a_lane * gridfit_table_lanes(table->plan);
}

static gridfit_lane_grid gridfit_table_grid(const gridfit_table *table, int64_t bytes_before,
                                            int32_t log_size) {
    const ptrdiff_t origin = table->plan->stride + GRIDFIT_TABLE_MARGIN;
    const gridfit_lane_grid grid = {gridfit_table_part(table, bytes_before) + (origin << log_size),
                                    log_size, GRIDFIT_CALL(lanes_of)(log_size)->seek};
    return grid;
}

gridfit_table *gridfit_tables_make(gridfit_scan_plan *plan, uint32_t count, bool smallest,
                                   bool screening) {
    gridfit_table *tables = GRIDFIT_TAKE(&plan->arena, gridfit_table, count);
    for (uint32_t i = 0; tables && i < count; i++) {
        gridfit_table *table = &tables[i];
        table->plan = plan;
        table->smallest = smallest;
        table->screening = screening;
        table->block_size = GRIDFIT_CACHE_LINE + (8 + 2) * gridfit_table_lanes(plan) +
                            plan->stride * sizeof(int32_t);
        /* Not from the arena, which would touch the part that narrow lanes never need. */
        table->block = GRIDFIT_NEW(&plan->arena.allocator, unsigned char, table->block_size);
        if (!table->block) {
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

gridfit_bounds gridfit_scan_tile(const gridfit_scan_plan *plan, int64_t index) {
    const int32_t across = gridfit_steps(plan->cols, plan->tile_cols);
    const gridfit_bounds tile = gridfit_bounds_of((int32_t)(index / across) * plan->tile_rows,
                                                  (int32_t)(index % across) * plan->tile_cols,
                                                  plan->tile_rows, plan->tile_cols);
    return gridfit_bounds_meet(tile, gridfit_bounds_of(0, 0, plan->rows, plan->cols));
}

static const int32_t *gridfit_table_weights(const gridfit_table *table, int32_t row,
                                            int32_t count) {
    void *buffer = gridfit_table_part(table, 8 + 2);
    return gridfit_view_integers(table->plan->weights, row, table->tile.left, count,
                                 (int32_t *)buffer);
}

static void gridfit_table_choose_lanes(gridfit_table *table) {
    const gridfit_scan_plan *plan = table->plan;
    const uint64_t most = table->span * plan->most_area;
    /* An eighth to spare leaves room for the screen's error. */
    const int32_t bits = gridfit_highest_bit((most + most / 8) | 1) + 1;
    table->exact = gridfit_table_grid(table, 0, (bits > 8) + (bits > 16) + (bits > 32));
    table->screen.seek = NULL;
    for (int32_t log_size = 0; table->screening && log_size < 2; log_size++) {
        const int32_t width = 8 << log_size;
        if (bits > width && plan->most_terms <= (1 << width) / GRIDFIT_SCREEN_ERROR) {
            table->screen = gridfit_table_grid(table, 8, log_size);
            table->screen_shift = 0;
            while ((most >> table->screen_shift) + plan->most_terms + 1 >= (1U << width)) {
                table->screen_shift++;
            }
            break;
        }
    }
}

/* A weight so poor that no window with it could reach `least`, though all its others were `best`.
 */
static int64_t gridfit_hopeless_weight(const gridfit_scan_plan *plan, uint64_t least,
                                       int64_t best) {
    const int64_t area = best > 0 ? plan->most_area : plan->least_area;
    return (int64_t)(least - GRIDFIT_KEY_ZERO) - 1 - (area - 1) * best;
}

/* Poorer weights than a hopeless one are raised to it. That changes no window that matters, and the
 * range that is left often fits much narrower lanes. */
static void gridfit_table_measure(gridfit_table *table, int32_t bottom, uint64_t least,
                                  gridfit_loading *how, gridfit_meter *meter) {
    int32_t range[2] = {INT32_MAX, INT32_MIN};
    int32_t row = table->tile.top;
    do {
        GRIDFIT_CALL(range)(gridfit_table_weights(table, row, how->count), how->count, range);
    } while (++row < bottom && gridfit_meter_spend(meter, how->count / 16));
    const int64_t best = table->smallest ? -(int64_t)range[0] : range[1];
    table->worst = table->smallest ? -(int64_t)range[1] : range[0];
    if (least) {
        const int64_t hopeless = gridfit_hopeless_weight(table->plan, least, best);
        table->worst = gridfit_min64(gridfit_max64(table->worst, hopeless), best);
    }
    table->span = (uint64_t)(best - table->worst);
    how->flip = table->smallest ? -1 : 0; /* ~weight is -weight - 1, and cannot overflow */
    how->base = (int32_t)(table->worst + how->flip);
}

/* A row of a grid, where -1 is the row of zeros, from column -1 on. */
static unsigned char *gridfit_table_row(const gridfit_table *table, const gridfit_lane_grid *grid,
                                        int32_t row) {
    return grid->origin + (row * table->plan->stride - 1) * ((ptrdiff_t)1 << grid->log_size);
}

static void gridfit_table_load_integers(gridfit_table *table, int32_t rows, gridfit_loading how,
                                        gridfit_meter *meter) {
    const gridfit_lanes *lanes = GRIDFIT_CALL(lanes_of)(table->exact.log_size);
    const size_t size = (size_t)1 << table->exact.log_size;
    const bool summed = table->plan->summing != GRIDFIT_SUM_CELLS;
    for (int32_t row = -1; row < rows && gridfit_meter_spend(meter, how.width / 8); row++) {
        unsigned char *exact = gridfit_table_row(table, &table->exact, row);
        memset(exact, 0, row < 0 ? (1 + how.width) * size : size);
        if (row >= 0) {
            lanes->load(exact + size,
                        gridfit_table_row(table, &table->exact, summed ? row - 1 : -1) + size,
                        gridfit_table_weights(table, table->tile.top + row, how.count), &how);
        }
        if (table->screen.seek) {
            unsigned char *screen = gridfit_table_row(table, &table->screen, row);
            const size_t narrow_size = (size_t)1 << table->screen.log_size;
            memset(screen, 0, narrow_size);
            lanes->narrow[table->screen.log_size](screen + narrow_size, exact + size, how.width,
                                                  table->screen_shift);
        }
    }
}

/* Rounding is the same on both sides of zero, so negated weights give exactly negated sums. */
static void gridfit_table_load_reals(gridfit_table *table, int32_t rows, gridfit_loading how,
                                     gridfit_meter *meter) {
    table->exact = gridfit_table_grid(table, 0, 3);
    table->exact.seek = GRIDFIT_CALL(seek_reals);
    for (int32_t row = 0; row < rows && gridfit_meter_spend(meter, how.width); row++) {
        double *lanes = (double *)(void *)table->exact.origin + row * table->plan->stride;
        for (int32_t col = 0; col < how.width; col++) {
            const double weight =
                col < how.count ? gridfit_view_real(table->plan->weights, table->tile.top + row,
                                                    table->tile.left + col)
                                : GRIDFIT_NAN;
            lanes[col] = !gridfit_is_finite(weight) ? GRIDFIT_NAN
                         : table->smallest          ? -weight
                                                    : weight;
        }
    }
}

bool gridfit_table_load(gridfit_table *table, gridfit_bounds tile, uint64_t least,
                        gridfit_meter *meter) {
    const gridfit_scan_plan *plan = table->plan;
    const gridfit_view *weights = plan->weights;
    const int32_t chunks = gridfit_steps(tile.right - tile.left, GRIDFIT_CHUNK_BYTES);
    const int32_t rows = gridfit_min(tile.bottom + plan->reach_rows, weights->rows) - tile.top;
    gridfit_loading how = {0, 0, plan->summing == GRIDFIT_SUM_CORNERS,
                           gridfit_min(tile.right + plan->reach_cols, weights->cols) - tile.left,
                           chunks * GRIDFIT_CHUNK_BYTES + plan->reach_cols};
    table->tile = tile;
    if (gridfit_view_is_real(weights)) {
        gridfit_table_load_reals(table, rows, how, meter);
    } else {
        gridfit_table_measure(table, tile.top + rows, least, &how, meter);
        gridfit_table_choose_lanes(table);
        gridfit_table_load_integers(table, rows, how, meter);
    }
    return !meter->stopped;
}

uint64_t gridfit_table_offset(const gridfit_table *table, const gridfit_form *form) {
    const bool real = gridfit_view_is_real(table->plan->weights);
    return real ? 0 : GRIDFIT_KEY_ZERO + (uint64_t)(table->worst * form->shape->area);
}

uint64_t gridfit_table_most(const gridfit_table *table, const gridfit_form *form) {
    const bool real = gridfit_view_is_real(table->plan->weights);
    return real ? gridfit_real_key(GRIDFIT_INFINITY) : table->span * form->shape->area;
}

void gridfit_key_window(uint64_t key, bool real, bool smallest, gridfit_window *window) {
    if (real) {
        window->sum = 0;
        window->real_sum = smallest ? 0 - gridfit_key_real(key) : gridfit_key_real(key);
    } else {
        window->sum = (int64_t)(smallest ? GRIDFIT_KEY_ZERO - key : key - GRIDFIT_KEY_ZERO);
        window->real_sum = (double)window->sum;
    }
}
