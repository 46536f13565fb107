#include "solve/pack/first_fit.h"

#include "core/base/check.h"
#include "solve/tile/trial.h"

typedef struct gridfit_first_fit {
    gridfit_packing *packing;
    gridfit_piece *pieces; /* each footprint, with the copies that are left, all optional */
    uint32_t *ends;        /* of each footprint's items */
    uint32_t left;
} gridfit_first_fit;

/* Optional copies all go to the tiler's greedy try, which is first fit. */
static gridfit_status gridfit_first_fit_page(gridfit_first_fit *fit, gridfit_bounds page) {
    gridfit_packing *packing = fit->packing;
    gridfit_trial trial = {
        page.bottom - page.top, page.right, fit->pieces, packing->instance.footprint_count,
        GRIDFIT_TILE_LOOSE,     INT64_MAX};
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_tile_trial(&trial, &packing->meter, &result);
    size_t count = 0;
    const gridfit_placement *copies = result ? gridfit_result_placements(result, &count) : NULL;
    for (size_t i = 0; i < count; i++, fit->left--) {
        const uint32_t footprint = copies[i].piece;
        gridfit_pose *pose =
            &packing->trial.poses[fit->ends[footprint] - fit->pieces[footprint].most--];
        *pose = copies[i].pose;
        pose->row += page.top;
    }
    gridfit_result_free(result);
    const int64_t work = GRIDFIT_WORK_FIRST_FIT_PIECE * (int64_t)trial.count + trial.work;
    return gridfit_meter_spend(&packing->meter, work) || status < 0 ? status : GRIDFIT_STOPPED;
}

/* It needs no more rows than the best so far has, if that is complete. */
static gridfit_status gridfit_first_fit_run(gridfit_first_fit *fit) {
    gridfit_packing *packing = fit->packing;
    const gridfit_rules *rules = &packing->rules;
    const int32_t line = (int32_t)gridfit_min64(packing->instance.half_perimeter, GRIDFIT_FAR);
    const int32_t end =
        packing->best.penalty ? gridfit_min(gridfit_rules_depth(rules), line) : packing->best.rows;
    gridfit_bounds page = {0, 0, rules->pitch ? rules->room_rows : end,
                           gridfit_min(rules->room_cols, line)};
    if (gridfit_size_check(page.bottom, page.right) != GRIDFIT_OK) {
        return GRIDFIT_OK;
    }
    do {
        GRIDFIT_TRY(gridfit_first_fit_page(fit, page));
        page.top += rules->pitch;
        page.bottom += rules->pitch;
    } while (rules->pitch && fit->left > 0 && page.top < end);
    gridfit_solution_measure(&packing->trial, &packing->instance);
    gridfit_solution_keep(&packing->best, &packing->trial, &packing->instance);
    gridfit_packing_publish(packing);
    return GRIDFIT_OK;
}

gridfit_status gridfit_packing_first_fit(gridfit_packing *packing) {
    const gridfit_instance *instance = &packing->instance;
    if (packing->rules.most_cols > GRIDFIT_MAX_SIDE || packing->rules.align > 1 ||
        instance->footprint_count > GRIDFIT_FIRST_FIT_FOOTPRINTS ||
        gridfit_packing_solved(packing)) {
        return GRIDFIT_OK;
    }
    gridfit_arena arena = gridfit_arena_of(&packing->meter.scratch);
    gridfit_first_fit fit = {packing,
                             GRIDFIT_TAKE(&arena, gridfit_piece, instance->footprint_count),
                             GRIDFIT_TAKE(&arena, uint32_t, instance->footprint_count), 0};
    for (uint32_t i = 0; !arena.failed && i < instance->footprint_count; i++) {
        const gridfit_footprint *footprint = &instance->footprints[i];
        const gridfit_piece piece = {footprint->shape, footprint->allow, 0, footprint->copies, 0};
        fit.pieces[i] = piece;
        fit.ends[i] = fit.left += footprint->copies;
    }
    for (uint32_t item = 0; item < instance->items; item++) {
        packing->trial.poses[item].row = GRIDFIT_NOWHERE;
    }
    const gridfit_status status = arena.failed ? GRIDFIT_ERROR_MEMORY : gridfit_first_fit_run(&fit);
    gridfit_arena_release(&arena);
    return status;
}
