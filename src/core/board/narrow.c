/* This file has what the kernels of narrow.inc share, and compiles them for each path and width.
 * They sift a band of positions as sieve.h does a tile, with a shift in each lane for a probe. */
#include "core/board/narrow.h"

#include "core/base/check.h"
#include "core/board/map.h"
#include "core/kernels/path.h"

#define GRIDFIT_LONGEST gridfit_narrow_longest(GRIDFIT_BITS)

/* The positions that are tested together: as many as the registers hold. */
#define GRIDFIT_BAND_ROWS                                                                          \
    (GRIDFIT_BITS == 64 || GRIDFIT_LANES == 1 ? GRIDFIT_TILE_ROWS : 2 * GRIDFIT_TILE_ROWS)
#define GRIDFIT_BAND_VECTORS (GRIDFIT_BAND_ROWS / GRIDFIT_SIZED_LANES)

/* Rows of a shape between two tests for an empty band. A mispredicted test costs as much as the
 * rows of a polyomino. */
#define GRIDFIT_NARROW_ROUND (GRIDFIT_LONGEST > 1 ? 2 : 4)

/* The cells of a list that are asked about with no loop: those of a tetromino. */
#define GRIDFIT_USUAL_CELLS 4

/* The bits of a count of sides, of which a small shape has under 1,024. */
#define GRIDFIT_COUNT_BITS 10

/* The rows that a small shape touches from any position of a tile. */
#define GRIDFIT_TOUCHED_ROWS (GRIDFIT_TILE_ROWS + GRIDFIT_SMALL_SIDE + 1)

/* These initialise the row and col of each bit in a word of lanes. */
#define GRIDFIT_CELL_OF(bit)                                                                       \
    { (bit) / GRIDFIT_BITS, (bit) % GRIDFIT_BITS }
#define GRIDFIT_CELLS_4(bit)                                                                       \
    GRIDFIT_CELL_OF(bit), GRIDFIT_CELL_OF((bit) + 1), GRIDFIT_CELL_OF((bit) + 2),                  \
        GRIDFIT_CELL_OF((bit) + 3)
#define GRIDFIT_CELLS_16(bit)                                                                      \
    GRIDFIT_CELLS_4(bit), GRIDFIT_CELLS_4((bit) + 4), GRIDFIT_CELLS_4((bit) + 8),                  \
        GRIDFIT_CELLS_4((bit) + 12)

/* A dense map is listed five columns at a time, since five poses fill two vectors. For each pattern
 * of those columns, a table has the poses' words with only the cols set. */
#define GRIDFIT_GROUP_COLS 5
#define GRIDFIT_GROUP_WORDS 16
#define GRIDFIT_REST(bits) ((bits) & ((bits)-1))
#define GRIDFIT_POSE_OF(bits) 0, !((bits)&1) + !((bits)&3) + !((bits)&7) + !((bits)&15), 0
#define GRIDFIT_POSES_2(bits) GRIDFIT_POSE_OF(bits), GRIDFIT_POSE_OF(GRIDFIT_REST(bits))
#define GRIDFIT_GROUP(bits)                                                                        \
    { GRIDFIT_POSES_2(bits), GRIDFIT_POSES_2(GRIDFIT_REST(GRIDFIT_REST(bits))), 0, 4 }
#define GRIDFIT_GROUPS_4(bits)                                                                     \
    GRIDFIT_GROUP(bits), GRIDFIT_GROUP((bits) + 1), GRIDFIT_GROUP((bits) + 2),                     \
        GRIDFIT_GROUP((bits) + 3)
#define GRIDFIT_GROUPS_16(bits)                                                                    \
    GRIDFIT_GROUPS_4(bits), GRIDFIT_GROUPS_4((bits) + 4), GRIDFIT_GROUPS_4((bits) + 8),            \
        GRIDFIT_GROUPS_4((bits) + 12)
static const uint32_t gridfit_group_poses[32][GRIDFIT_GROUP_WORDS] = {GRIDFIT_GROUPS_16(0),
                                                                      GRIDFIT_GROUPS_16(16)};

