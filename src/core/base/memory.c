#include "core/base/memory.h"

#include <stdlib.h>

static void *gridfit_malloc(void *user, size_t size, size_t alignment) {
    (void)user;
    (void)alignment; /* never more than that of a basic type */
    return malloc(size);
}

static void gridfit_malloc_release(void *user, void *block, size_t size, size_t alignment) {
    (void)user;
    (void)size;
    (void)alignment;
    free(block);
}

gridfit_status gridfit_allocator_read(const gridfit_allocator *given,
                                      gridfit_allocator *allocator) {
    const gridfit_allocator standard = {gridfit_malloc, gridfit_malloc_release, NULL};
    *allocator = given ? *given : standard;
    return allocator->allocate && allocator->release ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

static size_t gridfit_block_size(uint64_t count, size_t size) {
    return (size_t)(count ? count : 1) * size;
}

void *gridfit_allocate(const gridfit_allocator *allocator, uint64_t count, size_t size,
                       size_t alignment) {
    if (count > PTRDIFF_MAX / size) {
        return NULL;
    }
    return allocator->allocate(allocator->user, gridfit_block_size(count, size), alignment);
}

void gridfit_release(const gridfit_allocator *allocator, void *block, uint64_t count, size_t size,
                     size_t alignment) {
    if (block) {
        allocator->release(allocator->user, block, gridfit_block_size(count, size), alignment);
    }
}

void *gridfit_reserve(const gridfit_allocator *allocator, void *block, size_t *capacity,
                      uint64_t needed, size_t size, size_t alignment) {
    if (block && needed <= *capacity) {
        return block;
    }
    const uint64_t doubled = 2 * (uint64_t)*capacity;
    const uint64_t count = needed > doubled ? needed : doubled;
    void *grown = gridfit_allocate(allocator, count, size, alignment);
    if (!grown) {
        return NULL;
    }
    if (block) {
        memcpy(grown, block, *capacity * size);
        gridfit_release(allocator, block, *capacity, size, alignment);
    }
    *capacity = (size_t)count;
    return grown;
}

/* The head of an arena block. The block is counted in units of its head, to keep it aligned. */
typedef struct gridfit_arena_block {
    struct gridfit_arena_block *previous;
    uint64_t units;
} gridfit_arena_block;

gridfit_arena gridfit_arena_of(const gridfit_allocator *allocator) {
    const gridfit_arena arena = {*allocator, NULL, false};
    return arena;
}

void *gridfit_arena_take(gridfit_arena *arena, uint64_t count, size_t size) {
    if (arena->failed || count > PTRDIFF_MAX / size) {
        arena->failed = true;
        return NULL;
    }
    const size_t unit = sizeof(gridfit_arena_block);
    const uint64_t units = 1 + (count * size + unit - 1) / unit;
    void *memory = gridfit_allocate(&arena->allocator, units, unit, sizeof(uint64_t));
    gridfit_arena_block *block = (gridfit_arena_block *)memory;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->previous = arena->last;
    block->units = units;
    arena->last = block;
    return memset(block + 1, 0, (size_t)count * size);
}

void gridfit_arena_release(gridfit_arena *arena) {
    while (arena->last) {
        gridfit_arena_block *block = arena->last;
        arena->last = block->previous;
        gridfit_release(&arena->allocator, block, block->units, sizeof *block, sizeof(uint64_t));
    }
}
