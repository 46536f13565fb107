/* Making room in a bag that has none for an item as it lies. */
#include "bench/bench.h"

#include <stdlib.h>

#define SIDE 10
#define TIGHT 85 /* cells taken, which leaves enough for the largest item */
#define MOST_MEDIAN_COUNTS 0.1

/* As a game would give: a proof that a nearly full bag has no room can take far longer. */
static const gridfit_budget budget = {.size = sizeof budget, .seconds = 0.1};
static const gridfit_sort_options hurried = {.size = sizeof hurried, .budget = &budget};

typedef struct pickup {
    gridfit_layout *bag;
    gridfit_item item;
} pickup;

/* Drops items at random places until one fits nowhere, and at least some cells are taken. */
static pickup fill_bag(rng *source, gridfit_shape **shapes, int32_t kinds, int32_t taken) {
    pickup next = {NULL, {.allow = GRIDFIT_ALLOW_ROTATIONS}};
    bench_ok(gridfit_layout_create(SIDE, SIDE, NULL, &next.bag));
    for (;; next.item.id++) {
        next.item.shape = shapes[rng_between(source, 0, kinds - 1)];
        const gridfit_find_options anywhere =
            GRIDFIT_FIND_OPTIONS(.order = GRIDFIT_ORDER_RANDOM, .seed = rng_next(source));
        if (gridfit_layout_insert(next.bag, &next.item, &anywhere, NULL) == GRIDFIT_OK) {
            continue;
        }
        if (gridfit_board_taken(gridfit_layout_board(next.bag)) >= taken) {
            return next;
        }
        gridfit_layout_make_room(next.bag, &next.item, &hurried, NULL, 0, NULL);
    }
}

/* The moves that it takes, or -1. */
static int64_t plan(const pickup *next) {
    size_t count = 0;
    const gridfit_status status =
        gridfit_layout_plan_room(next->bag, &next->item, &hurried, NULL, 0, &count);
    bench_require(status >= 0, "making room failed");
    return status == GRIDFIT_OK ? (int64_t)count - 1 : -1;
}

static int by_value(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static void time_bags(const char *workload, mask_list list, int32_t taken, double count) {
    const int32_t bags = bench_size(1000, 10);
    gridfit_shape **shapes = bench_kept_shapes(list);
    double *seconds = bench_alloc((size_t)bags, sizeof *seconds);
    rng source = bench_source((uint64_t)list.count);
    int32_t few = 0;
    int32_t made = 0;
    int64_t moved = 0;
    for (int32_t i = 0; i < bags; i++) {
        pickup next = fill_bag(&source, shapes, list.count, taken);
        const double start = bench_clock();
        const int64_t moves = plan(&next);
        seconds[i] = bench_clock() - start;
        made += moves > 0;
        moved += moves > 0 ? moves : 0;
        few += moves > 0 && moves <= 2;
        gridfit_layout_free(next.bag);
    }
    qsort(seconds, (size_t)bags, sizeof *seconds, by_value);
    bench_table("room in a 10x10 bag | median | in counts | slowest, in counts | made | by 1 or 2 "
                "moves | mean moves");
    printf("| %s, %s | %.3g ms ", workload,
           taken ? bench_format("%d%% full or more", taken) : "at the first refusal",
           seconds[bags / 2] * 1e3);
    bench_print_counts(seconds[bags / 2], count, MOST_MEDIAN_COUNTS);
    printf("| %.3g | %.1f%% | %.1f%% | %.1f |\n", seconds[bags - 1] / count, 100.0 * made / bags,
           100.0 * few / bags, (double)moved / made);
}

void bench_room(void) {
    const double count = bench_count_seconds();
    mask_list boxes = {0};
    mask_list polyominoes = {0};
    for (int32_t rows = 1; rows <= 4; rows++) {
        for (int32_t cols = 1; cols <= rows && cols <= 3; cols++) {
            bench_add_mask(&boxes, bench_solid(rows, cols));
        }
    }
    for (int32_t cells = 2; cells <= 6; cells++) {
        bench_add_polyominoes(&polyominoes, cells, GRIDFIT_ALLOW_ROTATIONS);
    }
    for (int32_t taken = 0; taken <= TIGHT; taken += TIGHT) {
        time_bags("rectangles up to 4x3", boxes, taken, count);
        time_bags("polyominoes of 2 to 6 cells", polyominoes, taken, count);
    }
}
