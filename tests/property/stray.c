/* A stray line in a generated file is kept, or is reported, or could not have been a row. */
#include "support/parsing.h"
#include "support/random.h"

enum { ROUNDS = 20000, LINE = 48 };

typedef struct file {
    char text[512], stray[LINE];
    int32_t rows, cols; /* of what it holds without the stray line */
    int32_t filled;
    int32_t line; /* of the stray one, from 1 */
} file;

static int32_t count_of(const char *text, const char *symbols) {
    int32_t count = 0;
    for (; *text; text++) {
        count += strchr(symbols, *text) != NULL;
    }
    return count;
}

static void draw_from(rng *source, char *to, const char *symbols, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        to[i] = symbols[rng_between(source, 0, (int32_t)strlen(symbols) - 1)];
    }
    to[count] = '\0';
}

static void add_line(file *made, int32_t row, const char *line) {
    char *end = made->text + strlen(made->text);
    end += row + 1 == made->line ? sprintf(end, "%s\n", made->stray) : 0;
    sprintf(end, *line ? "%s\n" : "%s", line);
}

static bool reported(const file *made) {
    char place[16];
    snprintf(place, sizeof place, "\n%d:", (int)made->line);
    return strstr(last_notices(), place) || strstr(last_notices(), place + 1) == last_notices();
}

static file picture_file(rng *source, char symbol) {
    static const char *const starts[] = {"", "", "", "# ", "!", "name: ", "Shape ", "// "};
    const char alphabets[][8] = {{symbol, '.'}, {symbol, '.', 'S', 'G'}, "abc .", "12 ", "-",
                                 {symbol}};
    file made = {.rows = rng_between(source, 2, 5), .cols = rng_between(source, 3, 9)};
    const char *start = starts[rng_between(source, 0, COUNT(starts) - 1)];
    const int32_t full = made.cols - (int32_t)strlen(start);
    const int32_t length = full > 0 && rng_between(source, 0, 1) ? full : rng_between(source, 1, 9);
    draw_from(source, made.stray + sprintf(made.stray, "%s", start),
              alphabets[rng_between(source, 0, COUNT(alphabets) - 1)], length);
    made.line = rng_between(source, 1, made.rows + 1);
    for (int32_t row = 0; row < made.rows; row++) {
        char line[LINE] = {'.', symbol};
        draw_from(source, line + 2, alphabets[0], made.cols - 2);
        made.filled += count_of(line, alphabets[5]);
        add_line(&made, row, line);
    }
    add_line(&made, made.rows, "");
    return made;
}

/* It is drawn like the rows, or is as wide and has one of their symbols. */
static bool could_be_row(const file *made, const char *symbols) {
    const int32_t length = (int32_t)strlen(made->stray);
    const int32_t cells = count_of(made->stray, symbols);
    return strncmp(made->stray, "//", 2) != 0 && cells > 0 &&
           (cells == length || length == made->cols);
}

static bool holds_words(const char *line) {
    return strstr(line, "ab") || strstr(line, "name") || strstr(line, "Shape") ||
           strstr(line, "12");
}

TEST(in_boards_and_pieces) {
    rng source = {13};
    int32_t outcomes[3] = {0}; /* kept, reported and no row */
    for (int round = 0; round < ROUNDS; round++) {
        const char symbols[] = {"#X!"[round % 3], '.', '\0'};
        const char filled[] = {symbols[0], '\0'};
        const file made = picture_file(&source, symbols[0]);
        const gridfit_read_options options =
            keeping_notices(WITH(.filled = round % 2 ? filled : NULL, .region = round % 5 == 0));
        gridfit_board *board = NULL;
        gridfit_set *set = NULL;
        bool kept = false;
        if (round % 4 < 2 && gridfit_board_parse(made.text, strlen(made.text), &options, &board,
                                                 NULL) == GRIDFIT_OK) {
            kept = gridfit_board_rows(board) > made.rows;
            assert_int_equal(gridfit_board_rows(board), made.rows + kept);
        } else if (round % 4 >= 2 && gridfit_set_parse(made.text, strlen(made.text), &options, &set,
                                                       NULL) == GRIDFIT_OK) {
            int64_t area = 0;
            for (size_t i = 0; i < gridfit_set_count(set); i++) {
                area += gridfit_shape_area(gridfit_set_pieces(set)[i].shape);
            }
            assert_true(area >= made.filled);
            kept = area > made.filled || count_of(made.stray, filled) == 0;
        } else {
            continue;
        }
        const bool lost = kept ? board && holds_words(made.stray) &&
                                     count_of(made.stray, symbols) == 0 && !strchr(made.stray, ':')
                               : could_be_row(&made, symbols);
        if (lost && !reported(&made)) {
            fail_msg("round %d, line %d:\n%s", round, (int)made.line, made.text);
        }
        outcomes[reported(&made) ? 1 : kept ? 0 : 2]++;
        gridfit_board_free(board);
        gridfit_set_free(set);
    }
    assert_true(outcomes[0] > ROUNDS / 20 && outcomes[1] > ROUNDS / 20 &&
                outcomes[2] > ROUNDS / 20);
}

static void table_row(rng *source, char *to, const char *label, char separator, int32_t cols,
                      int32_t least) {
    to += sprintf(to, "%s", label);
    for (int32_t col = 0; col < cols; col++) {
        to += col > 0 || *label ? sprintf(to, "%c", separator) : 0;
        to += least > 0 ? sprintf(to, "%d", (int)rng_between(source, least, 900)) : 0;
    }
}

TEST(in_weights) {
    static const char *const labels[] = {"# of cats",      "!east",   "\"a // b\"", "a // bc",
                                         "\"two\nlines\"", "\"# 1\"", "west",       ""};
    rng source = {14};
    int32_t outcomes[2] = {0};
    for (int round = 0; round < ROUNDS / 4; round++) {
        const char separator = ",;\t"[round % 3];
        file made = {.rows = rng_between(&source, 2, 4), .cols = rng_between(&source, 2, 4)};
        const char *label = labels[rng_between(&source, 0, COUNT(labels) - 1)];
        made.line = rng_between(&source, *label ? 1 : 2, made.rows + (*label != '\0'));
        table_row(&source, made.stray, label, separator, made.cols, *label ? 100 : 0);
        for (int32_t row = 0; row < made.rows; row++) {
            char line[LINE];
            table_row(&source, line, "plot", separator, made.cols, 100);
            add_line(&made, row, line);
        }
        add_line(&made, made.rows, "");
        const gridfit_read_options options = keeping_notices(NULL);
        gridfit_weights *weights = NULL;
        if (gridfit_weights_parse(made.text, strlen(made.text), &options, &weights, NULL) ==
            GRIDFIT_OK) {
            const bool kept = gridfit_weights_view(weights).rows == made.rows + 1;
            if (!kept && !reported(&made)) {
                fail_msg("line %d:\n%s", (int)made.line, made.text);
            }
            outcomes[kept]++;
        }
        gridfit_weights_free(weights);
    }
    assert_true(outcomes[0] > ROUNDS / 20 && outcomes[1] > ROUNDS / 20);
}

RUN_TESTS(cmocka_unit_test(in_boards_and_pieces), cmocka_unit_test(in_weights))
