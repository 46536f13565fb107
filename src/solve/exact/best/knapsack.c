#include "solve/exact/best/knapsack.h"

#include "core/base/sort.h"

/* Losses are held as no more than `ruin`, one more than the slack, so that sums cannot overflow. */
typedef struct gridfit_knapsack {
    gridfit_node *node;
    int64_t ruin;
    int64_t *before; /* for each group and area: the least loss of the groups before it, if they
                        take that */
    int64_t *after; /* for each area that is taken: the least loss of the later groups and the empty
                       rows */
    int64_t *next;  /* scratch, like `after` */
    int64_t work;
} gridfit_knapsack;

static int64_t *gridfit_knapsack_before(const gridfit_knapsack *knapsack, int32_t group) {
    return knapsack->before + (ptrdiff_t)group * (knapsack->node->row_count + 1);
}

static void gridfit_knapsack_clear(const gridfit_knapsack *knapsack, int64_t *losses) {
    for (int32_t area = 0; area <= knapsack->node->row_count; area++) {
        losses[area] = knapsack->ruin;
    }
}

static void gridfit_knapsack_leave_rows(const gridfit_knapsack *knapsack, gridfit_keyed *order) {
    const gridfit_node *node = knapsack->node;
    size_t count = 0;
    for (int32_t i = 0; i < node->row_count; i++) {
        order[count].key = (uint64_t)node->rows[i].forfeit;
        count += !node->rows[i].must;
    }
    gridfit_sort(order, count, order + count);
    gridfit_knapsack_clear(knapsack, knapsack->after);
    int64_t *after = knapsack->after + node->row_count;
    *after = 0;
    for (size_t i = 0; i < count; i++, after--) {
        after[-1] = gridfit_min64(*after + (int64_t)order[i].key, knapsack->ruin);
    }
}

/* The most copies of a group that fit beside `area`. */
static int32_t gridfit_knapsack_most(const gridfit_knapsack *knapsack, const gridfit_group *group,
                                     int32_t area) {
    return gridfit_min(group->most, (knapsack->node->row_count - area) / group->area);
}

static void gridfit_knapsack_add(gridfit_knapsack *knapsack, int32_t index) {
    const gridfit_group *group = &knapsack->node->groups[index];
    const int64_t *from = gridfit_knapsack_before(knapsack, index);
    int64_t *to = gridfit_knapsack_before(knapsack, index + 1);
    gridfit_knapsack_clear(knapsack, to);
    for (int32_t area = 0; area <= knapsack->node->row_count; area++) {
        const int32_t most =
            from[area] < knapsack->ruin ? gridfit_knapsack_most(knapsack, group, area) : -1;
        for (int32_t copies = group->least; copies <= most; copies++, knapsack->work++) {
            int64_t *loss = &to[area + copies * group->area];
            *loss = gridfit_min64(*loss, from[area] + gridfit_group_loss(group, copies));
        }
    }
}

/* Narrows a group, and counts it among the later ones. */
static void gridfit_knapsack_narrow(gridfit_knapsack *knapsack, int32_t index) {
    gridfit_group *group = &knapsack->node->groups[index];
    const int64_t *before = gridfit_knapsack_before(knapsack, index);
    int64_t *next = knapsack->next;
    int32_t fewest = group->most;
    int32_t largest = group->least;
    gridfit_knapsack_clear(knapsack, next);
    for (int32_t area = 0; area <= knapsack->node->row_count; area++) {
        const int32_t most =
            before[area] < knapsack->ruin ? gridfit_knapsack_most(knapsack, group, area) : -1;
        for (int32_t copies = group->least; copies <= most; copies++, knapsack->work++) {
            const int64_t loss =
                knapsack->after[area + copies * group->area] + gridfit_group_loss(group, copies);
            next[area] = gridfit_min64(next[area], loss);
            if (before[area] + loss < knapsack->ruin) {
                fewest = gridfit_min(fewest, copies);
                largest = gridfit_max(largest, copies);
            }
        }
    }
    group->least = fewest;
    group->most = largest;
    knapsack->next = knapsack->after;
    knapsack->after = next;
}

static void gridfit_knapsack_solve(gridfit_knapsack *knapsack) {
    gridfit_node *node = knapsack->node;
    gridfit_knapsack_clear(knapsack, knapsack->before);
    knapsack->before[0] = 0;
    for (int32_t i = 0; i < node->group_count; i++) {
        gridfit_knapsack_add(knapsack, i);
    }
    const int64_t *all = gridfit_knapsack_before(knapsack, node->group_count);
    int64_t least = knapsack->ruin;
    for (int32_t area = 0; area <= node->row_count; area++) {
        least = gridfit_min64(least, all[area] + knapsack->after[area]);
    }
    node->bound = gridfit_min64(node->bound, node->worth - least);
    for (int32_t i = node->group_count - 1; i >= 0 && least < knapsack->ruin; i--) {
        gridfit_knapsack_narrow(knapsack, i);
    }
}

/* Narrows each group by its own losses, and returns the most steps that a knapsack would take. */
static int64_t gridfit_node_trim(const gridfit_node *node, int64_t slack) {
    int64_t steps = 0;
    int64_t areas = 1; /* that the groups so far can add up to */
    for (gridfit_group *group = node->groups; group < node->groups + node->group_count; group++) {
        while (gridfit_group_loss(group, group->least) > slack) {
            group->least++;
        }
        while (gridfit_group_loss(group, group->most) > slack) {
            group->most--;
        }
        areas *= group->most - group->least + 1;
        steps += areas + node->row_count;
        areas = gridfit_min64(areas, node->row_count + 1);
    }
    return steps;
}

gridfit_status gridfit_node_narrow(gridfit_node *node, int64_t target, gridfit_meter *meter) {
    GRIDFIT_ASSERT(node->worth >= target);
    const int64_t steps = gridfit_node_trim(node, node->worth - target);
    if (steps > GRIDFIT_KNAPSACK_STEPS_EACH * node->entries ||
        steps > GRIDFIT_KNAPSACK_MOST_STEPS) {
        return GRIDFIT_OK;
    }
    const int64_t areas = node->row_count + 1;
    gridfit_arena passing = gridfit_arena_of(&meter->scratch);
    gridfit_keyed *order = GRIDFIT_TAKE(&passing, gridfit_keyed, 2 * areas);
    int64_t *losses = GRIDFIT_TAKE(&passing, int64_t, (node->group_count + 3) * areas);
    if (losses) {
        gridfit_knapsack knapsack = {node,   node->worth - target + 1, losses + 2 * areas,
                                     losses, losses + areas,           node->group_count * areas};
        gridfit_knapsack_leave_rows(&knapsack, order);
        gridfit_knapsack_solve(&knapsack);
        gridfit_meter_spend(meter, knapsack.work);
    }
    gridfit_arena_release(&passing);
    return losses ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY;
}
