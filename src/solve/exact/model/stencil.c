#include "solve/exact/model/stencil.h"

static int32_t *gridfit_stencil_list(const gridfit_move *move, int32_t *offsets) {
    for (int32_t i = 0; i < move->chunk_count; i++) {
        for (uint64_t left = move->chunks[i].bits; left; left &= left - 1) {
            *offsets++ = move->chunks[i].offset + gridfit_lowest_bit(left);
        }
    }
    return offsets;
}

/* `ranks` is set at the offsets that any move has, and becomes their places among those. */
static void gridfit_stencil_invert(gridfit_stencil *stencil, const gridfit_puzzle *puzzle,
                                   int32_t *ranks) {
    for (int32_t offset = 0, rank = 0; offset < puzzle->span; offset++) {
        if (ranks[offset]) {
            stencil->offsets[rank] = offset;
            ranks[offset] = rank++;
        }
    }
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        const gridfit_offsets cells = stencil->cells[move];
        for (const int32_t *at = cells.begin; at < cells.end; at++) {
            uint64_t *moves = stencil->covering + (size_t)ranks[*at] * puzzle->move_words;
            moves[move / 64] |= (uint64_t)1 << move % 64;
        }
    }
}

bool gridfit_stencil_open(gridfit_stencil *stencil, const gridfit_puzzle *puzzle,
                          gridfit_arena *arena) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < puzzle->supply_count; i++) {
        total += (uint64_t)puzzle->supplies[i].move_count * puzzle->supplies[i].area;
    }
    int32_t *listed = GRIDFIT_TAKE(arena, int32_t, total);
    int32_t *ranks = GRIDFIT_TAKE(arena, int32_t, puzzle->span);
    stencil->cells = GRIDFIT_TAKE(arena, gridfit_offsets, puzzle->move_count);
    stencil->count = 0;
    for (uint32_t move = 0; move < puzzle->move_count && !arena->failed; move++) {
        gridfit_offsets *cells = &stencil->cells[move];
        cells->begin = listed;
        cells->end = listed = gridfit_stencil_list(&puzzle->moves[move], listed);
        for (const int32_t *at = cells->begin; at < cells->end; at++) {
            stencil->count += !ranks[*at];
            ranks[*at] = 1;
        }
    }
    stencil->offsets = GRIDFIT_TAKE(arena, int32_t, stencil->count);
    stencil->covering =
        GRIDFIT_TAKE(arena, uint64_t, (uint64_t)stencil->count * puzzle->move_words);
    if (!arena->failed) {
        gridfit_stencil_invert(stencil, puzzle, ranks);
    }
    return !arena->failed;
}
