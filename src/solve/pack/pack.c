/* gridfit_pack: checking the call, running the searches in turn, and writing the result. */
#include "core/base/check.h"
#include "solve/pack/packing.h"
#include "solve/result.h"

GRIDFIT_ASSERT_FIELD(gridfit_pack_options, allow, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, allocator, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, seed, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, max_aspect, 16, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, rows, 24, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, cols, 28, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, max_rows, 32, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, max_cols, 36, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, gap, 40, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, margin, 44, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, align, 48, 2);
GRIDFIT_ASSERT_FIELD(gridfit_pack_options, flags, 52, 2);
GRIDFIT_ASSERT_SIZE(gridfit_pack_options, 56, 2);

static gridfit_status gridfit_pack_check_copies(const gridfit_piece *pieces, size_t count) {
    uint64_t copies = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].least != pieces[i].most) {
            return GRIDFIT_ERROR_ARGUMENT;
        }
        copies += pieces[i].most;
    }
    return copies > GRIDFIT_MAX_ITEMS ? GRIDFIT_ERROR_LIMIT : GRIDFIT_OK;
}

/* Sets the bound from what the instance is known to need. */
static gridfit_status gridfit_packing_bound(gridfit_packing *packing) {
    const gridfit_rules *rules = &packing->rules;
    packing->bound = gridfit_rules_bound(rules, &packing->instance.needs);
    packing->proof = GRIDFIT_PROOF_AREA;
    /* If not all can fit, the answer is the largest container with as many as possible. */
    const int64_t largest =
        rules->pitch ? GRIDFIT_NO_CONTAINER : (int64_t)rules->most_rows * rules->most_cols;
    return gridfit_min64(packing->bound, largest) > GRIDFIT_MAX_CELLS ? GRIDFIT_ERROR_LIMIT
                                                                      : GRIDFIT_OK;
}

