#include "solve/layout/mask.h"

#include "core/base/check.h"
#include "core/find/legal.h"
#include "core/shape/dilate.h"

bool gridfit_layout_holds(const gridfit_layout *layout, const gridfit_item *item) {
    const gridfit_bits box = gridfit_item_bits(item);
    const gridfit_bounds area =
        gridfit_bounds_grown(gridfit_ground_of(layout->board).area, -layout->margin);
    return gridfit_bounds_hold(gridfit_positions_in(area, &box), item->pose.row, item->pose.col);
}

gridfit_bounds gridfit_layout_reach(const gridfit_layout *layout, const gridfit_bits *box,
                                    int32_t row, int32_t col) {
    return gridfit_bounds_meet(
        gridfit_bounds_grown(gridfit_bounds_of(row, col, box->rows, box->cols), layout->gap),
        gridfit_ground_of(layout->board).area);
}

gridfit_status gridfit_sheet_open(gridfit_sheet *sheet, const gridfit_layout *layout,
                                  gridfit_bounds cells) {
    const int32_t rows = cells.bottom - cells.top;
    const gridfit_bits small = {sheet->small, rows, rows, cells.right - cells.left};
    const size_t words = gridfit_bits_size(rows, small.cols);
    sheet->origin.row = cells.top;
    sheet->origin.col = cells.left;
    sheet->arena = gridfit_arena_of(&layout->allocator);
    if (words <= GRIDFIT_COUNT(sheet->small)) {
        memset(sheet->small, 0, words * sizeof *sheet->small);
        sheet->bits = small;
    } else {
        sheet->bits = gridfit_bits_take(&sheet->arena, rows, small.cols);
    }
    return sheet->arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_OK;
}

gridfit_status gridfit_sheet_in_way(gridfit_sheet *sheet, const gridfit_layout *layout,
                                    const gridfit_sheet *taken, const gridfit_bits *bits,
                                    int32_t row, int32_t col) {
    const gridfit_bounds reach = gridfit_layout_reach(layout, bits, row, col);
    GRIDFIT_TRY(gridfit_sheet_open(sheet, layout, reach));
    gridfit_bits_paint(&sheet->bits, bits, row - reach.top, col - reach.left, true);
    gridfit_bits_dilate(&sheet->bits, layout->gap);
    const gridfit_bits *below = taken ? &taken->bits : &layout->board->cells;
    const int32_t top = reach.top - (taken ? taken->origin.row : 0);
    const int32_t left = reach.left - (taken ? taken->origin.col : 0);
    for (int32_t strip = 0; strip < gridfit_strips(sheet->bits.cols); strip++) {
        const gridfit_slice under = gridfit_bits_slice(below, top, left + strip * GRIDFIT_STRIP);
        uint64_t *words = gridfit_bits_strip(&sheet->bits, strip);
        for (int32_t at = 0; at < sheet->bits.rows; at++) {
            words[at] &= gridfit_slice_word(&under, at);
        }
    }
    return GRIDFIT_OK;
}

void gridfit_sheet_paint(gridfit_sheet *sheet, const gridfit_item *item, bool set) {
    const gridfit_bits bits = gridfit_item_bits(item);
    gridfit_bits_paint(&sheet->bits, &bits, item->pose.row - sheet->origin.row,
                       item->pose.col - sheet->origin.col, set);
}

void gridfit_sheet_paint_board(gridfit_sheet *sheet, const gridfit_board *board, bool set) {
    gridfit_bits_paint(&sheet->bits, &board->cells, -sheet->origin.row, -sheet->origin.col, set);
}

bool gridfit_sheet_next(const gridfit_sheet *sheet, gridfit_cell *cell) {
    gridfit_run run = {gridfit_max(cell->row - sheet->origin.row, 0), 0, 0};
    if (!gridfit_bits_next_run(&sheet->bits, &run)) {
        return false;
    }
    cell->row = sheet->origin.row + run.row;
    cell->col = sheet->origin.col + run.begin;
    return true;
}
