/* First fit alone, and the calls that write a whole shape or map, against the reference. */
#include "support/test.h"

enum { GUARD = 0xA5 }; /* in the byte after an output, which no call may touch */

static uint8_t *guarded(size_t size) {
    return memset(malloc(size + 1), GUARD, size + 1);
}

static void check_shape_export(const gridfit_shape *shape, grid turned,
                               gridfit_orientation orientation) {
    const size_t size = (size_t)turned.rows * turned.cols;
    uint8_t *bytes = guarded(size);
    assert_int_equal(gridfit_shape_export(shape, orientation, bytes, size - 1),
                     GRIDFIT_ERROR_ARGUMENT);
    assert_ok(gridfit_shape_export(shape, orientation, bytes, size));
    assert_memory_equal(bytes, turned.cells, size);
    assert_int_equal(bytes[size], GUARD);
    free(bytes);
}

static void check_map_export(const gridfit_map *map, grid cells, grid turned,
                             gridfit_orientation orientation) {
    const int32_t rows = cells.rows - turned.rows + 1;
    const int32_t cols = cells.cols - turned.cols + 1;
    const size_t size = rows > 0 && cols > 0 ? (size_t)rows * cols : 0;
    uint8_t *bytes = guarded(size);
    assert_int_equal(gridfit_map_export(map, orientation, bytes, size),
                     size ? GRIDFIT_OK : GRIDFIT_NO_FIT);
    for (size_t at = 0; at < size; at++) {
        const int32_t row = (int32_t)at / cols;
        const int32_t col = (int32_t)at % cols;
        assert_int_equal(bytes[at], grid_test(cells, turned, row, col) == GRIDFIT_OK);
    }
    assert_int_equal(bytes[size], GUARD);
    free(bytes);
}

static void check_poses(const gridfit_map *map) {
    const size_t count = (size_t)gridfit_map_count(map);
    uint8_t *bytes = guarded(count * sizeof(gridfit_pose));
    gridfit_pose *poses = (gridfit_pose *)bytes;
    assert_int_equal(gridfit_map_poses(map, poses, count - (count > 0)),
                     count ? GRIDFIT_ERROR_ARGUMENT : GRIDFIT_OK);
    assert_int_equal(bytes[0], GUARD);
    assert_ok(gridfit_map_poses(map, poses, count));
    gridfit_pose pose;
    size_t visited = 0;
    for (bool more = gridfit_map_first(map, &pose); more; more = gridfit_map_next(map, &pose)) {
        assert_true(visited < count);
        assert_memory_equal(&poses[visited++], &pose, sizeof pose);
    }
    assert_int_equal(visited, count);
    assert_int_equal(bytes[count * sizeof pose], GUARD);
    free(bytes);
}

static void check_map(const gridfit_board *board, grid cells, const gridfit_shape *shape, grid mask,
                      uint32_t allow, gridfit_map *map) {
    assert_ok(gridfit_board_fit_map(board, shape, &GRIDFIT_FIND_OPTIONS(.allow = allow), map));
    check_poses(map);
    for (gridfit_orientation o = 0; o < GRIDFIT_ORIENTATIONS; o++) {
        const grid turned = grid_orient(mask, o);
        check_shape_export(shape, turned, o);
        if (allow & GRIDFIT_ONLY(o)) {
            check_map_export(map, cells, turned, o);
        } else {
            assert_int_equal(gridfit_map_export(map, o, turned.cells, 0), GRIDFIT_ERROR_ARGUMENT);
        }
        grid_free(turned);
    }
}

static void check_insert(gridfit_board *board, grid cells, const gridfit_shape *shape, grid mask,
                         uint32_t allow) {
    gridfit_pose expected = {0, 0, 0};
    gridfit_pose found[2] = {{0, 0, 0}, {0, 0, 0}};
    const bool fits = grid_first_fit(cells, mask, allow, &expected);
    assert_int_equal(gridfit_board_first_fit(board, shape, allow, &found[0]), !fits);
    assert_int_equal(gridfit_board_insert(board, shape, allow, &found[1]), !fits);
    if (fits) {
        assert_memory_equal(&found[0], &expected, sizeof expected);
        assert_memory_equal(&found[1], &expected, sizeof expected);
        const grid turned = grid_orient(mask, expected.orientation);
        grid_paint(cells, turned, expected.row, expected.col, true);
        grid_free(turned);
    }
    assert_board_equals(board, cells);
}

TEST(bulk_calls_match_the_reference) {
    rng source = {3};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (int round = 0; round < 150; round++) {
        const int32_t rows = rng_side(&source, 70);
        const grid cells = random_board(&source, rows, rng_side(&source, 140));
        gridfit_board *board = board_from_grid(cells);
        for (int i = 0; i < 3; i++) {
            const grid mask = random_shape(&source, i ? 4 : 20, i ? 4 : 70);
            const uint32_t allow = rng_allow(&source);
            gridfit_shape *shape = shape_from_grid(mask);
            check_map(board, cells, shape, mask, allow, map);
            check_insert(board, cells, shape, mask, allow);
            gridfit_shape_free(shape);
            grid_free(mask);
        }
        gridfit_board_free(board);
        grid_free(cells);
    }
    gridfit_map_free(map);
}

RUN_TESTS(cmocka_unit_test(bulk_calls_match_the_reference))
