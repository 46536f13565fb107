/* How the weights of one tile become the unsigned integers that its table sums.
 *
 * For a scan they are counted up from the worst, so a better window always has a larger sum, and
 * windows are compared by key: an unsigned number, larger for a better window, 0 for none. Real
 * weights are rounded to levels, whose sums only bound theirs. */
#ifndef GRIDFIT_CORE_WINDOW_SCALE_H
#define GRIDFIT_CORE_WINDOW_SCALE_H

#include "core/kernels/weight_rows.h"
#include "core/window/scan_plan.h"

#define GRIDFIT_KEY_ZERO ((uint64_t)1 << 63)

/* Weights here are negated if the smallest sum is best. */
typedef struct gridfit_scale {
    uint64_t span; /* no integer is larger */
    int64_t worst; /* the integer weight that counts as 0 */

    /* Real weights count from `low`, as do all below it and holes. With no `levels`, they can bound
     * no sum. */
    gridfit_rounding rounding;
    double least;     /* the worst that is no hole */
    double best;      /* -infinity if there are only holes */
    double magnitude; /* of `low` or `best`, whichever is larger */

    /* To write their sums, real weights are not rounded but cut into limbs. Wide ones have a sign,
     * and no `span` or `worst`. */
    gridfit_limb limb;
    bool holes; /* there are holes, whose limbs are 0 */
} gridfit_scale;

/* The largest span whose sums over an area fit lanes of up to 32 bits. An eighth to spare leaves
 * room for a screen's error. */
static inline int64_t gridfit_lanes_span(int32_t bits, int64_t area) {
    return ((int64_t)7 << (bits - 3)) / area;
}

/* The scale for weights in a range. A window whose key is below `least` may seem better than it
 * is, but no better than that. */
gridfit_scale gridfit_scale_of(const gridfit_scan_plan *plan, gridfit_range range, bool smallest,
                               uint64_t least);

/* The scale of one kind of limb, with the finest unit in which sums of `area` weights in a range
 * are exact, given whether the topmost limb is `wide`. A digit's unit is left to the caller. The
 * kind is none if the weights are too large. */
gridfit_scale gridfit_scale_of_limb(gridfit_range range, int64_t area, gridfit_limb_kind kind,
                                    bool wide);

/* How far the sum of a window's levels can lie from its real sum, counted in levels. */
double gridfit_scale_slack(const gridfit_scale *scale, int64_t area);

/* The least sum of levels with which a window that covers no hole can reach a key. */
uint64_t gridfit_scale_floor(const gridfit_scale *scale, int64_t area, uint64_t key);

/* Sets the sums of a window from its key. */
void gridfit_key_window(uint64_t key, bool real, bool smallest, gridfit_window *window);

#endif
