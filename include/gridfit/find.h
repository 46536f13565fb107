/* Finding a legal pose for a shape on a board. */
#ifndef GRIDFIT_FIND_H
#define GRIDFIT_FIND_H

#include "gridfit/board.h"
#include "gridfit/budget.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_find_options {
    uint32_t size;
    uint32_t allow; /* orientations to try; 0: as given */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for scratch; NULL: the board's */
} gridfit_find_options;
#define GRIDFIT_FIND_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_find_options, __VA_ARGS__)

/* First fit: the lowest allowed orientation that fits anywhere, then the top row, then the left
 * column. GRIDFIT_NO_FIT if there is no legal pose. It allocates nothing. */
GRIDFIT_API gridfit_status gridfit_board_find(const gridfit_board *board,
                                              const gridfit_shape *shape,
                                              const gridfit_find_options *options,
                                              gridfit_pose *pose);

GRIDFIT_END_C
#endif
