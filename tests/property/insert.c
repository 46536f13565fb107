/* What a board remembers of its searches never changes an answer, whatever is done to it between
 * them. The naive reference checks only a few insertions, since it is slow on a board that is large
 * enough to remember. gridfit_board_find, which reads no hint, checks them all. */
#include "support/query.h"

enum { KINDS = 6 };

typedef struct filling {
    rng source;
    gridfit_board *board, *saved;
    grid kinds[KINDS];
    gridfit_shape *shapes[KINDS];
    int32_t rows, cols, largest;
} filling;

static void renew_kind(filling *own, int32_t kind) {
    const int32_t rows = rng_between(&own->source, 1, own->largest);
    const int32_t cols = rng_between(&own->source, 1, own->largest);
    grid_free(own->kinds[kind]);
    gridfit_shape_free(own->shapes[kind]);
    own->kinds[kind] = random_shape(&own->source, rows, cols);
    own->shapes[kind] = shape_from_grid(own->kinds[kind]);
}

/* Each call that changes cells, mostly in one small place. */
static void disturb(filling *own) {
    rng *source = &own->source;
    gridfit_board *board = own->board;
    const gridfit_shape *shape = own->shapes[rng_between(source, 0, KINDS - 1)];
    const int32_t row = rng_between(source, 0, own->rows - 1);
    const gridfit_pose pose = pose_of(row, rng_between(source, 0, own->cols - 1), row % 8);
    switch (rng_between(source, 0, 39)) {
    case 0: assert_ok(gridfit_board_clear(board)); break;
    case 1: assert_ok(gridfit_board_assign(board, own->saved)); break;
    case 2:
    case 3: assert_ok(gridfit_board_assign(own->saved, board)); break;
    case 4: assert_ok(gridfit_board_combine(board, own->saved, 1 + row % 4)); break;
    case 5: assert_ok(gridfit_board_remove_row(board, row)); break;
    case 6:
        assert_ok(row % 2 ? gridfit_board_invert(board) : gridfit_board_grow(board, 1, row % 4));
        break;
    case 7:
        assert_ok(gridfit_board_copy(board, &own->board));
        gridfit_board_free(board);
        break;
    case 8:
    case 9:
    case 10: assert_ok(gridfit_board_set(board, pose.row, pose.col, row % 2)); break;
    case 11:
    case 12:
    case 13: gridfit_board_place(board, shape, pose); break;
    case 14:
    case 15:
    case 16: assert_ok(gridfit_board_paint(board, shape, pose, true)); break;
    default: assert_ok(gridfit_board_paint(board, shape, pose, false));
    }
}

/* Returns whether it was placed. */
static bool check_insertion(filling *own, int32_t kind, gridfit_find_options options, bool naive) {
    gridfit_pose expected = {-1, -1, 0};
    gridfit_pose pose = expected;
    const gridfit_shape *shape = own->shapes[kind];
    const gridfit_status status = gridfit_board_find(own->board, shape, &options, &expected);
    const int64_t taken = gridfit_board_taken(own->board);
    if (naive) {
        const grid model = grid_from_board(own->board);
        assert_found(model, own->kinds[kind], &options, status, expected);
        grid_free(model);
    }
    if (rng_between(&own->source, 0, 15) == 0) { /* a search that is cut short must not mislead */
        const gridfit_budget budget = GRIDFIT_BUDGET(.work = rng_between(&own->source, 1, 300));
        options.budget = &budget;
        const gridfit_status hurried = gridfit_board_place_best(own->board, shape, &options, &pose);
        options.budget = NULL;
        assert_int_equal(hurried == GRIDFIT_STOPPED
                             ? gridfit_board_place_best(own->board, shape, &options, &pose)
                             : hurried,
                         status);
    } else {
        assert_int_equal(gridfit_board_place_best(own->board, shape, &options, &pose), status);
    }
    assert_pose(pose, expected.row, expected.col, expected.orientation);
    assert_int_equal(gridfit_board_taken(own->board),
                     taken + (status == GRIDFIT_OK ? gridfit_shape_area(shape) : 0));
    return status == GRIDFIT_OK;
}

/* The rules stay for a while, as they must for anything to be remembered. */
static gridfit_find_options rules_for(rng *source, uint32_t order) {
    gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.allow = rng_allow(source), .order = order);
    if (rng_between(source, 0, 2) > 0) {
        options.gap = rng_between(source, 0, 3);
        options.margin = rng_between(source, 0, 3) == 0 ? 2 : 0;
        options.align = rng_between(source, 0, 5) == 0 ? 3 : 0;
    }
    return options;
}

