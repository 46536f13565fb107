#include "solve/exact/find/nesting.h"

#include "core/base/check.h"
#include "solve/exact/find/dive.h"
#include "solve/exact/find/greedy.h"
#include "solve/exact/find/nest.h"
#include "solve/local/construct.h"
#include "solve/local/ruin_recreate.h"

typedef struct gridfit_nesting {
    gridfit_nest nest;
    uint64_t constructions;
    int64_t patience; /* steps of ruin and recreate that are left before the next */
} gridfit_nesting;

static gridfit_status gridfit_nesting_keep(void *state) {
    gridfit_nest *nest = (gridfit_nest *)state;
    gridfit_workspace_save(&nest->workspace, &nest->workspace.saved);
    return gridfit_nest_keep(nest);
}

static void gridfit_nesting_construct(gridfit_nesting *nesting) {
    gridfit_workspace *workspace = &nesting->nest.workspace;
    const int32_t most =
        (int32_t)gridfit_min64(nesting->nest.instance.footprint_count, GRIDFIT_NESTING_LOOKAHEAD);
    gridfit_construct_once(workspace, nesting->nest.rules.room_rows, nesting->nest.rules.room_cols,
                           1 + gridfit_roll(&workspace->random, most));
    nesting->patience = GRIDFIT_NESTING_PATIENCE * (int64_t)nesting->nest.instance.items *
                        gridfit_luby(++nesting->constructions);
}

static gridfit_status gridfit_nesting_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_nesting *nesting = (gridfit_nesting *)state;
    nesting->nest.workspace.meter = meter;
    while (gridfit_turn_lasts(meter, until)) {
        if (nesting->patience-- > 0) {
            gridfit_ruin_recreate(&nesting->nest.workspace, 1);
        } else {
            gridfit_nesting_construct(nesting);
        }
        if (nesting->nest.workspace.penalty == 0) {
            return GRIDFIT_OK;
        }
    }
    return GRIDFIT_STOPPED;
}

/* The packer knows no zones, so the copies that have one stay where the greedy try puts them. */
static gridfit_status gridfit_nesting_fix_zones(gridfit_attempt *attempt, gridfit_nest *nest,
                                                gridfit_piece *pieces) {
    gridfit_tiling *tiling = attempt->tiling;
    const gridfit_status status = gridfit_tiling_fill_zones(tiling);
    GRIDFIT_TRY(status == GRIDFIT_NO_FIT ? GRIDFIT_ERROR_LIMIT : status);
    gridfit_placement *fixed =
        GRIDFIT_TAKE(&attempt->arena, gridfit_placement, tiling->found_count);
    GRIDFIT_TRY(fixed ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    for (size_t i = 0; i < tiling->found_count; i++) {
        fixed[i] = tiling->found[i];
        pieces[fixed[i].piece].least = pieces[fixed[i].piece].most = 0;
    }
    nest->fixed = fixed;
    nest->fixed_count = tiling->found_count;
    return GRIDFIT_OK;
}

static gridfit_status gridfit_nesting_open(gridfit_attempt *attempt) {
    gridfit_tiling *tiling = attempt->tiling;
    gridfit_nesting *nesting = GRIDFIT_TAKE(&attempt->arena, gridfit_nesting, 1);
    gridfit_piece *pieces = gridfit_kinds_pieces(&tiling->kinds, false, &attempt->arena);
    if (attempt->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = nesting;
    GRIDFIT_TRY(tiling->kinds.zoned ? gridfit_nesting_fix_zones(attempt, &nesting->nest, pieces)
                                    : GRIDFIT_OK);
    GRIDFIT_TRY(gridfit_nest_open(&nesting->nest, tiling, pieces, tiling->kinds.count));
    return nesting->nest.instance.oversized > 0
               ? GRIDFIT_ERROR_LIMIT
               : gridfit_nest_furnish(&nesting->nest, &attempt->arena, attempt->seed);
}

gridfit_method gridfit_nesting_method(void) {
    const gridfit_method method = {gridfit_nesting_open, NULL, gridfit_nesting_run,
                                   gridfit_nesting_keep, gridfit_nest_close};
    return method;
}
