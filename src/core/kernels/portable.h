/* The macros of path.h in plain C: a vector of one lane. */
#ifndef GRIDFIT_CORE_KERNELS_PORTABLE_H
#define GRIDFIT_CORE_KERNELS_PORTABLE_H

#include "core/base/compiler.h"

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
#define GRIDFIT_PORTABLE_PREFIX(bits, a) (a)
#define GRIDFIT_PORTABLE_LAST(bits, a) (a)
#define GRIDFIT_PORTABLE_STORE_ROWS(bits, to, a) (*(to) = (uint##bits##_t)(a))
#define GRIDFIT_PORTABLE_PACK(bytes) gridfit_bytes_pack(gridfit_bytes_load(bytes, 8))
#define GRIDFIT_PORTABLE_UNPACK(bytes, word) gridfit_bytes_unpack(bytes, word)

#define GRIDFIT_BIT_OF_BYTE 0x8040201008040201U /* bit i of byte i */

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
