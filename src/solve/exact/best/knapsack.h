/* A knapsack over area for a priced node. The relaxation may use parts of copies and parts of
 * cells; here their numbers are whole, and the cells left over forfeit at least the lowest prices.
 */
#ifndef GRIDFIT_SOLVE_EXACT_BEST_KNAPSACK_H
#define GRIDFIT_SOLVE_EXACT_BEST_KNAPSACK_H

#include "solve/exact/best/node.h"

/* Lowers the node's bound, and narrows each group to the numbers of copies that can reach `target`.
 */
gridfit_status gridfit_node_narrow(gridfit_node *node, int64_t target, gridfit_meter *meter);

#endif
