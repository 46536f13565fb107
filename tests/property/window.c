/* Window sums against the reference, over every element type, stride and width of lane. */
#include "reference/window.h"
#include "support/test.h"

#include <math.h>

enum { MOST_PIECES = 3 };

typedef struct problem {
    unsigned char *bytes;
    gridfit_view weights;
    grid cells[MOST_PIECES];
    gridfit_shape *shapes[MOST_PIECES];
    gridfit_piece pieces[MOST_PIECES];
    uint32_t count;
} problem;

/* Noise in a range, a slope, or noise with rare extremes, which defeat a screen. */
static int64_t any_integer(rng *source, int32_t style, int32_t least, int32_t most, int64_t index) {
    if (style == 0) {
        return least + index % ((int64_t)most - least + 1);
    }
    if (style == 1 && rng_between(source, 0, 300) == 0) {
        return index % 2 ? INT32_MIN : INT32_MAX;
    }
    return style == 2 ? (rng_between(source, 0, 20) ? most : least)
                      : rng_between(source, least, most);
}

static void store(unsigned char *to, gridfit_type type, int64_t value, rng *source) {
    static const double odd[] = {NAN, INFINITY, -INFINITY, 1e308, -1e308, -0.0, 1e-310};
    const int32_t pick = rng_between(source, 0, 1000);
    const double f64 = pick < (int32_t)COUNT(odd) ? odd[pick] : (double)value / 10;
    const float f32 = fabs(f64) == 1e308 ? 3e38F : (float)f64;
    const uint16_t u16 = (uint16_t)value;
    const uint32_t u32 = (uint32_t)value;
    switch (type) {
    case GRIDFIT_U8: *to = (uint8_t)value; break;
    case GRIDFIT_I32: memcpy(to, &u32, sizeof u32); break;
    case GRIDFIT_F32: memcpy(to, &f32, sizeof f32); break;
    case GRIDFIT_F64: memcpy(to, &f64, sizeof f64); break;
    default: memcpy(to, &u16, sizeof u16); break;
    }
}

/* Packed as a rule; else unaligned, transposed, backwards or repeating. */
static void restride(gridfit_view *view, int32_t kind) {
    if (kind == 0) {
        view->row_stride = view->col_stride;
        view->col_stride *= view->rows;
    } else if (kind == 1) {
        view->data = (const char *)view->data + (view->rows * view->row_stride - view->col_stride);
        view->row_stride = -view->row_stride;
        view->col_stride = -view->col_stride;
    } else if (kind == 2) {
        view->row_stride = 0;
    }
}

static void make_weights(problem *made, rng *source, int32_t rows, int32_t cols) {
    const gridfit_type type = rng_between(source, 0, 1) ? GRIDFIT_I32 : rng_between(source, 1, 6);
    const int32_t bits = rng_between(source, 0, 31);
    const int32_t most = (int32_t)(((int64_t)1 << bits) - 1);
    const int32_t least = rng_between(source, 0, 1) ? -most - 1 : rng_between(source, 0, most);
    const int32_t style = rng_between(source, 0, 6);
    const int32_t layout = rng_between(source, 0, 9);
    made->bytes = calloc((size_t)rows * cols + 1, 8);
    unsigned char *first = made->bytes + (layout == 3);
    made->weights = gridfit_view_of(first, type, rows, cols);
    for (int64_t i = 0; i < (int64_t)rows * cols; i++) {
        store(first + i * made->weights.col_stride, type,
              any_integer(source, style, least, most, i), source);
    }
    restride(&made->weights, layout);
}

