/* The forms of piece files and boards in which a line could be lost: each is read or refused. */
#include "support/parsing.h"

#define read_bytes describe_pieces

#define QUIETLY(text, expected)                                                                    \
    READS(text, expected);                                                                         \
    assert_string_equal(last_notices(), "")
#define BOARD(options, text, expected) assert_string_equal(read_board(text, options), expected)
#define NO_BOARD(options, text, place, words)                                                      \
    expect_message(read_board(text, options), place ":", words)
#define WALLS WITH(.filled = "#")

TEST(pieces_on_their_name_lines) {
    QUIETLY("domino: ##\nsquare: ##/##", "domino=## square=##/##");
    QUIETLY("L:\n#.\n##\ndomino x2: XX\n\n#", "L=#./## domino*2=## #");
    QUIETLY("a: 11\nb: 1\nc:\n11", "a=## b=# c=##");
    QUIETLY("domino: ##\nLong bar\n####", "domino=## Long bar=####");
    QUIETLY("domino:\t##,,\r\n", "domino=##");
    QUIETLY("Shape: X\nXX\nX.", "Shape: X=##/#.");
    REFUSED("L: X\nX\nXX", "1:1", "hold a row");
    REFUSED("T: ###\n.#.", "1:1", "hold a row");
    QUIETLY("Author: JK\n##", "Author: JK=##");
    REFUSED("Width: 10\nHeight: 1\n0110", "1:1", "not the size");
    QUIETLY("Width: 4\nHeight: 1\n0110", "Width: 4=##");
    REFUSED("odd: XO\nL: X./XX", "1:1", "hold a row");
    QUIETLY("Version: 1\nAuthor: Kim\n\nL:\n##", "L=##");
    QUIETLY("Version: 1\n\nL:\n11", "L=##");
    QUIETLY("Version: 1\nL: 1x2", "L=##");
    QUIETLY("dot:\no\nL:\noo", "dot=# L=##");
    REFUSED_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "AAB\n\nLevel 12", "3:1", "among the rows");
    QUIETLY("name: L\nshape:\nX.\nXX", "shape=#./##");
    QUIETLY("L: #..\n   ###\n0: .#\n   ##", "L=#../### 0=.#/##");
    QUIETLY("  T:  #\n     ###\n  S:  ##\n     ##", "T=.#./### S=.##/##.");
    QUIETLY("L:\t#\n\t###", "L=#../###");
    QUIETLY("검: #\n    ##", "검=#./##");
    QUIETLY("long name: #..\n  ###", "long name=#../###");
    READS_WITH(WITH(.filled = "xo"), "a: XO\nb: O/X", "a=## b=#/#");
    READS_WITH(WITH(.coords = GRIDFIT_COORDS_RC), "a: 0,0 0,1\nb: 0,0 1,0", "a=## b=#/#");
}

TEST(a_name_in_quotes_may_hold_anything) {
    QUIETLY("\"a // b\" x4 value=2: // a note\n##", "a // b*4$2=##");
    QUIETLY("\"// b\" x4:\n##\n\"!a\" x2: #./##", "// b*4=## !a*2=#./##");
    QUIETLY("\";\" x2:\n##\n\",\":\n#\n\"```\" x3: ###", ";*2=## ,=# ```*3=###");
    QUIETLY("\"\" x4:\n##\n\"sep=\" x2:\n#", "*4## sep=*2=#");
    QUIETLY("\"a \\\" // b\" x2:\n##", "a \" // b*2=##");
    QUIETLY("\"// a note: one, two\",,\n##", "##");
}

TEST(lines_as_wide_as_a_board_are_not_taken_for_rows) {
    NO_BOARD(WALLS, "2024\n#..#\n#..#", "1:1", "among the rows");
    NO_BOARD(WALLS, "#..#\n#..#\nv1.0", "3:1", "among the rows");
    NO_BOARD(WALLS, "A,B,C\n#,.,.\n.,.,#", "1:1", "among the rows");
    NO_BOARD(WALLS, "+---+\n|#..|\n|..#|\n+---+", "1:1", "ruled line");
    NO_BOARD(NULL, "Room\n----\n..#.\n....", "2:1", "ruled line");
    BOARD(WALLS, "S.G\n.#.\n...", ".../.#./...");
    BOARD(WALLS, "~~~~\n.#..\n....", "..../.#../....");
    BOARD(WITH(.filled = "x"), "----\n-12-\n-XX-", "..../..../.##.");
}

