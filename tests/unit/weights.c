/* The rules for weights in docs/formats.md, one by one. */
#include "support/parsing.h"

static double element(gridfit_view view, int32_t index) {
    return view.type == GRIDFIT_I32 ? ((const int32_t *)view.data)[index]
                                    : ((const double *)view.data)[index];
}

/* The elements as "1 2/3 4", then " e-N" for decimals and " f64" for doubles. */
static const char *read_bytes(const char *text, size_t length, const gridfit_read_options *given) {
    static char result[1024];
    const gridfit_read_options options = keeping_notices(given);
    gridfit_weights *weights = NULL;
    gridfit_error error;
    if (gridfit_weights_parse(text, length, &options, &weights, &error) != GRIDFIT_OK) {
        assert_null(weights);
        return describe_error(&error);
    }
    const gridfit_view view = gridfit_weights_view(weights);
    int at = 0;
    int64_t missing = 0;
    for (int32_t i = 0; i < view.rows * view.cols; i++) {
        const double value = element(view, i);
        at += snprintf(result + at, 32, "%s%.15g", i == 0 ? "" : i % view.cols ? " " : "/", value);
        missing += value != value;
    }
    if (gridfit_weights_decimals(weights) > 0) {
        at += snprintf(result + at, 16, " e-%d", (int)gridfit_weights_decimals(weights));
    }
    snprintf(result + at, 16, "%s", view.type == GRIDFIT_F64 ? " f64" : "");
    assert_string_equal(last_notices(), "");
    assert_int_equal(gridfit_weights_missing(weights), missing);
    gridfit_weights_free(weights);
    return result;
}

/* A text is refused with some advice, and the options that follow it give the right reading. */
#define ADVISED(text, advice, options, expected)                                                   \
    assert_non_null(strstr(read_bytes(text, strlen(text), NULL), advice));                         \
    READS_WITH(options, text, expected)

#define KEEP WITH(.skip_rows = GRIDFIT_SKIP_NONE)

TEST(separators) {
    READS("5,7,9\n4,6,8\n", "5 7 9/4 6 8");
    READS("5\t7\r\n4\t6", "5 7/4 6");
    READS("  5   7\r  4  6  ", "5 7/4 6");
    READS("5,5;7\n4;6", "55 70/40 60 e-1");
    READS("5,5\t7\n4\t6", "55 70/40 60 e-1");
    READS("sep=:\n5:7\n4:6", "5 7/4 6");
    READS(",,\n\"5\", \"7\",\n\n4,6,\n,,", "5 7/4 6");
    READS("| a | b |\n|---|---|\n| 5 | 7 |\n| 4 | 6 |", "5 7/4 6");
    READS("```json\n[[5, 7],\n [4, null]]\n```", "5 7/4 nan f64");
    READS("{\"scores\": [[5,7]]}", "5 7");
    READS("\xFF\xFE"
          "5\0\t\0"
          "7\0",
          "5 7");
    READS("grid = [\n  [5, 7],\n  [4, 6],\n]", "5 7/4 6");
    READS("array([[5, 7],\n       [4, 6]], dtype=int32)", "5 7/4 6");
    READS("5 7 // the top\n4 6", "5 7/4 6");
    READS("5\n7\n4", "5/7/4");
    READS("# 2024\n5 7\n// again\n4 6", "5 7/4 6");
    REFUSED("5,7,9\n4,6\n1,1,1", "2:4", "2 of the table's 3");
    REFUSED("[[5]]\n[[6]]", "2:1", "one matrix");
    REFUSED("{\"a\": [[5]], \"b\": [[6]]}", "1:19", "one matrix");
    REFUSED("[{\"a\": [[5]]}, {\"b\": 6}]", "1:2", "one matrix");
    READS("{\"origin\": [0, 0], \"name\": \"a\", \"z\": [[5, 7]]}", "5 7");
    REFUSED("", "1:1", "no table");
    REFUSED("words only", "1:1", "`words only`");
}