/* Small shapes on a view of several tiles, or large shapes with few positions. */
static problem make_problem(rng *source, int round) {
    problem made = {.count = (uint32_t)rng_between(source, 1, MOST_PIECES)};
    const int32_t side = round % 4 == 0 ? 3 : round % 4 == 1 ? 8 : round % 4 == 2 ? 20 : 66;
    const bool wide = side < 20 && rng_between(source, 0, 1);
    const int32_t rows = side > 20 ? side + 3 : rng_side(source, wide ? 12 : 70);
    make_weights(&made, source, rows, side > 20 ? side + 9 : rng_side(source, wide ? 600 : 40));
    for (uint32_t i = 0; i < made.count; i++) {
        const int32_t height = rng_between(source, side / 2, side);
        made.cells[i] = random_shape(source, height, rng_between(source, side / 2, side));
        made.shapes[i] = shape_from_grid(made.cells[i]);
        made.pieces[i] = gridfit_piece_of(made.shapes[i], rng_between(source, 0, 9));
        made.pieces[i].allow = rng_between(source, 0, 1) ? rng_allow(source) : 0;
    }
    return made;
}

static void free_problem(problem *made) {
    for (uint32_t i = 0; i < made->count; i++) {
        gridfit_shape_free(made->shapes[i]);
        grid_free(made->cells[i]);
    }
    free(made->bytes);
}

static void assert_window(const gridfit_window *window, const gridfit_window *expected) {
    assert_int_equal(window->sum, expected->sum);
    assert_memory_equal(&window->real_sum, &expected->real_sum, sizeof(double));
    assert_int_equal(window->piece, expected->piece);
    assert_pose(window->pose, expected->pose.row, expected->pose.col, expected->pose.orientation);
}

static void check_position(const problem *given, grid oriented, gridfit_pose pose,
                           const void *sum) {
    gridfit_window expected = {.pose = pose};
    gridfit_window window;
    const bool legal = grid_window(&given->weights, oriented, &expected);
    assert_int_equal(gridfit_window_at(&given->weights, given->shapes[0], pose, &window),
                     legal ? GRIDFIT_OK : GRIDFIT_OVERLAP);
    if (!legal) {
        assert_true(isnan(*(const double *)sum));
        return;
    }
    assert_window(&window, &expected);
    if (given->weights.type >= GRIDFIT_F32) {
        assert_memory_equal(sum, &expected.real_sum, sizeof(double));
    } else {
        assert_int_equal(*(const int64_t *)sum, expected.sum);
    }
}

TEST(sums_agree) {
    rng source = {1};
    for (int round = 0; round < 300; round++) {
        problem given = make_problem(&source, round);
        const uint32_t orientation = (uint32_t)rng_between(&source, 0, 7);
        const grid oriented = grid_orient(given.cells[0], orientation);
        const int32_t rows = given.weights.rows - oriented.rows + 1;
        const int32_t cols = given.weights.cols - oriented.cols + 1;
        const size_t count = rows > 0 && cols > 0 ? (size_t)rows * cols : 0;
        char *sums = malloc(8 * count + 1);
        const gridfit_budget budget = GRIDFIT_BUDGET(.threads = round % 3);
        assert_int_equal(gridfit_window_sums(&given.weights, given.shapes[0], orientation,
                                             &GRIDFIT_WINDOW_OPTIONS(.budget = &budget), sums,
                                             count),
                         count ? GRIDFIT_OK : GRIDFIT_NO_FIT);
        for (size_t i = 0; i < count; i++) {
            check_position(&given, oriented,
                           pose_of((int32_t)i / cols, (int32_t)i % cols, orientation),
                           sums + 8 * i);
        }
        free(sums);
        grid_free(oriented);
        free_problem(&given);
    }
}

static size_t list_windows(const problem *given, uint32_t allow, gridfit_window *all) {
    size_t count = 0;
    for (uint32_t form = 0; form < 8 * given->count; form++) {
        const gridfit_piece *piece = &given->pieces[form / 8];
        const grid cells = given->cells[form / 8];
        if (!piece->most ||
            !(grid_distinct(cells, piece->allow ? piece->allow : allow) & GRIDFIT_ONLY(form % 8))) {
            continue;
        }
        const grid oriented = grid_orient(cells, form % 8);
        for (int32_t row = 0; row + oriented.rows <= given->weights.rows; row++) {
            for (int32_t col = 0; col + oriented.cols <= given->weights.cols; col++) {
                all[count] = (gridfit_window){.piece = form / 8, .pose = {row, col, form % 8}};
                count += grid_window(&given->weights, oriented, &all[count]);
            }
        }
        grid_free(oriented);
    }
    return count;
}

