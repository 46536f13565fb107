#include "bench/bench.h"

#include <stdlib.h>

gridfit_shape *bench_shape(grid cells) {
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_shape *shape = NULL;
    bench_ok(gridfit_shape_from_view(&view, NULL, &shape));
    return shape;
}

gridfit_board *bench_board(grid cells) {
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_board *board = NULL;
    bench_ok(gridfit_board_from_view(&view, NULL, &board));
    return board;
}

grid bench_blob(rng *source, int32_t least, int32_t most) {
    const int32_t rows = rng_between(source, least, most);
    return random_blob(source, rows, rng_between(source, least, most));
}

grid bench_scatter(rng *source, int32_t side, int32_t percent) {
    const grid board = grid_new(side, side);
    for (int64_t taken = 0; taken * 100 < (int64_t)side * side * percent;) {
        const grid blob = bench_blob(source, 8, 64);
        const int32_t row = rng_between(source, 1 - blob.rows, side - 1);
        const int32_t col = rng_between(source, 1 - blob.cols, side - 1);
        taken -= grid_overlap(board, blob, row, col, NULL);
        grid_paint(board, blob, row, col, true);
        taken += grid_overlap(board, blob, row, col, NULL);
        grid_free(blob);
    }
    return board;
}

int32_t *bench_weights(rng *source, int32_t side) {
    int32_t *weights = calloc((size_t)side * side, sizeof *weights);
    bench_require(weights != NULL, "out of memory");
    for (int64_t i = 0; i < (int64_t)side * side; i++) {
        weights[i] = rng_between(source, 1, 1000);
    }
    return weights;
}
