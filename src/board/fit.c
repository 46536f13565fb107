#include "board/fit.h"

/* Tiles in one call of a kernel: enough to hide the call, few enough to heed the budget. */
#define GRIDFIT_FIT_TILES 64

/* Probes taken from a cursor at a time. */
#define GRIDFIT_FIT_BATCH 256

bool gridfit_fit_open(gridfit_fit *fit, const gridfit_board *board, const gridfit_shape *shape,
                      gridfit_orientation orientation, gridfit_meter *meter) {
    const bool flipped = orientation >= GRIDFIT_FLIP_0;
    const gridfit_orientation turn = flipped ? gridfit_upside_down(orientation) : orientation;
    fit->bits = gridfit_shape_bits(shape, orientation);
    fit->positions = gridfit_bounds_of(0, 0, board->cells.rows - fit->bits.rows + 1,
                                       board->cells.cols - fit->bits.cols + 1);
    if (gridfit_bounds_empty(fit->positions)) {
        return false;
    }
    fit->meter = meter;
    fit->kernels = board->kernels;
    fit->tables = board->cells.words;
    fit->sampled = (shape->sampled >> turn & 1) != 0;
    fit->sieve.tables = fit->tables + (flipped ? fit->bits.rows : 0); /* rows + ~row flips a row */
    fit->sieve.stride = board->cells.stride;
    fit->sieve.level_stride = board->level_stride;
    fit->sieve.probes = shape->plans + shape->plan_start[turn];
    fit->sieve.count = shape->plan_start[turn + 1] - shape->plan_start[turn];
    fit->sieve.flip = flipped ? -1 : 0;
    fit->sieve.work = 0;
    return true;
}

static bool gridfit_fit_spend(const gridfit_fit *fit, gridfit_sieve *sieve) {
    const int64_t work = sieve->work;
    sieve->work = 0;
    return gridfit_meter_spend(fit->meter, work);
}

/* Puts every probe of the shape to the positions that passed its sample. */
static bool gridfit_fit_confirm(const gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                                uint64_t *words) {
    gridfit_probe batch[GRIDFIT_FIT_BATCH];
    gridfit_probe_cursor cursor = {{0, 0, 0}, 0};
    gridfit_sieve sieve = {fit->tables, fit->sieve.stride, fit->sieve.level_stride,
                           batch,       GRIDFIT_FIT_BATCH, 0,
                           0,           {{0, 0, 0, 0}}};
    bool alive = true;
    while (alive && sieve.count == GRIDFIT_FIT_BATCH) {
        sieve.count = 0;
        while (sieve.count < GRIDFIT_FIT_BATCH &&
               gridfit_probe_next(&fit->bits, &cursor, &batch[sieve.count])) {
            sieve.count++;
        }
        sieve.work = sieve.count;
        alive = fit->kernels->sift(&sieve, strip, row, count, 0, true, words);
        alive = gridfit_fit_spend(fit, &sieve) && alive;
    }
    return alive;
}

static bool gridfit_fit_sift(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                             bool refine, uint64_t *words) {
    const int32_t step = GRIDFIT_FIT_TILES * GRIDFIT_TILE_ROWS;
    const uint64_t columns = gridfit_fit_columns(fit, strip);
    bool found = false;
    for (int32_t at = 0; at < count && !fit->meter->stopped; at += step) {
        const int32_t rows = gridfit_min(step, count - at);
        const bool alive =
            fit->kernels->sift(&fit->sieve, strip, row + at, rows, columns, refine, words + at);
        if (gridfit_fit_spend(fit, &fit->sieve) && alive) {
            found |= !fit->sampled || gridfit_fit_confirm(fit, strip, row + at, rows, words + at);
        }
    }
    return found && !fit->meter->stopped;
}

bool gridfit_fit_strip(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                       uint64_t *words) {
    return gridfit_fit_sift(fit, strip, row, count, false, words);
}

bool gridfit_fit_refine(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                        uint64_t *words) {
    return gridfit_fit_sift(fit, strip, row, count, true, words);
}

bool gridfit_fit_seek(gridfit_fit *fit, int32_t col, gridfit_fit_tile *tile) {
    col = gridfit_max(col, fit->positions.left);
    while (col < fit->positions.right) {
        const int32_t end =
            gridfit_min(((col >> 6) + GRIDFIT_FIT_TILES) * GRIDFIT_STRIP, fit->positions.right);
        tile->strip = fit->kernels->seek(&fit->sieve, tile->row, tile->rows, col, end, tile->words);
        if (!gridfit_fit_spend(fit, &fit->sieve)) {
            return false;
        }
        if (tile->strip >= 0 && (!fit->sampled || gridfit_fit_confirm(fit, tile->strip, tile->row,
                                                                      tile->rows, tile->words))) {
            return true;
        }
        col = tile->strip >= 0 ? (tile->strip + 1) * GRIDFIT_STRIP : end;
    }
    return false;
}

/* After a hit, the tiles to its right need only be searched above it. */
static bool gridfit_fit_first_in_band(gridfit_fit *fit, gridfit_fit_tile *tile,
                                      gridfit_cell *position) {
    bool found = false;
    for (int32_t col = 0; tile->rows > 0 && gridfit_fit_seek(fit, col, tile); found = true) {
        int32_t row = 0;
        while (!tile->words[row]) {
            row++;
        }
        position->row = tile->row + row;
        position->col = tile->strip * GRIDFIT_STRIP + gridfit_lowest_bit(tile->words[row]);
        col = (tile->strip + 1) * GRIDFIT_STRIP;
        tile->rows = row;
    }
    return found;
}

bool gridfit_fit_first(gridfit_fit *fit, gridfit_cell *position) {
    gridfit_fit_tile tile;
    bool found = false;
    for (tile.row = fit->positions.top;
         !found && !fit->meter->stopped && tile.row < fit->positions.bottom;
         tile.row += GRIDFIT_TILE_ROWS) {
        tile.rows = gridfit_min(GRIDFIT_TILE_ROWS, fit->positions.bottom - tile.row);
        found = gridfit_fit_first_in_band(fit, &tile, position);
    }
    return found && !fit->meter->stopped;
}
