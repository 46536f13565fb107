/* Points mapped through a pose, against the reference's own turning of a marked cell. */
#include "support/test.h"

static void assert_point(gridfit_point point, int32_t row, int32_t col) {
    assert_int_equal(point.row, row);
    assert_int_equal(point.col, col);
}

TEST(centres_follow_their_cells) {
    rng source = {1};
    for (int round = 0; round < 500; round++) {
        const int32_t rows = rng_between(&source, 1, 9);
        const grid box = grid_new(rows, rng_between(&source, 1, 9));
        const int32_t row = rng_between(&source, 0, box.rows - 1);
        const int32_t col = rng_between(&source, 0, box.cols - 1);
        *grid_at(box, row, col) = 1;
        gridfit_pose pose = {rng_between(&source, -99, 99), 0, (uint32_t)round % 8};
        pose.col = rng_between(&source, -99, 99);
        gridfit_cell marked;
        const grid oriented = grid_orient(box, pose.orientation);
        grid_free(grid_trim(oriented, &marked));

        gridfit_shape *shape = NULL;
        assert_ok(gridfit_shape_rect(box.rows, box.cols, NULL, &shape));
        gridfit_point point = {2 * row + 1, 2 * col + 1};
        assert_ok(gridfit_shape_point_to_board(shape, pose, point, &point));
        assert_point(point, 2 * (pose.row + marked.row) + 1, 2 * (pose.col + marked.col) + 1);
        assert_ok(gridfit_shape_point_from_board(shape, pose, point, &point));
        assert_point(point, 2 * row + 1, 2 * col + 1);
        gridfit_shape_free(shape);
        grid_free(oriented);
        grid_free(box);
    }
}

TEST(points_outside_the_box_map_too) {
    static const gridfit_point expected[] = {{-1, 7},  {7, 7},  {7, -3}, {-3, -1},
                                             {-1, -3}, {-3, 7}, {7, 7},  {7, -1}};
    gridfit_shape *shape = shape_of("#./#./##");
    for (uint32_t o = 0; o < 8; o++) {
        gridfit_point point = {-1, 7};
        assert_ok(gridfit_shape_point_to_board(shape, pose_of(0, 0, o), point, &point));
        assert_point(point, expected[o].row, expected[o].col);
        assert_ok(gridfit_shape_point_from_board(shape, pose_of(0, 0, o), point, &point));
        assert_point(point, -1, 7);
    }
    gridfit_shape_free(shape);
}

TEST(bad_arguments_get_a_status) {
    gridfit_shape *shape = shape_of("##");
    const gridfit_point far = {INT32_MIN, INT32_MAX};
    const gridfit_pose origin = {0, 0, 0};
    gridfit_point point = {5, 5};
    for (int back = 0; back < 2; back++) {
        gridfit_status (*map)(const gridfit_shape *, gridfit_pose, gridfit_point, gridfit_point *) =
            back ? gridfit_shape_point_from_board : gridfit_shape_point_to_board;
        assert_int_equal(map(NULL, origin, far, &point), GRIDFIT_ERROR_ARGUMENT);
        assert_int_equal(map(shape, origin, far, NULL), GRIDFIT_ERROR_ARGUMENT);
        assert_int_equal(map(shape, pose_of(0, 0, 8), far, &point), GRIDFIT_ERROR_ARGUMENT);
        assert_int_equal(map(shape, pose_of(0, 0, 2), far, &point), GRIDFIT_OUT_OF_BOUNDS);
        assert_int_equal(map(shape, pose_of(INT32_MAX, 0, 0), point, &point),
                         GRIDFIT_OUT_OF_BOUNDS);
        assert_point(point, 5, 5);
    }
    assert_ok(gridfit_shape_point_to_board(shape, origin, far, &point));
    assert_point(point, INT32_MIN, INT32_MAX);
    gridfit_shape_free(shape);
}

RUN_TESTS(cmocka_unit_test(centres_follow_their_cells),
          cmocka_unit_test(points_outside_the_box_map_too),
          cmocka_unit_test(bad_arguments_get_a_status))
