#include "core/kernels/sieve.h"

#include "core/kernels/anchors.h"
#include "core/kernels/path.h"

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/probe.inc"

#include "core/kernels/anchors.inc"
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/probe.inc"

#include "core/kernels/anchors.inc"
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/kernels/probe.inc"

#include "core/kernels/anchors.inc"
#undef GRIDFIT_PATH
#endif
