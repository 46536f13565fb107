#include "solve/exact/best/node.h"

#include "core/base/check.h"

gridfit_node *gridfit_node_make(const gridfit_allocator *allocator, int32_t columns, int32_t rows,
                                int32_t groups, int64_t entries) {
    gridfit_node made;
    GRIDFIT_ZERO(made);
    made.arena = gridfit_arena_of(allocator);
    made.columns = GRIDFIT_TAKE(&made.arena, gridfit_column, columns);
    made.rows = GRIDFIT_TAKE(&made.arena, gridfit_row, rows);
    made.prices = GRIDFIT_TAKE(&made.arena, int64_t, rows);
    made.groups = GRIDFIT_TAKE(&made.arena, gridfit_group, groups + 1);
    int32_t *listed = GRIDFIT_TAKE(&made.arena, int32_t, entries);
    gridfit_node *node = GRIDFIT_TAKE(&made.arena, gridfit_node, 1);
    if (!node) {
        gridfit_arena_release(&made.arena);
        return NULL;
    }
    made.groups[0].rows = listed;
    made.entries = entries;
    made.branch = -1;
    *node = made;
    return node;
}

void gridfit_node_free(gridfit_node *node) {
    if (node) {
        gridfit_arena arena = node->arena;
        gridfit_arena_release(&arena);
    }
}

