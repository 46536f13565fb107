/* Sorting a layout is a loose tiling of its items, applied as one batch. */
#include "gridfit/sort.h"

#include "core/base/check.h"
#include "core/base/meter.h"
#include "core/base/sort.h"
#include "solve/layout/items.h"
#include "solve/tile/call.h"
#include "solve/tile/portfolio.h"

GRIDFIT_ASSERT_FIELD(gridfit_sort_options, reserved, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, allocator, 8, 1);
GRIDFIT_ASSERT_SIZE(gridfit_sort_options, 8, 2);

typedef struct gridfit_sorting {
    gridfit_layout *layout;
    gridfit_sort_options options;
    gridfit_change *changes; /* the moves, and then the add of an extra item */
    size_t change_count;
    gridfit_keyed *order;  /* of the changes that need a pose, by id */
    gridfit_piece *pieces; /* for the same */
    size_t piece_count;
} gridfit_sorting;

static void gridfit_sorting_list(gridfit_sorting *sorting, uint32_t kind,
                                 const gridfit_item *item) {
    const gridfit_keyed entry = {item->id, (uint32_t)sorting->change_count};
    if (!item->pinned) {
        sorting->order[sorting->piece_count++] = entry;
    }
    sorting->changes[sorting->change_count].kind = kind;
    sorting->changes[sorting->change_count++].item = *item;
}

/* Whether a pinned extra item can lie at its pose once all that can move have gone. */
static gridfit_status gridfit_sorting_test_pinned(gridfit_sorting *sorting) {
    for (size_t i = 0; i < sorting->piece_count; i++) {
        sorting->changes[i].kind = GRIDFIT_CHANGE_REMOVE;
    }
    GRIDFIT_TRY(
        gridfit_layout_dry_run(sorting->layout, sorting->changes, sorting->change_count, NULL));
    for (size_t i = 0; i < sorting->piece_count; i++) {
        sorting->changes[i].kind = GRIDFIT_CHANGE_MOVE;
    }
    return GRIDFIT_OK;
}

/* Tiles the cells that are neither blocked nor under a pinned item. */
static gridfit_status gridfit_sorting_search(const gridfit_sorting *sorting,
                                             const gridfit_item *extra, gridfit_result **result) {
    const gridfit_layout *layout = sorting->layout;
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
    gridfit_tile_options options;
    GRIDFIT_ZERO(options);
    options.size = sizeof options;
    options.budget = sorting->options.budget;
    options.allocator = sorting->options.allocator;
    options.flags = GRIDFIT_TILE_LOOSE;
    options.gap = layout->gap;
    options.margin = layout->margin;
    /* Not gridfit_tile itself, which would link the search for a best solution too. */
    gridfit_call call = {
        board, sorting->pieces, sorting->piece_count, gridfit_portfolio_solve, GRIDFIT_BY_ANY, 0};
    const gridfit_status status = gridfit_call_run(&call, &options, result);
    gridfit_board_free(board);
    return status;
}

static gridfit_status gridfit_sorting_run(gridfit_sorting *sorting, const gridfit_item *extra) {
    for (size_t i = 0; i < sorting->layout->count; i++) {
        if (!sorting->layout->items[i].pinned) {
            gridfit_sorting_list(sorting, GRIDFIT_CHANGE_MOVE, &sorting->layout->items[i]);
        }
    }
    if (extra) {
        gridfit_sorting_list(sorting, GRIDFIT_CHANGE_ADD, extra);
    }
    if (extra && extra->pinned) {
        GRIDFIT_TRY(gridfit_sorting_test_pinned(sorting));
    }
    gridfit_sort(sorting->order, sorting->piece_count, sorting->order + sorting->piece_count);
    for (size_t i = 0; i < sorting->piece_count; i++) {
        const gridfit_item *item = &sorting->changes[sorting->order[i].index].item;
        sorting->pieces[i] = gridfit_piece_of(item->shape, 1);
        sorting->pieces[i].allow = item->allow;
    }
    gridfit_result *result = NULL;
    gridfit_status status = gridfit_sorting_search(sorting, extra, &result);
    if (status == GRIDFIT_OK) {
        const gridfit_placement *placements = gridfit_result_placements(result, NULL);
        for (size_t i = 0; i < sorting->piece_count; i++) {
            sorting->changes[sorting->order[i].index].item.pose = placements[i].pose;
        }
        status =
            gridfit_layout_apply(sorting->layout, sorting->changes, sorting->change_count, NULL);
    }
    gridfit_result_free(result);
    return status;
}

gridfit_status gridfit_layout_sort(gridfit_layout *layout, const gridfit_item *extra,
                                   const gridfit_sort_options *options) {
    gridfit_sorting sorting;
    GRIDFIT_ZERO(sorting);
    GRIDFIT_TRY(gridfit_options_read(options, &sorting.options, sizeof sorting.options));
    if (!layout || sorting.options.reserved != 0 ||
        (extra && (!gridfit_item_valid(extra) || gridfit_layout_get(layout, extra->id)))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_meter meter; /* only to check the options, which an early answer would leave unread */
    GRIDFIT_TRY(gridfit_meter_open(&meter, sorting.options.budget, sorting.options.allocator));
    gridfit_arena arena = gridfit_arena_of(&layout->allocator);
    sorting.layout = layout;
    sorting.changes = GRIDFIT_TAKE(&arena, gridfit_change, layout->count + 1);
    sorting.order = GRIDFIT_TAKE(&arena, gridfit_keyed, 2 * (layout->count + 1));
    sorting.pieces = GRIDFIT_TAKE(&arena, gridfit_piece, layout->count + 1);
    const gridfit_status status =
        arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_sorting_run(&sorting, extra);
    gridfit_arena_release(&arena);
    return status;
}
