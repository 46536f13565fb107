/* Packing boxes on a skyline. */
#include "core/base/check.h"
#include "core/base/sort.h"
#include "solve/pack/packing.h"

typedef enum gridfit_stacking {
    /* The tallest first, each as near the top as it goes; those that can turn lie, or stand. */
    GRIDFIT_STACK_FLAT,
    GRIDFIT_STACK_UPRIGHT,
    /* The highest ledge takes the box that continues the skyline best. The time is quadratic. */
    GRIDFIT_STACK_MATCHING
} gridfit_stacking;

/* The columns from `col` to the next ledge are used down to `row`. */
typedef struct gridfit_ledge {
    int32_t col, row;
} gridfit_ledge;

typedef struct gridfit_skyline {
    gridfit_packing *packing;
    gridfit_keyed *order;
    gridfit_ledge *ledges; /* and one more, which marks the end */
    int32_t count, cols;
} gridfit_skyline;

/* An orientation in which a body fits the width: a flat one or an upright one, if it can choose. */
static gridfit_orientation gridfit_skyline_orient(const gridfit_body *body, int32_t cols,
                                                  bool flat) {
    gridfit_pose best = {0, 0, 0};
    int32_t best_rank = INT32_MIN;
    for (uint32_t left = body->allow; left;) {
        const gridfit_pose pose = {0, 0, gridfit_allow_pop(&left)};
        const gridfit_bounds box = gridfit_body_bounds(body, pose);
        const bool fits = box.right <= cols;
        const int32_t rank = fits ? (flat ? box.right : box.bottom) : -box.right;
        if (rank > best_rank) {
            best_rank = rank;
            best = pose;
        }
    }
    return best.orientation;
}

/* The ledge on which a box lies highest, and the row that it gets there. */
static int32_t gridfit_skyline_find(const gridfit_skyline *skyline, gridfit_bounds box,
                                    int32_t *best_row) {
    const gridfit_rules *rules = &skyline->packing->rules;
    const gridfit_ledge *ledges = skyline->ledges;
    int32_t best = -1;
    *best_row = gridfit_rules_depth(rules) - box.bottom + 1;
    for (int32_t i = 0; i < skyline->count && ledges[i].col + box.right <= skyline->cols; i++) {
        int32_t row = ledges[i].row;
        for (int32_t j = i + 1; row < *best_row && ledges[j].col < ledges[i].col + box.right; j++) {
            row = gridfit_max(row, ledges[j].row);
        }
        if (row < *best_row && gridfit_rules_straddle(rules, row, box.bottom)) {
            row = gridfit_round_up(row, rules->pitch);
        }
        if (row < *best_row) {
            *best_row = row;
            best = i;
        }
    }
    return best;
}

/* Lays a new ledge from the start of ledge `at` up to column `end`. */
static void gridfit_skyline_cover(gridfit_skyline *skyline, int32_t at, int32_t end, int32_t row) {
    gridfit_ledge *ledges = skyline->ledges;
    const gridfit_ledge laid = {ledges[at].col, row};
    int32_t kept = at;
    while (kept < skyline->count && ledges[kept + 1].col <= end) {
        kept++;
    }
    ledges[kept].col = end;
    kept += kept < skyline->count && ledges[kept].row == row;
    const bool joins = at > 0 && ledges[at - 1].row == row;
    const int32_t next = joins ? at : at + 1;
    memmove(ledges + next, ledges + kept, (size_t)(skyline->count + 1 - kept) * sizeof *ledges);
    skyline->count += next - kept;
    if (!joins) {
        ledges[at] = laid;
    }
}

static void gridfit_skyline_sort(gridfit_skyline *skyline, gridfit_stacking stacking) {
    gridfit_packing *packing = skyline->packing;
    for (uint32_t item = 0; item < packing->cargo.items; item++) {
        const gridfit_body *body = gridfit_cargo_body(&packing->cargo, item);
        const bool flat = stacking != GRIDFIT_STACK_UPRIGHT;
        const gridfit_pose pose = {0, 0, gridfit_skyline_orient(body, skyline->cols, flat)};
        const gridfit_bounds box = gridfit_body_bounds(body, pose);
        const uint32_t size =
            (uint32_t)(stacking == GRIDFIT_STACK_MATCHING ? box.bottom + box.right : box.bottom);
        packing->trial.poses[item] = pose;
        packing->trial.poses[item].row = GRIDFIT_NOWHERE;
        skyline->order[item].key = ~((uint64_t)size << 32 | (uint32_t)box.right);
        skyline->order[item].index = item;
    }
    gridfit_sort(skyline->order, packing->cargo.items, skyline->order + packing->cargo.items);
}

