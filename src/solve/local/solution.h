/* A draft is a valid packing of some or all of the items, in cells of the room. */
#ifndef GRIDFIT_SOLVE_LOCAL_SOLUTION_H
#define GRIDFIT_SOLVE_LOCAL_SOLUTION_H

#include "solve/local/instance.h"

/* The row of an item that has no place. */
#define GRIDFIT_NOWHERE (-1)

typedef struct gridfit_draft {
    gridfit_pose *poses; /* for each item */
    int32_t rows, cols;  /* of the room that they use */
    int64_t lost;        /* the worth of the items that have no place */
    gridfit_container container;
} gridfit_draft;

/* A draft with nothing placed. Look at the arena before using it. */
gridfit_draft gridfit_draft_take(gridfit_arena *arena, const gridfit_cargo *cargo);

/* After the poses were written: leaves out the items beyond the largest room, moves the rest into
 * the corner, and sets the other fields. */
void gridfit_draft_measure(gridfit_draft *draft, const gridfit_cargo *cargo);

void gridfit_draft_copy(gridfit_draft *to, const gridfit_draft *from, const gridfit_cargo *cargo);

/* Copies `offer` over `best` if it loses less, or as little at less cost; true if it did. */
bool gridfit_draft_keep(gridfit_draft *best, const gridfit_draft *offer,
                        const gridfit_cargo *cargo);

#endif
