/* Filling a map, in blocks that threads can share out. */
#include "core/base/check.h"
#include "core/base/tasks.h"
#include "core/board/map.h"
#include "core/find/query.h"

/* A block is this many rows of one strip. Its tables are still cached for the next strip. */
#define GRIDFIT_BLOCK_ROWS 4096

typedef struct gridfit_mapping {
    const gridfit_query *query;
    const gridfit_map *map;
    int64_t blocks[GRIDFIT_ORIENTATIONS];
} gridfit_mapping;

static void gridfit_mapping_block(void *context, int64_t index, uint32_t worker,
                                  gridfit_meter *meter) {
    (void)worker;
    const gridfit_mapping *mapping = (const gridfit_mapping *)context;
    gridfit_orientation orientation = 0;
    while (index >= mapping->blocks[orientation]) {
        index -= mapping->blocks[orientation++];
    }
    const gridfit_bits plane = gridfit_map_plane(mapping->map, orientation);
    const int32_t strip = (int32_t)(index % gridfit_strips(plane.cols));
    const int32_t row = (int32_t)(index / gridfit_strips(plane.cols)) * GRIDFIT_BLOCK_ROWS;
    const gridfit_bounds block =
        gridfit_bounds_of(row, strip * GRIDFIT_STRIP,
                          gridfit_min(GRIDFIT_BLOCK_ROWS, plane.rows - row), GRIDFIT_STRIP);
    gridfit_query_read_patched(mapping->query, orientation, block,
                               gridfit_bits_strip(&plane, strip) + row, meter);
}

static gridfit_status gridfit_mapping_run(gridfit_query *query, gridfit_map *map) {
    GRIDFIT_TRY(gridfit_query_patch_all(query));
    GRIDFIT_TRY(gridfit_map_lay_out(map, query->ground.board, query->shape, query->options.allow));
    gridfit_mapping mapping = {query, map, {0}};
    int64_t blocks = 0;
    for (uint32_t left = query->distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const gridfit_bits plane = gridfit_map_plane(map, orientation);
        mapping.blocks[orientation] =
            (int64_t)gridfit_strips(plane.cols) * gridfit_steps(plane.rows, GRIDFIT_BLOCK_ROWS);
        blocks += mapping.blocks[orientation];
    }
    const bool done = gridfit_tasks_run(&query->meter, blocks, gridfit_mapping_block, &mapping);
    return done ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

gridfit_status gridfit_query_map(gridfit_query *query, gridfit_map *map) {
    if (!map) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_status status = gridfit_query_close(query, gridfit_mapping_run(query, map));
    if (status == GRIDFIT_STOPPED) {
        gridfit_map_empty(map);
    }
    return status;
}

GRIDFIT_APART gridfit_status gridfit_map_by_query(const gridfit_board *board,
                                                  const gridfit_shape *shape,
                                                  const gridfit_find_options *options,
                                                  gridfit_map *map) {
    gridfit_query query;
    GRIDFIT_TRY(gridfit_query_open(&query, board, shape, options));
    return gridfit_query_map(&query, map);
}

gridfit_status gridfit_board_fit_map(const gridfit_board *board, const gridfit_shape *shape,
                                     const gridfit_find_options *options, gridfit_map *map) {
    if (board && shape && map && board->lane_bits && gridfit_options_are_plain(options)) {
        return gridfit_map_fill_narrow(map, board, shape, options ? options->allow : 0);
    }
    return gridfit_map_by_query(board, shape, options, map);
}
