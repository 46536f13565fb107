/* A trial: a question that one search puts to the tiler, within its own budget. */
#ifndef GRIDFIT_SOLVE_TILE_TRIAL_H
#define GRIDFIT_SOLVE_TILE_TRIAL_H

#include "core/base/meter.h"
#include "gridfit/tile.h"

/* The board is an empty rectangle. */
typedef struct gridfit_trial {
    int32_t rows, cols;
    const gridfit_piece *pieces;
    size_t count;
    uint32_t flags;
    int64_t work; /* the most that it may take, and afterwards what it took */
} gridfit_trial;

/* Looks for one solution by the greedy try and a complete search, with the clock and the scratch of
 * the meter's call. The caller spends the work, and frees the result, which is NULL after an error.
 */
gridfit_status gridfit_tile_trial(gridfit_trial *trial, gridfit_meter *meter,
                                  gridfit_result **result);

#endif
