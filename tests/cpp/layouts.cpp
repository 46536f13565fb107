// Layouts: saving one, handing an item on, and what a question costs.
#include "test.hpp"

using namespace gridfit;

TEST(a_layout_is_rebuilt_from_what_it_gives) {
    const Board locked = Board::parse("..##/..##");
    Layout bag(2, 4, {&locked});
    const Zone belt = bag.add_zone(art("####"), {1, 0, turn_0});
    EXPECT(bag.block(1, 2, false) && bag.block(1, 3, false));
    EXPECT(bag.add({1, art("##"), as_given, {1, 2, turn_0}, false, belt}));

    const Board blocked = bag.blocked();
    EXPECT(blocked.mask() == Board::parse("..##/....").mask());
    Layout loaded(2, 4, {&blocked});
    const auto cells = bag.zone(belt);
    EXPECT(cells && loaded.add_zone(cells->shape, cells->pose) == belt && !bag.zone(Zone::none));
    EXPECT(loaded.add(bag.items()[0]) && loaded.board().mask() == bag.board().mask());
}

TEST(listed_items_share_equal_shapes) {
    Layout bag(2, 4);
    EXPECT(bag.insert({1, art("##")}) && bag.insert({2, art("#")}) && bag.insert({3, art("##")}));
    const auto items = bag.items();
    EXPECT(items[1].shape == art("#") && items[2].shape.get() == items[0].shape.get());
    EXPECT(items[2].id == 3 && items[2].pose == Pose{1, 0, turn_0});
}

TEST(an_item_does_not_take_another_zone_of_its_number) {
    Layout bag(2, 2), chest(2, 2);
    const Zone belt = bag.add_zone(art("##"), {1, 0, turn_0});
    const Zone lid = chest.add_zone(art("##"), {0, 0, turn_0});
    EXPECT(belt == lid && bag.insert({1, art("#"), as_given, {}, false, belt}));
    Item held = bag.items()[0];
    THROWS(GRIDFIT_ERROR_ARGUMENT, chest.insert(held));
    THROWS(GRIDFIT_ERROR_ARGUMENT, chest.apply({Change::add(held)}));
    EXPECT(!bag.set_zone(belt, art("#"), {}) && chest.set_zone(lid, art("##"), {1, 0, turn_0}));
    EXPECT(chest.fits(held) && chest.set_zone(lid, art("#"), {0, 1, turn_0}));
    held.zone_mark = 0;
    EXPECT(chest.insert(held) == Pose{0, 1, turn_0});
}

TEST(a_zone_with_no_pose_lies_where_it_was_drawn) {
    Layout bag(3, 4);
    const Zone belt = bag.add_zone(art("..../..../.###"));
    EXPECT(bag.insert({1, art("#"), as_given, {}, false, belt}) == Pose{2, 1, turn_0});
}

TEST(a_list_of_items_nearby_is_no_larger_than_it_has_to_be) {
    Layout field(40, 40);
    const Shape dot = art("#");
    for (uint64_t id = 0; id < 1600; id++) {
        EXPECT(field.insert({id, dot}));
    }
    for (const size_t side : {1, 4, 5}) {
        const Item asked{9999, Shape::rect(int32_t(side), int32_t(side)), as_given, {1, 1, turn_0}};
        const auto nearby = field.neighbours(asked);
        const auto blockers = field.blockers(asked);
        EXPECT(nearby.size() == 4 * side && nearby.capacity() < 100);
        EXPECT(nearby.front().id == 1 && nearby.back().id == 41 * side + 40);
        EXPECT(blockers.size() == side * side && blockers.capacity() < 100);
        EXPECT(blockers.front() == 41 && blockers.back() == 41 * side);
    }
}

RUN_TESTS(cmocka_unit_test(a_layout_is_rebuilt_from_what_it_gives),
          cmocka_unit_test(listed_items_share_equal_shapes),
          cmocka_unit_test(an_item_does_not_take_another_zone_of_its_number),
          cmocka_unit_test(a_zone_with_no_pose_lies_where_it_was_drawn),
          cmocka_unit_test(a_list_of_items_nearby_is_no_larger_than_it_has_to_be))
