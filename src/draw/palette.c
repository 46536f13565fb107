/* Letters and colours that tell neighbours apart. */
#include "draw/scene.h"

static const char gridfit_alphabet_letters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
#define GRIDFIT_LETTERS 62

uint32_t gridfit_colour_rgb(uint8_t colour) {
    static const uint32_t palette[GRIDFIT_COLOURS] = {0x6FA8DC, 0xF6A35C, 0x7DC482, 0xEA7C7C,
                                                      0xB39DDB, 0xF2D45C, 0x62C9C3, 0xF2A3C7,
                                                      0xC4A484, 0xBBD96B, 0xA9D3F0, 0xFBD3B0};
    return palette[colour];
}

uint32_t gridfit_colour_ansi(uint8_t colour) {
    static const uint8_t palette[GRIDFIT_COLOURS] = {74, 215, 114, 210, 141, 221,
                                                     80, 218, 180, 149, 153, 223};
    return palette[colour];
}

/* Each actor's neighbours of a lower index, as linked lists. */
typedef struct gridfit_neighbour {
    int32_t actor;
    uint32_t next; /* from 1; 0 ends the list */
} gridfit_neighbour;

typedef struct gridfit_neighbours {
    const gridfit_allocator *allocator;
    uint32_t *first;
    gridfit_neighbour *links;
    size_t count, capacity;
    bool failed;
} gridfit_neighbours;

static void gridfit_neighbours_add(gridfit_neighbours *all, int32_t one, int32_t other) {
    const int32_t low = gridfit_min(one, other);
    const int32_t high = gridfit_max(one, other);
    if (low == high || low == GRIDFIT_NOBODY || all->failed) {
        return;
    }
    /* A shared edge repeats from cell to cell, so looking at the latest few drops most repeats. */
    uint32_t link = all->first[high];
    for (int looked = 0; all->links && link != 0 && looked < 8; looked++) {
        if (all->links[link - 1].actor == low) {
            return;
        }
        link = all->links[link - 1].next;
    }
    gridfit_neighbour *links = GRIDFIT_RESERVE(all->allocator, gridfit_neighbour, all->links,
                                               &all->capacity, all->count + 1);
    all->failed = !links;
    if (links) {
        const gridfit_neighbour added = {low, all->first[high]};
        all->links = links;
        links[all->count++] = added;
        all->first[high] = (uint32_t)all->count;
    }
}

/* Neighbours see each other along a row or a column, so a gap does not part them. */
static void gridfit_neighbours_find(gridfit_neighbours *all, gridfit_scene *scene, int32_t *owners,
                                    int32_t *above) {
    memset(above, 0xFF, (size_t)scene->cols * sizeof *above);
    for (int32_t row = 0; scene->count > GRIDFIT_COLOURS && row < scene->rows; row++) {
        int32_t left = GRIDFIT_NOBODY;
        gridfit_scene_sweep(scene, row, owners);
        for (int32_t col = 0; col < scene->cols; col++) {
            if (owners[col] != GRIDFIT_NOBODY) {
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
static uint64_t gridfit_letters_from_names(gridfit_scene *scene) {
    uint64_t used = 0;
    for (int round = 0; round < 3; round++) {
        for (int32_t i = 0; i < scene->count; i++) {
            gridfit_actor *actor = &scene->actors[i];
            const char initial = actor->name[0];
            const char letter = (char)(round == 2 && initial >= 'A' ? initial ^ 0x20 : initial);
            const uint64_t bit = gridfit_letter_bit(letter) & ~used;
            if (!actor->letter && bit && (round > 0 || !actor->name[1])) {
                actor->letter = letter;
                used |= bit;
            }
        }
    }
    return used;
}

static void gridfit_neighbours_dress(const gridfit_neighbours *all, gridfit_scene *scene) {
    const bool unique = scene->count <= GRIDFIT_LETTERS;
    uint64_t used = unique ? gridfit_letters_from_names(scene) : 0;
    for (int32_t i = 0; i < scene->count; i++) {
        gridfit_actor *actor = &scene->actors[i];
        uint64_t colours = 0;
        uint64_t letters = used;
        for (uint32_t link = all->first[i]; all->links && link; link = all->links[link - 1].next) {
            const gridfit_actor *other = &scene->actors[all->links[link - 1].actor];
            colours |= (uint64_t)1 << other->colour;
            letters |= gridfit_letter_bit(other->letter);
        }
        actor->colour = (uint8_t)gridfit_choose_free(colours, i, GRIDFIT_COLOURS);
        if (!actor->letter) {
            const int32_t choice = gridfit_choose_free(letters, unique ? 0 : i, GRIDFIT_LETTERS);
            actor->letter = gridfit_alphabet_letters[choice];
            used |= (uint64_t)unique << choice;
        }
    }
}

bool gridfit_scene_dress(gridfit_scene *scene) {
    gridfit_arena *arena = &scene->arena;
    gridfit_neighbours all = {
        &arena->allocator, GRIDFIT_TAKE(arena, uint32_t, scene->count), NULL, 0, 0, false};
    int32_t *owners = GRIDFIT_TAKE(arena, int32_t, scene->cols);
    int32_t *above = GRIDFIT_TAKE(arena, int32_t, scene->cols);
    if (arena->failed) {
        return false;
    }
    gridfit_neighbours_find(&all, scene, owners, above);
    gridfit_neighbours_dress(&all, scene);
    GRIDFIT_DELETE(all.allocator, gridfit_neighbour, all.links, all.capacity);
    return !all.failed;
}
