/* Each orientation of a body in grains, and its halo. */
#include "core/base/check.h"
#include "core/shape/canvas.h"
#include "core/shape/dilate.h"
#include "solve/local/instance.h"

/* The grains that hold any cell. */
static gridfit_status gridfit_stance_coarsen(gridfit_stance *stance, int32_t grain,
                                             const gridfit_allocator *allocator) {
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, gridfit_steps(stance->cells.rows, grain),
                                    gridfit_steps(stance->cells.cols, grain), allocator));
    for (gridfit_run run = {0, 0, 0}; gridfit_bits_next_run(&stance->cells, &run);) {
        gridfit_bits_fill(&canvas.bits, run.row / grain, run.begin / grain,
                          gridfit_steps(run.end, grain));
    }
    GRIDFIT_TRY(gridfit_canvas_finish(&canvas, origin, &stance->coarse));
    stance->cells = gridfit_shape_bits(stance->coarse, GRIDFIT_TURN_0);
    return GRIDFIT_OK;
}

/* The cells grown by the outline of a diamond and then by a square, `reach` in all: an octagon,
 * which is nearly a disc. Its words are NULL if the arena failed. */
static gridfit_bits gridfit_stance_grow(const gridfit_bits *cells, int32_t reach, int32_t square,
                                        gridfit_arena *arena) {
    const gridfit_bits grown =
        gridfit_bits_take(arena, cells->rows + 2 * reach, cells->cols + 2 * reach);
    if (arena->failed) {
        return grown;
    }
    gridfit_bits_paint(&grown, cells, reach, reach, true);
    for (int32_t step = 0, rest = reach - square; rest > 0; step++, rest--) {
        gridfit_bits_paint(&grown, cells, reach - rest, reach + step, true);
        gridfit_bits_paint(&grown, cells, reach + step, reach + rest, true);
        gridfit_bits_paint(&grown, cells, reach + rest, reach - step, true);
        gridfit_bits_paint(&grown, cells, reach - step, reach - rest, true);
    }
    gridfit_bits_dilate(&grown, square);
    return grown;
}

/* The stance's contact if it were closed in all round. */
static int64_t gridfit_stance_snug(const gridfit_stance *stance, const gridfit_cargo *cargo) {
    const int64_t area = gridfit_bits_count(&stance->cells);
    return gridfit_bits_count(&stance->halo) - area +
           cargo->touch * (gridfit_bits_count(&stance->rim) - area);
}

static gridfit_status gridfit_body_make_stance(gridfit_body *body, gridfit_orientation orientation,
                                               gridfit_cargo *cargo, gridfit_meter *meter) {
    gridfit_stance *stance = GRIDFIT_TAKE(&cargo->arena, gridfit_stance, 1);
    if (!stance) {
        return GRIDFIT_ERROR_MEMORY;
    }
    body->stances[orientation] = stance;
    stance->cells = gridfit_shape_bits(body->shape, orientation);
    const int64_t work =
        256 + 16 * (int64_t)gridfit_bits_size(stance->cells.rows, stance->cells.cols);
    if (cargo->grain > 1) {
        GRIDFIT_TRY(gridfit_stance_coarsen(stance, cargo->grain, &meter->scratch));
    }
    stance->halo = gridfit_stance_grow(&stance->cells, cargo->reach, (2 * cargo->reach + 3) / 5,
                                       &cargo->arena);
    if (cargo->touch) {
        stance->rim = gridfit_stance_grow(&stance->cells, 1, 0, &cargo->arena);
    }
    if (cargo->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    body->snug = gridfit_stance_snug(stance, cargo);
    return gridfit_meter_spend(meter, work) ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

gridfit_status gridfit_cargo_make_stances(gridfit_cargo *cargo, gridfit_meter *meter) {
    for (uint32_t i = 0; i < cargo->body_count; i++) {
        gridfit_body *body = &cargo->bodies[i];
        for (uint32_t left = body->allow; left;) {
            GRIDFIT_TRY(gridfit_body_make_stance(body, gridfit_allow_pop(&left), cargo, meter));
        }
        cargo->snug += body->snug * body->copies;
    }
    return GRIDFIT_OK;
}
