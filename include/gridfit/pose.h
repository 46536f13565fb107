/* Orientations, sets of them, cells and poses. */
#ifndef GRIDFIT_POSE_H
#define GRIDFIT_POSE_H

#include "gridfit/base.h"

GRIDFIT_BEGIN_C

/* 0 to 3 are that many clockwise quarter turns. 4 to 7 mirror left to right first, then turn. */
typedef uint32_t gridfit_orientation;
enum {
    GRIDFIT_TURN_0 = 0,
    GRIDFIT_TURN_90 = 1,
    GRIDFIT_TURN_180 = 2,
    GRIDFIT_TURN_270 = 3,
    GRIDFIT_FLIP_0 = 4,
    GRIDFIT_FLIP_90 = 5,
    GRIDFIT_FLIP_180 = 6,
    GRIDFIT_FLIP_270 = 7
};
#define GRIDFIT_ORIENTATIONS 8

/* An `allow` is a set of orientations: these, ORed together. Its bits lie above the values 0 to 7,
 * so passing an orientation for a set, or a set for an orientation, is GRIDFIT_ERROR_ARGUMENT.
 * An `allow` of 0 is the default of the call. */
#define GRIDFIT_ONLY(orientation) (0x100U << (orientation))
#define GRIDFIT_ALLOW_AS_GIVEN 0x0100U
#define GRIDFIT_ALLOW_HALF_TURNS 0x0500U /* as given or upside down, which keeps a grain */
#define GRIDFIT_ALLOW_ROTATIONS 0x0F00U
#define GRIDFIT_ALLOW_ALL 0xFF00U

typedef struct gridfit_cell {
    int32_t row, col;
} gridfit_cell;

/* Where a shape lies: the top-left corner of its box, after it is oriented. */
typedef struct gridfit_pose {
    int32_t row, col;
    gridfit_orientation orientation;
} gridfit_pose;

GRIDFIT_END_C
#endif
