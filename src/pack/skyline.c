/* Packing boxes on a skyline: the tallest first, each as near the top as it goes. */
#include "base/check.h"
#include "base/sort.h"
#include "pack/packing.h"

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

static void gridfit_skyline_sort(gridfit_skyline *skyline, bool flat) {
    gridfit_packing *packing = skyline->packing;
    for (uint32_t item = 0; item < packing->cargo.items; item++) {
        const gridfit_body *body = gridfit_cargo_body(&packing->cargo, item);
        const gridfit_pose pose = {0, 0, gridfit_skyline_orient(body, skyline->cols, flat)};
        const gridfit_bounds box = gridfit_body_bounds(body, pose);
        packing->trial.poses[item] = pose;
        skyline->order[item].key = ~((uint64_t)box.bottom << 32 | (uint32_t)box.right);
        skyline->order[item].index = item;
    }
    gridfit_sort(skyline->order, packing->cargo.items, skyline->order + packing->cargo.items);
}

static gridfit_status gridfit_skyline_try(gridfit_skyline *skyline, int64_t cols, bool flat) {
    gridfit_packing *packing = skyline->packing;
    const int32_t align = packing->rules.align;
    const int32_t least = gridfit_rules_least_cols(&packing->rules, &packing->cargo.needs);
    skyline->cols = (int32_t)gridfit_min64(gridfit_max64(cols, least), packing->rules.room_cols);
    gridfit_skyline_sort(skyline, flat);
    const gridfit_ledge ends[] = {{0, 0}, {gridfit_round_up(skyline->cols, align), 0}};
    memcpy(skyline->ledges, ends, sizeof ends);
    skyline->count = 1;
    for (uint32_t i = 0; i < packing->cargo.items; i++) {
        const uint32_t item = skyline->order[i].index;
        gridfit_pose *pose = &packing->trial.poses[item];
        const gridfit_bounds box =
            gridfit_body_bounds(gridfit_cargo_body(&packing->cargo, item), *pose);
        const int32_t at = gridfit_skyline_find(skyline, box, &pose->row);
        if (at < 0) {
            pose->row = GRIDFIT_NOWHERE;
        } else {
            pose->col = skyline->ledges[at].col;
            gridfit_skyline_cover(skyline, at, gridfit_round_up(pose->col + box.right, align),
                                  gridfit_round_up(pose->row + box.bottom, align));
        }
        if (!gridfit_meter_spend(&packing->meter, 48 + skyline->count)) {
            return GRIDFIT_STOPPED;
        }
    }
    gridfit_draft_measure(&packing->trial, &packing->cargo);
    gridfit_draft_keep(&packing->best, &packing->trial, &packing->cargo);
    gridfit_packing_publish(packing);
    return GRIDFIT_OK;
}

/* Widths to try beyond the first. Only where boxes are the whole truth can this be the winner. */
static int32_t gridfit_skyline_widths(const gridfit_cargo *cargo) {
    const bool boxes = cargo->needs.area == cargo->box_area;
    return (int32_t)gridfit_min64(boxes ? 192 : 32, (boxes ? 1 << 19 : 1 << 9) / cargo->items);
}

static gridfit_status gridfit_skyline_run(gridfit_skyline *skyline) {
    gridfit_packing *packing = skyline->packing;
    const gridfit_cargo *cargo = &packing->cargo;
    const gridfit_rules *rules = &packing->rules;
    const int64_t slack = rules->align - 1; /* half of it is lost on each axis, on average */
    const int64_t area =
        cargo->box_area + slack * cargo->half_perimeter / 2 + slack * slack * cargo->items / 4;
    int64_t cols = gridfit_max64(gridfit_square_root(area), area / gridfit_rules_depth(rules));
    GRIDFIT_TRY(gridfit_skyline_try(skyline, cols, true));
    while (packing->best.lost && skyline->cols < rules->room_cols) {
        cols = (int64_t)skyline->cols + skyline->cols / 8 + 1;
        GRIDFIT_TRY(gridfit_skyline_try(skyline, cols, true));
    }
    /* From half that width to over twice it, closer together at the narrow end. */
    const int64_t widths = rules->least_cols ? 1 : gridfit_skyline_widths(cargo);
    for (int64_t i = 0; i < widths; i++) {
        const int64_t more = cols * i * (widths + i) / (widths * widths);
        GRIDFIT_TRY(gridfit_skyline_try(skyline, cols / 2 + more, i % 2 == 1));
    }
    return GRIDFIT_OK;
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
