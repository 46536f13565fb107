/* These tests refute a puzzle before any search, the cheapest first:
 *
 * - Piece and cell: a required piece has no step, or a cell that must be covered has none.
 * - Area: no choice of copies has the area of the board. That is a subset-sum problem.
 * - Regions: a connected part of the board fails the test of area or of colours by itself.
 * - Colouring: the copies cannot cover the black and white cells of a chessboard in the numbers
 *   that the board has. This extends the argument for the mutilated chessboard to any pieces.
 * - Pocket: the cells near a corner have no cover. A search in row order would find that only after
 *   it had filled everything before them in every way, so each corner is searched alone. */
#include "tile/refute.h"

#include "core/base/check.h"
#include "core/base/numbers.h"

/* Subset sums are exact within so many words. Past that, only their common divisor is used. */
#define GRIDFIT_TOTAL_WORDS 64
/* A pocket has at most so many cells, and one part in so many of the board. Larger ones prove more,
 * but covering most of a board is as hard as the search. */
#define GRIDFIT_POCKET_CELLS 48
#define GRIDFIT_POCKET_BOARD_PART 3
/* The steps that are tried at one corner, and at all. A puzzle with solutions wastes them. */
#define GRIDFIT_POCKET_WORK 100000
#define GRIDFIT_POCKET_TOTAL_WORK 4000000

/* Lists up to `limit` cells that are clear in `seen` and connected to `start`, breadth first, and
 * sets them. Returns how many. */
static int32_t gridfit_puzzle_flood(const gridfit_puzzle *puzzle, uint64_t *seen, int32_t start,
                                    int32_t limit, int32_t *cells) {
    int32_t count = 1;
    cells[0] = start;
    gridfit_bitset_flip(seen, start, 1);
    for (int32_t done = 0; done < count; done++) {
        const int32_t cell = cells[done];
        const int32_t col = cell % puzzle->cols;
        const int32_t neighbours[] = {cell - puzzle->cols, col > 0 ? cell - 1 : -1,
                                      col + 1 < puzzle->cols ? cell + 1 : -1, cell + puzzle->cols};
        for (size_t i = 0; i < GRIDFIT_COUNT(neighbours) && count < limit; i++) {
            const int32_t next = neighbours[i];
            if (next >= 0 && next < puzzle->cells && !gridfit_bitset_get(seen, next)) {
                gridfit_bitset_flip(seen, next, 1);
                cells[count++] = next;
            }
        }
    }
    return count;
}

/* What the copies can add up to, in area and in colour. A copy covers more of one colour by its
 * imbalance, and it may be either colour. So the imbalance of a tiled region is a multiple of the
 * common divisor of the copies' imbalances, the `unit`. Call a copy odd if it has an odd multiple:
 * the region then has an odd multiple exactly when an odd number of its copies are odd. */
typedef struct gridfit_totals {
    int64_t unit;
    /* These are the required copies: their cells, those of them that have each copy's scarcer
     * colour, and whether an odd number of them are odd. */
    int64_t area, scarce;
    bool odd;
    /* The optional copies add a multiple of `divisor` cells, up to `most`. Each `divisor` changes
     * the parity if `divisor_odd` is set, unless the same area can be had with `either` parity. */
    int64_t divisor, most;
    bool divisor_odd, either;
    uint64_t sums[GRIDFIT_TOTAL_WORDS]; /* a bitset of the small areas that they can add */
} gridfit_totals;

/* Adds optional copies of one kind. */
static void gridfit_totals_add(gridfit_totals *totals, int64_t area, bool odd, int64_t copies) {
    totals->most += copies * area;
    /* Batches of 1, 2, 4 and so on can make up any number of the copies, in few shifts. */
    for (int64_t batch = 1; copies > 0; copies -= batch, batch *= 2) {
        const int64_t words = gridfit_min64(batch, copies) * area / 64;
        const int64_t shift = gridfit_min64(batch, copies) * area % 64;
        for (int64_t i = GRIDFIT_TOTAL_WORDS - 1; i >= words; i--) {
            const uint64_t below = i > words ? totals->sums[i - words - 1] : 0;
            totals->sums[i] |= totals->sums[i - words] << shift | below >> 1 >> (63 - shift);
        }
    }
    /* This is Euclid's algorithm on the areas, with their parities carried along. */
    while (area != 0) {
        const int64_t rest = totals->divisor % area;
        const bool rest_odd = totals->divisor_odd != (odd && totals->divisor / area % 2 != 0);
        totals->divisor = area;
        totals->divisor_odd = odd;
        area = rest;
        odd = rest_odd;
    }
    totals->either = totals->either || odd;
}

