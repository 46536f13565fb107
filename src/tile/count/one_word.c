/* The one-word search is the search by cells (cell_search.c) on bitboards: a state's window, its
 * set of moves and its counts are one word each, and a few table lookups give all its legal moves.
 * It also drops each state in which an empty cell has no empty neighbour, unless a move could fill
 * it.
 *
 * A search this quick is bound by mispredicted branches. So a node makes all its children at once,
 * and writes each to the stack with no test; the top then moves on only past those that are alive.
 * The conditional expressions in these loops are there to become conditional moves.
 *
 * A count of single pieces spends most of its time on the last few, which is called the endgame. It
 * needs no order, so it takes states off a stack in batches: one loop lists their moves, one makes
 * them, and one stacks the states that are alive. The last rows of the board, its tail, are wider
 * than high, so a state that reaches them is transposed and goes on along the short side. */
#include "tile/count/one_word.h"

#include "tile/model/moves.h"

/* The units of work of a node, and of a move in the endgame, are in step with their times. */
#define GRIDFIT_WORK_ONE_WORD_NODE 8
#define GRIDFIT_WORK_ENDGAME_MOVE 2
/* A node with fewer nodes below it is not stored, as it would push better ones out of the memo. */
#define GRIDFIT_MEMO_LEAST_NODES 16
#define GRIDFIT_ENDGAME_PIECES 9 /* With so few pieces left, the memo costs more than it saves. */
/* A batch ends at so many moves. Longer loops are easier to predict; shorter stacks stay cached. */
#define GRIDFIT_BATCH_MOVES 256
#define GRIDFIT_BATCH_STRIDE 4 /* So many moves are listed with no test, to save branches. */
#define GRIDFIT_BATCH_ROOM (GRIDFIT_BATCH_MOVES + 64 + GRIDFIT_BATCH_STRIDE)
/* A tail of fewer rows is not worth transposing. Its rows, in thirds of its columns, stay well
 * short of a square, since the first of them are partly taken. */
#define GRIDFIT_TAIL_LEAST_ROWS 4
#define GRIDFIT_TAIL_ROWS_THIRDS 2

/* A state, as the 64 cells from its first empty one on. */
typedef struct gridfit_frontier {
    uint64_t window;
    uint64_t ready; /* the moves whose kind has a copy left */
    uint64_t moves; /* those that are legal */
    int32_t cell;
} gridfit_frontier;

/* The masks for a window that starts at one cell. */
typedef struct gridfit_frontier_masks {
    uint64_t taken; /* at the start of the job */
    uint64_t fits;
    uint64_t inner;   /* cells that are not the last of their row */
    uint64_t watched; /* cells that must have an empty neighbour, if they are empty */
} gridfit_frontier_masks;

/* A move and its kind, whose numbers of copies are shifted to its field of the packed counts. */
typedef struct gridfit_frontier_move {
    uint64_t cells;
    uint64_t others; /* the moves that are left when its kind has run out */
    uint64_t field, unit, least, limit;
    int64_t area, unused; /* A size that is a power of two is quicker to index. */
} gridfit_frontier_move;

/* What the inner loops read, copied to where stores to a stack cannot change it. */
typedef struct gridfit_frontier_tables {
    const gridfit_frontier_masks *masks;
    const gridfit_frontier_move *moves;
    const uint64_t *collisions;
    int32_t collision_count, cols, cells;
} gridfit_frontier_tables;

static inline gridfit_frontier_tables gridfit_frontier_tables_of(const gridfit_cell_dfs *dfs) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    const gridfit_frontier_tables tables = {dfs->masks,         dfs->moves,
                                            puzzle->collisions, puzzle->collision_count,
                                            puzzle->cols,       puzzle->cells};
    return tables;
}

/* Those of some cells that have no neighbour among them. */
static inline uint64_t gridfit_lone_cells(uint64_t cells, uint64_t inner, int32_t cols) {
    const uint64_t pairs = cells & cells >> 1 & inner;
    return cells & ~(pairs | pairs << 1 | cells >> cols | cells << cols);
}

