#include "core/kernels/dispatch.h"

#include "gridfit/base.h"

#include <stdlib.h>
#ifdef _MSC_VER
#include <intrin.h> /* __cpuid */
#endif

gridfit_atomic gridfit_path_chosen;

static bool gridfit_cpu_has_vectors(void) {
#if !defined(GRIDFIT_AVX2)
    return GRIDFIT_VECTORS; /* NEON is part of every 64-bit Arm CPU */
#elif defined(_MSC_VER)
    const int popcnt_xsave_avx = 1 << 23 | 1 << 27 | 1 << 28;
    const int bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & popcnt_xsave_avx) == popcnt_xsave_avx && (_xgetbv(0) & 6) == 6 &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#else
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#endif
}

bool gridfit_path_choose(void) {
    const char *wanted = getenv("GRIDFIT_KERNEL");
    const bool vectors = gridfit_cpu_has_vectors() && !(wanted && strcmp(wanted, "portable") == 0);
    gridfit_atomic_store(&gridfit_path_chosen, vectors ? 1 : -1);
    return vectors;
}

const char *gridfit_kernel(void) {
#ifdef GRIDFIT_NEON
    return gridfit_vectorised() ? "neon" : "portable";
#else
    return gridfit_vectorised() ? "avx2" : "portable";
#endif
}
