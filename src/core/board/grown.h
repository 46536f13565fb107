/* A grown board is a copy of another, on which all taken cells are dilated by a gap. A pose keeps
 * the gap if it is free there. A layout with a gap has one, and gridfit_board_place_best makes one.
 */
#ifndef GRIDFIT_CORE_BOARD_GROWN_H
#define GRIDFIT_CORE_BOARD_GROWN_H

#include "core/board/board.h"

/* Brings a grown board up to date after the cells of `bits` at (row, col) were taken. */
void gridfit_grown_take(gridfit_board *grown, int32_t gap, const gridfit_bits *bits, int32_t row,
                        int32_t col);

/* The same after any change to some cells of `board`. Unless `freed`, they were only taken. */
void gridfit_grown_follow(gridfit_board *grown, int32_t gap, const gridfit_board *board,
                          gridfit_bounds changed, bool freed);

#endif
