/* No method is quick on all problems, and none can tell beforehand whether it will be. So several
 * take turns, which is known as an algorithm portfolio. One table below says when each method
 * enters and what share of the work it gets, and one loop, at the end, hands out the turns.
 *
 * Every method offers its solutions and bounds to one incumbent. The search ends when the incumbent
 * is proven best. Without an objective all solutions are equally good, so the first one ends it.
 * In a count with a small limit, the search by cells counts while the other methods go on finding
 * solutions. It ends when that search does, or when as many different ones are known as the limit.
 *
 * Turns are measured in units of work, and the results of a round are taken in a fixed order. The
 * answer therefore depends neither on the number of threads nor on the speed of the machine. */
#include "tile/schedule.h"

#include "core/base/algorithms.h"
#include "core/base/check.h"
#include "tile/count/cell_search.h"
#include "tile/count/one_word.h"
#include "tile/find/by_copies.h"
#include "tile/find/exact_cover.h"
#include "tile/find/fit_rectangles.h"
#include "tile/find/greedy.h"
#include "tile/model/moves.h"
#include "tile/refute.h"

/* A turn is so much work for each share: the first, the part of all so far that is added to that,
 * and the longest. Short turns waste little of a quick case, and long ones are worth threads. */
#define GRIDFIT_FIRST_TURN 2048
#define GRIDFIT_TURN_GROWTH_PART 8
#define GRIDFIT_THREADED_TURN 16384
#define GRIDFIT_LONGEST_TURN 131072

/* A round costs this much itself, so that a limit on work is reached even if all methods pass. */
#define GRIDFIT_WORK_TURNS 64

/* Head starts. Most easy puzzles end within the short one, before any other method is opened. */
#define GRIDFIT_SHORT_START 250000
#define GRIDFIT_LONG_START 1000000
#define GRIDFIT_SUBSETS_START 600000

/* With a seed, the random methods have this much work before those that would give the same
 * solution for every seed. */
#define GRIDFIT_SEEDED_WORK 16000000

/* The most work of building tables that a search can do without: in any case, and where its methods
 * for the best solution would use them. Costly tables wait for no more than the latter either, so
 * that those which are past the budget are soon refused. */
#define GRIDFIT_CHEAP_TABLES (1 << 23)
#define GRIDFIT_USEFUL_TABLES (1 << 27)

/* On a board of up to so many cells, the search by cells can often end in a proof. */
#define GRIDFIT_SMALL_AREA 160

/* A board is tight if it has at most so many cells, and so few of them may stay empty. Solutions
 * are then too rare for the heuristics, and the search by cells soon ends. */
#define GRIDFIT_TIGHT_AREA 81
#define GRIDFIT_TIGHT_SPARE 4

/* Ejection chains hardly ever close a hole between pieces of more cells than this. */
#define GRIDFIT_CHAINS_AREA 2

/* With pieces of more cells than this, a neighbourhood holds too few copies to do well alone. */
#define GRIDFIT_LARGE_PIECE_AREA 24

/* The incumbent is stale once branch and bound has run this many times as long as it had when that
 * was found, plus a long head start. It is then likely to be best, so the proof gets most of the
 * work. */
#define GRIDFIT_STALE_TIMES 8

/* Where no proof can come and the budget sets no end, the search ends after so much work for each
 * share. That is about a second for a local search. */
#define GRIDFIT_BRIEF_WORK 22000000

/* After so much work, which is about two seconds, solutions have proven rare. A count is then
 * likely to need the complete search. */
#define GRIDFIT_LONG_COUNT 800000000

/* These methods find another solution from another seed. */
#define GRIDFIT_BY_CHANCE                                                                          \
    (GRIDFIT_BY_RESTARTS | GRIDFIT_BY_REPAIR | GRIDFIT_BY_CHAINS | GRIDFIT_BY_LOCAL_SEARCH)

/* What the table can ask about the problem, and about the search so far. */
enum {
    GRIDFIT_IS_LOOSE = 1 << 0,
    GRIDFIT_IS_WEIGHTED = 1 << 1,
    GRIDFIT_IS_RECTANGLES = 1 << 2,   /* There are a few rectangles, and the board is empty. */
    GRIDFIT_IS_SPARSE = 1 << 3,       /* A few copies have much room to spare. */
    GRIDFIT_IS_MIXED = 1 << 4,        /* Some required copies are larger than the smallest. */
    GRIDFIT_IS_COSTLY = 1 << 5,       /* It is loose, and tables take more than a short start. */
    GRIDFIT_HAS_LARGE_PIECE = 1 << 6, /* See GRIDFIT_LARGE_PIECE_AREA. */

