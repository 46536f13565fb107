#include "find/query.h"

#include "base/check.h"

GRIDFIT_ASSERT_FIELD(gridfit_find_options, allow, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, budget, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_find_options, allocator, 8, 1);
GRIDFIT_ASSERT_SIZE(gridfit_find_options, 8, 2);

gridfit_status gridfit_query_open(gridfit_query *query, const gridfit_board *board,
                                  const gridfit_shape *shape, const gridfit_find_options *options) {
    GRIDFIT_TRY(gridfit_options_read(options, &query->options, sizeof query->options));
    query->board = board;
    query->shape = shape;
    query->distinct = gridfit_shape_distinct(shape, query->options.allow);
    if (!board || query->distinct == 0) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_allocator *allocator = query->options.allocator;
    return gridfit_meter_open(&query->meter, query->options.budget,
                              allocator ? allocator : &board->allocator);
}
