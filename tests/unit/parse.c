/* The rules for shapes, sets and boards in docs/formats.md, one by one. */
#include "support/parsing.h"

#define read_bytes describe_pieces

#define BOARD(text, expected) assert_string_equal(read_board(text, NULL), expected)

TEST(encodings_and_line_ends) {
    READS("##.\n.##\n", "##./.##");
    READS("##.\r\n.##\r\n", "##./.##");
    READS("##.\r.##", "##./.##");
    READS("\xEF\xBB\xBF##.\n.##", "##./.##");
    READS("\xFF\xFE#\0#\0\r\0\n\0\xB7\0#\0", "##/.#");
    READS("\xFE\xFF\xD8\x3D\xDF\xE5\xD8\x3D\xDF\xE5\0\n\x2B\x1C\xD8\x3D\xDF\xE5", "##/.#");
    READS("\xFF\xFE\0\0#\0\0\0\n\0\0\0#\0\0\0", "#/#");
    READS("\0\0\xFE\xFF\0\1\xF7\xE5", "#");
    REFUSED("Gr\xFCn:\n##", "1:3", "--encoding");
    REFUSED("#\xB7\n##", "1:2", "--encoding");
    REFUSED("\xFF\xFE\0\0\0\0\x11\0", "1:1", "UTF-32");
    BOARD("Gr\xFCn\n#.", "#.");
    READS("\n\n##.  \n.##\t\n \n\n", "##./.##");
    READS("```text\n##.\n.##\n```\n", "##./.##");
    REFUSED("\xFF\xFE#\0#", "1:2", "UTF-16");
    REFUSED("#\0#\0", "1:2", "byte order mark");
    REFUSED("\x89PNG\r\n", "1:1", "PNG");
    REFUSED("PK\3\4", "1:1", "CSV");
    REFUSED("\xFF\xD8\xFF\xE0\0", "1:1", "JPEG");
    REFUSED("version https://git-lfs.github.com/spec/v1\nsize 1", "1:1", "git lfs pull");
    REFUSED("", "1:1", "no picture");
    REFUSED("// nothing\n", "1:1", "only comments");
}

TEST(errors_count_characters_and_bytes) {
    gridfit_shape *shape = NULL;
    gridfit_error error;
    const char utf8[] = "\xEF\xBB\xBF■■\r\n■·X";
    const char utf16[] = "\xFF\xFE#\0\n\0#\0@\0";
    assert_int_equal(gridfit_shape_parse(utf8, sizeof utf8 - 1, NULL, &shape, &error),
                     GRIDFIT_ERROR_SYNTAX);
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 3);
    assert_int_equal(error.offset, sizeof utf8 - 2);
    assert_int_equal(gridfit_shape_parse(utf16, sizeof utf16 - 1, NULL, &shape, &error),
                     GRIDFIT_ERROR_SYNTAX);
    assert_int_equal(error.offset, 8);
    REFUSED("#,\x1B[0m", "1:3", "`?[0m`");
    REFUSED("#\x01", "1:2", "control character");
    REFUSED("[[\"#\",\"\\u0000\"]]", "1:8", "control character");
    REFUSED("[\"#\\u0000#\"]", "1:4", "control character");
    REFUSED_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "[[\"\\u0000\",\"A\",\"\\u0000\"]]", "1:4",
                 "control character");
}

