#include "find/query.h"

#include "base/check.h"
#include "shape/dilate.h"

GRIDFIT_ASSERT_FIELD(gridfit_find_options, allow, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, allocator, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, gap, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, margin, 12, 2);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, align, 16, 2);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, reserved, 20, 2);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, within, 24, 2);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, weights, 24, 3);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, order, 24, 4);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, corner, 28, 4);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, target, 32, 4);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, seed, 40, 4);
GRIDFIT_ASSERT_SIZE(gridfit_find_options, 48, 4);

/* Words of a patch that cost little more than allocating it. */
#define GRIDFIT_SMALL_PATCH 256

static int32_t gridfit_side_clamp(int64_t coordinate) {
    return (int32_t)gridfit_max64(0, gridfit_min64(coordinate, GRIDFIT_MAX_SIDE));
}

static gridfit_status gridfit_query_constrain(gridfit_query *query) {
    const gridfit_find_options *options = &query->options;
    const gridfit_rect *within = options->within;
    const uint32_t last_corner = options->order <= GRIDFIT_ORDER_COLS ? GRIDFIT_BOTTOM_RIGHT : 0;
    if (options->reserved || options->order > GRIDFIT_ORDER_RANDOM ||
        options->corner > last_corner || (within && (within->rows < 0 || within->cols < 0))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_spacing_check(options->gap));
    GRIDFIT_TRY(gridfit_spacing_check(options->margin));
    GRIDFIT_TRY(gridfit_spacing_check(options->align));
    gridfit_ground *ground = &query->ground;
    ground->align = gridfit_max(options->align, 1);
    ground->area = gridfit_bounds_grown(ground->area, -options->margin);
    if (within) {
        const gridfit_bounds asked = {gridfit_side_clamp(within->row),
                                      gridfit_side_clamp(within->col),
                                      gridfit_side_clamp((int64_t)within->row + within->rows),
                                      gridfit_side_clamp((int64_t)within->col + within->cols)};
        ground->area = gridfit_bounds_meet(ground->area, asked);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_query_open(gridfit_query *query, const gridfit_board *board,
                                  const gridfit_shape *shape, const gridfit_find_options *options) {
    GRIDFIT_TRY(gridfit_options_read(options, &query->options, sizeof query->options));
    const gridfit_find_options *read = &query->options;
    query->board = board;
    query->shape = shape;
    query->distinct = gridfit_shape_distinct(shape, read->allow);
    if (!board || query->distinct == 0) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    query->ignored = NULL;
    query->patch = NULL;
    query->patched = 0;
    query->ground = gridfit_ground_of(board);
    if ((read->gap | read->margin | read->align) || (read->reserved | read->order | read->corner) ||
        read->within) {
        GRIDFIT_TRY(gridfit_query_constrain(query));
    }
    return gridfit_meter_open(&query->meter, read->budget,
                              read->allocator ? read->allocator : &board->allocator);
}

static void gridfit_query_drop_patch(gridfit_query *query) {
    gridfit_board_free(query->patch);
    query->patch = NULL;
    query->ground.board = query->board;
    query->ground.origin.row = query->ground.origin.col = 0;
}

/* Copies the cells of the board within the gap of the focus, from the start of a strip on. */
static gridfit_status gridfit_query_patch(gridfit_query *query) {
    const gridfit_bits *cells = &query->board->cells;
    gridfit_bounds part =
        gridfit_bounds_meet(gridfit_bounds_grown(query->focus, query->options.gap),
                            gridfit_bounds_of(0, 0, cells->rows, cells->cols));
    part.left = gridfit_block_col(part);
    const int32_t rows = part.bottom - part.top;
    const int32_t cols = part.right - part.left;
    query->patched += gridfit_bits_size(rows, cols);
    if (!gridfit_meter_spend(&query->meter, 2 * (int64_t)gridfit_bits_size(rows, cols))) {
        return GRIDFIT_STOPPED;
    }
    GRIDFIT_TRY(gridfit_board_make(rows, cols, &query->meter.scratch, &query->patch));
    const gridfit_bits *patch = &query->patch->cells;
    gridfit_bits_paint(patch, cells, -part.top, -part.left, true);
    if (query->ignored) {
        const gridfit_pose pose = query->ignored_pose;
        const gridfit_bits ignored = gridfit_shape_bits(query->ignored, pose.orientation);
        gridfit_bits_paint(patch, &ignored, pose.row - part.top, pose.col - part.left, false);
    }
    gridfit_bits_dilate(patch, query->options.gap);
    gridfit_board_refresh(query->patch);
    query->ground.board = query->patch;
    query->ground.origin.row = part.top;
    query->ground.origin.col = part.left;
    return GRIDFIT_OK;
}

static bool gridfit_bounds_contain(gridfit_bounds outer, gridfit_bounds inner) {
    return inner.top >= outer.top && inner.left >= outer.left && inner.bottom <= outer.bottom &&
           inner.right <= outer.right;
}

gridfit_status gridfit_query_focus(gridfit_query *query, gridfit_bounds cells) {
    if (query->options.gap == 0 && !query->ignored) {
        return GRIDFIT_OK;
    }
    const gridfit_bounds area = query->ground.area;
    cells = gridfit_bounds_meet(cells, area);
    if (gridfit_bounds_empty(cells) ||
        (query->patch && gridfit_bounds_contain(query->focus, cells))) {
        return GRIDFIT_OK;
    }
    gridfit_query_drop_patch(query);
    /* Patches overlap, the more so with a wide gap or shape. Once they have cost about as much as
     * one for the whole area would, that one is made, and is the last. */
    const size_t whole = gridfit_bits_size(area.bottom - area.top, area.right - area.left);
    query->focus = query->patched + GRIDFIT_SMALL_PATCH >= whole ? area : cells;
    return gridfit_query_patch(query);
}

gridfit_status gridfit_query_close(gridfit_query *query, gridfit_status status) {
    gridfit_query_drop_patch(query);
    return status >= 0 && query->meter.stopped ? GRIDFIT_STOPPED
                                               : gridfit_meter_close(&query->meter, status);
}

gridfit_cell gridfit_query_extent(const gridfit_query *query) {
    gridfit_cell extent = {0, 0};
    for (uint32_t left = query->distinct; left;) {
        const gridfit_bits box = gridfit_shape_bits(query->shape, gridfit_allow_pop(&left));
        extent.row = gridfit_max(extent.row, box.rows);
        extent.col = gridfit_max(extent.col, box.cols);
    }
    return extent;
}

bool gridfit_query_strip(const gridfit_query *query, gridfit_orientation orientation, int32_t strip,
                         int32_t row, int32_t count, uint64_t *words, gridfit_meter *meter) {
    const gridfit_bounds block =
        gridfit_bounds_of(row, strip * GRIDFIT_STRIP, count, GRIDFIT_STRIP);
    gridfit_legal legal;
    const bool any =
        gridfit_legal_open(&legal, &query->ground, query->shape, orientation, block, meter);
    if (!any || legal.positions.bottom - legal.positions.top < count) {
        memset(words, 0, (size_t)count * sizeof *words);
    }
    return any && gridfit_legal_read(&legal, legal.positions, words + (legal.positions.top - row));
}
