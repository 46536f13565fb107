#include "solve/local/instance.h"

#include "core/base/check.h"
#include "core/base/sort.h"
#include "core/shape/canvas.h"

static uint32_t gridfit_cargo_fitting(const gridfit_rules *rules, const gridfit_shape *shape) {
    const int32_t rows = rules->room_rows - rules->gap;
    const int32_t cols = rules->room_cols - rules->gap;
    return (shape->rows <= rows && shape->cols <= cols ? GRIDFIT_UPRIGHT : 0) |
           (shape->cols <= rows && shape->rows <= cols ? GRIDFIT_UPRIGHT << 1 : 0);
}

/* Counts a body that still has the caller's shape, so its area is only a lower bound. */
static void gridfit_cargo_count(gridfit_cargo *cargo, const gridfit_body *body) {
    const int32_t gap = cargo->rules->gap;
    const int32_t rows = body->shape->rows + gap;
    const int32_t cols = body->shape->cols + gap;
    gridfit_needs *needs = &cargo->needs;
    const bool upright = (body->allow & GRIDFIT_UPRIGHT) != 0;
    if (upright && (body->allow & ~GRIDFIT_UPRIGHT)) {
        needs->shorter = gridfit_max(needs->shorter, gridfit_min(rows, cols));
        needs->longer = gridfit_max(needs->longer, gridfit_max(rows, cols));
    } else {
        needs->rows = gridfit_max(needs->rows, upright ? rows : cols);
        needs->cols = gridfit_max(needs->cols, upright ? cols : rows);
    }
    needs->area += (body->shape->area + (int64_t)gap * (gap + 2)) * body->copies;
    cargo->box_area += (int64_t)rows * cols * body->copies;
    cargo->half_perimeter += (int64_t)(rows + cols) * body->copies;
    cargo->longest = gridfit_max(cargo->longest, gridfit_max(rows, cols));
    cargo->items += body->copies;
}

/* Doubles the grain for as long as rounding to it would add little to the boxes. A halo reaches a
 * sixth of a typical side; where that is only a grain or two, touching matters more. */
static void gridfit_cargo_choose_scale(gridfit_cargo *cargo) {
    int64_t grain = cargo->rules->align;
    while ((2 * grain - 1) * (cargo->half_perimeter + (2 * grain - 1) * cargo->items) <=
           cargo->box_area / 64) {
        grain *= 2;
    }
    cargo->grain = (int32_t)grain;
    const int32_t side = gridfit_square_root(cargo->box_area / cargo->items);
    cargo->side = gridfit_steps(side, cargo->grain);
    cargo->reach = gridfit_max(1, (gridfit_min(cargo->side, 160) + 3) / 6);
    cargo->touch = 4 / cargo->reach;
}

gridfit_status gridfit_cargo_open(gridfit_cargo *cargo, const gridfit_piece *pieces, size_t count,
                                  uint32_t allow, const gridfit_rules *rules,
                                  gridfit_meter *meter) {
    GRIDFIT_ZERO(*cargo);
    cargo->rules = rules;
    cargo->arena = gridfit_arena_of(&meter->scratch);
    cargo->bodies = GRIDFIT_TAKE(&cargo->arena, gridfit_body, count);
    gridfit_keyed *order = GRIDFIT_TAKE(&cargo->arena, gridfit_keyed, 2 * count);
    if (cargo->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        const gridfit_shape *shape = pieces[i].shape;
        order[i].key = ~((uint64_t)(shape->rows + rules->gap) * (shape->cols + rules->gap));
        order[i].index = i;
    }
    gridfit_sort(order, count, order + count);
    for (size_t i = 0; i < count; i++) {
        const gridfit_piece *piece = &pieces[order[i].index];
        gridfit_body *body = &cargo->bodies[cargo->body_count];
        body->shape = piece->shape;
        body->piece = order[i].index;
        body->copies = piece->most;
        body->allow =
            gridfit_piece_distinct(piece, allow) & gridfit_cargo_fitting(rules, piece->shape);
        if (body->allow && body->copies) {
            gridfit_cargo_count(cargo, body);
            cargo->body_count++;
        } else {
            cargo->misfits += body->copies;
        }
    }
    if (cargo->items) {
        gridfit_cargo_choose_scale(cargo);
    }
    return GRIDFIT_OK;
}

static void gridfit_body_adopt(gridfit_body *body, gridfit_shape *shape) {
    gridfit_shape_free(body->owned);
    body->shape = body->owned = shape;
}

static gridfit_status gridfit_body_make(gridfit_body *body, const gridfit_rules *rules,
                                        const gridfit_allocator *allocator) {
    gridfit_shape *made = NULL;
    const bool solid = body->shape->area == gridfit_body_box_area(body);
    if (!solid && (rules->flags & GRIDFIT_PACK_BOXES)) {
        GRIDFIT_TRY(gridfit_shape_rect(body->shape->rows + rules->gap,
                                       body->shape->cols + rules->gap, allocator, &made));
        gridfit_body_adopt(body, made);
        return GRIDFIT_OK;
    }
    if (!solid && (rules->flags & GRIDFIT_PACK_FILL_HOLES)) {
        gridfit_shape borrowed = *body->shape;
        borrowed.allocator = *allocator;
        GRIDFIT_TRY(gridfit_shape_fill_holes(&borrowed, &made));
        gridfit_body_adopt(body, made);
    }
    if (rules->gap) {
        const gridfit_bits cells = gridfit_shape_bits(body->shape, GRIDFIT_TURN_0);
        const gridfit_cell origin = {0, 0};
        gridfit_canvas canvas;
        GRIDFIT_TRY(gridfit_canvas_open(&canvas, cells.rows + rules->gap, cells.cols + rules->gap,
                                        allocator));
        gridfit_bits_paint(&canvas.bits, &cells, 0, 0, true);
        gridfit_bits_smear(&canvas.bits, rules->gap);
        GRIDFIT_TRY(gridfit_canvas_finish(&canvas, origin, &made));
        gridfit_body_adopt(body, made);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_cargo_make_bodies(gridfit_cargo *cargo, gridfit_meter *meter) {
    cargo->body_of = GRIDFIT_TAKE(&cargo->arena, uint32_t, cargo->items);
    if (cargo->arena.failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    cargo->needs.area = 0;
    for (uint32_t i = 0, item = 0; i < cargo->body_count; i++) {
        gridfit_body *body = &cargo->bodies[i];
        GRIDFIT_TRY(gridfit_body_make(body, cargo->rules, &meter->scratch));
        body->allow = gridfit_shape_distinct(body->shape, body->allow);
        body->worth = 16 * (body->shape->area + gridfit_body_box_area(body));
        cargo->needs.area += body->shape->area * body->copies;
        cargo->worth += body->worth * body->copies;
        for (uint32_t copy = 0; copy < body->copies; copy++) {
            cargo->body_of[item++] = i;
        }
        if (!gridfit_meter_spend(meter, body->owned ? 512 + gridfit_body_box_area(body) / 8 : 4)) {
            return GRIDFIT_STOPPED;
        }
    }
    return GRIDFIT_OK;
}

void gridfit_cargo_close(gridfit_cargo *cargo) {
    for (uint32_t i = 0; i < cargo->body_count; i++) {
        gridfit_shape_free(cargo->bodies[i].owned);
        for (int o = 0; o < GRIDFIT_ORIENTATIONS; o++) {
            if (cargo->bodies[i].stances[o]) {
                gridfit_shape_free(cargo->bodies[i].stances[o]->coarse);
            }
        }
    }
    gridfit_arena_release(&cargo->arena);
}
