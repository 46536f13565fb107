/* Pictures against the cells that they show. */
#include "support/test.h"

static char picture[1 << 18];
static size_t drawn;

static bool keep(void *user, const char *bytes, size_t length) {
    assert_true(drawn + length < sizeof picture);
    memcpy(picture + drawn, bytes, length);
    picture[drawn += length] = '\0';
    return user == NULL;
}

static gridfit_status draw(int32_t rows, int32_t cols, const gridfit_set *set,
                           const gridfit_placement *placements, size_t count,
                           gridfit_draw_options options) {
    drawn = 0;
    return gridfit_draw(rows, cols, set, placements, count, &options, keep, NULL);
}

static gridfit_set *set_of(const char *text) {
    gridfit_set *set = NULL;
    assert_ok(gridfit_set_parse(text, strlen(text), NULL, &set, NULL));
    return set;
}

/* How often the path that starts at `path` winds around the centre of a cell. */
static int winding(const char *path, long row, long col) {
    long x = 0;
    long y = 0;
    int turns = 0;
    for (char *at = strchr(path, 'M'); *at != '"';) {
        const char verb = *at++;
        const long value = verb == 'z' ? 0 : strtol(at, &at, 10);
        if (verb == 'v' && x <= col) {
            turns += (y + value <= row && row < y) - (y <= row && row < y + value);
        }
        x = verb == 'M' ? value : verb == 'h' ? x + value : x;
        y = verb == 'M' ? strtol(at, &at, 10) : verb == 'v' ? y + value : y;
    }
    return turns;
}

TEST(every_format_shows_exactly_the_cells_of_every_small_shape) {
    for (uint32_t mask = 1; mask < 1 << 16; mask += 13) {
        char art[] = "..../..../..../....";
        for (int bit = 0; bit < 16; bit++) {
            art[bit + bit / 4] = mask >> bit & 1 ? '#' : '.';
        }
        gridfit_set *set = set_of(art);
        const gridfit_placement placement = {0, 0, pose_of(1, 2, mask % 8)};
        gridfit_board *board = NULL;
        assert_ok(gridfit_board_create(5, 6, NULL, &board));
        assert_ok(gridfit_board_place(board, gridfit_set_pieces(set)->shape, placement.pose));
        for (uint32_t format = GRIDFIT_DRAW_TEXT; format <= GRIDFIT_DRAW_PPM;
             format += 1 + !format) {
            assert_ok(
                draw(5, 6, set, &placement, 1, GRIDFIT_DRAW_OPTIONS(.format = format, .scale = 1)));
            for (int32_t cell = 0; cell < 30; cell++) {
                const int shown = format == GRIDFIT_DRAW_TEXT ? picture[cell + cell / 6] == 'A'
                                  : format == GRIDFIT_DRAW_SVG
                                      ? winding(strstr(picture, "<path"), cell / 6, cell % 6)
                                      : picture[11 + 3 * cell] == 0x6F;
                assert_int_equal(shown, gridfit_board_get(board, cell / 6, cell % 6));
            }
        }
        gridfit_board_free(board);
        gridfit_set_free(set);
    }
}

/* 12 and 62 columns put each cell under one whose turn for a colour or letter is the same. */
TEST(neighbours_differ) {
    static gridfit_placement dots[8 * 62];
    gridfit_set *set = set_of("#");
    for (int32_t cols = 12; cols <= 62; cols += 50) {
        const size_t count = 8 * (size_t)cols;
        for (int32_t i = 0; i < 8 * cols; i++) {
            dots[i].pose = pose_of(i / cols, i % cols, 0);
        }
        char letters[COUNT(dots)];
        assert_ok(
            draw(8, cols, set, dots, count,
                 GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_PPM, .scale = 1, .letters = letters)));
        const char *pixels = picture + drawn - 3 * count;
        for (size_t i = cols; i < count; i++) {
            assert_int_not_equal(letters[i], letters[i - cols]);
            assert_memory_not_equal(pixels + 3 * i, pixels + 3 * (i - cols), 3);
            assert_true(i % cols == 0 || memcmp(pixels + 3 * i, pixels + 3 * (i - 1), 3) != 0);
        }
    }
    gridfit_set_free(set);
}

