/* The bitboard: a small board as a value, for a loop that you write. Its size is fixed when it is
 * compiled, from 1x1 to 64x64. It is copied by assignment, all inline, and never allocates. It
 * needs no linking and no flags, and uses vectors where the compiler's flags allow. This header is
 * C99, and gridfit.h does not include it. For C++ there is bitboard.hpp.
 *
 * Name a type and give its size, then include this header. Do so again for each other size:
 *
 *     #define GRIDFIT_BITBOARD well
 *     #define GRIDFIT_BITBOARD_ROWS 20
 *     #define GRIDFIT_BITBOARD_COLS 10
 *     #include <gridfit/bitboard.h>
 *
 * The type's name is the prefix of all that belongs to it. With this name, the types below are
 * `well`, `well_shape`, `well_shape_list`, `well_fit` and `well_room_table`, and the functions are
 * `well_count` and so on.
 *
 * - Any argument is safe. Cells outside the board are left out, and NULL is a board with no cells
 *   to find or a shape that fits nowhere.
 * - Boards are passed and returned by value. The few calls that use only a part of a board take
 *   its address, so that a large one is not copied.
 * - Orientations, positions and ties are those of the library.
 * - For a size that comes at run time, use a type that is large enough, with the rest taken. */
#include "gridfit/bitboard/begin.h"

#ifdef GRIDFIT_BITBOARD
#include "gridfit/bitboard/types.h"

/* Making a board. One that is all zero bytes is empty too. */

GF_CONSTEXPR GF_BOARD GF(empty)(void);
GF_CONSTEXPR GF_BOARD GF(cell)(int32_t row, int32_t col);
GF_CONSTEXPR GF_BOARD GF(rect)(int32_t row, int32_t col, int32_t rows, int32_t cols);

/* The cells that a shape covers when the top-left corner of its box is at (row, col). */
GF_INLINE GF_BOARD GF(at)(const GF_SHAPE *shape, int32_t row, int32_t col);

/* From `rows` times `cols` bytes, row after row, each of which is a cell unless it is 0. */
static inline GF_BOARD GF(from_bytes)(const uint8_t *cells, int32_t rows, int32_t cols);

/* From text such as "##./.##". A cell is # or 1, and no cell is . or 0. A row ends with / or a line
 * break, and may be short. Line breaks before the first row mean nothing. Anything else is
 * GRIDFIT_ERROR_SYNTAX, and gives an empty board. `error` may be NULL. */
static inline gridfit_status GF(parse)(const char *text, GF_BOARD *board, gridfit_error *error);

/* Writes a line of # and . for each row, as snprintf does, and returns the whole text's length. */
static inline size_t GF(text)(GF_BOARD board, char *text, size_t capacity);

/* Preparing shapes. A GF_SHAPE is one orientation of a shape, and has `rows`, `cols`, `area`,
 * `orientation` and its `cells` at (0, 0) to read. A GF_SHAPE_LIST has `count` of them in its array
 * `shapes`. */

/* Lists the distinct orientations in `allow` (0: as given) of a shape, lowest first. The shape is
 * trimmed to its box. An orientation that is larger than the board fits nowhere, and is left out.
 * A shape with no cell is GRIDFIT_ERROR_EMPTY. After any error the list is empty. */
static inline gridfit_status GF(shapes)(const char *text, uint32_t allow, GF_SHAPE_LIST *list,
                                        gridfit_error *error);
static inline gridfit_status GF(shapes_from_bytes)(const uint8_t *cells, int32_t rows, int32_t cols,
                                                   uint32_t allow, GF_SHAPE_LIST *list);

/* A board as a set of cells. */

GF_CONSTEXPR GF_BOARD GF_AND(GF_BOARD first, GF_BOARD second);
GF_CONSTEXPR GF_BOARD GF_OR(GF_BOARD first, GF_BOARD second);
GF_CONSTEXPR GF_BOARD GF_XOR(GF_BOARD first, GF_BOARD second);
GF_CONSTEXPR GF_BOARD GF(minus)(GF_BOARD first, GF_BOARD second);
GF_CONSTEXPR GF_BOARD GF_NOT(GF_BOARD board);
GF_CONSTEXPR bool GF(equal)(GF_BOARD first, GF_BOARD second);
GF_CONSTEXPR bool GF(any)(GF_BOARD board);
GF_CONSTEXPR int32_t GF(count)(GF_BOARD board);
GF_CONSTEXPR bool GF(get)(const GF_BOARD *board, int32_t row, int32_t col);
GF_CONSTEXPR void GF(set)(GF_BOARD *board, int32_t row, int32_t col, bool take);

/* One row, with column c as bit c. */
GF_CONSTEXPR uint64_t GF(row)(const GF_BOARD *board, int32_t row);

/* A hash whose bits are all well mixed, and the same on every platform. A later release may give
 * other values, so do not store them. */
GF_CONSTEXPR uint64_t GF(hash)(GF_BOARD board);

/* The first cell in row order, or the one with `index` cells before it. (-1, -1) if there is none.
 */