    /* These are known once the tables are built. */
    GRIDFIT_HAS_TABLES = 1 << 7,
    GRIDFIT_HAS_SPARE = 1 << 8, /* A solution may leave cells empty. */
    GRIDFIT_IS_TIGHT = 1 << 9,
    GRIDFIT_IS_SMALL = 1 << 10,
    GRIDFIT_IS_NARROW = 1 << 11,    /* The one-word search by cells serves. */
    GRIDFIT_IS_UNCOUNTED = 1 << 12, /* Any number of each piece will do. */
    GRIDFIT_IS_FULL_BOX = 1 << 13,  /* The cells to cover are a whole rectangle. */
    GRIDFIT_HAS_TINY_PIECE = 1 << 14,

    /* These change as the search goes on. */
    GRIDFIT_IS_SEEDED = 1 << 15, /* See GRIDFIT_SEEDED_WORK. */
    GRIDFIT_IS_SOLVED = 1 << 16,
    GRIDFIT_IS_STALE = 1 << 17,
    GRIDFIT_NEEDS_TABLES = 1 << 18,
    GRIDFIT_NEEDS_STENCIL = 1 << 19,
    GRIDFIT_HAS_STENCIL = 1 << 20,
    GRIDFIT_HAS_PROGRAM = 1 << 21,
    GRIDFIT_RUNS_BRANCH_BOUND = 1 << 22,
    GRIDFIT_RUNS_NEIGHBOURHOOD = 1 << 23,
    GRIDFIT_HAS_TIME_OVER = 1 << 24, /* No method runs, and a budget of work or time is left. */

    GRIDFIT_IS_COUNT = 1 << 25,
    GRIDFIT_IS_LONG_COUNT = 1 << 26
};

/* A method enters at the first row that holds for it, and runs alone for that row's head start.
 * Before each round, the first row that holds gives its share. A share of 0 marks a method that
 * does all its work as it enters. */
typedef struct gridfit_schedule_row {
    uint32_t method;
    uint32_t when;   /* All of these must hold, */
    uint32_t unless; /* and none of these. */
    int32_t share, head_start;
} gridfit_schedule_row;

/* A unit of the search by cells takes about three of the others' once its memo has outgrown the
 * cache. On a large, wide board it seldom finds a solution, so it keeps only a small share, for
 * proofs. Complete searches branch far more where cells may stay empty, and get less there. */
