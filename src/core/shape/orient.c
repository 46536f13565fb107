#include "core/shape/orient.h"
#include "core/shape/turn.h"

/* Turning upside down and transposing by turns reaches every orientation. */
static void gridfit_unfold_large(gridfit_shape *shape) {
    static const gridfit_orientation chain[] = {0, 6, 1, 5, 2, 4, 3, 7};
    for (size_t i = 1; i < GRIDFIT_COUNT(chain); i++) {
        const gridfit_bits from = gridfit_shape_bits(shape, chain[i - 1]);
        const gridfit_bits to = gridfit_shape_bits(shape, chain[i]);
        if (i % 2) {
            gridfit_bits_upside_down(&to, &from);
        } else {
            gridfit_bits_transpose(&to, &from);
        }
    }
}

/* Writes `from` turned clockwise and `from` transposed, and both upside down. Each row is dealt out
 * to all 16 columns, a loop that compilers vectorise. */
GRIDFIT_INLINE void gridfit_unfold_small(gridfit_shape *shape, gridfit_orientation from,
                                         gridfit_orientation turned,
                                         gridfit_orientation transposed) {
    static const uint16_t columns[GRIDFIT_SMALL_SIDE] = {
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const gridfit_bits bits = gridfit_shape_bits(shape, from);
    uint16_t downward[GRIDFIT_SMALL_SIDE] = {0};
    uint16_t upward[GRIDFIT_SMALL_SIDE] = {0};
    for (int32_t row = 0; row < bits.rows; row++) {
        const uint16_t word = (uint16_t)bits.words[row];
        GRIDFIT_KEEP_LOOP
        for (int col = 0; col < GRIDFIT_SMALL_SIDE; col++) {
            const uint16_t set = (word & columns[col]) == columns[col] ? UINT16_MAX : 0;
            upward[col] = (uint16_t)(2 * upward[col] - set);
            downward[col] = (uint16_t)(downward[col] >> 1 | set << 15);
        }
    }
    uint64_t *const words[] = {gridfit_shape_bits(shape, turned).words,
                               gridfit_shape_bits(shape, gridfit_upside_down(turned)).words,
                               gridfit_shape_bits(shape, transposed).words,
                               gridfit_shape_bits(shape, gridfit_upside_down(transposed)).words};
    for (int32_t col = 0, back = bits.cols - 1; back >= 0; col++, back--) {
        words[0][col] = words[1][back] = upward[col];
        words[2][col] = words[3][back] =
            (uint32_t)downward[col] >> (GRIDFIT_SMALL_SIDE - bits.rows);
    }
}

static bool gridfit_is_symmetry(const gridfit_shape *shape, gridfit_orientation orientation) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    return bits.words[0] == shape->words[0] && bits.rows == shape->rows &&
           memcmp(bits.words, shape->words, gridfit_shape_span(shape) * sizeof *bits.words) == 0;
}

/* Two orientations have the same cells exactly when a symmetry leads from one to the other. */
static void gridfit_find_twins(gridfit_shape *shape) {
    static const uint8_t themselves[] = {0, 1, 2, 3, 4, 5, 6, 7};
    memcpy(shape->twin, themselves, sizeof themselves);
    shape->distinct = GRIDFIT_ALLOW_ALL;
    for (gridfit_orientation symmetry = 1; symmetry < GRIDFIT_ORIENTATIONS; symmetry++) {
        if (!gridfit_is_symmetry(shape, symmetry)) {
            continue;
        }
        for (gridfit_orientation o = 1; o < GRIDFIT_ORIENTATIONS; o++) {
            shape->twin[o] = (uint8_t)gridfit_min(shape->twin[o], gridfit_turn_then(symmetry, o));
            shape->distinct &= ~((uint32_t)(shape->twin[o] < o) * GRIDFIT_ONLY(o));
        }
    }
}

static void gridfit_list_cells(gridfit_shape *shape) {
    GRIDFIT_KEEP_LOOP
    for (gridfit_orientation o = 0; o < GRIDFIT_ORIENTATIONS; o++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, o);
        gridfit_cell_list *list = &shape->lists[o];
        /* The first cell lies in row 0, and the list is zero so far. */
        memset(list->cols, gridfit_lowest_bit(bits.words[0]), sizeof list->cols);
        size_t count = 0;
        for (int32_t row = 0; row < bits.rows; row++) {
            /* With no bound, gcc would count the bits by a call to a library that Windows lacks. */
            for (uint64_t word = bits.words[row]; word && count < GRIDFIT_TINY_CELLS;
                 word &= word - 1, count++) {
                list->rows[count] = (uint8_t)row;
                list->cols[count] = (uint8_t)gridfit_lowest_bit(word);
            }
        }
    }
}

void gridfit_shape_unfold(gridfit_shape *shape) {
    if (gridfit_shape_is_small(shape)) {
        gridfit_unfold_small(shape, GRIDFIT_TURN_0, GRIDFIT_TURN_90, GRIDFIT_FLIP_270);
        gridfit_unfold_small(shape, GRIDFIT_FLIP_270, GRIDFIT_FLIP_0, GRIDFIT_TURN_0);
    } else {
        gridfit_unfold_large(shape);
    }
    gridfit_find_twins(shape);
    if (shape->lists) {
        gridfit_list_cells(shape);
    }
}
