/* These are the kernels of narrow.h, in lanes of GRIDFIT_BITS bits. The first find legal positions.
 * */

GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_any_left)(const GRIDFIT_SIZED *fits,
                                                              ptrdiff_t vectors) {
    GRIDFIT_SIZED any = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        any = GRIDFIT_OR(GRIDFIT_BITS, any, fits[v]);
    }
    return GRIDFIT_ANY(GRIDFIT_BITS, any);
}

/* Clears the positions that a probe finds blocked. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(narrow_ask)(const GRIDFIT_LANE *origin,
                                                         gridfit_narrow_probe probe,
                                                         GRIDFIT_SIZED *fits, ptrdiff_t vectors) {
    const GRIDFIT_LANE *from = origin + probe.offset;
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        const GRIDFIT_SIZED blocked = GRIDFIT_LOAD(GRIDFIT_BITS, from + v * GRIDFIT_SIZED_LANES);
        fits[v] =
            GRIDFIT_CLEAR(GRIDFIT_BITS, fits[v], GRIDFIT_DOWN(GRIDFIT_BITS, blocked, probe.col));
    }
}

/* The same for each cell of the row of a shape above `end`. The rows above it that are the same are
 * merged with it, so a rectangle costs its sides and not its area. Returns the highest of them. */
GRIDFIT_TARGET GRIDFIT_INLINE ptrdiff_t GRIDFIT_S(narrow_ask_cells)(const GRIDFIT_LANE *origin,
                                                                    const uint64_t *words,
                                                                    ptrdiff_t end,
                                                                    GRIDFIT_SIZED *fits,
                                                                    ptrdiff_t vectors) {
    uint64_t word = words[end - 1];
    GRIDFIT_SIZED blocked[GRIDFIT_BAND_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        blocked[v] = GRIDFIT_LOAD(GRIDFIT_BITS, origin + end - 1 + v * GRIDFIT_SIZED_LANES);
    }
    while (--end > 0 && words[end - 1] == word) {
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < vectors; v++) {
            blocked[v] =
                GRIDFIT_OR(GRIDFIT_BITS, blocked[v],
                           GRIDFIT_LOAD(GRIDFIT_BITS, origin + end - 1 + v * GRIDFIT_SIZED_LANES));
        }
    }
    for (; word; word &= word - 1) {
        const int32_t col = gridfit_lowest_bit(word);
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < vectors; v++) {
            fits[v] =
                GRIDFIT_CLEAR(GRIDFIT_BITS, fits[v], GRIDFIT_DOWN(GRIDFIT_BITS, blocked[v], col));
        }
    }
    return end;
}

