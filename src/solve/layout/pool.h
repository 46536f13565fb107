/* The shapes of a layout: one counted copy of each distinct shape and trim. Start from zero. */
#ifndef GRIDFIT_SOLVE_LAYOUT_POOL_H
#define GRIDFIT_SOLVE_LAYOUT_POOL_H

#include "core/base/lookup.h"
#include "core/shape/shape.h"

typedef struct gridfit_stock {
    struct gridfit_stock_entry *entries;
    size_t count, capacity;
    gridfit_lookup by_cells;
} gridfit_stock;

/* Counts one more use of the stock's copy of `shape`, and returns it; NULL if memory runs out. */
const gridfit_shape *gridfit_stock_take(gridfit_stock *stock, const gridfit_allocator *allocator,
                                        const gridfit_shape *shape);

/* Ends one use of a copy that was taken. The last frees it. */
void gridfit_stock_drop(gridfit_stock *stock, const gridfit_shape *copy);

void gridfit_stock_release(gridfit_stock *stock, const gridfit_allocator *allocator);

#endif
