/* Pricing a node: an approximate solution of its linear relaxation, by primal-dual hybrid gradient
 * steps in fixed point. Cells that are in demand grow dear, and columns that gain more than their
 * cells cost grow in share. The prices are then raised until no column gains, and their sum is a
 * bound however far the steps had got. */
#ifndef GRIDFIT_SOLVE_EXACT_BEST_PRICES_H
#define GRIDFIT_SOLVE_EXACT_BEST_PRICES_H

#include "solve/exact/best/node.h"

/* How hard to work at it. */
typedef struct gridfit_regime {
    int32_t rounds, sweeps; /* the steps restart after each round of so many sweeps */
    bool tunes;             /* it adapts the node's weight */
    bool quits;             /* when further rounds are unlikely to close the node */
} gridfit_regime;

/* Sets the node's worth, costs, forfeits and tolls from the best prices that it comes by. It may
 * lower the bound, and ends once that is below `target`. */
gridfit_status gridfit_node_price(gridfit_node *node, int64_t target, gridfit_regime regime,
                                  gridfit_meter *meter);

#endif
