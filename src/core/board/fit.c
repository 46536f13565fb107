#include "core/board/fit.h"

/* Tiles in one call of a kernel: enough to hide the call, few enough to heed the budget. */
#define GRIDFIT_FIT_TILES 128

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
        alive = sieve.count == 0 ||
                GRIDFIT_CALL(sift)(&sieve, strip, row, count, UINT64_MAX, true, words);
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
            GRIDFIT_CALL(sift)(&fit->sieve, strip, row + at, rows, columns, refine, words + at);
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

/* The first tile of an area that passes the sieve. */
static bool gridfit_fit_seek_area(gridfit_fit *fit, gridfit_bounds area, gridfit_fit_tile *tile) {
    const bool found = GRIDFIT_CALL(seek)(&fit->sieve, area, tile);
    return gridfit_fit_spend(fit, &fit->sieve) && found;
}

static bool gridfit_fit_sure(const gridfit_fit *fit, gridfit_fit_tile *tile) {
    return !fit->sampled ||
           gridfit_fit_confirm(fit, tile->strip, tile->row, tile->rows, tile->words);
}

bool gridfit_fit_seek(gridfit_fit *fit, int32_t col, gridfit_fit_tile *tile) {
    gridfit_bounds area = {tile->row, gridfit_max(col, fit->positions.left), tile->row + tile->rows,
                           0};
    while (area.left < fit->positions.right && !fit->meter->stopped) {
        area.right = gridfit_min(((area.left >> 6) + GRIDFIT_FIT_TILES) * GRIDFIT_STRIP,
                                 fit->positions.right);
        const bool passed = gridfit_fit_seek_area(fit, area, tile);
        if (passed && gridfit_fit_sure(fit, tile)) {
            return true;
        }
        area.left = passed ? (tile->strip + 1) * GRIDFIT_STRIP : area.right;
    }
    return false;
}

/* Finds the first tile with a legal position, band by band. Narrow boards are searched many bands
 * at a time, since a call for each would cost as much as its tiles. */
static bool gridfit_fit_first_tile(gridfit_fit *fit, gridfit_fit_tile *tile) {
    gridfit_bounds area = fit->positions;
    const int32_t strips = gridfit_strips(area.right) - (area.left >> 6);
    const bool narrow = strips <= GRIDFIT_FIT_TILES / 2 && !fit->sampled;
    const int32_t bands = narrow ? GRIDFIT_FIT_TILES >> gridfit_highest_bit(strips) : 1;
    for (; area.top < fit->positions.bottom && !fit->meter->stopped; area.top = area.bottom) {
        area.bottom = gridfit_min(area.top + bands * GRIDFIT_TILE_ROWS, fit->positions.bottom);
        tile->row = area.top;
        tile->rows = area.bottom - area.top;
        if (narrow ? gridfit_fit_seek_area(fit, area, tile) : gridfit_fit_seek(fit, 0, tile)) {
            return true;
        }
    }
    return false;
}

bool gridfit_fit_first(gridfit_fit *fit, gridfit_cell *position) {
    gridfit_fit_tile tile;
    if (gridfit_bounds_empty(fit->positions) || !gridfit_fit_first_tile(fit, &tile)) {
        return false;
    }
    /* After a hit, the tiles to its right need only be searched above it. */
    do {
        tile.rows = 0;
        while (!tile.words[tile.rows]) {
            tile.rows++;
        }
        position->row = tile.row + tile.rows;
        position->col = tile.strip * GRIDFIT_STRIP + gridfit_lowest_bit(tile.words[tile.rows]);
    } while (tile.rows > 0 && gridfit_fit_seek(fit, (tile.strip + 1) * GRIDFIT_STRIP, &tile));
    return !fit->meter->stopped;
}
