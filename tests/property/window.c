/* Window sums against the reference, over every element type, stride and width of lane. */
#include "reference/window.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

enum { MOST_PIECES = 5 };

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
    problem made = {.count = (uint32_t)rng_between(source, 1, 3)};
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

/* Real weights on both sides of each condition under which sums are bounded or made exactly. */
static double any_real(rng *source, int32_t style, int32_t row, int32_t col) {
    const double noise = rng_between(source, -(1 << 23), 1 << 23);
    const bool rare = rng_between(source, 0, 500) == 0;
    switch (style) {
    case 0: return noise;
    case 1: return noise / 3;
    case 2: return (row + col) * 0.1; /* nearly ties */
    case 3: return rare ? 0.3 : 0.1;
    case 4: return rare ? noise : (col % 2 ? 0.0 : -0.0);
    case 5: return ldexp(noise, rng_between(source, -12, 12)); /* near the 53 bits of a double */
    case 6: return rare ? noise * 1e20 : noise;
    case 7: return 1 + noise * 0x1p-66; /* so close together that rounding ranks their sums */
    case 8: return 1 + noise * 0x1p-43;
    case 9: return row > 70 && rare ? 0x1p-40 : 0x1p23 - 1; /* exact until late in a tile */
    case 10:
        return row > 70 && rare ? 0x1p-25 : fmod(noise, 1000); /* narrow until late in a tile */
    case 11: return noise < 0 ? 1 - 0x1p23 : 0x1p23 - 1;       /* sums that fill narrow lanes */
    case 12: return ldexp(noise / 3, rng_between(source, -20, 20));  /* near the end of two limbs */
    case 13: return ldexp(noise / 3, rng_between(source, -1100, 0)); /* any digit */
    case 14: /* ties and cancellation, which a far smaller weight decides */
        return ldexp(rng_between(source, -1, 1), rare ? -400 : -53 * rng_between(source, 0, 2));
    case 15:
        return ldexp(noise < 0 ? -1 : 1,
                     rng_between(source, 0, 3) ? 26 : rng_between(source, -80, 26));
    case 16: return rare ? -DBL_MAX : noise / 3;
    case 17: return exp(-(row * row + col * col / 9.0) / 8);          /* the tail of a bell curve */
    case 18: return noise < 0 ? 1 - 0x1p47 : 0x1p47 - (rare ? 0 : 1); /* fills plain additions */
    default: return -(row - 30.5) * (row - 30.5) - (col - 20) * (col - 20) / 7.0;
    }
}

static void make_reals(problem *made, rng *source, int32_t rows, int32_t cols) {
    static const int exponents[] = {0, 0, 0, 0, -1074, -950, -149, -105, 60, 100, 900, 997};
    static const double holes[] = {NAN, INFINITY, -INFINITY};
    const bool single = rng_between(source, 0, 1);
    const int32_t style = rng_between(source, 0, 19);
    const int exponent = exponents[rng_between(source, 0, COUNT(exponents) - 1)];
    const int32_t hole_odds = rng_between(source, 0, 2) ? 0 : 1 << rng_between(source, 3, 12);
    const double sign = rng_between(source, 0, 1) ? 1 : -1;
    made->bytes = calloc((size_t)rows * cols, 8);
    made->weights = gridfit_view_of(made->bytes, single ? GRIDFIT_F32 : GRIDFIT_F64, rows, cols);
    for (int32_t i = 0; i < rows * cols; i++) {
        double f64 = ldexp(sign * any_real(source, style, i / cols, i % cols), exponent);
        if (hole_odds && rng_between(source, 1, hole_odds) == 1) {
            f64 = holes[i % 3];
        }
        const float f32 = isfinite(f64) ? (float)fmax(fmin(f64, FLT_MAX), -FLT_MAX) : (float)f64;
        memcpy(made->bytes + i * made->weights.col_stride, single ? (const void *)&f32 : &f64,
               made->weights.col_stride);
    }
    restride(&made->weights, rng_between(source, 0, 12));
}

static void add_piece(problem *made, grid cells) {
    made->cells[made->count] = cells;
    made->shapes[made->count] = shape_from_grid(cells);
    made->pieces[made->count] = gridfit_piece_of(made->shapes[made->count], 1);
    made->count++;
}

static grid rectangle(int32_t rows, int32_t cols) {
    const grid cells = grid_new(rows, cols);
    memset(cells.cells, 1, (size_t)rows * cols);
    return cells;
}

