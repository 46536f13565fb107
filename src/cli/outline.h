/* Tracing the outline of a shape along the edges of its cells. */
#ifndef CLI_OUTLINE_H
#define CLI_OUTLINE_H

#include "values.h"

/* The closed paths between the filled cells of a shape at a pose and the others, each an array of
 * corners [row, col], with the filled cells on its right. */
json_object *outline_of(const gridfit_shape *shape, gridfit_pose pose);

#endif
