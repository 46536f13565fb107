#include "core/kernels/dispatch.h"

#include "gridfit/base.h"

#include <stdlib.h>

gridfit_atomic gridfit_path_chosen;

#ifdef GRIDFIT_AVX2

/* Not __builtin_cpu_supports, which adds 4 KB to a static program and which zig cannot link for
 * macOS or FreeBSD. Nor <cpuid.h>, whose macros break a <windows.h> below the single header. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes them */
static void gridfit_cpuid(uint32_t leaf, uint32_t registers[4]) {
#if GRIDFIT_MSVC
    __cpuidex((int *)registers, (int)leaf, 0);
#else
    __asm__("cpuid"
            : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3])
            : "a"(leaf), "c"(0));
#endif
}

/* Whether the system saves all these sets of registers. Only a CPU with OSXSAVE may be asked. */
static bool gridfit_system_saves(uint32_t sets) {
#if GRIDFIT_MSVC
    const uint32_t saved = (uint32_t)_xgetbv(0);
#else
    uint32_t saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
#endif
    return (saved & sets) == sets;
}

static bool gridfit_cpu_has_vectors(void) {
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t xmm_ymm = 6;
    uint32_t leaves[4] = {0};
    uint32_t basic[4] = {0};
    uint32_t extended[4] = {0};
    gridfit_cpuid(0, leaves);
    gridfit_cpuid(1, basic);
    gridfit_cpuid(7, extended);
    return leaves[0] >= 7 && (basic[2] & popcnt_osxsave_avx) == popcnt_osxsave_avx &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2 && gridfit_system_saves(xmm_ymm);
}

#ifdef GRIDFIT_AVX512
/* For a CPU that has AVX2. To ask for VBMI2 leaves out those before Ice Lake and Zen 4, which slow
 * their clock for long vectors, and gain nothing. */
static bool gridfit_cpu_has_avx512(void) {
    const uint32_t f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint32_t vbmi2_vpopcntdq = 1U << 6 | 1U << 14;
    const uint32_t masks_zmm = 0xE0;
    uint32_t extended[4] = {0};
    gridfit_cpuid(7, extended);
    return (extended[1] & f_dq_bw_vl) == f_dq_bw_vl &&
           (extended[2] & vbmi2_vpopcntdq) == vbmi2_vpopcntdq && gridfit_system_saves(masks_zmm);
}
#endif

#else

static bool gridfit_cpu_has_vectors(void) {
    return GRIDFIT_VECTORS; /* NEON is part of every 64-bit Arm CPU */
}

#endif

bool gridfit_path_choose(void) {
    const char *wanted = getenv("GRIDFIT_KERNEL");
    const bool vectors = gridfit_cpu_has_vectors() && !(wanted && strcmp(wanted, "portable") == 0);
#ifdef GRIDFIT_AVX512
    if (vectors && gridfit_cpu_has_avx512() && !(wanted && strcmp(wanted, "avx2") == 0)) {
        gridfit_atomic_store(&gridfit_path_chosen, 2);
        return true;
    }
#endif
    gridfit_atomic_store(&gridfit_path_chosen, vectors ? 1 : -1);
    return vectors;
}

const char *gridfit_kernel(void) {
#ifdef GRIDFIT_AVX512
    if (gridfit_on_avx512()) {
        return "avx512";
    }
#endif
#ifdef GRIDFIT_NEON
    return gridfit_vectorised() ? "neon" : "portable";
#else
    return gridfit_vectorised() ? "avx2" : "portable";
#endif
}
