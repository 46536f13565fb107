/* Walking through the legal poses of a shape, for searches that backtrack. */
#ifndef GRIDFIT_CORE_FIND_NEXT_H
#define GRIDFIT_CORE_FIND_NEXT_H

#include "core/board/fit.h"
#include "core/board/zone.h"

/* What to walk through. The board may change between steps. */
typedef struct gridfit_poses {
    const gridfit_shape *shape;
    uint32_t distinct;
    gridfit_bounds area;      /* the cells that the shape may cover, all on the board */
    const gridfit_zone *zone; /* may be NULL */
} gridfit_poses;

/* The pose from which a walk starts. */
static inline gridfit_pose gridfit_pose_before_all(void) {
    const gridfit_pose pose = {0, -1, GRIDFIT_TURN_0};
    return pose;
}

/* Moves a pose on to the next that is legal, by orientation and then in row order. False if there
 * is none, or the meter has stopped. */
bool gridfit_poses_next(const gridfit_poses *poses, const gridfit_board *board,
                        gridfit_meter *meter, gridfit_pose *pose);

#endif
