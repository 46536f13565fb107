/* The exact search: counts of distinct pentomino tilings against dancing-links, loose problems
 * against the first of those counts, long searches on two threads, and a count in parts. */
#include "bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 18, KINDS = 6, MOST_BOARDS = 1000 };

typedef struct problem {
    gridfit_board *board;
    gridfit_piece pieces[MOST_PIECES];
    size_t count;
    uint32_t flags, threads, part, parts;
} problem;

static gridfit_result *solve(const problem *one) {
    const gridfit_budget budget = GRIDFIT_BUDGET(.threads = one->threads);
    gridfit_result *result = NULL;
    const gridfit_status status = gridfit_tile(
        one->board, one->pieces, one->count,
        &GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ALL, .flags = one->flags, .part = one->part,
                              .parts = one->parts, .budget = &budget),
        &result);
    bench_ok(status == GRIDFIT_NO_FIT ? GRIDFIT_OK : status);
    return result;
}

static int64_t count_solutions(void *context) {
    gridfit_result *result = solve(context);
    const int64_t count = (int64_t)gridfit_result_count(result);
    gridfit_result_free(result);
    return count;
}

static double time_count(problem *one, int64_t *count) {
    return bench_time(&(contender){.context = one, .run = count_solutions}, count);
}

static problem problem_of(int32_t rows, int32_t cols, const gridfit_set *set, uint32_t flags) {
    problem one = {.count = gridfit_set_count(set), .flags = flags};
    bench_ok(gridfit_board_create(rows, cols, NULL, &one.board));
    for (size_t i = 0; i < one.count; i++) {
        one.pieces[i] = gridfit_set_pieces(set)[i];
    }
    return one;
}

static gridfit_shape *shape_of(const char *art) {
    gridfit_shape *shape = NULL;
    bench_ok(gridfit_shape_parse(art, strlen(art), NULL, &shape, NULL));
    return shape;
}

/* How many placements of the X its class has, or 0 if this one is not the first of them. The boards
 * here have every symmetry of their rectangle. */
static int cross_weight(const gridfit_board *board, gridfit_pose pose) {
    const int32_t last_row = gridfit_board_rows(board) - 3;
    const int32_t last_col = gridfit_board_cols(board) - 3;
    const bool square = last_row == last_col;
    if (2 * pose.row > last_row || 2 * pose.col > last_col || (square && pose.row > pose.col)) {
        return 0;
    }
    return (2 * pose.row < last_row ? 2 : 1) * (2 * pose.col < last_col ? 2 : 1) *
           (square && pose.row < pose.col ? 2 : 1);
}

/* The peer's columns are the pieces, and then the free cells in row order. */
static void write_row(FILE *file, const problem *one, size_t piece, gridfit_pose pose, int weight) {
    const int32_t cols = gridfit_board_cols(one->board);
    gridfit_cell cells[5];
    bench_ok(gridfit_shape_cells(one->pieces[piece].shape, pose, cells, COUNT(cells)));
    fprintf(file, "%d %zu", weight, piece);
    for (size_t i = 0; i < COUNT(cells); i++) {
        size_t column = one->count;
        for (int32_t before = 0; before < cells[i].row * cols + cells[i].col; before++) {
            column += !gridfit_board_get(one->board, before / cols, before % cols);
        }
        fprintf(file, " %zu", column);
    }
    fprintf(file, "\n");
}

static void write_piece(FILE *file, const problem *one, size_t piece) {
    const gridfit_shape *shape = one->pieces[piece].shape;
    const uint32_t allow = gridfit_shape_distinct(shape, one->pieces[piece].allow);
    const bool cross = allow == GRIDFIT_ALLOW_AS_GIVEN;
    const int32_t cols = gridfit_board_cols(one->board);
    for (int32_t i = 0; i < gridfit_board_rows(one->board) * cols * GRIDFIT_ORIENTATIONS; i++) {
        const gridfit_pose pose = {i / 8 / cols, i / 8 % cols, (gridfit_orientation)i % 8};
        const int weight = cross ? cross_weight(one->board, pose) : 0;
        if ((allow & GRIDFIT_ONLY(pose.orientation)) && (!cross || weight > 0) &&
            gridfit_board_test(one->board, shape, pose) == GRIDFIT_OK) {
            write_row(file, one, piece, pose, weight);
        }
    }
}

