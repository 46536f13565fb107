/* The inside of a layout. Code outside this folder may read it, and changes it through the public
 * calls. */
#ifndef GRIDFIT_SOLVE_LAYOUT_LAYOUT_H
#define GRIDFIT_SOLVE_LAYOUT_LAYOUT_H

#include "core/base/random.h"
#include "core/board/board.h"
#include "gridfit/layout.h"
#include "solve/layout/pool.h"

struct gridfit_layout {
    gridfit_allocator allocator;
    gridfit_board *blocked;
    gridfit_board *board; /* the blocked cells and those of the items */
    int32_t gap, margin;

    gridfit_item *items; /* each with its shape from `pool`, and an `allow` that is not 0 */
    size_t count, capacity;
    gridfit_lookup by_id;
    gridfit_shape_pool pool;
    /* For each cell of an item, row after row, that item's index. The others are never read. */
    uint32_t *owners;
};

static inline uint32_t gridfit_id_hash(uint64_t id) {
    return (uint32_t)gridfit_mix(id);
}

static inline gridfit_bits gridfit_item_bits(const gridfit_item *item) {
    return gridfit_shape_bits(item->shape, item->pose.orientation);
}

static inline uint32_t gridfit_item_allow(const gridfit_item *item) {
    return item->allow ? item->allow : GRIDFIT_ALLOW_AS_GIVEN;
}

/* Whether a caller's item is well formed, leaving its pose aside or not. It may be NULL. */
bool gridfit_item_valid(const gridfit_item *item);
bool gridfit_item_posed(const gridfit_item *item);

/* The steps of a change. None tests anything, and only the first can fail. */

/* Makes room for `count` items in all. The array of items may move. */
gridfit_status gridfit_layout_reserve(gridfit_layout *layout, size_t count);
/* Appends an item whose shape was taken from the pool, and puts it down. */
void gridfit_layout_append(gridfit_layout *layout, gridfit_item item);
/* Frees the cells of an item, which stays listed; and takes those of a pose for it. */
void gridfit_layout_lift(gridfit_layout *layout, const gridfit_item *item);
void gridfit_layout_put(gridfit_layout *layout, const gridfit_item *item, gridfit_pose pose);
/* Lifts an item and forgets it. No item may have been put down over one that is still lifted. */
void gridfit_layout_discard(gridfit_layout *layout, const gridfit_item *item);

/* All the steps that add an item known to fit. */
gridfit_status gridfit_layout_admit(gridfit_layout *layout, gridfit_item item);

#endif
