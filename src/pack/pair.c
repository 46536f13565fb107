/* The smallest box for two shapes. The first is drawn on a board with room all round it, and the
 * fit map of the second is read wherever its box could still beat the best so far. */
#include "base/check.h"
#include "board/fit.h"
#include "gridfit/box.h"

GRIDFIT_ASSERT_FIELD(gridfit_box_options, allow, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_box_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_box_options, allocator, 8, 1);
GRIDFIT_ASSERT_SIZE(gridfit_box_options, 8, 2);

/* A box, and the second shape's pose from the first. */
typedef struct gridfit_pairing {
    int32_t rows, cols;
    gridfit_pose offset;
} gridfit_pairing;

/* The sides of the two shapes along one axis. */
typedef struct gridfit_axis {
    int32_t first, second;
} gridfit_axis;

typedef struct gridfit_pair {
    const gridfit_shape *first, *second;
    gridfit_meter meter;
    gridfit_pairing best;
    int64_t area; /* no box with a larger one is of interest */
    /* For the orientations in hand, which all have one size: */
    gridfit_axis rows, cols;
    gridfit_cell origin; /* of the first shape on the board */
    gridfit_fit fits[4];
    gridfit_orientation orientations[4];
    int32_t count;
} gridfit_pair;

static int32_t gridfit_axis_length(gridfit_axis axis, int32_t offset) {
    return gridfit_max(axis.first, offset + axis.second) - gridfit_min(offset, 0);
}

/* The lowest of the offsets that give the least length. */
static int32_t gridfit_axis_middle(gridfit_axis axis) {
    return gridfit_min(axis.first - axis.second, 0);
}

static int32_t gridfit_axis_least(gridfit_axis axis) {
    return gridfit_max(axis.first, axis.second);
}

/* The greatest useful length of an axis when the other has length `across`. The offsets that keep
 * within it run from first - length to length - second. */
static int32_t gridfit_axis_most(gridfit_axis axis, int64_t area, int32_t across) {
    return (int32_t)gridfit_min64(area / across, axis.first + axis.second);
}

static bool gridfit_pairing_before(const gridfit_pairing *a, const gridfit_pairing *b) {
    const int64_t differences[] = {(int64_t)a->rows * a->cols - (int64_t)b->rows * b->cols,
                                   gridfit_max(a->rows, a->cols) - gridfit_max(b->rows, b->cols),
                                   a->rows - b->rows,
                                   (int64_t)a->offset.orientation - b->offset.orientation,
                                   a->offset.row - b->offset.row,
                                   a->offset.col - b->offset.col};
    for (size_t i = 0; i < GRIDFIT_COUNT(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0;
        }
    }
    return false;
}

static void gridfit_pair_offer(gridfit_pair *pair, int32_t row, int32_t col,
                               gridfit_orientation orientation) {
    const gridfit_pairing pairing = {gridfit_axis_length(pair->rows, row),
                                     gridfit_axis_length(pair->cols, col),
                                     {row, col, orientation}};
    const int64_t area = (int64_t)pairing.rows * pairing.cols;
    if (area <= pair->area && gridfit_pairing_before(&pairing, &pair->best)) {
        pair->best = pairing;
        pair->area = area;
    }
}

/* The positions in one row of a strip whose box is not too large. */
static uint64_t gridfit_pair_candidates(const gridfit_pair *pair, int32_t row, int32_t strip) {
    const int32_t rows = gridfit_axis_length(pair->rows, row - pair->origin.row);
    const int32_t cols = gridfit_axis_most(pair->cols, pair->area, rows);
    const int32_t origin = pair->origin.col - strip * GRIDFIT_STRIP;
    if (cols < gridfit_axis_least(pair->cols)) {
        return 0;
    }
    return gridfit_bits_between(origin + pair->cols.first - cols,
                                origin + cols - pair->cols.second + 1);
}

/* In a row, only the nearest legal position on each side of the middle can be best. */
static void gridfit_pair_offer_tile(gridfit_pair *pair, const gridfit_fit_tile *tile,
                                    gridfit_orientation orientation) {
    const int32_t origin = pair->origin.col - tile->strip * GRIDFIT_STRIP;
    const uint64_t left = gridfit_bits_below(origin + gridfit_axis_middle(pair->cols));
    for (int32_t i = 0; i < tile->rows; i++) {
        const int32_t row = tile->row + i - pair->origin.row;
        const uint64_t word = tile->words[i];
        if (word & left) {
            gridfit_pair_offer(pair, row, gridfit_highest_bit(word & left) - origin, orientation);
        }
        if (word & ~left) {
            gridfit_pair_offer(pair, row, gridfit_lowest_bit(word & ~left) - origin, orientation);
        }
    }
}

static void gridfit_pair_search_tile(gridfit_pair *pair, int32_t row, int32_t strip) {
    gridfit_fit_tile candidates = {
        row, strip, gridfit_min(GRIDFIT_TILE_ROWS, pair->fits[0].positions.bottom - row), {0}};
    int64_t marked_for = -1;
    uint64_t any = 0;
    for (int32_t i = 0; i < pair->count; i++) {
        if (marked_for != pair->area) {
            marked_for = pair->area;
            any = 0;
            for (int32_t r = 0; r < candidates.rows; r++) {
                any |= candidates.words[r] = gridfit_pair_candidates(pair, row + r, strip);
            }
        }
        gridfit_fit_tile tile = candidates;
        if (any && gridfit_fit_refine(&pair->fits[i], strip, row, tile.rows, tile.words)) {
            gridfit_pair_offer_tile(pair, &tile, pair->orientations[i]);
        }
    }
    gridfit_meter_spend(&pair->meter, GRIDFIT_TILE_ROWS);
}

