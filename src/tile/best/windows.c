/* The greedy solution and the bound each take a few scans of the whole board. The window search
 * then improves a solution by ruin and recreate (Schrimpf and others, 2000): it lifts the copies
 * near one spot, scans just that area to place copies again, and keeps the edit unless it loses.
 * It stands in where a problem is too large for an integer program. */
#include "tile/best/windows.h"

#include "core/base/check.h"
#include "core/base/numbers.h"
#include "core/base/view.h"
#include "core/window/disjoint.h"
#include "tile/find/greedy.h"

/* An edit lifts and places at most so many copies. Greedy placement seldom improves on more. */
#define GRIDFIT_EDIT_COPIES 12

/* This part of the spots lie anywhere on the board, so that a copy can move far. */
#define GRIDFIT_EDIT_ANYWHERE_PART 4

/* After so many idle edits for each copy, the search is taken to be at a local optimum. It then
 * goes back to the incumbent, and keeps a few edits even if they lose. */
#define GRIDFIT_EDIT_PATIENCE 16
#define GRIDFIT_EDIT_FORCED 4

/* This is the work of setting up the scan of an area. */
#define GRIDFIT_WORK_AREA_SCAN 2048

typedef struct gridfit_windows {
    gridfit_tiling *tiling;
    gridfit_board *room;
    gridfit_view weights; /* under the room */
    gridfit_arena arena;
    gridfit_window *best; /* of the last scan, in order */
    size_t count;
} gridfit_windows;

/* Prepares scans of the whole board for up to `most` windows. They must be closed in any case. */
static gridfit_status gridfit_windows_open(gridfit_windows *windows, gridfit_tiling *tiling,
                                           int64_t most) {
    GRIDFIT_ZERO(*windows);
    windows->tiling = tiling;
    windows->weights = *tiling->scoring.weights;
    windows->arena = gridfit_arena_of(&tiling->meter.scratch);
    windows->best = GRIDFIT_TAKE(&windows->arena, gridfit_window, most);
    return windows->best ? gridfit_tiling_room(tiling, &windows->room) : GRIDFIT_ERROR_MEMORY;
}

static void gridfit_windows_close(gridfit_windows *windows) {
    gridfit_board_free(windows->room);
    gridfit_arena_release(&windows->arena);
}

static gridfit_status gridfit_windows_scan(gridfit_windows *windows, uint32_t kind, size_t wanted,
                                           bool disjoint) {
    gridfit_meter *meter = &windows->tiling->meter;
    const gridfit_kind *source = &windows->tiling->kinds.list[kind];
    const gridfit_piece piece = gridfit_piece_of(source->shape, 1);
    const bool smallest = windows->tiling->scoring.sign < 0;
    const gridfit_scan scan = {&windows->weights,    &piece,       1, source->allow, smallest,
                               gridfit_board_filter, windows->room};
    gridfit_status status = GRIDFIT_OK;
    windows->count = 0;
    if (disjoint && wanted > 1) {
        status = gridfit_scan_disjoint(scan, true, meter, windows->best, wanted, &windows->count);
    } else if (wanted > 0) {
        status = gridfit_scan_run(&scan, meter, windows->best, wanted, &windows->count);
    }
    return status == GRIDFIT_NO_FIT ? GRIDFIT_OK : status;
}

static int64_t gridfit_windows_gain(const gridfit_windows *windows, size_t index) {
    const gridfit_window *window = &windows->best[index];
    return windows->tiling->scoring.sign * (window->sum ? window->sum : (int64_t)window->real_sum);
}

gridfit_status gridfit_windows_list_steps(gridfit_step_list *list, uint32_t kind, int64_t wanted) {
    gridfit_windows windows;
    gridfit_status status = gridfit_windows_open(&windows, list->puzzle->tiling, wanted);
    if (status == GRIDFIT_OK) {
        status = gridfit_windows_scan(&windows, kind, (size_t)wanted, false);
    }
    for (size_t i = 0; status == GRIDFIT_OK && i < windows.count; i++) {
        const gridfit_placement copy = {kind, 0, windows.best[i].pose};
        status = gridfit_step_list_add(list, gridfit_puzzle_step(list->puzzle, copy));
    }
    gridfit_windows_close(&windows);
    return status;
}

