#include "core/window/scan.h"

#include "core/base/tasks.h"
#include "core/base/view.h"
#include "core/window/ranking.h"
#include "core/window/table.h"

/* Terms times rows in one call of a kernel: few enough to heed the budget. */
#define GRIDFIT_SEEK_WORK 65536

typedef struct gridfit_scanner {
    gridfit_ranking ranking;
    gridfit_bits legal; /* with a filter, the legal positions of the tile for the form in hand */
    unsigned char apart[64]; /* keeps two workers' rankings out of one cache line */
} gridfit_scanner;

typedef struct gridfit_scanning {
    const gridfit_scan *scan;
    gridfit_scan_plan plan;
    gridfit_table *tables;
    gridfit_scanner *scanners;
    uint32_t workers;
} gridfit_scanning;

/* One form on one loaded tile. */
typedef struct gridfit_pass {
    const gridfit_table *table;
    const gridfit_form *form;
    uint32_t index;
    gridfit_ranking *ranking;
    const gridfit_bits *legal; /* NULL without a filter */
    gridfit_meter *meter;
    gridfit_bounds positions;
    uint64_t offset, most;
} gridfit_pass;

/* The least sum that can enter the ranking from (row, col) on; above `most` if none can. */
static uint64_t gridfit_pass_least(const gridfit_pass *pass, int32_t row, int32_t col) {
    const uint64_t key = gridfit_ranking_least(pass->ranking, pass->index, row, col);
    return key > pass->offset ? key - pass->offset : 0;
}

/* The first row of `part` in which a grid's sums reach `least`, or its bottom. */
static int32_t gridfit_pass_seek(const gridfit_pass *pass, const gridfit_lane_grid *grid,
                                 gridfit_bounds part, uint64_t bias, uint64_t least,
                                 uint64_t *sums) {
    const gridfit_terms *terms = &pass->form->terms;
    const int32_t step = GRIDFIT_SEEK_WORK / terms->count + 1;
    for (int32_t row = part.top; row < part.bottom; row += step) {
        const int32_t rows = gridfit_min(step, part.bottom - row);
        const int32_t passed =
            grid->seek(terms, gridfit_table_at(pass->table, grid, row, part.left),
                       pass->table->plan->stride, rows, bias, least, sums);
        if (!gridfit_meter_spend(pass->meter, (int64_t)terms->count * (passed + 1))) {
            break;
        }
        if (passed < rows) {
            return row + passed;
        }
    }
    return part.bottom;
}

static void gridfit_pass_offer(const gridfit_pass *pass, gridfit_bounds part, uint64_t least,
                               const uint64_t *sums) {
    const gridfit_bounds tile = pass->table->tile;
    /* From the right, since on a slope up to the right each window would displace the last. */
    for (int32_t col = part.right - 1; col >= part.left; col--) {
        const uint64_t sum = sums[col - part.left];
        if (sum >= least &&
            (!pass->legal || gridfit_bits_get(pass->legal, part.top - tile.top, col - tile.left))) {
            const gridfit_ranked window = {sum + pass->offset, pass->index, part.top, col};
            gridfit_ranking_offer(pass->ranking, window);
            least = gridfit_pass_least(pass, part.top, part.left);
        }
    }
    gridfit_meter_spend(pass->meter, part.right - part.left);
}

static void gridfit_pass_exact(const gridfit_pass *pass, gridfit_bounds area) {
    const gridfit_lane_grid *grid = &pass->table->exact;
    uint64_t sums[GRIDFIT_CHUNK_BYTES];
    for (int32_t col = area.left; col < area.right; col += gridfit_chunk_lanes(grid)) {
        gridfit_bounds part = {area.top, col, area.bottom,
                               gridfit_min(col + gridfit_chunk_lanes(grid), area.right)};
        for (; part.top < part.bottom; part.top++) {
            const uint64_t least = gridfit_pass_least(pass, part.top, col);
            part.top = least > pass->most ? part.bottom
                                          : gridfit_pass_seek(pass, grid, part, 0, least, sums);
            if (part.top < part.bottom) {
                gridfit_pass_offer(pass, part, least, sums);
            }
        }
    }
}

/* One chunk of the screen. Where it lets row after row through, it is consulted ever less. */
static void gridfit_pass_screen(const gridfit_pass *pass, gridfit_bounds part) {
    const gridfit_table *table = pass->table;
    int32_t rows = 1;
    while (part.top < part.bottom) {
        const uint64_t least = gridfit_pass_least(pass, part.top, part.left);
        if (least > pass->most) {
            return;
        }
        gridfit_bounds doubtful = part;
        doubtful.top = gridfit_pass_seek(pass, &table->screen, part, pass->form->terms.added,
                                         least >> table->screen_shift, NULL);
        rows = doubtful.top == part.top ? 2 * rows : 1;
        part.top = doubtful.bottom = gridfit_min(doubtful.top + rows, part.bottom);
        gridfit_pass_exact(pass, doubtful);
    }
}

/* Whether a row of the columns of `part` may hold a legal position. */
static bool gridfit_pass_row_open(const gridfit_pass *pass, gridfit_bounds part, int32_t row) {
    const gridfit_bounds tile = pass->table->tile;
    uint64_t any = 0;
    for (int32_t col = part.left; col < part.right; col += GRIDFIT_STRIP) {
        any |= gridfit_bits_strip(pass->legal, (col - tile.left) >> 6)[row - tile.top];
    }
    return any != 0;
}

/* The next stretch of rows of `part` that may hold a legal position; it may be empty. */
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

