/* Small random puzzles against the naive search, in every mode. */
#include "tile/tiler.h"

#include "reference/tile.h"
#include "support/test.h"

#define NAIVE_STEPS 30000
#define MOST_VISITS 150 /* checking a visit is slow */

typedef struct trial {
    naive_puzzle puzzle;
    gridfit_board *board;
    gridfit_shape *shapes[NAIVE_PIECES];
    gridfit_piece pieces[NAIVE_PIECES];
    naive_solutions solutions;
    size_t classes;
    naive_print visited[MOST_VISITS];
    size_t visit_count;
} trial;

static void add_piece(naive_puzzle *puzzle, grid shape, uint32_t allow, uint32_t least,
                      uint32_t most) {
    puzzle->pieces[puzzle->count++] = (naive_piece){shape, allow, least, most};
}

static uint32_t draw_allow(rng *source) {
    const int32_t choice = rng_between(source, 0, 9);
    if (choice < 8) {
        return choice < 5 ? GRIDFIT_ALLOW_ALL : GRIDFIT_ALLOW_ROTATIONS;
    }
    return rng_allow(source);
}

/* Blocks a few cells, often with their images under some orientation. */
static grid draw_board(rng *source, int32_t rows, int32_t cols) {
    const grid board = random_noise(source, rows, cols, rng_between(source, 0, 2) * 60);
    for (int32_t round = rng_between(source, 0, 3); round > 0; round--) {
        const grid turned = grid_orient(board, (gridfit_orientation)rng_between(source, 1, 7));
        if (turned.rows == rows) {
            grid_paint(board, turned, 0, 0, true);
        }
        grid_free(turned);
    }
    return board;
}

/* Any pieces, some of them twice or with their mirror image. */
static void draw_pieces(rng *source, naive_puzzle *puzzle, int32_t side) {
    for (int32_t left = rng_between(source, 1, 4); left > 0; left--) {
        const uint32_t least = (uint32_t)rng_between(source, 0, 4) / 2;
        const uint32_t bounds[] = {least, least, least + 2, GRIDFIT_UNLIMITED, GRIDFIT_UNLIMITED};
        const uint32_t most = bounds[rng_between(source, 0, 4)];
        const uint32_t allow = draw_allow(source);
        const grid shape = random_shape(source, rng_between(source, 1, side), side);
        add_piece(puzzle, shape, allow, least, most);
        if (rng_between(source, 0, 2) == 0) {
            const gridfit_orientation turn = (gridfit_orientation)rng_between(source, 0, 7);
            add_piece(puzzle, grid_orient(shape, turn), allow, least, most);
        }
    }
}

/* Cuts the free cells into single pieces, each the cells nearest to a seed, so that they tile. */
static void cut_pieces(rng *source, naive_puzzle *puzzle) {
    const grid board = puzzle->board;
    const int32_t count = rng_between(source, 2, NAIVE_PIECES - puzzle->loose * 3);
    const int32_t cells = board.rows * board.cols;
    const uint32_t allow = rng_between(source, 0, 2) ? GRIDFIT_ALLOW_ALL : GRIDFIT_ALLOW_ROTATIONS;
    int32_t seeds[NAIVE_PIECES];
    grid parts[NAIVE_PIECES];
    for (int32_t i = 0; i < NAIVE_PIECES; i++) {
        seeds[i] = rng_between(source, 0, cells - 1);
        parts[i] = grid_new(board.rows, board.cols);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t nearest = 0;
        int32_t least = INT32_MAX;
        for (int32_t i = 0; i < count; i++) {
            const int32_t distance = abs(cell / board.cols - seeds[i] / board.cols) +
                                     abs(cell % board.cols - seeds[i] % board.cols);
            nearest = distance < least ? i : nearest;
            least = distance < least ? distance : least;
        }
        parts[nearest].cells[cell] = !board.cells[cell];
    }
    for (int32_t i = 0; i < NAIVE_PIECES; i++) {
        if (grid_count(parts[i]) > 0 && !(puzzle->loose && i == 0)) {
            add_piece(puzzle, grid_trim(parts[i], NULL), allow, 1, 1);
        }
        grid_free(parts[i]);
    }
}

static int by_own(const void *a, const void *b) {
    const uint64_t first = ((const naive_print *)a)->own;
    const uint64_t second = ((const naive_print *)b)->own;
    return (first > second) - (first < second);
}

static int by_class(const void *a, const void *b) {
    const naive_print first = {((const naive_print *)a)->of_class, 0};
    const naive_print second = {((const naive_print *)b)->of_class, 0};
    return by_own(&first, &second);
}

