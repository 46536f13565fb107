#include "solve/local/workspace.h"

#include "core/base/check.h"

/* The most grains of a board. */
#define GRIDFIT_TRAY_LIMIT ((int64_t)2 * GRIDFIT_MAX_CELLS)

/* The side of a window, in typical sides. */
#define GRIDFIT_WINDOW_SIDES 16

void gridfit_tray_open(gridfit_tray *tray, const gridfit_cargo *cargo, gridfit_arena *arena,
                       uint64_t seed) {
    GRIDFIT_ZERO(*tray);
    tray->cargo = cargo;
    tray->random = seed;
    tray->arena = gridfit_arena_of(&arena->allocator);
    tray->best = gridfit_draft_take(arena, cargo);
    tray->trial = gridfit_draft_take(arena, cargo);
    tray->saved = gridfit_draft_take(arena, cargo);
    tray->poses = GRIDFIT_TAKE(arena, gridfit_pose, cargo->items);
    tray->boxes = GRIDFIT_TAKE(arena, gridfit_bounds, cargo->items);
    tray->waiting = GRIDFIT_TAKE(arena, uint32_t, cargo->items);
    tray->shortlists =
        GRIDFIT_TAKE(arena, gridfit_shortlist, gridfit_min64(cargo->items, GRIDFIT_MAX_LOOKAHEAD));
}

void gridfit_tray_close(gridfit_tray *tray) {
    gridfit_board_free(tray->board);
    tray->board = NULL;
    gridfit_arena_release(&tray->arena);
}

/* The walls are as thick as a halo, so that none leaves the board. */
static gridfit_bounds gridfit_tray_room(const gridfit_cargo *cargo, int32_t rows, int32_t cols) {
    const int32_t wall = cargo->reach;
    return gridfit_bounds_of(wall, wall, gridfit_steps(rows, cargo->grain),
                             gridfit_steps(cols, cargo->grain));
}

