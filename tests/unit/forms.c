/* The forms of piece files and boards in which a line could be lost, and the notices about them. */
#include "support/parsing.h"

#define read_bytes describe_pieces

#define SILENT() assert_string_equal(last_notices(), "")
#define TOLD(place, words) expect_message(last_notices(), place ":", words)
#define QUIETLY(text, expected)                                                                    \
    READS(text, expected);                                                                         \
    SILENT()
#define NOTICED(text, expected, place, words)                                                      \
    READS(text, expected);                                                                         \
    TOLD(place, words)
#define BOARD(options, text, expected) assert_string_equal(read_board(text, options), expected)

TEST(pieces_on_their_name_lines) {
    QUIETLY("domino: ##\nsquare: ##/##", "domino=## square=##/##");
    QUIETLY("L:\n#.\n##\ndomino x2: XX\n\n#", "L=#./## domino*2=## #");
    QUIETLY("a: 11\nb: 1\nc:\n11", "a=## b=# c=##");
    QUIETLY("domino: ##\nLong bar\n####", "domino=## Long bar=####");
    QUIETLY("domino:\t##,,\r\n", "domino=##");
    NOTICED("Shape: X\nXX\nX.", "Shape: X=##/#.", "1", "a title");
    NOTICED("Width: 10\nHeight: 11\n0110", "Width: 10=##", "1", "a title");
    NOTICED("odd: XO\nL: X./XX", "L=#./##", "1", "a title");
    QUIETLY("Version: 1\nAuthor: Kim\n\nL:\n##", "L=##");
    QUIETLY("L: #..\n   ###\n0: .#\n   ##", "L=#../### 0=.#/##");
    QUIETLY("  T:  #\n     ###\n  S:  ##\n     ##", "T=.#./### S=.##/##.");
    QUIETLY("L:\t#\n\t###", "L=#../###");
    QUIETLY("검: #\n    ##", "검=#./##");
    QUIETLY("long name: #..\n  ###", "long name=#../###");
    READS_WITH(WITH(.filled = "xo"), "a: XO\nb: O/X", "a=## b=#/#");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_RC), "a: 0,0 0,1\nb: 0,0 1,0", "a=## b=#/#");
}

TEST(rules_between_pieces) {
    QUIETLY("##\n#.\n-----\n###", "##/#. ###");
    QUIETLY("====\n##\n\n====\n\n###\n____\n", "## ###");
    QUIETLY("A:\n##\n-----\nB:\n#", "A=## B=#");
    QUIETLY("My piece\n--------\n##", "My piece=##");
    QUIETLY("1 2\n##\n-----\n1 1\n#\n", "## #");
    QUIETLY("=\n===\n=", "#../###/#..");
    QUIETLY("-#\n---\n-#", "#/./#");
    QUIETLY("L:\n##\nI:\n====", "L=## I=####");
    NOTICED("###\n---\n###", "###/.../###", "2", "rule");
    NOTICED("Pieces:\n##\n\n#", "Pieces=##/../#.", "3", "empty row");
}

TEST(a_count_of_sized_pieces) {
    QUIETLY("2\n2 3\n.#.\n###\n1 4\n####", ".#./### ####");
    QUIETLY("Kit\n2\n\n1 1\n*\n\n1 2\n**\n", "Kit=# ##");
    REFUSED("3\n1 2\n##\n1 3\n###", "1:1", "but 2 follow");
    READS("1\n1 1\n1", "#./##/#.");
}

TEST(copies_values_and_orientations) {
    QUIETLY("a x0-2: #\nb X0..2: #\nc x*: #\nd (x2+): #", "a*0-2=# b*0-2=# c*0+=# d*2+=#");
    QUIETLY("sword x0-1 value=40 orient=fixed:\n#", "sword*0-1$40@1=#");
    QUIETLY("a Orient=HALF, VALUE=-3: #\nb orient=all: [[1]]", "a$-3@5=# b@FF=#");
    QUIETLY("Sword x2 value=5\n#", "Sword*2$5=#");
    QUIETLY("beam x2-3 x1: #\nk value=1 x1: #", "beam x2-3=# k value=1=#");
    NOTICED("a x2 colour=red value=1: #", "a*2$1=#", "1", "`colour=red`");
    NOTICED("a colour=red: #", "a colour=red=#", "1", "`colour=red`");
    NOTICED("a value=4 x2: #", "a value=4*2=#", "1", "after the count");
    NOTICED("a value = 4: #", "a value = 4=#", "1", "no spaces");
    NOTICED("Test value=high\n#", "Test value=high=#", "1", "whole number");
    REFUSED("a value=4.5: #", "1:3", "whole number");
    REFUSED("a orient=up: #", "1:3", "fixed, half");
    REFUSED("a x3-1: #", "1:3", "low to high");
    REFUSED("a x0-9999999: #", "1:2", "limit");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_PARTS), "p x* value=2: #.#", "p.1*0+$2=# p.2*0+$2=#");
}

