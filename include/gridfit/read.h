/* Making shapes and boards from text and from pixels, in memory. */
#ifndef GRIDFIT_READ_H
#define GRIDFIT_READ_H

#include "gridfit/board.h"
#include "gridfit/view.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_read_options {
    uint32_t size;
    uint32_t invert; /* 1: swap filled and empty */
    const gridfit_allocator *allocator;
    const void *reserved; /* must be NULL */
} gridfit_read_options;
#define GRIDFIT_READ_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_read_options, __VA_ARGS__)

/* A shape from the non-zero elements of a view. GRIDFIT_ERROR_EMPTY if there is none. */
GRIDFIT_API gridfit_status gridfit_shape_from_view(const gridfit_view *view,
                                                   const gridfit_read_options *options,
                                                   gridfit_shape **shape);

/* A board of the view's size, in which the non-zero elements are taken. */
GRIDFIT_API gridfit_status gridfit_board_from_view(const gridfit_view *view,
                                                   const gridfit_read_options *options,
                                                   gridfit_board **board);

GRIDFIT_END_C
#endif
