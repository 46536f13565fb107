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

#endif
