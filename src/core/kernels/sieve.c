#include "core/kernels/sieve.h"

#include "core/kernels/path.h"

#define GRIDFIT_TILE_VECTORS (GRIDFIT_TILE_ROWS / GRIDFIT_LANES)

/* The most probes between two tests for an empty tile. */
#define GRIDFIT_ROUND 8

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH
#endif
