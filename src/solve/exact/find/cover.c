#include "solve/exact/find/cover.h"

/* Added to the choices of a covered cell, so that it never looks short of them. */
#define GRIDFIT_COVERED (1 << 30)

static inline uint64_t *gridfit_cover_live(const gridfit_cover *cover, int32_t cell) {
    return cover->live + (size_t)cell * cover->partial.puzzle->move_words;
}

static void gridfit_cover_revive(gridfit_cover *cover, gridfit_killed steps) {
    const gridfit_offsets *cells = cover->partial.stencil.cells + (size_t)steps.word * 64;
    int32_t *choices = cover->choices + steps.cell;
    int64_t work = GRIDFIT_COUNTS_ENTRY;
    gridfit_cover_live(cover, steps.cell)[steps.word] |= steps.moves;
    for (uint64_t left = steps.moves; left; left &= left - 1) {
        const gridfit_offsets own = cells[gridfit_lowest_bit(left)];
        work += own.end - own.begin;
        for (const int32_t *at = own.begin; at < own.end; at++) {
            choices[*at]++;
        }
    }
    cover->work += work;
}

static void gridfit_cover_notice(gridfit_cover *cover, int32_t cell) {
    if (cover->choices[cell] == 0) {
        cover->starved = cell;
    } else if (cover->forced_count < GRIDFIT_COVER_HINTS) {
        cover->forced[cover->forced_count++] = cell;
    }
}

static void gridfit_cover_kill(gridfit_cover *cover, gridfit_killed steps) {
    const gridfit_offsets *cells = cover->partial.stencil.cells + (size_t)steps.word * 64;
    int32_t *choices = cover->choices + steps.cell;
    int64_t work = GRIDFIT_COUNTS_ENTRY;
    gridfit_cover_live(cover, steps.cell)[steps.word] ^= steps.moves;
    cover->trail[cover->trail_count++] = steps;
    for (uint64_t left = steps.moves; left; left &= left - 1) {
        const gridfit_offsets own = cells[gridfit_lowest_bit(left)];
        work += own.end - own.begin;
        for (const int32_t *at = own.begin; at < own.end; at++) {
            if (GRIDFIT_RARELY(--choices[*at] <= 1)) {
                gridfit_cover_notice(cover, steps.cell + *at);
            }
        }
    }
    cover->work += work;
}

static inline void gridfit_cover_kill_among(gridfit_cover *cover, int32_t cell, int32_t word,
                                            uint64_t moves) {
    const gridfit_killed steps = {gridfit_cover_live(cover, cell)[word] & moves, cell, word};
    if (steps.moves) {
        gridfit_cover_kill(cover, steps);
    }
}

static void gridfit_cover_kill_over(gridfit_cover *cover, int32_t cell) {
    const gridfit_stencil stencil = cover->partial.stencil;
    const int32_t words = cover->partial.puzzle->move_words;
    for (int32_t i = 0; i < stencil.count && stencil.offsets[i] <= cell; i++) {
        for (int32_t word = 0; word < words; word++) {
            gridfit_cover_kill_among(cover, cell - stencil.offsets[i], word,
                                     stencil.covering[(size_t)i * words + word]);
        }
    }
    cover->work += (int64_t)stencil.count * words;
}

/* Makes a supply ready or not, and says whether that is a change. */
static bool gridfit_cover_supply(gridfit_cover *cover, uint32_t index, bool ready) {
    const gridfit_supply *supply = &cover->partial.puzzle->supplies[index];
    const int32_t first = (int32_t)supply->first_move;
    const bool change = supply->move_count > 0 && gridfit_bitset_get(cover->ready, first) != ready;
    if (change) {
        gridfit_bitset_flip(cover->ready, first, gridfit_bits_below((int32_t)supply->move_count));
    }
    return change;
}

/* A supply's moves lie in two words at most. */
static void gridfit_cover_run_out(gridfit_cover *cover, uint32_t index) {
    const gridfit_supply *supply = &cover->partial.puzzle->supplies[index];
    const int32_t last = (int32_t)(supply->first_move + supply->move_count - 1) / 64;
    gridfit_cover_supply(cover, index, false);
    for (int32_t word = (int32_t)supply->first_move / 64; word <= last; word++) {
        for (int32_t i = 0; i < cover->partial.open_count; i++) {
            gridfit_cover_kill_among(cover, cover->partial.open[i], word, ~cover->ready[word]);
        }
        cover->work += cover->partial.open_count;
    }
}

