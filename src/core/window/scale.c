/* How the weights of one tile become integers.
 *
 * A scan counts them up from the worst weight that can still be part of a winning window. Real
 * weights are rounded down to levels on the way, so a sum of levels bounds the real sum from both
 * sides, and only the windows whose bound could win have to be summed exactly. */
#include "core/window/scale.h"

/* Rounding to a double errs by at most 2^-53 of the result. Bounds allow 32 times that, which
 * covers their own arithmetic too. */
#define GRIDFIT_ROUNDING (1.0 / (double)((uint64_t)1 << 48))

/* Between these magnitudes no step of a bound overflows, or loses digits to underflow. */
#define GRIDFIT_REAL_TINY 1e-280
#define GRIDFIT_REAL_HUGE 1e280

/* Levels that tell most windows apart: so many, and more for each cell, since sums of many cells
 * lie close together. No weight takes more than the most, which fits int32_t. */
#define GRIDFIT_LEVELS_LEAST 256
#define GRIDFIT_LEVELS_A_CELL 16
#define GRIDFIT_LEVELS_MOST (1 << 30)

/* The same for arithmetic in floats. With no more levels than these, it errs by under a quarter of
 * one. */
#define GRIDFIT_FLOAT_TINY 1e-25
#define GRIDFIT_FLOAT_HUGE 1e25
#define GRIDFIT_FLOAT_ROUNDING (1.0 / (1 << 22))
#define GRIDFIT_FLOAT_LEVELS (1 << 20)
#define GRIDFIT_LEVEL_ERROR 1.25

/* Where levels cover only a small part of the range, this many times fewer of them will do. */
#define GRIDFIT_LEVELS_SAVED 8

/* Limbs that are cut by rounding take units between these exponents, where rounders are normal. */
#define GRIDFIT_LIMB_EXPONENT 900

static double gridfit_larger(double a, double b) {
    return a > b ? a : b;
}

static double gridfit_magnitude(double a, double b) {
    return gridfit_larger(gridfit_larger(a, -a), gridfit_larger(b, -b));
}

/* A weight is hopeless if no window with it could reach `least`, though all its others were the
 * best. Poorer weights are raised to it. That changes no window that matters, and the range that is
 * left often fits much narrower lanes. */
static void gridfit_scale_integers(gridfit_scale *scale, const gridfit_scan_plan *plan,
                                   uint64_t least) {
    const int64_t best = (int64_t)scale->best;
    scale->worst = (int64_t)scale->least;
    if (least && plan->summing != GRIDFIT_SUM_RUNNING) { /* which takes weights as they are */
        const int64_t area = best > 0 ? plan->most_area : plan->least_area;
        const int64_t hopeless = (int64_t)(least - GRIDFIT_KEY_ZERO) - 1 - (area - 1) * best;
        scale->worst = gridfit_min64(gridfit_max64(scale->worst, hopeless), best);
    }
    scale->span = (uint64_t)(best - scale->worst);
}

/* A real weight so low that a window with it sums to less than `sum`, even once rounded. */
static double gridfit_hopeless_real(double sum, double best, int64_t cells) {
    const double area = (double)cells;
    const double error = area * gridfit_magnitude(sum / area, best) * GRIDFIT_ROUNDING;
    return sum - (area - 1) * best - error;
}

/* The lowest weight that need be told from others. A hole lies so far down that a window over it
 * ranks below every window over none. */
static double gridfit_scale_low(const gridfit_scale *scale, const gridfit_scan_plan *plan,
                                bool holes, uint64_t least) {
    double low = scale->least;
    if (holes) {
        low = gridfit_hopeless_real((double)plan->most_area * low, scale->best, plan->most_area);
    }
    const int64_t area = scale->best > 0 ? plan->most_area : plan->least_area;
    const double hopeless = gridfit_hopeless_real(gridfit_key_real(least), scale->best, area);
    if (gridfit_is_finite(hopeless) && !(low > hopeless)) {
        low = hopeless;
    }
    return low > scale->best ? scale->best : low;
}

/* As many levels as the narrowest lanes hold that have at least `needed`. */
static int64_t gridfit_scale_span(int64_t area, double needed) {
    for (int32_t bits = 8; bits <= 32; bits *= 2) {
        const int64_t span = gridfit_lanes_span(bits, area);
        if ((double)span >= needed) {
            return gridfit_min64(span, GRIDFIT_LEVELS_MOST);
        }
    }
    return GRIDFIT_LEVELS_MOST;
}

/* Turns to the quicker arithmetic of floats, where that has the digits and the range. */
static void gridfit_scale_coarsen(gridfit_scale *scale) {
    gridfit_rounding *rounding = &scale->rounding;
    if (scale->magnitude < GRIDFIT_FLOAT_HUGE && scale->best - rounding->low > GRIDFIT_FLOAT_TINY) {
        rounding->coarse = true;
        rounding->low = (float)(rounding->low - scale->magnitude * GRIDFIT_FLOAT_ROUNDING);
        scale->magnitude = gridfit_magnitude(rounding->low, scale->best);
        scale->span = (uint64_t)gridfit_min64((int64_t)scale->span, GRIDFIT_FLOAT_LEVELS);
    }
}

static double gridfit_scale_width(const gridfit_scale *scale) {
    const double finest = gridfit_larger(scale->magnitude * GRIDFIT_ROUNDING, GRIDFIT_REAL_TINY);
    return gridfit_larger(scale->best - scale->rounding.low, finest);
}

