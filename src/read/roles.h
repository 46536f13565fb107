/* The roles of lines in a file of pictures: rows, names and rules. */
#ifndef GRIDFIT_READ_ROLES_H
#define GRIDFIT_READ_ROLES_H

#include "read/lines.h"

/* Marks the names and rules, and the comments and blank lines that are rows after all. */
void gridfit_roles_assign(const gridfit_lines *lines);

/* Cuts a line at its last colon. False if it has none, or what stands before it can be no name. */
bool gridfit_colon_split(gridfit_span line, gridfit_span *words, gridfit_span *value);

/* The symbol of a line that is one repeated `-`, `=` or `_`; else 0. */
char gridfit_rule_symbol(gridfit_span line);

/* How the rows under a name line hang from the first, which stands on it. */
typedef struct gridfit_hanging {
    const gridfit_line *end; /* the line after them; NULL if none hang */
    int64_t column;          /* where every row starts; 0 if each does at its first symbol */
} gridfit_hanging;
gridfit_hanging gridfit_hanging_of(const gridfit_input *input, const gridfit_line *line);

/* A line from a column on, as an editor shows it. */
gridfit_span gridfit_from_column(gridfit_span line, int64_t column);

#endif
