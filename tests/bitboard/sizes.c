/* The sizes that are checked: on both sides of the ends of words, of vectors and of bands of rows.
 */
#include "bitboard/checks.h"

#include <string.h>

/* This stands in for a compiler that has none of gcc's extensions. */
#ifdef PLAIN_C
#undef __GNUC__
#undef __clang__
#endif

/* Without the optimiser, forced inlining would only make this file slow to compile. */
#if !defined(__OPTIMIZE__) && !defined(__clang_analyzer__)
#define always_inline unused
#endif

#define NAME_OF(rows, cols, name) board_##rows##_by_##cols##name
#define NAME(rows, cols, name) NAME_OF(rows, cols, name)
#define TYPE NAME(ROWS, COLS, )
#define B(name) NAME(ROWS, COLS, _##name)

static bool is_cell(gridfit_cell first, gridfit_cell second) {
    return first.row == second.row && first.col == second.col;
}

static bool is_pose(gridfit_pose first, gridfit_pose second) {
    return first.row == second.row && first.col == second.col &&
           first.orientation == second.orientation;
}

#define ROWS 1
#define COLS 1
#include "bitboard/size.inc"

#define ROWS 8
#define COLS 8
#include "bitboard/size.inc"

#define ROWS 5
#define COLS 13
#include "bitboard/size.inc"

#define ROWS 20
#define COLS 10
#include "bitboard/size.inc"

#define ROWS 13
#define COLS 20
#include "bitboard/size.inc"

#define ROWS 17
#define COLS 33
#include "bitboard/size.inc"

/* Those take each branch of the code, and are enough for the tools that are slow on every size. */
#if !defined(FEW_SIZES) && !defined(__clang_analyzer__)
#define ROWS 1
#define COLS 64
#include "bitboard/size.inc"

#define ROWS 64
#define COLS 1
#include "bitboard/size.inc"

#define ROWS 9
#define COLS 7
#include "bitboard/size.inc"

#define ROWS 10
#define COLS 10
#include "bitboard/size.inc"

#define ROWS 2
#define COLS 64
#include "bitboard/size.inc"

#define ROWS 43
#define COLS 3
#include "bitboard/size.inc"

#define ROWS 16
#define COLS 16
#include "bitboard/size.inc"

#define ROWS 20
#define COLS 20
#include "bitboard/size.inc"

#define ROWS 10
#define COLS 63
#include "bitboard/size.inc"

#define ROWS 16
#define COLS 32
#include "bitboard/size.inc"

#define ROWS 19
#define COLS 27
#include "bitboard/size.inc"

#define ROWS 64
#define COLS 64
#include "bitboard/size.inc"
#endif

#define SIZE(rows, cols)                                                                           \
    { rows, cols, NAME_OF(rows, cols, _check) }

const board_size board_sizes[] = {
    SIZE(1, 1),   SIZE(8, 8),   SIZE(5, 13),  SIZE(20, 10), SIZE(13, 20),
    SIZE(17, 33),
#if !defined(FEW_SIZES) && !defined(__clang_analyzer__)
    SIZE(1, 64),  SIZE(64, 1),  SIZE(9, 7),   SIZE(10, 10), SIZE(2, 64),
    SIZE(43, 3),  SIZE(16, 16), SIZE(20, 20), SIZE(10, 63), SIZE(16, 32),
    SIZE(19, 27), SIZE(64, 64)
#endif
};
const size_t board_size_count = sizeof board_sizes / sizeof *board_sizes;