TEST(symbols) {
    READS("#. 0_-·□⬜#", "#........#");
    READS("xX\n.x", "##/.#");
    READS("Жж\n.ж", "##/.#");
    READS("⬛\uFE0F⬜\uFE0F\n⬛\uFE0F⬛\uFE0F", "#./##");
    READS("\u00A0#\n##", ".#/##");
    READS("::\n.:", "##/.#");
    READS("TRUE,FALSE\ntrue,True", "#./##");
    READS("true false\ntrue true", "#./##");
    READS("1.0,0.0\n1.0,1.0", "#./##");
    READS("1.000e+00 0.000e+00\n1.000e+00 1.000e+00", "#./##");
    READS("1E+00,0E+00\n1E+00,1E+00", "#./##");
    READS("255 0\n255 255", "#./##");
    REFUSED("XO", "1:2", "--filled");
    REFUSED("XO\nXX", "1:2", "--filled");
    REFUSED("OO\nXX", "2:1", "--filled");
    REFUSED("ABC\nAAA", "1:2", "--split letters");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "ABC\nAAA", "A=#../### B=# C=#");
    REFUSED(".0.", "1:2", "--filled");
    REFUSED("...", "1:1", "--filled");
    READS_WITH(WITH(.filled = "."), "...", "###");
    READS_WITH(WITH(.filled = "x"), "XO\nXX", "#./##");
    READS_WITH(WITH(.filled = "XO"), "XO\n.X", "##/.#");
    READS_WITH(WITH(.filled = "0"), ".0.\n000", ".#./###");
    READS_WITH(WITH(.invert = 1), "#..\n##.", "##/.#");
}

TEST(separators) {
    READS("1\t0\n1\t1", "#./##");
    READS("x\t\t\n\tx\t\n\t\tx", "#../.#./..#");
    READS("x;;x\nx;x;x", "#.#/###");
    READS("sep=;\nx;\nx;x", "#./##");
    READS("\"1\",\"0\"\n\"1\", 1", "#./##");
    READS("\"#.\"\n\"##\"", "#./##");
    READS("# #\n###", "#.#/###");
    READS("# . #\n# # #", "#.#/###");
    READS("1 1\n1 1", "##/##");
    READS("1  0   1\n 1 1 1", "#.#/###");
    READS("1 1 1\n  1", "###/.#.");
    READS("#\n #", "#./.#");
    REFUSED("# #\n# #", "1:2", "--spaces");
    READS_WITH(WITH(.spaces = GRIDFIT_SPACES_EMPTY), "# #\n# #", "#.#/#.#");
    READS_WITH(WITH(.spaces = GRIDFIT_SPACES_SEPARATE), "# #\n# #", "##/##");
    REFUSED("x,xx\nx,x", "1:3", "more than one symbol");
}

TEST(slashes) {
    READS("##./.##", "##./.##");
    READS("110/011/", "##./.##");
    READS("1 1 0/0 1 1", "##./.##");
    READS("##. / .##", "##./.##");
    READS("## / #", "##/#.");
    READS(" #/##", ".#/##");
    READS("#//#", "#/./#");
}

TEST(ragged_rows_and_indentation) {
    READS("#\n###\n #", "#../###/.#.");
    READS("    #.\n    ##", "#./##");
    READS("\t#\n\t##", "#./##");
    REFUSED("\t##\n    ##", "1:1", "a tab");
    gridfit_shape *shape = NULL;
    assert_ok(gridfit_shape_parse("  ...\n  ..#", 11, NULL, &shape, NULL));
    assert_int_equal(gridfit_shape_trim(shape).row, 1);
    assert_int_equal(gridfit_shape_trim(shape).col, 2);
    gridfit_shape_free(shape);
}

TEST(comments) {
    READS("// one\n! two\n# a third, too\n##\n  // between\n#.", "##/#.");
    READS("# ##\n####", "#.##/####");
    REFUSED("# xx\n####", "1:3", "--filled");
    READS("##.   // top\n.## // the rest", "##./.##");
    READS("L x2: // two of them\n2 2 // its size\n#.\n##", "L*2=#./##");
    READS("Bar // a title\n###", "Bar=###");
    READS("# // #", "#./../.#");
    READS("# Level one #\n##", "##");
    REFUSED("######\n# SE #\n######", "2:3", "--filled");
    READS_WITH(WITH(.filled = "#"), "######\n# SE #\n######", "######/#....#/######");
}

