#include "solve/exact/find/dive.h"

gridfit_status gridfit_dive_open(gridfit_dive *dive, gridfit_attempt *attempt, int32_t trail) {
    dive->random = attempt->seed;
    dive->weights = GRIDFIT_TAKE(&attempt->arena, int32_t, attempt->puzzle->cells);
    return gridfit_cover_open(&dive->cover, attempt, trail);
}

int64_t gridfit_luby(uint64_t index) {
    while (index & (index + 1)) {
        index -= ((uint64_t)1 << gridfit_highest_bit(index)) - 1;
    }
    return (int64_t)(index + 1) / 2;
}

/* The cell to branch on, or -1 if all that are wanted are covered. */
static int32_t gridfit_dive_cell(gridfit_dive *dive) {
    gridfit_cover *cover = &dive->cover;
    const int32_t *choices = cover->choices;
    if (cover->starved >= 0) {
        return cover->starved;
    }
    while (cover->forced_count > 0) {
        const int32_t cell = cover->forced[--cover->forced_count];
        if (choices[cell] == 1) {
            return cell;
        }
    }
    const int32_t *cells = dive->wanted ? dive->wanted : cover->partial.open;
    const int32_t count = dive->wanted ? dive->wanted_count : cover->partial.open_count;
    int32_t best = -1;
    int64_t fewest = 1;
    int64_t weight = 0;
    cover->work += count;
    for (int32_t i = 0; i < count; i++) {
        const int32_t cell = cells[i];
        if (choices[cell] <= 1) {
            return cell;
        }
        if (choices[cell] * weight < fewest * (dive->weights[cell] + 1) &&
            cover->partial.owners[cell] == GRIDFIT_OPEN) {
            best = cell;
            fewest = choices[cell];
            weight = dive->weights[cell] + 1;
        }
    }
    return best;
}

/* Holes come last, since there are so few to spend. */
static int64_t gridfit_dive_rank(gridfit_dive *dive, gridfit_step step) {
    const gridfit_partial *partial = &dive->cover.partial;
    if (gridfit_puzzle_is_hole(partial->puzzle, step.move)) {
        return INT64_MIN + 1;
    }
    const gridfit_offsets cells = partial->stencil.cells[step.move];
    int64_t rivals = 0;
    for (const int32_t *at = cells.begin; at < cells.end; at++) {
        rivals += dive->cover.choices[step.cell + *at];
    }
    return dive->favour(dive, partial->puzzle->moves[step.move].supply) -
           gridfit_rough_log(rivals) +
           gridfit_roll(&dive->random, GRIDFIT_WHOLE / GRIDFIT_DIVE_LUCK_PART);
}

/* The best step over a cell; false if it has none. */
static bool gridfit_dive_step(gridfit_dive *dive, int32_t cell, gridfit_step *best) {
    gridfit_cover *cover = &dive->cover;
    const gridfit_stencil stencil = cover->partial.stencil;
    const gridfit_puzzle *puzzle = cover->partial.puzzle;
    const size_t words = (size_t)puzzle->move_words;
    int64_t highest = INT64_MIN;
    int32_t unseen = cover->choices[cell];
    cover->work += GRIDFIT_COUNTS_RANK * (int64_t)unseen + GRIDFIT_COUNTS_STEP;
    for (size_t i = 0; unseen > 0; i++) {
        const int32_t start = cell - stencil.offsets[i / words];
        const size_t word = i % words;
        for (uint64_t left = cover->live[start * words + word] & stencil.covering[i]; left;
             left &= left - 1, unseen--) {
            const gridfit_step step = {start, (uint32_t)(word * 64 + gridfit_lowest_bit(left))};
            if (gridfit_partial_affords(&cover->partial, puzzle->moves[step.move].supply)) {
                const int64_t rank = gridfit_dive_rank(dive, step);
                *best = rank > highest ? step : *best;
                highest = gridfit_max64(highest, rank);
            }
        }
    }
    return highest > INT64_MIN;
}

gridfit_dive_end gridfit_dive_run(gridfit_dive *dive, gridfit_meter *meter, int64_t until) {
    gridfit_cover *cover = &dive->cover;
    while (gridfit_cover_spend(cover, meter) && gridfit_turn_lasts(meter, until)) {
        const int32_t cell = gridfit_dive_cell(dive);
        gridfit_step step = {0, 0};
        if (cell < 0) {
            return GRIDFIT_DIVE_COVERED;
        }
        if (cover->trail_count > cover->trail_limit) {
            return GRIDFIT_DIVE_GAVE_UP;
        }
        if (gridfit_dive_step(dive, cell, &step)) {
            gridfit_cover_take(cover, step);
            continue;
        }
        dive->weights[cell] += dive->weights[cell] < INT32_MAX - 1;
        if (dive->fail) {
            dive->fail(dive);
        }
        if (cover->depth == 0) {
            return GRIDFIT_DIVE_EXHAUSTED;
        }
        if (--dive->patience < 0) {
            return GRIDFIT_DIVE_GAVE_UP;
        }
        gridfit_cover_retreat(cover);
    }
    return GRIDFIT_DIVE_PAUSED;
}