TEST(rectangles_by_size) {
    QUIETLY("shelf x4: 2x1\ndoor: 1 X 3\n\nbox: 1×2 x2", "shelf*4=#/# door=### box*2=##");
    QUIETLY("Size: 2x3\n###\n#..", "Size: 2x3=###/#..");
    QUIETLY("Size: 2x3\n\n###\n#..", "Size: 2x3=###/#..");
    NOTICED("door: 5x4\n##", "door: 5x4=##", "1", "a title");
    NOTICED("door: 5x4 cm\nlid: 1x1", "lid=#", "1", "a title");
    REFUSED("a: 0x3", "1:4", "at least one row");
    REFUSED("a: 2000000x3", "1:4", "limit");
    REFUSED("a x2: 1x3 x2", "1:10", "nothing after");
}

TEST(cut_lists) {
    QUIETLY("width,height,count\n3,1,2\n1,2,", "*2### #/#");
    QUIETLY("\xEF\xBB\xBFKitchen;;\r\n;;\r\nQTY;Height (cm);Width (cm);Name;\r\n0-2;1;2;\"6\"\" "
            "a;b\";\r\n;;;\r\n",
            "6\" a;b*0-2=##");
    QUIETLY("name\twidth\theight\tvalue\torient\n\"a\nb\"\t2.0\t1\t9\tfixed", "a b$9@1=##");
    QUIETLY("| width | height |\n|---|---|\n| 2 | 1 |", "##");
    QUIETLY("width height\n2 1", "##");
    QUIETLY("Its width and height\n##", "Its width and height=##");
    NOTICED("width,height,wood\n2,1,oak", "##", "1", "`wood`");
    NOTICED("name,width,height\n!top,3,1\nside,2,1", "side=##", "2", "a comment");
    REFUSED("width,height\n2.5,1", "2:1", "whole number of cells");
    NOTICED("name,width,height\ntop,2,1\nTotal,2,1", "top=##", "3", "totals");
    NOTICED("width,height,qty\n2,1,1\n,SUM,1", "##", "3", "totals");
    REFUSED("name,width,height\ntop,,7", "2:5", "whole number of cells");
    REFUSED("name,width,height\na,b,2,1", "2:1", "more fields");
    REFUSED("width,height,qty,count\n1,1,1,1", "1:18", "once");
    REFUSED("width,height,qty\n1,1,many", "2:5", "copies");
    REFUSED("width,height\n", "1:1", "no rows");
}

TEST(records) {
    QUIETLY("[{\"color\":\"red\",\"shape\":[[1,1],[1,0]]},{\"at\":[3,4],\"shape\":[[1]]}]",
            "##/#. #");
    QUIETLY("{\"v\":2,\"bag\":{\"items\":[{\"Name\":\"a\\u00e9\",\"tags\":[\"rare\"],\"cells\":[\"#"
            "#\"],"
            "\"copies\":\"0-2\",\"value\":7,\"stats\":{\"hp\":1},\"uses\":[{\"n\":1}]}]}}",
            "aé*0-2$7=##");
    QUIETLY("{\"axe\":{\"m\":[[1]],\"count\":2,\"value\":null},\"bow\":{\"m\":[[1,1]],\"w\":0}}",
            "axe*2=# bow=##");
    QUIETLY("{\"name\":\"a\",\"m\":[[1]]}\n{\"name\":\"b\",\"m\":[[1]]}", "a=# b=#");
    QUIETLY("{\"I\":[1,1],\"O\":[[1],[1]]}", "I=## O=#/#");
    QUIETLY("[[\".#\",\"##\"],[\"##\"]]", ".#/## ##");
    QUIETLY("[\"\\u2588\\u2588\", \"\\u2588\\u00b7\"]", "##/#.");
    QUIETLY("[[\"\\u2588\",\"\"],[\"\\u2588\",\"\\u2588\"]]", "#./##");
    NOTICED("[{\"name\":\"a\",\"m\":[[1]]},\n{\"name\":\"b\",\"m\":\"##\"}]", "a=#", "2",
            "passed over");
    REFUSED("{\"name\":\"a\",\"m\":[[1]],\"n\":[[1]]}", "1:1", "several matrices");
    REFUSED("{\"m\":[[1]],\"value\":1.5}", "1:20", "whole number");
    REFUSED("{\"m\":[[1]],\"copies\":[0,2]}", "1:21", "one number");
    REFUSED("{\"n\":1,\"m\":[\"XO\"]}", "1:15", "--filled");
}

