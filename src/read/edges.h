/* Notices about the edges of a table of weights, where labels and numbers can look alike. */
#ifndef GRIDFIT_READ_EDGES_H
#define GRIDFIT_READ_EDGES_H

#include "read/table.h"

/* Follows whole numbers to see whether they run as labels do. Start it zeroed. */
typedef struct gridfit_series {
    int64_t first, step, length;
    bool uneven;    /* a cell is no whole number, or is out of step */
    bool not_years; /* a cell is no likely year */
} gridfit_series;

void gridfit_series_add(gridfit_series *series, gridfit_span cell);

static inline bool gridfit_series_counts_up(const gridfit_series *series) {
    return !series->uneven && series->step == 1;
}

/* Tells of a first row or column that is read as weights but looks like labels. `side` is that
 * column, from `corner` down. `headed` says that a header as wide as the table stood above it. */
void gridfit_edges_notice_kept(const gridfit_weight_table *table, const gridfit_series *side,
                               const char *corner, bool headed);

/* Tells of a header, label or comment that looks like weights. `whole` starts at the headers. */
void gridfit_edges_notice_dropped(const gridfit_weight_table *table, gridfit_row_list whole);

#endif
