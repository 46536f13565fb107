#include "core/shape/probes.h"

/* A core of fewer cells fits into the gaps of most crowded boards, and would rule out little. */
#define GRIDFIT_CORE_LEAST 48

bool gridfit_probe_next(const gridfit_bits *bits, gridfit_probe_cursor *cursor,
                        gridfit_probe *probe) {
    if (cursor->col >= cursor->run.end) {
        if (!gridfit_bits_next_run(bits, &cursor->run)) {
            return false;
        }
        cursor->col = cursor->run.begin;
    }
    const int32_t level = gridfit_run_level(&cursor->run);
    /* The last probe of a run overlaps the one before, so as to end where the run does. */
    *probe = gridfit_probe_at(cursor->run.row,
                              gridfit_min(cursor->col, cursor->run.end - (1 << level)), level);
    cursor->col += 1 << level;
    return true;
}

static inline void gridfit_list_note(gridfit_probe_list *list, const gridfit_run *run) {
    if (run->end - run->begin > list->longest.end - list->longest.begin) {
        list->longest = *run;
        list->before = list->count;
    }
}

/* Each word that has a cell earns the same share of the probes, and spends it on its first runs.
 * That takes a time which follows the words, however many runs they have. */
gridfit_probe_list gridfit_probes_sample(const gridfit_bits *bits, gridfit_probe *probes,
                                         int32_t most) {
    gridfit_probe_list list = {probes, 0, true, {0, 0, 0}, 0};
    const size_t size = gridfit_bits_size(bits->rows, bits->cols);
    int64_t price = 0;
    int64_t earned = 0;
    for (size_t at = 0; at < size; at++) {
        price += bits->words[at] != 0;
    }
    for (size_t at = 0; at < size; at++) {
        uint64_t word = bits->words[at];
        for (earned += word ? most : 0; word && earned >= price; earned -= price) {
            const int32_t col = (int32_t)((uint32_t)at / (uint32_t)bits->rows) * GRIDFIT_STRIP;
            gridfit_run run = {(int32_t)((uint32_t)at % (uint32_t)bits->rows), 0, 0};
            gridfit_word_pop_run(&word, &run);
            run.begin += col;
            run.end += col;
            gridfit_list_note(&list, &run);
            probes[list.count++] = gridfit_probe_at(run.row, run.begin, gridfit_run_level(&run));
        }
    }
    return list;
}

#ifdef GRIDFIT_BUNDLED /* a judge limits the size of a program, and the other only saves time */
gridfit_probe_list gridfit_probes_list(const gridfit_bits *bits, gridfit_probe *probes,
                                       int32_t most) {
    gridfit_probe_list list = {probes, 0, false, {0, 0, 0}, 0};
    gridfit_probe_cursor cursor = {{0, 0, 0}, 0};
    while (!list.sampled && gridfit_probe_next(bits, &cursor, probes + list.count)) {
        gridfit_list_note(&list, &cursor.run);
        list.sampled = ++list.count == most;
    }
    return list;
}
#else
/* Runs are taken off a word in a register, so that none waits for a load after the one before. It
 * is compiled twice, since no run goes on past its word unless the grid is `wide`. */
GRIDFIT_INLINE gridfit_probe_list gridfit_probes_by_words(const gridfit_bits *bits,
                                                          gridfit_probe *probes, int32_t most,
                                                          bool wide) {
    const gridfit_bits own = *bits; /* a copy, which the stores cannot alias */
    gridfit_probe *next = probes;
    gridfit_probe *longest = probes; /* the first probe of the longest run */
    int32_t length = 0;
    for (gridfit_run run = {0, 0, 0}; run.row < own.rows; run.row++) {
        for (int32_t from = 0; from < (wide ? own.cols : 1);) {
            const int32_t col = from & ~63;
            uint64_t word = gridfit_bits_strip(&own, from >> 6)[run.row] & UINT64_MAX
                                                                               << (from & 63);
            for (from = col + GRIDFIT_STRIP; word;) {
                gridfit_word_pop_run(&word, &run);
                run.begin += col;
                run.end += col;
                if (wide && run.end == from) {
                    from = run.end = gridfit_bits_scan(bits, run.row, from, false);
                }
                if (probes + most - next < 2 + (wide ? (run.end - run.begin) >> 6 : 0)) {
                    const gridfit_probe_list none = {probes, 0, true, {0, 0, 0}, 0};
                    return none;
                }
                longest = run.end - run.begin > length ? next : longest;
                length = gridfit_max(length, run.end - run.begin);
                for (; wide && run.end - run.begin >= 2 * GRIDFIT_STRIP;
                     run.begin += GRIDFIT_STRIP) {
                    *next++ = gridfit_probe_at(run.row, run.begin, GRIDFIT_LEVELS - 1);
                }
                next = gridfit_run_probes(&run, next);
            }
        }
    }
    const gridfit_probe_list list = {
        probes,
        (int32_t)(next - probes),
        false,
        {longest->row, gridfit_probe_col(*longest), gridfit_probe_col(*longest) + length},
        (int32_t)(longest - probes)};
    return list;
}