static void check_filling(uint64_t seed, uint32_t order, int32_t rows, int32_t cols,
                          int32_t largest, int steps) {
    filling own = {.source = {seed}, .rows = rows, .cols = cols, .largest = largest};
    rng *source = &own.source;
    assert_ok(gridfit_board_create(rows, cols, NULL, &own.board));
    assert_ok(gridfit_board_create(rows, cols, NULL, &own.saved));
    for (int32_t kind = 0; kind < KINDS; kind++) {
        renew_kind(&own, kind);
    }
    gridfit_find_options options = rules_for(source, order);
    int32_t kind = 0;
    int placed = 0;
    for (int step = 0; step < steps; step++) {
        if (rng_between(source, 0, 199) == 0) {
            options = rules_for(source, order);
        }
        while (rng_between(source, 0, 5) == 0) {
            disturb(&own);
        }
        if (rng_between(source, 0, 3) == 0) {
            kind = rng_between(source, 0, KINDS - 1);
            if (kind < KINDS / 2) {
                renew_kind(&own, kind);
            }
        }
        placed +=
            check_insertion(&own, kind, options, largest <= 16 && step % (steps / 2) == steps / 4);
    }
    assert_in_range(placed, steps / 10, steps);
    for (kind = 0; kind < KINDS; kind++) {
        grid_free(own.kinds[kind]);
        gridfit_shape_free(own.shapes[kind]);
    }
    gridfit_board_free(own.board);
    gridfit_board_free(own.saved);
}

TEST(first_fit_agrees) {
    check_filling(1, GRIDFIT_ORDER_FIRST, 150, 257, 30, 2500);
    check_filling(2, GRIDFIT_ORDER_FIRST, 128, 256, 10, 2500);
    check_filling(3, GRIDFIT_ORDER_FIRST, 301, 330, 75, 2000);
    check_filling(4, GRIDFIT_ORDER_FIRST, 600, 30, 14, 2000);
    check_filling(5, GRIDFIT_ORDER_FIRST, 20, 1700, 16, 2000);
    check_filling(6, GRIDFIT_ORDER_FIRST, 40, 40, 8, 2000);
    check_filling(7, GRIDFIT_ORDER_FIRST, 3, 100, 3, 500);
}

TEST(other_orders_agree) {
    check_filling(8, GRIDFIT_ORDER_CONTACT, 70, 530, 24, 150);
    check_filling(9, GRIDFIT_ORDER_CONTACT, 30, 30, 5, 300);
    check_filling(10, GRIDFIT_ORDER_NEAREST, 130, 260, 20, 300);
    check_filling(11, GRIDFIT_ORDER_COLS, 520, 64, 20, 300);
}

/* Rectangles leave holes that only just take them, so a bound or a mark that is off by one shows.
 */
static void check_refilling(uint64_t seed, uint32_t order, int32_t gap, int32_t largest,
                            int32_t sizes) {
    enum { STEPS = 2500 };
    static gridfit_shape *shapes[STEPS];
    static gridfit_pose poses[STEPS];
    rng source = {seed};
    gridfit_board *board = NULL;
    const gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS, .gap = gap, .order = order,
                             .target = {100, 200});
    int32_t count = 0;
    assert_ok(gridfit_board_create(160, 300, NULL, &board));
    for (int step = 0; step < (order ? STEPS / 3 : STEPS); step++) {
        gridfit_shape *shape = NULL;
        if (count > 40 && step % 3 == 0) {
            const int32_t at = rng_between(&source, 0, --count);
            shape = shapes[at];
            assert_ok(gridfit_board_erase(board, shape, poses[at]));
            shapes[at] = shapes[count];
            poses[at] = poses[count];
            if (step % 2) {
                gridfit_shape_free(shape);
                continue;
            }
        } else {
            const int32_t rows = largest - rng_between(&source, 0, sizes - 1);
            assert_ok(gridfit_shape_rect(rows, largest - rng_between(&source, 0, sizes - 1), NULL,
                                         &shape));
        }
        gridfit_pose expected = {0, 0, 0};
        const gridfit_status status = gridfit_board_find(board, shape, &options, &expected);
        assert_int_equal(gridfit_board_place_best(board, shape, &options, &poses[count]), status);
        if (status == GRIDFIT_OK) {
            assert_pose(poses[count], expected.row, expected.col, expected.orientation);
            shapes[count++] = shape;
        } else {
            gridfit_shape_free(shape);
        }
    }
    while (count > 0) {
        gridfit_shape_free(shapes[--count]);
    }
    gridfit_board_free(board);
}

