/* A path is one set of instructions for the kernels: portable C, the vectors of this CPU family,
 * or AVX-512. Kernels are written once, in the macros below. A .c file defines GRIDFIT_PATH to pick
 * a meaning for them all, and includes its .inc file once for each path.
 *
 * For the sake of cmake/bundle.py, an .inc file holds no directive, and the names of two kernels
 * never differ by a number alone. */
#ifndef GRIDFIT_CORE_KERNELS_PATH_H
#define GRIDFIT_CORE_KERNELS_PATH_H

#include "core/base/compiler.h"
#include "core/kernels/dispatch.h"

#define GRIDFIT_BIT_OF_BYTE 0x8040201008040201U /* bit i of byte i */

#if defined(GRIDFIT_AVX2)
#include "core/kernels/avx2.h"
#elif defined(GRIDFIT_NEON)
#include "core/kernels/neon.h"
#endif
#ifdef GRIDFIT_AVX512
#include "core/kernels/avx512.h"
#endif

/* A function's name on this path, an attribute for it, and a hint before a loop over vectors. */
#define GRIDFIT_K(name) GRIDFIT_PATH(NAME)(name)
#define GRIDFIT_TARGET GRIDFIT_PATH(TARGET)
#define GRIDFIT_EACH_VECTOR GRIDFIT_PATH(EACH_VECTOR)

/* Vectors of unsigned lanes of 8, 16, 32 or 64 bits. Memory needs no vector alignment. */
#define GRIDFIT_VEC(bits) GRIDFIT_PATH(VEC)(bits)
#define GRIDFIT_LOAD(bits, from) GRIDFIT_PATH(LOAD)(bits, from)
#define GRIDFIT_STORE(bits, to, a) GRIDFIT_PATH(STORE)(bits, to, a)
#define GRIDFIT_SPLAT(bits, value) GRIDFIT_PATH(SPLAT)(bits, value)
#define GRIDFIT_ADD(bits, a, b) GRIDFIT_PATH(ADD)(bits, a, b)
#define GRIDFIT_SUB(bits, a, b) GRIDFIT_PATH(SUB)(bits, a, b)
#define GRIDFIT_MAX(bits, a, b) GRIDFIT_PATH(MAX)(bits, a, b)
/* Whether any lane of a is at least that of b. */
#define GRIDFIT_REACHES(bits, a, b) GRIDFIT_PATH(REACHES)(bits, a, b)
#define GRIDFIT_OR(bits, a, b) GRIDFIT_PATH(OR)(bits, a, b)
#define GRIDFIT_AND(bits, a, b) GRIDFIT_PATH(AND)(bits, a, b)
#define GRIDFIT_XOR(bits, a, b) GRIDFIT_PATH(XOR)(bits, a, b)
#define GRIDFIT_CLEAR(bits, a, b) GRIDFIT_PATH(CLEAR)(bits, a, b) /* a & ~b */
#define GRIDFIT_ANY(bits, a) GRIDFIT_PATH(ANY)(bits, a)
/* Each lane shifted towards its low bits by one count, which is less than its width. Not for bytes.
 */
#define GRIDFIT_DOWN(bits, a, count) GRIDFIT_PATH(DOWN)(bits, a, count)

/* Keeps a variable in a register, where a compiler would load it again for each use. */
#define GRIDFIT_HOLD(a) GRIDFIT_PATH(HOLD)(a)

/* The sums of the lanes up to each, and the last lane in every lane. For 32 and 64 bits. */
#define GRIDFIT_PREFIX(bits, a) GRIDFIT_PATH(PREFIX)(bits, a)
#define GRIDFIT_LAST(bits, a) GRIDFIT_PATH(LAST)(bits, a)

/* For an .inc file that is written for lanes of GRIDFIT_BITS bits: a name at that width, a lane, a
 * vector of them, and how many it holds. */
#define GRIDFIT_PASTE_(a, b, c) a##b##c
#define GRIDFIT_PASTE(a, b, c) GRIDFIT_PASTE_(a, b, c)
#define GRIDFIT_S(name) GRIDFIT_K(GRIDFIT_PASTE(name, GRIDFIT_BITS, ))
#define GRIDFIT_LANE GRIDFIT_PASTE(uint, GRIDFIT_BITS, _t)
#define GRIDFIT_SIZED GRIDFIT_VEC(GRIDFIT_BITS)
#define GRIDFIT_SIZED_LANES ((ptrdiff_t)sizeof(GRIDFIT_SIZED) / (GRIDFIT_BITS / 8))

/* A bit for each byte of a vector in memory, set if it is not zero; and bytes of 0 and 1 from the
 * low bits of a word. A vector has at least 8 bytes here. */
#define GRIDFIT_BYTES ((int32_t)sizeof(GRIDFIT_ROWS))
#define GRIDFIT_PACK(bytes) GRIDFIT_PATH(PACK)(bytes)
#define GRIDFIT_UNPACK(bytes, word) GRIDFIT_PATH(UNPACK)(bytes, word)

