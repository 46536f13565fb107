/* The legal pose with the best window sum: a window scan, filtered by the fit map. */
#include "base/check.h"
#include "base/view.h"
#include "find/orders.h"
#include "window/scan.h"

static bool gridfit_weight_filter(const void *context, const gridfit_shape *shape,
                                  gridfit_orientation orientation, int32_t strip, int32_t row,
                                  int32_t count, uint64_t *words, gridfit_meter *meter) {
    (void)shape;
    return gridfit_query_strip((const gridfit_query *)context, orientation, strip, row, count,
                               words, meter);
}

gridfit_status gridfit_find_by_weight(gridfit_query *query, gridfit_pose *pose) {
    const gridfit_view *weights = query->options.weights;
    GRIDFIT_TRY(gridfit_view_check(weights));
    if (weights->rows != query->board->cells.rows || weights->cols != query->board->cells.cols) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    GRIDFIT_TRY(gridfit_query_focus(query, query->ground.area));
    const gridfit_piece piece = gridfit_piece_of(query->shape, 1);
    const bool smallest = query->options.order == GRIDFIT_ORDER_SMALLEST;
    const gridfit_scan scan = {weights, &piece, 1, query->distinct, smallest, gridfit_weight_filter,
                               query};
    gridfit_window best;
    size_t found = 0;
    GRIDFIT_TRY(gridfit_scan_run(&scan, &query->meter, &best, 1, &found));
    *pose = best.pose;
    return GRIDFIT_OK;
}
