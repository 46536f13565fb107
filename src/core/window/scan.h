/* The scan for the best windows. */
#ifndef GRIDFIT_CORE_WINDOW_SCAN_H
#define GRIDFIT_CORE_WINDOW_SCAN_H

#include "core/window/plan.h"

/* Writes which positions of an oriented shape are legal, in `count` rows of one strip, as
 * gridfit_fit_strip does; it may return false for none and write nothing. It is asked only about
 * rows and strips in which the shape can lie within the view, and from any thread of the call. */
typedef bool (*gridfit_scan_filter)(const void *context, const gridfit_shape *shape,
                                    gridfit_orientation orientation, int32_t strip, int32_t row,
                                    int32_t count, uint64_t *words, gridfit_meter *meter);

/* What to scan for. Everything in it has been checked. */
typedef struct gridfit_scan {
    const gridfit_view *weights;
    const gridfit_piece *pieces;
    size_t count;
    uint32_t allow;
    bool smallest;
    gridfit_scan_filter filter; /* NULL: every position is legal */
    const void *context;
} gridfit_scan;

/* As gridfit_window_top without `disjoint`. Outputs are written only with GRIDFIT_OK. */
gridfit_status gridfit_scan_run(const gridfit_scan *scan, gridfit_meter *meter,
                                gridfit_window *windows, size_t wanted, size_t *found);

#endif