TEST(numbers) {
    READS("+5 -7 −9 007", "5 -7 -9 7");
    READS("0.1 .25 3. 1e2 25E-2", "10 25 300 10000 25 e-2");
    READS("1.500000000000000000e+00 2.000", "15 20 e-1");
    READS("2147483647 -2147483648", "2147483647 -2147483648");
    READS("2147483648 0.5", "21474836480 5 e-1 f64");
    READS("0.1234567890123456789 3", "0.123456789012346 3 f64");
    READS("1e200 -1e-200", "1e+200 -1e-200 f64");
    READS("1e15 0.01", "1e+15 0.01 f64");
    REFUSED("5 1e999", "1:3", "limit");
    REFUSED("5,7\n4,inf", "2:3", "`inf`");
    REFUSED("5,7\n4,(6)", "2:3", "minus sign");
    REFUSED("5,7\n4,6%", "2:3", "unit");
    REFUSED("5,7\n4,six", "2:3", "`six`");
    REFUSED("5,7\n4,1.2.3", "2:3", "`1.2.3`");
}

TEST(thousands_marks_need_one_reading) {
    READS("\"1,234.5\",\"2,000\"", "12345 20000 e-1");
    READS("1.234,5;2.000", "12345 20000 e-1");
    READS("1,234,567\t2,000", "1234567 2000");
    READS("1\u00A0234;2'000", "1234 2000");
    READS("1,234;5", "1234 5000 e-3");
    READS("1.234,5", "1234 5000 e-3");
    READS("1.5;2.125", "1500 2125 e-3");
    REFUSED("5,\"1,234\"", "1:4", "--decimal");
    REFUSED("5\t1,234", "1:3", "--decimal");
    ADVISED("5;1.234", "--decimal comma", WITH(.decimal = GRIDFIT_DECIMAL_COMMA), "5 1234");
    REFUSED("1.5;2,5", "1:5", "decimal comma");
    REFUSED("1.5;1,234", "1:5", "--decimal");
    READS_WITH(WITH(.decimal = GRIDFIT_DECIMAL_POINT), "5\t1,234", "5 1234");
    READS_WITH(WITH(.decimal = GRIDFIT_DECIMAL_COMMA), "5\t1,234", "5000 1234 e-3");
    REFUSED_WITH(WITH(.decimal = GRIDFIT_DECIMAL_COMMA), "5\t1.5", "1:3", "--decimal");
}

TEST(missing_cells) {
    READS("5,,NA\n0.5,NaN,7", "50 nan nan/5 nan 70 e-1 f64");
    READS("5\t7\t9\n4\t\t", "5 7 9/4 nan nan f64");
    READS("5,,7\n4,6,8", "5 nan 7/4 6 8 f64");
    READS("5\t7\t\n4\t6\t8", "5 7 nan/4 6 8 f64");
    READS("NA,NA\nNA,7", "nan nan/nan 7 f64");
    READS(",5\n,7\n3,9", "nan 5/nan 7/3 9 f64");
}

TEST(headers_and_labels) {
    READS("Scores, final; 2024-25\n\n5 7\n4 6", "5 7/4 6");
    READS("a,b\n5,7\n4,6", "5 7/4 6");
    READS("name;Q1;Q2\nSmith, J;5;7\nLee;4;6", "5 7/4 6");
    READS("north,a,5,7\nsouth,b,4,6", "5 7/4 6");
    READS(",a,b\n10,5,7\n20,4,6", "5 7/4 6");
    READS(",,\n,5,7\n,4,6", "5 7/4 6");
    READS(",0,1\n0,5,7\n1,4,6", "5 7/4 6");
    READS("\"V1\" \"V2\"\n\"1\" 5 7\n\"2\" 4 6", "5 7/4 6");
    REFUSED("Title\n0,1,2\n5,7,9", "2:1", "--skip-rows 0, or drop this header with --skip-rows 2");
    READS_WITH(KEEP, "0,1,2\n5,7,9", "0 1 2/5 7 9");
    REFUSED("0,1\n5,7", "1:1", "header");
    READS("1,2\n4,3\n9,5", "1 2/4 3/9 5");
    REFUSED("1,5\n2,7\n3,9", "1:1", "--skip-cols 0, or drop it with --skip-cols 1");
    READS_WITH(WITH(.skip_cols = GRIDFIT_SKIP_NONE), "1,5\n2,7\n3,9", "1 5/2 7/3 9");
    READS_WITH(WITH(.skip_cols = 1), "1,5\n2,7\n3,9", "5/7/9");
    READS("name,ID,a\nx,17,5\ny,4,7", "5/7");
    READS("id: 7\n5\t7\n8\t6", "5 7/8 6");
    REFUSED("day,a\n1,5\n2,7\n7,1", "2:1", "--skip-cols");
    READS("\"a\",\"b\"\n\"7\",5,7\n\"3\",4,6", "5 7/4 6");
    READS("x\\y,10,20,30\n1,5,7,1\n2,4,6,9", "5 7 1/4 6 9");
    READS("5,7,wet\n4,6,dry", "5 7/4 6");
    READS("a,b,note\n5,7,\n4,6,dry", "5 7/4 6");
    REFUSED("5,7,3%\n4,6,8%", "1:5", "remove this column");
    READS("a,5,7\nTotal,5,7", "5 7");
    READS_WITH(WITH(.skip_rows = 2, .skip_cols = 1), "Year 2024\n9,0,1\n8,5,7", "5 7");
    REFUSED("Year 2024\n5 7\n4 6", "1:1", "--skip-rows");
    REFUSED("a,5\n3,7\nb,9", "1:1", "`a`");
}

