/* Making, copying and freeing a layout. */
#include "core/base/check.h"
#include "solve/layout/items.h"

GRIDFIT_ASSERT_FIELD(gridfit_layout_options, reserved, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_layout_options, allocator, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_layout_options, blocked, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_layout_options, gap, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_layout_options, margin, 12, 2);
GRIDFIT_ASSERT_SIZE(gridfit_layout_options, 16, 2);

static uint64_t gridfit_layout_cells(const gridfit_layout *layout) {
    return (uint64_t)gridfit_board_rows(layout->board) * gridfit_board_cols(layout->board);
}

void gridfit_layout_free(gridfit_layout *layout) {
    if (layout) {
        const gridfit_allocator allocator = layout->allocator;
        GRIDFIT_DELETE(&allocator, uint32_t, layout->owners, gridfit_layout_cells(layout));
        GRIDFIT_DELETE(&allocator, gridfit_item, layout->items, layout->capacity);
        gridfit_lookup_release(&layout->by_id, &allocator);
        gridfit_shape_pool_release(&layout->pool, &allocator);
        gridfit_board_free(layout->board);
        gridfit_board_free(layout->blocked);
        GRIDFIT_DELETE(&allocator, gridfit_layout, layout, 1);
    }
}

/* Fills a zeroed layout, from `blocked` and with the items of `model`; either may be NULL. */
static gridfit_status gridfit_layout_fill(gridfit_layout *layout, int32_t rows, int32_t cols,
                                          const gridfit_board *blocked,
                                          const gridfit_layout *model) {
    GRIDFIT_TRY(gridfit_board_make(rows, cols, &layout->allocator, &layout->blocked));
    if (blocked) {
        gridfit_board_paint_bits(layout->blocked, &blocked->cells, 0, 0, true);
    }
    GRIDFIT_TRY(gridfit_board_copy(layout->blocked, &layout->board));
    layout->owners = GRIDFIT_NEW(&layout->allocator, uint32_t, gridfit_layout_cells(layout));
    if (!layout->owners) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const size_t count = model ? model->count : 0;
    GRIDFIT_TRY(gridfit_layout_reserve(layout, count));
    for (size_t index = 0; index < count; index++) {
        GRIDFIT_TRY(gridfit_layout_admit(layout, model->items[index]));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_layout_make(int32_t rows, int32_t cols,
                                          const gridfit_layout_options *options,
                                          const gridfit_layout *model, gridfit_layout **layout) {
    gridfit_allocator allocator;
    GRIDFIT_TRY(gridfit_allocator_read(options->allocator, &allocator));
    gridfit_layout *made = GRIDFIT_NEW(&allocator, gridfit_layout, 1);
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    GRIDFIT_ZERO(*made);
    made->allocator = allocator;
    made->gap = options->gap;
    made->margin = options->margin;
    const gridfit_status status = gridfit_layout_fill(made, rows, cols, options->blocked, model);
    if (status != GRIDFIT_OK) {
        gridfit_layout_free(made);
        return status;
    }
    *layout = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_layout_create(int32_t rows, int32_t cols,
                                     const gridfit_layout_options *options,
                                     gridfit_layout **layout) {
    gridfit_layout_options read;
    GRIDFIT_TRY(gridfit_options_read(options, &read, sizeof read));
    const gridfit_board *blocked = read.blocked;
    if (!layout || read.reserved ||
        (blocked && (blocked->cells.rows != rows || blocked->cells.cols != cols))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_size_check(rows, cols));
    GRIDFIT_TRY(gridfit_spacing_check(read.gap));
    GRIDFIT_TRY(gridfit_spacing_check(read.margin));
    return gridfit_layout_make(rows, cols, &read, NULL, layout);
}

gridfit_status gridfit_layout_copy(const gridfit_layout *layout, gridfit_layout **copy) {
    if (!layout || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_layout_options options = {sizeof options,  0,           &layout->allocator,
                                            layout->blocked, layout->gap, layout->margin};
    return gridfit_layout_make(layout->board->cells.rows, layout->board->cells.cols, &options,
                               layout, copy);
}

const gridfit_board *gridfit_layout_board(const gridfit_layout *layout) {
    return layout ? layout->board : NULL;
}
