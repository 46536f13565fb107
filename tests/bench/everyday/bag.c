/* A game's 10x10 bag, where a call takes nanoseconds. */
#include "bench/everyday/everyday.h"

enum { ITEMS = 32, ITEMS_INSIDE = 12, QUERIES = 1024 };

typedef struct bag {
    gridfit_board *board;
    gridfit_shape **shapes;
    const bag_query *queries;
    int32_t count;
} bag;

static int64_t test(void *context) {
    const bag own = *(bag *)context;
    int64_t legal = 0;
    for (const bag_query *query = own.queries; query < own.queries + own.count; query++) {
        legal += gridfit_board_test(own.board, own.shapes[query->item], query->pose) == GRIDFIT_OK;
    }
    return legal;
}

static int64_t place_and_erase(void *context) {
    const bag own = *(bag *)context;
    int64_t placed = 0;
    for (const bag_query *query = own.queries; query < own.queries + own.count; query++) {
        placed +=
            gridfit_board_place(own.board, own.shapes[query->item], query->pose) == GRIDFIT_OK;
        gridfit_board_erase(own.board, own.shapes[query->item], query->pose);
    }
    return placed;
}

static int64_t find(void *context) {
    const bag own = *(bag *)context;
    int64_t digest = 0;
    for (int32_t i = 0; i < ITEMS; i++) {
        gridfit_pose pose;
        if (gridfit_board_first_fit(own.board, own.shapes[i], GRIDFIT_ALLOW_ROTATIONS, &pose) ==
            GRIDFIT_OK) {
            digest = bench_pose_digest(digest, pose.row, pose.col, pose.orientation);
        }
    }
    return digest;
}

static contender ours(bag_job job, int64_t (*run)(void *)) {
    bag *own = BENCH_NEW(bag, bench_kept_board(job.taken), bench_kept_shapes(job.items),
                         job.queries, job.query_count);
    return bench_contender("gridfit", own, run);
}

/* Tetrominoes and small rectangles. */
static mask_list draw_items(rng *source) {
    static const int32_t boxes[][2] = {{1, 1}, {1, 2}, {1, 3}, {2, 3}, {2, 4}};
    mask_list kinds = {0};
    bench_add_polyominoes(&kinds, 4, GRIDFIT_FREE);
    for (size_t i = 0; i < COUNT(boxes); i++) {
        bench_add_mask(&kinds, bench_solid(boxes[i][0], boxes[i][1]));
    }
    mask_list items = {0};
    while (items.count < ITEMS) {
        bench_add_mask(&items, grid_copy(kinds.masks[rng_between(source, 0, kinds.count - 1)]));
    }
    return items;
}

static void put_some_inside(bag_job job) {
    for (int32_t i = 0; i < ITEMS_INSIDE; i++) {
        gridfit_pose pose;
        if (grid_first_fit(job.taken, job.items.masks[i], GRIDFIT_ALLOW_ROTATIONS, &pose)) {
            const grid mask = bench_kept_grid(grid_orient(job.items.masks[i], pose.orientation));
            grid_paint(job.taken, mask, pose.row, pose.col, true);
        }
    }
}

static bag_job with_queries(bag_job job, rng *source) {
    bag_query *queries = bench_alloc(QUERIES, sizeof *queries);
    for (bag_query *query = queries; query < queries + QUERIES; query++) {
        query->item = rng_between(source, 0, ITEMS - 1);
        query->pose.row = rng_between(source, 0, BAG_SIDE - job.items.masks[query->item].rows);
        query->pose.col = rng_between(source, 0, BAG_SIDE - job.items.masks[query->item].cols);
    }
    return (bag_job){job.items, job.taken, queries, QUERIES};
}

static bag_job with_legal_queries(bag_job job) {
    bag_query *legal = bench_alloc(job.query_count, sizeof *legal);
    int32_t count = 0;
    for (const bag_query *query = job.queries; query < job.queries + job.query_count; query++) {
        const grid mask = job.items.masks[query->item];
        if (grid_test(job.taken, mask, query->pose.row, query->pose.col) == GRIDFIT_OK) {
            legal[count++] = *query;
        }
    }
    return (bag_job){job.items, job.taken, legal, count};
}

void everyday_bag(void) {
    rng source;
    if (!everyday_begin("tiny", &source)) {
        return;
    }
    bag_job job = {draw_items(&source), bench_kept_grid(grid_new(BAG_SIDE, BAG_SIDE)), NULL, 0};
    everyday_calls("tiny-inventory", ITEMS, everyday_fill(BAG_SIDE, job.items, everyday_turning()),
                   hand_bag_fill(job));
    everyday_calls(
        "tiny-layout", ITEMS,
        everyday_layout(BAG_SIDE, bench_kept_shapes(job.items), ITEMS, GRIDFIT_ALLOW_ROTATIONS),
        hand_bag_layout(job));
    put_some_inside(job);
    job = with_queries(job, &source);
    everyday_calls("tiny-test", job.query_count, ours(job, test), hand_bag_test(job));
    job = with_legal_queries(job);
    everyday_calls("tiny-place-erase", job.query_count, ours(job, place_and_erase),
                   hand_bag_place_erase(job));
    everyday_calls("tiny-find", ITEMS, ours(job, find), hand_bag_find(job));
}
