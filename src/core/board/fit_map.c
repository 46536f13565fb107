/* This file chooses the kernel for each part of a fit map, and counts its work. A narrow board has
 * the kernels of narrow.h. On a wide one, the shape's plan goes through the sieve of sieve.h. If
 * the plan is only a sample, the few tiles that pass it are put to every probe. A tall rectangle is
 * eroded by doubling instead. */
#include "core/board/fit_map.h"

#include "core/kernels/tall.h"

/* Tiles in one call of a kernel: enough to hide the call, few enough to keep to the budget. */
#define GRIDFIT_FIT_TILES 128

/* Probes are decoded ahead if there are no more than so many for each tile. That costs little even
 * where the first round empties every tile. With more, the tiles are sifted a few at a time, until
 * they have run as many probes as there are to decode. */
#define GRIDFIT_DECODED_A_TILE 4
#define GRIDFIT_TRIAL_TILES 4

/* Probes taken from a cursor at a time. */
#define GRIDFIT_FIT_BATCH 256

/* Rows of a shape in one call of a narrow kernel, again to keep to the budget. */
#define GRIDFIT_FIT_SHAPE_ROWS 256

/* Doubling is for rectangles of these heights. Below them, probing each row is as quick; above
 * them, the rows under a block of positions would not stay in the first cache. */
#define GRIDFIT_DOUBLING_LEAST 8
#define GRIDFIT_DOUBLING_MOST 1024

bool gridfit_fit_open_wide(gridfit_fit *fit, const gridfit_board *board, const gridfit_shape *shape,
                           gridfit_orientation orientation, gridfit_meter *meter) {
    fit->bits = gridfit_shape_bits(shape, orientation);
    fit->positions = gridfit_bounds_of(0, 0, board->cells.rows - fit->bits.rows + 1,
                                       board->cells.cols - fit->bits.cols + 1);
    if (gridfit_bounds_empty(fit->positions)) {
        return false;
    }
    fit->meter = meter;
    fit->board = board;
    fit->narrow = NULL;
    fit->solid = gridfit_shape_is_solid(shape);
    fit->sampled = false;
    fit->sieve = gridfit_sieve_of(board, NULL, 0);
    if (shape->probes && !board->lane_bits) {
        const bool flipped = orientation >= GRIDFIT_FLIP_0;
        const gridfit_plan plan =
            shape->plans[flipped ? gridfit_upside_down(orientation) : orientation];
        fit->sampled = plan.sampled;
        fit->sieve.probes = shape->probes + plan.first;
        fit->sieve.count = plan.count;
        fit->sieve.core = plan.has_core ? fit->sieve.probes + plan.count : NULL;
        if (flipped) {
            fit->sieve.tables += fit->bits.rows; /* rows + ~row flips a row */
            fit->sieve.flip = -1;
        }
    }
    return true;
}

/* Takes the next probes of `bits`, and returns how many. A batch that is not full is the last. */
static inline int32_t gridfit_probes_batch(const gridfit_bits *bits, gridfit_probe_cursor *cursor,
                                           gridfit_probe *batch) {
    int32_t count = 0;
    while (count < GRIDFIT_FIT_BATCH && gridfit_probe_next(bits, cursor, &batch[count])) {
        count++;
    }
    return count;
}

/* Puts every probe of `bits` to some positions, which with `refine` are those in `words`. */
static bool gridfit_fit_sift_all_probes(const gridfit_fit *fit, const gridfit_bits *bits,
                                        int32_t strip, int32_t row, int32_t count, bool refine,
                                        uint64_t *words) {
    gridfit_probe batch[GRIDFIT_FIT_BATCH];
    gridfit_probe_cursor cursor = {{0, 0, 0}, 0};
    gridfit_sieve sieve = gridfit_sieve_of(fit->board, NULL, GRIDFIT_FIT_BATCH);
    sieve.probes = batch; /* set apart, or gcc warns that the call may read it */
    const uint64_t columns = gridfit_fit_columns(fit, strip);
    bool any_left = true;
    for (; any_left && sieve.count == GRIDFIT_FIT_BATCH; refine = true) {
        sieve.count = gridfit_probes_batch(bits, &cursor, batch);
        sieve.work = sieve.count;
        any_left = sieve.count == 0 ||
                   GRIDFIT_CALL(sift)(&sieve, strip, row, count, columns, refine, words);
        any_left = gridfit_fit_spend(fit, &sieve) && any_left;
    }
    return any_left;
}

