/* Window-sum kernels in lanes of GRIDFIT_BITS bits. Included once for each path and width. */

/* Compilers vectorise this loop as it stands. */
GRIDFIT_TARGET static void GRIDFIT_S(load)(void *row, const void *above, const int32_t *weights,
                                           const gridfit_loading *how) {
    const gridfit_loading own = *how; /* a copy, which the stores cannot alias */
    GRIDFIT_LANE *to = (GRIDFIT_LANE *)row;
    const GRIDFIT_LANE *from = (const GRIDFIT_LANE *)above;
    for (int32_t i = 0; i < own.count; i++) {
        to[i] = (GRIDFIT_LANE)(from[i] + gridfit_weight_lane(&own, weights[i]));
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(chunk)(const gridfit_terms *terms,
                                                    const GRIDFIT_LANE *origin, uint64_t bias,
                                                    GRIDFIT_SIZED *sums) {
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
        sums[v] = GRIDFIT_SPLAT(GRIDFIT_BITS, bias);
    }
    for (int32_t term = 0; term < terms->added; term++) {
        const GRIDFIT_LANE *from = origin + terms->offsets[term];
        GRIDFIT_OWN_REGISTER(from);
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
            const GRIDFIT_SIZED more = GRIDFIT_LOAD(GRIDFIT_BITS, from + v * GRIDFIT_SIZED_LANES);
            sums[v] = GRIDFIT_ADD(GRIDFIT_BITS, sums[v], more);
        }
    }
    for (int32_t term = terms->added; term < terms->count; term++) {
        const GRIDFIT_LANE *from = origin + terms->offsets[term];
        GRIDFIT_OWN_REGISTER(from);
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
            const GRIDFIT_SIZED less = GRIDFIT_LOAD(GRIDFIT_BITS, from + v * GRIDFIT_SIZED_LANES);
            sums[v] = GRIDFIT_SUB(GRIDFIT_BITS, sums[v], less);
        }
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(store_chunk)(const GRIDFIT_SIZED *chunk,
                                                          GRIDFIT_LANE *lanes) {
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
        GRIDFIT_STORE(GRIDFIT_BITS, lanes + v * GRIDFIT_SIZED_LANES, chunk[v]);
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(widen)(const GRIDFIT_SIZED *chunk, uint64_t offset,
                                                    uint64_t *sums) {
    GRIDFIT_LANE lanes[GRIDFIT_CHUNK_BYTES / sizeof(GRIDFIT_LANE)];
    GRIDFIT_S(store_chunk)(chunk, lanes);
    for (size_t i = 0; i < GRIDFIT_COUNT(lanes); i++) {
        sums[i] = lanes[i] + offset;
    }
}

GRIDFIT_TARGET static int32_t GRIDFIT_S(seek_sums)(const gridfit_sum_query *query,
                                                   const void *table, int32_t rows) {
    const GRIDFIT_SIZED wanted = GRIDFIT_SPLAT(GRIDFIT_BITS, query->least);
    for (int32_t row = 0; row < rows; row++) {
        GRIDFIT_SIZED chunk[GRIDFIT_SUM_VECTORS];
        GRIDFIT_S(chunk)
        (query->terms, (const GRIDFIT_LANE *)table + row * query->stride, query->bias, chunk);
        GRIDFIT_SIZED most = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
            most = GRIDFIT_MAX(GRIDFIT_BITS, most, chunk[v]);
        }
        if (GRIDFIT_REACHES(GRIDFIT_BITS, most, wanted)) {
            if (query->sums) {
                GRIDFIT_S(widen)(chunk, 0, query->sums);
            }
            return row;
        }
        /* Where the sums fall far short, so do those of the next rows. */
        for (uint64_t least = query->least; query->rise && least > query->rise; row++) {
            least -= query->rise;
            if (GRIDFIT_REACHES(GRIDFIT_BITS, most, GRIDFIT_SPLAT(GRIDFIT_BITS, least))) {
                break;
            }
        }
    }
    return rows;
}

GRIDFIT_TARGET static void GRIDFIT_S(write_sums)(const gridfit_terms *terms, const void *table,
                                                 int32_t count, uint64_t offset, uint64_t *sums) {
    const gridfit_terms own = *terms; /* a copy, which the stores cannot alias */
    for (ptrdiff_t i = 0; i < count; i += GRIDFIT_SUM_VECTORS * GRIDFIT_SIZED_LANES) {
        GRIDFIT_SIZED chunk[GRIDFIT_SUM_VECTORS];
        GRIDFIT_S(chunk)(&own, (const GRIDFIT_LANE *)table + i, 0, chunk);
        GRIDFIT_S(widen)(chunk, offset, sums + i);
    }
}

GRIDFIT_TARGET static void GRIDFIT_S(keep_sums)(const gridfit_terms *terms, const void *table,
                                                void *lanes) {
    GRIDFIT_SIZED chunk[GRIDFIT_SUM_VECTORS];
    GRIDFIT_S(chunk)(terms, (const GRIDFIT_LANE *)table, 0, chunk);
    GRIDFIT_S(store_chunk)(chunk, (GRIDFIT_LANE *)lanes);
}

static const gridfit_lanes GRIDFIT_S(lanes) = {GRIDFIT_S(load), GRIDFIT_S(seek_sums),
                                               GRIDFIT_S(write_sums), GRIDFIT_S(keep_sums)};
