/* Shapes written as lists of coordinates. */
#ifndef GRIDFIT_READ_COORDS_H
#define GRIDFIT_READ_COORDS_H

#include "read/lines.h"

/* Fails with a hint if rows that are to be read as a picture are clearly coordinates. */
gridfit_status gridfit_coords_refuse(const gridfit_input *input, gridfit_span title,
                                     gridfit_rows rows);

/* Reads them in the order that the options give. */
gridfit_status gridfit_coords_read(const gridfit_input *input, gridfit_rows rows,
                                   gridfit_shape **shape);

#endif
