/* Ruin and recreate. Each step lifts the few items nearest a free grain, and fills their place from
 * them and from some that have none. It is judged by the worth left out and by contact, which
 * gathers scattered free space into holes that are of use; a small loss is sometimes let pass. */
#include "core/base/sort.h"
#include "solve/local/workspace.h"

#define GRIDFIT_SHAKE_FEWEST 3 /* items lifted */
#define GRIDFIT_SHAKE_LIFTED 7
#define GRIDFIT_SHAKE_GUESTS 4 /* the most items invited that had no place */
#define GRIDFIT_SHAKE_BLINK 20

/* The mean loss that is let pass is about the worth of a typical item over this. */
#define GRIDFIT_SHAKE_COLDNESS 28

typedef struct gridfit_shake {
    int32_t lifted, count;
    gridfit_keyed nearest[GRIDFIT_SHAKE_LIFTED];
    gridfit_pose before[GRIDFIT_SHAKE_LIFTED];
    uint32_t items[GRIDFIT_SHAKE_LIFTED + GRIDFIT_SHAKE_GUESTS];
    int64_t contact; /* that the lifted items had */
    gridfit_bounds within;
} gridfit_shake;

static gridfit_cell gridfit_shake_centre(gridfit_tray *tray) {
    const gridfit_bounds room = tray->room;
    gridfit_cell centre;
    int tries = 4;
    do {
        centre.row = room.top + gridfit_roll(&tray->random, room.bottom - room.top);
        centre.col = room.left + gridfit_roll(&tray->random, room.right - room.left);
    } while (--tries > 0 && gridfit_bits_get(&tray->board->cells, centre.row, centre.col));
    return centre;
}

static void gridfit_shake_find_nearest(const gridfit_tray *tray, gridfit_shake *shake,
                                       gridfit_cell centre, int32_t wanted) {
    shake->lifted = 0;
    for (uint32_t item = 0; item < tray->cargo->items; item++) {
        const gridfit_bounds box = tray->boxes[item];
        const int64_t down = box.top - centre.row + (box.bottom - centre.row);
        const int64_t across = box.left - centre.col + (box.right - centre.col);
        const gridfit_keyed entry = {(uint64_t)(down * down + across * across), item};
        const bool full = shake->lifted == wanted;
        if ((full && entry.key >= shake->nearest[wanted - 1].key) ||
            !gridfit_tray_holds(tray, item)) {
            continue;
        }
        int32_t at = full ? wanted - 1 : shake->lifted++;
        for (; at > 0 && shake->nearest[at - 1].key > entry.key; at--) {
            shake->nearest[at] = shake->nearest[at - 1];
        }
        shake->nearest[at] = entry;
    }
    gridfit_meter_spend(tray->meter, 64 + tray->cargo->items);
}

static void gridfit_shake_ruin(gridfit_tray *tray, gridfit_shake *shake) {
    const gridfit_cell centre = gridfit_shake_centre(tray);
    const int32_t more =
        gridfit_roll(&tray->random, GRIDFIT_SHAKE_LIFTED - GRIDFIT_SHAKE_FEWEST + 1);
    gridfit_shake_find_nearest(tray, shake, centre, GRIDFIT_SHAKE_FEWEST + more);
    gridfit_bounds cleared = gridfit_bounds_of(centre.row, centre.col, 1, 1);
    shake->contact = 0;
    for (int32_t i = 0; i < shake->lifted; i++) {
        const uint32_t item = shake->nearest[i].index;
        shake->before[i] = tray->poses[item];
        gridfit_tray_lift(tray, item);
        shake->contact +=
            gridfit_tray_contact(tray, gridfit_cargo_body(tray->cargo, item), shake->before[i]);
        cleared = gridfit_bounds_join(cleared, tray->boxes[item]);
    }
    shake->within =
        gridfit_bounds_meet(gridfit_bounds_grown(cleared, tray->cargo->side / 4 + 1), tray->room);
}

/* Lists the lifted items and some of the `waiting` ones, roughly from the largest down. Returns
 * the worth of the latter. */
