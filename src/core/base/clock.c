#include "core/base/clock.h"

#include "core/base/windows.h"

#ifdef _WIN32

double gridfit_clock(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

#else

#include <time.h>

double gridfit_clock(void) {
    struct timespec now = {0, 0};
#ifdef CLOCK_MONOTONIC
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    /* A strict ISO build of the single header sees no POSIX clock. */
    (void)timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
