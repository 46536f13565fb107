/* The walk for puzzles whose states fit in a few words.
 *
 * A search this quick is bound by branches that the processor cannot foresee. So a node makes all
 * its children at once, and each is written to the stack with no test: the top of the stack then
 * moves on only past those that have a move left and no cell shut in alone. */
#include "tile/walk.h"

#define GRIDFIT_NARROW_WORK 4 /* of one node */

/* So few single pieces are placed in less time than it takes to ask the memo. */
#define GRIDFIT_NARROW_LAST_PIECES 7
/* A node that had fewer below it would only push worthier ones out of the memo and the cache. */
#define GRIDFIT_NARROW_WORTH 16

typedef struct gridfit_narrow_node {
    uint64_t key[2]; /* the window, and the counts */
    /* The moves whose supply has not run out. Once the node is open, the solutions before it. */
    uint64_t ready;
    uint64_t moves; /* those that are legal; none once the node is open */
    int32_t cell, spare;
    uint32_t opened; /* the walk's clock when it was */
    uint32_t move;   /* that led here */
} gridfit_narrow_node;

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
    int32_t area;
} gridfit_narrow_move;

/* What the inner loop reads, copied to where stores to the stack cannot change it. */
typedef struct gridfit_narrow_tables {
    const gridfit_narrow_spot *spots;
    const gridfit_narrow_move *moves;
    const uint64_t *screens;
    int32_t screen_count, cols, cells;
} gridfit_narrow_tables;

bool gridfit_narrow_serves(const gridfit_puzzle *puzzle) {
    return puzzle->span <= 64 && puzzle->move_words == 1 && puzzle->count_words == 1 &&
           puzzle->cols > 0 && puzzle->cols < 64 && puzzle->cells <= GRIDFIT_SMALL_BOARD;
}

/* Whether every cell of every move has a neighbour in it. The hole has none. */
static bool gridfit_narrow_shuns_lone_cells(const gridfit_puzzle *puzzle, const uint64_t *inner) {
    for (uint32_t i = 0; i < puzzle->move_count; i++) {
        const uint64_t cells = puzzle->moves[i].chunks[0].bits;
        const uint64_t pairs = cells & cells >> 1 & gridfit_line_word(inner, puzzle->moves[i].lead);
        if (cells & ~(pairs | pairs << 1 | cells >> puzzle->cols | cells << puzzle->cols)) {
            return false;
        }
    }
    return true;
}

static void gridfit_narrow_map_spots(const gridfit_puzzle *puzzle, gridfit_narrow_spot *spots) {
    uint64_t inner[3] = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    for (int32_t cell = puzzle->cols - 1; cell < 128; cell += puzzle->cols) {
        gridfit_line_flip(inner, cell, 1);
    }
    const bool watch = gridfit_narrow_shuns_lone_cells(puzzle, inner);
    for (int32_t cell = 0; cell <= puzzle->cells; cell++) {
        const int32_t in_sight = gridfit_min(64 - puzzle->cols, puzzle->cells - cell);
        spots[cell].fits = *gridfit_puzzle_moves_at(puzzle, cell);
        spots[cell].inner = gridfit_line_word(inner, cell % puzzle->cols);
        spots[cell].watched = watch ? gridfit_bits_below(in_sight) : 0;
    }
}

static gridfit_narrow_move gridfit_narrow_move_of(const gridfit_puzzle *puzzle, uint32_t index) {
    const gridfit_supply *supply = &puzzle->supplies[puzzle->moves[index].supply];
    const uint64_t own = gridfit_bits_below((int32_t)supply->move_count) << supply->first_move;
    const gridfit_narrow_move move = {
        puzzle->moves[index].chunks[0].bits,
        supply->endless ? UINT64_MAX : ~own,
        gridfit_bits_below(gridfit_highest_bit(supply->limit | 1) + 1) * supply->unit,
        supply->unit,
        supply->least * supply->unit,
        supply->limit * supply->unit,
        supply->area};
    return move;
}

