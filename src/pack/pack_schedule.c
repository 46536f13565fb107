/* The packer's schedule, which shares the work among construction, ruin and recreate, and the
 * proof. gridfit_rounds_search, near the end, is the whole policy.
 *
 * The search runs in rounds. In a round, each worker has a thread, a workspace and a target, which
 * is the room that it tries to fill. After the round the calling thread takes the best solution.
 * Nothing passes between threads during a round, so the outcome does not depend on their timing. */
#include "pack/pack.h"

#include "core/base/check.h"
#include "pack/local/lattice.h"
#include "pack/skyline.h"
#include "pack/target.h"

typedef struct gridfit_worker {
    gridfit_workspace workspace;
    gridfit_skyline *skyline; /* NULL unless the items are rectangles */
    gridfit_target target;
    bool loaded;    /* the workspace has been set up for the target */
    int64_t needed; /* the rows that its last construction needed */
} gridfit_worker;

typedef struct gridfit_rounds {
    gridfit_packing *packing;
    gridfit_worker *workers;
    uint32_t count;

    int32_t lookahead;     /* for the next construction */
    bool on_lattices;      /* likewise */
    int32_t constructions; /* the rounds of construction so far */
    int64_t area;          /* what a construction is expected to take up */
    int64_t saving;        /* a smaller room saves 1 / this of the area */
    bool ended;            /* no further round can run */
    bool improved;         /* the last round found a better solution */

    /* The rest are amounts of work. */
    int64_t uncounted;                      /* what the fast answer is not charged for */
    int64_t last_round, last_construction;  /* each is at least 1 */
    int64_t patience;                       /* what a worker may spend on one target */
    int64_t constructed, recreated, proved; /* what each method has had in all */
    int64_t sequenced;                      /* and the skyline's search over sequences */
} gridfit_rounds;

/* A smaller room saves 1 / PART of the best area. Smaller steps succeed more often, but each costs
 * a reload of the workspace. A few items move in larger steps at first: they save 1 / PER_ITEM of
 * an item, and half as much after each failure. */
#define GRIDFIT_SHRINK_AREA_PART 1000
#define GRIDFIT_SHRINK_PER_ITEM 3

/* Gives a worker a target, and the best solution so far. */
static gridfit_status gridfit_worker_assign(gridfit_worker *worker, gridfit_target target,
                                            gridfit_packing *packing) {
    GRIDFIT_TRY(gridfit_instance_orient(&packing->instance, &packing->meter));
    worker->target = target;
    worker->loaded = false;
    gridfit_solution_copy(&worker->workspace.best, &packing->best, &packing->instance);
    if (target.rows == 0) {
        return GRIDFIT_OK;
    }
    return gridfit_workspace_reserve(&worker->workspace, target.rows, target.cols);
}