TEST(tables_of_data_are_not_taken_for_tiles) {
    NO_BOARD(NULL, "1,2,3\n1,0,0\n0,0,1", "1:1", "could be labels");
    BOARD(WITH(.filled = "1 2 3"), "1,2,3\n1,0,0\n0,0,1", "###/#../..#");
    REFUSED("1,1,1\n2,0,1\n3,0,1", "1:1", "could be labels");
    NO_BOARD(NULL, "0,1,0\n\n1,1,0", "2:1", "spacer");
    BOARD(NULL, "0,1,0\r\r\n1,1,0\r\r\n", ".#./##.");
    BOARD(NULL, "1,3,1\n1,0,1\n1,1,1", "###/#.#/###");
    NO_BOARD(NULL, "Board 3x4\n...\n.#.", "1:1", "not the size");
    BOARD(NULL, "0,0,5,5\n0,1,1,0", "..##/.##.");
    NO_BOARD(NULL, "[[0,1],[2,3],[4,0]]", "1:2", "coordinates");
    BOARD(WITH(.filled = "2 3"), "[[0,1],[2,3],[4,0]]", "../##/..");
    NO_BOARD(NULL, "x,y,blocked\n0,0,1\n0,1,0\n1,0,0", "1:1", "could head a list");
    REFUSED("Largo;Ancho;Cantidad\n6;2;0\n5;4;1", "1:1", "could head a list");
    READS_WITH(WITH(.filled = "1"), "x,y,z\n0,1,1\n1,1,0", "x,y,z=.##/##.");
}

TEST(no_count_or_rule_is_passed_over) {
    REFUSED("Tee x3 (red):\n##", "1:1", "could hold a count");
    REFUSED("x3 Tee:\n##", "1:1", "could hold a count");
    REFUSED("Tee (3 times):\n##", "1:1", "could hold a count");
    REFUSED("Tee\n3x\n##", "2:1", "no effect");
    REFUSED("2 3 3\n1 0 0\n1 1 1", "1:1", "could be labels");
    REFUSED("Tee n=3:\n##", "1:5", "number of copies");
    QUIETLY("hex_x2_a:\n##\nplank 2 x 4 oak:\n#", "hex_x2_a=## plank 2 x 4 oak=#");
    REFUSED("width,height,needed\n2,1,x4", "1:14", "number of copies");
    REFUSED("width,height,needed\n2,1,0-2", "1:14", "number of copies");
    REFUSED("width,height,lock\n2,1,yes", "1:14", "rule for turning");
    REFUSED("width,height,skip\n2,1,yes\n1,1,no", "1:14", "leave this piece out");
    REFUSED("L,W,D,Qty\n2,1,3,2", "1:5", "could be a side");
    REFUSED("width,height,unit\n2,1,mm\n1,1,cm", "3:5", "mixes units");
    QUIETLY("width,height,unit\n2,1,mm\n1,1,mm", "## #");
    REFUSED("{\"T\":{\"shape\":[[1,1]],\"stock\":3}}", "1:24", "number of copies");
    REFUSED("{\"pieces\":{\"a\":[\"##\"]},\"counts\":{\"a\":3}}", "1:25", "copies of the pieces");
}