void gridfit_narrow_open(gridfit_walk *walk, gridfit_arena *arena) {
    const gridfit_puzzle *puzzle = walk->state.puzzle;
    /* Each depth holds the children of one node. One more may be written past the top. */
    const int64_t nodes = (int64_t)gridfit_puzzle_depth(puzzle) * puzzle->move_count + 2;
    walk->nodes = GRIDFIT_TAKE(arena, gridfit_narrow_node, nodes);
    walk->spots = GRIDFIT_TAKE(arena, gridfit_narrow_spot, puzzle->cells + 1);
    walk->moves = GRIDFIT_TAKE(arena, gridfit_narrow_move, puzzle->move_count);
    if (arena->failed) {
        return;
    }
    gridfit_narrow_map_spots(puzzle, walk->spots);
    for (uint32_t i = 0; i < puzzle->move_count; i++) {
        walk->moves[i] = gridfit_narrow_move_of(puzzle, i);
    }
    walk->singles = true;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        walk->singles = walk->singles && gridfit_supply_is_single(&puzzle->supplies[i]);
    }
}

static gridfit_narrow_tables gridfit_narrow_tables_of(const gridfit_walk *walk) {
    const gridfit_puzzle *puzzle = walk->state.puzzle;
    const gridfit_narrow_tables tables = {walk->spots,          walk->moves,  puzzle->screens,
                                          puzzle->screen_count, puzzle->cols, puzzle->cells};
    return tables;
}

/* Slides a window from `cell` to its first empty cell, and gives a node both and their moves.
 * Returns whether a solution may follow. */
