/* These are the kernels of anchors.h. The file is included once for each path. */

/* The rectangles grow by a few rows at a time, of which only the outermost two are asked about.
 * Near an edge that reads other strips or levels, but only for rectangles that leave the board. */
GRIDFIT_TARGET int32_t GRIDFIT_K(tallest)(const gridfit_sieve *sieve, gridfit_cell size,
                                          gridfit_cell corner, int32_t half, int32_t most) {
    const ptrdiff_t stride = sieve->stride;
    const int32_t level = gridfit_highest_bit(2 * (uint64_t)half);
    const uint64_t *origin =
        sieve->tables + (level * sieve->level_stride + (corner.col >> 6) * stride + corner.row);
    const int32_t starts[] = {-half,
                              half - (1 << level)}; /* of the two probes; the first is negative */
    const int probes = 1 + (starts[1] > starts[0]);
    GRIDFIT_ROWS fits[GRIDFIT_TILE_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (int32_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
        fits[v] = GRIDFIT_SPLAT(
            64, gridfit_bits_between(half - corner.col, size.col - half + 1 - corner.col));
    }
    for (int32_t height = 1; height < most; height += 2 + height / 8) {
        for (int i = 0; i < probes; i++) {
            const uint64_t *up = origin - (starts[i] < 0 ? stride : 0) - 1 - height;
            const uint64_t *down = up + (2 * height + 1);
            const GRIDFIT_ROWS shift = GRIDFIT_SPLAT(64, (uint32_t)starts[i] & 63);
            GRIDFIT_EACH_VECTOR
            for (ptrdiff_t row = 0; row < GRIDFIT_TILE_ROWS; row += GRIDFIT_LANES) {
                const GRIDFIT_ROWS low =
                    GRIDFIT_OR(64, GRIDFIT_LOAD(64, up + row), GRIDFIT_LOAD(64, down + row));
                const GRIDFIT_ROWS high = GRIDFIT_OR(64, GRIDFIT_LOAD(64, up + stride + row),
                                                     GRIDFIT_LOAD(64, down + stride + row));
                fits[row / GRIDFIT_LANES] =
                    GRIDFIT_CLEAR(64, fits[row / GRIDFIT_LANES], GRIDFIT_JOIN(low, high, shift));
            }
        }
        const int32_t top =
            height + 1 - corner.row; /* the rows whose rectangles stay on the board */
        const int32_t bottom = size.row - height - corner.row;
        if (top > 0 || bottom < GRIDFIT_TILE_ROWS) {
            const uint64_t *above = gridfit_first_rows(gridfit_clamp(top, 0, GRIDFIT_TILE_ROWS));
            const uint64_t *inside =
                gridfit_first_rows(gridfit_clamp(bottom, 0, GRIDFIT_TILE_ROWS));
            GRIDFIT_EACH_VECTOR
            for (ptrdiff_t row = 0; row < GRIDFIT_TILE_ROWS; row += GRIDFIT_LANES) {
                const GRIDFIT_ROWS on_board = GRIDFIT_CLEAR(64, GRIDFIT_LOAD(64, inside + row),
                                                            GRIDFIT_LOAD(64, above + row));
                fits[row / GRIDFIT_LANES] = GRIDFIT_AND(64, fits[row / GRIDFIT_LANES], on_board);
            }
        }
        if (!GRIDFIT_K(any_left)(fits, GRIDFIT_TILE_VECTORS)) {
            return height;
        }
    }
    return most;
}

/* Asks `count` probes, and returns whether any position is left. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_K(round)(const gridfit_sieve *sieve,
                                                    const uint64_t *origin,
                                                    const gridfit_decoded *probes, int32_t count,
                                                    GRIDFIT_ROWS *fits, int32_t vectors) {
    GRIDFIT_EACH_VECTOR
    for (int32_t i = 0; i < count; i++) {
        GRIDFIT_K(probe)(sieve, origin, probes[i], fits, vectors);
    }
    return GRIDFIT_K(any_left)(fits, vectors);
}

/* Only the first position matters, so after one round on the whole tile the rest of the probes run
 * on a few rows at a time. */
GRIDFIT_TARGET bool GRIDFIT_K(first_in_tile)(gridfit_sieve *sieve, const gridfit_decoded *probes,
                                             const uint64_t *origin, int32_t rows, uint64_t columns,
                                             gridfit_cell *first) {
    const int32_t few_rows = gridfit_max(GRIDFIT_MOST_LANES, GRIDFIT_LANES);
    const int32_t vectors = few_rows / GRIDFIT_LANES;
    GRIDFIT_ROWS fits[GRIDFIT_TILE_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
        fits[v] = GRIDFIT_AND(64, GRIDFIT_LOAD(64, gridfit_first_rows(rows) + v * GRIDFIT_LANES),
                              GRIDFIT_SPLAT(64, columns));
    }
    sieve->work += GRIDFIT_ROUND / 2;
    const int32_t first_round = rows > few_rows ? GRIDFIT_ROUND : 0;
    if (first_round &&
        !GRIDFIT_K(round)(sieve, origin, probes, GRIDFIT_ROUND, fits, GRIDFIT_TILE_VECTORS)) {
        return false;
    }
    uint64_t words[GRIDFIT_TILE_ROWS];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < GRIDFIT_TILE_VECTORS; v++) {
        GRIDFIT_STORE(64, words + v * GRIDFIT_LANES, fits[v]);
    }
    for (int32_t row = 0; row < rows; row += few_rows) {
        GRIDFIT_ROWS few[GRIDFIT_MOST_LANES];
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < vectors; v++) {
            few[v] = GRIDFIT_LOAD(64, words + row + v * GRIDFIT_LANES);
        }
        bool any_left = GRIDFIT_K(any_left)(few, vectors);
        int32_t done = first_round;
        for (; any_left && done < sieve->count; done += GRIDFIT_ROUND) {
            any_left =
                GRIDFIT_K(round)(sieve, origin + row, probes + done, GRIDFIT_ROUND, few, vectors);
        }
        sieve->work += done / 4;
        if (any_left) {
            GRIDFIT_EACH_VECTOR
            for (ptrdiff_t v = 0; v < vectors; v++) {
                GRIDFIT_STORE(64, words + row + v * GRIDFIT_LANES, few[v]);
            }
            uint32_t used = 0; /* a loop that stopped at the first would be mispredicted */
            for (int32_t i = 0; i < few_rows; i++) {
                used |= (uint32_t)(words[row + i] != 0) << i;
            }
            row += gridfit_lowest_bit(used);
            first->row = row;
            first->col = gridfit_lowest_bit(words[row]);
            return true;
        }
    }
    return false;
}

