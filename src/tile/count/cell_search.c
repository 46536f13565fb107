/* The search by cells is the classic backtracking for polyominoes: it always covers the first empty
 * cell, so the only steps to try are those that start there.
 *
 * All cells before that one are taken, and no step reaches past a short window of cells after it.
 * What can follow a state thus depends only on its frontier: the cell, the window and the counts of
 * copies. The memo maps frontiers to their numbers of solutions, which makes the search a dynamic
 * program over profiles, as in the transfer-matrix method. A count need not meet each solution.
 *
 * This file has the general version of that search, and the driver that runs either version on
 * threads. Each thread takes jobs (jobs.c) from a shared counter, and all share one memo. */
#include "tile/count/cell_search.h"

#include "core/base/check.h"
#include "core/base/geometry.h"
#include "tile/count/jobs.h"
#include "tile/count/one_word.h"

/* A thread does this much work between looks at what the others need. More is slower to stop. */
#define GRIDFIT_SEARCH_SLICE 4096
#define GRIDFIT_WORK_GENERAL_WORD 4 /* the work of a state, for each word of moves or of window */

/* A state on the general search's path, and the choices that are left there. */
typedef struct gridfit_general_level {
    gridfit_choices choices;
    uint64_t found; /* before it was entered */
    int32_t depth;
    bool entered;
} gridfit_general_level;

/* Stacks the present state, whose cells before `cell` are known to be taken. */
static void gridfit_general_push(gridfit_cell_dfs *dfs, int32_t cell) {
    const gridfit_state *state = &dfs->state;
    const gridfit_choices choices = {gridfit_bitset_next_clear(state->taken, cell),
                                     state->puzzle->move_words, 0};
    const gridfit_general_level level = {choices, dfs->found, state->depth, false};
    dfs->levels[dfs->height++] = level;
}

/* Writes the window and the counts of a state, and returns its place. */
static uint32_t gridfit_general_key(const gridfit_cell_dfs *dfs, int32_t cell, uint64_t *key) {
    const gridfit_state *state = &dfs->state;
    const int32_t window = gridfit_window_words(state->puzzle);
    for (int32_t i = 0; i < window; i++) {
        key[i] = gridfit_bitset_word(state->taken, cell + 64 * i);
    }
    memcpy(key + window, state->counts, (size_t)state->puzzle->count_words * sizeof *key);
    return gridfit_cell_dfs_place(dfs, cell);
}

/* Whether a new state needs its steps tried. If not, it is a dead end, the memo knows it, or it is
 * a solution, which sets `solved`. */
static bool gridfit_general_enter(gridfit_cell_dfs *dfs, gridfit_choices *choices, bool *solved) {
    const gridfit_state *state = &dfs->state;
    const gridfit_puzzle *puzzle = state->puzzle;
    int32_t word = puzzle->move_words - 1;
    while (word > 0 && !state->ready[word]) {
        word--;
    }
    /* This is a move of the largest kind with copies left. If it is the hole, all are placed. */
    const uint32_t move = (uint32_t)(word * 64 + gridfit_highest_bit(state->ready[word] | 1));
    *solved = choices->cell == puzzle->cells || gridfit_puzzle_is_hole(puzzle, move);
    if (*solved || !state->ready[word]) {
        return false;
    }
    const uint32_t kind = puzzle->moves[move].kind;
    if ((state->used[kind] < puzzle->kinds[kind].least &&
         choices->cell > puzzle->kinds[kind].last_cell) ||
        !gridfit_choices_refill(choices, state)) {
        return false;
    }
    uint64_t key[GRIDFIT_MEMO_KEY_WORDS];
    const int32_t words = dfs->memo->key_words;
    return words == 0 ||
           !gridfit_cell_dfs_recall(dfs, gridfit_general_key(dfs, choices->cell, key), key, words);
}

