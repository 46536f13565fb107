/* The inner loops, behind one table for each instruction set. Every table gives the same bits.
 *
 * Grids of bits are stored in strips: a strip is 64 columns wide and holds one word for each row,
 * with column c in bit c % 64. A vector therefore holds neighbouring rows, so narrow boards use
 * every lane, and the positions tested together form a compact tile that dies early as a whole. */
#ifndef GRIDFIT_CORE_KERNELS_KERNELS_H
#define GRIDFIT_CORE_KERNELS_KERNELS_H

#include "core/base/bounds.h"
#include "core/base/real.h"

#define GRIDFIT_STRIP 64     /* columns of a strip */
#define GRIDFIT_TILE_ROWS 16 /* a tile of positions is one strip wide and this many rows high */
#define GRIDFIT_LEVELS 7     /* a board has tables for runs of 1, 2, 4 ... 64 cells */

/* Words that the fit kernels may read past the rows asked for: the rest of a tile, or for a single
 * row the rest of a vector. */
static inline int32_t gridfit_overread(int32_t rows) {
    return rows > 1 ? GRIDFIT_TILE_ROWS - 1 : 3;
}

/* The legal positions in up to GRIDFIT_TILE_ROWS rows of one strip. */
typedef struct gridfit_fit_tile {
    int32_t row, strip, rows;
    uint64_t words[GRIDFIT_TILE_ROWS];
} gridfit_fit_tile;

