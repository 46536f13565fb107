/* Restarts: dives over the whole board, each from nothing and with ever more patience. Each learns
 * from those before it which cells are hard, and which pieces get left over. It suits small boards
 * with few solutions, and a dive that ends by itself is a proof. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_RESTARTS_H
#define GRIDFIT_SOLVE_EXACT_FIND_RESTARTS_H

#include "solve/exact/model/method.h"

gridfit_method gridfit_restarts_method(void);

#endif
