#include "solve/pack/scheduler.h"

#include "core/base/check.h"
#include "core/base/clock.h"
#include "core/base/tasks.h"
#include "solve/local/construct.h"
#include "solve/local/fill.h"
#include "solve/local/oriented.h"
#include "solve/local/ruin_recreate.h"
#include "solve/pack/exact.h"
#include "solve/pack/target.h"

/* The work of a fast answer: this much for each item up to a number, and at least one pour. */
#define GRIDFIT_FAST_WORK 25000
#define GRIDFIT_FAST_ITEMS 300

#define GRIDFIT_FIRST_LOOKAHEAD 3
#define GRIDFIT_MAX_REFITS 3       /* constructions that only correct the width */
#define GRIDFIT_ROUND_WORK 1000000 /* of each thread in a round of shaking */
#define GRIDFIT_PATIENCE 500000    /* work for each item before the first target is given up */

typedef struct gridfit_worker {
    gridfit_workspace workspace;
    gridfit_target target;
    bool fresh;     /* the workspace is yet to be loaded for its target */
    int64_t needed; /* rows, by its last pour */
} gridfit_worker;

typedef struct gridfit_scheduler {
    gridfit_packing *packing;
    gridfit_worker *workers;
    uint32_t count;
    bool improved; /* by the last round */

    int64_t area; /* that a pour is expected to take up */
    int32_t lookahead, constructions;
    int64_t steps;    /* in a round of shaking */
    int64_t patience; /* work that is spent on one target */

    int64_t begun;          /* the work before the first round */
    int64_t round_work;     /* of the last round */
    int64_t construct_work; /* of the last round of construction */
    int64_t constructed, recreated, proved;
} gridfit_scheduler;

static bool gridfit_scheduler_is_fast(const gridfit_scheduler *scheduler) {
    const gridfit_budget *budget = &scheduler->packing->meter.budget;
    return budget->work == 0 && budget->seconds == 0;
}

/* About how much work is left. The clock has a say only when there is no work limit to repeat. */
static int64_t gridfit_scheduler_left(const gridfit_scheduler *scheduler) {
    const gridfit_packing *packing = scheduler->packing;
    const gridfit_budget *budget = &packing->meter.budget;
    const int64_t spent = gridfit_packing_spent(packing);
    const int64_t plenty = (int64_t)1 << 50;
    if (gridfit_scheduler_is_fast(scheduler)) {
        const int64_t items = gridfit_min64(packing->instance.items + 16, GRIDFIT_FAST_ITEMS);
        return GRIDFIT_FAST_WORK * items * scheduler->count - (spent - scheduler->begun);
    }
    if (budget->work) {
        return (budget->work < (uint64_t)plenty ? (int64_t)budget->work : plenty) - spent;
    }
    const double used = gridfit_clock() - packing->meter.started + 1e-6;
    const double left = (double)spent * (budget->seconds - used) / used;
    return left < (double)plenty ? (int64_t)left : plenty;
}

static bool gridfit_scheduler_done(const gridfit_scheduler *scheduler) {
    return gridfit_packing_solved(scheduler->packing) ||
           (gridfit_scheduler_is_fast(scheduler) && gridfit_scheduler_left(scheduler) <= 0);
}

