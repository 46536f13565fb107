/* A run is a stretch of set cells in one row. Each run of a shape is covered by probes (see
 * sieve.h) of the largest power of two that fits in it, up to 64, so most runs take two. This is
 * the overlap that a sparse table uses for range queries. A plan is a shape's probes, in the order
 * in which they are put to a board. */
#ifndef GRIDFIT_CORE_SHAPE_PROBES_H
#define GRIDFIT_CORE_SHAPE_PROBES_H

#include "core/kernels/sieve.h"
#include "core/shape/bits.h"

/* The most probes that a shape keeps for one orientation. One with more keeps a sample that rules
 * out nearly every bad position, and the few that are left are put to a cursor. */
#define GRIDFIT_PLAN_LIMIT 8192

/* A shape of up to this many rows and cols is small. It keeps no plans, which would take longer to
 * make than most searches on a small board. A row of it has 8 probes at most. */
#define GRIDFIT_SMALL_SIDE 16
#define GRIDFIT_SMALL_PROBES (8 * GRIDFIT_SMALL_SIDE)

/* The level of the probes that cover a run. */
static inline int32_t gridfit_run_level(const gridfit_run *run) {
    return gridfit_min(gridfit_highest_bit((uint32_t)(run->end - run->begin)), GRIDFIT_LEVELS - 1);
}

/* Writes the one or two probes of a run of under 128 cells, and returns where the next goes. There
 * is room for two. */
static inline gridfit_probe *gridfit_run_probes(const gridfit_run *run, gridfit_probe *probes) {
    const int32_t level = gridfit_highest_bit((uint32_t)(run->end - run->begin));
    const int32_t second = run->end - (1 << level);
    probes[0] = gridfit_probe_at(run->row, run->begin, level);
    probes[1] = gridfit_probe_at(run->row, second, level);
    return probes + 1 + (second > run->begin);
}

/* Yields every probe of a grid in row order. Start from a zeroed cursor. */
typedef struct gridfit_probe_cursor {
    gridfit_run run;
    int32_t col; /* the first cell of the run that no probe has covered */
} gridfit_probe_cursor;

bool gridfit_probe_next(const gridfit_bits *bits, gridfit_probe_cursor *cursor,
                        gridfit_probe *probe);

/* A grid's probes in the order of its cells, from which its plan is written. */
typedef struct gridfit_probe_list {
    gridfit_probe *probes;
    int32_t count;
    bool sampled; /* they are only some of them */
    gridfit_run longest;
    int32_t before; /* the probes before that run */
} gridfit_probe_list;

/* Lists all the probes if there are at most `most`. Otherwise it only sets `sampled`, and the
 * second call lists a sample of no more. The grid has no room between its strips. */
gridfit_probe_list gridfit_probes_list(const gridfit_bits *bits, gridfit_probe *probes,
                                       int32_t most);
gridfit_probe_list gridfit_probes_sample(const gridfit_bits *bits, gridfit_probe *probes,
                                         int32_t most);

/* Writes the plan in the order that empties a tile soonest: the longest run, then probes spread
 * over the shape, since neighbours mostly rule out the same positions. */
void gridfit_plan_write(const gridfit_probe_list *list, gridfit_probe *plan);

/* Writes the probes of a core around the longest run; false if that is too small to be of use. */
bool gridfit_plan_core(const gridfit_bits *bits, gridfit_run longest, gridfit_probe *core);

/* Writes the probes that cover the same cells after half a turn of a grid. */
void gridfit_probes_turn(const gridfit_bits *bits, const gridfit_probe *from, int32_t count,
                         gridfit_probe *to);

/* Writes all the probes of a small shape, in a cheaper order, and returns how many. The array has
 * room for one more than GRIDFIT_SMALL_PROBES. */
int32_t gridfit_plan_small(const gridfit_bits *bits, gridfit_probe *plan);

#endif