static void gridfit_pass_run(const gridfit_pass *pass, int32_t top, int32_t bottom) {
    const gridfit_table *table = pass->table;
    const int32_t lanes = gridfit_chunk_lanes(table->screen.seek ? &table->screen : &table->exact);
    for (int32_t col = pass->positions.left; col < pass->positions.right; col += lanes) {
        gridfit_bounds rest = {top, col, bottom, gridfit_min(col + lanes, pass->positions.right)};
        while (rest.top < rest.bottom && !pass->meter->stopped) {
            const gridfit_bounds stretch = gridfit_pass_stretch(pass, rest);
            (table->screen.seek ? gridfit_pass_screen : gridfit_pass_exact)(pass, stretch);
            rest.top = stretch.bottom;
        }
    }
}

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

static void gridfit_scanning_tile(void *context, int64_t index, uint32_t worker,
                                  gridfit_meter *meter) {
    const gridfit_scanning *scanning = (const gridfit_scanning *)context;
    const gridfit_bounds tile = gridfit_scan_tile(&scanning->plan, index);
    gridfit_scanner *scanner = &scanning->scanners[worker];
    gridfit_table *table = &scanning->tables[worker];
    bool loaded = false;
    for (uint32_t i = 0; i < scanning->plan.count && gridfit_meter_spend(meter, 4); i++) {
        const gridfit_form *form = &scanning->plan.forms[i];
        gridfit_pass pass = {
            table,
            form,
            i,
            &scanner->ranking,
            scanning->scan->filter ? &scanner->legal : NULL,
            meter,
            gridfit_bounds_meet(tile, gridfit_bounds_of(0, 0, form->rows, form->cols)),
            0,
            0};
        if (gridfit_bounds_empty(pass.positions) ||
            (pass.legal && !gridfit_pass_filter(&pass, scanning->scan))) {
            continue;
        }
        loaded =
            loaded || gridfit_table_load(table, tile, gridfit_ranking_last(pass.ranking), meter);
        if (loaded) {
            pass.offset = gridfit_table_offset(table, form);
            pass.most = gridfit_table_most(table, form);
            /* The last row first, or on a slope each row in turn would displace the one above. */
            gridfit_pass_run(&pass, pass.positions.bottom - 1, pass.positions.bottom);
            gridfit_pass_run(&pass, pass.positions.top, pass.positions.bottom - 1);
        }
    }
}

static bool gridfit_scanning_staff(gridfit_scanning *scanning, size_t wanted) {
    gridfit_scan_plan *plan = &scanning->plan;
    scanning->scanners = GRIDFIT_TAKE(&plan->arena, gridfit_scanner, scanning->workers);
    for (uint32_t i = 0; scanning->scanners && i < scanning->workers; i++) {
        gridfit_scanner *scanner = &scanning->scanners[i];
        scanner->ranking.heap = GRIDFIT_TAKE(&plan->arena, gridfit_ranked, wanted);
        scanner->ranking.capacity = wanted;
        if (scanning->scan->filter) {
            scanner->legal = gridfit_bits_take(&plan->arena, plan->tile_rows, plan->tile_cols);
        }
    }
    scanning->tables = gridfit_tables_make(plan, scanning->workers, scanning->scan->smallest, true);
    return scanning->scanners && scanning->tables;
}

static gridfit_status gridfit_scanning_report(const gridfit_scanning *scanning,
                                              gridfit_window *windows, size_t *found) {
    gridfit_ranking *ranking = &scanning->scanners[0].ranking;
    for (uint32_t worker = 1; worker < scanning->workers; worker++) {
        const gridfit_ranking *other = &scanning->scanners[worker].ranking;
        for (size_t i = 0; i < other->count; i++) {
            gridfit_ranking_offer(ranking, other->heap[i]);
        }
    }
    if (ranking->count == 0) {
        return GRIDFIT_NO_FIT;
    }
    gridfit_ranking_sort(ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        const gridfit_ranked ranked = ranking->heap[i];
        const gridfit_form *form = &scanning->plan.forms[ranked.form];
        const gridfit_window window = {
            0, 0, form->piece, {ranked.row, ranked.col, form->orientation}};
        windows[i] = window;
        gridfit_key_window(ranked.key, gridfit_view_is_real(scanning->scan->weights),
                           scanning->scan->smallest, &windows[i]);
    }
    *found = ranking->count;
    return GRIDFIT_OK;
}

gridfit_status gridfit_scan_run(const gridfit_scan *scan, gridfit_meter *meter,
                                gridfit_window *windows, size_t wanted, size_t *found) {
    gridfit_scanning scanning;
    GRIDFIT_ZERO(scanning);
    scanning.scan = scan;
    gridfit_status status = gridfit_scan_plan_open(&scanning.plan, scan->weights, scan->pieces,
                                                   scan->count, scan->allow, meter);
    if (status == GRIDFIT_OK) {
        const int64_t tiles = gridfit_scan_tiles(&scanning.plan);
        scanning.workers = gridfit_workers(meter, tiles);
        if (!gridfit_scanning_staff(&scanning, wanted)) {
            status = GRIDFIT_ERROR_MEMORY;
        } else if (!gridfit_tasks_run(meter, tiles, gridfit_scanning_tile, &scanning)) {
            status = GRIDFIT_STOPPED;
        } else {
            status = gridfit_scanning_report(&scanning, windows, found);
        }
    }
    gridfit_tables_release(scanning.tables, scanning.workers);
    gridfit_arena_release(&scanning.plan.arena);
    return status;
}
