/* Finding the best spots for a body. A snug pose is hemmed in from more than one side, so only the
 * corners of the fit map are scored, and by a halo, so that a near miss counts almost as a touch.
 */
#include "core/base/check.h"
#include "core/board/fit.h"
#include "solve/local/workspace.h"

/* While pouring, what a pose loses for lying one typical side lower. */
#define GRIDFIT_GRAVITY (GRIDFIT_WHOLE / 16)

/* One orientation of a body, being scanned. */
typedef struct gridfit_scout {
    gridfit_tray *tray;
    const gridfit_filling *filling;
    gridfit_shortlist *list;
    gridfit_orientation orientation;
    gridfit_bounds size; /* of the body in cells, from (0, 0) */
    gridfit_fit fit;
    ptrdiff_t stride; /* of the map */
} gridfit_scout;

/* As gridfit_bits_shared, without the clipping that the walls make needless. */
static int64_t gridfit_tray_under(const gridfit_tray *tray, const gridfit_bits *bits, int32_t row,
                                  int32_t col) {
    const gridfit_kernels *kernels = gridfit_kernels_get();
    const gridfit_bits *cells = &tray->board->cells;
    int64_t taken = 0;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const uint64_t *low = gridfit_bits_strip(cells, (col >> 6) + strip) + row;
        const gridfit_slice under = {low, low + cells->stride, UINT64_MAX, col & 63};
        taken += kernels->shared(&under, gridfit_bits_strip(bits, strip), bits->rows);
        gridfit_meter_spend(tray->meter, 4 + bits->rows / 4);
    }
    return taken;
}

int64_t gridfit_tray_contact(const gridfit_tray *tray, const gridfit_body *body,
                             gridfit_pose pose) {
    const gridfit_stance *stance = body->stances[pose.orientation];
    const int32_t reach = tray->cargo->reach;
    return gridfit_tray_under(tray, &stance->halo, pose.row - reach, pose.col - reach) +
           tray->cargo->touch * gridfit_tray_under(tray, &stance->rim, pose.row - 1, pose.col - 1);
}

static void gridfit_shortlist_add(gridfit_shortlist *list, gridfit_spot spot) {
    if (list->count == GRIDFIT_SHORTLIST) {
        const int64_t last = list->spots[GRIDFIT_SHORTLIST - 1].score;
        list->cut = gridfit_max64(list->cut, gridfit_min64(last, spot.score));
        if (spot.score <= last) {
            return;
        }
        list->count--;
    }
    int32_t at = list->count++;
    for (; at > 0 && list->spots[at - 1].score < spot.score; at--) {
        list->spots[at] = list->spots[at - 1];
    }
    list->spots[at] = spot;
}

static void gridfit_shortlist_drop(gridfit_shortlist *list, gridfit_orientation orientation,
                                   gridfit_bounds positions) {
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        const gridfit_pose pose = list->spots[i].pose;
        if (pose.orientation != orientation ||
            !gridfit_bounds_hold(positions, pose.row, pose.col)) {
            list->spots[kept++] = list->spots[i];
        }
    }
    list->count = kept;
}

static void gridfit_scout_score(const gridfit_scout *scout, int32_t row, int32_t col) {
    gridfit_tray *tray = scout->tray;
    const gridfit_cargo *cargo = tray->cargo;
    const int32_t blink = scout->filling->blink;
    if ((blink && gridfit_roll(&tray->random, 256) < blink) ||
        gridfit_rules_straddle(cargo->rules, (row - tray->room.top) * cargo->grain,
                               scout->size.bottom)) {
        return;
    }
    const gridfit_body *body = scout->list->body;
    gridfit_spot spot = {0, {row, col, scout->orientation}};
    spot.score = gridfit_tray_contact(tray, body, spot.pose) * GRIDFIT_WHOLE / body->snug;
    if (scout->filling->pour) {
        spot.score -= ((int64_t)row + scout->fit.bits.rows / 2) * GRIDFIT_GRAVITY / cargo->side;
    }
    gridfit_shortlist_add(scout->list, spot);
}

/* The positions of a word that lie midway between two legal ones, `rows` and `cols` away. */
GRIDFIT_INLINE uint64_t gridfit_map_between(const uint64_t *word, ptrdiff_t stride, int rows,
                                            int cols) {
    const uint64_t right = word[rows] >> cols | word[rows + stride] << (64 - cols);
    const uint64_t left = word[-rows] << cols | word[-rows - stride] >> (64 - cols);
    return left & right;
}

/* The legal positions that lie between no two others nearby: the corners of the local hull. Steep
 * and shallow directions matter, since every step of a slanted edge would pass for a corner. */
static uint64_t gridfit_map_corners(const uint64_t *word, ptrdiff_t stride) {
    static const int8_t slants[][2] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 3}, {3, 2}};
    uint64_t corners = *word & ~(word[-1] & word[1]) & ~gridfit_map_between(word, stride, 0, 1);
    GRIDFIT_UNROLL
    for (size_t i = 0; i < GRIDFIT_COUNT(slants); i++) {
        if (i % 2 == 0 && !corners) {
            break;
        }
        corners &= ~gridfit_map_between(word, stride, slants[i][0], slants[i][1]) &
                   ~gridfit_map_between(word, stride, -slants[i][0], slants[i][1]);
    }
    return corners;
}

