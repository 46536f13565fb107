/* The search by cells is divided into jobs, to break symmetry and to share out the work.
 *
 * A symmetric puzzle is first divided by where one piece, the pivot, lies, as Dana Scott did with
 * the X pentomino. Steps of the pivot that are images of each other have solutions that are too, so
 * only the first of each orbit becomes a job. Where a symmetry leaves the pivot in place, the same
 * is done with the step that covers a cell on its axis.
 *
 * Where a symmetry is still left, a part would have to meet each solution to pick out the distinct
 * ones. So there the job has a ban: a single piece may take only one of each orbit of its
 * orientations, and no two solutions are images of each other. A whole count has no need of that,
 * and it would cost its memo the states that such jobs share with the others.
 *
 * Jobs are then split breadth first, as far as threads need, and parts that openings.c cannot tell
 * apart. Each round appends the jobs that replace those of the round before. A job's parent is thus
 * always in the list. */
#include "tile/count/jobs.h"

#include "core/base/check.h"
#include "core/base/geometry.h"

/* Jobs differ greatly in size, so each thread needs many, and so does each halving of the parts.
 * Each costs a replay of its steps. To bound memory, a round stops splitting at so many times the
 * jobs wanted. */
#define GRIDFIT_JOBS_EACH 256
#define GRIDFIT_JOBS_HALVED 512
#define GRIDFIT_JOBS_OVERSHOOT 32
/* The most rounds of splitting. A long run of forced moves adds no job. */
#define GRIDFIT_JOB_SPLITS 256
/* A census expands so many states in a round. More are more exact, but every part takes one. It
 * ends after so many rounds, or at a depth with so many states, well before a sum could overflow.
 */
#define GRIDFIT_CENSUS_SAMPLES 64
#define GRIDFIT_CENSUS_ROUNDS 64
#define GRIDFIT_CENSUS_STATES ((int64_t)1 << 36)

/* Of the single pieces that every symmetry maps to themselves, returns the one with the fewest
 * steps, or NULL. The memo cannot merge states that lie before different pivots, so there is no
 * pivot unless most copies are single pieces. */
static const gridfit_kind_info *gridfit_jobs_choose_pivot(const gridfit_puzzle *puzzle) {
    const gridfit_kind_info *pivot = NULL;
    int64_t balance = 0;
    for (uint32_t i = 0; i < puzzle->tiling->kinds.count; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[i];
        bool kept = gridfit_kind_is_single(kind);
        balance += kept ? 1 : -gridfit_kind_most(puzzle, i);
        for (uint32_t left = puzzle->symmetries; kept && left;) {
            const uint32_t image = puzzle->moves[kind->first_move].images[gridfit_allow_pop(&left)];
            kept = puzzle->moves[image].kind == i;
        }
        if (kept && (!pivot || kind->placements < pivot->placements)) {
            pivot = kind;
        }
    }
    const bool pays = balance > 0 && puzzle->symmetries != GRIDFIT_ALLOW_AS_GIVEN;
    const bool small = puzzle->cells <= GRIDFIT_SMALL_BOARD && puzzle->move_count <= UINT16_MAX;
    return pays && small ? pivot : NULL;
}

/* The class of up to two fixed steps. It has no images unless they are the first of their orbit. */
static gridfit_job_class gridfit_jobs_classify(const gridfit_puzzle *puzzle,
                                               const gridfit_step *steps, int32_t fixed) {
    gridfit_job_class result = {0, 0};
    uint64_t ranks[GRIDFIT_ORIENTATIONS] = {0}; /* numbers that order the images */
    for (uint32_t left = puzzle->symmetries, count = 0; left; count++) {
        const gridfit_orientation symmetry = gridfit_allow_pop(&left);
        for (int32_t i = 0; i < fixed; i++) {
            const gridfit_step image = gridfit_puzzle_image(puzzle, steps[i], symmetry);
            ranks[count] = ranks[count] << 32 | (uint64_t)image.cell << 16 | image.move;
        }
        if (ranks[count] < ranks[0]) {
            result.images = 0;
            break;
        }
        uint32_t first = 0;
        while (ranks[first] != ranks[count]) {
            first++;
        }
        if (first == count) {
            result.images |= GRIDFIT_ONLY(symmetry);
        }
        if (first == 0) {
            result.keeps |= GRIDFIT_ONLY(symmetry);
        }
    }
    return result;
}

/* Looks for a single piece of which each of `symmetries` but the identity turns every move into
 * another. Returns its moves other than the first to be tried of each orbit, or 0. */