/* Goes on until it has used its work or ended; true if it has paused at a solution instead. */
static bool gridfit_general_run(gridfit_cell_dfs *dfs) {
    gridfit_state *state = &dfs->state;
    const int64_t words = (int64_t)state->puzzle->move_words + gridfit_window_words(state->puzzle);
    for (; dfs->height > 0 && dfs->work_left > 0;
         dfs->work_left -= GRIDFIT_WORK_GENERAL_WORD * words) {
        gridfit_general_level *level = &dfs->levels[dfs->height - 1];
        gridfit_state_rewind(state, level->depth);
        bool solved = false;
        const bool open = level->entered || gridfit_general_enter(dfs, &level->choices, &solved);
        level->entered = true;
        if (open && gridfit_state_choose(state, &level->choices)) {
            if (gridfit_cell_dfs_admits(dfs)) {
                gridfit_general_push(dfs, level->choices.cell);
            }
            continue;
        }
        dfs->height--;
        if (solved) {
            dfs->found = gridfit_add_capped(dfs->found, 1);
            dfs->length = state->depth;
            if (dfs->each) {
                return true;
            }
        } else if (open && dfs->memo->key_words > 0 && dfs->found != UINT64_MAX) {
            uint64_t key[GRIDFIT_MEMO_KEY_WORDS];
            gridfit_memo_store(dfs->memo, gridfit_general_key(dfs, level->choices.cell, key), key,
                               dfs->memo->key_words, dfs->found - level->found);
            dfs->stores++;
        }
    }
    return false;
}

/* Whether no image of the present solution under `symmetries` comes before it, which holds for one
 * solution of each class. Two solutions compare by the earliest step that only one of them has.
 * `marks` has a zero for each cell, before and after. */
static bool gridfit_cell_dfs_is_canonical(const gridfit_cell_dfs *dfs, uint32_t symmetries,
                                          uint32_t *marks) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    const gridfit_step *steps = dfs->state.steps;
    bool first = true;
    for (int32_t i = 0; i < dfs->length; i++) {
        marks[steps[i].cell] = steps[i].move + 1;
    }
    for (uint32_t left = symmetries & ~GRIDFIT_ALLOW_AS_GIVEN; first && left;) {
        const gridfit_orientation turn = gridfit_allow_pop(&left);
        uint64_t only_own = UINT64_MAX;
        uint64_t only_image = UINT64_MAX;
        for (int32_t i = 0; i < dfs->length; i++) {
            if (gridfit_puzzle_is_hole(puzzle, steps[i].move)) {
                continue;
            }
            const gridfit_step to = gridfit_puzzle_image(puzzle, steps[i], turn);
            const gridfit_step from =
                gridfit_puzzle_image(puzzle, steps[i], gridfit_turn_back(turn));
            if (marks[to.cell] != to.move + 1 && gridfit_step_rank(to) < only_image) {
                only_image = gridfit_step_rank(to);
            }
            if (marks[from.cell] != from.move + 1 && gridfit_step_rank(steps[i]) < only_own) {
                only_own = gridfit_step_rank(steps[i]);
            }
        }
        first = only_own <= only_image;
    }
    for (int32_t i = 0; i < dfs->length; i++) {
        marks[steps[i].cell] = 0;
    }
    return first;
}

/* Makes an image of the present solution the tiling's `found`. */
static gridfit_status gridfit_cell_dfs_keep(const gridfit_cell_dfs *dfs,
                                            gridfit_orientation symmetry) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    int64_t empty = puzzle->area;
    puzzle->tiling->found_count = 0;
    for (int32_t i = 0; i < dfs->length; i++) {
        const gridfit_step image = gridfit_puzzle_image(puzzle, dfs->state.steps[i], symmetry);
        empty -= puzzle->kinds[puzzle->moves[image.move].kind].area;
        GRIDFIT_TRY(gridfit_puzzle_keep(puzzle, image));
    }
    GRIDFIT_ASSERT(empty == 0 || puzzle->tiling->loose);
    (void)empty;
    return GRIDFIT_OK;
}

/* What one thread works on. It outlasts the thread, since all threads end while the memo grows. */
typedef struct gridfit_searcher {
    gridfit_cell_dfs dfs;
    int64_t job;
    gridfit_job_class job_class;
    bool busy, solved;
    uint64_t counted; /* the part of `dfs.found` that is in the tally */
    uint64_t tally;   /* the solutions of its jobs in this pass, stopping at UINT64_MAX */
    uint32_t *marks;
    char padding[128]; /* keeps the searchers out of each other's cache lines */
} gridfit_searcher;

