/* Preparing a map to be filled. A failure leaves it as it was. */
#ifndef GRIDFIT_CORE_BOARD_MAP_H
#define GRIDFIT_CORE_BOARD_MAP_H

#include "core/board/planes.h"

/* Gives the map a plane in strips for each allowed orientation. The planes hold nothing yet: the
 * caller writes every word. */
gridfit_status gridfit_map_lay_out(gridfit_map *map, const gridfit_board *board,
                                   const gridfit_shape *shape, uint32_t allow);

/* Fills the map from a narrow board with no constraint. */
gridfit_status gridfit_map_fill_narrow(gridfit_map *map, const gridfit_board *board,
                                       const gridfit_shape *shape, uint32_t allow);

static inline void gridfit_map_empty(gridfit_map *map) {
    map->allowed = map->distinct = map->lane_bits = 0;
}

#endif
