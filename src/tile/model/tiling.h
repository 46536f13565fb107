/* A tiling is one run of the tiler: what was asked, and the answer so far. */
#ifndef GRIDFIT_TILE_MODEL_TILING_H
#define GRIDFIT_TILE_MODEL_TILING_H

#include "core/base/meter.h"
#include "core/board/board.h"
#include "gridfit/tile.h"
#include "tile/model/scoring.h"

typedef enum gridfit_tiling_goal {
    GRIDFIT_TILING_DECIDE, /* whether there is a solution */
    GRIDFIT_TILING_FIND,   /* the first solution */
    GRIDFIT_TILING_COUNT,
    GRIDFIT_TILING_VISIT
} gridfit_tiling_goal;

/* What is known of the placements that the options give. */
typedef struct gridfit_given {
    size_t count;
    gridfit_keyed *order;     /* their indexes, in order of piece */
    gridfit_lookup by_corner; /* their indexes, by the top-left corners of their boxes */
    gridfit_board *board;     /* the caller's board with their cells taken */
} gridfit_given;

typedef struct gridfit_tiling {
    const gridfit_board *board;     /* `obstacles`, or a copy with the cells of no weight taken */
    const gridfit_board *obstacles; /* the caller's or `given.board`; copies keep the gap from it */
    gridfit_tile_options options;   /* `parts` is at least 1 */
    gridfit_tiling_goal goal;
    bool loose, distinct;
    gridfit_meter meter;
    gridfit_arena arena; /* scratch that lasts to the end of the call */
    gridfit_given given;
    gridfit_kinds kinds;
    gridfit_scoring scoring;
    int64_t room; /* with an objective, the cells that copies and their gaps could take up */

    gridfit_proof proof;
    uint64_t count;
    int64_t objective, bound;
    gridfit_placement *found; /* a solution, with kinds in place of pieces */
    size_t found_count, found_capacity;
} gridfit_tiling;

static inline bool gridfit_tiling_wants_one(const gridfit_tiling *tiling) {
    return tiling->goal == GRIDFIT_TILING_DECIDE || tiling->goal == GRIDFIT_TILING_FIND;
}

/* Whether the call wants the best solution. One that takes no result only asks if there is any. */
static inline bool gridfit_tiling_optimises(const gridfit_tiling *tiling) {
    return tiling->scoring.sign != 0 && tiling->goal != GRIDFIT_TILING_DECIDE;
}

/* A number of solutions, or the limit if that is less. */
static inline uint64_t gridfit_tiling_cap(const gridfit_tiling *tiling, uint64_t solutions) {
    const uint64_t limit = tiling->options.limit;
    return limit > 0 && limit < solutions ? limit : solutions;
}

/* With an objective, the most cells that a copy takes up with its gap; otherwise 0. */
static inline int64_t gridfit_tiling_largest(const gridfit_tiling *tiling) {
    int64_t largest = 0;
    for (uint32_t kind = 0; tiling->scoring.sign && kind < tiling->kinds.count; kind++) {
        largest = gridfit_max64(largest, tiling->scoring.areas[kind]);
    }
    return largest;
}

/* A scratch copy of the board on which only the usable cells are free: those inside the margin
 * and beyond the gap from every taken cell. */
gridfit_status gridfit_tiling_room(gridfit_tiling *tiling, gridfit_board **room);

/* Counts the cells that copies and their gaps could take up. */
gridfit_status gridfit_tiling_measure_room(gridfit_tiling *tiling, int64_t *cells);

static inline int64_t gridfit_tiling_free_cells(const gridfit_tiling *tiling) {
    return (int64_t)tiling->board->cells.rows * tiling->board->cells.cols - tiling->board->taken;
}

/* Building the tables of a puzzle takes about one unit of work for each cell and oriented shape. */
static inline int64_t gridfit_tiling_table_work(const gridfit_tiling *tiling) {
    int64_t shapes = 0;
    for (uint32_t i = 0; i < tiling->kinds.count; i++) {
        shapes += gridfit_popcount(tiling->kinds.list[i].allow);
    }
    return shapes * gridfit_tiling_free_cells(tiling);
}

/* Makes room in `found` for as many copies as a solution can have, up to GRIDFIT_MAX_ITEMS. */
gridfit_status gridfit_tiling_reserve(gridfit_tiling *tiling);

/* Adds a copy to `found`. */
static inline gridfit_status gridfit_tiling_keep(gridfit_tiling *tiling, gridfit_placement copy) {
    if (tiling->found_count == tiling->found_capacity) {
        return GRIDFIT_ERROR_LIMIT;
    }
    tiling->found[tiling->found_count++] = copy;
    return GRIDFIT_OK;
}

/* The same shape with the scratch allocator, so that what is made from it is scratch too. */
static inline gridfit_shape gridfit_scratch_shape(const gridfit_shape *shape,
                                                  const gridfit_meter *meter) {
    gridfit_shape borrowed = *shape;
    borrowed.allocator = meter->scratch;
    return borrowed;
}

/* Ends the call with a proof that there is no solution. */
static inline gridfit_status gridfit_tiling_refute(gridfit_tiling *tiling, gridfit_proof proof) {
    tiling->proof = proof;
    return GRIDFIT_NO_FIT;
}

/* Writes the solution in `found` with pieces in place of kinds, and the given copies, all in order
 * of piece. */
void gridfit_tiling_write(const gridfit_tiling *tiling, gridfit_placement *placements);

/* Shows the visitor the solution in `found`, which is written to `shown`. It returns false if the
 * visitor asks to stop. */
bool gridfit_tiling_show(gridfit_tiling *tiling, gridfit_placement *shown);

#endif
