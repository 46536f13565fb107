/* The inside of a layout: a board, the items on it, and the steps that keep the two in agreement.
 * Code outside this folder may read a layout, but changes it through the public calls. */
#ifndef GRIDFIT_LAYOUT_LAYOUT_H
#define GRIDFIT_LAYOUT_LAYOUT_H

#include "core/base/algorithms.h"
#include "core/find/resume.h"
#include "gridfit/layout.h"

/* An entry of the pool, which holds one counted copy of each distinct shape and trim. */
typedef struct gridfit_pooled {
    gridfit_shape *shape;
    uint32_t hash, uses;
    gridfit_resume *resume; /* NULL until the shape is inserted again */
} gridfit_pooled;

typedef struct gridfit_zone_entry {
    gridfit_zone cells;
    uint32_t mark; /* what its items have in `reserved`: its number, and a hash of its cells */
    uint32_t uses; /* how many items those are */
} gridfit_zone_entry;

struct gridfit_layout {
    gridfit_allocator allocator;
    gridfit_bits blocked;
    gridfit_board *board; /* the blocked cells and those of the items */
    gridfit_board *grown; /* those and all within the gap of them; with no gap, `board` itself */
    int32_t gap, margin;

    gridfit_item *items; /* each with its shape from `pool`, and an `allow` that is not 0 */
    size_t count, capacity;
    gridfit_lookup by_id;
    uint64_t greatest_id; /* that an item ever had, so that rising ids need no look-up */
    gridfit_pooled *pool;
    size_t pool_count, pool_capacity;
    gridfit_lookup by_cells;   /* of the pool */
    gridfit_zone_entry *zones; /* from number 1 */
    uint32_t zone_count;
    size_t zone_capacity;
    /* For each cell of an item, row after row, that item's index. The others are never read. */
    uint32_t *owners;
    gridfit_frees frees;
};

static inline uint32_t gridfit_id_hash(uint64_t id) {
    return (uint32_t)gridfit_mix(id);
}

static inline gridfit_bits gridfit_item_bits(const gridfit_item *item) {
    return gridfit_shape_bits(item->shape, item->pose.orientation);
}

/* An item's orientations, without its zone. */
static inline uint32_t gridfit_item_allow(const gridfit_item *item) {
    const uint32_t allow = item->allow & GRIDFIT_ALLOW_ALL;
    return allow ? allow : GRIDFIT_ALLOW_AS_GIVEN;
}

/* The zone of a valid item, or NULL if it has none. */
static inline const gridfit_zone *gridfit_item_zone(const gridfit_layout *layout,
                                                    const gridfit_item *item) {
    const uint32_t zone = GRIDFIT_ZONE_OF(item->allow);
    return zone ? &layout->zones[zone - 1].cells : NULL;
}

/* The cells inside the margin. */
static inline gridfit_bounds gridfit_layout_area(const gridfit_layout *layout) {
    return gridfit_bounds_grown(gridfit_ground_of(layout->board).area, -layout->margin);
}

/* The part of the layout that lies within `gap` of a box at (row, col). */
static inline gridfit_bounds gridfit_layout_near(const gridfit_layout *layout,
                                                 const gridfit_bits *box, int32_t row, int32_t col,
                                                 int32_t gap) {
    return gridfit_board_around(layout->board, gridfit_bounds_of(row, col, box->rows, box->cols),
                                gap);
}

/* Whether the layout has an item's zone. An item that came from a layout bears the mark of its zone
 * there, which must be that of the zone here, unless the caller has since changed the number. */
static inline bool gridfit_item_zone_valid(const gridfit_layout *layout, const gridfit_item *item) {
    const uint32_t zone = GRIDFIT_ZONE_OF(item->allow);
    const uint32_t marked = GRIDFIT_ZONE_OF(item->reserved);
    if (zone > layout->zone_count) {
        return false;
    }
    if (marked == 0) {
        return item->reserved == 0;
    }
    return marked != zone || item->reserved == layout->zones[zone - 1].mark;
}

/* Whether an item is well formed, apart from its pose. Either argument may be NULL. */
static inline bool gridfit_item_valid(const gridfit_layout *layout, const gridfit_item *item) {
    return layout && item && item->shape && gridfit_allow_valid(item->allow % GRIDFIT_IN_ZONE(1)) &&
           item->pinned <= 1 && gridfit_item_zone_valid(layout, item);
}

/* Whether it is well formed, and allows the orientation of its pose. */
bool gridfit_item_posed(const gridfit_layout *layout, const gridfit_item *item);

/* The entry of a shape, which lasts until the pool changes, or NULL if it has none. */
gridfit_pooled *gridfit_pool_get(gridfit_layout *layout, const gridfit_shape *shape);
/* Counts one more use of the pool's copy of a shape and returns it, or NULL if memory runs out. */
const gridfit_shape *gridfit_pool_take(gridfit_layout *layout, const gridfit_shape *shape);
/* Ends one use of a copy. The last frees it. */
void gridfit_pool_drop(gridfit_layout *layout, const gridfit_shape *copy);

/* The steps of a change follow. None tests a pose, and only the first and the last can fail. */

/* Makes room for `count` items in all. The array of items may move. */
gridfit_status gridfit_layout_reserve(gridfit_layout *layout, size_t count);
/* Appends an item with the `copy` of its shape that was taken from the pool, and puts it down. */
void gridfit_layout_append(gridfit_layout *layout, const gridfit_item *item,
                           const gridfit_shape *copy, gridfit_pose pose);
/* Lifting frees the cells of an item, which stays listed. Putting takes those of a pose for it. */
void gridfit_layout_lift(gridfit_layout *layout, const gridfit_item *item);
void gridfit_layout_put(gridfit_layout *layout, const gridfit_item *item, gridfit_pose pose);
/* Lifts an item and forgets it. No item may have been put down over one that is still lifted. */
void gridfit_layout_discard(gridfit_layout *layout, const gridfit_item *item);
/* Brings `grown` and `frees` up to date after `bits` at (row, col) were taken, or freed. */
void gridfit_layout_follow(gridfit_layout *layout, const gridfit_bits *bits, int32_t row,
                           int32_t col, bool taken);
/* Takes all the steps that add an item at a pose that is known to be free. `entry` is that of its
 * shape, or NULL if the caller has none. */
gridfit_status gridfit_layout_admit(gridfit_layout *layout, const gridfit_item *item,
                                    gridfit_pooled *entry, gridfit_pose pose);

#endif