TEST(names_and_titles) {
    READS("L:\n#.\n##\nbar x3:\n###\nnone x0:\n#", "L=#./## bar*3=### none*0=#");
    READS("0:\n##\n\n1:\n#", "0=## 1=#");
    READS("L ×2: #./##\nI: [[1,1]]", "L*2=#./## I=##");
    READS("L x2:,,\nx,,\nx,x,", "L*2=#./##");
    READS("My piece\n#.\n##", "My piece=#./##");
    READS("Box, v2;\n\nX.\nXX", "Box, v2=#./##");
    READS("T\n###\n.#.\n\nS\n.##\n##.", "T=###/.#. S=.##/##.");
    READS("Two pieces\nby nobody\n\nA:\n#\nB:\n##", "A=# B=##");
    READS("a,b,c\n1,0,1", "a,b,c=#.#");
    READS(",,\nSheet one,,\nx,,x", "Sheet one=#.#");
    READS("Piece 1\n1 1\n1 0", "Piece 1=##/#.");
    READS("NaN,1,0\n1,1,1", ".#./###");
    READS("NaN 1 0\n1 1 1", ".#./###");
    REFUSED("#ab#.#\n######", "1:2", "--filled");
    READS("Sword x2\n#.\n##\n\nL: x3\n#\n\nAxe (x4):\n##", "Sword*2=#./## L*3=# Axe*4=##");
    READS("My bag\n\nSword x2\n#", "Sword*2=#");
    READS("Board 6 x 10\n#", "Board 6 x 10=#");
    REFUSED("Sword x9999999\n#", "1:6", "limit");
    REFUSED("X\n.X.\nXXX\n.X.", "1:1", "a name or a short row");
    READS("X:\n.X.\nXXX\n.X.", "X=.#./###/.#.");
    READS("J\nJJJ", "#../###");
    READS("X\nXX", "#./##");
    READS("X\n\nLL", "# ##");
    READS("P1\n111\n010", "P1=###/.#.");
    READS("P1\n1 1\n1 0", "P1=##/#.");
    READS("P5\n##\n#.", "P5=##/#.");
    REFUSED("A:\nB:\n#", "1:1", "no picture");
    REFUSED("A x9999999:\n#", "1:2", "limit");
    REFUSED("##\nthe end", "2:1", "among the rows");
}

TEST(size_lines) {
    READS("2 3\n1 1 0\n0 1 1", "##./.##");
    READS("Title\n2,2\n\n#.\n##", "Title=#./##");
    READS("2 2\n11\n10\n1 1\n1\n1 3\n111", "##/#. # ###");
    READS("2 2\n1 1\n1 0", "##/#.");
    READS("2 3\n# #\n# #", "#.#/#.#");
    READS("2 2\n# #\n# #", "##/##");
    READS("1 1\n1 0", "##/#.");
    READS("11 11\n11111", "##.##/#####");
    REFUSED("1 1\n1", "1:1", "--size-line");
    READS_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_YES), "1 1\n1", "#");
    READS_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_NO), "1 1\n1", "##/#.");
    REFUSED("3 3\n###\n###", "1:1", "is 2x3");
    REFUSED("10 10\n1111111111", "1:1", "is 1x10");
}

TEST(blank_lines) {
    READS("##\n\n\n#\n#", "## #/#");
    READS("A:\n#\n\nB:\n\n#", "A=# B=#");
    REFUSED("A:\n#\n\n#\n\nB:\n\n#", "3:1", "in dots");
    READS("3 1\n#\n\n#", "#/./#");
    READS("x,x\n,\nx,", "##/../#.");
    READS("x\tx\n\t\nx\t", "##/../#.");
    READS("\t##\n\t\n\t##", "## ##");
    gridfit_shape *shape = NULL;
    gridfit_error error;
    assert_int_equal(gridfit_shape_parse("#\n\n#", 4, NULL, &shape, &error), GRIDFIT_ERROR_SYNTAX);
    assert_int_equal(error.line, 3);
    assert_null(shape);
}

