/* This file has gridfit_board_insert. It stands apart from place_best.c, so that a program which
 * calls only this links no other order. */
#include "core/find/hints.h"
#include "core/find/resume.h"

#ifndef GRIDFIT_BUNDLED /* whose boards keep no hints */
/* In a stream of shapes, each is new to the cache. This asks at once for the lines of its struct,
 * its first rows and its first plan, which the search would wait for one after another. */
GRIDFIT_INLINE void gridfit_shape_prefetch(const gridfit_shape *shape) {
    for (size_t at = 0; at < sizeof *shape; at += GRIDFIT_LINE_WORDS * sizeof(uint64_t)) {
        GRIDFIT_PREFETCH((const char *)shape + at);
    }
    const int32_t rows = gridfit_min(shape->rows, GRIDFIT_TILE_ROWS);
    for (int32_t row = 0; row < rows; row += GRIDFIT_LINE_WORDS) {
        GRIDFIT_PREFETCH(shape->words + row);
    }
    const int32_t probes = gridfit_min((int32_t)shape->probe_count, GRIDFIT_SMALL_PROBES);
    for (int32_t i = 0; i < probes; i += GRIDFIT_LINE_WORDS) {
        GRIDFIT_PREFETCH(shape->probes + i);
    }
}

GRIDFIT_APART gridfit_status gridfit_hints_insert(gridfit_board *board, const gridfit_shape *shape,
                                                  uint32_t allow, gridfit_pose *pose) {
    gridfit_shape_prefetch(shape);
    if (shape->area > gridfit_board_free_cells(board)) {
        return GRIDFIT_NO_FIT;
    }
    const gridfit_constraints rules = {gridfit_board_bounds(board), 0, 1};
    gridfit_meter meter;
    gridfit_meter_open_unbounded(&meter);
    gridfit_hints_update(board);
    GRIDFIT_TRY(gridfit_resume_first_fit(gridfit_board_resume(board, shape, rules), board,
                                         rules.area, shape, gridfit_shape_turns(shape, allow),
                                         &meter, pose));
    gridfit_hints_place(board, shape, *pose);
    return GRIDFIT_OK;
}
#endif

gridfit_status gridfit_board_insert(gridfit_board *board, const gridfit_shape *shape,
                                    uint32_t allow, gridfit_pose *pose) {
    gridfit_pose found;
    if (!pose) {
        pose = &found;
    }
#ifndef GRIDFIT_BUNDLED
    if (board && board->slots > 0 && shape && gridfit_allow_valid(allow)) {
        return gridfit_hints_insert(board, shape, allow, pose);
    }
#endif
    GRIDFIT_TRY(gridfit_board_first_fit(board, shape, allow, pose));
    return gridfit_board_place(board, shape, *pose);
}