/* Whether a window from `cell` on has an empty cell with no empty neighbour. */
GRIDFIT_INLINE bool gridfit_frontier_isolates(const gridfit_frontier_tables *tables, int32_t cell,
                                              uint64_t window) {
    const gridfit_frontier_masks *here = &tables->masks[(uint32_t)cell];
    return (gridfit_lone_cells(~window, here->inner, tables->cols) & here->watched) != 0;
}

/* Slides a window from `cell` to its first empty cell, and finds the legal moves there. */
GRIDFIT_INLINE gridfit_frontier gridfit_frontier_slide(const gridfit_frontier_tables *tables,
                                                       int32_t cell, uint64_t window,
                                                       uint64_t ready) {
    const gridfit_frontier_masks *here = NULL;
    do {
        const int32_t shift = gridfit_lowest_bit(~window | (uint64_t)1 << 63);
        cell += shift;
        here = &tables->masks[(uint32_t)cell];
        window = window >> shift | here->taken;
    } while (window & 1);
    uint64_t moves = here->fits & ready;
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < GRIDFIT_COLLISION_LEAST_TABLES; i++) {
        moves &= tables->collisions[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    for (int32_t i = GRIDFIT_COLLISION_LEAST_TABLES; i < tables->collision_count; i++) {
        moves &= tables->collisions[(size_t)i * 256 + (window >> (8 * i + 1) & 0xFF)];
    }
    const gridfit_frontier frontier = {window, ready, moves, cell};
    return frontier;
}

/* The cells of a window from column `col` on that are not the last of their row. */
static uint64_t gridfit_frontier_inner(int32_t cols, int32_t col) {
    uint64_t inner = UINT64_MAX;
    for (int32_t last = cols - 1 - col; last < 64; last += cols) {
        inner ^= (uint64_t)1 << last;
    }
    return inner;
}

/* Sets `inner` and `watched` for a grid, up to the cell after its last. No cell is watched if some
 * move, such as the hole, has a cell with no neighbour. */
static void gridfit_frontier_watch(const gridfit_puzzle *puzzle, int32_t cols, int32_t cells,
                                   gridfit_frontier_masks *masks) {
    bool watch = true;
    for (uint32_t i = 0; i < puzzle->move_count && watch; i++) {
        const uint64_t inner = gridfit_frontier_inner(puzzle->cols, puzzle->moves[i].lead);
        watch = !gridfit_lone_cells(puzzle->moves[i].chunks[0].bits, inner, puzzle->cols);
    }
    for (int32_t cell = 0; cell <= cells; cell++) {
        masks[cell].inner =
            cell < cols ? gridfit_frontier_inner(cols, cell) : masks[cell - cols].inner;
        masks[cell].watched = watch ? gridfit_bits_below(gridfit_min(64 - cols, cells - cell)) : 0;
    }
}

/* A batch takes the deepest states, so each depth holds those of at most one batch. */
typedef struct gridfit_endgame_stack {
    gridfit_frontier frontiers[(GRIDFIT_ENDGAME_PIECES + 1) * GRIDFIT_BATCH_ROOM];
    size_t height;
    gridfit_frontier_tables tables;
} gridfit_endgame_stack;

/* The tail as a grid of its own, transposed, with fewer than 64 cells. */
typedef struct gridfit_tail {
    int32_t start, cells;        /* within the puzzle */
    uint64_t transposed[8][256]; /* for each byte of its cells in row order */
    gridfit_frontier_masks masks[64];
    gridfit_frontier_move moves[64];
    uint64_t collisions[GRIDFIT_COLLISION_TABLES * 256];
} gridfit_tail;

typedef struct gridfit_endgame {
    gridfit_endgame_stack by_rows, by_columns;
    gridfit_tail tail;
    uint32_t listed[GRIDFIT_BATCH_ROOM]; /* a place on a stack times 64, plus a move */
    gridfit_frontier made[GRIDFIT_BATCH_ROOM];
} gridfit_endgame;

static inline uint64_t gridfit_tail_transpose(const gridfit_tail *tail, uint64_t cells) {
    uint64_t transposed = 0;
    for (int32_t byte = 0; 8 * byte < tail->cells; byte++, cells >>= 8) {
        transposed |= tail->transposed[byte][cells & 0xFF];
    }
    return transposed;
}

/* Builds the tables of a tail of so many rows, and returns how many collision tables it needs. */
static int32_t gridfit_tail_open(gridfit_tail *tail, const gridfit_cell_dfs *dfs, int32_t rows) {
    const int32_t cols = dfs->state.puzzle->cols;
    tail->cells = rows * cols;
    tail->start = dfs->state.puzzle->cells - tail->cells;
    GRIDFIT_ASSERT(tail->cells < 64 && tail->start >= 0);
    for (int32_t cell = 0; cell < tail->cells; cell++) {
        uint64_t *table = tail->transposed[cell / 8];
        const int32_t bit = 1 << cell % 8;
        for (int32_t lower = 0; lower < bit; lower++) {
            table[bit + lower] = table[lower] | (uint64_t)1 << (cell % cols * rows + cell / cols);
        }
    }
    for (int32_t cell = 0; cell <= tail->cells; cell++) {
        tail->masks[cell].taken = ~gridfit_bits_below(tail->cells + 1 - cell);
    }
    gridfit_frontier_watch(dfs->state.puzzle, rows, tail->cells, tail->masks);
    /* A transposed step starts at its lowest bit, which need not be the image of its first cell. */
    for (int32_t cell = 0; cell < tail->cells; cell++) {
        for (uint64_t left = dfs->masks[tail->start + cell].fits; left; left &= left - 1) {
            const int32_t move = gridfit_lowest_bit(left);
            const uint64_t cells = gridfit_tail_transpose(tail, dfs->moves[move].cells << cell);
            tail->masks[gridfit_lowest_bit(cells)].fits |= (uint64_t)1 << move;
            tail->moves[move].cells = cells >> gridfit_lowest_bit(cells);
            tail->moves[move].others = dfs->moves[move].others;
        }
    }
    int32_t count = GRIDFIT_COLLISION_LEAST_TABLES;
    memset(tail->collisions, 0xFF, sizeof tail->collisions);
    for (int32_t move = 0; move < 64; move++) {
        for (uint64_t left = tail->moves[move].cells >> 1; left; left &= left - 1) {
            const int32_t bit = gridfit_lowest_bit(left);
            tail->collisions[bit / 8 * 256 + (1 << bit % 8)] &= ~((uint64_t)1 << move);
            count = gridfit_max(count, bit / 8 + 1);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        gridfit_collision_complete(tail->collisions + (size_t)i * 256, 1);
    }
    return count;
}

static void gridfit_endgame_open(gridfit_cell_dfs *dfs, gridfit_arena *arena) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    gridfit_endgame *game = dfs->endgame = GRIDFIT_TAKE(arena, gridfit_endgame, 1);
    if (!game) {
        return;
    }
    const int32_t wanted = GRIDFIT_TAIL_ROWS_THIRDS * puzzle->cols / 3;
    const int32_t rows = gridfit_min(gridfit_min(wanted, puzzle->rows), 63 / puzzle->cols);
    game->by_rows.tables = gridfit_frontier_tables_of(dfs);
    if (rows < GRIDFIT_TAIL_LEAST_ROWS) {
        return;
    }
    gridfit_tail *tail = &game->tail;
    const int32_t count = gridfit_tail_open(tail, dfs, rows);
    const gridfit_frontier_tables tables = {tail->masks, tail->moves, tail->collisions,
                                            count,       rows,        tail->cells};
    game->by_columns.tables = tables;
}

/* Lists the moves of the top states, and takes those off. Returns how many moves. */
static size_t gridfit_endgame_list(gridfit_endgame_stack *stack, uint32_t *listed) {
    size_t height = stack->height;
    size_t count = 0;
    while (height > 0 && count < GRIDFIT_BATCH_MOVES) {
        uint64_t moves = stack->frontiers[--height].moves;
        do {
            GRIDFIT_UNROLL
            for (int32_t i = 0; i < GRIDFIT_BATCH_STRIDE; i++) {
                const int32_t move = gridfit_lowest_bit(moves | (uint64_t)1 << 63);
                listed[count] = (uint32_t)height * 64 + (uint32_t)move;
                count += moves != 0;
                moves &= moves - 1;
            }
        } while (moves);
    }
    stack->height = height;
    return count;
}

/* Makes the listed moves, and writes to `made` those that isolate no cell. Returns how many. */
static size_t gridfit_endgame_make(gridfit_endgame *game, const gridfit_endgame_stack *stack,
                                   size_t count) {
    const gridfit_frontier_tables tables = stack->tables;
    gridfit_frontier *made = game->made;
    for (size_t i = 0; i < count; i++) {
        const gridfit_frontier *from = &stack->frontiers[game->listed[i] / 64];
        const gridfit_frontier_move *move = &tables.moves[game->listed[i] % 64];
        const int32_t cell = from->cell;
        const uint64_t window = from->window | move->cells;
        made->ready = from->ready & move->others;
        made->window = window;
        made->cell = cell;
        made += !gridfit_frontier_isolates(&tables, cell, window);
    }
    return (size_t)(made - game->made);
}

/* Stacks those of the states made that have a move, the last first to keep the deepest on top.
 * Returns how many are solutions. */
static uint64_t gridfit_endgame_push(const gridfit_endgame *game, gridfit_endgame_stack *stack,
                                     size_t count) {
    const gridfit_frontier_tables tables = stack->tables;
    gridfit_frontier *top = stack->frontiers + stack->height;
    uint64_t solved = 0;
    while (count-- > 0) {
        const gridfit_frontier *made = &game->made[count];
        const gridfit_frontier frontier =
            gridfit_frontier_slide(&tables, made->cell, made->window, made->ready);
        solved += frontier.cell == tables.cells;
        *top = frontier;
        top += frontier.moves != 0;
    }
    stack->height = (size_t)(top - stack->frontiers);
    GRIDFIT_ASSERT(stack->height < GRIDFIT_COUNT(stack->frontiers));
    return solved;
}

/* Moves the states from `base` up that have reached the tail off their stack, and writes them to
 * `made`, transposed. Returns how many. */
static size_t gridfit_endgame_transpose(gridfit_endgame *game, size_t base) {
    const gridfit_tail *tail = &game->tail;
    gridfit_endgame_stack *stack = &game->by_rows;
    const gridfit_frontier *end = stack->frontiers + stack->height;
    gridfit_frontier *kept = stack->frontiers + base;
    size_t count = 0;
    for (const gridfit_frontier *from = kept; from < end; from++) {
        const gridfit_frontier frontier = *from;
        const bool reached = frontier.cell >= tail->start;
        *kept = game->made[count] = frontier;
        kept += !reached;
        count += reached;
    }
    stack->height = (size_t)(kept - stack->frontiers);
    const uint64_t inside = gridfit_bits_below(tail->cells);
    for (gridfit_frontier *frontier = game->made; frontier < game->made + count; frontier++) {
        const uint64_t taken = ~(~frontier->window << (frontier->cell - tail->start)) & inside;
        frontier->window = gridfit_tail_transpose(tail, taken);
        frontier->cell = 0;
    }
    return count;
}

/* Counts the solutions that follow the stacked states, until the work or the states run out. These
 * began as siblings with few pieces left, and every kind is single, so they need no counts. */
static void gridfit_endgame_run(gridfit_cell_dfs *dfs) {
    gridfit_endgame *game = dfs->endgame;
    while (dfs->in_endgame && dfs->work_left > 0) {
        const bool by_rows = game->by_columns.height == 0;
        gridfit_endgame_stack *stack = by_rows ? &game->by_rows : &game->by_columns;
        const size_t count = gridfit_endgame_list(stack, game->listed);
        const size_t base = stack->height;
        uint64_t solved =
            gridfit_endgame_push(game, stack, gridfit_endgame_make(game, stack, count));
        if (by_rows && game->tail.cells > 0) {
            solved += gridfit_endgame_push(game, &game->by_columns,
                                           gridfit_endgame_transpose(game, base));
        }
        dfs->found = gridfit_add_capped(dfs->found, solved);
        dfs->work_left -= GRIDFIT_WORK_ENDGAME_MOVE * (int64_t)count;
        dfs->clock += (uint32_t)count;
        dfs->in_endgame = game->by_rows.height + game->by_columns.height > 0;
    }
}

/* A node is open, and has no moves, from when its children are stacked until they are done. */
typedef struct gridfit_one_word_node {
    gridfit_frontier frontier;
    uint64_t counts;
    int32_t spare;
    uint32_t move;  /* that led here */
    uint64_t found; /* the search's `found` and `clock` when it was opened */
    uint32_t clock;
    bool forks;
} gridfit_one_word_node;

bool gridfit_one_word_serves(const gridfit_puzzle *puzzle) {
    return puzzle->span <= 64 && puzzle->move_words == 1 && puzzle->count_words == 1 &&
           puzzle->cols > 0 && puzzle->cols < 64 && puzzle->cells <= GRIDFIT_SMALL_BOARD;
}

int32_t gridfit_endgame_pieces(const gridfit_puzzle *puzzle) {
    bool singles = puzzle->kind_count > 0 && gridfit_one_word_serves(puzzle);
    for (uint32_t i = 0; singles && i < puzzle->kind_count; i++) {
        singles = gridfit_kind_is_single(&puzzle->kinds[i]);
    }
    return singles ? GRIDFIT_ENDGAME_PIECES : 0;
}

void gridfit_one_word_open(gridfit_cell_dfs *dfs, gridfit_arena *arena) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    GRIDFIT_ASSERT(puzzle->collision_count >= GRIDFIT_COLLISION_LEAST_TABLES);
    /* Each depth holds the children of one node. One more may be written past the top. */
    const int64_t nodes = (int64_t)gridfit_puzzle_depth(puzzle) * puzzle->move_count + 2;
    dfs->nodes = GRIDFIT_TAKE(arena, gridfit_one_word_node, nodes);
    dfs->masks = GRIDFIT_TAKE(arena, gridfit_frontier_masks, puzzle->cells + 1);
    dfs->moves = GRIDFIT_TAKE(arena, gridfit_frontier_move, puzzle->move_count);
    if (arena->failed) {
        return;
    }
    gridfit_frontier_watch(puzzle, puzzle->cols, puzzle->cells, dfs->masks);
    for (int32_t cell = 0; cell <= puzzle->cells; cell++) {
        dfs->masks[cell].fits = *gridfit_puzzle_moves_at(puzzle, cell);
    }
    for (uint32_t i = 0; i < puzzle->move_count; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[puzzle->moves[i].kind];
        const uint64_t own = gridfit_bits_below((int32_t)kind->move_count) << kind->first_move;
        gridfit_frontier_move *move = &dfs->moves[i];
        move->cells = puzzle->moves[i].chunks[0].bits;
        move->others = kind->unlimited ? UINT64_MAX : ~own;
        move->field = gridfit_bits_below(gridfit_highest_bit(kind->limit | 1) + 1) * kind->unit;
        move->unit = kind->unit;
        move->least = kind->least * kind->unit;
        move->limit = kind->limit * kind->unit;
        move->area = kind->area;
    }
    if (gridfit_endgame_pieces(puzzle) > 0 && puzzle->tiling->goal == GRIDFIT_TILING_COUNT) {
        gridfit_endgame_open(dfs, arena);
    }
}

