#include "solve/local/needs.h"

#include "core/base/check.h"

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
        rows += gridfit_rules_container(rules, rows + step, cols).area <= area ? step : 0;
    }
    return rows;
}

int32_t gridfit_rules_least_cols(const gridfit_rules *rules, const gridfit_needs *needs) {
    return rules->least_cols ? rules->room_cols : gridfit_max(needs->cols, needs->shorter);
}

int64_t gridfit_rules_bound(const gridfit_rules *rules, const gridfit_needs *needs) {
    const int32_t floor = gridfit_max(needs->rows, needs->shorter);
    const int32_t widest = gridfit_min(rules->room_cols, GRIDFIT_MAX_SIDE - rules->extra + 1);
    int64_t bound = GRIDFIT_NO_CONTAINER;
    for (int32_t cols = gridfit_rules_least_cols(rules, needs);
         cols <= widest && gridfit_rules_container(rules, floor, cols).area < bound; cols++) {
        const int64_t rows = gridfit_rules_least_rows(rules, needs, cols);
        bound = gridfit_min64(bound, gridfit_rules_container(rules, rows, cols).area);
        if (bound == needs->area && rules->extra >= 0) {
            break;
        }
    }
    return bound;
}

int64_t gridfit_rules_cost(const gridfit_rules *rules, gridfit_container container) {
    const int64_t scale = 1024;
    if (container.area > GRIDFIT_NO_CONTAINER / (2 * scale)) {
        return GRIDFIT_NO_CONTAINER;
    }
    if (rules->least_rows || rules->least_cols) {
        return container.area * scale;
    }
    const int64_t longer = gridfit_max(container.rows, container.cols);
    const int64_t shorter =
        (int64_t)gridfit_min(container.rows, container.cols) * (rules->lenient ? 2 : 1);
    const int64_t thinness = scale - scale * gridfit_min64(shorter, longer) / longer;
    /* A strip saves the gap along its long edges, which is no merit of the layout. */
    const int64_t area = container.area + (int64_t)rules->gap * (container.rows + container.cols);
    return area * (scale + thinness * thinness / (20 * scale));
}
