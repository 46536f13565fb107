/* The macros of path.h for AVX2. */
#ifndef GRIDFIT_CORE_KERNELS_AVX2_H
#define GRIDFIT_CORE_KERNELS_AVX2_H

#include <immintrin.h>

#if GRIDFIT_MSVC
#define GRIDFIT_VECTOR_TARGET
#else
#define GRIDFIT_VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

/* AVX2 has no maximum of 64-bit lanes. Sums stay below 2^63, so a signed comparison serves. */
#define GRIDFIT_VECTOR_MAX8(a, b) _mm256_max_epu8(a, b)
#define GRIDFIT_VECTOR_MAX16(a, b) _mm256_max_epu16(a, b)
#define GRIDFIT_VECTOR_MAX32(a, b) _mm256_max_epu32(a, b)
#define GRIDFIT_VECTOR_MAX64(a, b) _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(b, a))
#define GRIDFIT_VECTOR_SPLAT8(value) _mm256_set1_epi8((char)(value))
#define GRIDFIT_VECTOR_SPLAT16(value) _mm256_set1_epi16((short)(value))
#define GRIDFIT_VECTOR_SPLAT32(value) _mm256_set1_epi32((int)(value))
#define GRIDFIT_VECTOR_SPLAT64(value) _mm256_set1_epi64x((long long)(value))

#define GRIDFIT_VECTOR_EACH_VECTOR GRIDFIT_UNROLL
#define GRIDFIT_VECTOR_NAME(name) gridfit_vector_##name
#define GRIDFIT_VECTOR_VEC(bits) __m256i
#define GRIDFIT_VECTOR_LOAD(bits, from) _mm256_loadu_si256((const __m256i *)(const void *)(from))
#define GRIDFIT_VECTOR_STORE(bits, to, a) _mm256_storeu_si256((__m256i *)(void *)(to), a)
#define GRIDFIT_VECTOR_SPLAT(bits, value) GRIDFIT_VECTOR_SPLAT##bits(value)
#define GRIDFIT_VECTOR_ADD(bits, a, b) _mm256_add_epi##bits(a, b)
#define GRIDFIT_VECTOR_SUB(bits, a, b) _mm256_sub_epi##bits(a, b)
#define GRIDFIT_VECTOR_MAX(bits, a, b) GRIDFIT_VECTOR_MAX##bits(a, b)
#define GRIDFIT_VECTOR_REACHES(bits, a, b)                                                         \
    (_mm256_movemask_epi8(_mm256_cmpeq_epi##bits(GRIDFIT_VECTOR_MAX##bits(a, b), a)) != 0)
#define GRIDFIT_VECTOR_OR(a, b) _mm256_or_si256(a, b)
#define GRIDFIT_VECTOR_AND(a, b) _mm256_and_si256(a, b)
#define GRIDFIT_VECTOR_CLEAR(a, b) _mm256_andnot_si256(b, a)
#define GRIDFIT_VECTOR_JOIN(low, high, shift)                                                      \
    _mm256_or_si256(_mm256_srlv_epi64(low, shift),                                                 \
                    _mm256_sllv_epi64(high, _mm256_sub_epi64(_mm256_set1_epi64x(64), shift)))
#define GRIDFIT_VECTOR_ANY(a) (!_mm256_testz_si256(a, a))

#endif
