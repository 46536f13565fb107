/* First fit straight on a board, with none of the machinery of a query. */
#ifndef GRIDFIT_CORE_FIND_FIRST_FIT_H
#define GRIDFIT_CORE_FIND_FIRST_FIT_H

#include "core/board/fit.h"

/* Over the orientations in `distinct`, among the poses that lie in the cells of `area`. */
gridfit_status gridfit_first_fit_in(const gridfit_board *board, gridfit_bounds area,
                                    const gridfit_shape *shape, uint32_t distinct,
                                    gridfit_meter *meter, gridfit_pose *pose);

#endif