/* Places the required copies of a kind, or those of its optional ones that gain. The windows of a
 * scan are disjoint but may not keep the gap, so it scans again until it places no more. */
static gridfit_status gridfit_windows_fill(gridfit_windows *windows, uint32_t kind, bool required) {
    gridfit_tiling *tiling = windows->tiling;
    const gridfit_kind *source = &tiling->kinds.list[kind];
    const uint32_t optional = gridfit_scoring_most(&tiling->scoring, kind) - source->least;
    int64_t left = required ? source->least : optional;
    if (left == 0) {
        return GRIDFIT_OK;
    }
    gridfit_placer placer;
    gridfit_status status = gridfit_placer_open(&placer, windows->room, source->shape,
                                                tiling->options.gap, NULL, &tiling->meter);
    for (int64_t before = 0; status == GRIDFIT_OK && left > 0 && left != before;) {
        const int64_t wanted = gridfit_min64(left, (int64_t)tiling->found_capacity);
        status = gridfit_windows_scan(windows, kind, (size_t)wanted, true);
        before = left;
        for (size_t i = 0; i < windows->count; i++) {
            const gridfit_placement copy = {kind, 0, windows->best[i].pose};
            if ((required || gridfit_windows_gain(windows, i) > 0) &&
                gridfit_board_test(windows->room, source->shape, copy.pose) == GRIDFIT_OK &&
                gridfit_tiling_keep(tiling, copy) == GRIDFIT_OK) {
                gridfit_placer_put(&placer, copy.pose);
                left--;
            }
        }
    }
    gridfit_placer_close(&placer);
    return status >= 0 && required && left > 0 ? GRIDFIT_NO_FIT : status;
}

static gridfit_status gridfit_windows_greedy(gridfit_incumbent *incumbent) {
    gridfit_tiling *tiling = incumbent->tiling;
    gridfit_windows windows;
    gridfit_status status = gridfit_windows_open(&windows, tiling, (int64_t)tiling->found_capacity);
    for (uint32_t kind = 0; status == GRIDFIT_OK && kind < tiling->kinds.count; kind++) {
        status = gridfit_windows_fill(&windows, kind, true);
    }
    if (status == GRIDFIT_OK) {
        for (uint32_t kind = 0; status == GRIDFIT_OK && kind < tiling->kinds.count; kind++) {
            status = gridfit_windows_fill(&windows, kind, false);
        }
        gridfit_incumbent_offer(incumbent);
    }
    gridfit_windows_close(&windows);
    return status < 0 ? status : GRIDFIT_OK;
}

static gridfit_status gridfit_windows_bound(gridfit_incumbent *incumbent) {
    gridfit_tiling *tiling = incumbent->tiling;
    const gridfit_scoring *scoring = &tiling->scoring;
    int64_t area = 0;
    int64_t copies = 0;
    for (uint32_t kind = 0; kind < tiling->kinds.count; kind++) {
        copies += gridfit_scoring_most(scoring, kind);
        area += gridfit_scoring_most(scoring, kind) * tiling->kinds.list[kind].shape->area;
    }
    /* The bound is useless if the copies could fill the board, and with more it could overflow. */
    if (area > gridfit_tiling_free_cells(tiling) || copies > GRIDFIT_MAX_ITEMS ||
        scoring->largest > GRIDFIT_MOST_GAIN / (copies + 1)) {
        return GRIDFIT_OK;
    }
    gridfit_windows windows;
    gridfit_status status = gridfit_windows_open(&windows, tiling, copies);
    int64_t bound = 0;
    for (uint32_t kind = 0; status == GRIDFIT_OK && kind < tiling->kinds.count; kind++) {
        status = gridfit_windows_scan(&windows, kind, gridfit_scoring_most(scoring, kind), false);
        for (size_t i = 0; i < windows.count; i++) {
            const int64_t gain = gridfit_windows_gain(&windows, i);
            bound += i < tiling->kinds.list[kind].least ? gain : gridfit_max64(gain, 0);
        }
    }
    if (status == GRIDFIT_OK) {
        gridfit_incumbent_limit(incumbent, bound, GRIDFIT_PROOF_SEARCH);
    }
    gridfit_windows_close(&windows);
    return status;
}

