/* Reading the poses of a map. */
#include "core/base/check.h"
#include "core/board/narrow.h"
#include "core/board/planes.h"

/* One row of the plane of an allowed orientation. A lane is widened into `word`. */
static gridfit_bits gridfit_map_row(const gridfit_map *map, gridfit_orientation orientation,
                                    int32_t row, uint64_t *word) {
    gridfit_bits line = gridfit_map_plane(map, orientation);
    const void *lanes = line.words;
    if (map->lane_bits == 16 || map->lane_bits == 32) {
        *word =
            map->lane_bits == 16 ? ((const uint16_t *)lanes)[row] : ((const uint32_t *)lanes)[row];
        line.words = word;
    } else {
        line.words += row;
    }
    line.rows = 1;
    return line;
}

static bool gridfit_map_allows(const gridfit_map *map, gridfit_orientation orientation) {
    return map && orientation < GRIDFIT_ORIENTATIONS && (map->allowed & GRIDFIT_ONLY(orientation));
}

static int64_t gridfit_map_count_strips(const gridfit_map *map) {
    int64_t count = 0;
    for (uint32_t left = map->distinct; left;) {
        const gridfit_bits plane = gridfit_map_plane(map, gridfit_allow_pop(&left));
        count += gridfit_bits_count(&plane);
    }
    return count;
}

int64_t gridfit_map_count(const gridfit_map *map) {
    return !map ? 0 : map->lane_bits ? map->count : gridfit_map_count_strips(map);
}

bool gridfit_map_get(const gridfit_map *map, gridfit_pose pose) {
    if (!gridfit_map_allows(map, pose.orientation) || pose.row < 0 ||
        pose.row >= gridfit_map_rows(map, pose.orientation)) {
        return false;
    }
    uint64_t word = 0;
    const gridfit_bits line = gridfit_map_row(map, pose.orientation, pose.row, &word);
    return gridfit_bits_get(&line, 0, pose.col);
}

/* The first pose of the map that is not before `from`. */
static bool gridfit_map_from(const gridfit_map *map, gridfit_pose from, gridfit_pose *pose) {
    for (; from.orientation < GRIDFIT_ORIENTATIONS; from.orientation++, from.row = from.col = 0) {
        const int32_t rows = map->distinct & GRIDFIT_ONLY(from.orientation)
                                 ? gridfit_map_rows(map, from.orientation)
                                 : 0;
        for (; from.row < rows; from.row++, from.col = 0) {
            uint64_t word = 0;
            const gridfit_bits line = gridfit_map_row(map, from.orientation, from.row, &word);
            from.col = gridfit_bits_scan(&line, 0, from.col, true);
            if (from.col < line.cols) {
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

static void gridfit_map_list_strips(const gridfit_map *map, gridfit_pose *poses) {
    for (uint32_t left = map->distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const gridfit_bits plane = gridfit_map_plane(map, orientation);
        for (int32_t row = 0; row < plane.rows; row++) {
            for (int32_t col = 0; col < plane.cols; col += GRIDFIT_STRIP) {
                for (uint64_t word = gridfit_bits_strip(&plane, col >> 6)[row]; word;
                     word &= word - 1) {
                    const gridfit_pose pose = {row, col + gridfit_lowest_bit(word), orientation};
                    *poses++ = pose;
                }
            }
        }
    }
}

gridfit_status gridfit_map_poses(const gridfit_map *map, gridfit_pose *poses, size_t capacity) {
    if (!map || (!poses && capacity > 0) || capacity < (uint64_t)gridfit_map_count(map)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (poses) {
        (map->lane_bits ? gridfit_narrow_poses[map->kernel] : gridfit_map_list_strips)(map, poses);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_map_export(const gridfit_map *map, gridfit_orientation orientation,
                                  uint8_t *cells, size_t capacity) {
    if (!gridfit_map_allows(map, orientation)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits plane = gridfit_map_plane(map, orientation);
    if (plane.rows == 0) {
        return GRIDFIT_NO_FIT;
    }
    if (!cells || capacity < (size_t)plane.rows * plane.cols) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    for (int32_t row = 0; row < plane.rows; row++, cells += plane.cols) {
        uint64_t word = 0;
        const gridfit_bits line = gridfit_map_row(map, orientation, row, &word);
        gridfit_bits_export(&line, cells, (size_t)plane.cols);
    }
    return GRIDFIT_OK;
}
