/* Enumerating polyominoes, inside the library. */
#ifndef GRIDFIT_CORE_SHAPE_POLYOMINO_H
#define GRIDFIT_CORE_SHAPE_POLYOMINO_H

#include "core/shape/set.h"

/* Takes over a shape. Any status but GRIDFIT_OK ends the walk with that status. */
typedef gridfit_status (*gridfit_shape_sink)(void *context, gridfit_shape *shape);

/* Whether a walk may have this kind, and this many cells out of `limit`. */
gridfit_status gridfit_polyominoes_check(int32_t cells, int32_t limit, uint32_t kind);

/* Gives `sink` the canonical form of each polyomino of a kind, of a size that has been checked. */
gridfit_status gridfit_polyominoes_walk(int32_t cells, uint32_t kind,
                                        const gridfit_allocator *allocator, gridfit_shape_sink sink,
                                        void *context);

#endif