/* Puts the probes of a sieve to some positions, which with `refine` are those in `words`. */
static bool gridfit_fit_sift_by(const gridfit_fit *fit, gridfit_sieve *sieve, int32_t strip,
                                int32_t row, int32_t count, bool refine, uint64_t *words) {
    const uint64_t columns = gridfit_fit_columns(fit, strip);
    const bool decodable = !refine && sieve->count <= GRIDFIT_DECODED_MOST;
    bool any_left = false;
    for (int32_t rows = 0; count > 0; row += rows, words += rows, count -= rows) {
        const int32_t tiles = count / GRIDFIT_TILE_ROWS;
        if (decodable && (sieve->count <= GRIDFIT_DECODED_A_TILE * tiles ||
                          (sieve->count <= sieve->work && tiles >= GRIDFIT_TRIAL_TILES))) {
            rows = tiles * GRIDFIT_TILE_ROWS;
            any_left |= GRIDFIT_CALL_WIDEST(sift_tall)(sieve, strip, row, tiles, columns, words);
        } else {
            rows = decodable && tiles >= 2 * GRIDFIT_TRIAL_TILES
                       ? GRIDFIT_TRIAL_TILES * GRIDFIT_TILE_ROWS
                       : count;
            any_left |= GRIDFIT_CALL(sift)(sieve, strip, row, rows, columns, refine, words);
        }
    }
    return gridfit_fit_spend(fit, sieve) && any_left;
}

static bool gridfit_fit_sift_wide(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                                  bool refine, uint64_t *words) {
    return gridfit_fit_sift_by(fit, gridfit_fit_sieve(fit), strip, row, count, refine, words) &&
           (!fit->sampled ||
            gridfit_fit_sift_all_probes(fit, &fit->bits, strip, row, count, true, words));
}

static bool gridfit_fit_sift_narrow(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                                    bool refine, uint64_t *words) {
    bool any_left = true;
    gridfit_bits rows = fit->bits;
    int32_t top = 0;
    do {
        rows.words = fit->bits.words + top;
        rows.rows = gridfit_min(GRIDFIT_FIT_SHAPE_ROWS, fit->bits.rows - top);
        while (!rows.words[rows.rows - 1]) {
            rows.rows++;
        }
        gridfit_narrow_part part = {row + top,         count, gridfit_fit_columns(fit, strip),
                                    refine || top > 0, NULL,  0};
        part.words = words;
        any_left = fit->narrow(fit->board, &rows, &part);
        any_left = gridfit_meter_spend(fit->meter, part.work) && any_left;
    } while (any_left && (top += rows.rows) < fit->bits.rows);
    return any_left;
}

/* Writes where the top row of the shape fits. */
static bool gridfit_fit_sift_top(const gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                                 uint64_t *words) {
    gridfit_bits top = fit->bits;
    top.rows = 1;
    gridfit_probe batch[GRIDFIT_FIT_BATCH];
    gridfit_sieve sieve = gridfit_sieve_of(fit->board, NULL, 0);
    sieve.probes = batch;
    gridfit_probe_cursor cursor = {{0, 0, 0}, 0};
    sieve.count = gridfit_probes_batch(&top, &cursor, batch);
    return gridfit_fit_sift_by(fit, &sieve, strip, row, count, false, words) &&
           (sieve.count < GRIDFIT_FIT_BATCH ||
            gridfit_fit_sift_all_probes(fit, &top, strip, row, count, true, words));
}

/* A rectangle fits where its top row fits in so many rows one below another. That takes a pass for
 * every two doublings of the height, and not for each row. */
static bool gridfit_fit_sift_solid(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                                   uint64_t *words) {
    uint64_t block[2 * GRIDFIT_DOUBLING_MOST + GRIDFIT_LINE_WORDS];
    uint64_t *fits = gridfit_line_start(block);
    int32_t rows = count + fit->bits.rows - 1;
    bool any_left = gridfit_fit_sift_top(fit, strip, row, rows, fits);
    for (int32_t height = 1; any_left && rows > count; height *= GRIDFIT_OVERLAID) {
        const int32_t more = gridfit_min((GRIDFIT_OVERLAID - 1) * height, rows - count);
        rows -= more;
        any_left =
            GRIDFIT_CALL_WIDEST(overlay)(fits, rows, height, more, rows == count ? words : fits);
        any_left = gridfit_meter_spend(fit->meter, 2 * rows / GRIDFIT_TILE_ROWS) && any_left;
    }
    if (!any_left) {
        memset(words, 0, (size_t)count * sizeof *words);
    }
    return any_left;
}

