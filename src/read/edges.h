/* Notices about a table of weights, where labels and numbers can look alike. */
#ifndef GRIDFIT_READ_EDGES_H
#define GRIDFIT_READ_EDGES_H

#include "read/table.h"

/* Tells of a first row or column that is read as weights but looks like labels, and of labels that
 * look like weights. `headed` says that a header as wide as the table stood above it. */
void gridfit_edges_notice(const gridfit_weight_table *table, bool headed);

/* A gridfit_doubt, whose context is the table. */
const char *gridfit_weight_table_doubt(const void *context, const gridfit_line *line);

#endif
