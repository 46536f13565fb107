#include "solve/exact/best/stowing.h"

#include "core/base/check.h"
#include "solve/local/construct.h"
#include "solve/local/fill.h"
#include "solve/local/ruin_recreate.h"

/* Penalties have at most so many bits, which leaves the packer room to multiply them. */
#define GRIDFIT_PENALTY_BITS 24

/* What a copy is taken to gain. Weights are left to the incumbent to judge: here all are alike. */
static int64_t gridfit_stowing_gain(const gridfit_tiling *tiling, const gridfit_lot *lot) {
    const gridfit_scoring *scoring = &tiling->scoring;
    return scoring->weights ? (scoring->total > 0) * tiling->kinds.list[lot->kind].shape->area
                            : lot->gain;
}

/* A piece for the required copies of each kind, and then one for each lot, the densest first. The
 * lots past those that would fill the room get few copies: every item adds to the cost of a step.
 */
static void gridfit_stowing_list(const gridfit_stowing *stowing, const gridfit_tiling *tiling,
                                 gridfit_piece *pieces) {
    const gridfit_scoring *scoring = &tiling->scoring;
    int64_t left = stowing->room;
    int64_t items = GRIDFIT_MAX_ITEMS;
    for (uint32_t i = 0; i < tiling->kinds.count + scoring->lot_count; i++) {
        const gridfit_lot *lot = i < tiling->kinds.count
                                     ? NULL
                                     : gridfit_scoring_densest(scoring, i - tiling->kinds.count);
        const gridfit_kind *kind = &tiling->kinds.list[lot ? lot->kind : i];
        const int64_t area = scoring->areas[lot ? lot->kind : i];
        int64_t copies = kind->least;
        if (lot) {
            const int64_t share =
                gridfit_max64(left, stowing->room / scoring->lot_count) / area + 1;
            copies = gridfit_stowing_gain(tiling, lot) > 0
                         ? gridfit_min64(lot->copies, gridfit_min64(share, items))
                         : 0;
        }
        left -= copies * area;
        items -= copies;
        pieces[i] = gridfit_piece_of(kind->shape, (uint32_t)copies);
        pieces[i].allow = kind->allow;
    }
}

/* Sets the penalties, and has each footprint name its kind. `places` is scratch for each piece. */
static void gridfit_stowing_appraise(gridfit_stowing *stowing, uint32_t *places, uint32_t count) {
    const gridfit_tiling *tiling = stowing->nest.tiling;
    gridfit_instance *instance = &stowing->nest.instance;
    int64_t largest = 1;
    for (uint32_t i = 0; i < instance->footprint_count; i++) {
        const uint32_t piece = instance->footprints[i].piece;
        places[piece] = i + 1;
        if (piece >= tiling->kinds.count) {
            stowing->lots[i] =
                gridfit_scoring_densest(&tiling->scoring, piece - tiling->kinds.count);
            instance->footprints[i].piece = stowing->lots[i]->kind;
            largest = gridfit_max64(largest, gridfit_stowing_gain(tiling, stowing->lots[i]));
        }
    }
    const int32_t shift = GRIDFIT_PENALTY_BITS - gridfit_highest_bit((uint64_t)largest);
    instance->penalty = 0;
    for (uint32_t i = 0; i < instance->footprint_count; i++) {
        const int64_t gain =
            stowing->lots[i] ? gridfit_stowing_gain(tiling, stowing->lots[i]) : largest;
        gridfit_footprint *footprint = &instance->footprints[i];
        footprint->penalty = (shift >= 0 ? gain << shift : (gain >> -shift) + 1) *
                             (stowing->lots[i] ? 1 : GRIDFIT_STOWING_REQUIRED);
        instance->penalty += footprint->penalty * footprint->copies;
    }
    for (uint32_t piece = 0, rank = 0; piece < count; piece++) {
        if (places[piece]) {
            stowing->by_density[rank++] = places[piece] - 1;
        }
    }
}