/* The same for a whole shape, from the bottom up until no position is left. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(narrow_ask_rows)(const GRIDFIT_LANE *origin,
                                                              gridfit_narrow_sieve *sieve,
                                                              GRIDFIT_SIZED *fits,
                                                              ptrdiff_t vectors) {
    ptrdiff_t at = sieve->rows;
    do {
        if (GRIDFIT_LONGEST == 1) {
            at = GRIDFIT_S(narrow_ask_cells)(origin, sieve->words, at, fits, vectors);
            continue;
        }
        for (uint64_t word = sieve->words[--at]; word;) {
            const gridfit_narrow_probe probe = gridfit_narrow_pop(&word, sieve->level_stride);
            GRIDFIT_S(narrow_ask)(origin + at, probe, fits, vectors);
        }
    } while (at > 0 && (at % GRIDFIT_NARROW_ROUND || GRIDFIT_S(narrow_any_left)(fits, vectors)));
    sieve->work += sieve->rows - at;
}

GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(narrow_ask_list)(const GRIDFIT_LANE *origin,
                                                              const gridfit_narrow_sieve *sieve,
                                                              GRIDFIT_SIZED *fits,
                                                              ptrdiff_t vectors) {
    ptrdiff_t cell = 0;
    GRIDFIT_EACH_VECTOR
    for (; cell < GRIDFIT_USUAL_CELLS; cell++) {
        const gridfit_narrow_probe probe = {sieve->list->rows[cell], sieve->list->cols[cell]};
        GRIDFIT_S(narrow_ask)(origin, probe, fits, vectors);
    }
    GRIDFIT_KEEP_LOOP
    for (; cell < sieve->area; cell++) {
        const gridfit_narrow_probe probe = {sieve->list->rows[cell], sieve->list->cols[cell]};
        GRIDFIT_S(narrow_ask)(origin, probe, fits, vectors);
    }
}

/* `vectors` is a constant wherever this is inlined, so that `fits` stays in registers. With one
 * table, it writes the lanes even if no position is legal. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_vectors)(gridfit_narrow_sieve *sieve,
                                                             int32_t row, int32_t count,
                                                             GRIDFIT_LANE *lanes,
                                                             ptrdiff_t vectors) {
    const GRIDFIT_LANE *wanted = gridfit_full_then_empty.GRIDFIT_PASTE(of, GRIDFIT_BITS, ) +
                                 (GRIDFIT_FULL_BYTES / sizeof *lanes - count);
    const GRIDFIT_LANE *origin = (const GRIDFIT_LANE *)sieve->lanes + row;
    GRIDFIT_SIZED fits[GRIDFIT_BAND_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        fits[v] =
            GRIDFIT_AND(GRIDFIT_BITS, GRIDFIT_LOAD(GRIDFIT_BITS, wanted + v * GRIDFIT_SIZED_LANES),
                        GRIDFIT_SPLAT(GRIDFIT_BITS, sieve->columns));
    }
    if (GRIDFIT_LONGEST > 1) {
        GRIDFIT_S(narrow_ask)(origin, sieve->first[0], fits, vectors);
        GRIDFIT_S(narrow_ask)(origin, sieve->first[1], fits, vectors);
        if (!GRIDFIT_S(narrow_any_left)(fits, vectors)) {
            return false;
        }
    }
    if (sieve->list) {
        GRIDFIT_S(narrow_ask_list)(origin, sieve, fits, vectors);
    } else {
        GRIDFIT_S(narrow_ask_rows)(origin, sieve, fits, vectors);
    }
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        GRIDFIT_STORE(GRIDFIT_BITS, lanes + v * GRIDFIT_SIZED_LANES, fits[v]);
    }
    return GRIDFIT_S(narrow_any_left)(fits, vectors);
}

/* Tests a band of the `count` rows of positions that are left. If any is legal, writes all as whole
 * vectors and returns true. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_band)(gridfit_narrow_sieve *sieve, int32_t row,
                                                          int32_t count, GRIDFIT_LANE *lanes) {
    if (GRIDFIT_LANES > 1 && count <= GRIDFIT_BAND_ROWS / 2) {
        return GRIDFIT_S(narrow_vectors)(sieve, row, count, lanes, GRIDFIT_BAND_VECTORS / 2);
    }
    return GRIDFIT_S(narrow_vectors)(sieve, row, gridfit_min(count, GRIDFIT_BAND_ROWS), lanes,
                                     GRIDFIT_BAND_VECTORS);
}

/* The first lane that is not zero, where there is one. */
GRIDFIT_TARGET GRIDFIT_INLINE size_t GRIDFIT_S(narrow_first_lane)(const GRIDFIT_LANE *lanes) {
    const uint8_t *bytes = (const uint8_t *)lanes;
    size_t at = 0;
    GRIDFIT_KEEP_LOOP
    while (!GRIDFIT_PACK(bytes + at)) {
        at += GRIDFIT_BYTES;
    }
    return (at + gridfit_lowest_bit(GRIDFIT_PACK(bytes + at))) / sizeof *lanes;
}

GRIDFIT_TARGET GRIDFIT_INLINE gridfit_status GRIDFIT_S(narrow_seek)(const gridfit_board *board,
                                                                    const gridfit_shape *shape,
                                                                    uint32_t distinct,
                                                                    gridfit_pose *pose,
                                                                    bool one_tile) {
    do {
        const gridfit_orientation orientation = gridfit_allow_pop(&distinct);
        const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
        const int32_t spare = board->cells.cols - bits.cols;
        const int32_t rows = board->cells.rows - bits.rows + 1;
        if (spare < 0) {
            continue;
        }
        const uint64_t columns = UINT64_MAX >> (63 - spare);
        /* With lists in the loop over bands too, every program would link 3 KB more. */
        gridfit_narrow_sieve sieve =
            one_tile ? gridfit_narrow_sieve_for(board, shape, orientation, columns, GRIDFIT_LONGEST)
                     : gridfit_narrow_sieve_of(board, &bits, columns, GRIDFIT_LONGEST);
        for (int32_t row = 0; row < rows && !(one_tile && row); row += GRIDFIT_BAND_ROWS) {
            GRIDFIT_LANE lanes[GRIDFIT_BAND_ROWS];
            if (one_tile ? GRIDFIT_S(narrow_vectors)(&sieve, 0, rows, lanes,
                                                     GRIDFIT_TILE_ROWS / GRIDFIT_SIZED_LANES)
                         : GRIDFIT_S(narrow_band)(&sieve, row, rows - row, lanes)) {
                const size_t first = GRIDFIT_S(narrow_first_lane)(lanes);
                gridfit_pose_write(
                    pose,
                    gridfit_cell_word(row + (uint32_t)first, gridfit_lowest_bit(lanes[first])),
                    orientation);
                return GRIDFIT_OK;
            }
        }
    } while (distinct);
    return GRIDFIT_NO_FIT;
}

