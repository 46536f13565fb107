/* The table of one tile of positions, in the narrowest lanes that its own weights prove safe.
 *
 * Weights enter it counted up from the worst in the tile, so a better window always has a larger
 * sum. Scans compare windows by key: an unsigned number, larger for a better window, 0 for none. */
#ifndef GRIDFIT_CORE_WINDOW_TABLE_H
#define GRIDFIT_CORE_WINDOW_TABLE_H

#include "core/window/plan.h"

/* Lanes of 2^log_size bytes; `origin` is the entry for the tile's first position. */
typedef struct gridfit_lane_grid {
    unsigned char *origin;
    int32_t log_size;
    gridfit_sum_seeker seek;
} gridfit_lane_grid;

typedef struct gridfit_table {
    const gridfit_scan_plan *plan;
    bool smallest;
    bool screening; /* whether to build `screen` where it helps */
    unsigned char *block;
    uint64_t block_size;

    gridfit_bounds tile; /* positions */
    gridfit_lane_grid exact;
    /* The top bits of `exact` in narrower lanes. They bound a sum from above, to within one unit
     * for each term, and so rule out most windows at less cost. `seek` is NULL if there are none.
     */
    gridfit_lane_grid screen;
    int32_t screen_shift;
    int64_t worst; /* what the worst weight adds to a key */
    uint64_t span; /* from the worst weight to the best */
} gridfit_table;

/* `count` tables, one for each worker, or NULL if memory runs out. */
gridfit_table *gridfit_tables_make(gridfit_scan_plan *plan, uint32_t count, bool smallest,
                                   bool screening);
void gridfit_tables_release(gridfit_table *tables, uint32_t count);

/* The positions of the tile with this index, below gridfit_scan_tiles. */
gridfit_bounds gridfit_scan_tile(const gridfit_scan_plan *plan, int64_t index);

/* Builds the table of a tile; false if the meter stopped. A window whose key is below `least` may
 * be given another that is below it too. */
bool gridfit_table_load(gridfit_table *table, gridfit_bounds tile, uint64_t least,
                        gridfit_meter *meter);

/* Positions in one chunk of a grid. */
static inline int32_t gridfit_chunk_lanes(const gridfit_lane_grid *grid) {
    return GRIDFIT_CHUNK_BYTES >> grid->log_size;
}

/* The entry of a grid for a position of the tile. */
static inline const void *gridfit_table_at(const gridfit_table *table,
                                           const gridfit_lane_grid *grid, int32_t row,
                                           int32_t col) {
    const ptrdiff_t lane = (row - table->tile.top) * table->plan->stride + (col - table->tile.left);
    return grid->origin + (lane << grid->log_size);
}

/* What to add to a form's exact sums to make them keys, and the largest that such a sum can be. */
uint64_t gridfit_table_offset(const gridfit_table *table, const gridfit_form *form);
uint64_t gridfit_table_most(const gridfit_table *table, const gridfit_form *form);

/* Sets the sums of a window from its key. */
void gridfit_key_window(uint64_t key, bool real, bool smallest, gridfit_window *window);

#endif
