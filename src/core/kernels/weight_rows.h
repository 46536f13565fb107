/* The kernels that read a row of weights. */
#ifndef GRIDFIT_CORE_KERNELS_WEIGHT_ROWS_H
#define GRIDFIT_CORE_KERNELS_WEIGHT_ROWS_H

#include "core/base/real.h"
#include "core/kernels/dispatch.h"
#include "gridfit/view.h"

/* Packed and aligned elements of GRIDFIT_U8, _I32, _F32 or _F64. */
typedef struct gridfit_weight_row {
    const void *data;
    gridfit_type type;
    int32_t count;
} gridfit_weight_row;

/* The range of the finite weights, and whether there are others: holes. */
typedef struct gridfit_range {
    double least, most;
    bool holes;
} gridfit_range;

/* Widens a range to hold a row. */
GRIDFIT_KERNEL(void, range, const gridfit_weight_row *row, gridfit_range *range);

/* A direct pass adds the weights of a window one by one, from rows that have been staged. Integers
 * are staged as int32_t. Reals are staged as doubles, with NaN for a hole and
 * no negative zero. */

/* This is what is known of the rows that have been staged. */
typedef struct gridfit_staging {
    int32_t smallest, largest; /* bound the exponents of the reals, zeros and holes aside */
    bool inexact;              /* a plain sum of 32 weights might be rounded, or overflow */
} gridfit_staging;

/* Stages a row of any type but GRIDFIT_U8. */
GRIDFIT_KERNEL(void, stage_row, const gridfit_weight_row *row, gridfit_staging *staging, void *to);

/* The rest take real weights alone. */

/* An element of an array of floats if it is `single`, and else of doubles. */
GRIDFIT_INLINE double gridfit_real_element(const void *data, bool single, ptrdiff_t i) {
    return single ? ((const float *)data)[i] : ((const double *)data)[i];
}

/* Copies a row as doubles, with 0 for each hole; or if `marking`, 1 for a hole and 0 for the rest.
 */
GRIDFIT_KERNEL(void, fill_holes, const gridfit_weight_row *row, bool marking, double *to);

/* How real weights become levels: how far `sign` times each lies above `low`, times `levels`,
 * rounded down. That must fit. It is 0 for a weight below `low`, and for a hole. */
typedef struct gridfit_rounding {
    double sign, low, levels;
    bool coarse; /* floats may be rounded in their own precision */
} gridfit_rounding;
GRIDFIT_KERNEL(void, round_reals, const gridfit_weight_row *row, const gridfit_rounding *how,
               int32_t *to);

/* A limb is a part of each weight, as a whole number of some unit, which is a power of two. Limbs
 * are short enough for their window sums to be exact in integers. */
typedef enum gridfit_limb_kind {
    GRIDFIT_LIMB_NONE,
    GRIDFIT_LIMB_HOLES, /* 1 for a hole, and else 0 */
    GRIDFIT_LIMB_WHOLE, /* the whole weight */
    GRIDFIT_LIMB_HIGH,  /* the weight, rounded to a unit that is `bits` places higher */
    GRIDFIT_LIMB_LOW,   /* what that rounding leaves */
    GRIDFIT_LIMB_DIGIT  /* `bits` bits of the magnitude, with the sign of the weight */
} gridfit_limb_kind;

typedef struct gridfit_limb {
    gridfit_limb_kind kind;
    int32_t exponent; /* of the unit */
    int32_t bits;     /* at most 51, and no limb is larger than 2^bits */
    bool wide;        /* it is an int64_t, as a low limb and a digit must be, and else an int32_t */
} gridfit_limb;

/* Writes one limb of each of some finite weights; a wide one is added to the lane `above`, unless
 * that is NULL. False if a weight has bits below the unit, which a high limb and a digit may. */
GRIDFIT_KERNEL(bool, cut_limbs, const gridfit_weight_row *row, const gridfit_limb *limb,
               const uint64_t *above, void *to);

/* Takes from each weight the nearest whole number of a rounder's units, and returns how many that
 * makes in all. It says whether anything is `left`. */
GRIDFIT_KERNEL(int64_t, peel, double *weights, int32_t count, double rounder, bool *left);

/* The doubles nearest to sums of limbs: of one limb if `high` is NULL, and else of a low and a high
 * one. The sums are under 2^62 and 2^50, and at most 256 in number. */
GRIDFIT_KERNEL(void, round_limbs, const uint64_t *low, const uint64_t *high, int32_t count,
               const gridfit_limb *limb, double *to);

#endif