static const gridfit_schedule_row gridfit_schedule_table[] = {
    /* A count needs the tables to tell solutions apart, and mostly the search by cells to end. */
    {GRIDFIT_BY_TABLES, GRIDFIT_IS_COUNT, 0, 0, 0},
    {GRIDFIT_BY_COUNT, GRIDFIT_IS_COUNT | GRIDFIT_IS_SMALL, 0, 128, GRIDFIT_SHORT_START},
    {GRIDFIT_BY_COUNT, GRIDFIT_IS_COUNT | GRIDFIT_IS_NARROW, 0, 128, GRIDFIT_SHORT_START},
    {GRIDFIT_BY_COUNT, GRIDFIT_IS_LONG_COUNT, 0, 128, 0},
    {GRIDFIT_BY_COUNT, GRIDFIT_IS_COUNT, 0, 1, GRIDFIT_SHORT_START},

    /* Otherwise first come the methods that take one pass, or that need no tables where those are
       costly. */
    {GRIDFIT_BY_AREA, 0, 0, 0, 0},
    {GRIDFIT_BY_GREEDY, GRIDFIT_IS_LOOSE, 0, 0, 0},
    {GRIDFIT_BY_LATTICES, GRIDFIT_IS_LOOSE, GRIDFIT_IS_WEIGHTED, 0, 0},
    {GRIDFIT_BY_WINDOWS, GRIDFIT_IS_LOOSE | GRIDFIT_IS_WEIGHTED, 0, 0, 0},
    {GRIDFIT_BY_LOCAL_BEST, GRIDFIT_IS_LOOSE | GRIDFIT_HAS_LARGE_PIECE, 0, 24, 1},
    {GRIDFIT_BY_RECTANGLES, GRIDFIT_IS_COSTLY | GRIDFIT_IS_RECTANGLES, 0, 16, 0},
    {GRIDFIT_BY_COPIES, GRIDFIT_IS_SPARSE, 0, 8, GRIDFIT_SHORT_START},
    {GRIDFIT_BY_LOCAL_SEARCH, GRIDFIT_IS_COSTLY, 0, 8, 0},
    {GRIDFIT_BY_COPIES, GRIDFIT_IS_COSTLY | GRIDFIT_IS_MIXED, GRIDFIT_IS_RECTANGLES, 2, 0},

    /* Then come the tables with their cheap proofs, and the search by cells. */
    {GRIDFIT_BY_TABLES, GRIDFIT_NEEDS_TABLES, 0, 0, 0},
    {GRIDFIT_BY_CELLS, GRIDFIT_IS_TIGHT, GRIDFIT_IS_SEEDED, 32, GRIDFIT_LONG_START},
    {GRIDFIT_BY_CELLS, GRIDFIT_IS_NARROW | GRIDFIT_HAS_SPARE, GRIDFIT_IS_SEEDED, 4,
     GRIDFIT_LONG_START},
    {GRIDFIT_BY_CELLS, GRIDFIT_IS_NARROW, GRIDFIT_IS_SEEDED, 8, GRIDFIT_LONG_START},
    {GRIDFIT_BY_CELLS, GRIDFIT_IS_SMALL, GRIDFIT_IS_SEEDED, 4, GRIDFIT_SHORT_START},
    {GRIDFIT_BY_CELLS, GRIDFIT_HAS_TABLES, GRIDFIT_IS_SEEDED, 1, GRIDFIT_SHORT_START},

    /* Then come the other ways to find a solution. */
    {GRIDFIT_BY_BRICKS, GRIDFIT_IS_FULL_BOX | GRIDFIT_IS_UNCOUNTED, GRIDFIT_IS_SEEDED, 8, 0},
    {GRIDFIT_BY_RECTANGLES, GRIDFIT_IS_RECTANGLES, GRIDFIT_IS_SEEDED, 16, 0},
    {GRIDFIT_BY_LOCAL_SEARCH, GRIDFIT_IS_LOOSE, 0, 8, 0},
    {GRIDFIT_BY_STENCIL, GRIDFIT_NEEDS_STENCIL, 0, 0, 0},
    {GRIDFIT_BY_REPAIR, GRIDFIT_HAS_STENCIL, GRIDFIT_HAS_SPARE, 4, 0},
    {GRIDFIT_BY_CHAINS, GRIDFIT_HAS_STENCIL | GRIDFIT_HAS_TINY_PIECE | GRIDFIT_IS_UNCOUNTED, 0, 4,
     0},
    {GRIDFIT_BY_RESTARTS, GRIDFIT_HAS_STENCIL | GRIDFIT_HAS_SPARE, 0, 4, 0},
    {GRIDFIT_BY_RESTARTS, GRIDFIT_HAS_STENCIL, 0, 8, 0},
    {GRIDFIT_BY_COPIES, GRIDFIT_HAS_TABLES | GRIDFIT_IS_MIXED, GRIDFIT_IS_SEEDED, 2, 0},

    /* Last come the ways to improve a solution, and to prove it best. */
    {GRIDFIT_BY_USABLE_AREA, GRIDFIT_HAS_TABLES, 0, 0, 0},
    {GRIDFIT_BY_SUBSETS, GRIDFIT_HAS_TABLES, GRIDFIT_IS_WEIGHTED, 6, GRIDFIT_SUBSETS_START},
    {GRIDFIT_BY_PROGRAM, GRIDFIT_HAS_TABLES, 0, 0, 0},
    {GRIDFIT_BY_NEIGHBOURHOOD, GRIDFIT_HAS_PROGRAM | GRIDFIT_IS_SOLVED, 0, 24, GRIDFIT_LONG_START},
    {GRIDFIT_BY_BRANCH_BOUND, GRIDFIT_HAS_PROGRAM | GRIDFIT_IS_STALE, 0, 72, 0},
    {GRIDFIT_BY_BRANCH_BOUND, GRIDFIT_HAS_PROGRAM, 0, 24, 0},
    {GRIDFIT_BY_LOCAL_BEST, GRIDFIT_IS_LOOSE | GRIDFIT_IS_SOLVED, GRIDFIT_RUNS_NEIGHBOURHOOD, 24,
     1},
    {GRIDFIT_BY_WINDOW_SEARCH, GRIDFIT_IS_LOOSE | GRIDFIT_IS_WEIGHTED | GRIDFIT_IS_SOLVED,
     GRIDFIT_RUNS_BRANCH_BOUND | GRIDFIT_RUNS_NEIGHBOURHOOD, 24, 0},
    {GRIDFIT_BY_LISTING, GRIDFIT_HAS_TABLES | GRIDFIT_HAS_TIME_OVER, GRIDFIT_IS_SEEDED, 0, 0},
};

/* A method that has entered. */
typedef struct gridfit_runner {
    const gridfit_method *method;
    gridfit_attempt attempt;
    int64_t share;
    int64_t credit; /* the work that it is owed, which is negative if its last turn ran over */
    int64_t had, had_then; /* its work so far, and when the incumbent last improved */
    gridfit_status status;
} gridfit_runner;

