/* These kernels compute a fit map, which is the erosion of a board's free cells by a shape. They
 * work as a sieve on a tile of 16x64 positions, all of which start as candidates.
 *
 * Level k of a board marks each cell from which a run of 2^k cells to the right holds a taken one.
 * A probe is one such run of the shape. One shifted load from its level removes every position of
 * the tile at which that run is blocked. The probes run in rounds, and a tile is dropped after the
 * first round that leaves it empty. */
#ifndef GRIDFIT_CORE_KERNELS_SIEVE_H
#define GRIDFIT_CORE_KERNELS_SIEVE_H

#include "core/base/geometry.h"
#include "core/kernels/strips.h"

#define GRIDFIT_TILE_ROWS 16 /* a tile of positions is one strip wide and this many rows high */

#define GRIDFIT_TILE_VECTORS (GRIDFIT_TILE_ROWS / GRIDFIT_LANES) /* in a kernel */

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

/* Lanes of any width, full and then empty. A load from before the middle masks the first rows of a
 * tile or a band. */
#define GRIDFIT_FULL_BYTES (8 * (size_t)GRIDFIT_TILE_ROWS)
typedef union gridfit_row_masks {
    uint64_t of64[2 * GRIDFIT_FULL_BYTES / 8];
    uint32_t of32[2 * GRIDFIT_FULL_BYTES / 4];
    uint16_t of16[2 * GRIDFIT_FULL_BYTES / 2];
} gridfit_row_masks;
extern const gridfit_row_masks gridfit_full_then_empty;

/* The words of a tile in which the first `count` rows are full and the others empty. */
static inline const uint64_t *gridfit_first_rows(int32_t count) {
    return gridfit_full_then_empty.of64 + (GRIDFIT_TILE_ROWS - count);
}

/* A run of 2^level cells of a shape, by the row and the column at which it starts. */
typedef struct gridfit_probe {
    int32_t row;
    uint32_t run; /* 256 times the column, plus the level */
} gridfit_probe;

static inline gridfit_probe gridfit_probe_at(int32_t row, int32_t col, int32_t level) {
    const gridfit_probe probe = {row, (uint32_t)(256 * col + level)};
    return probe;
}

static inline int32_t gridfit_probe_col(gridfit_probe probe) {
    return (int32_t)(probe.run >> 8);
}

static inline int32_t gridfit_probe_level(gridfit_probe probe) {
    return (uint8_t)probe.run;
}

/* Probes before the first test for an empty tile. They empty most tiles of a crowded board. */
#define GRIDFIT_FIRST_ROUND 2

/* The most probes between two tests for an empty tile. */
#define GRIDFIT_ROUND 8

/* A probe as the kernels use it. */
typedef struct gridfit_decoded {
    ptrdiff_t offset;
    uint64_t shift;
} gridfit_decoded;

/* The most probes that are decoded ahead, on the stack. */
#define GRIDFIT_DECODED_MOST 512

/* A shape's core is a solid rectangle inside it, asked about in its top, middle and bottom rows.
 * These probes share their columns, so a whole tile's rows can be merged before a single shift.
 * That costs a third of a first round, and on a crowded board lets fewer tiles through. */
#define GRIDFIT_CORE_PROBES 3

/* Probes, and the tables of a board that they are put to. */
typedef struct gridfit_sieve {
    const uint64_t *tables; /* probe row 0, for position (0, 0) */
    ptrdiff_t stride, level_stride;
    const gridfit_probe *probes;
    const gridfit_probe *core; /* GRIDFIT_CORE_PROBES of them, or NULL */
    int32_t count;
    int32_t flip; /* -1 to read the probes' rows upside down, as ~row; else 0 */
    int64_t work; /* the kernels add the probes that they ran */
    gridfit_probe first[GRIDFIT_FIRST_ROUND]; /* only in a kernel's own copy */
} gridfit_sieve;

/* For positions whose bit 0 lies `shift` columns into a strip. */
GRIDFIT_INLINE gridfit_decoded gridfit_probe_decode(const gridfit_sieve *sieve, gridfit_probe probe,
                                                    uint32_t shift) {
    const uint64_t col = (probe.run >> 8) + shift;
    const gridfit_decoded decoded = {gridfit_probe_level(probe) * sieve->level_stride +
                                         (ptrdiff_t)(col >> 6) * sieve->stride +
                                         (probe.row ^ sieve->flip),
                                     col & 63};
    return decoded;
}

/* A kernel's own copy, which its stores cannot alias. A lone probe is repeated. */
static inline gridfit_sieve gridfit_sieve_copy(const gridfit_sieve *sieve) {
    gridfit_sieve own = *sieve;
    for (int32_t i = 0; i < GRIDFIT_FIRST_ROUND; i++) {
        own.first[i] = own.probes[gridfit_min(i, own.count - 1)];
    }
    return own;
}

/* Keeps the positions that pass every probe, in `count` rows of one strip. The candidates are
 * `columns` in each row, and with `refine` only those in `words`. True if any is left. */
GRIDFIT_KERNEL(bool, sift, gridfit_sieve *sieve, int32_t strip, int32_t row, int32_t count,
               uint64_t columns, bool refine, uint64_t *words);

/* Finds the first tile of an area, band by band, that has a position left. */
GRIDFIT_KERNEL(bool, seek, gridfit_sieve *sieve, gridfit_bounds area, gridfit_fit_tile *tile);

#endif
