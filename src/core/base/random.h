/* Seeded random numbers, the same on every platform (the SplitMix64 generator). */
#ifndef GRIDFIT_CORE_BASE_RANDOM_H
#define GRIDFIT_CORE_BASE_RANDOM_H

#include "core/base/compiler.h"

/* Scrambles a word so that every bit depends on every other. It also serves as a hash. */
static inline uint64_t gridfit_mix(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31);
}

static inline uint64_t gridfit_random(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    return gridfit_mix(*state);
}

/* Exactly uniform from 0 up to `bound`, which is at least 1. */
static inline uint64_t gridfit_random_below(uint64_t *state, uint64_t bound) {
    const uint64_t mask = gridfit_bits_below(gridfit_highest_bit(bound) + 1);
    uint64_t value = 0;
    do {
        value = gridfit_random(state) & mask;
    } while (value >= bound);
    return value;
}

#endif
