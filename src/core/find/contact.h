/* Contact: how many sides of a shape's cells face a taken cell or the edge of the area. */
#ifndef GRIDFIT_CORE_FIND_CONTACT_H
#define GRIDFIT_CORE_FIND_CONTACT_H

#include "core/find/legal.h"

typedef struct gridfit_contact {
    int64_t sides;
    gridfit_pose pose;
} gridfit_contact;

/* Replaces `best` by the legal pose of most contact among the positions in `window`, over the
 * orientations in `distinct`, if that has more sides than `best`; true if it did. Ties go to the
 * lowest orientation, row and col. Poses that touch nothing are never looked at, so start from 0
 * sides or more. It allocates nothing. The ground's board must hold the whole area. */
bool gridfit_contact_improve(const gridfit_ground *ground, const gridfit_shape *shape,
                             uint32_t distinct, gridfit_bounds window, gridfit_meter *meter,
                             gridfit_contact *best);

#endif
