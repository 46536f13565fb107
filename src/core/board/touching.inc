/* The contact kernel of narrow.h in lanes of GRIDFIT_BITS bits. It counts the touching sides of a
 * vector of rows of positions at once, in binary: `count[k]` holds bit k of each position's count.
 */

GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(touching_add)(GRIDFIT_SIZED *count,
                                                           GRIDFIT_SIZED carry) {
    GRIDFIT_UNROLL
    for (int bit = 0; bit < GRIDFIT_COUNT_BITS; bit++) {
        if (bit == GRIDFIT_USUAL_COUNT_BITS && !GRIDFIT_ANY(GRIDFIT_BITS, carry)) {
            break;
        }
        const GRIDFIT_SIZED before = count[bit];
        count[bit] = GRIDFIT_XOR(GRIDFIT_BITS, before, carry);
        carry = GRIDFIT_AND(GRIDFIT_BITS, before, carry);
    }
}

/* Keeps the positions of `legal` that have the most contact, and returns that. `blocked` has, for
 * each direction, the rows of cells whose neighbour that way is blocked. */
GRIDFIT_TARGET GRIDFIT_INLINE int64_t GRIDFIT_S(touching_most)(const GRIDFIT_LANE *const *blocked,
                                                               ptrdiff_t at,
                                                               const gridfit_bits *shape,
                                                               GRIDFIT_SIZED *legal) {
    GRIDFIT_SIZED count[GRIDFIT_COUNT_BITS];
    GRIDFIT_UNROLL
    for (int bit = 0; bit < GRIDFIT_COUNT_BITS; bit++) {
        count[bit] = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
    }
    for (ptrdiff_t row = 0; row < shape->rows; row++) {
        const uint64_t word = shape->words[row];
        const uint64_t own[] = {row > 0 ? shape->words[row - 1] : 0,
                                row + 1 < shape->rows ? shape->words[row + 1] : 0, word << 1,
                                word >> 1};
        GRIDFIT_KEEP_LOOP
        for (int way = 0; way < 4; way++) {
            const GRIDFIT_SIZED rows = GRIDFIT_LOAD(GRIDFIT_BITS, blocked[way] + at + row);
            for (uint64_t exposed = word & ~own[way]; exposed; exposed &= exposed - 1) {
                GRIDFIT_S(touching_add)
                (count, GRIDFIT_AND(GRIDFIT_BITS, *legal,
                                    GRIDFIT_DOWN(GRIDFIT_BITS, rows, gridfit_lowest_bit(exposed))));
            }
        }
    }
    int64_t most = 0;
    GRIDFIT_UNROLL
    for (int bit = GRIDFIT_COUNT_BITS - 1; bit >= 0; bit--) {
        const GRIDFIT_SIZED higher = GRIDFIT_AND(GRIDFIT_BITS, *legal, count[bit]);
        if (GRIDFIT_ANY(GRIDFIT_BITS, higher)) {
            *legal = higher;
            most += 1 << bit;
        }
    }
    return most;
}

/* The same for a tile of legal positions, which lies at `tile` and is overwritten. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(touching_tile)(const GRIDFIT_LANE *const *blocked,
                                                            const gridfit_bits *shape,
                                                            gridfit_pose tile, GRIDFIT_LANE *lanes,
                                                            gridfit_contact *best) {
    GRIDFIT_KEEP_LOOP
    for (ptrdiff_t at = 0; at < GRIDFIT_TILE_ROWS; at += GRIDFIT_SIZED_LANES) {
        GRIDFIT_SIZED legal = GRIDFIT_LOAD(GRIDFIT_BITS, lanes + at);
        if (!GRIDFIT_ANY(GRIDFIT_BITS, legal)) {
            continue;
        }
        const int64_t sides = GRIDFIT_S(touching_most)(blocked, at, shape, &legal);
        if (sides > best->sides ||
            (sides == best->sides && tile.orientation < best->pose.orientation)) {
            GRIDFIT_STORE(GRIDFIT_BITS, lanes + at, legal);
            const ptrdiff_t first = at + (ptrdiff_t)GRIDFIT_S(narrow_first_lane)(lanes + at);
            const gridfit_contact better = {
                sides,
                {tile.row + (int32_t)first, gridfit_lowest_bit(lanes[first]), tile.orientation}};
            *best = better;
        }
    }
}

GRIDFIT_TARGET static void GRIDFIT_S(narrow_contact)(const gridfit_board *board,
                                                     const gridfit_shape *shape, uint32_t distinct,
                                                     const gridfit_bounds *area, int32_t row,
                                                     gridfit_contact *best) {
    GRIDFIT_LANE walled[3]
                       [GRIDFIT_TOUCHED_ROWS]; /* from the row above; as is, and moved each way */
    const uint64_t walls = ~gridfit_bits_between(area->left, area->right);
    const int32_t end = gridfit_min(row - 1 + GRIDFIT_TOUCHED_ROWS, area->bottom);
    memset(walled, 0xFF, sizeof walled);
    for (int32_t at = gridfit_max(row - 1, area->top); at < end; at++) {
        const uint64_t word = board->cells.words[at] | walls;
        walled[0][at - row + 1] = (GRIDFIT_LANE)word;
        walled[1][at - row + 1] = (GRIDFIT_LANE) ~(~word << 1);
        walled[2][at - row + 1] = (GRIDFIT_LANE) ~(~word >> 1);
    }
    const GRIDFIT_LANE *const blocked[] = {walled[0], walled[0] + 2, walled[1] + 1, walled[2] + 1};
    while (distinct) {
        const gridfit_pose tile = {row, 0, gridfit_allow_pop(&distinct)};
        const gridfit_bits bits = gridfit_shape_bits(shape, tile.orientation);
        const int32_t count = gridfit_min(area->bottom - bits.rows + 1 - row, GRIDFIT_TILE_ROWS);
        const uint64_t columns = gridfit_bits_between(area->left, area->right - bits.cols + 1);
        if (count <= 0 || !columns) {
            continue;
        }
        gridfit_narrow_sieve sieve =
            gridfit_narrow_sieve_for(board, shape, tile.orientation, columns, GRIDFIT_LONGEST);
        GRIDFIT_LANE lanes[2 * GRIDFIT_TILE_ROWS] = {0}; /* bytes are packed past the last lane */
        if (GRIDFIT_S(narrow_band)(&sieve, row, count, lanes)) {
            GRIDFIT_S(touching_tile)(blocked, &bits, tile, lanes, best);
        }
    }
}