/* A vector of rows of a strip, and how many rows it holds. The rest work on these. */
#define GRIDFIT_ROWS GRIDFIT_VEC(64)
#define GRIDFIT_LANES ((int32_t)(sizeof(GRIDFIT_ROWS) / 8))
#define GRIDFIT_UP(a, count) GRIDFIT_PATH(UP)(a, count)
/* Loads rows of 16 bits each. */
#define GRIDFIT_LOAD_ROWS(from) GRIDFIT_PATH(LOAD_ROWS)(from)
/* Stores each row as 16, 32 or 64 bits, which must hold it. */
#define GRIDFIT_STORE_ROWS(bits, to, a) GRIDFIT_PATH(STORE_ROWS)(bits, to, a)
/* The 64 bits from `shift` (0 to 63) on of the pair high:low. */
#define GRIDFIT_JOIN(low, high, shift) GRIDFIT_PATH(JOIN)(low, high, shift)

/* The portable path is plain C, in which a vector has one lane. */

#define GRIDFIT_PORTABLE_TARGET

#define GRIDFIT_PORTABLE_EACH_VECTOR                                                               \
    GRIDFIT_KEEP_LOOP /* left as loops, which compilers vectorise */
#define GRIDFIT_PORTABLE_NAME(name) gridfit_portable_##name
#define GRIDFIT_PORTABLE_VEC(bits) uint##bits##_t
#define GRIDFIT_PORTABLE_LOAD(bits, from) (*(from))
#define GRIDFIT_PORTABLE_STORE(bits, to, a) (*(to) = (a))
#define GRIDFIT_PORTABLE_SPLAT(bits, value) ((uint##bits##_t)(value))
#define GRIDFIT_PORTABLE_ADD(bits, a, b) ((uint##bits##_t)((a) + (b)))
#define GRIDFIT_PORTABLE_SUB(bits, a, b) ((uint##bits##_t)((a) - (b)))
#define GRIDFIT_PORTABLE_MAX(bits, a, b) ((a) > (b) ? (a) : (b))
#define GRIDFIT_PORTABLE_REACHES(bits, a, b) ((a) >= (b))
#define GRIDFIT_PORTABLE_OR(bits, a, b) ((uint##bits##_t)((a) | (b)))
#define GRIDFIT_PORTABLE_AND(bits, a, b) ((uint##bits##_t)((a) & (b)))
#define GRIDFIT_PORTABLE_CLEAR(bits, a, b) ((uint##bits##_t)((a) & ~(b)))
#define GRIDFIT_PORTABLE_JOIN(low, high, shift) ((low) >> (shift) | (high) << 1 << (63 - (shift)))
#define GRIDFIT_PORTABLE_ANY(bits, a) ((a) != 0)
#define GRIDFIT_PORTABLE_XOR(bits, a, b) ((uint##bits##_t)((a) ^ (b)))
#define GRIDFIT_PORTABLE_UP(a, count) ((a) << (count))
#define GRIDFIT_PORTABLE_DOWN(bits, a, count) ((uint##bits##_t)((a) >> (count)))
#define GRIDFIT_PORTABLE_HOLD(a) ((void)0)
#define GRIDFIT_PORTABLE_PREFIX(bits, a) (a)
#define GRIDFIT_PORTABLE_LAST(bits, a) (a)
#define GRIDFIT_PORTABLE_LOAD_ROWS(from) ((uint64_t) * (from))
#define GRIDFIT_PORTABLE_STORE_ROWS(bits, to, a) (*(to) = (uint##bits##_t)(a))
#define GRIDFIT_PORTABLE_PACK(bytes) gridfit_bytes_pack(gridfit_bytes_load(bytes, 8))
#define GRIDFIT_PORTABLE_UNPACK(bytes, word) gridfit_bytes_unpack(bytes, word)

/* The top bit of each byte of a word that is not zero. */
static inline uint64_t gridfit_bytes_nonzero(uint64_t word) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    return (((word & low) + low) | word) & ~low;
}

static inline uint64_t gridfit_bytes_pack(uint64_t word) {
    return gridfit_bytes_nonzero(word) * 0x0002040810204081U >> 56; /* bit 8i + 7 goes to 56 + i */
}

/* These two go byte by byte, so as to suit any byte order. Compilers make one move of that. */
GRIDFIT_INLINE uint64_t gridfit_bytes_load(const uint8_t *bytes, int count) {
    uint64_t word = 0;
    GRIDFIT_UNROLL
    for (int i = 0; i < count; i++) {
        word |= (uint64_t)bytes[i] << (8 * i);
    }
    return word;
}

GRIDFIT_INLINE void gridfit_bytes_unpack(uint8_t *bytes, uint64_t word) {
    word = gridfit_bytes_nonzero((word & 0xFF) * 0x0101010101010101U & GRIDFIT_BIT_OF_BYTE) >> 7;
    GRIDFIT_UNROLL
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(word >> (8 * i));
    }
}

#endif
