/* A puzzle partly solved: the steps taken so far, which can be taken back. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_STATE_H
#define GRIDFIT_SOLVE_EXACT_MODEL_STATE_H

#include "solve/exact/model/puzzle.h"

typedef struct gridfit_state {
    const gridfit_puzzle *puzzle;
    /* Each step is taken together with all its images under this symmetry. */
    gridfit_orientation symmetry;
    uint64_t *taken;  /* a bitset of cells */
    uint64_t *ready;  /* the moves whose supply has not run out */
    uint32_t *used;   /* copies of each supply */
    uint64_t *counts; /* the same, each up to its limit, packed */
    int64_t spare;    /* empty cells less those that required copies still need; never negative */
    gridfit_step *steps;
    int32_t depth;
} gridfit_state;

/* The empty board of a puzzle that was not refuted by area; false if the arena fails. */
bool gridfit_state_open(gridfit_state *state, const gridfit_puzzle *puzzle, gridfit_arena *arena);

/* Takes a step that fits the puzzle, unless it or an image has no room or no copy left. */
bool gridfit_state_take(gridfit_state *state, gridfit_step step);

/* Takes steps back until `depth` are left. */
void gridfit_state_rewind(gridfit_state *state, int32_t depth);

/* A walk through the steps at one cell, in the order in which they are tried. */
typedef struct gridfit_choices {
    int32_t cell, word;
    uint64_t moves; /* those of `word` that are left */
} gridfit_choices;

static inline gridfit_choices gridfit_choices_at(const gridfit_puzzle *puzzle, int32_t cell) {
    const gridfit_choices choices = {cell, puzzle->move_words, 0};
    return choices;
}

/* Moves on to a word with a move that may be legal at the first empty cell; false if none. */
bool gridfit_choices_refill(gridfit_choices *choices, const gridfit_state *state);

/* Takes the next legal step; false if there is none. */
bool gridfit_state_choose(gridfit_state *state, gridfit_choices *choices);

#endif
