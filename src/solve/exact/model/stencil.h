/* The moves of a puzzle, cell by cell, for methods that ask which steps cover a given cell. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_STENCIL_H
#define GRIDFIT_SOLVE_EXACT_MODEL_STENCIL_H

#include "solve/exact/model/puzzle.h"

typedef struct gridfit_offsets {
    const int32_t *begin, *end;
} gridfit_offsets;

typedef struct gridfit_stencil {
    gridfit_offsets *cells; /* of each move, from its first cell */
    int32_t *offsets;       /* all that any move has, rising from 0 */
    int32_t count;          /* of those */
    uint64_t *covering;     /* for each of those, the set of moves that have it */
} gridfit_stencil;

/* False if the arena fails. */
bool gridfit_stencil_open(gridfit_stencil *stencil, const gridfit_puzzle *puzzle,
                          gridfit_arena *arena);

#endif
