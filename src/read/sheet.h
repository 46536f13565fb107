/* Pictures that were saved as tables, with a header and an index. */
#ifndef GRIDFIT_READ_SHEET_H
#define GRIDFIT_READ_SHEET_H

#include "read/block.h"
#include "read/picture.h"

/* Surveys a block's picture again without its labels, if it has some and is no picture with them.
 */
void gridfit_sheet_unlabel(const gridfit_lines *lines, gridfit_block *block,
                           gridfit_picture *picture);

#endif
