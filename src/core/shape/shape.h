/* The inside of a shape: its cells in all 8 orientations, and their probes. */
#ifndef GRIDFIT_CORE_SHAPE_SHAPE_H
#define GRIDFIT_CORE_SHAPE_SHAPE_H

#include "core/shape/probes.h"
#include "gridfit/shape.h"

struct gridfit_shape {
    uint64_t *words; /* the cells of orientations 0 to 7, one after another */
    /* The plans of orientations 0 to 3. Each of 4 to 7 is one of those upside down. */
    gridfit_probe *plans;
    int32_t rows, cols;
    int64_t area;
    int32_t plan_start[5];
    gridfit_cell trim;
    uint8_t twin[GRIDFIT_ORIENTATIONS]; /* the lowest orientation with the same cells */
    uint8_t sampled;                    /* bit o: the plan of orientation o is only a sample */
    gridfit_allocator allocator;
};

/* The cells in one orientation. They are not to be changed. */
static inline gridfit_bits gridfit_shape_bits(const gridfit_shape *shape,
                                              gridfit_orientation orientation) {
    const bool turned = (orientation & 1) != 0;
    const size_t before = (orientation + 1) / 2 * gridfit_bits_size(shape->rows, shape->cols) +
                          orientation / 2 * gridfit_bits_size(shape->cols, shape->rows);
    const int32_t rows = turned ? shape->cols : shape->rows;
    const gridfit_bits bits = {shape->words + before, rows, rows,
                               turned ? shape->rows : shape->cols};
    return bits;
}

/* The orientation that shows this one upside down: 0 and 6, 1 and 5, 2 and 4, 3 and 7. */
static inline gridfit_orientation gridfit_upside_down(gridfit_orientation orientation) {
    return orientation ^ (orientation & 1 ? 4 : 6);
}

/* A shape from the set cells of a grid, whose own top-left corner lies at `origin`. */
gridfit_status gridfit_shape_from_bits(const gridfit_bits *bits, gridfit_cell origin,
                                       const gridfit_allocator *allocator, gridfit_shape **shape);

/* As gridfit_shape_copy, with another allocator. */
gridfit_status gridfit_shape_clone(const gridfit_shape *shape, const gridfit_allocator *allocator,
                                   gridfit_shape **copy);

/* The orientation that gives the canonical form under a valid `allow`. */
gridfit_orientation gridfit_shape_least(const gridfit_shape *shape, uint32_t allow);

#endif