/* A lone rectangle, many small forms, or one shape of any area, on a view that is tall or wide. */
static problem make_special_problem(rng *source, int round) {
    problem made = {0};
    const int32_t side = round % 3 == 1 ? 4 : round % 7 ? 9 : 24;
    const bool wide = rng_between(source, 0, 2) == 0;
    const int32_t rows = side + rng_between(source, 0, wide ? 3 : 80);
    const int32_t cols = rng_between(source, side, !wide ? 50 : round % 3 ? 600 : 1200);
    (rng_between(source, 0, 2) ? make_reals : make_weights)(&made, source, rows, cols);
    do {
        const int32_t height = rng_between(source, 1, side);
        const int32_t width = rng_between(source, 2, side);
        add_piece(&made,
                  round % 3 ? random_shape(source, height, width) : rectangle(height, width));
    } while (round % 3 == 1 && made.count < MOST_PIECES);
    return made;
}

/* A band that climbs and falls, so that its terms pair off at every slope. The positions end at a
 * chunk or a tile, or just past one. */
static problem make_sloping_problem(rng *source, int round) {
    static const int32_t widths[] = {128, 129, 256, 300, 512, 513};
    enum { ROWS = 9, THICK = 4 };
    problem made = {0};
    const grid band = grid_new(ROWS, rng_between(source, 16, 48));
    for (int32_t col = 0, top = 0; col < band.cols; col++) {
        for (int32_t row = top; row < top + THICK; row++) {
            *grid_at(band, row, col) = 1;
        }
        top += rng_between(source, -(top > 0), top + THICK < ROWS);
    }
    const int32_t rows = ROWS + (round % 5 ? 2 : 75);
    const int32_t cols = band.cols - 1 + widths[rng_between(source, 0, COUNT(widths) - 1)];
    (round % 2 ? make_reals : make_weights)(&made, source, rows, cols);
    add_piece(&made, grid_trim(band, NULL));
    grid_free(band);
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

static void check_sums(const problem *given, uint32_t orientation, uint32_t threads) {
    const grid oriented = grid_orient(given->cells[0], orientation);
    const int32_t rows = given->weights.rows - oriented.rows + 1;
    const int32_t cols = given->weights.cols - oriented.cols + 1;
    const size_t count = rows > 0 && cols > 0 ? (size_t)rows * cols : 0;
    char *sums = malloc(8 * count + 1);
    const gridfit_budget budget = GRIDFIT_BUDGET(.threads = threads);
    assert_int_equal(gridfit_window_sums(&given->weights, given->shapes[0], orientation,
                                         &GRIDFIT_WINDOW_OPTIONS(.budget = &budget), sums, count),
                     count ? GRIDFIT_OK : GRIDFIT_NO_FIT);
    for (size_t i = 0; i < count; i++) {
        check_position(given, oriented, pose_of((int32_t)i / cols, (int32_t)i % cols, orientation),
                       sums + 8 * i);
    }
    free(sums);
    grid_free(oriented);
}

TEST(sums_agree) {
    rng source = {1};
    for (int round = 0; round < 650; round++) {
        const bool sloping = round >= 550;
        problem given = (sloping       ? make_sloping_problem
                         : round < 300 ? make_problem
                                       : make_special_problem)(&source, round);
        const uint32_t orientation = (uint32_t)rng_between(&source, 0, 7) & (sloping ? ~1U : ~0U);
        check_sums(&given, orientation, round % 3);
        free_problem(&given);
    }
}

/* Each sum is known from the definition of rounding, and is taken under shapes that are summed
 * directly, from columns and by running sums. The rest of each window holds zeros. */
TEST(hard_real_sums_are_correctly_rounded) {
    static const double cases[][5] = {
        {0.1, 0.2, 0.3, 0, 0.6},
        {1, 0x1p-53, 0, 0, 1},
        {1, 0x1p-53, 0x1p-1074, 0, 1 + 0x1p-52},
        {1 + 0x1p-52, 0x1p-53, -0x1p-500, 0, 1 + 0x1p-52},
        {1, -0x1p-54, -0x1p-300, 0, 1 - 0x1p-53},
        {1e100, 1, -1e100, 1e-100, 1},
        {DBL_MAX, DBL_MAX, -DBL_MAX, 0, DBL_MAX},
        {DBL_MAX, 0x1p-1074, -DBL_MAX, 0, 0x1p-1074},
        {DBL_MAX, 0x1p970, -0x1p-1074, 0, DBL_MAX},
        {-DBL_MAX, -0x1p970, 0, 0, -INFINITY},
        {DBL_MIN, -0x1p-1074, 0, 0, DBL_MIN - 0x1p-1074},
        {-0.0, -0.0, -0.0, -0.0, 0},
    };
    static const int32_t sizes[][2] = {{1, 4}, {20, 4}, {100, 4}, {20, 20}};
    for (size_t round = 0; round < COUNT(cases) * COUNT(sizes); round++) {
        const double *hard = cases[round / COUNT(sizes)];
        const int32_t *size = sizes[round % COUNT(sizes)];
        problem given = {.bytes = calloc((size_t)size[0] * size[1], 8)};
        memcpy(given.bytes, hard, 4 * sizeof(double));
        given.weights = gridfit_view_of(given.bytes, GRIDFIT_F64, size[0], size[1]);
        add_piece(&given, rectangle(size[0], size[1]));
        double sum = 0;
        gridfit_window best;
        assert_ok(gridfit_window_sums(&given.weights, given.shapes[0], 0, NULL, &sum, 1));
        assert_memory_equal(&sum, &hard[4], sizeof sum);
        check_position(&given, given.cells[0], pose_of(0, 0, 0), &sum);
        assert_ok(gridfit_window_best(&given.weights, given.pieces, 1, NULL, &best));
        assert_memory_equal(&best.real_sum, &sum, sizeof sum);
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

/* Whether a cell of a shape lies on a taken one, or within the gap of one. */
static bool is_near_taken(grid board, grid cells, gridfit_pose pose, int32_t gap) {
    for (int32_t i = 0; i < (2 * gap + 1) * (2 * gap + 1); i++) {
        for (int32_t cell = 0; cell < cells.rows * cells.cols; cell++) {
            const int32_t row = pose.row + cell / cells.cols + i / (2 * gap + 1) - gap;
            const int32_t col = pose.col + cell % cells.cols + i % (2 * gap + 1) - gap;
            if (cells.cells[cell] && row >= 0 && row < board.rows && col >= 0 && col < board.cols &&
                *grid_at(board, row, col)) {
                return true;
            }
        }
    }
    return false;
}

/* Moves the expected answer to the front of the sorted windows, and returns its length. */
static size_t choose(const problem *given, gridfit_window *all, size_t count, grid board,
                     const gridfit_window_options *options, size_t wanted) {
    size_t chosen = 0;
    grid oriented[8 * MOST_PIECES];
    for (uint32_t form = 0; form < 8 * given->count; form++) {
        oriented[form] = grid_orient(given->cells[form / 8], form % 8);
    }
    for (size_t i = 0; i < count && chosen < wanted; i++) {
        const gridfit_pose pose = all[i].pose;
        const grid cells = oriented[8 * all[i].piece + pose.orientation];
        if (!is_near_taken(board, cells, pose, options->gap)) {
            grid_paint(board, cells, pose.row, pose.col, options->disjoint);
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
    count = choose(given, all, count, board, options, wanted);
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
        options.gap = (blocked || options.disjoint) && round % 3 == 0 ? round / 3 % 4 : 0;
        check_top(&given, &options, model, rng_between(&source, 1, round % 5 ? 5 : 300));
        gridfit_board_free(board);
        grid_free(model);
        free_problem(&given);
    }
}

TEST(best_windows_agree_on_special_paths) {
    rng source = {3};
    for (int round = 0; round < 150; round++) {
        problem given = make_special_problem(&source, round);
        const bool blocked = rng_between(&source, 0, 4) == 0;
        const grid model = blocked ? random_board(&source, given.weights.rows, given.weights.cols)
                                   : grid_new(given.weights.rows, given.weights.cols);
        gridfit_board *board = blocked ? board_from_grid(model) : NULL;
        const gridfit_budget budget = GRIDFIT_BUDGET(.threads = round % 4);
        gridfit_window_options options = GRIDFIT_WINDOW_OPTIONS(.board = board, .budget = &budget);
        options.allow = given.count > 1 ? GRIDFIT_ALLOW_ALL : GRIDFIT_ONLY(0);
        options.smallest = rng_between(&source, 0, 1);
        options.disjoint = rng_between(&source, 0, 2) == 0;
        options.gap = options.disjoint && round % 8 < 3;
        check_top(&given, &options, model, rng_between(&source, 1, round % 4 ? 5 : 6000));
        gridfit_board_free(board);
        grid_free(model);
        free_problem(&given);
    }
}

/* Thin views are worked on transposed, here in several tiles. Ties still go to the lowest row. */
TEST(tall_thin_views_agree) {
    rng source = {6};
    for (int round = 0; round < 24; round++) {
        problem given = {0};
        const int32_t cols = rng_between(&source, 4, 9);
        const int32_t height = rng_between(&source, 2, 8);
        (round % 2 ? make_reals : make_weights)(&given, &source, 1100, cols);
        add_piece(&given, round % 3 ? random_shape(&source, height, 4) : rectangle(height, 4));
        check_sums(&given, 0, round % 3);
        const grid model = grid_new(given.weights.rows, cols);
        check_top(&given, &GRIDFIT_WINDOW_OPTIONS(.allow = GRIDFIT_ONLY(round % 8)), model,
                  1 + round / 12 * 20);
        grid_free(model);
        free_problem(&given);
    }
}

/* Running sums guess the range from a tile's first row. Later rows bear that out, or only just do
 * not, or hold the best windows far outside it. */
TEST(a_wrong_guess_at_the_range_changes_no_answer) {
    enum { ROWS = 100, COLS = 40, SIDE = 8, REACH = (7LL << 29) / SIDE / SIDE / 2 };
    static const int32_t peaks[] = {REACH, REACH + 1, -REACH, -REACH - 1, INT32_MAX, INT32_MIN};
    rng source = {4};
    for (size_t round = 0; round < 8 * COUNT(peaks); round++) {
        int32_t *values = calloc((size_t)ROWS * COLS, sizeof *values);
        problem given = {.bytes = (unsigned char *)values,
                         .weights = gridfit_view_of(values, GRIDFIT_I32, ROWS, COLS)};
        for (int i = 0; i < 3; i++) {
            const int32_t first = rng_between(&source, 1, ROWS - 12) * COLS;
            for (int32_t at = first; at < first + rng_between(&source, 1, 12) * COLS; at++) {
                values[at] = peaks[round / 8];
            }
        }
        add_piece(&given, rectangle(SIDE, SIDE));
        const grid model = grid_new(ROWS, COLS);
        check_top(&given, &GRIDFIT_WINDOW_OPTIONS(.allow = GRIDFIT_ONLY(0), .smallest = round % 2),
                  model, 1);
        grid_free(model);
        free_problem(&given);
    }
}

/* Wherever the work runs out, `partial` gives the first windows of the whole answer, and without it
 * nothing is written. */
TEST(a_stop_gives_the_disjoint_windows_so_far) {
    enum { SIDE = 120, WANTED = 500 };
    static int32_t ramp[SIDE * SIDE];
    static gridfit_window whole[WANTED];
    static gridfit_window some[WANTED];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        ramp[i] = i / SIDE + i % SIDE;
    }
    problem given = {.weights = gridfit_view_of(ramp, GRIDFIT_I32, SIDE, SIDE)};
    add_piece(&given, rectangle(4, 4));
    gridfit_window_options options = GRIDFIT_WINDOW_OPTIONS(.disjoint = 1);
    size_t found = 0;
    assert_ok(gridfit_window_top(&given.weights, given.pieces, 1, &options, whole, WANTED, &found));
    gridfit_budget budget = GRIDFIT_BUDGET(.work = 1);
    options.budget = &budget;
    int between = 0;
    for (gridfit_status status = GRIDFIT_STOPPED; status == GRIDFIT_STOPPED;
         budget.work += budget.work / 4 + 1) {
        found = SIZE_MAX;
        options.partial = 0;
        status =
            gridfit_window_top(&given.weights, given.pieces, 1, &options, some, WANTED, &found);
        assert_int_equal(found, status == GRIDFIT_STOPPED ? SIZE_MAX : WANTED);
        options.partial = 1;
        assert_int_equal(
            gridfit_window_top(&given.weights, given.pieces, 1, &options, some, WANTED, &found),
            status);
        assert_true(status == GRIDFIT_STOPPED ? found < WANTED : found == WANTED);
        for (size_t i = 0; i < found; i++) {
            assert_window(&some[i], &whole[i]);
        }
        between += found > 0 && found < WANTED;
    }
    assert_true(between > 3);
    free_problem(&given);
}

/* A budget with no room for whole tiles takes lower ones. */
TEST(little_memory_changes_no_real_answer) {
    rng source = {5};
    problem given = {0};
    make_reals(&given, &source, 60, 60);
    add_piece(&given, random_shape(&source, 12, 12));
    const grid model = grid_new(60, 60);
    gridfit_budget budget = GRIDFIT_BUDGET(.memory = 1000);
    const gridfit_window_options options =
        GRIDFIT_WINDOW_OPTIONS(.allow = GRIDFIT_ONLY(0), .budget = &budget);
    gridfit_window window;
    while (gridfit_window_best(&given.weights, given.pieces, 1, &options, &window) ==
           GRIDFIT_STOPPED) {
        budget.memory += budget.memory / 8;
    }
    assert_true(budget.memory < 300000);
    check_top(&given, &options, model, 1);
    grid_free(model);
    free_problem(&given);
}

RUN_TESTS(cmocka_unit_test(sums_agree), cmocka_unit_test(hard_real_sums_are_correctly_rounded),
          cmocka_unit_test(best_windows_agree),
          cmocka_unit_test(best_windows_agree_on_special_paths),
          cmocka_unit_test(tall_thin_views_agree),
          cmocka_unit_test(a_wrong_guess_at_the_range_changes_no_answer),
          cmocka_unit_test(a_stop_gives_the_disjoint_windows_so_far),
          cmocka_unit_test(little_memory_changes_no_real_answer))
