/* A kernel is an inner loop that is compiled once in plain C and once for the vectors of this CPU
 * family. Those that gain from AVX-512 are compiled for that too. All give the same bits. Kernels
 * are called by name and stand in no common table, so a program links only those that it reaches.
 */
#ifndef GRIDFIT_CORE_KERNELS_DISPATCH_H
#define GRIDFIT_CORE_KERNELS_DISPATCH_H

#include "core/base/compiler.h"

#if defined(__MINGW64__) && !defined(__clang__) && !defined(GRIDFIT_UNALIGNED_MOVES)
/* None: this compiler does not align the stack for 32-byte vectors. The CMake build has the
 * assembler make their moves unaligned, and says so with GRIDFIT_UNALIGNED_MOVES. */
#elif defined(_MSC_VER) && defined(__clang__) && !defined(__AVX2__) && !defined(__aarch64__)
/* None: clang-cl declares the AVX2 intrinsics only under /arch:AVX2. */
#elif defined(__x86_64__) || defined(__i386__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GRIDFIT_AVX2
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#define GRIDFIT_NEON
#endif

/* AVX-512 takes gcc 9 or clang 9, and the 32 registers of x86-64. A bundle has no room for it, and
 * macOS hides it until a program has used it. */
#ifndef GRIDFIT_BUNDLED
#if defined(GRIDFIT_AVX2) && defined(__x86_64__) && !defined(_MSC_VER) && !defined(__APPLE__)
#if __GNUC__ >= 9 || (defined(__clang__) && __clang_major__ >= 9)
#define GRIDFIT_AVX512
#endif
#endif
#endif

/* GRIDFIT_KERNEL declares a kernel, and GRIDFIT_CALL(name) is that kernel on the path in use, but
 * with AVX2 in place of AVX-512. */
#if defined(GRIDFIT_AVX2) || defined(GRIDFIT_NEON)
#define GRIDFIT_VECTORS 1
#ifdef GRIDFIT_AVX512
#define GRIDFIT_KERNEL(type, name, ...)                                                            \
    type gridfit_portable_##name(__VA_ARGS__);                                                     \
    type gridfit_vector_##name(__VA_ARGS__);                                                       \
    type gridfit_avx512_##name(__VA_ARGS__)
#else
#define GRIDFIT_KERNEL(type, name, ...)                                                            \
    type gridfit_portable_##name(__VA_ARGS__);                                                     \
    type gridfit_vector_##name(__VA_ARGS__)
#endif
#define GRIDFIT_CALL(name) (gridfit_vectorised() ? gridfit_vector_##name : gridfit_portable_##name)
#else
#define GRIDFIT_VECTORS 0
#define GRIDFIT_KERNEL(type, name, ...) type gridfit_portable_##name(__VA_ARGS__)
#define GRIDFIT_CALL(name) gridfit_portable_##name
#endif

/* This is -1 for the portable path, 1 for AVX2 or NEON, 2 for AVX-512, and 0 until the first use.
 * Threads that race to choose all choose the same. */
extern gridfit_atomic gridfit_path_chosen;
bool gridfit_path_choose(void);

static inline bool gridfit_vectorised(void) {
    const int64_t chosen = gridfit_atomic_load(&gridfit_path_chosen);
    return chosen > 0 || (chosen == 0 && gridfit_path_choose());
}

/* GRIDFIT_CALL_WIDEST(name) is for the calls that have been measured to gain from AVX-512. In a
 * bundle, cmake/bundle.py writes GRIDFIT_CALL for it. */
#ifdef GRIDFIT_AVX512
static inline bool gridfit_on_avx512(void) {
    return gridfit_vectorised() && gridfit_atomic_load(&gridfit_path_chosen) == 2;
}
#define GRIDFIT_CALL_WIDEST(name) (gridfit_on_avx512() ? gridfit_avx512_##name : GRIDFIT_CALL(name))
#else
#define GRIDFIT_CALL_WIDEST(name) GRIDFIT_CALL(name)
#endif

#endif
