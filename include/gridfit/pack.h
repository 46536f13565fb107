/* The smallest box, or the fewest pages, for many pieces. */
#ifndef GRIDFIT_PACK_H
#define GRIDFIT_PACK_H

#include "gridfit/budget.h"
#include "gridfit/result.h"
#include "gridfit/set.h"

GRIDFIT_BEGIN_C

/* Flags of gridfit_pack_options, ORed together. */
enum {
    GRIDFIT_PACK_POWER_OF_TWO = 1, /* both sides of the box are powers of two */
    GRIDFIT_PACK_PAGES = 2,        /* as many pages of `rows` x `cols` as it takes */
    GRIDFIT_PACK_FILL_HOLES = 4,   /* nothing is put in the holes of a piece */
    GRIDFIT_PACK_BOXES = 8         /* nothing is put in the bounding box of a piece */
};

/* The box includes its margin, and obeys every rule that is given. Rules that no box can obey,
 * such as `cols` above `max_cols`, are GRIDFIT_ERROR_ARGUMENT. */
typedef struct gridfit_pack_options {
    uint32_t size;
    uint32_t allow; /* orientations of pieces that name none; 0: as given */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for the result and scratch */
    uint64_t seed;
    double max_aspect;          /* longer side / shorter side at most; 1: square; 0: any */
    int32_t rows, cols;         /* exactly this many; 0: as few as possible */
    int32_t max_rows, max_cols; /* at most this many; 0: any */
    int32_t gap;                /* free cells between two pieces, diagonals included */
    int32_t margin;             /* free cells between a piece and the edge */
    int32_t align;              /* the row and col of each pose are multiples of this; 0 is 1 */
    uint32_t flags;
} gridfit_pack_options;
#define GRIDFIT_PACK_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_pack_options, __VA_ARGS__)

/* Packs every copy of every piece into as small a box as it can find, or onto as few pages. Boxes
 * compare by area, then by the longer side, then by rows. Each piece has `least` equal to `most`.
 *
 * If the budget sets neither seconds nor work, the answer is a fast one. Otherwise the search goes
 * on until it is stopped or has proven that no area is smaller, and returns the best that it found.
 * It passes through the fast answer, and never returns a larger area once it has. Whenever it
 * stops, every copy is placed if the box has no limit and the memory holds their poses.
 * The `best` of the progress callback is the area so far, or 0 while a copy has no place. Two
 * copies are searched exactly, and a few small ones as far as the budget allows. Other searches
 * stay near a square unless a rule or a clear gain leads elsewhere. The result is the same on every
 * platform for one version, seed, work limit and thread count, unless the budget sets seconds or
 * its callback stops it.
 *
 * There is a result with each of these statuses. It lists each copy once, as placed or as unplaced,
 * in the order of the pieces, and it has no page if nothing is placed.
 *   GRIDFIT_OK       Every copy is placed. The result has a proof if no area is smaller.
 *   GRIDFIT_NO_FIT   The rules leave no room for them all, and the result's proof says why.
 *   GRIDFIT_STOPPED  No room was found for them all, though there may be some.
 * GRIDFIT_ERROR_LIMIT if the copies, or the box or all pages together, are past the limits. */
GRIDFIT_API gridfit_status gridfit_pack(const gridfit_piece *pieces, size_t count,
                                        const gridfit_pack_options *options,
                                        gridfit_result **result);

GRIDFIT_END_C
#endif