static size_t count_different(naive_print *prints, size_t count,
                              int (*compare)(const void *, const void *)) {
    size_t different = 0;
    qsort(prints, count, sizeof *prints, compare);
    for (size_t i = 0; i < count; i++) {
        different += i == 0 || compare(&prints[i - 1], &prints[i]) != 0;
    }
    return different;
}

static naive_print assert_solution(const trial *t, const gridfit_result *result) {
    size_t count = 0;
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    naive_print print = {0, 0};
    assert_true(naive_check(&t->puzzle, placements, count, &print));
    for (size_t i = 1; i < count; i++) {
        assert_true(placements[i - 1].piece <= placements[i].piece);
    }
    return print;
}

static bool note_visit(void *user, const gridfit_result *solution) {
    trial *t = user;
    assert_true(t->visit_count < MOST_VISITS);
    t->visited[t->visit_count++] = assert_solution(t, solution);
    return true;
}

static gridfit_tile_options options_of(const trial *t, uint32_t flags) {
    return GRIDFIT_TILE_OPTIONS(.flags = flags | (t->puzzle.loose ? GRIDFIT_TILE_LOOSE : 0),
                                .gap = t->puzzle.gap, .margin = t->puzzle.margin,
                                .given = t->puzzle.given, .given_count = t->puzzle.given_count);
}

/* The count over all of `parts`. */
static uint64_t count_in_parts(const trial *t, gridfit_tile_options options, uint32_t parts) {
    uint64_t total = 0;
    for (options.parts = parts; options.part < parts; options.part++) {
        gridfit_result *result = NULL;
        const gridfit_status status =
            gridfit_tile(t->board, t->pieces, t->puzzle.count, &options, &result);
        assert_int_equal(status, gridfit_result_count(result) > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT);
        assert_int_not_equal(gridfit_result_proof(result), GRIDFIT_PROOF_NONE);
        total += gridfit_result_count(result);
        gridfit_result_free(result);
    }
    return total;
}

static void check_finding(const trial *t, const gridfit_budget *budget) {
    const gridfit_status expected = t->solutions.count > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT;
    gridfit_tile_options options = options_of(t, 0);
    uint64_t prints[2] = {0, 0};
    for (size_t i = 0; i < 2; i++, options.budget = budget) {
        gridfit_result *result = NULL;
        assert_int_equal(gridfit_tile(t->board, t->pieces, t->puzzle.count, &options, NULL),
                         expected);
        assert_int_equal(gridfit_tile(t->board, t->pieces, t->puzzle.count, &options, &result),
                         expected);
        prints[i] = expected == GRIDFIT_OK ? assert_solution(t, result).own : 0;
        gridfit_result_free(result);
    }
    assert_int_equal(prints[0], prints[1]);
}

/* For each method, how many puzzles it solved alone and how many it refuted by search. */
static int solved_by[9], refuted_by[9];

static int all_found; /* counts in which those methods alone found every solution */

/* A heuristic may run out of work, but none may give a wrong answer. */
static void check_each_method(const trial *t, uint64_t seed) {
    const gridfit_budget budget = GRIDFIT_BUDGET(.work = t->solutions.count ? 400000 : 40000);
    gridfit_tile_options options = options_of(t, 0);
    options.budget = &budget;
    options.seed = seed;
    for (uint32_t i = 0; i < COUNT(solved_by); i++) {
        gridfit_result *result = NULL;
        const gridfit_status status =
            gridfit_tile_by(1U << i, t->board, t->pieces, t->puzzle.count, &options, &result);
        if (status != GRIDFIT_STOPPED) {
            assert_int_equal(status, t->solutions.count > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT);
        }
        if (status == GRIDFIT_OK) {
            assert_solution(t, result);
        }
        solved_by[i] += status == GRIDFIT_OK;
        refuted_by[i] += gridfit_result_proof(result) == GRIDFIT_PROOF_SEARCH;
        gridfit_result_free(result);
    }
}

