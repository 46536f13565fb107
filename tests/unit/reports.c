/* Kinds of fault that users of similar software have reported, each with the right answer. */
#include "support/test.h"

static int64_t shared_cells(const gridfit_shape *first, const gridfit_shape *second, int32_t col) {
    int64_t count = -1;
    const gridfit_status status =
        gridfit_shape_overlap(first, second, pose_of(0, col, 0), &count, NULL);
    assert_int_equal(status, count ? GRIDFIT_OVERLAP : GRIDFIT_OK);
    return count;
}

TEST(widths_of_whole_words_do_not_overrun) {
    for (int32_t width = 64; width <= 256; width += 64) {
        gridfit_shape *bar = NULL;
        assert_ok(gridfit_shape_rect(1, width, NULL, &bar));
        const int32_t offsets[] = {0, 1, width - 1, width, 1 - width, -width};
        const int32_t expected[] = {width, width - 1, 1, 0, 1, 0};
        for (size_t i = 0; i < COUNT(offsets); i++) {
            assert_int_equal(shared_cells(bar, bar, offsets[i]), expected[i]);
        }
        gridfit_shape_free(bar);
    }
}

TEST(negative_offsets_are_clipped_or_out_of_bounds) {
    gridfit_board *board = board_of("#");
    gridfit_shape *domino = shape_of("##");
    int64_t count = 0;
    assert_int_equal(gridfit_board_overlap(board, domino, pose_of(0, -1, 0), &count, NULL),
                     GRIDFIT_OVERLAP);
    assert_int_equal(count, 1);
    assert_int_equal(gridfit_board_test(board, domino, pose_of(0, -1, 0)), GRIDFIT_OUT_OF_BOUNDS);
    gridfit_shape_free(domino);
    gridfit_board_free(board);
}

TEST(empty_and_negative_sizes_are_errors) {
    const uint8_t blank[4] = {0};
    const gridfit_view view = gridfit_view_of(blank, GRIDFIT_U8, 2, 2);
    gridfit_shape *shape = NULL;
    gridfit_board *board = NULL;
    assert_int_equal(gridfit_shape_from_view(&view, NULL, &shape), GRIDFIT_ERROR_EMPTY);
    assert_int_equal(gridfit_shape_from_cells(NULL, 0, NULL, &shape), GRIDFIT_ERROR_EMPTY);
    assert_int_equal(gridfit_shape_rect(0, 3, NULL, &shape), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_board_create(-1, 5, NULL, &board), GRIDFIT_ERROR_ARGUMENT);
    assert_null(shape);
    assert_null(board);
}

TEST(the_first_overlap_is_in_row_order) {
    for (int32_t col = 40; col < 300; col += 50) {
        const gridfit_cell cells[] = {{0, col}, {1, 3}, {2, 0}};
        gridfit_shape *shape = NULL;
        gridfit_cell first = {-1, -1};
        assert_ok(gridfit_shape_from_cells(cells, COUNT(cells), NULL, &shape));
        assert_int_equal(gridfit_shape_overlap(shape, shape, pose_of(0, 0, 0), NULL, &first),
                         GRIDFIT_OVERLAP);
        assert_memory_equal(&first, &cells[0], sizeof first);
        gridfit_shape_free(shape);
    }
}

TEST(the_last_column_is_tried) {
    static const int32_t widths[] = {1, 63, 64, 65, 255, 256, 257};
    gridfit_shape *post = shape_of("#/#");
    for (size_t i = 0; i < COUNT(widths); i++) {
        gridfit_board *board = NULL;
        gridfit_pose pose;
        assert_ok(gridfit_board_create(2, widths[i], NULL, &board));
        assert_ok(gridfit_board_invert(board));
        assert_ok(gridfit_board_erase(board, post, pose_of(0, widths[i] - 1, 0)));
        assert_ok(gridfit_board_find(board, post, NULL, &pose));
        assert_pose(pose, 0, widths[i] - 1, 0);
        gridfit_board_free(board);
    }
    gridfit_shape_free(post);
}

TEST(a_shape_need_not_fill_its_corner) {
    gridfit_board *board = board_of("#./..");
    gridfit_shape *shape = shape_of(".#/##");
    gridfit_pose pose;
    assert_ok(gridfit_board_find(board, shape, NULL, &pose));
    assert_pose(pose, 0, 0, 0);
    gridfit_shape_free(shape);
    gridfit_board_free(board);
}

