/* The types of one size of bitboard, and the short names in which its code is written.
 * operations.h takes the names away again.
 *
 * Cell (row, col) is bit row * cols + col, with no padding between rows. So 8x8 is one word, 10x10
 * two and 20x10 four, and moving a shape is one shift. The bits past the last cell are always 0. */

#define GF_PASTE(prefix, name) prefix##name
#define GF_PREFIXED(prefix, name) GF_PASTE(prefix, name)
#define GF(name) GF_PREFIXED(GRIDFIT_BITBOARD, _##name)

/* In C++ these four names are operators, which a formatter would lay out as such. */
#define GF_AND GF_PREFIXED(GRIDFIT_BITBOARD, _and)
#define GF_OR GF_PREFIXED(GRIDFIT_BITBOARD, _or)
#define GF_XOR GF_PREFIXED(GRIDFIT_BITBOARD, _xor)
#define GF_NOT GF_PREFIXED(GRIDFIT_BITBOARD, _not)

/* The tag is used, not the typedef, which a parameter of the same name would hide. */
#define GF_BOARD struct GRIDFIT_BITBOARD
#define GF_SHAPE GF(shape)
#define GF_SHAPE_LIST GF(shape_list)
#define GF_FIT GF(fit)
#define GF_ROOM GF(room_table)

#define GF_ROWS ((int32_t)(GRIDFIT_BITBOARD_ROWS))
#define GF_COLS ((int32_t)(GRIDFIT_BITBOARD_COLS))
#define GF_CELLS (GF_ROWS * GF_COLS)
#define GF_WORDS ((GF_CELLS + 63) / 64)
#define GF_PADDED ((GF_CELLS + 255) / 256 * 4) /* the words, in whole vectors of any width */

#define GF_INLINE GRIDFIT_BB_INLINE
#define GF_CONSTEXPR GRIDFIT_BB_CONSTEXPR
#define GF_APART GRIDFIT_BB_APART
#define GF_EACH(k, count) GRIDFIT_BB_UNROLL for (int32_t k = 0; (k) < (count); (k)++)

/* Up to so many words, a board is worked on in integer registers. A trip through memory or through
 * a vector would cost more than the work. */
#define GF_FEW_WORDS 8

/* A larger one is stored in whole vectors. */
#define GF_LARGE (GF_WORDS > GF_FEW_WORDS)
#define GF_STORED (GF_LARGE ? GF_PADDED : GF_WORDS)
#define GF_VECTORS ((GF_STORED + GRIDFIT_BB_LANES - 1) / GRIDFIT_BB_LANES)
#define GF_IN_VECTORS (GF_LARGE && GRIDFIT_BB_RUNNING)

/* So many cells of a shape are tried with no loop, whose end the CPU would mispredict. They serve
 * any tetromino, and one load more from a room serves any pentomino. */
#define GF_PROBES 4
#define GF_LOADS 5

/* A size outside 1 to 64 stops the compiler here. */
typedef char GF(rows_must_be_1_to_64)[GF_ROWS >= 1 && GF_ROWS <= 64 ? 1 : -1];
typedef char GF(cols_must_be_1_to_64)[GF_COLS >= 1 && GF_COLS <= 64 ? 1 : -1];

GF_BOARD {
    uint64_t words[GF_STORED];
};
#ifndef __cplusplus
typedef GF_BOARD GRIDFIT_BITBOARD;
#endif

typedef struct GF_SHAPE {
    int32_t rows, cols, area;
    gridfit_orientation orientation;
    GF_BOARD cells;

    /* The rest is not public. All zero is a shape that fits nowhere. */
    uint32_t down, across;      /* how many positions keep it on the board, each way */
    uint32_t simple_down;       /* the same as `down` if `span` is 1, and else 0 */
    int32_t span;               /* how many words its cells reach into */
    uint16_t probes[GF_PROBES]; /* the bits of some cells far apart; a small shape repeats some */
    uint16_t loads[GF_LOADS];   /* the same and one more, as offsets into a room */
    uint64_t inside[GF_PADDED]; /* the positions that keep it on the board */
    GF_BOARD others;            /* the cells that are not probes */
} GF_SHAPE;

typedef struct GF_SHAPE_LIST {
    int32_t count;
    GF_SHAPE shapes[GRIDFIT_ORIENTATIONS];
} GF_SHAPE_LIST;

typedef struct GF_FIT {
    bool found;
    gridfit_pose pose;
    const GF_SHAPE *shape;
    GF_BOARD cells;
} GF_FIT;

/* A board at each of the 8 shifts within a byte, and then zeros for the last loads to run into. */
typedef struct GF_ROOM {
    uint64_t shifted[9][GF_PADDED];
} GF_ROOM;
