/* The scan for the best windows.
 *
 * Threads take the tiles one at a time. For each tile a thread fills its own table, asks the filter
 * which positions are legal, and offers the windows of each form to its own ranking. The rankings
 * are merged at the end. Windows have a total order, so the threads do not change the answer. */
#include "core/window/window_scan.h"

#include "core/base/check.h"
#include "core/base/meter.h"

/* Scouting for more windows than this costs more than it spares. */
#define GRIDFIT_SCOUTS_MOST 4096

/* Asks the filter about the positions of a pass; false if none is legal. */
static bool gridfit_pass_filter(const gridfit_pass *pass, const gridfit_scan *scan) {
    const gridfit_bounds at = pass->positions;
    bool any = false;
    for (int32_t col = at.left; col < at.right; col += GRIDFIT_STRIP) {
        uint64_t *words = gridfit_bits_strip(pass->legal, (col - at.left) >> 6);
        if (scan->filter(scan->context, pass->form->shape, pass->form->orientation, col >> 6,
                         at.top, at.bottom - at.top, words, pass->meter)) {
            any = true;
        } else {
            memset(words, 0, (size_t)(at.bottom - at.top) * sizeof *words);
        }
    }
    return any;
}

static void gridfit_pass_scale(const gridfit_pass *pass, const gridfit_range *known) {
    gridfit_table *table = pass->table;
    gridfit_range range;
    gridfit_table_pack(table);
    if (known) {
        range = *known;
    } else if (!gridfit_table_guess(table, &range)) {
        range = gridfit_table_range(table, pass->meter);
    }
    gridfit_table_scale(table, gridfit_scale_of(table->plan, range, table->smallest,
                                                gridfit_ranking_last(pass->ranking)));
}

/* Offers the windows at some positions to a worker's ranking, unless the table becomes unfit. */
static void gridfit_scanning_visit(const gridfit_scanning *scanning, gridfit_bounds tile,
                                   const gridfit_range *range, uint32_t worker,
                                   gridfit_meter *meter) {
    const gridfit_scan_plan *plan = &scanning->plan;
    gridfit_scanner *scanner = &scanning->scanners[worker];
    gridfit_pass pass;
    pass.table = &scanning->tables[worker];
    pass.legal = scanning->scan->filter ? &scanner->legal : NULL;
    pass.ranking = &scanner->ranking;
    pass.scouts = &scanner->scouts;
    pass.meter = meter;
    gridfit_table_open(pass.table, tile);
    bool unscaled = true;
    for (pass.index = 0; pass.index < plan->count && gridfit_meter_spend(meter, 4); pass.index++) {
        pass.form = &plan->forms[pass.index];
        pass.positions =
            gridfit_bounds_meet(tile, gridfit_bounds_of(0, 0, pass.form->rows, pass.form->cols));
        if (gridfit_bounds_empty(pass.positions) ||
            (scanning->scan->filter && !gridfit_pass_filter(&pass, scanning->scan))) {
            continue;
        }
        if (unscaled) {
            gridfit_pass_scale(&pass, range);
            unscaled = false;
        }
        gridfit_pass_run(&pass);
    }
}

static void gridfit_scanning_tile(void *context, int64_t index, uint32_t worker,
                                  gridfit_meter *meter) {
    const gridfit_scanning *scanning = (const gridfit_scanning *)context;
    const gridfit_table *table = &scanning->tables[worker];
    gridfit_bounds tile = gridfit_scan_tile(&scanning->plan, index);
    gridfit_scanning_visit(scanning, tile, NULL, worker, meter);
    if (table->unfit && !meter->stopped) { /* a guess failed */
        const gridfit_range range = gridfit_table_range(table, meter);
        tile.top = table->filled.top;
        gridfit_scanning_visit(scanning, tile, &range, worker, meter);
    }
}

static void gridfit_scanner_restart(gridfit_scanner *scanner, size_t wanted) {
    GRIDFIT_ASSERT(wanted > 0);
    scanner->ranking.count = 0;
    scanner->ranking.capacity = wanted;
    scanner->scouts.capacity = wanted <= GRIDFIT_SCOUTS_MOST ? wanted : 0;
}

