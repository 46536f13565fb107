/* The table of one tile of positions, and the memory that one thread needs to work on it. */
#ifndef GRIDFIT_CORE_WINDOW_TABLE_H
#define GRIDFIT_CORE_WINDOW_TABLE_H

#include "core/window/exact_sum.h"
#include "core/window/scale.h"

/* Lanes of 2^log_size bytes; `origin` is the entry for the first position that is filled. */
typedef struct gridfit_lane_grid {
    unsigned char *origin;
    int32_t log_size;
    const gridfit_lanes *kernels;
} gridfit_lane_grid;

/* Rows of scratch, each with room for a row of a table in the widest lanes. */
enum {
    GRIDFIT_ROW_GATHERED, /* real weights that lie apart in the view */
    GRIDFIT_ROW_FILLED,   /* the same, with numbers in their holes */
    GRIDFIT_ROW_ENTERING, /* weights as integers */
    GRIDFIT_ROW_LEAVING,
    GRIDFIT_ROW_ZEROS,
    GRIDFIT_ROW_COLUMNS, /* two, by turns: sums down the columns, before they are summed across */
    GRIDFIT_ROW_KINDS = GRIDFIT_ROW_COLUMNS + 2
};

/* What the prefilter knows of a tile. It is all unknown while `least` is 0. */
typedef struct gridfit_stem_memo {
    uint16_t peaks[GRIDFIT_STEMS][GRIDFIT_STEM_ROWS]; /* the largest sums in each row */
    uint64_t rows[GRIDFIT_STEMS]; /* the rows in which those may reach `least` */
    uint64_t least;
} gridfit_stem_memo;

typedef struct gridfit_table {
    const gridfit_scan_plan *plan;
    bool smallest;
    unsigned char *block; /* holds the arrays below */
    uint64_t block_size;
    unsigned char *scratch, *exact_lanes, *screen_lanes, *copy;

    double *sums; /* of a tile: exact ones for a scan of reals, or those to write transposed */

    /* These have an element for each position of a tile of real weights. */
    void *partials;        /* room for a gridfit_partial_sum */
    gridfit_bits covered;  /* the window covers a hole */
    gridfit_bits verified; /* for a scan: the window has been summed alone */

    gridfit_bounds tile;  /* positions */
    gridfit_bounds cells; /* the weights under them */
    gridfit_view source;  /* of those weights, in place or in `copy` */
    gridfit_scale scale;
    gridfit_bounds filled; /* the positions whose entries are ready */
    uint64_t peak;         /* the largest sum there, if the sums are running ones; else 0 */
    gridfit_lane_grid exact;
    /* The top bits of `exact` in narrower lanes. They bound a sum from above, to within one unit
     * for each term, and so rule out most windows at less cost. With no `kernels` there are none.
     */
    gridfit_lane_grid screen;
    int32_t screen_shift;
    gridfit_stem_memo stems;
    bool guessed; /* the range of the scale is a guess */
    bool unfit;   /* a weight lay outside that guess, or had bits below the scale's limb */
} gridfit_table;

/* `count` tables, one for each worker, or NULL if memory runs out. If the budget has too little
 * memory for them, this lowers the height of the plan's tiles. */
gridfit_table *gridfit_tables_make(gridfit_scan_plan *plan, uint32_t count, bool smallest,
                                   const gridfit_meter *meter);
void gridfit_tables_release(gridfit_table *tables, uint32_t count);

/* Turns to some positions, which are no more than a tile's. */
void gridfit_table_open(gridfit_table *table, gridfit_bounds tile);

/* Copies the weights of an open tile into packed rows, if they lie apart in the view. Such rows are
 * slow to read, and most tiles are read more than once. */
void gridfit_table_pack(gridfit_table *table);

/* Copies the elements of a view into packed rows that lie `stride` bytes apart. */
void gridfit_view_pack(const gridfit_view *view, void *to, int64_t stride);

/* A range that holds the weights under the tile, unless the meter stopped. */
gridfit_range gridfit_table_range(const gridfit_table *table, gridfit_meter *meter);

/* Running sums of integers read each weight from memory only once if they need not know the range.
 * For them alone this returns true, and guesses the widest around the first row that narrow lanes
 * hold. A weight outside it makes the table `unfit`. */
bool gridfit_table_guess(gridfit_table *table, gridfit_range *range);

/* Chooses the lanes for a scale. */
void gridfit_table_scale(gridfit_table *table, gridfit_scale scale);

/* Fills the entries for some rows from `top` on, which is the top of the tile or the bottom of
 * those filled so far. It may pass over rows in which no sum reaches `least`. False if no row is
 * left, the meter stopped or the table became `unfit`; running sums then say in `filled` which row
 * they got to. */
bool gridfit_table_fill(gridfit_table *table, int32_t top, uint64_t least, gridfit_meter *meter);

/* The screen if there is one, and else the exact lanes. */
static inline const gridfit_lane_grid *gridfit_table_coarsest(const gridfit_table *table) {
    return table->screen.kernels ? &table->screen : &table->exact;
}

static inline void *gridfit_table_scratch(const gridfit_table *table, int32_t which) {
    return table->scratch + (which * table->plan->stride + GRIDFIT_TABLE_MARGIN) * 8;
}

/* A row of the weights under the tile, in place or else in the scratch row `which`. Integers come
 * as int32_t, except that packed bytes stay as they are if `bytes` allows it. */
gridfit_weight_row gridfit_table_weights(const gridfit_table *table, int32_t row, int32_t which,
                                         bool bytes);

/* Positions in one chunk of a grid. */
static inline int32_t gridfit_chunk_lanes(const gridfit_lane_grid *grid) {
    return GRIDFIT_CHUNK_BYTES >> grid->log_size;
}

/* The entry of a grid for a position that is filled. */
static inline const void *gridfit_table_at(const gridfit_table *table,
                                           const gridfit_lane_grid *grid, int32_t row,
                                           int32_t col) {
    const ptrdiff_t lane =
        (row - table->filled.top) * table->plan->stride + (col - table->filled.left);
    return grid->origin + lane * ((ptrdiff_t)1 << grid->log_size);
}

#endif
