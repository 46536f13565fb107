/* Watching a long search: a progress line on a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "budget.h"

typedef struct progress_line {
    search_limits limits;
    const char *label;
    int32_t decimals; /* of the figure after it */
    bool on_terminal;
    double next_at; /* the seconds of search at which the line is next drawn */
    int width;      /* of the line that is showing */
} progress_line;

/* search_begin and search_budget, for one long call. Once it has run for
 * half a second, a line on standard error shows the time, and its best figure after `label`, unless
 * that is NULL. The budget points to `line`. */
gridfit_budget progress_begin(progress_line *line, const command_options *asked, const char *label);

/* Erases the line, so that something else can be printed. The search draws it again. */
void progress_erase(progress_line *line);

/* Erases the line, and does as search_end. */
bool progress_end(progress_line *line);

#endif