GRIDFIT_INLINE bool gridfit_narrow_settle(const gridfit_narrow_tables *tables, int32_t cell,
                                          uint64_t window, uint64_t ready,
                                          gridfit_narrow_node *node) {
    do {
        const int32_t shift = gridfit_lowest_bit(~window | (uint64_t)1 << 63);
        cell += shift;
        window = window >> shift | tables->spots[cell].taken;
    } while (window & 1);
    const gridfit_narrow_spot *spot = &tables->spots[cell];
    uint64_t moves = spot->fits & ready;
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < GRIDFIT_LEAST_SCREENS; i++) {
        moves &= tables->screens[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    for (int32_t i = GRIDFIT_LEAST_SCREENS; i < tables->screen_count; i++) {
        moves &= tables->screens[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    const uint64_t empty = ~window;
    const uint64_t pairs = empty & empty >> 1 & spot->inner;
    const uint64_t joined = pairs | pairs << 1 | empty >> tables->cols | empty << tables->cols;
    node->key[0] = window;
    node->ready = ready;
    node->moves = moves;
    node->cell = cell;
    return ((moves != 0) & ((empty & spot->watched & ~joined) == 0)) | (cell == tables->cells);
}

/* The cell from which on the memo is not worth asking. */
static int32_t gridfit_narrow_memo_end(const gridfit_walk *walk) {
    const gridfit_puzzle *puzzle = walk->state.puzzle;
    int32_t cell = puzzle->cells;
    if (walk->singles && !walk->each && puzzle->supply_count > 0) {
        int32_t left = GRIDFIT_NARROW_LAST_PIECES * puzzle->supplies[puzzle->supply_count - 1].area;
        while (cell > 0 && left > 0) {
            left -= !gridfit_line_get(puzzle->blocked, --cell);
        }
    }
    return cell;
}

void gridfit_narrow_start(gridfit_walk *walk) {
    const gridfit_state *state = &walk->state;
    for (int32_t cell = 0; cell <= state->puzzle->cells; cell++) {
        walk->spots[cell].taken = gridfit_line_word(state->taken, cell);
    }
    const gridfit_narrow_tables tables = gridfit_narrow_tables_of(walk);
    gridfit_narrow_node *root = walk->nodes;
    walk->memo_end = gridfit_narrow_memo_end(walk);
    root->key[1] = walk->singles ? state->ready[0] : state->counts[0];
    root->spare = (int32_t)state->spare;
    walk->height = gridfit_narrow_settle(&tables, 0, walk->spots[0].taken, state->ready[0], root);
}

/* Stacks the children of a node from `top` on, the one to try first last. Returns the new top. */
GRIDFIT_INLINE gridfit_narrow_node *gridfit_narrow_expand(const gridfit_narrow_tables *tables,
                                                          gridfit_narrow_node parent,
                                                          gridfit_narrow_node *top, bool singles) {
    do {
        const int32_t index = gridfit_lowest_bit(parent.moves);
        const gridfit_narrow_move *move = &tables->moves[index];
        uint64_t ready = parent.ready & move->others;
        bool affordable = true;
        if (singles) {
            top->key[1] = ready;
        } else {
            const uint64_t used = parent.key[1] & move->field;
            top->key[1] = parent.key[1] + (used < move->limit ? move->unit : 0);
            top->spare = parent.spare - (used < move->least ? 0 : move->area);
            ready = used + move->unit == move->limit ? ready : parent.ready;
            affordable = top->spare >= 0;
        }
        top->move = (uint32_t)index;
        top += affordable &
               gridfit_narrow_settle(tables, parent.cell, parent.key[0] | move->cells, ready, top);
        parent.moves &= parent.moves - 1;
    } while (parent.moves);
    return top;
}

/* Writes the steps to a solution after the state's own. They lead through the open nodes. */
static void gridfit_narrow_trace(gridfit_walk *walk, const gridfit_narrow_node *last) {
    const gridfit_narrow_node *parent = walk->nodes;
    walk->length = walk->state.depth;
    for (const gridfit_narrow_node *node = parent + 1; node <= last; node++) {
        if (node == last || (node->moves == 0 && node->cell != last->cell)) {
            const gridfit_step step = {parent->cell, node->move};
            walk->state.steps[walk->length++] = step;
            parent = node;
        }
    }
}

/* Deals with the top node, which stays on the stack while it is open. Returns the new top. */
GRIDFIT_INLINE gridfit_narrow_node *
gridfit_narrow_open_or_close(gridfit_walk *walk, const gridfit_narrow_tables *tables,
                             gridfit_narrow_node *node, bool singles) {
    const uint32_t place = gridfit_walk_place(walk, node->cell);
    uint64_t count = 0;
    if (node->moves == 0) {
        if (walk->clock - node->opened >= GRIDFIT_NARROW_WORTH && walk->found != UINT64_MAX) {
            gridfit_memo_store(walk->memo, place, node->key, 2, walk->found - node->ready);
            walk->stores++;
        }
        return node;
    }
    if (gridfit_memo_find(walk->memo, place, node->key, 2, &count) && (count == 0 || !walk->each)) {
        walk->found = gridfit_add_capped(walk->found, count);
        return node;
    }
    gridfit_narrow_node *top = gridfit_narrow_expand(tables, *node, node + 1, singles);
    node->moves = 0;
    node->ready = walk->found;
    node->opened = walk->clock;
    for (gridfit_narrow_node *child = node + 1; child < top; child++) {
        GRIDFIT_PREFETCH(
            gridfit_memo_bucket(walk->memo, gridfit_walk_place(walk, child->cell), child->key, 2));
    }
    return top == node + 1 ? node : top;
}

GRIDFIT_INLINE gridfit_walk_event gridfit_narrow_loop(gridfit_walk *walk, bool singles) {
    const gridfit_narrow_tables tables = gridfit_narrow_tables_of(walk);
    const int32_t memo_end = walk->memo_end;
    gridfit_narrow_node *const bottom = walk->nodes;
    gridfit_narrow_node *top = bottom + walk->height;
    gridfit_walk_event event = GRIDFIT_WALK_PAUSED;
    int64_t fuel = walk->fuel;
    for (; top > bottom && fuel > 0; fuel -= GRIDFIT_NARROW_WORK) {
        gridfit_narrow_node *node = --top;
        walk->clock++;
        if (node->cell < memo_end) {
            top = gridfit_narrow_open_or_close(walk, &tables, node, singles);
        } else if (node->cell < tables.cells) {
            top = gridfit_narrow_expand(&tables, *node, node, singles);
        } else {
            walk->found = gridfit_add_capped(walk->found, 1);
            if (walk->each) {
                gridfit_narrow_trace(walk, node);
                event = GRIDFIT_WALK_SOLUTION;
                break;
            }
        }
    }
    walk->fuel = fuel;
    walk->height = (int32_t)(top - bottom);
    return event == GRIDFIT_WALK_PAUSED && top == bottom ? GRIDFIT_WALK_DONE : event;
}

gridfit_walk_event gridfit_narrow_run(gridfit_walk *walk) {
    return walk->singles ? gridfit_narrow_loop(walk, true) : gridfit_narrow_loop(walk, false);
}
