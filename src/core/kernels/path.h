/* The few macros that kernels are written in. A .c file defines GRIDFIT_PATH to pick the portable
 * or the vector meaning of them all, and includes its .inc file once for each. An .inc file that
 * holds no directive stands only once in a bundle. No two kernels differ by a number alone. */
#ifndef GRIDFIT_CORE_KERNELS_PATH_H
#define GRIDFIT_CORE_KERNELS_PATH_H

#include "core/kernels/dispatch.h"
#include "core/kernels/portable.h"
#if defined(GRIDFIT_AVX2)
#include "core/kernels/avx2.h"
#elif defined(GRIDFIT_NEON)
#include "core/kernels/neon.h"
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

/* A vector of rows of a strip, and how many rows it holds. The rest work on these. */
#define GRIDFIT_ROWS GRIDFIT_VEC(64)
#define GRIDFIT_LANES ((int32_t)(sizeof(GRIDFIT_ROWS) / 8))
#define GRIDFIT_OR(a, b) GRIDFIT_PATH(OR)(a, b)
#define GRIDFIT_AND(a, b) GRIDFIT_PATH(AND)(a, b)
#define GRIDFIT_CLEAR(a, b) GRIDFIT_PATH(CLEAR)(a, b) /* a & ~b */
#define GRIDFIT_ANY(a) GRIDFIT_PATH(ANY)(a)
/* The 64 bits from `shift` (0 to 63) on of the pair high:low. */
#define GRIDFIT_JOIN(low, high, shift) GRIDFIT_PATH(JOIN)(low, high, shift)

#endif