typedef struct gridfit_search {
    const gridfit_puzzle *puzzle;
    gridfit_tiling *tiling;
    gridfit_searcher *searchers;
    uint32_t searcher_count;
    gridfit_memo memo;
    gridfit_jobs jobs;
    bool one_word, in_pass;
    int64_t turn;                 /* the work that each thread may do before it pauses */
    gridfit_incumbent *incumbent; /* where a count takes turns with other methods */
    /* Distinct solutions are picked out one by one. That is slower than Burnside's lemma, but a
     * visit needs them, and the count of a part is a whole number only this way. */
    bool filtering;
    uint64_t excess;          /* by how much the symmetries multiply the tallies */
    gridfit_placement *shown; /* to the visitor */
    gridfit_status ended;     /* by the visit */

    gridfit_atomic next_job;
    gridfit_atomic end_job; /* This job and those after it are no longer of use. */
    gridfit_atomic stores;
    int64_t store_limit;     /* past which the memo should grow */
    gridfit_atomic progress; /* the solutions so far */
} gridfit_search;

static void gridfit_search_end_at(gridfit_search *search, int64_t job) {
    int64_t end = gridfit_atomic_load(&search->end_job);
    while (job < end && !gridfit_atomic_replace(&search->end_job, end, job)) {
        end = gridfit_atomic_load(&search->end_job);
    }
}

/* The least that the count can be after the first pass so far, up to the limit. */
static uint64_t gridfit_search_so_far(const gridfit_search *search) {
    const uint64_t tally = (uint64_t)gridfit_atomic_load(&search->progress);
    return gridfit_tiling_cap(search->tiling,
                              tally / search->excess + (tally % search->excess > 0));
}

static bool gridfit_search_is_limit(const gridfit_search *search, uint64_t count) {
    return count > 0 && count == search->tiling->options.limit;
}

/* Adds `solutions`, each of which stands for `weight`. An overflow or the limit ends the search. */
static void gridfit_searcher_tally(gridfit_search *search, gridfit_searcher *searcher,
                                   uint64_t solutions, uint32_t weight) {
    const uint64_t added = solutions > UINT64_MAX / weight ? UINT64_MAX : solutions * weight;
    searcher->tally = gridfit_add_capped(searcher->tally, added);
    if (searcher->tally == UINT64_MAX) {
        gridfit_search_end_at(search, 0);
    } else if (added > 0 && searcher->dfs.state.symmetry == GRIDFIT_TURN_0) {
        gridfit_atomic_add(&search->progress, (int64_t)added);
        if (search->tiling->options.limit > 0 &&
            gridfit_search_is_limit(search, gridfit_search_so_far(search))) {
            gridfit_search_end_at(search, 0);
        }
    }
}

static void gridfit_searcher_take_solution(gridfit_search *search, gridfit_searcher *searcher) {
    gridfit_tiling *tiling = search->tiling;
    if (gridfit_tiling_wants_one(tiling)) {
        /* Earlier jobs go on, so that the solution does not depend on which thread was quicker. */
        searcher->solved = true;
        gridfit_search_end_at(search, tiling->goal == GRIDFIT_TILING_FIND ? searcher->job : 0);
        return;
    }
    searcher->dfs.work_left -= searcher->dfs.length;
    if (search->filtering && !gridfit_cell_dfs_is_canonical(
                                 &searcher->dfs, searcher->job_class.keeps, searcher->marks)) {
        return;
    }
    if (tiling->goal == GRIDFIT_TILING_COUNT) {
        gridfit_searcher_tally(search, searcher, 1, 1);
        return;
    }
    /* The visitor is also shown the images of the solution, whose jobs were left out. */
    uint32_t images = search->filtering ? GRIDFIT_ALLOW_AS_GIVEN : searcher->job_class.images;
    while (images && search->ended == GRIDFIT_OK &&
           !gridfit_search_is_limit(search, searcher->tally)) {
        search->ended = gridfit_cell_dfs_keep(&searcher->dfs, gridfit_allow_pop(&images));
        if (search->ended == GRIDFIT_OK) {
            gridfit_searcher_tally(search, searcher, 1, 1);
            search->ended =
                gridfit_tiling_show(tiling, search->shown) ? GRIDFIT_OK : GRIDFIT_STOPPED;
        }
    }
    if (search->ended != GRIDFIT_OK) {
        gridfit_search_end_at(search, 0);
    }
}

