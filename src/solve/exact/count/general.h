/* The walk for any puzzle. It takes steps on the state itself, and takes them back. */
#ifndef GRIDFIT_SOLVE_EXACT_COUNT_GENERAL_H
#define GRIDFIT_SOLVE_EXACT_COUNT_GENERAL_H

#include "solve/exact/count/walk.h"

void gridfit_general_open(gridfit_walk *walk, gridfit_arena *arena);
void gridfit_general_start(gridfit_walk *walk);
gridfit_walk_event gridfit_general_run(gridfit_walk *walk);

#endif
