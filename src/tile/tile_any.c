/* The call for any one solution, and the methods that it uses. It is apart from tile.c, so that not
 * even a link of whole files brings in the search for the best solution. */
#include "core/base/check.h"
#include "tile/count/cell_search.h"
#include "tile/find/bricks.h"
#include "tile/find/chains.h"
#include "tile/find/exact_cover.h"
#include "tile/find/fit_rectangles.h"
#include "tile/find/local_search.h"
#include "tile/find/repair.h"
#include "tile/schedule.h"
#include "tile/tiler.h"

static gridfit_status gridfit_stencil_build(gridfit_attempt *attempt) {
    gridfit_stencil *stencil = GRIDFIT_TAKE(&attempt->arena, gridfit_stencil, 1);
    if (!stencil || !gridfit_stencil_open(stencil, attempt->puzzle, &attempt->arena)) {
        return GRIDFIT_ERROR_MEMORY;
    }
    attempt->stencil = stencil;
    return GRIDFIT_OK;
}

void gridfit_methods_finding(gridfit_methods *methods) {
    gridfit_methods_basic(methods);
    gridfit_methods_add(methods, GRIDFIT_BY_COUNT, gridfit_count_method());
    gridfit_methods_add(methods, GRIDFIT_BY_STENCIL, gridfit_method_once(gridfit_stencil_build));
    gridfit_methods_add(methods, GRIDFIT_BY_RESTARTS, gridfit_restarts_method());
    gridfit_methods_add(methods, GRIDFIT_BY_REPAIR, gridfit_repair_method());
    gridfit_methods_add(methods, GRIDFIT_BY_CHAINS, gridfit_chains_method());
    gridfit_methods_add(methods, GRIDFIT_BY_LOCAL_SEARCH, gridfit_local_search_method(false));
    gridfit_methods_add(methods, GRIDFIT_BY_BRICKS, gridfit_bricks_method());
    gridfit_methods_add(methods, GRIDFIT_BY_RECTANGLES, gridfit_fit_rectangles_method());
}

gridfit_status gridfit_tile_any(const gridfit_board *board, const gridfit_piece *pieces,
                                size_t count, const gridfit_tile_options *options,
                                gridfit_result **result) {
    gridfit_tile_options asked;
    GRIDFIT_TRY(gridfit_options_read(options, &asked, sizeof asked));
    if (asked.maximize || asked.minimize) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_methods methods;
    gridfit_methods_finding(&methods);
    return gridfit_tiler_call(&methods, NULL, board, pieces, count, options, result);
}
