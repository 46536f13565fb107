/* The kernels of narrow.h that test and change cells, in lanes of GRIDFIT_BITS bits. They take
 * GRIDFIT_MOST_LANES rows at a time, for which a shape and each table are padded with zeros. */

/* Writes the tables for one vector of rows. */
GRIDFIT_TARGET GRIDFIT_INLINE void
GRIDFIT_S(narrow_derive)(GRIDFIT_LANE *lanes, ptrdiff_t level_stride, GRIDFIT_ROWS cells) {
    const int32_t longest = GRIDFIT_LONGEST;
    GRIDFIT_ROWS blocked = cells;
    GRIDFIT_STORE_ROWS(GRIDFIT_BITS, lanes, blocked);
    GRIDFIT_UNROLL
    for (int more = 1; more < longest; more++) {
        lanes += level_stride;
        blocked = GRIDFIT_OR(64, cells, GRIDFIT_DOWN(64, blocked, 1));
        GRIDFIT_STORE_ROWS(GRIDFIT_BITS, lanes, blocked);
    }
}

GRIDFIT_TARGET static void GRIDFIT_S(narrow_index)(gridfit_board *board, int32_t top,
                                                   int32_t bottom) {
    const gridfit_board own = *board; /* a copy, which the stores cannot alias */
    GRIDFIT_KEEP_LOOP
    for (ptrdiff_t row = top; row < bottom; row += GRIDFIT_LANES) {
        GRIDFIT_S(narrow_derive)
        ((GRIDFIT_LANE *)own.lanes + row, own.level_stride,
         GRIDFIT_LOAD(64, own.cells.words + row));
    }
}

/* Whether a cell in some of a shape's rows lies on a cell that differs from `expected`. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_differs)(const uint64_t *cells,
                                                             const uint64_t *words, ptrdiff_t rows,
                                                             uint32_t col, uint64_t expected) {
    GRIDFIT_ROWS any = GRIDFIT_SPLAT(64, 0);
    for (ptrdiff_t at = 0; at < rows; at += GRIDFIT_LANES) {
        const GRIDFIT_ROWS odd =
            GRIDFIT_XOR(64, GRIDFIT_LOAD(64, cells + at), GRIDFIT_SPLAT(64, expected));
        any = GRIDFIT_OR(64, any,
                         GRIDFIT_AND(64, odd, GRIDFIT_UP(GRIDFIT_LOAD(64, words + at), col)));
    }
    return GRIDFIT_ANY(64, any);
}

/* Takes cells that are all free, or frees cells that are all taken; false if they are not. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_flip)(gridfit_board *board,
                                                          const uint64_t *words, ptrdiff_t rows,
                                                          uint32_t row, uint32_t col, bool take) {
    uint64_t *cells = board->cells.words + row;
    GRIDFIT_LANE *lanes = (GRIDFIT_LANE *)board->lanes + row;
    const ptrdiff_t level_stride = board->level_stride;
    if (GRIDFIT_RARELY(GRIDFIT_S(narrow_differs)(cells, words, rows, col, (uint64_t)take - 1))) {
        return false;
    }
    for (ptrdiff_t at = 0; at < rows; at += GRIDFIT_LANES) {
        const GRIDFIT_ROWS flipped = GRIDFIT_XOR(64, GRIDFIT_LOAD(64, cells + at),
                                                 GRIDFIT_UP(GRIDFIT_LOAD(64, words + at), col));
        GRIDFIT_STORE(64, cells + at, flipped);
        GRIDFIT_S(narrow_derive)(lanes + at, level_stride, flipped);
    }
    return true;
}

/* Places or erases a shape of any height, at a pose on the board. */
GRIDFIT_TARGET GRIDFIT_APART gridfit_status
GRIDFIT_S(narrow_change)(gridfit_board *board, const gridfit_shape *shape,
                         gridfit_orientation orientation, uint32_t row, uint32_t col, bool take) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (GRIDFIT_S(narrow_flip)(board, bits.words, bits.rows, row, col, take)) {
        board->taken += take ? shape->area : -shape->area;
        return GRIDFIT_OK;
    }
    if (take) {
        return GRIDFIT_OVERLAP;
    }
    uint64_t *cells = board->cells.words + row;
    GRIDFIT_KEEP_LOOP
    for (int32_t at = 0; at < bits.rows; at++) {
        board->taken -= gridfit_popcount(cells[at] & bits.words[at] << col);
        cells[at] &= ~(bits.words[at] << col);
    }
    gridfit_narrow_index[board->kernel](board, (int32_t)row, (int32_t)row + bits.rows);
    return GRIDFIT_OK;
}

/* The same with a check of the pose. A shape of few rows takes no loop, call or stack frame. */
GRIDFIT_TARGET GRIDFIT_INLINE gridfit_status GRIDFIT_S(narrow_put)(gridfit_board *board,
                                                                   const gridfit_shape *shape,
                                                                   gridfit_orientation orientation,
                                                                   uint32_t row, uint32_t col,
                                                                   bool take) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (GRIDFIT_RARELY(
            !gridfit_bits_hold(&board->cells, (int32_t)row, (int32_t)col, bits.rows, bits.cols))) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (GRIDFIT_RARELY(
            bits.rows > GRIDFIT_MOST_LANES ||
            !GRIDFIT_S(narrow_flip)(board, bits.words, GRIDFIT_MOST_LANES, row, col, take))) {
        return GRIDFIT_S(narrow_change)(board, shape, orientation, row, col, take);
    }
    board->taken += take ? shape->area : -shape->area;
    return GRIDFIT_OK;
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_place)(gridfit_board *board,
                                                             const gridfit_shape *shape,
                                                             gridfit_orientation orientation,
                                                             uint32_t row, uint32_t col) {
    return GRIDFIT_S(narrow_put)(board, shape, orientation, row, col, true);
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_erase)(gridfit_board *board,
                                                             const gridfit_shape *shape,
                                                             gridfit_orientation orientation,
                                                             uint32_t row, uint32_t col) {
    return GRIDFIT_S(narrow_put)(board, shape, orientation, row, col, false);
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_test)(const gridfit_board *board,
                                                            const gridfit_shape *shape,
                                                            gridfit_orientation orientation,
                                                            uint32_t row, uint32_t col) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (GRIDFIT_RARELY(
            !gridfit_bits_hold(&board->cells, (int32_t)row, (int32_t)col, bits.rows, bits.cols))) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    const uint64_t *cells = board->cells.words + row;
    if (GRIDFIT_RARELY(bits.rows > GRIDFIT_MOST_LANES)) {
        return GRIDFIT_OVERLAP * GRIDFIT_S(narrow_differs)(cells, bits.words, bits.rows, col, 0);
    }
    return GRIDFIT_OVERLAP *
           GRIDFIT_S(narrow_differs)(cells, bits.words, GRIDFIT_MOST_LANES, col, 0);
}
