/* Adding doubles exactly, and rounding their sum once.
 *
 * Every finite double is a whole multiple of 2^-1074, so a sum of doubles is a long integer. Its
 * digits are added up separately, in words with room to spare for the carries: this is Kulisch's
 * long accumulator.
 *
 * Adding to a long accumulator is slow, so weights go into it a block at a time. Each round takes
 * the top 44 bits that are left of the block's weights and adds those exactly, until none are left.
 *
 * The digits are then carried from the lowest up. Each is made to lie within half its base of 0, so
 * that a digit which is not 0 outweighs all below it, and no cancellation can follow. It is
 * therefore enough to keep the top 60 bits of the sum so far, with the lowest one set if any bit
 * under it was. That is rounding to odd, after which rounding to a double gives the same result as
 * rounding the exact sum (Boldo and Melquiond, 2008). */
#include "core/window/exact_sum.h"

#include "core/base/view.h"
#include "core/kernels/weight_rows.h"

/* A digit is shifted until this is its top bit, which leaves a bit for the digits under it. */
#define GRIDFIT_MANTISSA_TOP 61

/* The weights in a block, and the bits that a round takes, so that their sum fits a double. */
#define GRIDFIT_BLOCK_WEIGHTS 256
#define GRIDFIT_BLOCK_BITS 44

/* The rounder for a larger magnitude, 2^1000, could overflow. Such a block is added weight by
 * weight. */
#define GRIDFIT_BLOCK_MOST_BITS ((uint64_t)(1023 + 1000) << 52)

void gridfit_partial_add(gridfit_partial_sum *sum, int64_t count, int32_t place, int32_t bits) {
    const int64_t base = (int64_t)1 << bits;
    const int64_t total = count + sum->carry;
    sum->carry = (int32_t)((total + base / 2) >> bits);
    const int64_t digit = total - sum->carry * base;
    if (digit == 0) {
        return;
    }
    const int32_t up = GRIDFIT_MANTISSA_TOP - gridfit_highest_bit(gridfit_max64(digit, -digit));
    GRIDFIT_ASSERT(sum->mantissa == 0 || place - up > sum->place);
    const int32_t down = gridfit_clamp(place - up - sum->place, 0, 63);
    const bool lost = ((uint64_t)sum->mantissa & (((uint64_t)1 << down) - 1)) != 0;
    sum->mantissa = digit * ((int64_t)1 << up) + (sum->mantissa >> down | (int64_t)lost);
    sum->place = place - up;
}

double gridfit_partial_round(const gridfit_partial_sum *sum) {
    GRIDFIT_ASSERT(sum->carry == 0);
    /* The conversion rounds. The scaling is exact unless the sum overflows, and takes two steps
     * because the unit alone may lie outside the range of a double. */
    const int32_t exponent = sum->place + GRIDFIT_LEAST_EXPONENT;
    return (double)sum->mantissa * gridfit_power_of_two(exponent / 2) *
           gridfit_power_of_two(exponent - exponent / 2);
}

/* The first two terms wait outside the digits, since one addition rounds their sum correctly. */
typedef struct gridfit_accumulator {
    int64_t count;
    double first[2];
    int32_t lowest, highest; /* the digits outside these are 0 */
    int64_t digits[GRIDFIT_PLACES / 32 + 3];
} gridfit_accumulator;

/* A mantissa, shifted to its place, spans three digits of 32 bits. */
static void gridfit_accumulator_spread(gridfit_accumulator *sum, double term) {
    const gridfit_real_parts parts = gridfit_real_split(term);
    const int32_t index = (int32_t)(parts.place / 32);
    const uint64_t upper = parts.mantissa >> (32 - parts.place % 32);
    sum->digits[index] += parts.sign * (uint32_t)(parts.mantissa << parts.place % 32);
    sum->digits[index + 1] += parts.sign * (uint32_t)upper;
    sum->digits[index + 2] += parts.sign * (uint32_t)(upper >> 32);
    sum->lowest = gridfit_min(sum->lowest, index);
    sum->highest = gridfit_max(sum->highest, index + 3);
}

