/* Growing the set cells of a grid where they are. */
#ifndef GRIDFIT_SHAPE_DILATE_H
#define GRIDFIT_SHAPE_DILATE_H

#include "shape/bits.h"

/* Sets every cell within `cells` of a set one, diagonals included, as far as the grid reaches. */
void gridfit_bits_dilate(const gridfit_bits *bits, int32_t cells);

#endif
