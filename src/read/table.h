/* A table of weights in a text, and the walk over its rows. */
#ifndef GRIDFIT_READ_TABLE_H
#define GRIDFIT_READ_TABLE_H

#include "read/input.h"
#include "read/number.h"

typedef struct gridfit_weight_table {
    const gridfit_input *input;
    gridfit_row_list body; /* from the first row of numbers on */
    char separator;
    char mark;      /* the decimal mark */
    int64_t labels; /* columns before the numbers */
    int64_t rows, cols;
} gridfit_weight_table;

/* The next row that is neither blank nor a note. */
bool gridfit_weight_table_row(const gridfit_weight_table *table, gridfit_row_list *rows,
                              gridfit_span *row);

/* The same, from its first column of numbers on. */
bool gridfit_weight_table_next(const gridfit_weight_table *table, gridfit_row_list *rows,
                               gridfit_fields *row);

#endif
