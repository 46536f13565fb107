/* The heuristic search, in rounds. In a round every thread pours or shakes a tray of its own; in
 * between, the calling thread takes the best draft and plans the next. Nothing passes between
 * threads during a round, so the outcome does not depend on their timing. */
#include "core/base/check.h"
#include "core/base/system.h"
#include "core/base/tasks.h"
#include "solve/local/workspace.h"
#include "solve/pack/packing.h"
#include "solve/pack/target.h"

/* The work of a fast answer: this much for each item up to a number, and at least one pour. */
#define GRIDFIT_FAST_WORK 25000
#define GRIDFIT_FAST_ITEMS 300

#define GRIDFIT_FIRST_LOOKAHEAD 3
#define GRIDFIT_MAX_REFITS 3       /* pours that only correct the width */
#define GRIDFIT_ROUND_WORK 1000000 /* of each thread in a round of shaking */
#define GRIDFIT_PATIENCE 500000    /* work for each item before the first target is given up */

typedef struct gridfit_packer {
    gridfit_tray tray;
    gridfit_target target;
    bool fresh;     /* the tray is yet to be loaded for its target */
    int64_t needed; /* rows, by its last pour */
} gridfit_packer;

typedef struct gridfit_crew {
    gridfit_packing *packing;
    gridfit_packer *packers;
    uint32_t count;
    bool improved; /* by the last round */

    int64_t area; /* that a pour is expected to take up */
    int32_t lookahead, pours;
    int64_t steps;    /* in a round of shaking */
    int64_t patience; /* work that is spent on one target */

    int64_t begun;      /* the work before the first round */
    int64_t round_work; /* of the last round */
    int64_t pour_work;  /* of the last round of pouring */
    int64_t poured, shaken, proved;
} gridfit_crew;

static bool gridfit_crew_is_fast(const gridfit_crew *crew) {
    const gridfit_budget *budget = &crew->packing->meter.budget;
    return budget->work == 0 && budget->seconds == 0;
}

/* About how much work is left. The clock has a say only when there is no work limit to repeat. */
static int64_t gridfit_crew_left(const gridfit_crew *crew) {
    const gridfit_packing *packing = crew->packing;
    const gridfit_budget *budget = &packing->meter.budget;
    const int64_t spent = gridfit_packing_spent(packing);
    const int64_t plenty = (int64_t)1 << 50;
    if (gridfit_crew_is_fast(crew)) {
        const int64_t items = gridfit_min64(packing->cargo.items + 16, GRIDFIT_FAST_ITEMS);
        return GRIDFIT_FAST_WORK * items * crew->count - (spent - crew->begun);
    }
    if (budget->work) {
        return (budget->work < (uint64_t)plenty ? (int64_t)budget->work : plenty) - spent;
    }
    const double used = gridfit_clock() - packing->meter.started + 1e-6;
    const double left = (double)spent * (budget->seconds - used) / used;
    return left < (double)plenty ? (int64_t)left : plenty;
}

static bool gridfit_crew_done(const gridfit_crew *crew) {
    return gridfit_packing_solved(crew->packing) ||
           (gridfit_crew_is_fast(crew) && gridfit_crew_left(crew) <= 0);
}

