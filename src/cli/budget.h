/* What --time and --threads allow each call of the library. */
#ifndef CLI_BUDGET_H
#define CLI_BUDGET_H

#include "options.h"

/* All calls share one --time, which runs from the first. */
typedef struct search_limits {
    uint32_t threads;
    double seconds;
    double deadline; /* 0 until the first call */
} search_limits;

static inline search_limits search_limits_of(const command_options *asked) {
    return (search_limits){asked->threads, asked->seconds, 0};
}

/* The budget for a call, with the time that is left. */
gridfit_budget search_budget(search_limits *limits);

bool search_is_overdue(const search_limits *limits);

#endif