static inline bool gridfit_one_word_alive(const gridfit_frontier_tables *tables,
                                          const gridfit_frontier *frontier) {
    return (frontier->moves != 0) | (frontier->cell == tables->cells);
}

void gridfit_one_word_start(gridfit_cell_dfs *dfs) {
    const gridfit_state *state = &dfs->state;
    const gridfit_puzzle *puzzle = state->puzzle;
    GRIDFIT_ASSERT(state->symmetry == GRIDFIT_TURN_0 && !dfs->in_endgame);
    for (int32_t cell = 0; cell <= puzzle->cells; cell++) {
        dfs->masks[cell].taken = gridfit_bitset_word(state->taken, cell);
    }
    const gridfit_frontier_tables tables = gridfit_frontier_tables_of(dfs);
    gridfit_one_word_node *root = dfs->nodes;
    root->frontier =
        gridfit_frontier_slide(&tables, 0, dfs->masks[0].taken, state->ready[0] & ~dfs->banned);
    root->counts = state->counts[0];
    root->spare = (int32_t)state->spare;
    dfs->height = gridfit_one_word_alive(&tables, &root->frontier);
    /* The endgame begins where the cells that are left hold that many of the smallest piece. */
    dfs->endgame_cell = puzzle->cells;
    if (dfs->endgame && !dfs->each) {
        int32_t left = GRIDFIT_ENDGAME_PIECES * puzzle->kinds[puzzle->kind_count - 1].area;
        while (dfs->endgame_cell > 0 && left > 0) {
            left -= !gridfit_bitset_get(puzzle->blocked, --dfs->endgame_cell);
        }
    }
}

