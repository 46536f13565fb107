/* Packing, by the manual: a cell-by-cell check of a result, and a search of every pose. */
#ifndef REFERENCE_PACK_H
#define REFERENCE_PACK_H

#include "reference/grid.h"

/* A call of gridfit_pack, with the cells of each piece. */
typedef struct pack_case {
    const grid *cells;
    const gridfit_piece *pieces; /* their shapes are not read */
    size_t count;
    gridfit_pack_options options;
} pack_case;

/* Whether the options allow a box or page of this size. */
bool pack_allows(const gridfit_pack_options *options, int32_t rows, int32_t cols);

/* What is wrong with a result, or NULL. */
const char *pack_fault(const pack_case *job, const gridfit_result *result);

/* Whether every copy fits in one box of this size. */
bool pack_fits(const pack_case *job, int32_t rows, int32_t cols);

/* The area of all pages of a result. */
int64_t pack_area(const gridfit_result *result);

#endif
