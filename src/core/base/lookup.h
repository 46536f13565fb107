/* A hash table of indexes into an array that its user keeps. Keys live in that array: the table
 * yields the indexes stored under a hash, and the user compares. Start from a zeroed table. */
#ifndef GRIDFIT_CORE_BASE_LOOKUP_H
#define GRIDFIT_CORE_BASE_LOOKUP_H

#include "core/base/memory.h"

#define GRIDFIT_NOT_FOUND UINT32_MAX

typedef struct gridfit_lookup_slot {
    uint32_t hash;
    uint32_t index; /* GRIDFIT_NOT_FOUND in an empty slot */
} gridfit_lookup_slot;

typedef struct gridfit_lookup {
    gridfit_lookup_slot *slots;
    uint32_t size; /* 0 or a power of two */
} gridfit_lookup;

/* Makes room for `count` entries in all, up to 2^30; false if memory runs out. */
bool gridfit_lookup_reserve(gridfit_lookup *lookup, const gridfit_allocator *allocator,
                            size_t count);
void gridfit_lookup_release(gridfit_lookup *lookup, const gridfit_allocator *allocator);

/* There must be room for an entry that is added, and one that is removed must be there. */
void gridfit_lookup_add(gridfit_lookup *lookup, uint32_t hash, uint32_t index);
void gridfit_lookup_remove(gridfit_lookup *lookup, uint32_t hash, uint32_t index);

/* The next index stored under `hash`, or GRIDFIT_NOT_FOUND. `cursor` starts at 0. */
static inline uint32_t gridfit_lookup_next(const gridfit_lookup *lookup, uint32_t hash,
                                           uint32_t *cursor) {
    while (lookup->size > 0) {
        const gridfit_lookup_slot slot = lookup->slots[(hash + (*cursor)++) & (lookup->size - 1)];
        if (slot.index == GRIDFIT_NOT_FOUND || slot.hash == hash) {
            return slot.index;
        }
    }
    return GRIDFIT_NOT_FOUND;
}

#endif
