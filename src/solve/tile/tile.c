#include "solve/tile/tile.h"

#include "solve/tile/call.h"
#include "solve/tile/portfolio.h"

gridfit_status gridfit_tile_by(uint32_t methods, const gridfit_board *board,
                               const gridfit_piece *pieces, size_t count,
                               const gridfit_tile_options *options, gridfit_result **result) {
    gridfit_call call = {board, pieces, count, gridfit_portfolio_solve, methods, 0};
    return gridfit_call_run(&call, options, result);
}

gridfit_status gridfit_tile(const gridfit_board *board, const gridfit_piece *pieces, size_t count,
                            const gridfit_tile_options *options, gridfit_result **result) {
    return gridfit_tile_by(GRIDFIT_BY_ANY, board, pieces, count, options, result);
}