/* Counts, and visits if there are few, up to a limit that is near the `total` or small. */
static void check_limit(trial *t, gridfit_tile_options options, size_t total, rng *source) {
    const int64_t near = (int64_t)total + rng_between(source, -1, 1);
    options.limit = (uint64_t)(near > 0 && rng_between(source, 0, 2) ? near : 2);
    options.flags &= ~(uint32_t)GRIDFIT_TILE_COUNT;
    const uint64_t expected = total < options.limit ? total : options.limit;
    gridfit_result *result = NULL;
    for (int visit = 0; visit <= (expected <= MOST_VISITS / 8); visit++) {
        options.visit = visit ? note_visit : NULL;
        options.user = t;
        t->visit_count = 0;
        assert_int_equal(gridfit_tile(t->board, t->pieces, t->puzzle.count, &options, &result),
                         total > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT);
        assert_int_equal(gridfit_result_count(result), expected);
        assert_int_equal(gridfit_result_proof(result) != GRIDFIT_PROOF_NONE, total < options.limit);
        assert_int_equal(count_different(t->visited, t->visit_count, by_own), visit * expected);
        gridfit_result_free(result);
    }
    /* Left alone, the methods that find solutions meet each many times, and must count it once. */
    options.visit = NULL;
    options.limit = total + 1;
    options.budget = &GRIDFIT_BUDGET(.work = 100000);
    if (total > 0 && total <= 16 && rng_between(source, 0, 1)) {
        assert_int_equal(gridfit_tile_by(GRIDFIT_BY_ANY & ~GRIDFIT_BY_COUNT, t->board, t->pieces,
                                         t->puzzle.count, &options, &result),
                         GRIDFIT_STOPPED);
        assert_true(gridfit_result_count(result) <= total);
        all_found += total > 2 && gridfit_result_count(result) == total;
        gridfit_result_free(result);
    }
}

static void check_all_modes(trial *t, rng *source) {
    const gridfit_budget threads = GRIDFIT_BUDGET(.threads = 3);
    const gridfit_budget *budget = rng_between(source, 0, 7) == 0 ? &threads : NULL;
    const uint32_t parts = rng_between(source, 0, 7) == 0 ? 3 : 1;
    check_finding(t, budget);
    check_each_method(t, t->solutions.count % 2);
    for (int distinct = 0; distinct < 2; distinct++) {
        const size_t expected = distinct ? t->classes : t->solutions.count;
        gridfit_tile_options options =
            options_of(t, distinct ? GRIDFIT_TILE_DISTINCT : GRIDFIT_TILE_COUNT);
        options.budget = budget;
        assert_int_equal(count_in_parts(t, options, parts), expected);
        check_limit(t, options, expected, &(rng){expected + t->puzzle.count});
        if (expected <= MOST_VISITS) {
            options.visit = note_visit;
            options.user = t;
            t->visit_count = 0;
            assert_int_equal(count_in_parts(t, options, parts), expected);
            assert_int_equal(t->visit_count, expected);
            assert_int_equal(count_different(t->visited, expected, distinct ? by_class : by_own),
                             expected);
        }
    }
}

static void trial_free(trial *t) {
    for (size_t i = 0; i < t->puzzle.count; i++) {
        gridfit_shape_free(t->shapes[i]);
        grid_free(t->puzzle.pieces[i].shape);
    }
    free(t->solutions.prints);
    gridfit_board_free(t->board);
    grid_free(t->puzzle.board);
}

/* Whether the first `count` given placements are legal: a solution, if nothing more were needed. */
static bool are_legal(naive_puzzle puzzle, size_t count) {
    naive_print print;
    puzzle.loose = true;
    puzzle.given_count = 0;
    for (size_t i = 0; i < puzzle.count; i++) {
        puzzle.pieces[i].least = 0;
    }
    return naive_check(&puzzle, puzzle.given, count, &print);
}

/* Gives copies from a solution, and now and then any other. An illegal one must be named. */
static void draw_given(trial *t, rng *source) {
    naive_puzzle *puzzle = &t->puzzle;
    gridfit_tile_options options = options_of(t, 0);
    gridfit_result *result = NULL;
    size_t count = 0;
    options.seed = 1;
    assert_ok(gridfit_tile(t->board, t->pieces, puzzle->count, &options, &result));
    const gridfit_placement *solution = gridfit_result_placements(result, &count);
    for (int32_t left = rng_between(source, 1, NAIVE_GIVEN); left > 0 && count > 0; left--) {
        gridfit_placement *copy = &puzzle->given[puzzle->given_count++];
        *copy = solution[rng_between(source, 0, (int32_t)count - 1)];
        if (rng_between(source, 0, 2) == 0) {
            copy->pose.row = rng_between(source, -1, puzzle->board.rows - 1);
            copy->pose.col = rng_between(source, 0, puzzle->board.cols - 1);
        }
        if (!are_legal(*puzzle, puzzle->given_count)) {
            gridfit_error error = {0};
            options = options_of(t, 0);
            options.error = &error;
            assert_int_equal(gridfit_tile(t->board, t->pieces, puzzle->count, &options, NULL),
                             GRIDFIT_ERROR_ARGUMENT);
            assert_true(error.offset == --puzzle->given_count && error.message[0]);
        }
    }
    gridfit_result_free(result);
}

