/* The lines that stand above a picture: names and titles. */
#ifndef GRIDFIT_READ_HEADINGS_H
#define GRIDFIT_READ_HEADINGS_H

#include "read/lines.h"

typedef struct gridfit_heading {
    gridfit_span name;
    int64_t copies;
    const char *picture; /* where it starts if it is on the same line; else NULL */
} gridfit_heading;

/* Words as a name, and the copies that ` x3` or ` (x3)` at their end gives. */
gridfit_heading gridfit_heading_of(gridfit_span words);

/* Whether a line is `NAME:` or `NAME x3:`, alone or before a picture such as `##/#.`; or starts a
 * matrix in a program, as `NAME = [` does. */
bool gridfit_line_is_name(gridfit_span line, gridfit_heading *heading);

/* Whether a line is words that cannot be a row of the picture `below`. `apart` says that a blank
 * line lies between them, and `any_symbols` that the picture may mix filled symbols. */
bool gridfit_line_is_title(gridfit_span line, gridfit_span below, bool apart, bool any_symbols);

/* The first row, if it is a lone letter and all the others are filled out to one width; else empty.
 * It is then as likely to be the name of a piece that is drawn in its own letter. */
gridfit_span gridfit_doubtful_title(gridfit_row_list rows);

/* Writes a name as UTF-8 and returns its end. It takes at most 3 bytes for each of the span's. */
char *gridfit_name_put(char *to, gridfit_span name, bool json_escapes);

#endif
