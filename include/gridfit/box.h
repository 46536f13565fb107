/* The smallest box for two interlocking shapes. */
#ifndef GRIDFIT_BOX_H
#define GRIDFIT_BOX_H

#include "gridfit/budget.h"
#include "gridfit/shape.h"

GRIDFIT_BEGIN_C

/* A box, and the poses of two shapes from its top-left corner. */
typedef struct gridfit_box {
    int32_t rows, cols;
    gridfit_pose first, second;
} gridfit_box;

typedef struct gridfit_box_options {
    uint32_t size;
    uint32_t allow; /* orientations of the second shape; 0: as given */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for scratch */
} gridfit_box_options;
#define GRIDFIT_BOX_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_box_options, __VA_ARGS__)

/* The smallest box that holds both shapes without overlap, exactly. The first stays as given and
 * the second is oriented; either may sit in a hole of the other. Boxes compare by area, then by
 * the longer side, then by rows. Further ties go to the lowest orientation, then row offset, then
 * col offset of the second from the first. GRIDFIT_ERROR_LIMIT if that box is past the limits. */
GRIDFIT_API gridfit_status gridfit_box_pair(const gridfit_shape *first, const gridfit_shape *second,
                                            const gridfit_box_options *options, gridfit_box *box);

GRIDFIT_END_C
#endif