GRIDFIT_TARGET GRIDFIT_APART gridfit_status GRIDFIT_S(narrow_seek_bands)(const gridfit_board *board,
                                                                         const gridfit_shape *shape,
                                                                         uint32_t distinct,
                                                                         gridfit_pose *pose) {
    return GRIDFIT_S(narrow_seek)(board, shape, distinct, pose, false);
}

/* A board that is one vector has a copy of the search without the loop over bands, whose setting up
 * would take a fifth of the time. */
GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_first)(const gridfit_board *board,
                                                             const gridfit_shape *shape,
                                                             uint32_t distinct,
                                                             gridfit_pose *pose) {
    if (GRIDFIT_SIZED_LANES < GRIDFIT_TILE_ROWS || board->cells.rows > GRIDFIT_TILE_ROWS) {
        return GRIDFIT_S(narrow_seek_bands)(board, shape, distinct, pose);
    }
    return GRIDFIT_S(narrow_seek)(board, shape, distinct, pose, true);
}

/* Goes by tiles, which are the same on every path, as the work that a budget counts must be. */
GRIDFIT_TARGET static bool GRIDFIT_S(narrow_sift)(const gridfit_board *board,
                                                  const gridfit_bits *shape,
                                                  gridfit_narrow_part *part) {
    gridfit_narrow_sieve sieve =
        gridfit_narrow_sieve_of(board, shape, part->columns, GRIDFIT_LONGEST);
    const uint64_t fresh = part->refine ? 0 : UINT64_MAX;
    uint64_t any = 0;
    for (int32_t at = 0; at < part->count; at += GRIDFIT_TILE_ROWS) {
        const int32_t count = gridfit_min(part->count - at, GRIDFIT_TILE_ROWS);
        uint64_t *words = part->words + at;
        GRIDFIT_LANE lanes[GRIDFIT_TILE_ROWS];
        sieve.work++;
        if (!GRIDFIT_S(narrow_vectors)(&sieve, part->row + at, count, lanes,
                                       GRIDFIT_TILE_ROWS / GRIDFIT_SIZED_LANES)) {
            memset(words, 0, (size_t)count * sizeof *words);
            continue;
        }
        GRIDFIT_KEEP_LOOP
        for (int32_t i = 0; i < count; i++) {
            any |= words[i] = lanes[i] & (fresh ? fresh : words[i]);
        }
    }
    part->work = 2 * sieve.work; /* a row of a shape takes about two probes */
    return any != 0;
}

/* The lanes that make up one word, the first in its low bits. */
GRIDFIT_TARGET GRIDFIT_INLINE uint64_t GRIDFIT_S(narrow_word)(const GRIDFIT_LANE *lanes) {
    uint64_t word = 0;
    memcpy(&word, lanes, sizeof word);
    for (int i = 0; !gridfit_little_endian() && i < 64 / GRIDFIT_BITS; i++) {
        word = (i ? word : 0) | (uint64_t)lanes[i] << (i * GRIDFIT_BITS);
    }
    return word;
}

/* Writes `height` rows of a plane, of which `count` have positions, and returns how many of those
 * are legal. `height` is a constant and fills whole vectors. */
