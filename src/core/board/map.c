#include "core/board/map.h"

#include "core/base/check.h"
#include "core/board/narrow.h"

gridfit_status gridfit_map_create(const gridfit_allocator *allocator, gridfit_map **map) {
    if (!map) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_allocator checked;
    GRIDFIT_TRY(gridfit_allocator_read(allocator, &checked));
    gridfit_map *made = GRIDFIT_NEW(&checked, gridfit_map, 1);
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    GRIDFIT_ZERO(*made);
    made->allocator = checked;
    *map = made;
    return GRIDFIT_OK;
}

void gridfit_map_free(gridfit_map *map) {
    if (map) {
        const gridfit_allocator allocator = map->allocator;
        GRIDFIT_DELETE(&allocator, uint64_t, map->block, map->capacity + GRIDFIT_LINE_WORDS - 1);
        GRIDFIT_DELETE(&allocator, gridfit_map, map, 1);
    }
}

static inline gridfit_status gridfit_map_reserve(gridfit_map *map, size_t needed) {
    if (map->words && needed <= map->capacity) {
        return GRIDFIT_OK;
    }
    uint64_t *block = GRIDFIT_NEW(&map->allocator, uint64_t, needed + GRIDFIT_LINE_WORDS - 1);
    if (!block) {
        return GRIDFIT_ERROR_MEMORY;
    }
    GRIDFIT_DELETE(&map->allocator, uint64_t, map->block, map->capacity + GRIDFIT_LINE_WORDS - 1);
    map->block = block;
    map->words = gridfit_line_start(block);
    map->capacity = needed;
    return GRIDFIT_OK;
}

static inline void gridfit_map_measure(gridfit_map *map, const gridfit_board *board,
                                       const gridfit_shape *shape, uint32_t allow) {
    const int32_t sides[] = {shape->rows, shape->cols};
    for (int turned = 0; turned < 2; turned++) {
        const int32_t cols = board->cells.cols - sides[!turned] + 1;
        map->rows[turned] = cols > 0 ? gridfit_max(board->cells.rows - sides[turned] + 1, 0) : 0;
        map->cols[turned] = gridfit_max(cols, 0);
    }
    map->distinct = gridfit_shape_turns(shape, allow);
    map->allowed = allow | map->distinct;
    memcpy(map->twin, shape->twin, sizeof map->twin);
}

gridfit_status gridfit_map_lay_out(gridfit_map *map, const gridfit_board *board,
                                   const gridfit_shape *shape, uint32_t allow) {
    gridfit_map laid = *map;
    gridfit_map_measure(&laid, board, shape, allow);
    laid.lane_bits = 0;
    size_t needed = 0;
    for (uint32_t left = laid.distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        laid.starts[shape->twin[orientation]] = needed;
        needed += (size_t)gridfit_strip_stride(gridfit_map_rows(&laid, orientation)) *
                  gridfit_strips(laid.cols[orientation & 1]);
    }
    GRIDFIT_TRY(gridfit_map_reserve(&laid, needed));
    *map = laid;
    return GRIDFIT_OK;
}

gridfit_status gridfit_map_fill_narrow(gridfit_map *map, const gridfit_board *board,
                                       const gridfit_shape *shape, uint32_t allow) {
    const size_t tiles = ((size_t)board->cells.rows + GRIDFIT_TILE_ROWS - 1) / GRIDFIT_TILE_ROWS;
    const size_t span = tiles * (GRIDFIT_TILE_ROWS * board->lane_bits / 64);
    if (map->capacity < span * GRIDFIT_ORIENTATIONS) { /* else there is no need to count them */
        GRIDFIT_TRY(
            gridfit_map_reserve(map, span * gridfit_popcount(gridfit_shape_turns(shape, allow))));
    }
    gridfit_map_measure(map, board, shape, allow);
    map->lane_bits = board->lane_bits;
    map->kernel = board->kernel;
    map->span = span;
    gridfit_narrow_map[board->kernel](board, shape, map);
    return GRIDFIT_OK;
}
