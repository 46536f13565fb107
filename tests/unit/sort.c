/* Sorting a layout, and making room in one. */
#include "support/test.h"

static gridfit_item item_of(uint64_t id, const gridfit_shape *shape, int32_t row, int32_t col) {
    return (gridfit_item){.id = id, .shape = shape, .pose = {row, col, 0}};
}

static void add(gridfit_layout *layout, uint64_t id, const char *art, int32_t row, int32_t col) {
    gridfit_shape *shape = shape_of(art);
    const gridfit_item item = item_of(id, shape, row, col);
    assert_ok(gridfit_layout_add(layout, &item));
    gridfit_shape_free(shape);
}

/* Each cell as its item's id, which is a letter. */
static void assert_layout_is(const gridfit_layout *layout, const char *art) {
    for (int32_t row = 0, col = 0; *art; art++) {
        const gridfit_item *item = gridfit_layout_at(layout, row, col);
        assert_int_equal(*art == '/' ? '.' : *art, item ? item->id : '.');
        row += *art == '/';
        col = *art == '/' ? 0 : col + 1;
    }
}

TEST(the_largest_goes_first_to_the_top_left_around_pinned_items) {
    gridfit_layout *layout = NULL;
    assert_ok(gridfit_layout_create(3, 5, NULL, &layout));
    add(layout, 'b', "#", 0, 0);
    add(layout, 'a', "#", 2, 0);
    add(layout, 'C', "##/##", 1, 3);
    add(layout, 'P', "#", 0, 2);
    assert_ok(gridfit_layout_pin(layout, 'P', true));
    assert_ok(gridfit_layout_sort(layout, NULL, NULL));
    assert_layout_is(layout, "CCPab/CC.../.....");
    gridfit_layout_free(layout);
}

/* Largest first, the bar of four takes the third row and leaves the upright one no room. */
static gridfit_status sort_for_a_bar(const gridfit_allocator *allocator) {
    gridfit_layout *layout = NULL;
    gridfit_shape *shapes[] = {shape_of("###/###"), shape_of("####"), shape_of("#/#/#")};
    const gridfit_item items[] = {item_of('A', shapes[0], 0, 0), item_of('B', shapes[1], 2, 0),
                                  item_of('C', shapes[2], 0, 0)};
    gridfit_status status =
        gridfit_layout_create(4, 4, &GRIDFIT_LAYOUT_OPTIONS(.allocator = allocator), &layout);
    for (size_t i = 0; i < 2 && status == GRIDFIT_OK; i++) {
        status = gridfit_layout_add(layout, &items[i]);
    }
    if (status == GRIDFIT_OK && (status = gridfit_layout_sort(layout, &items[2], NULL)) < 0) {
        assert_layout_is(layout, "AAA./AAA./BBBB/....");
    }
    assert_true(status != GRIDFIT_OK || gridfit_board_taken(gridfit_layout_board(layout)) == 13);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        gridfit_shape_free(shapes[i]);
    }
    gridfit_layout_free(layout);
    return status;
}

TEST(the_search_makes_room_or_nothing_changes) {
    fail_each_allocation(sort_for_a_bar);
}

