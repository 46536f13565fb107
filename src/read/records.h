/* The matrices in a tree of brackets, with what their objects say about them. */
#ifndef GRIDFIT_READ_RECORDS_H
#define GRIDFIT_READ_RECORDS_H

#include "read/block.h"

/* Visits those from `start` to the end of the line on which the brackets close; there is at least
 * one. `above` has the heading of the first and the line of `start`, and its `end` moves on. */
gridfit_status gridfit_records_read(gridfit_lines *lines, const char *start, gridfit_block *above,
                                    gridfit_block_visitor visit, void *user);

#endif