static void gridfit_scale_reals(gridfit_scale *scale, const gridfit_scan_plan *plan, bool holes,
                                uint64_t least) {
    const double low = gridfit_scale_low(scale, plan, holes, least);
    scale->rounding.low = low;
    scale->magnitude = gridfit_magnitude(low, scale->best);
    if (!gridfit_is_finite(low) || scale->magnitude > GRIDFIT_REAL_HUGE ||
        scale->magnitude < GRIDFIT_REAL_TINY) {
        return;
    }
    /* The levels between a hole and the worst weight tell no windows apart. Where hopeless weights
     * are left out instead, each level is finer beside the whole range. */
    const double whole = 1 + (low - scale->least) / gridfit_scale_width(scale);
    const double used = whole < GRIDFIT_LEVELS_SAVED ? whole : GRIDFIT_LEVELS_SAVED;
    const double needed = (double)(GRIDFIT_LEVELS_LEAST + GRIDFIT_LEVELS_A_CELL * plan->most_area) /
                          gridfit_larger(used, GRIDFIT_ROUNDING);
    scale->span = (uint64_t)gridfit_scale_span(plan->most_area, needed);
    if (plan->weights.type == GRIDFIT_F32 && needed <= GRIDFIT_FLOAT_LEVELS) {
        gridfit_scale_coarsen(scale);
    }
    scale->rounding.levels = (double)scale->span / gridfit_scale_width(scale);
}

gridfit_scale gridfit_scale_of(const gridfit_scan_plan *plan, gridfit_range range, bool smallest,
                               uint64_t least) {
    gridfit_scale scale;
    GRIDFIT_ZERO(scale);
    scale.least = smallest ? -range.most : range.least;
    scale.best = smallest ? -range.least : range.most;
    scale.rounding.sign = smallest ? -1 : 1;
    if (plan->real) {
        gridfit_scale_reals(&scale, plan, range.holes, least);
    } else {
        gridfit_scale_integers(&scale, plan, least);
    }
    return scale;
}

/* The least exponent of a power of two above a magnitude, within the limit of limbs or just past.
 */
static int32_t gridfit_exponent_above(double magnitude) {
    const int32_t exponent =
        (int32_t)gridfit_real_split(magnitude).place + GRIDFIT_LEAST_EXPONENT + 53;
    return gridfit_clamp(exponent, -GRIDFIT_LIMB_EXPONENT, GRIDFIT_LIMB_EXPONENT + 1);
}

gridfit_scale gridfit_scale_of_limb(gridfit_range range, int64_t area, gridfit_limb_kind kind,
                                    bool wide) {
    const double least = -gridfit_larger(-range.least, 0); /* a hole counts as 0 */
    const double most = gridfit_larger(range.most, 0);
    const double magnitude = gridfit_magnitude(least, most);
    const int32_t sums = gridfit_exponent_above(magnitude * (double)area);
    gridfit_scale scale;
    GRIDFIT_ZERO(scale);
    scale.holes = range.holes;
    scale.limb.kind = kind;
    scale.limb.wide = wide || kind == GRIDFIT_LIMB_LOW;
    scale.limb.bits = gridfit_min(51, 62 - gridfit_highest_bit(2 * (uint64_t)area - 1));
    if (kind == GRIDFIT_LIMB_HOLES || kind == GRIDFIT_LIMB_DIGIT) {
        scale.span = !wide;
        return scale;
    }
    if (sums > GRIDFIT_LIMB_EXPONENT) {
        scale.limb.kind = GRIDFIT_LIMB_NONE;
        return scale;
    }
    /* The unit of the topmost limb. A narrow lane also has a bit for the sign and one to spare. */
    int32_t top = sums - (wide ? 50 : 30);
    if (wide && kind == GRIDFIT_LIMB_WHOLE) {
        top = gridfit_exponent_above(magnitude) - scale.limb.bits;
    }
    scale.limb.exponent = kind == GRIDFIT_LIMB_WHOLE ? top : top - scale.limb.bits;
    if (!scale.limb.wide) { /* a high limb may be rounded outwards */
        const double counts = gridfit_power_of_two(-top);
        scale.worst = (int64_t)(least * counts) - 1;
        scale.span = (uint64_t)((int64_t)(most * counts) + 1 - scale.worst);
    }
    return scale;
}

double gridfit_scale_slack(const gridfit_scale *scale, int64_t area) {
    const double cells = (double)area;
    /* Each cell loses about a level, and the real sum is rounded. */
    return 1 + cells * (GRIDFIT_LEVEL_ERROR +
                        GRIDFIT_ROUNDING * (scale->magnitude * scale->rounding.levels));
}

uint64_t gridfit_scale_floor(const gridfit_scale *scale, int64_t area, uint64_t key) {
    const double cells = (double)area;
    const double sum = gridfit_larger(gridfit_key_real(key), cells * scale->least);
    const double floor = (sum - cells * scale->rounding.low) * scale->rounding.levels -
                         gridfit_scale_slack(scale, area);
    const uint64_t most = scale->span * (uint64_t)area;
    if (floor > 2 * (double)most) {
        return most + 1;
    }
    return (uint64_t)gridfit_larger(floor, 0);
}

void gridfit_key_window(uint64_t key, bool real, bool smallest, gridfit_window *window) {
    if (real) {
        window->sum = 0;
        window->real_sum = smallest ? 0 - gridfit_key_real(key) : gridfit_key_real(key);
    } else {
        window->sum = (int64_t)(smallest ? GRIDFIT_KEY_ZERO - key : key - GRIDFIT_KEY_ZERO);
        window->real_sum = (double)window->sum;
    }
}