TEST(edges_that_look_like_labels) {
    READS("plot,2010,2012,2020\na,1,5,3", "1 5 3");
    READS("2021,2022,Total\n4,7,11", "4 7");
    REFUSED("2000,2010\n1790,2005", "1:1", "header");
    REFUSED("plot,2021\nN,4\nS,3", "1:1", "header");
    REFUSED("plot,30,20,10\na,1,5,3", "1:1", "--skip-rows 1");
    READS("year,a\n2010,5\n2015,7", "5/7");
    READS("2010,2001\n1999,2050", "2010 2001/1999 2050");
    READS(",a,b,c\nx,5,6,7\ny,8,9,3", "5 6 7/8 9 3");
    READS(",0,1,2\n0,5,6,7\n1,8,9,3", "5 6 7/8 9 3");
}

TEST(numbers_along_both_edges) {
    READS("   0  1  2\n0  5  7  2\n1  3  9  4", "5 7 2/3 9 4");
    READS("|   | 0 | 1 |\n|--:|--:|--:|\n| 0 | 5 | 7 |\n| 1 | 3 | 9 |", "5 7/3 9");
    READS(",,0,1\n,0,5,7\n,1,3,9", "5 7/3 9");
    ADVISED("lat/lon,10.5,11\n50,1,2\n50.5,4,5", "--skip-rows 1 --skip-cols 1",
            WITH(.skip_rows = 1, .skip_cols = 1), "1 2/4 5");
    ADVISED(",,0.5,4\n,8,1,2\n,3,4,5", "--skip-rows 1 --skip-cols 2",
            WITH(.skip_rows = 1, .skip_cols = 2), "1 2/4 5");
    ADVISED("name,0.5,1.5\nN,5,1", "--skip-rows 1", WITH(.skip_rows = 1), "5 1");
}

TEST(columns_that_could_be_an_axis) {
    ADVISED("Time (s),a\n0.1,5\n0.2,4\n0.3,9", "--skip-cols 1", WITH(.skip_cols = 1), "5/4/9");
    ADVISED("year,month,a\n2020,1,5\n2020,2,3\n2020,3,8", "--skip-cols 2", WITH(.skip_cols = 2),
            "5/3/8");
    ADVISED("km,a\n1,5\n3,4\n4,9\n8,1\n9,1\n20,2\n25,7\n40,3", "--skip-cols 1",
            WITH(.skip_cols = 1), "5/4/9/1/1/2/7/3");
    ADVISED("| n | a |\n| 1 | 5 |\n| 2 | 4 |\n| 3 | 9 |", "drop it with --skip-cols 2",
            WITH(.skip_cols = 2), "5/4/9");
    READS("Day 1,Day 2\n1,5\n3,4\n4,9", "1 5/3 4/4 9");
    READS("time,cost\n3,5\n9,4\n4,9", "3 5/9 4/4 9");
}

TEST(headings_with_numbers) {
    ADVISED("Year 2024\n5 7\n4 6", "--skip-rows", WITH(.skip_rows = 1), "5 7/4 6");
    ADVISED("2024\n5,7\n4,6", "--skip-rows", WITH(.skip_rows = 1), "5 7/4 6");
    REFUSED("a,b\n5,7\nSource: ONS", "3:1", "start a comment with //");
    REFUSED("%%MatrixMarket matrix coordinate real general\n3 3 1\n1 1 5", "1:1", "Matrix Market");
}

