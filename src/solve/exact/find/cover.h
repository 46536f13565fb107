/* A partial solution that knows which steps are still live, and how many of them cover each cell.
 *
 * Taking a step or banning one kills others. A trail records that, so that it can be undone last
 * in, first out. Lifting a step out of turn works the live steps around it out afresh. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_COVER_H
#define GRIDFIT_SOLVE_EXACT_FIND_COVER_H

#include "solve/exact/find/partial.h"

/* Some moves of one word at one cell. */
typedef struct gridfit_killed {
    uint64_t moves;
    int32_t cell, word;
} gridfit_killed;

/* A step that can be taken back, and the length of the trail before it. */
typedef struct gridfit_taken {
    int32_t cell, trail;
} gridfit_taken;

typedef struct gridfit_cover {
    gridfit_partial partial;
    uint64_t *live;   /* for each cell, the set of moves that can start there */
    int32_t *choices; /* for each open cell, the live steps that cover it */
    uint64_t *ready;  /* the moves whose supply has not run out */

    int32_t starved; /* an open cell that has lost its last choice, or -1 */
    /* Some cells that came down to one choice. These are hints, and may be out of date. */
    int32_t forced[GRIDFIT_COVER_HINTS];
    int32_t forced_count;

    gridfit_killed *trail;
    int32_t trail_count;
    int32_t trail_limit; /* past this, there may be no room for another step */
    gridfit_taken *taken;
    int32_t depth;

    int64_t work; /* not yet told to a meter */
} gridfit_cover;

/* About the work of opening one. */
int64_t gridfit_cover_cost(const gridfit_puzzle *puzzle);

/* The empty board, with a trail of about `trail` entries at most. */
gridfit_status gridfit_cover_open(gridfit_cover *cover, gridfit_attempt *attempt, int32_t trail);

/* Takes a live step that the partial solution affords. */
void gridfit_cover_take(gridfit_cover *cover, gridfit_step step);

/* Takes the last step back, and bans it until the one before is taken back too. */
void gridfit_cover_retreat(gridfit_cover *cover);

/* Takes back all steps and bans since the cover was last settled. */
void gridfit_cover_rewind(gridfit_cover *cover);

/* Forgets the trail, so that what was taken stays. */
static inline void gridfit_cover_settle(gridfit_cover *cover) {
    cover->trail_count = cover->depth = cover->forced_count = 0;
}

/* Lifts settled steps, of which each needs only its cell and is given its move. */
void gridfit_cover_lift(gridfit_cover *cover, gridfit_step *steps, int32_t count);

/* Tells the meter of the work so far; false if the call must stop. */
static inline bool gridfit_cover_spend(gridfit_cover *cover, gridfit_meter *meter) {
    const int64_t work = cover->work / GRIDFIT_COVER_COUNTS_PER_WORK;
    cover->work %= GRIDFIT_COVER_COUNTS_PER_WORK;
    return gridfit_meter_spend(meter, work);
}

#endif
