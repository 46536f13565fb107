/* The kernels that read a row of weights: its range, and its weights in the forms that are summed.
 * They are plain loops, written so that compilers vectorise them for each path. */
#include "core/kernels/weight_rows.h"

#include "core/kernels/path.h"

/* The bits of a real as a signed integer that compares as it does, and back again. Compilers
 * vectorise the least and the most of integers, but not of reals. */
GRIDFIT_INLINE int32_t gridfit_float_order(int32_t bits) {
    return bits ^ (int32_t)((uint32_t)(bits >> 31) >> 1);
}

GRIDFIT_INLINE int64_t gridfit_double_order(int64_t bits) {
    return bits ^ (int64_t)((uint64_t)(bits >> 63) >> 1);
}

GRIDFIT_INLINE double gridfit_order_float(int32_t order) {
    const int32_t bits = gridfit_float_order(order);
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* Returns false, and widens nothing, if an end is not finite. */
GRIDFIT_INLINE bool gridfit_range_widen(gridfit_range *range, double least, double most) {
    if (!gridfit_is_finite(least) || !gridfit_is_finite(most)) {
        return false;
    }
    range->least = least < range->least ? least : range->least;
    range->most = most > range->most ? most : range->most;
    return true;
}

GRIDFIT_INLINE void gridfit_range_bytes(const uint8_t *from, int32_t count, gridfit_range *range) {
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (int32_t i = 0; i < count; i++) {
        least = from[i] < least ? from[i] : least;
        most = from[i] > most ? from[i] : most;
    }
    gridfit_range_widen(range, least, most);
}

GRIDFIT_INLINE void gridfit_range_integers(const int32_t *from, int32_t count,
                                           gridfit_range *range) {
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        least = gridfit_min(least, from[i]);
        most = gridfit_max(most, from[i]);
    }
    gridfit_range_widen(range, least, most);
}

/* These two widen nothing if they meet a hole, unless they are to `skip` holes, which is slower. A
 * skipped hole counts as the last order for the least, and as the first for the most. */
GRIDFIT_INLINE bool gridfit_range_floats(const float *from, int32_t count, bool skip,
                                         gridfit_range *range) {
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        int32_t bits = 0;
        memcpy(&bits, &from[i], sizeof bits);
        const int32_t hole = -(int32_t)(skip && (bits & INT32_MAX) >= GRIDFIT_FLOAT_INFINITY_BITS);
        const int32_t order = gridfit_float_order(bits) & ~hole;
        least = gridfit_min(least, order | (hole & INT32_MAX));
        most = gridfit_max(most, order | (hole & INT32_MIN));
    }
    return gridfit_range_widen(range, gridfit_order_float(least), gridfit_order_float(most));
}

GRIDFIT_INLINE bool gridfit_range_doubles(const double *from, int32_t count, bool skip,
                                          gridfit_range *range) {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (int32_t i = 0; i < count; i++) {
        const int64_t bits = (int64_t)gridfit_real_bits(from[i]);
        const int64_t hole =
            -(int64_t)(skip && (bits & INT64_MAX) >= (int64_t)GRIDFIT_INFINITY_BITS);
        const int64_t order = gridfit_double_order(bits) & ~hole;
        least = gridfit_min64(least, order | (hole & INT64_MAX));
        most = gridfit_max64(most, order | (hole & INT64_MIN));
    }
    return gridfit_range_widen(range, gridfit_bits_real((uint64_t)gridfit_double_order(least)),
                               gridfit_bits_real((uint64_t)gridfit_double_order(most)));
}

GRIDFIT_INLINE bool gridfit_range_reals(gridfit_weight_row row, bool skip, gridfit_range *range) {
    if (row.type == GRIDFIT_F32) {
        return gridfit_range_floats((const float *)row.data, row.count, skip, range);
    }
    return gridfit_range_doubles((const double *)row.data, row.count, skip, range);
}

