/* Finding the matrices in JSON, and in what Python, NumPy and C write in its likeness. */
#ifndef GRIDFIT_READ_BRACKETS_H
#define GRIDFIT_READ_BRACKETS_H

#include "read/lines.h"

typedef struct gridfit_matrix {
    gridfit_row_list rows;
    gridfit_span key; /* its name in an object, with any escapes; else empty */
    bool adjoined;    /* another matrix comes next, in the same list or on the same line */
} gridfit_matrix;

/* Whether a line starts with a bracket, and so is no row of characters. */
bool gridfit_brackets_start(gridfit_span line);

/* Where the brackets open in a line such as `int T[2][3] = {` or `array([[0, 1],`; else NULL.
 * `name` gets the variable, if there is one. */
const char *gridfit_brackets_in_code(gridfit_span line, gridfit_span *name);

/* Removes the next matrix from `rest`, and the brackets that close after it. `depth` counts the
 * lists and objects around it: start at 0, and call again while it is above 0. */
gridfit_status gridfit_brackets_next(const gridfit_text *text, gridfit_span *rest, int64_t *depth,
                                     gridfit_matrix *matrix);

#endif
