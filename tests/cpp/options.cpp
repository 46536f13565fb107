// Each option reaches the library. This is C++20, for its designated initializers.
#include <ranges>

#include "cpp/test.hpp"

using namespace gridfit;

static_assert(std::ranges::input_range<Map> && std::ranges::sized_range<Map>);
static_assert(std::totally_ordered<Shape> && std::copyable<Board> && std::copyable<Layout>);
static_assert(std::is_nothrow_move_constructible_v<Board>);

TEST(find_options) {
    Board board = Board::parse("#..../...../.....");
    const Shape dot = art("#");
    EXPECT(board.find(dot, {.allow = only(flip_90)}) == Pose{0, 1, flip_90});
    EXPECT(board.find(dot, {.order = Order::cols}) == Pose{1, 0, 0});
    EXPECT(board.find(dot, {.corner = Corner::bottom_right}) == Pose{2, 4, 0});
    EXPECT(board.find(dot, {.order = Order::nearest, .target = {3, 7}}) == Pose{1, 3, 0});
    EXPECT(Board(1, 3).find(dot, {.order = Order::largest, .weights = View{{1, 5, 2}}}) ==
           Pose{0, 1, 0});
    EXPECT(board.find(dot, {.gap = 2}) == Pose{0, 3, 0} &&
           board.find(dot, {.margin = 1}) == Pose{1, 1, 0});
    EXPECT(board.fit_map(dot, {.align = 2}).size() == 5);
    EXPECT(board.insert(dot, {.within = Rect{2, 1, 1, 1}}) && board.taken(2, 1));
    const Board wide(999, 999);
    EXPECT(wide.find(dot, {.order = Order::random, .seed = 1}) !=
           wide.find(dot, {.order = Order::random, .seed = 2}));
}

TEST(window_and_layout_options) {
    const View weights{{1, 2, 3, 4}};
    const Board blocked = Board::parse("...#");
    const Shape bar = art("##");
    EXPECT(best_windows(weights, bar, 1, {.smallest = true})[0].sum == 3);
    EXPECT(best_windows(weights, bar, 1, {.board = &blocked})[0].sum == 5);
    EXPECT(best_windows(weights, bar, 9, {.disjoint = true}).size() == 2);
    EXPECT(Layout(1, 4, {.blocked = &blocked, .gap = 1}).fit_map({1, bar}).size() == 1);
    EXPECT(Layout(3, 4, {.margin = 1}).insert({.id = 1, .shape = bar}) == Pose{1, 1, 0});
}

TEST(pack_options) {
    const auto box = [](const Pieces &pieces, const PackOptions &options) {
        const Result result = pack(pieces, options);
        return std::to_string(result.rows) + 'x' + std::to_string(result.cols);
    };
    const Pieces six{{Shape::rect(3, 3), 6}};
    EXPECT(box(six, {.rows = 4}) == "4x18" && box(six, {.cols = 7}) == "9x7");
    EXPECT(box(six, {.max_rows = 5}) == "3x18" && box(six, {.max_cols = 8}) == "9x6");
    EXPECT(box(six, {.max_aspect = 1}) == "9x9" && box(six, {.power_of_two = true}) == "8x16");
    EXPECT(box(six, {.cols = 16, .gap = 1, .margin = 2}) == "11x16" &&
           box(six, {.cols = 12, .align = 4}) == "7x12");
    EXPECT(box({art("###/#.#/###"), art("#")}, {.fill_holes = true}) == "3x4");
    EXPECT(box({art("##/#."), art("#")}, {.boxes = true}) == "2x3");
    EXPECT(pack(six, {.rows = 3, .cols = 3}).unplaced.size() == 5);
    const Result paged = pack(six, {.rows = 6, .cols = 6, .pages = true});
    EXPECT(paged.pages.size() == 2 && draw(paged, six, {.page = 1}) != draw(paged, six));
    EXPECT(draw(paged, six, {.format = Format::ppm, .scale = 2}).starts_with("P6\n12 12\n"));
    THROWS(GRIDFIT_ERROR_ARGUMENT, draw(paged, six, {.page = 2}));
}

TEST(tile_options) {
    const Pieces all = polyominoes(5), dots{{art("#"), 2}};
    const Board strip(3, 20), blocked = Board::parse("#..");
    EXPECT(tile(strip, all, {.count = true}).count == 8 &&
           tile(strip, all, {.distinct = true}).count == 2);
    EXPECT(tile(strip, all, {.count = true, .part = 0, .parts = 2}).count +
               tile(strip, all, {.count = true, .part = 1, .parts = 2}).count ==
           8);
    EXPECT(tile(Board(3, 6), dots, {.loose = true, .count = true, .gap = 2, .margin = 1}).count ==
           1);
    EXPECT(draw(tile(blocked, dots), dots, {.board = &blocked})[0] == '#');
    const View row{{-9, 4, -1, 3}};
    const Pieces loot = Pieces::parse("a x0-2 value=5:\n##\n\nb x0-1 value=8:\n###\n");
    EXPECT(tile(Board(1, 5), loot, {.maximize = Objective::value}).objective == 13);
    EXPECT(tile(Board(1, 4), loot, {.minimize = Objective::pieces}).bound == 2);
    EXPECT(tile(Board(1, 4), loot, {.loose = true, .maximize = Objective::weight, .weights = row})
               .objective == 6);
    EXPECT(tile(Board(6, 10), all, {.count = true, .budget = {.work = 1}}).stopped());
    EXPECT(tile(Board(6, 10), all, {.budget = {.memory = 1}}).stopped());
    THROWS(GRIDFIT_ERROR_ARGUMENT, tile(strip, all, {.budget = {.seconds = -1}}));
    THROWS(GRIDFIT_ERROR_LIMIT, tile(strip, all, {.budget = {.threads = 65}}));
}

TEST(read_options) {
    EXPECT(Shape::parse("#O/OO", {.filled = "O"}) == art(".#/##"));
    EXPECT(Shape::parse("#./##", {.invert = true}) == art("#"));
    EXPECT(Board::parse("#./##", {.region = true}).taken() == 1);
    EXPECT(Shape::parse("P2 3 1 255 0 100 200", {.threshold = 50}).area() == 1);
    EXPECT(Shape::parse("0,0 0,1", {.coords = Coords::xy}) == art("#/#"));
    EXPECT(Pieces::parse("#.#", {.split = Split::parts}).size() == 2);
    EXPECT(Shape::parse("# #", {.spaces = Spaces::empty}).cols() == 3);
    EXPECT(Shape::parse("# #", {.spaces = Spaces::separate}).cols() == 2);
    EXPECT(Weights::parse("2 2\n1 2\n3 4\n", {.size_line = SizeLine::no}).rows() == 3);
    EXPECT(Weights::parse("5\t1,234", {.decimal = Decimal::comma}).decimals() == 3);
    const Weights cut = Weights::parse("5 1 7\n4 9 6\n8 2 3\n", {.skip_rows = 1, .skip_cols = 2});
    EXPECT(cut.rows() == 2 && cut.cols() == 1);
}

RUN_TESTS(cmocka_unit_test(find_options), cmocka_unit_test(window_and_layout_options),
          cmocka_unit_test(pack_options), cmocka_unit_test(tile_options),
          cmocka_unit_test(read_options))
