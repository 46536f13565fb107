/* The inside of the narrow walk, for puzzles whose states fit in a few words. */
#ifndef GRIDFIT_SOLVE_EXACT_COUNT_ONE_WORD_H
#define GRIDFIT_SOLVE_EXACT_COUNT_ONE_WORD_H

#include "solve/exact/count/walk.h"

/* When only so few single pieces are left, the memo costs more than it saves. */
#define GRIDFIT_ENDGAME_PIECES 9

/* A state, at its first empty cell. */
typedef struct gridfit_narrow_front {
    uint64_t window;
    uint64_t ready; /* the moves whose supply has not run out */
    uint64_t moves; /* those that are legal */
    int32_t cell;
} gridfit_narrow_front;

/* What the window is like at one cell. */
typedef struct gridfit_narrow_spot {
    uint64_t taken; /* at the start of the walk */
    uint64_t fits;
    uint64_t inner;   /* cells that are not the last of their row */
    uint64_t watched; /* cells that must have an empty neighbour, if they are empty */
} gridfit_narrow_spot;

/* A move and its supply, with numbers of copies shifted to where the counts hold them. */
typedef struct gridfit_narrow_move {
    uint64_t cells;
    uint64_t others; /* the moves that are left when its supply has run out */
    uint64_t field, unit, least, limit;
    int64_t area, unused; /* a power of two in size is quicker to index */
} gridfit_narrow_move;

/* What the inner loops read, copied to where stores to a stack cannot change it. */
typedef struct gridfit_narrow_tables {
    const gridfit_narrow_spot *spots;
    const gridfit_narrow_move *moves;
    const uint64_t *screens;
    int32_t screen_count, cols, cells;
} gridfit_narrow_tables;

static inline gridfit_narrow_tables gridfit_narrow_tables_of(const gridfit_walk *walk) {
    const gridfit_puzzle *puzzle = walk->state.puzzle;
    const gridfit_narrow_tables tables = {walk->spots,          walk->moves,  puzzle->screens,
                                          puzzle->screen_count, puzzle->cols, puzzle->cells};
    return tables;
}

/* Sets `inner` and `watched` for a grid of the puzzle's moves, up to the spot after its last. */
void gridfit_narrow_watch(const gridfit_puzzle *puzzle, int32_t cols, int32_t cells,
                          gridfit_narrow_spot *spots);

/* Those of some cells that have no neighbour among them. */
static inline uint64_t gridfit_lone_cells(uint64_t cells, uint64_t inner, int32_t cols) {
    const uint64_t pairs = cells & cells >> 1 & inner;
    return cells & ~(pairs | pairs << 1 | cells >> cols | cells << cols);
}

/* Whether a window from `cell` on has an empty cell that is shut in alone. */
GRIDFIT_INLINE bool gridfit_narrow_strands(const gridfit_narrow_tables *tables, int32_t cell,
                                           uint64_t window) {
    const gridfit_narrow_spot *spot = &tables->spots[(uint32_t)cell];
    return (gridfit_lone_cells(~window, spot->inner, tables->cols) & spot->watched) != 0;
}

/* Slides a window from `cell` to its first empty cell, and finds the moves there. It has no branch
 * that is hard to foresee. */
GRIDFIT_INLINE gridfit_narrow_front gridfit_narrow_settle(const gridfit_narrow_tables *tables,
                                                          int32_t cell, uint64_t window,
                                                          uint64_t ready) {
    const gridfit_narrow_spot *spot = NULL;
    do {
        const int32_t shift = gridfit_lowest_bit(~window | (uint64_t)1 << 63);
        cell += shift;
        spot = &tables->spots[(uint32_t)cell];
        window = window >> shift | spot->taken;
    } while (window & 1);
    uint64_t moves = spot->fits & ready;
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < GRIDFIT_LEAST_SCREENS; i++) {
        moves &= tables->screens[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    for (int32_t i = GRIDFIT_LEAST_SCREENS; i < tables->screen_count; i++) {
        moves &= tables->screens[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    const gridfit_narrow_front front = {window, ready, moves, cell};
    return front;
}

/* The endgame counts the solutions that follow the fronts that were added, until the fuel runs out
 * or `in_endgame` is false. They must be siblings with at most GRIDFIT_ENDGAME_PIECES left, in a
 * puzzle whose every supply is one required copy. */
void gridfit_endgame_open(gridfit_walk *walk, gridfit_arena *arena);
void gridfit_endgame_add(gridfit_walk *walk, const gridfit_narrow_front *front);
void gridfit_endgame_run(gridfit_walk *walk);

#endif
