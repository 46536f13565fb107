/* Stowing: the packer's local search, for a loose problem with an objective. Leaving a copy out is
 * penalised by what it would gain. It needs no tables, so it serves large pieces on large boards.
 */
#ifndef GRIDFIT_SOLVE_EXACT_BEST_STOWING_H
#define GRIDFIT_SOLVE_EXACT_BEST_STOWING_H

#include "solve/exact/best/incumbent.h"
#include "solve/exact/find/nest.h"

typedef struct gridfit_stowing {
    gridfit_nest nest;
    gridfit_arena arena;
    const gridfit_lot **lots; /* of each footprint; NULL if its copies are required */
    uint32_t *by_density;     /* the footprints */
    uint32_t *tallies;        /* scratch for each piece or footprint */
    int64_t room;             /* its cells */
    int32_t constructions;    /* so far */
    int32_t best;             /* which of those that try a fullness had the lowest penalty */
    int64_t least;            /* the lowest penalty so far with every required copy */
    bool unoffered;           /* the workspace has saved that solution, and not offered it yet */
} gridfit_stowing;

/* Opens a zeroed one, which must be closed whatever the status. GRIDFIT_ERROR_LIMIT if it does not
 * serve the problem. */
gridfit_status gridfit_stowing_open(gridfit_stowing *stowing, gridfit_tiling *tiling, int64_t room,
                                    uint64_t seed);
void gridfit_stowing_close(gridfit_stowing *stowing);

/* Goes on for about `work`, and offers what it finds. GRIDFIT_ERROR_LIMIT once it can do no more.
 */
gridfit_status gridfit_stowing_run(gridfit_stowing *stowing, gridfit_incumbent *incumbent,
                                   int64_t work);

#endif
