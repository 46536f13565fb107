/* The plan of a scan. The positions are cut into tiles, and each tile gets a table of the weights
 * under it. A form is one piece in one orientation, and its terms are the offsets of the table
 * entries that add up to its window. */
#ifndef GRIDFIT_CORE_WINDOW_SCAN_PLAN_H
#define GRIDFIT_CORE_WINDOW_SCAN_PLAN_H

#include "core/base/meter.h"
#include "core/base/numbers.h"
#include "core/kernels/sums.h"
#include "core/shape/shape.h"
#include "gridfit/window.h"

/* What a table holds for each cell. The more it sums, the fewer terms a solid shape needs. */
typedef enum gridfit_summing {
    GRIDFIT_SUM_CELLS,   /* the weight: a term for each cell */
    GRIDFIT_SUM_COLUMNS, /* the weights from the top down to it: two terms for each upright run */
    GRIDFIT_SUM_CORNERS, /* the weights above and to the left: a term for each corner */
    GRIDFIT_SUM_RUNNING  /* for a lone rectangle, the window itself, one row at a time */
} gridfit_summing;

/* Lanes before column 0 in each row of a table. One is used; the rest keep rows aligned. */
#define GRIDFIT_TABLE_MARGIN 64

/* A tromino within a form, and the row of the form that has its middle cell. */
typedef struct gridfit_stem {
    int32_t tromino, row;
} gridfit_stem;

/* Forms are listed in the order that breaks ties. */
typedef struct gridfit_form {
    const gridfit_shape *shape;
    uint32_t piece;
    gridfit_orientation orientation;
    int32_t rows, cols; /* of its positions in the view */
    gridfit_terms terms;
    int32_t runs;          /* upright ones; 0 for running sums */
    int32_t stem_count;    /* 0 unless the plan has a prefilter */
    gridfit_stem stems[2]; /* the first and the last of them */
} gridfit_form;

typedef enum gridfit_purpose {
    GRIDFIT_TO_WRITE, /* every sum */
    GRIDFIT_TO_PICK,  /* the one best window */
    GRIDFIT_TO_RANK /* several: not by running sums, since on a slope each row would displace all */
} gridfit_purpose;

typedef struct gridfit_scan_plan {
    /* If the plan is `transposed`, so are these weights, the forms and every position. */
    gridfit_view weights;
    bool transposed;
    gridfit_arena arena;
    gridfit_form *forms;
    uint32_t count;
    gridfit_purpose purpose;
    bool real;      /* the weights are floats or doubles */
    bool prefilter; /* the forms have their stems */
    gridfit_summing summing;
    int32_t *offsets; /* of all forms */
    int64_t offset_count;
    int64_t least_area, most_area;
    int32_t most_terms;
    int32_t rows, cols;             /* the positions of any form */
    int32_t reach_rows, reach_cols; /* how far past a position any form reaches */
    int32_t tile_rows, tile_cols;   /* the positions of one tile */
    ptrdiff_t stride;               /* lanes from one row of a table to the next */
} gridfit_scan_plan;

/* Plans for checked arguments, and transposes the problem if it may and that is quicker.
 * GRIDFIT_NO_FIT if no piece fits the view. Close the plan afterwards, whatever the status. */
gridfit_status gridfit_scan_plan_open(gridfit_scan_plan *plan, const gridfit_view *weights,
                                      const gridfit_piece *pieces, size_t count, uint32_t allow,
                                      gridfit_purpose purpose, bool may_transpose,
                                      gridfit_meter *meter);
void gridfit_scan_plan_close(gridfit_scan_plan *plan);

/* Whether the elements of a view lie closer together down its columns than along its rows. */
static inline bool gridfit_view_by_columns(const gridfit_view *view) {
    return view->row_stride && gridfit_abs64(view->row_stride) < gridfit_abs64(view->col_stride);
}

static inline gridfit_view gridfit_view_transposed(const gridfit_view *view) {
    const gridfit_view transposed = {view->data, view->type,       view->cols,
                                     view->rows, view->col_stride, view->row_stride};
    return transposed;
}

/* The positions of the tile with this index, below gridfit_scan_tiles. */
gridfit_bounds gridfit_scan_tile(const gridfit_scan_plan *plan, int64_t index);

static inline int64_t gridfit_scan_tiles(const gridfit_scan_plan *plan) {
    return (int64_t)gridfit_steps(plan->rows, plan->tile_rows) *
           gridfit_steps(plan->cols, plan->tile_cols);
}

/* Reads and checks a caller's options and view, and opens the meter. */
gridfit_status gridfit_window_request(const gridfit_view *weights,
                                      const gridfit_window_options *given,
                                      gridfit_window_options *options, gridfit_meter *meter);

#endif
