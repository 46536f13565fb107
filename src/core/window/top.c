/* The best windows, among those that a board or one another leave room for. */
#include "core/base/check.h"
#include "core/board/fit.h"
#include "core/window/scan.h"

/* Bounds on the candidates that one scan gathers for disjoint windows. */
#define GRIDFIT_CANDIDATES_LEAST 64
#define GRIDFIT_CANDIDATES_MOST 65536

static bool gridfit_windows_filter(const void *context, const gridfit_shape *shape,
                                   gridfit_orientation orientation, int32_t strip, int32_t row,
                                   int32_t count, uint64_t *words, gridfit_meter *meter) {
    gridfit_fit fit;
    return gridfit_fit_open(&fit, (const gridfit_board *)context, shape, orientation, meter) &&
           gridfit_fit_strip(&fit, strip, row, count, words);
}

typedef struct gridfit_disjoint {
    gridfit_board *board; /* the caller's taken cells, and the windows chosen so far */
    gridfit_window *chosen, *candidates;
    size_t count, wanted, batch;
} gridfit_disjoint;

/* A scan lists the best windows that are still free. Each in turn is the next to choose unless an
 * earlier choice covers it, and only when the list runs out is another scan needed. */
static gridfit_status gridfit_disjoint_choose(gridfit_disjoint *disjoint, const gridfit_scan *scan,
                                              gridfit_meter *meter) {
    size_t listed = disjoint->batch;
    while (disjoint->count < disjoint->wanted && listed == disjoint->batch) {
        const gridfit_status status =
            gridfit_scan_run(scan, meter, disjoint->candidates, disjoint->batch, &listed);
        if (status != GRIDFIT_OK) {
            return status == GRIDFIT_NO_FIT && disjoint->count > 0 ? GRIDFIT_OK : status;
        }
        for (size_t i = 0; i < listed && disjoint->count < disjoint->wanted; i++) {
            const gridfit_window window = disjoint->candidates[i];
            const gridfit_shape *shape = scan->pieces[window.piece].shape;
            if (gridfit_board_place(disjoint->board, shape, window.pose) == GRIDFIT_OK) {
                disjoint->chosen[disjoint->count++] = window;
            }
        }
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_windows_disjoint(gridfit_scan scan, const gridfit_board *board,
                                               gridfit_meter *meter, gridfit_window *windows,
                                               size_t wanted, size_t *found) {
    const int64_t batch =
        gridfit_min64(GRIDFIT_CANDIDATES_LEAST * (int64_t)wanted, GRIDFIT_CANDIDATES_MOST);
    gridfit_disjoint disjoint = {NULL, NULL, NULL, 0, wanted, (size_t)batch};
    GRIDFIT_TRY(gridfit_board_make(scan.weights->rows, scan.weights->cols, &meter->scratch,
                                   &disjoint.board));
    if (board) {
        gridfit_board_paint_bits(disjoint.board, &board->cells, 0, 0, true);
    }
    scan.filter = gridfit_windows_filter;
    scan.context = disjoint.board;
    gridfit_arena arena = gridfit_arena_of(&meter->scratch);
    disjoint.chosen = GRIDFIT_TAKE(&arena, gridfit_window, wanted);
    disjoint.candidates = GRIDFIT_TAKE(&arena, gridfit_window, batch);
    const gridfit_status status =
        arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_disjoint_choose(&disjoint, &scan, meter);
    if (status == GRIDFIT_OK) {
        memcpy(windows, disjoint.chosen, disjoint.count * sizeof *windows);
        *found = disjoint.count;
    }
    gridfit_arena_release(&arena);
    gridfit_board_free(disjoint.board);
    return status;
}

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
    const gridfit_scan scan = {weights,
                               pieces,
                               count,
                               read.allow,
                               read.smallest != 0,
                               board ? gridfit_windows_filter : NULL,
                               board};
    const gridfit_status status =
        read.disjoint && wanted > 1
            ? gridfit_windows_disjoint(scan, board, &meter, windows, wanted, found)
            : gridfit_scan_run(&scan, &meter, windows, wanted, found);
    return gridfit_meter_close(&meter, status);
}

gridfit_status gridfit_window_best(const gridfit_view *weights, const gridfit_piece *pieces,
                                   size_t count, const gridfit_window_options *options,
                                   gridfit_window *window) {
    size_t found = 0;
    return gridfit_window_top(weights, pieces, count, options, window, 1, &found);
}
