/* Shapes: immutable, non-empty sets of cells, trimmed to their bounding box. A shape may have
 * holes and separate parts. It is prepared for all 8 orientations when it is made. */
#ifndef GRIDFIT_SHAPE_H
#define GRIDFIT_SHAPE_H

#include "gridfit/pose.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_shape gridfit_shape;

/* Making a shape. To make one from text or pixels, see read.h. */

/* From `count` cells in any order; repeats count once. Coordinates may be negative. No cells is
 * GRIDFIT_ERROR_EMPTY. */
GRIDFIT_API gridfit_status gridfit_shape_from_cells(const gridfit_cell *cells, size_t count,
                                                    const gridfit_allocator *allocator,
                                                    gridfit_shape **shape);

/* A solid rectangle. */
GRIDFIT_API gridfit_status gridfit_shape_rect(int32_t rows, int32_t cols,
                                              const gridfit_allocator *allocator,
                                              gridfit_shape **shape);

/* The same cells and trim. */
GRIDFIT_API gridfit_status gridfit_shape_copy(const gridfit_shape *shape, gridfit_shape **copy);

/* The shape turned or mirrored. The new shape keeps the trim of the old. */
GRIDFIT_API gridfit_status gridfit_shape_orient(const gridfit_shape *shape,
                                                gridfit_orientation orientation,
                                                gridfit_shape **oriented);

/* The canonical form under `allow` (0: as given). Two shapes have equal canonical forms under
 * GRIDFIT_ALLOW_ROTATIONS or _ALL exactly when one can be oriented so into the other. It is the
 * orientation with the fewest rows, then the one that fills the first cell, in row order, where
 * two differ. */
GRIDFIT_API gridfit_status gridfit_shape_canonical(const gridfit_shape *shape, uint32_t allow,
                                                   gridfit_shape **canonical);

/* The shape and every cell within `cells` of it, diagonals included. The box grows by `cells` on
 * each side, and the trim moves with it. */
GRIDFIT_API gridfit_status gridfit_shape_grow(const gridfit_shape *shape, int32_t cells,
                                              gridfit_shape **grown);

/* The shape with its holes filled. A hole is an empty region with no edge-connected way out. */
GRIDFIT_API gridfit_status gridfit_shape_fill_holes(const gridfit_shape *shape,
                                                    gridfit_shape **filled);

/* The cells that are in either shape, in both, or in `first` alone. `first` lies as given at (0, 0)
 * and `second` at any `pose`. The new shape has the allocator of `first`, and a trim in the picture
 * that `first` came from. GRIDFIT_ERROR_EMPTY if no cell is left. */
GRIDFIT_API gridfit_status gridfit_shape_union(const gridfit_shape *first,
                                               const gridfit_shape *second, gridfit_pose pose,
                                               gridfit_shape **result);
GRIDFIT_API gridfit_status gridfit_shape_intersection(const gridfit_shape *first,
                                                      const gridfit_shape *second,
                                                      gridfit_pose pose, gridfit_shape **result);
GRIDFIT_API gridfit_status gridfit_shape_difference(const gridfit_shape *first,
                                                    const gridfit_shape *second, gridfit_pose pose,
                                                    gridfit_shape **result);

GRIDFIT_API void gridfit_shape_free(gridfit_shape *shape);

/* Asking about a shape. */

GRIDFIT_API int32_t gridfit_shape_rows(const gridfit_shape *shape);
GRIDFIT_API int32_t gridfit_shape_cols(const gridfit_shape *shape);
GRIDFIT_API int64_t gridfit_shape_area(const gridfit_shape *shape); /* filled cells */

/* The size of the box in an orientation. Either output may be NULL. */
GRIDFIT_API gridfit_status gridfit_shape_size(const gridfit_shape *shape,
                                              gridfit_orientation orientation, int32_t *rows,
                                              int32_t *cols);

/* Where the top-left corner of the box lay in the picture or cell list that it came from. */
GRIDFIT_API gridfit_cell gridfit_shape_trim(const gridfit_shape *shape);

/* Whether a cell of the box is filled; false outside it. */
GRIDFIT_API bool gridfit_shape_get(const gridfit_shape *shape, int32_t row, int32_t col);

/* Writes the cells that the shape covers at `pose`, in row order. `capacity` must be at least the
 * area. GRIDFIT_OUT_OF_BOUNDS if a coordinate would not fit in int32_t. */
GRIDFIT_API gridfit_status gridfit_shape_cells(const gridfit_shape *shape, gridfit_pose pose,
                                               gridfit_cell *cells, size_t capacity);

/* Writes one byte a cell of the oriented box, 1 if filled and 0 if empty, row after row. `capacity`
 * must be at least rows times cols. */
GRIDFIT_API gridfit_status gridfit_shape_export(const gridfit_shape *shape,
                                                gridfit_orientation orientation, uint8_t *cells,
                                                size_t capacity);

/* A point in half cells, so that corners, edges and centres are all exact: cell (row, col) reaches
 * from (2 row, 2 col) to (2 row + 2, 2 col + 2). */
typedef struct gridfit_point {
    int32_t row, col;
} gridfit_point;

/* Where a point of the shape lies on the board at `pose`, and the reverse. Points of the shape are
 * measured from the top-left corner of its box as given, and may lie outside the box; for a point
 * of the source picture, subtract twice the trim. GRIDFIT_OUT_OF_BOUNDS if a coordinate would not
 * fit in int32_t. */
GRIDFIT_API gridfit_status gridfit_shape_point_to_board(const gridfit_shape *shape,
                                                        gridfit_pose pose, gridfit_point point,
                                                        gridfit_point *mapped);
GRIDFIT_API gridfit_status gridfit_shape_point_from_board(const gridfit_shape *shape,
                                                          gridfit_pose pose, gridfit_point point,
                                                          gridfit_point *mapped);

/* The orientations in `allow` (0: as given) without repeats: of those that give the same cells,
 * only the lowest. 0 if `allow` is not a set of orientations. */
GRIDFIT_API uint32_t gridfit_shape_distinct(const gridfit_shape *shape, uint32_t allow);

/* Whether two shapes have the same cells, as given. Trims are not compared. */
GRIDFIT_API bool gridfit_shape_equal(const gridfit_shape *first, const gridfit_shape *second);

/* A hash of the cells as given: equal shapes have equal hashes, on every platform. A later release
 * may give other values, so do not store them. */
GRIDFIT_API uint64_t gridfit_shape_hash(const gridfit_shape *shape);

/* A total order of the cells as given: negative if `first` comes first, 0 if the shapes are equal,
 * and else positive. Fewer rows come first, then fewer cols, then the shape that fills the first
 * cell, in row order, where the two differ. */
GRIDFIT_API int32_t gridfit_shape_compare(const gridfit_shape *first, const gridfit_shape *second);

/* Compares `first`, as given at (0, 0), with `second` at any `pose`: GRIDFIT_OVERLAP if they share
 * a cell, else GRIDFIT_OK. `count` gets the number of shared cells. With GRIDFIT_OVERLAP, `cell`
 * gets the first of them in row order. Either may be NULL, which is faster. */
GRIDFIT_API gridfit_status gridfit_shape_overlap(const gridfit_shape *first,
                                                 const gridfit_shape *second, gridfit_pose pose,
                                                 int64_t *count, gridfit_cell *cell);

GRIDFIT_END_C
#endif