TEST(a_turn_is_not_a_transpose) {
    static const char *const expected[] = {"#./#./##", "###/#..", "##/.#/.#", "..#/###",
                                           ".#/.#/##", "#../###", "##/#./#.", "###/..#"};
    gridfit_shape *shape = shape_of(expected[0]);
    for (uint32_t o = 0; o < 8; o++) {
        gridfit_shape *oriented = NULL;
        assert_ok(gridfit_shape_orient(shape, o, &oriented));
        assert_shape_is(oriented, expected[o]);
        gridfit_shape_free(oriented);
    }
    gridfit_shape_free(shape);
}

TEST(orientations_are_not_repeated) {
    static const char *const art[] = {"##/##", "####", ".##/##.", "###/.#.", "#./#./##"};
    static const int turned[] = {1, 2, 2, 4, 4};
    static const int mirrored[] = {1, 2, 4, 4, 8};
    for (size_t i = 0; i < COUNT(art); i++) {
        gridfit_shape *shape = shape_of(art[i]);
        assert_int_equal(__builtin_popcount(gridfit_shape_distinct(shape, GRIDFIT_ALLOW_ROTATIONS)),
                         turned[i]);
        assert_int_equal(__builtin_popcount(gridfit_shape_distinct(shape, GRIDFIT_ALLOW_ALL)),
                         mirrored[i]);
        gridfit_shape_free(shape);
    }
}

TEST(blank_margins_are_trimmed) {
    gridfit_shape *shape = shape_of(".../..#/..#");
    assert_shape_is(shape, "#/#");
    assert_int_equal(gridfit_shape_trim(shape).row, 1);
    assert_int_equal(gridfit_shape_trim(shape).col, 2);
    gridfit_shape_free(shape);
}

static void assert_best_sum(gridfit_view weights, int32_t side, bool smallest, int64_t sum) {
    gridfit_shape *square = NULL;
    gridfit_window window;
    assert_ok(gridfit_shape_rect(side, side, NULL, &square));
    const gridfit_piece piece = gridfit_piece_of(square, 1);
    assert_ok(gridfit_window_best(&weights, &piece, 1,
                                  &GRIDFIT_WINDOW_OPTIONS(.smallest = smallest), &window));
    assert_int_equal(window.sum, sum);
    gridfit_shape_free(square);
}

TEST(sums_do_not_wrap) {
    const uint16_t shorts[] = {60000, 60000, 60000, 60000};
    const int32_t extremes[] = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    const gridfit_view columns = {extremes, GRIDFIT_I32, 2, 4, 0, 4};
    const gridfit_view lowest = {extremes, GRIDFIT_I32, 1000, 1000, 0, 0};
    assert_best_sum(gridfit_view_of(shorts, GRIDFIT_U16, 2, 2), 2, false, 240000);
    assert_best_sum(columns, 2, false, 4 * (int64_t)INT32_MAX);
    assert_best_sum(columns, 2, true, 4 * (int64_t)INT32_MIN);
    assert_best_sum(lowest, 1000, true, 1000000 * (int64_t)INT32_MIN);
}

TEST(boxes_may_overlap) {
    gridfit_shape *corner = shape_of("#./##");
    gridfit_box box;
    assert_ok(gridfit_box_pair(corner, corner,
                               &GRIDFIT_BOX_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS), &box));
    assert_int_equal(box.rows * box.cols, 6);
    assert_ok(gridfit_box_pair(corner, corner, NULL, &box));
    assert_int_equal(box.rows * box.cols, 8);
    gridfit_shape_free(corner);
}

RUN_TESTS(cmocka_unit_test(widths_of_whole_words_do_not_overrun),
          cmocka_unit_test(negative_offsets_are_clipped_or_out_of_bounds),
          cmocka_unit_test(empty_and_negative_sizes_are_errors),
          cmocka_unit_test(the_first_overlap_is_in_row_order),
          cmocka_unit_test(the_last_column_is_tried),
          cmocka_unit_test(a_shape_need_not_fill_its_corner),
          cmocka_unit_test(a_turn_is_not_a_transpose),
          cmocka_unit_test(orientations_are_not_repeated),
          cmocka_unit_test(blank_margins_are_trimmed), cmocka_unit_test(sums_do_not_wrap),
          cmocka_unit_test(boxes_may_overlap))
