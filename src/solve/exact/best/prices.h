/* Pricing a node: an approximate solution of its linear relaxation, by primal-dual hybrid gradient
 * steps in fixed point. Cells that are in demand grow dear, and columns that gain more than their
 * cells cost grow in share. The prices are then raised until no column gains, and their sum is a
 * bound however far the steps had got. */
#ifndef GRIDFIT_SOLVE_EXACT_BEST_PRICES_H
#define GRIDFIT_SOLVE_EXACT_BEST_PRICES_H

#include "solve/exact/best/node.h"

/* Runs up to `rounds` of steps, and sets the node's worth, costs, forfeits and tolls from the best.
 * It may lower the bound, and ends early once that is below `target`. With `tune`, it also adapts
 * the node's weight. */
gridfit_status gridfit_node_price(gridfit_node *node, int64_t target, int32_t rounds, bool tune,
                                  gridfit_meter *meter);

#endif
