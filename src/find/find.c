#include "base/check.h"
#include "find/query.h"

gridfit_status gridfit_board_find(const gridfit_board *board, const gridfit_shape *shape,
                                  const gridfit_find_options *options, gridfit_pose *pose) {
    if (!pose) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_query query;
    GRIDFIT_TRY(gridfit_query_open(&query, board, shape, options));
    for (uint32_t left = query.distinct; left && !query.meter.stopped;) {
        const gridfit_orientation orientation = gridfit_allow_pop(&left);
        gridfit_fit fit;
        gridfit_cell position;
        if (gridfit_fit_open(&fit, board, shape, orientation, &query.meter) &&
            gridfit_fit_first(&fit, &position)) {
            const gridfit_pose found = {position.row, position.col, orientation};
            *pose = found;
            return GRIDFIT_OK;
        }
    }
    return query.meter.stopped ? GRIDFIT_STOPPED : GRIDFIT_NO_FIT;
}
