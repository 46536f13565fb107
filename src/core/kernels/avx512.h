/* The macros of path.h for AVX-512, less those that only narrow boards use: a vector would hold
 * more rows than such a board has to a tile.
 *
 * Some intrinsics are called in their masked form, with every lane set. The plain form starts from
 * an undefined vector, of which g++ 12 warns. */
#ifndef GRIDFIT_CORE_KERNELS_AVX512_H
#define GRIDFIT_CORE_KERNELS_AVX512_H

#include <immintrin.h>

/* These versions of clang count the length of the vectors as a feature of its own. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define GRIDFIT_AVX512_LENGTH ",evex512"
#else
#define GRIDFIT_AVX512_LENGTH ""
#endif
#define GRIDFIT_AVX512_TARGET                                                                      \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq,"        \
                          "bmi,bmi2,popcnt" GRIDFIT_AVX512_LENGTH)))

#define GRIDFIT_AVX512_ALL(bits) (UINT64_MAX >> (64 - 512 / (bits)))

#define GRIDFIT_AVX512_EACH_VECTOR GRIDFIT_UNROLL
#define GRIDFIT_AVX512_NAME(name) gridfit_avx512_##name
#define GRIDFIT_AVX512_VEC(bits) __m512i
#define GRIDFIT_AVX512_LOAD(bits, from) _mm512_loadu_si512(from)
#define GRIDFIT_AVX512_STORE(bits, to, a) _mm512_storeu_si512(to, a)
#define GRIDFIT_AVX512_HOLD(a) __asm__("" : "+v"(a))
#define GRIDFIT_AVX512_SPLAT(bits, value) _mm512_set1_epi##bits((int##bits##_t)(value))
#define GRIDFIT_AVX512_ADD(bits, a, b) _mm512_add_epi##bits(a, b)
#define GRIDFIT_AVX512_SUB(bits, a, b) _mm512_sub_epi##bits(a, b)
#define GRIDFIT_AVX512_MAX(bits, a, b) _mm512_maskz_max_epu##bits(GRIDFIT_AVX512_ALL(bits), a, b)
#define GRIDFIT_AVX512_REACHES(bits, a, b) (_mm512_cmpge_epu##bits##_mask(a, b) != 0)
#define GRIDFIT_AVX512_OR(bits, a, b) ((a) | (b))
#define GRIDFIT_AVX512_AND(bits, a, b) ((a) & (b))
#define GRIDFIT_AVX512_XOR(bits, a, b) ((a) ^ (b))
#define GRIDFIT_AVX512_CLEAR(bits, a, b) ((a) & ~(b))
#define GRIDFIT_AVX512_JOIN(low, high, shift) _mm512_shrdv_epi64(low, high, shift)
#define GRIDFIT_AVX512_ANY(bits, a) (_mm512_test_epi64_mask(a, a) != 0)
#define GRIDFIT_AVX512_UP(a, count)                                                                \
    _mm512_maskz_sllv_epi64(GRIDFIT_AVX512_ALL(64), a, GRIDFIT_AVX512_SPLAT(64, count))
#define GRIDFIT_AVX512_DOWN(bits, a, count)                                                        \
    _mm512_maskz_srlv_epi##bits(GRIDFIT_AVX512_ALL(bits), a, GRIDFIT_AVX512_SPLAT(bits, count))

/* Adds to each lane the one that lies `by` lanes of 32 bits before it. */
#define GRIDFIT_AVX512_STEP(bits, a, by)                                                           \
    _mm512_add_epi##bits(a, _mm512_maskz_alignr_epi32(GRIDFIT_AVX512_ALL(32), a,                   \
                                                      _mm512_setzero_si512(), 16 - (by)))
GRIDFIT_AVX512_TARGET GRIDFIT_INLINE __m512i gridfit_avx512_prefix32(__m512i a) {
    a = GRIDFIT_AVX512_STEP(32, a, 1);
    a = GRIDFIT_AVX512_STEP(32, a, 2);
    a = GRIDFIT_AVX512_STEP(32, a, 4);
    return GRIDFIT_AVX512_STEP(32, a, 8);
}
GRIDFIT_AVX512_TARGET GRIDFIT_INLINE __m512i gridfit_avx512_prefix64(__m512i a) {
    a = GRIDFIT_AVX512_STEP(64, a, 2);
    a = GRIDFIT_AVX512_STEP(64, a, 4);
    return GRIDFIT_AVX512_STEP(64, a, 8);
}
#define GRIDFIT_AVX512_PREFIX(bits, a) gridfit_avx512_prefix##bits(a)
#define GRIDFIT_AVX512_LAST(bits, a)                                                               \
    _mm512_maskz_permutexvar_epi##bits(GRIDFIT_AVX512_ALL(bits),                                   \
                                       GRIDFIT_AVX512_SPLAT(bits, 512 / (bits)-1), a)

#define GRIDFIT_AVX512_PACK(bytes)                                                                 \
    ((uint64_t)_mm512_cmpneq_epi8_mask(_mm512_setzero_si512(), _mm512_loadu_si512(bytes)))
#define GRIDFIT_AVX512_UNPACK(bytes, word)                                                         \
    _mm512_storeu_si512(bytes, _mm512_maskz_set1_epi8(word, 1))

#endif