GF_CONSTEXPR gridfit_cell GF(first)(GF_BOARD board);
GF_INLINE gridfit_cell GF(nth)(GF_BOARD board, int32_t index);

/* Steps to the next cell in row order, or returns false. A cursor starts as all zero, and serves
 * one board:
 *
 *     for (gridfit_cursor at = {0}; well_next(&board, &at);)
 *         printf("%d %d\n", at.row, at.col);
 */
GF_INLINE bool GF(next)(const GF_BOARD *board, gridfit_cursor *cursor);

/* Moving and spreading cells. */

/* Every cell moved down and right, or up and left for a negative distance. */
GF_CONSTEXPR GF_BOARD GF(shift)(GF_BOARD board, int32_t down, int32_t right);

/* Every cell within `cells` steps of one of the board's. A step crosses a side, or with `corners` a
 * side or a corner, as in gridfit_board_grow. A count below 1 changes nothing. */
GF_CONSTEXPR GF_BOARD GF(grow)(GF_BOARD board, int32_t cells, bool corners);

/* The cells of `area` that can be reached, from side to side within it, from a cell of `seed` that
 * lies in it. */
GF_INLINE GF_BOARD GF(flood)(GF_BOARD area, GF_BOARD seed);

/* Each cell, and all the cells below it. */
GF_CONSTEXPR GF_BOARD GF(shadow)(GF_BOARD board);

/* The cells of the full rows, or of the full columns. */
GF_CONSTEXPR GF_BOARD GF(full_rows)(GF_BOARD board);
GF_CONSTEXPR GF_BOARD GF(full_cols)(GF_BOARD board);

/* The board without its full rows. The rows above them fall. */
GF_INLINE GF_BOARD GF(clear_rows)(GF_BOARD board);

/* Placing shapes. The cells of the board are the taken ones. A map is a bitboard of positions: it
 * has (row, col) if the shape qualifies with the top-left corner of its box there. A map holds only
 * positions that keep the whole shape on the board. */

/* Whether the shape lies on the board, and on no taken cell. */
GF_INLINE bool GF(fits)(const GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col);

/* Takes the cells if the shape fits, and says whether it did. */
GF_INLINE bool GF(place)(GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col);

/* Frees the cells, whatever took them. */
GF_INLINE void GF(erase)(GF_BOARD *board, const GF_SHAPE *shape, int32_t row, int32_t col);

/* Writes `label` at the shape's cells in an array with a byte for each cell of the board, row after
 * row. A game may keep each cell's colour or owner so. */
GF_INLINE void GF(label)(const GF_SHAPE *shape, int32_t row, int32_t col, uint8_t *labels,
                         uint8_t label);

/* The first orientation of the list that fits anywhere, at its first position in row order. The
 * answer says whether one was `found`, and has its `pose`, its `shape` in the list and the `cells`
 * that it covers. */
GF_INLINE GF_FIT GF(first_fit)(GF_BOARD board, const GF_SHAPE_LIST *list);

/* Where the shape fits. */
GF_INLINE GF_BOARD GF(fit_map)(GF_BOARD board, const GF_SHAPE *shape);

/* Where the shape covers at least one cell of the board. */
GF_INLINE GF_BOARD GF(cover_map)(GF_BOARD board, const GF_SHAPE *shape);

/* Where the shape comes to rest after falling straight down from the top row: one position for
 * each column in which it fits at the top. */
GF_INLINE GF_BOARD GF(drop_map)(GF_BOARD board, const GF_SHAPE *shape);

/* Returns the number of positions in a map. If `capacity` is at least that, it writes them as poses
 * of this orientation, in row order. That is quicker than a walk with a cursor. */
static inline size_t GF(poses)(GF_BOARD map, gridfit_orientation orientation, gridfit_pose *poses,
                               size_t capacity);

/* A room is a copy of a board, prepared so that each cell of a shape costs one load. It gives the
 * same maps, and pays when several shapes are tried on one board of more than 64 cells. */
GF_INLINE void GF(room)(GF_BOARD board, GF_ROOM *room);
GF_INLINE GF_BOARD GF(room_fit_map)(const GF_ROOM *room, const GF_SHAPE *shape);
GF_INLINE GF_BOARD GF(room_cover_map)(const GF_ROOM *room, const GF_SHAPE *shape);

/* To and from the library's boards and shapes. Only a program that calls these links it. */

/* The taken cells of a board, and the reverse: `to` gets these cells taken and all others free.
 * The sizes may differ: cells that only the source has are left out, and the others are free. */
static inline GF_BOARD GF(from_board)(const gridfit_board *from);
static inline gridfit_status GF(to_board)(GF_BOARD board, gridfit_board *to);

/* As GF(shapes), and as gridfit_shape_from_cells. */
static inline gridfit_status GF(shapes_from_shape)(const gridfit_shape *shape, uint32_t allow,
                                                   GF_SHAPE_LIST *list);
static inline gridfit_status GF(to_shape)(GF_BOARD board, const gridfit_allocator *allocator,
                                          gridfit_shape **shape);

#include "gridfit/bitboard/operations.h"
#endif
#include "gridfit/bitboard/end.h"
