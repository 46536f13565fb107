#include "draw/colouring.h"

static const char gridfit_alphabet_letters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
#define GRIDFIT_PIECE_LETTERS 62

/* A shared edge repeats from cell to cell, so looking at the latest few neighbours drops most
 * repeats in constant time. Those that remain cost only memory. */
#define GRIDFIT_RECENT_NEIGHBOURS 8

/* Each piece's neighbours of a lower index, as linked lists. */
typedef struct gridfit_adjacency {
    int32_t piece;
    uint32_t next; /* from 1; 0 ends the list */
} gridfit_adjacency;

typedef struct gridfit_neighbours {
    const gridfit_allocator *allocator;
    uint32_t *first;
    gridfit_adjacency *links;
    size_t count, capacity;
    bool failed;
} gridfit_neighbours;

static void gridfit_neighbours_add(gridfit_neighbours *all, int32_t one, int32_t other) {
    const int32_t low = gridfit_min(one, other);
    const int32_t high = gridfit_max(one, other);
    if (low == high || low == GRIDFIT_NO_PIECE || all->failed) {
        return;
    }
    uint32_t link = all->first[high];
    for (int looked = 0; all->links && link != 0 && looked < GRIDFIT_RECENT_NEIGHBOURS; looked++) {
        if (all->links[link - 1].piece == low) {
            return;
        }
        link = all->links[link - 1].next;
    }
    gridfit_adjacency *links = GRIDFIT_RESERVE(all->allocator, gridfit_adjacency, all->links,
                                               &all->capacity, all->count + 1);
    all->failed = !links;
    if (links) {
        const gridfit_adjacency added = {low, all->first[high]};
        all->links = links;
        links[all->count++] = added;
        all->first[high] = (uint32_t)all->count;
    }
}

/* Neighbours see each other along a row or a column, so a gap does not part them. While there
 * is a colour for every piece, none need be found. */
static void gridfit_neighbours_find(gridfit_neighbours *all, gridfit_drawing *drawing,
                                    int32_t *owners, int32_t *above) {
    memset(above, 0xFF, (size_t)drawing->cols * sizeof *above);
    for (int32_t row = 0; drawing->count > GRIDFIT_COLOURS && row < drawing->rows; row++) {
        int32_t left = GRIDFIT_NO_PIECE;
        gridfit_drawing_sweep(drawing, row, owners);
        for (int32_t col = 0; col < drawing->cols; col++) {
            if (owners[col] != GRIDFIT_NO_PIECE) {
                gridfit_neighbours_add(all, owners[col], left);
                gridfit_neighbours_add(all, owners[col], above[col]);
                left = above[col] = owners[col];
            }
        }
    }
}

/* The first of `count` choices from `start` on, going round, that is not taken; else `start`. */
static int32_t gridfit_choose_free(uint64_t taken, int32_t start, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!(taken >> (start + i) % count & 1)) {
            return (start + i) % count;
        }
    }
    return start % count;
}

static uint64_t gridfit_letter_bit(char letter) {
    const char *found = letter ? strchr(gridfit_alphabet_letters, letter) : NULL;
    return found ? (uint64_t)1 << (found - gridfit_alphabet_letters) : 0;
}

/* Gives out letters that come from names, and returns them. Names of one letter have the first
 * claim, then the initials of longer ones, then initials in the other case. */
static uint64_t gridfit_letters_from_names(gridfit_drawing *drawing) {
    uint64_t used = 0;
    for (int round = 0; round < 3; round++) {
        for (int32_t i = 0; i < drawing->count; i++) {
            gridfit_drawn_piece *piece = &drawing->pieces[i];
            const char initial = piece->name[0];
            const char letter = (char)(round == 2 && initial >= 'A' ? initial ^ 0x20 : initial);
            const uint64_t bit = gridfit_letter_bit(letter) & ~used;
            if (!piece->letter && bit && (round > 0 || !piece->name[1])) {
                piece->letter = letter;
                used |= bit;
            }
        }
    }
    return used;
}

/* Greedy graph colouring. Each piece starts its search at a colour of its own, so that the whole
 * palette is used and not just its first few. */
static void gridfit_colour_greedily(const gridfit_neighbours *all, gridfit_drawing *drawing) {
    const bool unique = drawing->count <= GRIDFIT_PIECE_LETTERS;
    uint64_t used = unique ? gridfit_letters_from_names(drawing) : 0;
    for (int32_t i = 0; i < drawing->count; i++) {
        gridfit_drawn_piece *piece = &drawing->pieces[i];
        uint64_t colours = 0;
        uint64_t letters = used;
        for (uint32_t link = all->first[i]; all->links && link; link = all->links[link - 1].next) {
            const gridfit_drawn_piece *other = &drawing->pieces[all->links[link - 1].piece];
            GRIDFIT_ASSERT(other < piece && other->letter);
            colours |= (uint64_t)1 << other->colour;
            letters |= gridfit_letter_bit(other->letter);
        }
        piece->colour = (uint8_t)gridfit_choose_free(colours, i, GRIDFIT_COLOURS);
        if (!piece->letter) {
            const int32_t choice =
                gridfit_choose_free(letters, unique ? 0 : i, GRIDFIT_PIECE_LETTERS);
            piece->letter = gridfit_alphabet_letters[choice];
            used |= (uint64_t)unique << choice;
        }
    }
}

bool gridfit_assign_colours(gridfit_drawing *drawing) {
    gridfit_arena *arena = &drawing->arena;
    gridfit_neighbours all = {
        &arena->allocator, GRIDFIT_TAKE(arena, uint32_t, drawing->count), NULL, 0, 0, false};
    int32_t *owners = GRIDFIT_TAKE(arena, int32_t, drawing->cols);
    int32_t *above = GRIDFIT_TAKE(arena, int32_t, drawing->cols);
    if (arena->failed) {
        return false;
    }
    gridfit_neighbours_find(&all, drawing, owners, above);
    gridfit_colour_greedily(&all, drawing);
    GRIDFIT_DELETE(all.allocator, gridfit_adjacency, all.links, all.capacity);
    return !all.failed;
}
