#include "solve/layout/pool.h"

#include "core/base/random.h"

typedef struct gridfit_shape_pool_entry {
    gridfit_shape *shape;
    uint32_t hash, uses;
} gridfit_shape_pool_entry;

static uint32_t gridfit_shape_pool_hash(const gridfit_shape *shape) {
    const uint64_t trim = (uint64_t)(uint32_t)shape->trim.row << 32 | (uint32_t)shape->trim.col;
    return (uint32_t)gridfit_mix(gridfit_shape_hash(shape) ^ trim);
}

static uint32_t gridfit_shape_pool_find(const gridfit_shape_pool *pool, const gridfit_shape *shape,
                                        uint32_t hash) {
    for (uint32_t cursor = 0;;) {
        const uint32_t index = gridfit_lookup_next(&pool->by_cells, hash, &cursor);
        if (index == GRIDFIT_NOT_FOUND) {
            return index;
        }
        const gridfit_shape *copy = pool->entries[index].shape;
        if (copy->trim.row == shape->trim.row && copy->trim.col == shape->trim.col &&
            gridfit_shape_equal(copy, shape)) {
            return index;
        }
    }
}

static bool gridfit_shape_pool_append(gridfit_shape_pool *pool, const gridfit_allocator *allocator,
                                      const gridfit_shape *shape, uint32_t hash) {
    gridfit_shape_pool_entry *entries = GRIDFIT_RESERVE(
        allocator, gridfit_shape_pool_entry, pool->entries, &pool->capacity, pool->count + 1);
    if (!entries) {
        return false;
    }
    pool->entries = entries;
    gridfit_shape_pool_entry entry = {NULL, hash, 0};
    if (!gridfit_lookup_reserve(&pool->by_cells, allocator, pool->count + 1) ||
        gridfit_shape_clone(shape, allocator, &entry.shape) != GRIDFIT_OK) {
        return false;
    }
    gridfit_lookup_add(&pool->by_cells, hash, (uint32_t)pool->count);
    entries[pool->count++] = entry;
    return true;
}

const gridfit_shape *gridfit_shape_pool_take(gridfit_shape_pool *pool,
                                             const gridfit_allocator *allocator,
                                             const gridfit_shape *shape) {
    const uint32_t hash = gridfit_shape_pool_hash(shape);
    uint32_t index = gridfit_shape_pool_find(pool, shape, hash);
    if (index == GRIDFIT_NOT_FOUND) {
        index = (uint32_t)pool->count;
        if (!gridfit_shape_pool_append(pool, allocator, shape, hash)) {
            return NULL;
        }
    }
    pool->entries[index].uses++;
    return pool->entries[index].shape;
}

void gridfit_shape_pool_drop(gridfit_shape_pool *pool, const gridfit_shape *copy) {
    const uint32_t index = gridfit_shape_pool_find(pool, copy, gridfit_shape_pool_hash(copy));
    GRIDFIT_ASSERT(index != GRIDFIT_NOT_FOUND && pool->entries[index].shape == copy);
    gridfit_shape_pool_entry *entry = &pool->entries[index];
    if (--entry->uses > 0) {
        return;
    }
    gridfit_shape_free(entry->shape);
    gridfit_lookup_remove(&pool->by_cells, entry->hash, index);
    if (index < --pool->count) {
        *entry = pool->entries[pool->count];
        gridfit_lookup_remove(&pool->by_cells, entry->hash, (uint32_t)pool->count);
        gridfit_lookup_add(&pool->by_cells, entry->hash, index);
    }
}

void gridfit_shape_pool_release(gridfit_shape_pool *pool, const gridfit_allocator *allocator) {
    for (size_t index = 0; index < pool->count; index++) {
        gridfit_shape_free(pool->entries[index].shape);
    }
    GRIDFIT_DELETE(allocator, gridfit_shape_pool_entry, pool->entries, pool->capacity);
    gridfit_lookup_release(&pool->by_cells, allocator);
}
