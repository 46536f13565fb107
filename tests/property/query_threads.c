/* Queries give the same answers on several threads, and const calls can share one layout. */
#include <pthread.h>

#include "support/query.h"

#define SIDE 300
#define ORDERS (GRIDFIT_ORDER_RANDOM + 1)

TEST(a_budget_of_threads_changes_no_answer) {
    rng source = {1};
    const gridfit_budget budget = GRIDFIT_BUDGET(.threads = 3);
    const grid cells = grid_parse("##./.##");
    gridfit_shape *shape = shape_from_grid(cells);
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    for (int32_t gap = 0; gap < 2; gap++) {
        const grid model = random_noise(&source, SIDE, SIDE, 100);
        gridfit_board *board = board_from_grid(model);
        query asked;
        query_open(&asked, &source, SIDE, SIDE, GRIDFIT_ORDER_LARGEST);
        const gridfit_find_options options =
            GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS, .budget = &budget, .gap = gap,
                                 .margin = 3, .align = 2, .order = GRIDFIT_ORDER_LARGEST,
                                 .weights = &asked.weights);
        gridfit_pose pose;
        assert_ok(gridfit_board_find(board, shape, &options, &pose));
        assert_found(model, cells, &options, GRIDFIT_OK, pose);
        assert_ok(gridfit_board_fit_map(board, shape, &options, map));
        assert_mapped(model, cells, &options, map);
        query_close(&asked);
        gridfit_board_free(board);
        grid_free(model);
    }
    gridfit_map_free(map);
    gridfit_shape_free(shape);
    grid_free(cells);
}

typedef struct previews {
    const gridfit_layout *layout;
    gridfit_status statuses[ORDERS][3];
    gridfit_pose poses[ORDERS];
} previews;

static void *preview(void *context) {
    static const uint8_t one = 1;
    const gridfit_view weights = {&one, GRIDFIT_U8, SIDE, SIDE, 0, 0};
    previews *own = context;
    for (uint32_t order = 0; order < ORDERS; order++) {
        gridfit_change move = {GRIDFIT_CHANGE_MOVE, 0, *gridfit_layout_get(own->layout, order)};
        own->statuses[order][0] = gridfit_layout_find(
            own->layout, &move.item, &GRIDFIT_FIND_OPTIONS(.order = order, .weights = &weights),
            &move.item.pose);
        own->statuses[order][1] = gridfit_layout_test(own->layout, &move.item);
        own->statuses[order][2] = gridfit_layout_dry_run(own->layout, &move, 1, NULL);
        own->poses[order] = move.item.pose;
    }
    return NULL;
}

TEST(threads_can_preview_in_one_layout) {
    gridfit_shape *shape = shape_of("##./.##");
    gridfit_layout *layout = NULL;
    assert_ok(gridfit_layout_create(SIDE, SIDE, &GRIDFIT_LAYOUT_OPTIONS(.gap = 1), &layout));
    for (uint64_t id = 0; id < 100; id++) {
        const gridfit_item item = {.id = id, .shape = shape};
        assert_ok(gridfit_layout_insert(layout, &item, NULL, NULL));
    }
    previews both[2] = {{.layout = layout}, {.layout = layout}};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, preview, &both[1]), 0);
    preview(&both[0]);
    assert_int_equal(pthread_join(other, NULL), 0);
    for (uint32_t i = 0; i < 2 * 3 * ORDERS; i++) {
        assert_ok(both[i % 2].statuses[i / 6][i / 2 % 3]);
    }
    assert_memory_equal(both[0].poses, both[1].poses, sizeof both[0].poses);
    gridfit_layout_free(layout);
    gridfit_shape_free(shape);
}

RUN_TESTS(cmocka_unit_test(a_budget_of_threads_changes_no_answer),
          cmocka_unit_test(threads_can_preview_in_one_layout))
