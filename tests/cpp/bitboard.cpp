// The C++ face of the bitboard. tests/bitboard holds the operations themselves to the reference.
#include <gridfit/bitboard.hpp>
#include <set>
#include <type_traits>
#include <unordered_set>

#include "cpp/test.hpp"

using namespace gridfit;
using Tray = Bitboard<3, 4>;
using Well = Bitboard<20, 10>;

static_assert(std::is_trivially_copyable_v<Well> && sizeof(Well) == 32 && sizeof(Tray) == 8);
static_assert((~Bitboard<10, 10>::rect(1, 1, 8, 8) - Bitboard<10, 10>::cell(9, 9)).count() == 35);
static_assert(Well::cell(6, 4).grow().shift(1, 0).first() == Cell{6, 4});
static_assert((~Bitboard<40, 33>::cell(39, 0).grow(1, true)).shift(0, 1).count() == 40 * 32 - 4);

TEST(boards_are_sets) {
    const Tray a = Tray::parse("##../##..");
    const Tray b = Tray::parse(".##./.#../...#");
    EXPECT((a & b) == Tray::parse(".#/.#"));
    EXPECT((a | b) == Tray::parse("###/##/...#"));
    EXPECT((a ^ b) == Tray::parse("#.#/#/...#"));
    EXPECT((a - b) == Tray::parse("#/#"));
    EXPECT((~a).text() == "..##\n..##\n####\n");
    Tray c = a;
    EXPECT((c &= b) == (a & b) && (c |= a) == a && (c ^= b) == (a ^ b) && (c -= b) == a - b);
    c.set(2, 2);
    c.set(0, 0, false);
    EXPECT(c == Tray::parse("./#/..#"));
    EXPECT(a && !Tray() && a != b && a.count() == 4 && b.get(2, 3) && b.row(0) == 6);
    EXPECT(b.first() == Cell{0, 1} && b.nth(3) == Cell{2, 3});
    EXPECT(std::vector<Cell>(b.begin(), b.end()) ==
           std::vector<Cell>{{0, 1}, {0, 2}, {1, 1}, {2, 3}});
    EXPECT(b < a && !(a < b) && !(a < Tray(a)));
    EXPECT(std::set<Tray>{a, b, a}.size() == 2 && std::unordered_set<Tray>{a, b, a}.size() == 2);
    std::ostringstream out;
    out << a;
    EXPECT(out.str() == "##..\n##..\n....\n");
    const uint8_t bytes[] = {9, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0};
    EXPECT(Tray::from_bytes(bytes) == a && Tray::from_bytes(bytes, 1, 3) == Tray::parse("##"));
}

TEST(cells_move_and_spread) {
    const Tray board = Tray::parse(".#../####/.#.#");
    EXPECT(board.shift(1, -1) == Tray::parse("./#/###"));
    EXPECT(Tray::cell(0, 0).grow() == Tray::parse("##/#"));
    EXPECT(Tray::cell(0, 0).grow(1, true) == Tray::rect(0, 0, 2, 2));
    EXPECT((~board).flood(Tray::cell(0, 3)) == Tray::parse("..##"));
    EXPECT(board.shadow() == Tray::parse(".#../####/####"));
    EXPECT(board.full_rows() == Tray::rect(1, 0, 1, 4));
    EXPECT(board.full_cols() == Tray::rect(0, 1, 3, 1));
    EXPECT(board.clear_rows() == Tray::parse("./.#/.#.#"));
}

