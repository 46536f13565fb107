/* The piece splitter: cuts text into blocks, each a picture with the name, title or size above it.
 */
#ifndef GRIDFIT_READ_SPLITTER_H
#define GRIDFIT_READ_SPLITTER_H

#include "read/picture.h"

typedef struct gridfit_block {
    gridfit_span name;
    bool json_name; /* it may hold escapes */
    uint32_t copies;
    gridfit_row_list rows;
    uint32_t spaces; /* the option, or what a size line implies */
} gridfit_block;

typedef struct gridfit_splitter {
    const gridfit_input *input;
    gridfit_span rest;
    int64_t depth; /* of brackets */
    bool adjoined; /* a matrix comes next. Its line may be very long, and is not looked at again */
    bool board;    /* blank lines are empty rows */
    bool tabbed;   /* a line of tabs is a row of empty cells, not a blank line */
    bool sized;    /* the piece before had a size line */
} gridfit_splitter;

gridfit_splitter gridfit_splitter_of(const gridfit_input *input, bool board);

/* Whether another piece follows. If so, `rest` then starts with it. */
bool gridfit_splitter_more(gridfit_splitter *splitter);

/* Removes that piece. */
gridfit_status gridfit_splitter_next(gridfit_splitter *splitter, gridfit_block *block);

#endif