typedef struct gridfit_schedule {
    gridfit_tiling *tiling;
    const gridfit_methods *methods;
    gridfit_attempt model; /* what the next method starts from */
    gridfit_incumbent incumbent;
    uint64_t seed;

    /* A method is waiting until it enters, and open from then until it is closed. Of the open ones,
     * those that take turns are running. */
    uint32_t waiting, open, running;
    gridfit_runner runners[GRIDFIT_METHODS];
    gridfit_runner *threaded[GRIDFIT_METHODS]; /* those in this round that may use any thread */

    uint32_t fixed_facts;
    int64_t largest;    /* the area of a piece with its gap */
    int64_t table_work; /* about what building the tables takes */

    /* The clock is the work handed out so far, head starts aside. `elapsed` sums the turns. */
    int64_t clock, elapsed;
    int64_t stencil_due, seeded_until; /* by the clock */
} gridfit_schedule;

/* ---- The facts ---- */

static uint32_t gridfit_fact(bool holds, uint32_t fact) {
    return holds ? fact : 0;
}

/* Whether the methods that find a solution are done with. A count needs them to its end. */
static bool gridfit_schedule_is_solved(const gridfit_schedule *schedule) {
    return gridfit_incumbent_exists(&schedule->incumbent) &&
           !(schedule->fixed_facts & GRIDFIT_IS_COUNT);
}

static void gridfit_schedule_learn_problem(gridfit_schedule *schedule) {
    const gridfit_tiling *tiling = schedule->tiling;
    schedule->table_work = gridfit_tiling_table_work(tiling);
    schedule->largest = gridfit_tiling_largest(tiling);
    const bool costly = tiling->loose && schedule->table_work > GRIDFIT_SHORT_START;
    schedule->fixed_facts =
        gridfit_fact(tiling->loose, GRIDFIT_IS_LOOSE) |
        gridfit_fact(tiling->goal == GRIDFIT_TILING_COUNT, GRIDFIT_IS_COUNT) |
        gridfit_fact(tiling->scoring.weights != NULL, GRIDFIT_IS_WEIGHTED) |
        gridfit_fact(gridfit_tiling_is_rectangles(tiling), GRIDFIT_IS_RECTANGLES) |
        gridfit_fact(gridfit_tiling_is_sparse(tiling), GRIDFIT_IS_SPARSE) |
        gridfit_fact(gridfit_sparse_copies(tiling) > 0, GRIDFIT_IS_MIXED) |
        gridfit_fact(costly, GRIDFIT_IS_COSTLY) |
        gridfit_fact(schedule->largest > GRIDFIT_LARGE_PIECE_AREA, GRIDFIT_HAS_LARGE_PIECE);
}

static void gridfit_schedule_learn_puzzle(gridfit_schedule *schedule) {
    const gridfit_puzzle *puzzle = schedule->incumbent.puzzle = schedule->model.puzzle;
    int32_t smallest = INT32_MAX;
    for (uint32_t kind = 0; kind < schedule->tiling->kinds.count; kind++) {
        smallest = gridfit_min(smallest, puzzle->kinds[kind].area);
        schedule->largest = gridfit_max64(schedule->largest, puzzle->kinds[kind].area);
    }
    const int64_t spare = schedule->tiling->loose ? gridfit_puzzle_spare(puzzle) : 0;
    const bool tight =
        spare > 0 && spare <= GRIDFIT_TIGHT_SPARE && puzzle->area <= GRIDFIT_TIGHT_AREA;
    schedule->fixed_facts |=
        GRIDFIT_HAS_TABLES | gridfit_fact(spare > 0, GRIDFIT_HAS_SPARE) |
        gridfit_fact(tight, GRIDFIT_IS_TIGHT) |
        gridfit_fact(puzzle->area <= GRIDFIT_SMALL_AREA, GRIDFIT_IS_SMALL) |
        gridfit_fact(gridfit_one_word_serves(puzzle), GRIDFIT_IS_NARROW) |
        gridfit_fact(gridfit_puzzle_is_uncounted(puzzle), GRIDFIT_IS_UNCOUNTED) |
        gridfit_fact(puzzle->area == puzzle->cells, GRIDFIT_IS_FULL_BOX) |
        gridfit_fact(smallest <= GRIDFIT_CHAINS_AREA, GRIDFIT_HAS_TINY_PIECE);

    /* The methods on the stencil wait until the others have had the work of opening them. */
    const int64_t opened = schedule->clock + gridfit_cover_cost(puzzle);
    if (schedule->tiling->options.seed == 0) {
        schedule->stencil_due = opened;
    } else {
        schedule->seeded_until = opened + GRIDFIT_SEEDED_WORK;
    }
}

/* Whether a complete search that needs no tables is enough to decide the problem. */
static bool gridfit_schedule_does_without_tables(const gridfit_schedule *schedule, uint32_t facts) {
    const bool huge = (facts & GRIDFIT_IS_COSTLY) && schedule->table_work > GRIDFIT_CHEAP_TABLES;
    return (facts & GRIDFIT_IS_SPARSE) || ((facts & GRIDFIT_IS_RECTANGLES) && huge);
}

