/* Cut lists: tables with a rectangle in each row. */
#ifndef GRIDFIT_READ_CUT_LIST_H
#define GRIDFIT_READ_CUT_LIST_H

#include "read/block.h"

/* Whether the first line that is no title names the columns `width` and `height`. */
bool gridfit_cut_list_detect(const gridfit_lines *lines);

/* Visits its rectangles; there is at least one. The lines were cut as a table's. */
gridfit_status gridfit_cut_list_read(gridfit_lines *lines, gridfit_block_visitor visit, void *user);

#endif