static void gridfit_skyline_place(gridfit_skyline *skyline, uint32_t item, int32_t at, int32_t row,
                                  gridfit_orientation orientation) {
    gridfit_packing *packing = skyline->packing;
    const gridfit_pose pose = {row, skyline->ledges[at].col, orientation};
    const gridfit_bounds box = gridfit_body_bounds(gridfit_cargo_body(&packing->cargo, item), pose);
    packing->trial.poses[item] = pose;
    gridfit_skyline_cover(skyline, at, gridfit_round_up(box.right, packing->rules.align),
                          gridfit_round_up(box.bottom, packing->rules.align));
}

static void gridfit_skyline_drop_each(gridfit_skyline *skyline) {
    gridfit_packing *packing = skyline->packing;
    for (uint32_t i = 0;
         i < packing->cargo.items && gridfit_meter_spend(&packing->meter, 48 + skyline->count);
         i++) {
        const uint32_t item = skyline->order[i].index;
        const gridfit_pose origin = {0, 0, packing->trial.poses[item].orientation};
        const gridfit_bounds box =
            gridfit_body_bounds(gridfit_cargo_body(&packing->cargo, item), origin);
        int32_t row = 0;
        const int32_t at = gridfit_skyline_find(skyline, box, &row);
        if (at >= 0) {
            gridfit_skyline_place(skyline, item, at, row, origin.orientation);
        }
    }
}

/* How well a box from the corner of a ledge continues the skyline; 0 if it does not fit there. */
static int32_t gridfit_skyline_match(const gridfit_skyline *skyline, int32_t at,
                                     gridfit_bounds box) {
    const gridfit_rules *rules = &skyline->packing->rules;
    const gridfit_ledge *ledge = &skyline->ledges[at];
    if (box.right > gridfit_min(ledge[1].col, skyline->cols) ||
        box.bottom > gridfit_rules_depth(rules) ||
        gridfit_rules_straddle(rules, box.top, box.bottom - box.top)) {
        return 0;
    }
    const bool spans = box.right + rules->align > ledge[1].col;
    const bool left = at > 0 && (uint32_t)(ledge[-1].row - box.bottom) < (uint32_t)rules->align;
    const bool right = spans && (uint32_t)(ledge[1].row - box.bottom) < (uint32_t)rules->align;
    return 1 + 2 * spans + left + right;
}

/* Gives a ledge the first of the `waiting` items that match it best; false if none fits. */
static bool gridfit_skyline_serve(gridfit_skyline *skyline, int32_t at, uint32_t waiting) {
    gridfit_pose pose = {skyline->ledges[at].row, skyline->ledges[at].col, 0};
    gridfit_orientation orientation = 0;
    gridfit_keyed *order = skyline->order;
    int32_t best = 0;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < waiting; i++) {
        const gridfit_body *body = gridfit_cargo_body(&skyline->packing->cargo, order[i].index);
        for (uint32_t left = body->allow; left;) {
            pose.orientation = gridfit_allow_pop(&left);
            const int32_t match =
                gridfit_skyline_match(skyline, at, gridfit_body_bounds(body, pose));
            if (match > best) {
                best = match;
                chosen = i;
                orientation = pose.orientation;
            }
        }
    }
    if (best > 0) {
        gridfit_skyline_place(skyline, order[chosen].index, at, pose.row, orientation);
        memmove(order + chosen, order + chosen + 1, (waiting - chosen - 1) * sizeof *order);
    }
    return best > 0;
}

static void gridfit_skyline_match_each(gridfit_skyline *skyline) {
    gridfit_packing *packing = skyline->packing;
    const gridfit_ledge *ledges = skyline->ledges;
    uint32_t waiting = packing->cargo.items;
    while (waiting > 0 && gridfit_meter_spend(&packing->meter, 48 + waiting)) {
        int32_t at = 0;
        for (int32_t i = 1; i < skyline->count; i++) {
            at = ledges[i].row < ledges[at].row ? i : at;
        }
        if (gridfit_skyline_serve(skyline, at, waiting)) {
            waiting--;
            continue;
        }
        /* The ledge is given up, as far as its nearer neighbour or else the next page. */
        const int32_t pitch = packing->rules.pitch;
        int32_t row = pitch ? gridfit_round_up(ledges[at].row + 1, pitch) : GRIDFIT_FAR;
        row = at > 0 ? gridfit_min(row, ledges[at - 1].row) : row;
        row = at + 1 < skyline->count ? gridfit_min(row, ledges[at + 1].row) : row;
        if (row >= GRIDFIT_FAR) {
            return;
        }
        gridfit_skyline_cover(skyline, at, ledges[at + 1].col, row);
    }
}

