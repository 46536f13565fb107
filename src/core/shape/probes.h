/* Covering a shape's runs with probes of power-of-two length. */
#ifndef GRIDFIT_CORE_SHAPE_PROBES_H
#define GRIDFIT_CORE_SHAPE_PROBES_H

#include "core/kernels/sieve.h"
#include "core/shape/bits.h"

/* The most probes that a shape keeps for one orientation. One with more keeps a sample that rules
 * out nearly every bad position, and the few that are left are put to a cursor. */
#define GRIDFIT_PLAN_LIMIT 8192

/* Yields every probe of a grid in row order. Start from a zeroed cursor. */
typedef struct gridfit_probe_cursor {
    gridfit_run run;
    int32_t col; /* the first cell of the run that no probe has covered */
} gridfit_probe_cursor;

bool gridfit_probe_next(const gridfit_bits *bits, gridfit_probe_cursor *cursor,
                        gridfit_probe *probe);

/* What one pass over the runs tells about the plan for a grid. */
typedef struct gridfit_plan_survey {
    int32_t probes;
    int32_t longest; /* the index of the first probe of the longest run */
} gridfit_plan_survey;

gridfit_plan_survey gridfit_plan_measure(const gridfit_bits *bits);

/* How many of a grid's probes its plan keeps. */
static inline int32_t gridfit_plan_size(int32_t probes) {
    return gridfit_min(probes, GRIDFIT_PLAN_LIMIT);
}

/* Writes the plan in the order that empties a tile soonest: the longest run, then probes spread
 * over the shape, since neighbours mostly rule out the same positions. */
void gridfit_plan_write(const gridfit_bits *bits, gridfit_plan_survey survey, gridfit_probe *plan);

#endif
