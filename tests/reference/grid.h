/* The naive reference: a byte for each cell, and nested loops written straight from the manual.
 * It shares no code with the library. */
#ifndef REFERENCE_GRID_H
#define REFERENCE_GRID_H

#include <gridfit/gridfit.h>

typedef struct grid {
    int32_t rows, cols;
    uint8_t *cells; /* 0 or 1, row after row */
} grid;

grid grid_new(int32_t rows, int32_t cols);
grid grid_parse(const char *art); /* "#./##" */
grid grid_copy(grid from);
void grid_free(grid cells);

static inline uint8_t *grid_at(grid cells, int64_t row, int64_t col) {
    return &cells.cells[row * cells.cols + col];
}

static inline bool grid_holds(grid cells, int64_t row, int64_t col) {
    return row >= 0 && col >= 0 && row < cells.rows && col < cells.cols;
}

/* False outside. */
static inline bool grid_get(grid cells, int64_t row, int64_t col) {
    return grid_holds(cells, row, col) && *grid_at(cells, row, col);
}

int64_t grid_count(grid cells);
bool grid_equal(grid first, grid second);

/* New grids. `trim` may be NULL. */
grid grid_trim(grid from, gridfit_cell *trim);
grid grid_orient(grid from, gridfit_orientation orientation);
grid grid_grow(grid from, int32_t cells);

/* The orientations of `allow` without repeats. */
uint32_t grid_distinct(grid shape, uint32_t allow);

/* The calls below take a shape that is already oriented. */
gridfit_status grid_test(grid board, grid shape, int64_t row, int64_t col);
void grid_paint(grid board, grid shape, int64_t row, int64_t col, bool taken);
int64_t grid_overlap(grid board, grid shape, int64_t row, int64_t col, gridfit_cell *first);

/* First fit over the orientations of `allow`. */
bool grid_first_fit(grid board, grid shape, uint32_t allow, gridfit_pose *pose);

#endif