GRIDFIT_TARGET GRIDFIT_INLINE int32_t GRIDFIT_S(narrow_map_rows)(gridfit_narrow_sieve *sieve,
                                                                 int32_t row, int32_t count,
                                                                 GRIDFIT_LANE *plane,
                                                                 int32_t height) {
    if (!GRIDFIT_S(narrow_vectors)(sieve, row, gridfit_min(count, height), plane + row,
                                   height / GRIDFIT_SIZED_LANES) &&
        GRIDFIT_LONGEST > 1) {
        memset(plane + row, 0, sizeof *plane * height);
        return 0;
    }
    int32_t legal = 0;
    GRIDFIT_EACH_VECTOR
    for (int i = 0; i < height; i += 64 / GRIDFIT_BITS) {
        legal += gridfit_popcount(GRIDFIT_S(narrow_word)(plane + row + i));
    }
    return legal;
}

GRIDFIT_TARGET static void GRIDFIT_S(narrow_map)(const gridfit_board *board,
                                                 const gridfit_shape *shape, gridfit_map *map) {
    int64_t count = 0;
    size_t start = 0;
    for (uint32_t left = map->distinct; left; start += map->span) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
        const int32_t rows = gridfit_map_rows(map, orientation);
        const uint64_t columns = UINT64_MAX >> ((63 - (board->cells.cols - bits.cols)) & 63);
        GRIDFIT_LANE *plane = (GRIDFIT_LANE *)(void *)(map->words + start);
        map->starts[shape->twin[orientation]] = start;
        if (rows == 0) {
            continue;
        }
        gridfit_narrow_sieve sieve =
            gridfit_narrow_sieve_for(board, shape, orientation, columns, GRIDFIT_LONGEST);
        for (int32_t row = 0; row < rows; row += GRIDFIT_BAND_ROWS) {
            const int32_t rest = rows - row;
            const int32_t three_quarters = 3 * GRIDFIT_BAND_ROWS / 4;
            if (GRIDFIT_BAND_ROWS == GRIDFIT_TILE_ROWS || rest <= GRIDFIT_TILE_ROWS) {
                count += GRIDFIT_S(narrow_map_rows)(&sieve, row, rest, plane, GRIDFIT_TILE_ROWS);
            } else if (GRIDFIT_BAND_VECTORS % 4 == 0 && rest <= three_quarters) {
                count += GRIDFIT_S(narrow_map_rows)(&sieve, row, rest, plane, three_quarters);
            } else {
                count += GRIDFIT_S(narrow_map_rows)(&sieve, row, rest, plane, GRIDFIT_BAND_ROWS);
            }
        }
    }
    map->count = count;
}

/* Lists the rows of one word of lanes by the table. It writes up to a group past the last pose. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(narrow_groups)(const GRIDFIT_LANE *lanes,
                                                            gridfit_pose first, int32_t groups,
                                                            gridfit_pose *poses) {
    enum { lanes_of = sizeof(GRIDFIT_VEC(32)) / 4, vectors = GRIDFIT_GROUP_WORDS / lanes_of };
    GRIDFIT_VEC(32) start[vectors], down[vectors], across[vectors];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        const uint32_t *mask = gridfit_every_third + v * lanes_of;
        start[v] = GRIDFIT_OR(
            32, GRIDFIT_AND(32, GRIDFIT_LOAD(32, mask), GRIDFIT_SPLAT(32, first.row)),
            GRIDFIT_AND(32, GRIDFIT_LOAD(32, mask + 1), GRIDFIT_SPLAT(32, first.orientation)));
        down[v] = GRIDFIT_AND(32, GRIDFIT_LOAD(32, mask), GRIDFIT_SPLAT(32, 1));
        across[v] =
            GRIDFIT_AND(32, GRIDFIT_LOAD(32, mask + 2), GRIDFIT_SPLAT(32, GRIDFIT_GROUP_COLS));
    }
    GRIDFIT_EACH_VECTOR
    for (int row = 0; row < 64 / GRIDFIT_BITS; row++) {
        GRIDFIT_VEC(32) corner[vectors];
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < vectors; v++) {
            corner[v] = start[v];
            start[v] = GRIDFIT_ADD(32, start[v], down[v]);
        }
        uint64_t word = lanes[row];
        GRIDFIT_KEEP_LOOP
        for (int32_t group = 0; group < groups; group++, word >>= GRIDFIT_GROUP_COLS) {
            GRIDFIT_EACH_VECTOR
            for (ptrdiff_t v = 0; v < vectors; v++) {
                GRIDFIT_STORE(
                    32, (uint32_t *)(void *)poses + v * lanes_of,
                    GRIDFIT_ADD(32, corner[v],
                                GRIDFIT_LOAD(32, gridfit_group_poses[word & 31] + v * lanes_of)));
                corner[v] = GRIDFIT_ADD(32, corner[v], across[v]);
            }
            poses += gridfit_popcount(word & 31);
        }
    }
}

/* Lists one plane, and returns where the next goes. With `dense`, rows that have many poses go by
 * the table, unless that would write past `end`. */
