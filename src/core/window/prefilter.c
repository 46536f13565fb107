/* Ruling out rows of windows by the trominoes that many small forms share.
 *
 * A stem of a form is a tromino within it: a middle cell and two of its four neighbours. There are
 * six trominoes, and one pass with five loads for each cell finds the largest sum of each in every
 * row of a tile. A window can reach a sum only if each of its stems makes up what its other cells
 * cannot, even if those all have the best weight. Once a good window is known, few rows pass. */
#include "core/window/prefilter.h"

static void gridfit_prefilter_measure(gridfit_table *table, const gridfit_lane_grid *grid,
                                      gridfit_meter *meter) {
    const gridfit_bounds cells = table->cells;
    const int32_t count = gridfit_round_up(cells.right - cells.left, GRIDFIT_STEM_LANES);
    const ptrdiff_t stride = table->plan->stride << grid->log_size;
    const int32_t height = cells.bottom - cells.top;
    for (int32_t row = 0; row < height; row++) {
        /* The row of zeros above the table stands in for the one below it. */
        const int32_t below = row + 1 < height ? row + 1 : -1;
        const void *rows[3] = {grid->origin + (row - 1) * stride, grid->origin + row * stride,
                               grid->origin + below * stride};
        GRIDFIT_CALL_WIDEST(stem_peaks)(rows, grid->log_size, count, &table->stems.peaks[0][row]);
    }
    gridfit_meter_spend(meter, (int64_t)height * (count / 16));
}

/* A bit for each row whose peak reaches a sum. Mostly none does, which is quick to see. */
static uint64_t gridfit_prefilter_reaching(const uint16_t *peaks, int32_t count, int64_t needed) {
    uint16_t most = 0;
    for (int32_t row = 0; row < count; row++) {
        most = peaks[row] > most ? peaks[row] : most;
    }
    uint64_t rows = 0;
    for (int32_t row = 0; most >= needed && row < count; row++) {
        rows |= (uint64_t)(peaks[row] >= needed) << row;
    }
    return rows;
}

uint64_t gridfit_prefilter_rows(gridfit_table *table, const gridfit_form *form, uint64_t least,
                                gridfit_meter *meter) {
    const gridfit_lane_grid *grid = gridfit_table_coarsest(table);
    const uint64_t others = table->scale.span * (uint64_t)(form->shape->area - 3);
    if (form->stem_count == 0 || least <= others || grid->log_size > 1) {
        return UINT64_MAX;
    }
    gridfit_stem_memo *memo = &table->stems;
    if (memo->least == 0) {
        gridfit_prefilter_measure(table, grid, meter);
    }
    /* The memo is for a little less, so that it also serves the forms that would win a tie. */
    if (memo->least == 0 || memo->least > least - others || memo->least + 1 < least - others) {
        memo->least = least - others - (least - others > 1);
        /* A screen drops less than one unit of each of the three cells. */
        int64_t needed = (int64_t)memo->least;
        if (table->screen.kernels) {
            needed = (needed >> table->screen_shift) - 2;
        }
        for (int32_t stem = 0; stem < GRIDFIT_STEMS; stem++) {
            memo->rows[stem] = gridfit_prefilter_reaching(
                memo->peaks[stem], table->cells.bottom - table->cells.top, needed);
        }
    }
    const gridfit_stem *stems = form->stems;
    const uint64_t rows =
        memo->rows[stems[0].tromino] >> stems[0].row & memo->rows[stems[1].tromino] >> stems[1].row;
    return 2 * gridfit_popcount(rows) > table->plan->tile_rows ? UINT64_MAX : rows;
}
