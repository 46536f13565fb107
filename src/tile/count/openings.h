/* The opening of a solution is the set of the first single pieces that the search lays. Each part
 * of a count owns some openings, and searches only the states that can lead to them. */
#ifndef GRIDFIT_TILE_COUNT_OPENINGS_H
#define GRIDFIT_TILE_COUNT_OPENINGS_H

#include "tile/model/puzzle.h"

/* A set of pieces is held as their bits in the first word of a state's counts. */
typedef struct gridfit_openings {
    uint64_t singles; /* the pieces of which an opening is made */
    int32_t length;   /* how many it has */
    uint64_t named;   /* the few of `singles` that decide who owns it */
    /* For each set of named pieces, the fewest that must be added to make one that the part owns.
     * It is NULL if the part owns all. */
    uint8_t *missing;
    uint32_t part, parts; /* its place among the parts that own the same openings */
} gridfit_openings;

/* About how many states a search with no memo would meet. */
typedef struct gridfit_census {
    int64_t states[64 + 1]; /* by how many of `singles` they have laid */
    int64_t total;
} gridfit_census;

/* Gives this call's part all openings, and returns whether they could be dealt out. The pivot
 * (jobs.c), if there is one, is in none. */
bool gridfit_openings_begin(gridfit_openings *openings, const gridfit_puzzle *puzzle,
                            const gridfit_kind_info *pivot);

/* Leaves the part only its own, unless the census speaks against it; false if the arena fails. */
bool gridfit_openings_deal(gridfit_openings *openings, const gridfit_census *census,
                           gridfit_arena *arena);

/* How many pieces of the opening are still to be laid. It is negative after that. */
static inline int32_t gridfit_openings_left(const gridfit_openings *openings, uint64_t counts) {
    return openings->missing ? openings->length - gridfit_popcount(counts & openings->singles) : -1;
}

/* Whether a part may go on to a state with these counts. */
static inline bool gridfit_openings_admit(const gridfit_openings *openings, uint64_t counts) {
    const int32_t left = gridfit_openings_left(openings, counts);
    return left < 0 || openings->missing[counts & openings->named] <= left;
}

#endif
