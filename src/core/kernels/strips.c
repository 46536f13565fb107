#include "core/kernels/strips.h"

#include "core/kernels/path.h"

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/strips.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/strips.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/kernels/strips.inc"
#undef GRIDFIT_PATH
#endif
