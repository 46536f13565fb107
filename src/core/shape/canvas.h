/* A scratch grid to draw a new shape on. */
#ifndef GRIDFIT_CORE_SHAPE_CANVAS_H
#define GRIDFIT_CORE_SHAPE_CANVAS_H

#include "core/shape/shape.h"

/* It must stay where it is from open to finish. */
typedef struct gridfit_canvas {
    gridfit_arena arena;
    gridfit_bits bits;
    uint64_t few[GRIDFIT_SMALL_SIDE]; /* the words, if they are this few */
} gridfit_canvas;

/* An empty canvas, after checking the size and the allocator (which may be NULL). */
gridfit_status gridfit_canvas_open(gridfit_canvas *canvas, int64_t rows, int64_t cols,
                                   const gridfit_allocator *allocator);

/* Makes the shape that was drawn, and releases the canvas whatever the outcome. */
gridfit_status gridfit_canvas_finish(gridfit_canvas *canvas, gridfit_cell origin,
                                     gridfit_shape **shape);

#endif
