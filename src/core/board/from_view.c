/* This file makes shapes and boards from a caller's array. A kernel packs the elements that are not
 * zero into bits, a vector at a time. With a threshold or a list of symbols, each element is looked
 * up in a table instead. */
#include "core/base/check.h"
#include "core/base/real.h"
#include "core/base/view.h"
#include "core/board/board.h"
#include "core/kernels/path.h"
#include "core/shape/shape.h"

#define GRIDFIT_LAST_ASCII 0x7F

/* Elements are marked so many at a time: whole strips, and enough to hide the choice of a loop. */
#define GRIDFIT_MARKS 1024

/* The bytes of an element, followed by zeros, in which only the bits of a value that is not zero
 * are set: all but the sign of a real one. */
static void gridfit_type_mask(gridfit_type type, uint8_t mask[8]) {
    const uint32_t of_float = UINT32_MAX >> 1;
    const uint64_t of_double = UINT64_MAX >> 1;
    memset(mask, 0, 8);
    if (type == GRIDFIT_F32) {
        memcpy(mask, &of_float, sizeof of_float);
    } else if (type == GRIDFIT_F64) {
        memcpy(mask, &of_double, sizeof of_double);
    } else {
        memset(mask, 0xFF, (size_t)gridfit_type_size(type));
    }
}

/* Marks the elements that are not zero, reading each as a whole `type`. Compilers vectorise it. */
#define GRIDFIT_MARK(type, marks, elements, count, mask)                                           \
    for (int32_t i = 0; i < (count); i++) {                                                        \
        type value, bits;                                                                          \
        memcpy(&value, (elements) + i * sizeof value, sizeof value);                               \
        memcpy(&bits, mask, sizeof bits);                                                          \
        (marks)[i] = (value & bits) != 0;                                                          \
    }

/* Marks the packed reals that are neither zero nor NaN. Without its sign, only a NaN has bits above
 * those of infinity, and taking 1 away wraps zero round to above them too. */
#define GRIDFIT_MARK_NUMBERS(type, marks, elements, count, infinity)                               \
    GRIDFIT_KEEP_LOOP                                                                              \
    for (int32_t i = 0; i < (count); i++) {                                                        \
        type value;                                                                                \
        memcpy(&value, (elements) + i * sizeof value, sizeof value);                               \
        (marks)[i] = (value & (type)-1 >> 1) - 1 < (infinity);                                     \
    }

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/board/from_view.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/board/from_view.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/board/from_view.inc"
#undef GRIDFIT_PATH
#endif

static inline bool gridfit_view_has_short_rows(const gridfit_view *view) {
    return view->type == GRIDFIT_U8 && view->col_stride == 1 && view->row_stride == view->cols &&
           view->cols >= 1 && view->cols <= GRIDFIT_STRIP;
}

void gridfit_bits_from_view(const gridfit_bits *bits, const gridfit_view *view, bool nan_bit) {
    if (gridfit_view_has_short_rows(view)) {
        GRIDFIT_CALL(pack_short_rows)
        ((const uint8_t *)view->data, view->rows, view->cols, bits->words);
    } else {
        GRIDFIT_CALL_WIDEST(pack)(view, nan_bit, bits->words, bits->stride);
    }
}

/* Whether every option that is set has a meaning for a checked view. */
static bool gridfit_view_takes(const gridfit_view *view, const gridfit_read_options *read) {
    if (read->coords | read->split | read->spaces | read->size_line | read->decimal |
        read->skip_rows | read->skip_cols) {
        return false;
    }
    if (read->threshold) { /* only these two types have a known white */
        return !read->filled && (view->type == GRIDFIT_U8 || view->type == GRIDFIT_U16);
    }
    for (const char *symbol = read->filled; symbol && *symbol; symbol++) {
        if ((unsigned char)*symbol > GRIDFIT_LAST_ASCII) {
            return false;
        }
    }
    return !read->filled || !gridfit_view_is_real(view);
}