TEST(holes_are_filled_again) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        check_refilling(seed, GRIDFIT_ORDER_FIRST, 0, 36, 33);
        check_refilling(seed, GRIDFIT_ORDER_FIRST, 1, 24, 21);
        check_refilling(seed, GRIDFIT_ORDER_FIRST, 3, 16, 2);
    }
    for (uint32_t order = GRIDFIT_ORDER_ROWS; order <= GRIDFIT_ORDER_NEAREST; order++) {
        check_refilling(order, order, 0, 16, 2);
        check_refilling(order, order, 2, 12, 1);
    }
}

/* The work of one more copy does not grow with the copies before it. */
TEST(inserting_with_a_gap_resumes) {
    const gridfit_budget budget = GRIDFIT_BUDGET(.work = 500);
    gridfit_shape *shape = shape_of("##./.##/.#.");
    gridfit_board *board = NULL;
    assert_ok(gridfit_board_create(600, 600, NULL, &board));
    for (int copy = 0; copy < 15000; copy++) {
        const gridfit_find_options options =
            GRIDFIT_FIND_OPTIONS(.gap = 1, .budget = copy > 10000 ? &budget : NULL);
        assert_ok(gridfit_board_place_best(board, shape, &options, NULL));
    }
    gridfit_board_free(board);
    gridfit_shape_free(shape);
}

/* Nor does it in the other orders, even if a cell far behind is freed between the copies. */
TEST(inserting_in_other_orders_resumes) {
    const gridfit_budget budget = GRIDFIT_BUDGET(.work = 500);
    gridfit_shape *shape = NULL;
    assert_ok(gridfit_shape_rect(20, 20, NULL, &shape));
    for (uint32_t order = GRIDFIT_ORDER_ROWS; order <= GRIDFIT_ORDER_NEAREST; order++) {
        gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.order = order);
        gridfit_board *board = NULL;
        gridfit_pose pose;
        assert_ok(gridfit_board_create(1100, 1100, NULL, &board));
        for (int copy = 0; copy < 2000; copy++) {
            assert_ok(gridfit_board_place_best(board, shape, &options, NULL));
        }
        options.budget = &budget;
        assert_int_equal(gridfit_board_find(board, shape, &options, &pose), GRIDFIT_STOPPED);
        for (int copy = 0; copy < 10; copy++) {
            assert_ok(gridfit_board_set(board, copy, 0, false));
            assert_ok(gridfit_board_place_best(board, shape, &options, NULL));
        }
        gridfit_board_free(board);
    }
    gridfit_shape_free(shape);
}

static gridfit_status fill_from_a_point(const gridfit_allocator *allocator) {
    gridfit_shape *shape = shape_of("####/####");
    const gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS, .order = GRIDFIT_ORDER_NEAREST);
    gridfit_board *board = NULL;
    gridfit_status status = gridfit_board_create(260, 260, allocator, &board);
    for (int copy = 0; copy < 20 && status == GRIDFIT_OK; copy++) {
        assert_ok(gridfit_board_set(board, 200, copy, true));
        assert_ok(gridfit_board_set(board, 200, copy, false));
        status = gridfit_board_place_best(board, shape, &options, NULL);
        assert_int_equal(gridfit_board_taken(board), 8 * (copy + (status == GRIDFIT_OK)));
    }
    gridfit_board_free(board);
    gridfit_shape_free(shape);
    return status;
}

static gridfit_status fill_with_a_gap(const gridfit_allocator *allocator) {
    gridfit_shape *shape = shape_of("##/#.");
    gridfit_board *board = NULL;
    gridfit_status status = gridfit_board_create(130, 260, allocator, &board);
    for (int copy = 0; copy < 4 && status == GRIDFIT_OK; copy++) {
        status = gridfit_board_place_best(
            board, shape, &GRIDFIT_FIND_OPTIONS(.gap = 2, .order = GRIDFIT_ORDER_CONTACT), NULL);
        assert_int_equal(gridfit_board_taken(board), 3 * (copy + (status == GRIDFIT_OK)));
    }
    gridfit_board_free(board);
    gridfit_shape_free(shape);
    return status;
}

TEST(a_failed_allocation_changes_no_cell) {
    fail_each_allocation(fill_with_a_gap);
    fail_each_allocation(fill_from_a_point);
}

RUN_TESTS(cmocka_unit_test(first_fit_agrees), cmocka_unit_test(other_orders_agree),
          cmocka_unit_test(holes_are_filled_again), cmocka_unit_test(inserting_with_a_gap_resumes),
          cmocka_unit_test(inserting_in_other_orders_resumes),
          cmocka_unit_test(a_failed_allocation_changes_no_cell))
