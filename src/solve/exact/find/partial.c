#include "solve/exact/find/partial.h"

#include "core/base/check.h"

static void gridfit_partial_reopen(gridfit_partial *partial, int32_t cell) {
    partial->owners[cell] = GRIDFIT_OPEN;
    partial->places[cell] = partial->open_count;
    partial->open[partial->open_count++] = cell;
}

bool gridfit_partial_open(gridfit_partial *partial, const gridfit_puzzle *puzzle,
                          const gridfit_stencil *stencil, gridfit_arena *arena) {
    partial->puzzle = puzzle;
    partial->stencil = *stencil;
    partial->owners = GRIDFIT_TAKE(arena, int32_t, (int64_t)puzzle->cells + puzzle->span);
    partial->moves = GRIDFIT_TAKE(arena, uint32_t, puzzle->cells);
    partial->open = GRIDFIT_TAKE(arena, int32_t, puzzle->area);
    partial->places = GRIDFIT_TAKE(arena, int32_t, puzzle->cells);
    partial->used = GRIDFIT_TAKE(arena, uint32_t, puzzle->supply_count);
    if (arena->failed) {
        return false;
    }
    partial->open_count = 0;
    for (int32_t cell = 0; cell < puzzle->cells + puzzle->span; cell++) {
        partial->owners[cell] = GRIDFIT_WALL;
        if (cell < puzzle->cells && !gridfit_bitset_get(puzzle->blocked, cell)) {
            gridfit_partial_reopen(partial, cell);
        }
    }
    partial->spare = gridfit_puzzle_spare(puzzle);
    return true;
}

void gridfit_partial_put(gridfit_partial *partial, gridfit_step step) {
    GRIDFIT_ASSERT(gridfit_puzzle_fits(partial->puzzle, step));
    const gridfit_offsets cells = partial->stencil.cells[step.move];
    for (const int32_t *at = cells.begin; at < cells.end; at++) {
        const int32_t cell = step.cell + *at;
        const int32_t last = partial->open[--partial->open_count];
        GRIDFIT_ASSERT(partial->owners[cell] == GRIDFIT_OPEN);
        partial->owners[cell] = step.cell;
        partial->open[partial->places[cell]] = last;
        partial->places[last] = partial->places[cell];
    }
    partial->moves[step.cell] = step.move;
    const uint32_t index = partial->puzzle->moves[step.move].supply;
    const gridfit_supply *supply = &partial->puzzle->supplies[index];
    GRIDFIT_ASSERT(gridfit_partial_affords(partial, index));
    partial->spare -= partial->used[index]++ >= supply->least ? supply->area : 0;
}

gridfit_step gridfit_partial_lift(gridfit_partial *partial, int32_t cell) {
    GRIDFIT_ASSERT(partial->owners[cell] == cell);
    const gridfit_step step = {cell, partial->moves[cell]};
    const gridfit_offsets cells = partial->stencil.cells[step.move];
    for (const int32_t *at = cells.begin; at < cells.end; at++) {
        gridfit_partial_reopen(partial, cell + *at);
    }
    const uint32_t index = partial->puzzle->moves[step.move].supply;
    const gridfit_supply *supply = &partial->puzzle->supplies[index];
    partial->spare += --partial->used[index] >= supply->least ? supply->area : 0;
    return step;
}

gridfit_status gridfit_partial_keep(void *state) {
    const gridfit_partial *partial = (const gridfit_partial *)state;
    GRIDFIT_ASSERT(partial->open_count == partial->spare); /* no required piece is missing */
    for (int32_t cell = 0; cell < partial->puzzle->cells; cell++) {
        if (partial->owners[cell] == cell) {
            const gridfit_step step = {cell, partial->moves[cell]};
            GRIDFIT_TRY(gridfit_puzzle_keep(partial->puzzle, step));
        }
    }
    return GRIDFIT_OK;
}
