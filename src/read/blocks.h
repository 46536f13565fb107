/* Cutting the lines of a file into blocks: one piece each, with what stands above it. */
#ifndef GRIDFIT_READ_BLOCKS_H
#define GRIDFIT_READ_BLOCKS_H

#include "read/block.h"

/* Visits the blocks in order; there is at least one. The lines have their first roles. */
gridfit_status gridfit_blocks_read(gridfit_lines *lines, gridfit_block_visitor visit, void *user);

#endif