static gridfit_status gridfit_skyline_try(gridfit_skyline *skyline, int64_t cols,
                                          gridfit_stacking stacking) {
    gridfit_packing *packing = skyline->packing;
    const int32_t least = gridfit_rules_least_cols(&packing->rules, &packing->cargo.needs);
    skyline->cols = (int32_t)gridfit_min64(gridfit_max64(cols, least), packing->rules.room_cols);
    gridfit_skyline_sort(skyline, stacking);
    const gridfit_ledge ends[] = {{0, 0},
                                  {gridfit_round_up(skyline->cols, packing->rules.align), 0}};
    memcpy(skyline->ledges, ends, sizeof ends);
    skyline->count = 1;
    if (stacking == GRIDFIT_STACK_MATCHING) {
        gridfit_skyline_match_each(skyline);
    } else {
        gridfit_skyline_drop_each(skyline);
    }
    if (packing->meter.stopped) {
        return GRIDFIT_STOPPED;
    }
    gridfit_draft_measure(&packing->trial, &packing->cargo);
    gridfit_draft_keep(&packing->best, &packing->trial, &packing->cargo);
    gridfit_packing_publish(packing);
    return GRIDFIT_OK;
}

/* Tries some widths from half of `cols` to over twice it, closer together at the narrow end. */
static gridfit_status gridfit_skyline_sweep(gridfit_skyline *skyline, int64_t cols, int64_t widths,
                                            gridfit_stacking stacking) {
    widths = gridfit_min64(widths, skyline->packing->rules.least_cols ? 1 : cols * 2);
    for (int64_t i = 0; i < widths; i++) {
        const int64_t more = cols * i * (widths + i) / (widths * widths);
        GRIDFIT_TRY(gridfit_skyline_try(skyline, widths > 1 ? cols / 2 + more : cols, stacking));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_skyline_run(gridfit_skyline *skyline) {
    gridfit_packing *packing = skyline->packing;
    const gridfit_cargo *cargo = &packing->cargo;
    const gridfit_rules *rules = &packing->rules;
    const int64_t slack = rules->align - 1; /* half of it is lost on each axis, on average */
    const int64_t area =
        cargo->box_area + slack * cargo->half_perimeter / 2 + slack * slack * cargo->items / 4;
    int64_t cols = gridfit_max64(gridfit_square_root(area), area / gridfit_rules_depth(rules));
    GRIDFIT_TRY(gridfit_skyline_try(skyline, cols, GRIDFIT_STACK_FLAT));
    while (packing->best.lost && skyline->cols < rules->room_cols) {
        cols = (int64_t)skyline->cols + skyline->cols / 8 + 1;
        GRIDFIT_TRY(gridfit_skyline_try(skyline, cols, GRIDFIT_STACK_FLAT));
    }
    /* Only where boxes are the whole truth can this search be the winner. */
    const int64_t items = cargo->items;
    const bool boxes = gridfit_cargo_is_boxes(cargo);
    const int64_t widths = boxes ? gridfit_min64(192, (1 << 20) / items) : (1 << 8) / (items + 8);
    GRIDFIT_TRY(gridfit_skyline_sweep(skyline, cols, widths, GRIDFIT_STACK_FLAT));
    const bool turning = cargo->needs.longer > 0;
    GRIDFIT_TRY(
        gridfit_skyline_sweep(skyline, cols, turning ? widths / 3 : 0, GRIDFIT_STACK_UPRIGHT));
    const int64_t matches = boxes ? gridfit_min64(96, (1 << 23) / (items * items)) : 0;
    return gridfit_skyline_sweep(skyline, cols, matches, GRIDFIT_STACK_MATCHING);
}

gridfit_status gridfit_packing_stack(gridfit_packing *packing) {
    gridfit_arena arena = gridfit_arena_of(&packing->meter.scratch);
    gridfit_skyline skyline = {packing, NULL, NULL, 0, 0};
    skyline.order = GRIDFIT_TAKE(&arena, gridfit_keyed, 2 * (uint64_t)packing->cargo.items);
    skyline.ledges = GRIDFIT_TAKE(&arena, gridfit_ledge, packing->cargo.items + 2);
    const gridfit_status status =
        arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_skyline_run(&skyline);
    gridfit_arena_release(&arena);
    return status;
}
