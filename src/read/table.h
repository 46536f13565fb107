/* A table of weights in a text. */
#ifndef GRIDFIT_READ_TABLE_H
#define GRIDFIT_READ_TABLE_H

#include "read/fields.h"
#include "read/lines.h"
#include "read/number.h"

typedef struct gridfit_weight_table {
    gridfit_input *input;
    gridfit_lines lines;
    gridfit_rows body; /* the rows of numbers */
    char separator;
    char mark;      /* the decimal mark */
    int64_t labels; /* columns before the numbers */
    int64_t cols;
    gridfit_span no_data; /* the number that stands for a missing weight; else empty */
} gridfit_weight_table;

/* A row from its first column of numbers on. */
static inline gridfit_fields gridfit_weight_table_row(const gridfit_weight_table *table,
                                                      size_t row) {
    return gridfit_fields_after(table->body.at[row], table->separator, table->labels);
}

#endif