static void gridfit_cover_mark(const gridfit_cover *cover, gridfit_step step, int32_t change) {
    const gridfit_offsets cells = cover->partial.stencil.cells[step.move];
    for (const int32_t *at = cells.begin; at < cells.end; at++) {
        cover->choices[step.cell + *at] += change;
    }
}

void gridfit_cover_take(gridfit_cover *cover, gridfit_step step) {
    GRIDFIT_ASSERT(gridfit_bitset_get(gridfit_cover_live(cover, step.cell), (int32_t)step.move));
    const gridfit_taken taken = {step.cell, cover->trail_count};
    cover->taken[cover->depth++] = taken;
    gridfit_partial_put(&cover->partial, step);
    gridfit_cover_mark(cover, step, GRIDFIT_COVERED);
    const gridfit_offsets cells = cover->partial.stencil.cells[step.move];
    for (const int32_t *at = cells.begin; at < cells.end; at++) {
        gridfit_cover_kill_over(cover, step.cell + *at);
    }
    const uint32_t supply = cover->partial.puzzle->moves[step.move].supply;
    if (!gridfit_partial_affords(&cover->partial, supply)) {
        gridfit_cover_run_out(cover, supply);
    }
}

static void gridfit_cover_unwind(gridfit_cover *cover, int32_t trail) {
    while (cover->trail_count > trail) {
        gridfit_cover_revive(cover, cover->trail[--cover->trail_count]);
    }
    cover->starved = -1;
    cover->forced_count = 0;
}

static gridfit_step gridfit_cover_untake(gridfit_cover *cover) {
    const gridfit_taken taken = cover->taken[--cover->depth];
    gridfit_cover_unwind(cover, taken.trail);
    const gridfit_step step = gridfit_partial_lift(&cover->partial, taken.cell);
    gridfit_cover_mark(cover, step, -GRIDFIT_COVERED);
    gridfit_cover_supply(cover, cover->partial.puzzle->moves[step.move].supply, true);
    return step;
}

void gridfit_cover_retreat(gridfit_cover *cover) {
    const gridfit_step step = gridfit_cover_untake(cover);
    gridfit_cover_kill_among(cover, step.cell, (int32_t)(step.move / 64),
                             (uint64_t)1 << step.move % 64);
}

void gridfit_cover_rewind(gridfit_cover *cover) {
    while (cover->depth > 0) {
        gridfit_cover_untake(cover);
    }
    gridfit_cover_unwind(cover, 0);
}

/* Revives those of some moves that can start at an open cell. */
static void gridfit_cover_refresh(gridfit_cover *cover, int32_t cell, int32_t word,
                                  uint64_t moves) {
    const gridfit_partial *partial = &cover->partial;
    const int32_t words = partial->puzzle->move_words;
    gridfit_killed steps = {moves & gridfit_puzzle_moves_at(partial->puzzle, cell)[word] &
                                cover->ready[word] & ~gridfit_cover_live(cover, cell)[word],
                            cell, word};
    int32_t i = 0;
    for (; i < partial->stencil.count && steps.moves; i++) {
        const bool covered = partial->owners[cell + partial->stencil.offsets[i]] >= 0;
        steps.moves &=
            ~(partial->stencil.covering[(size_t)i * words + word] & (0 - (uint64_t)covered));
    }
    cover->work += 1 + i;
    if (steps.moves) {
        gridfit_cover_revive(cover, steps);
    }
}

static void gridfit_cover_refresh_cell(gridfit_cover *cover, int32_t cell, const uint64_t *moves) {
    for (int32_t word = 0; word < cover->partial.puzzle->move_words; word++) {
        gridfit_cover_refresh(cover, cell, word, moves[word]);
    }
}

static void gridfit_cover_refresh_over(gridfit_cover *cover, int32_t cell) {
    const gridfit_stencil stencil = cover->partial.stencil;
    for (int32_t i = 0; i < stencil.count && stencil.offsets[i] <= cell; i++) {
        if (cover->partial.owners[cell - stencil.offsets[i]] == GRIDFIT_OPEN) {
            gridfit_cover_refresh_cell(cover, cell - stencil.offsets[i],
                                       stencil.covering +
                                           (size_t)i * cover->partial.puzzle->move_words);
        }
    }
    cover->work += stencil.count;
}