static int64_t gridfit_shake_invite(gridfit_tray *tray, gridfit_shake *shake, uint32_t waiting) {
    gridfit_keyed order[2 * GRIDFIT_COUNT(shake->items)];
    shake->count = shake->lifted + (int32_t)gridfit_min64(waiting, GRIDFIT_SHAKE_GUESTS);
    int64_t guests = 0;
    for (int32_t i = 0; i < shake->count; i++) {
        if (i < shake->lifted) {
            order[i].index = shake->nearest[i].index;
        } else {
            uint32_t *drawn = &tray->waiting[gridfit_roll(&tray->random, waiting)];
            order[i].index = *drawn;
            *drawn = tray->waiting[--waiting];
        }
        const int64_t worth = gridfit_cargo_body(tray->cargo, order[i].index)->worth;
        order[i].key = ~(uint64_t)(worth * (64 + gridfit_roll(&tray->random, 96)));
        guests += i < shake->lifted ? 0 : worth;
    }
    gridfit_sort(order, (size_t)shake->count, order + shake->count);
    for (int32_t i = 0; i < shake->count; i++) {
        shake->items[i] = order[i].index;
    }
    return guests;
}

static void gridfit_shake_undo(gridfit_tray *tray, const gridfit_shake *shake) {
    for (int32_t i = 0; i < shake->count; i++) {
        if (gridfit_tray_holds(tray, shake->items[i])) {
            gridfit_tray_lift(tray, shake->items[i]);
        }
    }
    for (int32_t i = 0; i < shake->lifted; i++) {
        gridfit_tray_put(tray, shake->nearest[i].index, shake->before[i]);
    }
}

/* An item that was pushed out may fit a hole somewhere else. */
static void gridfit_shake_rehouse(gridfit_tray *tray, const gridfit_shake *shake) {
    for (int32_t i = 0; i < shake->lifted; i++) {
        const uint32_t item = shake->nearest[i].index;
        if (!gridfit_tray_holds(tray, item)) {
            const gridfit_bounds box = tray->boxes[item];
            const int32_t longest = gridfit_max(box.bottom - box.top, box.right - box.left);
            gridfit_filling filling = gridfit_filling_of(gridfit_tray_window(tray, longest), 1);
            gridfit_tray_fill(tray, &filling, &item, 1);
        }
    }
}

/* The loss that this step may make: exponentially distributed, as in annealing. */
static int64_t gridfit_shake_tolerance(gridfit_tray *tray, int64_t typical) {
    const int64_t draw = gridfit_rough_log(GRIDFIT_WHOLE) -
                         gridfit_rough_log(1 + gridfit_roll(&tray->random, GRIDFIT_WHOLE));
    return typical * draw / GRIDFIT_WHOLE / GRIDFIT_SHAKE_COLDNESS;
}

static void gridfit_shake_step(gridfit_tray *tray) {
    const gridfit_cargo *cargo = tray->cargo;
    const int64_t typical = cargo->worth / cargo->items;
    const int64_t lost = tray->lost;
    const uint32_t waiting = gridfit_tray_list(tray, 0, cargo->items);
    gridfit_shake shake;
    GRIDFIT_ZERO(shake);
    gridfit_shake_ruin(tray, &shake);
    const int64_t tolerance = gridfit_shake_tolerance(tray, typical);
    gridfit_filling filling = gridfit_filling_of(shake.within, 1);
    filling.blink = GRIDFIT_SHAKE_BLINK;
    filling.spare = gridfit_shake_invite(tray, &shake, waiting) + tolerance + typical / 5;
    gridfit_tray_fill(tray, &filling, shake.items, (uint32_t)shake.count);

    /* To be closed in all round counts as much as a typical item. */
    const int64_t snugger = (filling.contact - shake.contact) * 256 / (cargo->snug / cargo->items);
    const int64_t loss = tray->lost - lost - typical * snugger / 256;
    if (tray->lost > 0 && loss > tolerance) {
        gridfit_shake_undo(tray, &shake);
    } else {
        gridfit_shake_rehouse(tray, &shake);
    }
}

void gridfit_tray_shake(gridfit_tray *tray, int64_t steps) {
    for (; steps > 0 && tray->lost > 0 && !tray->meter->stopped; steps--) {
        gridfit_shake_step(tray);
        if (tray->lost < tray->best.lost) {
            gridfit_tray_offer(tray);
        }
    }
    if (tray->lost == 0) {
        gridfit_tray_offer(tray);
    }
}