gridfit_status gridfit_windows_offer_greedy(gridfit_attempt *attempt) {
    GRIDFIT_TRY(gridfit_windows_greedy(attempt->incumbent));
    return gridfit_windows_bound(attempt->incumbent);
}

typedef struct gridfit_scored_copy {
    gridfit_placement at;
    int64_t gain;
} gridfit_scored_copy;

typedef struct gridfit_window_search {
    gridfit_tiling *tiling;
    gridfit_incumbent *incumbent;
    gridfit_board *room;   /* with no copy on it */
    gridfit_shape **grown; /* for each kind, its shape with the gap, once that was needed */
    uint64_t random;
    gridfit_scored_copy *copies; /* of the current solution */
    size_t count;
    uint32_t *used; /* the copies of each kind */
    int64_t gain;
    int64_t known; /* the incumbent's gain when the two were last the same */
    int64_t idle;  /* the number of edits that were tried since the gain last moved */
} gridfit_window_search;

/* An edit is one ruin and recreate. Until it ends, the solution has neither the lifted copies nor
 * the placed ones, but `used` counts the placed ones. */
typedef struct gridfit_edit {
    gridfit_window_search *search;
    gridfit_bounds area;   /* of the board */
    gridfit_windows local; /* It has the room and the weights of that area alone. */
    gridfit_window window; /* of its last scan */
    gridfit_scored_copy lifted[2 * GRIDFIT_EDIT_COPIES], placed[GRIDFIT_EDIT_COPIES];
    int32_t lifted_count, placed_count;
    int64_t gain;
} gridfit_edit;

static gridfit_status gridfit_window_search_open(gridfit_attempt *attempt) {
    gridfit_tiling *tiling = attempt->tiling;
    if (tiling->kinds.count == 0) {
        return GRIDFIT_ERROR_LIMIT;
    }
    gridfit_window_search *search = GRIDFIT_TAKE(&attempt->arena, gridfit_window_search, 1);
    if (!search) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = search;
    search->tiling = tiling;
    search->incumbent = attempt->incumbent;
    search->random = attempt->seed;
    search->known = GRIDFIT_NO_GAIN;
    search->grown = GRIDFIT_TAKE(&attempt->arena, gridfit_shape *, tiling->kinds.count);
    search->used = GRIDFIT_TAKE(&attempt->arena, uint32_t, tiling->kinds.count);
    search->copies = GRIDFIT_TAKE(&attempt->arena, gridfit_scored_copy, tiling->found_capacity);
    return search->copies ? gridfit_tiling_room(tiling, &search->room) : GRIDFIT_ERROR_MEMORY;
}

static void gridfit_window_search_close(void *state) {
    const gridfit_window_search *search = (const gridfit_window_search *)state;
    for (uint32_t kind = 0; search->grown && kind < search->tiling->kinds.count; kind++) {
        gridfit_shape_free(search->grown[kind]);
    }
    gridfit_board_free(search->room);
}

static gridfit_bounds gridfit_edit_box(const gridfit_edit *edit, gridfit_placement copy) {
    return gridfit_shape_bounds(edit->search->tiling->kinds.list[copy.piece].shape, copy.pose);
}

static void gridfit_edit_lift(gridfit_edit *edit, size_t index) {
    gridfit_window_search *search = edit->search;
    const gridfit_scored_copy copy = search->copies[index];
    GRIDFIT_ASSERT((size_t)edit->lifted_count < GRIDFIT_COUNT(edit->lifted));
    search->copies[index] = search->copies[--search->count];
    search->used[copy.at.piece]--;
    edit->lifted[edit->lifted_count++] = copy;
    edit->gain -= copy.gain;
}

