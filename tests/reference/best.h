/* The naive search for the best solution: decide each cell in turn, and try everything. */
#ifndef REFERENCE_BEST_H
#define REFERENCE_BEST_H

#include "reference/tile.h"

/* The board has at most 64 cells. */
typedef struct naive_contest {
    naive_puzzle puzzle;
    gridfit_objective objective;
    int64_t values[NAIVE_PIECES];
    double weights[64]; /* row after row; NaN where one is missing */
} naive_contest;

typedef struct naive_range {
    bool solved;
    int64_t least, most; /* objectives of its solutions */
} naive_range;

/* False if that takes more than `steps`. */
bool naive_best(const naive_contest *contest, int64_t steps, naive_range *range);

/* Whether placements are a solution, and if so its objective. */
bool naive_score(const naive_contest *contest, const gridfit_placement *placements, size_t count,
                 int64_t *objective);

#endif
