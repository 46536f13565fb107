#include "core/board/narrow.h"

#include "core/base/check.h"
#include "core/board/planes.h"
#include "core/kernels/path.h"

/* Positions are tested in a band of two tiles, or of one where no more is left. */
#define GRIDFIT_BAND_ROWS (2 * GRIDFIT_TILE_ROWS)
#define GRIDFIT_BAND_VECTORS (GRIDFIT_BAND_ROWS / GRIDFIT_SIZED_LANES)

/* Rows of a shape between two tests for an empty band. A mispredicted test costs as much as the
 * rows of a polyomino. */
#define GRIDFIT_NARROW_ROUND 4

#define GRIDFIT_TIMES_4(value) value, value, value, value
#define GRIDFIT_TIMES_16(value)                                                                    \
    GRIDFIT_TIMES_4(value), GRIDFIT_TIMES_4(value), GRIDFIT_TIMES_4(value), GRIDFIT_TIMES_4(value)

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/board/widths.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/board/widths.inc"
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
gridfit_narrow_flip_kernel *const gridfit_narrow_flip[] = {GRIDFIT_TABLE(narrow_flip)};
gridfit_narrow_index_kernel *const gridfit_narrow_index[] = {GRIDFIT_TABLE(narrow_index)};
gridfit_narrow_first_kernel *const gridfit_narrow_first[] = {GRIDFIT_TABLE(narrow_first)};
gridfit_narrow_sift_kernel *const gridfit_narrow_sift[] = {GRIDFIT_TABLE(narrow_sift)};
gridfit_narrow_map_kernel *const gridfit_narrow_map[] = {GRIDFIT_TABLE(narrow_map)};
gridfit_narrow_poses_kernel *const gridfit_narrow_poses[] = {GRIDFIT_TABLE(narrow_poses)};