/* A byte that is too low borrows its top bit. A word with no such byte is zero once they are picked
 * out, and only then does taking 1 from it set its top bit. */
GRIDFIT_TARGET uint64_t GRIDFIT_K(at_least)(const uint64_t *bounds, uint64_t heights) {
    const GRIDFIT_ROWS tops = GRIDFIT_SPLAT(64, GRIDFIT_TOP_BITS);
    GRIDFIT_ROWS bits = GRIDFIT_SPLAT(64, 0);
    GRIDFIT_KEEP_LOOP
    for (ptrdiff_t at = 0; at < 64; at += GRIDFIT_LANES) {
        const GRIDFIT_ROWS words = GRIDFIT_OR(64, GRIDFIT_LOAD(64, bounds + at), tops);
        const GRIDFIT_ROWS low =
            GRIDFIT_CLEAR(64, tops, GRIDFIT_SUB(64, words, GRIDFIT_SPLAT(64, heights)));
        const GRIDFIT_ROWS none = GRIDFIT_SUB(64, GRIDFIT_DOWN(64, low, 1), GRIDFIT_SPLAT(64, 1));
        bits = GRIDFIT_OR(64, GRIDFIT_DOWN(64, bits, GRIDFIT_LANES),
                          GRIDFIT_AND(64, none, GRIDFIT_SPLAT(64, (uint64_t)1 << 63)));
    }
    uint64_t lanes[GRIDFIT_LANES];
    uint64_t word = 0;
    GRIDFIT_STORE(64, lanes, bits);
    for (int32_t lane = 0; lane < GRIDFIT_LANES; lane++) {
        word |= lanes[lane] >> (GRIDFIT_LANES - 1 - lane);
    }
    return word;
}
