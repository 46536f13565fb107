/* Packing from nothing. The items are poured into a room that is open at the bottom, which needs no
 * guess at its height. The ragged end is then packed again against a floor, as high as will do. */
#include "solve/local/workspace.h"

/* Up to this many items, each may go anywhere. With more, each batch looks at a few windows for
 * holes and at one stretch of the front, which keeps the time linear. */
#define GRIDFIT_POUR_AT_ONCE 1024
#define GRIDFIT_POUR_BATCH 32
#define GRIDFIT_POUR_WINDOWS 12

static void gridfit_pour_into(gridfit_tray *tray, gridfit_bounds within, int32_t lookahead,
                              bool dig, uint32_t count) {
    gridfit_filling filling = gridfit_filling_of(within, lookahead);
    filling.pour = true;
    filling.dig = dig;
    for (int32_t col = within.left; col < within.right; col++) {
        filling.sky_sum += tray->sky[col];
    }
    gridfit_tray_fill(tray, &filling, tray->waiting, count);
}

/* The stretch of columns where the sky is highest, from a little above it to the floor. */
static gridfit_bounds gridfit_pour_front(gridfit_tray *tray, int32_t cols, int32_t longest) {
    gridfit_bounds front = tray->room;
    int64_t least = INT64_MAX;
    int64_t sum = 0;
    for (int32_t col = tray->room.left; col < tray->room.right; col++) {
        const int32_t left = col + 1 - cols;
        sum += tray->sky[col] - (left > tray->room.left ? tray->sky[left - 1] : 0);
        if (left >= tray->room.left && sum < least) {
            least = sum;
            front.left = left;
        }
    }
    gridfit_meter_spend(tray->meter, (tray->room.right - tray->room.left) / 2);
    front.right = front.left + cols;
    front.top = gridfit_max(front.top, (int32_t)(least / cols) - longest - 2 * tray->cargo->side);
    return front;
}

/* The longest side of the items that wait, in grains. */
static int32_t gridfit_pour_longest(const gridfit_tray *tray, uint32_t count) {
    int32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gridfit_shape *shape = gridfit_cargo_body(tray->cargo, tray->waiting[i])->shape;
        longest = gridfit_max(longest, gridfit_max(shape->rows, shape->cols));
    }
    return gridfit_steps(longest, tray->cargo->grain);
}

static void gridfit_pour_batches(gridfit_tray *tray, int32_t lookahead) {
    const uint32_t items = tray->cargo->items;
    const uint32_t batch = (uint32_t)gridfit_max(GRIDFIT_POUR_BATCH, 4 * lookahead);
    gridfit_bounds holes = gridfit_tray_window(tray, 0);
    for (uint32_t begin = 0; begin < items && !tray->meter->stopped; begin += batch) {
        const uint32_t end = (uint32_t)gridfit_min64(begin + batch, items);
        uint32_t count = gridfit_tray_list(tray, begin, end);
        const int32_t longest = gridfit_pour_longest(tray, count);
        const gridfit_bounds window = gridfit_tray_window(tray, longest);
        const gridfit_bounds front = gridfit_pour_front(tray, window.right - window.left, longest);
        /* The window that took the last of a batch is tried first for the next. */
        for (int32_t tries = GRIDFIT_POUR_WINDOWS; tries > 0 && count > 0; tries--) {
            gridfit_bounds above = holes;
            above.bottom = gridfit_min(holes.bottom, front.top + longest);
            gridfit_pour_into(tray, above, lookahead, false, count);
            count = gridfit_tray_list(tray, begin, end);
            holes = count ? gridfit_tray_window(tray, longest) : holes;
        }
        gridfit_pour_into(tray, front, lookahead, true, count);
    }
}

/* Packs the items that end below row `cut` again, in a room of `rows`. True if all found a place.
 */
static bool gridfit_pour_close(gridfit_tray *tray, int32_t rows, int32_t cut, int32_t lookahead) {
    const gridfit_cargo *cargo = tray->cargo;
    gridfit_tray_load(tray, rows, tray->cols, &tray->saved, cut);
    const uint32_t count = gridfit_tray_list(tray, 0, cargo->items);
    gridfit_filling filling = gridfit_filling_of(tray->room, lookahead);
    filling.within.top += gridfit_max(cut / cargo->grain - gridfit_pour_longest(tray, count), 0);
    filling.spare = tray->best.lost;
    gridfit_tray_fill(tray, &filling, tray->waiting, count);
    gridfit_tray_offer(tray);
    return tray->lost == 0;
}

/* Bisects for the highest floor, given that `rows` will do, and returns it. */
static int32_t gridfit_pour_level(gridfit_tray *tray, int32_t rows, int32_t lookahead) {
    const gridfit_cargo *cargo = tray->cargo;
    const int32_t side = cargo->side * cargo->grain;
    const int64_t least = gridfit_rules_least_rows(cargo->rules, &cargo->needs, tray->cols);
    int32_t too_few = (int32_t)gridfit_max64(rows - side, least - 1);
    const int32_t precision = gridfit_max(cargo->grain, rows / 400);
    while (rows - too_few > precision && !tray->meter->stopped) {
        const int32_t middle = too_few + (rows - too_few) / 2;
        if (gridfit_pour_close(tray, middle, middle - side * 3 / 4, lookahead)) {
            rows = middle;
        } else {
            too_few = middle;
        }
    }
    return rows;
}

int64_t gridfit_tray_pour(gridfit_tray *tray, int32_t rows, int32_t cols, int32_t lookahead) {
    const gridfit_cargo *cargo = tray->cargo;
    gridfit_tray_load(tray, rows, cols, NULL, 0);
    for (int32_t col = tray->room.left; col < tray->room.right; col++) {
        tray->sky[col] = tray->room.top;
    }
    if (cargo->items <= GRIDFIT_POUR_AT_ONCE) {
        const uint32_t count = gridfit_tray_list(tray, 0, cargo->items);
        gridfit_pour_into(tray, tray->room, lookahead, true, count);
    } else {
        gridfit_pour_batches(tray, lookahead);
    }
    gridfit_tray_offer(tray);
    if (tray->lost > 0) {
        /* The room was too short, by about the share of the items that is left. */
        const int64_t share =
            gridfit_max64((cargo->worth - tray->lost) / (cargo->worth / 1024 + 1), 1);
        return (int64_t)rows * 1024 / share;
    }
    int32_t bottom = 0;
    for (int32_t col = tray->room.left; col < tray->room.right; col++) {
        bottom = gridfit_max(bottom, tray->sky[col] - tray->room.top);
    }
    gridfit_tray_save(tray, &tray->saved);
    return gridfit_pour_level(tray, gridfit_min(bottom * cargo->grain, rows), lookahead);
}
