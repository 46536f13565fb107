/* Window sums: the total of the weights under a shape. Integer sums are exact for every input.
 * The weights are read in place; scratch follows the size of the shapes, not of the view. */
#ifndef GRIDFIT_WINDOW_H
#define GRIDFIT_WINDOW_H

#include "gridfit/budget.h"
#include "gridfit/set.h"
#include "gridfit/view.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_window {
    int64_t sum;
    double real_sum; /* the same sum as the nearest double */
    uint32_t piece;  /* index into the pieces of the call */
    gridfit_pose pose;
} gridfit_window;

/* Which sum is best. */
enum { GRIDFIT_LARGEST = 0, GRIDFIT_SMALLEST = 1 };

typedef struct gridfit_window_options {
    uint32_t size;
    uint32_t allow; /* for pieces that have none of their own; 0: as given */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for scratch */
    uint32_t goal;                      /* GRIDFIT_LARGEST or GRIDFIT_SMALLEST */
    uint32_t reserved;                  /* must be 0 */
} gridfit_window_options;
#define GRIDFIT_WINDOW_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_window_options, __VA_ARGS__)

/* The window at one pose. GRIDFIT_OUT_OF_BOUNDS if a cell of the shape lies outside the view. */
GRIDFIT_API gridfit_status gridfit_window_at(const gridfit_view *weights,
                                             const gridfit_shape *shape, gridfit_pose pose,
                                             gridfit_window *window);

/* The sum at every position of one orientation, row after row. For an oriented box of h x w, that
 * is (rows - h + 1) x (cols - w + 1) sums, and `capacity` must be at least their number.
 * GRIDFIT_NO_FIT if the box is larger than the view. After GRIDFIT_STOPPED only some are written.
 * Of the options, only the budget and the allocator apply. */
GRIDFIT_API gridfit_status gridfit_window_sums(const gridfit_view *weights,
                                               const gridfit_shape *shape,
                                               gridfit_orientation orientation,
                                               const gridfit_window_options *options, int64_t *sums,
                                               size_t capacity);

/* The best window over `count` pieces and their allowed orientations. Ties go to the lowest piece,
 * then orientation, row and col. GRIDFIT_NO_FIT if no piece fits inside the view. */
GRIDFIT_API gridfit_status gridfit_window_best(const gridfit_view *weights,
                                               const gridfit_piece *pieces, size_t count,
                                               const gridfit_window_options *options,
                                               gridfit_window *window);

GRIDFIT_END_C
#endif
