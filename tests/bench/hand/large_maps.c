/* Packing bytes into a large bitboard, and its fit maps. */
#include "bench/hand/bitboard.h"

#include <string.h>

/* A shape of so few cells is not worth an early exit, and gets eight vectors at a time instead. */
enum { FEW_CELLS = 8, VECTORS = 8, SWEEP_WORDS = 4 * VECTORS };

typedef struct mapped {
    bitboard board;
    uint64_t *fits, *scratch; /* the first has no words between its rows */
} mapped;

/* One multiplication gathers eight bytes of 0 or 1 into eight bits. */
static bitboard pack(grid taken) {
    const bitboard made = bitboard_new(taken.rows);
    for (int32_t row = 0; row < made.side; row++) {
        const uint8_t *from = grid_at(taken, row, 0);
        uint8_t *to = (uint8_t *)&made.open[row * made.stride];
        for (size_t i = 0; i < 8 * made.words; i++) {
            uint64_t bytes = 0;
            memcpy(&bytes, from + 8 * i, sizeof bytes);
            to[i] = (uint8_t) ~(bytes * 0x0102040810204080U >> 56);
        }
    }
    return made;
}

int64_t hand_pack_and_count(grid taken) {
    const bitboard board = pack(taken);
    int64_t count = (int64_t)board.side * board.side;
    for (size_t i = 0; i < board.side * board.stride; i++) {
        count -= __builtin_popcountll(board.open[i]);
    }
    free(board.open);
    return count;
}

static inline void sweep(const uint64_t *from, size_t stride, cell_list shape, uint64_t *to) {
    quad fits[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        fits[v] = ~(quad){0};
    }
    for (size_t i = 0; i < shape.count; i++) {
        for (size_t v = 0; v < VECTORS; v++) {
            fits[v] &= bitboard_free_at(from + 4 * v, stride, shape.cells[i]);
        }
    }
    for (size_t v = 0; v < VECTORS; v++) {
        *(quad *)(to + 4 * v) = fits[v];
    }
}

static void map_cells(void *context, const void *cells) {
    const mapped own = *(mapped *)context;
    const cell_list shape = *(const cell_list *)cells;
    const bool sweeps = shape.count <= FEW_CELLS && own.board.words % SWEEP_WORDS == 0;
    for (int32_t row = 0; row + shape.rows <= own.board.side; row++) {
        const uint64_t *from = &own.board.open[row * own.board.stride];
        uint64_t *to = &own.fits[row * own.board.words];
        for (size_t word = 0; sweeps && word < own.board.words; word += SWEEP_WORDS) {
            sweep(from + word, own.board.stride, shape, to + word);
        }
        for (size_t word = 0; !sweeps && word < own.board.words; word += 4) {
            *(quad *)(to + word) = bitboard_fits(from + word, own.board.stride, shape);
        }
    }
}

static int32_t least(int32_t first, int32_t second) {
    return first < second ? first : second;
}

/* A rectangle's map comes from ANDing the board with itself, at a shift that doubles each time:
 * first across, then down. */
static void map_rect(void *context, const void *cells) {
    const mapped own = *(mapped *)context;
    const cell_list shape = *(const cell_list *)cells;
    const size_t size = own.board.side * own.board.stride;
    uint64_t *words = memcpy(own.scratch, own.board.open, size * sizeof *words);
    for (int32_t done = 1; done < shape.cols;) {
        const int32_t shift = least(least(done, shape.cols - done), 63);
        for (size_t i = 0; i + 1 < size; i++) {
            words[i] &= words[i] >> shift | words[i + 1] << (64 - shift);
        }
        done += shift;
    }
    for (int32_t done = 1; done < shape.rows; done *= 2) {
        const size_t below = least(done, shape.rows - done) * own.board.stride;
        for (size_t i = 0; i + below < size; i++) {
            words[i] &= words[i + below];
        }
    }
    for (int32_t row = 0; row + shape.rows <= own.board.side; row++) {
        memcpy(&own.fits[row * own.board.words], &words[row * own.board.stride],
               own.board.words * sizeof *words);
    }
}

static bool fits_at(const void *context, int32_t row, int32_t col) {
    const mapped *own = context;
    return own->fits[row * own->board.words + col / 64] >> col % 64 & 1;
}

static void *board_new(grid taken) {
    const bitboard board = pack(taken);
    bench_keep(board.open, free);
    return BENCH_NEW(mapped, board, bench_alloc(board.side * board.words, sizeof(uint64_t)),
                     bench_alloc(board.side * board.stride, sizeof(uint64_t)));
}

static void *shape_new(grid mask) {
    const cell_list shape = cell_list_of(mask, 0);
    return bench_copy(&shape, sizeof shape);
}

/* bench_release frees the boards and the shapes. */
static void leave(void *object) {
    (void)object;
}

const placer hand_cell_mapper = {
    "bit rows, early exit", board_new, leave, shape_new, leave, map_cells, fits_at, NULL, NULL};
const placer hand_rect_mapper = {
    "bit rows, doubling", board_new, leave, shape_new, leave, map_rect, fits_at, NULL, NULL};
