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
#define GRIDFIT_VECTOR_HOLD(a) ((void)0)
#define GRIDFIT_VECTOR_SPLAT(bits, value) vdupq_n_u##bits((uint##bits##_t)(value))
#define GRIDFIT_VECTOR_ADD(bits, a, b) vaddq_u##bits(a, b)
#define GRIDFIT_VECTOR_SUB(bits, a, b) vsubq_u##bits(a, b)
#define GRIDFIT_VECTOR_MAX(bits, a, b)                                                             \
    vaddq_u##bits(vqsubq_u##bits(a, b), b) /* no vmaxq for 64 bits */
#define GRIDFIT_VECTOR_REACHES(bits, a, b) (vmaxvq_u32((uint32x4_t)vcgeq_u##bits(a, b)) != 0)
#define GRIDFIT_VECTOR_OR(bits, a, b) vorrq_u##bits(a, b)
#define GRIDFIT_VECTOR_AND(bits, a, b) vandq_u##bits(a, b)
#define GRIDFIT_VECTOR_CLEAR(bits, a, b) vbicq_u##bits(a, b)
#define GRIDFIT_VECTOR_JOIN(low, high, shift)                                                      \
    vorrq_u64(vshlq_u64(low, vnegq_s64((int64x2_t)(shift))),                                       \
              vshlq_u64(high, vsubq_s64(vdupq_n_s64(64), (int64x2_t)(shift))))
#define GRIDFIT_VECTOR_ANY(bits, a) (vmaxvq_u32((uint32x4_t)(a)) != 0)
#define GRIDFIT_VECTOR_XOR(bits, a, b) veorq_u##bits(a, b)
#define GRIDFIT_VECTOR_UP(a, count) vshlq_u64(a, vdupq_n_s64(count))
#define GRIDFIT_VECTOR_DOWN(bits, a, count)                                                        \
    vshlq_u##bits(a, vdupq_n_s##bits((int##bits##_t) - (count)))

static inline uint32x4_t gridfit_vector_prefix32(uint32x4_t a) {
    a = vaddq_u32(a, vextq_u32(vdupq_n_u32(0), a, 3));
    return vaddq_u32(a, vextq_u32(vdupq_n_u32(0), a, 2));
}
static inline uint64x2_t gridfit_vector_prefix64(uint64x2_t a) {
    return vaddq_u64(a, vextq_u64(vdupq_n_u64(0), a, 1));
}
#define GRIDFIT_VECTOR_PREFIX(bits, a) gridfit_vector_prefix##bits(a)
#define GRIDFIT_VECTOR_LAST(bits, a) vdupq_laneq_u##bits(a, 128 / (bits)-1)

#define GRIDFIT_VECTOR_LOAD_ROWS(from) vcombine_u64(vcreate_u64((from)[0]), vcreate_u64((from)[1]))
#define GRIDFIT_VECTOR_STORE_ROWS16(to, a)                                                         \
    ((to)[0] = (uint16_t)vgetq_lane_u64(a, 0), (to)[1] = (uint16_t)vgetq_lane_u64(a, 1))
#define GRIDFIT_VECTOR_STORE_ROWS32(to, a) vst1_u32(to, vmovn_u64(a))
#define GRIDFIT_VECTOR_STORE_ROWS64(to, a) vst1q_u64(to, a)
#define GRIDFIT_VECTOR_STORE_ROWS(bits, to, a) GRIDFIT_VECTOR_STORE_ROWS##bits(to, a)

#define GRIDFIT_VECTOR_BIT_OF_BYTE ((uint8x16_t)vdupq_n_u64(GRIDFIT_BIT_OF_BYTE))
static inline uint64_t gridfit_neon_pack(uint8x16_t bytes) {
    const uint8x16_t bits = vandq_u8(vtstq_u8(bytes, bytes), GRIDFIT_VECTOR_BIT_OF_BYTE);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#define GRIDFIT_VECTOR_PACK(bytes) gridfit_neon_pack(vld1q_u8(bytes))
#define GRIDFIT_VECTOR_UNPACK(bytes, word)                                                         \
    vst1q_u8(bytes, vshrq_n_u8(vtstq_u8(vcombine_u8(vdup_n_u8((uint8_t)(word)),                    \
                                                    vdup_n_u8((uint8_t)((word) >> 8))),            \
                                        GRIDFIT_VECTOR_BIT_OF_BYTE),                               \
                               7))

#endif
