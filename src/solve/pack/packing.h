/* One call of gridfit_pack: what was asked, the best so far, and the searches that improve it. */
#ifndef GRIDFIT_SOLVE_PACK_PACKING_H
#define GRIDFIT_SOLVE_PACK_PACKING_H

#include "solve/local/solution.h"

typedef struct gridfit_packing {
    gridfit_meter meter;
    gridfit_rules rules;
    gridfit_instance instance;
    uint64_t random;
    gridfit_solution best;
    gridfit_solution trial; /* scratch for the calling thread */

    int64_t bound;       /* no container for all the items has less area */
    gridfit_proof proof; /* of the bound */

    /* For the exact search: */
    int32_t *refuted; /* at each width of room, the most rows known to be too few */
    int64_t credit;   /* work that it was given and has not spent */
    int64_t effort;   /* the work that it last spent in vain on the container in hand */
} gridfit_packing;

/* Whether there is nothing left to look for. */
static inline bool gridfit_packing_solved(const gridfit_packing *packing) {
    return packing->best.penalty == 0 && packing->best.container.area <= packing->bound;
}

/* Tells the progress callback about `best`. */
static inline void gridfit_packing_publish(gridfit_packing *packing) {
    packing->meter.best = packing->best.penalty ? 0 : packing->best.container.area;
}

/* The work so far, while no other thread runs. */
static inline int64_t gridfit_packing_spent(const gridfit_packing *packing) {
    const gridfit_meter *meter = &packing->meter;
    return gridfit_atomic_load(&meter->work) + meter->granted - meter->credit;
}

/* Each search returns GRIDFIT_OK or GRIDFIT_STOPPED, whatever it found, or an error. */

/* Packs the footprints' boxes on a skyline: a first solution at almost no cost. */
gridfit_status gridfit_packing_skyline(gridfit_packing *packing);

/* The heuristic search, which also calls the next when there are few items. */
gridfit_status gridfit_packing_schedule(gridfit_packing *packing);

/* If the items are few and small, may spend `work` on the smallest containers not yet ruled out. */
gridfit_status gridfit_packing_prove(gridfit_packing *packing, int64_t work);

/* The exact answer for two items. */
gridfit_status gridfit_packing_pair(gridfit_packing *packing);

#endif
