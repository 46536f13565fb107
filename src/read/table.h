/* Where the numbers of a table of weights lie, among its titles, headers and labels. */
#ifndef GRIDFIT_READ_TABLE_H
#define GRIDFIT_READ_TABLE_H

#include "read/input.h"
#include "read/number.h"

typedef struct gridfit_tabular {
    const gridfit_input *input;
    gridfit_row_list body; /* from the first row of numbers on */
    char separator;
    char mark;      /* the decimal mark */
    int64_t labels; /* columns before the numbers */
    int64_t rows, cols;
} gridfit_tabular;

/* Finds the table, and checks that each of its cells is there and is a number or missing. */
gridfit_status gridfit_tabular_open(gridfit_tabular *table, const gridfit_input *input);

/* The next row that is not blank, from its first column of numbers on. */
bool gridfit_tabular_next(const gridfit_tabular *table, gridfit_row_list *rows,
                          gridfit_fields *row);

#endif