GRIDFIT_TARGET GRIDFIT_INLINE gridfit_pose *GRIDFIT_S(narrow_list)(const gridfit_map *map,
                                                                   gridfit_orientation orientation,
                                                                   bool dense, gridfit_pose *poses,
                                                                   const gridfit_pose *end) {
    static const gridfit_cell cell_of_bit[64] = {GRIDFIT_CELLS_16(0), GRIDFIT_CELLS_16(16),
                                                 GRIDFIT_CELLS_16(32), GRIDFIT_CELLS_16(48)};
    const GRIDFIT_LANE *plane =
        (const GRIDFIT_LANE *)(const void *)gridfit_map_words(map, orientation);
    const int32_t rows = gridfit_map_rows(map, orientation);
    const int32_t groups = gridfit_steps(map->cols[orientation & 1], GRIDFIT_GROUP_COLS);
    for (int32_t row = 0; row < rows; row += 64 / GRIDFIT_BITS) {
        uint64_t word = GRIDFIT_S(narrow_word)(plane + row);
        const int32_t count = gridfit_popcount(word);
        /* In vectors, a group costs about as much as two poses do alone. */
        if (dense && count > 2 * groups * (64 / GRIDFIT_BITS) &&
            end - poses > count + GRIDFIT_GROUP_COLS) {
            const gridfit_pose first = {row, 0, orientation};
            GRIDFIT_S(narrow_groups)(plane + row, first, groups, poses);
            poses += count;
            continue;
        }
        for (; word; word &= word - 1) {
            uint64_t cell = 0;
            memcpy(&cell, &cell_of_bit[gridfit_lowest_bit(word)], sizeof cell);
            gridfit_pose_write(poses++, gridfit_cell_word(row, 0) + cell, orientation);
        }
    }
    return poses;
}

/* Where under a fifth of the positions are legal, looking for dense rows costs more than it saves.
 */
GRIDFIT_TARGET static void GRIDFIT_S(narrow_poses)(const gridfit_map *map, gridfit_pose *poses) {
    const gridfit_pose *end = poses + map->count;
    const int64_t positions =
        (int64_t)gridfit_popcount(map->distinct) * map->rows[0] * map->cols[0];
    if (5 * map->count > positions && GRIDFIT_LANES > 1) {
        for (uint32_t left = map->distinct; left;) {
            poses = GRIDFIT_S(narrow_list)(map, gridfit_allow_pop(&left), true, poses, end);
        }
        return;
    }
    for (uint32_t left = map->distinct; left;) {
        poses = GRIDFIT_S(narrow_list)(map, gridfit_allow_pop(&left), false, poses, end);
    }
}

/* The next kernels test and change cells. They take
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

/* The contact kernel counts the touching sides of a vector of rows of positions at once. The counts
 * are bit-sliced: `count[k]` holds bit k of each position's count. */

/* A full adder: it adds two bits to one of a count, and returns the carry. */
GRIDFIT_TARGET GRIDFIT_INLINE GRIDFIT_SIZED GRIDFIT_S(touching_add)(GRIDFIT_SIZED *count,
                                                                    GRIDFIT_SIZED a,
                                                                    GRIDFIT_SIZED b) {
    const GRIDFIT_SIZED odd = GRIDFIT_XOR(GRIDFIT_BITS, a, b);
    const GRIDFIT_SIZED carry = GRIDFIT_OR(GRIDFIT_BITS, GRIDFIT_AND(GRIDFIT_BITS, a, b),
                                           GRIDFIT_AND(GRIDFIT_BITS, odd, *count));
    *count = GRIDFIT_XOR(GRIDFIT_BITS, *count, odd);
    return carry;
}

/* Keeps the positions of `legal` that have the most contact, and returns that. It adds four sides
 * at a time, as Harley and Seal's population count does. */
