#include "solve/exact/find/restarts.h"

#include "core/base/check.h"
#include "solve/exact/find/dive.h"

typedef struct gridfit_restarts {
    gridfit_dive dive; /* first, so that its callbacks and `keep` can find the rest */
    uint64_t dives;
    int64_t *urgency;    /* of each supply */
    int32_t fewest_open; /* at any dead end of this dive */
    uint32_t *used;      /* of each supply, there */
} gridfit_restarts;

static int64_t gridfit_restarts_favour(const gridfit_dive *dive, uint32_t supply) {
    return ((const gridfit_restarts *)dive)->urgency[supply];
}

static void gridfit_restarts_fail(gridfit_dive *dive) {
    gridfit_restarts *restarts = (gridfit_restarts *)dive;
    const gridfit_partial *partial = &dive->cover.partial;
    if (partial->open_count < restarts->fewest_open) {
        restarts->fewest_open = partial->open_count;
        memcpy(restarts->used, partial->used,
               partial->puzzle->supply_count * sizeof *partial->used);
    }
}

/* Pieces that were left over where the last dive got furthest go earlier in the next. */
static void gridfit_restarts_next(gridfit_restarts *restarts) {
    const gridfit_puzzle *puzzle = restarts->dive.cover.partial.puzzle;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        const int64_t left = (int64_t)puzzle->supplies[i].least - restarts->used[i];
        restarts->urgency[i] += gridfit_clamp64(left, 0, GRIDFIT_RESTARTS_LEFT_OVER) *
                                (GRIDFIT_WHOLE / GRIDFIT_RESTARTS_URGE_PART);
    }
    gridfit_cover_rewind(&restarts->dive.cover);
    restarts->fewest_open = INT32_MAX;
    restarts->dive.patience = GRIDFIT_RESTARTS_PATIENCE * gridfit_luby(++restarts->dives);
}

static gridfit_status gridfit_restarts_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_restarts *restarts = (gridfit_restarts *)state;
    for (;;) {
        switch (gridfit_dive_run(&restarts->dive, meter, until)) {
        case GRIDFIT_DIVE_PAUSED: return GRIDFIT_STOPPED;
        case GRIDFIT_DIVE_COVERED: return GRIDFIT_OK;
        case GRIDFIT_DIVE_EXHAUSTED: return GRIDFIT_NO_FIT;
        default: gridfit_restarts_next(restarts);
        }
    }
}

static gridfit_status gridfit_restarts_open(gridfit_attempt *attempt) {
    const gridfit_puzzle *puzzle = attempt->puzzle;
    gridfit_restarts *restarts = GRIDFIT_TAKE(&attempt->arena, gridfit_restarts, 1);
    if (!restarts) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = restarts;
    restarts->urgency = GRIDFIT_TAKE(&attempt->arena, int64_t, puzzle->supply_count);
    restarts->used = GRIDFIT_TAKE(&attempt->arena, uint32_t, puzzle->supply_count);
    GRIDFIT_TRY(gridfit_dive_open(&restarts->dive, attempt, GRIDFIT_RESTARTS_TRAIL));
    restarts->dive.favour = gridfit_restarts_favour;
    restarts->dive.fail = gridfit_restarts_fail;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        restarts->urgency[i] =
            (int64_t)puzzle->supplies[i].area * (GRIDFIT_WHOLE / GRIDFIT_RESTARTS_AREA_PART);
    }
    gridfit_restarts_next(restarts);
    return GRIDFIT_OK;
}

gridfit_method gridfit_restarts_method(void) {
    const gridfit_method method = {gridfit_restarts_open, NULL, gridfit_restarts_run,
                                   gridfit_partial_keep, NULL};
    return method;
}
