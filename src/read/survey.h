/* Where the numbers of a table of weights lie, among its titles, headers and labels. */
#ifndef GRIDFIT_READ_SURVEY_H
#define GRIDFIT_READ_SURVEY_H

#include "read/table.h"

/* Finds the table, and checks that each of its cells is there and is a number or missing. */
gridfit_status gridfit_weight_table_survey(gridfit_weight_table *table, gridfit_input *input);

#endif