TEST(json) {
    READS("[[0,1],[1,1]]", ".#/##");
    READS("0,1\n1,1", ".#/##");
    READS("[\n  [\n    false,\n    true\n  ],\n  [true, true]\n]\n", ".#/##");
    READS("[[0. 1.]\n [1. 1.]]", ".#/##");
    READS("{{0,1},{1,1}};", ".#/##");
    READS("[0,1]\n[1,1]\n\n[1]", ".#/## #");
    READS("[\".#\", \"##\"]", ".#/##");
    READS("[[\"\",\"x\"],[\"x\",\"x\"]]", ".#/##");
    READS("[[[1,1]],[[1],[1]]]", "## #/#");
    READS("[ // a [note]\n[1,1], /* ] */ [1,0] # it's last\n] # done", "##/#.");
    READS("{a: [[1,1],[1,0]], n: 3 // more, (less)\n}", "##/#.");
    READS("[[None,1],[1,1]]", ".#/##");
    READS("[[1,1]], [[1],[1]] [[1]]\nL:\n##", "## #/# # L=##");
    READS("{\"a\\u00e9\\\"\": [[1,1]], \"\\ud83d\\ude00\": [\"#\"]}", "aé\"=## 😀=#");
    REFUSED("[[0,1],[1,1]", "1:13", "text ends");
    REFUSED("[[[1]]", "1:7", "closing bracket");
    REFUSED("[[1],2]", "1:6", "found `2]`");
    REFUSED("[[1]] x", "1:7", "nothing after");
    REFUSED("{\"a\": 3}", "1:1", "a matrix");
    REFUSED("[]", "1:1", "no cells");
}

TEST(matrices_in_programs) {
    READS("T = [\n  [0,1,0],\n  [1,1,1]\n]\nI = [[1,1]]", "T=.#./### I=##");
    READS("const T: number[][] = [\n[0,1],\n[1,1],\n];", "T=.#/##");
    READS("static int T[2][N] = {{0,1},{1,1}};", "T=.#/##");
    READS("int[][] t_1 = {\n{0,1},\n{1,1}\n};", "t_1=.#/##");
    READS("import numpy as np\nT = np.array([[0,1],[1,1]])", "T=.#/##");
    READS("array([[0, 1],\n       [1, 1]], dtype=uint8)", ".#/##");
    READS("T x2:\narray([[0, 1], [1, 1]])", "T*2=.#/##");
    READS("const ALL = {\n  I: [[1,1]],\n  J: [[1],[1]],\n};", "I=## J=#/#");
    READS("['.', '#', '.']\r\n['#', '#', '#']\r\n\r\n['#']\n['#']", ".#./### #/#");
    READS("['.#', '##']\n['##', '#.']", ".#/## ##/#.");
    READS("size = (2, 2)\n.#\n##", "size = (2, 2)=.#/##");
    REFUSED("return [\n[0,1],\n[1,1]\n]", "4:1", "closes no matrix");
    READS_WITH(WITH(.filled = "]"), "]]", "##");
}

TEST(coordinates) {
    REFUSED("x,y\n0,0\n1,0\n1,1", "2:1", "--coords");
    REFUSED("0,0\n0,1\n0,2", "1:1", "--coords");
    REFUSED("[[0,0],[-1,0]]", "1:2", "--coords");
    REFUSED("[[0,0],[1,0],[1,1]]", "1:2", "--coords");
    REFUSED("{\"n\":1,\"points\":[[0,1],[1,1]]}", "1:18", "--coords");
    READS("[[1,0],[1,1],[0,1]]", "#./##/.#");
    READS("[[2,0],[2,2]]", "#./##");
    READS_WITH(WITH(.filled = "1"), "[[0,0],[1,0],[1,1]]", "#./##");
    REFUSED("(0,0) (0,1)", "1:1", "--coords");
    REFUSED("3 2\n1 3\n2 3", "2:1", "--coords");
    REFUSED("1,2\n1,3", "2:1", "--coords");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_RC), "0,0\n0,1\n0,2\n1,0", "###/#..");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_XY), "x,y\n0,0\n0,1\n0,2\n1,0", "x,y=##/#./#.");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_XY), "a: [(-1,0),(0,0)]\nb:\n5 5 5 6", "a=## b=#/#");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_RC), "3 2\n1 3\n2 3", ".#/.#/#.");
    REFUSED_WITH(WITH(.coords = GRIDFIT_COORDS_XY), "0,0\n1", "2:2", "in pairs");
    REFUSED_WITH(WITH(.coords = GRIDFIT_COORDS_XY), "0,0.5", "1:3", "whole number");
    REFUSED_WITH(WITH(.coords = GRIDFIT_COORDS_XY), "0,0\n0,2000000", "1:1", "limits");
}

