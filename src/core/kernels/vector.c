/* The vector path of the CPU family that this is compiled for, if it has one. */
#include "core/kernels/kernels.h"

#if defined(__MINGW64__) && !defined(__clang__) && !defined(GRIDFIT_UNALIGNED_MOVES)
/* None: this compiler does not align the stack for 32-byte vectors. The CMake build has the
 * assembler make their moves unaligned, and says so with GRIDFIT_UNALIGNED_MOVES. */
#elif defined(_MSC_VER) && defined(__clang__) && !defined(__AVX2__) && !defined(__aarch64__)
/* None: clang-cl declares the AVX2 intrinsics only under /arch:AVX2. */
#elif defined(__x86_64__) || defined(__i386__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include "core/kernels/avx2.inc"
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#include "core/kernels/neon.inc"
#endif

#ifdef GRIDFIT_PATH

#include "core/kernels/path.inc"

const gridfit_kernels *gridfit_kernels_vector(void) {
    return gridfit_vector_supported() ? &gridfit_vector_table : NULL;
}

#else

const gridfit_kernels *gridfit_kernels_vector(void) {
    return NULL;
}

#endif
