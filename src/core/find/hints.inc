/* This is the kernel of hints.c. The file is included once for each path.
 *
 * Near a mark, most tiles have a position that only just fails, so a test for an empty tile seldom
 * pays, and is often mispredicted. A group of strips is therefore sifted together, in few rows. */

/* Clears the positions that one probe finds blocked. Each load serves the strips on both sides. */
GRIDFIT_TARGET GRIDFIT_INLINE void
GRIDFIT_K(group_probe)(const uint64_t *const *strips, gridfit_decoded probe, GRIDFIT_ROWS *fits) {
    const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, probe.shift);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t row = 0; row < GRIDFIT_MOST_LANES; row += GRIDFIT_LANES) {
        GRIDFIT_ROWS low = GRIDFIT_LOAD(64, strips[0] + probe.offset + row);
        GRIDFIT_UNROLL
        for (ptrdiff_t s = 0; s < GRIDFIT_GROUP_STRIPS; s++) {
            const GRIDFIT_ROWS high = GRIDFIT_LOAD(64, strips[s + 1] + probe.offset + row);
            GRIDFIT_ROWS *fit = &fits[(s * GRIDFIT_MOST_LANES + row) / GRIDFIT_LANES];
            *fit = GRIDFIT_CLEAR(64, *fit, GRIDFIT_JOIN(low, high, shift));
            low = high;
        }
    }
}

/* Writes the legal positions of `part` in the group from strip `first` on, strip after strip. False
 * if there is none. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(group_sift)(gridfit_sieve *sieve,
                                                         const gridfit_decoded *probes,
                                                         gridfit_bounds part, int32_t first,
                                                         uint64_t *words) {
    enum { vectors = GRIDFIT_GROUP_STRIPS * GRIDFIT_MOST_LANES / GRIDFIT_LANES };
    const uint64_t *strips[GRIDFIT_GROUP_STRIPS + 1];
    GRIDFIT_UNROLL
    for (int32_t s = 0; s <= GRIDFIT_GROUP_STRIPS; s++) {
        const int32_t strip = gridfit_min(first + s, gridfit_strips(part.right));
        strips[s] = sieve->tables + (strip * sieve->stride + part.top);
    }
    const uint64_t *rows = gridfit_first_rows(part.bottom - part.top);
    GRIDFIT_ROWS fits[vectors];
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 0; v < vectors; v++) {
        const int32_t col = (first + v * GRIDFIT_LANES / GRIDFIT_MOST_LANES) * GRIDFIT_STRIP;
        fits[v] =
            GRIDFIT_AND(64, GRIDFIT_LOAD(64, rows + v * GRIDFIT_LANES % GRIDFIT_MOST_LANES),
                        GRIDFIT_SPLAT(64, gridfit_bits_between(part.left - col, part.right - col)));
    }
    for (int32_t done = 0; done < sieve->count; done += GRIDFIT_ROUND) {
        sieve->work += GRIDFIT_ROUND;
        GRIDFIT_KEEP_LOOP
        for (int32_t i = 0; i < GRIDFIT_ROUND; i++) {
            GRIDFIT_K(group_probe)(strips, probes[done + i], fits);
        }
        GRIDFIT_ROWS left = fits[0];
        GRIDFIT_EACH_VECTOR
        for (int32_t v = 1; v < vectors; v++) {
            left = GRIDFIT_OR(64, left, fits[v]);
        }
        if (!GRIDFIT_ANY(64, left)) {
            return false;
        }
    }
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        GRIDFIT_STORE(64, words + v * GRIDFIT_LANES, fits[v]);
    }
    return true;
}

/* Finds the first position of `part`, which has up to GRIDFIT_MOST_LANES rows, that passes the
 * sieve's probes. They come decoded, and repeated up to a whole round. */
GRIDFIT_TARGET static bool GRIDFIT_K(first_in_rows)(gridfit_sieve *sieve,
                                                    const gridfit_decoded *probes,
                                                    gridfit_bounds part, gridfit_cell *position) {
    bool found = false;
    for (int32_t first = part.left >> 6;
         first < gridfit_strips(part.right) && part.top < part.bottom;
         first += GRIDFIT_GROUP_STRIPS) {
        uint64_t words[GRIDFIT_GROUP_STRIPS][GRIDFIT_MOST_LANES];
        if (!GRIDFIT_K(group_sift)(sieve, probes, part, first, (uint64_t *)words)) {
            continue;
        }
        uint32_t used = 0; /* a bit for each word, row after row */
        GRIDFIT_UNROLL
        for (int32_t at = GRIDFIT_GROUP_STRIPS * GRIDFIT_MOST_LANES - 1; at >= 0; at--) {
            used = 2 * used + (words[at % GRIDFIT_GROUP_STRIPS][at / GRIDFIT_GROUP_STRIPS] != 0);
        }
        const int32_t row = gridfit_lowest_bit(used) / GRIDFIT_GROUP_STRIPS;
        const int32_t strip = gridfit_lowest_bit(used) % GRIDFIT_GROUP_STRIPS;
        position->row = part.bottom = part.top + row; /* the rest need only be searched above it */
        position->col = (first + strip) * GRIDFIT_STRIP + gridfit_lowest_bit(words[strip][row]);
        found = true;
    }
    return found;
}