static gridfit_status gridfit_view_options_check(const gridfit_view *view,
                                                 const gridfit_read_options *given,
                                                 gridfit_read_options *read) {
    GRIDFIT_TRY(gridfit_read_options_check(given, read));
    GRIDFIT_TRY(gridfit_view_check(view));
    return gridfit_view_takes(view, read) ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

/* Sets the cells that `filled` or `threshold` picks, and clears the others. Either option is a set
 * of byte values: the codes of the symbols, or the levels of a pixel's top 8 bits. */
GRIDFIT_APART void gridfit_view_pick(const gridfit_view *view, const gridfit_read_options *read,
                                     const gridfit_bits *bits) {
    uint8_t picked[UINT8_MAX + 1] = {0};
    GRIDFIT_ASSERT(read->threshold <= sizeof picked && !gridfit_view_is_real(view));
    memset(picked, 1, read->threshold);
    for (const char *symbol = read->filled; symbol && *symbol; symbol++) {
        picked[(unsigned char)*symbol] = 1;
    }
    const int shift = read->threshold ? 8 : 0;
    for (int32_t row = 0; row < view->rows; row++) {
        for (int32_t col = 0; col < view->cols; col += GRIDFIT_STRIP) {
            const int32_t count = gridfit_min(GRIDFIT_STRIP, view->cols - col);
            const uint8_t *bytes = gridfit_view_at(view, row, col);
            uint8_t marks[GRIDFIT_STRIP];
            if (view->type == GRIDFIT_U8 && view->col_stride == 1 && read->threshold) {
                const uint8_t lightest =
                    (uint8_t)(read->threshold - 1); /* unlike the table, this vectorises */
                for (int32_t i = 0; i < count; i++) {
                    marks[i] = bytes[i] <= lightest;
                }
            } else if (view->type == GRIDFIT_U8) {
                for (int32_t i = 0; i < count; i++) {
                    marks[i] = picked[bytes[i * view->col_stride]];
                }
            } else {
                for (int32_t i = 0; i < count; i++) {
                    const uint32_t code =
                        (uint32_t)(int32_t)gridfit_view_real(view, row, col + i) >> shift;
                    marks[i] = code <= UINT8_MAX && picked[code];
                }
            }
            GRIDFIT_CALL_WIDEST(pack_short_rows)
            (marks, 1, count, gridfit_bits_strip(bits, col >> 6) + row);
        }
    }
}

/* Sets the filled cells, or with `invert` the empty ones. A NaN is neither, and gets `nan_bit`. */
static void gridfit_view_draw(const gridfit_view *view, const gridfit_read_options *read,
                              bool invert, bool nan_bit, const gridfit_bits *bits) {
    if (read->filled || read->threshold) {
        gridfit_view_pick(view, read, bits);
    } else {
        gridfit_bits_from_view(bits, view, nan_bit != invert);
    }
    if (invert) {
        gridfit_bits_invert(bits);
    }
}

gridfit_status gridfit_shape_from_view(const gridfit_view *view,
                                       const gridfit_read_options *options, gridfit_shape **shape) {
    const gridfit_cell origin = {0, 0};
    gridfit_read_options read;
    gridfit_canvas canvas;
    if (!view || !shape) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    /* Options and a canvas would take a fifth of the time of a small shape. */
    if (!options && view->data && gridfit_view_has_short_rows(view) && view->rows >= 1 &&
        view->rows <= GRIDFIT_SMALL_SIDE) {
        const gridfit_bits bits = {canvas.few, view->rows, view->rows, view->cols};
        GRIDFIT_CALL(pack_short_rows)
        ((const uint8_t *)view->data, bits.rows, bits.cols, bits.words);
        return gridfit_shape_from_bits(&bits, origin, &gridfit_standard_allocator, shape);
    }
    GRIDFIT_TRY(gridfit_view_options_check(view, options, &read));
    if (read.region) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, view->rows, view->cols, read.allocator));
    gridfit_view_draw(view, &read, read.invert != 0, false, &canvas.bits);
    return gridfit_canvas_finish(&canvas, origin, shape);
}

gridfit_status gridfit_board_from_view(const gridfit_view *view,
                                       const gridfit_read_options *options, gridfit_board **board) {
    gridfit_read_options read;
    gridfit_allocator allocator;
    GRIDFIT_TRY(gridfit_view_options_check(view, options, &read));
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_allocator_read(read.allocator, &allocator));
    GRIDFIT_TRY(gridfit_board_make_blank(view->rows, view->cols, &allocator, board));
    gridfit_view_draw(view, &read, read.invert != read.region, true, &(*board)->cells);
    gridfit_board_refresh(*board);
    return GRIDFIT_OK;
}
