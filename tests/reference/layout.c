#include "reference/layout.h"

model_item *model_get(model *bag, uint64_t id) {
    for (size_t i = 0; i < bag->count; i++) {
        if (bag->items[i].item.id == id) {
            return &bag->items[i];
        }
    }
    return NULL;
}

/* Undoes the turns one at a time, and then the mirroring. */
static bool covers(const model_item *entry, int32_t row, int32_t col) {
    const gridfit_pose pose = entry->item.pose;
    int64_t r = (int64_t)row - pose.row;
    int64_t c = (int64_t)col - pose.col;
    for (uint32_t turns = pose.orientation % 4; turns > 0; turns--) {
        const int64_t before = (turns % 2 ? entry->cells.rows : entry->cells.cols) - 1 - c;
        c = r;
        r = before;
    }
    return grid_get(entry->cells, r, pose.orientation >= 4 ? entry->cells.cols - 1 - c : c);
}

const model_item *model_at(const model *bag, int32_t row, int32_t col) {
    for (size_t i = 0; i < bag->count; i++) {
        if (covers(&bag->items[i], row, col)) {
            return &bag->items[i];
        }
    }
    return NULL;
}

grid model_board(const model *bag, const model_item *without) {
    const grid board = grid_copy(bag->blocked);
    for (const model_item *entry = bag->items; entry < bag->items + bag->count; entry++) {
        if (entry != without) {
            const grid oriented = grid_orient(entry->cells, entry->item.pose.orientation);
            grid_paint(board, oriented, entry->item.pose.row, entry->item.pose.col, true);
            grid_free(oriented);
        }
    }
    return board;
}

static bool allowed(const gridfit_item *item) {
    return item->allow & GRIDFIT_ONLY(item->pose.orientation);
}

static void note_blocker(model_way *way, const model_item *blocker) {
    for (size_t i = 0; blocker && i < way->count; i++) {
        blocker = way->ids[i] == blocker->item.id ? NULL : blocker;
    }
    if (blocker) {
        way->ids[way->count++] = blocker->item.id;
    }
}

gridfit_status model_test(model *bag, const model_item *entry, model_way *way) {
    const gridfit_pose pose = entry->item.pose;
    const int64_t rows = pose.orientation % 2 ? entry->cells.cols : entry->cells.rows;
    const int64_t cols = pose.orientation % 2 ? entry->cells.rows : entry->cells.cols;
    way->count = 0;
    if (!allowed(&entry->item)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (pose.row < bag->margin || pose.row + rows + bag->margin > bag->blocked.rows ||
        pose.col < bag->margin || pose.col + cols + bag->margin > bag->blocked.cols) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    const grid oriented = grid_orient(entry->cells, pose.orientation);
    const grid reach = grid_grow(oriented, bag->gap);
    const grid board = model_board(bag, model_get(bag, entry->item.id));
    gridfit_status status = GRIDFIT_OK;
    for (int32_t i = 0; i < reach.rows * reach.cols; i++) {
        const gridfit_cell cell = {pose.row - bag->gap + i / reach.cols,
                                   pose.col - bag->gap + i % reach.cols};
        if (reach.cells[i] && grid_get(board, cell.row, cell.col)) {
            way->first = status == GRIDFIT_OK ? cell : way->first;
            status = GRIDFIT_OVERLAP;
            note_blocker(way, model_at(bag, cell.row, cell.col));
        }
    }
    grid_free(board);
    grid_free(reach);
    grid_free(oriented);
    return status;
}

static bool change_valid(model *bag, const uint32_t *kinds, const model_item *entries, size_t at) {
    const model_item *present = model_get(bag, entries[at].item.id);
    for (size_t i = 0; i < at; i++) {
        if (entries[i].item.id == entries[at].item.id) {
            if (kinds[i] != GRIDFIT_CHANGE_REMOVE) {
                return false;
            }
            present = NULL;
        }
    }
    if (kinds[at] == GRIDFIT_CHANGE_ADD) {
        return !present && allowed(&entries[at].item);
    }
    return present && (kinds[at] == GRIDFIT_CHANGE_REMOVE ||
                       (present->item.allow & GRIDFIT_ONLY(entries[at].item.pose.orientation)));
}

static void drop(model *bag, uint64_t id) {
    model_item *entry = model_get(bag, id);
    *entry = bag->items[--bag->count];
}

/* `lying` holds what is on the board at each moment; `listed` keeps the order of the items. */
gridfit_status model_apply(model *bag, const uint32_t *kinds, const model_item *entries,
                           size_t count, gridfit_conflict *conflict) {
    model lying = *bag;
    model listed = *bag;
    for (size_t i = 0; i < count; i++) {
        if (!change_valid(bag, kinds, entries, i)) {
            *conflict = (gridfit_conflict){.change = (uint32_t)i};
            return GRIDFIT_ERROR_ARGUMENT;
        }
        if (kinds[i] != GRIDFIT_CHANGE_ADD) {
            drop(&lying, entries[i].item.id);
        }
        if (kinds[i] == GRIDFIT_CHANGE_REMOVE) {
            drop(&listed, entries[i].item.id);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (kinds[i] == GRIDFIT_CHANGE_REMOVE) {
            continue;
        }
        if (kinds[i] == GRIDFIT_CHANGE_ADD) {
            listed.items[listed.count++] = entries[i];
        }
        model_item *entry = model_get(&listed, entries[i].item.id);
        entry->item.pose = entries[i].item.pose;
        model_way way;
        const gridfit_status status = model_test(&lying, entry, &way);
        if (status == GRIDFIT_OVERLAP) {
            const model_item *owner = model_at(&lying, way.first.row, way.first.col);
            *conflict = (gridfit_conflict){(uint32_t)i, owner != NULL, owner ? owner->item.id : 0,
                                           way.first};
        } else if (status != GRIDFIT_OK) {
            *conflict = (gridfit_conflict){.change = (uint32_t)i};
        }
        if (status != GRIDFIT_OK) {
            return status;
        }
        lying.items[lying.count++] = *entry;
    }
    *bag = listed;
    return GRIDFIT_OK;
}