/* A finite real as it is, and NaN for the rest, which then fails every comparison. */
#define GRIDFIT_FINITE_OR_NAN(real) ((real) + ((real) - (real)))

static inline uint32_t gridfit_max_unsigned(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* Any 2^5 integers within 2^26 of 0 add up in 32 bits. */
GRIDFIT_INLINE void gridfit_stage_integers(const int32_t *from, int32_t count,
                                           gridfit_staging *staging, int32_t *to) {
    uint32_t all = 0;
    for (int32_t i = 0; i < count; i++) {
        all |= (uint32_t)from[i] + (1U << 26);
        to[i] = from[i];
    }
    staging->inexact |= all >> 27 != 0;
}

/* Floats have 24 bits and doubles 53, so the exponents of 2^5 floats may lie 53 - 24 - 5 apart.
 * Each magnitude is moved so that zeros and holes wrap around to where they count for nothing. */
GRIDFIT_INLINE void gridfit_stage_floats(const float *from, int32_t count, gridfit_staging *staging,
                                         double *to) {
    uint32_t negated = 0;
    uint32_t raised = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &from[i], sizeof bits);
        negated = gridfit_max_unsigned(negated, 0 - 2 * bits);
        raised = gridfit_max_unsigned(raised, 2 * bits + (1U << 24));
        to[i] = GRIDFIT_FINITE_OR_NAN(from[i]);
    }
    /* A subnormal float has the last place of the least normal one, so its exponent will do. */
    staging->smallest = gridfit_min(staging->smallest, (int32_t)(~negated >> 24) - 127);
    staging->largest = gridfit_max(staging->largest, (int32_t)(raised >> 24) - 128);
    staging->inexact |= staging->largest - staging->smallest > 24;
}

/* Doubles add up exactly if they are whole numbers up to 2^47. A power of two counts here as
 * having the exponent below its own. */
GRIDFIT_INLINE void gridfit_stage_doubles(const double *from, int32_t count,
                                          gridfit_staging *staging, double *to) {
    uint32_t negated = 0;
    uint32_t raised = 0;
    for (int32_t i = 0; i < count; i++) {
        to[i] = GRIDFIT_FINITE_OR_NAN(from[i]);
        const uint32_t top = (uint32_t)((0 - 2 * gridfit_real_bits(to[i])) >> 32);
        negated = gridfit_max_unsigned(negated, top);
        raised = gridfit_max_unsigned(raised, ~top + (1U << 21));
    }
    staging->smallest = gridfit_min(staging->smallest, (int32_t)(~negated >> 21) - 1023);
    staging->largest = gridfit_max(staging->largest, (int32_t)(raised >> 21) - 1024);
    const double rounder = gridfit_rounder(0);
    uint64_t lost = 0;
    for (int32_t i = 0, end = staging->inexact ? 0 : count; i < end; i++) {
        lost |= gridfit_real_bits(to[i] + rounder - rounder) ^ gridfit_real_bits(to[i]);
    }
    staging->inexact |= lost != 0 || staging->largest >= 47;
}

GRIDFIT_INLINE void gridfit_row_fill(gridfit_weight_row row, bool single, bool marking,
                                     double *to) {
    const uint64_t keep = marking ? 0 : UINT64_MAX;
    const uint64_t mark = gridfit_real_bits(marking);
    for (int32_t i = 0; i < row.count; i++) {
        const uint64_t bits = gridfit_real_bits(gridfit_real_element(row.data, single, i));
        const uint64_t hole = 0 - (uint64_t)((~bits & GRIDFIT_INFINITY_BITS) == 0);
        to[i] = gridfit_bits_real((bits & keep & ~hole) | (mark & hole));
    }
}

