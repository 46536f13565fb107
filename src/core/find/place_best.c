/* This file has gridfit_board_place_best. Beside what resume.c and hints.c keep, it has two hints
 * of its own.
 *
 * With a gap, the board keeps a copy of itself on which the taken cells are grown by that gap. Any
 * order then searches the copy with no gap at all. After a change, only the part of the copy near
 * it is grown again. Where that part is large, the choice is the one between renting skis and
 * buying them: searches use patches until those have cost as much as the growing would.
 *
 * For the order of most contact, the board keeps the best pose in each square of positions, for the
 * last shape that was asked about. Another copy counts again only the squares near a change. */
#include "core/board/grown.h"
#include "core/find/first_fit.h"
#include "core/find/hints.h"
#include "core/find/resume.h"

/* The work of growing one word of a board, and the words that are grown without waiting. */
#define GRIDFIT_GROWING_WORK 6
#define GRIDFIT_FEW_GROWN 512

static size_t gridfit_bounds_words(gridfit_bounds bounds) {
    return gridfit_bits_size(bounds.bottom - bounds.top, bounds.right - bounds.left);
}

static void gridfit_grown_done(gridfit_hints *hints) {
    hints->not_grown = gridfit_bounds_none();
    hints->grown_freed = false;
    hints->rent = 0;
}

static gridfit_status gridfit_grow_all(gridfit_board *board, int32_t gap) {
    gridfit_hints *hints = board->hints;
    if (!hints->grown) {
        GRIDFIT_TRY(gridfit_board_make_blank(board->cells.rows, board->cells.cols,
                                             &board->allocator, &hints->grown));
    }
    gridfit_bits_copy(&hints->grown->cells, &board->cells);
    gridfit_bits_dilate(&hints->grown->cells, gap, NULL);
    gridfit_board_refresh(hints->grown);
    hints->gap = gap;
    gridfit_grown_done(hints);
    return GRIDFIT_OK;
}

static bool gridfit_grown_is_current(const gridfit_hints *hints, int32_t gap) {
    return hints->gap == gap && gridfit_bounds_empty(hints->not_grown);
}

/* Brings the grown copy up to date for a gap, if that takes no more than `work` beyond a little. */
static gridfit_status gridfit_grow_within(gridfit_board *board, int32_t gap, int64_t work) {
    gridfit_hints *hints = board->hints;
    if (gridfit_grown_is_current(hints, gap)) {
        return GRIDFIT_OK;
    }
    /* What a changed cell reaches depends on the cells within one more gap. */
    const size_t all = gridfit_bounds_words(gridfit_board_bounds(board));
    const size_t words =
        hints->gap == gap
            ? gridfit_bounds_words(gridfit_board_around(board, hints->not_grown, 2 * gap))
            : all;
    if ((int64_t)words > GRIDFIT_FEW_GROWN + work / GRIDFIT_GROWING_WORK) {
        return GRIDFIT_OK;
    }
    if (2 * words > all) {
        return gridfit_grow_all(board, gap);
    }
    gridfit_grown_follow(hints->grown, gap, board, hints->not_grown, hints->grown_freed);
    gridfit_grown_done(hints);
    return GRIDFIT_OK;
}

/* Answers a query on `searched`, which is the board or its grown copy. */
static gridfit_status gridfit_find_by_hints(gridfit_query *query, gridfit_board *board,
                                            gridfit_board *searched, gridfit_pose *pose) {
    gridfit_find_options *options = &query->options;
    const gridfit_constraints rules = {query->ground.area, options->gap, query->ground.align};
    if (searched != board) {
        query->ground.board = searched;
        options->gap = 0;
    }
    const bool first = options->order == GRIDFIT_ORDER_FIRST && options->corner == GRIDFIT_TOP_LEFT;
    const bool direct = options->gap == 0 && !gridfit_ground_filters(&query->ground);
    if (board->slots == 0 && first && direct && !options->margin && !options->within &&
        !options->budget) {
        return gridfit_board_first_fit(searched, query->shape, query->distinct, pose);
    }
    /* The cells of a cover may have changed since the last search. */
    if (board->slots == 0 || query->ground.cover) {
        return gridfit_query_find(query, pose);
    }
    if (first && direct) {
        return gridfit_resume_first_fit(gridfit_board_resume(board, query->shape, rules), searched,
                                        rules.area, query->shape, query->distinct, &query->meter,
                                        pose);
    }
    if (query->meter.budget.memory) {
        return gridfit_query_find(query, pose);
    }
    if (options->order <= GRIDFIT_ORDER_NEAREST) {
        return gridfit_resume_find(gridfit_board_resume(board, query->shape, rules),
                                   &board->allocator, query, pose);
    }
    if (options->order == GRIDFIT_ORDER_CONTACT && options->gap == 0 && !board->lane_bits) {
        gridfit_hints_update(searched);
        const gridfit_status status = gridfit_contact_find_again(query, searched, pose);
        if (status != GRIDFIT_NO_FIT) {
            return status;
        }
    }
    return gridfit_query_find(query, pose);
}

static gridfit_status gridfit_place_by_hints(gridfit_query *query, gridfit_board *board,
                                             gridfit_pose *pose) {
    gridfit_hints *hints = board->hints;
    gridfit_meter *meter = &query->meter;
    const int32_t gap = query->options.gap;
    gridfit_hints_update(board);
    /* Growing is not interrupted, and the copy outlasts the call, so neither keeps to a budget. */
    if (gap > 0 && !meter->budget.memory) {
        const int64_t work = gridfit_meter_has_end(meter) ? 0 : hints->rent;
        GRIDFIT_TRY(gridfit_grow_within(board, gap, work));
    }
    const bool grown = gap > 0 && gridfit_grown_is_current(hints, gap);
    const gridfit_status status =
        gridfit_find_by_hints(query, board, grown ? hints->grown : board, pose);
    if (gap > 0 && !grown) {
        hints->rent += gridfit_meter_spent(meter);
    }
    GRIDFIT_TRY(status);
    gridfit_hints_place(board, query->shape, *pose);
    if (grown) {
        const gridfit_bits bits = gridfit_shape_bits(query->shape, pose->orientation);
        gridfit_grown_take(hints->grown, gap, &bits, pose->row, pose->col);
        gridfit_grown_done(hints);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_place_best(gridfit_board *board, const gridfit_shape *shape,
                                        const gridfit_find_options *options, gridfit_pose *pose) {
    if (gridfit_options_are_plain(options)) {
        return gridfit_board_insert(board, shape, options ? options->allow : 0, pose);
    }
    gridfit_query query;
    gridfit_pose unwanted;
    if (!pose) {
        pose = &unwanted;
    }
    GRIDFIT_TRY(gridfit_query_open(&query, board, shape, options));
#ifndef GRIDFIT_BUNDLED /* whose boards keep no hints */
    if (board->hints) {
        return gridfit_place_by_hints(&query, board, pose);
    }
#endif
    GRIDFIT_TRY(gridfit_query_find(&query, pose));
    return gridfit_board_place(board, shape, *pose);
}
