/* A naive model of a layout: a list of items, and every answer worked out afresh from it. */
#ifndef REFERENCE_LAYOUT_H
#define REFERENCE_LAYOUT_H

#include "reference/grid.h"

#define MODEL_ITEMS 64
#define MODEL_ZONES 3

typedef struct model_item {
    gridfit_item item;
    grid cells; /* its shape as given; borrowed */
} model_item;

/* Assigning a model copies it, but for the blocked cells and the zones. */
typedef struct model {
    grid blocked;
    grid zones[MODEL_ZONES]; /* each of the bag's size, from number 1 */
    int32_t gap, margin;
    size_t count;
    model_item items[MODEL_ITEMS];
} model;

/* NULL if there is none. */
model_item *model_get(model *bag, uint64_t id);
const model_item *model_at(const model *bag, int32_t row, int32_t col);

/* The blocked cells and those of all items but one, which may be NULL. */
grid model_board(const model *bag, const model_item *without);

/* What is in the way of an item. */
typedef struct model_way {
    gridfit_cell first;
    size_t count;
    uint64_t ids[MODEL_ITEMS];
} model_way;

gridfit_status model_test(model *bag, const model_item *entry, model_way *way);

/* As gridfit_layout_neighbours with corners, for an item that is in bounds. Returns how many. */
size_t model_neighbours(const model *bag, const model_item *entry, gridfit_neighbour *neighbours);

/* The fewest items that must move for a new one to fit a bag of up to 64 cells, or `most` + 1. */
size_t model_fewest_moves(const model *bag, const model_item *entry, size_t most);

/* As gridfit_layout_apply, with a kind and an item for each change. */
gridfit_status model_apply(model *bag, const uint32_t *kinds, const model_item *entries,
                           size_t count, gridfit_conflict *conflict);

/* Moves each item to where a sorted layout has it. False unless that is a legal batch of moves that
 * leaves pinned items alone. */
bool model_follow(model *bag, const gridfit_layout *sorted);

#endif
