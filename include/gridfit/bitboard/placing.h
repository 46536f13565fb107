/* Shapes on a bitboard.
 *
 * A position is the bit of a shape's top-left corner. Shifting the board down by the bit of one
 * cell of the shape gives the positions at which that cell is blocked. A shape's `inside` takes out
 * the positions at which it would wrap, so what a shift brings in at the edges never matters. */

/* Visits the cells of a shape that are not probes, as `bit`. */
#define GF_EACH_OTHER(bit, shape, span)                                                            \
    for (int32_t word = 0; word < (span); word++)                                                  \
        for (uint64_t left = (shape)->others.words[word], bit;                                     \
             left && ((bit) = 64 * (uint64_t)word + gridfit_bb_lowest(left), true);                \
             left &= left - 1)

GF_INLINE bool GF(is_inside)(const GF_SHAPE *shape, int32_t row, int32_t col) {
    return shape && (uint32_t)row < shape->down && (uint32_t)col < shape->across;
}

GF_INLINE int32_t GF(span)(const GF_SHAPE *shape) {
    return GF_WORDS > 1 ? shape->span : 1;
}

/* Whether a position is inside and the shape lies in one word, for the price of one test. */
GF_INLINE bool GF(is_simple)(const GF_SHAPE *shape, int32_t row, int32_t col) {
    return GRIDFIT_BB_LIKELY(shape && (uint32_t)row < shape->simple_down &&
                             (uint32_t)col < shape->across);
}

/* The two words of the board that word k of a shape reaches at a position inside. No cell lies past
 * the last word, so that word can stand in for the one after it. */
GF_INLINE uint32_t GF(low_word)(uint32_t bit, int32_t k) {
    return GF_WORDS > 1 ? bit / 64 + (uint32_t)k : 0;
}

GF_INLINE uint32_t GF(high_word)(uint32_t bit, int32_t k) {
    return GF(low_word)(bit, k) + 2 < GF_WORDS ? GF(low_word)(bit, k) + 1 : GF_WORDS - 1;
}

/* Whether the first `span` words of a shape meet a cell of the board, at a position inside. */
GF_INLINE bool GF(overlaps)(const GF_BOARD *board, const GF_SHAPE *shape, int32_t span,
                            uint32_t bit) {
    uint64_t both = 0;
    for (int32_t k = 0; k < span; k++) {
        const uint64_t high = GF_WORDS > 1 ? board->words[GF(high_word)(bit, k)] : 0;
        both |= gridfit_bb_join(board->words[GF(low_word)(bit, k)], high, bit % 64) &
                shape->cells.words[k];
    }
    return both != 0;
}

/* Takes or frees the cells of a shape at a position inside. */
GF_INLINE void GF(paint)(GF_BOARD *board, const GF_SHAPE *shape, uint32_t bit, bool take) {
    for (int32_t k = 0; k < GF(span)(shape); k++) {
        const uint64_t low = shape->cells.words[k] << bit % 64;
        const uint64_t high = GF_WORDS > 1 ? gridfit_bb_spill(shape->cells.words[k], bit % 64) : 0;
        if (take) {
            board->words[GF(low_word)(bit, k)] |= low;
            board->words[GF(high_word)(bit, k)] |= high;
        } else {
            board->words[GF(low_word)(bit, k)] &= ~low;
            board->words[GF(high_word)(bit, k)] &= ~high;
        }
    }
}

GF_APART GF_BOARD GF(at_anywhere)(const GF_SHAPE *shape, int32_t row, int32_t col) {
    return shape ? GF(shift)(shape->cells, row, col) : GF(empty)();
}

GF_INLINE GF_BOARD GF(at)(const GF_SHAPE *shape, int32_t row, int32_t col) {
    if (GF_LARGE && GF(is_inside)(shape, row, col)) {
        GF_BOARD board = GF(empty)();
        GF(paint)(&board, shape, GF(bit_of)(row, col), true);
        return board;
    }
    if (!GF_LARGE && GF(is_simple)(shape, row, col)) {
        return GF(word_at)(shape->cells.words[0], GF(bit_of)(row, col));
    }
    return GF(at_anywhere)(shape, row, col);
}

