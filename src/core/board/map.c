#include "core/board/map.h"

#include "core/base/check.h"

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
        GRIDFIT_DELETE(&allocator, uint64_t, map->words, map->capacity);
        GRIDFIT_DELETE(&allocator, gridfit_map, map, 1);
    }
}

void gridfit_map_empty(gridfit_map *map) {
    GRIDFIT_ZERO(map->planes);
    map->allowed = map->distinct = 0;
}

/* The size of one orientation's plane: none if the shape is larger than the board. */
static gridfit_bits gridfit_map_plane(const gridfit_board *board, const gridfit_shape *shape,
                                      gridfit_orientation orientation) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    const int32_t rows = board->cells.rows - bits.rows + 1;
    const int32_t cols = board->cells.cols - bits.cols + 1;
    const gridfit_bits none = {NULL, 0, 0, 0};
    const gridfit_bits plane = {NULL, gridfit_strip_stride(rows), rows, cols};
    return rows > 0 && cols > 0 ? plane : none;
}

static size_t gridfit_plane_words(gridfit_bits plane) {
    return (size_t)plane.stride * gridfit_strips(plane.cols);
}

static gridfit_status gridfit_map_reserve(gridfit_map *map, size_t needed) {
    if (map->words && needed <= map->capacity) {
        return GRIDFIT_OK;
    }
    uint64_t *words = GRIDFIT_NEW(&map->allocator, uint64_t, needed);
    if (!words) {
        return GRIDFIT_ERROR_MEMORY;
    }
    GRIDFIT_DELETE(&map->allocator, uint64_t, map->words, map->capacity);
    map->words = words;
    map->capacity = needed;
    return GRIDFIT_OK;
}

gridfit_status gridfit_map_lay_out(gridfit_map *map, const gridfit_board *board,
                                   const gridfit_shape *shape, uint32_t allow) {
    const uint32_t distinct = gridfit_shape_distinct(shape, allow);
    size_t needed = 0;
    for (uint32_t left = distinct; left;) {
        needed += gridfit_plane_words(gridfit_map_plane(board, shape, gridfit_allow_pop(&left)));
    }
    GRIDFIT_TRY(gridfit_map_reserve(map, needed));
    gridfit_map_empty(map);
    map->distinct = distinct;
    map->allowed = allow | distinct;
    uint64_t *next = map->words;
    uint64_t *words_of_twin[GRIDFIT_ORIENTATIONS] = {NULL};
    for (uint32_t left = map->allowed; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        gridfit_bits *plane = &map->planes[orientation];
        *plane = gridfit_map_plane(board, shape, orientation);
        if (distinct & GRIDFIT_ONLY(orientation)) {
            words_of_twin[shape->twin[orientation]] = next;
            next += gridfit_plane_words(*plane);
        }
        plane->words = words_of_twin[shape->twin[orientation]];
    }
    return GRIDFIT_OK;
}

int64_t gridfit_map_count(const gridfit_map *map) {
    int64_t count = 0;
    for (uint32_t left = map ? map->distinct : 0; left;) {
        count += gridfit_bits_count(&map->planes[gridfit_allow_pop(&left)]);
    }
    return count;
}

bool gridfit_map_get(const gridfit_map *map, gridfit_pose pose) {
    return map && pose.orientation < GRIDFIT_ORIENTATIONS &&
           gridfit_bits_get(&map->planes[pose.orientation], pose.row, pose.col);
}

/* The first pose of the map that is not before `from`. */
static bool gridfit_map_from(const gridfit_map *map, gridfit_pose from, gridfit_pose *pose) {
    for (; from.orientation < GRIDFIT_ORIENTATIONS; from.orientation++, from.row = from.col = 0) {
        const gridfit_bits *plane = &map->planes[from.orientation];
        const int32_t rows = map->distinct & GRIDFIT_ONLY(from.orientation) ? plane->rows : 0;
        for (; from.row < rows; from.row++, from.col = 0) {
            from.col = gridfit_bits_scan(plane, from.row, from.col, true);
            if (from.col < plane->cols) {
                *pose = from;
                return true;
            }
        }
    }
    return false;
}

bool gridfit_map_first(const gridfit_map *map, gridfit_pose *pose) {
    const gridfit_pose start = {0, 0, GRIDFIT_TURN_0};
    return map && pose && gridfit_map_from(map, start, pose);
}

bool gridfit_map_next(const gridfit_map *map, gridfit_pose *pose) {
    if (!map || !pose) {
        return false;
    }
    gridfit_pose from = *pose;
    from.col = from.row < 0 || from.col < 0 ? 0 : gridfit_min(from.col, GRIDFIT_MAX_SIDE) + 1;
    from.row = gridfit_max(from.row, 0);
    return gridfit_map_from(map, from, pose);
}

gridfit_status gridfit_map_poses(const gridfit_map *map, gridfit_pose *poses, size_t capacity) {
    if (!map || (!poses && capacity > 0) || capacity < (uint64_t)gridfit_map_count(map)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_pose pose = {0, 0, GRIDFIT_TURN_0};
    for (; poses && gridfit_map_from(map, pose, &pose); pose.col++) {
        *poses++ = pose;
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_map_export(const gridfit_map *map, gridfit_orientation orientation,
                                  uint8_t *cells, size_t capacity) {
    if (!map || orientation >= GRIDFIT_ORIENTATIONS ||
        !(map->allowed & GRIDFIT_ONLY(orientation))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits *plane = &map->planes[orientation];
    return plane->rows > 0 ? gridfit_bits_export(plane, cells, capacity) : GRIDFIT_NO_FIT;
}