static uint64_t gridfit_jobs_ban(const gridfit_puzzle *puzzle, uint32_t symmetries) {
    for (uint32_t i = 0; i < puzzle->kind_count && symmetries != GRIDFIT_ALLOW_AS_GIVEN; i++) {
        const gridfit_kind_info *kind = &puzzle->kinds[i];
        const uint32_t end = kind->first_move + kind->move_count;
        bool turned = gridfit_kind_is_single(kind) && end <= 64;
        uint64_t banned = 0;
        for (uint32_t move = kind->first_move; turned && move < end; move++) {
            for (uint32_t left = symmetries & ~GRIDFIT_ALLOW_AS_GIVEN; turned && left;) {
                const uint32_t image = puzzle->moves[move].images[gridfit_allow_pop(&left)];
                turned = image != move && puzzle->moves[image].kind == i;
                banned |= (uint64_t)(image > move) << move;
            }
        }
        if (turned) {
            return banned;
        }
    }
    return 0;
}

/* Returns an empty cell of the first row that all of `symmetries` leave in place, and whose steps
 * all end within the first window; or -1 if there is none, or no symmetry to break. */
static int32_t gridfit_jobs_axis_cell(const gridfit_state *state, uint32_t symmetries) {
    const gridfit_puzzle *puzzle = state->puzzle;
    const int32_t end = gridfit_min(
        puzzle->cols, gridfit_min(64, 64 * gridfit_window_words(puzzle) - puzzle->span + 1));
    for (int32_t cell = 0; cell < end && symmetries != GRIDFIT_ALLOW_AS_GIVEN; cell++) {
        const gridfit_bounds box = gridfit_bounds_of(0, cell, 1, 1);
        bool kept = !gridfit_bitset_get(state->taken, cell);
        for (uint32_t left = symmetries; kept && left;) {
            const gridfit_bounds image =
                gridfit_turn_box(box, puzzle->rows, puzzle->cols, gridfit_allow_pop(&left));
            kept = image.top == 0 && image.left == cell;
        }
        if (kept) {
            return cell;
        }
    }
    return -1;
}

static gridfit_status gridfit_jobs_add(gridfit_jobs *jobs, const gridfit_puzzle *puzzle,
                                       gridfit_branch branch) {
    gridfit_branch *branches = GRIDFIT_RESERVE(&puzzle->tiling->meter.scratch, gridfit_branch,
                                               jobs->branches, &jobs->capacity, jobs->end + 1);
    if (!branches) {
        return GRIDFIT_ERROR_MEMORY;
    }
    jobs->branches = branches;
    branches[jobs->end++] = branch;
    return GRIDFIT_OK;
}

/* Begins a round, and returns where the old jobs begin. They end at the new `first`. */
static size_t gridfit_jobs_next_round(gridfit_jobs *jobs) {
    const size_t old = jobs->first;
    jobs->first = jobs->end;
    return old;
}

/* Takes the steps of a branch on the empty board. */
static void gridfit_jobs_replay(const gridfit_jobs *jobs, size_t branch, gridfit_state *state) {
    gridfit_step path[2 + GRIDFIT_JOB_SPLITS];
    int32_t length = 0;
    for (; jobs->branches[branch].parent >= 0; branch = (size_t)jobs->branches[branch].parent) {
        path[length++] = jobs->branches[branch].step;
    }
    gridfit_state_rewind(state, 0);
    for (int32_t i = length - 1; i >= 0; i--) {
        gridfit_state_take(state, path[i]);
    }
    GRIDFIT_ASSERT(state->depth >= length); /* Each step was legal, and may have brought images. */
}

/* Gives a search the state, the rules and the tags of a branch. A late tag is the set of symmetries
 * that a ban breaks, and the other tags come after those. One pivot has at most one ban. */
static gridfit_job_class gridfit_jobs_enter(const gridfit_jobs *jobs, size_t branch,
                                            gridfit_cell_dfs *dfs) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    const int32_t fixed = jobs->branches[branch].fixed;
    const bool bans = puzzle->tiling->distinct && puzzle->tiling->options.parts > 1;
    gridfit_jobs_replay(jobs, branch, &dfs->state);
    gridfit_job_class result = gridfit_jobs_classify(puzzle, dfs->state.steps, fixed);
    dfs->openings = jobs->openings;
    dfs->banned = bans ? gridfit_jobs_ban(puzzle, result.keeps) : 0;
    dfs->late_tag = dfs->banned ? result.keeps / GRIDFIT_ALLOW_AS_GIVEN : 0;
    dfs->tag_until = 0;
    if (fixed > 0) {
        const gridfit_step pivot = dfs->state.steps[0];
        const gridfit_move *move = &puzzle->moves[pivot.move];
        const uint32_t pose = (uint32_t)pivot.cell * GRIDFIT_ORIENTATIONS + move->orientation;
        dfs->tag = (1U << GRIDFIT_ORIENTATIONS) + 2 * pose + (dfs->banned != 0);
        dfs->tag_until = pivot.cell + move->span - 64 * gridfit_window_words(puzzle);
        GRIDFIT_ASSERT(dfs->tag >> GRIDFIT_TAG_BITS == 0);
    }
    if (dfs->banned) {
        result.images = puzzle->symmetries;
        result.keeps = GRIDFIT_ALLOW_AS_GIVEN;
    }
    return result;
}

