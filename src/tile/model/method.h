/* A method is one way to look for a solution, a better solution or a proof. It can pause, so that
 * others have a turn; schedule.c decides which methods run. What a method does depends on its seed
 * and on the work that it has had, and never on the clock. */
#ifndef GRIDFIT_TILE_MODEL_METHOD_H
#define GRIDFIT_TILE_MODEL_METHOD_H

#include "tile/model/incumbent.h"
#include "tile/model/puzzle.h"

/* The methods, as the bits of a set. In a round, they take their turns in this order. */
enum {
    /* These look for one solution, and are closed as soon as there is one. */
    GRIDFIT_BY_GREEDY = 1 << 0,
    GRIDFIT_BY_CELLS = 1 << 1,
    GRIDFIT_BY_COPIES = 1 << 2,
    GRIDFIT_BY_RESTARTS = 1 << 3,
    GRIDFIT_BY_REPAIR = 1 << 4,
    GRIDFIT_BY_CHAINS = 1 << 5,
    GRIDFIT_BY_LOCAL_SEARCH = 1 << 6,
    GRIDFIT_BY_BRICKS = 1 << 7,
    GRIDFIT_BY_RECTANGLES = 1 << 8,
    GRIDFIT_BY_FINDING = (1 << 9) - 1,
    /* These look for the best one. */
    GRIDFIT_BY_WINDOWS = 1 << 9,
    GRIDFIT_BY_LATTICES = 1 << 10,
    GRIDFIT_BY_BRANCH_BOUND = 1 << 11,
    GRIDFIT_BY_LOCAL_BEST = 1 << 12,
    GRIDFIT_BY_SUBSETS = 1 << 13,
    GRIDFIT_BY_NEIGHBOURHOOD = 1 << 14,
    GRIDFIT_BY_WINDOW_SEARCH = 1 << 15,
    GRIDFIT_BY_LISTING = 1 << 16,
    GRIDFIT_BY_PRICED_DFS = 1 << 17, /* This takes no turns: it is a part of every tree. */
    /* This is the search by cells in a count with a small limit. */
    GRIDFIT_BY_COUNT = 1 << 18,
    GRIDFIT_BY_ANY = (1 << 19) - 1,
    /* These build what other methods need, or give a bound. */
    GRIDFIT_BY_TABLES = 1 << 19,
    GRIDFIT_BY_STENCIL = 1 << 20,
    GRIDFIT_BY_PROGRAM = 1 << 21,
    GRIDFIT_BY_AREA = 1 << 22,
    GRIDFIT_BY_USABLE_AREA = 1 << 23
};
#define GRIDFIT_METHODS 24

/* A problem for the tiler: these pieces on this board. */
typedef struct gridfit_problem {
    const gridfit_board *board; /* If it is NULL, the board is empty and has `rows` and `cols`. */
    int32_t rows, cols;
    const gridfit_piece *pieces;
    const gridfit_zone *const *zones; /* NULL, or for each piece its zone or NULL */
    size_t count;
    bool loose;
    int32_t gap, margin;
    const struct gridfit_methods *methods; /* NULL for the greedy try and a complete search */
    int64_t work; /* the most that it may take, on one thread; 0 for the rest of the budget */
} gridfit_problem;

static inline gridfit_problem gridfit_problem_of(const gridfit_piece *pieces, size_t count,
                                                 bool loose) {
    const gridfit_problem problem = {NULL, 0, 0, pieces, NULL, count, loose, 0, 0, NULL, 0};
    return problem;
}

/* The type of gridfit_tiler_ask. */
typedef gridfit_status (*gridfit_ask)(gridfit_problem, gridfit_meter *, gridfit_result **);

/* What a method starts from. */
typedef struct gridfit_attempt {
    gridfit_tiling *tiling;
    gridfit_incumbent *incumbent;
    const gridfit_puzzle *puzzle;    /* NULL until the tables are built */
    const gridfit_stencil *stencil;  /* NULL until it is built */
    struct gridfit_program *program; /* NULL until it is built */
    gridfit_arena arena;             /* the method's own */
    uint64_t seed;
    uint32_t methods; /* all that the call may use */
    gridfit_ask ask;  /* for a method that solves smaller problems on its way */
    void *state;      /* set by `open` */
} gridfit_attempt;

/* From `open` and `run`, GRIDFIT_NO_FIT is a proof that no solution is left to find, and
 * GRIDFIT_ERROR_LIMIT says that the method can do no more for this problem. */
typedef struct gridfit_method {
    gridfit_status (*open)(gridfit_attempt *attempt);
    /* Allocates what the next turn needs, on the calling thread. It may be NULL. */
    gridfit_status (*prepare)(void *state);
    /* Goes on until the meter has spent `until`, or a little more. It is NULL if `open` does all
     * the work. */
    gridfit_status (*run)(void *state, gridfit_meter *meter, int64_t until);
    /* Adds a solution to the tiling's `found`, after `run` has returned GRIDFIT_OK and not
     * GRIDFIT_STOPPED. If it is NULL, `run` itself offers the incumbent what it finds. */
    gridfit_status (*keep)(void *state);
    /* Frees what is not in the arena, even after `open` failed. It may be NULL. */
    void (*close)(void *state);
    /* Whether `run` may be on another thread than the caller's. It must then not allocate. */
    bool on_any_thread;
} gridfit_method;

/* The methods that a call may use. A program links only those that its calls put in such a set. */
typedef struct gridfit_methods {
    uint32_t present;
    gridfit_method list[GRIDFIT_METHODS];
} gridfit_methods;

static inline void gridfit_methods_add(gridfit_methods *methods, uint32_t which,
                                       gridfit_method method) {
    methods->present |= which;
    methods->list[gridfit_lowest_bit(which)] = method;
}

/* A method that does all its work when it opens. */
static inline gridfit_method gridfit_method_once(gridfit_status (*open)(gridfit_attempt *)) {
    const gridfit_method method = {open, NULL, NULL, NULL, NULL, false};
    return method;
}

#endif
