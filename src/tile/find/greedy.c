/* Bottom-left fill (Baker, Coffman and Rivest 1980; Chazelle 1983), upside down because rows count
 * from the top: each copy goes to the free pose whose first cell comes earliest in row order, even
 * if that is in a hole. The board only fills, so the search for a shape resumes at the row where
 * its last one ended.
 *
 * The placer does this for one shape. The tiler's greedy method, below it, chooses the order of the
 * shapes. The packer's first fit and the choice of the best windows use the placer too. */
#include "tile/find/greedy.h"

#include "core/base/check.h"
#include "core/board/board.h"

gridfit_status gridfit_placer_open(gridfit_placer *placer, gridfit_board *board,
                                   const gridfit_shape *shape, int32_t gap,
                                   const gridfit_zone *zone, gridfit_meter *meter) {
    placer->board = board;
    placer->fenced = NULL;
    placer->shape = shape;
    placer->grown = NULL;
    placer->gap = gap;
    placer->meter = meter;
    placer->cursor_count = 0;
    if (zone) {
        const gridfit_bounds all = gridfit_bounds_of(0, 0, board->cells.rows, board->cells.cols);
        const gridfit_cell origin = {0, 0};
        GRIDFIT_TRY(gridfit_scratch_begin(&board->cells, all, meter, &placer->fenced));
        gridfit_zone_fence(zone, &placer->fenced->cells, origin);
        GRIDFIT_TRY(gridfit_scratch_finish(meter, &placer->fenced));
    }
    if (gap == 0) {
        return GRIDFIT_OK;
    }
    const gridfit_shape borrowed = gridfit_scratch_shape(shape, meter);
    return gridfit_shape_grow(&borrowed, gap, &placer->grown);
}

void gridfit_placer_close(gridfit_placer *placer) {
    gridfit_board_free(placer->fenced);
    gridfit_shape_free(placer->grown);
}

void gridfit_placer_put(gridfit_placer *placer, gridfit_pose pose) {
    GRIDFIT_ASSERT(gridfit_board_test(placer->board, placer->shape, pose) == GRIDFIT_OK);
    const gridfit_shape *taken = placer->grown ? placer->grown : placer->shape;
    const gridfit_bits bits = gridfit_shape_bits(taken, pose.orientation);
    const int32_t row = pose.row - placer->gap;
    const int32_t col = pose.col - placer->gap;
    gridfit_board_paint_bits(placer->board, &bits, row, col, true);
    if (placer->fenced) {
        gridfit_board_paint_bits(placer->fenced, &bits, row, col, true);
    }
    for (int32_t i = 0; i < placer->cursor_count; i++) {
        placer->cursors[i].legal = false;
    }
}

void gridfit_placer_start(gridfit_placer *placer, uint32_t distinct) {
    const gridfit_board *board = placer->fenced ? placer->fenced : placer->board;
    placer->cursor_count = 0;
    while (distinct) {
        gridfit_placer_cursor *cursor = &placer->cursors[placer->cursor_count];
        const gridfit_pose start = {0, 0, gridfit_allow_pop(&distinct)};
        if (gridfit_fit_open(&cursor->fit, board, placer->shape, start.orientation,
                             placer->meter)) {
            cursor->pose = start;
            cursor->lead = gridfit_bits_scan(&cursor->fit.bits, 0, 0, true);
            cursor->legal = false;
            placer->cursor_count++;
        }
    }
}

static bool gridfit_placer_before(const gridfit_placer_cursor *a, const gridfit_placer_cursor *b) {
    if (a->pose.row != b->pose.row) {
        return a->pose.row < b->pose.row;
    }
    if (a->pose.col + a->lead != b->pose.col + b->lead) {
        return a->pose.col + a->lead < b->pose.col + b->lead;
    }
    return a->pose.orientation < b->pose.orientation;
}

/* A cursor only moves forward, so it need not be searched again until it is the earliest. */
bool gridfit_placer_next(gridfit_placer *placer, gridfit_pose *pose) {
    while (placer->cursor_count > 0) {
        gridfit_placer_cursor *first = placer->cursors;
        for (int32_t i = 1; i < placer->cursor_count; i++) {
            if (gridfit_placer_before(&placer->cursors[i], first)) {
                first = &placer->cursors[i];
            }
        }
        if (first->legal) {
            *pose = first->pose;
            gridfit_placer_put(placer, *pose);
            return true;
        }
        gridfit_cell position;
        if (gridfit_fit_first(&first->fit, &position)) {
            first->fit.positions.top = first->pose.row = position.row;
            first->pose.col = position.col;
            first->legal = true;
        } else {
            *first = placer->cursors[--placer->cursor_count];
        }
    }
    return false;
}

/* One pass of the tiler's greedy method over the kinds. */
typedef struct gridfit_greedy {
    gridfit_tiling *tiling;
    gridfit_board *room;
    bool boxes; /* each copy takes up its whole bounding box */
} gridfit_greedy;

