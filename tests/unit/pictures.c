/* What pictures show besides the pieces: names, blocked cells and weights. */
#include "support/test.h"

#include <stdio.h>

typedef struct picture {
    char bytes[4096];
    size_t length;
} picture;

static bool keep(void *user, const char *bytes, size_t length) {
    picture *drawn = user;
    assert_true(drawn->length + length < sizeof drawn->bytes);
    memcpy(drawn->bytes + drawn->length, bytes, length);
    drawn->length += length;
    return true;
}

/* One row of four cells, with a piece of this name on the first. */
static picture draw(const char *name, const gridfit_draw_options *options) {
    const gridfit_placement placement = {0, 0, {0, 0, 0}};
    picture drawn = {"", 0};
    gridfit_shape *cell = shape_of("#");
    gridfit_set *set = NULL;
    assert_ok(gridfit_set_create(NULL, &set));
    assert_ok(gridfit_set_add(set, gridfit_piece_of(cell, 1), name));
    assert_ok(gridfit_draw(1, 4, set, &placement, 1, options, keep, &drawn));
    gridfit_set_free(set);
    gridfit_shape_free(cell);
    return drawn;
}

static const char *pixel(const picture *drawn, size_t col) {
    return drawn->bytes + drawn->length - 3 * (4 - col);
}

TEST(a_name_stays_text) {
    const picture svg = draw("<b>&\x01\xFF", &GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG));
    assert_non_null(strstr(svg.bytes, "&lt;b&gt;&amp;\xEF\xBF\xBD\xEF\xBF\xBD"));
    assert_null(strstr(svg.bytes, "<b>"));
}

TEST(blocked_cells_and_weights_show) {
    static const uint8_t values[] = {0, 0, 0, 9};
    const gridfit_view weights = gridfit_view_of(values, GRIDFIT_U8, 1, 4);
    gridfit_board *board = board_of(".#..");
    gridfit_draw_options options =
        GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_PPM, .board = board, .scale = 1);
    const picture blocked = draw("a", &options);
    assert_memory_not_equal(pixel(&blocked, 1), pixel(&blocked, 2), 3);
    assert_memory_equal(pixel(&blocked, 2), pixel(&blocked, 3), 3);

    options.weights = &weights;
    const picture heat = draw("a", &options);
    assert_memory_equal(pixel(&heat, 1), pixel(&blocked, 1), 3);
    assert_memory_not_equal(pixel(&heat, 2), pixel(&heat, 3), 3);

    const picture open = draw("a", &GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG));
    const picture svg =
        draw("a", &GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG, .board = board));
    const uint8_t *colour = (const uint8_t *)pixel(&blocked, 1);
    char path[64];
    snprintf(path, sizeof path, "<path fill=\"#%02x%02x%02x\"", colour[0], colour[1], colour[2]);
    assert_null(strstr(open.bytes, path));
    assert_non_null(strstr(svg.bytes, path));
    gridfit_board_free(board);
}

TEST(a_piece_on_a_heat_map_hides_the_taken_cells_under_it) {
    static const uint8_t values[] = {7, 0, 0, 9};
    const gridfit_view weights = gridfit_view_of(values, GRIDFIT_U8, 1, 4);
    gridfit_board *before = board_of(".#..");
    gridfit_board *after = board_of("##..");
    gridfit_draw_options options = GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG, .board = before,
                                                        .weights = &weights, .scale = 40);
    const picture expected = draw("a", &options);
    options.board = after;
    const picture drawn = draw("a", &options);
    assert_string_equal(drawn.bytes, expected.bytes);
    assert_non_null(strstr(drawn.bytes, ">7</text>"));
    gridfit_board_free(before);
    gridfit_board_free(after);
}

RUN_TESTS(cmocka_unit_test(a_name_stays_text), cmocka_unit_test(blocked_cells_and_weights_show),
          cmocka_unit_test(a_piece_on_a_heat_map_hides_the_taken_cells_under_it))
