/* Sorting a layout is a loose tiling of its items, applied as one batch. */
#include "gridfit/sort.h"

#include "core/base/check.h"
#include "core/base/meter.h"
#include "core/base/sort.h"
#include "gridfit/tile.h"
#include "solve/layout/layout.h"

GRIDFIT_ASSERT_FIELD(gridfit_sort_options, reserved, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_sort_options, allocator, 8, 1);
GRIDFIT_ASSERT_SIZE(gridfit_sort_options, 8, 2);

typedef struct gridfit_tidy {
    gridfit_layout *layout;
    gridfit_sort_options options;
    gridfit_change *changes; /* the moves, and then the add of an extra item */
    size_t change_count;
    gridfit_keyed *order;  /* of the changes that need a pose, by id */
    gridfit_piece *pieces; /* for the same */
    size_t piece_count;
} gridfit_tidy;

static void gridfit_tidy_list(gridfit_tidy *tidy, uint32_t kind, const gridfit_item *item) {
    const gridfit_keyed entry = {item->id, (uint32_t)tidy->change_count};
    if (!item->pinned) {
        tidy->order[tidy->piece_count++] = entry;
    }
    tidy->changes[tidy->change_count].kind = kind;
    tidy->changes[tidy->change_count++].item = *item;
}

/* Whether a pinned extra item can lie at its pose once all that can move have gone. */
static gridfit_status gridfit_tidy_test_pinned(gridfit_tidy *tidy) {
    for (size_t i = 0; i < tidy->piece_count; i++) {
        tidy->changes[i].kind = GRIDFIT_CHANGE_REMOVE;
    }
    GRIDFIT_TRY(gridfit_layout_dry_run(tidy->layout, tidy->changes, tidy->change_count, NULL));
    for (size_t i = 0; i < tidy->piece_count; i++) {
        tidy->changes[i].kind = GRIDFIT_CHANGE_MOVE;
    }
    return GRIDFIT_OK;
}

/* Tiles the cells that are neither blocked nor under a pinned item. */
static gridfit_status gridfit_tidy_search(const gridfit_tidy *tidy, const gridfit_item *extra,
                                          gridfit_result **result) {
    const gridfit_layout *layout = tidy->layout;
    gridfit_board *board = NULL;
    GRIDFIT_TRY(gridfit_board_copy(layout->blocked, &board));
    for (size_t i = 0; i <= layout->count; i++) {
        const gridfit_item *item = i < layout->count ? &layout->items[i] : extra;
        if (item && item->pinned) {
            gridfit_board_paint(board, item->shape, item->pose, true);
        }
    }
    gridfit_tile_options options;
    GRIDFIT_ZERO(options);
    options.size = sizeof options;
    options.budget = tidy->options.budget;
    options.allocator = tidy->options.allocator;
    options.flags = GRIDFIT_TILE_LOOSE;
    options.gap = layout->gap;
    options.margin = layout->margin;
    const gridfit_status status =
        gridfit_tile(board, tidy->pieces, tidy->piece_count, &options, result);
    gridfit_board_free(board);
    return status;
}

static gridfit_status gridfit_tidy_run(gridfit_tidy *tidy, const gridfit_item *extra) {
    for (size_t i = 0; i < tidy->layout->count; i++) {
        if (!tidy->layout->items[i].pinned) {
            gridfit_tidy_list(tidy, GRIDFIT_CHANGE_MOVE, &tidy->layout->items[i]);
        }
    }
    if (extra) {
        gridfit_tidy_list(tidy, GRIDFIT_CHANGE_ADD, extra);
    }
    if (extra && extra->pinned) {
        GRIDFIT_TRY(gridfit_tidy_test_pinned(tidy));
    }
    gridfit_sort(tidy->order, tidy->piece_count, tidy->order + tidy->piece_count);
    for (size_t i = 0; i < tidy->piece_count; i++) {
        const gridfit_item *item = &tidy->changes[tidy->order[i].index].item;
        tidy->pieces[i] = gridfit_piece_of(item->shape, 1);
        tidy->pieces[i].allow = item->allow;
    }
    gridfit_result *result = NULL;
    gridfit_status status = gridfit_tidy_search(tidy, extra, &result);
    if (status == GRIDFIT_OK) {
        const gridfit_placement *placements = gridfit_result_placements(result, NULL);
        for (size_t i = 0; i < tidy->piece_count; i++) {
            tidy->changes[tidy->order[i].index].item.pose = placements[i].pose;
        }
        status = gridfit_layout_apply(tidy->layout, tidy->changes, tidy->change_count, NULL);
    }
    gridfit_result_free(result);
    return status;
}

gridfit_status gridfit_layout_sort(gridfit_layout *layout, const gridfit_item *extra,
                                   const gridfit_sort_options *options) {
    gridfit_tidy tidy;
    GRIDFIT_ZERO(tidy);
    GRIDFIT_TRY(gridfit_options_read(options, &tidy.options, sizeof tidy.options));
    if (!layout || tidy.options.reserved != 0 ||
        (extra && (!gridfit_item_valid(extra) || gridfit_layout_get(layout, extra->id)))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_meter meter; /* only to check the options, which an early answer would leave unread */
    GRIDFIT_TRY(gridfit_meter_open(&meter, tidy.options.budget, tidy.options.allocator));
    gridfit_arena arena = gridfit_arena_of(&layout->allocator);
    tidy.layout = layout;
    tidy.changes = GRIDFIT_TAKE(&arena, gridfit_change, layout->count + 1);
    tidy.order = GRIDFIT_TAKE(&arena, gridfit_keyed, 2 * (layout->count + 1));
    tidy.pieces = GRIDFIT_TAKE(&arena, gridfit_piece, layout->count + 1);
    const gridfit_status status =
        arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_tidy_run(&tidy, extra);
    gridfit_arena_release(&arena);
    return status;
}