TEST(labels_that_look_like_weights) {
    REFUSED("a,b\n-,-\n4,5", "2:1", "write NA");
    REFUSED("r,a,b\nN,?,1\nS,?,5", "2:3", "write NA");
    READS("a,b,c\n-,kg,-\n4,5,1", "4 5 1");
    READS("r,a,b\n,-,-\nN,4,5", "4 5");
    REFUSED("$90,$80\n3,5", "1:1", "--skip-rows 1");
    REFUSED("12 kg,40 kg,9 kg\n3,5,1", "1:1", "plain number");
    READS("10m,20m,30m\n3,5,1", "3 5 1");
    READS(",5%,9%\na,3,5", "3 5");
    REFUSED("#DIV/0!,#DIV/0!\n3,5", "1:1", "plain number");
    REFUSED("[[Infinity,Infinity],[3,5]]", "1:3", "plain number");
    READS("[[\"May\",\"June\"],[3,5]]", "3 5");
    REFUSED("(12) (5)\n3 5", "1:1", "plain number");
    REFUSED("-inf,3,1\ninf,3,4", "1:1", "--skip-cols 1");
    REFUSED("12%,5,7\n3%,4,7", "1:1", "--skip-cols 1");
    REFUSED("dogs,5,7\n# of cats,30,4", "2:1", "--skip-rows 0");
    READS_WITH(KEEP, "dogs,5,7\n# of cats,30,4", "5 7/30 4");
    READS("Yield (2024)\n5 7", "5 7");
    READS("2024-01-05,5,7\n2024-01-06,4,7", "5 7/4 7");
    READS_WITH(WITH(.skip_cols = 1), "12%,5,7\n3%,4,7", "5 7/4 7");
}

TEST(size_lines) {
    READS("2 3\n1 2 3\n4 5 6", "1 2 3/4 5 6");
    READS("Title\n1 3\n5,7,9", "5 7 9");
    REFUSED("2 2\n5 7\n4 6", "1:1", "--size-line no");
    READS_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_NO), "2 2\n5 7\n4 6", "2 2/5 7/4 6");
    READS_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_YES), "2 2\n5 7\n4 6", "5 7/4 6");
    REFUSED("2,2\n5,7\n4,6", "1:1", "--size-line yes");
    READS_WITH(KEEP, "2\t2\n5\t7\n4\t6", "2 2/5 7/4 6");
    READS_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_YES), "2;2\n5;7\n4;6", "5 7/4 6");
    READS("3 2\n5 7\n4 6", "3 2/5 7/4 6");
    REFUSED("3 3\n5 7 9\n4 6 8", "1:1", "is 2x3");
    REFUSED_WITH(WITH(.size_line = GRIDFIT_SIZE_LINE_YES), "5 7 9", "1:1", "expected a size");
}

TEST(quotes_come_first) {
    READS("plot,a,b\r\n\"north // upper\",100,200\r\n\"south\r\nfield\",3,4", "100 200/3 4");
    READS("\"// a\",5,7\n\"6\"\" \"\"\n\"\"\",4,6", "5 7/4 6");
    READS("6\" nails,5,7\n4\" nails,4,6", "5 7/4 6");
    REFUSED("north // upper,9,2\nsouth,3,4", "1:1", "in quotes");
}

TEST(rows_with_no_weight) {
    REFUSED("9,1\n,\n8,2", "2:1", "NA");
    READS_WITH(KEEP, "9,1\n,\n8,2\n,", "9 1/nan nan/8 2 f64");
    REFUSED("9\t1\n\t\n8\t2", "2:1", "NA");
    REFUSED("9\n\n8", "2:1", "NA");
    REFUSED("[[9,1],[],[8,2]]", "1:9", "NA");
    REFUSED("[[\"\",\"\"],[8,2]]", "1:3", "NA");
    READS("plot,a,b\nnorth,,\nsouth,3,4", "nan nan/3 4 f64");
    READS("9,1\n\n8,2\n,", "9 1/8 2");
}

