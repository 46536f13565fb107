/* libgridfit: exact, fast placement of shapes on grids. This header includes all the others.
 *
 * Rules for every call:
 * - Row 0 is the top and col 0 the left. Sizes are rows first.
 * - A call that returns an error (a negative status) changes nothing and leaks nothing. Results
 *   are written only with GRIDFIT_OK, unless the call says otherwise.
 * - A NULL or out-of-range argument is GRIDFIT_ERROR_ARGUMENT. Calls that return no status answer
 *   0, false or NULL for it. Options, allocator and error arguments may always be NULL.
 * - What a call returns through a pointer to a handle is the caller's, to be released with that
 *   type's _free function, which accepts NULL. Inputs are borrowed for the call alone.
 * - Any number of threads may use an object through const pointers at once. A call that takes a
 *   pointer to non-const needs that object to itself.
 * - Exact calls give the same answer, ties included, on every CPU, kernel and thread count. */
#ifndef GRIDFIT_H
#define GRIDFIT_H

#include "gridfit/base.h"
#include "gridfit/board.h"
#include "gridfit/box.h"
#include "gridfit/budget.h"
#include "gridfit/find.h"
#include "gridfit/layout.h"
#include "gridfit/map.h"
#include "gridfit/pack.h"
#include "gridfit/pose.h"
#include "gridfit/read.h"
#include "gridfit/reader.h"
#include "gridfit/result.h"
#include "gridfit/set.h"
#include "gridfit/shape.h"
#include "gridfit/sort.h"
#include "gridfit/tile.h"
#include "gridfit/view.h"
#include "gridfit/window.h"
#include "gridfit/write.h"

#endif
