/* The kernels for boards of up to 64 columns. A row is one lane of 16, 32 or 64 bits, so a bag is a
 * single vector. They read a shape's runs straight from its rows, and need no plan. Each is a table
 * that a board's `kernel` indexes, by path and then by width. */
#ifndef GRIDFIT_CORE_BOARD_NARROW_H
#define GRIDFIT_CORE_BOARD_NARROW_H

#include "core/board/board.h"
#include "gridfit/map.h"

#define GRIDFIT_WIDTHS 3
#define GRIDFIT_NARROW_KERNELS ((1 + GRIDFIT_VECTORS) * GRIDFIT_WIDTHS)

/* Some rows of positions. The candidates are `columns` in each, and with `refine` only those in
 * `words`, which get the legal ones. The kernel adds to `work` as a sieve does. */
typedef struct gridfit_narrow_part {
    int32_t row, count;
    uint64_t columns;
    bool refine;
    uint64_t *words;
    int64_t work;
} gridfit_narrow_part;

/* GRIDFIT_OVERLAP if the `rows` words of a shape at a position on the board meet a taken cell. */
typedef gridfit_status gridfit_narrow_test_kernel(const gridfit_board *board, const uint64_t *words,
                                                  int32_t rows, int32_t row, int32_t col);
extern gridfit_narrow_test_kernel *const gridfit_narrow_test[GRIDFIT_NARROW_KERNELS];

/* Takes cells that are all free, or frees cells that are all taken. Otherwise it changes nothing,
 * and gives GRIDFIT_OUT_OF_BOUNDS or GRIDFIT_OVERLAP. */
typedef gridfit_status gridfit_narrow_flip_kernel(gridfit_board *board, const gridfit_shape *shape,
                                                  gridfit_pose pose, bool take);
extern gridfit_narrow_flip_kernel *const gridfit_narrow_flip[GRIDFIT_NARROW_KERNELS];

/* Derives the levels of some rows from their cells. */
typedef void gridfit_narrow_index_kernel(gridfit_board *board, int32_t top, int32_t bottom);
extern gridfit_narrow_index_kernel *const gridfit_narrow_index[GRIDFIT_NARROW_KERNELS];

/* First fit over some orientations. */
typedef gridfit_status gridfit_narrow_first_kernel(const gridfit_board *board,
                                                   const gridfit_shape *shape, uint32_t distinct,
                                                   gridfit_pose *pose);
extern gridfit_narrow_first_kernel *const gridfit_narrow_first[GRIDFIT_NARROW_KERNELS];

/* As the kernel `sift` of sieve.h. */
typedef bool gridfit_narrow_sift_kernel(const gridfit_board *board, const gridfit_bits *shape,
                                        gridfit_narrow_part *part);
extern gridfit_narrow_sift_kernel *const gridfit_narrow_sift[GRIDFIT_NARROW_KERNELS];

/* Writes the planes and the count of a map that has room and its orientations. */
typedef void gridfit_narrow_map_kernel(const gridfit_board *board, const gridfit_shape *shape,
                                       gridfit_map *map);
extern gridfit_narrow_map_kernel *const gridfit_narrow_map[GRIDFIT_NARROW_KERNELS];

/* Lists the poses of such a map. */
typedef void gridfit_narrow_poses_kernel(const gridfit_map *map, gridfit_pose *poses);
extern gridfit_narrow_poses_kernel *const gridfit_narrow_poses[GRIDFIT_NARROW_KERNELS];

#endif