/* Stacks the children of a node above it, the one to try first last. Returns the new top. */
static inline gridfit_one_word_node *gridfit_one_word_expand(const gridfit_frontier_tables *tables,
                                                             gridfit_one_word_node *node) {
    const gridfit_one_word_node parent = *node;
    gridfit_one_word_node *top = node + 1;
    for (uint64_t left = parent.frontier.moves; left; left &= left - 1) {
        const int32_t index = gridfit_lowest_bit(left);
        const gridfit_frontier_move *move = &tables->moves[index];
        const uint64_t used = parent.counts & move->field;
        const uint64_t others = used + move->unit == move->limit ? move->others : UINT64_MAX;
        const uint64_t window = parent.frontier.window | move->cells;
        const bool isolated = gridfit_frontier_isolates(tables, parent.frontier.cell, window);
        top->counts = parent.counts + (used < move->limit ? move->unit : 0);
        top->spare = parent.spare - (used < move->least ? 0 : (int32_t)move->area);
        top->move = (uint32_t)index;
        top->frontier = gridfit_frontier_slide(tables, parent.frontier.cell, window,
                                               parent.frontier.ready & others);
        top += (top->spare >= 0) & !isolated & gridfit_one_word_alive(tables, &top->frontier);
    }
    return top;
}

/* Writes the steps to a solution after the state's own. They lead through the open nodes. */
static void gridfit_one_word_trace(gridfit_cell_dfs *dfs, const gridfit_one_word_node *last) {
    const gridfit_one_word_node *parent = dfs->nodes;
    GRIDFIT_ASSERT(last->frontier.cell == dfs->state.puzzle->cells);
    dfs->length = dfs->state.depth;
    for (const gridfit_one_word_node *node = parent + 1; node <= last; node++) {
        if (node == last ||
            (node->frontier.moves == 0 && node->frontier.cell != last->frontier.cell)) {
            const gridfit_step step = {parent->frontier.cell, node->move};
            dfs->state.steps[dfs->length++] = step;
            parent = node;
        }
    }
}

