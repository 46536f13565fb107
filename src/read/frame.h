/* Boards whose free cells are spaces, at the edges too. */
#ifndef GRIDFIT_READ_FRAME_H
#define GRIDFIT_READ_FRAME_H

#include "read/picture.h"

/* Whether the spaces around a board's rows are cells, not indentation or trailing blanks. If so,
 * `rows` grows by the lines of spaces above and below it. */
bool gridfit_frame_find(const gridfit_input *input, gridfit_row_list *rows);

#endif