static int symmetric_given; /* puzzles with given copies that keep a symmetry */

static bool check_trial(trial *t, rng *source) {
    naive_solutions solutions;
    const bool listed = naive_tile(&t->puzzle, NAIVE_STEPS, &solutions);
    free(t->solutions.prints);
    t->solutions = solutions;
    if (listed) {
        t->classes = count_different(t->solutions.prints, t->solutions.count, by_class);
        symmetric_given += t->puzzle.given_count > 0 && t->classes < t->solutions.count;
        check_all_modes(t, source);
    }
    return listed && t->solutions.count > 1;
}

/* Checks a puzzle, unless it is too large for the naive search, and frees it. Returns whether it
 * was checked and has more than one solution. */
static bool check_puzzle(const naive_puzzle *puzzle, rng *source) {
    trial t = {.puzzle = *puzzle, .board = board_from_grid(puzzle->board)};
    for (size_t i = 0; i < puzzle->count; i++) {
        const naive_piece *piece = &puzzle->pieces[i];
        t.shapes[i] = shape_from_grid(piece->shape);
        t.pieces[i] = (gridfit_piece){t.shapes[i], piece->allow, piece->least, piece->most, 0};
    }
    const bool telling = check_trial(&t, source);
    rng own = *source;
    if (telling) {
        draw_given(&t, &own);
    }
    if (t.puzzle.given_count > 0) {
        check_trial(&t, &own);
    }
    trial_free(&t);
    return telling;
}

/* Checks `rounds` puzzles on boards with sides in a range. Pieces have sides up to `piece_side`, or
 * with 0 are cut from the board. */
static void check_puzzles(naive_puzzle model, int rounds, int32_t least_side, int32_t most_side,
                          int32_t piece_side) {
    rng source = {(uint64_t)(rounds * 100 + most_side)};
    int telling = 0;
    for (int round = 0; round < rounds; round++) {
        naive_puzzle puzzle = model;
        const int32_t rows = rng_between(&source, least_side, most_side);
        const int32_t cols =
            rng_between(&source, 0, 2) ? rng_between(&source, least_side, most_side) : rows;
        puzzle.board = draw_board(&source, rows, cols);
        puzzle.gap = rng_between(&source, 0, model.gap);
        puzzle.margin = rng_between(&source, 0, model.margin);
        if (piece_side > 0) {
            draw_pieces(&source, &puzzle, piece_side);
        } else {
            cut_pieces(&source, &puzzle);
        }
        telling += check_puzzle(&puzzle, &source);
    }
    assert_true(telling > rounds / 20);
}

TEST(exact_puzzles_agree) {
    check_puzzles((naive_puzzle){.loose = false}, 500, 1, 5, 2);
    check_puzzles((naive_puzzle){.loose = false}, 400, 2, 6, 3);
}

TEST(loose_puzzles_agree) {
    check_puzzles((naive_puzzle){.loose = true}, 300, 1, 4, 3);
}

TEST(gaps_and_margins_agree) {
    check_puzzles((naive_puzzle){.loose = true, .gap = 2, .margin = 1}, 400, 2, 7, 3);
}

TEST(single_pieces_agree) {
    check_puzzles((naive_puzzle){.loose = false}, 200, 3, 7, 0);
    check_puzzles((naive_puzzle){.loose = true}, 100, 3, 5, 0);
}

TEST(pieces_wider_than_a_word_agree) {
    check_puzzles((naive_puzzle){.loose = false}, 40, 10, 14, 0);
    check_puzzles((naive_puzzle){.loose = true, .gap = 1}, 60, 9, 12, 12);
}