static bool gridfit_schedule_needs_tables(const gridfit_schedule *schedule, uint32_t facts) {
    if (!(facts & GRIDFIT_IS_SOLVED) && !gridfit_schedule_does_without_tables(schedule, facts)) {
        /* The methods that need no tables first have the work that costly ones take. */
        return !(facts & GRIDFIT_IS_COSTLY) || !schedule->running ||
               schedule->clock >= gridfit_min64(schedule->table_work, GRIDFIT_USEFUL_TABLES);
    }
    const bool useful = schedule->largest <= GRIDFIT_STENCIL_AREA || (facts & GRIDFIT_IS_WEIGHTED);
    return gridfit_tiling_optimises(schedule->tiling) &&
           schedule->table_work <= (useful ? GRIDFIT_USEFUL_TABLES : GRIDFIT_CHEAP_TABLES);
}

static uint32_t gridfit_schedule_facts(const gridfit_schedule *schedule) {
    const uint32_t alive = schedule->waiting | schedule->open;
    uint32_t facts = schedule->fixed_facts;
    if (!(alive & GRIDFIT_BY_RECTANGLES)) {
        facts &= ~(uint32_t)GRIDFIT_IS_RECTANGLES;
    }
    /* Sparse rectangles on a large board are left to their own search, which copies no board. */
    if (!(alive & GRIDFIT_BY_COPIES) ||
        ((facts & GRIDFIT_IS_RECTANGLES) && (facts & GRIDFIT_IS_COSTLY))) {
        facts &= ~(uint32_t)GRIDFIT_IS_SPARSE;
    }
    const bool solved = gridfit_schedule_is_solved(schedule);
    const bool long_count = (facts & GRIDFIT_IS_COUNT) && schedule->clock > GRIDFIT_LONG_COUNT;
    const gridfit_runner *tree = &schedule->runners[gridfit_lowest_bit(GRIDFIT_BY_BRANCH_BOUND)];
    const bool stale = (schedule->running & GRIDFIT_BY_BRANCH_BOUND) &&
                       tree->had / GRIDFIT_STALE_TIMES > tree->had_then + GRIDFIT_LONG_START;
    const bool stencil = !solved && (facts & GRIDFIT_HAS_TABLES) &&
                         schedule->largest <= GRIDFIT_STENCIL_AREA &&
                         (schedule->clock >= schedule->stencil_due || !schedule->running);
    const bool time_over = !schedule->running && gridfit_meter_has_end(&schedule->tiling->meter);
    facts |=
        gridfit_fact(schedule->clock < schedule->seeded_until, GRIDFIT_IS_SEEDED) |
        gridfit_fact(solved, GRIDFIT_IS_SOLVED) | gridfit_fact(stale, GRIDFIT_IS_STALE) |
        gridfit_fact(stencil, GRIDFIT_NEEDS_STENCIL) |
        gridfit_fact(schedule->open & GRIDFIT_BY_STENCIL, GRIDFIT_HAS_STENCIL) |
        gridfit_fact(schedule->open & GRIDFIT_BY_PROGRAM, GRIDFIT_HAS_PROGRAM) |
        gridfit_fact(schedule->running & GRIDFIT_BY_BRANCH_BOUND, GRIDFIT_RUNS_BRANCH_BOUND) |
        gridfit_fact(schedule->running & GRIDFIT_BY_NEIGHBOURHOOD, GRIDFIT_RUNS_NEIGHBOURHOOD) |
        gridfit_fact(time_over, GRIDFIT_HAS_TIME_OVER) |
        gridfit_fact(long_count, GRIDFIT_IS_LONG_COUNT);
    return facts |
           gridfit_fact(gridfit_schedule_needs_tables(schedule, facts), GRIDFIT_NEEDS_TABLES);
}

/* ---- The basic methods ---- */

/* That the greedy try fails proves nothing. */
static gridfit_status gridfit_greedy_offer(gridfit_attempt *attempt) {
    const gridfit_status status = gridfit_tiling_greedy(attempt->tiling);
    if (status == GRIDFIT_OK) {
        gridfit_incumbent_offer(attempt->incumbent);
    }
    return status == GRIDFIT_NO_FIT ? GRIDFIT_OK : status;
}

static gridfit_status gridfit_tables_build(gridfit_attempt *attempt) {
    gridfit_puzzle *puzzle = GRIDFIT_TAKE(&attempt->arena, gridfit_puzzle, 1);
    if (!puzzle) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const gridfit_status status = gridfit_puzzle_open(puzzle, attempt->tiling);
    /* The other methods go on without tables that the budget has no room for. */
    attempt->tiling->arena.failed = false;
    GRIDFIT_TRY(status);
    attempt->puzzle = puzzle;
    return gridfit_puzzle_refute(puzzle);
}

