/* Orientations as moves of the plane: composing them, and applying them to a box in a grid. */
#ifndef GRIDFIT_CORE_SHAPE_TURN_H
#define GRIDFIT_CORE_SHAPE_TURN_H

#include "core/base/bounds.h"
#include "core/base/check.h"

#define GRIDFIT_TRANSPOSE GRIDFIT_FLIP_270

/* The orientation that `first` and then `second` amount to. A mirror reverses earlier turns. */
static inline gridfit_orientation gridfit_turn_then(gridfit_orientation first,
                                                    gridfit_orientation second) {
    const gridfit_orientation turns = second & GRIDFIT_FLIP_0 ? second - first : second + first;
    return ((first ^ second) & GRIDFIT_FLIP_0) | (turns & 3);
}

/* Every mirrored orientation undoes itself. */
static inline gridfit_orientation gridfit_turn_back(gridfit_orientation turn) {
    return turn & GRIDFIT_FLIP_0 ? turn : (4 - turn) & 3;
}

/* The pose of a shape once the grid is transposed. */
static inline gridfit_pose gridfit_pose_transposed(gridfit_pose pose) {
    const gridfit_pose transposed = {pose.col, pose.row,
                                     gridfit_turn_then(pose.orientation, GRIDFIT_TRANSPOSE)};
    return transposed;
}

/* Each orientation of a set, followed by `turn`. */
static inline uint32_t gridfit_turn_allow(uint32_t allow, gridfit_orientation turn) {
    uint32_t turned = 0;
    while (allow) {
        turned |= GRIDFIT_ONLY(gridfit_turn_then(gridfit_allow_pop(&allow), turn));
    }
    return turned;
}

/* Where a box goes when the grid of rows x cols that holds it is oriented. */
static inline gridfit_bounds gridfit_turn_box(gridfit_bounds box, int32_t rows, int32_t cols,
                                              gridfit_orientation turn) {
    if (turn & GRIDFIT_FLIP_0) {
        const gridfit_bounds mirrored = {box.top, cols - box.right, box.bottom, cols - box.left};
        box = mirrored;
    }
    for (gridfit_orientation quarter = 0; quarter < (turn & 3); quarter++) {
        const int32_t height = quarter & 1 ? cols : rows;
        const gridfit_bounds turned = {box.left, height - box.bottom, box.right, height - box.top};
        box = turned;
    }
    return box;
}

#endif
