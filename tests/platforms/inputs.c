/* Random shapes, boards and weights. */
#include "platforms/answers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

gridfit_shape *any_shape(survey *run, int32_t side) {
    const int32_t rows = rng_side(&run->source, side);
    const grid cells = random_shape(&run->source, rows, rng_side(&run->source, side));
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_shape *shape = NULL;
    ASK(run, gridfit_shape_from_view(&view, NULL, &shape));
    grid_free(cells);
    return shape;
}

gridfit_board *any_board(survey *run, int32_t side) {
    const int32_t rows = rng_side(&run->source, side);
    const grid cells = random_board(&run->source, rows, rng_side(&run->source, side));
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_board *board = NULL;
    ASK(run, gridfit_board_from_view(&view, NULL, &board));
    grid_free(cells);
    return board;
}

gridfit_pose any_pose(survey *run, int32_t rows, int32_t cols) {
    gridfit_pose pose;
    pose.row = draw(run, -2, rows);
    pose.col = draw(run, -2, cols);
    pose.orientation = draw(run, 0, GRIDFIT_ORIENTATIONS - 1);
    return pose;
}

gridfit_set *any_set(survey *run, int32_t count, int32_t side) {
    gridfit_set *set = NULL;
    ASK(run, gridfit_set_create(NULL, &set));
    for (int32_t i = 0; i < count; i++) {
        gridfit_shape *shape = any_shape(run, side);
        const char name[] = {(char)('A' + i % 26), '\0'};
        ASK(run, gridfit_set_add(set, gridfit_piece_of(shape, draw(run, 1, 2)), name));
        gridfit_shape_free(shape);
    }
    return set;
}

/* The sizes lie so far apart that sums round, and so depend on their order and precision. */
static double any_real(survey *run) {
    static const double scales[] = {1e-42, 1e-9, 0.1, 1.0 / 3, 1, 1e7};
    const int32_t kind = draw(run, 0, 2999);
    return kind == 0 ? NAN : kind == 1 ? -INFINITY : draw(run, -99999, 99999) * scales[kind % 6];
}

static void write_weight(survey *run, gridfit_type type, int32_t reach, void *to) {
    const int32_t integer = draw(run, -reach - 1, reach);
    if (type == GRIDFIT_U8) {
        *(uint8_t *)to = (uint8_t)integer;
    } else if (type == GRIDFIT_I16 || type == GRIDFIT_U16) {
        memcpy(to, &(uint16_t){(uint16_t)integer}, sizeof(uint16_t));
    } else if (type == GRIDFIT_I32) {
        memcpy(to, &integer, sizeof integer);
    } else if (type == GRIDFIT_F32) {
        memcpy(to, &(float){(float)any_real(run)}, sizeof(float));
    } else {
        memcpy(to, &(double){any_real(run)}, sizeof(double));
    }
}

gridfit_view any_weights(survey *run, gridfit_type type, int32_t rows, int32_t cols,
                         void **storage) {
    static const int32_t reaches[] = {1, 100, 100000, INT32_MAX}; /* one for each width of sums */
    const int32_t reach = reaches[draw(run, 0, 3)];
    const int32_t form = draw(run, 0, 5);
    gridfit_view view = gridfit_view_of(NULL, type, rows, cols);
    const size_t size = (size_t)view.col_stride;
    const size_t count = (size_t)rows * cols;
    *storage = malloc(count * size + 1);
    unsigned char *first = (unsigned char *)*storage + (form == 0);
    for (size_t i = 0; i < count; i++) {
        write_weight(run, type, reach, first + i * size);
    }
    view.data = first;
    if (form == 1) {
        view.row_stride = view.col_stride;
        view.col_stride *= rows;
    } else if (form == 2) {
        view.data = first + (rows - 1) * view.row_stride;
        view.row_stride = -view.row_stride;
    }
    return view;
}
