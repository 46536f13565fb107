/* The SAT solver CaDiCaL, on a plain encoding of a puzzle with no gap or margin. */
#ifndef BENCH_PEERS_CADICAL_H
#define BENCH_PEERS_CADICAL_H

#include "support/puzzles.h"

/* The time that its process takes to read the formula and satisfy it; 0 if that is over `limit`. */
double cadical_seconds(const puzzle *game, int32_t limit);

#endif
