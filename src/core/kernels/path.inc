/* Makes one table of kernels, gridfit_<path>_table, from the macros that the including file
 * defines. They are undefined again, since the single header holds every path.
 *
 *   GRIDFIT_PATH, _PATH_NAME       a word for its identifiers, and its name for callers
 *   GRIDFIT_TARGET                 an attribute for its functions
 *   GRIDFIT_EACH_VECTOR            a hint before a loop over the vectors of a chunk of sums
 *   GRIDFIT_VEC(bits)              a vector of unsigned lanes of 8, 16, 32 or 64 bits
 *   _LOAD _STORE _SPLAT _ADD _SUB _MAX, with `bits` first; memory needs no vector alignment
 *   GRIDFIT_REACHES(bits, a, b)    whether any lane of a is at least that of b
 *   GRIDFIT_OR, _AND, _CLEAR       on 64-bit lanes, as are the next two; CLEAR is a & ~b
 *   GRIDFIT_JOIN(low, high, shift) the 64 bits from `shift` (0 to 63) on of the pair high:low
 *   GRIDFIT_ANY(a)                 whether any bit is set */

#define GRIDFIT_PASTE_(path, name) gridfit_##path##_##name
#define GRIDFIT_PASTE(path, name) GRIDFIT_PASTE_(path, name)
#define GRIDFIT_K(name) GRIDFIT_PASTE(GRIDFIT_PATH, name)

/* A vector of rows of a strip, and how many rows it holds. */
#define GRIDFIT_ROWS GRIDFIT_VEC(64)
#define GRIDFIT_LANES ((int32_t)(sizeof(GRIDFIT_ROWS) / 8))

#include "core/kernels/bits.inc"
#include "core/kernels/fit.inc"
#include "core/kernels/weights.inc"

#define GRIDFIT_BITS 8
#include "core/kernels/sums.inc"
#define GRIDFIT_BITS 16
#include "core/kernels/sums.inc"
#define GRIDFIT_BITS 32
#include "core/kernels/sums.inc"
#define GRIDFIT_BITS 64
#include "core/kernels/sums.inc"

static const gridfit_kernels GRIDFIT_K(table) = {
    GRIDFIT_PATH_NAME,
    GRIDFIT_K(meets),
    GRIDFIT_K(shared),
    GRIDFIT_K(popcount),
    GRIDFIT_K(paint),
    GRIDFIT_K(index),
    GRIDFIT_K(sift),
    GRIDFIT_K(seek),
    GRIDFIT_K(range),
    {&GRIDFIT_K(lanes8), &GRIDFIT_K(lanes16), &GRIDFIT_K(lanes32), &GRIDFIT_K(lanes64)},
    GRIDFIT_K(seek_reals)};

#undef GRIDFIT_PATH
#undef GRIDFIT_PATH_NAME
#undef GRIDFIT_TARGET
#undef GRIDFIT_EACH_VECTOR
#undef GRIDFIT_VEC
#undef GRIDFIT_LOAD
#undef GRIDFIT_STORE
#undef GRIDFIT_SPLAT
#undef GRIDFIT_ADD
#undef GRIDFIT_SUB
#undef GRIDFIT_MAX
#undef GRIDFIT_REACHES
#undef GRIDFIT_OR
#undef GRIDFIT_AND
#undef GRIDFIT_CLEAR
#undef GRIDFIT_JOIN
#undef GRIDFIT_ANY
