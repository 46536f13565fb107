/* OR-Tools CP-SAT, as the rival in finding and proving an optimum. Each call returns the seconds of
 * its search, 0 if that ends at the `limit`, or -1 if it is not installed. It must agree on the
 * optimum. */
#ifndef BENCH_PEERS_CP_SAT_H
#define BENCH_PEERS_CP_SAT_H

#include "support/contests.h"

double cp_sat_contest(const contest *played, int32_t limit);

/* The smallest box for the puzzle's pieces, which are rectangles. */
double cp_sat_box(const puzzle *game, int64_t area, int32_t limit);

#endif
