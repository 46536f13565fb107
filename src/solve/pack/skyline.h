/* Packing boxes on a skyline. */
#ifndef GRIDFIT_SOLVE_PACK_SKYLINE_H
#define GRIDFIT_SOLVE_PACK_SKYLINE_H

#include "solve/pack/packing.h"

/* Packs the footprints' boxes on a skyline: a first solution at almost no cost. */
gridfit_status gridfit_packing_skyline(gridfit_packing *packing);

#endif
