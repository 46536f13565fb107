/* The exact search for two shapes, under any rules. */
#ifndef GRIDFIT_CORE_BOX_PAIR_H
#define GRIDFIT_CORE_BOX_PAIR_H

#include "core/base/meter.h"
#include "core/box/container.h"
#include "gridfit/box.h"

/* A shape and its distinct orientations. */
typedef struct gridfit_partner {
    const gridfit_shape *shape;
    uint32_t allow;
} gridfit_partner;

/* The room and poses whose container comes first, under rules without pages. GRIDFIT_NO_FIT if no
 * container of up to GRIDFIT_MAX_CELLS will do. With GRIDFIT_STOPPED, `box` gets the best so far,
 * or 0 rows.
 */
gridfit_status gridfit_pair_find(gridfit_partner first, gridfit_partner second,
                                 const gridfit_rules *rules, gridfit_meter *meter,
                                 gridfit_box *box);

#endif
