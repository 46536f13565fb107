/* These are the kernels of sieve.h. The file is included once for each path. */

/* Runs the probes until `fits` is empty; true if it never is. `vectors` is a constant wherever
 * this is inlined, so that `fits` stays in registers. The first round is the same for every tile,
 * which lets the compiler decode its probes once. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(tile)(gridfit_sieve *sieve, const uint64_t *origin,
                                                   GRIDFIT_ROWS *fits, int32_t vectors) {
    GRIDFIT_UNROLL
    for (int32_t i = 0; i < GRIDFIT_FIRST_ROUND; i++) {
        GRIDFIT_K(probe)
        (sieve, origin, gridfit_probe_decode(sieve, sieve->first[i], 0), fits, vectors);
    }
    int32_t done = GRIDFIT_FIRST_ROUND;
    bool any_left = GRIDFIT_K(any_left)(fits, vectors);
    while (any_left && done < sieve->count) {
        const int32_t end = gridfit_min(done + gridfit_min(done, GRIDFIT_ROUND), sieve->count);
        do {
            GRIDFIT_K(probe)
            (sieve, origin, gridfit_probe_decode(sieve, sieve->probes[done], 0), fits, vectors);
        } while (++done < end);
        any_left = GRIDFIT_K(any_left)(fits, vectors);
    }
    sieve->work += done;
    return any_left;
}

/* Sifts the `columns` of `candidates` into `words`, which may be the same rows. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(sift_vectors)(gridfit_sieve *sieve,
                                                           const uint64_t *origin, uint64_t columns,
                                                           const uint64_t *candidates,
                                                           uint64_t *words, int32_t vectors) {
    GRIDFIT_ROWS fits[GRIDFIT_TILE_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 0; v < vectors; v++) {
        const GRIDFIT_ROWS rows = GRIDFIT_LOAD(64, candidates + (ptrdiff_t)v * GRIDFIT_LANES);
        fits[v] = GRIDFIT_AND(64, rows, GRIDFIT_SPLAT(64, columns));
    }
    const bool any_left = GRIDFIT_K(tile)(sieve, origin, fits, vectors);
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 0; v < vectors; v++) {
        GRIDFIT_STORE(64, words + (ptrdiff_t)v * GRIDFIT_LANES, fits[v]);
    }
    return any_left;
}

/* One tile of which `count` rows matter. Both arrays have the rows of a whole tile. */
GRIDFIT_TARGET GRIDFIT_INLINE bool
GRIDFIT_K(sift_tile)(gridfit_sieve *sieve, const uint64_t *origin, int32_t count, uint64_t columns,
                     const uint64_t *candidates, uint64_t *words) {
    if (count <= GRIDFIT_LANES) {
        return GRIDFIT_K(sift_vectors)(sieve, origin, columns, candidates, words, 1);
    }
    return GRIDFIT_K(sift_vectors)(sieve, origin, columns, candidates, words, GRIDFIT_TILE_VECTORS);
}

GRIDFIT_TARGET bool GRIDFIT_K(sift)(gridfit_sieve *sieve, int32_t strip, int32_t row, int32_t count,
                                    uint64_t columns, bool refine, uint64_t *words) {
    gridfit_sieve own = gridfit_sieve_copy(sieve);
    const uint64_t *origin = own.tables + (strip * own.stride + row);
    bool any_left = false;
    for (; count >= GRIDFIT_TILE_ROWS; count -= GRIDFIT_TILE_ROWS) {
        const uint64_t *candidates = refine ? words : gridfit_first_rows(GRIDFIT_TILE_ROWS);
        any_left |=
            GRIDFIT_K(sift_tile)(&own, origin, GRIDFIT_TILE_ROWS, columns, candidates, words);
        origin += GRIDFIT_TILE_ROWS;
        words += GRIDFIT_TILE_ROWS;
    }
    if (count > 0) {
        uint64_t rest[GRIDFIT_TILE_ROWS] = {0};
        if (refine) {
            memcpy(rest, words, count * sizeof *words);
        }
        const uint64_t *candidates = refine ? rest : gridfit_first_rows(count);
        any_left |= GRIDFIT_K(sift_tile)(&own, origin, count, columns, candidates, rest);
        memcpy(words, rest, count * sizeof *words);
    }
    sieve->work = own.work;
    return any_left;
}

