#include "core/kernels/sieve.h"

#include "core/kernels/anchors.h"
#include "core/kernels/path.h"

#define GRIDFIT_FOUR_FULL UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX
const gridfit_row_masks gridfit_full_then_empty = {
    {GRIDFIT_FOUR_FULL, GRIDFIT_FOUR_FULL, GRIDFIT_FOUR_FULL, GRIDFIT_FOUR_FULL}};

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
