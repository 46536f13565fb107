#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint64_t bench_seed;

rng bench_source(uint64_t stream) {
    return (rng){bench_seed << 32 | stream};
}

double bench_unit(rng *source) {
    return (double)(rng_next(source) >> 11) * 0x1p-53;
}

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

grid bench_round_blob(rng *source, int32_t rows, int32_t cols) {
    static const int lobes[] = {2, 3, 5};
    double phase[COUNT(lobes)];
    double height[COUNT(lobes)];
    for (size_t i = 0; i < COUNT(lobes); i++) {
        phase[i] = bench_unit(source) * 6.28;
        height[i] = bench_unit(source) * 0.16;
    }
    const grid drawn = grid_new(rows, cols);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t col = 0; col < cols; col++) {
            const double y = (row + 0.5) / rows * 2 - 1;
            const double x = (col + 0.5) / cols * 2 - 1;
            const double angle = atan2(y, x);
            double radius = 0.78;
            for (size_t i = 0; i < COUNT(lobes); i++) {
                radius += height[i] * sin(lobes[i] * angle + phase[i]);
            }
            *grid_at(drawn, row, col) = x * x + y * y <= radius * radius;
        }
    }
    const grid made = grid_trim(drawn, NULL);
    grid_free(drawn);
    return made;
}

static grid blob_between(rng *source, blob_maker *make, int32_t least, int32_t most) {
    const int32_t rows = rng_between(source, least, most);
    return make(source, rows, rng_between(source, least, most));
}

grid bench_blob(rng *source, int32_t least, int32_t most) {
    return blob_between(source, random_blob, least, most);
}

grid bench_scatter(rng *source, blob_maker *make, int32_t side, int32_t percent) {
    const grid board = grid_new(side, side);
    for (int64_t taken = 0; taken * 100 < (int64_t)side * side * percent;) {
        const grid blob = blob_between(source, make, 8, 64);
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

grid bench_comb(int32_t side, gridfit_orientation orientation) {
    const grid upright = grid_new(side, side);
    for (int32_t i = 0; i < side * side; i++) {
        upright.cells[i] = i < side || i % side % 2 == 0;
    }
    const grid turned = grid_orient(upright, orientation);
    grid_free(upright);
    return turned;
}

grid bench_solid(int32_t rows, int32_t cols) {
    const grid made = grid_new(rows, cols);
    memset(made.cells, 1, (size_t)rows * cols);
    return made;
}

bool bench_is_solid(grid mask) {
    return grid_count(mask) == (int64_t)mask.rows * mask.cols;
}

void bench_add_mask(mask_list *list, grid mask) {
    if (list->count == list->room) {
        list->room = 2 * list->room + 16;
        grid *larger = bench_alloc(list->room, sizeof *larger);
        for (int32_t i = 0; i < list->count; i++) {
            larger[i] = list->masks[i];
        }
        list->masks = larger;
    }
    list->masks[list->count++] = bench_kept_grid(mask);
}

void bench_add_polyominoes(mask_list *list, int32_t cells, uint32_t kind) {
    gridfit_set *set = NULL;
    bench_ok(gridfit_set_polyominoes(cells, kind, NULL, &set));
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        const gridfit_shape *shape = gridfit_set_pieces(set)[i].shape;
        const grid mask = grid_new(gridfit_shape_rows(shape), gridfit_shape_cols(shape));
        bench_ok(gridfit_shape_export(shape, 0, mask.cells, (size_t)mask.rows * mask.cols));
        bench_add_mask(list, mask);
    }
    gridfit_set_free(set);
}

mask_list bench_list_of(grid mask) {
    mask_list list = {0};
    bench_add_mask(&list, mask);
    return list;
}

mask_list bench_round_blobs(rng *source, int32_t count, int32_t least, int32_t most) {
    mask_list list = {0};
    while (list.count < count) {
        bench_add_mask(&list, blob_between(source, bench_round_blob, least, most));
    }
    return list;
}

int32_t *bench_picks(rng *source, int32_t count, int32_t kinds) {
    int32_t *picks = bench_alloc(count, sizeof *picks);
    for (int32_t i = 0; i < count; i++) {
        picks[i] = rng_between(source, 0, kinds - 1);
    }
    return picks;
}