/* Takes the cells of a copy and of its gap from the room of the area. */
static gridfit_status gridfit_edit_paint(gridfit_edit *edit, gridfit_placement copy) {
    gridfit_tiling *tiling = edit->search->tiling;
    const int32_t gap = tiling->options.gap;
    const gridfit_bounds box = gridfit_bounds_grown(gridfit_edit_box(edit, copy), gap);
    if (gridfit_bounds_empty(gridfit_bounds_meet(box, edit->area))) {
        return GRIDFIT_OK;
    }
    gridfit_shape **grown = &edit->search->grown[copy.piece];
    if (!*grown) {
        const gridfit_shape own =
            gridfit_scratch_shape(tiling->kinds.list[copy.piece].shape, &tiling->meter);
        GRIDFIT_TRY(gridfit_shape_grow(&own, gap, grown));
    }
    const gridfit_bits bits = gridfit_shape_bits(*grown, copy.pose.orientation);
    gridfit_board_paint_bits(edit->local.room, &bits, box.top - edit->area.top,
                             box.left - edit->area.left, true);
    gridfit_meter_spend(&tiling->meter, (int64_t)gridfit_bits_size(bits.rows, bits.cols));
    return GRIDFIT_OK;
}

/* Lifts the copies near a random spot, which mostly lies on a copy. The area holds them all, and
 * has room around them for a copy of `kind`. */
static gridfit_status gridfit_edit_ruin(gridfit_edit *edit, uint32_t kind) {
    gridfit_window_search *search = edit->search;
    gridfit_tiling *tiling = search->tiling;
    const gridfit_bits *cells = &search->room->cells;
    const gridfit_bounds board = gridfit_bounds_of(0, 0, cells->rows, cells->cols);
    const gridfit_shape *shape = tiling->kinds.list[kind].shape;
    const int32_t reach = gridfit_max(shape->rows, shape->cols) + tiling->options.gap;
    uint64_t *random = &search->random;
    gridfit_bounds within = board;
    if (search->count > 0 && gridfit_roll(random, GRIDFIT_EDIT_ANYWHERE_PART) > 0) {
        const int32_t index = gridfit_roll(random, (int64_t)search->count);
        within = gridfit_edit_box(edit, search->copies[index].at);
    }
    const int32_t row = within.top + gridfit_roll(random, within.bottom - within.top);
    const int32_t col = within.left + gridfit_roll(random, within.right - within.left);
    const gridfit_bounds spot =
        gridfit_bounds_grown(gridfit_bounds_of(row, col, 1, 1), gridfit_roll(random, reach + 1));
    gridfit_bounds area = spot;
    for (size_t i = search->count; i-- > 0 && edit->lifted_count < GRIDFIT_EDIT_COPIES;) {
        const gridfit_bounds box = gridfit_edit_box(edit, search->copies[i].at);
        if (!gridfit_bounds_empty(gridfit_bounds_meet(box, spot))) {
            area = gridfit_bounds_join(area, box);
            gridfit_edit_lift(edit, i);
        }
    }
    edit->area = area = gridfit_bounds_meet(gridfit_bounds_grown(area, reach), board);
    edit->local.tiling = tiling;
    edit->local.best = &edit->window;
    edit->local.weights = *tiling->scoring.weights;
    edit->local.weights.data = gridfit_view_at(tiling->scoring.weights, area.top, area.left);
    edit->local.weights.rows = area.bottom - area.top;
    edit->local.weights.cols = area.right - area.left;
    GRIDFIT_TRY(gridfit_scratch_begin(cells, area, &tiling->meter, &edit->local.room));
    GRIDFIT_TRY(gridfit_scratch_finish(&tiling->meter, &edit->local.room));
    for (size_t i = 0; i < search->count; i++) {
        GRIDFIT_TRY(gridfit_edit_paint(edit, search->copies[i].at));
    }
    return GRIDFIT_OK;
}

/* Places a copy at the area's best window that avoids the cell `barred`, if any. A copy that cannot
 * just be added may replace the worst of its kind. Returns GRIDFIT_NO_FIT if it places none. */
