/* Cutting text into pieces: each a picture, with the name, title or size above it. */
#ifndef GRIDFIT_READ_BLOCKS_H
#define GRIDFIT_READ_BLOCKS_H

#include "read/art.h"

typedef struct gridfit_block {
    gridfit_span name;
    bool json_name; /* it may hold escapes */
    uint32_t copies;
    gridfit_row_list rows;
    uint32_t spaces; /* the option, or what a size line implies */
} gridfit_block;

typedef struct gridfit_cutter {
    const gridfit_input *input;
    gridfit_span rest;
    int64_t depth; /* of brackets */
    bool adjoined; /* a matrix comes next. Its line may be very long, and is not looked at again */
    bool board;    /* blank lines are empty rows */
    bool tabbed;   /* a line of tabs is a row of empty cells, not a blank line */
    bool sized;    /* the piece before had a size line */
} gridfit_cutter;

gridfit_cutter gridfit_cutter_of(const gridfit_input *input, bool board);

/* Whether another piece follows. If so, `rest` then starts with it. */
bool gridfit_cutter_more(gridfit_cutter *cutter);

/* Removes that piece. */
gridfit_status gridfit_cutter_next(gridfit_cutter *cutter, gridfit_block *block);

#endif
