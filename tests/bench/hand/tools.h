/* What the hand-written peers share. */
#ifndef BENCH_HAND_TOOLS_H
#define BENCH_HAND_TOOLS_H

#include "bench/hand/hand.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* For a function whose flags are constant at each call, and must cost nothing. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Makes the compiler treat an object, and all other memory, as read and changed here. */
static inline void escape(const void *object) {
    __asm__ volatile("" : : "r"(object) : "memory");
}

/* Four words, at any word's address. */
typedef uint64_t quad __attribute__((vector_size(32), aligned(8), may_alias));

static inline quad quad_at(const uint64_t *words) {
    return *(const quad *)words;
}

static inline bool quad_any(quad words) {
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)words, (__m256i)words);
#else
    return (words[0] | words[1] | words[2] | words[3]) != 0;
#endif
}

/* A mask that is turned clockwise as it is read. */
typedef struct turned {
    const uint8_t *corner;
    int32_t rows, cols, down, right;
} turned;

static inline turned turned_of(grid mask, uint32_t turn) {
    const int32_t last = mask.rows * mask.cols - 1;
    const int32_t corner[] = {0, last + 1 - mask.cols, last, mask.cols - 1};
    const int32_t down[] = {mask.cols, 1, -mask.cols, -1};
    return (turned){mask.cells + corner[turn], turn % 2 ? mask.cols : mask.rows,
                    turn % 2 ? mask.rows : mask.cols, down[turn], down[(turn + 1) % 4]};
}

static inline uint32_t turned_get(turned mask, int32_t row, int32_t col) {
    return mask.corner[row * mask.down + col * mask.right];
}

/* Whether an orientation is allowed, and unlike every lower one that is. */
static inline bool is_distinct(grid mask, uint32_t allow, gridfit_orientation orientation) {
    return (grid_distinct(mask, allow) & GRIDFIT_ONLY(orientation)) != 0;
}

/* A shape as a list of its cells. Cells far apart rule out a position soonest, so the list starts
 * in a scattered order. */
typedef struct cell {
    int16_t row, col;
} cell;

typedef struct cell_list {
    int32_t rows, cols;
    size_t count;
    cell *cells;
} cell_list;

/* `room` holds as many cells as the mask's box. */
static inline cell_list cell_list_in(cell *room, turned mask) {
    enum { SCATTERED = 256 };
    size_t count = 0;
    for (int32_t row = 0; row < mask.rows; row++) {
        for (int32_t col = 0; col < mask.cols; col++) {
            if (turned_get(mask, row, col)) {
                room[count++] = (cell){(int16_t)row, (int16_t)col};
            }
        }
    }
    uint64_t random = 1;
    for (size_t i = 0; i < count && i < SCATTERED; i++) {
        random = random * 6364136223846793005U + 1;
        cell *other = &room[i + ((random >> 32) * (count - i) >> 32)];
        const cell swapped = *other;
        *other = room[i];
        room[i] = swapped;
    }
    return (cell_list){mask.rows, mask.cols, count, room};
}

static inline cell_list cell_list_of(grid mask, uint32_t turn) {
    return cell_list_in(bench_alloc((size_t)mask.rows * mask.cols, sizeof(cell)),
                        turned_of(mask, turn));
}

#endif