/* From entry 0, 2 and 1 on, this masks the rows, the cols and the orientations of poses. */
static const uint32_t gridfit_every_third[GRIDFIT_GROUP_WORDS + 2] = {
    ~0U, 0, 0, ~0U, 0, 0, ~0U, 0, 0, ~0U, 0, 0, ~0U, 0, 0, ~0U};

/* A gridfit_cell as one word. */
static inline uint64_t gridfit_cell_word(uint32_t row, uint32_t col) {
    return gridfit_little_endian() ? (uint64_t)col << 32 | row : (uint64_t)row << 32 | col;
}

/* One store for the row and col: a caller loads them as one to pass the pose on, and would wait for
 * two stores to reach the cache. */
static inline void gridfit_pose_write(gridfit_pose *pose, uint64_t cell,
                                      gridfit_orientation orientation) {
    memcpy(pose, &cell, sizeof cell);
    pose->orientation = orientation;
}

/* Some cells of a run: the table for their number, as an offset from the cells, and their column.
 */
typedef struct gridfit_narrow_probe {
    ptrdiff_t offset;
    int32_t col;
} gridfit_narrow_probe;

/* Removes as much of its first run as has a table from a row that is not empty. */
GRIDFIT_INLINE gridfit_narrow_probe gridfit_narrow_pop(uint64_t *word, ptrdiff_t level_stride) {
    const int32_t col = gridfit_lowest_bit(*word);
    const int32_t more =
        gridfit_lowest_bit(~(*word >> col >> 1) | 1U << (GRIDFIT_NARROW_LONGEST - 1));
    const gridfit_narrow_probe probe = {more * level_stride, col};
    *word &= ~(uint64_t)1 << col << more;
    return probe;
}

/* An outer side of a shape's cell: its column, and where the row that it faces lies in the contact
 * kernel's copy of the board. That copy has its rows from the one above the tile on, three times:
 * as they are, moved right and moved left. Rows of zeros follow. */
typedef struct gridfit_side {
    uint8_t at, col;
} gridfit_side;

/* Lists the outer sides of a small shape, and then sides that touch nothing up to a multiple of
 * four. */
GRIDFIT_INLINE int32_t gridfit_sides_list(const gridfit_bits *shape, gridfit_side *sides) {
    static const uint8_t ways[] = {0, 2, GRIDFIT_TOUCHED_ROWS + 1, 2 * GRIDFIT_TOUCHED_ROWS + 1};
    int32_t count = 0;
    uint64_t above = 0;
    for (int32_t row = 0; row < shape->rows; row++) {
        const uint64_t word = shape->words[row];
        const uint64_t below = row + 1 < shape->rows ? shape->words[row + 1] : 0;
        /* A quarter of this word for each way: up, down, left and right. */
        uint64_t outer = (word & ~above) | (word & ~below) << 16 | (word & ~(word << 1)) << 32 |
                         (word & ~(word >> 1)) << 48;
        for (; outer && count < 1 << GRIDFIT_COUNT_BITS; outer &= outer - 1, count++) {
            const int32_t bit = gridfit_lowest_bit(outer);
            sides[count].at = (uint8_t)(ways[bit >> 4] + row);
            sides[count].col = bit & 15;
        }
        above = word;
    }
    const gridfit_side none = {3 * GRIDFIT_TOUCHED_ROWS, 0};
    sides[count] = sides[count + 1] = none; /* the sides of any shape are even in number */
    return count;
}

/* An oriented shape on a board, as a kernel's own copy, which its stores cannot alias. */
typedef struct gridfit_narrow_sieve {
    const void *lanes;
    ptrdiff_t level_stride;
    const uint64_t *words;
    int32_t rows;
    const gridfit_cell_list *list; /* unless NULL, it stands in for the words */
    int32_t area;                  /* of a shape with a list */
    uint64_t columns;
    int64_t work; /* the rows of the shape that were asked about */
    /* Where probes are long, two that are decoded once for all bands. They empty most bands of a
     * crowded board: the middle of a shape is usually its widest, and the other is far enough off
     * to rule out other positions. */
    gridfit_narrow_probe first[2];
} gridfit_narrow_sieve;