/* The words of a tile in which the first `count` rows are full and the others empty. */
static inline const uint64_t *gridfit_first_rows(int32_t count) {
    static const uint64_t full_then_empty[2 * GRIDFIT_TILE_ROWS] = {
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return full_then_empty + (GRIDFIT_TILE_ROWS - count);
}

/* 64 columns of a grid from any column on: parts of two strips, with what is outside masked off. */
typedef struct gridfit_slice {
    const uint64_t *low, *high;
    uint64_t mask;
    int32_t shift; /* 0 to 63 */
} gridfit_slice;

static inline uint64_t gridfit_slice_word(const gridfit_slice *slice, int32_t row) {
    const uint64_t high = slice->high[row] << 1 << (63 - slice->shift);
    return ((slice->low[row] >> slice->shift) | high) & slice->mask;
}

/* One question that a shape asks of a board: are 2^level cells free from this offset on? */
typedef struct gridfit_probe {
    int32_t row;
    uint16_t strip;
    uint8_t shift;
    uint8_t level;
} gridfit_probe;

/* Probes before the first test for an empty tile. On a crowded board most tiles die of these. */
#define GRIDFIT_FIRST_ROUND 2

/* Probes, and the tables of a board that they are put to. */
typedef struct gridfit_sieve {
    const uint64_t *tables; /* probe row 0, for position (0, 0) */
    ptrdiff_t stride, level_stride;
    const gridfit_probe *probes;
    int32_t count;
    int32_t flip; /* -1 to read the probes' rows upside down, as ~row; else 0 */
    int64_t work; /* the kernels add the probes that they ran */
    gridfit_probe first[GRIDFIT_FIRST_ROUND]; /* only in a kernel's own copy */
} gridfit_sieve;

/* A kernel's own copy, which its stores cannot alias. A lone probe is repeated. */
static inline gridfit_sieve gridfit_sieve_copy(const gridfit_sieve *sieve) {
    gridfit_sieve own = *sieve;
    for (int32_t i = 0; i < GRIDFIT_FIRST_ROUND; i++) {
        own.first[i] = own.probes[gridfit_min(i, own.count - 1)];
    }
    return own;
}

/* A window sum as offsets into a table: the first `added` count as plus, the rest as minus. */
typedef struct gridfit_terms {
    const int32_t *offsets;
    int32_t added, count;
} gridfit_terms;

/* Bytes of sums that are computed together: a chunk. */
#define GRIDFIT_CHUNK_BYTES 256

/* Walks one chunk down `rows` rows of a table that are `stride` lanes apart, and returns the first
 * in which `bias` plus a sum reaches `least`, or `rows`. `sums`, unless NULL, gets that row. */
typedef int32_t (*gridfit_sum_seeker)(const gridfit_terms *terms, const void *table,
                                      ptrdiff_t stride, int32_t rows, uint64_t bias, uint64_t least,
                                      uint64_t *sums);

/* How weights become lanes: how far `weight ^ flip` lies above `base`, or 0 if it lies below. With
 * `across`, these are summed from the left. */
typedef struct gridfit_loading {
    int32_t flip, base;
    bool across;
    int32_t count; /* weights in a row */
    int32_t width; /* lanes in a row: past the weights, each counts as 0 */
} gridfit_loading;

static inline uint32_t gridfit_weight_lane(const gridfit_loading *how, int32_t weight) {
    return (uint32_t)gridfit_max(weight ^ how->flip, how->base) - (uint32_t)how->base;
}

/* Window sums in unsigned lanes of one width, which wrap. */
typedef struct gridfit_lanes {
    /* Writes one row of a table: the weights as lanes, added to the lanes of `above`. */
    void (*load)(void *row, const void *above, const int32_t *weights, const gridfit_loading *how);
    /* narrow[i] = wide[i] >> shift, into lanes of 8 bits ([0]) or 16 bits ([1]). */
    void (*narrow[2])(void *narrow, const void *wide, size_t count, int32_t shift);
    gridfit_sum_seeker seek;
} gridfit_lanes;

/* A double as an integer that compares as it does, and back. NaN is 0, below every number. */
static inline uint64_t gridfit_real_key(double real) {
    const uint64_t bits = gridfit_real_bits(real);
    return gridfit_is_nan(real) ? 0 : bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static inline double gridfit_key_real(uint64_t key) {
    return gridfit_bits_real(key >> 63 ? key << 1 >> 1 : ~key);
}

typedef struct gridfit_kernels {
    const char *name;

    /* Whether `count` rows of a slice share a bit with `words`, and how many they share. */
    bool (*meets)(const uint64_t *low, const uint64_t *high, uint64_t mask, int32_t shift,
                  const uint64_t *words, int32_t count); /* the slice in registers */
    int64_t (*shared)(const gridfit_slice *slice, const uint64_t *words, int32_t count);
    int64_t (*popcount)(const uint64_t *words, size_t count);
    /* Sets the slice's bits in `words`, or clears them. */
    void (*paint)(const gridfit_slice *slice, uint64_t *words, int32_t count, bool set);
    /* Derives levels 1 and up of one strip from its level 0 and all levels of the strip to its
     * right, which is NULL at the edge. */
    void (*index)(uint64_t *strip, const uint64_t *right, ptrdiff_t level_stride, int32_t count);

    /* Keeps the positions that pass every probe, in `count` rows of one strip. The candidates are
     * `columns` in each row, and with `refine` only those in `words`. True if any is left. */
    bool (*sift)(gridfit_sieve *sieve, int32_t strip, int32_t row, int32_t count, uint64_t columns,
                 bool refine, uint64_t *words);
    /* Finds the first tile of an area, band by band, that has a position left. */
    bool (*seek)(gridfit_sieve *sieve, gridfit_bounds area, gridfit_fit_tile *tile);

    /* Widens range[0]..range[1] to hold `count` weights. */
    void (*range)(const int32_t *weights, int32_t count, int32_t range[2]);
    const gridfit_lanes *lanes[4]; /* of 1, 2, 4 and 8 bytes */
    /* Adds doubles in the order of the terms. `least` and `sums` are keys; `bias` is unused. */
    gridfit_sum_seeker seek_reals;
} gridfit_kernels;

const gridfit_kernels *gridfit_kernels_portable(void);
const gridfit_kernels *gridfit_kernels_vector(void); /* NULL if this CPU has none */

/* The table in use. */
const gridfit_kernels *gridfit_kernels_get(void);

#endif
