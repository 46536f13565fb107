// Each option reaches the library. This is C++20, for its designated initializers.
#include <cmath>
#include <ranges>

#include "cpp/test.hpp"

using namespace gridfit;

static_assert(std::ranges::input_range<Map> && std::ranges::sized_range<Map>);
static_assert(std::totally_ordered<Shape> && std::copyable<Board> && std::copyable<Layout>);
// It is passed as the integer that it holds, even through the dots of printf.
static_assert(sizeof(Whole) == sizeof(int64_t) && std::is_trivially_copyable_v<Whole>);
static_assert(!std::common_with<Whole, int>); // or a conditional expression would narrow it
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
    EXPECT(best_windows(weights, bar, 9, {.disjoint = true, .gap = 1, .budget = {}}).size() == 1);
    EXPECT(Layout(1, 4, {.blocked = &blocked, .gap = 1}).fit_map({1, bar}).size() == 1);
    EXPECT(Layout(3, 4, {.margin = 1}).insert({.id = 1, .shape = bar}) == Pose{1, 1, 0});
}

TEST(conflicting_options_are_named) {
    const Board board(1, 1);
    const Shape dot = art("#");
    const auto names = [](const char *word, auto call) {
        const auto error = thrown_by<Error>(call);
        return error && error->status() == GRIDFIT_ERROR_ARGUMENT &&
               std::string(error->what()).find(word) != std::string::npos;
    };
    const std::pair<const char *, TileOptions> cases[] = {
        {"not both", {.maximize = Objective::cells, .minimize = Objective::cells}},
        {"limit", {.maximize = Objective::cells, .limit = 2}},
        {"weights", {.minimize = Objective::weight}},
        {"loose", {.gap = 1}},
        {"parts", {.count = true, .part = 3, .parts = 3}},
        {"seed", {.count = true, .seed = 1}},
        {"seed", {.parts = 2, .seed = 1}}};
    for (const auto &refused : cases) {
        EXPECT(names(refused.first, [&] { tile(board, dot, refused.second); }));
    }
    EXPECT(tile(board, dot, {.seed = 1, .limit = 2}).count == 1);
    EXPECT(names("disjoint", [&] { best_windows(View{{1, 2}}, dot, 2, {.gap = 1}); }));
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
    THROWS(GRIDFIT_ERROR_ARGUMENT, draw(paged, Pieces{}));
}

TEST(tile_options) {
    const Pieces all = polyominoes(5), dots{{art("#"), 2}};
    const Board strip(3, 20), blocked = Board::parse("#..");
    EXPECT(tile(strip, all, {.count = true}).count == 8 &&
           tile(strip, all, {.distinct = true}).count == 2);
    EXPECT(!tile(strip, all, {.limit = 8}).complete() && tile(strip, all, {.limit = 9}).complete());
    std::vector<Placement> hints = tile(strip, all).placements;
    hints.resize(6);
    EXPECT(tile(strip, all, {.limit = 3, .given = hints}).complete());
    hints.push_back(hints[0]);
    try {
        tile(strip, all, {.given = hints});
        fail();
    } catch (const Error &error) {
        assert_string_equal(error.what(), "given[6]: its piece has no copy left");
    }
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
    EXPECT(Weights::parse("5\t1,234", {.decimal = Decimal::comma}).decimal_places() == 3);
    const Weights cut = Weights::parse("5 1 7\n4 9 6\n8 2 3\n", {.skip_rows = 1, .skip_cols = 2});
    EXPECT(cut.rows() == 2 && cut.cols() == 1);
    const uint8_t map[] = {'#', '.', '#'};
    EXPECT(Board::from_view({map, 1, 3}, {.filled = "#"}).text() == "#.#\n");
    EXPECT(Shape::from_view({map, 1, 3}, {.threshold = '.'}) == art("#.#"));
}

