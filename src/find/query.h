/* A checked request for legal poses: what every search and gridfit_board_fit_map share. */
#ifndef GRIDFIT_FIND_QUERY_H
#define GRIDFIT_FIND_QUERY_H

#include "find/legal.h"
#include "gridfit/map.h"

typedef struct gridfit_query {
    const gridfit_board *board;
    const gridfit_shape *shape;
    gridfit_find_options options;
    uint32_t distinct;
    gridfit_meter meter;

    /* Cells that count as free, if this is not NULL. It may be set once the query is open. */
    const gridfit_shape *ignored;
    gridfit_pose ignored_pose;

    /* With a gap or ignored cells, searches read a patch: a copy of the part of the board that
     * they have reached, less the ignored cells and then grown by the gap. */
    gridfit_ground ground;
    gridfit_board *patch;
    gridfit_bounds focus; /* the cells that the patch is right for */
    size_t patched;       /* words in all patches so far */
} gridfit_query;

gridfit_status gridfit_query_open(gridfit_query *query, const gridfit_board *board,
                                  const gridfit_shape *shape, const gridfit_find_options *options);

/* The work of the two public calls. Each releases what the query came to hold. */
gridfit_status gridfit_query_find(gridfit_query *query, gridfit_pose *pose);
gridfit_status gridfit_query_map(gridfit_query *query, gridfit_map *map);

/* Makes the ground right for the part of `cells` that lies in its area. A gridfit_legal that was
 * opened before is no longer valid. */
gridfit_status gridfit_query_focus(gridfit_query *query, gridfit_bounds cells);

/* Releases the patch, and gives the status for the caller. */
gridfit_status gridfit_query_close(gridfit_query *query, gridfit_status status);

/* The rows and columns of a box that holds the shape in each of the query's orientations. */
gridfit_cell gridfit_query_extent(const gridfit_query *query);

/* As gridfit_legal_open, for positions whose cells are in focus. */
static inline bool gridfit_query_legal(gridfit_query *query, gridfit_orientation orientation,
                                       gridfit_bounds window, gridfit_legal *legal) {
    return gridfit_legal_open(legal, &query->ground, query->shape, orientation, window,
                              &query->meter);
}

/* Writes the legal positions in `count` rows of one strip, with the whole area in focus; true if
 * there is one. Threads may call it at once, each with its own meter. */
bool gridfit_query_strip(const gridfit_query *query, gridfit_orientation orientation, int32_t strip,
                         int32_t row, int32_t count, uint64_t *words, gridfit_meter *meter);

#endif
