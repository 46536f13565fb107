// Shapes, boards, views and pieces as C++ values, and reading them.
#include <cmath>

#include "cpp/test.hpp"

using namespace gridfit;

TEST(shapes_are_made_and_asked) {
    const Shape ell = Shape::from_cells({{5, 7}, {6, 7}, {7, 7}, {7, 8}});
    EXPECT(ell == art("#./#./##") && ell == Shape::from_view({{1, 0}, {1, 0}, {1, 1}}));
    EXPECT(ell.rows() == 3 && ell.cols() == 2 && ell.area() == 4 && ell.trim() == Cell{5, 7});
    EXPECT(ell.filled(2, 1) && !ell.filled(1, 1) && ell.size(turn_90).cols == 3);
    EXPECT(ell.text() == "#.\n#.\n##\n" && ell.mask(turn_90) == Bytes{{1, 1, 1}, {1, 0, 0}});
    EXPECT(art("##").cells({3, 4, turn_90}) == std::vector<Cell>{{3, 4}, {4, 4}});
    EXPECT(art("##").distinct(all_orientations) == (only(turn_0) | only(turn_90)));
    const Point tip = ell.to_board({1, 0, flip_0}, {0, 0});
    EXPECT(tip.row == 2 && tip.col == 4 && ell.from_board({1, 0, flip_0}, tip).col == 0);
    THROWS(GRIDFIT_ERROR_EMPTY, Shape::from_cells({}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, ell.oriented(8));
    THROWS(GRIDFIT_ERROR_ARGUMENT, ell.canonical(only(40)));
}

TEST(shapes_give_shapes) {
    const Shape ring = art("###/#.#/###"), dot = art("#");
    EXPECT(art("#./##").oriented(flip_0) == art(".#/##") && dot.grown(1) == Shape::rect(3, 3));
    EXPECT(ring.without_holes() == dot.grown(1) && ring.holes() == std::vector<Shape>{dot});
    EXPECT(art("##.#").parts() == std::vector<Shape>{art("##"), dot});
    EXPECT(ring.overlaps(dot) && !ring.overlaps(dot, {1, 1, 0}) &&
           ring.overlap(ring, {0, 1, 0}) == 4);
    EXPECT(ring.united(dot, {1, 1, 0}) == Shape::rect(3, 3));
    EXPECT(ring.intersected(Shape::rect(1, 3), {1, 0, 0}) == art("#.#"));
    EXPECT(ring.subtracted(dot) == art(".##/#.#/###"));
    EXPECT(!ring.intersected(dot, {1, 1, 0}) && !dot.subtracted(dot));
}

TEST(shapes_are_keys) {
    std::map<Shape, int> ordered;
    std::unordered_map<Shape, int> hashed;
    for (const Piece &piece : polyominoes(5, as_given)) {
        ordered[piece.shape.canonical(all_orientations)]++;
        hashed[piece.shape.canonical(rotations)]++;
    }
    EXPECT(ordered.size() == 12 && hashed.size() == 18 && hashed.at(Shape::rect(1, 5)) == 2);
    const Shape low = art("##"), high = art("#/#");
    EXPECT(low < high && high > low && low <= high && high >= low && low != high && !(high < low));
    EXPECT(Shape(low).get() == low.get());
    EXPECT(std::hash<Shape>()(low) != std::hash<Shape>()(high));
}

TEST(a_board_changes_and_its_copy_does_not) {
    Board board = Board::parse("#../...");
    const Board before = board;
    const Shape bar = art("##");
    EXPECT(!board.fits(bar, {}) && !board.place(bar, {0, 2, 0}) && board.place(bar, {1, 1, 0}));
    EXPECT(board.taken() == 3 && board.taken(1, 2) && board.row_taken(1) == 2);
    EXPECT(board.overlap(bar, {1, 0, 0}) == 1 && before.mask() == Bytes{{1, 0, 0}, {0, 0, 0}});
    board.erase(bar, {1, 1, 0});
    board.paint(bar, {0, 2, 0});
    board.remove_row(1);
    board.set(0, 1);
    board.invert();
    std::ostringstream out;
    out << board << bar;
    EXPECT(out.str() == "#.#\n.#.\n##\n");
    board.clear();
    EXPECT(gridfit_board_taken(board.get()) == 0);
    board = before;
    EXPECT(board.text() == Board::from_view(before.mask()).text() && board.get() != before.get());
    THROWS(GRIDFIT_OUT_OF_BOUNDS, board.set(2, 0));
    THROWS(GRIDFIT_ERROR_LIMIT, Board(1 << 20, 1 << 20));
    EXPECT(thrown_by<std::bad_alloc>([] { check(GRIDFIT_ERROR_MEMORY); }));
}

TEST(a_stream_is_read_no_further_than_asked) {
    std::istringstream in("2 3\n1 0 0\n1 1 1\n#.\r\n##\r\n2 3 .#. ...\n1 2 -5 +6 77");
    EXPECT(Shape::read(in) == art("#../###") && Shape::read(in, 2, 2) == art("#./##"));
    const Board board = Board::read(in);
    EXPECT(board.text() == ".#.\n...\n" && board.find(art("##")) == Pose{1, 0, turn_0});
    const Weights weights = Weights::read(in);
    int rest = 0;
    EXPECT(in >> rest && rest == 77);
    EXPECT(window_sums(weights, art("#")) == std::vector<std::vector<int64_t>>{{-5, 6}});
}

TEST(a_bad_stream_throws) {
    const auto complaint = [](const char *text) {
        std::istringstream in(text);
        const auto error = thrown_by<Error>([&] { Shape::read(in); });
        return std::string(error ? error->what() : "");
    };
    for (const char *text :
         {"", "x", "0 1", "1 2 1", "1 2 1 2", "1 2 111", "2 3 11 1111", "1 1 0", "30000 30000 1"}) {
        EXPECT(!complaint(text).empty());
    }
    EXPECT(complaint("1 2 1 x").find("found \"x\"") != std::string::npos);
    std::istringstream in("1 2147483648");
    THROWS(GRIDFIT_ERROR_SYNTAX, Weights::read(in, 1, 2));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Shape::read(in, -1, 2));
}