static void gridfit_scout_read_strip(const gridfit_scout *scout, int32_t strip,
                                     const uint64_t *words) {
    const gridfit_bounds positions = scout->fit.positions;
    const int32_t rows = positions.bottom - positions.top;
    for (int32_t row = 0; row < rows; row++) {
        if (!words[row] || scout->tray->meter->stopped) {
            continue;
        }
        for (uint64_t left = gridfit_map_corners(words + row, scout->stride); left;
             left &= left - 1) {
            gridfit_scout_score(scout, positions.top + row,
                                strip * GRIDFIT_STRIP + gridfit_lowest_bit(left));
        }
    }
    gridfit_meter_spend(scout->tray->meter, rows / 2);
}

/* Maps the positions, with zeros all round. A strip is read once the next one is there. */
static void gridfit_scout_run(gridfit_scout *scout) {
    const gridfit_bounds positions = scout->fit.positions;
    const int32_t rows = positions.bottom - positions.top;
    const int32_t end = gridfit_strips(positions.right);
    const size_t rim = GRIDFIT_MAP_RIM * sizeof(uint64_t);
    scout->stride = rows + 2 * GRIDFIT_MAP_RIM;
    memset(scout->tray->map, 0, (size_t)scout->stride * sizeof(uint64_t));
    uint64_t *words = scout->tray->map + GRIDFIT_MAP_RIM;
    bool pending = false;
    for (int32_t strip = positions.left / GRIDFIT_STRIP; strip < end || pending; strip++) {
        words += scout->stride;
        bool found = false;
        if (strip < end) {
            found = gridfit_fit_strip(&scout->fit, strip, positions.top, rows, words);
        } else {
            memset(words, 0, (size_t)rows * sizeof *words);
        }
        memset(words - GRIDFIT_MAP_RIM, 0, rim);
        memset(words + rows, 0, rim);
        if (pending) {
            gridfit_scout_read_strip(scout, strip - 1, words - scout->stride);
        }
        pending = found;
    }
}

/* The positions that keep the body within the filling and, to the cell, within the room. */
static gridfit_bounds gridfit_scout_positions(const gridfit_scout *scout) {
    const gridfit_tray *tray = scout->tray;
    const gridfit_filling *filling = scout->filling;
    const int32_t grain = tray->cargo->grain;
    gridfit_bounds positions = filling->within;
    positions.bottom -= scout->fit.bits.rows - 1;
    positions.right -= scout->fit.bits.cols - 1;
    if (filling->pour) {
        const int64_t level = filling->sky_sum / (filling->within.right - filling->within.left);
        /* The middle of the body may lie a third of a typical side below the sky. */
        const int64_t last = level + tray->cargo->side / 3 - scout->fit.bits.rows / 2;
        const int64_t end = gridfit_max64(last, positions.top) + 1 + scout->list->depth;
        positions.bottom = (int32_t)gridfit_min64(positions.bottom, end);
    }
    const gridfit_bounds inside = gridfit_bounds_of(
        tray->room.top, tray->room.left, (tray->rows - scout->size.bottom + grain) / grain,
        (tray->cols - scout->size.right + grain) / grain);
    return gridfit_bounds_meet(positions, inside);
}

void gridfit_tray_scan(gridfit_tray *tray, const gridfit_filling *filling, gridfit_shortlist *list,
                       const gridfit_bounds *changed) {
    if (!changed) {
        list->count = 0;
        list->cut = INT64_MIN;
    }
    gridfit_scout scout;
    scout.tray = tray;
    scout.filling = filling;
    scout.list = list;
    for (uint32_t left = list->body->allow; left && gridfit_meter_spend(tray->meter, 16);) {
        const gridfit_pose origin = {0, 0, gridfit_allow_pop(&left)};
        const gridfit_shape *coarse = list->body->stances[origin.orientation]->coarse;
        if (!gridfit_fit_open(&scout.fit, tray->board, coarse ? coarse : list->body->shape,
                              coarse ? 0 : origin.orientation, tray->meter)) {
            continue;
        }
        scout.orientation = origin.orientation;
        scout.size = gridfit_body_bounds(list->body, origin);
        scout.fit.positions = gridfit_scout_positions(&scout);
        if (changed) {
            const gridfit_bounds near = {changed->top - scout.fit.bits.rows + 1,
                                         changed->left - scout.fit.bits.cols + 1, changed->bottom,
                                         changed->right};
            gridfit_shortlist_drop(list, origin.orientation, near);
            scout.fit.positions = gridfit_bounds_meet(scout.fit.positions, near);
        }
        if (!gridfit_bounds_empty(scout.fit.positions)) {
            gridfit_scout_run(&scout);
        }
    }
}