/* The loop of the `round_reals` kernel, for one type of weight and of arithmetic. */
#define GRIDFIT_LEVEL_ROW(weight, real)                                                            \
    for (int32_t i = 0; i < count; i++) {                                                          \
        const real level = (((const weight *)data)[i] - (real)low) * (real)levels;                 \
        const real finite = GRIDFIT_FINITE_OR_NAN(level);                                          \
        to[i] = (int32_t)(finite > (real)zero ? finite : (real)zero);                              \
    }

/* Counts each weight in a unit, or for a low limb what is left of it by the high one. */
GRIDFIT_INLINE bool gridfit_row_count(gridfit_weight_row row, bool single, gridfit_limb_kind kind,
                                      bool wide, gridfit_limb limb, const uint64_t *above,
                                      void *to) {
    const double coarser = gridfit_rounder(limb.exponent + limb.bits);
    const double rounder = kind == GRIDFIT_LIMB_HIGH ? coarser : gridfit_rounder(limb.exponent);
    uint64_t lost = 0;
    for (int32_t i = 0; i < row.count; i++) {
        double weight = gridfit_real_element(row.data, single, i);
        if (kind == GRIDFIT_LIMB_LOW) {
            weight -= weight + coarser - coarser;
        }
        const uint64_t bits = gridfit_real_bits(weight + rounder);
        lost |= gridfit_real_bits(gridfit_bits_real(bits) - rounder) ^ gridfit_real_bits(weight);
        if (wide) {
            ((uint64_t *)to)[i] = (above ? above[i] : 0) + (bits - gridfit_real_bits(rounder));
        } else {
            ((uint32_t *)to)[i] = (uint32_t)bits; /* the low half of a rounder is 0 */
        }
    }
    return kind == GRIDFIT_LIMB_HIGH || lost << 1 == 0; /* the sign of a zero is no loss */
}

/* Digits are cut with shifts, which no magnitude can make overflow or underflow. */
GRIDFIT_INLINE void gridfit_row_digits(gridfit_weight_row row, bool single, gridfit_limb limb,
                                       const uint64_t *above, uint64_t *to) {
    const uint64_t mask = gridfit_bits_below(limb.bits);
    for (int32_t i = 0; i < row.count; i++) {
        const gridfit_real_parts parts =
            gridfit_real_split(gridfit_real_element(row.data, single, i));
        const uint64_t up = parts.place + (uint64_t)(GRIDFIT_LEAST_EXPONENT - limb.exponent);
        const uint64_t shifted =
            up >> 63 ? parts.mantissa >> 1 >> (~up & 63) : parts.mantissa << (up & 63);
        const uint64_t digit = (up + 64) >> 7 == 0 ? shifted & mask : 0;
        to[i] = (above ? above[i] : 0) + (parts.sign < 0 ? 0 - digit : digit);
    }
}

GRIDFIT_INLINE bool gridfit_row_cut(gridfit_weight_row row, bool single, gridfit_limb limb,
                                    const uint64_t *above, void *to) {
    if (limb.kind == GRIDFIT_LIMB_DIGIT) {
        gridfit_row_digits(row, single, limb, above, (uint64_t *)to);
        return true;
    }
    if (limb.kind == GRIDFIT_LIMB_LOW) {
        return gridfit_row_count(row, single, GRIDFIT_LIMB_LOW, true, limb, above, to);
    }
    if (limb.kind == GRIDFIT_LIMB_HIGH) {
        return limb.wide
                   ? gridfit_row_count(row, single, GRIDFIT_LIMB_HIGH, true, limb, above, to)
                   : gridfit_row_count(row, single, GRIDFIT_LIMB_HIGH, false, limb, above, to);
    }
    return limb.wide ? gridfit_row_count(row, single, GRIDFIT_LIMB_WHOLE, true, limb, above, to)
                     : gridfit_row_count(row, single, GRIDFIT_LIMB_WHOLE, false, limb, above, to);
}

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/weight_rows.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/weight_rows.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/kernels/weight_rows.inc"
#undef GRIDFIT_PATH
#endif
