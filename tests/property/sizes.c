/* Boards and shapes at the sizes where the library changes its method, against the reference. */
#include "support/query.h"

static const int32_t sides[] = {1, 2, 4, 5, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65};

static int32_t any_side(rng *source, int32_t most) {
    int32_t side = 0;
    do {
        side = sides[rng_between(source, 0, COUNT(sides) - 1)];
    } while (side > most);
    return side;
}

/* A shape whose box is exactly rows x cols: sparse, dense or solid. */
static grid any_mask(rng *source, int32_t rows, int32_t cols) {
    static const int32_t densities[] = {30, 500, 900, 1000};
    const grid mask = random_noise(source, rows, cols, densities[rng_between(source, 0, 3)]);
    *grid_at(mask, 0, 0) = *grid_at(mask, rows - 1, cols - 1) = 1;
    return mask;
}

static void check_searches(rng *source, const gridfit_board *board, grid cells,
                           const gridfit_shape *shape, grid mask, gridfit_map *map) {
    const uint32_t orders[] = {GRIDFIT_ORDER_FIRST, GRIDFIT_ORDER_CONTACT, GRIDFIT_ORDER_COLS};
    gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.allow = rng_allow(source));
    options.margin = rng_between(source, 0, 3) == 0;
    assert_ok(gridfit_board_fit_map(board, shape, &options, map));
    assert_mapped(cells, mask, &options, map);
    for (size_t i = 0; i < COUNT(orders); i++) {
        gridfit_pose pose = {0, 0, 0};
        options.order = orders[i];
        const gridfit_status status = gridfit_board_find(board, shape, &options, &pose);
        assert_found(cells, mask, &options, status, pose);
    }
}

/* Along an edge as often as not, and now and then just past it. */
static int32_t any_position(rng *source, int32_t last) {
    const int32_t edges[] = {-1, 0, 0, last, last, last + 1};
    return rng_between(source, 0, 1) ? edges[rng_between(source, 0, 5)]
                                     : rng_between(source, 0, last > 0 ? last : 0);
}

static void check_change(rng *source, gridfit_board *board, grid cells, const gridfit_shape *shape,
                         grid mask) {
    gridfit_pose pose = {0, 0, rng_between(source, 0, 7)};
    const grid turned = grid_orient(mask, pose.orientation);
    pose.row = any_position(source, cells.rows - turned.rows);
    pose.col = any_position(source, cells.cols - turned.cols);
    const gridfit_status expected = grid_test(cells, turned, pose.row, pose.col);
    assert_int_equal(gridfit_board_test(board, shape, pose), expected);
    assert_int_equal(gridfit_board_place(board, shape, pose), expected);
    if (expected == GRIDFIT_OK) {
        grid_paint(cells, turned, pose.row, pose.col, true);
    }
    assert_board_equals(board, cells);
    if (rng_between(source, 0, 1)) {
        const bool outside = expected == GRIDFIT_OUT_OF_BOUNDS;
        assert_int_equal(gridfit_board_erase(board, shape, pose), outside ? expected : GRIDFIT_OK);
        if (!outside) {
            grid_paint(cells, turned, pose.row, pose.col, false);
        }
        assert_board_equals(board, cells);
    }
    grid_free(turned);
}

static void check_board(rng *source, int32_t rows, int32_t cols, gridfit_map *map) {
    const grid cells = random_noise(source, rows, cols, rng_between(source, 0, 1) * 20);
    gridfit_board *board = board_from_grid(cells);
    for (int round = 0; round < 3; round++) {
        const int32_t height = any_side(source, rows + 1);
        const grid mask = any_mask(source, height, any_side(source, cols + 1));
        gridfit_shape *shape = shape_from_grid(mask);
        check_searches(source, board, cells, shape, mask, map);
        for (int change = 0; change < 4; change++) {
            check_change(source, board, cells, shape, mask);
        }
        gridfit_shape_free(shape);
        grid_free(mask);
    }
    gridfit_board_free(board);
    grid_free(cells);
}

TEST(every_pair_of_sides_agrees) {
    rng source = {1};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (size_t i = 0; i < COUNT(sides) * COUNT(sides); i++) {
        check_board(&source, sides[i / COUNT(sides)], sides[i % COUNT(sides)], map);
    }
    gridfit_map_free(map);
}

