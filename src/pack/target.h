/* A target is the room that a worker of the packer tries to fill. */
#ifndef GRIDFIT_PACK_TARGET_H
#define GRIDFIT_PACK_TARGET_H

#include "pack/local/instance.h"

typedef struct gridfit_target {
    int32_t rows, cols; /* the rows are 0 if there is no target */
    int64_t cost;       /* what a construction is expected to reach */
} gridfit_target;

/* Chooses the width at which items that take up `area` would have the cheapest container. With
 * `random`, noise is added to each cost, so that widths that are nearly as good get a turn. */
gridfit_target gridfit_target_construct(const gridfit_instance *instance, int64_t area,
                                        uint64_t *random);

/* Draws a room that is cheaper than that of `best` by 1 / `saving`, and about as wide. While items
 * are left out, the target is the largest room that the rules allow. */
gridfit_target gridfit_target_shrink(const gridfit_instance *instance, const gridfit_solution *best,
                                     int64_t saving, uint64_t *random);

#endif
