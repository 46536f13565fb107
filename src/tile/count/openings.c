/* Parts share no memo, so a state that two of them reach is searched twice. The many ways to a
 * state differ in where the pieces lie and in their order, but all use the same pieces. So parts
 * are told apart by which pieces come first: all ways to a state at the end of an opening then lie
 * in one part, whose memo merges them as that of the whole count would.
 *
 * The states before that end are searched by each part that they can lead to. That costs least if
 * the openings of a part have many pieces in common, so they are dealt out in runs, in numerical
 * order. Where it would still cost much, the opening is shorter, or there is none. */
#include "tile/count/openings.h"

#include "tile/count/one_word.h"

/* A shorter opening merges too little to make up for its uneven parts. */
#define GRIDFIT_OPENING_LEAST 5
/* With each piece of the opening that is yet to come, a state leads to about so many times as many
 * parts, up to MOST. What they repeat may be 1 / PART of the whole search, which is about what
 * they would lose without openings. */
#define GRIDFIT_OPENING_SPREAD 4
#define GRIDFIT_OPENING_SPREAD_MOST 1024
#define GRIDFIT_OPENING_REPEATED_PART 2
/* The named pieces are the single ones within so many bits of the counts. More would cut finer,
 * but each doubles the time to deal them out. */
#define GRIDFIT_OPENING_BITS 14
/* Sets differ greatly in their work, so a part has at least so many. Where parts are few, each
 * takes several runs, of about so many in all. */
#define GRIDFIT_OPENING_SETS_EACH 4
#define GRIDFIT_OPENING_RUNS 256

bool gridfit_openings_begin(gridfit_openings *openings, const gridfit_puzzle *puzzle,
                            const gridfit_kind_info *pivot) {
    GRIDFIT_ZERO(*openings);
    openings->part = puzzle->tiling->options.part;
    openings->parts = puzzle->tiling->options.parts;
    for (uint32_t i = 0; i < puzzle->kind_count && openings->parts > 1; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[i];
        if (kind != pivot && kind->word == 0 && gridfit_kind_is_single(kind)) {
            openings->singles |= kind->unit;
        }
    }
    openings->named = openings->singles & gridfit_bits_below(GRIDFIT_OPENING_BITS);
    /* Half of the pieces make the most sets. The endgame does not look at the openings. */
    const int32_t pieces = gridfit_popcount(openings->singles);
    openings->length = gridfit_min(pieces / 2, pieces - gridfit_endgame_pieces(puzzle));
    return openings->length >= GRIDFIT_OPENING_LEAST;
}

/* Whether the parts would together repeat little of the search. */
static bool gridfit_openings_are_cheap(const gridfit_openings *openings,
                                       const gridfit_census *census) {
    const int64_t most = gridfit_min64(openings->parts, GRIDFIT_OPENING_SPREAD_MOST);
    int64_t times = 1;
    int64_t repeated = 0;
    for (int32_t laid = openings->length; laid >= 0; laid--) {
        times = gridfit_min64(times * GRIDFIT_OPENING_SPREAD, most);
        repeated += census->states[laid] * (times - 1);
    }
    return repeated <= census->total / GRIDFIT_OPENING_REPEATED_PART;
}

/* Whether some opening has just these of the named pieces. */
static bool gridfit_openings_have(const gridfit_openings *openings, uint64_t set) {
    const int32_t others = openings->length - gridfit_popcount(set);
    return (set & ~openings->named) == 0 && others >= 0 &&
           others <= gridfit_popcount(openings->singles & ~openings->named);
}

/* Gives a set of named pieces to the part, which then admits each subset. */
static void gridfit_openings_own(gridfit_openings *openings, uint64_t set) {
    uint64_t subset = set;
    do {
        uint8_t *missing = &openings->missing[subset];
        *missing = (uint8_t)gridfit_min(*missing, gridfit_popcount(set ^ subset));
        subset = (subset - 1) & set;
    } while (subset != set);
}

bool gridfit_openings_deal(gridfit_openings *openings, const gridfit_census *census,
                           gridfit_arena *arena) {
    while (!gridfit_openings_are_cheap(openings, census)) {
        if (--openings->length < GRIDFIT_OPENING_LEAST) {
            return true;
        }
    }
    uint32_t sets = 0;
    for (uint32_t set = 0; set <= openings->named; set++) {
        sets += gridfit_openings_have(openings, set);
    }
    /* Where the sets are too few to go round, several parts make one owner. */
    const uint32_t owners =
        (uint32_t)gridfit_clamp64(sets / GRIDFIT_OPENING_SETS_EACH, 1, openings->parts);
    const uint32_t owner = openings->part % owners;
    openings->part /= owners;
    openings->parts = (openings->parts - owner + owners - 1) / owners;
    openings->missing = GRIDFIT_TAKE(arena, uint8_t, openings->named + 1);
    if (!openings->missing) {
        return false;
    }
    memset(openings->missing, UINT8_MAX, (size_t)openings->named + 1);
    const uint32_t runs = owners * (1 + GRIDFIT_OPENING_RUNS / owners);
    for (uint32_t set = 0, dealt = 0; dealt < sets; set++) {
        if (gridfit_openings_have(openings, set) && dealt++ * runs / sets % owners == owner) {
            gridfit_openings_own(openings, set);
        }
    }
    return true;
}
