/* The kernels of narrow.h in lanes of GRIDFIT_BITS bits. Cells are read and written a whole vector
 * of rows at a time, for which a shape and each level are padded with zeros. */

/* Whether a cell of the shape lies on a cell that differs from `expected`. */
GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_differs)(const uint64_t *cells,
                                                             const uint64_t *words, int32_t rows,
                                                             int32_t col, uint64_t expected) {
    GRIDFIT_ROWS any = GRIDFIT_SPLAT(64, 0);
    ptrdiff_t at = 0;
    do {
        const GRIDFIT_ROWS odd =
            GRIDFIT_XOR(64, GRIDFIT_LOAD(64, cells + at), GRIDFIT_SPLAT(64, expected));
        any = GRIDFIT_OR(64, any,
                         GRIDFIT_AND(64, odd, GRIDFIT_UP(GRIDFIT_LOAD(64, words + at), col)));
    } while ((at += GRIDFIT_LANES) < rows);
    return GRIDFIT_ANY(64, any);
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_test)(const gridfit_board *board,
                                                            const uint64_t *words, int32_t rows,
                                                            int32_t row, int32_t col) {
    return GRIDFIT_OVERLAP *
           GRIDFIT_S(narrow_differs)(board->cells.words + row, words, rows, col, 0);
}

/* Writes all levels of one vector of rows. A run is blocked if either of its halves is. */
GRIDFIT_TARGET GRIDFIT_INLINE void
GRIDFIT_S(narrow_derive)(GRIDFIT_LANE *level, ptrdiff_t level_stride, GRIDFIT_ROWS blocked) {
    GRIDFIT_STORE_ROWS(GRIDFIT_BITS, level, blocked);
    GRIDFIT_UNROLL
    for (int half = 1; half < GRIDFIT_BITS; half *= 2) {
        level += level_stride;
        blocked = GRIDFIT_OR(64, blocked, GRIDFIT_DOWN(64, blocked, half));
        GRIDFIT_STORE_ROWS(GRIDFIT_BITS, level, blocked);
    }
}