static void gridfit_accumulator_add(gridfit_accumulator *sum, double term) {
    if (term == 0) {
        return;
    }
    if (sum->count == 2) {
        GRIDFIT_ZERO(sum->digits);
        gridfit_accumulator_spread(sum, sum->first[0]);
        gridfit_accumulator_spread(sum, sum->first[1]);
    }
    if (sum->count < 2) {
        sum->first[sum->count] = term;
    } else {
        gridfit_accumulator_spread(sum, term);
    }
    sum->count++;
}

/* Adds a block of weights, and uses them up. False if one is a hole. */
static bool gridfit_accumulator_add_block(gridfit_accumulator *sum, double *block, int32_t count) {
    const gridfit_weight_row weights = {block, GRIDFIT_F64, count};
    gridfit_range range = {0, 0, false};
    GRIDFIT_CALL_WIDEST(range)(&weights, &range);
    if (range.holes) {
        return false;
    }
    const uint64_t most =
        gridfit_real_bits(range.most > -range.least ? range.most : -range.least) & INT64_MAX;
    if (most >= GRIDFIT_BLOCK_MOST_BITS) {
        for (int32_t i = 0; i < count; i++) {
            gridfit_accumulator_add(sum, block[i]);
        }
        return true;
    }
    int32_t exponent = (int32_t)(most >> 52) - 1022; /* all that is left lies under this power */
    for (bool left = most != 0; left;) {
        exponent = gridfit_max(exponent - GRIDFIT_BLOCK_BITS, GRIDFIT_LEAST_EXPONENT);
        const double rounder = gridfit_rounder(exponent);
        const double unit = gridfit_bits_real(gridfit_real_bits(rounder) + 1) - rounder;
        const int64_t units = GRIDFIT_CALL_WIDEST(peel)(block, count, rounder, &left);
        gridfit_accumulator_add(sum, (double)units * unit);
    }
    return true;
}

static double gridfit_accumulator_round(const gridfit_accumulator *sum) {
    if (sum->count <= 2) {
        return sum->first[0] + sum->first[1];
    }
    gridfit_partial_sum partial = {0, 0, 0};
    for (int32_t i = sum->lowest; i <= sum->highest; i++) {
        gridfit_partial_add(&partial, sum->digits[i], 32 * i, 32);
    }
    return gridfit_partial_round(&partial);
}

/* An element of a view needs no alignment. */
static double gridfit_unaligned_real(const unsigned char *element, bool single) {
    float f32 = 0;
    double f64 = 0;
    if (single) {
        memcpy(&f32, element, sizeof f32);
        return f32;
    }
    memcpy(&f64, element, sizeof f64);
    return f64;
}

double gridfit_exact_window(const gridfit_view *weights, const gridfit_bits *cells,
                            gridfit_cell at) {
    const gridfit_view view = *weights; /* a copy, which the stores cannot alias */
    gridfit_accumulator sum;            /* its digits are cleared only when they are needed */
    memset(&sum, 0, offsetof(gridfit_accumulator, digits));
    sum.lowest = INT32_MAX;
    double block[GRIDFIT_BLOCK_WEIGHTS];
    int32_t count = 0;
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(cells, &run);) {
        for (int32_t col = run.begin; col < run.end;) {
            if (count == GRIDFIT_BLOCK_WEIGHTS) {
                if (!gridfit_accumulator_add_block(&sum, block, count)) {
                    return GRIDFIT_NAN;
                }
                count = 0;
            }
            const int32_t end = gridfit_min(run.end, col + GRIDFIT_BLOCK_WEIGHTS - count);
            for (; col < end; col++) {
                block[count++] =
                    gridfit_unaligned_real(gridfit_view_at(&view, at.row + run.row, at.col + col),
                                           view.type == GRIDFIT_F32);
            }
        }
    }
    return gridfit_accumulator_add_block(&sum, block, count) ? gridfit_accumulator_round(&sum)
                                                             : GRIDFIT_NAN;
}
