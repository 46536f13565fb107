#include "core/kernels/sums.h"

#include "core/kernels/path.h"

#define GRIDFIT_SUM_VECTORS ((ptrdiff_t)(GRIDFIT_CHUNK_BYTES / sizeof(GRIDFIT_SIZED)))

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH
#endif