/* Searches on for one slice of work, or up to one solution. Returns the work. */
static int64_t gridfit_searcher_advance(gridfit_search *search, gridfit_searcher *searcher) {
    gridfit_cell_dfs *dfs = &searcher->dfs;
    dfs->work_left = GRIDFIT_SEARCH_SLICE;
    dfs->stores = 0;
    const bool solved = search->one_word ? gridfit_one_word_run(dfs) : gridfit_general_run(dfs);
    searcher->busy = solved || dfs->height > 0 || dfs->in_endgame;
    if (solved) {
        gridfit_searcher_take_solution(search, searcher);
    } else if (!dfs->each) {
        const int32_t weight = search->filtering ? 1 : gridfit_popcount(searcher->job_class.images);
        const uint64_t fresh = dfs->found - (dfs->found == UINT64_MAX ? 0 : searcher->counted);
        gridfit_searcher_tally(search, searcher, fresh, (uint32_t)weight);
        searcher->counted = dfs->found;
    }
    if (dfs->stores > 0) {
        gridfit_atomic_add(&search->stores, dfs->stores);
    }
    return GRIDFIT_SEARCH_SLICE - dfs->work_left;
}

/* Whether a searcher has a job that is still of use. If it is idle, it starts the next one. */
static bool gridfit_searcher_has_job(gridfit_search *search, gridfit_searcher *searcher) {
    gridfit_cell_dfs *dfs = &searcher->dfs;
    if (searcher->busy) {
        return searcher->job < gridfit_atomic_load(&search->end_job);
    }
    searcher->job = gridfit_atomic_add(&search->next_job, 1);
    if (searcher->job >= gridfit_atomic_load(&search->end_job)) {
        return false;
    }
    searcher->job_class = gridfit_jobs_load(&search->jobs, (size_t)searcher->job, dfs);
    searcher->busy = true;
    dfs->found = searcher->counted = 0;
    dfs->height = 0;
    dfs->each = search->tiling->goal != GRIDFIT_TILING_COUNT ||
                (search->filtering && searcher->job_class.keeps != GRIDFIT_ALLOW_AS_GIVEN);
    if (search->one_word) {
        gridfit_one_word_start(dfs);
    } else {
        gridfit_general_push(dfs, 0);
    }
    return true;
}

static void gridfit_search_task(void *context, int64_t index, uint32_t thread,
                                gridfit_meter *meter) {
    gridfit_search *search = (gridfit_search *)context;
    const int64_t start = gridfit_meter_spent(meter);
    int64_t work = 0;
    while (gridfit_meter_spend(meter, work) && gridfit_meter_spent(meter) - start < search->turn &&
           gridfit_atomic_load(&search->stores) <= search->store_limit &&
           gridfit_searcher_has_job(search, &search->searchers[index])) {
        work = gridfit_searcher_advance(search, &search->searchers[index]);
        if (thread == 0 && !search->tiling->scoring.sign) {
            const uint64_t so_far = gridfit_search_so_far(search);
            meter->best =
                gridfit_max64(meter->best, so_far > INT64_MAX ? INT64_MAX : (int64_t)so_far);
        }
    }
}

static bool gridfit_search_has_work(const gridfit_search *search) {
    const int64_t end = gridfit_atomic_load(&search->end_job);
    bool work = gridfit_atomic_load(&search->next_job) < end;
    for (uint32_t i = 0; i < search->searcher_count; i++) {
        work = work || (search->searchers[i].busy && search->searchers[i].job < end);
    }
    return work;
}

/* Grows the memo if it is due to, and sets when it next will be. */
static gridfit_status gridfit_search_prepare(void *state) {
    gridfit_search *search = (gridfit_search *)state;
    gridfit_meter *meter = &search->tiling->meter;
    if (gridfit_atomic_load(&search->stores) > search->store_limit) {
        GRIDFIT_TRY(gridfit_memo_grow(&search->memo, meter));
    }
    search->store_limit = gridfit_memo_store_limit(&search->memo, meter);
    return GRIDFIT_OK;
}

/* Begins a pass over the solutions that a symmetry leaves as they are; for GRIDFIT_TURN_0, that is
 * all of them. The pass must be ended whatever the outcome. */
static gridfit_status gridfit_search_begin(gridfit_search *search, gridfit_orientation symmetry) {
    const gridfit_puzzle *puzzle = search->puzzle;
    const uint32_t threads = search->searcher_count;
    for (uint32_t i = 0; i < threads; i++) {
        search->searchers[i].dfs.state.symmetry = symmetry;
        search->searchers[i].tally = 0;
    }
    search->in_pass = true;
    search->one_word = symmetry == GRIDFIT_TURN_0 && gridfit_one_word_serves(puzzle);
    GRIDFIT_TRY(gridfit_jobs_open(&search->jobs, &search->searchers[0].dfs, threads));
    search->next_job.value = search->stores.value = 0;
    search->end_job.value = (int64_t)(search->jobs.end - search->jobs.first);
    return gridfit_memo_open(&search->memo, gridfit_window_words(puzzle) + puzzle->count_words,
                             threads > 1, &search->tiling->meter);
}

