/* The one wrapper for atomics. C11's and C++'s own do not mix in one source. */
#ifndef GRIDFIT_CORE_BASE_ATOMIC_H
#define GRIDFIT_CORE_BASE_ATOMIC_H

#include "core/base/compiler.h"

/* Loads acquire and stores release. The alignment matters on 32-bit x86. */
typedef struct gridfit_atomic {
#if GRIDFIT_MSVC
    volatile int64_t value;
#else
    int64_t value __attribute__((aligned(8)));
#endif
} gridfit_atomic;

static inline int64_t gridfit_atomic_load(const gridfit_atomic *atomic) {
#if GRIDFIT_MSVC
    return _InterlockedCompareExchange64((volatile int64_t *)&atomic->value, 0, 0);
#else
    return __atomic_load_n(&atomic->value, __ATOMIC_ACQUIRE);
#endif
}

/* Stores `value` if the atomic holds `expected`, and returns whether it did. */
static inline bool gridfit_atomic_replace(gridfit_atomic *atomic, int64_t expected, int64_t value) {
#if GRIDFIT_MSVC
    return _InterlockedCompareExchange64(&atomic->value, value, expected) == expected;
#else
    return __atomic_compare_exchange_n(&atomic->value, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
#endif
}

/* Returns the value from before. */
static inline int64_t gridfit_atomic_add(gridfit_atomic *atomic, int64_t amount) {
#if GRIDFIT_MSVC
    int64_t old = 0;
    do {
        old = gridfit_atomic_load(atomic);
    } while (_InterlockedCompareExchange64(&atomic->value, old + amount, old) != old);
    return old;
#else
    return __atomic_fetch_add(&atomic->value, amount, __ATOMIC_ACQ_REL);
#endif
}

static inline void gridfit_atomic_store(gridfit_atomic *atomic, int64_t value) {
#if GRIDFIT_MSVC
    int64_t old = 0;
    do {
        old = gridfit_atomic_load(atomic);
    } while (_InterlockedCompareExchange64(&atomic->value, value, old) != old);
#else
    __atomic_store_n(&atomic->value, value, __ATOMIC_RELEASE);
#endif
}

#endif
