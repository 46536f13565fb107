/* Building, copying and freeing a shape. */
#include "core/shape/shape.h"

#include "core/base/check.h"

static size_t gridfit_shape_words(const gridfit_shape *shape) {
    return 4 * (gridfit_bits_size(shape->rows, shape->cols) +
                gridfit_bits_size(shape->cols, shape->rows));
}

void gridfit_shape_free(gridfit_shape *shape) {
    if (shape) {
        const gridfit_allocator allocator = shape->allocator;
        GRIDFIT_DELETE(&allocator, gridfit_probe, shape->plans, shape->plan_start[4]);
        GRIDFIT_DELETE(&allocator, uint64_t, shape->words, gridfit_shape_words(shape));
        GRIDFIT_DELETE(&allocator, gridfit_shape, shape, 1);
    }
}

/* A shape with the figures of `model`, room for its cells and no plans; NULL on failure. */
static gridfit_shape *gridfit_shape_like(const gridfit_shape *model,
                                         const gridfit_allocator *allocator) {
    gridfit_shape *shape = GRIDFIT_NEW(allocator, gridfit_shape, 1);
    if (!shape) {
        return NULL;
    }
    *shape = *model;
    shape->allocator = *allocator;
    shape->plans = NULL;
    shape->words = GRIDFIT_NEW(allocator, uint64_t, gridfit_shape_words(shape));
    if (!shape->words) {
        gridfit_shape_free(shape);
        return NULL;
    }
    return shape;
}

/* Derives the other orientations from the first, turning upside down and transposing by turns. */
static void gridfit_shape_unfold(gridfit_shape *shape) {
    static const gridfit_orientation chain[] = {0, 6, 1, 5, 2, 4, 3, 7};
    for (size_t i = 1; i < GRIDFIT_COUNT(chain); i++) {
        const gridfit_bits from = gridfit_shape_bits(shape, chain[i - 1]);
        const gridfit_bits to = gridfit_shape_bits(shape, chain[i]);
        if (i % 2) {
            gridfit_bits_upside_down(&to, &from);
        } else {
            gridfit_bits_transpose(&to, &from);
        }
    }
}

static uint8_t gridfit_shape_find_twin(const gridfit_shape *shape, uint8_t orientation) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    for (uint8_t lower = 0; lower < orientation; lower++) {
        const gridfit_bits other = gridfit_shape_bits(shape, lower);
        if (gridfit_bits_equal(&bits, &other)) {
            return lower;
        }
    }
    return orientation;
}

static bool gridfit_shape_plan(gridfit_shape *shape) {
    gridfit_plan_survey surveys[4];
    for (gridfit_orientation turn = 0; turn < 4; turn++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, turn);
        surveys[turn] = gridfit_plan_measure(&bits);
        const int32_t size = gridfit_plan_size(surveys[turn].probes);
        shape->plan_start[turn + 1] = shape->plan_start[turn] + size;
        shape->sampled |= (uint8_t)((size < surveys[turn].probes) << turn);
    }
    shape->plans = GRIDFIT_NEW(&shape->allocator, gridfit_probe, shape->plan_start[4]);
    for (gridfit_orientation turn = 0; shape->plans && turn < 4; turn++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, turn);
        gridfit_plan_write(&bits, surveys[turn], shape->plans + shape->plan_start[turn]);
    }
    return shape->plans != NULL;
}

gridfit_status gridfit_shape_from_bits(const gridfit_bits *bits, gridfit_cell origin,
                                       const gridfit_allocator *allocator, gridfit_shape **shape) {
    const gridfit_bounds box = gridfit_bits_bounds(bits);
    if (gridfit_bounds_empty(box)) {
        return GRIDFIT_ERROR_EMPTY;
    }
    gridfit_shape model;
    GRIDFIT_ZERO(model);
    model.rows = box.bottom - box.top;
    model.cols = box.right - box.left;
    model.trim.row = origin.row + box.top;
    model.trim.col = origin.col + box.left;
    gridfit_shape *made = gridfit_shape_like(&model, allocator);
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const gridfit_bits given = gridfit_shape_bits(made, GRIDFIT_TURN_0);
    memset(given.words, 0, gridfit_bits_size(given.rows, given.cols) * sizeof(uint64_t));
    gridfit_bits_paint(&given, bits, -box.top, -box.left, true);
    made->area = gridfit_bits_count(&given);
    gridfit_shape_unfold(made);
    for (uint8_t orientation = 0; orientation < GRIDFIT_ORIENTATIONS; orientation++) {
        made->twin[orientation] = gridfit_shape_find_twin(made, orientation);
    }
    if (!gridfit_shape_plan(made)) {
        gridfit_shape_free(made);
        return GRIDFIT_ERROR_MEMORY;
    }
    *shape = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_shape_clone(const gridfit_shape *shape, const gridfit_allocator *allocator,
                                   gridfit_shape **copy) {
    gridfit_shape *made = gridfit_shape_like(shape, allocator);
    if (made) {
        made->plans = GRIDFIT_NEW(allocator, gridfit_probe, shape->plan_start[4]);
    }
    if (!made || !made->plans) {
        gridfit_shape_free(made);
        return GRIDFIT_ERROR_MEMORY;
    }
    memcpy(made->words, shape->words, gridfit_shape_words(shape) * sizeof(uint64_t));
    memcpy(made->plans, shape->plans, shape->plan_start[4] * sizeof(gridfit_probe));
    *copy = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_shape_copy(const gridfit_shape *shape, gridfit_shape **copy) {
    if (!shape || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return gridfit_shape_clone(shape, &shape->allocator, copy);
}
