#include "bench/bench.h"
#include "bench/peers/peers.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void (*pygame_free)(pygame_mask *mask);
int (*pygame_overlap)(const pygame_mask *a, const pygame_mask *b, int col, int row);
void (*pygame_draw)(pygame_mask *a, const pygame_mask *b, int col, int row);
static pygame_mask *(*pygame_create)(int cols, int rows);
static void (*pygame_clear)(pygame_mask *mask);
static void (*pygame_convolve)(const pygame_mask *a, const pygame_mask *b, pygame_mask *output,
                               int col, int row);

static void bind(void *module, const char *name, void *function) {
    void *symbol = dlsym(module, name);
    bench_require(symbol != NULL, name);
    memcpy(function, &symbol, sizeof symbol);
}

void pygame_load(void) {
    bench_require(dlopen(LIBPYTHON, RTLD_NOW | RTLD_GLOBAL) != NULL, "cannot load " LIBPYTHON);
    void *module = dlopen(PYGAME_MASK, RTLD_NOW);
    bench_require(module != NULL, "cannot load " PYGAME_MASK);
    bind(module, "bitmask_create", &pygame_create);
    bind(module, "bitmask_free", &pygame_free);
    bind(module, "bitmask_clear", &pygame_clear);
    bind(module, "bitmask_overlap", &pygame_overlap);
    bind(module, "bitmask_draw", &pygame_draw);
    bind(module, "bitmask_convolve", &pygame_convolve);
}

static size_t word_index(const pygame_mask *mask, int32_t row, int32_t col) {
    return (size_t)(col / 64) * mask->rows + row;
}

static unsigned long word_at(const pygame_mask *mask, int32_t row, int32_t col) {
    const unsigned long *words = mask->words;
    return words[word_index(mask, row, col)];
}

pygame_mask *pygame_mask_of(grid cells) {
    pygame_mask *mask = pygame_create(cells.cols, cells.rows);
    unsigned long *words = mask->words;
    for (int32_t row = 0; row < cells.rows; row++) {
        for (int32_t col = 0; col < cells.cols; col++) {
            words[word_index(mask, row, col)] |= (unsigned long)*grid_at(cells, row, col)
                                                 << col % 64;
        }
    }
    return mask;
}

typedef struct pygame_board {
    pygame_mask *taken, *blocked;
} pygame_board;

static void *board_new(grid cells) {
    pygame_board *board = malloc(sizeof *board);
    *board = (pygame_board){pygame_mask_of(cells), pygame_create(cells.cols, cells.rows)};
    return board;
}

static void board_free(void *board) {
    pygame_free(((pygame_board *)board)->taken);
    pygame_free(((pygame_board *)board)->blocked);
    free(board);
}

static void *shape_new(grid cells) {
    return pygame_mask_of(cells);
}

static void shape_free(void *shape) {
    pygame_free(shape);
}

/* The output is cut down to the positions that keep the shape on the board. */
static void fit_map(void *board, const void *shape) {
    const pygame_board *own = board;
    const pygame_mask *mask = shape;
    own->blocked->rows = own->taken->rows - mask->rows + 1;
    own->blocked->cols = own->taken->cols - mask->cols + 1;
    pygame_clear(own->blocked);
    pygame_convolve(own->taken, mask, own->blocked, 1 - mask->cols, 1 - mask->rows);
}

static bool fits(const void *board, int32_t row, int32_t col) {
    return !(word_at(((const pygame_board *)board)->blocked, row, col) >> col % 64 & 1);
}

static bool first_by_map(void *board, const void *shape, gridfit_cell *position) {
    fit_map(board, shape);
    const pygame_mask *blocked = ((pygame_board *)board)->blocked;
    for (int32_t row = 0; row < blocked->rows; row++) {
        for (int32_t col = 0; col < blocked->cols; col += 64) {
            const unsigned long open = ~word_at(blocked, row, col);
            if (open && col + __builtin_ctzl(open) < blocked->cols) {
                *position = (gridfit_cell){row, col + __builtin_ctzl(open)};
                return true;
            }
        }
    }
    return false;
}

static bool first_by_loop(void *board, const void *shape, gridfit_cell *position) {
    const pygame_mask *taken = ((pygame_board *)board)->taken;
    const pygame_mask *mask = shape;
    for (int32_t row = 0; row + mask->rows <= taken->rows; row++) {
        for (int32_t col = 0; col + mask->cols <= taken->cols; col++) {
            if (!pygame_overlap(taken, mask, col, row)) {
                *position = (gridfit_cell){row, col};
                return true;
            }
        }
    }
    return false;
}

static void place(void *board, const void *shape, gridfit_cell position) {
    pygame_draw(((pygame_board *)board)->taken, shape, position.col, position.row);
}

const placer pygame_loop = {
    "pygame overlap loop", board_new, board_free, shape_new, shape_free, NULL, NULL,
    first_by_loop,         place};
const placer pygame_convolver = {"pygame convolve", board_new, board_free,   shape_new, shape_free,
                                 fit_map,           fits,      first_by_map, place};
