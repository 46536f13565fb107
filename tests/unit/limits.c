/* The figures in docs/limits.md: limits that only show while a call runs, and what objects take. */
#include "support/puzzles.h"

#include <stdio.h>

TEST(a_picture_splits_into_a_limited_number_of_symbols) {
    enum { MOST = 1024 };
    static char text[3 * (MOST + 1) + 1];
    const gridfit_read_options options = GRIDFIT_READ_OPTIONS(.split = GRIDFIT_SPLIT_LETTERS);
    gridfit_set *set = NULL;
    gridfit_error error;
    for (size_t i = 0; i <= MOST; i++) { /* ideographs from U+5000 on */
        snprintf(text + 3 * i, 4, "%c%c%c", (int)(0xE5 + i / 4096), (int)(0x80 + i / 64 % 64),
                 (int)(0x80 + i % 64));
    }
    assert_int_equal(gridfit_set_parse(text, strlen(text), &options, &set, &error),
                     GRIDFIT_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "different symbols"));
    assert_ok(gridfit_set_parse(text, strlen(text) - 3, &options, &set, &error));
    assert_int_equal(gridfit_set_count(set), MOST);
    gridfit_set_free(set);
}

TEST(a_solution_has_a_limited_number_of_copies) {
    puzzle game = puzzle_of(1025, 1024, 0);
    gridfit_result *result = NULL;
    puzzle_add(&game, "#", GRIDFIT_UNLIMITED);
    assert_int_equal(puzzle_solve(&game, &result), GRIDFIT_ERROR_LIMIT);
    assert_null(result);
    puzzle_free(&game);
}

TEST(objects_take_what_the_manual_says) {
    static const size_t sides[] = {1, 3, 64, 65, 257, 1000};
    for (size_t i = 0; i < COUNT(sides) * COUNT(sides); i++) {
        const size_t rows = sides[i / COUNT(sides)];
        const size_t cols = sides[i % COUNT(sides)];
        const size_t cells = rows * cols;
        const size_t fixed = 1024;
        ledger books;
        ledger_open(&books);
        gridfit_layout *layout = NULL;
        gridfit_shape *shape = NULL;
        assert_ok(gridfit_layout_create((int32_t)rows, (int32_t)cols,
                                        &GRIDFIT_LAYOUT_OPTIONS(.allocator = &books.allocator),
                                        &layout));
        assert_in_range(books.held, 4 * cells,
                        fixed + 4 * cells + (3 * cells > 800 * rows ? 3 * cells : 800 * rows));
        gridfit_layout_free(layout);
        assert_ok(gridfit_shape_rect((int32_t)rows, (int32_t)cols, &books.allocator, &shape));
        const size_t probes = 2 * (2 * (rows + cols) + cells / 32);
        assert_in_range(books.held, cells, fixed + cells + 32 * (rows + cols) + 8 * probes);
        gridfit_shape_free(shape);
    }
}

RUN_TESTS(cmocka_unit_test(a_picture_splits_into_a_limited_number_of_symbols),
          cmocka_unit_test(a_solution_has_a_limited_number_of_copies),
          cmocka_unit_test(objects_take_what_the_manual_says))