TEST(edges_that_run_like_an_axis) {
    const gridfit_read_options *const top = WITH(.skip_rows = 1);
    const gridfit_read_options *const side = WITH(.skip_cols = 1);
    ADVISED("a,201912,202001\nN,5,2\nS,3,7", "--skip-rows 1", top, "5 2/3 7");
    ADVISED("Product,7,3\nN,5,2\nS,3,7", "--skip-rows 1", top, "5 2/3 7");
    ADVISED("a,1,2,4,8,16,32\nN,5,2,7,1,0,3", "--skip-rows 1", top, "5 2 7 1 0 3");
    ADVISED("2024,,\n5,2,7\n3,7,1", "--skip-rows 1", top, "5 2 7/3 7 1");
    ADVISED(",2020,,2021\n,1,2,1\nN,5,2,7\nS,3,7,1", "--skip-rows 2", WITH(.skip_rows = 2),
            "5 2 7/3 7 1");
    ADVISED("a,b\n-0.5,5\n0,2\n0.5,7\n1,3", "--skip-cols 1", side, "5/2/7/3");
    ADVISED("a,b,c\n1700000000,5,2\n1700000061,3,7", "--skip-cols 1", side, "5 2/3 7");
    ADVISED("a,b,c\n06075,5,2\n01003,3,7", "--skip-cols 1", side, "5 2/3 7");
    ADVISED("Age,b\n18,5\n25,2\n40,7", "--skip-cols 1", side, "5/2/7");
    ADVISED("a,b,id\n5,2,1\n3,7,2", "rename", WITH(.skip_cols = GRIDFIT_SKIP_NONE), "5 2 1/3 7 2");
    READS("Jahr;Jan;Feb\n1881;5;2\n1882;3;7", "5 2/3 7");
    READS("date,a,b\n20200101,5,2\n20200102,3,7", "5 2/3 7");
    READS("id,name,a,b\n17,x,5,2\n4,y,3,7", "5 2/3 7");
    READS("[[\"\",2020,2021],[\"x\",5,2],[\"y\",3,7]]", "5 2/3 7");
    READS("08 02 22\n49 49 99\n81 49 31", "8 2 22/49 49 99/81 49 31");
    READS("1000000,2000000\n3,4", "1000000 2000000/3 4");
    READS("a,b\n1.5,5\n2.5,2\n3.5,7", "15 50/25 20/35 70 e-1");
    REFUSED("Table 1\n1 3\n2 9", "1:1", "--skip-rows");
    REFUSED("country,year,value\nA,2000,5\nA,2001,7\nB,2000,1", "2:1", "pivot");
}

TEST(totals_that_are_not_last) {
    ADVISED(",a,b\nWorld,13,8\nx,1,2\ny,3,5\nz,9,1", "--skip-rows 0", KEEP, "13 8/1 2/3 5/9 1");
    ADVISED("p,Alle,a,b\nx,12,5,7\ny,11,4,7\nz,2,1,1", "--skip-cols 1", WITH(.skip_cols = 1),
            "12 5 7/11 4 7/2 1 1");
    REFUSED(",a,b\nx,1,2\ny,3,5\nNorth total,4,7\nw,1,1", "4:1", "not the last");
    REFUSED(",a,b,Mean,Rank\nx,1,3,2,2\ny,3,5,4,1", "1:6", "not the last");
    READS(",a,b\nTotal sales,1,2\nTotal costs,3,5\nSD,9,9", "1 2/3 5/9 9");
}

TEST(totals) {
    READS("p,a,b,Sum\nx,5,7,12\ny,4,6,10\nGrand total,9,13,22", "5 7/4 6");
    READS("year,a\n2020,5\n2021,7\nTotal,12", "5/7");
    READS("x,0.33,2\ny,0.33,NA\nTotal,0.67,2", "33 200/33 nan e-2 f64");
    READS("x,2000000000\ny,2000000000\nTotal,4000000000", "2000000000/2000000000");
    READS_WITH(WITH(.skip_rows = 1), "a,b,Total\n5,7,12", "5 7");
    REFUSED("x,5,7\ny,4,6\nTotal,9,14", "3:1", "not the sum");
    REFUSED("a,b,Mean\n5,7,6", "1:5", "not the sum");
    REFUSED("x,5,7\nSubtotal,5,7\ny,4,6", "2:1", "not the last");
    REFUSED("x,5,7\ny,4,6\nSumme,9,13", "3:1", "--skip-rows 0");
    READS_WITH(KEEP, "x,5,7\ny,4,6\nSumme,9,13", "5 7/4 6/9 13");
    ADVISED("p,a,b,Summe\nx,5,7,12\ny,4,6,10\nz,1,1,2", "--skip-cols 1", WITH(.skip_cols = 1),
            "5 7 12/4 6 10/1 1 2");
    READS("p,a,b,All\nx,5,7,12\ny,4,6,10\nAll,9,13,22", "5 7/4 6");
    REFUSED("x,5,7\ny,4,6\nAverage:,4.5,6.5", "3:1", "not the sum");
    REFUSED("x,5,7\ny,4,6\nStd dev,0.5,0.5", "3:1", "not the sum");
    REFUSED("x,5,7\ny,4,6\nMax,5,7", "3:1", "not the sum");
    REFUSED("a,b,Max\n5,7,7\n4,1,4", "1:5", "not the sum");
    READS("min,max\n5,7\n1,4", "5 7/1 4");
    READS("zip,a,b\n94110,5,7\n10001,4,1", "5 7/4 1");
    REFUSED("1*,2*\n5,7\n4,1", "1:1", "label or a weight");
}

