/* The macros of path.h in plain C: a vector of one lane. */
#ifndef GRIDFIT_CORE_KERNELS_PORTABLE_H
#define GRIDFIT_CORE_KERNELS_PORTABLE_H

#define GRIDFIT_PORTABLE_TARGET

#define GRIDFIT_PORTABLE_EACH_VECTOR /* left as loops, which compilers vectorise */
#define GRIDFIT_PORTABLE_NAME(name) gridfit_portable_##name
#define GRIDFIT_PORTABLE_VEC(bits) uint##bits##_t
#define GRIDFIT_PORTABLE_LOAD(bits, from) (*(from))
#define GRIDFIT_PORTABLE_STORE(bits, to, a) (*(to) = (a))
#define GRIDFIT_PORTABLE_SPLAT(bits, value) ((uint##bits##_t)(value))
#define GRIDFIT_PORTABLE_ADD(bits, a, b) ((uint##bits##_t)((a) + (b)))
#define GRIDFIT_PORTABLE_SUB(bits, a, b) ((uint##bits##_t)((a) - (b)))
#define GRIDFIT_PORTABLE_MAX(bits, a, b) ((a) > (b) ? (a) : (b))
#define GRIDFIT_PORTABLE_REACHES(bits, a, b) ((a) >= (b))
#define GRIDFIT_PORTABLE_OR(a, b) ((a) | (b))
#define GRIDFIT_PORTABLE_AND(a, b) ((a) & (b))
#define GRIDFIT_PORTABLE_CLEAR(a, b) ((a) & ~(b))
#define GRIDFIT_PORTABLE_JOIN(low, high, shift) ((low) >> (shift) | (high) << 1 << (63 - (shift)))
#define GRIDFIT_PORTABLE_ANY(a) ((a) != 0)

#endif
