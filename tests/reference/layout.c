#include "reference/layout.h"

#include <string.h>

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

static bool in_zone(const model *bag, const model_item *entry) {
    const uint32_t zone = GRIDFIT_ZONE_OF(entry->item.allow);
    const gridfit_pose pose = entry->item.pose;
    const int32_t side =
        entry->cells.rows > entry->cells.cols ? entry->cells.rows : entry->cells.cols;
    bool inside = true;
    for (int32_t i = 0; zone && i < side * side; i++) {
        const gridfit_cell cell = {pose.row + i / side, pose.col + i % side};
        inside = inside && (!covers(entry, cell.row, cell.col) ||
                            grid_get(bag->zones[zone - 1], cell.row, cell.col));
    }
    return inside;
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
        pose.col < bag->margin || pose.col + cols + bag->margin > bag->blocked.cols ||
        !in_zone(bag, entry)) {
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

/* Adds what one cell of another item shares with an item that does not cover it; false if it does
 * not lie next to that. */
static bool add_contact(const model_item *entry, const model_item *other, int32_t row, int32_t col,
                        gridfit_neighbour *sum) {
    bool beside = false;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t r = row + i / 3 - 1;
        const int32_t c = col + i % 3 - 1;
        if (covers(entry, r, c)) {
            const bool diagonal = r != row && c != col;
            beside = true;
            sum->sides += !diagonal;
            sum->corners += diagonal && !covers(entry, r, col) && !covers(entry, row, c) &&
                            !covers(other, r, col) && !covers(other, row, c);
        }
    }
    return beside;
}

size_t model_neighbours(const model *bag, const model_item *entry, gridfit_neighbour *neighbours) {
    const int32_t side =
        2 + (entry->cells.rows > entry->cells.cols ? entry->cells.rows : entry->cells.cols);
    size_t count = 0;
    for (int32_t i = 0; i < side * side; i++) {
        const int32_t row = entry->item.pose.row - 1 + i / side;
        const int32_t col = entry->item.pose.col - 1 + i % side;
        const model_item *other = covers(entry, row, col) ? NULL : model_at(bag, row, col);
        if (other && other->item.id != entry->item.id) {
            size_t at = 0;
            neighbours[count] = (gridfit_neighbour){other->item.id, 0, 0};
            while (neighbours[at].id != other->item.id) {
                at++;
            }
            count += add_contact(entry, other, row, col, &neighbours[at]) && at == count;
        }
    }
    return count;
}

/* The poses of an item in the bag with no other, each as a bit for each cell that it covers and for
 * each within the gap of those. The first is where it lies, unless it is the new one. */
typedef struct choices {
    uint64_t cells[64 * GRIDFIT_ORIENTATIONS + 1], halos[64 * GRIDFIT_ORIENTATIONS + 1];
    size_t count;
} choices;

static void add_choice(const model *bag, const model_item *entry, choices *list) {
    const int32_t cols = bag->blocked.cols;
    const int32_t span = 2 * bag->gap + 1;
    list->cells[list->count] = list->halos[list->count] = 0;
    for (int32_t cell = 0; cell < bag->blocked.rows * cols; cell++) {
        list->cells[list->count] |= (uint64_t)covers(entry, cell / cols, cell % cols) << cell;
        for (int32_t i = 0; i < span * span; i++) {
            const bool reached =
                covers(entry, cell / cols - bag->gap + i / span, cell % cols - bag->gap + i % span);
            list->halos[list->count] |= (uint64_t)reached << cell;
        }
    }
    list->count++;
}

static void list_choices(const model *bag, model_item entry, bool present, choices *list) {
    model empty = *bag;
    model_way way;
    empty.count = list->count = 0;
    if (present || (entry.item.pinned && model_test(&empty, &entry, &way) == GRIDFIT_OK)) {
        add_choice(bag, &entry, list);
    }
    const uint32_t distinct = grid_distinct(entry.cells, entry.item.allow & GRIDFIT_ALLOW_ALL);
    for (int32_t i = 0; !entry.item.pinned && i < bag->blocked.rows * bag->blocked.cols * 8; i++) {
        entry.item.pose =
            (gridfit_pose){i / 8 / bag->blocked.cols, i / 8 % bag->blocked.cols, (uint32_t)i % 8};
        if ((distinct & GRIDFIT_ONLY(i % 8)) && model_test(&empty, &entry, &way) == GRIDFIT_OK) {
            add_choice(bag, &entry, list);
        }
    }
}

/* Whether the items of a set can all be put down clear of `taken`, the last first. */
/* NOLINTNEXTLINE(misc-no-recursion): the plainest form, on small bags only */
static bool put_down(const choices *lists, uint64_t items, uint64_t taken) {
    const int last = 63 - __builtin_clzll(items | 1);
    bool put = items == 0;
    for (size_t i = 0; !put && i < lists[last].count; i++) {
        put = !(lists[last].halos[i] & taken) &&
              put_down(lists, items ^ (uint64_t)1 << last, taken | lists[last].cells[i]);
    }
    return put;
}

/* Whether lifting `moves` more items from `first` on, of `count`, makes room. */
/* NOLINTNEXTLINE(misc-no-recursion): as above */
static bool lift_more(const choices *lists, size_t first, size_t count, size_t moves,
                      uint64_t lifted, uint64_t taken) {
    bool room = moves == 0 && put_down(lists, lifted, taken);
    for (size_t i = first; moves > 0 && !room && i < count; i++) {
        room = lift_more(lists, i + 1, count, moves - 1, lifted | (uint64_t)1 << i,
                         taken ^ lists[i].cells[0]);
    }
    return room;
}

size_t model_fewest_moves(const model *bag, const model_item *entry, size_t most) {
    static choices lists[MODEL_ITEMS];
    uint64_t taken = 0;
    for (size_t i = 0; i < bag->count; i++) {
        list_choices(bag, bag->items[i], true, &lists[i]);
        taken |= lists[i].cells[0];
    }
    list_choices(bag, *entry, false, &lists[bag->count]);
    size_t moves = 0;
    while (moves <= most &&
           !lift_more(lists, 0, bag->count, moves, (uint64_t)1 << bag->count, taken)) {
        moves++;
    }
    return moves;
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

bool model_follow(model *bag, const gridfit_layout *sorted) {
    uint32_t kinds[MODEL_ITEMS];
    model_item entries[MODEL_ITEMS];
    gridfit_conflict conflict;
    for (size_t i = 0; i < bag->count; i++) {
        kinds[i] = GRIDFIT_CHANGE_MOVE;
        entries[i] = bag->items[i];
        const gridfit_pose pose = gridfit_layout_get(sorted, entries[i].item.id)->pose;
        if (entries[i].item.pinned && memcmp(&pose, &entries[i].item.pose, sizeof pose) != 0) {
            return false;
        }
        entries[i].item.pose = pose;
    }
    return model_apply(bag, kinds, entries, bag->count, &conflict) == GRIDFIT_OK;
}
