/* Writing shapes and boards as text, in memory. */
#ifndef GRIDFIT_WRITE_H
#define GRIDFIT_WRITE_H

#include "gridfit/board.h"

GRIDFIT_BEGIN_C

/* Rows of `#` (filled or taken) and `.`, each ended by a line feed. As with snprintf, at most
 * `capacity` bytes are written, the last of them NUL, and the result is the length of the whole
 * text without its NUL. `text` may be NULL to ask for that length. */
GRIDFIT_API size_t gridfit_shape_text(const gridfit_shape *shape, char *text, size_t capacity);
GRIDFIT_API size_t gridfit_board_text(const gridfit_board *board, char *text, size_t capacity);

GRIDFIT_END_C
#endif
