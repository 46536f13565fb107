#include "solve/exact/bound/pockets.h"

#include "solve/exact/model/state.h"

/* A walk through the steps that cover one cell with any of their own. */
typedef struct gridfit_coverings {
    int32_t target; /* an index into the pocket's cells */
    uint32_t move;
    int32_t chunk;
    uint64_t done; /* cells of that chunk that were tried */
} gridfit_coverings;

typedef struct gridfit_pocket {
    gridfit_state state;
    uint64_t *seen;
    int32_t cells[GRIDFIT_POCKET_CELLS];
    int32_t count;
    int64_t work;
} gridfit_pocket;

/* Takes the next legal step; false if there is none. */
static bool gridfit_pocket_cover(gridfit_pocket *pocket, gridfit_coverings *walk) {
    const gridfit_puzzle *puzzle = pocket->state.puzzle;
    for (; walk->move < puzzle->move_count; walk->move++, walk->chunk = 0) {
        const gridfit_move *move = &puzzle->moves[walk->move];
        for (; walk->chunk < move->chunk_count; walk->chunk++, walk->done = 0) {
            const gridfit_chunk *chunk = &move->chunks[walk->chunk];
            while (walk->done != chunk->bits) {
                const int32_t bit = gridfit_lowest_bit(chunk->bits ^ walk->done);
                const gridfit_step step = {pocket->cells[walk->target] - chunk->offset - bit,
                                           walk->move};
                walk->done |= (uint64_t)1 << bit;
                pocket->work++;
                if (step.cell >= 0 && gridfit_puzzle_fits(puzzle, step) &&
                    gridfit_state_take(&pocket->state, step)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Whether the cells of the pocket are shown to have no cover. */
static bool gridfit_pocket_is_dead(gridfit_pocket *pocket) {
    gridfit_coverings walks[GRIDFIT_POCKET_CELLS] = {{0, 0, 0, 0}};
    gridfit_state *state = &pocket->state;
    for (const int64_t limit = pocket->work + GRIDFIT_POCKET_WORK; pocket->work < limit;) {
        gridfit_coverings next = {walks[state->depth].target, 0, 0, 0};
        if (!gridfit_pocket_cover(pocket, &walks[state->depth])) {
            if (state->depth == 0) {
                return true;
            }
            gridfit_state_rewind(state, state->depth - 1);
            continue;
        }
        while (gridfit_bitset_get(state->taken, pocket->cells[next.target])) {
            if (++next.target == pocket->count) {
                return false;
            }
        }
        walks[state->depth] = next;
    }
    return false;
}

static bool gridfit_pocket_is_open(const gridfit_puzzle *puzzle, int32_t row, int32_t col) {
    return row >= 0 && row < puzzle->rows && col >= 0 && col < puzzle->cols &&
           !gridfit_bitset_get(puzzle->blocked, row * puzzle->cols + col);
}

/* Whether a cell has a wall both above or below it, and left or right of it. */
static bool gridfit_pocket_is_corner(const gridfit_puzzle *puzzle, int32_t cell) {
    const int32_t row = cell / puzzle->cols;
    const int32_t col = cell % puzzle->cols;
    return gridfit_pocket_is_open(puzzle, row, col) &&
           !(gridfit_pocket_is_open(puzzle, row - 1, col) &&
             gridfit_pocket_is_open(puzzle, row + 1, col)) &&
           !(gridfit_pocket_is_open(puzzle, row, col - 1) &&
             gridfit_pocket_is_open(puzzle, row, col + 1));
}

/* The far end comes first, since the search itself soon finds what is wrong at the near one. */
static gridfit_status gridfit_pocket_probe_all(gridfit_pocket *pocket) {
    const gridfit_puzzle *puzzle = pocket->state.puzzle;
    const int32_t reach =
        (int32_t)gridfit_min64(GRIDFIT_POCKET_CELLS, puzzle->area / GRIDFIT_POCKET_BOARD_PART);
    memcpy(pocket->seen, puzzle->blocked, puzzle->bitset_size * sizeof *pocket->seen);
    for (int32_t cell = puzzle->cells - 1; cell >= 0 && pocket->work < GRIDFIT_POCKET_TOTAL_WORK;
         cell--) {
        if (!gridfit_pocket_is_corner(puzzle, cell)) {
            continue;
        }
        const int64_t before = pocket->work;
        pocket->count = gridfit_puzzle_flood(puzzle, pocket->seen, cell, reach, pocket->cells);
        for (int32_t i = 0; i < pocket->count; i++) {
            gridfit_bitset_flip(pocket->seen, pocket->cells[i], 1);
        }
        if (gridfit_pocket_is_dead(pocket)) {
            return gridfit_tiling_refute(puzzle->tiling, GRIDFIT_PROOF_POCKET);
        }
        gridfit_state_rewind(&pocket->state, 0);
        if (!gridfit_meter_spend(&puzzle->tiling->meter, pocket->work - before)) {
            return GRIDFIT_STOPPED;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_puzzle_probe_pockets(const gridfit_puzzle *puzzle) {
    gridfit_arena arena = gridfit_arena_of(&puzzle->tiling->meter.scratch);
    gridfit_pocket pocket;
    pocket.work = 0;
    pocket.seen = GRIDFIT_TAKE(&arena, uint64_t, puzzle->bitset_size);
    const bool opened = gridfit_state_open(&pocket.state, puzzle, &arena);
    const gridfit_status status = opened ? gridfit_pocket_probe_all(&pocket) : GRIDFIT_ERROR_MEMORY;
    gridfit_arena_release(&arena);
    return status;
}