GRIDFIT_TARGET static void GRIDFIT_S(narrow_index)(gridfit_board *board, int32_t top,
                                                   int32_t bottom) {
    const gridfit_board own = *board; /* a copy, which the stores cannot alias */
    GRIDFIT_KEEP_LOOP
    for (ptrdiff_t row = top; row < bottom; row += GRIDFIT_LANES) {
        GRIDFIT_S(narrow_derive)
        ((GRIDFIT_LANE *)own.levels + row, own.level_stride,
         GRIDFIT_LOAD(64, own.cells.words + row));
    }
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_flip)(gridfit_board *board,
                                                            const gridfit_shape *shape,
                                                            gridfit_pose pose, bool take) {
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    if (!gridfit_bits_hold(&board->cells, pose.row, pose.col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    uint64_t *cells = board->cells.words + pose.row;
    if (GRIDFIT_S(narrow_differs)(cells, bits.words, bits.rows, pose.col, (uint64_t)take - 1)) {
        return GRIDFIT_OVERLAP;
    }
    GRIDFIT_LANE *levels = (GRIDFIT_LANE *)board->levels + pose.row;
    const ptrdiff_t level_stride = board->level_stride;
    board->taken += take ? shape->area : -shape->area;
    ptrdiff_t at = 0;
    do {
        const GRIDFIT_ROWS rows =
            GRIDFIT_XOR(64, GRIDFIT_LOAD(64, cells + at),
                        GRIDFIT_UP(GRIDFIT_LOAD(64, bits.words + at), pose.col));
        GRIDFIT_STORE(64, cells + at, rows);
        GRIDFIT_S(narrow_derive)(levels + at, level_stride, rows);
    } while ((at += GRIDFIT_LANES) < bits.rows);
    return GRIDFIT_OK;
}

GRIDFIT_TARGET GRIDFIT_INLINE bool GRIDFIT_S(narrow_alive)(const GRIDFIT_SIZED *fits,
                                                           ptrdiff_t vectors) {
    GRIDFIT_SIZED any = GRIDFIT_SPLAT(GRIDFIT_BITS, 0);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        any = GRIDFIT_OR(GRIDFIT_BITS, any, fits[v]);
    }
    return GRIDFIT_ANY(GRIDFIT_BITS, any);
}

/* Clears the positions that one row of a shape finds blocked. Two probes cover any run. */
GRIDFIT_TARGET GRIDFIT_INLINE void GRIDFIT_S(narrow_probe)(const GRIDFIT_LANE *origin,
                                                           ptrdiff_t level_stride, uint64_t word,
                                                           GRIDFIT_SIZED *fits, ptrdiff_t vectors) {
    while (word) {
        gridfit_run run;
        gridfit_word_pop_run(&word, &run);
        const int32_t level = gridfit_highest_bit((uint32_t)(run.end - run.begin));
        const int32_t last = run.end - (1 << level);
        const GRIDFIT_LANE *from = origin + level * level_stride;
        GRIDFIT_EACH_VECTOR
        for (ptrdiff_t v = 0; v < vectors; v++) {
            const GRIDFIT_SIZED blocked =
                GRIDFIT_LOAD(GRIDFIT_BITS, from + v * GRIDFIT_SIZED_LANES);
            fits[v] = GRIDFIT_CLEAR(GRIDFIT_BITS, fits[v],
                                    GRIDFIT_OR(GRIDFIT_BITS,
                                               GRIDFIT_DOWN(GRIDFIT_BITS, blocked, run.begin),
                                               GRIDFIT_DOWN(GRIDFIT_BITS, blocked, last)));
        }
    }
}

/* `vectors` is a constant wherever this is inlined, so that `fits` stays in registers. */
GRIDFIT_TARGET GRIDFIT_INLINE int32_t
GRIDFIT_S(narrow_vectors)(const gridfit_board *board, const gridfit_bits *shape, int32_t row,
                          int32_t count, uint64_t columns, GRIDFIT_LANE *lanes, ptrdiff_t vectors) {
    static const GRIDFIT_LANE full_then_empty[2 * GRIDFIT_BAND_ROWS] = {
        GRIDFIT_TIMES_16((GRIDFIT_LANE)-1), GRIDFIT_TIMES_16((GRIDFIT_LANE)-1)};
    const GRIDFIT_LANE *wanted = full_then_empty + (GRIDFIT_BAND_ROWS - count);
    const GRIDFIT_LANE *origin = (const GRIDFIT_LANE *)board->levels + row;
    GRIDFIT_SIZED fits[GRIDFIT_BAND_VECTORS];
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        fits[v] =
            GRIDFIT_AND(GRIDFIT_BITS, GRIDFIT_LOAD(GRIDFIT_BITS, wanted + v * GRIDFIT_SIZED_LANES),
                        GRIDFIT_SPLAT(GRIDFIT_BITS, columns));
    }
    int32_t done = 0;
    bool alive = true;
    do {
        const int32_t end = gridfit_min(done + GRIDFIT_NARROW_ROUND, shape->rows);
        do {
            const int32_t at = gridfit_row_by_turns(shape->rows, done);
            GRIDFIT_S(narrow_probe)
            (origin + at, board->level_stride, shape->words[at], fits, vectors);
        } while (++done < end);
        alive = GRIDFIT_S(narrow_alive)(fits, vectors);
    } while (alive && done < shape->rows);
    GRIDFIT_EACH_VECTOR
    for (ptrdiff_t v = 0; v < vectors; v++) {
        GRIDFIT_STORE(GRIDFIT_BITS, lanes + v * GRIDFIT_SIZED_LANES, fits[v]);
    }
    return alive ? 0 : done;
}

/* Writes the legal positions of a band, of the `count` rows that are left, as whole tiles. Returns
 * 0 if there is one, and else how many rows of the shape it took to rule out all. */
GRIDFIT_TARGET GRIDFIT_INLINE int32_t GRIDFIT_S(narrow_band)(const gridfit_board *board,
                                                             const gridfit_bits *shape, int32_t row,
                                                             int32_t count, uint64_t columns,
                                                             GRIDFIT_LANE *lanes) {
    if (count <= GRIDFIT_TILE_ROWS) {
        return GRIDFIT_S(narrow_vectors)(board, shape, row, count, columns, lanes,
                                         GRIDFIT_BAND_VECTORS / 2);
    }
    return GRIDFIT_S(narrow_vectors)(board, shape, row, gridfit_min(count, GRIDFIT_BAND_ROWS),
                                     columns, lanes, GRIDFIT_BAND_VECTORS);
}