TEST(rows_that_look_like_titles_and_comments) {
    expect_message(read_board("S..G\n....\n.##.", NULL), "1:4", "--board-filled");
    BOARD(WITH(.filled = "#"), "S..G\n....\n.##.", "..../..../.##.");
    SILENT();
    BOARD(WITH(.filled = "#"), "Level 1\n#.....#", "#.....#");
    SILENT();
    BOARD(NULL, "S  G\n####", "####");
    TOLD("1", "could be a row");
    BOARD(WITH(.filled = "#"), "#####\n# SE \n# ab \n#####", "#####/#..../#..../#####");
    BOARD(NULL, "#####\n# SE \n#####", "#####/#####");
    TOLD("2", "a comment");
    BOARD(WITH(.filled = "#"), "# my map\n#......#", "#......#");
    TOLD("1", "a comment");
    READS_WITH(WITH(.filled = "!"), "!!\n!.\n! a remark", "##/#.");
    SILENT();
    NOTICED(".!.\n!!!", "#", "2", "--filled");
    READS_WITH(WITH(.filled = "#"), "##\nthe end", "##");
    TOLD("2", "empty cells");
    READS_WITH(WITH(.filled = "#"), "##\n#.\n12", "##/#.");
    TOLD("3", "empty cells");
    BOARD(WITH(.filled = "T"), "ggwT\nwwgg", "...#/....");
    SILENT();
    BOARD(WITH(.filled = "@"), "type octile\nheight 1\nwidth 3\nmap\n@.T", "#..");
    SILENT();
    BOARD(NULL, "WIDTH 3\nname cave\n#..", "#..");
    SILENT();
}

