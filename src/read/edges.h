/* Notices about a table of weights, where labels and numbers can look alike. */
#ifndef GRIDFIT_READ_EDGES_H
#define GRIDFIT_READ_EDGES_H

#include "read/table.h"

/* Tells of a first row or column that is read as weights but looks like labels, and of labels that
 * look like weights. `headed` says that a header as wide as the table stood above it. */
void gridfit_edges_notice(const gridfit_weight_table *table, bool headed);

/* Tells of the first of some rows, which is about to be dropped as empty or as a header, if it
 * stands in brackets and could be weights. Rows that are lines are doubted below. */
void gridfit_edges_notice_dropped(const gridfit_weight_table *table, gridfit_rows rows);

/* A gridfit_doubt, whose context is the table. */
const char *gridfit_weight_table_doubt(const void *context, const gridfit_line *line);

#endif