/* The seconds that the peer's own process reports for its search. `all` gets its tilings. */
static double time_peer(const problem *one, int64_t *all) {
    FILE *file = fopen(BINARY_DIR "/npm/cover.txt", "w");
    bench_require(file != NULL, "cannot write the problem for dancing-links");
    for (size_t piece = 0; piece < one->count; piece++) {
        write_piece(file, one, piece);
    }
    bench_require(fclose(file) == 0, "cannot write the problem for dancing-links");
    FILE *peer = popen("cd '" BINARY_DIR "/npm' && node dancing_links.mjs <cover.txt", "r");
    char line[128] = "";
    bench_require(peer && fgets(line, sizeof line, peer) && pclose(peer) == 0,
                  "dancing-links did not run; `make bench` installs it");
    char *rest = NULL;
    *all = strtoll(line, &rest, 10);
    return strtod(rest, NULL);
}

/* Frees the board, and returns gridfit's time. No pentomino tiling here is itself symmetric. */
static double compare_count(const char *workload, double floor, problem one) {
    const bool square = gridfit_board_rows(one.board) == gridfit_board_cols(one.board);
    int64_t distinct = 0;
    int64_t all = 0;
    const double seconds = time_count(&one, &distinct);
    const double peer_seconds = time_peer(&one, &all);
    bench_require(all > 0 && all == distinct * (square ? 8 : 4), "the counts of tilings differ");
    bench_row(workload, floor, (race){seconds, "dancing-links", peer_seconds});
    gridfit_board_free(one.board);
    return seconds;
}

static double compare_counts(const gridfit_set *pentominoes, const gridfit_set *one_sided) {
    const uint32_t flags = GRIDFIT_TILE_DISTINCT;
    const double seconds =
        compare_count("distinct tilings, 12 pentominoes on 6x10", 150,
                      problem_of(bench_size(6, 3), bench_size(10, 20), pentominoes, flags));
    const problem holed = problem_of(8, 8, pentominoes, flags);
    for (int32_t i = 0; i < 4; i++) {
        bench_ok(gridfit_board_set(holed.board, 3 + i / 2, 3 + i % 2, true));
    }
    compare_count("distinct tilings, the same on 8x8 less its centre", 70, holed);
    if (!bench_quick) {
        compare_count("distinct tilings, 18 one-sided pentominoes on 3x30", 700,
                      problem_of(3, 30, one_sided, flags));
    }
    return seconds;
}

/* Boards of 45 to 55 cells a side, with as many pieces as they have whole 3x3 blocks. */
static problem *make_presents(gridfit_shape *const *shapes, int32_t boards) {
    problem *all = calloc(MOST_BOARDS, sizeof *all);
    rng source = bench_source(12);
    bench_require(all != NULL, "out of memory");
    for (int32_t i = 0; i < boards; i++) {
        const int32_t rows = rng_between(&source, 45, 55);
        const int32_t cols = rng_between(&source, 45, 55);
        uint32_t copies[KINDS] = {0};
        for (int32_t left = rows / 3 * (cols / 3); left > 0; left--) {
            copies[rng_between(&source, 0, KINDS - 1)]++;
        }
        all[i] = problem_of(rows, cols, NULL, GRIDFIT_TILE_LOOSE);
        for (; all[i].count < KINDS; all[i].count++) {
            all[i].pieces[all[i].count] =
                gridfit_piece_of(shapes[all[i].count], copies[all[i].count]);
        }
    }
    return all;
}

static int64_t place_presents(void *context) {
    problem *all = context;
    int64_t solved = 0;
    for (size_t i = 0; i < MOST_BOARDS && all[i].board; i++) {
        solved += count_solutions(&all[i]);
    }
    return solved;
}

/* Checks that every copy is really placed, and frees the board. */
static void check_presents(const problem *one) {
    gridfit_result *result = solve(one);
    size_t count = 0;
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    for (size_t i = 0; i < count; i++) {
        bench_ok(gridfit_board_place(one->board, one->pieces[placements[i].piece].shape,
                                     placements[i].pose));
    }
    for (size_t i = 0; i < one->count; i++) {
        count -= one->pieces[i].least;
    }
    bench_require(count == 0, "a piece was not placed");
    gridfit_result_free(result);
    gridfit_board_free(one->board);
}

static void loose_row(const char *workload, double seconds, double unit, double most) {
    bench_table("loose problem | time | in 6x10 counts | at most");
    printf("| %s | %.3g ms | %.3g%s | %g |\n", workload, seconds * 1e3, seconds / unit,
           bench_mark(seconds / unit <= most), most);
}

