/* A checked request for legal poses: what gridfit_board_find and gridfit_board_fit_map share. */
#ifndef GRIDFIT_FIND_QUERY_H
#define GRIDFIT_FIND_QUERY_H

#include "board/fit.h"
#include "gridfit/find.h"

typedef struct gridfit_query {
    const gridfit_board *board;
    const gridfit_shape *shape;
    gridfit_find_options options;
    uint32_t distinct;
    gridfit_meter meter;
} gridfit_query;

gridfit_status gridfit_query_open(gridfit_query *query, const gridfit_board *board,
                                  const gridfit_shape *shape, const gridfit_find_options *options);

#endif
