/* Finding one solution of a loose problem with a few large pieces and many cells to spare.
 *
 * Filling cells in order would spend its time on leaving them empty one by one. This search takes
 * the copies in order instead, largest first, and reads their positions from the fit map. */
#ifndef GRIDFIT_SOLVE_EXACT_FIND_SPARSE_H
#define GRIDFIT_SOLVE_EXACT_FIND_SPARSE_H

#include "solve/exact/model/method.h"

/* Whether a loose problem has so few copies and so much room that the method serves. */
bool gridfit_tiling_is_sparse(const gridfit_tiling *tiling);

gridfit_method gridfit_sparse_method(void);

#endif