static void gridfit_search_end(void *state) {
    gridfit_search *search = (gridfit_search *)state;
    if (search->in_pass) {
        gridfit_memo_close(&search->memo, &search->tiling->meter);
        GRIDFIT_DELETE(&search->tiling->meter.scratch, gridfit_branch, search->jobs.branches,
                       search->jobs.capacity);
    }
    search->in_pass = false;
}

/* Runs a pass to its end, or the rest of the one that has begun. Only the calling thread may
 * allocate, so the threads end whenever the memo must grow. */
static gridfit_status gridfit_search_pass(gridfit_search *search, gridfit_orientation symmetry) {
    gridfit_meter *meter = &search->tiling->meter;
    gridfit_status status = search->in_pass ? GRIDFIT_OK : gridfit_search_begin(search, symmetry);
    search->turn = INT64_MAX;
    while (status == GRIDFIT_OK && gridfit_search_has_work(search)) {
        status = gridfit_search_prepare(search);
        if (status == GRIDFIT_OK &&
            !gridfit_tasks_run(meter, search->searcher_count, gridfit_search_task, search) &&
            gridfit_search_has_work(search)) {
            status = GRIDFIT_STOPPED;
        }
    }
    gridfit_search_end(search);
    return status == GRIDFIT_OK ? search->ended : status;
}

/* The number of distinct solutions is the mean, over the symmetries, of how many solutions each
 * leaves as they are (Burnside's lemma). Each is divided alone, as the sum may pass 64 bits. Until
 * the sum is complete, rounding up gives the least that the mean can be. */
static gridfit_status gridfit_search_count(gridfit_search *search) {
    gridfit_tiling *tiling = search->tiling;
    const uint64_t excess = search->excess;
    uint32_t left = excess > 1 ? search->puzzle->symmetries : GRIDFIT_ALLOW_AS_GIVEN;
    gridfit_status status = GRIDFIT_OK;
    uint64_t tally = 0;
    uint64_t whole = 0;
    uint64_t remainders = 0;
    do {
        status = gridfit_search_pass(search, gridfit_allow_pop(&left));
        tally = 0;
        for (uint32_t i = 0; i < search->searcher_count; i++) {
            tally = gridfit_add_capped(tally, search->searchers[i].tally);
        }
        whole += tally / excess;
        remainders += tally % excess;
        tiling->count = gridfit_tiling_cap(tiling, whole + (remainders + excess - 1) / excess);
        if (status >= 0 && gridfit_search_is_limit(search, tiling->count)) {
            return GRIDFIT_OK;
        }
    } while (left && status == GRIDFIT_OK && tiling->count > 0 && tally < UINT64_MAX);
    /* That the mean is a whole number checks the passes against each other. */
    GRIDFIT_ASSERT(status != GRIDFIT_OK || tally == UINT64_MAX || remainders % excess == 0);
    if (status == GRIDFIT_OK) {
        tiling->proof = GRIDFIT_PROOF_SEARCH;
    }
    return tally == UINT64_MAX ? GRIDFIT_ERROR_LIMIT : status;
}

/* The solution of the earliest job wins, even if the budget cut an earlier job short. */
static gridfit_status gridfit_search_find(gridfit_search *search) {
    const gridfit_status status = gridfit_search_pass(search, GRIDFIT_TURN_0);
    const gridfit_searcher *first = NULL;
    for (uint32_t i = 0; i < search->searcher_count; i++) {
        if (search->searchers[i].solved && (!first || search->searchers[i].job < first->job)) {
            first = &search->searchers[i];
        }
    }
    if (!first || status < 0) {
        return status;
    }
    search->tiling->count = 1;
    if (search->tiling->goal == GRIDFIT_TILING_DECIDE) {
        return GRIDFIT_OK;
    }
    return gridfit_cell_dfs_keep(&first->dfs, GRIDFIT_TURN_0);
}

