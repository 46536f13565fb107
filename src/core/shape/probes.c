#include "core/shape/probes.h"

static int32_t gridfit_run_level(const gridfit_run *run) {
    return gridfit_min(gridfit_highest_bit((uint64_t)(run->end - run->begin)), GRIDFIT_LEVELS - 1);
}

bool gridfit_probe_next(const gridfit_bits *bits, gridfit_probe_cursor *cursor,
                        gridfit_probe *probe) {
    if (cursor->col >= cursor->run.end) {
        if (!gridfit_bits_next_run(bits, &cursor->run)) {
            return false;
        }
        cursor->col = cursor->run.begin;
    }
    /* The last probe of a run overlaps the one before, so as to end where the run does. */
    const int32_t level = gridfit_run_level(&cursor->run);
    const int32_t col = gridfit_min(cursor->col, cursor->run.end - (1 << level));
    cursor->col = col + (1 << level);
    probe->row = cursor->run.row;
    probe->strip = (uint16_t)(col / GRIDFIT_STRIP);
    probe->shift = (uint8_t)(col % GRIDFIT_STRIP);
    probe->level = (uint8_t)level;
    return true;
}

gridfit_plan_survey gridfit_plan_measure(const gridfit_bits *bits) {
    gridfit_plan_survey survey = {0, 0};
    int32_t longest = 0;
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(bits, &run);) {
        const int32_t length = run.end - run.begin;
        if (length > longest) {
            longest = length;
            survey.longest = survey.probes;
        }
        survey.probes += ((length - 1) >> gridfit_run_level(&run)) + 1;
    }
    return survey;
}

/* The number that gives 1 when multiplied by `step` modulo `count`, or -1 if there is none. */
static int32_t gridfit_inverse(int32_t step, int32_t count) {
    int32_t reached = 0;
    for (int32_t times = 0; times < count; times++) {
        if (reached == 1 % count) {
            return times;
        }
        reached += reached + step < count ? step : step - count;
    }
    return -1;
}

/* A plan steps round the probes by the golden ratio, which keeps any first few evenly spread. The
 * probes come in row order, so this returns how far apart in the plan two neighbours lie. */
static int32_t gridfit_plan_spacing(int32_t size) {
    int32_t spacing = -1;
    for (int32_t step = (size * 382 + 500) / 1000; spacing < 0; step++) {
        spacing = gridfit_inverse(step, size);
    }
    return spacing;
}

void gridfit_plan_write(const gridfit_bits *bits, gridfit_plan_survey survey, gridfit_probe *plan) {
    const int32_t size = gridfit_plan_size(survey.probes);
    const int32_t spacing = gridfit_plan_spacing(size);
    gridfit_probe_cursor cursor = {{0, 0, 0}, 0};
    gridfit_probe probe;
    for (int32_t index = 0; gridfit_probe_next(bits, &cursor, &probe); index++) {
        const int32_t from = index - survey.longest + (index < survey.longest ? survey.probes : 0);
        if (size == survey.probes) {
            plan[from * spacing % size] = probe;
        } else if ((int64_t)from * size % survey.probes < size) {
            plan[(int64_t)from * size / survey.probes * spacing % size] = probe;
        }
    }
}