/* Mirrored onto itself in some ways, so that orientations repeat. */
static void make_symmetric(rng *source, grid mask) {
    for (int round = rng_between(source, 0, 2); round > 0; round--) {
        const grid image = grid_orient(mask, rng_between(source, 1, 7));
        if (image.rows == mask.rows) {
            grid_paint(mask, image, 0, 0, true);
        }
        grid_free(image);
    }
}

TEST(orientations_and_their_repeats_agree) {
    rng source = {2};
    for (int round = 0; round < 600; round++) {
        const int32_t rows = any_side(&source, 65);
        const grid mask = any_mask(&source, rows, round % 2 ? rows : any_side(&source, 65));
        make_symmetric(&source, mask);
        gridfit_shape *shape = shape_from_grid(mask);
        const gridfit_orientation orientation = rng_between(&source, 0, 7);
        const grid expected = grid_orient(mask, orientation);
        gridfit_shape *turned = NULL;
        assert_ok(gridfit_shape_orient(shape, orientation, &turned));
        assert_shape_equals(turned, expected);
        const uint32_t allow = round % 3 ? rng_allow(&source) : GRIDFIT_ALLOW_ALL;
        assert_int_equal(gridfit_shape_distinct(shape, allow), grid_distinct(mask, allow));
        gridfit_shape_free(turned);
        gridfit_shape_free(shape);
        grid_free(expected);
        grid_free(mask);
    }
}

/* Rectangles on both sides of the heights that are mapped by doubling, and a shape with a long
 * empty middle, on boards that are tall enough for several blocks. */
TEST(tall_shapes_agree) {
    static const int32_t heights[] = {7, 8, 9, 100, 600, 1024, 1025};
    const gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_AS_GIVEN, .margin = 1);
    rng source = {3};
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (size_t i = 0; i < 2 * COUNT(heights); i++) {
        const bool solid = i % 2;
        const grid cells = grid_new(heights[i / 2] + 1100, solid ? 70 : 40);
        for (int taken = 0; taken < 40; taken++) {
            const int32_t row = rng_between(&source, 0, cells.rows - 1);
            *grid_at(cells, row, rng_between(&source, 0, cells.cols - 1)) = 1;
        }
        const grid mask = random_noise(&source, heights[i / 2], 2, solid ? 1000 : 0);
        *grid_at(mask, 0, 0) = *grid_at(mask, mask.rows - 1, 1) = 1;
        gridfit_board *board = board_from_grid(cells);
        gridfit_shape *shape = shape_from_grid(mask);
        assert_ok(gridfit_board_fit_map(board, shape, &options, map));
        assert_mapped(cells, mask, &options, map);
        gridfit_shape_free(shape);
        gridfit_board_free(board);
        grid_free(mask);
        grid_free(cells);
    }
    gridfit_map_free(map);
}

/* Shapes large enough to have a core, streamed onto a board until it is crowded. */
TEST(a_stream_of_large_shapes_agrees) {
    rng source = {4};
    const grid cells = grid_new(150, 200);
    gridfit_board *board = board_from_grid(cells);
    for (int round = 0; round < 80; round++) {
        const grid mask = random_shape(&source, round % 2 ? 40 : 20, round % 8 ? 40 : 130);
        const gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.allow = rng_allow(&source));
        gridfit_shape *shape = shape_from_grid(mask);
        gridfit_pose pose = {0, 0, 0};
        const gridfit_status status = gridfit_board_insert(board, shape, options.allow, &pose);
        assert_found(cells, mask, &options, status, pose);
        gridfit_board_export(board, cells.cells, (size_t)cells.rows * cells.cols);
        gridfit_shape_free(shape);
        grid_free(mask);
    }
    gridfit_board_free(board);
    grid_free(cells);
}

RUN_TESTS(cmocka_unit_test(a_stream_of_large_shapes_agrees),
          cmocka_unit_test(every_pair_of_sides_agrees),
          cmocka_unit_test(orientations_and_their_repeats_agree),
          cmocka_unit_test(tall_shapes_agree))