/* The index-th of 0 up to `count`, going out from the centre on both sides by turns. */
static int32_t gridfit_outward(int32_t index, int32_t count) {
    return (count - 1) / 2 + (index % 2 ? (index + 1) / 2 : -index / 2);
}

/* Offsets near the centre give the smallest boxes, and a small box found early spares the rest. */
static void gridfit_pair_search_board(gridfit_pair *pair) {
    const gridfit_bounds positions = pair->fits[0].positions;
    const int32_t bands = gridfit_steps(positions.bottom, GRIDFIT_TILE_ROWS);
    const int32_t strips = gridfit_strips(positions.right);
    for (int32_t band = 0; band < bands && !pair->meter.stopped; band++) {
        for (int32_t strip = 0; strip < strips && !pair->meter.stopped; strip++) {
            gridfit_pair_search_tile(pair, gridfit_outward(band, bands) * GRIDFIT_TILE_ROWS,
                                     gridfit_outward(strip, strips));
        }
    }
}

static void gridfit_pair_measure(gridfit_pair *pair, gridfit_orientation orientation) {
    const gridfit_bits second = gridfit_shape_bits(pair->second, orientation);
    const gridfit_axis rows = {pair->first->rows, second.rows};
    const gridfit_axis cols = {pair->first->cols, second.cols};
    pair->rows = rows;
    pair->cols = cols;
}

/* Searches orientations that all give the second shape one size. */
static gridfit_status gridfit_pair_search(gridfit_pair *pair, uint32_t allow) {
    for (pair->count = 0; allow; pair->count++) {
        pair->orientations[pair->count] = gridfit_allow_pop(&allow);
    }
    gridfit_pair_measure(pair, pair->orientations[0]);
    const int32_t rows = gridfit_axis_most(pair->rows, pair->area, gridfit_axis_least(pair->cols));
    const int32_t cols = gridfit_axis_most(pair->cols, pair->area, gridfit_axis_least(pair->rows));
    if (rows < gridfit_axis_least(pair->rows)) {
        return GRIDFIT_OK;
    }
    pair->origin.row = rows - pair->rows.first;
    pair->origin.col = cols - pair->cols.first;
    gridfit_board *board = NULL;
    GRIDFIT_TRY(gridfit_board_make(pair->origin.row + rows, pair->origin.col + cols,
                                   &pair->meter.scratch, &board));
    const gridfit_pose pose = {pair->origin.row, pair->origin.col, GRIDFIT_TURN_0};
    gridfit_board_place(board, pair->first, pose);
    for (int32_t i = 0; i < pair->count; i++) {
        gridfit_fit_open(&pair->fits[i], board, pair->second, pair->orientations[i], &pair->meter);
    }
    gridfit_pair_search_board(pair);
    gridfit_board_free(board);
    return pair->meter.stopped ? GRIDFIT_STOPPED : GRIDFIT_OK;
}

static gridfit_status gridfit_pair_solve(gridfit_pair *pair, uint32_t distinct) {
    const gridfit_pairing none = {GRIDFIT_MAX_CELLS, GRIDFIT_MAX_CELLS, {0, 0, 0}};
    pair->best = none;
    pair->area = GRIDFIT_MAX_CELLS;
    /* Side by side always fits, which bounds the search from the start. */
    for (uint32_t left = distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        gridfit_pair_measure(pair, orientation);
        gridfit_pair_offer(pair, pair->rows.first, 0, orientation);
        gridfit_pair_offer(pair, 0, pair->cols.first, orientation);
    }
    const uint32_t unturned = distinct & (GRIDFIT_ONLY(0) * 0x55U);
    if (unturned) {
        GRIDFIT_TRY(gridfit_pair_search(pair, unturned));
    }
    if (distinct != unturned) {
        GRIDFIT_TRY(gridfit_pair_search(pair, distinct & ~unturned));
    }
    return gridfit_size_check(pair->best.rows, pair->best.cols);
}

gridfit_status gridfit_box_pair(const gridfit_shape *first, const gridfit_shape *second,
                                const gridfit_box_options *options, gridfit_box *box) {
    gridfit_box_options read;
    GRIDFIT_TRY(gridfit_options_read(options, &read, sizeof read));
    const uint32_t distinct = gridfit_shape_distinct(second, read.allow);
    if (!first || !second || !box || distinct == 0) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_pair pair;
    pair.first = first;
    pair.second = second;
    GRIDFIT_TRY(gridfit_meter_open(&pair.meter, read.budget, read.allocator));
    GRIDFIT_TRY(gridfit_meter_close(&pair.meter, gridfit_pair_solve(&pair, distinct)));
    const gridfit_pose offset = pair.best.offset;
    const gridfit_box found = {
        pair.best.rows,
        pair.best.cols,
        {gridfit_max(-offset.row, 0), gridfit_max(-offset.col, 0), GRIDFIT_TURN_0},
        {gridfit_max(offset.row, 0), gridfit_max(offset.col, 0), offset.orientation}};
    *box = found;
    return GRIDFIT_OK;
}
