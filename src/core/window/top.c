/* The best windows, among those that a board or one another leave room for. */
#include "core/base/check.h"
#include "core/board/board.h"
#include "core/window/disjoint.h"

gridfit_status gridfit_window_top(const gridfit_view *weights, const gridfit_piece *pieces,
                                  size_t count, const gridfit_window_options *options,
                                  gridfit_window *windows, size_t wanted, size_t *found) {
    gridfit_window_options read;
    gridfit_meter meter;
    GRIDFIT_TRY(gridfit_window_request(weights, options, &read, &meter));
    GRIDFIT_TRY(gridfit_pieces_check(pieces, count, read.allow));
    const gridfit_board *board = read.board;
    if (!windows || !found || wanted == 0 ||
        (board && (board->cells.rows != weights->rows || board->cells.cols != weights->cols))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (wanted > GRIDFIT_MAX_ITEMS) {
        return GRIDFIT_ERROR_LIMIT;
    }
    const gridfit_scan scan = {
        weights, pieces, count, read.allow, read.smallest != 0, board ? gridfit_board_filter : NULL,
        board};
    if (read.disjoint && wanted > 1) {
        return gridfit_scan_disjoint(scan, read.partial != 0, &meter, windows, wanted, found);
    }
    const gridfit_status status =
        gridfit_meter_close(&meter, gridfit_scan_run(&scan, &meter, windows, wanted, found));
    if (status == GRIDFIT_STOPPED && read.partial) {
        *found = 0; /* until a scan ends, no window is known to be among the best */
    }
    return status;
}

gridfit_status gridfit_window_best(const gridfit_view *weights, const gridfit_piece *pieces,
                                   size_t count, const gridfit_window_options *options,
                                   gridfit_window *window) {
    size_t found = 0;
    return gridfit_window_top(weights, pieces, count, options, window, 1, &found);
}