/* The group that a column belongs to. */
static int32_t gridfit_node_group_of(const gridfit_node *node, int32_t column) {
    int32_t low = 0;
    for (int32_t high = node->group_count - 1; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (column < node->groups[middle].end) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* What a child keeps of its parent. */
typedef struct gridfit_legacy {
    const gridfit_node *parent;
    int64_t slack;
    int32_t group;    /* of the column taken, or -1 */
    bool *covered;    /* by that column, for each row */
    int32_t *degrees; /* of each row; later its number in the child */
    int32_t *kept;    /* the columns, in order */
    int32_t column_count, row_count;
    int64_t entries;
} gridfit_legacy;

static void gridfit_legacy_sift(gridfit_legacy *legacy, const gridfit_group *group) {
    for (int32_t column = group->begin; column < group->end; column++) {
        const int32_t *rows = gridfit_group_rows(group, column);
        bool dropped = legacy->parent->columns[column].cost > legacy->slack;
        for (int32_t i = 0; i < group->area && !dropped; i++) {
            dropped = legacy->covered[rows[i]];
        }
        for (int32_t i = 0; i < group->area && !dropped; i++) {
            legacy->row_count += legacy->degrees[rows[i]]++ == 0;
        }
        legacy->kept[legacy->column_count] = column;
        legacy->column_count += !dropped;
        legacy->entries += dropped ? 0 : group->area;
    }
}

/* False if a row that must be covered has no column left. */
static bool gridfit_legacy_pass_rows(const gridfit_legacy *legacy, gridfit_node *child) {
    const gridfit_node *parent = legacy->parent;
    for (int32_t i = 0; i < parent->row_count; i++) {
        gridfit_row row = parent->rows[i];
        row.must = row.must || row.forfeit > legacy->slack;
        row.degree = legacy->degrees[i];
        if (row.degree > 0) {
            legacy->degrees[i] = child->row_count;
            child->prices[child->row_count] = parent->prices[i];
            child->rows[child->row_count++] = row;
        } else if (row.must && !legacy->covered[i]) {
            return false;
        }
    }
    return true;
}

/* False if too few columns are left for the copies that the group needs. */
static bool gridfit_legacy_pass_group(const gridfit_legacy *legacy, int32_t index,
                                      gridfit_node *child) {
    const gridfit_group *from = &legacy->parent->groups[index];
    gridfit_group *group = &child->groups[child->group_count];
    int32_t *rows = group->rows;
    *group = *from;
    group->rows = rows;
    group->begin = child->column_count;
    for (; child->column_count < legacy->column_count &&
           legacy->kept[child->column_count] < from->end;
         child->column_count++) {
        const int32_t column = legacy->kept[child->column_count];
        const int32_t *former = gridfit_group_rows(from, column);
        child->columns[child->column_count] = legacy->parent->columns[column];
        for (int32_t i = 0; i < from->area; i++) {
            *rows++ = legacy->degrees[former[i]];
        }
    }
    const int32_t taken = index == legacy->group;
    group->end = child->column_count;
    group->gains += taken;
    group->least = gridfit_max(from->least - taken, 0);
    group->most = gridfit_min(
        from->most - taken, gridfit_min(group->end - group->begin, child->row_count / group->area));
    child->gained += group->gains[0] - from->gains[0];
    child->group_count += group->end > group->begin;
    child->groups[child->group_count].rows = rows;
    return group->least <= group->most;
}

static bool gridfit_legacy_pass(const gridfit_legacy *legacy, int32_t taken, gridfit_node *child) {
    const gridfit_node *parent = legacy->parent;
    child->depth = parent->depth + (taken >= 0);
    child->gained = parent->gained + (taken >= 0 ? parent->columns[taken].gain : 0);
    child->bound = parent->bound;
    child->weight = parent->weight;
    bool feasible = gridfit_legacy_pass_rows(legacy, child);
    for (int32_t i = 0; feasible && i < parent->group_count; i++) {
        feasible = gridfit_legacy_pass_group(legacy, i, child);
    }
    return feasible;
}

/* False if the column cannot be part of a solution that is sought. */
static bool gridfit_legacy_take(gridfit_legacy *legacy, int32_t column) {
    const gridfit_node *parent = legacy->parent;
    legacy->group = gridfit_node_group_of(parent, column);
    const gridfit_group *group = &parent->groups[legacy->group];
    for (int32_t i = 0; i < group->area; i++) {
        legacy->covered[gridfit_group_rows(group, column)[i]] = true;
    }
    legacy->slack -= parent->columns[column].cost;
    return legacy->slack >= 0 && group->most > 0;
}

static gridfit_status gridfit_legacy_make(gridfit_legacy *legacy, int32_t taken,
                                          gridfit_node **child) {
    const gridfit_node *parent = legacy->parent;
    if (taken >= 0 && !gridfit_legacy_take(legacy, taken)) {
        return GRIDFIT_NO_FIT;
    }
    for (int32_t i = 0; i < parent->group_count; i++) {
        if (parent->groups[i].most > (i == legacy->group)) {
            gridfit_legacy_sift(legacy, &parent->groups[i]);
        }
    }
    gridfit_node *made = gridfit_node_make(&parent->arena.allocator, legacy->column_count,
                                           legacy->row_count, parent->group_count, legacy->entries);
    GRIDFIT_TRY(made ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    if (!gridfit_legacy_pass(legacy, taken, made)) {
        gridfit_node_free(made);
        return GRIDFIT_NO_FIT;
    }
    *child = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_node_derive(const gridfit_node *parent, int32_t taken, int64_t target,
                                   gridfit_meter *meter, gridfit_node **child) {
    gridfit_arena passing = gridfit_arena_of(&meter->scratch);
    gridfit_legacy legacy;
    GRIDFIT_ZERO(legacy);
    legacy.parent = parent;
    legacy.slack = parent->worth - target;
    legacy.group = -1;
    legacy.covered = GRIDFIT_TAKE(&passing, bool, parent->row_count);
    legacy.degrees = GRIDFIT_TAKE(&passing, int32_t, parent->row_count);
    legacy.kept = GRIDFIT_TAKE(&passing, int32_t, parent->column_count);
    const gridfit_status status =
        passing.failed ? GRIDFIT_ERROR_MEMORY : gridfit_legacy_make(&legacy, taken, child);
    gridfit_arena_release(&passing);
    gridfit_meter_spend(meter, GRIDFIT_WORK_NODE + parent->entries + parent->row_count);
    return status;
}
