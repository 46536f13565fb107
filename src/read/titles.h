/* Telling the words above a picture from its rows. */
#ifndef GRIDFIT_READ_TITLES_H
#define GRIDFIT_READ_TITLES_H

#include "read/lines.h"

/* Whether a line that stands above the rows of a picture is words that are none of them. */
bool gridfit_line_is_title(const gridfit_lines *lines, gridfit_line *line);

/* Fails if the first row is a lone letter and all the others are filled out to one width. It is
 * then as likely to be the name of a piece that is drawn in its own letter. */
gridfit_status gridfit_titles_refuse_letter(const gridfit_input *input, gridfit_rows rows);

#endif