/* Takes from a node the moves that lead to no opening of the part. */
static inline void gridfit_one_word_narrow(const gridfit_cell_dfs *dfs,
                                           gridfit_one_word_node *node) {
    if (gridfit_openings_left(&dfs->openings, node->counts) <= 0) {
        return;
    }
    uint64_t moves = 0;
    for (uint64_t left = node->frontier.moves; left; left &= left - 1) {
        const int32_t index = gridfit_lowest_bit(left);
        const uint64_t counts = node->counts | dfs->moves[index].unit;
        moves |= (uint64_t)gridfit_openings_admit(&dfs->openings, counts) << index;
    }
    node->frontier.moves = moves;
}

/* The memo is asked only where there is a choice: a forced move leads to the next place to ask. */
static inline bool gridfit_one_word_forks(const gridfit_one_word_node *node) {
    return (node->frontier.moves & (node->frontier.moves - 1)) != 0;
}

static inline void gridfit_one_word_prefetch(const gridfit_cell_dfs *dfs,
                                             const gridfit_one_word_node *node) {
    const uint64_t key[2] = {node->frontier.window, node->counts};
    const gridfit_atomic *bucket =
        gridfit_memo_bucket(dfs->memo, gridfit_cell_dfs_place(dfs, node->frontier.cell), key, 2);
    GRIDFIT_PREFETCH(gridfit_one_word_forks(node) ? bucket : dfs->memo->buckets);
}

