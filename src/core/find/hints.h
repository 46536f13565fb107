/* A board keeps hints about where searches failed, so that filling it does not read its crowded
 * parts again for each shape. Only calls that change the board write them, and they never change an
 * answer. board/learned.h has their place in a board. */
#ifndef GRIDFIT_CORE_FIND_HINTS_H
#define GRIDFIT_CORE_FIND_HINTS_H

#include "core/board/fit_map.h"

/* In a stream of shapes, each is new to the cache. This asks for its struct, its cells and its first
 * plan together, which a search would wait for one after another. */
GRIDFIT_INLINE void gridfit_shape_prefetch(const gridfit_shape *shape) {
    for (size_t at = 0; at < 64; at += GRIDFIT_LINE_WORDS) {
        GRIDFIT_PREFETCH((const uint64_t *)(const void *)shape + at);
    }
    for (int32_t i = 0; shape->probes && i < gridfit_min(shape->plans[0].count + GRIDFIT_LINE_WORDS, GRIDFIT_SMALL_PROBES); i += GRIDFIT_LINE_WORDS) {
        GRIDFIT_PREFETCH(shape->probes + i);
    }
}

/* Makes the hints true for the cells as they are now. */
void gridfit_hints_update(gridfit_board *board);

/* Places a shape at a legal pose on a board whose hints are up to date, and keeps them so. */
void gridfit_hints_place(gridfit_board *board, const gridfit_shape *shape, gridfit_pose pose);

/* Finds the first legal position among `all`, where none comes before `position`. The fit is on
 * `board`, which need not have hints, nor have them up to date. */
bool gridfit_hints_first(gridfit_board *board, gridfit_fit *fit, gridfit_bounds all,
                         gridfit_cell *position);

#endif