/* Places up to `copies` of a kind. Returns GRIDFIT_NO_FIT if some are left. */
static gridfit_status gridfit_greedy_kind(gridfit_greedy *greedy, uint32_t kind, uint32_t copies) {
    gridfit_tiling *tiling = greedy->tiling;
    const gridfit_kind *source = &tiling->kinds.list[kind];
    const gridfit_shape *shape = source->shape;
    gridfit_shape *box = NULL;
    if (copies == 0) {
        return GRIDFIT_OK;
    }
    if (greedy->boxes) {
        GRIDFIT_TRY(gridfit_shape_rect(shape->rows, shape->cols, &tiling->meter.scratch, &box));
        shape = box;
    }
    gridfit_placer placer;
    gridfit_status status = gridfit_placer_open(&placer, greedy->room, shape, tiling->options.gap,
                                                source->zone, &tiling->meter);
    if (status == GRIDFIT_OK) {
        gridfit_placer_start(&placer, gridfit_shape_distinct(shape, source->allow));
    }
    for (; status == GRIDFIT_OK && copies > 0; copies--) {
        gridfit_placement copy = {kind, 0, {0, 0, 0}};
        if (tiling->found_count >= GRIDFIT_MAX_ITEMS || !gridfit_placer_next(&placer, &copy.pose)) {
            status = GRIDFIT_NO_FIT;
        } else if (tiling->goal != GRIDFIT_TILING_DECIDE) {
            status = gridfit_tiling_keep(tiling, copy);
        }
    }
    gridfit_placer_close(&placer);
    gridfit_shape_free(box);
    return status;
}

/* Places as many optional copies as fit. With no objective the largest go first. With one, only
 * those that gain are placed, in falling order of their gain for each cell. */
static gridfit_status gridfit_greedy_add(gridfit_greedy *greedy) {
    const gridfit_kinds *kinds = &greedy->tiling->kinds;
    const gridfit_scoring *scoring = &greedy->tiling->scoring;
    gridfit_status status = GRIDFIT_OK;
    for (uint32_t i = 0; !scoring->sign && i < kinds->count && status >= 0; i++) {
        status = gridfit_greedy_kind(greedy, i, kinds->list[i].most - kinds->list[i].least);
    }
    for (uint32_t i = 0; i < scoring->lot_count && status >= 0; i++) {
        const gridfit_lot *lot = gridfit_scoring_densest(scoring, i);
        if (lot->gain > 0) {
            status = gridfit_greedy_kind(greedy, lot->kind, lot->copies);
        }
    }
    return status < 0 ? status : GRIDFIT_OK;
}

/* Places the copies that must be there, of the kinds that have a zone or of the others. */
static gridfit_status gridfit_greedy_require(gridfit_greedy *greedy, bool zoned) {
    const gridfit_kinds *kinds = &greedy->tiling->kinds;
    for (uint32_t i = 0; i < kinds->count; i++) {
        if ((kinds->list[i].zone != NULL) == zoned) {
            GRIDFIT_TRY(gridfit_greedy_kind(greedy, i, kinds->list[i].least));
        }
    }
    return GRIDFIT_OK;
}

/* The copies with a zone go first, or the others would fill it. */
static gridfit_status gridfit_greedy_fill(gridfit_greedy *greedy) {
    GRIDFIT_TRY(gridfit_greedy_require(greedy, true));
    GRIDFIT_TRY(gridfit_greedy_require(greedy, false));
    greedy->boxes = false;
    if (greedy->tiling->goal == GRIDFIT_TILING_DECIDE) {
        return GRIDFIT_OK;
    }
    return gridfit_greedy_add(greedy);
}

static gridfit_status gridfit_greedy_try(gridfit_tiling *tiling, bool boxes) {
    gridfit_greedy greedy = {tiling, NULL, boxes};
    GRIDFIT_TRY(gridfit_tiling_room(tiling, &greedy.room));
    tiling->found_count = 0;
    const gridfit_status status = gridfit_greedy_fill(&greedy);
    gridfit_board_free(greedy.room);
    if (status == GRIDFIT_NO_FIT && tiling->meter.stopped) {
        return GRIDFIT_STOPPED;
    }
    return status;
}

/* Shapes that interlock badly can waste more room than their boxes would. */
static bool gridfit_greedy_boxes_may_help(const gridfit_kinds *kinds, int64_t area) {
    bool solid = true;
    for (uint32_t i = 0; i < kinds->count; i++) {
        const gridfit_shape *shape = kinds->list[i].shape;
        area -= (int64_t)shape->rows * shape->cols * kinds->list[i].least;
        solid = solid && gridfit_shape_is_solid(shape);
    }
    return !solid && area >= 0;
}

gridfit_status gridfit_tiling_greedy(gridfit_tiling *tiling) {
    const int64_t area = gridfit_tiling_free_cells(tiling);
    const gridfit_status status = gridfit_greedy_try(tiling, false);
    if (status == GRIDFIT_NO_FIT && gridfit_greedy_boxes_may_help(&tiling->kinds, area)) {
        return gridfit_greedy_try(tiling, true);
    }
    return status;
}

gridfit_status gridfit_tiling_fill_zones(gridfit_tiling *tiling) {
    gridfit_greedy greedy = {tiling, NULL, false};
    tiling->found_count = 0;
    GRIDFIT_TRY(gridfit_tiling_room(tiling, &greedy.room));
    const gridfit_status status = gridfit_greedy_require(&greedy, true);
    gridfit_board_free(greedy.room);
    return status;
}