static gridfit_status gridfit_edit_place(gridfit_edit *edit, uint32_t kind,
                                         const gridfit_cell *barred) {
    gridfit_window_search *search = edit->search;
    gridfit_tiling *tiling = search->tiling;
    gridfit_board *room = edit->local.room;
    uint64_t word = barred && !gridfit_bits_get(&room->cells, barred->row, barred->col);
    const gridfit_bits cell = {&word, 1, 1, 1};
    gridfit_meter_spend(&tiling->meter, GRIDFIT_WORK_AREA_SCAN);
    if (word) {
        gridfit_board_paint_bits(room, &cell, barred->row, barred->col, true);
    }
    GRIDFIT_TRY(gridfit_windows_scan(&edit->local, kind, 1, false));
    if (word) {
        gridfit_board_paint_bits(room, &cell, barred->row, barred->col, false);
    }
    if (edit->local.count == 0 || edit->placed_count == GRIDFIT_EDIT_COPIES) {
        return GRIDFIT_NO_FIT;
    }
    gridfit_scored_copy copy = {{kind, 0, edit->window.pose},
                                gridfit_windows_gain(&edit->local, 0)};
    copy.at.pose.row += edit->area.top;
    copy.at.pose.col += edit->area.left;
    const bool required = search->used[kind] < tiling->kinds.list[kind].least;
    const bool spare = search->used[kind] < gridfit_scoring_most(&tiling->scoring, kind) &&
                       search->count + (size_t)edit->placed_count < tiling->found_capacity;
    if (!spare || (!required && copy.gain <= 0)) {
        const gridfit_scored_copy *worst = &copy;
        for (size_t i = 0; i < search->count; i++) {
            if (search->copies[i].at.piece == kind && search->copies[i].gain < worst->gain) {
                worst = &search->copies[i];
            }
        }
        gridfit_meter_spend(&tiling->meter, (int64_t)search->count);
        if (worst == &copy) {
            return GRIDFIT_NO_FIT;
        }
        gridfit_edit_lift(edit, (size_t)(worst - search->copies));
    }
    search->used[kind]++;
    edit->placed[edit->placed_count++] = copy;
    edit->gain += copy.gain;
    return gridfit_edit_paint(edit, copy.at);
}

/* Places a copy for each lifted one, from any of them on, and then as many of `kind` as gain. The
 * best window would mostly be a lifted copy's again, so the first copy is barred from a random cell
 * in the box of one. Half of the time, that copy is of `kind`. */
static gridfit_status gridfit_edit_recreate(gridfit_edit *edit, uint32_t kind) {
    uint64_t *random = &edit->search->random;
    const int32_t count = edit->lifted_count;
    gridfit_status status = GRIDFIT_OK;
    if (count > 0) {
        const int32_t first = gridfit_roll(random, count);
        const gridfit_placement lifted = edit->lifted[first].at;
        const uint32_t leader = gridfit_roll(random, 2) ? kind : lifted.piece;
        const gridfit_bounds box = gridfit_edit_box(edit, lifted);
        gridfit_cell barred = {box.top - edit->area.top, box.left - edit->area.left};
        barred.row += gridfit_roll(random, box.bottom - box.top);
        barred.col += gridfit_roll(random, box.right - box.left);
        status = gridfit_edit_place(edit, leader, &barred);
        for (int32_t i = leader == lifted.piece; status >= 0 && i < count; i++) {
            status = gridfit_edit_place(edit, edit->lifted[(first + i) % count].at.piece, NULL);
        }
    }
    for (bool placed = status >= 0; placed; placed = status == GRIDFIT_OK) {
        status = gridfit_edit_place(edit, kind, NULL);
    }
    return status == GRIDFIT_NO_FIT ? GRIDFIT_OK : status;
}

