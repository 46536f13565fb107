/* The kernels of narrow.h at each width. Included once for each path. */

#define GRIDFIT_BITS 16
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
