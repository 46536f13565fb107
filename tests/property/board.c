/* Boards, first fit and fit maps against the reference. */
#include "support/test.h"

static int32_t any_offset(rng *source, int32_t shape_side, int32_t board_side) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, -(1 << 20), 1 << 20, INT32_MAX};
    const int32_t kind = rng_between(source, 0, 19);
    if (kind == 0) {
        return extremes[rng_between(source, 0, COUNT(extremes) - 1)];
    }
    return kind < 8 || shape_side > board_side
               ? rng_between(source, -shape_side - 1, board_side + 1)
               : rng_between(source, 0, board_side - shape_side);
}

static grid shape_for(rng *source, grid board) {
    const int32_t most = rng_between(source, 0, 2) ? 6 : 140;
    const int32_t rows = rng_side(source, board.rows < most ? board.rows + 1 : most);
    return random_shape(source, rows, rng_side(source, board.cols < most ? board.cols + 1 : most));
}

/* Walks the map beside the reference's own scan of one orientation. */
static int64_t check_plane(const gridfit_map *map, grid board, grid shape, uint32_t allow,
                           gridfit_orientation orientation, gridfit_pose *walk) {
    const grid oriented = grid_orient(shape, orientation);
    const bool listed = grid_distinct(shape, allow) & GRIDFIT_ONLY(orientation);
    int64_t count = 0;
    for (int32_t row = -1; row <= board.rows; row++) {
        for (int32_t col = -1; col <= board.cols; col++) {
            const bool legal = (allow & GRIDFIT_ONLY(orientation)) &&
                               grid_test(board, oriented, row, col) == GRIDFIT_OK;
            assert_int_equal(gridfit_map_get(map, pose_of(row, col, orientation)), legal);
            if (legal && listed) {
                assert_pose(*walk, row, col, orientation);
                count++;
                walk->row = gridfit_map_next(map, walk) ? walk->row : -1;
            }
        }
    }
    grid_free(oriented);
    return count;
}

static void check_searches(const gridfit_board *board, grid model, grid cells, uint32_t allow,
                           gridfit_map *map) {
    gridfit_shape *shape = shape_from_grid(cells);
    const gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.allow = allow);
    gridfit_pose expected;
    gridfit_pose pose = {-1, -1, 0};
    const bool fits = grid_first_fit(model, cells, allow, &expected);
    assert_int_equal(gridfit_board_find(board, shape, &options, &pose),
                     fits ? GRIDFIT_OK : GRIDFIT_NO_FIT);
    if (fits) {
        assert_pose(pose, expected.row, expected.col, expected.orientation);
    }
    assert_ok(gridfit_board_fit_map(board, shape, &options, map));
    assert_int_equal(gridfit_map_first(map, &pose), fits);
    int64_t count = 0;
    for (uint32_t o = 0; o < 8; o++) {
        count += check_plane(map, model, cells, allow, o, &pose);
    }
    assert_int_equal(pose.row, -1);
    assert_int_equal(gridfit_map_count(map), count);
    gridfit_shape_free(shape);
}

TEST(searches_agree) {
    rng source = {1};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (int round = 0; round < 400; round++) {
        const int32_t rows = rng_side(&source, round % 8 ? 40 : 300);
        const grid model = random_board(&source, rows, rng_side(&source, round % 8 ? 300 : 70));
        const grid cells = shape_for(&source, model);
        gridfit_board *board = board_from_grid(model);
        check_searches(board, model, cells, rng_allow(&source), map);
        gridfit_board_free(board);
        grid_free(cells);
        grid_free(model);
    }
    gridfit_map_free(map);
}

/* Such shapes have more probes than they keep, and one taken cell must still be noticed. */
TEST(searches_agree_for_very_many_runs) {
    rng source = {2};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (int round = 0; round < 3; round++) {
        const grid noise = random_noise(&source, 200, 200, 500);
        const grid cells = grid_trim(noise, NULL);
        const grid model = grid_new(218, 205 + 32 * round);
        *grid_at(model, 100, 100) = *grid_at(model, 199, 190) = 1;
        gridfit_board *board = board_from_grid(model);
        check_searches(board, model, cells, GRIDFIT_ONLY(round) | GRIDFIT_ONLY(7 - round), map);
        gridfit_board_free(board);
        grid_free(model);
        grid_free(cells);
        grid_free(noise);
    }
    gridfit_map_free(map);
}

/* The kernels are called for a bounded stretch of a row or column at a time. */
TEST(searches_agree_on_long_boards) {
    rng source = {3};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    const grid cells = grid_parse("##./.##");
    for (int round = 0; round < 4; round++) {
        const grid model = random_noise(&source, round % 2 ? 9000 : 3, round % 2 ? 3 : 9000, 900);
        gridfit_board *board = board_from_grid(model);
        check_searches(board, model, cells, GRIDFIT_ALLOW_ALL, map);
        gridfit_board_free(board);
        grid_free(model);
    }
    grid_free(cells);
    gridfit_map_free(map);
}

