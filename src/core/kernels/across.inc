/* Sums along a row in lanes of GRIDFIT_BITS bits, 32 or 64. Included once for each path and width.
 */

GRIDFIT_TARGET static uint64_t GRIDFIT_S(across)(void *row, const gridfit_slide *slide,
                                                 uint64_t start, gridfit_ahead ahead) {
    const gridfit_slide own = *slide; /* a copy, which the stores cannot alias */
    GRIDFIT_SIZED before = GRIDFIT_SPLAT(GRIDFIT_BITS, start);
    GRIDFIT_SIZED most = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
    for (ptrdiff_t first = 0; first < own.count;
         first += GRIDFIT_SUM_VECTORS * GRIDFIT_SIZED_LANES) {
        const GRIDFIT_LANE *plus = (const GRIDFIT_LANE *)own.plus + first;
        const GRIDFIT_LANE *minus = (const GRIDFIT_LANE *)own.minus + first;
        gridfit_ahead_fetch(&ahead, GRIDFIT_CHUNK_BYTES);
        GRIDFIT_OWN_REGISTER(minus);
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < GRIDFIT_SUM_VECTORS; v++) {
            const ptrdiff_t i = v * GRIDFIT_SIZED_LANES;
            const GRIDFIT_SIZED change =
                GRIDFIT_SUB(GRIDFIT_BITS, GRIDFIT_LOAD(GRIDFIT_BITS, plus + i),
                            GRIDFIT_LOAD(GRIDFIT_BITS, minus + i));
            const GRIDFIT_SIZED within = GRIDFIT_PREFIX(GRIDFIT_BITS, change);
            const GRIDFIT_SIZED sums = GRIDFIT_ADD(GRIDFIT_BITS, before, within);
            GRIDFIT_STORE(GRIDFIT_BITS, (GRIDFIT_LANE *)row + first + i, sums);
            most = GRIDFIT_MAX(GRIDFIT_BITS, most, sums);
            /* Not the last of `sums`: each vector would then wait for the one before to be spread.
             */
            before = GRIDFIT_ADD(GRIDFIT_BITS, before, GRIDFIT_LAST(GRIDFIT_BITS, within));
        }
    }
    GRIDFIT_LANE lanes[GRIDFIT_SIZED_LANES];
    GRIDFIT_STORE(GRIDFIT_BITS, lanes, most);
    uint64_t largest = 0;
    for (ptrdiff_t i = 0; i < GRIDFIT_SIZED_LANES; i++) {
        largest = lanes[i] > largest ? lanes[i] : largest;
    }
    return largest;
}
