/* Fewer terms for writing every sum of a large shape.
 *
 * Along an outline, most terms have a neighbour in the next column: level with it, a row down or a
 * row up. For each of those slopes, the first terms of all its pairs are summed once along a row of
 * positions. The second terms then have the same sums, one position on. */
#ifndef GRIDFIT_CORE_WINDOW_PAIRING_H
#define GRIDFIT_CORE_WINDOW_PAIRING_H

#include "core/window/table.h"

#define GRIDFIT_SLOPES 3

typedef struct gridfit_paired_terms {
    gridfit_terms pairs[GRIDFIT_SLOPES]; /* one term of each; none for a slope that would not pay */
    gridfit_terms window; /* the terms in no pair, and two for the sums of each slope */
} gridfit_paired_terms;

/* For the plan's one form. If its arena fails, it is not to be used. */
gridfit_paired_terms gridfit_paired_terms_of(gridfit_scan_plan *plan);

/* Makes `window` hold for a row of the tile, each in turn from the top. This spoils the table for
 * the rows above. */
void gridfit_paired_terms_serve(const gridfit_paired_terms *pairing, const gridfit_table *table,
                                int32_t row, gridfit_meter *meter);

#endif
