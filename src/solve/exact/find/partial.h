/* A partial solution, whose steps may be put and lifted in any order. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_PARTIAL_H
#define GRIDFIT_SOLVE_EXACT_FIND_PARTIAL_H

#include "solve/exact/model/method.h"

/* The owners of a cell that is not covered, and of one that never can be. */
#define GRIDFIT_OPEN (-1)
#define GRIDFIT_WALL (-2)

typedef struct gridfit_partial {
    const gridfit_puzzle *puzzle;
    gridfit_stencil stencil;
    /* For each cell, the first cell of the step that covers it. Walls follow the last cell as far
     * as any move reaches. */
    int32_t *owners;
    uint32_t *moves; /* of the step at each first cell */
    int32_t *open;   /* the open cells, in no order */
    int32_t *places; /* of each cell in `open` */
    int32_t open_count;
    uint32_t *used; /* copies of each supply */
    int64_t spare;  /* open cells less those that required copies still need */
} gridfit_partial;

/* The empty board; false if the arena fails. */
bool gridfit_partial_open(gridfit_partial *partial, const gridfit_puzzle *puzzle,
                          const gridfit_stencil *stencil, gridfit_arena *arena);

/* Puts a step on open cells, or lifts the one that starts at a cell. */
void gridfit_partial_put(gridfit_partial *partial, gridfit_step step);
gridfit_step gridfit_partial_lift(gridfit_partial *partial, int32_t cell);

/* Whether a solution could have one more copy of a supply. */
static inline bool gridfit_partial_affords(const gridfit_partial *partial, uint32_t index) {
    const gridfit_supply *supply = &partial->puzzle->supplies[index];
    const uint32_t used = partial->used[index];
    return used < supply->least ||
           ((supply->endless || used < supply->limit) && partial->spare >= supply->area);
}

/* The `keep` of any method whose state begins with a partial solution. */
gridfit_status gridfit_partial_keep(void *state);

#endif