TEST(no_piece_is_lost_or_invented) {
    REFUSED("name,width,height,qty\na,6,2,1\nb,3,2,2\nSumme,9,4,3", "4:1", "call it Total");
    REFUSED("type,width,height\nsheet,96,48\npart,6,2", "2:1", "could be the board");
    REFUSED("{\"grid\":[[0,0,1]],\"pieces\":[[[1,1]]]}", "1:3", "could be the board");
    REFUSED("{\"I\":[[[1,1]],[[1],[1]]]}", "1:3", "turns of one");
    REFUSED("{\"T\":\"010\\n111\",\"L\":[\"10\",\"11\"]}", "1:3", "cells of the piece");
    REFUSED("# First\n#.\n##\n# Second\n##", "4:1", "part two pictures");
    REFUSED("```\n#.\n##\n```\n```\n##\n```", "4:1", "part two pictures");
    QUIETLY("// Parts\nL:\n#.\n// the foot\n##", "L=#./##");
    REFUSED("#.\n##\n-\n##", "3:1", "ruled line");
    REFUSED_WITH(WALLS, "A\n#.\n##\nB\n##", "4:1", "among the rows");
    READS_WITH(WALLS, "A\n#.\n##", "#./##");
    REFUSED("bar ###\n\nI:\n##", "1:1", "hold a row");
    REFUSED("bar = 1x3\nI: ##", "1:1", "could be a piece");
    REFUSED("bar: 1,3\nI: ##", "1:1", "could be a piece");
    REFUSED("bar: 1 by 3\nI: ##", "1:1", "could be a piece");
    QUIETLY("Pentominoes 6x10\n\nI: ##", "I=##");
    REFUSED_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS), "1 1 10\n1 10 10", "1:2", "--spaces");
    READS_WITH(WITH(.split = GRIDFIT_SPLIT_LETTERS, .spaces = GRIDFIT_SPACES_EMPTY), "11 2\n1 22",
               "1=##/#. 2=.#/##");
    REFUSED("[T]\n###\n.#.", "1:1", "name or a matrix");
    REFUSED("P1\n2 1\n1 0\n1 1", "4:1", "more pixels");
    REFUSED("P4\n8 1\nxP4\n8 1\ny", "3:2", "second image");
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
    REFUSED("###\n---\n###", "2:1", "rule");
    REFUSED("###\n===\n###", "2:1", "rule");
    QUIETLY("-----\nelbow\nXX\n-----\npole\nXXXX\n", "elbow=## pole=####");
    QUIETLY("a: ##\n-----\nb: 1x3\n-----", "a=## b=###");
    READS_WITH(WITH(.filled = "x"), "a x2: X\n-----\nb: 1x3", "a*2=# b=###");
    QUIETLY("a: #.\n   ##\n-----\nb: #", "a=#./## b=#");
    REFUSED("#####\n\n=====\n\n##", "3:1", "rule");
    QUIETLY("o-\noo\n--------\n-o\noo", "#./## .#/##");
    REFUSED("Pieces:\n##\n\n#", "3:1", "blank line");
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
    QUIETLY("beam x2-3 x1: #\n\"k value=1\" x2: #", "beam x2-3=# k value=1*2=#");
    QUIETLY("a count=3: #", "a*3=#");
    READS("a x2 colour=red value=1: #\nb colour=red: #", "a*2$1=# b colour=red=#");
    assert_string_equal(last_notices(),
                        "1:6: this key has no effect: only value= and orient= are known\n");
    REFUSED("a rotate=no: #", "1:3", "rule for turning");
    REFUSED("a amount=3: #", "1:3", "copies");
    QUIETLY("a value=4 x2: #\nb value=5 x1: #", "a*2$4=# b$5=#");
    REFUSED("a value = 4: #", "1:1", "no spaces");
    REFUSED("a x 3: #", "1:1", "count");
    REFUSED("3x a: #", "1:1", "count");
    REFUSED("a*3: #", "1:1", "count");
    REFUSED("a (3 copies): #", "1:1", "count");
    QUIETLY("a x 3 x1: #\nX 1: ##\nbox 3: ##", "a x 3=# X 1=## box 3=##");
    REFUSED("Test value=high\n#", "1:6", "whole number");
    REFUSED("corner: 3\n#.\n##", "1:1", "xCOUNT");
    REFUSED("corner\nx3\n#.\n##", "2:1", "xCOUNT");
    REFUSED("corner x3\nL:\n##", "1:1", "no picture");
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
    REFUSED("door: 5x4\n##", "1:1", "not the size");
    REFUSED("board: 6x10\nL: #./##", "1:1", "x1");
    QUIETLY("board x1: 1x2\nL: #./##", "board=## L=#./##");
    QUIETLY("board: 1x2", "board=##");
    REFUSED("door: 5x4 cm\nlid: 1x1", "1:1", "whole cells");
    REFUSED("a: 0x3", "1:4", "at least one row");
    REFUSED("a: 2000000x3", "1:4", "limit");
    REFUSED("a x2: 1x3 x2", "1:10", "nothing after");
}