void gridfit_methods_basic(gridfit_methods *methods) {
    methods->present = 0;
    gridfit_methods_add(methods, GRIDFIT_BY_GREEDY, gridfit_method_once(gridfit_greedy_offer));
    gridfit_methods_add(methods, GRIDFIT_BY_COPIES, gridfit_sparse_method());
    gridfit_methods_add(methods, GRIDFIT_BY_TABLES, gridfit_method_once(gridfit_tables_build));
    gridfit_methods_add(methods, GRIDFIT_BY_CELLS, gridfit_cells_method());
}

/* ---- The loop ---- */

static bool gridfit_schedule_goes_on(const gridfit_schedule *schedule) {
    return !gridfit_incumbent_is_final(&schedule->incumbent) && !schedule->tiling->meter.stopped;
}

/* Closes methods for good, whether they have entered or not. Those that others stand on have the
 * highest bits, so they are closed last. */
static void gridfit_schedule_close(gridfit_schedule *schedule, uint32_t methods) {
    for (uint32_t left = methods & schedule->open; left; left &= left - 1) {
        gridfit_runner *runner = &schedule->runners[gridfit_lowest_bit(left)];
        if (runner->method->close && runner->attempt.state) {
            runner->method->close(runner->attempt.state);
        }
        gridfit_arena_release(&runner->attempt.arena);
    }
    schedule->waiting &= ~methods;
    schedule->open &= ~methods;
    schedule->running &= ~methods;
}

/* Acts on the status of a method, and returns only an error that ends the call. The search goes on
 * without a method that has done all it can, or that the budget has no memory for. Once there is a
 * solution, it goes on without those that look for one. */
static gridfit_status gridfit_schedule_settle(gridfit_schedule *schedule, uint32_t method,
                                              gridfit_status status) {
    gridfit_tiling *tiling = schedule->tiling;
    tiling->found_count = 0;
    if (status == GRIDFIT_NO_FIT) {
        const gridfit_proof proof =
            tiling->proof ? tiling->proof : (gridfit_proof)GRIDFIT_PROOF_SEARCH;
        gridfit_incumbent_limit(&schedule->incumbent, GRIDFIT_NO_GAIN, proof);
    }
    if (gridfit_schedule_is_solved(schedule)) {
        gridfit_schedule_close(schedule, GRIDFIT_BY_FINDING | GRIDFIT_BY_STENCIL);
    }
    if (status == GRIDFIT_ERROR_LIMIT || gridfit_meter_refused(&tiling->meter, status)) {
        gridfit_schedule_close(schedule, method);
        return GRIDFIT_OK;
    }
    return status < 0 ? status : GRIDFIT_OK;
}

static void gridfit_runner_turn(gridfit_runner *runner, gridfit_meter *meter) {
    const int64_t until = gridfit_meter_spent(meter) + runner->credit;
    runner->status = runner->method->run(runner->attempt.state, meter, until);
    runner->credit = gridfit_min64(until - gridfit_meter_spent(meter), 0);
}

static void gridfit_schedule_task(void *context, int64_t index, uint32_t worker,
                                  gridfit_meter *meter) {
    (void)worker;
    gridfit_runner_turn(((gridfit_schedule *)context)->threaded[index], meter);
}

/* Gives methods their credit for a turn, and returns in `owed` those that then have some. */
static gridfit_status gridfit_schedule_credit(gridfit_schedule *schedule, uint32_t methods,
                                              int64_t turn, uint32_t *owed) {
    *owed = 0;
    for (uint32_t left = methods; left; left &= left - 1) {
        const int32_t index = gridfit_lowest_bit(left);
        gridfit_runner *runner = &schedule->runners[index];
        runner->credit += turn * runner->share;
        runner->had += turn * runner->share;
        runner->status = GRIDFIT_STOPPED;
        schedule->clock += turn * runner->share;
        if (runner->method->prepare) {
            const gridfit_status status = runner->method->prepare(runner->attempt.state);
            GRIDFIT_TRY(gridfit_schedule_settle(schedule, 1U << index, status));
        }
        *owed |= gridfit_fact(runner->credit > 0, schedule->running & 1U << index);
    }
    return GRIDFIT_OK;
}

/* Runs at once those of some methods that may use any thread, and returns them. */
static uint32_t gridfit_schedule_run_threaded(gridfit_schedule *schedule, uint32_t methods) {
    uint32_t ran = 0;
    int64_t count = 0;
    for (uint32_t left = methods; left; left &= left - 1) {
        gridfit_runner *runner = &schedule->runners[gridfit_lowest_bit(left)];
        if (runner->method->on_any_thread) {
            schedule->threaded[count++] = runner;
            ran |= 1U << gridfit_lowest_bit(left);
        }
    }
    gridfit_tasks_run(&schedule->tiling->meter, count, gridfit_schedule_task, schedule);
    return ran;
}