/* Rectangles that take up most of an empty board, against the search by cells. */
TEST(rectangles_agree_with_the_search_by_cells) {
    rng source = {6};
    int outcomes[2] = {0, 0};
    for (int round = 0; round < 1500; round++) {
        trial t = {.puzzle = {.loose = true, .gap = round % 4 == 0, .margin = round % 7 == 0}};
        const int32_t unit = round % 5 == 0 ? 2 : 1;
        t.puzzle.board = grid_new(rng_between(&source, 5, 12), rng_between(&source, 5, 9));
        t.board = board_from_grid(t.puzzle.board);
        int64_t left =
            (int64_t)t.puzzle.board.rows * t.puzzle.board.cols * 4 / (5 + 2 * t.puzzle.gap);
        for (size_t i = 0; i < NAIVE_PIECES && left > 0; i++) {
            const uint32_t copies = (uint32_t)rng_between(&source, 2, 6) / 2;
            const int32_t rows = unit * rng_between(&source, 1, 5 / unit);
            const grid cells = grid_new(rows, unit * rng_between(&source, 1, 5 / unit));
            memset(cells.cells, 1, (size_t)cells.rows * cells.cols);
            add_piece(&t.puzzle, cells, rng_allow(&source), copies, copies);
            t.shapes[i] = shape_from_grid(cells);
            t.pieces[i] = (gridfit_piece){t.shapes[i], t.puzzle.pieces[i].allow, copies, copies, 0};
            left -= grid_count(cells) * copies;
        }
        const gridfit_tile_options options = options_of(&t, 0);
        gridfit_result *result = NULL;
        const gridfit_status status = gridfit_tile_by(GRIDFIT_BY_RECTANGLES, t.board, t.pieces,
                                                      t.puzzle.count, &options, &result);
        if (status == GRIDFIT_OK) {
            assert_solution(&t, result);
            outcomes[0]++;
        } else if (gridfit_result_proof(result) == GRIDFIT_PROOF_SEARCH) {
            assert_int_equal(gridfit_tile_by(GRIDFIT_BY_CELLS, t.board, t.pieces, t.puzzle.count,
                                             &options, NULL),
                             GRIDFIT_NO_FIT);
            outcomes[1]++;
            refuted_by[__builtin_ctz(GRIDFIT_BY_RECTANGLES)]++;
        }
        gridfit_result_free(result);
        trial_free(&t);
    }
    assert_true(outcomes[0] > 100 && outcomes[1] > 100);
}

/* Too many for the naive search, but finding one and counting take different ways to the answer. */
TEST(few_pieces_with_room_to_spare_are_found_if_they_are_counted) {
    rng source = {5};
    int refuted = 0;
    for (int round = 0; round < 300; round++) {
        trial t = {.puzzle = {.loose = true, .gap = round % 2, .margin = round % 5 == 0}};
        t.puzzle.board = draw_board(&source, rng_between(&source, 12, 15), 14);
        t.board = board_from_grid(t.puzzle.board);
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t copies = (uint32_t)rng_between(&source, 1, 2);
            add_piece(&t.puzzle, random_shape(&source, 9, 9), draw_allow(&source), copies, copies);
            t.shapes[i] = shape_from_grid(t.puzzle.pieces[i].shape);
            t.pieces[i] = (gridfit_piece){t.shapes[i], t.puzzle.pieces[i].allow, copies, copies, 0};
        }
        gridfit_tile_options options = options_of(&t, GRIDFIT_TILE_COUNT);
        gridfit_result *result = NULL;
        options.budget = &GRIDFIT_BUDGET(.work = 500000);
        const gridfit_status status = gridfit_tile(t.board, t.pieces, 2, &options, &result);
        t.solutions.count = gridfit_result_count(result) > 0;
        if (status != GRIDFIT_STOPPED || t.solutions.count > 0) {
            check_finding(&t, NULL);
            check_each_method(&t, 0);
        }
        refuted += status == GRIDFIT_NO_FIT && gridfit_result_proof(result) == GRIDFIT_PROOF_SEARCH;
        gridfit_result_free(result);
        trial_free(&t);
    }
    assert_true(refuted > 10);
}

/* This must come last. */
TEST(each_method_had_its_say) {
    const uint32_t complete =
        GRIDFIT_BY_CELLS | GRIDFIT_BY_COPIES | GRIDFIT_BY_RESTARTS | GRIDFIT_BY_RECTANGLES;
    assert_true(all_found >= 50);
    assert_true(symmetric_given >= 10);
    assert_int_equal(GRIDFIT_BY_WINDOWS, 1 << COUNT(solved_by));
    for (uint32_t i = 0; i < COUNT(solved_by); i++) {
        assert_true(solved_by[i] >= 10);
        assert_true(complete >> i & 1 ? refuted_by[i] >= 10 : refuted_by[i] == 0);
    }
}

RUN_TESTS(cmocka_unit_test(few_pieces_with_room_to_spare_are_found_if_they_are_counted),
          cmocka_unit_test(rectangles_agree_with_the_search_by_cells),
          cmocka_unit_test(exact_puzzles_agree), cmocka_unit_test(loose_puzzles_agree),
          cmocka_unit_test(gaps_and_margins_agree), cmocka_unit_test(single_pieces_agree),
          cmocka_unit_test(pieces_wider_than_a_word_agree),
          cmocka_unit_test(each_method_had_its_say))