gridfit_status gridfit_stowing_open(gridfit_stowing *stowing, gridfit_tiling *tiling, int64_t room,
                                    uint64_t seed) {
    const uint32_t count = tiling->kinds.count + tiling->scoring.lot_count;
    stowing->arena = gridfit_arena_of(&tiling->meter.scratch);
    stowing->room = room;
    stowing->least = INT64_MAX;
    stowing->lots = GRIDFIT_TAKE(&stowing->arena, const gridfit_lot *, count);
    stowing->by_density = GRIDFIT_TAKE(&stowing->arena, uint32_t, count);
    stowing->tallies = GRIDFIT_TAKE(&stowing->arena, uint32_t, count);
    gridfit_piece *pieces = GRIDFIT_TAKE(&stowing->arena, gridfit_piece, count);
    GRIDFIT_TRY(pieces ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    gridfit_stowing_list(stowing, tiling, pieces);
    GRIDFIT_TRY(gridfit_nest_open(&stowing->nest, tiling, pieces, count));
    gridfit_stowing_appraise(stowing, stowing->tallies, count);
    for (uint32_t kind = 0; kind < tiling->kinds.count; kind++) {
        GRIDFIT_TRY(pieces[kind].most > 0 && !stowing->tallies[kind] ? GRIDFIT_ERROR_LIMIT
                                                                     : GRIDFIT_OK);
    }
    return gridfit_nest_furnish(&stowing->nest, &stowing->arena, seed);
}

void gridfit_stowing_close(gridfit_stowing *stowing) {
    gridfit_nest_close(&stowing->nest);
    gridfit_arena_release(&stowing->arena);
    GRIDFIT_ZERO(*stowing);
}

static void gridfit_stowing_enlist(gridfit_instance *instance, uint32_t footprint, uint32_t copies,
                                   uint32_t *item) {
    for (; copies > 0; copies--) {
        instance->footprint_of[(*item)++] = footprint;
    }
}

/* Orders the items for a construction. First come the required ones and the densest of the others,
 * as many as take up `area`, from the largest down. The rest follow by density. */
static void gridfit_stowing_order(gridfit_stowing *stowing, int64_t area) {
    gridfit_instance *instance = &stowing->nest.instance;
    uint32_t *chosen = stowing->tallies;
    uint32_t item = 0;
    for (uint32_t rank = 0; rank < instance->footprint_count; rank++) {
        const uint32_t i = stowing->by_density[rank];
        const gridfit_footprint *footprint = &instance->footprints[i];
        const int64_t fitting =
            stowing->lots[i] ? gridfit_max64(area, 0) / footprint->shape->area : footprint->copies;
        chosen[i] = (uint32_t)gridfit_min64(fitting, footprint->copies);
        area -= chosen[i] * footprint->shape->area;
    }
    for (int32_t optional = 0; optional < 2; optional++) {
        for (uint32_t i = 0; i < instance->footprint_count; i++) {
            gridfit_stowing_enlist(instance, i,
                                   (stowing->lots[i] != NULL) == optional ? chosen[i] : 0, &item);
        }
    }
    for (uint32_t rank = 0; rank < instance->footprint_count; rank++) {
        const uint32_t i = stowing->by_density[rank];
        gridfit_stowing_enlist(instance, i, instance->footprints[i].copies - chosen[i], &item);
    }
}

/* Saves what lies in the workspace if it is the best so far. Required items come first. */
static bool gridfit_stowing_note(gridfit_stowing *stowing) {
    gridfit_workspace *workspace = &stowing->nest.workspace;
    const gridfit_instance *instance = workspace->instance;
    bool better = workspace->penalty < stowing->least;
    for (uint32_t item = 0;
         better && item < instance->items && !stowing->lots[instance->footprint_of[item]]; item++) {
        better = gridfit_workspace_holds(workspace, item);
    }
    if (better) {
        gridfit_workspace_save(workspace, &workspace->saved);
        stowing->least = workspace->penalty;
        stowing->unoffered = true;
    }
    return better;
}

static gridfit_status gridfit_stowing_offer(gridfit_stowing *stowing,
                                            gridfit_incumbent *incumbent) {
    if (stowing->unoffered) {
        stowing->unoffered = false;
        GRIDFIT_TRY(gridfit_nest_keep(&stowing->nest));
        gridfit_incumbent_offer(incumbent);
    }
    return GRIDFIT_OK;
}

/* How full the room gets is not known beforehand, so constructions try less and less. The last
 * repeats the best of them, for ruin and recreate to start from. */
static void gridfit_stowing_construct(gridfit_stowing *stowing) {
    gridfit_nest *nest = &stowing->nest;
    gridfit_workspace *workspace = &nest->workspace;
    const int32_t trial =
        stowing->constructions < GRIDFIT_STOWING_TRIALS ? stowing->constructions : stowing->best;
    stowing->constructions++;
    gridfit_stowing_order(stowing, stowing->room * (GRIDFIT_STOWING_TRIALS - trial) /
                                       GRIDFIT_STOWING_TRIALS);
    gridfit_construct_once(workspace, nest->rules.room_rows, nest->rules.room_cols,
                           GRIDFIT_STOWING_LOOKAHEAD);
    gridfit_filling filling = gridfit_filling_of(workspace->room, 1);
    gridfit_fill(workspace, &filling, workspace->waiting,
                 gridfit_workspace_list(workspace, 0, nest->instance.items));
    if (gridfit_stowing_note(stowing)) {
        stowing->best = trial;
    } else if (stowing->least != INT64_MAX && stowing->constructions < GRIDFIT_STOWING_TRIALS &&
               trial > stowing->best + 1) {
        stowing->constructions = GRIDFIT_STOWING_TRIALS;
    }
}

gridfit_status gridfit_stowing_run(gridfit_stowing *stowing, gridfit_incumbent *incumbent,
                                   int64_t work) {
    gridfit_workspace *workspace = &stowing->nest.workspace;
    gridfit_meter *meter = workspace->meter = &incumbent->tiling->meter;
    const int64_t until = gridfit_meter_spent(meter) + work;
    while (stowing->least > 0 && gridfit_turn_lasts(meter, until)) {
        if (stowing->constructions <= GRIDFIT_STOWING_TRIALS) {
            gridfit_stowing_construct(stowing);
            GRIDFIT_TRY(gridfit_stowing_offer(stowing, incumbent));
        } else {
            gridfit_ruin_recreate(workspace, 1);
            gridfit_stowing_note(stowing);
        }
    }
    GRIDFIT_TRY(gridfit_stowing_offer(stowing, incumbent));
    return stowing->least > 0 ? GRIDFIT_OK : GRIDFIT_ERROR_LIMIT;
}
