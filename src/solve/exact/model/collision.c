#include "solve/exact/model/collision.h"

/* The 8 cells of a move from `offset` on. */
static uint32_t gridfit_move_byte(const gridfit_move *move, int32_t offset) {
    uint64_t cells = 0;
    for (int32_t i = 0; i < move->chunk_count && move->chunks[i].offset < offset + 8; i++) {
        const int32_t ahead = move->chunks[i].offset - offset;
        if (ahead > -64) {
            cells |= ahead > 0 ? move->chunks[i].bits << ahead : move->chunks[i].bits >> -ahead;
        }
    }
    return (uint32_t)cells & 0xFF;
}

/* Gives a table to each of the nearest bytes that any move needs. A move's own first cell is always
 * empty. */
static void gridfit_collision_choose_offsets(gridfit_puzzle *puzzle) {
    const int32_t reach = gridfit_max(GRIDFIT_COLLISION_LEAST_TABLES * 8,
                                      gridfit_min(puzzle->span, GRIDFIT_COLLISION_REACH));
    for (int32_t offset = 1; offset < reach && puzzle->collision_count < GRIDFIT_COLLISION_TABLES;
         offset += 8) {
        bool needed = puzzle->span <= 64; /* evenly spaced bytes are quicker to read */
        for (uint32_t move = 0; !needed && move < puzzle->move_count; move++) {
            needed = gridfit_move_byte(&puzzle->moves[move], offset) != 0;
        }
        if (needed) {
            puzzle->collision_offsets[puzzle->collision_count++] = offset;
        }
    }
}

void gridfit_collision_complete(uint64_t *table, size_t words) {
    for (size_t value = 1; value < 256; value++) {
        const uint64_t *lowest = table + (value & (0 - value)) * words;
        const uint64_t *rest = table + (value & (value - 1)) * words;
        for (size_t i = 0; i < words; i++) {
            table[value * words + i] = lowest[i] & rest[i];
        }
    }
}

static void gridfit_collision_fill(const gridfit_puzzle *puzzle, int32_t offset, uint64_t *table) {
    const size_t words = (size_t)puzzle->move_words;
    memset(table, 0xFF, 256 * words * sizeof *table);
    for (uint32_t move = 0; move < puzzle->move_count; move++) {
        for (uint32_t left = gridfit_move_byte(&puzzle->moves[move], offset); left;
             left &= left - 1) {
            table[(left & (0 - left)) * words + move / 64] &= ~((uint64_t)1 << move % 64);
        }
    }
    gridfit_collision_complete(table, words);
}

gridfit_status gridfit_puzzle_map_collisions(gridfit_puzzle *puzzle) {
    const size_t size = 256 * (size_t)puzzle->move_words;
    gridfit_collision_choose_offsets(puzzle);
    puzzle->collisions =
        GRIDFIT_TAKE(&puzzle->tiling->arena, uint64_t, (uint64_t)size * puzzle->collision_count);
    for (int32_t i = 0; puzzle->collisions && i < puzzle->collision_count; i++) {
        gridfit_collision_fill(puzzle, puzzle->collision_offsets[i], puzzle->collisions + i * size);
    }
    return puzzle->collisions ? GRIDFIT_OK : GRIDFIT_ERROR_MEMORY;
}
