/* Counting the ways to place the last few single pieces, which is where most of the time goes.
 *
 * Depth first, each state waits for the one before it, and how many moves it has cannot be
 * foreseen. A count needs no order, so states are taken off the stack a batch at a time: one loop
 * lists their moves, one makes them all, and one stacks the states that are still alive. */
#include "tile/narrow.h"

#define GRIDFIT_BATCH_MOVES 128 /* a batch ends with the state that brings it to this many */
#define GRIDFIT_BATCH_ROOM (GRIDFIT_BATCH_MOVES + 64 + GRIDFIT_BATCH_STRIDE)
#define GRIDFIT_BATCH_STRIDE 4 /* moves that are listed without a look at whether there are any */

typedef struct gridfit_endgame {
    /* A batch takes the deepest states, so each depth holds those of at most one batch. */
    gridfit_narrow_front stack[(GRIDFIT_ENDGAME_PIECES + 1) * GRIDFIT_BATCH_ROOM];
    gridfit_narrow_front made[GRIDFIT_BATCH_ROOM];
    uint32_t listed[GRIDFIT_BATCH_ROOM]; /* a place on the stack times 64, plus a move */
} gridfit_endgame;

void gridfit_endgame_open(gridfit_walk *walk, gridfit_arena *arena) {
    walk->endgame = GRIDFIT_TAKE(arena, gridfit_endgame, 1);
    walk->fronts = walk->endgame ? walk->endgame->stack : NULL;
}

/* Lists the moves of the top states, and takes those off. Returns how many moves. */
static inline size_t gridfit_endgame_list(gridfit_endgame *game, size_t *height) {
    size_t count = 0;
    while (*height > 0 && count < GRIDFIT_BATCH_MOVES) {
        uint64_t moves = game->stack[--*height].moves;
        do {
            GRIDFIT_UNROLL
            for (int32_t i = 0; i < GRIDFIT_BATCH_STRIDE; i++) {
                const int32_t move = gridfit_lowest_bit(moves | (uint64_t)1 << 63);
                game->listed[count] = (uint32_t)*height * 64 + (uint32_t)move;
                count += moves != 0;
                moves &= moves - 1;
            }
        } while (moves);
    }
    return count;
}

/* Makes the listed moves, and keeps those that shut no cell in. Returns how many. */
static inline size_t gridfit_endgame_make(gridfit_endgame *game,
                                          const gridfit_narrow_tables *tables, size_t count) {
    gridfit_narrow_front *made = game->made;
    for (size_t i = 0; i < count; i++) {
        const gridfit_narrow_front *from = &game->stack[game->listed[i] / 64];
        const gridfit_narrow_move *move = &tables->moves[game->listed[i] % 64];
        const int32_t cell = from->cell;
        const uint64_t window = from->window | move->cells;
        made->ready = from->ready & move->others;
        made->window = window;
        made->cell = cell;
        made += !gridfit_narrow_strands(tables, cell, window);
    }
    return (size_t)(made - game->made);
}

void gridfit_endgame_run(gridfit_walk *walk) {
    const gridfit_narrow_tables tables = gridfit_narrow_tables_of(walk);
    gridfit_endgame *game = walk->endgame;
    size_t height = walk->front_count;
    while (height > 0 && walk->fuel > 0) {
        const size_t count = gridfit_endgame_list(game, &height);
        uint64_t solved = 0;
        /* Backwards, to keep the deepest on top. */
        for (size_t i = gridfit_endgame_make(game, &tables, count); i-- > 0;) {
            const gridfit_narrow_front *made = &game->made[i];
            const gridfit_narrow_front front =
                gridfit_narrow_settle(&tables, made->cell, made->window, made->ready);
            solved += front.cell == tables.cells;
            game->stack[height] = front;
            height += front.moves != 0;
        }
        walk->found = gridfit_add_capped(walk->found, solved);
        walk->fuel -= (int64_t)count;
        walk->clock += (uint32_t)count;
    }
    walk->front_count = height;
}
