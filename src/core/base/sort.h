/* A stable sort, so that ties come out alike on every platform. */
#ifndef GRIDFIT_CORE_BASE_SORT_H
#define GRIDFIT_CORE_BASE_SORT_H

#include "core/base/compiler.h"

/* Something to be sorted: its key, and where it is. */
typedef struct gridfit_keyed {
    uint64_t key;
    uint32_t index;
} gridfit_keyed;

/* Sorts by rising key, keeping the order of equal keys. `scratch` holds `count` entries too. */
void gridfit_sort(gridfit_keyed *entries, size_t count, gridfit_keyed *scratch);

#endif
