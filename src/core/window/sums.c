/* The window at one pose, and at every position. */
#include "core/base/check.h"
#include "core/base/tasks.h"
#include "core/base/view.h"
#include "core/window/table.h"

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

/* False at a cell that no window may cover. */
static bool gridfit_run_add_reals(const gridfit_view *weights, int32_t row, int32_t begin,
                                  int32_t end, double *sum) {
    for (int32_t col = begin; col < end; col++) {
        const double weight = gridfit_view_real(weights, row, col);
        if (!gridfit_is_finite(weight)) {
            return false;
        }
        *sum += weight;
    }
    return true;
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
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&bits, &run);) {
        const gridfit_run at = {pose.row + run.row, pose.col + run.begin, pose.col + run.end};
        if (!gridfit_view_is_real(weights)) {
            sum.sum += gridfit_run_sum(weights, at.row, at.begin, at.end);
            sum.real_sum = (double)sum.sum;
        } else if (!gridfit_run_add_reals(weights, at.row, at.begin, at.end, &sum.real_sum)) {
            return GRIDFIT_OVERLAP;
        }
    }
    *window = sum;
    return GRIDFIT_OK;
}

typedef struct gridfit_summer {
    gridfit_scan_plan plan;
    gridfit_table *tables;
    void *sums;
} gridfit_summer;

static void gridfit_summer_chunk(const gridfit_summer *summer, const gridfit_table *table,
                                 int32_t row, int32_t col) {
    const gridfit_form *form = summer->plan.forms;
    const int32_t count = gridfit_min(gridfit_chunk_lanes(&table->exact), table->tile.right - col);
    const ptrdiff_t at = (ptrdiff_t)row * form->cols + col;
    uint64_t keys[GRIDFIT_CHUNK_BYTES];
    table->exact.seek(&form->terms, gridfit_table_at(table, &table->exact, row, col), 0, 1, 0, 0,
                      keys);
    if (gridfit_view_is_real(summer->plan.weights)) {
        for (int32_t i = 0; i < count; i++) {
            ((double *)summer->sums)[at + i] = keys[i] ? gridfit_key_real(keys[i]) : GRIDFIT_NAN;
        }
        return;
    }
    const int64_t worst = table->worst * form->shape->area;
    for (int32_t i = 0; i < count; i++) {
        ((int64_t *)summer->sums)[at + i] = worst + (int64_t)keys[i];
    }
}

static void gridfit_summer_tile(void *context, int64_t index, uint32_t worker,
                                gridfit_meter *meter) {
    const gridfit_summer *summer = (const gridfit_summer *)context;
    const gridfit_bounds tile = gridfit_scan_tile(&summer->plan, index);
    gridfit_table *table = &summer->tables[worker];
    if (!gridfit_table_load(table, tile, 0, meter)) {
        return;
    }
    const int32_t lanes = gridfit_chunk_lanes(&table->exact);
    const int64_t work = summer->plan.most_terms + lanes / 4;
    for (int32_t row = tile.top; row < tile.bottom; row++) {
        for (int32_t col = tile.left; col < tile.right && gridfit_meter_spend(meter, work);
             col += lanes) {
            gridfit_summer_chunk(summer, table, row, col);
        }
    }
}

static gridfit_status gridfit_summer_run(gridfit_summer *summer, size_t capacity,
                                         gridfit_meter *meter) {
    if (capacity < (size_t)summer->plan.rows * summer->plan.cols) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const int64_t tiles = gridfit_scan_tiles(&summer->plan);
    const uint32_t workers = gridfit_workers(meter, tiles);
    summer->tables = gridfit_tables_make(&summer->plan, workers, false, false);
    if (!summer->tables) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const bool finished = gridfit_tasks_run(meter, tiles, gridfit_summer_tile, summer);
    gridfit_tables_release(summer->tables, workers);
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
    const gridfit_piece piece = gridfit_piece_of(shape, 1);
    gridfit_summer summer;
    summer.sums = sums;
    gridfit_status status =
        gridfit_scan_plan_open(&summer.plan, weights, &piece, 1, GRIDFIT_ONLY(orientation), &meter);
    if (status == GRIDFIT_OK) {
        status = gridfit_summer_run(&summer, capacity, &meter);
    }
    gridfit_arena_release(&summer.plan.arena);
    return gridfit_meter_close(&meter, status);
}