/* Runs a task once for each worker, and keeps the best of their solutions. */
static gridfit_status gridfit_rounds_run(gridfit_rounds *rounds, gridfit_task task) {
    gridfit_packing *packing = rounds->packing;
    const int64_t before = gridfit_meter_total(&packing->meter);
    gridfit_tasks_run(&packing->meter, rounds->count, task, rounds);
    const bool going = gridfit_meter_poll(&packing->meter);
    rounds->last_round = gridfit_meter_total(&packing->meter) - before + 1;
    rounds->improved = false;
    /* If the work ran out, how far each thread got depends on timing, so the round is dropped. */
    if (rounds->count == 1 || gridfit_packing_affords(packing, 0)) {
        for (uint32_t i = 0; i < rounds->count; i++) {
            const gridfit_solution *found = &rounds->workers[i].workspace.best;
            rounds->improved |= gridfit_solution_keep(&packing->best, found, &packing->instance);
        }
        gridfit_packing_publish(packing);
    }
    return going ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

/* A fast answer gives each thread so much work an item. It counts EXTRA items, so that tiny cases
 * get a real search, and at most ITEMS, so that large ones stay fast after the first
 * construction. */
#define GRIDFIT_FAST_WORK 25000
#define GRIDFIT_FAST_EXTRA_ITEMS 16
#define GRIDFIT_FAST_ITEMS 300

/* A small set of masks gains most from more work. It gets so much for each two items, up to MOST,
 * and past ITEMS ever less, since construction then does better. With turns it gets twice that. */
#define GRIDFIT_SMALL_PAIR_WORK 25000
#define GRIDFIT_SMALL_MOST_WORK 7500000
#define GRIDFIT_SMALL_ITEMS 40

/* Rectangles get so much each, up to so much in all. More would delay the proof of a few. */
#define GRIDFIT_SMALL_BOX_WORK 80000
#define GRIDFIT_SMALL_BOXES_WORK 3000000

static int64_t gridfit_instance_small_work(const gridfit_instance *instance) {
    const int64_t items = instance->items;
    if (gridfit_instance_is_boxes(instance)) {
        return gridfit_min64(GRIDFIT_SMALL_BOX_WORK * items, GRIDFIT_SMALL_BOXES_WORK);
    }
    const int64_t most = (int64_t)GRIDFIT_SMALL_MOST_WORK * GRIDFIT_SMALL_ITEMS /
                         gridfit_max64(items, GRIDFIT_SMALL_ITEMS);
    return gridfit_min64(GRIDFIT_SMALL_PAIR_WORK * items * items, most) *
           (instance->turning ? 2 : 1);
}

/* About how much work is left. Every search begins with the fast answer, so that a budget can only
 * improve on it; the rules are `settled` after that. The clock counts only if no work is set. */
static int64_t gridfit_rounds_left(const gridfit_rounds *rounds) {
    const gridfit_packing *packing = rounds->packing;
    const gridfit_budget *budget = &packing->meter.budget;
    const int64_t spent = gridfit_meter_total(&packing->meter);
    const int64_t plenty = (int64_t)1 << 50; /* and yet safe to multiply */
    if (!packing->rules.settled) {
        const int64_t items =
            gridfit_min64(packing->instance.items + GRIDFIT_FAST_EXTRA_ITEMS, GRIDFIT_FAST_ITEMS);
        const int64_t small = gridfit_instance_small_work(&packing->instance);
        const int64_t work = gridfit_max64(GRIDFIT_FAST_WORK * items, small);
        return work * rounds->count - (spent - rounds->uncounted);
    }
    if (budget->work) {
        return (budget->work < (uint64_t)plenty ? (int64_t)budget->work : plenty) - spent;
    }
    const double used = gridfit_clock() - packing->meter.started + 1e-6; /* never 0 */
    const double left = (double)spent * (budget->seconds - used) / used;
    return left < (double)plenty ? (int64_t)left : plenty;
}

static bool gridfit_rounds_done(const gridfit_rounds *rounds) {
    return gridfit_packing_solved(rounds->packing) ||
           (!rounds->packing->rules.settled && gridfit_rounds_left(rounds) <= 0);
}

/* A varied construction drops up to about 1 / this of its lookahead. More makes layouts worse. */
#define GRIDFIT_VARY_LOOKAHEAD_PART 3

static void gridfit_worker_construct(void *context, int64_t index, uint32_t thread,
                                     gridfit_meter *meter) {
    (void)thread;
    const gridfit_rounds *rounds = (const gridfit_rounds *)context;
    gridfit_worker *worker = &rounds->workers[index];
    gridfit_workspace *workspace = &worker->workspace;
    workspace->meter = meter;
    /* Where the rules fix the width, the lookahead is all that can differ between constructions. */
    int32_t lookahead = rounds->lookahead;
    if (index > 0 || rounds->constructions > 0) {
        lookahead -= gridfit_roll(&workspace->random, lookahead / GRIDFIT_VARY_LOOKAHEAD_PART + 2);
        lookahead = gridfit_max(lookahead, gridfit_min(rounds->lookahead, 1));
    }
    gridfit_construct_begin(workspace, worker->target.rows, worker->target.cols);
    if (rounds->on_lattices) {
        gridfit_construct_on_lattices(workspace, lookahead, index > 0 || rounds->recreated > 0);
    } else {
        gridfit_construct_items(workspace, 0, workspace->instance->items, lookahead);
    }
    worker->needed = gridfit_construct_finish(workspace, lookahead);
}

/* A varied construction is of use only if it beats the best area, so it chooses its width for an
 * area that is smaller by up to STEPS / SCALE. */
#define GRIDFIT_VARY_AREA_STEPS 24
#define GRIDFIT_VARY_AREA_SCALE 1024

/* Comparing a width costs so much work. The steps grow, so at most so many widths are charged. */
#define GRIDFIT_WORK_TARGET_WIDTH 16
#define GRIDFIT_WORK_TARGET_WIDTHS 2048

/* Runs a round in which each worker constructs a solution, at a width that suits the expected area.
 * All but the first vary that width at random, and in a restart the first does too. */
static gridfit_status gridfit_rounds_construct(gridfit_rounds *rounds, bool restart) {
    gridfit_packing *packing = rounds->packing;
    const gridfit_instance *instance = &packing->instance;
    const int64_t widths = gridfit_min64(instance->half_perimeter, GRIDFIT_WORK_TARGET_WIDTHS);
    for (uint32_t i = 0; i < rounds->count; i++) {
        int64_t area = rounds->area;
        uint64_t *random = NULL;
        if (restart || i > 0) {
            random = &packing->random;
            area -= area * gridfit_roll(random, GRIDFIT_VARY_AREA_STEPS) / GRIDFIT_VARY_AREA_SCALE;
        }
        const gridfit_target target = gridfit_target_construct(instance, area, random);
        GRIDFIT_TRY(gridfit_worker_assign(&rounds->workers[i], target, packing));
        gridfit_meter_spend(&packing->meter, GRIDFIT_WORK_TARGET_WIDTH * widths);
    }
    GRIDFIT_TRY(gridfit_rounds_run(rounds, gridfit_worker_construct));
    rounds->constructions++;
    rounds->last_construction = rounds->last_round;
    rounds->constructed += rounds->last_round;

    /* The area that the first worker needed, less the walls between pages, is expected from now on.
     * A restart is random, so it counts only if it did well. */
    const gridfit_rules *rules = &packing->rules;
    int64_t rows = gridfit_min64(rounds->workers[0].needed, GRIDFIT_FAR);
    if (rules->pitch) {
        rows -= rows / rules->pitch * (rules->pitch - rules->room_rows);
    }
    if (!restart || rows * rounds->workers[0].target.cols < rounds->area) {
        rounds->area = rows * rounds->workers[0].target.cols;
    }
    return GRIDFIT_OK;
}

/* The search for lattices gets the work of the first construction, and this much more. */
#define GRIDFIT_LATTICE_WORK 1000000

/* If some pieces have many copies, this constructs on their lattices, and later constructions do so
 * too if that was better. The fast answer is not charged for it. */
static gridfit_status gridfit_rounds_try_lattices(gridfit_rounds *rounds) {
    gridfit_packing *packing = rounds->packing;
    if (gridfit_instance_is_boxes(&packing->instance) || gridfit_packing_solved(packing)) {
        return GRIDFIT_OK;
    }
    const int64_t before = gridfit_meter_total(&packing->meter);
    const int64_t area = rounds->area;
    const int64_t work = rounds->last_construction / rounds->count + GRIDFIT_LATTICE_WORK;
    gridfit_status status =
        gridfit_instance_find_lattices(&packing->instance, work, &packing->meter);
    if (status == GRIDFIT_OK) {
        rounds->on_lattices = true;
        status = gridfit_rounds_construct(rounds, false);
        rounds->on_lattices = rounds->area < area;
        rounds->area = gridfit_min64(rounds->area, area);
    }
    rounds->uncounted += gridfit_meter_total(&packing->meter) - before;
    return status == GRIDFIT_NO_FIT ? GRIDFIT_OK : status;
}

/* The width is corrected within the first so many constructions, if that promises to save 1 / PART
 * of the cost. Under a limit on the rows or the aspect, it can save over a tenth. */
#define GRIDFIT_CORRECTION_ROUNDS 3
#define GRIDFIT_CORRECTION_GAIN_PART 64

/* While items are left out, the expected area grows by 1 / this for each construction so far. More
 * reaches a complete layout sooner, but a looser one. */
#define GRIDFIT_CORRECTION_GROWTH_PART 100

/* The first width came from a guess at the area. This constructs again for as long as the area that
 * was measured calls for another width, which is clearly cheaper or may hold what was left out. */
static gridfit_status gridfit_rounds_correct_width(gridfit_rounds *rounds) {
    const gridfit_packing *packing = rounds->packing;
    while (rounds->constructions <= GRIDFIT_CORRECTION_ROUNDS && !gridfit_packing_solved(packing)) {
        const gridfit_target next =
            gridfit_target_construct(&packing->instance, rounds->area, NULL);
        const int64_t cost = gridfit_rules_cost(&packing->rules, packing->best.container);
        if (next.cols == rounds->workers[0].target.cols) {
            break;
        }
        if (packing->best.penalty > 0) {
            rounds->area += rounds->area / GRIDFIT_CORRECTION_GROWTH_PART * rounds->constructions;
        } else if (next.cost >= cost - cost / GRIDFIT_CORRECTION_GAIN_PART) {
            break;
        }
        GRIDFIT_TRY(gridfit_rounds_construct(rounds, false));
    }
    return GRIDFIT_OK;
}

/* If a few items take 1 / PART more area than was guessed, they are constructed in so many other
 * orders, within so much work. Each is another chance that the large ones nest. */
#define GRIDFIT_REORDER_EXCESS_PART 8
#define GRIDFIT_REORDERS 32
#define GRIDFIT_REORDER_WORK 3000000

/* If a few items came out far above the guess, a large one must have missed its place, such as a
 * frame that came after what it could have held. The fast answer starts its work afresh after. */
static gridfit_status gridfit_rounds_reorder(gridfit_rounds *rounds, int64_t guess) {
    const gridfit_packing *packing = rounds->packing;
    const int64_t area = (int64_t)packing->best.rows * packing->best.cols;
    if (packing->instance.items > GRIDFIT_SHUFFLE_ITEMS || packing->instance.footprint_count == 1 ||
        area <= guess + guess / GRIDFIT_REORDER_EXCESS_PART) {
        return GRIDFIT_OK;
    }
    const int32_t lookahead = rounds->lookahead;
    rounds->area = guess;
    rounds->lookahead = GRIDFIT_SHUFFLED;
    for (int32_t i = 0; i < GRIDFIT_REORDERS && !gridfit_packing_solved(packing) &&
                        rounds->constructed < (int64_t)GRIDFIT_REORDER_WORK * rounds->count;
         i++) {
        GRIDFIT_TRY(gridfit_rounds_construct(rounds, true));
    }
    rounds->lookahead = lookahead;
    rounds->uncounted = gridfit_meter_total(&packing->meter);
    return GRIDFIT_OK;
}

/* The work of a construction is taken to be in proportion to its lookahead plus this. */
#define GRIDFIT_LOOKAHEAD_OVERHEAD 8

/* A deeper construction may be expected to take this percent of the work that is left. The rest
 * allows for a wrong estimate, since one that is cut short is wasted. */
#define GRIDFIT_DEEPEN_BUDGET_PERCENT 60

/* The next lookahead is over this percent of the last, or it would change little, and at most so
 * many times the last, or the estimate of its work would be unsafe. */
#define GRIDFIT_DEEPEN_LEAST_PERCENT 150
#define GRIDFIT_DEEPEN_MOST_TIMES 8

/* Constructs with ever more lookahead, for as long as the work that is left affords it. */
static gridfit_status gridfit_rounds_deepen(gridfit_rounds *rounds) {
    const gridfit_packing *packing = rounds->packing;
    const int64_t useful = gridfit_min64(packing->instance.footprint_count, GRIDFIT_MAX_LOOKAHEAD);
    while (!gridfit_packing_solved(packing)) {
        const int64_t last = rounds->lookahead;
        const int64_t unit = rounds->last_construction / (last + GRIDFIT_LOOKAHEAD_OVERHEAD) + 1;
        const int64_t work = gridfit_rounds_left(rounds) * GRIDFIT_DEEPEN_BUDGET_PERCENT / 100;
        const int64_t most = gridfit_min64(useful, last * GRIDFIT_DEEPEN_MOST_TIMES);
        const int64_t next = gridfit_min64(work / unit - GRIDFIT_LOOKAHEAD_OVERHEAD, most);
        if (next <= last * GRIDFIT_DEEPEN_LEAST_PERCENT / 100) {
            break;
        }
        rounds->lookahead = (int32_t)next;
        GRIDFIT_TRY(gridfit_rounds_construct(rounds, false));
    }
    return GRIDFIT_OK;
}

/* When a thread's turn in a round ends, for a method that has `had` so much work on all threads. It
 * gets its share of that and `first` more, up to `most`. Longer rounds start threads less often,
 * and shorter ones share a success sooner, and let the proof of a tiny case begin. */
static int64_t gridfit_rounds_until(const gridfit_rounds *rounds, const gridfit_meter *meter,
                                    int64_t had, int64_t first, int64_t most) {
    return gridfit_meter_spent(meter) + gridfit_min64(first + had / rounds->count, most);
}

#define GRIDFIT_RECREATE_FIRST_WORK 16384
#define GRIDFIT_RECREATE_MOST_WORK 1000000
#define GRIDFIT_SEQUENCE_FIRST_WORK 4096
#define GRIDFIT_SEQUENCE_MOST_WORK 250000

/* Only a room that holds every item is of use, so the search can afford a high temperature. */
#define GRIDFIT_SHRINK_TEMPERATURE_PART 14

static void gridfit_worker_recreate(void *context, int64_t index, uint32_t thread,
                                    gridfit_meter *meter) {
    (void)thread;
    const gridfit_rounds *rounds = (const gridfit_rounds *)context;
    gridfit_worker *worker = &rounds->workers[index];
    gridfit_workspace *workspace = &worker->workspace;
    workspace->meter = meter;
    if (worker->target.rows == 0) {
        return;
    }
    if (!worker->loaded) {
        worker->loaded = true;
        gridfit_workspace_load(workspace, worker->target.rows, worker->target.cols,
                               &workspace->best, GRIDFIT_FAR);
        gridfit_filling filling = gridfit_filling_of(workspace->room, 1);
        gridfit_fill(workspace, &filling, workspace->waiting,
                     gridfit_workspace_list(workspace, 0, workspace->instance->items));
    }
    const int64_t until = gridfit_rounds_until(
        rounds, meter, rounds->recreated, GRIDFIT_RECREATE_FIRST_WORK, GRIDFIT_RECREATE_MOST_WORK);
    do {
        gridfit_ruin_recreate(workspace, GRIDFIT_SHRINK_TEMPERATURE_PART);
    } while (workspace->penalty > 0 && gridfit_turn_lasts(meter, until));
}

/* A round itself costs this much work, so that one with nothing to do still uses up the budget. */
#define GRIDFIT_WORK_PER_ROUND 4096

/* A smaller room is given up after so much work for each item, which then grows by 1 / PART. More
 * fills harder rooms, and wastes more on impossible ones. A larger step gets less. */
#define GRIDFIT_PATIENCE 500000
#define GRIDFIT_PATIENCE_GROWTH_PART 4

/* Moves the best solution into a slightly smaller room, and runs rounds of ruin and recreate until
 * the items that fell out have a place again, or the patience is used up. */
static gridfit_status gridfit_rounds_shrink(gridfit_rounds *rounds) {
    gridfit_packing *packing = rounds->packing;
    for (uint32_t i = 0; i < rounds->count; i++) {
        const gridfit_target target = gridfit_target_shrink(&packing->instance, &packing->best,
                                                            rounds->saving, &packing->random);
        GRIDFIT_TRY(gridfit_worker_assign(&rounds->workers[i], target, packing));
    }
    const int64_t patience = rounds->patience / GRIDFIT_SHRINK_AREA_PART * rounds->saving;
    const int64_t until = rounds->recreated + patience * rounds->count;
    while (!gridfit_rounds_done(rounds)) {
        gridfit_meter_spend(&packing->meter, GRIDFIT_WORK_PER_ROUND);
        GRIDFIT_TRY(gridfit_rounds_run(rounds, gridfit_worker_recreate));
        rounds->recreated += rounds->last_round + GRIDFIT_WORK_PER_ROUND;
        if (rounds->recreated >= until && rounds->saving == GRIDFIT_SHRINK_AREA_PART) {
            rounds->patience += rounds->patience / GRIDFIT_PATIENCE_GROWTH_PART;
        }
        if (rounds->recreated >= until || rounds->workers[0].target.rows == 0) {
            rounds->saving = gridfit_min64(2 * rounds->saving, GRIDFIT_SHRINK_AREA_PART);
            break;
        }
        if (rounds->improved && packing->best.penalty == 0) {
            break;
        }
    }
    return GRIDFIT_OK;
}

/* The search over sequences draws its widths within 1 / 2^k of the best one, for a random k from 1
 * up to this. It moves every item anyway, so a distant width costs it nothing. */
#define GRIDFIT_SEQUENCE_COLS_SHIFT 6

static void gridfit_worker_sequence(void *context, int64_t index, uint32_t thread,
                                    gridfit_meter *meter) {
    (void)thread;
    const gridfit_rounds *rounds = (const gridfit_rounds *)context;
    const gridfit_packing *packing = rounds->packing;
    gridfit_worker *worker = &rounds->workers[index];
    gridfit_solution *best = &worker->workspace.best;
    uint64_t *random = &worker->workspace.random;
    const int64_t until = gridfit_rounds_until(
        rounds, meter, rounds->sequenced, GRIDFIT_SEQUENCE_FIRST_WORK, GRIDFIT_SEQUENCE_MOST_WORK);
    gridfit_solution_copy(best, &packing->best, &packing->instance);
    while (gridfit_turn_lasts(meter, until) &&
           (best->penalty > 0 || best->container.area > packing->bound)) {
        if (gridfit_skyline_step(worker->skyline, meter, best)) {
            continue;
        }
        gridfit_solution around = *best;
        const int32_t span = best->cols >> (1 + gridfit_roll(random, GRIDFIT_SEQUENCE_COLS_SHIFT));
        around.cols += gridfit_roll(random, 2 * (int64_t)span + 1) - span;
        around.cols = gridfit_min(around.cols, packing->rules.room_cols);
        const gridfit_target target =
            gridfit_target_shrink(&packing->instance, &around, GRIDFIT_SHRINK_AREA_PART, random);
        if (target.rows > 0) {
            gridfit_skyline_aim(worker->skyline, target.rows, target.cols);
        } else {
            gridfit_meter_spend(meter, GRIDFIT_WORK_PER_ROUND);
        }
    }
}

/* For rectangles, the search over sequences has so many times the work of the other heuristics. It
 * has its share of their next turn beforehand, and so makes the fast answer alone. */
#define GRIDFIT_SEQUENCE_SHARE 4

static bool gridfit_rounds_owe_sequences(const gridfit_rounds *rounds) {
    const int64_t others =
        rounds->constructed + rounds->recreated + rounds->patience * rounds->count;
    return rounds->workers[0].skyline && rounds->sequenced < GRIDFIT_SEQUENCE_SHARE * others;
}

/* Restarts escape a bad start but lose what was refined, so they get 1 / this of the work. */
#define GRIDFIT_RESTART_SHARE_PART 4

/* Up to so many restarts come first, within 1 / PART of the work that is left. Where they are
 * cheap, it pays to refine the best of several. */
#define GRIDFIT_RESTART_EARLY 32
#define GRIDFIT_RESTART_EARLY_PART 4

/* A restart needs this many times its work to be left, so that it can finish and be refined. */
#define GRIDFIT_RESTART_RESERVE 2

/* Each turn goes to the sequences or to a restart, if those are behind their share, or else to an
 * attempt at a smaller room. The proof then gets work in step with all, since it may be the one to
 * finish. */
static gridfit_status gridfit_rounds_improve(gridfit_rounds *rounds) {
    if (!rounds->workers[0].skyline) {
        GRIDFIT_TRY(gridfit_rounds_deepen(rounds));
    }
    while (!gridfit_rounds_done(rounds)) {
        const int64_t left = gridfit_rounds_left(rounds);
        const int64_t work = rounds->last_construction;
        const int64_t share =
            rounds->recreated / GRIDFIT_RESTART_SHARE_PART +
            gridfit_min64(left / GRIDFIT_RESTART_EARLY_PART, GRIDFIT_RESTART_EARLY * work);
        if (gridfit_rounds_owe_sequences(rounds)) {
            GRIDFIT_TRY(gridfit_rounds_run(rounds, gridfit_worker_sequence));
            rounds->sequenced += rounds->last_round;
        } else if (rounds->constructed + work < share && GRIDFIT_RESTART_RESERVE * work < left) {
            GRIDFIT_TRY(gridfit_rounds_construct(rounds, true));
        } else {
            GRIDFIT_TRY(gridfit_rounds_shrink(rounds));
        }
        const int64_t owed =
            rounds->constructed + rounds->recreated + rounds->sequenced - rounds->proved;
        rounds->proved += owed;
        GRIDFIT_TRY(gridfit_packing_prove(rounds->packing, owed));
    }
    return GRIDFIT_OK;
}

/* Interlocking usually saves over half of what the bounding boxes waste, so the first guess at the
 * area includes so many ninths of that waste, and 1 / PART more for the uneven last rows. */
#define GRIDFIT_GUESS_WASTE_NINTHS 4
#define GRIDFIT_GUESS_SLACK_PART 50

/* Makes the fast answer. */
static gridfit_status gridfit_rounds_search(gridfit_rounds *rounds) {
    gridfit_packing *packing = rounds->packing;
    const int64_t own = packing->instance.needs.area;
    int64_t boxes = packing->instance.box_area;
    /* With alignment, the skyline's solution is a better measure of what the boxes take up. */
    if (packing->rules.align > 1 && packing->best.penalty == 0) {
        boxes = (int64_t)packing->best.rows * packing->best.cols;
    }
    const int64_t guess = rounds->area =
        own + (boxes - own) / 9 * GRIDFIT_GUESS_WASTE_NINTHS + own / GRIDFIT_GUESS_SLACK_PART;

    /* For rectangles, a construction is of use only while some are left out. */
    if (!rounds->workers[0].skyline || packing->best.penalty > 0) {
        GRIDFIT_TRY(gridfit_rounds_construct(rounds, false));
        GRIDFIT_TRY(gridfit_rounds_try_lattices(rounds));
        GRIDFIT_TRY(gridfit_rounds_correct_width(rounds));
        GRIDFIT_TRY(gridfit_rounds_reorder(rounds, guess));
    }
    GRIDFIT_TRY(gridfit_rounds_improve(rounds));
    return gridfit_packing_first_fit(packing);
}

/* The first construction has little lookahead, as it measures area and work for the rest. */
#define GRIDFIT_FIRST_LOOKAHEAD 3

gridfit_status gridfit_packing_schedule(gridfit_packing *packing) {
    gridfit_instance *instance = &packing->instance;
    const bool boxes = gridfit_instance_is_boxes(instance);
    if (gridfit_packing_is_long(packing) && (!boxes || packing->best.penalty > 0)) {
        packing->rules.settled = true; /* the skyline has given the fast answer */
        if (!gridfit_meter_has_end(&packing->meter) || packing->quiet) {
            return GRIDFIT_OK;
        }
    }
    if (!boxes) {
        GRIDFIT_TRY(gridfit_instance_orient(instance, &packing->meter));
    }
    gridfit_rounds *rounds = packing->rounds = GRIDFIT_TAKE(&instance->arena, gridfit_rounds, 1);
    if (!rounds) {
        return GRIDFIT_ERROR_MEMORY;
    }
    rounds->packing = packing;
    rounds->lookahead = (int32_t)gridfit_min64(GRIDFIT_FIRST_LOOKAHEAD, instance->items);
    rounds->saving =
        gridfit_min64(GRIDFIT_SHRINK_PER_ITEM * (int64_t)instance->items, GRIDFIT_SHRINK_AREA_PART);
    rounds->uncounted = gridfit_meter_total(&packing->meter);
    rounds->patience = (int64_t)GRIDFIT_PATIENCE * instance->items;
    rounds->workers = GRIDFIT_TAKE(&instance->arena, gridfit_worker, packing->meter.budget.threads);
    for (; rounds->workers && rounds->count < packing->meter.budget.threads; rounds->count++) {
        gridfit_workspace_open(&rounds->workers[rounds->count].workspace, instance,
                               &instance->arena, gridfit_random(&packing->random));
        if (boxes) {
            rounds->workers[rounds->count].skyline =
                gridfit_skyline_take(&instance->arena, instance, gridfit_random(&packing->random));
        }
    }
    if (instance->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const gridfit_status status = gridfit_rounds_search(rounds);
    /* A board past the limits ends the search, but the solution in hand may be within them. */
    rounds->ended = status != GRIDFIT_OK;
    return status == GRIDFIT_ERROR_LIMIT ? GRIDFIT_OK : status;
}

gridfit_status gridfit_packing_refine(gridfit_packing *packing) {
    if (!packing->rounds || packing->rounds->ended || !gridfit_meter_has_end(&packing->meter)) {
        return GRIDFIT_OK;
    }
    packing->rules.settled = true;
    const gridfit_status status = gridfit_rounds_improve(packing->rounds);
    return status == GRIDFIT_ERROR_LIMIT ? GRIDFIT_OK : status;
}

void gridfit_packing_close(gridfit_packing *packing) {
    for (uint32_t i = 0; packing->rounds && i < packing->rounds->count; i++) {
        gridfit_workspace_close(&packing->rounds->workers[i].workspace);
    }
    gridfit_instance_close(&packing->instance);
}
