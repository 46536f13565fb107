/* Polyominoes as a set, with their names. */
#include "core/base/check.h"
#include "core/shape/polyomino.h"
#include "core/shape/turn.h"

#include <stdio.h>

#define GRIDFIT_NAME_SIZE 16
#define GRIDFIT_MOST_LETTERED 63 /* fixed pentominoes */

/* A polyomino the way up that its letter is written, and the name of its mirror image. Each hex
 * digit is a row, top first, with the left cell in bit 0. */
typedef struct gridfit_letter {
    const char *name, *mirrored;
    uint32_t rows;
} gridfit_letter;

static const gridfit_letter gridfit_letters[] = {
    {"I", "I", 0xF},     {"L", "J", 0x113},  {"O", "O", 0x33},    {"S", "Z", 0x63},
    {"T", "T", 0x72},    {"F", "F'", 0x632}, {"I", "I", 0x11111}, {"L", "L'", 0x1113},
    {"N", "N'", 0x2231}, {"P", "P'", 0x331}, {"T", "T", 0x722},   {"U", "U", 0x57},
    {"V", "V", 0x117},   {"W", "W", 0x136},  {"X", "X", 0x272},   {"Y", "Y'", 0x2322},
    {"Z", "Z'", 0x326}};

static bool gridfit_letter_shows(const gridfit_letter *letter, const gridfit_bits *bits) {
    uint32_t rows = 0;
    for (int32_t row = 0; row < bits->rows; row++) {
        rows = rows << 4 | (uint32_t)bits->words[row];
    }
    return bits->cols <= 4 && rows == letter->rows;
}

/* Names a tetromino or pentomino after the lowest orientation of a letter that gives it. */
static void gridfit_letter_name(const gridfit_shape *shape, uint32_t kind, char *name) {
    static const char *const turns[] = {"", "90", "180", "270"};
    for (gridfit_orientation from = 0; from < GRIDFIT_ORIENTATIONS; from++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, gridfit_turn_back(from));
        for (size_t i = 0; i < GRIDFIT_COUNT(gridfit_letters); i++) {
            const gridfit_letter *letter = &gridfit_letters[i];
            if (gridfit_letter_shows(letter, &bits)) {
                const bool mirrored = from >= GRIDFIT_FLIP_0 && kind != GRIDFIT_FREE;
                (void)snprintf(name, GRIDFIT_NAME_SIZE, "%s%s",
                               mirrored ? letter->mirrored : letter->name,
                               turns[kind == GRIDFIT_FIXED ? from % 4 : 0]);
                return;
            }
        }
    }
}

typedef struct gridfit_named {
    gridfit_shape *shape;
    char name[GRIDFIT_NAME_SIZE];
} gridfit_named;

/* Numbered polyominoes go straight into the set. Lettered ones wait, sorted by name. */
typedef struct gridfit_catalogue {
    gridfit_set *set;
    uint32_t kind;
    int32_t waiting;
    gridfit_named sorted[GRIDFIT_MOST_LETTERED];
} gridfit_catalogue;

static gridfit_status gridfit_catalogue_enter(const gridfit_catalogue *catalogue,
                                              const gridfit_named *named) {
    gridfit_piece piece = gridfit_piece_of(named->shape, 1);
    piece.allow = catalogue->kind;
    return gridfit_set_adopt(catalogue->set, named->shape, piece, named->name);
}

static gridfit_status gridfit_catalogue_add(void *context, gridfit_shape *shape) {
    gridfit_catalogue *catalogue = (gridfit_catalogue *)context;
    gridfit_named named = {shape, ""};
    if (shape->area != 4 && shape->area != 5) {
        (void)snprintf(named.name, sizeof named.name, "%d",
                       (int)gridfit_set_count(catalogue->set) + 1);
        return gridfit_catalogue_enter(catalogue, &named);
    }
    gridfit_letter_name(shape, catalogue->kind, named.name);
    int32_t at = catalogue->waiting++;
    for (; at > 0 && strcmp(catalogue->sorted[at - 1].name, named.name) > 0; at--) {
        catalogue->sorted[at] = catalogue->sorted[at - 1];
    }
    catalogue->sorted[at] = named;
    return GRIDFIT_OK;
}

gridfit_status gridfit_set_polyominoes(int32_t cells, uint32_t kind,
                                       const gridfit_allocator *allocator, gridfit_set **set) {
    if (!set) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_polyominoes_check(cells, GRIDFIT_MAX_POLYOMINO_SET, kind));
    gridfit_catalogue catalogue;
    GRIDFIT_ZERO(catalogue);
    catalogue.kind = kind;
    GRIDFIT_TRY(gridfit_set_create(allocator, &catalogue.set));
    gridfit_status status =
        gridfit_polyominoes_walk(cells, kind, allocator, gridfit_catalogue_add, &catalogue);
    for (int32_t i = 0; i < catalogue.waiting; i++) {
        if (status == GRIDFIT_OK) {
            status = gridfit_catalogue_enter(&catalogue, &catalogue.sorted[i]);
        } else {
            gridfit_shape_free(catalogue.sorted[i].shape);
        }
    }
    return gridfit_set_finish(status, catalogue.set, set);
}
