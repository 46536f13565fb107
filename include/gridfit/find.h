/* Finding the best legal pose for a shape on a board. Every order is complete: if a legal pose
 * exists, one is found. */
#ifndef GRIDFIT_FIND_H
#define GRIDFIT_FIND_H

#include "gridfit/board.h"
#include "gridfit/budget.h"
#include "gridfit/view.h"

GRIDFIT_BEGIN_C

/* Which legal pose is best. Ties that are left go to the lowest orientation, then row, then col. */
enum {
    /* The lowest orientation that fits anywhere, and for that one as GRIDFIT_ORDER_ROWS. */
    GRIDFIT_ORDER_FIRST = 0,
    /* The fewest rows between the shape's box and `corner`, then the fewest columns. */
    GRIDFIT_ORDER_ROWS = 1,
    /* The fewest columns between the shape's box and `corner`, then the fewest rows. */
    GRIDFIT_ORDER_COLS = 2,
    /* The least straight-line distance from the centre of the shape's box to `target`. */
    GRIDFIT_ORDER_NEAREST = 3,
    /* The most sides of the shape's cells that face a cell which it may not cover: one that is
     * taken, in a gap or the margin, or outside `within` or the board. */
    GRIDFIT_ORDER_CONTACT = 4,
    /* The largest or smallest window sum of `weights`, as window.h defines it. A pose that covers
     * a NaN or an infinity is passed over. */
    GRIDFIT_ORDER_LARGEST = 5,
    GRIDFIT_ORDER_SMALLEST = 6,
    /* Any pose that a fit map would count, each as likely, in any of the allowed orientations that
     * give its cells, so that a symmetric shape turns too. In one release, the same `seed` and
     * inputs give the same pose on every platform. */
    GRIDFIT_ORDER_RANDOM = 7
};

/* The corner of the board that the first three orders start from. */
enum {
    GRIDFIT_TOP_LEFT = 0,
    GRIDFIT_TOP_RIGHT = 1,
    GRIDFIT_BOTTOM_LEFT = 2,
    GRIDFIT_BOTTOM_RIGHT = 3
};

/* A rectangle of cells. Its sizes are literal and not negative; it may reach outside a board. */
typedef struct gridfit_rect {
    int32_t row, col, rows, cols;
} gridfit_rect;

typedef struct gridfit_find_options {
    uint32_t size;
    uint32_t allow; /* orientations to try; 0: as given */
    const gridfit_budget *budget;
    const gridfit_allocator *allocator; /* for scratch; NULL: the board's */

    /* Which poses are legal. The numbers go up to GRIDFIT_MAX_SPACING. */
    int32_t gap;       /* free cells between the shape and any taken cell, diagonals included */
    int32_t margin;    /* cells between the shape and the board's edge, where no gap is kept */
    int32_t align;     /* the pose's row and col are multiples of this; 0 is 1 */
    uint32_t reserved; /* must be 0 */
    const gridfit_rect *within; /* the shape lies inside this; NULL: anywhere */

    /* Which of them is best. `weights`, `target` and `seed` count only if `order` names them. */
    const gridfit_view *weights; /* of the board's size */
    uint32_t order;
    uint32_t corner;      /* must be 0 for an order that does not start from one */
    gridfit_point target; /* in half cells: the centre of the board is {rows, cols} */
    uint64_t seed;
    /* For GRIDFIT_ORDER_NEAREST: how many times a row and a column of distance count; 0 is 1. With
     * a `row_weight` of 2, shapes spread twice as wide as high. If either is above 1, they go up to
     * GRIDFIT_MAX_AXIS_WEIGHT, and the target lies within 4 * GRIDFIT_MAX_SIDE of 0. */
    uint32_t row_weight, col_weight;

    /* A legal pose covers at least one taken cell of this board, which has the size of the one that
     * is searched. NULL: no such rule. A grown copy of the roads says "beside a road". */
    const gridfit_board *cover;
    const void *reserved2; /* must be NULL */
} gridfit_find_options;
#define GRIDFIT_MAX_AXIS_WEIGHT 256
#define GRIDFIT_FIND_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_find_options, __VA_ARGS__)

/* The best legal pose, or GRIDFIT_NO_FIT if there is none. By default that is first fit: the lowest
 * allowed orientation that fits anywhere, then the top row, then the left column. Only a gap or
 * weights make it allocate, and only weights make it use more than one thread. */
GRIDFIT_API gridfit_status gridfit_board_find(const gridfit_board *board,
                                              const gridfit_shape *shape,
                                              const gridfit_find_options *options,
                                              gridfit_pose *pose);

/* gridfit_board_find with only `allow` set. It never allocates, and a static program that calls
 * only this links neither the other orders nor threads. */
GRIDFIT_API gridfit_status gridfit_board_first_fit(const gridfit_board *board,
                                                   const gridfit_shape *shape, uint32_t allow,
                                                   gridfit_pose *pose);

/* Places the shape at its first fit, if it has one. `pose` gets that, and may be NULL. It never
 * allocates. A large board remembers where there was no room, so filling one by this call is
 * quicker than by finding and then placing. */
GRIDFIT_API gridfit_status gridfit_board_insert(gridfit_board *board, const gridfit_shape *shape,
                                                uint32_t allow, gridfit_pose *pose);

/* gridfit_board_find, and then gridfit_board_place at that pose. `pose` gets it, and may be NULL.
 * With any status but GRIDFIT_OK, no cell has changed. The board remembers what the search learned,
 * which makes later calls quicker and never changes their answers. For that it may take memory from
 * its own allocator, and keep it until it is freed: with a gap as much again as it has, and for
 * other orders a little. It takes none under a budget that bounds memory. */
GRIDFIT_API gridfit_status gridfit_board_place_best(gridfit_board *board,
                                                    const gridfit_shape *shape,
                                                    const gridfit_find_options *options,
                                                    gridfit_pose *pose);

GRIDFIT_END_C
#endif