static void time_loose(double unit) {
    const char *const art[KINDS] = {"###/#../###", "###/##./##.", "###/##./.##",
                                    ".##/###/##.", "##./###/##.", "###/.#./###"};
    gridfit_shape *shapes[KINDS];
    for (size_t i = 0; i < KINDS; i++) {
        shapes[i] = shape_of(art[i]);
    }
    const int32_t boards = bench_size(MOST_BOARDS, 10);
    problem *all = make_presents(shapes, boards);
    int64_t count = 0;
    loose_row("1,000 boards of about 50x50, about 260 pieces each, placed",
              bench_time(&(contender){.context = all, .run = place_presents}, &count), unit, 100);
    bench_require(count == boards, "a board was not solved");
    for (int32_t i = 0; i < boards; i++) {
        check_presents(&all[i]);
    }
    free(all);

    problem cups = problem_of(5, 12, NULL, GRIDFIT_TILE_LOOSE);
    cups.pieces[cups.count++] = gridfit_piece_of(shapes[0], 7);
    loose_row("seven `###/#../###` do not fit on 5x12", time_count(&cups, &count), unit, 1);
    bench_require(count == 0, "seven pieces were said to fit");
    gridfit_board_free(cups.board);
    for (size_t i = 0; i < KINDS; i++) {
        gridfit_shape_free(shapes[i]);
    }
}

/* Frees the board. */
static void time_threads(const char *workload, problem one) {
    int64_t counts[2];
    double alone = INFINITY;
    double paired = INFINITY;
    for (int32_t turn = 0; turn < bench_size(4, 1); turn++) { /* by turns, as the machine drifts */
        one.threads = 1;
        alone = fmin(alone, time_count(&one, &counts[0]));
        one.threads = 2;
        paired = fmin(paired, time_count(&one, &counts[1]));
    }
    bench_require(counts[0] == counts[1], "two threads gave another count");
    bench_table("exact search | 1 thread | 2 threads | speed-up | floor");
    printf("| %s | %.3g s | %.3g s | %.2fx%s | 1.7x |\n", workload, alone, paired, alone / paired,
           bench_mark(alone / paired >= 1.7));
    gridfit_board_free(one.board);
}

static void time_long_searches(const gridfit_set *pentominoes) {
    gridfit_shape *square = shape_of("##/##");
    gridfit_shape *y = shape_of("####/.#..");
    problem one =
        problem_of(bench_size(8, 4), bench_size(8, 16), pentominoes, GRIDFIT_TILE_DISTINCT);
    one.pieces[one.count++] = gridfit_piece_of(square, 1);
    time_threads("distinct tilings, 12 pentominoes and a 2x2 on 8x8", one);
    one = problem_of(bench_size(15, 10), 15, NULL, GRIDFIT_TILE_COUNT);
    one.pieces[one.count++] = gridfit_piece_of(y, GRIDFIT_UNLIMITED);
    time_threads("all tilings, Y pentominoes on 15x15", one);
    gridfit_shape_free(y);
    gridfit_shape_free(square);
}

/* Each count is run once, since together they take seconds. Frees the board. */
static void time_parts(const char *workload, problem one, uint32_t parts) {
    double start = bench_clock();
    int64_t left = count_solutions(&one);
    const double whole = bench_clock() - start;
    double together = 0;
    double largest = 0;
    for (one.parts = parts; one.part < parts; one.part++) {
        start = bench_clock();
        left -= count_solutions(&one);
        const double seconds = bench_clock() - start;
        together += seconds;
        largest = fmax(largest, seconds);
    }
    bench_require(left == 0, "the parts do not add up to the whole");
    bench_table("a count in parts | the whole | all parts | ratio | at most | the largest part");
    printf("| %s | %.3g s | %.3g s | %.2fx%s | 1.5x | %.1f%% |\n", workload, whole, together,
           together / whole, bench_mark(together / whole <= 1.5), 100 * largest / whole);
    gridfit_board_free(one.board);
}

static gridfit_set *pentominoes_of(uint32_t kind) {
    gridfit_set *set = NULL;
    bench_ok(gridfit_set_polyominoes(5, kind, NULL, &set));
    return set;
}

void bench_tile(void) {
    gridfit_set *pentominoes = pentominoes_of(GRIDFIT_FREE);
    gridfit_set *one_sided = pentominoes_of(GRIDFIT_ONE_SIDED);
    time_loose(compare_counts(pentominoes, one_sided));
    gridfit_set_free(one_sided);
    gridfit_set_free(pentominoes);
}

void bench_tile_threads(void) {
    gridfit_set *pentominoes = pentominoes_of(GRIDFIT_FREE);
    time_long_searches(pentominoes);
    gridfit_set_free(pentominoes);
}

void bench_tile_parts(void) {
    gridfit_set *one_sided = pentominoes_of(GRIDFIT_ONE_SIDED);
    problem one =
        problem_of(bench_size(5, 4), bench_size(16, 15), one_sided, GRIDFIT_TILE_DISTINCT);
    one.count = (size_t)bench_size(16, 12);
    time_parts("16 one-sided pentominoes on 5x16, in 100 parts", one, (uint32_t)bench_size(100, 4));
    gridfit_set_free(one_sided);
}
