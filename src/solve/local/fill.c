/* Greedy filling. The next few bodies each keep a shortlist of spots; the best of all is taken, and
 * the lists are renewed only around it. */
#include "solve/local/workspace.h"

/* What a body gains in the contest for having a box of twice the area. Small ones fit well nearly
 * anywhere, and are needed for the holes at the end. */
#define GRIDFIT_SIZE_BONUS 15 /* percent */

gridfit_filling gridfit_filling_of(gridfit_bounds within, int32_t lookahead) {
    const gridfit_filling filling = {within, lookahead, 0, INT64_MAX, false, false, 0, 0};
    return filling;
}

/* Brings a list up to date. False if its copies have no spot, and are given up. */
static bool gridfit_fill_renew(gridfit_tray *tray, gridfit_filling *filling,
                               gridfit_shortlist *list, const gridfit_bounds *changed) {
    gridfit_tray_scan(tray, filling, list, changed);
    /* A spot that was cut may now be the best, and pouring has since uncovered new rows. */
    const int64_t best = list->count ? list->spots[0].score : INT64_MIN;
    if (changed && (best < list->cut || (list->count == 0 && filling->dig))) {
        gridfit_tray_scan(tray, filling, list, NULL);
    }
    while (list->count == 0 && filling->dig && list->depth < filling->within.bottom) {
        list->depth += list->depth / 2 + tray->cargo->side / 2 + 1;
        gridfit_tray_scan(tray, filling, list, NULL);
    }
    if (list->count == 0) {
        filling->spare -= list->body->worth * (list->end - list->items);
    }
    return list->count > 0;
}

static int32_t gridfit_fill_choose(const gridfit_shortlist *lists, int32_t count) {
    int32_t best = 0;
    int64_t best_score = INT64_MIN;
    for (int32_t i = 0; i < count; i++) {
        const int64_t size = gridfit_rough_log(gridfit_body_box_area(lists[i].body));
        const int64_t score = lists[i].spots[0].score + size * GRIDFIT_SIZE_BONUS / 100;
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best;
}

/* Places the next copy of a list at its best spot, and returns its box. */
static gridfit_bounds gridfit_fill_place(gridfit_tray *tray, gridfit_filling *filling,
                                         gridfit_shortlist *list) {
    const uint32_t item = *list->items++;
    filling->contact += gridfit_tray_contact(tray, list->body, list->spots[0].pose);
    gridfit_tray_put(tray, item, list->spots[0].pose);
    const gridfit_bounds box = tray->boxes[item];
    for (int32_t col = box.left; filling->pour && col < box.right; col++) {
        filling->sky_sum += gridfit_max(box.bottom - tray->sky[col], 0);
        tray->sky[col] = gridfit_max(tray->sky[col], box.bottom);
    }
    return box;
}

/* Starts a list for the copies of one body at the head of some items. */
static void gridfit_fill_enlist(const gridfit_cargo *cargo, gridfit_shortlist *list,
                                const uint32_t *items, const uint32_t *end) {
    list->body = gridfit_cargo_body(cargo, *items);
    list->depth = 0;
    list->items = list->end = items;
    while (list->end < end && gridfit_cargo_body(cargo, *list->end) == list->body) {
        list->end++;
    }
}

void gridfit_tray_fill(gridfit_tray *tray, gridfit_filling *filling, const uint32_t *items,
                       uint32_t count) {
    const uint32_t *end = items + count;
    gridfit_shortlist *lists = tray->shortlists;
    int32_t active = 0;
    while ((active > 0 || items < end) && filling->spare >= 0 && !tray->meter->stopped) {
        if (active < filling->lookahead && items < end) {
            gridfit_fill_enlist(tray->cargo, &lists[active], items, end);
            items = lists[active].end;
            active += gridfit_fill_renew(tray, filling, &lists[active], NULL);
            continue;
        }
        gridfit_shortlist *chosen = &lists[gridfit_fill_choose(lists, active)];
        const gridfit_bounds changed =
            gridfit_bounds_grown(gridfit_fill_place(tray, filling, chosen), 1);
        for (int32_t i = 0; i < active;) {
            if (lists[i].items < lists[i].end &&
                gridfit_fill_renew(tray, filling, &lists[i], &changed)) {
                i++;
            } else {
                lists[i] = lists[--active];
            }
        }
    }
}
