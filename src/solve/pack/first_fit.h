/* Plain first fit, on the exact cells: a floor under the searches, which see only coarse cells and
 * the corners of a fit map. */
#ifndef GRIDFIT_SOLVE_PACK_FIRST_FIT_H
#define GRIDFIT_SOLVE_PACK_FIRST_FIT_H

#include "solve/pack/packing.h"

/* Where the rules set the width, places the footprints from the largest down, page by page. */
gridfit_status gridfit_packing_first_fit(gridfit_packing *packing);

#endif
