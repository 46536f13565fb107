/* The fit-map kernel. Included once for each path. */

#define GRIDFIT_TILE_VECTORS (GRIDFIT_TILE_ROWS / GRIDFIT_LANES)

/* The most probes between two tests for an empty tile. */
#define GRIDFIT_ROUND 8

/* Clears from `fits` the positions that one probe finds blocked. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_K(probe)(const gridfit_sieve *sieve,
                                                    const uint64_t *origin, gridfit_probe probe,
                                                    GRIDFIT_ROWS *fits, int32_t vectors) {
    const uint64_t *low = origin + (probe.level * sieve->level_stride +
                                    probe.strip * sieve->stride + (probe.row ^ sieve->flip));
    const uint64_t *high = low + sieve->stride;
    const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, probe.shift);
    GRIDFIT_UNROLL
    for (int32_t v = 0; v < vectors; v++) {
        const ptrdiff_t row = (ptrdiff_t)v * GRIDFIT_LANES;
        const GRIDFIT_ROWS left = GRIDFIT_LOAD(64, low + row);
        const GRIDFIT_ROWS right = GRIDFIT_LOAD(64, high + row);
        fits[v] = GRIDFIT_CLEAR(fits[v], GRIDFIT_JOIN(left, right, shift));
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(alive)(const GRIDFIT_ROWS *fits, int32_t vectors) {
    GRIDFIT_ROWS left = fits[0];
    GRIDFIT_UNROLL
    for (int32_t v = 1; v < vectors; v++) {
        left = GRIDFIT_OR(left, fits[v]);
    }
    return GRIDFIT_ANY(left);
}

/* Runs the probes until `fits` is empty; true if it never is. `vectors` is a constant wherever
 * this is inlined, so that `fits` stays in registers. The first round is the same for every tile,
 * which lets the compiler decode its probes once. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(tile)(gridfit_sieve *sieve, const uint64_t *origin,
                                                   GRIDFIT_ROWS *fits, int32_t vectors) {
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < GRIDFIT_FIRST_ROUND; i++) {
        GRIDFIT_K(probe)(sieve, origin, sieve->first[i], fits, vectors);
    }
    int32_t done = GRIDFIT_FIRST_ROUND;
    bool alive = GRIDFIT_K(alive)(fits, vectors);
    while (alive && done < sieve->count) {
        const int32_t end = gridfit_min(done + gridfit_min(done, GRIDFIT_ROUND), sieve->count);
        do {
            GRIDFIT_K(probe)(sieve, origin, sieve->probes[done], fits, vectors);
        } while (++done < end);
        alive = GRIDFIT_K(alive)(fits, vectors);
    }
    sieve->work += done;
    return alive;
}

GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(sift_vectors)(gridfit_sieve *sieve,
                                                           const uint64_t *origin, uint64_t columns,
                                                           bool refine, uint64_t *words,
                                                           int32_t vectors) {
    GRIDFIT_ROWS fits[GRIDFIT_TILE_VECTORS];
    GRIDFIT_UNROLL
    for (int32_t v = 0; v < vectors; v++) {
        const uint64_t *from = words + (ptrdiff_t)v * GRIDFIT_LANES;
        fits[v] = refine ? GRIDFIT_LOAD(64, from) : GRIDFIT_SPLAT(64, columns);
    }
    const bool alive = GRIDFIT_K(tile)(sieve, origin, fits, vectors);
    GRIDFIT_UNROLL
    for (int32_t v = 0; v < vectors; v++) {
        GRIDFIT_STORE(64, words + (ptrdiff_t)v * GRIDFIT_LANES, fits[v]);
    }
    return alive;
}

/* Fewer rows than a tile, a vector at a time, so that boards need next to no padding. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(sift_rest)(gridfit_sieve *sieve,
                                                        const uint64_t *origin, int32_t count,
                                                        uint64_t columns, bool refine,
                                                        uint64_t *words) {
    bool alive = false;
    int32_t row = 0;
    for (; row + GRIDFIT_LANES <= count; row += GRIDFIT_LANES) {
        alive |= GRIDFIT_K(sift_vectors)(sieve, origin + row, columns, refine, words + row, 1);
    }
    if (row < count) {
        uint64_t last[GRIDFIT_LANES] = {0};
        for (int32_t i = 0; i < GRIDFIT_LANES - 1 && row + i < count; i++) {
            last[i] = refine ? words[row + i] : columns;
        }
        alive |= GRIDFIT_K(sift_vectors)(sieve, origin + row, 0, true, last, 1);
        for (int32_t i = 0; i < GRIDFIT_LANES - 1 && row + i < count; i++) {
            words[row + i] = last[i];
        }
    }
    return alive;
}

GRIDFIT_TARGET static bool GRIDFIT_K(sift)(gridfit_sieve *sieve, int32_t strip, int32_t row,
                                           int32_t count, uint64_t columns, bool refine,
                                           uint64_t *words) {
    gridfit_sieve own = gridfit_sieve_copy(sieve);
    const uint64_t *origin = own.tables + (strip * own.stride + row);
    bool alive = false;
    int32_t at = 0;
    for (; at + GRIDFIT_TILE_ROWS <= count; at += GRIDFIT_TILE_ROWS) {
        alive |= GRIDFIT_K(sift_vectors)(&own, origin + at, columns, refine, words + at,
                                         GRIDFIT_TILE_VECTORS);
    }
    alive |= GRIDFIT_K(sift_rest)(&own, origin + at, count - at, columns, refine, words + at);
    sieve->work = own.work;
    return alive;
}

GRIDFIT_TARGET static int32_t GRIDFIT_K(seek)(gridfit_sieve *sieve, int32_t row, int32_t count,
                                              int32_t left, int32_t right, uint64_t *words) {
    gridfit_sieve own = gridfit_sieve_copy(sieve);
    const int32_t last = (right - 1) / GRIDFIT_STRIP;
    const uint64_t last_columns = gridfit_bits_below(right - last * GRIDFIT_STRIP);
    uint64_t columns = ~gridfit_bits_below(left % GRIDFIT_STRIP);
    int32_t strip = left / GRIDFIT_STRIP;
    const uint64_t *origin = own.tables + (strip * own.stride + row);
    for (; strip <= last; strip++, origin += own.stride, columns = UINT64_MAX) {
        columns &= strip == last ? last_columns : UINT64_MAX;
        if (count == GRIDFIT_TILE_ROWS
                ? GRIDFIT_K(sift_vectors)(&own, origin, columns, false, words, GRIDFIT_TILE_VECTORS)
                : GRIDFIT_K(sift_rest)(&own, origin, count, columns, false, words)) {
            break;
        }
    }
    sieve->work = own.work;
    return strip <= last ? strip : -1;
}
