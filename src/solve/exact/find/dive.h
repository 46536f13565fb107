/* A dive: a depth-first search that covers some cells, and gives up after so many dead ends.
 *
 * It branches on the cell with the fewest live steps, for its weight, and a cell gains weight each
 * time that it is the dead end. So the search is drawn to wherever the puzzle is hard. Of
 * the steps there it first tries one with few rivals for its cells, which leaves the most choice.
 */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_DIVE_H
#define GRIDFIT_SOLVE_EXACT_FIND_DIVE_H

#include "solve/exact/find/cover.h"
#include "solve/local/numbers.h"

typedef enum gridfit_dive_end {
    GRIDFIT_DIVE_PAUSED,
    GRIDFIT_DIVE_COVERED,
    GRIDFIT_DIVE_GAVE_UP,
    GRIDFIT_DIVE_EXHAUSTED /* there is no way to cover the cells */
} gridfit_dive_end;

typedef struct gridfit_dive {
    gridfit_cover cover;
    uint64_t random;
    int32_t *weights; /* of each cell, less 1 */

    /* The caller sets these before a dive. */
    const int32_t *wanted; /* the cells to cover; NULL for all */
    int32_t wanted_count;
    int64_t patience; /* dead ends that are left */
    /* How much the steps of a supply are preferred. GRIDFIT_WHOLE is worth half as many rivals. */
    int64_t (*favour)(const struct gridfit_dive *dive, uint32_t supply);
    /* Unless NULL, this sees each dead end before the dive retreats from it. */
    void (*fail)(struct gridfit_dive *dive);
} gridfit_dive;

gridfit_status gridfit_dive_open(gridfit_dive *dive, gridfit_attempt *attempt, int32_t trail);

/* Goes on from the cover as it is, and leaves it where the dive ended. */
gridfit_dive_end gridfit_dive_run(gridfit_dive *dive, gridfit_meter *meter, int64_t until);

/* Term `index`, from 1, of 1 1 2 1 1 2 4 1 1 2 and so on. Tries of these lengths take little more
 * than those of the best length would, whatever that is (Luby, Sinclair and Zuckerman). */
int64_t gridfit_luby(uint64_t index);

#endif