TEST(views_take_nested_rows_and_arrays) {
    EXPECT(Shape::from_view(std::vector<std::vector<bool>>{{true, false, true}}) == art("#.#"));
    EXPECT(window_sums(Bytes{{255, 255, 1}}, art("##"))[0] == std::vector<int64_t>{510, 256});
    const float array[] = {0.5F, 1, 2, 4};
    EXPECT(View(array, 2, 2).get()->data == array);
    EXPECT(window_sums<double>(View(array, 2, 2), art("##")) ==
           std::vector<std::vector<double>>{{1.5}, {6}});
    const View kept = std::vector<std::vector<long long>>{{INT32_MIN, INT32_MIN}};
    EXPECT(window_sums(kept, art("##"))[0][0] == 2LL * INT32_MIN);
    EXPECT(window_sums(kept, art("#/#")).empty());
    EXPECT(window_sums<double>(kept, art("##"))[0][0] == 2.0 * INT32_MIN);
    THROWS(GRIDFIT_ERROR_ARGUMENT, window_sums(View(array, 2, 2), art("#")));
    THROWS(GRIDFIT_ERROR_LIMIT, View({{1LL << 31}}));
    THROWS(GRIDFIT_ERROR_LIMIT, View({{UINT32_MAX}}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, View({{1, 2}, {3}}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Shape::from_view(Bytes{}));
}

TEST(nan_is_in_no_shape_and_is_never_free) {
    const View cells{{1.0, std::nan(""), 0.0, 2.0}};
    ReadOptions inside;
    inside.region = true;
    EXPECT(Shape::from_view(cells) == art("#..#") && Board::from_view(cells).text() == "##.#\n");
    EXPECT(Board::from_view(cells, inside).text() == ".##.\n");
}

TEST(parsing_keeps_names_and_places) {
    const Pieces pieces = Pieces::parse("bar x3:\n###\n\ndot:\n#\n");
    EXPECT(pieces.size() == 2 && pieces[0].name == "bar" && pieces[1].shape == art("#"));
    EXPECT(pieces[0].least == 3 && pieces[0].most == 3 && Piece(art("#"), unlimited).least == 0);
    const Weights weights = Weights::parse("0.5;NA\n1;2.25\n");
    EXPECT(weights.decimal_places() == 2 && weights.missing() == 1 && weights.is_real());
    const auto error = thrown_by<ParseError>([] { art("##\n#O\n"); });
    EXPECT(error && error->where().line == 2 && std::string(error->what()).rfind("2:2: ", 0) == 0);
    THROWS(GRIDFIT_ERROR_EMPTY, art(".."));
}

TEST(polyominoes_are_visited) {
    std::vector<Shape> kept;
    EXPECT(visit_polyominoes(4, rotations, [&](const Shape &shape) {
        kept.push_back(shape);
        return true;
    }));
    EXPECT(kept.size() == 7 && kept.front() != kept.back() && kept.front().area() == 4);
    EXPECT(!visit_polyominoes(4, rotations, [](const Shape &) { return false; }));
    THROWS(GRIDFIT_ERROR_LIMIT, polyominoes(13));
}

TEST(boards_are_sets) {
    const Board left = Board::parse("##./...");
    const Board right = Board::parse(".##/...");
    EXPECT((left | right) == Board::parse("###/...") && (left & right) == Board::parse(".#./..."));
    EXPECT((left ^ right) == Board::parse("#.#/...") && (left - right) == Board::parse("#../..."));
    EXPECT(~left == Board::parse("..#/###") && left != right && Board(2, 3) != Board(3, 2));
    Board board(2, 3);
    board.assign(left);
    EXPECT(board == left && (board -= left).taken() == 0 && left.taken() == 2);
    THROWS(GRIDFIT_ERROR_ARGUMENT, board |= Board(3, 2));
    THROWS(GRIDFIT_ERROR_ARGUMENT, board.assign(Board(3, 2)));
    std::unordered_map<Board, int> seen{{left, 1}, {right, 2}};
    EXPECT(seen.at(~~right) == 2 && left.hash() != right.hash());
}

TEST(boards_grow_and_fall_into_regions) {
    const Board dot = Board::parse("#../...");
    EXPECT(dot.grow().text() == "##.\n#..\n" && dot.grow(1, true).text() == "##.\n##.\n");
    THROWS(GRIDFIT_ERROR_ARGUMENT, dot.grow(-1));
    const Board board = Board::parse(".#./#..");
    const Regions found = board.regions();
    EXPECT(found.labels == std::vector<std::vector<int32_t>>{{1, 0, 2}, {0, 2, 2}});
    EXPECT(found.areas == std::vector<int64_t>{1, 3});
    EXPECT(board.regions(true).areas == std::vector<int64_t>{4});
}

TEST(a_pose_covers_a_cell_of_the_cover) {
    const Board cover = Board::parse(".../..#");
    FindOptions options;
    options.cover = &cover;
    const Pose only{1, 1, turn_0};
    EXPECT(Board(2, 3).find(art("##"), options) == only);
    EXPECT(Board(2, 3).fit_map(art("##"), options).size() == 1);
    EXPECT(Layout(2, 3).insert({1, art("##")}, options) == only);
    THROWS(GRIDFIT_ERROR_ARGUMENT, Board(3, 3).find(art("##"), options));
}

RUN_TESTS(cmocka_unit_test(boards_are_sets), cmocka_unit_test(boards_grow_and_fall_into_regions),
          cmocka_unit_test(a_pose_covers_a_cell_of_the_cover),
          cmocka_unit_test(shapes_are_made_and_asked), cmocka_unit_test(shapes_give_shapes),
          cmocka_unit_test(shapes_are_keys),
          cmocka_unit_test(a_board_changes_and_its_copy_does_not),
          cmocka_unit_test(a_stream_is_read_no_further_than_asked),
          cmocka_unit_test(a_bad_stream_throws),
          cmocka_unit_test(views_take_nested_rows_and_arrays),
          cmocka_unit_test(nan_is_in_no_shape_and_is_never_free),
          cmocka_unit_test(parsing_keeps_names_and_places),
          cmocka_unit_test(polyominoes_are_visited))
