/* A puzzle is a tiling problem in the form of tables. A piece takes these forms, in this order:
 *
 * - A piece (gridfit_piece) is what the caller gives: a shape, its orientations and its copies.
 * - A kind (gridfit_kind) stands for all pieces that cannot be told apart. It needs no tables.
 *   What the tables add is in the gridfit_kind_info of the same index. In a loose problem there is
 *   one more kind, the hole: a single cell that stays empty.
 * - A move is a kind in one orientation, which is a fixed polyomino, held as a set of offsets from
 *   its first cell. Cells are numbered in row order, after symmetry.c has turned the board.
 * - A step is a move whose first cell lies at a given cell. It is an option of the exact cover
 *   problem, and best/program.h makes it a column of an integer program.
 * - A placement (gridfit_placement) is a step in the caller's coordinates. Its `piece` holds the
 *   kind until gridfit_kinds_assign gives each copy back to a piece.
 *
 * With a gap, the moves and the usable cells all extend that far down and to the right. Two copies
 * then keep the gap exactly when they do not overlap. */
#ifndef GRIDFIT_TILE_MODEL_PUZZLE_H
#define GRIDFIT_TILE_MODEL_PUZZLE_H

#include "core/base/bitset.h"
#include "tile/model/tiling.h"

/* The least collision tables are read with no loop. The most must cover a move of 64 cells. */
#define GRIDFIT_COLLISION_LEAST_TABLES 4
#define GRIDFIT_COLLISION_TABLES 8

/* Up to this many cells, a pass over the board is cheap, and a cell and an orientation together fit
 * in a tag (count/cell_search.h). */
#define GRIDFIT_SMALL_BOARD 4096

/* The cells of a move among the 64 from `offset` on, which is a multiple of 64. */
typedef struct gridfit_chunk {
    uint64_t bits;
    int32_t offset;
} gridfit_chunk;

typedef struct gridfit_move {
    gridfit_chunk *chunks; /* those that are not empty */
    int32_t chunk_count;
    uint32_t kind;
    gridfit_orientation orientation; /* of the kind's shape, on the turned board */
    int32_t rows, cols;
    int32_t lead;                          /* the column of its first cell in its box */
    int32_t span;                          /* the offset of its last cell, plus 1 */
    uint32_t images[GRIDFIT_ORIENTATIONS]; /* the move that each symmetry makes of it */
} gridfit_move;

typedef struct gridfit_kind_info {
    int32_t area;          /* with the gap */
    uint32_t least, limit; /* A state counts copies up to `limit`. */
    bool unlimited;        /* The board runs out first, so `limit` is `least` and bounds nothing. */
    int32_t word;          /* One copy adds `unit` to this word of a state's packed counts. */
    uint64_t unit;
    uint32_t first_move, move_count;
    int64_t placements; /* the number of its steps that fit the empty board */
    int32_t last_cell;  /* the last at which one of those starts */
    int32_t imbalance;  /* how many more of a copy's cells have one chessboard colour */
} gridfit_kind_info;

typedef struct gridfit_step {
    int32_t cell;
    uint32_t move;
} gridfit_step;

typedef struct gridfit_puzzle {
    gridfit_tiling *tiling;
    gridfit_orientation orientation; /* turns the box of the usable cells into the puzzle's grid */
    gridfit_cell corner;             /* of that box, on the caller's board */
    int32_t rows, cols, cells;
    uint32_t symmetries; /* the orientations of the grid that map the puzzle onto itself */

    /* A cell is blocked if no step covers it. The bit after the last cell is clear, to end every
     * scan, and all later bits are set. */
    uint64_t *blocked;
    size_t bitset_size;
    int64_t area; /* the number of cells that are not blocked */

    gridfit_kind_info *kinds; /* The hole comes last. */
    uint32_t kind_count;
    int32_t count_words; /* of a state's packed counts */

    /* Moves are tried from the last to the first, so those of the largest kind come last, and the
     * hole is move 0. A set of moves takes `move_words` words. */
    gridfit_move *moves;
    uint32_t move_count;
    int32_t move_words;
    int32_t span;   /* the longest of any move */
    uint64_t *fits; /* for each cell, the set of moves that can start there on the empty board */

    /* Collision table i maps the 8 cells from offset `collision_offsets[i]` on, as a byte, to the
     * set of moves that avoid those that are taken. One load so replaces a test of each move. */
    uint64_t *collisions;
    int32_t collision_offsets[GRIDFIT_COLLISION_TABLES];
    int32_t collision_count;
} gridfit_puzzle;

/* The most steps that a solution can have. */
int32_t gridfit_puzzle_depth(const gridfit_puzzle *puzzle);

/* The number of cells that the required copies do not need. */
int64_t gridfit_puzzle_spare(const gridfit_puzzle *puzzle);

/* Whether every exact cover is a solution, so that copies need not be counted. */
bool gridfit_puzzle_is_uncounted(const gridfit_puzzle *puzzle);