/* For a `region` of the board, every copy is optional, since it may lie in another. */
static gridfit_totals gridfit_totals_of(const gridfit_puzzle *puzzle, bool region) {
    gridfit_totals totals = {0, 0, 0, false, 0, 0, false, false, {1}};
    const uint32_t count = puzzle->tiling->kinds.count;
    for (uint32_t i = 0; i < count; i++) {
        if (puzzle->kinds[i].placements > 0) {
            totals.unit = gridfit_common_divisor(totals.unit, puzzle->kinds[i].imbalance);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[i];
        const int64_t required = region ? 0 : kind->least;
        const bool odd = totals.unit != 0 && kind->imbalance / totals.unit % 2 != 0;
        totals.area += required * kind->area;
        totals.scarce += required * ((kind->area - kind->imbalance) / 2);
        totals.odd = totals.odd != (odd && required % 2 != 0);
        if (kind->placements > 0 && gridfit_kind_most(puzzle, i) > required) {
            gridfit_totals_add(&totals, kind->area, odd, gridfit_kind_most(puzzle, i) - required);
        }
    }
    return totals;
}

/* An upper bound on how much of `area` the optional copies can cover. */
static int64_t gridfit_totals_within(const gridfit_totals *totals, int64_t area) {
    area = gridfit_min64(area, totals->most);
    if (area >= (int64_t)GRIDFIT_TOTAL_WORDS * 64) {
        return area - area % totals->divisor;
    }
    while (!gridfit_bitset_get(totals->sums, (int32_t)area)) {
        area--;
    }
    return area;
}

/* Whether a region whose area the copies can add up to also has an imbalance that they can. */
static bool gridfit_totals_allow(const gridfit_totals *totals, int64_t area, int64_t imbalance) {
    if (totals->unit == 0 || imbalance % totals->unit != 0) {
        return imbalance == 0;
    }
    const bool rest_odd = totals->divisor_odd && (area - totals->area) / totals->divisor % 2 != 0;
    return totals->either || (imbalance / totals->unit % 2 != 0) == (totals->odd != rest_odd);
}

/* The chessboard colour of a cell, as 1 or -1. */
static int32_t gridfit_cell_colour(const gridfit_puzzle *puzzle, int32_t cell) {
    return 1 - 2 * ((cell / puzzle->cols + cell % puzzle->cols) & 1);
}

/* Whether the copies need more cells of one colour than there are, or have the wrong parity. */
static bool gridfit_colouring_refutes(const gridfit_puzzle *puzzle, const gridfit_totals *totals) {
    int64_t imbalance = 0;
    for (int32_t cell = 0; cell < puzzle->cells; cell++) {
        if (!gridfit_bitset_get(puzzle->blocked, cell)) {
            imbalance += gridfit_cell_colour(puzzle, cell);
        }
    }
    const int64_t scarce = (puzzle->area - gridfit_abs64(imbalance)) / 2;
    if (puzzle->tiling->loose) {
        return totals->scarce > scarce;
    }
    /* The optional copies cover the rest, at best all with the most unbalanced kind. */
    const int64_t rest = puzzle->area - totals->area;
    int64_t fewest = rest;
    for (uint32_t i = 0; i < puzzle->kind_count; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[i];
        if (kind->placements > 0 && gridfit_kind_most(puzzle, i) > kind->least) {
            const int64_t each = (kind->area - kind->imbalance) / 2;
            fewest = gridfit_min64(fewest, (rest * each + kind->area - 1) / kind->area);
        }
    }
    return totals->scarce + fewest > scarce ||
           !gridfit_totals_allow(totals, puzzle->area, imbalance);
}

/* Whether some region cannot be tiled alone, or all together hold less than `required` cells. */
static bool gridfit_regions_fall_short(const gridfit_puzzle *puzzle, int64_t required,
                                       uint64_t *seen, int32_t *cells) {
    const gridfit_totals totals = gridfit_totals_of(puzzle, true);
    int64_t room = 0;
    memcpy(seen, puzzle->blocked, puzzle->bitset_size * sizeof *seen);
    for (int32_t start = 0; (start = gridfit_bitset_next_clear(seen, start)) < puzzle->cells;) {
        const int32_t count = gridfit_puzzle_flood(puzzle, seen, start, INT32_MAX, cells);
        if (count == puzzle->area) {
            return false;
        }
        int64_t imbalance = 0;
        for (int32_t i = 0; i < count; i++) {
            imbalance += gridfit_cell_colour(puzzle, cells[i]);
        }
        const int64_t covered = gridfit_totals_within(&totals, count);
        if (!puzzle->tiling->loose &&
            (covered < count || !gridfit_totals_allow(&totals, count, imbalance))) {
            return true;
        }
        room += covered;
    }
    return room < required;
}

static gridfit_status gridfit_refute_by_regions(const gridfit_puzzle *puzzle, int64_t required) {
    gridfit_tiling *tiling = puzzle->tiling;
    gridfit_arena arena = gridfit_arena_of(&tiling->meter.scratch);
    uint64_t *seen = GRIDFIT_TAKE(&arena, uint64_t, puzzle->bitset_size);
    int32_t *cells = GRIDFIT_TAKE(&arena, int32_t, puzzle->area);
    bool refuted = cells && gridfit_regions_fall_short(puzzle, required, seen, cells);
    gridfit_arena_release(&arena);
    /* A piece in several parts may lie in several regions, which voids the proof. */
    for (uint32_t i = 0; refuted && i < tiling->kinds.count; i++) {
        const gridfit_shape shape =
            gridfit_scratch_shape(tiling->kinds.list[i].shape, &tiling->meter);
        int64_t parts = 0;
        GRIDFIT_TRY(gridfit_shape_parts(&shape, &parts, NULL));
        refuted = parts == 1 || puzzle->kinds[i].placements == 0;
    }
    if (refuted) {
        return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_REGIONS);
    }
    return arena.failed ? GRIDFIT_ERROR_MEMORY : GRIDFIT_OK;
}