TEST(cut_lists) {
    REFUSED("name,width,height\nstock,9,9\ndoor,2,1", "2:1", "board or a piece");
    REFUSED("[{\"shape\":[[1]],\"max_count\":3}]", "1:18", "copies");
    REFUSED("[{\"shape\":[[1]],\"number\":3}]", "1:18", "copies");
    QUIETLY("[{\"name\":\"a\",\"shape\":[[1]],\"cell_count\":1}]", "a=#");
    QUIETLY("width,height,count\n3,1,2\n1,2,", "*2### #/#");
    QUIETLY("\xEF\xBB\xBFKitchen;;\r\n;;\r\nQTY;Height (cm);Width (cm);Name;\r\n0-2;1;2;\"6\"\" "
            "a;b\";\r\n;;;\r\n",
            "6\" a;b*0-2=##");
    QUIETLY("name\twidth\theight\tvalue\torient\n\"a\nb\"\t2.0\t1\t9\tfixed", "a b$9@1=##");
    QUIETLY("| width | height |\n|---|---|\n| 2 | 1 |", "##");
    QUIETLY("width height\n2 1", "##");
    QUIETLY("Its width and height\n##", "Its width and height=##");
    QUIETLY("width,height,wood\n2,1,oak", "##");
    QUIETLY("Part name;Length [mm];Width [mm];Thickness;Qty.\na;1;2;18;3", "a*3=##");
    QUIETLY("No.,part_length,part_height\n1,2,1", "##");
    QUIETLY("w h\n2 1", "##");
    QUIETLY("Width in mm,Length in mm,Qty\n2E+00,1.000000e+00,3E+00", "*3##");
    REFUSED("w,h\n25E-01,1", "2:1", "whole number of cells");
    REFUSED("length,width,height\n1,2,3", "1:1", "a side");
    REFUSED("w,h,depth\n1,2,3", "1:5", "a side");
    REFUSED("w,h,Anzahl\n1,2,3", "1:5", "copies");
    REFUSED("w,h,No. of parts\n1,2,3", "1:5", "copies");
    REFUSED("w,h,Can rotate\n1,2,no", "1:5", "turning");
    REFUSED("w (cm),h (mm)\n1,2", "1:8", "units");
    REFUSED("5,3,2\n8,4,1", "1:1", "width,height");
    REFUSED("name,rows,cols\na,2,3\nb,4,1", "2:3", "width,height");
    REFUSED("2x3\n4x1", "2:2", "ROWSxCOLS");
    REFUSED("name,width,height\n!top,3,1\nside,2,1", "2:1", "could be a piece");
    REFUSED("width,height\n2.5,1", "2:1", "whole number of cells");
    QUIETLY("name,width,height\ntop,2,1\nTotal,2,1", "top=##");
    QUIETLY("name,w,h,qty\na,2,1,2\nb,1,1,1\n,3,2,3", "a*2=## b=#");
    REFUSED("name,width,height\ntop,2,1\nTotal,5,3", "3:1", "not the total");
    QUIETLY("width,height,qty\n2,1,1\n,SUM,1", "##");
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
    REFUSED("[{\"name\":\"a\",\"m\":[[1]]},\n{\"name\":\"b\",\"m\":\"##\"}]", "2:1",
            "a width and a height");
    QUIETLY("{\"bin\":{\"w\":9,\"h\":9},\"items\":[{\"name\":\"a\",\"w\":2,\"h\":1,\"qty\":2}]}",
            "a*2=##");
    QUIETLY("{\"a\":{\"width\":2,\"height\":1},\"b\":{\"m\":[[1]],\"color\":\"#000\"}}",
            "a=## b=#");
    QUIETLY("{\"view\":{\"width\":80,\"height\":60},\"pieces\":[[[1]],[[1,1]]]}", "pieces=# ##");
    QUIETLY(
        "{\"orient\":\"fixed\",\"all\":[{\"m\":[[1]],\"orient\":\"all\"},{\"m\":[[1]],\"n\":1}]}",
        "@FF# @1#");
    REFUSED("{\"m\":[[1]],\"canRotate\":false}", "1:13", "turning");
    REFUSED("{\"m\":[[1]],\"amount\":3}", "1:13", "copies");
    REFUSED("{\"name\":\"a\",\"m\":[[1]],\"n\":[[1]]}", "1:1", "several matrices");
    REFUSED("{\"m\":[[1]],\"value\":1.5}", "1:20", "whole number");
    REFUSED("{\"m\":[[1]],\"copies\":[0,2]}", "1:21", "one number");
    REFUSED("{\"n\":1,\"m\":[\"XO\"]}", "1:15", "--filled");
}

