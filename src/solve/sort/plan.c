/* Sorting a layout is a loose tiling of its items. */
#include "solve/sort/plan.h"

#include "core/base/check.h"
#include "core/base/clock.h"
#include "core/base/sort.h"
#include "solve/layout/items.h"
#include "solve/tile/call.h"
#include "solve/tile/portfolio.h"

GRIDFIT_ASSERT_FIELD(gridfit_sort_options, reserved, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, allocator, 8, 1);
GRIDFIT_ASSERT_SIZE(gridfit_sort_options, 8, 2);

gridfit_status gridfit_planning_open(gridfit_planning *planning, const gridfit_layout *layout,
                                     const gridfit_item *extra,
                                     const gridfit_sort_options *options) {
    const gridfit_sort_options *read = &planning->options;
    GRIDFIT_ZERO(planning->arena);
    GRIDFIT_TRY(gridfit_options_read(options, &planning->options, sizeof planning->options));
    if (!layout || read->reserved != 0 ||
        (extra && (!gridfit_item_valid(layout, extra) || gridfit_layout_get(layout, extra->id)))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_meter_open(&planning->meter, read->budget,
                                   read->allocator ? read->allocator : &layout->allocator));
    planning->layout = layout;
    planning->extra = extra;
    planning->arena = gridfit_arena_of(&layout->allocator);
    planning->changes = GRIDFIT_TAKE(&planning->arena, gridfit_change, layout->count + 1);
    planning->count = 0;
    return planning->changes ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY;
}

/* Whether a pinned extra item can lie at its pose once all that can move have gone. */
static gridfit_status gridfit_planning_test_pinned(const gridfit_planning *planning) {
    for (size_t i = 0; i + 1 < planning->count; i++) {
        planning->changes[i].kind = GRIDFIT_CHANGE_REMOVE;
    }
    GRIDFIT_TRY(gridfit_layout_dry_run(planning->layout, planning->changes, planning->count, NULL));
    for (size_t i = 0; i + 1 < planning->count; i++) {
        planning->changes[i].kind = GRIDFIT_CHANGE_MOVE;
    }
    return GRIDFIT_OK;
}

/* What the search for few moves has left of the budget. It leaves something, or has stopped. */
static gridfit_budget gridfit_planning_rest(const gridfit_planning *planning) {
    const gridfit_meter *meter = &planning->meter;
    const uint64_t spent = (uint64_t)gridfit_meter_spent(meter);
    gridfit_budget rest = meter->budget;
    rest.size = sizeof rest;
    rest.work = rest.work > spent ? rest.work - spent : rest.work > 0;
    if (rest.seconds > 0 && spent > 0) {
        const double instant = 1e-9; /* 0 would be no limit */
        rest.seconds -= gridfit_clock() - meter->started;
        rest.seconds = rest.seconds > instant ? rest.seconds : instant;
    }
    return rest;
}

/* Tiles the cells that are neither blocked nor under a pinned item. It is not gridfit_tile itself,
 * which knows no zones, and would link the search for a best solution too. */
static gridfit_status gridfit_planning_tile(const gridfit_planning *planning, gridfit_call *call,
                                            gridfit_result **result) {
    const gridfit_layout *layout = planning->layout;
    const gridfit_item *extra = planning->extra;
    gridfit_board *board = NULL;
    GRIDFIT_TRY(gridfit_board_copy(layout->board, &board));
    for (size_t i = 0; i < layout->count; i++) {
        if (!layout->items[i].pinned) {
            gridfit_board_erase(board, layout->items[i].shape, layout->items[i].pose);
        }
    }
    if (extra && extra->pinned) {
        gridfit_board_paint(board, extra->shape, extra->pose, true);
    }
    const gridfit_budget budget = gridfit_planning_rest(planning);
    gridfit_tile_options options;
    GRIDFIT_ZERO(options);
    options.size = sizeof options;
    options.budget = &budget;
    options.allocator = planning->options.allocator;
    options.flags = GRIDFIT_TILE_LOOSE;
    options.gap = layout->gap;
    options.margin = layout->margin;
    call->board = board;
    const gridfit_status status = gridfit_call_run(call, &options, result);
    gridfit_board_free(board);
    return status;
}

/* Gives poses to the first `count` changes, which go to the tiler in order of id. */
static gridfit_status gridfit_planning_pose(gridfit_planning *planning, size_t count) {
    gridfit_keyed *order = GRIDFIT_TAKE(&planning->arena, gridfit_keyed, 2 * count);
    gridfit_piece *pieces = GRIDFIT_TAKE(&planning->arena, gridfit_piece, count);
    const gridfit_zone **zones = GRIDFIT_TAKE(&planning->arena, const gridfit_zone *, count);
    GRIDFIT_TRY(zones ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY);
    for (uint32_t i = 0; i < count; i++) {
        order[i].key = planning->changes[i].item.id;
        order[i].index = i;
    }
    gridfit_sort(order, count, order + count);
    for (size_t i = 0; i < count; i++) {
        const gridfit_item *item = &planning->changes[order[i].index].item;
        pieces[i] = gridfit_piece_of(item->shape, 1);
        pieces[i].allow = gridfit_item_allow(item);
        zones[i] = gridfit_item_zone(planning->layout, item);
    }
    gridfit_call call = {NULL, pieces, zones, count, gridfit_portfolio_solve, GRIDFIT_BY_ANY, 0};
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_planning_tile(planning, &call, &result);
    for (size_t i = 0; status == GRIDFIT_OK && i < count; i++) {
        planning->changes[order[i].index].item.pose =
            gridfit_result_placements(result, NULL)[i].pose;
    }
    gridfit_result_free(result);
    return status;
}

gridfit_status gridfit_planning_sort(gridfit_planning *planning) {
    const gridfit_layout *layout = planning->layout;
    const gridfit_item *extra = planning->extra;
    for (size_t i = 0; i < layout->count; i++) {
        if (!layout->items[i].pinned) {
            gridfit_planning_add(planning, GRIDFIT_CHANGE_MOVE, &layout->items[i]);
        }
    }
    const bool pinned = extra && gridfit_planning_add(planning, GRIDFIT_CHANGE_ADD, extra)->pinned;
    GRIDFIT_TRY(pinned ? gridfit_planning_test_pinned(planning) : GRIDFIT_OK);
    return gridfit_planning_pose(planning, planning->count - pinned);
}
