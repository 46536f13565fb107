/* Sets and pieces, inside the library. */
#ifndef GRIDFIT_CORE_SHAPE_SET_H
#define GRIDFIT_CORE_SHAPE_SET_H

#include "core/shape/shape.h"
#include "gridfit/set.h"

/* Checks the pieces of a search and the call's own `allow`. */
gridfit_status gridfit_pieces_check(const gridfit_piece *pieces, size_t count, uint32_t allow);

/* The distinct orientations of a checked piece, where `allow` is the call's. */
static inline uint32_t gridfit_piece_distinct(const gridfit_piece *piece, uint32_t allow) {
    return gridfit_shape_distinct(piece->shape, piece->allow ? piece->allow : allow);
}

/* As gridfit_set_add without copying the shape: the set takes over `shape` in place of the
 * piece's own, and frees it on failure. */
gridfit_status gridfit_set_adopt(gridfit_set *set, gridfit_shape *shape, gridfit_piece piece,
                                 const char *name);

/* Hands a set that was being built to the caller with GRIDFIT_OK, and otherwise frees it. */
gridfit_status gridfit_set_finish(gridfit_status status, gridfit_set *built, gridfit_set **set);

#endif
