/* Watching a long search: a progress line on a terminal, and Ctrl-C as a request to stop. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli.h"

/* search_budget, for a search that the first Ctrl-C stops and the second kills. Once it has run for
 * half a second, a line on standard error shows the time, and its best figure after `label`, unless
 * that is NULL. */
gridfit_budget progress_begin(const char *label);

/* Erases the line, so that something else can be printed. The search draws it again. */
void progress_erase(void);

/* Erases the line, and gives Ctrl-C its former meaning. Returns whether the search was told to
 * stop, by that or by --time. */
bool progress_end(void);

#endif
