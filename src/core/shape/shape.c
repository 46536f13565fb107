/* Building, copying and freeing a shape. */
#include "core/shape/shape.h"

#include "core/base/check.h"
#include "core/shape/orient.h"

/* A block is counted in words. The struct comes first. */
#define GRIDFIT_SHAPE_HEAD ((sizeof(gridfit_shape) + 7) / 8)

#define GRIDFIT_LIST_WORDS ((uint32_t)sizeof(gridfit_cell_list) * GRIDFIT_ORIENTATIONS / 8)

void gridfit_shape_free(gridfit_shape *shape) {
    if (shape) {
        const gridfit_allocator allocator = shape->allocator;
        GRIDFIT_DELETE(&allocator, gridfit_probe, shape->probes, shape->probe_count);
        GRIDFIT_DELETE(&allocator, uint64_t, shape, GRIDFIT_SHAPE_HEAD + shape->size);
    }
}

/* A block that is a copy of that of `model`, or all zeros for NULL. It has no probes yet. */
static gridfit_shape *gridfit_shape_allocate(uint32_t words, const gridfit_shape *model,
                                             const gridfit_allocator *allocator) {
    uint64_t *block = GRIDFIT_NEW(allocator, uint64_t, GRIDFIT_SHAPE_HEAD + words);
    if (!block) {
        return NULL;
    }
    const size_t size = (GRIDFIT_SHAPE_HEAD + words) * sizeof *block;
    gridfit_shape *shape =
        (gridfit_shape *)(model ? memcpy(block, model, size) : memset(block, 0, size));
    shape->words = block + GRIDFIT_SHAPE_HEAD;
    shape->size = words;
    shape->probes = NULL;
    shape->allocator = *allocator;
    return shape;
}

/* Turns that give the same cells share one plan, and half a turn only moves the probes. */
static bool gridfit_shape_plan(gridfit_shape *shape) {
    gridfit_plan_survey surveys[2];
    for (gridfit_orientation turn = 0; turn < 4; turn++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, turn);
        if (turn < 2) {
            surveys[turn] = shape->twin[turn] == turn ? gridfit_plan_measure(&bits) : surveys[0];
        }
        const int32_t probes = surveys[turn % 2].probes;
        const int32_t size = gridfit_plan_size(probes);
        const gridfit_plan plan = {(uint16_t)shape->probe_count, (uint16_t)size, size < probes,
                                   false};
        shape->plans[turn] = plan;
        shape->probe_count += shape->twin[turn] == turn ? size + GRIDFIT_CORE_PROBES : 0;
    }
    shape->probes = GRIDFIT_NEW(&shape->allocator, gridfit_probe, shape->probe_count);
    for (gridfit_orientation turn = 0; shape->probes && turn < 4; turn++) {
        const gridfit_bits bits = gridfit_shape_bits(shape, turn);
        gridfit_plan *plan = &shape->plans[turn];
        gridfit_probe *probes = shape->probes + plan->first;
        if (shape->twin[turn] != turn) {
            *plan = shape->plans[shape->twin[turn]];
        } else if (turn < 2) {
            gridfit_plan_write(&bits, surveys[turn], probes);
            plan->has_core = gridfit_plan_core(&bits, surveys[turn].longest, probes + plan->count);
        } else {
            const gridfit_plan *opposite = &shape->plans[turn - 2];
            gridfit_probes_turn(&bits, shape->probes + opposite->first,
                                plan->count + GRIDFIT_CORE_PROBES, probes);
            plan->has_core = opposite->has_core;
        }
    }
    return shape->probes != NULL;
}

static uint32_t gridfit_turn_span(int32_t rows, int32_t cols) {
    return ((uint32_t)gridfit_bits_size(rows, cols) + GRIDFIT_MOST_LANES - 1) / GRIDFIT_MOST_LANES *
           GRIDFIT_MOST_LANES;
}

gridfit_status gridfit_shape_from_bits(const gridfit_bits *bits, gridfit_cell origin,
                                       const gridfit_allocator *allocator, gridfit_shape **shape) {
    const gridfit_bounds box = gridfit_bits_bounds(bits);
    if (gridfit_bounds_empty(box)) {
        return GRIDFIT_ERROR_EMPTY;
    }
    const int32_t rows = box.bottom - box.top;
    const int32_t cols = box.right - box.left;
    const uint32_t span = gridfit_turn_span(rows, cols);
    const uint32_t pair = span + gridfit_turn_span(cols, rows);
    const uint32_t words = pair * (GRIDFIT_ORIENTATIONS / 2);
    const int64_t area = gridfit_bits_count(bits);
    const bool tiny = area <= GRIDFIT_TINY_CELLS && gridfit_max(rows, cols) <= GRIDFIT_SMALL_SIDE;
    gridfit_shape *made =
        gridfit_shape_allocate(words + (tiny ? GRIDFIT_LIST_WORDS : 0), NULL, allocator);
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    made->rows = rows;
    made->cols = cols;
    for (size_t o = 0; o < GRIDFIT_ORIENTATIONS; o += 2) {
        const gridfit_shape_turn turns[] = {{made->words + o / 2 * pair, rows, cols},
                                            {made->words + o / 2 * pair + span, cols, rows}};
        made->turns[o] = turns[0];
        made->turns[o + 1] = turns[1];
    }
    made->trim.row = origin.row + box.top;
    made->trim.col = origin.col + box.left;
    const gridfit_bits given = gridfit_shape_bits(made, GRIDFIT_TURN_0);
    if (bits->cols <= GRIDFIT_STRIP) {
        for (int32_t row = 0; row < rows; row++) {
            given.words[row] = bits->words[box.top + row] >> box.left;
        }
    } else {
        gridfit_bits_paint(&given, bits, -box.top, -box.left, true);
    }
    made->area = area;
    made->lists = tiny ? (gridfit_cell_list *)(void *)(made->words + words) : NULL;
    gridfit_shape_unfold(made);
    if (!gridfit_shape_is_small(made) && !gridfit_shape_plan(made)) {
        gridfit_shape_free(made);
        return GRIDFIT_ERROR_MEMORY;
    }
    *shape = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_shape_clone(const gridfit_shape *shape, const gridfit_allocator *allocator,
                                   gridfit_shape **copy) {
    /* `shape` may be a struct on loan, so its block is found from its words. */
    const gridfit_shape *model =
        (const gridfit_shape *)(const void *)(shape->words - GRIDFIT_SHAPE_HEAD);
    gridfit_shape *made = gridfit_shape_allocate(shape->size, model, allocator);
    if (!made) {
        return GRIDFIT_ERROR_MEMORY;
    }
    for (int o = 0; o < GRIDFIT_ORIENTATIONS; o++) {
        made->turns[o].words = made->words + (shape->turns[o].words - shape->words);
    }
    if (shape->lists) {
        made->lists = (gridfit_cell_list *)(void *)(made->words + made->size - GRIDFIT_LIST_WORDS);
    }
    if (shape->probes) {
        made->probes = GRIDFIT_NEW(allocator, gridfit_probe, shape->probe_count);
        if (!made->probes) {
            gridfit_shape_free(made);
            return GRIDFIT_ERROR_MEMORY;
        }
        memcpy(made->probes, shape->probes, shape->probe_count * sizeof *made->probes);
    }
    *copy = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_shape_copy(const gridfit_shape *shape, gridfit_shape **copy) {
    if (!shape || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return gridfit_shape_clone(shape, &shape->allocator, copy);
}
