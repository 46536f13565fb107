/* A tray is one thread's board, in grains, with walls round a room and the items that lie in it.
 * Only gridfit_tray_open and gridfit_tray_reserve allocate. */
#ifndef GRIDFIT_SOLVE_LOCAL_WORKSPACE_H
#define GRIDFIT_SOLVE_LOCAL_WORKSPACE_H

#include "core/board/board.h"
#include "solve/local/solution.h"

#define GRIDFIT_SHORTLIST 12
#define GRIDFIT_MAX_LOOKAHEAD 256

/* A legal pose, and how good it is: the fraction of its body's halo that is taken there. */
typedef struct gridfit_spot {
    int64_t score;
    gridfit_pose pose;
} gridfit_spot;

/* The best spots for the next of some copies of one body. */
typedef struct gridfit_shortlist {
    const gridfit_body *body;
    const uint32_t *items, *end; /* the copies that wait */
    int32_t depth;               /* how far below the usual it may look while pouring */
    int32_t count;
    int64_t cut; /* the best score that found no room in the list, or INT64_MIN */
    gridfit_spot spots[GRIDFIT_SHORTLIST];
} gridfit_shortlist;

typedef struct gridfit_tray {
    const gridfit_cargo *cargo;
    gridfit_meter *meter;
    uint64_t random;
    gridfit_draft best;  /* what this tray has found */
    gridfit_draft trial; /* scratch for gridfit_tray_offer */
    gridfit_draft saved; /* scratch for the search in hand */

    int32_t rows, cols;  /* of the room, in cells */
    gridfit_bounds room; /* on the board, like all that follows */
    gridfit_board *board;
    gridfit_pose *poses;
    gridfit_bounds *boxes; /* of the items that are placed */
    int64_t lost;          /* the worth of those that are not */

    uint32_t *waiting; /* scratch: room for every item */
    gridfit_shortlist *shortlists;
    gridfit_arena arena; /* for the next two, which depend on the size of the board */
    uint64_t *map;       /* scratch for a fit map */
    int32_t *sky;        /* while pouring: the row below the lowest box in each column */
} gridfit_tray;

/* How gridfit_tray_fill works. */
typedef struct gridfit_filling {
    gridfit_bounds within; /* where the items must lie */
    int32_t lookahead;     /* how many bodies compete for each turn */
    int32_t blink;         /* the chance in 256 of overlooking a pose */
    int64_t spare;         /* give up once more worth than this has found no place */
    /* Pouring prefers higher poses and looks little below the level of the sky, which spares the
     * empty part of the room. Digging looks further down for an item that needs it. */
    bool pour, dig;
    int64_t sky_sum; /* over the columns of `within` */
    int64_t contact; /* of the items placed, each with those before it */
} gridfit_filling;

/* Takes the arrays from an arena, which the caller then looks at. A tray must be closed. */
void gridfit_tray_open(gridfit_tray *tray, const gridfit_cargo *cargo, gridfit_arena *arena,
                       uint64_t seed);
void gridfit_tray_close(gridfit_tray *tray);

/* Makes the board large enough for a room of this many cells. A load must follow. */
gridfit_status gridfit_tray_reserve(gridfit_tray *tray, int32_t rows, int32_t cols);

/* Starts afresh in a room that was reserved, with those items of a draft, which may be NULL, that
 * fit in it and end no lower than row `cut`. */
void gridfit_tray_load(gridfit_tray *tray, int32_t rows, int32_t cols, const gridfit_draft *draft,
                       int32_t cut);

/* Writes the poses alone. */
void gridfit_tray_save(const gridfit_tray *tray, gridfit_draft *draft);

/* Keeps what lies on the tray as its best, if it is. */
void gridfit_tray_offer(gridfit_tray *tray);

void gridfit_tray_put(gridfit_tray *tray, uint32_t item, gridfit_pose pose);
void gridfit_tray_lift(gridfit_tray *tray, uint32_t item);

static inline bool gridfit_tray_holds(const gridfit_tray *tray, uint32_t item) {
    return tray->poses[item].row != GRIDFIT_NOWHERE;
}

/* Lists in `waiting` the items from `begin` up to `end` that have no place; returns how many. */
uint32_t gridfit_tray_list(gridfit_tray *tray, uint32_t begin, uint32_t end);

/* The taken grains in the halo and the rim of a body at a legal pose, by their weights. */
int64_t gridfit_tray_contact(const gridfit_tray *tray, const gridfit_body *body, gridfit_pose pose);

/* Renews a shortlist: all of it, or only for poses whose box meets `changed`. */
void gridfit_tray_scan(gridfit_tray *tray, const gridfit_filling *filling, gridfit_shortlist *list,
                       const gridfit_bounds *changed);

/* A filling with no blinking, pouring or giving up. */
gridfit_filling gridfit_filling_of(gridfit_bounds within, int32_t lookahead);

/* Places as many of the items as it can, roughly in their order, each at its best spot. */
void gridfit_tray_fill(gridfit_tray *tray, gridfit_filling *filling, const uint32_t *items,
                       uint32_t count);

/* A part of the room, at random, that is quick to search and has space for a side of `least`. */
gridfit_bounds gridfit_tray_window(gridfit_tray *tray, int32_t least);

/* Packs every item from nothing, in a reserved room, and offers what it finds. Returns about how
 * many rows they need at this width. */
int64_t gridfit_tray_pour(gridfit_tray *tray, int32_t rows, int32_t cols, int32_t lookahead);

/* Tries up to `steps` small changes to find room for the items that have none, and offers what it
 * finds. */
void gridfit_tray_shake(gridfit_tray *tray, int64_t steps);

/* Rows of zeros above and below each strip of `map`. */
#define GRIDFIT_MAP_RIM 3

#endif
