/* Boards whose free cells are spaces, at the edges too. */
#ifndef GRIDFIT_READ_FRAME_H
#define GRIDFIT_READ_FRAME_H

#include "read/lines.h"

/* Whether the spaces around a board's rows are cells, not indentation or trailing blanks. If so,
 * the lines from `first` up to `end` grow by those of spaces above and below. */
bool gridfit_frame_find(const gridfit_lines *lines, gridfit_rows rows, gridfit_line **first,
                        gridfit_line **end);

#endif
