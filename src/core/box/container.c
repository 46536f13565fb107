#include "core/box/container.h"

/* By the quotient, which rounds as the caller's ratio did: 63 / 45 is 1.4, but 1.4 * 45 is not 63.
 */
static bool gridfit_rules_allow(const gridfit_rules *rules, int32_t longer, int32_t shorter) {
    return shorter > 0 && (double)longer / shorter <= rules->aspect;
}

int32_t gridfit_rules_lower(const gridfit_rules *rules, int32_t most, int32_t other) {
    if (rules->aspect != 0 && !gridfit_rules_allow(rules, most, other)) {
        most = (int32_t)(rules->aspect * other + 0.5);
        most -= !gridfit_rules_allow(rules, most, other);
    }
    return rules->flags & GRIDFIT_PACK_POWER_OF_TWO ? 1 << gridfit_highest_bit(most) : most;
}

/* The shortest side from `least` on that may go with a side of `other`. */
static int32_t gridfit_rules_raise(const gridfit_rules *rules, int32_t least, int32_t other) {
    if (rules->aspect != 0) {
        least = gridfit_max(least, (int32_t)(other / rules->aspect));
        least += !gridfit_rules_allow(rules, other, least);
    }
    const bool round = (rules->flags & GRIDFIT_PACK_POWER_OF_TWO) != 0;
    return round ? 1 << gridfit_highest_bit(2 * (uint64_t)least - 1) : least;
}

gridfit_container gridfit_rules_container(const gridfit_rules *rules, int64_t rows, int32_t cols) {
    gridfit_container container = {GRIDFIT_NO_CONTAINER, rules->most_rows, rules->most_cols};
    if (rows > gridfit_rules_depth(rules) || cols > rules->room_cols) {
        return container;
    }
    int64_t pages = 1;
    if (rules->pitch) {
        pages = (rows + rules->pitch - 1) / rules->pitch;
    } else {
        const int32_t least_rows = gridfit_max(rules->least_rows, 1);
        const int32_t least_cols = gridfit_max(rules->least_cols, 1);
        container.rows = gridfit_max((int32_t)rows + rules->extra, least_rows);
        container.cols = gridfit_max(cols + rules->extra, least_cols);
        container.rows = gridfit_rules_raise(rules, container.rows, 1);
        container.cols = gridfit_rules_raise(rules, container.cols, container.rows);
        container.rows = gridfit_rules_raise(rules, container.rows, container.cols);
    }
    container.area = pages * container.rows * container.cols;
    return container;
}