GF_INLINE bool GF(fits)(const GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col) {
    if (board && GF(is_simple)(shape, row, col)) {
        return !GF(overlaps)(board, shape, 1, GF(bit_of)(row, col));
    }
    return board && GF(is_inside)(shape, row, col) &&
           !GF(overlaps)(board, shape, GF(span)(shape), GF(bit_of)(row, col));
}

/* A small board is changed whole. Loads wait less for stores whose addresses never vary. */
GF_INLINE bool GF(place)(GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col) {
    if (!GF_LARGE && board && GF(is_simple)(shape, row, col)) {
        const GF_BOARD cells = GF(at)(shape, row, col);
        if (GF(any)(GF_AND(*board, cells))) {
            return false;
        }
        *board = GF_OR(*board, cells);
        return true;
    }
    if (!GF(fits)(board, shape, row, col)) {
        return false;
    }
    GF(paint)(board, shape, GF(bit_of)(row, col), true);
    return true;
}

GF_INLINE void GF(erase)(GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col) {
    if (GF_LARGE && board && GF(is_inside)(shape, row, col)) {
        GF(paint)(board, shape, GF(bit_of)(row, col), false);
    } else if (board) {
        *board = GF(minus)(*board, GF(at)(shape, row, col));
    }
}

GF_INLINE void GF(label)(const GF_SHAPE *shape, int32_t row, int32_t col, uint8_t *labels,
                         uint8_t label) {
    if (GRIDFIT_BB_LIKELY(labels && GF(is_inside)(shape, row, col))) {
        labels += GF(bit_of)(row, col);
        GF_EACH(probe, GF_PROBES) {
            labels[shape->probes[probe]] = label;
        }
        GF_EACH_OTHER(bit, shape, shape->area > GF_PROBES ? GF(span)(shape) : 0) {
            labels[bit] = label;
        }
    } else if (labels) {
        const GF_BOARD cells = GF(at_anywhere)(shape, row, col);
        for (gridfit_cursor at = {0, 0, 0, 0, 0}; GF(next)(&cells, &at);) {
            labels[GF(bit_of)(at.row, at.col)] = label;
        }
    }
}

/* Whether a shape lies in one word of a small board. Then no word is chosen at run time. */
GF_INLINE bool GF(in_registers)(const GF_SHAPE *shape) {
    return !GF_LARGE && GRIDFIT_BB_LIKELY(GF(span)(shape) <= 1);
}

/* Adds the positions at which the cell at `bit`, which is below 64, is blocked. */
GF_INLINE void GF(block)(GF_BOARD *blocked, const GF_BOARD *board, uint32_t bit) {
    GF_EACH(k, GF_WORDS) {
        /* Rotating the next word brings in its low bits, and the first shift cancels the rest. */
        const uint64_t next = GF(word)(board, k + 1);
        const uint64_t rotated = next >> bit % 64 | next << (0 - bit) % 64;
        blocked->words[k] |= (board->words[k] ^ next) >> bit % 64 ^ rotated;
    }
}

/* Vector v of these words, from `skip` bits on. */
GF_INLINE gridfit_bb_lanes GF(vector_from)(const uint64_t *words, int32_t v, uint32_t skip) {
    words += (size_t)v * GRIDFIT_BB_LANES;
    return gridfit_bb_load(words) >> skip | gridfit_bb_load(words + 1) << 1 << (63 ^ skip);
}

/* The positions inside that are blocked, or those that are not. */
GF_INLINE GF_BOARD GF(positions)(const gridfit_bb_lanes *blocked, const GF_SHAPE *shape,
                                 bool covering) {
    gridfit_bb_lanes chosen[GF_VECTORS];
    GF_EACH(v, GF_VECTORS) {
        chosen[v] = gridfit_bb_load(shape->inside + (size_t)v * GRIDFIT_BB_LANES) &
                    (covering ? blocked[v] : ~blocked[v]);
    }
    GF_BOARD map;
    if (GF_LARGE) {
        GF_EACH(v, GF_VECTORS) {
            GF(put)(&map, v, chosen[v]);
        }
    } else {
        memcpy(&map, chosen, sizeof map);
    }
    return map;
}