/* The columns of a strip at which a core is blocked in all the rows that share a lane. */
GRIDFIT_TARGET GRIDFIT_INLINE GRIDFIT_ROWS GRIDFIT_K(core_blocked)(const uint64_t *origin,
                                                                   const ptrdiff_t *offsets) {
    GRIDFIT_ROWS all = GRIDFIT_SPLAT(64, UINT64_MAX);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t row = 0; row < GRIDFIT_TILE_ROWS; row += GRIDFIT_LANES) {
        GRIDFIT_ROWS blocked = GRIDFIT_SPLAT(64, 0);
        GRIDFIT_UNROLL
        for (int i = 0; i < GRIDFIT_CORE_PROBES; i++) {
            blocked = GRIDFIT_OR(64, blocked, GRIDFIT_LOAD(64, origin + offsets[i] + row));
        }
        all = GRIDFIT_AND(64, all, blocked);
    }
    return all;
}

/* The first strip of a band, from `strip` to `last`, with room for the core; or the one after. */
GRIDFIT_TARGET GRIDFIT_INLINE int32_t GRIDFIT_K(core_seek)(gridfit_sieve *sieve,
                                                           const ptrdiff_t *offsets, int32_t row,
                                                           int32_t strip, int32_t last,
                                                           uint64_t last_columns) {
    const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, gridfit_probe_col(*sieve->core) & 63);
    const uint64_t *origin = sieve->tables + (strip * sieve->stride + row);
    GRIDFIT_ROWS low = GRIDFIT_K(core_blocked)(origin, offsets);
    for (; strip <= last; strip++, sieve->work++) {
        origin += sieve->stride;
        const GRIDFIT_ROWS high = GRIDFIT_K(core_blocked)(origin, offsets);
        const GRIDFIT_ROWS columns = GRIDFIT_SPLAT(64, strip == last ? last_columns : UINT64_MAX);
        if (GRIDFIT_ANY(64, GRIDFIT_CLEAR(64, columns, GRIDFIT_JOIN(low, high, shift)))) {
            break;
        }
        low = high;
    }
    return strip;
}

GRIDFIT_TARGET bool GRIDFIT_K(seek)(gridfit_sieve *sieve, gridfit_bounds area,
                                    gridfit_fit_tile *tile) {
    gridfit_sieve own = gridfit_sieve_copy(sieve);
    const int32_t first = area.left >> 6;
    const int32_t last = (area.right - 1) >> 6;
    const uint64_t first_columns = UINT64_MAX << (area.left & 63);
    const uint64_t last_columns = UINT64_MAX >> (63 - ((area.right - 1) & 63));
    ptrdiff_t core[GRIDFIT_CORE_PROBES] = {0};
    for (int i = 0; own.core && i < GRIDFIT_CORE_PROBES; i++) {
        core[i] = gridfit_probe_decode(&own, own.core[i], 0).offset;
    }
    for (int32_t row = area.top; row < area.bottom; row += GRIDFIT_TILE_ROWS) {
        const int32_t rows = gridfit_min(GRIDFIT_TILE_ROWS, area.bottom - row);
        const bool screened = own.core && rows > GRIDFIT_MOST_LANES;
        for (int32_t strip = first; strip <= last; strip++) {
            if (screened) {
                strip = GRIDFIT_K(core_seek)(&own, core, row, strip, last, last_columns);
                if (strip > last) {
                    break;
                }
            }
            const uint64_t columns = (strip == first ? first_columns : UINT64_MAX) &
                                     (strip == last ? last_columns : UINT64_MAX);
            if (GRIDFIT_K(sift_tile)(&own, own.tables + (strip * own.stride + row), rows, columns,
                                     gridfit_first_rows(rows), tile->words)) {
                tile->row = row;
                tile->strip = strip;
                tile->rows = rows;
                sieve->work = own.work;
                return true;
            }
        }
    }
    sieve->work = own.work;
    return false;
}
