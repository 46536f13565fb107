/* Work that must not cost much more than its like: ten times as much of it, or the same with a gap
 * or without overlaps. The commands are timed as whole processes. */
#include "bench/bench.h"

#include <string.h>

/* The two do different work, so each checks its own answer. */
static void compare_costs(const char *workload, double limit, contender less, contender more) {
    const race result = bench_race(workload, WALL_TIME, (contender[]){less, more}, 2);
    const double ratio = result.peer_seconds / result.seconds;
    bench_table("growth | from | to | ratio | limit");
    printf("| %s | ", workload);
    bench_print_time(result.seconds);
    printf(" | ");
    bench_print_time(result.peer_seconds);
    printf(" | ");
    bench_print_figure(ratio, "x");
    printf("%s | %gx |\n", bench_mark(ratio <= limit), limit);
    bench_release();
}

static const char command[] = BINARY_DIR "/bin/gridfit";

/* Runs the command once, to see that it prints `summary`. */
static contender checked_command(const char *const *arguments, FILE *input, const char *summary) {
    const contender made = bench_program(summary, arguments, input);
    made.prepare(made.context);
    made.run(made.context);
    bench_require(strstr(bench_output(made.context), summary) != NULL, summary);
    return made;
}

static const char *copies_of_l(int32_t count) {
    return bench_format("L x%d: #./#./##", count);
}

static contender fit(int32_t side, int32_t count, const char *flag, const char *value) {
    const char *board = bench_format("%dx%d", side, side);
    return checked_command(
        (const char *[]){command, "fit", "--board", board, copies_of_l(count), flag, value, NULL},
        NULL, bench_format(" %d of %d placed, %d of ", count, count, 4 * count));
}

static void grow_fit(const char *workload, const char *flag, const char *value) {
    const int32_t count = bench_size(3000, 30);
    compare_costs(workload, 20, fit(bench_size(316, 32), count, flag, value),
                  fit(bench_size(1000, 100), 10 * count, flag, value));
}

static contender pack_pages(int32_t count) {
    return checked_command(
        (const char *[]){command, "pack", copies_of_l(count), "--page", "4x4", NULL}, NULL,
        bench_format(" %d pages of 4x4, 100.0%% taken", count / 4));
}

/* The weights rise in row order, so that the best windows all crowd together. They rise in twos,
 * or the first row would look like a header. */
static FILE *write_ramp(int32_t side) {
    FILE *ramp = bench_scratch_file();
    for (int32_t i = 0; i < side * side; i++) {
        fprintf(ramp, "%d%c", 2 * i, (i + 1) % side ? ',' : '\n');
    }
    return ramp;
}

static void grow_scan(void) {
    const int32_t side = bench_size(1000, 100);
    const int32_t best = 2 * (4 * side * side - 10); /* the last four cells */
    const char *top = bench_format("%d", bench_size(3000, 30));
    const char *summary = bench_format(" %s windows, sum %d;", top, best);
    const char *arguments[] = {command, "scan", "-", "@tetrominoes", "--top", top, NULL, NULL};
    FILE *ramp = write_ramp(side);
    const contender overlapping = checked_command(arguments, ramp, summary);
    arguments[COUNT(arguments) - 2] = "--disjoint";
    compare_costs("`scan @tetrominoes --top 3000` on a 1000x1000 ramp: adding `--disjoint`", 12,
                  overlapping, checked_command(arguments, ramp, summary));
}

typedef struct inserter {
    int32_t side, count, gap;
    gridfit_shape **kinds;
    const int32_t *picks;
    gridfit_layout *layout;
} inserter;

static void free_layout(void *context) {
    gridfit_layout_free(((inserter *)context)->layout);
}

static void empty_layout(void *context) {
    inserter *own = context;
    free_layout(own);
    bench_ok(gridfit_layout_create(own->side, own->side, &GRIDFIT_LAYOUT_OPTIONS(.gap = own->gap),
                                   &own->layout));
}

static int64_t insert_items(void *context) {
    const inserter *own = context;
    for (int32_t i = 0; i < own->count; i++) {
        const gridfit_item item = {.id = i, .shape = own->kinds[own->picks[i]]};
        bench_ok(gridfit_layout_insert(own->layout, &item, NULL, NULL));
    }
    return 0;
}

/* Painting each item, grown by the gap, on a plain board shows that the later ones keep clear. */
static int64_t check_items(void *context) {
    const inserter *own = context;
    gridfit_board *board = bench_kept_empty_board(own->side, own->side);
    size_t count = 0;
    const gridfit_item *items = gridfit_layout_items(own->layout, &count);
    bench_require(count == (size_t)own->count, "an item is missing");
    for (const gridfit_item *item = items; item < items + count; item++) {
        const gridfit_pose outer = {item->pose.row - own->gap, item->pose.col - own->gap, 0};
        gridfit_shape *grown = NULL;
        bench_ok(gridfit_board_test(board, item->shape, item->pose));
        bench_ok(gridfit_shape_grow(item->shape, own->gap, &grown));
        bench_ok(gridfit_board_paint(board, grown, outer, true));
        gridfit_shape_free(grown);
    }
    return 0;
}

static contender inserts(int32_t side, int32_t count, int32_t gap) {
    rng source = bench_source(4);
    const mask_list kinds = bench_round_blobs(&source, 16, 6, 20);
    inserter *own = BENCH_NEW(inserter, side, count, gap, bench_kept_shapes(kinds),
                              bench_picks(&source, count, kinds.count), NULL);
    return (contender){
        "gridfit", bench_keep(own, free_layout), insert_items, empty_layout, check_items, 0};
}

void bench_growth(void) {
    grow_fit("`fit --gap 1`: from 3,000 Ls on 316x316 to 30,000 on 1000x1000", "--gap", "1");
    grow_fit("`fit --order nearest`: the same", "--order", "nearest");
    compare_costs("`pack --page 4x4`: from 6,000 Ls to 60,000", 20,
                  pack_pages(bench_size(6000, 60)), pack_pages(bench_size(60000, 600)));
    const int32_t side = bench_size(2048, 400);
    const int32_t count = bench_size(16000, 500); /* all fit, even with the gap */
    compare_costs("layout inserts: from 1,600 blobs in 648x648 to 16,000 in 2048x2048", 20,
                  inserts(side * 3165 / 10000, count / 10, 0), inserts(side, count, 0));
    compare_costs("those 16,000 inserts: adding a gap of 1", 2, inserts(side, count, 0),
                  inserts(side, count, 1));
    grow_scan();
}
