/* This header has the inside of a board, and the calls by which the library's own searches make and
 * change one. */
#ifndef GRIDFIT_CORE_BOARD_BOARD_H
#define GRIDFIT_CORE_BOARD_BOARD_H

#include "core/base/meter.h"
#include "core/board/learned.h"
#include "core/shape/shape.h"
#include "gridfit/board.h"

/* A board keeps tables whose bit (row, col) is set if any of so many cells from there to the right
 * is taken. A wide board has one level for each power of two, in strips after level 0, which is the
 * cells themselves. A narrow one has those of narrow.h. */
struct gridfit_board {
    gridfit_bits cells;
    void *lanes;            /* the first table of a narrow board */
    ptrdiff_t level_stride; /* from one table to the next */
    int64_t taken;
    uint32_t lane_bits;   /* 16, 32 or 64, or 0 if the board is wide */
    uint16_t kernel;      /* where its kernels are in the tables of narrow.h */
    uint8_t slots;        /* for how many shapes it resumes searches */
    bool freed;           /* cells may have been freed since the hints were last true */
    gridfit_hints *hints; /* NULL for a board of very few rows and cells */
    gridfit_allocator allocator;
};

static inline gridfit_bounds gridfit_board_bounds(const gridfit_board *board) {
    return gridfit_bounds_of(0, 0, board->cells.rows, board->cells.cols);
}

/* The cells of the board within a gap of some others. */
static inline gridfit_bounds gridfit_board_around(const gridfit_board *board, gridfit_bounds cells,
                                                  int32_t gap) {
    return gridfit_bounds_meet(gridfit_bounds_grown(cells, gap), gridfit_board_bounds(board));
}

static inline int64_t gridfit_board_free_cells(const gridfit_board *board) {
    return (int64_t)board->cells.rows * board->cells.cols - board->taken;
}

/* How many tiles have a bound. A narrow board has none, and nor has one of under four bands. */
static inline int64_t gridfit_board_tiles(const gridfit_board *board) {
    const int32_t bands = gridfit_steps(board->cells.rows, GRIDFIT_TILE_ROWS);
    if (board->lane_bits || !board->slots || bands < 4) {
        return 0;
    }
    return (int64_t)bands * gridfit_strips(board->cells.cols);
}

/* A stride for `rows` rows that keeps neighbouring strips out of the same cache sets. */
static inline ptrdiff_t gridfit_strip_stride(int32_t rows) {
    return rows < 256 ? rows : (ptrdiff_t)(gridfit_steps(rows, 8) | 1) * 8;
}

/* As gridfit_board_create with no check of the arguments: scratch boards may exceed the limits. */
gridfit_status gridfit_board_make(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                  gridfit_board **board);

/* As gridfit_board_make, for a caller that will write every cell and then refresh the board. */
gridfit_status gridfit_board_make_blank(int32_t rows, int32_t cols,
                                        const gridfit_allocator *allocator, gridfit_board **board);

/* The words from the first cell to the end of the tables. */
uint64_t gridfit_board_span(const gridfit_board *board);

/* A grid of the board's size that lies over its tables. Once it is written, nothing may search the
 * board until gridfit_board_take_back has rebuilt them from the cells. */
gridfit_bits gridfit_board_lend(gridfit_board *board);
void gridfit_board_take_back(gridfit_board *board);

/* Whether neither board is NULL, and they have the same rows and cols. */
static inline bool gridfit_board_same_size(const gridfit_board *a, const gridfit_board *b) {
    return a && b && a->cells.rows == b->cells.rows && a->cells.cols == b->cells.cols;
}

/* Copies the cells and tables of another board of the same size. */
void gridfit_board_overwrite(gridfit_board *board, const gridfit_board *from);

/* Brings the levels up to date after the cells in `changed` were written. */
void gridfit_board_index(gridfit_board *board, gridfit_bounds changed);

/* The same, for a caller that knows whether it freed any cell. */
void gridfit_board_changed(gridfit_board *board, gridfit_bounds changed, bool freed);

/* The same for some rows of one strip alone, whose right neighbour is up to date. */
void gridfit_board_index_strip(gridfit_board *board, int32_t strip, int32_t row, int32_t rows);

/* Brings the levels and `taken` up to date after any cells were written. */
void gridfit_board_refresh(gridfit_board *board);

/* Sets the cells that are not zero in a view of the same size, and clears the others. A NaN gets
 * `nan_bit`. */
void gridfit_bits_from_view(const gridfit_bits *bits, const gridfit_view *view, bool nan_bit);

/* As gridfit_board_paint, for any grid of bits. */
void gridfit_board_paint_bits(gridfit_board *board, const gridfit_bits *bits, int32_t row,
                              int32_t col, bool taken);

/* The next calls set up a scratch board under a budget. It may be as large as the caller's, so they
 * work a strip at a time and spend from the meter. After any status but GRIDFIT_OK there is no
 * board. */

/* A board in the meter's scratch whose cells are what `part` covers of `bits`, which it may reach
 * past. Until it is finished, the caller may write the cells, and nothing may search them. */
gridfit_status gridfit_scratch_begin(const gridfit_bits *bits, gridfit_bounds part,
                                     gridfit_meter *meter, gridfit_board **board);

/* As gridfit_board_refresh. */
gridfit_status gridfit_scratch_finish(gridfit_meter *meter, gridfit_board **board);

/* As gridfit_board_clear, and as gridfit_board_index from the top-left corner to `rows` x `cols`,
 * for a board that stays. They spend nothing, but look at the budget if the board is large. Once
 * the meter has stopped, nothing may search the board. */
void gridfit_scratch_clear(gridfit_board *board, gridfit_meter *meter);
void gridfit_scratch_index(gridfit_board *board, int32_t rows, int32_t cols, gridfit_meter *meter);

/* A zone is the cells to which a shape is confined. It is a shape, at a pose on the board. */
typedef struct gridfit_zone {
    gridfit_shape *shape;
    gridfit_pose pose;
} gridfit_zone;

static inline gridfit_bounds gridfit_zone_bounds(const gridfit_zone *zone) {
    return gridfit_shape_bounds(zone->shape, zone->pose);
}

/* Whether a shape that lies on the board lies in a zone. NULL stands for the whole board. */
static inline bool gridfit_zone_holds(const gridfit_zone *zone, const gridfit_shape *shape,
                                      gridfit_pose pose) {
    if (!zone) {
        return true;
    }
    const gridfit_bits cells = gridfit_shape_bits(zone->shape, zone->pose.orientation);
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    return gridfit_bits_shared(&cells, &bits, pose.row - zone->pose.row,
                               pose.col - zone->pose.col) == shape->area;
}

/* Sets every cell outside a zone, in a grid whose corner lies at `origin` on the board. */
void gridfit_zone_fence(const gridfit_zone *zone, const gridfit_bits *bits, gridfit_cell origin);

#endif