/* The map of any shape, worked out in vectors. */
GF_APART GF_BOARD GF(map_by_vectors)(GF_BOARD board, const GF_SHAPE *shape, bool covering) {
    uint64_t words[2 * GF_PADDED];
    gridfit_bb_lanes blocked[GF_VECTORS];
    memcpy(words, &board, sizeof board);
    memset(words + GF_STORED, 0, sizeof words - sizeof board);
    memset(blocked, 0, sizeof blocked);
    for (int32_t probe = 0; probe < GF_PROBES; probe++) {
        const uint32_t bit = shape->probes[probe];
        GF_EACH(v, GF_VECTORS) {
            blocked[v] |= GF(vector_from)(words + bit / 64, v, bit % 64);
        }
    }
    GF_EACH_OTHER(bit, shape, shape->span) {
        GF_EACH(v, GF_VECTORS) {
            blocked[v] |= GF(vector_from)(words + bit / 64, v, (uint32_t)bit % 64);
        }
    }
    return GF(positions)(blocked, shape, covering);
}

GF_INLINE GF_BOARD GF(map)(GF_BOARD board, const GF_SHAPE *shape, bool covering) {
    if (!shape) {
        return GF(empty)();
    }
    if (!GF(in_registers)(shape)) {
        return GF(map_by_vectors)(board, shape, covering);
    }
    GF_BOARD map = {{0}};
    GF_EACH(probe, GF_PROBES) {
        GF(block)(&map, &board, shape->probes[probe]);
    }
    GF_EACH_OTHER(bit, shape, 1) {
        GF(block)(&map, &board, (uint32_t)bit);
    }
    GF_EACH(k, GF_WORDS) {
        map.words[k] = shape->inside[k] & (covering ? map.words[k] : ~map.words[k]);
    }
    return map;
}

GF_INLINE GF_BOARD GF(fit_map)(GF_BOARD board, const GF_SHAPE *shape) {
    return GF(map)(board, shape, false);
}

GF_INLINE GF_BOARD GF(cover_map)(GF_BOARD board, const GF_SHAPE *shape) {
    return GF(map)(board, shape, true);
}

/* A falling shape reaches the positions that have none above them at which it does not fit. It
 * rests at the lowest of those in each column. */
GF_INLINE GF_BOARD GF(drop_map)(GF_BOARD board, const GF_SHAPE *shape) {
    const GF_BOARD reached = GF_NOT(GF(shadow)(GF_NOT(GF(fit_map)(board, shape))));
    return GF(minus)(reached, GF(shift)(reached, -1, 0));
}

/* The first position at which any shape fits, or -1. The positions are tried a word at a time, and
 * most words of a crowded board fail at the probes. */
GF_APART int32_t GF(first_position_by_words)(GF_BOARD board, const GF_SHAPE *shape) {
    for (int32_t k = 0; 64 * (uint32_t)k < shape->down * GF_COLS; k++) {
        uint64_t fits = shape->inside[k];
        GF_EACH(probe, GF_PROBES) {
            fits &= ~GF(bits_from)(&board, 64 * (uint32_t)k + shape->probes[probe]);
        }
        GF_EACH_OTHER(bit, shape, fits ? shape->span : 0) {
            fits &= ~GF(bits_from)(&board, 64 * (uint32_t)k + (uint32_t)bit);
        }
        if (fits) {
            return 64 * k + (int32_t)gridfit_bb_lowest(fits);
        }
    }
    return -1;
}

/* A small board maps every position, and picks the first with masks. That costs less than the
 * branches of stopping early, which the CPU could not predict. */
