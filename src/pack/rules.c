#include "pack/rules.h"

#include "base/check.h"

#define GRIDFIT_PACK_FLAGS                                                                         \
    (GRIDFIT_PACK_POWER_OF_TWO | GRIDFIT_PACK_PAGES | GRIDFIT_PACK_FILL_HOLES | GRIDFIT_PACK_BOXES)

static gridfit_status gridfit_rules_check(const gridfit_pack_options *options) {
    const int32_t sides[] = {options->rows, options->cols, options->max_rows, options->max_cols};
    for (size_t i = 0; i < GRIDFIT_COUNT(sides); i++) {
        GRIDFIT_TRY(gridfit_size_check(sides[i] ? sides[i] : 1, 1));
    }
    GRIDFIT_TRY(gridfit_size_check(gridfit_max(options->rows, 1), gridfit_max(options->cols, 1)));
    GRIDFIT_TRY(gridfit_spacing_check(options->gap));
    GRIDFIT_TRY(gridfit_spacing_check(options->margin));
    GRIDFIT_TRY(gridfit_spacing_check(options->align));
    const bool sized = !(options->flags & GRIDFIT_PACK_PAGES) || (options->rows && options->cols);
    const bool aspect = options->max_aspect == 0 || options->max_aspect >= 1;
    const bool known = (options->flags & ~GRIDFIT_PACK_FLAGS) == 0;
    return sized && aspect && known ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

/* By the quotient, which rounds as the caller's ratio did: 63 / 45 is 1.4, but 1.4 * 45 is not 63.
 */
static bool gridfit_rules_allow(const gridfit_rules *rules, int32_t longer, int32_t shorter) {
    return shorter > 0 && (double)longer / shorter <= rules->aspect;
}

/* The longest side within `most` that may go with a side of `other`. */
static int32_t gridfit_rules_lower(const gridfit_rules *rules, int32_t most, int32_t other) {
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

static int32_t gridfit_rules_limit(const gridfit_rules *rules, int32_t exact, int32_t most) {
    const int32_t limit = gridfit_min(exact ? exact : GRIDFIT_FAR, most ? most : GRIDFIT_FAR);
    return gridfit_rules_lower(rules, limit, GRIDFIT_FAR);
}

gridfit_status gridfit_rules_read(gridfit_rules *rules, const gridfit_pack_options *options) {
    GRIDFIT_TRY(gridfit_rules_check(options));
    rules->aspect = options->max_aspect;
    rules->flags = options->flags;
    rules->gap = options->gap;
    rules->align = gridfit_max(options->align, 1);
    rules->lead = gridfit_round_up(options->margin, rules->align);
    rules->extra = rules->lead + options->margin - options->gap;
    rules->pitch = 0;
    rules->lenient = false;
    rules->least_rows = options->rows;
    rules->least_cols = options->cols;
    const int32_t rows = gridfit_rules_limit(rules, options->rows, options->max_rows);
    const int32_t cols = gridfit_rules_limit(rules, options->cols, options->max_cols);
    rules->most_rows = gridfit_rules_lower(rules, rows, cols);
    rules->most_cols = gridfit_rules_lower(rules, cols, rows);
    rules->room_rows = gridfit_min(rules->most_rows - rules->extra, GRIDFIT_FAR);
    rules->room_cols = gridfit_min(rules->most_cols - rules->extra, GRIDFIT_FAR);
    const bool possible = options->rows <= rules->most_rows && options->cols <= rules->most_cols;
    return possible ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}

gridfit_crate gridfit_rules_crate(const gridfit_rules *rules, int64_t rows, int32_t cols) {
    gridfit_crate crate = {GRIDFIT_NO_CRATE, rules->most_rows, rules->most_cols};
    if (rows > gridfit_rules_depth(rules) || cols > rules->room_cols) {
        return crate;
    }
    int64_t pages = 1;
    if (rules->pitch) {
        pages = (rows + rules->pitch - 1) / rules->pitch;
    } else {
        const int32_t least_rows = gridfit_max(rules->least_rows, 1);
        const int32_t least_cols = gridfit_max(rules->least_cols, 1);
        crate.rows = gridfit_max((int32_t)rows + rules->extra, least_rows);
        crate.cols = gridfit_max(cols + rules->extra, least_cols);
        crate.rows = gridfit_rules_raise(rules, crate.rows, 1);
        crate.cols = gridfit_rules_raise(rules, crate.cols, crate.rows);
        crate.rows = gridfit_rules_raise(rules, crate.rows, crate.cols);
    }
    crate.area = pages * crate.rows * crate.cols;
    return crate;
}

int64_t gridfit_rules_least_rows(const gridfit_rules *rules, const gridfit_needs *needs,
                                 int32_t cols) {
    if (cols < gridfit_max(needs->cols, needs->shorter)) {
        return GRIDFIT_FAR + 1;
    }
    int64_t rows = (needs->area + cols - 1) / cols;
    if (rules->pitch) {
        const int64_t walls = gridfit_min64((rows - 1) / rules->room_rows, GRIDFIT_FAR);
        rows += walls * (rules->pitch - rules->room_rows);
    }
    const int32_t turning = cols >= needs->longer ? needs->shorter : needs->longer;
    return gridfit_max64(rows, gridfit_max(needs->rows, turning));
}

int32_t gridfit_rules_most_rows(const gridfit_rules *rules, int64_t area, int32_t cols) {
    int32_t rows = 0;
    for (int32_t step = GRIDFIT_FAR; step > 0; step /= 2) {
        rows += gridfit_rules_crate(rules, rows + step, cols).area <= area ? step : 0;
    }
    return rows;
}

int32_t gridfit_rules_least_cols(const gridfit_rules *rules, const gridfit_needs *needs) {
    return rules->least_cols ? rules->room_cols : gridfit_max(needs->cols, needs->shorter);
}

int64_t gridfit_rules_bound(const gridfit_rules *rules, const gridfit_needs *needs) {
    const int32_t floor = gridfit_max(needs->rows, needs->shorter);
    const int32_t widest = gridfit_min(rules->room_cols, GRIDFIT_MAX_SIDE - rules->extra + 1);
    int64_t bound = GRIDFIT_NO_CRATE;
    for (int32_t cols = gridfit_rules_least_cols(rules, needs);
         cols <= widest && gridfit_rules_crate(rules, floor, cols).area < bound; cols++) {
        const int64_t rows = gridfit_rules_least_rows(rules, needs, cols);
        bound = gridfit_min64(bound, gridfit_rules_crate(rules, rows, cols).area);
        if (bound == needs->area && rules->extra >= 0) {
            break;
        }
    }
    return bound;
}

int64_t gridfit_rules_cost(const gridfit_rules *rules, gridfit_crate crate) {
    const int64_t scale = 1024;
    if (crate.area > GRIDFIT_NO_CRATE / (2 * scale)) {
        return GRIDFIT_NO_CRATE;
    }
    if (rules->least_rows || rules->least_cols) {
        return crate.area * scale;
    }
    const int64_t longer = gridfit_max(crate.rows, crate.cols);
    const int64_t shorter = (int64_t)gridfit_min(crate.rows, crate.cols) * (rules->lenient ? 2 : 1);
    const int64_t thinness = scale - scale * gridfit_min64(shorter, longer) / longer;
    /* A strip saves the gap along its long edges, which is no merit of the layout. */
    const int64_t area = crate.area + (int64_t)rules->gap * (crate.rows + crate.cols);
    return area * (scale + thinness * thinness / (20 * scale));
}
