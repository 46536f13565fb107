/* The kernels that add up windows. A lane is one unsigned integer of a vector, or of a table. */
#ifndef GRIDFIT_CORE_KERNELS_SUMS_H
#define GRIDFIT_CORE_KERNELS_SUMS_H

#include "core/base/real.h"
#include "core/kernels/dispatch.h"

/* A window sum as offsets into a table: the first `added` count as plus, the rest as minus. */
typedef struct gridfit_terms {
    const int32_t *offsets;
    int32_t added, count;
} gridfit_terms;

/* A chunk is the sums that are computed together, and takes this many bytes. */
#define GRIDFIT_CHUNK_BYTES 256

/* What to look for in a table whose rows are `stride` lanes apart. */
typedef struct gridfit_sum_query {
    const gridfit_terms *terms;
    ptrdiff_t stride;
    uint64_t bias, least; /* `bias` plus a sum must reach `least` */
    uint64_t rise;        /* unless 0, no sum exceeds the one above it by more */
    uint64_t *sums;       /* unless NULL, gets the chunk that is found */
} gridfit_sum_query;

/* How weights become lanes: how far `weight ^ flip` lies above `base`, or 0 if it lies below. */
typedef struct gridfit_loading {
    int32_t flip, base;
    int32_t count; /* weights in a row */
} gridfit_loading;

static inline uint32_t gridfit_weight_lane(const gridfit_loading *how, int32_t weight) {
    return (uint32_t)gridfit_max(weight ^ how->flip, how->base) - (uint32_t)how->base;
}

/* Window sums in unsigned lanes of one width, which wrap. */
typedef struct gridfit_lanes {
    /* Writes one row of a table: the weights as lanes, added to the lanes of `above`. */
    void (*load)(void *row, const void *above, const int32_t *weights, const gridfit_loading *how);
    /* Walks one chunk down `rows` rows, and returns the first that answers the query, or `rows`. */
    int32_t (*seek)(const gridfit_sum_query *query, const void *table, int32_t rows);
    /* Writes the sums of the chunks that hold `count` positions, each plus `offset`. */
    void (*write)(const gridfit_terms *terms, const void *table, int32_t count, uint64_t offset,
                  uint64_t *sums);
    /* Writes the sums of one chunk as lanes. */
    void (*keep)(const gridfit_terms *terms, const void *table, void *lanes);
} gridfit_lanes;

/* A double as an integer that compares as it does, and back. NaN is 0, below every number. */
static inline uint64_t gridfit_real_key(double real) {
    const uint64_t bits = gridfit_real_bits(real);
    if (gridfit_is_nan(real)) {
        return 0;
    }
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static inline double gridfit_key_real(uint64_t key) {
    return gridfit_bits_real(key >> 63 ? key << 1 >> 1 : ~key);
}

/* The kernels for lanes of 2^log_size bytes, up to 8. */
GRIDFIT_KERNEL(const gridfit_lanes *, lanes_of, int32_t log_size);

/* Copies `count` lanes of 2^from_log bytes, shifted down, into narrower ones of 1 or 2 bytes. */
GRIDFIT_KERNEL(void, narrow, void *to, int32_t to_log, const void *from, int32_t from_log,
               int32_t count, int32_t shift);

#define GRIDFIT_CACHE_LINE 64

/* Memory that will soon be needed. It is asked for a little at a time, amid other work. */
typedef struct gridfit_ahead {
    const unsigned char *next;
    ptrdiff_t bytes;
} gridfit_ahead;

GRIDFIT_INLINE void gridfit_ahead_fetch(gridfit_ahead *ahead, ptrdiff_t bytes) {
    if (ahead->bytes >= bytes) {
        GRIDFIT_UNROLL
        for (ptrdiff_t i = 0; i < bytes; i += GRIDFIT_CACHE_LINE) {
            GRIDFIT_PREFETCH(ahead->next + i);
        }
        ahead->next += bytes;
        ahead->bytes -= bytes;
    }
}

static inline void gridfit_ahead_fetch_all(gridfit_ahead ahead) {
    while (ahead.bytes >= GRIDFIT_CHUNK_BYTES) {
        gridfit_ahead_fetch(&ahead, GRIDFIT_CHUNK_BYTES);
    }
}

/* The changes to a running sum: two rows of `count` elements of `size` bytes. The sums take lanes
 * of 64 bits if they are `wide`, and else of 32. */
typedef struct gridfit_slide {
    const void *plus, *minus;
    int32_t size, count;
    bool wide;
} gridfit_slide;

/* One step down the columns: to = from + plus - minus. Elements are int32_t, or else uint8_t for
 * lanes of 32 bits and uint64_t for wide ones. For int32_t in lanes of 32 bits it returns how far
 * an element of the row `watched` lies above `base` at most, modulo 2^32. Else it returns 0. */
GRIDFIT_KERNEL(uint32_t, slide, void *to, const void *from, const gridfit_slide *slide,
               const void *watched, uint32_t base);

/* Along a row, in whole chunks: `start` plus the changes up to each lane. Elements are lanes.
 * Returns the largest sum. */
GRIDFIT_KERNEL(uint64_t, sum_across, void *row, const gridfit_slide *slide, uint64_t start,
               gridfit_ahead ahead);

/* A bit for each of up to 64 sums, set if it reaches `least`. */
GRIDFIT_KERNEL(uint64_t, reaching, const uint64_t *sums, int32_t count, uint64_t least);

/* There are six trominoes. Their sums are taken in whole vectors, and kept for a word of rows. */
#define GRIDFIT_STEMS 6
#define GRIDFIT_STEM_LANES 32
#define GRIDFIT_STEM_ROWS 64

/* The largest sum of each tromino whose middle lies in the second of three rows. The neighbours are
 * up and down, left and right, up and left, up and right, down and left, and down and right. The
 * lanes have 1 or 2 bytes, and `count` is a multiple of GRIDFIT_STEM_LANES. The peaks are written
 * GRIDFIT_STEM_ROWS apart. */
GRIDFIT_KERNEL(void, stem_peaks, const void *const rows[3], int32_t log_size, int32_t count,
               uint16_t *peaks);

/* Adds a staged row for each cell of a shape, at `count` positions: doubles if they are `real`, and
 * else int32_t into int64_t. Rows of zeros must follow, up to GRIDFIT_DIRECT_CELLS, which is
 * about where a table becomes quicker than plain additions. */
#define GRIDFIT_ROWS_AT_ONCE 5
#define GRIDFIT_DIRECT_CELLS 25
GRIDFIT_KERNEL(void, add_rows, const void *const *rows, int32_t cells, bool real, int32_t count,
               void *sums);

/* The same for any doubles, correctly rounded. A sum whose rounding is in doubt is written as
 * infinity. Returns whether there is one. It is quicker with a `largest` other than 0: a magnitude
 * under 2^1000 that no weight exceeds, and that is at most 2^40 times each weight but 0. */
GRIDFIT_KERNEL(bool, add_compensated, const void *const *rows, int32_t cells, double largest,
               int32_t count, double *sums);

#endif