/* Tries an edit. It is kept if it has all the required copies, and is forced or does not lose. */
static gridfit_status gridfit_edit_try(gridfit_window_search *search, bool forced) {
    gridfit_tiling *tiling = search->tiling;
    const uint32_t kind = (uint32_t)gridfit_roll(&search->random, tiling->kinds.count);
    gridfit_edit edit;
    GRIDFIT_ZERO(edit);
    edit.search = search;
    gridfit_meter_spend(&tiling->meter, 2 * (int64_t)search->count);
    gridfit_status status = gridfit_edit_ruin(&edit, kind);
    if (status == GRIDFIT_OK) {
        status = gridfit_edit_recreate(&edit, kind);
    }
    gridfit_board_free(edit.local.room);
    bool kept = status == GRIDFIT_OK && (forced || edit.gain >= 0);
    for (int32_t i = 0; i < edit.lifted_count; i++) {
        const uint32_t lifted = edit.lifted[i].at.piece;
        kept = kept && search->used[lifted] >= tiling->kinds.list[lifted].least;
    }
    for (int32_t i = 0; i < edit.placed_count; i++) {
        search->used[edit.placed[i].at.piece]--;
    }
    const gridfit_scored_copy *copies = kept ? edit.placed : edit.lifted;
    for (int32_t i = 0; i < (kept ? edit.placed_count : edit.lifted_count); i++) {
        GRIDFIT_ASSERT(search->count < tiling->found_capacity);
        search->used[copies[i].at.piece]++;
        search->copies[search->count++] = copies[i];
    }
    search->idle++;
    if (kept && edit.gain != 0) {
        search->gain += edit.gain;
        search->idle = 0;
    }
    return status;
}

/* Makes the incumbent the current solution. If the meter stops, that is left incomplete. */
static void gridfit_windows_load(gridfit_window_search *search,
                                 const gridfit_incumbent *incumbent) {
    gridfit_tiling *tiling = search->tiling;
    memset(search->used, 0, tiling->kinds.count * sizeof *search->used);
    for (size_t i = 0; i < incumbent->count && !tiling->meter.stopped; i++) {
        const gridfit_placement copy = incumbent->copies[i];
        const gridfit_shape *shape = tiling->kinds.list[copy.piece].shape;
        search->copies[i].at = copy;
        search->copies[i].gain = gridfit_scoring_under(&tiling->scoring, shape, copy.pose);
        search->used[copy.piece]++;
        gridfit_meter_spend(&tiling->meter, shape->area);
    }
    search->count = incumbent->count;
    search->gain = search->known = incumbent->gain;
}

static void gridfit_windows_offer(gridfit_window_search *search, gridfit_incumbent *incumbent) {
    if (search->gain > incumbent->gain) {
        for (size_t i = 0; i < search->count; i++) {
            search->tiling->found[i] = search->copies[i].at;
        }
        search->tiling->found_count = search->count;
        gridfit_incumbent_offer(incumbent);
        GRIDFIT_ASSERT(incumbent->gain == search->gain);
        search->known = incumbent->gain;
    }
}

static gridfit_status gridfit_window_search_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_window_search *search = (gridfit_window_search *)state;
    gridfit_incumbent *incumbent = search->incumbent;
    GRIDFIT_ASSERT(gridfit_incumbent_exists(incumbent));
    if (search->known < incumbent->gain) {
        gridfit_windows_load(search, incumbent);
    }
    /* The work of a scan varies with its threads, and the turns would vary with it. */
    const uint32_t threads = meter->budget.threads;
    meter->budget.threads = 1;
    gridfit_status status = GRIDFIT_OK;
    while (status == GRIDFIT_OK && search->gain < incumbent->bound &&
           gridfit_turn_lasts(meter, until)) {
        if (search->idle <= GRIDFIT_EDIT_PATIENCE * ((int64_t)search->count + 1)) {
            status = gridfit_edit_try(search, false);
        } else if (gridfit_meter_has_end(meter)) {
            gridfit_windows_offer(search, incumbent);
            gridfit_windows_load(search, incumbent);
            search->idle = 0;
            for (int32_t i = 0; i < GRIDFIT_EDIT_FORCED && status == GRIDFIT_OK && !meter->stopped;
                 i++) {
                status = gridfit_edit_try(search, true);
            }
        } else {
            status = GRIDFIT_ERROR_LIMIT;
        }
    }
    meter->budget.threads = threads;
    gridfit_windows_offer(search, incumbent);
    return status;
}

gridfit_method gridfit_window_search_method(void) {
    const gridfit_method method = {gridfit_window_search_open,  NULL,
                                   gridfit_window_search_run,   NULL,
                                   gridfit_window_search_close, false};
    return method;
}
