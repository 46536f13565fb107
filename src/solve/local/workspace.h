/* A workspace is one thread's board, in coarse cells, with walls round a room and the items that
 * lie in it. Only gridfit_workspace_open and gridfit_workspace_reserve allocate. */
#ifndef GRIDFIT_SOLVE_LOCAL_WORKSPACE_H
#define GRIDFIT_SOLVE_LOCAL_WORKSPACE_H

#include "core/board/board.h"
#include "solve/local/solution.h"

#define GRIDFIT_SHORTLIST 12
#define GRIDFIT_MAX_LOOKAHEAD 256

/* A legal pose, and how good it is: the fraction of its footprint's halo that is taken there. */
typedef struct gridfit_candidate {
    int64_t score;
    gridfit_pose pose;
} gridfit_candidate;

/* The best candidates for the next of some copies of one footprint. */
typedef struct gridfit_shortlist {
    const gridfit_footprint *footprint;
    const uint32_t *items, *end; /* the copies that wait */
    int32_t depth;               /* how far below the usual it may look in construction */
    int32_t count;
    int64_t cut; /* the best score that found no room in the list, or INT64_MIN */
    gridfit_candidate candidates[GRIDFIT_SHORTLIST];
} gridfit_shortlist;

typedef struct gridfit_workspace {
    const gridfit_instance *instance;
    gridfit_meter *meter;
    uint64_t random;
    gridfit_solution best;  /* what this workspace has found */
    gridfit_solution trial; /* scratch for gridfit_workspace_offer */
    gridfit_solution saved; /* scratch for the search in hand */

    int32_t rows, cols;  /* of the room, in cells */
    gridfit_bounds room; /* on the board, like all that follows */
    gridfit_board *board;
    gridfit_pose *poses;
    gridfit_bounds *boxes; /* of the items that are placed */
    int64_t penalty;       /* summed over those that are not */

    uint32_t *waiting; /* scratch: room for every item */
    gridfit_shortlist *shortlists;
    gridfit_arena arena; /* for the next two, which depend on the size of the board */
    uint64_t *map;       /* scratch for a fit map */
    int32_t *skyline;    /* in construction: the row below the lowest box in each column */
} gridfit_workspace;

/* How gridfit_fill works. */
typedef struct gridfit_filling {
    gridfit_bounds within; /* where the items must lie */
    int32_t lookahead;     /* how many footprints compete for each turn */
    int32_t blink;         /* the chance in 256 of overlooking a pose */
    int64_t spare;         /* give up once the items with no place have more penalty than this */
    /* Filling from the top down prefers higher poses and looks little below the level of the
     * skyline, which spares the empty part of the room. It may `extend` its look downwards for an
     * item that needs it. */
    bool top_down, extend;
    int64_t skyline_sum; /* over the columns of `within` */
    int64_t contact;     /* of the items placed, each with those before it */
} gridfit_filling;

/* Takes the arrays from an arena, which the caller then looks at. A workspace must be closed. */
void gridfit_workspace_open(gridfit_workspace *workspace, const gridfit_instance *instance,
                            gridfit_arena *arena, uint64_t seed);
void gridfit_workspace_close(gridfit_workspace *workspace);

/* Makes the board large enough for a room of this many cells. A load must follow. */
gridfit_status gridfit_workspace_reserve(gridfit_workspace *workspace, int32_t rows, int32_t cols);

/* Starts afresh in a room that was reserved, with those items of a solution, which may be NULL,
 * that fit in it and end no lower than row `cut`. */
void gridfit_workspace_load(gridfit_workspace *workspace, int32_t rows, int32_t cols,
                            const gridfit_solution *solution, int32_t cut);

/* Writes the poses alone. */
void gridfit_workspace_save(const gridfit_workspace *workspace, gridfit_solution *solution);

/* Keeps what lies in the workspace as its best, if it is. */
void gridfit_workspace_offer(gridfit_workspace *workspace);

void gridfit_workspace_put(gridfit_workspace *workspace, uint32_t item, gridfit_pose pose);
void gridfit_workspace_lift(gridfit_workspace *workspace, uint32_t item);

static inline bool gridfit_workspace_holds(const gridfit_workspace *workspace, uint32_t item) {
    return workspace->poses[item].row != GRIDFIT_NOWHERE;
}

/* Lists in `waiting` the items from `begin` up to `end` that have no place; returns how many. */
uint32_t gridfit_workspace_list(gridfit_workspace *workspace, uint32_t begin, uint32_t end);

/* The taken coarse cells in the halo and the rim of a footprint at a legal pose, by their weights.
 */
int64_t gridfit_workspace_contact(const gridfit_workspace *workspace,
                                  const gridfit_footprint *footprint, gridfit_pose pose);

/* Renews a shortlist: all of it, or only for poses whose box meets `changed`. */
void gridfit_candidates_find(gridfit_workspace *workspace, const gridfit_filling *filling,
                             gridfit_shortlist *list, const gridfit_bounds *changed);

/* A filling that looks at every pose in `within` and never gives up. */
gridfit_filling gridfit_filling_of(gridfit_bounds within, int32_t lookahead);

/* Places as many of the items as it can, roughly in their order, each at its best candidate. */
void gridfit_fill(gridfit_workspace *workspace, gridfit_filling *filling, const uint32_t *items,
                  uint32_t count);

/* A part of the room, at random, that is quick to search and has space for a side of `least`. */
gridfit_bounds gridfit_workspace_window(gridfit_workspace *workspace, int32_t least);

/* Packs every item from nothing, in a reserved room, and offers what it finds. Returns about how
 * many rows they need at this width. */
int64_t gridfit_construct(gridfit_workspace *workspace, int32_t rows, int32_t cols,
                          int32_t lookahead);

/* Tries up to `steps` small changes to find room for the items that have none, and offers what it
 * finds. */
void gridfit_ruin_recreate(gridfit_workspace *workspace, int64_t steps);

/* Rows of zeros above and below each strip of `map`. */
#define GRIDFIT_MAP_RIM 3

#endif