TEST(tables_with_labels_and_numbers) {
    BOARD(NULL, ",0,1,2\n0,0,0,1\n1,0,1,0", "..#/.#.");
    TOLD("1", "labels");
    BOARD(WITH(.filled = "1"), ";0;1\n0;0;1\n1;1;0\n2;0;0", ".#/#./..");
    BOARD(NULL, "   0  1\n0  1  0\n1  0  0\n2  0  1", "#./../.#");
    BOARD(NULL, "0,1,2\n0,0,1", "..#");
    TOLD("1", "labels");
    QUIETLY("\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",1,1", "#./##");
    QUIETLY(",a,b\n0,True,False\n1,True,True", "#./##");
    QUIETLY("\"V1\" \"V2\"\n\"1\" 1 0\n\"2\" 1 1", "#./##");
    READS("row,a,b\ntop,1,0\nlow,1,1", "#./##");
    QUIETLY(",1,1\n1,1,\n1,,", ".##/##./#..");
    QUIETLY("Piece A\n0 1 1\n1 1 0", "Piece A=.##/##.");
    NOTICED(",0,1\n0,1,0\n1,1,1", "..#/.#./###", "1", "corner");
    BOARD(NULL, "-1,0,27,\n-1,-1,3", ".##/..#");
    TOLD("1", "-1 is empty");
    BOARD(NULL, "0 -1 -2\n12 0 0", ".##/#..");
    TOLD("1", "0 is empty");
    BOARD(NULL, "5,7\n0,9", "##/.#");
    BOARD(WITH(.filled = "x1"), "row: 1x1", "###");
    REFUSED("012\n030", "1:3", "--filled");
}

TEST(other_formats_and_encodings) {
    REFUSED_WITH(WITH(.filled = "o"), "#N Glider\nx = 3, y = 3\n2o$obo$bo!", "3:1", "RLE");
    REFUSED("0:\n##\n\n4x5: 1 1", "4:1", "not supported");
    NOTICED("#\n#\xB7", "#/#", "2", "--encoding");
    READS("P2\n10\n1\n1\n0 0 0 0 0 1 1 1 1 0\n", "#####....#");
    READS("P5\n1 1\n100\n0", "#");
    READS("P5\n1\n1\n1\n1\n1\n", "P5=#/#/#/#/#");
    READS("P4\n11\n1\n1\n", "P4=##/#./#.");
}

TEST(near_misses_are_read_or_told_of) {
    NOTICED("b: 6.5x2\n\nc: 1x1", "c=#", "1", "a piece");
    NOTICED("a: ## (domino)\nb: #", "b=#", "1", "a piece");
    NOTICED("a: XO\nb: #", "b=#", "1", "a piece");
    NOTICED("L:\ncount: 4\n##", "L=##", "2", "no effect");
    QUIETLY("##\n- - - -\n#", "## #");
    QUIETLY("1,1\n---\n1,0", "## #");
    QUIETLY("[{\"name\":\"a\",\"copies\":3,\"shape\":{\"w\":1,\"cells\":[[1]]}},{\"name\":\"b\","
            "\"shapes\":[[[1]]]}]",
            "a*3=# b=#");
    QUIETLY("{\"L\":{\"shape\":[[1]],\"pivot\":[1,1]},\"I\":{\"shape\":[[1,1]]}}", "L=# I=##");
    NOTICED("{\"L\":[\"#\"],\"I\":\"###\"}", "#", "1", "passed over");
    QUIETLY(",A,B,C\n0,1,1,\n1,,1,1", "##./.##");
    BOARD(WITH(.filled = "1"), ",A,B\n0,0,1\n1,0,0", ".#/..");
    BOARD(NULL, "y,0,1,2\n0,0,1,0\n1,0,0,0", ".#./...");
    BOARD(NULL, ",A,B,C\n1,,x,\n2,,,\n3,x,,", ".#./.../#..");
    BOARD(NULL, "0 10 0\n0 0 10", ".#./..#");
    BOARD(NULL, "1,2\n0,3", ".#");
    TOLD("1", "a size");
    BOARD(NULL, "name my map\nscale 0.5\n.#.......", ".#.......");
    SILENT();
    BOARD(NULL, "height 3\n.@\n..", ".#/..");
    TOLD("1", "another size");
    BOARD(WITH(.filled = "#"), "; 1\n####\n#@.#", "####/#..#");
    SILENT();
    BOARD(WITH(.filled = "#"), "1 .#\n2 ..", "...#/....");
    TOLD("1", "empty cells");
    READS_WITH(WITH(.filled = "#"), "##\n*****\n##", "##/../##");
    TOLD("2", "empty cells");
}

TEST(notices_are_few_and_counted) {
    char text[256] = "";
    uint32_t forms = 0;
    for (int i = 0; i < 25; i++) {
        sprintf(text + 6 * (size_t)i, ".!\n!!\n");
    }
    describe_pieces(text, strlen(text), WITH(.forms = &forms));
    assert_non_null(strstr(last_notices(), "\n42:1: notices from here on are left out: 5 more\n"));
    assert_int_equal(forms, GRIDFIT_FORM_PICTURE);
    READS_WITH(WITH(.forms = &forms), "a: 1x1", "a=#");
    assert_int_equal(forms, GRIDFIT_FORM_PICTURE | GRIDFIT_FORM_SIZES);
}

RUN_TESTS(cmocka_unit_test(pieces_on_their_name_lines), cmocka_unit_test(rules_between_pieces),
          cmocka_unit_test(a_count_of_sized_pieces),
          cmocka_unit_test(copies_values_and_orientations), cmocka_unit_test(rectangles_by_size),
          cmocka_unit_test(cut_lists), cmocka_unit_test(records),
          cmocka_unit_test(rows_that_look_like_titles_and_comments),
          cmocka_unit_test(tables_with_labels_and_numbers),
          cmocka_unit_test(other_formats_and_encodings),
          cmocka_unit_test(near_misses_are_read_or_told_of),
          cmocka_unit_test(notices_are_few_and_counted))