/* Opens the top node, or closes it if its children are done. Returns the new top. */
static inline gridfit_one_word_node *
gridfit_one_word_open_or_close(gridfit_cell_dfs *dfs, const gridfit_frontier_tables *tables,
                               gridfit_one_word_node *node) {
    const uint32_t place = gridfit_cell_dfs_place(dfs, node->frontier.cell);
    const uint64_t key[2] = {node->frontier.window, node->counts};
    if (node->frontier.moves == 0) {
        if (node->forks && dfs->clock - node->clock >= GRIDFIT_MEMO_LEAST_NODES &&
            dfs->found != UINT64_MAX) {
            gridfit_memo_store(dfs->memo, place, key, 2, dfs->found - node->found);
            dfs->stores++;
        }
        return node;
    }
    gridfit_one_word_narrow(dfs, node);
    node->forks = gridfit_one_word_forks(node);
    if (node->forks && gridfit_cell_dfs_recall(dfs, place, key, 2)) {
        return node;
    }
    gridfit_one_word_node *top = gridfit_one_word_expand(tables, node);
    node->frontier.moves = 0;
    node->found = dfs->found;
    node->clock = dfs->clock;
    for (const gridfit_one_word_node *child = node + 1; child < top; child++) {
        gridfit_one_word_prefetch(dfs, child);
    }
    return top == node + 1 ? node : top;
}