TEST(long_tables) {
    REFUSED("row,col,w\n0,0,5\n3,1,7", "2:1", "pivot");
    REFUSED("plot,month,w\nN,May,5\nN,June,7\nS,May,4\nS,June,6", "2:1", "pivot");
    REFUSED("0 0 5\n1 0 7\n2 0 1\n0 1 4\n1 1 6\n2 1 3", "1:1", "pivot");
    REFUSED(",Var1,Var2,w\n1,1,1,5\n2,2,1,6\n3,1,2,7\n4,2,2,8", "2:1", "pivot");
    READS("plot,month,w\nN,May,5\nN,June,7\nS,July,4", "5/7/4");
}

TEST(esri_grids) {
    READS("ncols 3\nnrows 2\n1 2\n3 4 -9999\n6", "1 2 3/4 nan 6 f64");
    READS("ncols 2.0\nnrows 1\nNODATA_value nan\n-nan -9999", "nan -9999 f64");
    REFUSED("ncols 2\nnrows 1\nNODATA_value -inf\n1 inf", "4:3", "`inf`");
    READS("ncols 2\nnrows 2\nxllcorner 1.5\nyllcorner 2\ncellsize 30\nNODATA_value -9999\n5 "
          "-9999.0\n9999 6",
          "5 nan/9999 6 f64");
    READS("Heights\r\nNROWS\t1\r\n\r\nNCOLS\t2\r\n 1 2\r\n", "1 2");
    READS("ncols 2\nnrows 1\nnodata_value -3.4028234663852886e+38\n-3.402823e+38 0.5",
          "nan 5 e-1 f64");
    READS_WITH(WITH(.skip_rows = 3), "ncols 2\nnrows 1\nNODATA_value 0\n0 7", "nan 7 f64");
    REFUSED("ncols 2\nnrows 2\n5 7", "3:1", "2 rows of 2");
}

TEST(images) {
    READS("P2 2 2 999 0 999 5 7", "0 999/5 7");
    READS("P5 2 1 65535\n\x01\x02\xFF\xFF", "258 65535");
    REFUSED("P3 1 1 9 1 2 3", "1:1", "grey");
    REFUSED("P5 30000 30000 255\n", "1:4", "cut short");
}

static gridfit_status parse_wide_text(const gridfit_allocator *allocator) {
    gridfit_weights *weights = NULL;
    const gridfit_status status =
        gridfit_weights_parse("\xFF\xFE\x35\0", 4, WITH(.allocator = allocator), &weights, NULL);
    gridfit_weights_free(weights);
    return status;
}

TEST(failures) {
    fail_each_allocation(parse_wide_text);
    assert_int_equal(gridfit_weights_parse("5", 1, NULL, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_null(gridfit_weights_view(NULL).data);
    assert_int_equal(gridfit_weights_decimals(NULL) + gridfit_weights_missing(NULL), 0);
}

RUN_TESTS(cmocka_unit_test(separators), cmocka_unit_test(numbers),
          cmocka_unit_test(thousands_marks_need_one_reading), cmocka_unit_test(missing_cells),
          cmocka_unit_test(headers_and_labels), cmocka_unit_test(edges_that_look_like_labels),
          cmocka_unit_test(numbers_along_both_edges),
          cmocka_unit_test(columns_that_could_be_an_axis), cmocka_unit_test(headings_with_numbers),
          cmocka_unit_test(labels_that_look_like_weights), cmocka_unit_test(size_lines),
          cmocka_unit_test(quotes_come_first), cmocka_unit_test(rows_with_no_weight),
          cmocka_unit_test(edges_that_run_like_an_axis), cmocka_unit_test(totals_that_are_not_last),
          cmocka_unit_test(totals), cmocka_unit_test(long_tables), cmocka_unit_test(esri_grids),
          cmocka_unit_test(images), cmocka_unit_test(failures))
