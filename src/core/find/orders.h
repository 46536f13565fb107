/* One search for each kind of order. Each takes an open query, and gives GRIDFIT_OK with the pose,
 * GRIDFIT_NO_FIT or an error. Once the meter has stopped, the answer means nothing. */
#ifndef GRIDFIT_CORE_FIND_ORDERS_H
#define GRIDFIT_CORE_FIND_ORDERS_H

#include "core/find/query.h"

gridfit_status gridfit_find_first(gridfit_query *query, gridfit_pose *pose);
gridfit_status gridfit_find_by_position(gridfit_query *query, gridfit_pose *pose);
gridfit_status gridfit_find_nearest(gridfit_query *query, gridfit_pose *pose);
gridfit_status gridfit_find_by_weight(gridfit_query *query, gridfit_pose *pose);
gridfit_status gridfit_find_random(gridfit_query *query, gridfit_pose *pose);

/* The least distance from the target of any of these positions: squared, and in half cells. */
uint64_t gridfit_nearest_distance(const gridfit_query *query, gridfit_orientation orientation,
                                  gridfit_bounds positions);

#endif
