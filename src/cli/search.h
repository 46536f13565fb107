/* The flags that searches share. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "flags.h"

extern const flag budget_flags[], spacing_flags[];

typedef struct search_settings {
    uint32_t gap, margin, align, fill_holes; /* from spacing_flags */
    uint32_t threads;                        /* from budget_flags, as are the rest */
    double seconds;
    uint64_t seed;
} search_settings;

extern search_settings search;

/* The budget for a call, with what is left of --time since the first such call. */
gridfit_budget search_budget(void);

#endif
