/* The exact search for two shapes, under any rules. */
#ifndef GRIDFIT_PACK_PAIR_H
#define GRIDFIT_PACK_PAIR_H

#include "base/meter.h"
#include "gridfit/box.h"
#include "pack/rules.h"

/* A shape and its distinct orientations. */
typedef struct gridfit_partner {
    const gridfit_shape *shape;
    uint32_t allow;
} gridfit_partner;

/* The room and poses whose crate comes first, under rules without pages. GRIDFIT_NO_FIT if no crate
 * of up to GRIDFIT_MAX_CELLS will do. With GRIDFIT_STOPPED, `box` gets the best so far, or 0 rows.
 */
gridfit_status gridfit_pair_find(gridfit_partner first, gridfit_partner second,
                                 const gridfit_rules *rules, gridfit_meter *meter,
                                 gridfit_box *box);

#endif