/* An iterator over the steps that cover one cell of a pocket, with any of their own cells. */
typedef struct gridfit_coverings {
    int32_t target; /* an index into the pocket's cells */
    uint32_t move;
    int32_t chunk;
    uint64_t done; /* the cells of that chunk that were tried */
} gridfit_coverings;

/* Takes the next legal step over `cell`; false if there is none. */
static bool gridfit_coverings_next(gridfit_coverings *at, int32_t cell, gridfit_state *state,
                                   int64_t *work) {
    for (; at->move < state->puzzle->move_count; at->move++, at->chunk = 0) {
        const gridfit_move *move = &state->puzzle->moves[at->move];
        for (; at->chunk < move->chunk_count; at->chunk++, at->done = 0) {
            const gridfit_chunk *chunk = &move->chunks[at->chunk];
            while (at->done != chunk->bits) {
                const int32_t bit = gridfit_lowest_bit(chunk->bits ^ at->done);
                const gridfit_step step = {cell - chunk->offset - bit, at->move};
                at->done |= (uint64_t)1 << bit;
                ++*work;
                if (step.cell >= 0 && gridfit_puzzle_fits(state->puzzle, step) &&
                    gridfit_state_take(state, step)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Whether a backtracking search shows, within its work, that some cells have no cover. */
static bool gridfit_pocket_is_dead(gridfit_state *state, const int32_t *cells, int32_t count,
                                   int64_t *work) {
    gridfit_coverings path[GRIDFIT_POCKET_CELLS] = {{0, 0, 0, 0}};
    gridfit_state_rewind(state, 0);
    while (*work < GRIDFIT_POCKET_WORK) {
        gridfit_coverings next = {path[state->depth].target, 0, 0, 0};
        if (gridfit_coverings_next(&path[state->depth], cells[next.target], state, work)) {
            while (gridfit_bitset_get(state->taken, cells[next.target])) {
                if (++next.target == count) {
                    return false;
                }
            }
            path[state->depth] = next;
        } else if (state->depth > 0) {
            gridfit_state_rewind(state, state->depth - 1);
        } else {
            return true;
        }
    }
    return false;
}

static bool gridfit_puzzle_is_wall(const gridfit_puzzle *puzzle, int32_t row, int32_t col) {
    return row < 0 || row >= puzzle->rows || col < 0 || col >= puzzle->cols ||
           gridfit_bitset_get(puzzle->blocked, row * puzzle->cols + col);
}

/* A corner has a wall above or below it, and one beside it. The last corners are tried first, since
 * the search itself soon finds what is wrong with the first. */
static gridfit_status gridfit_refute_by_pockets(gridfit_state *state, uint64_t *seen) {
    const gridfit_puzzle *puzzle = state->puzzle;
    const int32_t most =
        (int32_t)gridfit_min64(GRIDFIT_POCKET_CELLS, puzzle->area / GRIDFIT_POCKET_BOARD_PART);
    int64_t total = 0;
    memcpy(seen, puzzle->blocked, puzzle->bitset_size * sizeof *seen);
    for (int32_t cell = puzzle->cells - 1; cell >= 0 && total < GRIDFIT_POCKET_TOTAL_WORK; cell--) {
        const int32_t row = cell / puzzle->cols;
        const int32_t col = cell % puzzle->cols;
        if (gridfit_puzzle_is_wall(puzzle, row, col) ||
            !(gridfit_puzzle_is_wall(puzzle, row - 1, col) ||
              gridfit_puzzle_is_wall(puzzle, row + 1, col)) ||
            !(gridfit_puzzle_is_wall(puzzle, row, col - 1) ||
              gridfit_puzzle_is_wall(puzzle, row, col + 1))) {
            continue;
        }
        int32_t cells[GRIDFIT_POCKET_CELLS];
        const int32_t count = gridfit_puzzle_flood(puzzle, seen, cell, most, cells);
        for (int32_t i = 0; i < count; i++) {
            gridfit_bitset_flip(seen, cells[i], 1);
        }
        int64_t work = 0;
        if (gridfit_pocket_is_dead(state, cells, count, &work)) {
            return gridfit_tiling_refute(puzzle->tiling, GRIDFIT_PROOF_POCKET);
        }
        total += work;
        if (!gridfit_meter_spend(&puzzle->tiling->meter, work)) {
            return GRIDFIT_STOPPED;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_puzzle_refute(const gridfit_puzzle *puzzle) {
    gridfit_tiling *tiling = puzzle->tiling;
    for (uint32_t i = 0; i < tiling->kinds.count; i++) {
        if (puzzle->kinds[i].least > 0 && puzzle->kinds[i].placements == 0) {
            return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_PIECE);
        }
    }
    if (!tiling->loose && puzzle->area < gridfit_tiling_free_cells(tiling)) {
        return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_CELL);
    }
    const gridfit_totals totals = gridfit_totals_of(puzzle, false);
    const int64_t rest = puzzle->area - totals.area;
    if (rest < 0 || (!tiling->loose && gridfit_totals_within(&totals, rest) < rest)) {
        return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_AREA);
    }
    GRIDFIT_TRY(gridfit_refute_by_regions(puzzle, totals.area));
    if (gridfit_colouring_refutes(puzzle, &totals)) {
        return gridfit_tiling_refute(tiling, GRIDFIT_PROOF_COLOURING);
    }
    if (tiling->loose) {
        return GRIDFIT_OK;
    }
    gridfit_arena arena = gridfit_arena_of(&tiling->meter.scratch);
    uint64_t *seen = GRIDFIT_TAKE(&arena, uint64_t, puzzle->bitset_size);
    gridfit_state state;
    gridfit_status status = GRIDFIT_ERROR_MEMORY;
    if (gridfit_state_open(&state, puzzle, &arena)) {
        status = gridfit_refute_by_pockets(&state, seen);
    }
    gridfit_arena_release(&arena);
    return status;
}
