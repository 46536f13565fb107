/* The reader for contest-style input. */
#include "support/test.h"

#include <stdio.h>

static gridfit_reader *reader_of(const char *text) {
    gridfit_reader *reader = NULL;
    assert_ok(gridfit_reader_create(text, strlen(text), NULL, &reader));
    return reader;
}

static void assert_failed(gridfit_reader *reader, uint32_t line, uint32_t column,
                          const char *words) {
    const gridfit_error *error = gridfit_reader_error(reader);
    assert_non_null(error);
    assert_string_equal(error->message, words);
    assert_int_equal(error->line, line);
    assert_int_equal(error->column, column);
    assert_true(gridfit_reader_end(reader) < 0);
    gridfit_reader_free(reader);
}

TEST(integers_are_read_to_their_limits) {
    static const int64_t expected[] = {0, 7, -12, 5, INT64_MAX, INT64_MIN, 12345678, 123456789};
    gridfit_reader *reader =
        reader_of("\xEF\xBB\xBF-0 +7\r\n\t-12\r0000000000000000000000005\n"
                  "9223372036854775807 -9223372036854775808 12345678 123456789");
    for (size_t i = 0; i < COUNT(expected); i++) {
        int64_t value = 1;
        assert_ok(gridfit_reader_integer(reader, INT64_MIN, INT64_MAX, &value));
        assert_int_equal(value, expected[i]);
    }
    assert_ok(gridfit_reader_end(reader));
    assert_null(gridfit_reader_error(reader));
    gridfit_reader_free(reader);
}

TEST(what_is_no_integer_is_refused) {
    static const char *const texts[] = {"9223372036854775808",
                                        "-9223372036854775809",
                                        "18446744073709551617",
                                        "1.5",
                                        "1,000",
                                        "1e3",
                                        "-",
                                        "--1",
                                        "0x1",
                                        ""};
    for (size_t i = 0; i < COUNT(texts); i++) {
        gridfit_reader *reader = reader_of(texts[i]);
        int64_t value = 42;
        assert_int_equal(gridfit_reader_integer(reader, INT64_MIN, INT64_MAX, &value),
                         GRIDFIT_ERROR_SYNTAX);
        assert_int_equal(value, 42);
        gridfit_reader_free(reader);
    }
}

TEST(shapes_are_read_with_or_without_spaces) {
    gridfit_reader *reader = reader_of("0 1 1\n1 1 0\n011\r\n110\r\n.## ##.");
    for (int i = 0; i < 3; i++) {
        gridfit_shape *shape = NULL;
        assert_ok(gridfit_reader_shape(reader, 2, 3, &shape));
        assert_shape_is(shape, ".##/##.");
        gridfit_shape_free(shape);
    }
    assert_ok(gridfit_reader_end(reader));
    gridfit_reader_free(reader);
}

static void assert_bad_shape(const char *text, uint32_t line, uint32_t column, const char *words) {
    gridfit_reader *reader = reader_of(text);
    gridfit_shape *shape = NULL;
    assert_true(gridfit_reader_shape(reader, 2, 3, &shape) < 0);
    assert_null(shape);
    assert_failed(reader, line, column, words);
}

TEST(bad_shapes_are_located) {
    assert_bad_shape("11\n1111", 1, 3, "the row ends after 2 of its 3 cells");
    assert_bad_shape("1\n01\n111", 1, 2, "the row ends after 1 of its 3 cells");
    assert_bad_shape("111\r\n1 \r\n 01", 2, 3, "the row ends after 1 of its 3 cells");
    assert_bad_shape("1111\n11", 1, 4, "the row goes on past its 3 cells");
    assert_bad_shape("111\n1x1", 2, 2, "expected a cell (0, 1, . or #), found \"x1\"");
    assert_bad_shape("1 1 1\n1 1", 2, 4, "expected a cell (0, 1, . or #), but the input ends");
    assert_bad_shape("\n000\n000", 2, 1, "the shape has no filled cell");
    assert_bad_shape("111", 1, 4, "expected 2 rows of 3 cells, but the input ends");
}

TEST(boards_keep_their_empty_edges) {
    gridfit_reader *reader = reader_of("0 1 0\n0 0 0\n...\r\n...\r\n#..\n.x.");
    const char *const expected[] = {".#./...", ".../..."};
    gridfit_board *board = NULL;
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_ok(gridfit_reader_board(reader, 2, 3, &board));
        assert_board_is(board, expected[i]);
        assert_int_equal(gridfit_board_taken(board), i == 0);
        gridfit_board_free(board);
    }
    board = NULL;
    assert_int_equal(gridfit_reader_board(reader, 2, 3, &board), GRIDFIT_ERROR_SYNTAX);
    assert_null(board);
    assert_failed(reader, 6, 2, "expected a cell (0, 1, . or #), found \"x.\"");
}

static size_t trickle(void *user, char *buffer, size_t capacity) {
    const char **rest = user;
    const size_t count = strnlen(*rest, capacity < 1000 ? capacity : 1000);
    memcpy(buffer, *rest, count);
    *rest += count;
    return count;
}

