/* A zone: the cells of a board to which a shape is confined. */
#ifndef GRIDFIT_CORE_BOARD_ZONE_H
#define GRIDFIT_CORE_BOARD_ZONE_H

#include "core/shape/shape.h"

/* A shape at a pose that keeps it on the board. */
typedef struct gridfit_zone {
    gridfit_shape *shape;
    gridfit_pose pose;
} gridfit_zone;

static inline gridfit_bounds gridfit_zone_bounds(const gridfit_zone *zone) {
    return gridfit_shape_bounds(zone->shape, zone->pose);
}

/* Whether a shape that lies on the board lies in a zone. NULL stands for the whole board. */
static inline bool gridfit_zone_holds(const gridfit_zone *zone, const gridfit_shape *shape,
                                      gridfit_pose pose) {
    if (!zone) {
        return true;
    }
    const gridfit_bits cells = gridfit_shape_bits(zone->shape, zone->pose.orientation);
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    return gridfit_bits_shared(&cells, &bits, pose.row - zone->pose.row,
                               pose.col - zone->pose.col) == shape->area;
}

/* Sets every cell outside a zone, in a grid whose corner lies at `origin` on the board. */
void gridfit_zone_fence(const gridfit_zone *zone, const gridfit_bits *bits, gridfit_cell origin);

#endif