/* Adds the jobs that replace one with the pivot alone: itself, or one for each orbit of the steps
 * that cover a cell on its axis. */
static gridfit_status gridfit_jobs_fix_axis(gridfit_jobs *jobs, size_t job, gridfit_state *state) {
    const gridfit_puzzle *puzzle = state->puzzle;
    gridfit_jobs_replay(jobs, job, state);
    const int32_t cell =
        gridfit_jobs_axis_cell(state, gridfit_jobs_classify(puzzle, state->steps, 1).keeps);
    if (cell < 0) {
        return gridfit_jobs_add(jobs, puzzle, jobs->branches[job]);
    }
    for (uint32_t move = puzzle->move_count; move-- > 0;) {
        uint64_t left = puzzle->moves[move].chunks[0].bits & gridfit_bits_below(cell + 1);
        for (; left; left &= left - 1, gridfit_state_rewind(state, 1)) {
            const gridfit_branch child = {(int32_t)job, 2, {cell - gridfit_lowest_bit(left), move}};
            if (!gridfit_puzzle_fits(puzzle, child.step) ||
                !gridfit_state_take(state, child.step) ||
                !gridfit_jobs_classify(puzzle, state->steps, 2).images) {
                continue;
            }
            GRIDFIT_TRY(gridfit_jobs_add(jobs, puzzle, child));
        }
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_jobs_break_symmetry(gridfit_jobs *jobs,
                                                  const gridfit_kind_info *pivot,
                                                  gridfit_state *state) {
    const gridfit_puzzle *puzzle = state->puzzle;
    if (!pivot || state->symmetry != GRIDFIT_TURN_0) {
        return GRIDFIT_OK;
    }
    gridfit_jobs_next_round(jobs);
    for (uint32_t i = 0; i < (uint32_t)puzzle->cells * pivot->move_count; i++) {
        const gridfit_branch branch = {
            0, 1, {(int32_t)(i / pivot->move_count), pivot->first_move + i % pivot->move_count}};
        if (gridfit_puzzle_fits(puzzle, branch.step) &&
            gridfit_jobs_classify(puzzle, &branch.step, 1).images) {
            GRIDFIT_TRY(gridfit_jobs_add(jobs, puzzle, branch));
        }
    }
    for (size_t job = gridfit_jobs_next_round(jobs); job < jobs->first; job++) {
        GRIDFIT_TRY(gridfit_jobs_fix_axis(jobs, job, state));
    }
    return GRIDFIT_OK;
}

/* Adds the children of a job and sets `grew`, or adds the job itself if it is a solution. */
static gridfit_status gridfit_jobs_expand(gridfit_jobs *jobs, size_t job, gridfit_cell_dfs *dfs,
                                          bool *grew) {
    gridfit_state *state = &dfs->state;
    const gridfit_puzzle *puzzle = state->puzzle;
    gridfit_jobs_enter(jobs, job, dfs);
    const int32_t depth = state->depth;
    gridfit_choices choices = {gridfit_bitset_next_clear(state->taken, 0), puzzle->move_words, 0};
    if (choices.cell == puzzle->cells) {
        return gridfit_jobs_add(jobs, puzzle, jobs->branches[job]);
    }
    for (; gridfit_state_choose(state, &choices); gridfit_state_rewind(state, depth)) {
        const gridfit_branch child = {(int32_t)job, jobs->branches[job].fixed, state->steps[depth]};
        if (gridfit_cell_dfs_admits(dfs)) {
            GRIDFIT_TRY(gridfit_jobs_add(jobs, puzzle, child));
            *grew = true;
        }
    }
    const int64_t work = (int64_t)(depth + puzzle->move_count) * gridfit_window_words(puzzle);
    return gridfit_meter_spend(&puzzle->tiling->meter, work) ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

/* Expands all jobs, round after round, until there are `wanted` or all are solutions. Once a round
 * has made far too many, the rest stay as they are. */
static gridfit_status gridfit_jobs_split(gridfit_jobs *jobs, gridfit_cell_dfs *dfs,
                                         int64_t wanted) {
    const size_t most = (size_t)(GRIDFIT_JOBS_OVERSHOOT * wanted);
    bool grew = true;
    for (; grew && jobs->rounds < GRIDFIT_JOB_SPLITS && jobs->end - jobs->first < (size_t)wanted;
         jobs->rounds++) {
        grew = false;
        size_t job = gridfit_jobs_next_round(jobs);
        for (; job < jobs->first && jobs->end - jobs->first < most; job++) {
            GRIDFIT_TRY(gridfit_jobs_expand(jobs, job, dfs, &grew));
        }
        for (; job < jobs->first; job++) {
            GRIDFIT_TRY(gridfit_jobs_add(jobs, dfs->state.puzzle, jobs->branches[job]));
        }
    }
    return GRIDFIT_OK;
}

/* Estimates the size of the search by sampling, and leaves the jobs as they were. Each round
 * expands a few evenly spaced states of one depth, and takes them to be typical of it. */
static gridfit_status gridfit_jobs_take_census(gridfit_jobs *jobs, gridfit_cell_dfs *dfs,
                                               gridfit_census *census) {
    const size_t first = jobs->first;
    const size_t end = jobs->end;
    int64_t states = (int64_t)(end - first); /* at the depth of this round */
    bool grew = states > 0;
    GRIDFIT_ZERO(*census);
    for (int32_t round = 0; grew && round < GRIDFIT_CENSUS_ROUNDS && states < GRIDFIT_CENSUS_STATES;
         round++) {
        const int64_t listed = (int64_t)(jobs->end - jobs->first);
        const int64_t samples = gridfit_min64(listed, GRIDFIT_CENSUS_SAMPLES);
        const size_t old = gridfit_jobs_next_round(jobs);
        grew = false;
        for (int64_t i = 0; i < samples; i++) {
            GRIDFIT_TRY(
                gridfit_jobs_expand(jobs, old + (size_t)(i * listed / samples), dfs, &grew));
            census->states[gridfit_popcount(dfs->state.counts[0] & jobs->openings.singles)] +=
                states / samples;
        }
        census->total += states;
        states = states / samples * (int64_t)(jobs->end - jobs->first);
    }
    jobs->first = first;
    jobs->end = end;
    return GRIDFIT_OK;
}

/* Keeps the jobs of one part. The parts are halved again and again. Each time the jobs are first
 * split until there are enough, and then dealt out between the halves in proportion. So a part
 * lists only the jobs of its own halves, and its set-up grows with the logarithm of the number of
 * parts. */
static gridfit_status gridfit_jobs_keep_part(gridfit_jobs *jobs, gridfit_cell_dfs *dfs) {
    uint32_t part = jobs->openings.part;
    uint32_t parts = jobs->openings.parts;
    while (parts > 1) {
        GRIDFIT_TRY(gridfit_jobs_split(jobs, dfs, GRIDFIT_JOBS_HALVED));
        const uint32_t lower = parts / 2;
        const size_t end = jobs->end;
        jobs->end = jobs->first;
        for (size_t job = jobs->first; job < end; job++) {
            const bool in_lower = (uint64_t)(job - jobs->first) * lower % parts < lower;
            if (in_lower == (part < lower)) {
                jobs->branches[jobs->end++] = jobs->branches[job];
            }
        }
        if (part < lower) {
            parts = lower;
        } else {
            part -= lower;
            parts -= lower;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_jobs_open(gridfit_jobs *jobs, gridfit_cell_dfs *dfs, uint32_t threads) {
    const gridfit_puzzle *puzzle = dfs->state.puzzle;
    const gridfit_kind_info *pivot = gridfit_jobs_choose_pivot(puzzle);
    const gridfit_branch empty = {-1, 0, {0, 0}};
    GRIDFIT_ZERO(*jobs);
    GRIDFIT_TRY(gridfit_jobs_add(jobs, puzzle, empty));
    GRIDFIT_TRY(gridfit_jobs_break_symmetry(jobs, pivot, &dfs->state));
    /* The parts must not depend on the threads, so they are cut first. */
    if (gridfit_openings_begin(&jobs->openings, puzzle, pivot)) {
        gridfit_census census;
        GRIDFIT_TRY(gridfit_jobs_take_census(jobs, dfs, &census));
        if (!gridfit_openings_deal(&jobs->openings, &census, &puzzle->tiling->arena)) {
            return GRIDFIT_ERROR_MEMORY;
        }
    }
    GRIDFIT_TRY(gridfit_jobs_keep_part(jobs, dfs));
    return gridfit_jobs_split(jobs, dfs, threads > 1 ? (int64_t)threads * GRIDFIT_JOBS_EACH : 0);
}

gridfit_job_class gridfit_jobs_load(const gridfit_jobs *jobs, size_t job, gridfit_cell_dfs *dfs) {
    return gridfit_jobs_enter(jobs, jobs->first + job, dfs);
}
