/* The macros of path.inc for AVX2. */
#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h> /* __cpuid */
#endif

#define GRIDFIT_PATH vector
#define GRIDFIT_PATH_NAME "avx2"
#if GRIDFIT_MSVC
#define GRIDFIT_TARGET
#else
#define GRIDFIT_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

/* AVX2 has no maximum of 64-bit lanes. Sums stay below 2^63, so a signed comparison serves. */
#define GRIDFIT_AVX2_MAX8(a, b) _mm256_max_epu8(a, b)
#define GRIDFIT_AVX2_MAX16(a, b) _mm256_max_epu16(a, b)
#define GRIDFIT_AVX2_MAX32(a, b) _mm256_max_epu32(a, b)
#define GRIDFIT_AVX2_MAX64(a, b) _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(b, a))
#define GRIDFIT_AVX2_SPLAT8(value) _mm256_set1_epi8((char)(value))
#define GRIDFIT_AVX2_SPLAT16(value) _mm256_set1_epi16((short)(value))
#define GRIDFIT_AVX2_SPLAT32(value) _mm256_set1_epi32((int)(value))
#define GRIDFIT_AVX2_SPLAT64(value) _mm256_set1_epi64x((long long)(value))

#define GRIDFIT_EACH_VECTOR GRIDFIT_UNROLL
#define GRIDFIT_VEC(bits) __m256i
#define GRIDFIT_LOAD(bits, from) _mm256_loadu_si256((const __m256i *)(const void *)(from))
#define GRIDFIT_STORE(bits, to, a) _mm256_storeu_si256((__m256i *)(void *)(to), a)
#define GRIDFIT_SPLAT(bits, value) GRIDFIT_AVX2_SPLAT##bits(value)
#define GRIDFIT_ADD(bits, a, b) _mm256_add_epi##bits(a, b)
#define GRIDFIT_SUB(bits, a, b) _mm256_sub_epi##bits(a, b)
#define GRIDFIT_MAX(bits, a, b) GRIDFIT_AVX2_MAX##bits(a, b)
#define GRIDFIT_REACHES(bits, a, b)                                                                \
    (_mm256_movemask_epi8(_mm256_cmpeq_epi##bits(GRIDFIT_AVX2_MAX##bits(a, b), a)) != 0)
#define GRIDFIT_OR(a, b) _mm256_or_si256(a, b)
#define GRIDFIT_AND(a, b) _mm256_and_si256(a, b)
#define GRIDFIT_CLEAR(a, b) _mm256_andnot_si256(b, a)
#define GRIDFIT_JOIN(low, high, shift)                                                             \
    _mm256_or_si256(_mm256_srlv_epi64(low, shift),                                                 \
                    _mm256_sllv_epi64(high, _mm256_sub_epi64(_mm256_set1_epi64x(64), shift)))
#define GRIDFIT_ANY(a) (!_mm256_testz_si256(a, a))

static bool gridfit_vector_supported(void) {
#if defined(_MSC_VER)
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
