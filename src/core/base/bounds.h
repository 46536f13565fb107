/* Rectangles of cells or positions, half open. */
#ifndef GRIDFIT_CORE_BASE_BOUNDS_H
#define GRIDFIT_CORE_BASE_BOUNDS_H

#include "core/base/compiler.h"

typedef struct gridfit_bounds {
    int32_t top, left, bottom, right;
} gridfit_bounds;

static inline gridfit_bounds gridfit_bounds_of(int32_t row, int32_t col, int32_t rows,
                                               int32_t cols) {
    const gridfit_bounds bounds = {row, col, row + rows, col + cols};
    return bounds;
}

static inline bool gridfit_bounds_empty(gridfit_bounds bounds) {
    return bounds.top >= bounds.bottom || bounds.left >= bounds.right;
}

static inline bool gridfit_bounds_hold(gridfit_bounds bounds, int32_t row, int32_t col) {
    return row >= bounds.top && row < bounds.bottom && col >= bounds.left && col < bounds.right;
}

static inline gridfit_bounds gridfit_bounds_moved(gridfit_bounds bounds, int32_t rows,
                                                  int32_t cols) {
    const gridfit_bounds moved = {bounds.top + rows, bounds.left + cols, bounds.bottom + rows,
                                  bounds.right + cols};
    return moved;
}

/* Larger by `cells` on each side, or smaller if that is negative. */
static inline gridfit_bounds gridfit_bounds_grown(gridfit_bounds bounds, int32_t cells) {
    const gridfit_bounds grown = {bounds.top - cells, bounds.left - cells, bounds.bottom + cells,
                                  bounds.right + cells};
    return grown;
}

/* What two rectangles share. */
static inline gridfit_bounds gridfit_bounds_meet(gridfit_bounds a, gridfit_bounds b) {
    const gridfit_bounds both = {gridfit_max(a.top, b.top), gridfit_max(a.left, b.left),
                                 gridfit_min(a.bottom, b.bottom), gridfit_min(a.right, b.right)};
    return both;
}

/* The smallest rectangle that holds two, neither of them empty. */
static inline gridfit_bounds gridfit_bounds_join(gridfit_bounds a, gridfit_bounds b) {
    const gridfit_bounds either = {gridfit_min(a.top, b.top), gridfit_min(a.left, b.left),
                                   gridfit_max(a.bottom, b.bottom), gridfit_max(a.right, b.right)};
    return either;
}

#endif
