/* The macros of path.h for NEON. */
#ifndef GRIDFIT_CORE_KERNELS_NEON_H
#define GRIDFIT_CORE_KERNELS_NEON_H

#include <arm_neon.h>

#define GRIDFIT_VECTOR_TARGET

#define GRIDFIT_VECTOR_VEC8 uint8x16_t
#define GRIDFIT_VECTOR_VEC16 uint16x8_t
#define GRIDFIT_VECTOR_VEC32 uint32x4_t
#define GRIDFIT_VECTOR_VEC64 uint64x2_t

#define GRIDFIT_VECTOR_EACH_VECTOR GRIDFIT_UNROLL
#define GRIDFIT_VECTOR_NAME(name) gridfit_vector_##name
#define GRIDFIT_VECTOR_VEC(bits) GRIDFIT_VECTOR_VEC##bits
#define GRIDFIT_VECTOR_LOAD(bits, from) vld1q_u##bits(from)
#define GRIDFIT_VECTOR_STORE(bits, to, a) vst1q_u##bits(to, a)
#define GRIDFIT_VECTOR_SPLAT(bits, value) vdupq_n_u##bits((uint##bits##_t)(value))
#define GRIDFIT_VECTOR_ADD(bits, a, b) vaddq_u##bits(a, b)
#define GRIDFIT_VECTOR_SUB(bits, a, b) vsubq_u##bits(a, b)
#define GRIDFIT_VECTOR_MAX(bits, a, b)                                                             \
    vaddq_u##bits(vqsubq_u##bits(a, b), b) /* no vmaxq for 64 bits */
#define GRIDFIT_VECTOR_REACHES(bits, a, b) (vmaxvq_u32((uint32x4_t)vcgeq_u##bits(a, b)) != 0)
#define GRIDFIT_VECTOR_OR(a, b) vorrq_u64(a, b)
#define GRIDFIT_VECTOR_AND(a, b) vandq_u64(a, b)
#define GRIDFIT_VECTOR_CLEAR(a, b) vbicq_u64(a, b)
#define GRIDFIT_VECTOR_JOIN(low, high, shift)                                                      \
    vorrq_u64(vshlq_u64(low, vnegq_s64((int64x2_t)(shift))),                                       \
              vshlq_u64(high, vsubq_s64(vdupq_n_s64(64), (int64x2_t)(shift))))
#define GRIDFIT_VECTOR_ANY(a) (vmaxvq_u32((uint32x4_t)(a)) != 0)

#endif
