/* The pieces of one packing, prepared for the search and sorted from the largest down. */
#ifndef GRIDFIT_SOLVE_LOCAL_INSTANCE_H
#define GRIDFIT_SOLVE_LOCAL_INSTANCE_H

#include "core/base/meter.h"
#include "core/shape/set.h"
#include "solve/local/needs.h"

/* One orientation of a body, in grains. */
typedef struct gridfit_stance {
    gridfit_shape *coarse; /* NULL if a grain is one cell */
    gridfit_bits cells;
    gridfit_bits halo; /* the cells grown by the cargo's reach */
    gridfit_bits rim;  /* the cells and their edge neighbours, if touching counts */
} gridfit_stance;

/* What a piece keeps to itself: its cells, holes or box, and a gap below and to the right of them.
 * Bodies may therefore touch. */
typedef struct gridfit_body {
    const gridfit_shape *shape;
    gridfit_shape *owned; /* the shape, unless that is the caller's */
    uint32_t piece, copies;
    uint32_t allow; /* its distinct orientations that fit the room */
    int64_t worth;  /* the cost of leaving a copy out */

    gridfit_stance *stances[GRIDFIT_ORIENTATIONS];
    int64_t snug; /* its contact if it were closed in all round */
} gridfit_body;

typedef struct gridfit_cargo {
    const gridfit_rules *rules;
    gridfit_arena arena;
    gridfit_body *bodies;
    uint32_t *body_of; /* for each item, which is one copy of a body */
    uint32_t body_count, items;
    uint32_t misfits; /* copies that no room can hold, and that are not items */
    gridfit_needs needs;
    int64_t box_area, half_perimeter, worth; /* of all items */
    int32_t longest;

    /* The search works in square grains of cells, which gives alignment, and speed with large
     * pieces. The rest is in grains. */
    int32_t grain;
    int32_t side;  /* of a typical body */
    int32_t reach; /* of a halo */
    int32_t touch; /* the weight of a grain of the rim, where one of the halo has 1 */
    int64_t snug;  /* of all items */
} gridfit_cargo;

/* Takes checked pieces. Whatever the status, the cargo must be closed. */
gridfit_status gridfit_cargo_open(gridfit_cargo *cargo, const gridfit_piece *pieces, size_t count,
                                  uint32_t allow, const gridfit_rules *rules, gridfit_meter *meter);

/* Replaces each body's shape, so far the caller's, by the real one, and lists the items. */
gridfit_status gridfit_cargo_make_bodies(gridfit_cargo *cargo, gridfit_meter *meter);

/* Makes the stances, which only the search on a tray needs. */
gridfit_status gridfit_cargo_make_stances(gridfit_cargo *cargo, gridfit_meter *meter);

void gridfit_cargo_close(gridfit_cargo *cargo);

static inline const gridfit_body *gridfit_cargo_body(const gridfit_cargo *cargo, uint32_t item) {
    return &cargo->bodies[cargo->body_of[item]];
}

static inline bool gridfit_cargo_is_boxes(const gridfit_cargo *cargo) {
    return cargo->needs.area == cargo->box_area;
}

/* The box of a body at a pose, in cells. */
static inline gridfit_bounds gridfit_body_bounds(const gridfit_body *body, gridfit_pose pose) {
    const bool turned = (pose.orientation & 1) != 0;
    return gridfit_bounds_of(pose.row, pose.col, turned ? body->shape->cols : body->shape->rows,
                             turned ? body->shape->rows : body->shape->cols);
}

static inline int64_t gridfit_body_box_area(const gridfit_body *body) {
    return (int64_t)body->shape->rows * body->shape->cols;
}

#endif
