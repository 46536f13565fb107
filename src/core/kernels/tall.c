/* The sieve is bound by its loads, most of which straddle two cache lines. Probes of one row and
 * level differ only in their shifts, so they are put in pairs that share the loads. */
#include "core/kernels/tall.h"

#include "core/kernels/path.h"

/* Decoded probes that read the same words. A lone probe has only the first shift. */
typedef struct gridfit_probe_pair {
    ptrdiff_t offset;
    uint64_t shifts[2];
} gridfit_probe_pair;

static inline gridfit_probe_pair gridfit_probe_alone(const gridfit_sieve *sieve, int32_t index) {
    const gridfit_decoded decoded = gridfit_probe_decode(sieve, sieve->probes[index], 0);
    const gridfit_probe_pair lone = {decoded.offset, {decoded.shift, 0}};
    return lone;
}

/* So few probes take no longer than fetching their tables, and stay in registers. */
#define GRIDFIT_OPENING_PROBES 4

/* The probes after the first round, in their order within each list. */
typedef struct gridfit_probe_pairs {
    gridfit_probe_pair pairs[GRIDFIT_DECODED_MOST / 2], lone[GRIDFIT_DECODED_MOST];
    int32_t pair_count, lone_count;
} gridfit_probe_pairs;

/* A probe waits for its partner in a hash table of so many slots, until another takes its slot. */
#define GRIDFIT_WAITING_SLOTS 512

static void gridfit_probes_pair(const gridfit_sieve *sieve, gridfit_probe_pairs *made) {
    const uint64_t paired = GRIDFIT_STRIP;         /* as a shift, it marks a gap among the lone */
    uint16_t waiting[GRIDFIT_WAITING_SLOTS] = {0}; /* 1 more than an index of a lone probe */
    int32_t pairs = 0;
    int32_t lone = 0;
    for (int32_t i = GRIDFIT_FIRST_ROUND; i < sieve->count; i++) {
        const gridfit_probe probe = sieve->probes[i];
        const uint32_t key = (uint32_t)(probe.row * GRIDFIT_LEVELS + gridfit_probe_level(probe));
        uint16_t *slot = &waiting[key % GRIDFIT_WAITING_SLOTS];
        gridfit_probe_pair pairing = gridfit_probe_alone(sieve, i);
        if (*slot && made->lone[*slot - 1].offset == pairing.offset) {
            pairing.shifts[1] = made->lone[*slot - 1].shifts[0];
            made->lone[*slot - 1].shifts[0] = paired;
            made->pairs[pairs++] = pairing;
            *slot = 0;
        } else {
            made->lone[lone++] = pairing;
            *slot = (uint16_t)lone;
        }
    }
    made->pair_count = pairs;
    made->lone_count = 0;
    for (int32_t i = 0; i < lone; i++) {
        made->lone[made->lone_count] = made->lone[i];
        made->lone_count += made->lone[i].shifts[0] != paired;
    }
}

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/tall.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/tall.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/kernels/tall.inc"
#undef GRIDFIT_PATH
#endif
