/* The inside of a stored fit map. */
#ifndef GRIDFIT_CORE_BOARD_MAP_H
#define GRIDFIT_CORE_BOARD_MAP_H

#include "core/board/board.h"
#include "gridfit/map.h"

struct gridfit_map {
    gridfit_allocator allocator;
    uint64_t *words;
    size_t capacity;
    /* One bit for each position. Repeated orientations share their words; others have no rows. */
    gridfit_bits planes[GRIDFIT_ORIENTATIONS];
    uint32_t allowed, distinct;
};

/* Gives the map a plane for each allowed orientation that fits within the board. The planes hold
 * nothing yet: the caller writes every word. A failure leaves the map as it was. */
gridfit_status gridfit_map_lay_out(gridfit_map *map, const gridfit_board *board,
                                   const gridfit_shape *shape, uint32_t allow);

void gridfit_map_empty(gridfit_map *map);

#endif