static gridfit_status gridfit_packing_run(gridfit_packing *packing) {
    gridfit_instance *instance = &packing->instance;
    if (packing->rules.flags & GRIDFIT_PACK_PAGES) {
        const int32_t wall = instance->reach * instance->scale;
        packing->rules.pitch = gridfit_round_up(packing->rules.room_rows, instance->scale) + wall;
    }
    /* Once to refuse what is far too large before anything is made, and once for the real areas. */
    const int64_t guess = instance->needs.area;
    GRIDFIT_TRY(gridfit_packing_bound(packing));
    GRIDFIT_TRY(gridfit_instance_make_footprints(instance, &packing->meter));
    if (instance->needs.area != guess) {
        GRIDFIT_TRY(gridfit_packing_bound(packing));
    }
    /* Boxes pack so tightly that what a narrower container saves at its ragged end is a real gain.
     */
    packing->rules.lenient = gridfit_instance_is_boxes(instance);
    packing->best = gridfit_solution_take(&instance->arena, instance);
    packing->trial = gridfit_solution_take(&instance->arena, instance);
    if (instance->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    GRIDFIT_TRY(gridfit_packing_skyline(packing));
    if (instance->items == 2) {
        return gridfit_packing_pair(packing);
    }
    return gridfit_packing_solved(packing) ? GRIDFIT_OK : gridfit_packing_schedule(packing);
}

static bool gridfit_packing_placed(const gridfit_packing *packing, uint32_t item) {
    return packing->best.rows > 0 && packing->best.poses[item].row != GRIDFIT_NOWHERE;
}

/* Where the result's entries go. */
typedef struct gridfit_numbering {
    uint32_t *first_item; /* of each piece, plus 1; 0 if it has no footprint */
    uint32_t *page_of;    /* for each page of the room, its number plus 1; 0 if it is empty */
    uint32_t pages, placed;
    int32_t pitch;
} gridfit_numbering;

static void gridfit_numbering_fill(gridfit_numbering *numbering, const gridfit_packing *packing) {
    const gridfit_instance *instance = &packing->instance;
    for (uint32_t i = 0, item = 0; i < instance->footprint_count;
         item += instance->footprints[i++].copies) {
        numbering->first_item[instance->footprints[i].piece] = item + 1;
    }
    for (uint32_t item = 0; item < instance->items; item++) {
        if (gridfit_packing_placed(packing, item)) {
            numbering->page_of[packing->best.poses[item].row / numbering->pitch] = 1;
            numbering->placed++;
        }
    }
    for (int32_t page = 0; page <= packing->best.rows / numbering->pitch; page++) {
        numbering->page_of[page] = numbering->page_of[page] ? ++numbering->pages : 0;
    }
}

static void gridfit_numbering_write(const gridfit_numbering *numbering,
                                    const gridfit_packing *packing, const gridfit_piece *pieces,
                                    size_t count, gridfit_result *result) {
    for (uint32_t page = 0; page < numbering->pages; page++) {
        result->pages[page].rows = packing->best.container.rows;
        result->pages[page].cols = packing->best.container.cols;
    }
    gridfit_placement *placement = result->placements;
    uint32_t *unplaced = result->unplaced;
    for (uint32_t piece = 0; piece < count; piece++) {
        const uint32_t first = numbering->first_item[piece];
        for (uint32_t copy = 0; copy < pieces[piece].most; copy++) {
            if (first == 0 || !gridfit_packing_placed(packing, first - 1 + copy)) {
                *unplaced++ = piece;
                continue;
            }
            const gridfit_pose pose = packing->best.poses[first - 1 + copy];
            const int32_t lead = packing->rules.lead;
            const gridfit_placement placed = {
                piece,
                numbering->page_of[pose.row / numbering->pitch] - 1,
                {pose.row % numbering->pitch + lead, pose.col + lead, pose.orientation}};
            *placement++ = placed;
        }
    }
}

static void gridfit_packing_judge(const gridfit_packing *packing, int64_t area,
                                  gridfit_result *result) {
    if (packing->instance.oversized > 0 || packing->bound == GRIDFIT_NO_CONTAINER) {
        result->status = GRIDFIT_NO_FIT;
        result->proof =
            packing->instance.oversized ? (gridfit_proof)GRIDFIT_PROOF_PIECE : packing->proof;
        return;
    }
    result->status = result->unplaced_count > 0 ? GRIDFIT_STOPPED : GRIDFIT_OK;
    result->bound = packing->bound;
    if (result->status == GRIDFIT_OK && area <= packing->bound) {
        result->proof = packing->proof;
    }
}

/* The result is not scratch, so a spent memory budget does not stand in its way. */
static gridfit_status gridfit_packing_report(const gridfit_packing *packing,
                                             const gridfit_piece *pieces, size_t count,
                                             gridfit_result **result) {
    const gridfit_container container = packing->best.container;
    gridfit_arena arena = gridfit_arena_of(&packing->meter.source);
    gridfit_numbering numbering = {NULL, NULL, 0, 0, packing->rules.pitch};
    numbering.pitch = numbering.pitch ? numbering.pitch : INT32_MAX;
    numbering.first_item = GRIDFIT_TAKE(&arena, uint32_t, count);
    numbering.page_of = GRIDFIT_TAKE(&arena, uint32_t, packing->best.rows / numbering.pitch + 1);
    gridfit_status status = GRIDFIT_ERROR_MEMORY;
    if (!arena.failed) {
        gridfit_numbering_fill(&numbering, packing);
        const int64_t area = (int64_t)numbering.pages * container.rows * container.cols;
        const bool large = area > GRIDFIT_MAX_CELLS ||
                           gridfit_max(container.rows, container.cols) > GRIDFIT_MAX_SIDE;
        size_t copies = 0;
        for (size_t i = 0; i < count; i++) {
            copies += pieces[i].most;
        }
        gridfit_result *made =
            large ? NULL
                  : gridfit_result_make(&arena.allocator, numbering.pages, numbering.placed,
                                        copies - numbering.placed);
        if (made) {
            gridfit_numbering_write(&numbering, packing, pieces, count, made);
            gridfit_packing_judge(packing, area, made);
            *result = made;
        }
        status = made ? made->status : large ? GRIDFIT_ERROR_LIMIT : GRIDFIT_ERROR_MEMORY;
    }
    gridfit_arena_release(&arena);
    return status;
}

gridfit_status gridfit_pack(const gridfit_piece *pieces, size_t count,
                            const gridfit_pack_options *options, gridfit_result **result) {
    if (!result) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_pack_options read;
    gridfit_packing packing;
    GRIDFIT_ZERO(packing);
    GRIDFIT_TRY(gridfit_options_read(options, &read, sizeof read));
    GRIDFIT_TRY(gridfit_pieces_check(pieces, count, read.allow));
    GRIDFIT_TRY(gridfit_pack_check_copies(pieces, count));
    GRIDFIT_TRY(gridfit_rules_read(&packing.rules, &read));
    GRIDFIT_TRY(gridfit_meter_open(&packing.meter, read.budget, read.allocator));
    packing.random = read.seed;
    packing.proof = GRIDFIT_PROOF_AREA;
    gridfit_status status = gridfit_instance_open(&packing.instance, pieces, count, read.allow,
                                                  &packing.rules, &packing.meter);
    if (status == GRIDFIT_OK && packing.instance.items > 0) {
        status = gridfit_packing_run(&packing);
    }
    status = gridfit_meter_close(&packing.meter, status);
    if (status >= 0) {
        status = gridfit_packing_report(&packing, pieces, count, result);
    }
    gridfit_instance_close(&packing.instance);
    return status;
}
