/* Checking the cells of a table of weights. */
#ifndef GRIDFIT_READ_MEASURE_H
#define GRIDFIT_READ_MEASURE_H

#include "read/table.h"

/* Checks that each cell of the body is there and is a number or missing, and finds the number of
 * columns and the decimal mark. */
gridfit_status gridfit_weight_table_measure(gridfit_weight_table *table);

#endif