/* Numbers of every length and sign with every kind of white space, up to the last byte. */
TEST(tables_are_read_from_a_source) {
    enum { ROWS = 200, COLS = 300 };
    static int32_t values[ROWS * COLS];
    static char text[ROWS * COLS * 16];
    static const char *const gaps[] = {" ", " ", " ", "\n", "\r\n", "\t", "   "};
    rng source = {1};
    char *end = text;
    for (size_t i = 0; i < COUNT(values); i++) {
        values[i] = rng_between(&source, INT32_MIN, INT32_MAX) / (1 << rng_between(&source, 0, 30));
        end += sprintf(end, "%s%d", gaps[rng_between(&source, 0, COUNT(gaps) - 1)], values[i]);
    }
    const char *rest = text;
    gridfit_reader *reader = NULL;
    gridfit_view weights;
    assert_ok(gridfit_reader_load(trickle, &rest, NULL, &reader));
    assert_ok(gridfit_reader_weights(reader, ROWS, COLS, &weights));
    assert_true(weights.type == GRIDFIT_I32 && weights.rows == ROWS && weights.cols == COLS);
    assert_memory_equal(weights.data, values, sizeof values);
    assert_ok(gridfit_reader_end(reader));
    gridfit_reader_free(reader);
}

TEST(bad_tables_are_located) {
    gridfit_view weights;
    gridfit_reader *reader = reader_of("1 2\n3 2147483648");
    assert_int_equal(gridfit_reader_weights(reader, 2, 2, &weights), GRIDFIT_ERROR_SYNTAX);
    assert_failed(reader, 2, 3, "2147483648 is outside the range -2147483648 to 2147483647");
    reader = reader_of("1 2:\n3 4              ");
    assert_int_equal(gridfit_reader_weights(reader, 2, 2, &weights), GRIDFIT_ERROR_SYNTAX);
    assert_failed(reader, 1, 3, "expected an integer, found \"2:\"");
}

TEST(a_false_size_takes_no_memory) {
    ledger books;
    ledger_open(&books);
    gridfit_reader *reader = NULL;
    gridfit_view weights;
    int32_t rows = 0;
    int32_t cols = 0;
    assert_ok(gridfit_reader_create("30000 30000 1", 13, &books.allocator, &reader));
    assert_ok(gridfit_reader_size(reader, &rows, &cols));
    assert_int_equal(gridfit_reader_weights(reader, rows, cols, &weights), GRIDFIT_ERROR_SYNTAX);
    assert_true(books.peak < 1000);
    assert_failed(reader, 1, 14, "expected 30000 rows of 30000 cells, but the input ends");
    reader = reader_of("1048576 1025");
    assert_int_equal(gridfit_reader_size(reader, &rows, &cols), GRIDFIT_ERROR_SYNTAX);
    assert_failed(reader, 1, 9, "1025 is outside the range 1 to 1024");
}

static gridfit_status read_everything(const gridfit_allocator *allocator) {
    const char *rest = "10 01 5 6";
    gridfit_reader *reader = NULL;
    gridfit_shape *shape = NULL;
    gridfit_view weights;
    gridfit_status status = gridfit_reader_load(trickle, &rest, allocator, &reader);
    status = status ? status : gridfit_reader_shape(reader, 2, 2, &shape);
    status = status ? status : gridfit_reader_weights(reader, 1, 2, &weights);
    gridfit_shape_free(shape);
    gridfit_reader_free(reader);
    return status;
}

TEST(allocations_may_fail) {
    fail_each_allocation(read_everything);
}

static void assert_reports(const gridfit_reader *reader, gridfit_status own, gridfit_status status,
                           const char *message) {
    char written[100] = "";
    FILE *to = fmemopen(written, sizeof written, "w");
    assert_int_equal(gridfit_reader_report(reader, "in.txt", own, "solver", to), status);
    fclose(to);
    assert_string_equal(written, message);
}

TEST(a_file_is_read_and_its_first_failure_reported) {
    char text[] = "7\n x";
    FILE *file = fmemopen(text, strlen(text), "r");
    gridfit_reader *reader = NULL;
    int64_t value = 0;
    assert_ok(gridfit_reader_from_file(file, NULL, &reader));
    fclose(file);
    assert_ok(gridfit_reader_integer(reader, 0, 9, &value));
    assert_int_equal(value, 7);
    assert_reports(reader, GRIDFIT_OK, GRIDFIT_OK, "");
    assert_reports(reader, GRIDFIT_NO_FIT, GRIDFIT_NO_FIT, "solver: does not fit\n");
    assert_reports(NULL, GRIDFIT_ERROR_MEMORY, GRIDFIT_ERROR_MEMORY, "solver: out of memory\n");
    gridfit_reader_integer(reader, 0, 9, &value);
    assert_reports(reader, GRIDFIT_NO_FIT, GRIDFIT_ERROR_SYNTAX,
                   "in.txt:2:2: expected an integer, found \"x\"\n");
    gridfit_reader_free(reader);
}

TEST(a_file_that_cannot_be_read_is_not_taken_for_an_empty_one) {
    FILE *file = fopen("/dev/null", "w");
    gridfit_reader *reader = NULL;
    assert_ok(gridfit_reader_from_file(file, NULL, &reader));
    fclose(file);
    assert_reports(reader, GRIDFIT_OK, GRIDFIT_ERROR_SYNTAX,
                   "in.txt:1:1: the input cannot be read from here on\n");
    gridfit_reader_free(reader);
}

RUN_TESTS(cmocka_unit_test(a_file_is_read_and_its_first_failure_reported),
          cmocka_unit_test(a_file_that_cannot_be_read_is_not_taken_for_an_empty_one),
          cmocka_unit_test(integers_are_read_to_their_limits),
          cmocka_unit_test(what_is_no_integer_is_refused),
          cmocka_unit_test(shapes_are_read_with_or_without_spaces),
          cmocka_unit_test(boards_keep_their_empty_edges), cmocka_unit_test(bad_shapes_are_located),
          cmocka_unit_test(tables_are_read_from_a_source), cmocka_unit_test(bad_tables_are_located),
          cmocka_unit_test(a_false_size_takes_no_memory), cmocka_unit_test(allocations_may_fail))