GF_INLINE int32_t GF(first_position)(GF_BOARD board, const GF_SHAPE *shape) {
    if (!GF(in_registers)(shape)) {
        return GF(first_position_by_words)(board, shape);
    }
    const GF_BOARD fits = GF(fit_map)(board, shape);
    if (!GF(any)(fits)) {
        return -1;
    }
    uint64_t word = 0;
    uint32_t base = 0;
    GF_EACH(k, GF_WORDS) {
        const uint64_t none_yet = 0 - (uint64_t)(word == 0);
        word |= fits.words[k] & none_yet;
        base += k > 0 ? 64 & (uint32_t)none_yet : 0;
    }
    return (int32_t)(base + gridfit_bb_lowest(word));
}

GF_INLINE GF_FIT GF(first_fit)(GF_BOARD board, const GF_SHAPE_LIST *list) {
    GF_FIT fit = {false, {-1, -1, 0}, NULL, {{0}}};
    if (!list) {
        return fit;
    }
    for (const GF_SHAPE *shape = list->shapes; shape < list->shapes + list->count; shape++) {
        const int32_t bit = GF(first_position)(board, shape);
        if (bit < 0) {
            continue;
        }
        const gridfit_cell corner = GF(cell_of)((uint32_t)bit);
        fit.found = true;
        fit.pose.row = corner.row;
        fit.pose.col = corner.col;
        fit.pose.orientation = shape->orientation;
        fit.shape = shape;
        if (GF(in_registers)(shape)) {
            fit.cells = GF(word_at)(shape->cells.words[0], (uint32_t)bit);
        } else {
            fit.cells = GF(at)(shape, corner.row, corner.col);
        }
        break;
    }
    return fit;
}

/* In a room, the board shifted by any number of bits starts at a whole byte: this one. */
GF_INLINE uint32_t GF(room_offset)(uint32_t bit) {
    return bit % 8 * GF_PADDED * 8 + bit / 8;
}

GF_INLINE void GF(room)(GF_BOARD board, GF_ROOM *room) {
    if (!room) {
        return;
    }
    uint64_t words[GF_PADDED + 1];
    GF_EACH(k, GF_PADDED + 1) {
        words[k] = GF(word)(&board, k);
    }
    GF_EACH(v, GF_PADDED / GRIDFIT_BB_LANES) {
        GF_EACH(skip, 8) {
            const gridfit_bb_lanes lanes =
                gridfit_bb_little_endian(GF(vector_from)(words, v, (uint32_t)skip));
            memcpy(room->shifted[skip] + (size_t)v * GRIDFIT_BB_LANES, &lanes, sizeof lanes);
        }
    }
    memset(room->shifted[8], 0, sizeof room->shifted[8]);
}

GF_INLINE void GF(room_block)(gridfit_bb_lanes *blocked, const GF_ROOM *room, uint32_t offset) {
    const char *bytes = (const char *)room + offset;
    GF_EACH(v, GF_VECTORS) {
        blocked[v] |=
            gridfit_bb_little_endian(gridfit_bb_load(bytes + (size_t)v * sizeof *blocked));
    }
}

GF_INLINE GF_BOARD GF(room_map)(const GF_ROOM *room, const GF_SHAPE *shape, bool covering) {
    if (!room || !shape) {
        return GF(empty)();
    }
    gridfit_bb_lanes blocked[GF_VECTORS];
    const gridfit_bb_lanes none = {0};
    GF_EACH(v, GF_VECTORS) {
        blocked[v] = none;
    }
    GF_EACH(load, GF_LOADS) {
        GF(room_block)(blocked, room, shape->loads[load]);
    }
    if (!GRIDFIT_BB_LIKELY(shape->area <= GF_LOADS)) {
        GF_EACH_OTHER(bit, shape, shape->span) {
            GF(room_block)(blocked, room, GF(room_offset)((uint32_t)bit));
        }
    }
    return GF(positions)(blocked, shape, covering);
}

GF_INLINE GF_BOARD GF(room_fit_map)(const GF_ROOM *room, const GF_SHAPE *shape) {
    return GF(room_map)(room, shape, false);
}

GF_INLINE GF_BOARD GF(room_cover_map)(const GF_ROOM *room, const GF_SHAPE *shape) {
    return GF(room_map)(room, shape, true);
}