TEST(no_option_is_passed_over) {
    const Board board(1, 3);
    const Shape dot = art("#");
    const View weights{{1, 5, 2}};
    THROWS(GRIDFIT_ERROR_ARGUMENT, board.find(dot, {.weights = weights}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, board.find(dot, {.target = {1, 5}}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, board.find(dot, {.order = Order::rows, .col_weight = 2}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Layout(1, 3).insert({1, dot}, {.seed = 1}));
    THROWS(GRIDFIT_ERROR_ARGUMENT, tile(board, dot, {.loose = true, .weights = weights}));
}

TEST(totals_are_in_the_units_of_the_weights) {
    const Shape bar = art("##");
    const auto best = [&](const char *text) {
        return best_window(Weights::parse(text), bar).value();
    };
    EXPECT(best("5,7,NA").sum == 12 && best("5,7,NA").real_sum == 12);
    EXPECT(best("0.5,1.5").sum == 2 && best("0.5,1.5").real_sum == 2);
    EXPECT(best("-0.5,-1.5,NA").sum == -2 && best("0.1,0.2,NA").real_sum == 0.3);
    EXPECT(best("0.5,1.25").real_sum == 1.75 && !best("0.5,1.25").sum.has_value());
    THROWS(GRIDFIT_ERROR_ARGUMENT, int64_t(best("0.5,1.25").sum));
    EXPECT(best_window({{0.5, 2.5}}, bar).value().sum == 3);
    THROWS(GRIDFIT_ERROR_ARGUMENT, int64_t(best_window({{0.5, 2.0}}, bar).value().sum));
    THROWS(GRIDFIT_ERROR_ARGUMENT, int64_t(best_window({{1e17, 1.0}}, bar).value().sum));

    const View sliced = Weights::parse("0.5,1.5,0.25");
    EXPECT(window_at(sliced, bar, {0, 1, 0}).value().real_sum == 1.75);
    const auto top = best_windows(sliced, bar, 2);
    EXPECT(top[0].sum == 2 && top[1].real_sum == 1.75);
    EXPECT(window_sums<double>(sliced, bar)[0] == std::vector{2.0, 1.75});
    THROWS(GRIDFIT_ERROR_ARGUMENT, window_sums(sliced, bar));
    const auto holed = window_sums<double>(Weights::parse("0.5,1.5,NA"), bar)[0];
    EXPECT(holed[0] == 2 && std::isnan(holed[1]));

    const Result most =
        tile(Board(1, 3), bar, {.loose = true, .maximize = Objective::weight, .weights = sliced});
    const Result least =
        tile(Board(1, 3), bar, {.loose = true, .minimize = Objective::weight, .weights = sliced});
    EXPECT(most.objective == 2 && most.bound == 2 && most.real_objective == 2);
    EXPECT(least.real_objective == 1.75 && least.real_bound == 1.75);
    THROWS(GRIDFIT_ERROR_ARGUMENT, int64_t(least.objective));
    const View thirds{{1.0 / 3, 1.0, 0.25}};
    const Result real =
        tile(Board(1, 3), bar, {.loose = true, .maximize = Objective::weight, .weights = thirds});
    EXPECT(real.real_objective == 1 + 1.0 / 3 && !real.objective.has_value() && real.proof);
    std::ostringstream out;
    out << most.objective;
    EXPECT(out.str() == "2");
}

// The search is stopped by the first report that has a solution, so time plays no part.
TEST(progress_is_in_the_units_of_the_weights) {
    std::string halves;
    for (int cell = 1; cell <= 40 * 40; cell++) {
        halves += cell % 40 ? "0.5," : "0.5\n";
    }
    double told = 0;
    const auto until_one = [&](const Progress &now) { return (told = now.real_best) == 0; };
    const Result found = tile(Board(40, 40), {{art(".#./###/.#."), unlimited}},
                              {.loose = true,
                               .maximize = Objective::weight,
                               .weights = Weights::parse(halves),
                               .budget = {.progress = until_one}});
    EXPECT(told > 0 && told <= found.real_objective);
    EXPECT(found.real_objective == 2.5 * double(found.placements.size()));
}

TEST(a_call_beats_the_rule_of_a_built_in_set_but_not_a_piece) {
    Pieces domino = polyominoes(2);
    const View column{{1}, {2}};
    EXPECT(tile(Board(2, 1), domino) && !tile(Board(2, 1), domino, half_turns));
    EXPECT(pack(domino, {.cols = 1}) && !pack(domino, {.allow = as_given, .cols = 1}));
    EXPECT(best_window(column, domino) && !best_window(column, domino, as_given));
    EXPECT(best_windows(column, domino, 1, {.allow = as_given}).empty());
    const Pieces fixed = polyominoes(2, as_given);
    EXPECT(!tile(Board(1, 4), fixed) && tile(Board(1, 4), fixed, rotations));
    EXPECT(domino[0].allow == all_orientations);
    domino[0].allow = rotations;
    EXPECT(tile(Board(2, 1), domino, half_turns));
    EXPECT(tile(Board(2, 1), Pieces::parse("bar orient=all: ##"), half_turns));
}

RUN_TESTS(cmocka_unit_test(find_options), cmocka_unit_test(window_and_layout_options),
          cmocka_unit_test(conflicting_options_are_named), cmocka_unit_test(pack_options),
          cmocka_unit_test(tile_options), cmocka_unit_test(read_options),
          cmocka_unit_test(no_option_is_passed_over),
          cmocka_unit_test(totals_are_in_the_units_of_the_weights),
          cmocka_unit_test(progress_is_in_the_units_of_the_weights),
          cmocka_unit_test(a_call_beats_the_rule_of_a_built_in_set_but_not_a_piece))