TEST(records_that_are_no_plain_rectangles) {
    REFUSED("[{\"w\":2,\"h\":2,\"shape\":[1,0,1,1]}]", "1:16", "cells of the piece");
    REFUSED("[{\"w\":2,\"h\":2,\"cells\":[{\"row\":0,\"col\":0}]}]", "1:16", "cells of the piece");
    REFUSED("w,h,Shape\n2,2,#./##", "1:5", "cells of the piece");
    QUIETLY("w,h,Shape\n2,1,rectangle", "##");
    REFUSED("Length,Width,Qty,Enabled\n1,2,1,true\n1,3,1,false", "1:18", "count of 0");
    QUIETLY("Length,Width,Qty,Enabled\n1,2,1,true\n1,3,0,true", "## *0###");
    REFUSED("w,h,No.\n2,1,4", "1:5", "copies");
    REFUSED("{\"m\":[[1]],\"allow_rotation\":0}", "1:13", "turning");
    QUIETLY("{\"m\":[[1]],\"rotation\":0}", "#");
}

TEST(the_board_among_the_pieces) {
    REFUSED("{\"board\":[\"###\"],\"L\":[\"##\"]}", "1:3", "could be the board");
    QUIETLY("{\"board\":[\"###\"]}", "board=###");
    QUIETLY("[{\"name\":\"board\",\"m\":[[1]]},{\"name\":\"L\",\"m\":[[1]]}]", "board=# L=#");
    REFUSED("{\"Objects\":[{\"w\":9,\"h\":9}],\"Items\":[{\"w\":2,\"h\":1}]}", "1:3",
            "call it bins");
    QUIETLY("{\"bins\":[{\"w\":9,\"h\":9}],\"Items\":[{\"w\":2,\"h\":1}]}", "Items=##");
    QUIETLY("{\"axes\":[{\"w\":1,\"h\":1}],\"bows\":[{\"w\":2,\"h\":1}]}", "axes=# bows=##");
}

TEST(rows_that_look_like_titles_and_comments) {
    expect_message(read_board("S..G\n....\n.##.", NULL), "1:4", "--board-filled");
    BOARD(WALLS, "S..G\n....\n.##.", "..../..../.##.");
    BOARD(WALLS, "Level 1\n#.....#", "#.....#");
    NO_BOARD(NULL, "S  G\n####", "1", "--board-filled");
    BOARD(WALLS, "#####\n# SE \n# ab \n#####", "#####/#..../#..../#####");
    NO_BOARD(NULL, "#####\n# SE \n#####", "2", "--board-filled");
    BOARD(WALLS, "# my map\n#......#", "#......#");
    READS_WITH(WITH(.filled = "!"), "!!\n!.\n! a remark", "##/#.");
    QUIETLY(".!.\n!!!", ".#./###");
    REFUSED_WITH(WALLS, "##\nthe end", "2:1", "among the rows");
    REFUSED_WITH(WALLS, "##\n#.\n12", "3:1", "among the rows");
    BOARD(WALLS, "#,.#\n./\"#\n#.#:\n//.#", "#..#/...#/#.#./...#");
    BOARD(WALLS, "(..#\n.##.", "...#/.##.");
    BOARD(WALLS, "2 3\n#/.\n..#", "#../..#");
    BOARD(NULL, "#.\n.#\nAuthor: Kim\n\nTitle: Two", "#./.#");
    NO_BOARD(WALLS, "A..#\nB.#.\nC...", "1", "numbered");
    NO_BOARD(NULL, "..# 2\n.#. 1", "1", "numbered");
    BOARD(WITH(.filled = "T"), "ggwT\nwwgg", "...#/....");
    BOARD(WITH(.filled = "@"), "type octile\nheight 1\nwidth 3\nmap\n@.T", "#..");
    BOARD(NULL, "WIDTH 3\nname cave\n#..", "#..");
}

