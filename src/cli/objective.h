/* The objective of gridfit tile: checking what is asked, and reporting how good the answer is. */
#ifndef CLI_OBJECTIVE_H
#define CLI_OBJECTIVE_H

#include "report.h"

/* 0 if there is none. */
static inline gridfit_objective objective_of(const command_options *asked) {
    return asked->tile.maximize | asked->tile.minimize;
}

/* Fails on flags that do not go together. */
void objective_check(const command_options *asked);

/* Warns if every solution with these pieces is as good as any other. */
void objective_tell_fixed(const command_options *asked, const report *answer,
                          const gridfit_piece *pieces);

/* Fails if the search returned an error that the objective may have caused. */
void objective_explain(const command_options *asked, gridfit_status status);

/* Adds the objective and the bound, once the placements are reported. */
void objective_report(const command_options *asked, report *answer, const gridfit_result *result);

#endif
