#include "core/kernels/kernels.h"

/* Plain C: a vector of one lane. */
#define GRIDFIT_PATH portable
#define GRIDFIT_PATH_NAME "portable"
#define GRIDFIT_TARGET

#define GRIDFIT_EACH_VECTOR /* left as loops, which compilers vectorise */
#define GRIDFIT_VEC(bits) uint##bits##_t
#define GRIDFIT_LOAD(bits, from) (*(from))
#define GRIDFIT_STORE(bits, to, a) (*(to) = (a))
#define GRIDFIT_SPLAT(bits, value) ((uint##bits##_t)(value))
#define GRIDFIT_ADD(bits, a, b) ((uint##bits##_t)((a) + (b)))
#define GRIDFIT_SUB(bits, a, b) ((uint##bits##_t)((a) - (b)))
#define GRIDFIT_MAX(bits, a, b) ((a) > (b) ? (a) : (b))
#define GRIDFIT_REACHES(bits, a, b) ((a) >= (b))
#define GRIDFIT_OR(a, b) ((a) | (b))
#define GRIDFIT_AND(a, b) ((a) & (b))
#define GRIDFIT_CLEAR(a, b) ((a) & ~(b))
#define GRIDFIT_JOIN(low, high, shift) ((low) >> (shift) | (high) << 1 << (63 - (shift)))
#define GRIDFIT_ANY(a) ((a) != 0)

#include "core/kernels/path.inc"

const gridfit_kernels *gridfit_kernels_portable(void) {
    return &gridfit_portable_table;
}