static int largest_first(const void *first, const void *second) {
    return window_before(second, first, false) - window_before(first, second, false);
}

static int smallest_first(const void *first, const void *second) {
    return window_before(second, first, true) - window_before(first, second, true);
}

/* Moves the expected answer to the front of the sorted windows, and returns its length. */
static size_t choose(const problem *given, gridfit_window *all, size_t count, grid board,
                     bool disjoint, size_t wanted) {
    size_t chosen = 0;
    grid oriented[8 * MOST_PIECES];
    for (uint32_t form = 0; form < 8 * given->count; form++) {
        oriented[form] = grid_orient(given->cells[form / 8], form % 8);
    }
    for (size_t i = 0; i < count && chosen < wanted; i++) {
        const gridfit_pose pose = all[i].pose;
        const grid cells = oriented[8 * all[i].piece + pose.orientation];
        if (grid_test(board, cells, pose.row, pose.col) == GRIDFIT_OK) {
            grid_paint(board, cells, pose.row, pose.col, disjoint);
            all[chosen++] = all[i];
        }
    }
    for (uint32_t form = 0; form < 8 * given->count; form++) {
        grid_free(oriented[form]);
    }
    return chosen;
}

static void check_top(const problem *given, const gridfit_window_options *options, grid board,
                      size_t wanted) {
    gridfit_window *all = calloc((size_t)board.rows * board.cols * 8 * MOST_PIECES, sizeof *all);
    gridfit_window *windows = calloc(wanted, sizeof *windows);
    size_t count = list_windows(given, options->allow, all);
    qsort(all, count, sizeof *all, options->smallest ? smallest_first : largest_first);
    count = choose(given, all, count, board, options->disjoint, wanted);
    const gridfit_status status = count ? GRIDFIT_OK : GRIDFIT_NO_FIT;
    size_t found = 0;
    assert_int_equal(gridfit_window_top(&given->weights, given->pieces, given->count, options,
                                        windows, wanted, &found),
                     status);
    assert_int_equal(found, count);
    for (size_t i = 0; i < count; i++) {
        assert_window(&windows[i], &all[i]);
    }
    assert_int_equal(
        gridfit_window_best(&given->weights, given->pieces, given->count, options, windows),
        status);
    if (count) {
        assert_window(windows, all);
    }
    free(windows);
    free(all);
}

TEST(best_windows_agree) {
    rng source = {2};
    for (int round = 0; round < 400; round++) {
        problem given = make_problem(&source, round);
        const bool blocked = rng_between(&source, 0, 3) == 0;
        const grid model = blocked ? random_board(&source, given.weights.rows, given.weights.cols)
                                   : grid_new(given.weights.rows, given.weights.cols);
        gridfit_board *board = blocked ? board_from_grid(model) : NULL;
        const gridfit_budget budget = GRIDFIT_BUDGET(.threads = round % 3);
        gridfit_window_options options = GRIDFIT_WINDOW_OPTIONS(.board = board, .budget = &budget);
        options.allow = rng_allow(&source);
        options.smallest = rng_between(&source, 0, 1);
        options.disjoint = rng_between(&source, 0, 1);
        check_top(&given, &options, model, rng_between(&source, 1, round % 5 ? 5 : 300));
        gridfit_board_free(board);
        grid_free(model);
        free_problem(&given);
    }
}

RUN_TESTS(cmocka_unit_test(sums_agree), cmocka_unit_test(best_windows_agree))