/* Offers the incumbent what a method has found. In a count, the method then has no second solution
 * to give, unless it enters again with a fresh seed. */
static gridfit_status gridfit_schedule_take_solution(gridfit_schedule *schedule, uint32_t method) {
    const gridfit_runner *runner = &schedule->runners[gridfit_lowest_bit(method)];
    if (schedule->tiling->goal != GRIDFIT_TILING_DECIDE) {
        GRIDFIT_TRY(runner->method->keep(runner->attempt.state));
    }
    gridfit_incumbent_offer(&schedule->incumbent);
    if (schedule->tiling->goal == GRIDFIT_TILING_COUNT) {
        gridfit_schedule_close(schedule, method);
        schedule->waiting |= method & GRIDFIT_BY_CHANCE;
        gridfit_random(&schedule->seed);
    }
    return GRIDFIT_OK;
}

/* Gives each of some running methods one turn, and takes their results in order. */
static gridfit_status gridfit_schedule_round(gridfit_schedule *schedule, uint32_t methods) {
    gridfit_tiling *tiling = schedule->tiling;
    gridfit_incumbent *incumbent = &schedule->incumbent;
    const int64_t gain = incumbent->gain;
    int64_t turn = gridfit_min64(GRIDFIT_FIRST_TURN + schedule->elapsed / GRIDFIT_TURN_GROWTH_PART,
                                 GRIDFIT_LONGEST_TURN);
    if (gridfit_incumbent_exists(incumbent)) {
        /* A better solution is handed over after each turn, which costs a pass over the board. */
        turn += gridfit_tiling_free_cells(tiling) / 2;
    }
    schedule->elapsed += turn;
    gridfit_meter_spend(&tiling->meter, GRIDFIT_WORK_TURNS);

    uint32_t owed = 0;
    uint32_t ran = 0;
    GRIDFIT_TRY(gridfit_schedule_credit(schedule, methods, turn, &owed));
    if (turn >= GRIDFIT_THREADED_TURN && tiling->meter.budget.threads > 1) {
        ran = gridfit_schedule_run_threaded(schedule, owed);
    }
    for (; owed && !gridfit_incumbent_is_final(incumbent); owed &= (owed - 1) & schedule->running) {
        const uint32_t method = 1U << gridfit_lowest_bit(owed);
        gridfit_runner *runner = &schedule->runners[gridfit_lowest_bit(owed)];
        if (!(ran & method) && !tiling->meter.stopped) {
            gridfit_runner_turn(runner, &tiling->meter);
        }
        if (runner->status == GRIDFIT_OK && runner->method->keep) {
            GRIDFIT_TRY(gridfit_schedule_take_solution(schedule, method));
        }
        GRIDFIT_TRY(gridfit_schedule_settle(schedule, method, runner->status));
    }
    for (uint32_t left = schedule->running; left && incumbent->gain > gain; left &= left - 1) {
        gridfit_runner *runner = &schedule->runners[gridfit_lowest_bit(left)];
        runner->had_then = runner->had;
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_schedule_open(gridfit_schedule *schedule, uint32_t method) {
    gridfit_tiling *tiling = schedule->tiling;
    const int32_t index = gridfit_lowest_bit(method);
    gridfit_runner *runner = &schedule->runners[index];
    runner->method = &schedule->methods->list[index];
    runner->attempt = schedule->model;
    runner->attempt.seed = gridfit_mix(schedule->seed);
    if (method & GRIDFIT_BY_FINDING) {
        /* Several of these dive alike, and would make the same choices from the same seed. */
        runner->attempt.seed =
            gridfit_mix(runner->attempt.seed + (uint64_t)gridfit_popcount(schedule->running));
    }
    runner->credit = runner->had = runner->had_then = 0;
    schedule->waiting &= ~method;
    schedule->open |= method;
    const gridfit_status status = runner->method->open(&runner->attempt);
    if (status == GRIDFIT_OK) {
        /* What it has built is there for the methods that enter after it. */
        schedule->model.puzzle = runner->attempt.puzzle;
        schedule->model.stencil = runner->attempt.stencil;
        schedule->model.program = runner->attempt.program;
        schedule->running |= gridfit_fact(runner->method->run != NULL, method);
    }
    if (method == GRIDFIT_BY_TABLES && status == GRIDFIT_OK) {
        gridfit_schedule_learn_puzzle(schedule);
    }
    /* If the tables are past the limits, so is any problem that needs them for its solution.
     * A count cannot do without them for any reason. */
    const bool fatal =
        status == GRIDFIT_ERROR_LIMIT || (status < 0 && tiling->goal == GRIDFIT_TILING_COUNT);
    if (method == GRIDFIT_BY_TABLES && fatal && !gridfit_incumbent_exists(&schedule->incumbent)) {
        return status;
    }
    return gridfit_schedule_settle(schedule, method, status);
}

static gridfit_status gridfit_schedule_enter(gridfit_schedule *schedule,
                                             const gridfit_schedule_row *row) {
    gridfit_tiling *tiling = schedule->tiling;
    /* Opening a method takes a pass over the board, which is long if that is large. */
    if (gridfit_tiling_free_cells(tiling) > GRIDFIT_SMALL_BOARD && row->share > 0 &&
        !gridfit_meter_poll(&tiling->meter)) {
        return GRIDFIT_OK;
    }
    GRIDFIT_TRY(gridfit_schedule_open(schedule, row->method));
    const int64_t clock = schedule->clock;
    while (schedule->clock < clock + row->head_start && (schedule->running & row->method) &&
           gridfit_schedule_goes_on(schedule)) {
        GRIDFIT_TRY(gridfit_schedule_round(schedule, row->method));
    }
    schedule->clock = clock;
    return GRIDFIT_OK;
}

/* Goes down the table: it sets the shares, and enters each waiting method whose row holds. */
static gridfit_status gridfit_schedule_admit(gridfit_schedule *schedule) {
    const size_t rows = sizeof gridfit_schedule_table / sizeof *gridfit_schedule_table;
    uint32_t facts = gridfit_schedule_facts(schedule);
    uint32_t unseen = schedule->waiting | schedule->running;
    for (size_t i = 0; i < rows && gridfit_schedule_goes_on(schedule); i++) {
        const gridfit_schedule_row *row = &gridfit_schedule_table[i];
        if (!(unseen & row->method) || (row->when & ~facts) || (row->unless & facts)) {
            continue;
        }
        unseen &= ~row->method;
        schedule->runners[gridfit_lowest_bit(row->method)].share = row->share;
        if (schedule->waiting & row->method) {
            GRIDFIT_TRY(gridfit_schedule_enter(schedule, row));
            facts = gridfit_schedule_facts(schedule);
        }
    }
    return GRIDFIT_OK;
}

/* Whether only heuristics are left, and they have had their time where the budget sets no end. */
static bool gridfit_schedule_gives_up(const gridfit_schedule *schedule) {
    uint32_t complete =
        GRIDFIT_BY_CELLS | GRIDFIT_BY_COUNT | GRIDFIT_BY_RECTANGLES | GRIDFIT_BY_BRANCH_BOUND;
    complete |= gridfit_fact(schedule->fixed_facts & GRIDFIT_IS_SPARSE, GRIDFIT_BY_COPIES);
    const bool cells_to_come = (schedule->waiting & GRIDFIT_BY_CELLS) &&
                               ((schedule->waiting | schedule->open) & GRIDFIT_BY_TABLES);
    return !(schedule->running & complete) && !cells_to_come &&
           !gridfit_meter_has_end(&schedule->tiling->meter) &&
           schedule->elapsed >= GRIDFIT_BRIEF_WORK;
}

static gridfit_status gridfit_schedule_loop(gridfit_schedule *schedule) {
    while (gridfit_schedule_goes_on(schedule) && !gridfit_schedule_gives_up(schedule)) {
        GRIDFIT_TRY(gridfit_schedule_admit(schedule));
        if (schedule->running) {
            GRIDFIT_TRY(gridfit_schedule_round(schedule, schedule->running));
        } else if (schedule->clock < schedule->seeded_until) {
            /* No random method serves, so the others need not wait. */
            schedule->seeded_until = 0;
        } else {
            break;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_schedule_solve(gridfit_tiling *tiling, const gridfit_methods *methods,
                                      gridfit_ask ask) {
    gridfit_schedule schedule; /* It is not zeroed whole: a runner is filled in as it enters. */
    GRIDFIT_ZERO(schedule.model);
    schedule.tiling = schedule.model.tiling = tiling;
    schedule.methods = methods;
    schedule.seed = tiling->options.seed;
    schedule.model.ask = ask;
    schedule.model.incumbent = &schedule.incumbent;
    schedule.model.arena = gridfit_arena_of(&tiling->meter.scratch);
    schedule.model.methods = schedule.waiting = methods->present;
    schedule.open = schedule.running = 0;
    schedule.clock = schedule.elapsed = schedule.stencil_due = schedule.seeded_until = 0;
    GRIDFIT_TRY(gridfit_incumbent_open(&schedule.incumbent, tiling));
    gridfit_schedule_learn_problem(&schedule);
    if (schedule.fixed_facts & GRIDFIT_IS_COUNT) {
        schedule.waiting &= ~(uint32_t)GRIDFIT_BY_CELLS; /* The count makes the same search. */
    }

    const gridfit_status status = gridfit_schedule_loop(&schedule);
    gridfit_schedule_close(&schedule, schedule.open);
    GRIDFIT_TRY(status);
    return gridfit_incumbent_answer(&schedule.incumbent);
}
