#include "core/kernels/sieve.h"

#include "core/kernels/path.h"

#define GRIDFIT_TILE_VECTORS (GRIDFIT_TILE_ROWS / GRIDFIT_LANES)

/* The most probes between two tests for an empty tile. */
#define GRIDFIT_ROUND 8

/* A probe as the kernels use it. */
typedef struct gridfit_decoded {
    ptrdiff_t offset;
    uint64_t shift;
} gridfit_decoded;

GRIDFIT_INLINE gridfit_decoded gridfit_probe_decode(const gridfit_sieve *sieve,
                                                    gridfit_probe probe) {
    const gridfit_decoded decoded = {gridfit_probe_offset(sieve, probe), probe.shift};
    return decoded;
}

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/sieve.inc"
#undef GRIDFIT_PATH
#endif
