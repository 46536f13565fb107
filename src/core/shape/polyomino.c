/* Redelmeier's enumeration: each fixed polyomino is grown exactly once from its first cell. */
#include "core/shape/polyomino.h"

#include "core/base/check.h"

/* A cell is row * 64 + col. The first lies mid-row, so every polyomino fits in one strip. */
#define GRIDFIT_SEED_CELL 32

typedef struct gridfit_growth {
    uint64_t filled[GRIDFIT_MAX_POLYOMINO_VISIT];
    uint64_t queued[GRIDFIT_MAX_POLYOMINO_VISIT + 1];
    int32_t queue[4 * GRIDFIT_MAX_POLYOMINO_VISIT]; /* cells that touch the polyomino so far */
    int32_t length;
    int32_t chosen[GRIDFIT_MAX_POLYOMINO_VISIT];        /* by depth: an index into the queue */
    int32_t length_before[GRIDFIT_MAX_POLYOMINO_VISIT]; /* by depth */
    int32_t depth;
} gridfit_growth;

static void gridfit_growth_toggle(uint64_t *rows, int32_t cell) {
    rows[cell / 64] ^= (uint64_t)1 << cell % 64;
}

static void gridfit_growth_queue(gridfit_growth *growth, int32_t cell) {
    if (cell >= GRIDFIT_SEED_CELL && !(growth->queued[cell / 64] >> cell % 64 & 1)) {
        gridfit_growth_toggle(growth->queued, cell);
        growth->queue[growth->length++] = cell;
    }
}

static void gridfit_growth_push(gridfit_growth *growth, int32_t index) {
    const int32_t cell = growth->queue[index];
    growth->chosen[growth->depth] = index;
    growth->length_before[growth->depth++] = growth->length;
    gridfit_growth_toggle(growth->filled, cell);
    gridfit_growth_queue(growth, cell + 1);
    gridfit_growth_queue(growth, cell - 1);
    gridfit_growth_queue(growth, cell + 64);
    gridfit_growth_queue(growth, cell - 64);
}

/* Returns the queue index of the cell that it takes back. */
static int32_t gridfit_growth_pop(gridfit_growth *growth) {
    const int32_t index = growth->chosen[--growth->depth];
    gridfit_growth_toggle(growth->filled, growth->queue[index]);
    while (growth->length > growth->length_before[growth->depth]) {
        gridfit_growth_toggle(growth->queued, growth->queue[--growth->length]);
    }
    return index;
}

/* Moves to the next polyomino of `cells` cells; false after the last. */
static bool gridfit_growth_next(gridfit_growth *growth, int32_t cells) {
    int32_t index = growth->depth == 0 ? 0 : gridfit_growth_pop(growth) + 1;
    while (growth->depth < cells) {
        if (index < growth->length) {
            gridfit_growth_push(growth, index++);
        } else if (growth->depth > 0) {
            index = gridfit_growth_pop(growth) + 1;
        } else {
            return false;
        }
    }
    return true;
}

static gridfit_status gridfit_growth_offer(gridfit_growth *growth, uint32_t kind,
                                           const gridfit_allocator *allocator,
                                           gridfit_shape_sink sink, void *context) {
    const gridfit_bits bits = {growth->filled, growth->depth, growth->depth, GRIDFIT_STRIP};
    const gridfit_bounds box = gridfit_bits_bounds(&bits);
    if (kind != GRIDFIT_FIXED && box.bottom > box.right - box.left) {
        return GRIDFIT_OK; /* a canonical form is never upright */
    }
    const gridfit_cell origin = {0, -box.left};
    gridfit_shape *shape = NULL;
    GRIDFIT_TRY(gridfit_shape_from_bits(&bits, origin, allocator, &shape));
    if (gridfit_shape_least(shape, kind) == GRIDFIT_TURN_0) {
        return sink(context, shape);
    }
    gridfit_shape_free(shape);
    return GRIDFIT_OK;
}

gridfit_status gridfit_polyominoes_check(int32_t cells, int32_t limit, uint32_t kind) {
    if (cells < 1 || (kind != GRIDFIT_FIXED && kind != GRIDFIT_ONE_SIDED && kind != GRIDFIT_FREE)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return cells > limit ? GRIDFIT_ERROR_LIMIT : GRIDFIT_OK;
}

gridfit_status gridfit_polyominoes_walk(int32_t cells, uint32_t kind,
                                        const gridfit_allocator *allocator, gridfit_shape_sink sink,
                                        void *context) {
    gridfit_allocator checked;
    GRIDFIT_TRY(gridfit_allocator_read(allocator, &checked));
    gridfit_growth growth;
    GRIDFIT_ZERO(growth);
    gridfit_growth_queue(&growth, GRIDFIT_SEED_CELL);
    while (gridfit_growth_next(&growth, cells)) {
        GRIDFIT_TRY(gridfit_growth_offer(&growth, kind, &checked, sink, context));
    }
    return GRIDFIT_OK;
}

typedef struct gridfit_visit {
    gridfit_shape_visitor visit;
    void *user;
} gridfit_visit;

static gridfit_status gridfit_visit_one(void *context, gridfit_shape *shape) {
    const gridfit_visit *visit = (const gridfit_visit *)context;
    const bool go_on = visit->visit(visit->user, shape);
    gridfit_shape_free(shape);
    return go_on ? GRIDFIT_OK : GRIDFIT_STOPPED;
}

gridfit_status gridfit_polyominoes_visit(int32_t cells, uint32_t kind,
                                         const gridfit_allocator *allocator,
                                         gridfit_shape_visitor visit, void *user) {
    if (!visit) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_visit context = {visit, user};
    GRIDFIT_TRY(gridfit_polyominoes_check(cells, GRIDFIT_MAX_POLYOMINO_VISIT, kind));
    return gridfit_polyominoes_walk(cells, kind, allocator, gridfit_visit_one, &context);
}