TEST(shapes_are_placed) {
    const Tray::Shapes ell = Tray::shapes("#./##", rotations);
    Tray board = Tray::parse("...#/#.../#..#");
    EXPECT(ell.size() == 4 && ell[1].orientation == turn_90 && ell[1].area == 3);
    EXPECT(Tray::at(ell[0], 1, 2) == Tray::parse("./..#/..##"));
    EXPECT(board.fit_map(ell[0]) == Tray::parse(".##/.#"));
    EXPECT(board.cover_map(ell[0]) == Tray::parse("#/#.#"));
    EXPECT(board.drop_map(ell[0]) == Tray::parse("..#/.#"));
    EXPECT(board.room().fit_map(ell[0]) == board.fit_map(ell[0]));
    EXPECT(board.room().cover_map(ell[0]) == board.cover_map(ell[0]));
    Pose poses[3];
    EXPECT(board.fit_map(ell[0]).poses(flip_0, poses, 3) == 3 && poses[2] == Pose{1, 1, flip_0});

    const auto fit = board.first_fit(ell);
    EXPECT(fit && *fit == Pose{0, 1, turn_0} && fit->shape == &ell[0]);
    const Tray before = board;
    EXPECT(board.fits(ell[0], 0, 1) && board.place(ell[0], 0, 1) && !board.place(ell[0], 0, 1));
    EXPECT(fit && board == (before | fit->cells));
    uint8_t owners[12] = {};
    Tray::label(ell[0], 0, 1, owners, 7);
    EXPECT(owners[1] == 7 && Tray::from_bytes(owners) == Tray::at(ell[0], 0, 1));
    board.erase(ell[0], 0, 1);
    EXPECT(board == before && !(~Tray()).first_fit(ell));
}

TEST(what_is_too_large_fits_nowhere) {
    EXPECT(Tray::shapes("####", rotations).size() == 1);
    const Tray::Shapes none = Tray::shapes("#####", all_orientations);
    EXPECT(none.empty() && !Tray().first_fit(none));
    for (const size_t index : {size_t(0), size_t(8), SIZE_MAX}) {
        EXPECT(!Tray().fit_map(none[index]) && !Tray().room().fit_map(none[index]));
        EXPECT(!Tray().fits(none[index], 0, 0) && !Tray::at(none[index], 0, 0));
    }
    EXPECT(Tray::shapes(Shape::rect(100, 100), rotations).empty());
}

TEST(bad_pictures_throw) {
    const auto error = thrown_by<Error>([] { Tray::shapes("##\n#x"); });
    EXPECT(error && error->status() == GRIDFIT_ERROR_SYNTAX);
    EXPECT(error && std::string(error->what()).rfind("2:2: a cell is", 0) == 0);
    THROWS(GRIDFIT_ERROR_SYNTAX, Tray::parse("# #"));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Tray::parse(nullptr));
    THROWS(GRIDFIT_ERROR_EMPTY, Tray::shapes(std::string_view()));
    THROWS(GRIDFIT_ERROR_EMPTY, Tray::shapes(std::string("..")));
    THROWS(GRIDFIT_ERROR_EMPTY, Tray::shapes(nullptr, 2, 2));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Tray::shapes("#", only(9)));
    THROWS(GRIDFIT_ERROR_ARGUMENT, Tray::shapes(art("#"), only(9)));
}

TEST(the_library_takes_and_gives_them) {
    const Board board = Board::parse("#.../.##./...#");
    EXPECT(Tray::from_board(board) == Tray::parse("#.../.##./...#"));
    EXPECT(Tray::from_board(board).to_board().text() == board.text());
    const Tray::Shapes turns = Tray::shapes(art("###/#.."), rotations);
    const Shape turned = Tray::at(turns[1], 0, 2).to_shape();
    EXPECT(turned == art("###/#..").oriented(turn_90) && turned.trim() == Cell{0, 2});
    THROWS(GRIDFIT_ERROR_EMPTY, Tray().to_shape());
}

RUN_TESTS(cmocka_unit_test(boards_are_sets), cmocka_unit_test(cells_move_and_spread),
          cmocka_unit_test(shapes_are_placed), cmocka_unit_test(what_is_too_large_fits_nowhere),
          cmocka_unit_test(bad_pictures_throw), cmocka_unit_test(the_library_takes_and_gives_them))