TEST(letters_pages_and_overlaps) {
    gridfit_set *set = set_of("Lamp:\n##\nL:\n#\n<é>:\n#");
    gridfit_board *board = board_of("....##");
    const gridfit_placement placements[] = {
        {1, 0, {0, 1, 0}}, {0, 0, {0, 0, 0}}, {2, 0, {0, 4, 0}}, {1, 1, {0, 0, 0}}};
    assert_ok(draw(1, 6, set, placements, 4, GRIDFIT_DRAW_OPTIONS(.board = board)));
    assert_string_equal(picture, "lL..A#\n");
    assert_ok(draw(1, 6, set, placements, 4,
                   GRIDFIT_DRAW_OPTIONS(.board = board, .region = 1, .page = 1)));
    assert_string_equal(picture, "L...  \n");
    assert_int_equal(draw(1, 4, set, placements, 4, GRIDFIT_DRAW_OPTIONS(.page = 0)),
                     GRIDFIT_OUT_OF_BOUNDS);
    assert_int_equal(draw(2, 6, set, placements, 4, GRIDFIT_DRAW_OPTIONS(.board = board)),
                     GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(draw(1, 6, NULL, placements, 4, GRIDFIT_DRAW_OPTIONS(.page = 0)),
                     GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(draw(INT32_MAX, 1, NULL, NULL, 0, GRIDFIT_DRAW_OPTIONS(.page = 0)),
                     GRIDFIT_ERROR_LIMIT);
    assert_int_equal(gridfit_draw(1, 1, NULL, NULL, 0, NULL, keep, picture), GRIDFIT_STOPPED);
    gridfit_board_free(board);
    gridfit_set_free(set);
}

TEST(heat_maps_run_from_pale_to_deep) {
    const int32_t cells[] = {-5, 120};
    const gridfit_view weights = gridfit_view_of(cells, GRIDFIT_I32, 1, 2);
    assert_ok(
        draw(1, 2, NULL, NULL, 0,
             GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG, .weights = &weights, .decimals = 2)));
    assert_non_null(strstr(picture, "x=\"0\" y=\"0\" width=\"1\" height=\"1\" fill=\"#fffbe0\""));
    assert_non_null(strstr(picture, "x=\"1\" y=\"0\" width=\"1\" height=\"1\" fill=\"#e9643d\""));
    assert_non_null(strstr(picture, ">-0.05<"));
    assert_non_null(strstr(picture, ">1.20<"));
}

static gridfit_status draw_each_format(const gridfit_allocator *allocator) {
    gridfit_set *set = set_of("#");
    gridfit_placement dots[16];
    gridfit_status status = GRIDFIT_OK;
    for (int32_t i = 0; i < 16; i++) {
        dots[i] = (gridfit_placement){0, 0, pose_of(i / 4, i % 4, 0)};
    }
    for (uint32_t format = 0; status == GRIDFIT_OK && format <= GRIDFIT_DRAW_PPM; format++) {
        status = draw(4, 4, set, dots, 16,
                      GRIDFIT_DRAW_OPTIONS(.format = format, .allocator = allocator));
        assert_int_equal(drawn > 0, status == GRIDFIT_OK);
    }
    gridfit_set_free(set);
    return status;
}

TEST(allocation_failures) {
    fail_each_allocation(draw_each_format);
}

RUN_TESTS(cmocka_unit_test(every_format_shows_exactly_the_cells_of_every_small_shape),
          cmocka_unit_test(neighbours_differ), cmocka_unit_test(letters_pages_and_overlaps),
          cmocka_unit_test(heat_maps_run_from_pale_to_deep), cmocka_unit_test(allocation_failures))