gridfit_probe_list gridfit_probes_list(const gridfit_bits *bits, gridfit_probe *probes,
                                       int32_t most) {
    return bits->cols > GRIDFIT_STRIP ? gridfit_probes_by_words(bits, probes, most, true)
                                      : gridfit_probes_by_words(bits, probes, most, false);
}
#endif

/* The plan starts at the longest run, and steps round the list by the golden ratio. That keeps any
 * first few probes evenly spread over the shape. If the step shares a factor with the length of the
 * list, it comes back to its start too soon, and then starts again one further on. */
void gridfit_plan_write(const gridfit_probe_list *list, gridfit_probe *plan) {
    const gridfit_probe *probes = list->probes;
    const int32_t size = list->count;
    const int32_t step = (size * 382 + 500) / 1000;
    for (int32_t done = 0, start = list->before; done < size;
         start += start + 1 < size ? 1 : 1 - size) {
        int32_t at = start;
        do {
            plan[done++] = probes[at];
            const int32_t wrapped = at + (step - size);
            at = wrapped < 0 ? at + step : wrapped;
        } while (at != start);
    }
}

/* The rows around a run that are solid under a probe in its middle. */
static gridfit_bounds gridfit_core_at(const gridfit_bits *bits, gridfit_run run, int32_t level) {
    gridfit_bounds core =
        gridfit_bounds_of(run.row, (run.begin + run.end - (1 << level)) / 2, 1, 1 << level);
    const uint64_t *low = gridfit_bits_strip(bits, core.left >> 6);
    const uint64_t *high = gridfit_bits_strip(bits, (core.right - 1) >> 6);
    const uint64_t in_low = gridfit_bits_below(1 << level) << (core.left & 63);
    const uint64_t in_high = low == high ? 0 : gridfit_bits_below(core.right & 63);
    while (core.top > 0 && !((~low[core.top - 1] & in_low) | (~high[core.top - 1] & in_high))) {
        core.top--;
    }
    while (core.bottom < bits->rows &&
           !((~low[core.bottom] & in_low) | (~high[core.bottom] & in_high))) {
        core.bottom++;
    }
    return core;
}

bool gridfit_plan_core(const gridfit_bits *bits, gridfit_run longest, gridfit_probe *core) {
    int32_t level = gridfit_run_level(&longest);
    gridfit_bounds best = gridfit_core_at(bits, longest, level);
    if (level > 0 && 2 * (best.bottom - best.top) < bits->rows) { /* half as wide may be larger */
        const gridfit_bounds half = gridfit_core_at(bits, longest, level - 1);
        if (half.bottom - half.top > 2 * (best.bottom - best.top)) {
            best = half;
            level--;
        }
    }
    for (int32_t i = 0; i < GRIDFIT_CORE_PROBES; i++) {
        core[i] = gridfit_probe_at(best.top +
                                       i * (best.bottom - 1 - best.top) / (GRIDFIT_CORE_PROBES - 1),
                                   best.left, level);
    }
    return (best.bottom - best.top) << level >= GRIDFIT_CORE_LEAST;
}

void gridfit_probes_turn(const gridfit_bits *bits, const gridfit_probe *from, int32_t count,
                         gridfit_probe *to) {
    /* A probe and its image add up to the last row, the last column for their length, and twice
     * their level. Neither field borrows, so both are subtracted as one word. */
    uint64_t sums[GRIDFIT_LEVELS];
    GRIDFIT_KEEP_LOOP
    for (int32_t level = 0; level < GRIDFIT_LEVELS; level++) {
        const int32_t col = gridfit_max(bits->cols - (1 << level), 0);
        const gridfit_probe sum = gridfit_probe_at(bits->rows - 1, col, 2 * level);
        memcpy(&sums[level], &sum, sizeof sum);
    }
    GRIDFIT_KEEP_LOOP
    for (int32_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, &from[i], sizeof word);
        word = sums[gridfit_probe_level(from[i])] - word;
        memcpy(&to[i], &word, sizeof word);
    }
}

int32_t gridfit_plan_small(const gridfit_bits *bits, gridfit_probe *plan) {
    const gridfit_bits own = *bits; /* a copy, which the stores cannot alias */
    gridfit_probe *next = plan;
    for (int32_t i = 0; i < own.rows; i++) {
        /* The middle row is usually the widest, so it goes first. The two halves then take turns,
         * since neighbouring rows mostly rule out the same positions. */
        gridfit_run run = {(i >> 1) + (i & 1 ? 0 : own.rows >> 1), 0, 0};
        for (uint64_t word = own.words[run.row]; word;) {
            gridfit_word_pop_run(&word, &run);
            next = gridfit_run_probes(&run, next);
        }
    }
    if (next - plan > 2) { /* so that the first round asks about two rows */
        const gridfit_probe second = plan[1];
        plan[1] = plan[2];
        plan[2] = second;
    }
    return (int32_t)(next - plan);
}
