/* These are the kernels of tall.h. The file is included once for each path. */

/* Clears from `fits` the positions that a lone probe or a pair finds blocked. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_K(tall_probe)(const uint64_t *origin, ptrdiff_t stride,
                                                         const gridfit_probe_pair *probe, bool pair,
                                                         GRIDFIT_ROWS *fits) {
    const uint64_t *words = origin + probe->offset;
    const GRIDFIT_ROWS first = GRIDFIT_SPLAT(64, probe->shifts[0]);
    const GRIDFIT_ROWS second = GRIDFIT_SPLAT(64, probe->shifts[1]);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
        GRIDFIT_ROWS low = GRIDFIT_LOAD(64, words + v * GRIDFIT_LANES);
        GRIDFIT_ROWS high = GRIDFIT_LOAD(64, words + stride + v * GRIDFIT_LANES);
        GRIDFIT_HOLD(low);
        GRIDFIT_HOLD(high);
        GRIDFIT_ROWS blocked = GRIDFIT_JOIN(low, high, first);
        if (pair) {
            blocked = GRIDFIT_OR(64, blocked, GRIDFIT_JOIN(low, high, second));
        }
        fits[v] = GRIDFIT_CLEAR(64, fits[v], blocked);
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE GRIDFIT_ROWS GRIDFIT_K(tall_left)(const GRIDFIT_ROWS *fits) {
    GRIDFIT_ROWS left = fits[0];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 1; v < GRIDFIT_TILE_VECTORS; v++) {
        left = GRIDFIT_OR(64, left, fits[v]);
    }
    return left;
}

/* Runs a list in rounds that grow longer, while any position is left. Returns how far it got. */
GRIDFIT_TARGET GRIDFIT_INLINE ptrdiff_t GRIDFIT_K(tall_rounds)(const uint64_t *origin,
                                                               ptrdiff_t stride,
                                                               const gridfit_probe_pair *probes,
                                                               ptrdiff_t count, bool pairs,
                                                               GRIDFIT_ROWS *fits) {
    ptrdiff_t done = 0;
    for (ptrdiff_t round = GRIDFIT_FIRST_ROUND;
         done < count && GRIDFIT_ANY(64, GRIDFIT_K(tall_left)(fits)); round = GRIDFIT_ROUND) {
        const ptrdiff_t end = (ptrdiff_t)gridfit_min64(done + round, count);
        GRIDFIT_KEEP_LOOP
        do {
            GRIDFIT_K(tall_probe)(origin, stride, &probes[done], pairs, fits);
        } while (++done < end);
    }
    return done;
}

/* `first` is the length of the first round, and a constant wherever this is inlined. */
GRIDFIT_TARGET GRIDFIT_INLINE bool
GRIDFIT_K(tall_tiles)(gridfit_sieve *sieve, const uint64_t *origin, int32_t tiles, uint64_t columns,
                      uint64_t *words, int32_t first, const gridfit_probe_pairs *rest) {
    const ptrdiff_t stride = sieve->stride;
    gridfit_probe_pair opening[GRIDFIT_OPENING_PROBES];
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < first; i++) {
        opening[i] = gridfit_probe_alone(sieve, i);
    }
    int64_t work = (int64_t)first * tiles;
    GRIDFIT_ROWS found = GRIDFIT_SPLAT(64, 0);
    for (; tiles > 0; tiles--, origin += GRIDFIT_TILE_ROWS, words += GRIDFIT_TILE_ROWS) {
        GRIDFIT_ROWS fits[GRIDFIT_TILE_VECTORS];
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
            fits[v] = GRIDFIT_SPLAT(64, columns);
        }
        GRIDFIT_UNROLL
        for (int32_t i = 0; i < first; i++) {
            GRIDFIT_K(tall_probe)(origin, stride, &opening[i], false, fits);
        }
        if (rest) {
            work += 2 * GRIDFIT_K(tall_rounds)(origin, stride, rest->pairs, rest->pair_count, true,
                                               fits);
            work +=
                GRIDFIT_K(tall_rounds)(origin, stride, rest->lone, rest->lone_count, false, fits);
        }
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
            GRIDFIT_STORE(64, words + v * GRIDFIT_LANES, fits[v]);
        }
        found = GRIDFIT_OR(64, found, GRIDFIT_K(tall_left)(fits));
    }
    sieve->work += work;
    return GRIDFIT_ANY(64, found);
}

/* A few probes all run in the first round, which leaves a loop with no branch. */
GRIDFIT_TARGET bool GRIDFIT_K(sift_tall)(gridfit_sieve *sieve, int32_t strip, int32_t row,
                                         int32_t tiles, uint64_t columns, uint64_t *words) {
    const uint64_t *origin = sieve->tables + (strip * sieve->stride + row);
    switch (sieve->count) {
    case 1: return GRIDFIT_K(tall_tiles)(sieve, origin, tiles, columns, words, 1, NULL);
    case 2: return GRIDFIT_K(tall_tiles)(sieve, origin, tiles, columns, words, 2, NULL);
    case 3: return GRIDFIT_K(tall_tiles)(sieve, origin, tiles, columns, words, 3, NULL);
    case 4: return GRIDFIT_K(tall_tiles)(sieve, origin, tiles, columns, words, 4, NULL);
    default: break;
    }
    gridfit_probe_pairs rest;
    gridfit_probes_pair(sieve, &rest);
    return GRIDFIT_K(tall_tiles)(sieve, origin, tiles, columns, words, GRIDFIT_FIRST_ROUND, &rest);
}

GRIDFIT_TARGET bool GRIDFIT_K(overlay)(const uint64_t *words, int32_t count, int32_t height,
                                       int32_t more, uint64_t *taller) {
    GRIDFIT_ASSERT(height + more <= GRIDFIT_OVERLAID * height);
    const uint64_t *second = words + gridfit_min(height, more);
    const uint64_t *third = words + gridfit_min(2 * height, more);
    const uint64_t *last = words + more;
    GRIDFIT_ROWS any = GRIDFIT_SPLAT(64, 0);
    uint64_t rest = 0;
    ptrdiff_t row = 0;
    for (; row + GRIDFIT_LANES <= count; row += GRIDFIT_LANES) {
        const GRIDFIT_ROWS upper =
            GRIDFIT_AND(64, GRIDFIT_LOAD(64, words + row), GRIDFIT_LOAD(64, second + row));
        const GRIDFIT_ROWS lower =
            GRIDFIT_AND(64, GRIDFIT_LOAD(64, third + row), GRIDFIT_LOAD(64, last + row));
        const GRIDFIT_ROWS all = GRIDFIT_AND(64, upper, lower);
        GRIDFIT_STORE(64, taller + row, all);
        any = GRIDFIT_OR(64, any, all);
    }
    GRIDFIT_KEEP_LOOP
    for (; row < count; row++) {
        rest |= taller[row] = words[row] & second[row] & third[row] & last[row];
    }
    return rest || GRIDFIT_ANY(64, any);
}