/* The move that shows a kind in an orientation. There must be one. */
uint32_t gridfit_puzzle_move(const gridfit_puzzle *puzzle, uint32_t kind, gridfit_orientation turn);

/* What a symmetry makes of a step. */
gridfit_step gridfit_puzzle_image(const gridfit_puzzle *puzzle, gridfit_step step,
                                  gridfit_orientation symmetry);

/* These convert a step to a placement, and a legal placement to a step. */
gridfit_placement gridfit_puzzle_placement(const gridfit_puzzle *puzzle, gridfit_step step);
gridfit_step gridfit_puzzle_step(const gridfit_puzzle *puzzle, gridfit_placement placement);

/* Adds a step to the tiling's `found`, unless it is a hole. */
gridfit_status gridfit_puzzle_keep(const gridfit_puzzle *puzzle, gridfit_step step);

static inline bool gridfit_puzzle_is_hole(const gridfit_puzzle *puzzle, uint32_t move) {
    return move == 0 && puzzle->tiling->loose;
}

static inline const uint64_t *gridfit_puzzle_moves_at(const gridfit_puzzle *puzzle, int32_t cell) {
    return puzzle->fits + (size_t)cell * puzzle->move_words;
}

static inline bool gridfit_puzzle_fits(const gridfit_puzzle *puzzle, gridfit_step step) {
    return gridfit_bitset_get(gridfit_puzzle_moves_at(puzzle, step.cell), (int32_t)step.move);
}

/* Whether every solution has exactly one copy of a kind. */
static inline bool gridfit_kind_is_single(const gridfit_kind_info *kind) {
    return kind->least == 1 && kind->limit == 1 && !kind->unlimited;
}

/* The most copies of a kind that a solution can have. */
static inline int64_t gridfit_kind_most(const gridfit_puzzle *puzzle, uint32_t index) {
    const gridfit_kind_info *kind = &puzzle->kinds[index];
    return kind->unlimited ? puzzle->area / kind->area : kind->limit;
}

/* Adds the moves of a kind to a set of moves, or removes them if they are in it. */
static inline void gridfit_kind_flip(const gridfit_kind_info *kind, uint64_t *moves) {
    gridfit_bitset_flip(moves, (int32_t)kind->first_move,
                        gridfit_bits_below((int32_t)kind->move_count));
}

/* A number that orders steps. */
static inline uint64_t gridfit_step_rank(gridfit_step step) {
    return (uint64_t)step.cell << 32 | step.move;
}

/* The state of a backtracking search: a stack of steps, and what they use up. */
typedef struct gridfit_state {
    const gridfit_puzzle *puzzle;
    gridfit_orientation symmetry; /* Each step is taken with all its images under this. */
    uint64_t *taken;              /* a bitset of cells */
    uint64_t *ready;              /* the moves whose kind has a copy left */
    uint32_t *used;               /* copies of each kind */
    uint64_t *counts;             /* the same, each up to its limit, packed into bit fields */
    int64_t spare;                /* empty cells less those that required copies still need */
    gridfit_step *steps;
    int32_t depth;
} gridfit_state;

/* Makes the empty board of a puzzle that was not refuted by area; false if the arena fails. */
bool gridfit_state_open(gridfit_state *state, const gridfit_puzzle *puzzle, gridfit_arena *arena);

/* Takes a step that fits the puzzle; false if it or an image has no room or no copy left. */
bool gridfit_state_take(gridfit_state *state, gridfit_step step);

/* Takes steps back until `depth` are left. */
void gridfit_state_rewind(gridfit_state *state, int32_t depth);

/* An iterator over the steps at an empty cell. It starts as {cell, move_words, 0}. */
typedef struct gridfit_choices {
    int32_t cell, word;
    uint64_t moves; /* those of `word` that are left */
} gridfit_choices;

/* Goes on to a word in which the tables leave some move; false if there is none. */
bool gridfit_choices_refill(gridfit_choices *choices, const gridfit_state *state);

/* Takes the next legal step; false if there is none. */
bool gridfit_state_choose(gridfit_state *state, gridfit_choices *choices);

/* Larger pieces get no stencil, since a step of its methods costs the square of the area. */
#define GRIDFIT_STENCIL_AREA 256

typedef struct gridfit_offsets {
    const int32_t *begin, *end;
} gridfit_offsets;

/* The stencil lists the cells of each move, and inverts those lists. The steps that cover a cell
 * are, for each i, the moves of `covering` set i that start `offsets[i]` before it. */
typedef struct gridfit_stencil {
    gridfit_offsets *cells; /* for each move, its offsets */
    int32_t *offsets;       /* all that any move has, rising from 0 */
    int32_t count;          /* of `offsets` */
    uint64_t *covering;     /* for each of `offsets`, the set of moves that have it */
} gridfit_stencil;

/* False if the arena fails. */
bool gridfit_stencil_open(gridfit_stencil *stencil, const gridfit_puzzle *puzzle,
                          gridfit_arena *arena);

#endif