TEST(an_extra_item_is_refused_or_pinned_where_it_says) {
    gridfit_layout *layout = NULL;
    gridfit_shape *bar = shape_of("###");
    assert_ok(gridfit_layout_create(2, 4, NULL, &layout));
    add(layout, 'A', "##/##", 0, 1);
    gridfit_item extra = item_of('X', bar, 0, 0);
    assert_int_equal(gridfit_layout_sort(layout, &extra, NULL), GRIDFIT_NO_FIT);
    const gridfit_sort_options hurried = GRIDFIT_SORT_OPTIONS(.budget = &GRIDFIT_BUDGET(.work = 1));
    assert_int_equal(gridfit_layout_sort(layout, &extra, &hurried), GRIDFIT_STOPPED);
    extra.pinned = 1;
    extra.pose.col = 2;
    assert_int_equal(gridfit_layout_sort(layout, &extra, NULL), GRIDFIT_OUT_OF_BOUNDS);
    extra.id = 'A';
    assert_int_equal(gridfit_layout_sort(layout, &extra, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_layout_sort(NULL, NULL, NULL), GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_layout_sort(layout, NULL, &GRIDFIT_SORT_OPTIONS(.reserved = 1)),
                     GRIDFIT_ERROR_ARGUMENT);
    assert_layout_is(layout, ".AA./.AA.");
    gridfit_shape *dot = shape_of("#");
    extra = (gridfit_item){.id = 'X', .shape = dot, .pose = {1, 1, 0}, .pinned = 1};
    assert_ok(gridfit_layout_sort(layout, &extra, NULL));
    assert_layout_is(layout, "..AA/.XAA");
    extra.id = 'Y';
    assert_int_equal(gridfit_layout_sort(layout, &extra, NULL), GRIDFIT_OVERLAP);
    gridfit_shape_free(dot);
    gridfit_shape_free(bar);
    gridfit_layout_free(layout);
}

/* Sorts, and asserts that the pinned items stay, and all of them if the layout was `sorted`. */
static void assert_sort_keeps(gridfit_layout *layout, bool sorted) {
    gridfit_layout *before = NULL;
    size_t count = 0;
    assert_ok(gridfit_layout_copy(layout, &before));
    assert_ok(gridfit_layout_sort(layout, NULL, NULL));
    const gridfit_item *items = gridfit_layout_items(before, &count);
    for (size_t i = 0; i < count; i++) {
        const gridfit_item *after = gridfit_layout_get(layout, items[i].id);
        assert_ok(gridfit_layout_test(layout, after));
        if (sorted || items[i].pinned) {
            assert_memory_equal(&after->pose, &items[i].pose, sizeof after->pose);
        }
    }
    gridfit_layout_free(before);
}

TEST(sorting_twice_changes_nothing) {
    rng source = {7};
    int rescued = 0;
    for (int round = 0; round < 150; round++) {
        gridfit_layout *layout = NULL;
        const gridfit_layout_options options =
            GRIDFIT_LAYOUT_OPTIONS(.gap = round % 3 == 0, .margin = round % 4 == 0);
        assert_ok(gridfit_layout_create(5, 6, &options, &layout));
        for (int i = 0; i < 10; i++) {
            const grid cells = random_shape(&source, 3, 3);
            gridfit_shape *shape = shape_from_grid(cells);
            gridfit_item item = item_of(rng_next(&source), shape, 0, 0);
            item.allow = rng_allow(&source);
            if (gridfit_layout_insert(layout, &item, NULL, NULL) == GRIDFIT_OK) {
                assert_ok(gridfit_layout_pin(layout, item.id, i == 2));
                assert_sort_keeps(layout, false);
                assert_sort_keeps(layout, true);
            } else if (gridfit_layout_sort(layout, &item, NULL) == GRIDFIT_OK) {
                rescued++;
                assert_sort_keeps(layout, true);
            }
            gridfit_shape_free(shape);
            grid_free(cells);
        }
        gridfit_layout_free(layout);
    }
    assert_true(rescued > 20);
}

/* A potion in a slot at the right end of a belt, and a gem in the middle: "..g..P". */
static gridfit_status fill_belt(const gridfit_allocator *allocator, const gridfit_shape *dot,
                                gridfit_layout **belt) {
    uint32_t slot = 0;
    gridfit_status status =
        gridfit_layout_create(1, 6, &GRIDFIT_LAYOUT_OPTIONS(.allocator = allocator), belt);
    status = status ? status : gridfit_layout_add_zone(*belt, dot, (gridfit_pose){0, 5, 0}, &slot);
    const gridfit_item potion = {.id = 'P', .shape = dot, .allow = GRIDFIT_IN_ZONE(slot)};
    const gridfit_item gem = item_of('g', dot, 0, 2);
    status = status ? status : gridfit_layout_insert(*belt, &potion, NULL, NULL);
    return status ? status : gridfit_layout_add(*belt, &gem);
}

TEST(a_potion_is_not_sorted_out_of_its_slot) {
    gridfit_layout *belt = NULL;
    gridfit_shape *dot = shape_of("#");
    assert_ok(fill_belt(NULL, dot, &belt));
    assert_ok(gridfit_layout_sort(belt, NULL, NULL));
    assert_layout_is(belt, "g....P");
    assert_int_equal(gridfit_layout_move(belt, 'P', (gridfit_pose){0, 4, 0}),
                     GRIDFIT_OUT_OF_BOUNDS);
    gridfit_item second = {.id = 'Q', .shape = dot, .allow = GRIDFIT_IN_ZONE(1)};
    assert_int_equal(gridfit_layout_make_room(belt, &second, NULL, NULL, 0, NULL), GRIDFIT_NO_FIT);
    second.allow = GRIDFIT_IN_ZONE(2);
    assert_int_equal(gridfit_layout_test(belt, &second), GRIDFIT_ERROR_ARGUMENT);
    gridfit_shape_free(dot);
    gridfit_layout_free(belt);
}

static gridfit_status make_room_for_a_sword(const gridfit_allocator *allocator) {
    gridfit_layout *belt = NULL;
    gridfit_shape *dot = shape_of("#");
    gridfit_shape *sword = shape_of("####");
    const gridfit_item item = item_of('S', sword, 0, 0);
    gridfit_status status = fill_belt(allocator, dot, &belt);
    if (status == GRIDFIT_OK) {
        const gridfit_sort_options hurried =
            GRIDFIT_SORT_OPTIONS(.budget = &GRIDFIT_BUDGET(.work = 1));
        status = gridfit_layout_make_room(belt, &item, &hurried, NULL, 0, NULL);
        assert_true(status == GRIDFIT_STOPPED || status == GRIDFIT_ERROR_MEMORY);
        size_t count = 0;
        if (status == GRIDFIT_STOPPED) {
            status = gridfit_layout_make_room(belt, &item, NULL, NULL, 0, &count);
        }
        assert_layout_is(belt, status == GRIDFIT_OK ? "SSSSgP" : "..g..P");
        assert_int_equal(count, status == GRIDFIT_OK ? 2 : 0);
    }
    gridfit_shape_free(sword);
    gridfit_shape_free(dot);
    gridfit_layout_free(belt);
    return status;
}

TEST(room_is_made_whole_or_not_at_all) {
    fail_each_allocation(make_room_for_a_sword);
}

/* A bag with room to spare, but none in its one zone. */
static gridfit_layout *bag_with_a_full_belt(void) {
    gridfit_layout *bag = NULL;
    gridfit_shape *shapes[] = {shape_of("##########/##########"), shape_of("##/##"),
                               shape_of("#/#/#"), shape_of("##/#."), shape_of("#")};
    uint32_t belt = 0;
    assert_ok(gridfit_layout_create(10, 10, NULL, &bag));
    assert_ok(gridfit_layout_add_zone(bag, shapes[0], pose_of(0, 0, 0), &belt));
    for (uint64_t id = 0; id < 17; id++) {
        gridfit_item item = item_of(id, shapes[id < 5 ? 1 : 1 + id % 4], 0, 0);
        item.allow = id < 5 ? GRIDFIT_IN_ZONE(belt) : GRIDFIT_ALLOW_ROTATIONS;
        assert_ok(gridfit_layout_insert(bag, &item, NULL, NULL));
    }
    for (size_t i = 0; i < COUNT(shapes); i++) {
        gridfit_shape_free(shapes[i]);
    }
    return bag;
}

TEST(a_full_zone_is_refused_whatever_else_the_bag_holds) {
    gridfit_layout *bag = bag_with_a_full_belt();
    gridfit_shape *dot = shape_of("#");
    const gridfit_item more = {.id = 99, .shape = dot, .allow = GRIDFIT_IN_ZONE(1)};
    const gridfit_sort_options brief =
        GRIDFIT_SORT_OPTIONS(.budget = &GRIDFIT_BUDGET(.work = 10000000));
    assert_int_equal(gridfit_layout_sort(bag, &more, &brief), GRIDFIT_NO_FIT);
    assert_int_equal(gridfit_layout_make_room(bag, &more, &brief, NULL, 0, NULL), GRIDFIT_NO_FIT);
    gridfit_shape_free(dot);
    gridfit_layout_free(bag);
}

typedef struct reports {
    gridfit_progress last;
    int count;
    bool rising;
} reports;

static bool note_progress(void *user, const gridfit_progress *progress) {
    reports *seen = user;
    seen->rising &= seen->count == 0 ||
                    (progress->work > seen->last.work && progress->seconds >= seen->last.seconds);
    seen->last = *progress;
    seen->count++;
    return true;
}

TEST(progress_counts_from_the_start_of_the_call_through_every_stage) {
    gridfit_layout *bag = bag_with_a_full_belt();
    gridfit_shape *dot = shape_of("#");
    const gridfit_item more = {.id = 99, .shape = dot, .allow = GRIDFIT_IN_ZONE(1)};
    reports seen = {.rising = true};
    const gridfit_sort_options watched =
        GRIDFIT_SORT_OPTIONS(.budget = &GRIDFIT_BUDGET(.progress = note_progress, .user = &seen));
    assert_int_equal(gridfit_layout_make_room(bag, &more, &watched, NULL, 0, NULL), GRIDFIT_NO_FIT);
    assert_true(seen.count >= 2 && seen.rising);
    gridfit_shape_free(dot);
    gridfit_layout_free(bag);
}

RUN_TESTS(cmocka_unit_test(the_largest_goes_first_to_the_top_left_around_pinned_items),
          cmocka_unit_test(the_search_makes_room_or_nothing_changes),
          cmocka_unit_test(an_extra_item_is_refused_or_pinned_where_it_says),
          cmocka_unit_test(sorting_twice_changes_nothing),
          cmocka_unit_test(a_potion_is_not_sorted_out_of_its_slot),
          cmocka_unit_test(room_is_made_whole_or_not_at_all),
          cmocka_unit_test(a_full_zone_is_refused_whatever_else_the_bag_holds),
          cmocka_unit_test(progress_counts_from_the_start_of_the_call_through_every_stage))