TEST(tables_with_labels_and_numbers) {
    BOARD(NULL, ",0,1,2\n0,0,0,1\n1,0,1,0", "..#/.#.");
    BOARD(WITH(.filled = "1"), ";0;1\n0;0;1\n1;1;0\n2;0;0", ".#/#./..");
    BOARD(NULL, "   0  1\n0  1  0\n1  0  0\n2  0  1", "#./../.#");
    BOARD(NULL, "0,1,2\n0,0,1", "..#");
    REFUSED(",V1,V2,V3\n,1,0,0\n2,1,1,1", "1:1", "no index");
    NO_BOARD(NULL, ",0,1,2\n0,0,0,0\n\n1,0,1,0", "1", "no index");
    NO_BOARD(NULL, ",0.0,1.0,2.0\n0.0,0.0,1.0,0.0", "1", "no index");
    BOARD(NULL, "row A B\n1 0 1\n2 1 0", ".#/#.");
    NO_BOARD(NULL, "100,,\n010,,", "1", "more than one symbol");
    REFUSED("TRUE,TRUE,FALSE\nNAME\nTRUE,TRUE,TRUE", "2:1", "more than one symbol");
    QUIETLY("\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",1,1", "#./##");
    QUIETLY(",a,b\n0,True,False\n1,True,True", "#./##");
    QUIETLY("\"V1\" \"V2\"\n\"1\" 1 0\n\"2\" 1 1", "#./##");
    READS("row,a,b\ntop,1,0\nlow,1,1", "#./##");
    QUIETLY(",1,1\n1,1,\n1,,", ".##/##./#..");
    QUIETLY("Piece A\n0 1 1\n1 1 0", "Piece A=.##/##.");
    QUIETLY(",0,1\n0,1,0\n1,1,1", "#./##");
    BOARD(NULL, "-1,4,27,\n-1,-1,3", ".##/..#");
    NO_BOARD(NULL, "-1,0,27\n-1,-1,3", "1", "--filled");
    BOARD(WITH(.filled = "27 -1"), "-1,0,27\n-1,-1,3", "#.#/##.");
    NO_BOARD(NULL, "1,-9999\n12,1", "1", "--filled");
    BOARD(NULL, "0,NA\n1,0", ".#/#.");
    BOARD(WITH(.region = 1), "1,NA\n1,0", ".#/.#");
    NO_BOARD(NULL, "NA,1\n1,NA", "2", "write 0");
    READS_WITH(WITH(.invert = 1), "0,NA,0\n1,0,1", "#.#/.#.");
    BOARD(NULL, "ncols 3\nnrows 1\n0 -9999 2.5", ".##");
    QUIETLY("ncols 3\nnrows 1\n1 -9999\n1", "#.#");
    BOARD(NULL, "5,7\n0,9", "##/.#");
    BOARD(NULL, "7E+00,0E+00,2.7E+01\n0E+00,7E+00,0E+00", "#.#/.#.");
    BOARD(NULL, ",0,5\n0,3,0\n7,0,0", "..#/.#./#..");
    NO_BOARD(NULL, "Level 1,,\n,,\n0,0,1\n1,0,0", "2", "spacer");
    NO_BOARD(NULL, "0,0,5\n7,0,0\n,,", "3", "spacer");
    NO_BOARD(NULL, "P2 4 3 255 0 0 0 0 0 254 254 205 0 254 254 254", "1", "--threshold 206");
    BOARD(WITH(.filled = "x1"), "row: 1x1", "###");
    REFUSED("012\n030", "1:3", "--filled");
}

TEST(other_formats_and_encodings) {
    REFUSED_WITH(WITH(.filled = "o"), "#N Glider\nx = 3, y = 3\n2o$obo$bo!", "3:1", "RLE");
    REFUSED("0:\n##\n\n4x5: 1 1", "4:1", "not supported");
    REFUSED("#\n#\xB7", "2:2", "--encoding");
    REFUSED("0:\n##\n\n4x4: 1", "4:1", "not supported");
    READS("P2\n10\n1\n1\n0 0 0 0 0 1 1 1 1 0\n", "#####....#");
    READS("P5\n1 1\n100\n0", "#");
    READS("P5\n1\n1\n1\n1\n1\n", "P5=#/#/#/#/#");
    READS("P4\n11\n1\n1\n", "P4=##/#./#.");
}

TEST(near_misses_are_read_or_refused) {
    REFUSED("b: 6.5x2\n\nc: 1x1", "1:1", "whole cells");
    REFUSED("a: ## (domino)\nb: #", "1:1", "hold a row");
    REFUSED("a: XO\nb: #", "1:1", "hold a row");
    REFUSED("L:\ncount: 4\n##", "2:1", "no effect");
    QUIETLY("##\n- - - -\n#", "## #");
    QUIETLY("1,1\n---\n1,0", "## #");
    QUIETLY("[{\"name\":\"a\",\"copies\":3,\"shape\":{\"w\":1,\"cells\":[[1]]}},{\"name\":\"b\","
            "\"shapes\":[[[1]]]}]",
            "a*3=# b=#");
    QUIETLY("{\"L\":{\"shape\":[[1]],\"pivot\":[1,1]},\"I\":{\"shape\":[[1,1]]}}", "L=# I=##");
    REFUSED("{\"L\":[\"#\"],\"I\":\"###\"}", "1:13", "list of rows");
    QUIETLY(",A,B,C\n0,1,1,\n1,,1,1", "##./.##");
    BOARD(WITH(.filled = "1"), ",A,B\n0,0,1\n1,0,0", ".#/..");
    BOARD(NULL, "y,0,1,2\n0,0,1,0\n1,0,0,0", ".#./...");
    BOARD(NULL, ",A,B,C\n1,,x,\n2,,,\n3,x,,", ".#./.../#..");
    BOARD(NULL, "0 10 0\n0 0 10", ".#./..#");
    NO_BOARD(NULL, "1,2\n0,3", "1", "--size-line");
    BOARD(WITH(.size_line = GRIDFIT_SIZE_LINE_NO), "1,2\n0,3", "##/.#");
    BOARD(WITH(.size_line = GRIDFIT_SIZE_LINE_YES), "1,2\n0,3", ".#");
    BOARD(NULL, "name my map\nscale 0.5\n.#.......", ".#.......");
    NO_BOARD(NULL, "height 3\n.@\n..", "1", "not the size");
    BOARD(WALLS, "; 1\n####\n#@.#", "####/#..#");
    NO_BOARD(WALLS, "1 .#\n2 ..", "1", "numbered");
    REFUSED_WITH(WALLS, "##\n*****\n##", "2:1", "rule");
}

TEST(forms_are_told) {
    uint32_t forms = 0;
    READS_WITH(WITH(.forms = &forms), "##", "##");
    assert_int_equal(forms, GRIDFIT_FORM_PICTURE);
    READS_WITH(WITH(.forms = &forms), "a: 1x1", "a=#");
    assert_int_equal(forms, GRIDFIT_FORM_PICTURE | GRIDFIT_FORM_SIZES);
}

RUN_TESTS(cmocka_unit_test(pieces_on_their_name_lines),
          cmocka_unit_test(a_name_in_quotes_may_hold_anything),
          cmocka_unit_test(lines_as_wide_as_a_board_are_not_taken_for_rows),
          cmocka_unit_test(tables_of_data_are_not_taken_for_tiles),
          cmocka_unit_test(no_count_or_rule_is_passed_over),
          cmocka_unit_test(no_piece_is_lost_or_invented), cmocka_unit_test(rules_between_pieces),
          cmocka_unit_test(a_count_of_sized_pieces),
          cmocka_unit_test(copies_values_and_orientations), cmocka_unit_test(rectangles_by_size),
          cmocka_unit_test(cut_lists), cmocka_unit_test(records),
          cmocka_unit_test(records_that_are_no_plain_rectangles),
          cmocka_unit_test(the_board_among_the_pieces),
          cmocka_unit_test(rows_that_look_like_titles_and_comments),
          cmocka_unit_test(tables_with_labels_and_numbers),
          cmocka_unit_test(other_formats_and_encodings),
          cmocka_unit_test(near_misses_are_read_or_refused), cmocka_unit_test(forms_are_told))
