/* The rules on the box. The search sees only the room inside the margin, lengthened by one gap so
 * that the last body may hang over; a crate is the caller's box around some of that room. Pages lie
 * one below another in a single tall room, with a wall between each two. */
#ifndef GRIDFIT_PACK_RULES_H
#define GRIDFIT_PACK_RULES_H

#include "gridfit/pack.h"
#include "pack/numbers.h"

/* A length that stands for no limit. */
#define GRIDFIT_FAR (1 << 29)

/* The area of a crate that the rules forbid. */
#define GRIDFIT_NO_CRATE INT64_MAX

typedef struct gridfit_crate {
    int64_t area; /* of all pages */
    int32_t rows, cols;
} gridfit_crate;

typedef struct gridfit_rules {
    int32_t least_rows, least_cols, most_rows, most_cols; /* of a crate */
    double aspect;
    uint32_t flags;
    int32_t gap, align;
    int32_t lead;                 /* from the crate's corner to the room's */
    int32_t extra;                /* a side of the crate less that of its room */
    int32_t room_rows, room_cols; /* of the largest crate, or of one page */
    int32_t pitch;                /* rows from one page to the next; 0 without pages */
    bool lenient;                 /* a crate may be twice as long as it is wide at no cost */
} gridfit_rules;

/* What some bodies ask of any room that is to hold them. */
typedef struct gridfit_needs {
    int64_t area;
    int32_t rows, cols;      /* for those that cannot turn on their side */
    int32_t shorter, longer; /* for those that can */
} gridfit_needs;

static inline gridfit_rules gridfit_rules_none(void) {
    gridfit_rules rules;
    GRIDFIT_ZERO(rules);
    rules.most_rows = rules.most_cols = rules.room_rows = rules.room_cols = GRIDFIT_FAR;
    rules.align = 1;
    return rules;
}

/* Leaves `pitch` and `lenient` for the caller to set. */
gridfit_status gridfit_rules_read(gridfit_rules *rules, const gridfit_pack_options *options);

/* The smallest crate around a room. It never shrinks as the room grows. */
gridfit_crate gridfit_rules_crate(const gridfit_rules *rules, int64_t rows, int32_t cols);

/* The fewest rows of room that needs allow at some width; above GRIDFIT_FAR if there are none. */
int64_t gridfit_rules_least_rows(const gridfit_rules *rules, const gridfit_needs *needs,
                                 int32_t cols);

/* The most rows of room at some width whose crate has at most `area`; 0 if there are none. */
int32_t gridfit_rules_most_rows(const gridfit_rules *rules, int64_t area, int32_t cols);

/* The narrowest room worth a look: any narrower one is too small, or gets the same crate. */
int32_t gridfit_rules_least_cols(const gridfit_rules *rules, const gridfit_needs *needs);

/* The smallest area of a crate that meets the needs, or GRIDFIT_NO_CRATE. */
int64_t gridfit_rules_bound(const gridfit_rules *rules, const gridfit_needs *needs);

/* What the heuristics minimise: the area, and up to a twentieth more for being far from square. */
int64_t gridfit_rules_cost(const gridfit_rules *rules, gridfit_crate crate);

/* The rows of the tallest room. */
static inline int32_t gridfit_rules_depth(const gridfit_rules *rules) {
    return rules->pitch ? GRIDFIT_FAR : rules->room_rows;
}

/* Whether `rows` rows from `row` down reach past the end of their page. */
static inline bool gridfit_rules_straddle(const gridfit_rules *rules, int32_t row, int32_t rows) {
    return rules->pitch && row % rules->pitch + rows > rules->room_rows;
}

/* Negative if `a` comes first: by area, then by the longer side, then by rows. */
static inline int64_t gridfit_crate_compare(gridfit_crate a, gridfit_crate b) {
    if (a.area != b.area) {
        return a.area < b.area ? -1 : 1;
    }
    const int32_t longer = gridfit_max(a.rows, a.cols) - gridfit_max(b.rows, b.cols);
    return longer ? longer : a.rows - b.rows;
}

#endif
