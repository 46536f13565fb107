/* Sorting a layout: the tidy-up button of an inventory. */
#ifndef GRIDFIT_SORT_H
#define GRIDFIT_SORT_H

#include "gridfit/budget.h"
#include "gridfit/layout.h"

GRIDFIT_BEGIN_C

typedef struct gridfit_sort_options {
    uint32_t size;
    uint32_t reserved;                  /* must be 0 */
    const gridfit_budget *budget;       /* as for gridfit_tile */
    const gridfit_allocator *allocator; /* for the search; NULL: the layout's */
} gridfit_sort_options;
#define GRIDFIT_SORT_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_sort_options, __VA_ARGS__)

/* Lays out again all items that are not pinned: the one with the most cells first, each as far up
 * and then left as it goes. Ties go to the larger box and then the lower id, and items of one
 * shape go together. If that leaves one out, the methods of gridfit_tile take over; if there may
 * be no room on a large and nearly full layout, give them a budget. Where the items lay plays no
 * part, so sorting twice changes nothing.
 *
 * `extra`, unless NULL, is a new item that the sort makes room for and adds. Its pose is read only
 * if it is pinned, and is then refused as by gridfit_layout_test if no sort could clear it.
 *
 * GRIDFIT_NO_FIT if there is no way to fit `extra`. Unless the status is GRIDFIT_OK, the layout is
 * as it was. */
GRIDFIT_API gridfit_status gridfit_layout_sort(gridfit_layout *layout, const gridfit_item *extra,
                                               const gridfit_sort_options *options);

GRIDFIT_END_C
#endif
