/* The kernels of narrow.h at each width. Included once for each path. */

#define GRIDFIT_BITS 16
#include "core/board/narrow.inc"
#include "core/board/placing.inc"
#include "core/board/touching.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/board/narrow.inc"
#include "core/board/placing.inc"
#include "core/board/touching.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/board/narrow.inc"
#include "core/board/placing.inc"
#include "core/board/touching.inc"
#undef GRIDFIT_BITS
