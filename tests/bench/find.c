/* Finding one solution of the hard puzzles, each in all eight orientations, beside CaDiCaL. */
#include "bench/bench.h"
#include "bench/peers/cadical.h"
#include "support/hard.h"

#include <math.h>

#define MOST_COUNTS 200
#define MOST_MEDIAN_COUNTS 10

static int64_t solve(void *context) {
    const puzzle *game = context;
    gridfit_result *result = NULL;
    bench_ok(puzzle_solve(game, &result));
    gridfit_result_free(result);
    return 0;
}

/* One run is enough for the slow ones, and is also the one that is checked. */
static double time_checked(const puzzle *game) {
    gridfit_result *result = NULL;
    const double start = bench_clock();
    bench_ok(puzzle_solve(game, &result));
    const double seconds = bench_clock() - start;
    assert_solves(game, result);
    gridfit_result_free(result);
    return seconds;
}

double bench_count_seconds(void) {
    puzzle game = puzzle_of(bench_size(6, 3), bench_size(10, 20), GRIDFIT_TILE_DISTINCT);
    puzzle_add_set(&game, 5, GRIDFIT_FREE, 1);
    const double seconds = bench_time(&(contender){.context = &game, .run = solve}, NULL);
    puzzle_free(&game);
    return seconds;
}

void bench_print_counts(double seconds, double count, double most) {
    printf("| %.3g%s ", seconds / count, bench_mark(seconds / count <= most));
}

/* Returns the time of the puzzle as it is given. */
static double compare(size_t index, double count) {
    const int32_t limit = bench_size(10, 1);
    double given = 0;
    double slowest = 0;
    double peer = 0;
    for (int32_t turn = 0; turn < bench_size(GRIDFIT_ORIENTATIONS, 1); turn++) {
        puzzle game = hard_puzzle(index, (gridfit_orientation)turn);
        const double seconds = time_checked(&game);
        given = turn == 0 ? seconds : given;
        slowest = fmax(slowest, seconds);
        peer = turn == 0 ? cadical_seconds(&game, limit) : peer;
        puzzle_free(&game);
    }
    bench_table("one solution | gridfit | in counts | slowest of 8, in counts | CaDiCaL | ratio");
    printf("| %s | %.3g ms ", hard_name(index), given * 1e3);
    bench_print_counts(given, count, MOST_COUNTS);
    bench_print_counts(slowest, count, MOST_COUNTS);
    bench_print_solver(given, peer, limit);
    return given;
}

static void time_one(const char *workload, puzzle game, double count, double most) {
    const double seconds = time_checked(&game);
    printf("| %s | %.3g ms ", workload, seconds * 1e3);
    bench_print_counts(seconds, count, most);
    printf("| | | |\n");
    puzzle_free(&game);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_find(void) {
    const double count = bench_count_seconds();
    const size_t puzzles = (size_t)bench_size(HARD_PUZZLES, 1);
    double times[HARD_PUZZLES];
    for (size_t i = 0; i < puzzles; i++) {
        times[i] = compare(i, count);
    }
    qsort(times, puzzles, sizeof *times, by_size);
    printf("| their median | %.3g ms ", times[puzzles / 2] * 1e3);
    bench_print_counts(times[puzzles / 2], count, MOST_MEDIAN_COUNTS);
    printf("| | | |\n");

    puzzle game = puzzle_of(100, 100, 0);
    puzzle_add(&game, "###/.#.", GRIDFIT_UNLIMITED);
    time_one("T tetrominoes on 100x100", game, count, MOST_COUNTS);
    gridfit_shape *square = NULL;
    bench_ok(gridfit_shape_rect(200, 200, NULL, &square));
    game = puzzle_of(bench_size(2000, 400), bench_size(2000, 400), 0);
    puzzle_add_shape(&game, square, GRIDFIT_UNLIMITED);
    time_one("200x200 squares on 2000x2000", game, count, 100);
}
