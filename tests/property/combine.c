/* Shapes as keys and as sets of cells, against the reference. */
#include "support/test.h"

enum { UNION, INTERSECTION, DIFFERENCE };

static gridfit_status (*const operations[])(const gridfit_shape *, const gridfit_shape *,
                                            gridfit_pose, gridfit_shape **) = {
    gridfit_shape_union, gridfit_shape_intersection, gridfit_shape_difference};

/* On a grid whose cell (reach, reach) is the corner of `first`. */
static grid combined(grid first, grid second, gridfit_pose pose, int operation, int32_t reach) {
    const grid all = grid_new(3 * reach, 3 * reach);
    for (int32_t row = -reach; row < 2 * reach; row++) {
        for (int32_t col = -reach; col < 2 * reach; col++) {
            const bool a = grid_get(first, row, col);
            const bool b = grid_get(second, row - pose.row, col - pose.col);
            *grid_at(all, row + reach, col + reach) =
                operation == UNION ? a || b : a && b == (operation == INTERSECTION);
        }
    }
    return all;
}

static void check_combination(rng *source, int32_t side, int operation) {
    const grid first = random_shape(source, side, side);
    const grid second = random_shape(source, side, side);
    const gridfit_pose pose = {rng_between(source, -side, side) / 2,
                               rng_between(source, -side, side), rng_between(source, 0, 7)};
    const grid turned = grid_orient(second, pose.orientation);
    const grid all = combined(first, turned, pose, operation, side);
    gridfit_shape *shapes[] = {shape_from_grid(first), shape_from_grid(second), NULL};
    const gridfit_status status = operations[operation](shapes[0], shapes[1], pose, &shapes[2]);
    assert_int_equal(status, grid_count(all) ? GRIDFIT_OK : GRIDFIT_ERROR_EMPTY);
    if (status == GRIDFIT_OK) {
        gridfit_cell trim;
        const grid expected = grid_trim(all, &trim);
        assert_shape_equals(shapes[2], expected);
        assert_int_equal(gridfit_shape_trim(shapes[2]).row, trim.row - side);
        assert_int_equal(gridfit_shape_trim(shapes[2]).col, trim.col - side);
        grid_free(expected);
    }
    for (size_t i = 0; i < COUNT(shapes); i++) {
        gridfit_shape_free(shapes[i]);
    }
    grid_free(first);
    grid_free(second);
    grid_free(turned);
    grid_free(all);
}

TEST(combinations_match_the_reference) {
    rng source = {1};
    for (int round = 0; round < 600; round++) {
        check_combination(&source, round % 10 ? rng_between(&source, 1, 9) : 70, round % 3);
    }
}

TEST(far_poses_are_empty_unchanged_or_past_the_limit) {
    gridfit_shape *shape = shape_of("##/#.");
    gridfit_shape *result = NULL;
    const gridfit_pose far = {INT32_MAX, INT32_MIN, GRIDFIT_TURN_90};
    assert_int_equal(gridfit_shape_union(shape, shape, far, &result), GRIDFIT_ERROR_LIMIT);
    assert_int_equal(gridfit_shape_intersection(shape, shape, far, &result), GRIDFIT_ERROR_EMPTY);
    assert_ok(gridfit_shape_difference(shape, shape, far, &result));
    assert_shape_is(result, "##/#.");
    gridfit_shape_free(result);
    gridfit_shape_free(shape);
}

static int naive_order(grid first, grid second) {
    if (first.rows != second.rows) {
        return first.rows - second.rows;
    }
    return first.cols != second.cols
               ? first.cols - second.cols
               : memcmp(second.cells, first.cells, (size_t)first.rows * first.cols);
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

TEST(order_and_hash_follow_the_cells) {
    enum { SHAPES = 200 };
    rng source = {2};
    grid grids[SHAPES];
    gridfit_shape *shapes[SHAPES];
    for (int i = 0; i < SHAPES; i++) {
        grids[i] = random_shape(&source, 3, i % 4 ? 3 : 130);
        shapes[i] = shape_from_grid(grids[i]);
    }
    for (int i = 0; i < SHAPES * SHAPES; i++) {
        const gridfit_shape *first = shapes[i / SHAPES];
        const gridfit_shape *second = shapes[i % SHAPES];
        const int order = sign(naive_order(grids[i / SHAPES], grids[i % SHAPES]));
        assert_int_equal(sign(gridfit_shape_compare(first, second)), order);
        assert_int_equal(gridfit_shape_hash(first) == gridfit_shape_hash(second), order == 0);
    }
    for (int i = 0; i < SHAPES; i++) {
        gridfit_shape_free(shapes[i]);
        grid_free(grids[i]);
    }
}

RUN_TESTS(cmocka_unit_test(combinations_match_the_reference),
          cmocka_unit_test(far_poses_are_empty_unchanged_or_past_the_limit),
          cmocka_unit_test(order_and_hash_follow_the_cells))