/* Readies the supplies that can be afforded, and says whether any was not. */
static bool gridfit_cover_restock(gridfit_cover *cover) {
    bool change = false;
    for (uint32_t i = 0; i < cover->partial.puzzle->supply_count; i++) {
        change |=
            gridfit_partial_affords(&cover->partial, i) && gridfit_cover_supply(cover, i, true);
    }
    cover->work += cover->partial.puzzle->supply_count;
    return change;
}

void gridfit_cover_lift(gridfit_cover *cover, gridfit_step *steps, int32_t count) {
    GRIDFIT_ASSERT(cover->depth == 0 && cover->trail_count == 0);
    for (int32_t i = 0; i < count; i++) {
        steps[i] = gridfit_partial_lift(&cover->partial, steps[i].cell);
        gridfit_cover_mark(cover, steps[i], -GRIDFIT_COVERED);
    }
    if (gridfit_cover_restock(cover)) {
        for (int32_t i = 0; i < cover->partial.open_count; i++) {
            gridfit_cover_refresh_cell(cover, cover->partial.open[i], cover->ready);
        }
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        const gridfit_offsets cells = cover->partial.stencil.cells[steps[i].move];
        for (const int32_t *at = cells.begin; at < cells.end; at++) {
            gridfit_cover_refresh_over(cover, steps[i].cell + *at);
        }
    }
}

int64_t gridfit_cover_cost(const gridfit_puzzle *puzzle) {
    int64_t counts = (int64_t)puzzle->cells * puzzle->move_words * GRIDFIT_COUNTS_ENTRY;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        counts += puzzle->supplies[i].placements * puzzle->supplies[i].area;
    }
    return counts / GRIDFIT_COVER_COUNTS_PER_WORK;
}

/* Each entry of the trail kills a step of its own, and one step makes only so many entries. */
static void gridfit_cover_take_trail(gridfit_cover *cover, gridfit_arena *arena, int32_t wanted) {
    const gridfit_puzzle *puzzle = cover->partial.puzzle;
    int64_t steps = puzzle->area;
    int64_t one_step = 0;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        steps += puzzle->supplies[i].placements;
        one_step = gridfit_max64(one_step, puzzle->supplies[i].area);
    }
    one_step = one_step * cover->partial.stencil.count * puzzle->move_words + 2 * puzzle->area + 1;
    cover->trail_limit = wanted;
    cover->trail = GRIDFIT_TAKE(arena, gridfit_killed, gridfit_min64(steps, wanted + one_step));
}

gridfit_status gridfit_cover_open(gridfit_cover *cover, gridfit_attempt *attempt, int32_t trail) {
    const gridfit_puzzle *puzzle = attempt->puzzle;
    gridfit_arena *arena = &attempt->arena;
    GRIDFIT_ZERO(*cover);
    cover->starved = -1;
    cover->live = GRIDFIT_TAKE(arena, uint64_t, (uint64_t)puzzle->cells * puzzle->move_words);
    cover->choices = GRIDFIT_TAKE(arena, int32_t, puzzle->cells);
    cover->ready = GRIDFIT_TAKE(arena, uint64_t, gridfit_bitset_size(puzzle->move_count));
    cover->taken = GRIDFIT_TAKE(arena, gridfit_taken, gridfit_puzzle_depth(puzzle));
    if (gridfit_partial_open(&cover->partial, puzzle, attempt->stencil, arena)) {
        gridfit_cover_take_trail(cover, arena, trail);
    }
    if (arena->failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_cover_restock(cover);
    for (int32_t cell = 0; cell < puzzle->cells; cell++) {
        for (int32_t word = 0; word < puzzle->move_words; word++) {
            const gridfit_killed steps = {
                gridfit_puzzle_moves_at(puzzle, cell)[word] & cover->ready[word], cell, word};
            gridfit_cover_revive(cover, steps);
        }
        if (!gridfit_cover_spend(cover, &attempt->tiling->meter)) {
            return GRIDFIT_STOPPED;
        }
    }
    return GRIDFIT_OK;
}
