/* Gathering the rows of a picture from the lines that it takes up. */
#ifndef GRIDFIT_READ_GATHER_H
#define GRIDFIT_READ_GATHER_H

#include "read/block.h"

/* Appends the row that some text is, or those between its slashes. */
void gridfit_rows_add(gridfit_rows *rows, gridfit_span text);

/* The rows from the block's `end` on, which moves past them: up to a name or a rule, or to a blank
 * line unless they go `across`. */
void gridfit_gather_run(const gridfit_lines *lines, gridfit_block *block, bool across);

/* The same if the line at `end` is the size of the rows under it, and then says so in `sized`.
 * `expected` says that a size is what came before, or was announced. */
gridfit_status gridfit_gather_sized(const gridfit_lines *lines, gridfit_block *block, bool expected,
                                    bool *sized);

#endif
