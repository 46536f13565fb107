/* Shapes against the reference. */
#include "support/test.h"

static grid any_shape(rng *source, int round) {
    const int32_t rows = rng_side(source, round % 3 ? 7 : 70);
    return random_shape(source, rows, rng_side(source, round % 3 == 1 ? 260 : round % 3 ? 7 : 70));
}

static void check_orientation(const gridfit_shape *shape, grid cells, gridfit_pose pose) {
    const grid expected = grid_orient(cells, pose.orientation);
    const size_t area = (size_t)grid_count(cells);
    gridfit_cell *listed = calloc(area + 1, sizeof *listed);
    gridfit_shape *made[2] = {NULL, NULL};
    int32_t rows = 0;
    int32_t cols = 0;
    assert_ok(gridfit_shape_size(shape, pose.orientation, &rows, &cols));
    assert_true(rows == expected.rows && cols == expected.cols);
    assert_ok(gridfit_shape_orient(shape, pose.orientation, &made[0]));
    assert_shape_equals(made[0], expected);
    assert_int_equal(gridfit_shape_equal(shape, made[0]), grid_equal(cells, expected));
    assert_ok(gridfit_shape_cells(shape, pose, listed, area));
    for (size_t i = 1; i < area; i++) {
        assert_true(listed[i - 1].row < listed[i].row ||
                    (listed[i - 1].row == listed[i].row && listed[i - 1].col < listed[i].col));
    }
    listed[area] = listed[0];
    assert_ok(gridfit_shape_from_cells(listed, area + 1, NULL, &made[1]));
    assert_shape_equals(made[1], expected);
    assert_true(gridfit_shape_trim(made[1]).row == pose.row &&
                gridfit_shape_trim(made[1]).col == pose.col);
    gridfit_shape_free(made[0]);
    gridfit_shape_free(made[1]);
    free(listed);
    grid_free(expected);
}

static void check_canonical(const gridfit_shape *shape, grid cells, uint32_t allow) {
    grid least = {INT32_MAX, 0, NULL};
    for (uint32_t o = 0; o < 8; o++) {
        const grid other = grid_orient(cells, o);
        const bool before = other.rows != least.rows
                                ? other.rows < least.rows
                                : least.cells && memcmp(other.cells, least.cells,
                                                        (size_t)other.rows * other.cols) > 0;
        const bool better = before && (allow & GRIDFIT_ONLY(o));
        grid_free(better ? least : other);
        least = better ? other : least;
    }
    gridfit_shape *canonical = NULL;
    assert_ok(gridfit_shape_canonical(shape, allow, &canonical));
    assert_shape_equals(canonical, least);
    gridfit_shape_free(canonical);
    grid_free(least);
}

static void check_text(const gridfit_shape *shape, grid cells) {
    const size_t length = gridfit_shape_text(shape, NULL, 0);
    assert_int_equal(length, cells.rows * (cells.cols + 1));
    char *text = malloc(length + 1);
    assert_int_equal(gridfit_shape_text(shape, text, length + 1), length);
    for (size_t i = 0; i < length; i++) {
        const int32_t col = (int32_t)i % (cells.cols + 1);
        const bool filled = grid_get(cells, (int32_t)i / (cells.cols + 1), col);
        assert_int_equal(text[i], col == cells.cols ? '\n' : filled ? '#' : '.');
    }
    assert_int_equal(gridfit_shape_text(shape, text, 2), length);
    assert_int_equal(strlen(text), 1);
    free(text);
}

TEST(orientations_agree) {
    rng source = {1};
    for (int round = 0; round < 300; round++) {
        const grid cells = any_shape(&source, round);
        gridfit_shape *original = shape_from_grid(cells);
        gridfit_shape *shape = NULL;
        assert_ok(gridfit_shape_copy(original, &shape));
        gridfit_shape_free(original);
        for (uint32_t o = 0; o < 8; o++) {
            check_orientation(shape, cells, pose_of(round - 150, INT32_MIN + round, o));
        }
        const uint32_t allow = rng_allow(&source);
        assert_int_equal(gridfit_shape_distinct(shape, allow), grid_distinct(cells, allow));
        check_canonical(shape, cells, allow);
        check_text(shape, cells);
        gridfit_shape_free(shape);
        grid_free(cells);
    }
}

