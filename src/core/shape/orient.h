/* The 8 orientations of a new shape. */
#ifndef GRIDFIT_CORE_SHAPE_ORIENT_H
#define GRIDFIT_CORE_SHAPE_ORIENT_H

#include "core/shape/shape.h"

/* From orientation 0 and zeros, writes the other orientations, finds the twins, and lists the cells
 * of a tiny shape. */
void gridfit_shape_unfold(gridfit_shape *shape);

#endif
