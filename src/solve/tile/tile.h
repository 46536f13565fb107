/* gridfit_tile for the library's own use: with a choice of methods, and as a trial within a call.
 */
#ifndef GRIDFIT_SOLVE_TILE_TILE_H
#define GRIDFIT_SOLVE_TILE_TILE_H

#include "core/base/meter.h"
#include "gridfit/tile.h"

/* A set of the methods that look for one solution. */
enum {
    GRIDFIT_BY_GREEDY = 1,
    GRIDFIT_BY_CELLS = 2,
    GRIDFIT_BY_COPIES = 4,
    GRIDFIT_BY_RESTARTS = 8,
    GRIDFIT_BY_REPAIR = 16,
    GRIDFIT_BY_CHAINS = 32,
    GRIDFIT_BY_NESTING = 64,
    GRIDFIT_BY_BRICKS = 128,
    GRIDFIT_BY_ANY = 255
};

/* If none of `methods` serves a problem that wants one solution, it is GRIDFIT_STOPPED. */
gridfit_status gridfit_tile_by(uint32_t methods, const gridfit_board *board,
                               const gridfit_piece *pieces, size_t count,
                               const gridfit_tile_options *options, gridfit_result **result);

/* A question about an empty rectangle, for the complete searches alone. */
typedef struct gridfit_trial {
    int32_t rows, cols;
    const gridfit_piece *pieces;
    size_t count;
    uint32_t flags;
    int64_t work; /* the most that it may take, and afterwards what it took */
} gridfit_trial;

/* Looks for one solution, with the clock and the scratch of the meter's call. The caller spends the
 * work, and frees the result, which is NULL after an error. */
gridfit_status gridfit_tile_trial(gridfit_trial *trial, gridfit_meter *meter,
                                  gridfit_result **result);

#endif