static gridfit_status gridfit_scheduler_round(gridfit_scheduler *scheduler, gridfit_task task) {
    gridfit_packing *packing = scheduler->packing;
    const int64_t before = gridfit_packing_spent(packing);
    gridfit_tasks_run(&packing->meter, scheduler->count, task, scheduler);
    const bool going = gridfit_meter_poll(&packing->meter);
    scheduler->round_work = gridfit_packing_spent(packing) - before + 1;
    scheduler->improved = false;
    /* How far each thread got when the work ran out is a matter of timing. */
    const uint64_t limit = packing->meter.budget.work;
    if (scheduler->count == 1 || limit == 0 || (uint64_t)gridfit_packing_spent(packing) <= limit) {
        for (uint32_t i = 0; i < scheduler->count; i++) {
            scheduler->improved |= gridfit_solution_keep(
                &packing->best, &scheduler->workers[i].workspace.best, &packing->instance);
        }
        gridfit_packing_publish(packing);
    }
    return going ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

static gridfit_status gridfit_worker_aim(gridfit_worker *worker, gridfit_target target,
                                         const gridfit_packing *packing) {
    worker->target = target;
    worker->fresh = true;
    gridfit_solution_copy(&worker->workspace.best, &packing->best, &packing->instance);
    return target.rows ? gridfit_workspace_reserve(&worker->workspace, target.rows, target.cols)
                       : GRIDFIT_OK;
}

static void gridfit_scheduler_construct_task(void *context, int64_t index, uint32_t thread,
                                             gridfit_meter *meter) {
    (void)thread;
    const gridfit_scheduler *scheduler = (const gridfit_scheduler *)context;
    gridfit_worker *worker = &scheduler->workers[index];
    worker->workspace.meter = meter;
    /* Where the rules fix the width, the lookahead is all that can differ between constructions. */
    const bool vary = index > 0 || scheduler->constructions > 0;
    const int32_t less =
        vary ? gridfit_roll(&worker->workspace.random, scheduler->lookahead / 3 + 2) : 0;
    worker->needed = gridfit_construct(&worker->workspace, worker->target.rows, worker->target.cols,
                                       gridfit_max(scheduler->lookahead - less, 1));
}

static gridfit_status gridfit_scheduler_construct(gridfit_scheduler *scheduler, bool vary) {
    gridfit_packing *packing = scheduler->packing;
    const gridfit_rules *rules = &packing->rules;
    for (uint32_t i = 0; i < scheduler->count; i++) {
        uint64_t *random = vary || i > 0 ? &packing->random : NULL;
        /* A varied pour aims at a width that suits an area just under the best so far. */
        const int64_t less = random ? scheduler->area * gridfit_roll(random, 24) / 1024 : 0;
        const gridfit_target target =
            gridfit_target_construct(&packing->instance, scheduler->area - less, random);
        GRIDFIT_TRY(gridfit_worker_aim(&scheduler->workers[i], target, packing));
        gridfit_meter_spend(&packing->meter,
                            16 * gridfit_min64(packing->instance.half_perimeter, 2048));
    }
    GRIDFIT_TRY(gridfit_scheduler_round(scheduler, gridfit_scheduler_construct_task));
    scheduler->constructions++;
    scheduler->construct_work = scheduler->round_work;
    scheduler->constructed += scheduler->round_work;
    int64_t rows = gridfit_min64(scheduler->workers[0].needed, GRIDFIT_FAR);
    rows -= rules->pitch ? rows / rules->pitch * (rules->pitch - rules->room_rows) : 0;
    const int64_t area = rows * scheduler->workers[0].target.cols;
    scheduler->area = vary ? gridfit_min64(scheduler->area, area) : area;
    return GRIDFIT_OK;
}

/* Whether the first guess at the area was so far off that another width promises a clear gain. */
static bool gridfit_scheduler_misfit(const gridfit_scheduler *scheduler) {
    const gridfit_packing *packing = scheduler->packing;
    const gridfit_target target =
        gridfit_target_construct(&packing->instance, scheduler->area, NULL);
    const int64_t cost = gridfit_rules_cost(&packing->rules, packing->best.container);
    return target.cols != scheduler->workers[0].target.cols &&
           (packing->best.penalty > 0 || target.cost < cost - cost / 64);
}

/* Pours with ever more lookahead, as far as the budget has room for. The work of a pour is about
 * in proportion to its lookahead plus 8. */
static gridfit_status gridfit_scheduler_deepen(gridfit_scheduler *scheduler) {
    gridfit_packing *packing = scheduler->packing;
    GRIDFIT_TRY(gridfit_scheduler_construct(scheduler, false));
    while (scheduler->constructions <= GRIDFIT_MAX_REFITS && !gridfit_packing_solved(packing) &&
           gridfit_scheduler_misfit(scheduler)) {
        scheduler->area +=
            packing->best.penalty > 0 ? scheduler->area / 100 * scheduler->constructions : 0;
        GRIDFIT_TRY(gridfit_scheduler_construct(scheduler, false));
    }
    const int64_t most = gridfit_min64(packing->instance.footprint_count, GRIDFIT_MAX_LOOKAHEAD);
    while (!gridfit_packing_solved(packing)) {
        const int64_t unit = scheduler->construct_work / (scheduler->lookahead + 8) + 1;
        const int64_t affordable = gridfit_scheduler_left(scheduler) * 3 / 5 / unit - 8;
        const int64_t next =
            gridfit_min64(gridfit_min64(affordable, most), (int64_t)scheduler->lookahead * 8);
        if (next < (int64_t)scheduler->lookahead * 3 / 2 + 1) {
            break;
        }
        scheduler->lookahead = (int32_t)next;
        GRIDFIT_TRY(gridfit_scheduler_construct(scheduler, false));
    }
    return GRIDFIT_OK;
}

static void gridfit_scheduler_ruin_task(void *context, int64_t index, uint32_t thread,
                                        gridfit_meter *meter) {
    (void)thread;
    const gridfit_scheduler *scheduler = (const gridfit_scheduler *)context;
    gridfit_worker *worker = &scheduler->workers[index];
    gridfit_workspace *workspace = &worker->workspace;
    workspace->meter = meter;
    if (worker->target.rows == 0) {
        return;
    }
    if (worker->fresh) {
        worker->fresh = false;
        gridfit_workspace_load(workspace, worker->target.rows, worker->target.cols,
                               &workspace->best, GRIDFIT_FAR);
        gridfit_filling filling = gridfit_filling_of(workspace->room, 1);
        gridfit_fill(workspace, &filling, workspace->waiting,
                     gridfit_workspace_list(workspace, 0, workspace->instance->items));
    }
    gridfit_ruin_recreate(workspace, scheduler->steps);
}

/* Shakes the best solution towards a smaller room, until that works or patience runs out. */
static gridfit_status gridfit_scheduler_ruin(gridfit_scheduler *scheduler) {
    gridfit_packing *packing = scheduler->packing;
    for (uint32_t i = 0; i < scheduler->count; i++) {
        const gridfit_target target =
            gridfit_target_shrink(&packing->instance, &packing->best, &packing->random);
        GRIDFIT_TRY(gridfit_worker_aim(&scheduler->workers[i], target, packing));
    }
    const int64_t until = scheduler->recreated + scheduler->patience * scheduler->count;
    bool busy = true;
    while (busy && !gridfit_scheduler_done(scheduler)) {
        gridfit_meter_spend(&packing->meter, 4096);
        GRIDFIT_TRY(gridfit_scheduler_round(scheduler, gridfit_scheduler_ruin_task));
        scheduler->recreated += scheduler->round_work + 4096;
        const int64_t steps =
            scheduler->steps * GRIDFIT_ROUND_WORK * scheduler->count / scheduler->round_work;
        scheduler->steps =
            gridfit_max64(1, gridfit_min64(steps, gridfit_min64(2 * scheduler->steps, 4096)));
        busy = scheduler->recreated < until &&
               !(scheduler->improved && packing->best.penalty == 0) &&
               scheduler->workers[0].target.rows > 0;
    }
    scheduler->patience += scheduler->recreated >= until ? scheduler->patience / 4 : 0;
    return GRIDFIT_OK;
}

static gridfit_status gridfit_scheduler_run(gridfit_scheduler *scheduler) {
    gridfit_packing *packing = scheduler->packing;
    GRIDFIT_TRY(gridfit_scheduler_deepen(scheduler));
    while (!gridfit_scheduler_done(scheduler)) {
        /* Fresh starts get a share of the work, and a few at once if they are cheap. */
        const int64_t left = gridfit_scheduler_left(scheduler);
        const int64_t owed =
            scheduler->recreated / 4 + gridfit_min64(left / 4, 32 * scheduler->construct_work);
        if (scheduler->constructed + scheduler->construct_work < owed &&
            2 * scheduler->construct_work < left) {
            GRIDFIT_TRY(gridfit_scheduler_construct(scheduler, true));
        } else {
            GRIDFIT_TRY(gridfit_scheduler_ruin(scheduler));
        }
        /* The exact search gets as much work as the heuristics. */
        const int64_t owed_proof =
            scheduler->constructed + scheduler->recreated - scheduler->proved;
        scheduler->proved += owed_proof;
        GRIDFIT_TRY(gridfit_packing_prove(packing, owed_proof));
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_packing_schedule(gridfit_packing *packing) {
    gridfit_instance *instance = &packing->instance;
    GRIDFIT_TRY(gridfit_instance_orient(instance, &packing->meter));
    gridfit_scheduler scheduler;
    GRIDFIT_ZERO(scheduler);
    scheduler.packing = packing;
    scheduler.count = packing->meter.budget.threads;
    scheduler.workers = GRIDFIT_TAKE(&instance->arena, gridfit_worker, scheduler.count);
    if (!scheduler.workers) {
        return GRIDFIT_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scheduler.count; i++) {
        gridfit_workspace_open(&scheduler.workers[i].workspace, instance, &instance->arena,
                               gridfit_random(&packing->random));
    }
    /* Interlocking usually wins back over half of what the boxes waste. */
    const int64_t stacked = (int64_t)packing->best.rows * packing->best.cols;
    const int64_t boxes =
        packing->best.penalty || packing->rules.align == 1 ? instance->box_area : stacked;
    scheduler.area =
        instance->needs.area + (boxes - instance->needs.area) / 9 * 4 + instance->needs.area / 50;
    scheduler.lookahead = (int32_t)gridfit_min64(GRIDFIT_FIRST_LOOKAHEAD, instance->items);
    scheduler.steps = 8;
    scheduler.begun = gridfit_packing_spent(packing);
    scheduler.patience = (int64_t)GRIDFIT_PATIENCE * instance->items;
    const gridfit_status status =
        instance->arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_scheduler_run(&scheduler);
    for (uint32_t i = 0; i < scheduler.count; i++) {
        gridfit_workspace_close(&scheduler.workers[i].workspace);
    }
    /* A board past the limits ends the search, but the solution in hand may be within them. */
    return status == GRIDFIT_ERROR_LIMIT ? GRIDFIT_OK : status;
}