static bool gridfit_fit_sift(gridfit_fit *fit, int32_t strip, int32_t row, int32_t count,
                             bool refine, uint64_t *words) {
    const int32_t height = fit->bits.rows;
    GRIDFIT_ASSERT(row >= 0 && row + count + height - 1 <= fit->board->cells.rows);
    GRIDFIT_ASSERT(strip >= 0 && strip < gridfit_strips(fit->board->cells.cols));
    const bool doubling = fit->solid && !refine && !fit->narrow &&
                          height >= GRIDFIT_DOUBLING_LEAST && height <= GRIDFIT_DOUBLING_MOST &&
                          count >= 2 * GRIDFIT_TILE_ROWS && 4 * count >= height;
    const int32_t step = doubling ? GRIDFIT_DOUBLING_MOST : GRIDFIT_FIT_TILES * GRIDFIT_TILE_ROWS;
    bool found = false;
    for (int32_t at = 0; at < count && !fit->meter->stopped; at += step) {
        const int32_t rows = gridfit_min(step, count - at);
        if (doubling) {
            found |= gridfit_fit_sift_solid(fit, strip, row + at, rows, words + at);
        } else if (fit->narrow) {
            found |= gridfit_fit_sift_narrow(fit, strip, row + at, rows, refine, words + at);
        } else {
            found |= gridfit_fit_sift_wide(fit, strip, row + at, rows, refine, words + at);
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
    if (!fit->narrow) {
        const bool found = GRIDFIT_CALL(seek)(gridfit_fit_sieve(fit), area, tile);
        return gridfit_fit_spend(fit, &fit->sieve) && found;
    }
    for (int32_t row = area.top; row < area.bottom && !fit->meter->stopped;
         row += GRIDFIT_TILE_ROWS) {
        const int32_t rows = gridfit_min(GRIDFIT_TILE_ROWS, area.bottom - row);
        if (gridfit_fit_sift_narrow(fit, 0, row, rows, false, tile->words)) {
            tile->row = row;
            tile->strip = 0;
            tile->rows = rows;
            return true;
        }
    }
    return false;
}

static bool gridfit_fit_confirm(const gridfit_fit *fit, gridfit_fit_tile *tile) {
    return !fit->sampled || gridfit_fit_sift_all_probes(fit, &fit->bits, tile->strip, tile->row,
                                                        tile->rows, true, tile->words);
}

bool gridfit_fit_seek(gridfit_fit *fit, int32_t col, gridfit_fit_tile *tile) {
    gridfit_bounds area = {tile->row, gridfit_max(col, fit->positions.left), tile->row + tile->rows,
                           0};
    while (area.left < fit->positions.right && !fit->meter->stopped) {
        area.right = gridfit_min(((area.left >> 6) + GRIDFIT_FIT_TILES) * GRIDFIT_STRIP,
                                 fit->positions.right);
        const bool passed = gridfit_fit_seek_area(fit, area, tile);
        if (passed && gridfit_fit_confirm(fit, tile)) {
            return true;
        }
        area.left = passed ? (tile->strip + 1) * GRIDFIT_STRIP : area.right;
    }
    return false;
}

/* Finds the first tile with a legal position, band by band. Boards of few strips are searched many
 * bands at a time, since a call for each would cost as much as its tiles. */
static bool gridfit_fit_first_tile(gridfit_fit *fit, gridfit_fit_tile *tile) {
    gridfit_bounds area = fit->positions;
    const int32_t strips = gridfit_strips(area.right) - (area.left >> 6);
    const bool few = strips <= GRIDFIT_FIT_TILES / 2 && !fit->sampled;
    const int32_t bands = few ? GRIDFIT_FIT_TILES >> gridfit_highest_bit(strips) : 1;
    for (; area.top < fit->positions.bottom && !fit->meter->stopped; area.top = area.bottom) {
        area.bottom = gridfit_min(area.top + bands * GRIDFIT_TILE_ROWS, fit->positions.bottom);
        tile->row = area.top;
        tile->rows = area.bottom - area.top;
        if (few ? gridfit_fit_seek_area(fit, area, tile) : gridfit_fit_seek(fit, 0, tile)) {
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