gridfit_status gridfit_tray_reserve(gridfit_tray *tray, int32_t rows, int32_t cols) {
    const gridfit_bounds room = gridfit_tray_room(tray->cargo, rows, cols);
    rows = room.bottom + room.top;
    cols = room.right + room.left;
    if (tray->board && tray->board->cells.rows == rows && tray->board->cells.cols == cols) {
        return GRIDFIT_OK;
    }
    if ((int64_t)rows * gridfit_round_up(cols, GRIDFIT_STRIP) > GRIDFIT_TRAY_LIMIT) {
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_tray_close(tray);
    const size_t words = gridfit_bits_size(rows + 2 * GRIDFIT_MAP_RIM, cols + 2 * GRIDFIT_STRIP);
    tray->map = GRIDFIT_TAKE(&tray->arena, uint64_t, words);
    tray->sky = GRIDFIT_TAKE(&tray->arena, int32_t, cols);
    if (tray->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    return gridfit_board_make(rows, cols, &tray->arena.allocator, &tray->board);
}

static void gridfit_tray_build_walls(gridfit_tray *tray) {
    const gridfit_bits *cells = &tray->board->cells;
    const gridfit_bounds room = tray->room;
    const int32_t grain = tray->cargo->grain;
    gridfit_board_clear(tray->board);
    for (int32_t row = 0; row < room.bottom + room.top; row++) {
        const bool inside =
            row >= room.top && row < room.bottom &&
            !gridfit_rules_straddle(tray->cargo->rules, (row - room.top) * grain, 1);
        gridfit_bits_fill(cells, row, 0, inside ? room.left : room.right);
        gridfit_bits_fill(cells, row, room.right, room.right + room.left);
    }
    gridfit_meter_spend(tray->meter, 2 * (int64_t)gridfit_bits_size(cells->rows, cells->cols));
}

/* Draws or erases an item, and leaves the board's levels to the caller. */
static void gridfit_tray_paint(gridfit_tray *tray, uint32_t item, gridfit_pose pose, bool set) {
    const gridfit_body *body = gridfit_cargo_body(tray->cargo, item);
    const gridfit_bits *cells = &body->stances[pose.orientation]->cells;
    gridfit_bits_paint(&tray->board->cells, cells, pose.row, pose.col, set);
    tray->boxes[item] = gridfit_bounds_of(pose.row, pose.col, cells->rows, cells->cols);
    tray->poses[item] = pose;
    tray->poses[item].row = set ? pose.row : GRIDFIT_NOWHERE;
    tray->lost += set ? -body->worth : body->worth;
    gridfit_meter_spend(tray->meter, 16 + (int64_t)gridfit_bits_size(cells->rows, cells->cols));
}

void gridfit_tray_put(gridfit_tray *tray, uint32_t item, gridfit_pose pose) {
    gridfit_tray_paint(tray, item, pose, true);
    gridfit_board_index(tray->board, tray->boxes[item]);
}

void gridfit_tray_lift(gridfit_tray *tray, uint32_t item) {
    gridfit_tray_paint(tray, item, tray->poses[item], false);
    gridfit_board_index(tray->board, tray->boxes[item]);
}

/* A draft from elsewhere may be closer than grains can tell, so each item is tested. */
static void gridfit_tray_load_item(gridfit_tray *tray, uint32_t item, gridfit_pose pose,
                                   int32_t cut) {
    const gridfit_body *body = gridfit_cargo_body(tray->cargo, item);
    const gridfit_bounds box = gridfit_body_bounds(body, pose);
    if (pose.row == GRIDFIT_NOWHERE || box.bottom > cut || box.right > tray->cols) {
        return;
    }
    pose.row = tray->room.top + pose.row / tray->cargo->grain;
    pose.col = tray->room.left + pose.col / tray->cargo->grain;
    if (gridfit_bits_overlap(&tray->board->cells, &body->stances[pose.orientation]->cells, pose.row,
                             pose.col, NULL, NULL) == GRIDFIT_OK) {
        gridfit_tray_paint(tray, item, pose, true);
    }
}

void gridfit_tray_load(gridfit_tray *tray, int32_t rows, int32_t cols, const gridfit_draft *draft,
                       int32_t cut) {
    tray->rows = rows;
    tray->cols = cols;
    tray->room = gridfit_tray_room(tray->cargo, rows, cols);
    tray->lost = tray->cargo->worth;
    gridfit_tray_build_walls(tray);
    for (uint32_t item = 0; item < tray->cargo->items; item++) {
        tray->poses[item].row = GRIDFIT_NOWHERE;
        if (draft && !tray->meter->stopped) {
            gridfit_tray_load_item(tray, item, draft->poses[item], gridfit_min(cut, rows));
        }
    }
    gridfit_board_index(tray->board, gridfit_bounds_grown(tray->room, tray->room.top));
}

void gridfit_tray_save(const gridfit_tray *tray, gridfit_draft *draft) {
    for (uint32_t item = 0; item < tray->cargo->items; item++) {
        gridfit_pose *pose = &draft->poses[item];
        *pose = tray->poses[item];
        if (gridfit_tray_holds(tray, item)) {
            pose->row = (pose->row - tray->room.top) * tray->cargo->grain;
            pose->col = (pose->col - tray->room.left) * tray->cargo->grain;
        }
    }
}

void gridfit_tray_offer(gridfit_tray *tray) {
    if (tray->lost <= tray->best.lost) {
        gridfit_tray_save(tray, &tray->trial);
        gridfit_draft_measure(&tray->trial, tray->cargo);
        gridfit_draft_keep(&tray->best, &tray->trial, tray->cargo);
        gridfit_meter_spend(tray->meter, 4 * (int64_t)tray->cargo->items);
    }
}

uint32_t gridfit_tray_list(gridfit_tray *tray, uint32_t begin, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t item = begin; item < end; item++) {
        tray->waiting[count] = item;
        count += !gridfit_tray_holds(tray, item);
    }
    return count;
}

gridfit_bounds gridfit_tray_window(gridfit_tray *tray, int32_t least) {
    const gridfit_bounds room = tray->room;
    const int32_t height = room.bottom - room.top;
    const int32_t width = room.right - room.left;
    const int64_t side =
        gridfit_max64(GRIDFIT_WINDOW_SIDES * (int64_t)tray->cargo->side, 2 * (int64_t)least);
    const int32_t wide = (int32_t)gridfit_min64(gridfit_max64(side, side * side / height), width);
    const int32_t tall = (int32_t)gridfit_min64(side * side / wide, height);
    /* Drawn from beyond the edges and pushed back, so that the edges get their share. */
    const int32_t row = gridfit_roll(&tray->random, height) - tall / 2;
    const int32_t col = gridfit_roll(&tray->random, width) - wide / 2;
    return gridfit_bounds_of(room.top + gridfit_max(0, gridfit_min(row, height - tall)),
                             room.left + gridfit_max(0, gridfit_min(col, width - wide)), tall,
                             wide);
}
