/* The bitboard's text and its odd arguments. tests/bitboard holds its operations to the reference.
 */
#include "support/test.h"

/* A type may have a name that the header's own code uses. */
#define GRIDFIT_BITBOARD board
#define GRIDFIT_BITBOARD_ROWS 3
#define GRIDFIT_BITBOARD_COLS 4
#include <gridfit/bitboard.h>

static void assert_text(const char *given, const char *expected) {
    board cells;
    char text[16];
    assert_ok(board_parse(given, &cells, NULL));
    assert_int_equal(board_text(cells, text, sizeof text), 15);
    assert_string_equal(text, expected);
}

TEST(text_may_be_written_in_several_ways) {
    static const char *const same[] = {"#.../.##.", "#/.##/", "1000\n0110\n",
                                       "\r\n#\r\n.##\r\n\r\n", "#....#/.##./..../####"};
    for (size_t i = 0; i < COUNT(same); i++) {
        assert_text(same[i], "#...\n.##.\n....\n");
    }
    assert_text("", "....\n....\n....\n");
}

TEST(bad_text_is_refused_at_its_place) {
    static const struct {
        const char *text;
        uint32_t line, column;
    } cases[] = {{"#x", 1, 2}, {"##\n# ", 2, 2}, {"#//#", 1, 3}, {"#\n\n#", 2, 1}, {"#\r#", 1, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        board cells = board_cell(0, 0);
        board_shape_list list = {.count = 1};
        gridfit_error error = {0};
        assert_int_equal(board_parse(cases[i].text, &cells, &error), GRIDFIT_ERROR_SYNTAX);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
        assert_int_equal(board_shapes(cases[i].text, 0, &list, NULL), GRIDFIT_ERROR_SYNTAX);
        assert_false(board_any(cells) || list.count);
    }
}

TEST(text_is_cut_as_snprintf_cuts_it) {
    char text[4] = "xxx";
    assert_int_equal(board_text(board_cell(0, 1), text, 0), 15);
    assert_string_equal(text, "xxx");
    assert_int_equal(board_text(board_cell(0, 1), text, sizeof text), 15);
    assert_string_equal(text, ".#.");
}

TEST(a_shape_may_lie_far_into_its_picture) {
    static uint8_t bytes[100][100];
    board_shape_list list;
    bytes[98][90] = bytes[99][91] = 1;
    assert_ok(board_shapes_from_bytes(bytes[0], 100, 100, GRIDFIT_ALLOW_ALL, &list));
    assert_int_equal(list.count, 2);
    assert_true(board_equal(list.shapes[0].cells, board_or(board_cell(0, 0), board_cell(1, 1))));
}

TEST(making_refuses_odd_arguments) {
    board_shape_list list;
    board cells;
    const uint8_t byte = 1;
    assert_int_equal(board_shapes("..", 0, &list, NULL), GRIDFIT_ERROR_EMPTY);
    assert_int_equal(board_shapes("#", GRIDFIT_TURN_90, &list, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_shapes(NULL, 0, &list, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_shapes("#", 0, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_shapes_from_bytes(&byte, -1, 1, 0, &list), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_shapes_from_bytes(NULL, 1, 1, 0, &list), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_shapes_from_shape(NULL, 0, &list), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_parse(NULL, &cells, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_parse("#", NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(board_to_board(cells, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_false(board_any(board_from_bytes(NULL, 3, 4)) || board_any(board_from_board(NULL)));
}

TEST(null_has_no_cells_and_fits_nowhere) {
    board_shape_list list;
    board cells = board_empty();
    board_room_table room;
    gridfit_cursor at = {0};
    assert_ok(board_shapes("#", 0, &list, NULL));
    board_room(cells, NULL);
    board_room(cells, &room);
    board_label(list.shapes, 0, 0, NULL, 1);
    board_set(NULL, 0, 0, true);
    board_erase(NULL, list.shapes, 0, 0);
    board_erase(&cells, NULL, 0, 0);
    assert_false(board_get(NULL, 0, 0) || board_row(NULL, 0) || board_next(NULL, &at));
    assert_false(board_next(&cells, NULL) || board_first_fit(cells, NULL).found);
    assert_false(board_fits(NULL, list.shapes, 0, 0) || board_fits(&cells, NULL, 0, 0));
    assert_false(board_place(NULL, list.shapes, 0, 0) || board_place(&cells, NULL, 0, 0));
    assert_false(board_any(board_at(NULL, 0, 0)) || board_any(board_drop_map(cells, NULL)));
    assert_false(board_any(board_room_fit_map(NULL, list.shapes)));
    assert_false(board_any(board_room_fit_map(&room, NULL)));
    assert_int_equal(board_poses(board_not(cells), 0, NULL, 99), 12);
}

RUN_TESTS(cmocka_unit_test(text_may_be_written_in_several_ways),
          cmocka_unit_test(bad_text_is_refused_at_its_place),
          cmocka_unit_test(text_is_cut_as_snprintf_cuts_it),
          cmocka_unit_test(a_shape_may_lie_far_into_its_picture),
          cmocka_unit_test(making_refuses_odd_arguments),
          cmocka_unit_test(null_has_no_cells_and_fits_nowhere))
