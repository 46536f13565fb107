/* Shapes as keys: equality, order and hash. */
#include "core/base/check.h"
#include "core/base/random.h"
#include "core/shape/shape.h"

bool gridfit_shape_equal(const gridfit_shape *first, const gridfit_shape *second) {
    if (!first || !second) {
        return false;
    }
    const gridfit_bits first_bits = gridfit_shape_bits(first, GRIDFIT_TURN_0);
    const gridfit_bits second_bits = gridfit_shape_bits(second, GRIDFIT_TURN_0);
    return gridfit_bits_equal(&first_bits, &second_bits);
}

static int32_t gridfit_bits_compare(const gridfit_bits *first, const gridfit_bits *second) {
    if (first->rows != second->rows || first->cols != second->cols) {
        return first->rows != second->rows ? first->rows - second->rows
                                           : first->cols - second->cols;
    }
    for (int32_t row = 0; row < first->rows; row++) {
        for (int32_t strip = 0; strip < gridfit_strips(first->cols); strip++) {
            const uint64_t word = gridfit_bits_strip(first, strip)[row];
            const uint64_t differ = word ^ gridfit_bits_strip(second, strip)[row];
            if (differ) {
                return word >> gridfit_lowest_bit(differ) & 1 ? -1 : 1;
            }
        }
    }
    return 0;
}

int32_t gridfit_shape_compare(const gridfit_shape *first, const gridfit_shape *second) {
    if (!first || !second) {
        return 0;
    }
    const gridfit_bits first_bits = gridfit_shape_bits(first, GRIDFIT_TURN_0);
    const gridfit_bits second_bits = gridfit_shape_bits(second, GRIDFIT_TURN_0);
    return gridfit_bits_compare(&first_bits, &second_bits);
}

gridfit_orientation gridfit_shape_least(const gridfit_shape *shape, uint32_t allow) {
    uint32_t left = gridfit_shape_distinct(shape, allow);
    gridfit_orientation least = gridfit_allow_pop(&left);
    while (left) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
        const gridfit_bits best = gridfit_shape_bits(shape, least);
        least = gridfit_bits_compare(&bits, &best) < 0 ? orientation : least;
    }
    return least;
}

uint64_t gridfit_bits_hash(const gridfit_bits *bits) {
    uint64_t hash = (uint64_t)bits->rows << 32 | (uint32_t)bits->cols;
    for (size_t at = 0; at < gridfit_bits_size(bits->rows, bits->cols); at++) {
        hash = gridfit_mix(hash) ^ bits->words[at];
    }
    return gridfit_mix(hash);
}

uint64_t gridfit_shape_hash(const gridfit_shape *shape) {
    if (!shape) {
        return 0;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, GRIDFIT_TURN_0);
    return gridfit_bits_hash(&bits);
}
