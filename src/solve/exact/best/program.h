/* A puzzle with an objective as an integer program, from which nodes are made for the whole board
 * or for a part of it.
 *
 * Gains are scaled by a power of two, so that the largest has GRIDFIT_GAIN_BITS bits and prices can
 * be integers too. Those that have more are rounded up, which leaves every bound a bound. */
#ifndef GRIDFIT_SOLVE_EXACT_BEST_PROGRAM_H
#define GRIDFIT_SOLVE_EXACT_BEST_PROGRAM_H

#include "solve/exact/best/node.h"
#include "solve/exact/model/stencil.h"

#define GRIDFIT_GAIN_BITS 32

/* The most cells of a node, so that no sum of prices overflows. */
#define GRIDFIT_MOST_NODE_ROWS (1 << 20)

typedef struct gridfit_program {
    const gridfit_puzzle *puzzle;
    gridfit_stencil stencil;
    int32_t shift;    /* of the scale: to the left, or if negative to the right */
    bool descends;    /* otherwise trees only branch, which tests that part on small problems */
    int32_t *numbers; /* scratch for each cell; 0 between uses */

    /* The best guess so far at the prices of each cell and kind, and at their weight. */
    int64_t *cell_prices, *kind_prices;
    int64_t weight;
} gridfit_program;

/* Steps to choose from, by rising kind, and the copies of each kind that lie elsewhere. */
typedef struct gridfit_offering {
    gridfit_step *steps;
    size_t count, capacity;
    int64_t entries; /* the cells of all steps together */
    uint32_t *used;
} gridfit_offering;

/* False if the arena fails. */
bool gridfit_program_open(gridfit_program *program, const gridfit_puzzle *puzzle,
                          gridfit_arena *arena);

/* Adds a step. The steps are scratch of the tiling, and must be released. */
gridfit_status gridfit_offering_add(gridfit_offering *offering, const gridfit_puzzle *puzzle,
                                    gridfit_step step);
void gridfit_offering_release(gridfit_offering *offering, const gridfit_puzzle *puzzle);

/* A node from which to derive one. Unless the problem is loose, its steps are to cover all of their
 * `area` cells. GRIDFIT_NO_FIT if they plainly cannot. */
gridfit_status gridfit_program_node(const gridfit_program *program,
                                    const gridfit_offering *offering, int64_t area,
                                    gridfit_node **node);

/* Takes the prices of a node as the guess from now on. */
void gridfit_program_learn(gridfit_program *program, const gridfit_node *node);

/* A gain scaled, and the most that a scaled one can stand for. */
int64_t gridfit_program_scale(const gridfit_program *program, int64_t gain);
int64_t gridfit_program_unscale(const gridfit_program *program, int64_t scaled);

/* The gain of a step by the weights under it, not scaled. */
int64_t gridfit_program_under(const gridfit_program *program, gridfit_step step);

#endif
