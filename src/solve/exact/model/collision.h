/* Collision tables. Testing each move against the taken cells costs a branch a move; a table for
 * each byte of the cells ahead rules all of them out at once, with one load. */
#ifndef GRIDFIT_SOLVE_EXACT_MODEL_COLLISION_H
#define GRIDFIT_SOLVE_EXACT_MODEL_COLLISION_H

#include "solve/exact/model/puzzle.h"

/* Gives a puzzle its tables, once it has its moves. */
gridfit_status gridfit_puzzle_map_collisions(gridfit_puzzle *puzzle);

/* Fills in a collision table whose sets, of `words` each, are right for no taken cell and for one.
 */
void gridfit_collision_complete(uint64_t *table, size_t words);

#endif
