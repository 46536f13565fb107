/* What searches have learned, in the form in which a board or a layout keeps it. The searches
 * themselves are in find/resume.c, find/hints.c and find/place_best.c. */
#ifndef GRIDFIT_CORE_BOARD_LEARNED_H
#define GRIDFIT_CORE_BOARD_LEARNED_H

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "gridfit/find.h"

/* A search that has missed more frees than this starts afresh. */
#define GRIDFIT_FREES_KEPT 32

/* A log of where cells were freed. Only the count starts from zero. */
typedef struct gridfit_frees {
    uint64_t count;
    gridfit_bounds last[GRIDFIT_FREES_KEPT]; /* entry n is at n modulo their number */
} gridfit_frees;

static inline void gridfit_frees_note(gridfit_frees *frees, gridfit_bounds cells) {
    frees->last[frees->count++ % GRIDFIT_FREES_KEPT] = cells;
}

/* Which poses are legal, with no padding. */
typedef struct gridfit_constraints {
    gridfit_bounds area;
    int32_t gap, align;
} gridfit_constraints;

/* Those rules and an order, with no padding. */
typedef struct gridfit_question {
    gridfit_constraints rules;
    uint32_t distinct, order, corner;
    gridfit_point target;
    uint32_t row_weight, col_weight;
} gridfit_question;

/* Where a pose comes in an order: the lower the better. */
typedef struct gridfit_rank {
    uint64_t score;
    uint64_t tie; /* orientation, row and col */
} gridfit_rank;

typedef struct gridfit_region {
    gridfit_rank rank; /* no pose that was legal when it was ranked comes before this */
    gridfit_bounds positions;
    gridfit_pose best; /* as last searched; the orientation is always that of the region */
    uint64_t searched; /* the value of `asked` then, or 0 */
} gridfit_region;

/* Where the searches for one shape ended. */
typedef struct gridfit_resume {
    const gridfit_frees *frees; /* of the board or layout that keeps it */
    int32_t gap;                /* how far from a freed cell another may have become usable */

    /* For first fit: in each orientation, no legal position comes before the mark. */
    gridfit_cell marks[GRIDFIT_ORIENTATIONS];
    uint64_t marks_frees; /* the frees that the marks allow for */

    /* For the last other question: a heap of regions that hold all the legal poses. */
    gridfit_question question;
    uint64_t asked; /* how often in a row */
    gridfit_region *regions;
    size_t count, capacity;
    uint64_t regions_frees; /* the frees that the regions allow for */
    int64_t reopened;       /* the size of the regions that were added for those */
} gridfit_resume;

static inline void gridfit_resume_release(const gridfit_resume *resume,
                                          const gridfit_allocator *allocator) {
    GRIDFIT_DELETE(allocator, gridfit_region, resume->regions, resume->capacity);
}

#define GRIDFIT_SLOT_WORDS 64

/* A shape of up to that many words, and the searches for it under some rules. */
typedef struct gridfit_slot {
    int32_t rows, cols;
    gridfit_constraints rules;
    gridfit_resume resume;
    uint64_t words[GRIDFIT_SLOT_WORDS];
} gridfit_slot;

#define GRIDFIT_MOST_SLOTS 64

/* The head of a board's slots. */
typedef struct gridfit_slots {
    int32_t used, next;
    uint8_t tags[GRIDFIT_MOST_SLOTS]; /* a hash of the shape in each */
    gridfit_frees frees;
} gridfit_slots;

/* The hints of a board. If it has slots, their head follows this in its block, then the slots, and
 * then the tile bounds. */
typedef struct gridfit_hints {
    gridfit_bounds changed; /* holds the cells that changed since the hints were last true */
    int64_t taken;          /* the board's count at that time */
    int64_t unpaid; /* what it would cost to measure the tiles, less what searches have spent */

    gridfit_board *grown; /* the board with its cells grown by `gap`, unless that is 0 */
    int32_t gap;
    bool grown_freed;         /* some of the cells in `not_grown` were freed */
    gridfit_bounds not_grown; /* holds the changes that `grown` does not show yet */
    int64_t rent;             /* the work of the searches that had to do without it */

    uint64_t *contacts; /* the block of find/contact.c */
    size_t contact_words;
    gridfit_bounds not_counted; /* holds the changes that it does not show yet */
} gridfit_hints;

static inline gridfit_slots *gridfit_hints_slots(gridfit_hints *hints) {
    return (gridfit_slots *)(void *)(hints + 1);
}

static inline gridfit_slot *gridfit_hints_slot(gridfit_hints *hints, int32_t index) {
    return (gridfit_slot *)(void *)(gridfit_hints_slots(hints) + 1) + index;
}

#endif
