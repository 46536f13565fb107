#include "solve/pack/exact.h"

#include "core/base/check.h"
#include "core/box/pair.h"
#include "solve/tile/trial.h"

typedef struct gridfit_exact {
    gridfit_packing *packing;
    gridfit_piece pieces[GRIDFIT_EXACT_ITEMS];
    int32_t line;       /* no room needs a longer side: this holds all the items in a line */
    int32_t rows, cols; /* of the room in hand */
} gridfit_exact;

/* Moves on to the smallest container that is not ruled out, and raises the bound to it. */
static void gridfit_exact_advance(gridfit_exact *exact) {
    gridfit_packing *packing = exact->packing;
    const gridfit_rules *rules = &packing->rules;
    const int32_t widest = gridfit_min(rules->room_cols, exact->line);
    gridfit_container next = {GRIDFIT_NO_CONTAINER, 0, 0};
    for (int32_t cols = 1; cols <= widest; cols++) {
        const int64_t rows = gridfit_rules_least_rows(rules, &packing->instance.needs, cols);
        const gridfit_container container =
            gridfit_rules_container(rules, gridfit_max64(rows, packing->refuted[cols] + 1), cols);
        next = gridfit_container_compare(container, next) < 0 ? container : next;
    }
    if (next.area > packing->bound) {
        packing->bound = next.area;
        packing->proof = GRIDFIT_PROOF_SEARCH;
    }
    exact->rows = gridfit_min(next.rows - rules->extra, exact->line);
    exact->cols = gridfit_min(next.cols - rules->extra, exact->line);
}

static void gridfit_exact_refute(const gridfit_exact *exact) {
    gridfit_packing *packing = exact->packing;
    const gridfit_rules *rules = &packing->rules;
    const int32_t rows = exact->rows < exact->line ? exact->rows : rules->room_rows;
    for (int32_t cols = 1; cols <= exact->cols; cols++) {
        packing->refuted[cols] =
            gridfit_max(packing->refuted[cols], rules->pitch ? rules->pitch : rows);
    }
}

/* The tiler lists placements by piece, which is the order of the items. It may have merged
 * footprints that are alike, but gives each an orientation of its own. */
static void gridfit_exact_accept(gridfit_packing *packing, const gridfit_result *solution) {
    const gridfit_placement *placements = gridfit_result_placements(solution, NULL);
    for (uint32_t item = 0; item < packing->instance.items; item++) {
        packing->best.poses[item] = placements[item].pose;
    }
    gridfit_solution_measure(&packing->best, &packing->instance);
    gridfit_packing_publish(packing);
}

/* One try at the room in hand; GRIDFIT_STOPPED if `work` did not settle it. */
static gridfit_status gridfit_exact_try(const gridfit_exact *exact, int64_t work) {
    gridfit_packing *packing = exact->packing;
    gridfit_trial trial = {exact->rows,        exact->cols,
                           exact->pieces,      packing->instance.footprint_count,
                           GRIDFIT_TILE_LOOSE, work};
    gridfit_result *solution = NULL;
    const gridfit_status status = gridfit_tile_trial(&trial, &packing->meter, &solution);
    if (status == GRIDFIT_OK) {
        gridfit_exact_accept(packing, solution);
    } else if (status == GRIDFIT_NO_FIT) {
        gridfit_exact_refute(exact);
    }
    gridfit_result_free(solution);
    return status;
}

/* Whether the bound is a container that the tiler can be asked about: it knows nothing of pages. */
static bool gridfit_exact_open_question(const gridfit_packing *packing) {
    const gridfit_rules *rules = &packing->rules;
    return !gridfit_packing_solved(packing) &&
           packing->bound <= (int64_t)rules->most_rows * rules->most_cols;
}

static gridfit_status gridfit_exact_run(gridfit_exact *exact) {
    gridfit_packing *packing = exact->packing;
    gridfit_exact_advance(exact);
    while (gridfit_exact_open_question(packing)) {
        const int64_t work =
            packing->effort ? GRIDFIT_EXACT_GROWTH * packing->effort : GRIDFIT_EXACT_FIRST_WORK;
        if (work > packing->credit || !gridfit_packing_affords(packing, work)) {
            break;
        }
        const gridfit_status status = gridfit_exact_try(exact, work);
        if (status < 0) {
            return status;
        }
        packing->credit -= work;
        packing->effort = status == GRIDFIT_STOPPED ? work : 0;
        gridfit_exact_advance(exact);
        if (!gridfit_meter_spend(&packing->meter, work)) {
            return GRIDFIT_STOPPED;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_packing_prove(gridfit_packing *packing, int64_t work) {
    gridfit_instance *instance = &packing->instance;
    if (instance->items > GRIDFIT_EXACT_ITEMS || instance->box_area > GRIDFIT_EXACT_CELLS ||
        packing->rules.align > 1) {
        return GRIDFIT_OK;
    }
    gridfit_exact exact;
    exact.packing = packing;
    exact.line = (int32_t)instance->half_perimeter;
    for (uint32_t i = 0; i < instance->footprint_count; i++) {
        exact.pieces[i] =
            gridfit_piece_of(instance->footprints[i].shape, instance->footprints[i].copies);
        exact.pieces[i].allow = instance->footprints[i].allow;
    }
    if (!packing->refuted) {
        packing->refuted = GRIDFIT_TAKE(&instance->arena, int32_t, exact.line + 1);
    }
    packing->credit += work;
    return packing->refuted ? gridfit_exact_run(&exact) : GRIDFIT_ERROR_MEMORY;
}

gridfit_status gridfit_packing_pair(gridfit_packing *packing) {
    const gridfit_footprint *a = gridfit_instance_footprint(&packing->instance, 0);
    const gridfit_footprint *b = gridfit_instance_footprint(&packing->instance, 1);
    const gridfit_partner first = {a->shape, a->allow};
    const gridfit_partner second = {b->shape, b->allow};
    gridfit_rules one_page = packing->rules;
    one_page.pitch = 0;
    gridfit_box box;
    const gridfit_status status =
        gridfit_pair_find(first, second, &one_page, &packing->meter, &box);
    if (box.rows > 0) {
        packing->trial.poses[0] = box.first;
        packing->trial.poses[1] = box.second;
        gridfit_solution_measure(&packing->trial, &packing->instance);
        if (status == GRIDFIT_OK) {
            gridfit_solution_copy(&packing->best, &packing->trial, &packing->instance);
        } else {
            gridfit_solution_keep(&packing->best, &packing->trial, &packing->instance);
        }
    }
    if (status != GRIDFIT_OK && status != GRIDFIT_NO_FIT) {
        return status;
    }
    /* If they share no container, the skyline has given them a page each, or left one out. */
    packing->bound = packing->best.penalty ? GRIDFIT_NO_CONTAINER : packing->best.container.area;
    packing->proof = GRIDFIT_PROOF_SEARCH;
    return GRIDFIT_OK;
}
