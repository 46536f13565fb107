/* The steps that the kernels of fit maps share. The file is included once for each path. */

/* Clears from `fits` the positions that one probe finds blocked. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_K(probe)(const gridfit_sieve *sieve,
                                                    const uint64_t *origin, gridfit_decoded probe,
                                                    GRIDFIT_ROWS *fits, int32_t vectors) {
    const uint64_t *low = origin + probe.offset;
    const uint64_t *high = low + sieve->stride;
    const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, probe.shift);
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 0; v < vectors; v++) {
        const ptrdiff_t row = (ptrdiff_t)v * GRIDFIT_LANES;
        const GRIDFIT_ROWS left = GRIDFIT_LOAD(64, low + row);
        const GRIDFIT_ROWS right = GRIDFIT_LOAD(64, high + row);
        fits[v] = GRIDFIT_CLEAR(64, fits[v], GRIDFIT_JOIN(left, right, shift));
    }
}

GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(any_left)(const GRIDFIT_ROWS *fits, int32_t vectors) {
    GRIDFIT_ROWS left = fits[0];
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 1; v < vectors; v++) {
        left = GRIDFIT_OR(64, left, fits[v]);
    }
    return GRIDFIT_ANY(64, left);
}
