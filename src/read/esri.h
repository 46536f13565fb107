/* The header of an ESRI ASCII grid. */
#ifndef GRIDFIT_READ_ESRI_H
#define GRIDFIT_READ_ESRI_H

#include "read/size.h"
#include "read/table.h"

/* Reads it, if the text starts with one, and gives its lines their role. Returns the size that it
 * states, which is else 0 x 0. */
gridfit_extent gridfit_esri_header(gridfit_weight_table *table);

/* Whether a weight is the one that stands for none. */
bool gridfit_esri_is_no_data(const gridfit_number *number, const gridfit_number *no_data,
                             char mark);

#endif
