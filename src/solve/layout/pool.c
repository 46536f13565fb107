#include "solve/layout/pool.h"

#include "core/base/random.h"

typedef struct gridfit_stock_entry {
    gridfit_shape *shape;
    uint32_t hash, uses;
} gridfit_stock_entry;

static uint32_t gridfit_stock_hash(const gridfit_shape *shape) {
    const gridfit_bits bits = gridfit_shape_bits(shape, GRIDFIT_TURN_0);
    uint64_t hash = (uint64_t)(uint32_t)shape->trim.row << 32 | (uint32_t)shape->trim.col;
    for (size_t at = 0; at < gridfit_bits_size(bits.rows, bits.cols); at++) {
        hash = gridfit_random(&hash) ^ bits.words[at];
    }
    return (uint32_t)gridfit_mix(hash);
}

static uint32_t gridfit_stock_find(const gridfit_stock *stock, const gridfit_shape *shape,
                                   uint32_t hash) {
    for (uint32_t cursor = 0;;) {
        const uint32_t index = gridfit_lookup_next(&stock->by_cells, hash, &cursor);
        if (index == GRIDFIT_NOT_FOUND) {
            return index;
        }
        const gridfit_shape *copy = stock->entries[index].shape;
        if (copy->trim.row == shape->trim.row && copy->trim.col == shape->trim.col &&
            gridfit_shape_equal(copy, shape)) {
            return index;
        }
    }
}

static bool gridfit_stock_append(gridfit_stock *stock, const gridfit_allocator *allocator,
                                 const gridfit_shape *shape, uint32_t hash) {
    gridfit_stock_entry *entries = GRIDFIT_RESERVE(allocator, gridfit_stock_entry, stock->entries,
                                                   &stock->capacity, stock->count + 1);
    if (!entries) {
        return false;
    }
    stock->entries = entries;
    gridfit_stock_entry entry = {NULL, hash, 0};
    if (!gridfit_lookup_reserve(&stock->by_cells, allocator, stock->count + 1) ||
        gridfit_shape_clone(shape, allocator, &entry.shape) != GRIDFIT_OK) {
        return false;
    }
    gridfit_lookup_add(&stock->by_cells, hash, (uint32_t)stock->count);
    entries[stock->count++] = entry;
    return true;
}

const gridfit_shape *gridfit_stock_take(gridfit_stock *stock, const gridfit_allocator *allocator,
                                        const gridfit_shape *shape) {
    const uint32_t hash = gridfit_stock_hash(shape);
    uint32_t index = gridfit_stock_find(stock, shape, hash);
    if (index == GRIDFIT_NOT_FOUND) {
        index = (uint32_t)stock->count;
        if (!gridfit_stock_append(stock, allocator, shape, hash)) {
            return NULL;
        }
    }
    stock->entries[index].uses++;
    return stock->entries[index].shape;
}

void gridfit_stock_drop(gridfit_stock *stock, const gridfit_shape *copy) {
    const uint32_t index = gridfit_stock_find(stock, copy, gridfit_stock_hash(copy));
    gridfit_stock_entry *entry = &stock->entries[index];
    if (--entry->uses > 0) {
        return;
    }
    gridfit_shape_free(entry->shape);
    gridfit_lookup_remove(&stock->by_cells, entry->hash, index);
    if (index < --stock->count) {
        *entry = stock->entries[stock->count];
        gridfit_lookup_remove(&stock->by_cells, entry->hash, (uint32_t)stock->count);
        gridfit_lookup_add(&stock->by_cells, entry->hash, index);
    }
}

void gridfit_stock_release(gridfit_stock *stock, const gridfit_allocator *allocator) {
    for (size_t index = 0; index < stock->count; index++) {
        gridfit_shape_free(stock->entries[index].shape);
    }
    GRIDFIT_DELETE(allocator, gridfit_stock_entry, stock->entries, stock->capacity);
    gridfit_lookup_release(&stock->by_cells, allocator);
}
