#include "core/kernels/sums.h"

#include "core/kernels/path.h"

/* For lanes.inc, which is written for lanes of GRIDFIT_BITS bits: a name at that width, a lane, a
 * vector of them, and how many of each make a vector and a chunk. */
#define GRIDFIT_PASTE_(a, b, c) a##b##c
#define GRIDFIT_PASTE(a, b, c) GRIDFIT_PASTE_(a, b, c)
#define GRIDFIT_S(name) GRIDFIT_K(GRIDFIT_PASTE(name, GRIDFIT_BITS, ))
#define GRIDFIT_LANE GRIDFIT_PASTE(uint, GRIDFIT_BITS, _t)
#define GRIDFIT_SUMS GRIDFIT_VEC(GRIDFIT_BITS)
#define GRIDFIT_SUM_LANES ((ptrdiff_t)sizeof(GRIDFIT_SUMS) * 8 / GRIDFIT_BITS)
#define GRIDFIT_SUM_VECTORS ((ptrdiff_t)(GRIDFIT_CHUNK_BYTES / sizeof(GRIDFIT_SUMS)))

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH
#endif
