#include "solve/exact/model/state.h"

static void gridfit_state_flip_supply(gridfit_state *state, const gridfit_supply *supply) {
    gridfit_bitset_flip(state->ready, (int32_t)supply->first_move,
                        gridfit_bits_below((int32_t)supply->move_count));
}

bool gridfit_state_open(gridfit_state *state, const gridfit_puzzle *puzzle, gridfit_arena *arena) {
    GRIDFIT_ZERO(*state);
    state->puzzle = puzzle;
    state->taken = GRIDFIT_TAKE(arena, uint64_t, puzzle->bitset_size);
    state->ready = GRIDFIT_TAKE(arena, uint64_t, gridfit_bitset_size(puzzle->move_count));
    state->used = GRIDFIT_TAKE(arena, uint32_t, puzzle->supply_count);
    state->counts = GRIDFIT_TAKE(arena, uint64_t, puzzle->count_words);
    state->steps = GRIDFIT_TAKE(arena, gridfit_step, gridfit_puzzle_depth(puzzle));
    if (arena->failed) {
        return false;
    }
    memcpy(state->taken, puzzle->blocked, puzzle->bitset_size * sizeof *state->taken);
    state->spare = gridfit_puzzle_spare(puzzle);
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        gridfit_state_flip_supply(state, &puzzle->supplies[i]);
    }
    return true;
}

/* Adds a step (`sign` 1) or removes it (-1), where `before` copies of its supply precede it. */
static inline void gridfit_state_change(gridfit_state *state, gridfit_step step, uint32_t before,
                                        int64_t sign) {
    const gridfit_move *move = &state->puzzle->moves[step.move];
    const gridfit_supply *supply = &state->puzzle->supplies[move->supply];
    for (int32_t i = 0; i < move->chunk_count; i++) {
        gridfit_bitset_flip(state->taken, step.cell + move->chunks[i].offset, move->chunks[i].bits);
    }
    state->spare -= before >= supply->least ? sign * supply->area : 0;
    state->counts[supply->word] += before < supply->limit ? (uint64_t)sign * supply->unit : 0;
    if (before + 1 == supply->limit && !supply->endless) {
        gridfit_state_flip_supply(state, supply);
    }
}

static bool gridfit_state_take_one(gridfit_state *state, gridfit_step step) {
    const gridfit_move *move = &state->puzzle->moves[step.move];
    const gridfit_supply *supply = &state->puzzle->supplies[move->supply];
    if (!gridfit_bitset_get(state->ready, (int32_t)step.move) ||
        (state->used[move->supply] >= supply->least && state->spare < supply->area)) {
        return false;
    }
    for (int32_t i = 0; i < move->chunk_count; i++) {
        const gridfit_chunk *chunk = &move->chunks[i];
        if (gridfit_bitset_word(state->taken, step.cell + chunk->offset) & chunk->bits) {
            return false;
        }
    }
    gridfit_state_change(state, step, state->used[move->supply]++, 1);
    GRIDFIT_ASSERT(state->spare >= 0);
    GRIDFIT_ASSERT(supply->endless || state->used[move->supply] <= supply->limit);
    state->steps[state->depth++] = step;
    return true;
}

void gridfit_state_rewind(gridfit_state *state, int32_t depth) {
    while (state->depth > depth) {
        const gridfit_step step = state->steps[--state->depth];
        gridfit_state_change(state, step, --state->used[state->puzzle->moves[step.move].supply],
                             -1);
    }
}

bool gridfit_state_take(gridfit_state *state, gridfit_step step) {
    GRIDFIT_ASSERT(gridfit_puzzle_fits(state->puzzle, step));
    const int32_t depth = state->depth;
    gridfit_step image = step;
    do {
        if (!gridfit_state_take_one(state, image)) {
            gridfit_state_rewind(state, depth);
            return false;
        }
        if (state->symmetry != GRIDFIT_TURN_0) {
            image = gridfit_puzzle_image(state->puzzle, image, state->symmetry);
        }
    } while (gridfit_step_rank(image) != gridfit_step_rank(step));
    return true;
}

bool gridfit_choices_refill(gridfit_choices *choices, const gridfit_state *state) {
    const gridfit_puzzle *puzzle = state->puzzle;
    while (choices->moves == 0 && choices->word > 0) {
        const int32_t word = --choices->word;
        uint64_t moves = gridfit_puzzle_moves_at(puzzle, choices->cell)[word] & state->ready[word];
        for (int32_t i = 0; i < puzzle->collision_count; i++) {
            const int32_t start = choices->cell + puzzle->collision_offsets[i];
            const size_t value = (size_t)(gridfit_bitset_word(state->taken, start) & 0xFF);
            moves &= puzzle->collisions[((size_t)i * 256 + value) * puzzle->move_words + word];
        }
        choices->moves = moves;
    }
    return choices->moves != 0;
}

bool gridfit_state_choose(gridfit_state *state, gridfit_choices *choices) {
    while (gridfit_choices_refill(choices, state)) {
        const int32_t bit = gridfit_highest_bit(choices->moves);
        const gridfit_step step = {choices->cell, (uint32_t)(choices->word * 64 + bit)};
        choices->moves ^= (uint64_t)1 << bit;
        if (gridfit_state_take(state, step)) {
            return true;
        }
    }
    return false;
}