TEST(splitting) {
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "AAB\naBB", "A=## B=.#/## a=#");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "Solved\n1,1\n2,.", "1=## 2=#");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_PARTS), "##.#\n...#", "## #/#");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_PARTS), "p x2:\n#.##", "p.1*2=# p.2*2=##");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_PARTS), "P1 4 1 1011", "# ##");
}

TEST(boards) {
    BOARD("...\n.#.\n...\n", ".../.#./...");
    BOARD("Empty room\n..\n..", "../..");
    BOARD("\n#.\n\n.#\n\n", "#./../.#");
    assert_non_null(strstr(read_board("###\n#.#\n###\n\n###\n#.#\n###", NULL), "two boards"));
    BOARD("###\n...\n###", "###/.../###");
    BOARD("  #..  \n  ...", "#../...");
    BOARD("#  \n  #", "#../..#");
    BOARD(",,\n,x,\n,,", ".../.#./...");
    BOARD("\t\t\n\tx\t", ".../.#.");
    BOARD("0,1,\n0,0,", ".#/..");
    BOARD("2 2\n0 0\n0 0", "../..");
    BOARD("P1 3 1 010", ".#.");
    expect_message(read_board("...\n.#\n...", NULL), "2:3", "2 of the board's 3");
    expect_message(read_board("A:\n.#\nB:\n..", NULL), "3:1", "second picture");
    assert_string_equal(read_board("..#\n.###\n#", WITH(.region = 1)), "##.#/#.../.###");
}

TEST(boards_drawn_with_spaces) {
    BOARD("     \n  #  \n     \n", "...../..#../.....");
    BOARD("Room\r\n   \r\n █ \r\n\r\n", ".../.#.");
    BOARD("#    \n  #  \n     \n", "#..../..#../.....");
    BOARD(" # \n # \n", ".#./.#.");
    BOARD("3 5\n     \n  #  \n     \n", "...../..#../.....");
    BOARD(" \n  ###  \n  # #  \n  ###  \n \n", "###/#.#/###");
    assert_string_equal(read_board(" # #\n ###", WITH(.spaces = GRIDFIT_SPACES_EMPTY)),
                        ".#.#/.###");
    assert_string_equal(read_board(" #  \n ## ", WITH(.region = 1)), "#.##/#..#");
    assert_string_equal(read_board(" ## \n ## ", WITH(.region = 1)), "../..");
}

