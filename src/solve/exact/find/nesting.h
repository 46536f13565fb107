/* Nesting: the packer's local search, on the board of a loose problem. It constructs a layout of
 * the required copies, ruins and recreates it until all are in, and now and then starts afresh. It
 * needs no tables, so it also serves large pieces. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_NESTING_H
#define GRIDFIT_SOLVE_EXACT_FIND_NESTING_H

#include "solve/exact/model/method.h"

gridfit_method gridfit_nesting_method(void);

#endif