/* The first probe of a row, or of the next that is not empty. */
GRIDFIT_INLINE gridfit_narrow_probe gridfit_narrow_probe_near(const gridfit_narrow_sieve *sieve,
                                                              ptrdiff_t row) {
    while (GRIDFIT_RARELY(!sieve->words[row])) {
        row++;
    }
    uint64_t word = sieve->words[row];
    gridfit_narrow_probe probe = gridfit_narrow_pop(&word, sieve->level_stride);
    probe.offset += row;
    return probe;
}

GRIDFIT_INLINE gridfit_narrow_sieve gridfit_narrow_sieve_of(const gridfit_board *board,
                                                            const gridfit_bits *shape,
                                                            uint64_t columns, int32_t longest) {
    GRIDFIT_ASSERT(shape->cols <= board->cells.cols && shape->words[shape->rows - 1] != 0);
    gridfit_narrow_sieve sieve = {
        board->lanes,    board->level_stride, shape->words, shape->rows, NULL, 0, columns, 0,
        {{0, 0}, {0, 0}}};
    if (longest > 1) {
        sieve.first[0] = gridfit_narrow_probe_near(&sieve, shape->rows * 5 >> 3);
        sieve.first[1] = gridfit_narrow_probe_near(&sieve, shape->rows >> 2);
    }
    return sieve;
}

GRIDFIT_INLINE gridfit_narrow_sieve gridfit_narrow_sieve_for(const gridfit_board *board,
                                                             const gridfit_shape *shape,
                                                             gridfit_orientation orientation,
                                                             uint64_t columns, int32_t longest) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    gridfit_narrow_sieve sieve = gridfit_narrow_sieve_of(board, &bits, columns, longest);
    if (longest == 1 && shape->lists) {
        sieve.list = &shape->lists[orientation];
    }
    sieve.area = (int32_t)shape->area;
    return sieve;
}

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#define GRIDFIT_BITS 16
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#define GRIDFIT_BITS 16
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 32
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#define GRIDFIT_BITS 64
#include "core/board/narrow.inc"
#undef GRIDFIT_BITS
#undef GRIDFIT_PATH
#endif

#define GRIDFIT_AT_EACH_WIDTH(name) name##16, name##32, name##64
#if GRIDFIT_VECTORS
#define GRIDFIT_TABLE(name)                                                                        \
    GRIDFIT_AT_EACH_WIDTH(gridfit_portable_##name), GRIDFIT_AT_EACH_WIDTH(gridfit_vector_##name)
#else
#define GRIDFIT_TABLE(name) GRIDFIT_AT_EACH_WIDTH(gridfit_portable_##name)
#endif

gridfit_narrow_test_kernel *const gridfit_narrow_test[] = {GRIDFIT_TABLE(narrow_test)};
gridfit_narrow_change_kernel *const gridfit_narrow_place[] = {GRIDFIT_TABLE(narrow_place)};
gridfit_narrow_change_kernel *const gridfit_narrow_erase[] = {GRIDFIT_TABLE(narrow_erase)};
gridfit_narrow_index_kernel *const gridfit_narrow_index[] = {GRIDFIT_TABLE(narrow_index)};
gridfit_narrow_first_kernel *const gridfit_narrow_first[] = {GRIDFIT_TABLE(narrow_first)};
gridfit_narrow_sift_kernel *const gridfit_narrow_sift[] = {GRIDFIT_TABLE(narrow_sift)};
gridfit_narrow_map_kernel *const gridfit_narrow_map[] = {GRIDFIT_TABLE(narrow_map)};
gridfit_narrow_contact_kernel *const gridfit_narrow_contact[] = {GRIDFIT_TABLE(narrow_contact)};
gridfit_narrow_poses_kernel *const gridfit_narrow_poses[] = {GRIDFIT_TABLE(narrow_poses)};
