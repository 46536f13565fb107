/* Size lines, such as `3 4`, above a picture or a table. */
#ifndef GRIDFIT_READ_SIZE_H
#define GRIDFIT_READ_SIZE_H

#include "read/input.h"

typedef struct gridfit_extent {
    int64_t rows, cols;
} gridfit_extent;

/* Whether a line is two positive integers and no more. */
bool gridfit_size_spelled(gridfit_span line, gridfit_extent *size);

/* Removes a size such as `6x2` or `6 x 2`, if the text starts with one. */
bool gridfit_size_take(gridfit_span *text, gridfit_extent *size);

/* What a reader has found out about a line that spells a size. */
typedef struct gridfit_size_evidence {
    gridfit_extent found; /* the size of what lies under it */
    bool fits;            /* that is what it says */
    bool rowlike;         /* it can be a row of that, and is taken for one unless it fits */
} gridfit_size_evidence;

/* Settles whether the line is the size or a row, or fails if it can be neither. */
gridfit_status gridfit_size_settle(gridfit_input *input, gridfit_span line,
                                   gridfit_size_evidence evidence, bool *sized);

#endif