bool gridfit_one_word_run(gridfit_cell_dfs *dfs) {
    const gridfit_frontier_tables tables = gridfit_frontier_tables_of(dfs);
    gridfit_one_word_node *const bottom = dfs->nodes;
    gridfit_one_word_node *top = bottom + dfs->height;
    bool solved = false;
    while (!solved && dfs->work_left > 0 && (top > bottom || dfs->in_endgame)) {
        /* Siblings enter the endgame together, and it is over before their parent is closed. */
        if (dfs->in_endgame && (top == bottom || top[-1].frontier.cell < dfs->endgame_cell)) {
            gridfit_endgame_run(dfs);
            continue;
        }
        gridfit_one_word_node *node = --top;
        dfs->clock++;
        dfs->work_left -= GRIDFIT_WORK_ONE_WORD_NODE;
        if (node->frontier.cell < dfs->endgame_cell) {
            top = gridfit_one_word_open_or_close(dfs, &tables, node);
        } else if (node->frontier.cell < tables.cells) {
            GRIDFIT_ASSERT(gridfit_openings_left(&dfs->openings, node->counts) <= 0);
            dfs->endgame->by_rows.frontiers[dfs->endgame->by_rows.height++] = node->frontier;
            dfs->in_endgame = true;
        } else {
            dfs->found = gridfit_add_capped(dfs->found, 1);
            solved = dfs->each;
        }
    }
    dfs->height = (int32_t)(top - bottom);
    if (solved) {
        gridfit_one_word_trace(dfs, top);
    }
    return solved;
}