gridfit_status gridfit_scanning_open(gridfit_scanning *scanning, const gridfit_scan *scan,
                                     size_t most, gridfit_meter *meter) {
    gridfit_scan_plan *plan = &scanning->plan;
    GRIDFIT_ZERO(*scanning);
    scanning->scan = scan;
    GRIDFIT_TRY(gridfit_scan_plan_open(plan, scan->weights, scan->pieces, scan->count, scan->allow,
                                       most > 1 ? GRIDFIT_TO_RANK : GRIDFIT_TO_PICK, !scan->filter,
                                       meter));
    const size_t scouts = plan->real ? (size_t)gridfit_min64(most, GRIDFIT_SCOUTS_MOST) : 0;
    scanning->workers = gridfit_workers(meter, gridfit_scan_tiles(plan));
    scanning->scanners = GRIDFIT_TAKE(&plan->arena, gridfit_scanner, scanning->workers);
    for (uint32_t i = 0; !plan->arena.failed && i < scanning->workers; i++) {
        gridfit_scanner *scanner = &scanning->scanners[i];
        scanner->ranking.heap = GRIDFIT_TAKE(&plan->arena, gridfit_ranked, most + scouts);
        scanner->scouts.heap = scanner->ranking.heap ? scanner->ranking.heap + most : NULL;
        if (scan->filter) {
            scanner->legal = gridfit_bits_take(&plan->arena, plan->tile_rows, plan->tile_cols);
        }
    }
    if (!plan->arena.failed) {
        scanning->tables = gridfit_tables_make(plan, scanning->workers, scan->smallest, meter);
    }
    return scanning->tables ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY;
}

void gridfit_scanning_close(gridfit_scanning *scanning) {
    gridfit_tables_release(scanning->tables, scanning->workers);
    gridfit_scan_plan_close(&scanning->plan);
}

const gridfit_ranking *gridfit_scanning_rank(gridfit_scanning *scanning, size_t wanted,
                                             gridfit_meter *meter) {
    for (uint32_t worker = 0; worker < scanning->workers; worker++) {
        gridfit_scanner_restart(&scanning->scanners[worker], wanted);
    }
    if (!gridfit_tasks_run(meter, gridfit_scan_tiles(&scanning->plan), gridfit_scanning_tile,
                           scanning)) {
        return NULL;
    }
    gridfit_ranking *ranking = &scanning->scanners[0].ranking;
    for (uint32_t worker = 1; worker < scanning->workers; worker++) {
        if (!gridfit_ranking_merge(ranking, &scanning->scanners[worker].ranking, meter)) {
            return NULL;
        }
    }
    return gridfit_ranking_sort(ranking, meter) ? ranking : NULL;
}

gridfit_ranked gridfit_scanning_best(const gridfit_scanning *scanning, gridfit_bounds positions,
                                     const gridfit_range *range, uint32_t worker,
                                     gridfit_meter *meter) {
    gridfit_scanner *scanner = &scanning->scanners[worker];
    gridfit_scanner_restart(scanner, 1);
    scanner->ranking.heap[0].key = 0;
    gridfit_scanning_visit(scanning, positions, range, worker, meter);
    return scanner->ranking.heap[0];
}

gridfit_window gridfit_scanning_window(const gridfit_scanning *scanning, gridfit_ranked ranked) {
    const gridfit_form *form = &scanning->plan.forms[ranked.form];
    gridfit_window window = {0, 0, form->piece, {ranked.row, ranked.col, form->orientation}};
    if (scanning->plan.transposed) {
        window.pose.orientation = gridfit_turn_then(form->orientation, GRIDFIT_TRANSPOSE);
    }
    gridfit_key_window(ranked.key, scanning->plan.real, scanning->scan->smallest, &window);
    return window;
}

gridfit_status gridfit_scan_run(const gridfit_scan *scan, gridfit_meter *meter,
                                gridfit_window *windows, size_t wanted, size_t *found) {
    gridfit_scanning scanning;
    gridfit_status status = gridfit_scanning_open(&scanning, scan, wanted, meter);
    if (status == GRIDFIT_OK) {
        const gridfit_ranking *ranking = gridfit_scanning_rank(&scanning, wanted, meter);
        if (!ranking) {
            status = GRIDFIT_STOPPED;
        } else if (ranking->count == 0) {
            status = GRIDFIT_NO_FIT;
        }
        for (size_t i = 0; status == GRIDFIT_OK && i < ranking->count; i++) {
            windows[i] = gridfit_scanning_window(&scanning, ranking->heap[i]);
            *found = i + 1;
        }
    }
    gridfit_scanning_close(&scanning);
    return status;
}
