/* The zones of a layout. */
#include "core/base/check.h"
#include "solve/layout/layout.h"

gridfit_status gridfit_layout_add_zone(gridfit_layout *layout, const gridfit_shape *cells,
                                       gridfit_pose pose, uint32_t *zone) {
    if (!layout || !cells || pose.orientation >= GRIDFIT_ORIENTATIONS || !zone) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits box = gridfit_shape_bits(cells, pose.orientation);
    if (!gridfit_bits_hold(&layout->blocked, pose.row, pose.col, box.rows, box.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (layout->zone_count == GRIDFIT_MAX_ZONES) {
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_zone *zones = GRIDFIT_RESERVE(&layout->allocator, gridfit_zone, layout->zones,
                                          &layout->zone_capacity, layout->zone_count + 1);
    GRIDFIT_TRY(zones ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    layout->zones = zones;
    GRIDFIT_TRY(gridfit_shape_clone(cells, &layout->allocator, &zones[layout->zone_count].shape));
    zones[layout->zone_count].pose = pose;
    *zone = ++layout->zone_count;
    return GRIDFIT_OK;
}

const gridfit_shape *gridfit_layout_zone(const gridfit_layout *layout, uint32_t zone,
                                         gridfit_pose *pose) {
    if (!layout || zone == 0 || zone > layout->zone_count) {
        return NULL;
    }
    if (pose) {
        *pose = layout->zones[zone - 1].pose;
    }
    return layout->zones[zone - 1].shape;
}
