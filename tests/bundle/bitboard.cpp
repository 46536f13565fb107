// Uses only the bitboard, so .ci/bundle holds its bundle to a size, and to linking nothing.
#include <gridfit/bitboard.hpp>
#include <iostream>
#include <unordered_set>

int main() { // NOLINT(bugprone-exception-escape): that would fail the test
    using Well = gridfit::Bitboard<20, 10>;
    const Well well = Well::rect(19, 0, 1, 7);
    std::unordered_set<Well> outcomes;
    for (const auto &shape : Well::shapes("###/.#.", gridfit::rotations)) {
        for (const auto [row, col] : well.drop_map(shape)) {
            outcomes.insert((well | Well::at(shape, row, col)).clear_rows());
        }
    }
    using Small = gridfit::Bitboard<3, 3>;
    const Small wall = Small::parse(".#./.#./.#.");
    std::cout << outcomes.size() << '\n' << (~wall).flood(Small::cell(0, 0)).grow();
}
