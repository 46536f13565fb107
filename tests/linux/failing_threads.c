/* When a thread cannot start, the others do its share, and the answer is the same. The linker
 * sends the library's calls of pthread_create here. */
#include "support/packing.h"
#include "support/puzzles.h"

#include <errno.h>
#include <pthread.h>

enum { SIDE = 600, THREADS = 4 };

static uint32_t starts, refusals;
static uint32_t refused; /* start n fails if bit n % 32 is set */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap sets these names */
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *context) {
    const bool fails = refused >> starts++ % 32 & 1;
    refusals += fails;
    return fails ? EAGAIN : __real_pthread_create(thread, attributes, run, context);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static gridfit_board *board;
static gridfit_shape *blob;
static gridfit_view weights;

static uint64_t fold_pose(uint64_t hash, gridfit_pose pose) {
    return ((hash * 1009 + (uint32_t)pose.row) * 1009 + (uint32_t)pose.col) * 9 + pose.orientation;
}

static uint64_t fold_result(gridfit_result *result) {
    size_t count = 0;
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    uint64_t hash = gridfit_result_count(result);
    for (size_t i = 0; i < count; i++) {
        hash = fold_pose(hash + placements[i].piece, placements[i].pose);
    }
    gridfit_result_free(result);
    return hash;
}

static uint64_t map_poses(const gridfit_budget *budget) {
    gridfit_map *map = NULL;
    assert_ok(gridfit_map_create(NULL, &map));
    assert_ok(gridfit_board_fit_map(
        board, blob, &GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ALL, .budget = budget), map));
    const uint64_t count = (uint64_t)gridfit_map_count(map);
    gridfit_map_free(map);
    return count;
}

static uint64_t find_heaviest(const gridfit_budget *budget) {
    const gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.budget = budget, .order = GRIDFIT_ORDER_LARGEST, .weights = &weights);
    gridfit_pose pose;
    assert_ok(gridfit_board_find(board, blob, &options, &pose));
    return fold_pose(0, pose);
}

static uint64_t rank_windows(const gridfit_budget *budget) {
    const gridfit_piece piece = gridfit_piece_of(blob, 1);
    gridfit_window windows[20];
    size_t found = 0;
    uint64_t hash = 0;
    assert_ok(gridfit_window_top(&weights, &piece, 1, &GRIDFIT_WINDOW_OPTIONS(.budget = budget),
                                 windows, COUNT(windows), &found));
    for (size_t i = 0; i < found; i++) {
        hash = fold_pose(hash, windows[i].pose);
    }
    return hash;
}

static uint64_t sum_windows(const gridfit_budget *budget) {
    static int64_t sums[SIDE * SIDE];
    uint64_t hash = 0;
    memset(sums, 0, sizeof sums);
    assert_ok(gridfit_window_sums(&weights, blob, 0, &GRIDFIT_WINDOW_OPTIONS(.budget = budget),
                                  sums, COUNT(sums)));
    for (size_t i = 0; i < COUNT(sums); i++) {
        hash = hash * 3 + (uint64_t)sums[i];
    }
    return hash;
}

static uint64_t solve(puzzle game, const char *art, const gridfit_budget *budget) {
    gridfit_result *result = NULL;
    puzzle_add(&game, art, GRIDFIT_UNLIMITED);
    game.options.budget = budget;
    assert_ok(puzzle_solve(&game, &result));
    puzzle_free(&game);
    return fold_result(result);
}

static uint64_t count_tilings(const gridfit_budget *budget) {
    return solve(puzzle_of(10, 10, GRIDFIT_TILE_COUNT), "##", budget);
}

static uint64_t find_tiling(const gridfit_budget *budget) {
    return solve(puzzle_of(15, 15, 0), "####/.#..", budget);
}

static uint64_t pack_blobs(const gridfit_budget *budget) {
    static load goods;
    load_add_blobs(&goods, 1, 12, 5, 12);
    gridfit_result *result = load_pack(&goods, &GRIDFIT_PACK_OPTIONS(.budget = budget));
    load_clear(&goods);
    return fold_result(result);
}

static bool go_on(void *user, const gridfit_progress *progress) {
    (void)user;
    (void)progress;
    return true;
}

/* A progress callback changes how the calling thread waits for the others. */
static void assert_same_without_threads(uint64_t (*search)(const gridfit_budget *), uint64_t work) {
    static const uint32_t patterns[] = {UINT32_MAX, UINT32_MAX - 1, 0x55555555U << 1, 1U << 2};
    gridfit_budget budget = GRIDFIT_BUDGET(.threads = THREADS, .work = work);
    refused = refusals = 0;
    const uint64_t expected = search(&budget);
    for (size_t i = 0; i < COUNT(patterns); i++) {
        starts = 0;
        refused = patterns[i];
        budget.progress = i % 2 ? go_on : NULL;
        assert_int_equal(search(&budget), expected);
    }
    assert_true(refusals > 0);
}

TEST(scans_need_no_other_thread) {
    rng source = {1};
    const grid cells[] = {random_noise(&source, SIDE, SIDE, 3), random_blob(&source, 20, 30),
                          random_noise(&source, SIDE, SIDE, 500)};
    board = board_from_grid(cells[0]);
    blob = shape_from_grid(cells[1]);
    weights = gridfit_view_of(cells[2].cells, GRIDFIT_U8, SIDE, SIDE);
    assert_same_without_threads(map_poses, 0);
    assert_same_without_threads(find_heaviest, 0);
    assert_same_without_threads(rank_windows, 0);
    assert_same_without_threads(sum_windows, 0);
    gridfit_board_free(board);
    gridfit_shape_free(blob);
    for (size_t i = 0; i < COUNT(cells); i++) {
        grid_free(cells[i]);
    }
}

TEST(tiling_needs_no_other_thread) {
    assert_same_without_threads(count_tilings, 0);
    assert_same_without_threads(find_tiling, 0);
}

TEST(packing_needs_no_other_thread) {
    assert_same_without_threads(pack_blobs, 2000000);
}

RUN_TESTS(cmocka_unit_test(scans_need_no_other_thread),
          cmocka_unit_test(tiling_needs_no_other_thread),
          cmocka_unit_test(packing_needs_no_other_thread))
