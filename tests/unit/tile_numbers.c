/* Published counts, impossibilities and optima. A-numbers are sequences of the OEIS. Distinct
 * counts of pentomino tilings are those of David Goodger's Polyform Puzzler. */
#include "support/puzzles.h"

static uint64_t count_unlimited(int32_t rows, int32_t cols, const char *art) {
    puzzle game = puzzle_of(rows, cols, GRIDFIT_TILE_COUNT);
    if (art) {
        puzzle_add(&game, art, GRIDFIT_UNLIMITED);
    } else {
        puzzle_add_set(&game, 4, GRIDFIT_FREE, GRIDFIT_UNLIMITED);
    }
    const uint64_t count = puzzle_count(&game);
    puzzle_free(&game);
    return count;
}

TEST(dominoes_on_squares_follow_a004003) {
    const uint64_t counts[] = {2, 36, 6728, 12988816, 258584046368, 53060477521960000};
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(count_unlimited(2 * i + 2, 2 * i + 2, "##"), counts[i]);
    }
}

TEST(tetrominoes_follow_a230031) {
    const uint64_t counts[] = {1, 4, 23, 117, 454, 2003, 9157, 40899};
    for (int32_t i = 0; i < 8; i++) {
        assert_int_equal(count_unlimited(4, i + 1, NULL), counts[i]);
    }
    assert_int_equal(count_unlimited(6, 6, NULL), 178939);
    assert_int_equal(count_unlimited(8, 8, NULL), 19077209438);
}

TEST(y_pentominoes_follow_a247118) {
    const uint64_t counts[19] = {[5] = 10, [10] = 350, [14] = 296, [15] = 8954, [16] = 50};
    for (int32_t cols = 1; cols <= 18; cols++) {
        assert_int_equal(count_unlimited(10, cols, "####/.#.."), counts[cols]);
    }
}

static void assert_counts(puzzle game, uint32_t kind, uint64_t all, uint64_t distinct) {
    puzzle_add_set(&game, 5, kind, 1);
    game.options.flags = GRIDFIT_TILE_COUNT;
    assert_int_equal(puzzle_count(&game), all);
    game.options.flags = GRIDFIT_TILE_DISTINCT;
    assert_int_equal(puzzle_count(&game), distinct);
    game.options.flags = 0;
    assert_solved(&game);
    puzzle_free(&game);
}

TEST(pentominoes_have_their_known_counts) {
    assert_counts(puzzle_of(6, 10, 0), GRIDFIT_FREE, 9356, 2339);
    assert_counts(puzzle_of(12, 5, 0), GRIDFIT_FREE, 4040, 1010);
    assert_counts(puzzle_of(4, 15, 0), GRIDFIT_FREE, 1472, 368);
    assert_counts(puzzle_of(3, 30, 0), GRIDFIT_ONE_SIDED, 184, 46);
    gridfit_board *holed =
        board_of("......../......../......../...##.../...##.../......../......../........");
    assert_counts(puzzle_on(holed, 0), GRIDFIT_FREE, 520, 65);
}

TEST(colouring_refutes_the_classics) {
    puzzle mutilated = puzzle_of(8, 8, 0);
    assert_ok(gridfit_board_set(mutilated.board, 0, 0, true));
    assert_ok(gridfit_board_set(mutilated.board, 7, 7, true));
    puzzle_add(&mutilated, "##", GRIDFIT_UNLIMITED);
    puzzle tetrominoes = puzzle_of(4, 5, 0);
    puzzle_add_set(&tetrominoes, 4, GRIDFIT_FREE, 1);
    puzzle hexominoes = puzzle_of(14, 15, 0);
    puzzle_add_set(&hexominoes, 6, GRIDFIT_FREE, 1);
    puzzle *games[] = {&mutilated, &tetrominoes, &hexominoes};
    for (size_t i = 0; i < COUNT(games); i++) {
        assert_refuted(games[i], GRIDFIT_PROOF_COLOURING);
        puzzle_free(games[i]);
    }
}

TEST(t_and_i_tetrominoes_miss_squares_of_twice_an_odd_side) {
    for (int32_t i = 0; i < 4; i++) {
        puzzle game = puzzle_of(i % 2 ? 10 : 6, i % 2 ? 10 : 6, 0);
        puzzle_add(&game, i < 2 ? "###/.#." : "####", GRIDFIT_UNLIMITED);
        assert_refuted(&game, i < 2 ? GRIDFIT_PROOF_COLOURING : GRIDFIT_PROOF_SEARCH);
        puzzle_free(&game);
    }
}

static void assert_most_that_fit(int32_t rows, int32_t cols, const char *art, uint32_t most) {
    puzzle game = puzzle_of(rows, cols, GRIDFIT_TILE_LOOSE);
    puzzle_add(&game, art, most);
    assert_solved(&game);
    game.pieces[0].least = game.pieces[0].most = most + 1;
    assert_int_equal(puzzle_solve(&game, NULL), GRIDFIT_NO_FIT);
    puzzle_free(&game);
}

TEST(the_most_t_tetrominoes_follow_a256535) {
    const uint32_t most[] = {0, 0, 1, 4, 5, 8, 11, 16};
    for (int32_t side = 1; side <= 8; side++) {
        assert_most_that_fit(side, side, "###/.#.", most[side - 1]);
    }
}

TEST(six_cups_fit_where_the_area_allows_eight) {
    assert_most_that_fit(5, 12, "###/#../###", 6);
}

static bool squares_fit(int32_t largest, int32_t rows, int32_t cols) {
    puzzle game = puzzle_of(rows, cols, GRIDFIT_TILE_LOOSE);
    for (int32_t side = 1; side <= largest; side++) {
        gridfit_shape *square = NULL;
        assert_ok(gridfit_shape_rect(side, side, NULL, &square));
        puzzle_add_shape(&game, square, 1);
    }
    const bool fit = puzzle_solve(&game, NULL) != GRIDFIT_NO_FIT;
    if (fit) {
        assert_solved(&game);
    }
    puzzle_free(&game);
    return fit;
}

TEST(the_smallest_boxes_of_squares_follow_a038666) {
    const int32_t areas[] = {1, 6, 15, 35, 60, 99, 154, 210};
    for (int32_t largest = 1; largest <= 8; largest++) {
        int32_t area = 0;
        for (bool fit = false; !fit;) {
            area++;
            for (int32_t rows = 1; !fit && rows * rows <= area; rows++) {
                fit = area % rows == 0 && squares_fit(largest, rows, area / rows);
            }
        }
        assert_int_equal(area, areas[largest - 1]);
    }
}

RUN_TESTS(cmocka_unit_test(dominoes_on_squares_follow_a004003),
          cmocka_unit_test(tetrominoes_follow_a230031),
          cmocka_unit_test(y_pentominoes_follow_a247118),
          cmocka_unit_test(pentominoes_have_their_known_counts),
          cmocka_unit_test(colouring_refutes_the_classics),
          cmocka_unit_test(t_and_i_tetrominoes_miss_squares_of_twice_an_odd_side),
          cmocka_unit_test(the_most_t_tetrominoes_follow_a256535),
          cmocka_unit_test(six_cups_fit_where_the_area_allows_eight),
          cmocka_unit_test(the_smallest_boxes_of_squares_follow_a038666))
