/* One piece or table as it was found in a file, before its cells are read. */
#ifndef GRIDFIT_READ_BLOCK_H
#define GRIDFIT_READ_BLOCK_H

#include "read/heading.h"
#include "read/lines.h"
#include "read/size.h"

typedef struct gridfit_block {
    gridfit_heading heading;
    gridfit_rows rows; /* none if it is given by its size */
    gridfit_extent size;
    uint32_t spaces;   /* the option, or what a size line or a frame implies */
    gridfit_line *end; /* the lines before this one are its own or an earlier block's */
} gridfit_block;

/* The rows last until it returns. */
typedef gridfit_status (*gridfit_block_visitor)(void *user, gridfit_block *block);

/* One that has nothing as yet, at the start of a line. */
static inline gridfit_block gridfit_block_at(const gridfit_lines *lines, gridfit_line *line) {
    const gridfit_block block = {gridfit_heading_at(line->text.begin),
                                 gridfit_rows_begin(lines, line->text.begin),
                                 {0, 0},
                                 lines->input->options.spaces,
                                 line};
    return block;
}

#endif
