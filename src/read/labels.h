/* The header and the index of a table, as spreadsheets, pandas and R write them. */
#ifndef GRIDFIT_READ_LABELS_H
#define GRIDFIT_READ_LABELS_H

#include "read/fields.h"
#include "read/lines.h"

/* Follows whole numbers to see whether they run as labels do. */
typedef struct gridfit_series {
    int64_t first, step, length;
    bool uneven;    /* a cell is no whole number, or is out of step */
    bool not_years; /* a cell is no likely year */
} gridfit_series;

static inline bool gridfit_series_counts_up(const gridfit_series *series) {
    return !series->uneven && series->step == 1;
}

/* Whether it counts up from 0 or 1. */
static inline bool gridfit_series_is_index(const gridfit_series *series) {
    return gridfit_series_counts_up(series) && series->first <= 1;
}

/* What the cells of a row or a column hold. */
typedef struct gridfit_contents {
    gridfit_span first;
    int64_t width; /* up to the last that is not empty */
    bool number, word, missing, empty;
    bool later_word; /* after the first */
    bool total;      /* the last says so */
    gridfit_series series;
} gridfit_contents;

/* Of up to `most` fields. */
gridfit_contents gridfit_contents_of_row(gridfit_fields fields, int64_t most);

/* Of the column after the first `skipped`. */
gridfit_contents gridfit_contents_of_column(gridfit_rows rows, char separator, int64_t skipped);

/* How a header shows that the first column under it is an index. The body has a row. */
typedef enum gridfit_index {
    GRIDFIT_NO_INDEX,
    GRIDFIT_INDEX_UNDER_CORNER, /* its corner is empty, and the column is full */
    GRIDFIT_INDEX_LEFT_OUT      /* it is one short, and the column numbers the rows */
} gridfit_index;
gridfit_index gridfit_index_of(const gridfit_contents *header, gridfit_rows body, char separator);

#endif