GRIDFIT_TARGET static gridfit_status GRIDFIT_S(narrow_first)(const gridfit_board *board,
                                                             const gridfit_shape *shape,
                                                             uint32_t distinct,
                                                             gridfit_pose *pose) {
    do {
        const gridfit_orientation orientation = gridfit_allow_pop(&distinct);
        const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
        const int32_t spare = board->cells.cols - bits.cols;
        const int32_t rows = spare < 0 ? 0 : board->cells.rows - bits.rows + 1;
        for (int32_t row = 0; row < rows; row += GRIDFIT_BAND_ROWS) {
            GRIDFIT_LANE lanes[GRIDFIT_BAND_ROWS];
            if (GRIDFIT_S(narrow_band)(board, &bits, row, rows - row, UINT64_MAX >> (63 - spare),
                                       lanes)) {
                continue;
            }
            const uint8_t *bytes = (const uint8_t *)lanes;
            while (!GRIDFIT_PACK(bytes)) {
                bytes += GRIDFIT_BYTES;
            }
            const size_t first =
                (bytes - (const uint8_t *)lanes + gridfit_lowest_bit(GRIDFIT_PACK(bytes))) /
                sizeof *lanes;
            const gridfit_pose found = {row + (int32_t)first, gridfit_lowest_bit(lanes[first]),
                                        orientation};
            *pose = found;
            return GRIDFIT_OK;
        }
    } while (distinct);
    return GRIDFIT_NO_FIT;
}

GRIDFIT_TARGET static bool GRIDFIT_S(narrow_sift)(const gridfit_board *board,
                                                  const gridfit_bits *shape,
                                                  gridfit_narrow_part *part) {
    const gridfit_bits own = *shape; /* a copy, which the stores cannot alias */
    const uint64_t fresh = part->refine ? 0 : UINT64_MAX;
    uint64_t any = 0;
    for (int32_t at = 0; at < part->count; at += GRIDFIT_BAND_ROWS) {
        const int32_t count = gridfit_min(part->count - at, GRIDFIT_BAND_ROWS);
        uint64_t *words = part->words + at;
        GRIDFIT_LANE lanes[GRIDFIT_BAND_ROWS];
        const int32_t used =
            GRIDFIT_S(narrow_band)(board, &own, part->row + at, count, part->columns, lanes);
        part->work += 2 * (int64_t)(used ? used : own.rows);
        for (int32_t i = 0; i < count; i++) {
            any |= words[i] = lanes[i] & (fresh ? fresh : words[i]);
        }
    }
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

GRIDFIT_TARGET GRIDFIT_INLINE int32_t GRIDFIT_S(narrow_count)(const GRIDFIT_LANE *tile) {
    int32_t count = 0;
    GRIDFIT_EACH_VECTOR
    for (int i = 0; i < GRIDFIT_TILE_ROWS; i += 64 / GRIDFIT_BITS) {
        count += gridfit_popcount(GRIDFIT_S(narrow_word)(tile + i));
    }
    return count;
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
        for (int32_t row = 0; row < rows; row += GRIDFIT_BAND_ROWS) {
            GRIDFIT_S(narrow_band)(board, &bits, row, rows - row, columns, plane + row);
            count += GRIDFIT_S(narrow_count)(plane + row);
            count += rows - row > GRIDFIT_TILE_ROWS
                         ? GRIDFIT_S(narrow_count)(plane + row + GRIDFIT_TILE_ROWS)
                         : 0;
        }
    }
    map->count = count;
}

GRIDFIT_TARGET static void GRIDFIT_S(narrow_poses)(const gridfit_map *map, gridfit_pose *poses) {
    for (uint32_t left = map->distinct; left;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        const GRIDFIT_LANE *plane =
            (const GRIDFIT_LANE *)(const void *)gridfit_map_words(map, orientation);
        const int32_t rows = gridfit_map_rows(map, orientation);
        for (int32_t row = 0; row < rows; row += 64 / GRIDFIT_BITS) {
            for (uint64_t word = GRIDFIT_S(narrow_word)(plane + row); word; word &= word - 1) {
                const uint32_t bit = (uint32_t)gridfit_lowest_bit(word);
                poses->row = row + (int32_t)(bit / GRIDFIT_BITS);
                poses->col = (int32_t)(bit % GRIDFIT_BITS);
                poses++->orientation = orientation;
            }
        }
    }
}