TEST(netpbm) {
    READS("P1\n# by hand\n3 2\n1 1 0 # a row\n011", "##./.##");
    READS("```\nP1\n2 1\n11\n```", "##");
    READS("P1\n1 1\n1\n", "#");
    READS("P4\n9 2\n\xC0\xFF\x00\x80", "##......#/........#");
    READS("P4 2 1#note\n\xC0", "##");
    READS("P4\r\n2 1\r\n\xC0", "##");
    READS("P2 4 1 4  0 2 3 1", "##.#");
    READS("P5 3 1 255\n\x0A\x80\x7F", "#.#");
    READS("P5 3 1 65535\n\x7F\xFF\x80\x00\x00\x20", "#.#");
    READS("P3 3 1 255 255 0 0  0 255 0  0 0 255", "#.#");
    READS_WITH(WITH(.threshold = 200), "P2 3 1 255 199 200 0", "#.#");
    READS_WITH(WITH(.invert = 1), "P2 3 1 255 255 0 128", "#.#");
    REFUSED("P2 3 3 255 200 200 200 200 255 255 255 255 255", "1:4", "--threshold 228");
    READS_WITH(WITH(.threshold = 228), "P2 3 3 255 200 200 200 200 255 255 255 255 255", "###/#..");
    REFUSED("P5 30000 30000 255\n", "1:4", "cut short");
    REFUSED("P4 2000000 1\n", "1:4", "limit");
    const char *light = "P2 5 5 9  0 0 0 0 0  0 9 9 9 0  0 9 9 9 0  0 9 9 9 0  0 0 0 0 0";
    expect_message(describe_pieces(light, strlen(light), NULL), "1:4:", "add --invert");
    assert_string_equal(describe_pieces(light, strlen(light), WITH(.invert = 1)), "###/###/###");
    assert_string_equal(describe_pieces(light, strlen(light), WITH(.threshold = 128)),
                        "#####/#...#/#...#/#...#/#####");
    READS("P2 3 3 9  0 0 0  0 9 0  0 0 0", "###/#.#/###");
    REFUSED("P2 2 1 0 0 0", "1:8", "maximum");
    REFUSED("P2 2 1 9 3 10", "1:12", "0 to 9");
    REFUSED("P1\n10 10\n0101", "2:1", "cut short");
    REFUSED("P1 2 2 1 1 1", "1:13", "cut short");
    REFUSED("P1 2 1 00", "1:1", "--invert");
    READS_WITH(WITH(.invert = 1), "P1 2 1 00", "##");
    REFUSED("P2 3 3 255 9 9 9 9 0 0 0 0 0", "1:4", "--threshold 5 fills the darker ones, and add");
    READS_WITH(WITH(.threshold = 5, .invert = 1), "P2 3 3 255 9 9 9 9 0 0 0 0 0", "###/#..");
}

TEST(bad_arguments) {
    gridfit_shape *shape = NULL;
    gridfit_error error;
    assert_int_equal(gridfit_shape_parse(NULL, 1, NULL, &shape, &error), GRIDFIT_ERROR_ARGUMENT);
    assert_string_equal(error.message, "invalid argument");
    assert_int_equal(gridfit_shape_parse(NULL, 0, NULL, &shape, NULL), GRIDFIT_ERROR_EMPTY);
    assert_int_equal(gridfit_shape_parse("#", 1, NULL, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_set_parse("#", 1, NULL, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_board_parse("#", 1, NULL, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_shape_parse("#", 1, WITH(.split = 3), &shape, NULL),
                     GRIDFIT_ERROR_ARGUMENT);
}

static gridfit_status parse_each_kind(const gridfit_allocator *allocator) {
    static const char *const texts[] = {"a:\n#.#\nb:\n##", "AAB", "a:\n#.#", "0,0 0,1"};
    gridfit_board *board = NULL;
    gridfit_status status =
        gridfit_board_parse("\xFF\xFE#\0", 4, WITH(.allocator = allocator), &board, NULL);
    gridfit_board_free(board);
    for (uint32_t i = 0; status == GRIDFIT_OK && i < COUNT(texts); i++) {
        gridfit_set *set = NULL;
        status = gridfit_set_parse(texts[i], strlen(texts[i]),
                                   WITH(.allocator = allocator, .split = i % 3, .coords = i / 3),
                                   &set, NULL);
        gridfit_set_free(set);
    }
    return status;
}

TEST(allocation_failures) {
    fail_each_allocation(parse_each_kind);
}

RUN_TESTS(cmocka_unit_test(encodings_and_line_ends),
          cmocka_unit_test(errors_count_characters_and_bytes), cmocka_unit_test(symbols),
          cmocka_unit_test(separators), cmocka_unit_test(slashes),
          cmocka_unit_test(ragged_rows_and_indentation), cmocka_unit_test(comments),
          cmocka_unit_test(names_and_titles), cmocka_unit_test(size_lines),
          cmocka_unit_test(blank_lines), cmocka_unit_test(json), cmocka_unit_test(coordinates),
          cmocka_unit_test(splitting), cmocka_unit_test(boards),
          cmocka_unit_test(boards_drawn_with_spaces), cmocka_unit_test(matrices_in_programs),
          cmocka_unit_test(netpbm), cmocka_unit_test(bad_arguments),
          cmocka_unit_test(allocation_failures))