/* Returns NULL if the arena fails. */
static gridfit_search *gridfit_search_open(const gridfit_puzzle *puzzle, uint32_t threads,
                                           gridfit_arena *arena) {
    gridfit_tiling *tiling = puzzle->tiling;
    const bool visiting = tiling->goal == GRIDFIT_TILING_VISIT;
    gridfit_search *search = GRIDFIT_TAKE(arena, gridfit_search, 1);
    if (!search) {
        return NULL;
    }
    search->puzzle = puzzle;
    search->tiling = tiling;
    search->filtering = tiling->distinct && (visiting || tiling->options.parts > 1);
    const bool burnside = tiling->distinct && !search->filtering;
    search->excess = burnside ? (uint64_t)gridfit_popcount(puzzle->symmetries) : 1;
    search->searcher_count = visiting ? 1 : threads;
    search->shown = GRIDFIT_TAKE(arena, gridfit_placement,
                                 visiting ? tiling->found_capacity + tiling->given.count : 0);
    search->searchers = GRIDFIT_TAKE(arena, gridfit_searcher, search->searcher_count);
    for (uint32_t i = 0; i < search->searcher_count && !arena->failed; i++) {
        gridfit_cell_dfs *dfs = &search->searchers[i].dfs;
        search->searchers[i].marks =
            GRIDFIT_TAKE(arena, uint32_t, search->filtering ? puzzle->cells : 0);
        dfs->memo = &search->memo;
        gridfit_state_open(&dfs->state, puzzle, arena);
        dfs->levels = GRIDFIT_TAKE(arena, gridfit_general_level, gridfit_puzzle_depth(puzzle) + 1);
        if (gridfit_one_word_serves(puzzle)) {
            gridfit_one_word_open(dfs, arena);
        }
    }
    return arena->failed ? NULL : search;
}

gridfit_status gridfit_puzzle_search(const gridfit_puzzle *puzzle) {
    gridfit_tiling *tiling = puzzle->tiling;
    gridfit_search *search =
        gridfit_search_open(puzzle, tiling->meter.budget.threads, &tiling->arena);
    if (!search) {
        return GRIDFIT_ERROR_MEMORY;
    }
    if (gridfit_tiling_wants_one(tiling)) {
        GRIDFIT_TRY(gridfit_search_find(search));
    } else {
        GRIDFIT_TRY(gridfit_search_count(search));
    }
    return tiling->count > 0 ? GRIDFIT_OK : gridfit_tiling_refute(tiling, GRIDFIT_PROOF_SEARCH);
}

static gridfit_status gridfit_cells_open(gridfit_attempt *attempt) {
    const gridfit_tiling *tiling = attempt->tiling;
    const uint32_t threads = gridfit_tiling_wants_one(tiling) ? 1 : tiling->meter.budget.threads;
    gridfit_search *search = gridfit_search_open(attempt->puzzle, threads, &attempt->arena);
    if (!search) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->state = search;
    search->incumbent = attempt->incumbent;
    return gridfit_search_begin(search, GRIDFIT_TURN_0);
}

static gridfit_status gridfit_cells_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_search *search = (gridfit_search *)state;
    while (gridfit_searcher_has_job(search, search->searchers)) {
        if (!gridfit_turn_lasts(meter, until)) {
            return GRIDFIT_STOPPED;
        }
        gridfit_meter_spend(meter, gridfit_searcher_advance(search, search->searchers));
    }
    return search->searchers->solved ? GRIDFIT_OK : GRIDFIT_NO_FIT;
}

static gridfit_status gridfit_cells_keep(void *state) {
    return gridfit_cell_dfs_keep(&((gridfit_search *)state)->searchers->dfs, GRIDFIT_TURN_0);
}

gridfit_method gridfit_cells_method(void) {
    const gridfit_method method = {gridfit_cells_open, gridfit_search_prepare, gridfit_cells_run,
                                   gridfit_cells_keep, gridfit_search_end,     true};
    return method;
}

/* Only the first pass takes turns. The others, over symmetric solutions, are far shorter. */
static gridfit_status gridfit_count_run(void *state, gridfit_meter *meter, int64_t until) {
    gridfit_search *search = (gridfit_search *)state;
    search->turn = until - gridfit_meter_spent(meter);
    gridfit_tasks_run(meter, search->searcher_count, gridfit_search_task, search);
    if (gridfit_search_has_work(search)) {
        gridfit_incumbent_raise(search->incumbent, gridfit_search_so_far(search));
        return GRIDFIT_STOPPED;
    }
    const gridfit_status status = gridfit_search_count(search);
    gridfit_incumbent_raise(search->incumbent, search->tiling->count);
    return status == GRIDFIT_OK ? GRIDFIT_NO_FIT : status;
}

gridfit_method gridfit_count_method(void) {
    const gridfit_method method = {gridfit_cells_open, gridfit_search_prepare,
                                   gridfit_count_run,  NULL,
                                   gridfit_search_end, false};
    return method;
}
