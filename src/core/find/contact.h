/* Contact: how many sides of a shape's cells face a taken cell or the edge of the area. */
#ifndef GRIDFIT_CORE_FIND_CONTACT_H
#define GRIDFIT_CORE_FIND_CONTACT_H

#include "core/board/narrow.h"
#include "core/find/legal.h"

/* The legal pose of most contact over the orientations in `distinct`; false if none touches
 * anything. Ties go to the lowest orientation, row and col. It allocates nothing. The ground's
 * board must hold the whole area. */
bool gridfit_contact_find(const gridfit_ground *ground, const gridfit_shape *shape,
                          uint32_t distinct, gridfit_meter *meter, gridfit_pose *pose);

#endif
