#include "budget.h"

#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* A budget of 0 seconds has no limit, so one that has run out stops through its callback. */
static bool stop_at_once(void *user, const gridfit_progress *progress) {
    (void)user;
    (void)progress;
    return false;
}

gridfit_budget search_budget(search_limits *limits) {
    gridfit_budget budget = GRIDFIT_BUDGET(.threads = limits->threads);
    if (limits->seconds > 0) {
        const bool started = limits->deadline > 0;
        const double left = started ? limits->deadline - now() : limits->seconds;
        limits->deadline = started ? limits->deadline : now() + limits->seconds;
        budget.seconds = left > 0 ? left : 0;
        budget.progress = left > 0 ? NULL : stop_at_once;
    }
    return budget;
}

bool search_is_overdue(const search_limits *limits) {
    return limits->deadline > 0 && now() >= limits->deadline;
}