static gridfit_status gridfit_crew_round(gridfit_crew *crew, gridfit_task task) {
    gridfit_packing *packing = crew->packing;
    const int64_t before = gridfit_packing_spent(packing);
    gridfit_tasks_run(&packing->meter, crew->count, task, crew);
    const bool going = gridfit_meter_poll(&packing->meter);
    crew->round_work = gridfit_packing_spent(packing) - before + 1;
    crew->improved = false;
    /* How far each thread got when the work ran out is a matter of timing. */
    const uint64_t limit = packing->meter.budget.work;
    if (crew->count == 1 || limit == 0 || (uint64_t)gridfit_packing_spent(packing) <= limit) {
        for (uint32_t i = 0; i < crew->count; i++) {
            crew->improved |=
                gridfit_draft_keep(&packing->best, &crew->packers[i].tray.best, &packing->cargo);
        }
        gridfit_packing_publish(packing);
    }
    return going ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

static gridfit_status gridfit_packer_aim(gridfit_packer *packer, gridfit_target target,
                                         const gridfit_packing *packing) {
    packer->target = target;
    packer->fresh = true;
    gridfit_draft_copy(&packer->tray.best, &packing->best, &packing->cargo);
    return target.rows ? gridfit_tray_reserve(&packer->tray, target.rows, target.cols) : GRIDFIT_OK;
}

static void gridfit_crew_pour_task(void *context, int64_t index, uint32_t worker,
                                   gridfit_meter *meter) {
    (void)worker;
    const gridfit_crew *crew = (const gridfit_crew *)context;
    gridfit_packer *packer = &crew->packers[index];
    packer->tray.meter = meter;
    /* Where the rules fix the width, the lookahead is all that can differ between pours. */
    const bool vary = index > 0 || crew->pours > 0;
    const int32_t less = vary ? gridfit_roll(&packer->tray.random, crew->lookahead / 3 + 2) : 0;
    packer->needed = gridfit_tray_pour(&packer->tray, packer->target.rows, packer->target.cols,
                                       gridfit_max(crew->lookahead - less, 1));
}

static gridfit_status gridfit_crew_pour(gridfit_crew *crew, bool vary) {
    gridfit_packing *packing = crew->packing;
    const gridfit_rules *rules = &packing->rules;
    for (uint32_t i = 0; i < crew->count; i++) {
        uint64_t *random = vary || i > 0 ? &packing->random : NULL;
        /* A varied pour aims at a width that suits an area just under the best so far. */
        const int64_t less = random ? crew->area * gridfit_roll(random, 24) / 1024 : 0;
        const gridfit_target target =
            gridfit_target_pour(&packing->cargo, crew->area - less, random);
        GRIDFIT_TRY(gridfit_packer_aim(&crew->packers[i], target, packing));
        gridfit_meter_spend(&packing->meter,
                            16 * gridfit_min64(packing->cargo.half_perimeter, 2048));
    }
    GRIDFIT_TRY(gridfit_crew_round(crew, gridfit_crew_pour_task));
    crew->pours++;
    crew->pour_work = crew->round_work;
    crew->poured += crew->round_work;
    int64_t rows = gridfit_min64(crew->packers[0].needed, GRIDFIT_FAR);
    rows -= rules->pitch ? rows / rules->pitch * (rules->pitch - rules->room_rows) : 0;
    const int64_t area = rows * crew->packers[0].target.cols;
    crew->area = vary ? gridfit_min64(crew->area, area) : area;
    return GRIDFIT_OK;
}

/* Whether the first guess at the area was so far off that another width promises a clear gain. */
static bool gridfit_crew_misfit(const gridfit_crew *crew) {
    const gridfit_packing *packing = crew->packing;
    const gridfit_target target = gridfit_target_pour(&packing->cargo, crew->area, NULL);
    const int64_t cost = gridfit_rules_cost(&packing->rules, packing->best.container);
    return target.cols != crew->packers[0].target.cols &&
           (packing->best.lost > 0 || target.cost < cost - cost / 64);
}

/* Pours with ever more lookahead, as far as the budget has room for. The work of a pour is about
 * in proportion to its lookahead plus 8. */
static gridfit_status gridfit_crew_deepen(gridfit_crew *crew) {
    gridfit_packing *packing = crew->packing;
    GRIDFIT_TRY(gridfit_crew_pour(crew, false));
    while (crew->pours <= GRIDFIT_MAX_REFITS && !gridfit_packing_solved(packing) &&
           gridfit_crew_misfit(crew)) {
        crew->area += packing->best.lost > 0 ? crew->area / 100 * crew->pours : 0;
        GRIDFIT_TRY(gridfit_crew_pour(crew, false));
    }
    const int64_t most = gridfit_min64(packing->cargo.body_count, GRIDFIT_MAX_LOOKAHEAD);
    while (!gridfit_packing_solved(packing)) {
        const int64_t unit = crew->pour_work / (crew->lookahead + 8) + 1;
        const int64_t affordable = gridfit_crew_left(crew) * 3 / 5 / unit - 8;
        const int64_t next =
            gridfit_min64(gridfit_min64(affordable, most), (int64_t)crew->lookahead * 8);
        if (next < (int64_t)crew->lookahead * 3 / 2 + 1) {
            break;
        }
        crew->lookahead = (int32_t)next;
        GRIDFIT_TRY(gridfit_crew_pour(crew, false));
    }
    return GRIDFIT_OK;
}

static void gridfit_crew_shake_task(void *context, int64_t index, uint32_t worker,
                                    gridfit_meter *meter) {
    (void)worker;
    const gridfit_crew *crew = (const gridfit_crew *)context;
    gridfit_packer *packer = &crew->packers[index];
    gridfit_tray *tray = &packer->tray;
    tray->meter = meter;
    if (packer->target.rows == 0) {
        return;
    }
    if (packer->fresh) {
        packer->fresh = false;
        gridfit_tray_load(tray, packer->target.rows, packer->target.cols, &tray->best, GRIDFIT_FAR);
        gridfit_filling filling = gridfit_filling_of(tray->room, 1);
        gridfit_tray_fill(tray, &filling, tray->waiting,
                          gridfit_tray_list(tray, 0, tray->cargo->items));
    }
    gridfit_tray_shake(tray, crew->steps);
}

/* Shakes the best draft towards a smaller room, until that works or patience runs out. */
static gridfit_status gridfit_crew_shake(gridfit_crew *crew) {
    gridfit_packing *packing = crew->packing;
    for (uint32_t i = 0; i < crew->count; i++) {
        const gridfit_target target =
            gridfit_target_shake(&packing->cargo, &packing->best, &packing->random);
        GRIDFIT_TRY(gridfit_packer_aim(&crew->packers[i], target, packing));
    }
    const int64_t until = crew->shaken + crew->patience * crew->count;
    bool busy = true;
    while (busy && !gridfit_crew_done(crew)) {
        gridfit_meter_spend(&packing->meter, 4096);
        GRIDFIT_TRY(gridfit_crew_round(crew, gridfit_crew_shake_task));
        crew->shaken += crew->round_work + 4096;
        const int64_t steps = crew->steps * GRIDFIT_ROUND_WORK * crew->count / crew->round_work;
        crew->steps = gridfit_max64(1, gridfit_min64(steps, gridfit_min64(2 * crew->steps, 4096)));
        busy = crew->shaken < until && !(crew->improved && packing->best.lost == 0) &&
               crew->packers[0].target.rows > 0;
    }
    crew->patience += crew->shaken >= until ? crew->patience / 4 : 0;
    return GRIDFIT_OK;
}

static gridfit_status gridfit_crew_run(gridfit_crew *crew) {
    gridfit_packing *packing = crew->packing;
    GRIDFIT_TRY(gridfit_crew_deepen(crew));
    while (!gridfit_crew_done(crew)) {
        /* Fresh starts get a share of the work, and a few at once if they are cheap. */
        const int64_t left = gridfit_crew_left(crew);
        const int64_t owed = crew->shaken / 4 + gridfit_min64(left / 4, 32 * crew->pour_work);
        if (crew->poured + crew->pour_work < owed && 2 * crew->pour_work < left) {
            GRIDFIT_TRY(gridfit_crew_pour(crew, true));
        } else {
            GRIDFIT_TRY(gridfit_crew_shake(crew));
        }
        /* The exact search gets as much work as the heuristics. */
        const int64_t owed_proof = crew->poured + crew->shaken - crew->proved;
        crew->proved += owed_proof;
        GRIDFIT_TRY(gridfit_packing_prove(packing, owed_proof));
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_packing_search(gridfit_packing *packing) {
    gridfit_cargo *cargo = &packing->cargo;
    GRIDFIT_TRY(gridfit_cargo_make_stances(cargo, &packing->meter));
    gridfit_crew crew;
    GRIDFIT_ZERO(crew);
    crew.packing = packing;
    crew.count = packing->meter.budget.threads;
    crew.packers = GRIDFIT_TAKE(&cargo->arena, gridfit_packer, crew.count);
    if (!crew.packers) {
        return GRIDFIT_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < crew.count; i++) {
        gridfit_tray_open(&crew.packers[i].tray, cargo, &cargo->arena,
                          gridfit_random(&packing->random));
    }
    /* Interlocking usually wins back over half of what the boxes waste. */
    const int64_t stacked = (int64_t)packing->best.rows * packing->best.cols;
    const int64_t boxes =
        packing->best.lost || packing->rules.align == 1 ? cargo->box_area : stacked;
    crew.area = cargo->needs.area + (boxes - cargo->needs.area) / 9 * 4 + cargo->needs.area / 50;
    crew.lookahead = (int32_t)gridfit_min64(GRIDFIT_FIRST_LOOKAHEAD, cargo->items);
    crew.steps = 8;
    crew.begun = gridfit_packing_spent(packing);
    crew.patience = (int64_t)GRIDFIT_PATIENCE * cargo->items;
    const gridfit_status status =
        cargo->arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_crew_run(&crew);
    for (uint32_t i = 0; i < crew.count; i++) {
        gridfit_tray_close(&crew.packers[i].tray);
    }
    /* A board past the limits ends the search, but the draft in hand may be within them. */
    return status == GRIDFIT_ERROR_LIMIT ? GRIDFIT_OK : status;
}
