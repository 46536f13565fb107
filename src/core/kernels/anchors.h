/* These kernels measure and search the tiles of anchors that find/hints.c describes. */
#ifndef GRIDFIT_CORE_KERNELS_ANCHORS_H
#define GRIDFIT_CORE_KERNELS_ANCHORS_H

#include "core/kernels/sieve.h"

#define GRIDFIT_TOP_BITS 0x8080808080808080U

/* Gives a bit for each of 64 words, set if the low 7 bits of each of its bytes are at least that
 * byte of `heights`. */
GRIDFIT_KERNEL(uint64_t, at_least, const uint64_t *bounds, uint64_t heights);

/* Finds the first position among the `columns` of up to a tile's `rows` that passes the sieve's
 * probes. They come decoded, and repeated up to a whole round. */
GRIDFIT_KERNEL(bool, first_in_tile, gridfit_sieve *sieve, const gridfit_decoded *probes,
               const uint64_t *origin, int32_t rows, uint64_t columns, gridfit_cell *first);

/* Bounds half the height of the free rectangles of twice `half` columns that lie on a board of
 * `size` and are centred on a corner of a cell in the tile at `corner`. It looks no farther than
 * `most`. The board has the tables of `sieve`, and two strips or more of at least `most` rows.
 * `half` is 2 to 31. */
GRIDFIT_KERNEL(int32_t, tallest, const gridfit_sieve *sieve, gridfit_cell size, gridfit_cell corner,
               int32_t half, int32_t most);

#endif
