/* The macros of path.h for AVX2. */
#ifndef GRIDFIT_CORE_KERNELS_AVX2_H
#define GRIDFIT_CORE_KERNELS_AVX2_H

#include <immintrin.h>

#if GRIDFIT_MSVC
#define GRIDFIT_VECTOR_TARGET
#define GRIDFIT_VECTOR_HOLD(a) ((void)0)
#else
#define GRIDFIT_VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define GRIDFIT_VECTOR_HOLD(a) __asm__("" : "+x"(a))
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
#define GRIDFIT_VECTOR_OR(bits, a, b) _mm256_or_si256(a, b)
#define GRIDFIT_VECTOR_AND(bits, a, b) _mm256_and_si256(a, b)
#define GRIDFIT_VECTOR_CLEAR(bits, a, b) _mm256_andnot_si256(b, a)
#define GRIDFIT_VECTOR_JOIN(low, high, shift)                                                      \
    _mm256_or_si256(_mm256_srlv_epi64(low, shift),                                                 \
                    _mm256_sllv_epi64(high, _mm256_sub_epi64(_mm256_set1_epi64x(64), shift)))
#define GRIDFIT_VECTOR_ANY(bits, a) (!_mm256_testz_si256(a, a))
#define GRIDFIT_VECTOR_XOR(bits, a, b) _mm256_xor_si256(a, b)
#define GRIDFIT_VECTOR_UP(a, count) _mm256_sllv_epi64(a, _mm256_set1_epi64x(count))

#define GRIDFIT_VECTOR_DOWN16(a, count) _mm256_srli_epi16(a, count)
#define GRIDFIT_VECTOR_DOWN32(a, count) _mm256_srlv_epi32(a, _mm256_set1_epi32(count))
#define GRIDFIT_VECTOR_DOWN64(a, count) _mm256_srlv_epi64(a, _mm256_set1_epi64x(count))
#define GRIDFIT_VECTOR_DOWN(bits, a, count) GRIDFIT_VECTOR_DOWN##bits(a, count)

/* Within each half, and then the total of the low half goes to the high one. */
GRIDFIT_VECTOR_TARGET GRIDFIT_INLINE __m256i gridfit_vector_prefix32(__m256i a) {
    a = _mm256_add_epi32(a, _mm256_slli_epi64(a, 32));
    a = _mm256_add_epi32(a, _mm256_shuffle_epi8(a, _mm256_setr_epi64x(-1, 0x0706050407060504, -1,
                                                                      0x0706050407060504)));
    const __m256i totals = _mm256_shuffle_epi32(a, 0xFF);
    return _mm256_add_epi32(a, _mm256_permute2x128_si256(totals, totals, 0x08));
}
GRIDFIT_VECTOR_TARGET GRIDFIT_INLINE __m256i gridfit_vector_prefix64(__m256i a) {
    a = _mm256_add_epi64(a, _mm256_slli_si256(a, 8));
    const __m256i totals = _mm256_shuffle_epi32(a, 0xEE);
    return _mm256_add_epi64(a, _mm256_permute2x128_si256(totals, totals, 0x08));
}
#define GRIDFIT_VECTOR_PREFIX(bits, a) gridfit_vector_prefix##bits(a)
#define GRIDFIT_VECTOR_LAST32(a) _mm256_shuffle_epi32(_mm256_permute2x128_si256(a, a, 0x11), 0xFF)
#define GRIDFIT_VECTOR_LAST64(a) _mm256_shuffle_epi32(_mm256_permute2x128_si256(a, a, 0x11), 0xEE)
#define GRIDFIT_VECTOR_LAST(bits, a) GRIDFIT_VECTOR_LAST##bits(a)

#define GRIDFIT_VECTOR_LOAD_ROWS(from)                                                             \
    _mm256_cvtepu16_epi64(_mm_loadl_epi64((const __m128i *)(const void *)(from)))
#define GRIDFIT_VECTOR_HALVES(a)                                                                   \
    _mm256_castsi256_si128(                                                                        \
        _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0)))
#define GRIDFIT_VECTOR_STORE_ROWS16(to, a)                                                         \
    _mm_storel_epi64((__m128i *)(void *)(to),                                                      \
                     _mm_packus_epi32(GRIDFIT_VECTOR_HALVES(a), _mm_setzero_si128()))
#define GRIDFIT_VECTOR_STORE_ROWS32(to, a)                                                         \
    _mm_storeu_si128((__m128i *)(void *)(to), GRIDFIT_VECTOR_HALVES(a))
#define GRIDFIT_VECTOR_STORE_ROWS64(to, a) GRIDFIT_VECTOR_STORE(64, to, a)
#define GRIDFIT_VECTOR_STORE_ROWS(bits, to, a) GRIDFIT_VECTOR_STORE_ROWS##bits(to, a)

#define GRIDFIT_VECTOR_PACK(bytes)                                                                 \
    ((uint64_t)(uint32_t)~_mm256_movemask_epi8(                                                    \
        _mm256_cmpeq_epi8(GRIDFIT_VECTOR_LOAD(8, bytes), _mm256_setzero_si256())))
/* Each byte of the word goes to 8 lanes, and each lane keeps its own bit of that. */
#define GRIDFIT_VECTOR_UNPACK(bytes, word)                                                         \
    GRIDFIT_VECTOR_STORE(                                                                          \
        8, bytes,                                                                                  \
        _mm256_min_epu8(                                                                           \
            _mm256_and_si256(                                                                      \
                _mm256_shuffle_epi8(GRIDFIT_VECTOR_SPLAT32(word),                                  \
                                    _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202,  \
                                                       0x0303030303030303)),                       \
                GRIDFIT_VECTOR_SPLAT64(GRIDFIT_BIT_OF_BYTE)),                                      \
            GRIDFIT_VECTOR_SPLAT8(1)))

#endif