GRIDFIT_TARGET GRIDFIT_INLINE int64_t GRIDFIT_S(touching_most)(const GRIDFIT_LANE *walled,
                                                               const gridfit_side *sides,
                                                               int32_t side_count,
                                                               GRIDFIT_SIZED *legal) {
    GRIDFIT_SIZED count[GRIDFIT_COUNT_BITS];
    GRIDFIT_UNROLL
    for (int bit = 0; bit < GRIDFIT_COUNT_BITS; bit++) {
        count[bit] = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
    }
    for (const gridfit_side *side = sides; side < sides + side_count; side += 4) {
        GRIDFIT_SIZED touch[4];
        GRIDFIT_UNROLL
        for (int i = 0; i < 4; i++) {
            touch[i] = GRIDFIT_DOWN(GRIDFIT_BITS, GRIDFIT_LOAD(GRIDFIT_BITS, walled + side[i].at),
                                    side[i].col);
        }
        touch[0] = GRIDFIT_S(touching_add)(&count[0], touch[0], touch[1]);
        touch[1] = GRIDFIT_S(touching_add)(&count[0], touch[2], touch[3]);
        GRIDFIT_SIZED carry = GRIDFIT_S(touching_add)(&count[1], touch[0], touch[1]);
        GRIDFIT_UNROLL
        for (int bit = 2; bit < GRIDFIT_COUNT_BITS; bit++) {
            if (bit % 2 == 0 && side_count >> bit == 0) {
                break;
            }
            carry = GRIDFIT_S(touching_add)(&count[bit], carry, GRIDFIT_SPLAT(GRIDFIT_BITS, 0));
        }
    }
    int64_t most = 0;
    GRIDFIT_UNROLL
    for (int bit = GRIDFIT_COUNT_BITS - 1; bit >= 0; bit--) {
        if (side_count >> bit == 0) {
            continue;
        }
        const GRIDFIT_SIZED higher = GRIDFIT_AND(GRIDFIT_BITS, *legal, count[bit]);
        if (GRIDFIT_ANY(GRIDFIT_BITS, higher)) {
            *legal = higher;
            most += 1 << bit;
        }
    }
    return most;
}

/* The same for a tile of legal positions, which lies at `tile` and is overwritten. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(touching_tile)(const GRIDFIT_LANE *walled,
                                                            const gridfit_bits *shape,
                                                            gridfit_pose tile, GRIDFIT_LANE *lanes,
                                                            gridfit_contact *best) {
    gridfit_side outer[(1 << GRIDFIT_COUNT_BITS) + 2];
    const int32_t count = gridfit_sides_list(shape, outer);
    GRIDFIT_KEEP_LOOP
    for (ptrdiff_t at = 0; at < GRIDFIT_TILE_ROWS; at += GRIDFIT_SIZED_LANES) {
        GRIDFIT_SIZED legal = GRIDFIT_LOAD(GRIDFIT_BITS, lanes + at);
        if (!GRIDFIT_ANY(GRIDFIT_BITS, legal)) {
            continue;
        }
        const int64_t sides = GRIDFIT_S(touching_most)(walled + at, outer, count, &legal);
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
    GRIDFIT_LANE walled[3 * GRIDFIT_TOUCHED_ROWS + GRIDFIT_TILE_ROWS]; /* see gridfit_side */
    const uint64_t walls = ~gridfit_bits_between(area->left, area->right);
    const int32_t end = gridfit_min(row - 1 + GRIDFIT_TOUCHED_ROWS, area->bottom);
    memset(walled, 0xFF, sizeof *walled * 3 * GRIDFIT_TOUCHED_ROWS);
    memset(walled + (ptrdiff_t)3 * GRIDFIT_TOUCHED_ROWS, 0, sizeof *walled * GRIDFIT_TILE_ROWS);
    for (int32_t at = gridfit_max(row - 1, area->top); at < end; at++) {
        const uint64_t word = board->cells.words[at] | walls;
        walled[at - row + 1] = (GRIDFIT_LANE)word;
        walled[GRIDFIT_TOUCHED_ROWS + at - row + 1] = (GRIDFIT_LANE) ~(~word << 1);
        walled[2 * GRIDFIT_TOUCHED_ROWS + at - row + 1] = (GRIDFIT_LANE) ~(~word >> 1);
    }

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
            GRIDFIT_S(touching_tile)(walled, &bits, tile, lanes, best);
        }
    }
}
