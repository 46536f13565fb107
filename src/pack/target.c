/* Chooses the rooms that the packer tries: one in which to construct a layout, from the area that
 * is expected, and one a little smaller than the best so far. */
#include "pack/target.h"

/* All the columns that the container of a room offers, up to what the items take in a line. */
static int32_t gridfit_target_widen(const gridfit_instance *instance, int64_t rows, int32_t cols) {
    const gridfit_rules *rules = instance->rules;
    const int32_t whole = gridfit_rules_container(rules, rows, cols).cols - rules->extra;
    return gridfit_min(whole, gridfit_instance_line(instance, instance->scale));
}

/* Noise adds up to 1 / PART of a cost, over the square root of the number of items. More tries more
 * widths, and worse ones. The cost is divided by SCALE first, so that nothing overflows. */
#define GRIDFIT_WIDTH_NOISE_PART 10
#define GRIDFIT_WIDTH_NOISE_SCALE 1024

/* The widths that are compared grow by 1 / this, which keeps very wide rooms quick. */
#define GRIDFIT_WIDTH_STEP_PART 512

/* A construction gets 1 / PART more rows than it should need, and those of so many of the longest
 * item. Too few leave items out, and more cost memory and clearing. */
#define GRIDFIT_SPARE_ROWS_PART 2
#define GRIDFIT_SPARE_ROWS_ITEMS 2

gridfit_target gridfit_target_construct(const gridfit_instance *instance, int64_t area,
                                        uint64_t *random) {
    const gridfit_rules *rules = instance->rules;
    gridfit_needs needs = instance->needs;
    needs.area = gridfit_max64(area, needs.area);
    const int64_t noise =
        GRIDFIT_WHOLE / GRIDFIT_WIDTH_NOISE_PART / gridfit_square_root(instance->items);
    const int32_t widest =
        gridfit_min(rules->room_cols, gridfit_instance_line(instance, instance->scale));
    gridfit_target target = {0, widest, GRIDFIT_NO_CONTAINER};
    int64_t least = GRIDFIT_NO_CONTAINER;
    for (int32_t cols = gridfit_rules_least_cols(rules, &needs); cols <= widest;
         cols += cols / GRIDFIT_WIDTH_STEP_PART + 1) {
        const int64_t rows = gridfit_rules_least_rows(rules, &needs, cols);
        const int64_t cost = gridfit_rules_cost(rules, gridfit_rules_container(rules, rows, cols));
        int64_t drawn = cost;
        if (random && cost < least) {
            drawn += cost / GRIDFIT_WIDTH_NOISE_SCALE * gridfit_roll(random, noise) /
                     (GRIDFIT_WHOLE / GRIDFIT_WIDTH_NOISE_SCALE);
        }
        if (drawn < least) {
            least = drawn;
            target.cost = cost;
            target.cols = gridfit_target_widen(instance, rows, cols);
        }
    }
    /* The room may go past the limit on rows, which shows how many the items need. That is of no
     * use if no wider room is left to try. */
    const int64_t depth = gridfit_rules_depth(rules);
    int64_t rows = gridfit_min64(gridfit_rules_least_rows(rules, &needs, target.cols), depth);
    if (target.cols != widest || rows < depth) {
        rows += rows / GRIDFIT_SPARE_ROWS_PART +
                GRIDFIT_SPARE_ROWS_ITEMS * (int64_t)instance->longest + rules->pitch;
    }
    target.rows = (int32_t)gridfit_min64(rows, GRIDFIT_FAR);
    return target;
}

/* A smaller room's width is drawn within 1 / PART of the best one, and that range doubles after so
 * many draws. The closer the width, the more of the solution stays in place. */
#define GRIDFIT_SHRINK_COLS_PART 1000
#define GRIDFIT_SHRINK_TRIES_PER_DOUBLING 2

/* The rules may allow no smaller room, so the draws end after this many. */
#define GRIDFIT_SHRINK_TRIES 16

gridfit_target gridfit_target_shrink(const gridfit_instance *instance, const gridfit_solution *best,
                                     int64_t saving, uint64_t *random) {
    const gridfit_rules *rules = instance->rules;
    const int32_t line = gridfit_instance_line(instance, instance->scale);
    gridfit_target target = {gridfit_min(rules->room_rows, line),
                             gridfit_min(rules->room_cols, line), 0};
    if (best->penalty > 0) {
        return target;
    }
    const int64_t area = best->container.area - 1 - best->container.area / saving;
    const int64_t cost = gridfit_rules_cost(rules, best->container);
    const int64_t step = (int64_t)(1 + best->cols / GRIDFIT_SHRINK_COLS_PART) * instance->scale;
    target.rows = 0;
    for (int32_t tries = 0; tries < GRIDFIT_SHRINK_TRIES && target.rows == 0; tries++) {
        const int32_t doublings = tries / GRIDFIT_SHRINK_TRIES_PER_DOUBLING;
        const int32_t span = (int32_t)gridfit_min64(step << doublings, best->cols - 1);
        const int32_t drawn = best->cols - span + gridfit_roll(random, 2 * (int64_t)span + 1);
        const int32_t cols = rules->least_cols ? rules->room_cols : drawn;
        const int32_t rows = gridfit_rules_most_rows(rules, area, cols);
        if (rows == 0) {
            continue;
        }
        target.cols = gridfit_target_widen(instance, rows, cols);
        if (rows >= gridfit_rules_least_rows(rules, &instance->needs, target.cols) &&
            gridfit_rules_cost(rules, gridfit_rules_container(rules, rows, cols)) < cost) {
            target.rows = rules->pitch ? rows : gridfit_min(rows, line);
        }
    }
    return target;
}
