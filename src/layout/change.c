/* The calls that change a layout. Each tests and allocates first, and then takes steps that cannot
 * fail, so a call that is refused changes nothing. A batch does the same for several changes: it is
 * checked, tried on a mask, given its memory, and only then carried out. */
#include "core/base/check.h"
#include "layout/ask.h"
#include "layout/layout.h"

gridfit_status gridfit_layout_add(gridfit_layout *layout, const gridfit_item *item) {
    if (!item || gridfit_layout_get(layout, item->id)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_layout_test(layout, item));
    return gridfit_layout_admit(layout, item, NULL, item->pose);
}

gridfit_status gridfit_layout_move(gridfit_layout *layout, uint64_t id, gridfit_pose pose) {
    const gridfit_item *item = gridfit_layout_get(layout, id);
    if (!item) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_item moved = *item;
    moved.pose = pose;
    GRIDFIT_TRY(gridfit_layout_test(layout, &moved));
    gridfit_layout_lift(layout, item);
    gridfit_layout_put(layout, item, pose);
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_remove(gridfit_layout *layout, uint64_t id) {
    const gridfit_item *item = gridfit_layout_get(layout, id);
    if (!item) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_layout_discard(layout, item);
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_pin(gridfit_layout *layout, uint64_t id, bool pinned) {
    const gridfit_item *item = gridfit_layout_get(layout, id);
    if (!item) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    layout->items[item - layout->items].pinned = pinned;
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_block(gridfit_layout *layout, int32_t row, int32_t col,
                                    bool blocked) {
    if (!layout) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!gridfit_bits_hold(&layout->board->cells, row, col, 1, 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (gridfit_bits_get(&layout->blocked, row, col) == blocked) {
        return GRIDFIT_OK;
    }
    uint64_t word = 1;
    const gridfit_bits cell = {&word, 1, 1, 1};
    if (blocked) {
        gridfit_mask way; /* the cells of items that lie on the cell or within the gap of it */
        GRIDFIT_TRY(gridfit_mask_near(&way, layout, NULL, &cell, row, col, layout->gap));
        gridfit_mask_paint_all(&way, &layout->blocked, false);
        const bool overlaps = gridfit_bits_count(&way.bits) > 0;
        gridfit_arena_release(&way.arena);
        if (overlaps) {
            return GRIDFIT_OVERLAP;
        }
    }
    gridfit_bits_paint(&layout->blocked, &cell, row, col, blocked);
    gridfit_board_set(layout->board, row, col, blocked);
    gridfit_layout_follow(layout, &cell, row, col, blocked);
    return GRIDFIT_OK;
}

/* A board of up to this many words is as quick to search afresh as to resume. */
#define GRIDFIT_SMALL_LAYOUT 64

static bool gridfit_layout_is_small(const gridfit_layout *layout) {
    return gridfit_bits_size(layout->blocked.rows, layout->blocked.cols) <= GRIDFIT_SMALL_LAYOUT;
}

static gridfit_status gridfit_layout_first_fit(gridfit_layout *layout, gridfit_resume *resume,
                                               const gridfit_shape *shape, uint32_t allow,
                                               gridfit_pose *pose) {
    if (gridfit_layout_is_small(layout) && layout->margin == 0) {
        return gridfit_board_first_fit(layout->grown, shape, allow, pose);
    }
    gridfit_meter meter;
    gridfit_meter_open_unbounded(&meter);
    return gridfit_resume_first_fit(resume, layout->grown, gridfit_layout_area(layout), shape,
                                    gridfit_shape_turns(shape, allow), &meter, pose);
}

static gridfit_status gridfit_layout_search(gridfit_layout *layout, gridfit_resume *resume,
                                            const gridfit_item *item,
                                            const gridfit_find_options *options,
                                            gridfit_pose *pose) {
    if (gridfit_options_are_plain(options) && !GRIDFIT_ZONE_OF(item->allow)) {
        uint32_t allow = gridfit_item_allow(item);
        if (options && options->allow) {
            allow &= options->allow;
        }
        return allow ? gridfit_layout_first_fit(layout, resume, item->shape, allow, pose)
                     : GRIDFIT_NO_FIT;
    }
    gridfit_query query;
    GRIDFIT_TRY(gridfit_layout_query(&query, layout, item, options));
    return gridfit_resume_find(resume, &layout->allocator, &query, pose);
}

gridfit_status gridfit_layout_insert(gridfit_layout *layout, const gridfit_item *item,
                                     const gridfit_find_options *options, gridfit_pose *pose) {
    if (!gridfit_item_valid(layout, item) || gridfit_layout_get(layout, item->id)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_pooled *entry =
        gridfit_layout_is_small(layout) ? NULL : gridfit_pool_get(layout, item->shape);
    if (entry && !entry->resume) {
        entry->resume = GRIDFIT_NEW_ZEROED(&layout->allocator, gridfit_resume, 1);
        if (!entry->resume) {
            return GRIDFIT_ERROR_MEMORY;
        }
        gridfit_resume_start(entry->resume, &layout->frees, layout->gap);
    }
    if (entry) { /* in a large table, the id's slot arrives during the search */
        GRIDFIT_PREFETCH(
            &layout->by_id.slots[gridfit_id_hash(item->id) & (layout->by_id.size - 1)]);
    }
    gridfit_pose found;
    GRIDFIT_TRY(gridfit_layout_search(layout, entry ? entry->resume : NULL, item, options, &found));
    GRIDFIT_TRY(gridfit_layout_admit(layout, item, entry, found));
    if (pose) {
        *pose = found;
    }
    return GRIDFIT_OK;
}

typedef struct gridfit_batch {
    const gridfit_layout *layout;
    const gridfit_change *given;
    uint32_t count;
    gridfit_change *changes; /* copies, in which a move has its whole item */
    size_t items;            /* in the layout afterwards */
    gridfit_conflict *conflict;
} gridfit_batch;

static gridfit_status gridfit_batch_refuse(const gridfit_batch *batch, uint32_t change,
                                           gridfit_status status) {
    if (batch->conflict) {
        GRIDFIT_ZERO(*batch->conflict);
        batch->conflict->change = change;
    }
    return status;
}

/* Completes one change; false if it is not valid. `seen` holds the changes before it by id. */
static bool gridfit_batch_read(gridfit_batch *batch, const gridfit_lookup *seen, uint32_t index) {
    gridfit_change *change = &batch->changes[index];
    *change = batch->given[index];
    const uint64_t id = change->item.id;
    const gridfit_item *present = gridfit_layout_get(batch->layout, id);
    uint32_t cursor = 0;
    uint32_t other = 0;
    while ((other = gridfit_lookup_next(seen, gridfit_id_hash(id), &cursor)) != GRIDFIT_NOT_FOUND) {
        if (batch->changes[other].item.id == id) {
            if (batch->changes[other].kind != GRIDFIT_CHANGE_REMOVE) {
                return false;
            }
            present = NULL;
        }
    }
    if (change->reserved || (change->kind == GRIDFIT_CHANGE_ADD) != !present) {
        return false;
    }
    if (change->kind == GRIDFIT_CHANGE_MOVE) {
        change->item = *present;
        change->item.pose = batch->given[index].item.pose;
    }
    batch->items += change->kind == GRIDFIT_CHANGE_ADD;
    batch->items -= change->kind == GRIDFIT_CHANGE_REMOVE;
    return change->kind == GRIDFIT_CHANGE_REMOVE ||
           ((change->kind == GRIDFIT_CHANGE_ADD || change->kind == GRIDFIT_CHANGE_MOVE) &&
            gridfit_item_posed(batch->layout, &change->item));
}

static gridfit_status gridfit_batch_check(gridfit_batch *batch) {
    gridfit_lookup seen = {NULL, 0};
    if (!gridfit_lookup_reserve(&seen, &batch->layout->allocator, batch->count)) {
        return GRIDFIT_ERROR_MEMORY;
    }
    uint32_t index = 0;
    for (; index < batch->count && gridfit_batch_read(batch, &seen, index); index++) {
        gridfit_lookup_add(&seen, gridfit_id_hash(batch->changes[index].item.id), index);
    }
    gridfit_lookup_release(&seen, &batch->layout->allocator);
    if (index < batch->count) {
        return gridfit_batch_refuse(batch, index, GRIDFIT_ERROR_ARGUMENT);
    }
    return batch->items > GRIDFIT_MAX_ITEMS ? GRIDFIT_ERROR_LIMIT : GRIDFIT_OK;
}

/* The cells that could be in the way of any item that the batch puts down; empty if none. */
static gridfit_bounds gridfit_batch_reach(const gridfit_batch *batch) {
    gridfit_bounds all = {0, 0, 0, 0};
    for (uint32_t index = 0; index < batch->count; index++) {
        const gridfit_item *item = &batch->changes[index].item;
        if (batch->changes[index].kind != GRIDFIT_CHANGE_REMOVE &&
            gridfit_layout_holds(batch->layout, item)) {
            const gridfit_bits box = gridfit_item_bits(item);
            const gridfit_bounds reach = gridfit_layout_near(batch->layout, &box, item->pose.row,
                                                             item->pose.col, batch->layout->gap);
            all = gridfit_bounds_empty(all) ? reach : gridfit_bounds_join(all, reach);
        }
    }
    return all;
}

/* Reports what covers `cell` when change `index` is tried: an earlier change, or what stays. */
static void gridfit_batch_report(const gridfit_batch *batch, uint32_t index, gridfit_cell cell) {
    const gridfit_item *owner = gridfit_layout_at(batch->layout, cell.row, cell.col);
    for (const gridfit_change *change = batch->changes; change < batch->changes + index; change++) {
        const gridfit_item *item = &change->item;
        if (change->kind != GRIDFIT_CHANGE_REMOVE) {
            const gridfit_bits bits = gridfit_item_bits(item);
            if (gridfit_bits_get(&bits, cell.row - item->pose.row, cell.col - item->pose.col)) {
                owner = item;
            }
        }
    }
    const gridfit_conflict conflict = {index, owner != NULL, owner ? owner->id : 0, cell};
    *batch->conflict = conflict;
}

static gridfit_status gridfit_batch_try_put(const gridfit_batch *batch, uint32_t index,
                                            gridfit_mask *taken) {
    const gridfit_item *item = &batch->changes[index].item;
    if (!gridfit_layout_holds(batch->layout, item)) {
        return gridfit_batch_refuse(batch, index, GRIDFIT_OUT_OF_BOUNDS);
    }
    const gridfit_bits bits = gridfit_item_bits(item);
    gridfit_mask way;
    GRIDFIT_TRY(gridfit_mask_near(&way, batch->layout, taken, &bits, item->pose.row, item->pose.col,
                                  batch->layout->gap));
    gridfit_cell cell = {0, 0};
    const bool overlaps = gridfit_mask_next(&way, &cell);
    gridfit_arena_release(&way.arena);
    if (overlaps && batch->conflict) {
        gridfit_batch_report(batch, index, cell);
    }
    gridfit_mask_paint(taken, item, true);
    return overlaps ? GRIDFIT_OVERLAP : GRIDFIT_OK;
}

/* Lifts what is moved or removed from a mask of the board, and then tries each pose on it. */
static gridfit_status gridfit_batch_try(const gridfit_batch *batch) {
    const gridfit_layout *layout = batch->layout;
    gridfit_mask taken;
    GRIDFIT_TRY(gridfit_mask_open(&taken, layout, gridfit_batch_reach(batch)));
    gridfit_mask_paint_all(&taken, &layout->board->cells, true);
    for (uint32_t index = 0; index < batch->count; index++) {
        const gridfit_change *change = &batch->changes[index];
        if (change->kind != GRIDFIT_CHANGE_ADD) {
            gridfit_mask_paint(&taken, gridfit_layout_get(layout, change->item.id), false);
        }
    }
    gridfit_status status = GRIDFIT_OK;
    for (uint32_t index = 0; index < batch->count && status == GRIDFIT_OK; index++) {
        if (batch->changes[index].kind != GRIDFIT_CHANGE_REMOVE) {
            status = gridfit_batch_try_put(batch, index, &taken);
        }
    }
    gridfit_arena_release(&taken.arena);
    return status;
}

/* Gives every added item its shape from the pool and room in the list, or gives none. */
static gridfit_status gridfit_batch_reserve(const gridfit_batch *batch, gridfit_layout *layout) {
    uint32_t done = 0;
    for (; done < batch->count; done++) {
        gridfit_item *item = &batch->changes[done].item;
        if (batch->changes[done].kind == GRIDFIT_CHANGE_ADD) {
            item->shape = gridfit_pool_take(layout, item->shape);
            if (!item->shape) {
                break;
            }
        }
    }
    gridfit_status status = GRIDFIT_ERROR_MEMORY;
    if (done == batch->count) {
        status = gridfit_layout_reserve(layout, batch->items);
    }
    while (status != GRIDFIT_OK && done > 0) {
        if (batch->changes[--done].kind == GRIDFIT_CHANGE_ADD) {
            gridfit_pool_drop(layout, batch->changes[done].item.shape);
        }
    }
    return status;
}

static gridfit_status gridfit_batch_commit(const gridfit_batch *batch, gridfit_layout *layout) {
    GRIDFIT_TRY(gridfit_batch_reserve(batch, layout));
    const gridfit_change *end = batch->changes + batch->count;
    for (const gridfit_change *change = batch->changes; change < end; change++) {
        if (change->kind == GRIDFIT_CHANGE_MOVE) {
            gridfit_layout_lift(layout, gridfit_layout_get(layout, change->item.id));
        } else if (change->kind == GRIDFIT_CHANGE_REMOVE) {
            gridfit_layout_discard(layout, gridfit_layout_get(layout, change->item.id));
        }
    }
    for (const gridfit_change *change = batch->changes; change < end; change++) {
        if (change->kind == GRIDFIT_CHANGE_MOVE) {
            gridfit_layout_put(layout, gridfit_layout_get(layout, change->item.id),
                               change->item.pose);
        } else if (change->kind == GRIDFIT_CHANGE_ADD) {
            gridfit_layout_append(layout, &change->item, change->item.shape, change->item.pose);
        }
    }
    GRIDFIT_ASSERT(layout->count == batch->items);
    return GRIDFIT_OK;
}

/* `target` is the layout again, or NULL for a dry run. */
static gridfit_status gridfit_layout_batch(const gridfit_layout *layout, gridfit_layout *target,
                                           const gridfit_change *changes, size_t count,
                                           gridfit_conflict *conflict) {
    if (!layout || (!changes && count > 0)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (count > 2 * (size_t)GRIDFIT_MAX_ITEMS) { /* a removal of each item, and as many adds */
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_change *copies = GRIDFIT_NEW(&layout->allocator, gridfit_change, count);
    if (!copies) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_batch batch = {layout, changes, (uint32_t)count, copies, layout->count, conflict};
    gridfit_status status = gridfit_batch_check(&batch);
    if (status == GRIDFIT_OK) {
        status = gridfit_batch_try(&batch);
    }
    if (status == GRIDFIT_OK && target) {
        status = gridfit_batch_commit(&batch, target);
    }
    GRIDFIT_DELETE(&layout->allocator, gridfit_change, copies, count);
    return status;
}

gridfit_status gridfit_layout_apply(gridfit_layout *layout, const gridfit_change *changes,
                                    size_t count, gridfit_conflict *conflict) {
    return gridfit_layout_batch(layout, layout, changes, count, conflict);
}

gridfit_status gridfit_layout_dry_run(const gridfit_layout *layout, const gridfit_change *changes,
                                      size_t count, gridfit_conflict *conflict) {
    return gridfit_layout_batch(layout, NULL, changes, count, conflict);
}
