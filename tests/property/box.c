/* The smallest box for two shapes against a trial of every offset. */
#include "support/test.h"

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static bool box_before(gridfit_box a, gridfit_box b) {
    if (a.rows * a.cols != b.rows * b.cols) {
        return a.rows * a.cols < b.rows * b.cols;
    }
    return larger(a.rows, a.cols) != larger(b.rows, b.cols)
               ? larger(a.rows, a.cols) < larger(b.rows, b.cols)
               : a.rows < b.rows;
}

/* Offsets are tried in the order of ties, so only a better box replaces the best. */
static void try_offsets(grid first, grid second, uint32_t orientation, gridfit_box *best) {
    for (int32_t row = -second.rows - 1; row <= first.rows + 1; row++) {
        for (int32_t col = -second.cols - 1; col <= first.cols + 1; col++) {
            gridfit_box box = {.first = {larger(-row, 0), larger(-col, 0), 0},
                               .second = {larger(row, 0), larger(col, 0), orientation}};
            box.rows = larger(box.first.row + first.rows, box.second.row + second.rows);
            box.cols = larger(box.first.col + first.cols, box.second.col + second.cols);
            if (box_before(box, *best) && grid_overlap(first, second, row, col, NULL) == 0) {
                *best = box;
            }
        }
    }
}

static void check_pair(grid first, grid second, uint32_t allow) {
    gridfit_box expected = {.rows = 10000, .cols = 10000};
    for (uint32_t o = 0; o < 8; o++) {
        const grid oriented = grid_orient(second, o);
        if (allow & GRIDFIT_ONLY(o)) {
            try_offsets(first, oriented, o, &expected);
        }
        grid_free(oriented);
    }
    gridfit_shape *shapes[] = {shape_from_grid(first), shape_from_grid(second)};
    gridfit_box box;
    assert_ok(gridfit_box_pair(shapes[0], shapes[1], &GRIDFIT_BOX_OPTIONS(.allow = allow), &box));
    assert_int_equal(box.rows, expected.rows);
    assert_int_equal(box.cols, expected.cols);
    assert_pose(box.first, expected.first.row, expected.first.col, 0);
    assert_pose(box.second, expected.second.row, expected.second.col, expected.second.orientation);
    gridfit_shape_free(shapes[0]);
    gridfit_shape_free(shapes[1]);
}

TEST(boxes_agree) {
    rng source = {1};
    for (int round = 0; round < 1500; round++) {
        const int32_t most_rows = round % 50 == 0 ? 36 : round % 50 == 1 ? 4 : 9;
        const int32_t most_cols = round % 50 == 1 ? 260 : most_rows;
        grid shapes[2];
        for (int i = 0; i < 2; i++) {
            const int32_t rows = rng_between(&source, 1, most_rows);
            shapes[i] = random_shape(&source, rows, rng_side(&source, most_cols));
        }
        check_pair(shapes[0], shapes[1], rng_allow(&source));
        grid_free(shapes[0]);
        grid_free(shapes[1]);
    }
}

/* Two combs with far more runs than a shape keeps probes for. */
TEST(combs_interlock) {
    const grid cells = grid_new(300, 299);
    for (int32_t i = 0; i < 300 * 299; i++) {
        cells.cells[i] = i < 299 || i % 299 % 2 == 0;
    }
    gridfit_shape *comb = shape_from_grid(cells);
    gridfit_box box;
    assert_ok(gridfit_box_pair(comb, comb, &GRIDFIT_BOX_OPTIONS(.allow = GRIDFIT_ALLOW_ALL), &box));
    assert_int_equal(box.rows, 301);
    assert_int_equal(box.cols, 300);
    assert_pose(box.first, 0, 1, GRIDFIT_TURN_0);
    assert_pose(box.second, 1, 0, GRIDFIT_TURN_180);
    gridfit_shape_free(comb);
    grid_free(cells);
}

RUN_TESTS(cmocka_unit_test(boxes_agree), cmocka_unit_test(combs_interlock))
