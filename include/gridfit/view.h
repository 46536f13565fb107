/* Borrowed two-dimensional arrays: the one way in for pixels and weights. */
#ifndef GRIDFIT_VIEW_H
#define GRIDFIT_VIEW_H

#include "gridfit/base.h"

GRIDFIT_BEGIN_C

/* An element type, in the machine's byte order. */
typedef uint32_t gridfit_type;
enum {
    GRIDFIT_U8 = 1,
    GRIDFIT_I16 = 2,
    GRIDFIT_U16 = 3,
    GRIDFIT_I32 = 4,
    GRIDFIT_F32 = 5,
    GRIDFIT_F64 = 6
};

/* Element (row, col) lies row * row_stride + col * col_stride bytes from `data`. Strides are
 * literal: zero repeats an element and a negative stride runs backwards. Elements need no
 * alignment. The library never writes through a view and never keeps one. */
typedef struct gridfit_view {
    const void *data;
    gridfit_type type;
    int32_t rows, cols; /* at least 1 each */
    int64_t row_stride, col_stride;
} gridfit_view;

/* A view of a packed array, row after row. The call that takes it checks it. */
GRIDFIT_API gridfit_view gridfit_view_of(const void *data, gridfit_type type, int32_t rows,
                                         int32_t cols);

GRIDFIT_END_C
#endif
