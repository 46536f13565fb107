/* The kernel that packs the elements of a view into bits. It is included once for each path. */

/* One bit for each of 1 to 64 bytes. Loads overlap rather than read past the last. */
GRIDFIT_TARGET GRIDFIT_INLINE uint64_t GRIDFIT_K(gather)(const uint8_t *bytes, int32_t count) {
    uint64_t word = 0;
    if (count >= GRIDFIT_BYTES) {
        for (int32_t at = 0; at < count - GRIDFIT_BYTES; at += GRIDFIT_BYTES) {
            word |= GRIDFIT_PACK(bytes + at) << at;
        }
        return word | GRIDFIT_PACK(bytes + count - GRIDFIT_BYTES) << (count - GRIDFIT_BYTES);
    }
    if (count > 8) {
        for (int32_t at = 0; at < count - 8; at += 8) {
            word |= GRIDFIT_PORTABLE_PACK(bytes + at) << at;
        }
        return word | GRIDFIT_PORTABLE_PACK(bytes + count - 8) << (count - 8);
    }
    if (count >= 4) {
        return gridfit_bytes_pack(gridfit_bytes_load(bytes, 4) |
                                  gridfit_bytes_load(bytes + count - 4, 4) << (8 * (count - 4)));
    }
    return (uint64_t)((bytes[0] != 0) | (bytes[count / 2] != 0) << count / 2 |
                      (bytes[count - 1] != 0) << (count - 1));
}

/* Writes a byte for `count` elements of a row from `col` on, which is zero if the element is, or if
 * it is a NaN and only `numbers` count. Those that lie 2, 4 or 8 bytes apart, such as an alpha
 * channel, are read together with what lies between them; the last of a row has nothing after it
 * that may be read, unless the next row follows at once. */
GRIDFIT_TARGET static void GRIDFIT_K(mark)(const gridfit_view *view, int32_t row, int32_t col,
                                           int32_t count, bool numbers, uint8_t *__restrict marks) {
    const uint8_t *elements = gridfit_view_at(view, row, col);
    const int64_t size = gridfit_type_size(view->type);
    const int64_t stride = view->col_stride;
    const bool goes_on = row + 1 < view->rows && view->row_stride == view->cols * stride;
    int32_t marked = gridfit_min(count, view->cols - col - (size < stride && !goes_on));
    uint8_t mask[8];
    gridfit_type_mask(view->type, mask);
    if (numbers && stride == 4 && size == 4) {
        GRIDFIT_MARK_NUMBERS(uint32_t, marks, elements, marked, GRIDFIT_FLOAT_INFINITY_BITS)
    } else if (numbers && stride == 8 && size == 8) {
        GRIDFIT_MARK_NUMBERS(uint64_t, marks, elements, marked, GRIDFIT_INFINITY_BITS)
    } else if (stride == 2 && size <= 2) {
        GRIDFIT_MARK(uint16_t, marks, elements, marked, mask)
    } else if (stride == 4 && size <= 4) {
        GRIDFIT_MARK(uint32_t, marks, elements, marked, mask)
    } else if (stride == 8 && !numbers) {
        GRIDFIT_MARK(uint64_t, marks, elements, marked, mask)
    } else {
        marked = 0;
    }
    for (; size == 1 && marked < count; marked++) {
        marks[marked] = elements[marked * stride];
    }
    for (; marked < count; marked++) {
        const double value = gridfit_view_real(view, row, col + marked);
        marks[marked] = value != 0 && !(numbers && gridfit_is_nan(value));
    }
}

/* Writes a bit for each element of a checked view, set if it is not zero, to strips that lie
 * `stride` words apart. A NaN gets `nan_bit`. */
GRIDFIT_TARGET static void GRIDFIT_K(pack)(const gridfit_view *view, bool nan_bit, uint64_t *words,
                                           ptrdiff_t stride) {
    const gridfit_view own = *view; /* a copy, which the stores cannot alias */
    const bool numbers = !nan_bit && gridfit_view_is_real(&own);
    const bool plain = own.type == GRIDFIT_U8 && own.col_stride == 1;
    const int32_t step = plain ? own.cols : GRIDFIT_MARKS;
    uint8_t marks[GRIDFIT_MARKS];
    for (int32_t row = 0; row < own.rows; row++) {
        const ptrdiff_t ahead = gridfit_min(GRIDFIT_LINE_WORDS, own.rows - 1 - row);
        uint64_t *word = words + row;
        for (int32_t col = 0; col < own.cols; col += step) {
            const int32_t count = gridfit_min(step, own.cols - col);
            const uint8_t *bytes = gridfit_view_at(&own, row, col);
            const uint8_t *next = gridfit_view_at(&own, gridfit_min(row + 2, own.rows - 1), col);
            if (!plain) {
                GRIDFIT_K(mark)(view, row, col, count, numbers, marks);
                next = bytes = marks;
            }
            int32_t at = 0;
            for (; at + GRIDFIT_STRIP <= count; at += GRIDFIT_STRIP, word += stride) {
                /* The strips lie apart, and so may the rows, where no processor foresees them. */
                GRIDFIT_PREFETCH(word + ahead);
                GRIDFIT_PREFETCH(next + at);
                *word = GRIDFIT_K(gather)(bytes + at, GRIDFIT_STRIP);
            }
            if (at < count) {
                const int32_t from = gridfit_max(count - GRIDFIT_STRIP, 0);
                *word = GRIDFIT_K(gather)(bytes + from, count - from) >> (at - from);
            }
        }
    }
}

/* The same for rows of up to 64 bytes with nothing between them, as most shapes are. A load may
 * then run on into the next rows, and the last rows are all cut from one word. */
GRIDFIT_TARGET static void GRIDFIT_K(pack_short_rows)(const uint8_t *bytes, int32_t rows,
                                                      int32_t cols, uint64_t *words) {
    const uint64_t columns = UINT64_MAX >> (GRIDFIT_STRIP - cols);
    const int32_t size = rows * cols;
    const int32_t tail = gridfit_max(size - GRIDFIT_STRIP, 0);
    int32_t at = 0;
    for (; at < tail; at += cols) {
        uint64_t word = GRIDFIT_K(gather)(bytes + at, GRIDFIT_STRIP / 2);
        if (cols > GRIDFIT_STRIP / 2) {
            word |= GRIDFIT_K(gather)(bytes + at + GRIDFIT_STRIP / 2, GRIDFIT_STRIP / 2)
                    << GRIDFIT_STRIP / 2;
        }
        *words++ = word & columns;
    }
    const uint64_t last = GRIDFIT_K(gather)(bytes + tail, size - tail);
    for (; at < size; at += cols) {
        *words++ = last >> (at - tail) & columns;
    }
}