static void check_overlap(const gridfit_board *board, grid model, const gridfit_shape *shape,
                          grid oriented, gridfit_pose pose) {
    gridfit_cell expected = {-7, -7};
    gridfit_cell cell = expected;
    int64_t count = -1;
    const int64_t shared = grid_overlap(model, oriented, pose.row, pose.col, &expected);
    const gridfit_status status = shared ? GRIDFIT_OVERLAP : GRIDFIT_OK;
    assert_int_equal(gridfit_board_overlap(board, shape, pose, NULL, NULL), status);
    assert_int_equal(gridfit_board_overlap(board, shape, pose, &count, &cell), status);
    assert_int_equal(count, shared);
    assert_memory_equal(&cell, &expected, sizeof cell);
}

static void change_with_shape(rng *source, gridfit_board *board, grid model) {
    const grid cells = shape_for(source, model);
    gridfit_shape *shape = shape_from_grid(cells);
    gridfit_pose pose = {0, 0, (uint32_t)rng_between(source, 0, 7)};
    const grid oriented = grid_orient(cells, pose.orientation);
    pose.row = any_offset(source, oriented.rows, model.rows);
    pose.col = any_offset(source, oriented.cols, model.cols);
    const gridfit_status tested = grid_test(model, oriented, pose.row, pose.col);
    assert_int_equal(gridfit_board_test(board, shape, pose), tested);
    check_overlap(board, model, shape, oriented, pose);
    const int32_t kind = rng_between(source, 0, 3);
    bool changes = true;
    if (kind == 0) {
        changes = tested == GRIDFIT_OK;
        assert_int_equal(gridfit_board_place(board, shape, pose), tested);
    } else if (kind == 1) {
        changes = tested != GRIDFIT_OUT_OF_BOUNDS;
        assert_int_equal(gridfit_board_erase(board, shape, pose), changes ? GRIDFIT_OK : tested);
    } else {
        assert_ok(gridfit_board_paint(board, shape, pose, kind == 2));
    }
    if (changes) {
        grid_paint(model, oriented, pose.row, pose.col, kind % 2 == 0);
    }
    grid_free(oriented);
    gridfit_shape_free(shape);
    grid_free(cells);
}

static void change_cells(rng *source, gridfit_board *board, grid model) {
    const int32_t row = any_offset(source, 1, model.rows);
    const int32_t col = any_offset(source, 1, model.cols);
    const int32_t kind = rng_between(source, 0, 9);
    assert_int_equal(gridfit_board_get(board, row, col), grid_get(model, row, col));
    if (kind == 0) {
        assert_ok(gridfit_board_invert(board));
        for (int32_t i = 0; i < model.rows * model.cols; i++) {
            model.cells[i] ^= 1;
        }
    } else if (kind == 1) {
        assert_ok(gridfit_board_clear(board));
        memset(model.cells, 0, (size_t)model.rows * model.cols);
    } else if (!grid_holds(model, row, kind < 4 ? 0 : col)) {
        assert_int_equal(kind < 4 ? gridfit_board_remove_row(board, row)
                                  : gridfit_board_set(board, row, col, true),
                         GRIDFIT_OUT_OF_BOUNDS);
    } else if (kind < 4) {
        const grid line = {1, model.cols, grid_at(model, row, 0)};
        assert_int_equal(gridfit_board_row_taken(board, row), grid_count(line));
        assert_ok(gridfit_board_remove_row(board, row));
        memmove(model.cells + model.cols, model.cells, (size_t)row * model.cols);
        memset(model.cells, 0, model.cols);
    } else {
        assert_ok(gridfit_board_set(board, row, col, kind % 2));
        *grid_at(model, row, col) = (uint8_t)(kind % 2);
    }
}

/* A bar of each power-of-two length reads one level of the board's index. */
static void check_index(const gridfit_board *board, grid model, rng *source, gridfit_map *map) {
    const grid bar = random_noise(source, 1, 1 << rng_between(source, 0, 6), 1000);
    check_searches(board, model, bar, GRIDFIT_ALLOW_AS_GIVEN, map);
    grid_free(bar);
}

TEST(changes_agree) {
    rng source = {4};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (int round = 0; round < 60; round++) {
        const int32_t rows = rng_side(&source, 30);
        const grid model = random_board(&source, rows, rng_side(&source, 300));
        gridfit_board *board = board_from_grid(model);
        for (int step = 0; step < 40; step++) {
            (step % 3 ? change_with_shape : change_cells)(&source, board, model);
            assert_board_equals(board, model);
            check_index(board, model, &source, map);
        }
        gridfit_board *copy = NULL;
        assert_ok(gridfit_board_copy(board, &copy));
        gridfit_board_free(board);
        assert_board_equals(copy, model);
        check_index(copy, model, &source, map);
        gridfit_board_free(copy);
        grid_free(model);
    }
    gridfit_map_free(map);
}

RUN_TESTS(cmocka_unit_test(searches_agree), cmocka_unit_test(searches_agree_for_very_many_runs),
          cmocka_unit_test(searches_agree_on_long_boards), cmocka_unit_test(changes_agree))
