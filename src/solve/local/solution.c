#include "solve/local/solution.h"

gridfit_draft gridfit_draft_take(gridfit_arena *arena, const gridfit_cargo *cargo) {
    gridfit_draft draft = {GRIDFIT_TAKE(arena, gridfit_pose, cargo->items),
                           0,
                           0,
                           cargo->worth,
                           {GRIDFIT_NO_CONTAINER, 0, 0}};
    for (uint32_t item = 0; draft.poses && item < cargo->items; item++) {
        draft.poses[item].row = GRIDFIT_NOWHERE;
    }
    return draft;
}

void gridfit_draft_measure(gridfit_draft *draft, const gridfit_cargo *cargo) {
    const gridfit_rules *rules = cargo->rules;
    gridfit_bounds used = {rules->pitch ? 0 : GRIDFIT_FAR, GRIDFIT_FAR, 0, 0};
    draft->lost = 0;
    for (uint32_t item = 0; item < cargo->items; item++) {
        const gridfit_body *body = gridfit_cargo_body(cargo, item);
        const gridfit_bounds box = gridfit_body_bounds(body, draft->poses[item]);
        if (box.top == GRIDFIT_NOWHERE || box.bottom > gridfit_rules_depth(rules)) {
            draft->poses[item].row = GRIDFIT_NOWHERE;
            draft->lost += body->worth;
        } else {
            used = gridfit_bounds_join(used, box);
        }
    }
    for (uint32_t item = 0; item < cargo->items; item++) {
        if (draft->poses[item].row != GRIDFIT_NOWHERE) {
            draft->poses[item].row -= used.top;
            draft->poses[item].col -= used.left;
        }
    }
    draft->rows = gridfit_max(used.bottom - used.top, 0);
    draft->cols = gridfit_max(used.right - used.left, 0);
    draft->container = gridfit_rules_container(rules, draft->rows, draft->cols);
}

void gridfit_draft_copy(gridfit_draft *to, const gridfit_draft *from, const gridfit_cargo *cargo) {
    gridfit_pose *poses = to->poses;
    memcpy(poses, from->poses, cargo->items * sizeof *poses);
    *to = *from;
    to->poses = poses;
}

static bool gridfit_draft_before(const gridfit_draft *a, const gridfit_draft *b,
                                 const gridfit_rules *rules) {
    if (a->lost != b->lost || a->rows == 0) {
        return a->lost < b->lost;
    }
    const int64_t cost = gridfit_rules_cost(rules, a->container);
    const int64_t other = gridfit_rules_cost(rules, b->container);
    if (cost != other) {
        return cost < other;
    }
    /* Within one container, the tighter draft is the better start towards the next. */
    const int64_t order = gridfit_container_compare(a->container, b->container);
    return order ? order < 0 : (int64_t)a->rows * a->cols < (int64_t)b->rows * b->cols;
}

bool gridfit_draft_keep(gridfit_draft *best, const gridfit_draft *offer,
                        const gridfit_cargo *cargo) {
    const bool better = gridfit_draft_before(offer, best, cargo->rules);
    if (better) {
        gridfit_draft_copy(best, offer, cargo);
    }
    return better;
}