TEST(overlaps_agree) {
    rng source = {2};
    for (int round = 0; round < 3000; round++) {
        const grid cells[] = {any_shape(&source, round / 3), any_shape(&source, round)};
        gridfit_shape *shapes[] = {shape_from_grid(cells[0]), shape_from_grid(cells[1])};
        gridfit_pose pose = {.orientation = (uint32_t)rng_between(&source, 0, 7)};
        const grid oriented = grid_orient(cells[1], pose.orientation);
        pose.row = round % 100 ? rng_between(&source, -oriented.rows, cells[0].rows) : INT32_MIN;
        pose.col = round % 101 ? rng_between(&source, -oriented.cols, cells[0].cols) : INT32_MAX;
        gridfit_cell expected = {-1, -1};
        gridfit_cell first = expected;
        int64_t count = -1;
        const int64_t shared = grid_overlap(cells[0], oriented, pose.row, pose.col, &expected);
        assert_int_equal(gridfit_shape_overlap(shapes[0], shapes[1], pose, &count, &first),
                         shared ? GRIDFIT_OVERLAP : GRIDFIT_OK);
        assert_int_equal(count, shared);
        assert_memory_equal(&first, &expected, sizeof first);
        grid_free(oriented);
        for (int i = 0; i < 2; i++) {
            gridfit_shape_free(shapes[i]);
            grid_free(cells[i]);
        }
    }
}

/* Moves the cells that are edge-connected to `start` from `rest` into a new grid. */
static grid flood(grid rest, int32_t start) {
    const grid part = grid_new(rest.rows, rest.cols);
    int32_t *stack = malloc(sizeof *stack * rest.rows * rest.cols);
    int32_t depth = 0;
    rest.cells[stack[depth++] = start] = 0;
    while (depth > 0) {
        const int32_t cell = stack[--depth];
        part.cells[cell] = 1;
        for (int side = 0; side < 4; side++) {
            const int32_t row = cell / rest.cols + (side == 0) - (side == 1);
            const int32_t col = cell % rest.cols + (side == 2) - (side == 3);
            if (grid_get(rest, row, col)) {
                rest.cells[stack[depth++] = row * rest.cols + col] = 0;
            }
        }
    }
    free(stack);
    return part;
}

/* The set must list the regions of `rest`, whose corner lies at `origin`. */
static void check_regions(grid rest, int32_t origin, int64_t count, gridfit_set *set) {
    size_t index = 0;
    for (int32_t cell = 0; cell < rest.rows * rest.cols; cell++) {
        if (rest.cells[cell]) {
            gridfit_cell trim;
            const grid part = flood(rest, cell);
            const grid trimmed = grid_trim(part, &trim);
            assert_true(index < gridfit_set_count(set));
            const gridfit_shape *shape = gridfit_set_pieces(set)[index++].shape;
            assert_shape_equals(shape, trimmed);
            assert_int_equal(gridfit_shape_trim(shape).row, trim.row + origin);
            assert_int_equal(gridfit_shape_trim(shape).col, trim.col + origin);
            grid_free(trimmed);
            grid_free(part);
        }
    }
    assert_int_equal(gridfit_set_count(set), index);
    assert_int_equal(count, index);
    gridfit_set_free(set);
}

TEST(parts_holes_and_growth_agree) {
    rng source = {3};
    for (int round = 0; round < 200; round++) {
        const grid cells = any_shape(&source, round % 10 ? 1 + round % 2 : 0);
        const grid grown = grid_grow(cells, round % 50 ? round % 5 : 33);
        const grid holes = random_noise(&source, cells.rows + 2, cells.cols + 2, 1000);
        gridfit_shape *shapes[3] = {shape_from_grid(cells), NULL, NULL};
        assert_ok(gridfit_shape_grow(shapes[0], (grown.rows - cells.rows) / 2, &shapes[1]));
        assert_shape_equals(shapes[1], grown);
        assert_int_equal(gridfit_shape_trim(shapes[1]).col, (cells.cols - grown.cols) / 2);

        grid_paint(holes, cells, 1, 1, false);
        grid_free(flood(holes, 0));
        const grid filled = grid_copy(cells);
        grid_paint(filled, holes, -1, -1, true);
        assert_ok(gridfit_shape_fill_holes(shapes[0], &shapes[2]));
        assert_shape_equals(shapes[2], filled);

        gridfit_set *set = NULL;
        int64_t count = -1;
        assert_ok(gridfit_shape_holes(shapes[0], &count, &set));
        check_regions(holes, -1, count, set);
        assert_ok(gridfit_shape_parts(shapes[0], &count, &set));
        check_regions(cells, 0, count, set);
        for (int i = 0; i < 3; i++) {
            gridfit_shape_free(shapes[i]);
        }
        grid_free(filled);
        grid_free(holes);
        grid_free(grown);
        grid_free(cells);
    }
}

RUN_TESTS(cmocka_unit_test(orientations_agree), cmocka_unit_test(overlaps_agree),
          cmocka_unit_test(parts_holes_and_growth_agree))
