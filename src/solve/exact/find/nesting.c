#include "solve/exact/find/nesting.h"

#include "core/base/check.h"
#include "solve/exact/find/dive.h"
#include "solve/local/construct.h"
#include "solve/local/oriented.h"
#include "solve/local/ruin_recreate.h"

typedef struct gridfit_nesting {
    gridfit_tiling *tiling;
    gridfit_rules rules;
    gridfit_instance instance;
    gridfit_workspace workspace;
    uint64_t constructions;
    int64_t patience; /* steps of ruin and recreate that are left before the next */
} gridfit_nesting;

static gridfit_status gridfit_nesting_keep(void *state) {
    gridfit_nesting *nesting = (gridfit_nesting *)state;
    gridfit_tiling *tiling = nesting->tiling;
    gridfit_solution *solution = &nesting->workspace.saved;
    gridfit_workspace_save(&nesting->workspace, solution);
    for (uint32_t item = 0; item < nesting->instance.items; item++) {
        gridfit_placement placement = {gridfit_instance_footprint(&nesting->instance, item)->piece,
                                       0, solution->poses[item]};
        placement.pose.row += tiling->options.margin;
        placement.pose.col += tiling->options.margin;
        GRIDFIT_TRY(gridfit_tiling_keep(tiling, placement));
    }
    return GRIDFIT_OK;
}

static void gridfit_nesting_construct(gridfit_nesting *nesting) {
    gridfit_workspace *workspace = &nesting->workspace;
    const int32_t most =
        (int32_t)gridfit_min64(nesting->instance.footprint_count, GRIDFIT_NESTING_LOOKAHEAD);
    gridfit_construct_once(workspace, nesting->rules.room_rows, nesting->rules.room_cols,
                           1 + gridfit_roll(&workspace->random, most));
    nesting->patience = GRIDFIT_NESTING_PATIENCE * (int64_t)nesting->instance.items *
                        gridfit_luby(++nesting->constructions);
}

static gridfit_status gridfit_nesting_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_nesting *nesting = (gridfit_nesting *)state;
    nesting->workspace.meter = meter;
    while (gridfit_turn_lasts(meter, until)) {
        if (nesting->patience-- > 0) {
            gridfit_ruin_recreate(&nesting->workspace, 1);
        } else {
            gridfit_nesting_construct(nesting);
        }
        if (nesting->workspace.penalty == 0) {
            return GRIDFIT_OK;
        }
    }
    return GRIDFIT_STOPPED;
}

/* The room lies inside the margin, and is longer by the gap that each footprint carries. */
static gridfit_rules gridfit_nesting_rules(const gridfit_tiling *tiling) {
    gridfit_rules rules = gridfit_rules_none();
    rules.gap = tiling->options.gap;
    rules.room_rows = tiling->board->cells.rows - 2 * tiling->options.margin + rules.gap;
    rules.room_cols = tiling->board->cells.cols - 2 * tiling->options.margin + rules.gap;
    return rules;
}

/* A taken cell has a footprint too: itself, and the gap below and to its right. */
static gridfit_status gridfit_nesting_block(gridfit_nesting *nesting, gridfit_arena *arena) {
    const gridfit_tiling *tiling = nesting->tiling;
    const gridfit_bits *taken = &tiling->board->cells;
    const int32_t gap = tiling->options.gap;
    if (tiling->board->taken == 0) {
        return GRIDFIT_OK;
    }
    gridfit_arena passing = gridfit_arena_of(&arena->allocator);
    const gridfit_bits smeared = gridfit_bits_take(&passing, taken->rows + gap, taken->cols + gap);
    const gridfit_cell corner = {tiling->options.margin, tiling->options.margin};
    if (smeared.words) {
        gridfit_bits_paint(&smeared, taken, 0, 0, true);
        gridfit_bits_smear(&smeared, gap);
        gridfit_workspace_block(&nesting->workspace, &smeared, corner, arena);
    }
    const bool failed = passing.failed || arena->failed;
    gridfit_arena_release(&passing);
    return failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_OK;
}

static gridfit_status gridfit_nesting_open(gridfit_attempt *attempt) {
    gridfit_tiling *tiling = attempt->tiling;
    gridfit_nesting *nesting = GRIDFIT_TAKE(&attempt->arena, gridfit_nesting, 1);
    const gridfit_piece *pieces = gridfit_kinds_pieces(&tiling->kinds, false, &attempt->arena);
    if (attempt->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = nesting;
    nesting->tiling = tiling;
    nesting->rules = gridfit_nesting_rules(tiling);
    gridfit_instance *instance = &nesting->instance;
    GRIDFIT_TRY(gridfit_instance_open(instance, pieces, tiling->kinds.count, 0, &nesting->rules,
                                      &tiling->meter));
    if (instance->oversized > 0 || instance->items == 0) {
        return GRIDFIT_ERROR_LIMIT;
    }
    GRIDFIT_TRY(gridfit_instance_make_footprints(instance, &tiling->meter));
    GRIDFIT_TRY(gridfit_instance_orient(instance, &tiling->meter));
    gridfit_workspace_open(&nesting->workspace, instance, &attempt->arena, attempt->seed);
    GRIDFIT_TRY(attempt->arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_OK);
    GRIDFIT_TRY(gridfit_workspace_reserve(&nesting->workspace, nesting->rules.room_rows,
                                          nesting->rules.room_cols));
    return gridfit_nesting_block(nesting, &attempt->arena);
}

static void gridfit_nesting_close(void *state) {
    gridfit_nesting *nesting = (gridfit_nesting *)state;
    gridfit_workspace_close(&nesting->workspace);
    gridfit_instance_close(&nesting->instance);
}

gridfit_method gridfit_nesting_method(void) {
    const gridfit_method method = {gridfit_nesting_open, NULL, gridfit_nesting_run,
                                   gridfit_nesting_keep, gridfit_nesting_close};
    return method;
}
