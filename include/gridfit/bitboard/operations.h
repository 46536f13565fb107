/* The operations of one size of bitboard. C includes them at file scope, and C++ in a class
 * template, where they are static members. Their contract is in bitboard.h. */

#include "gridfit/bitboard/layout.h"

#include "gridfit/bitboard/sets.h"

#include "gridfit/bitboard/spreading.h"

#include "gridfit/bitboard/placing.h"

#include "gridfit/bitboard/making.h"

#undef GF
#undef GF_AND
#undef GF_APART
#undef GF_BAND
#undef GF_BANDS
#undef GF_BOARD
#undef GF_CELLS
#undef GF_COLS
#undef GF_CONSTEXPR
#undef GF_EACH
#undef GF_EACH_OTHER
#undef GF_FEW_WORDS
#undef GF_FIT
#undef GF_INLINE
#undef GF_IN_VECTORS
#undef GF_LARGE
#undef GF_LOADS
#undef GF_NOT
#undef GF_OR
#undef GF_PADDED
#undef GF_PASTE
#undef GF_PREFIXED
#undef GF_PROBES
#undef GF_ROOM
#undef GF_ROWS
#undef GF_SHAPE
#undef GF_SHAPE_LIST
#undef GF_STORED
#undef GF_VECTORS
#undef GF_WORDS
#undef GF_XOR
#undef GRIDFIT_BITBOARD
#undef GRIDFIT_BITBOARD_COLS
#undef GRIDFIT_BITBOARD_ROWS
