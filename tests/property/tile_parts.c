/* Counts in parts against the whole, on puzzles with enough single pieces to have openings. The
 * whole count uses none of that, and tile.c holds it against the naive search. */
#include "tile/count/openings.h"

#include "support/puzzles.h"

#define ROUNDS 8

/* What becomes of the cells that the pieces leave over. */
enum { BLOCKED, EMPTY, MONOMINOES };

/* Some polyominoes of three to five cells, on a board three wide. */
static puzzle draw_puzzle(rng *source, int32_t pieces, int choice, uint32_t flags) {
    const int32_t cols = 3;
    const uint32_t kind =
        pieces > 12 || rng_between(source, 0, 1) ? GRIDFIT_ONE_SIDED : GRIDFIT_FREE;
    puzzle all = puzzle_of(1, 1, 0);
    puzzle game = puzzle_on(NULL, flags);
    for (int32_t cells = 3; cells <= 5; cells++) {
        puzzle_add_set(&all, cells, kind, 1);
    }
    int32_t area = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (rng_between(source, 1, (int32_t)(all.count - i)) <= pieces - (int32_t)game.count) {
            area += (int32_t)gridfit_shape_area(all.shapes[i]);
            game.shapes[game.count] = all.shapes[i];
            game.pieces[game.count++] = all.pieces[i];
            all.shapes[i] = NULL;
        }
    }
    puzzle_free(&all);
    const int32_t over = (cols - area % cols) % cols;
    assert_ok(gridfit_board_create((area + over) / cols, cols, NULL, &game.board));
    for (int32_t col = 0; col < over && choice == BLOCKED; col++) {
        assert_ok(gridfit_board_set(game.board, 0, col, true));
    }
    game.options.flags |= choice == EMPTY ? GRIDFIT_TILE_LOOSE : 0;
    if (choice == MONOMINOES) {
        puzzle_add(&game, "#", GRIDFIT_UNLIMITED);
    }
    return game;
}

/* Gives the first copy of some solution, if there is one. */
static void give_one(puzzle *game, gridfit_placement *given) {
    puzzle any = *game;
    gridfit_result *result = NULL;
    size_t count = 0;
    any.options.flags &= GRIDFIT_TILE_LOOSE;
    if (puzzle_solve(&any, &result) == GRIDFIT_OK) {
        *given = *gridfit_result_placements(result, &count);
        game->options.given = given;
        game->options.given_count = 1;
    }
    gridfit_result_free(result);
}

static bool check_visit(void *game, const gridfit_result *solution) {
    assert_solves(game, solution);
    return true;
}

/* Threads, a limit and a visit all find the same share of the solutions. */
static void check_part(puzzle game, uint64_t count) {
    game.options.budget = &GRIDFIT_BUDGET(.threads = 3);
    assert_int_equal(puzzle_count(&game), count);
    game.options.limit = 20;
    assert_int_equal(puzzle_count(&game), count < 20 ? count : 20);
    game.options.visit = check_visit;
    game.options.user = &game;
    assert_int_equal(puzzle_count(&game), count < 20 ? count : 20);
}

TEST(parts_add_up_to_the_whole) {
    rng source = {4};
    for (int round = 0; round < ROUNDS; round++) {
        /* The first has pieces enough for an opening and an endgame. */
        const bool hinted = round % 4 == 3;
        puzzle game = draw_puzzle(&source, round == 0 ? 15 : 11 + hinted, round % 3,
                                  round % 2 ? GRIDFIT_TILE_COUNT : GRIDFIT_TILE_DISTINCT);
        gridfit_placement given;
        if (hinted) {
            give_one(&game, &given);
        }
        uint64_t left = puzzle_count(&game);
        assert_true(left > 0);
        game.options.parts = (uint32_t)rng_between(&source, 2, 3);
        for (; game.options.part < game.options.parts; game.options.part++) {
            const uint64_t count = puzzle_count(&game);
            left -= count;
            if (game.options.part == 0) {
                check_part(game, count);
            }
        }
        assert_int_equal(left, 0);
        puzzle_free(&game);
    }
}

/* For each opening, the parts that admit it are the first, second and so on of as many. */
static void check_owners(gridfit_openings model) {
    const gridfit_census census = {{0}, 0};
    gridfit_arena arena = gridfit_arena_of(&gridfit_standard_allocator);
    uint32_t *seen = calloc(model.singles + 1, sizeof *seen);
    uint32_t *sharing = calloc(model.singles + 1, sizeof *sharing);
    for (; model.part < model.parts; model.part++) {
        gridfit_openings own = model;
        assert_true(gridfit_openings_deal(&own, &census, &arena));
        for (uint64_t set = model.singles; set > 0; set = (set - 1) & model.singles) {
            if (gridfit_openings_left(&own, set) == 0 && gridfit_openings_admit(&own, set)) {
                assert_int_equal(own.part, seen[set]++);
                assert_true(gridfit_openings_admit(&own, set & (set - 1)));
                sharing[set] = own.parts;
            }
        }
    }
    for (uint64_t set = model.singles; set > 0; set = (set - 1) & model.singles) {
        assert_int_equal(seen[set] > 0, gridfit_popcount(set) == model.length);
        assert_int_equal(seen[set], sharing[set]);
    }
    free(sharing);
    free(seen);
    gridfit_arena_release(&arena);
}

TEST(each_opening_has_one_owner) {
    static const uint32_t parts[] = {2, 7, 64, 300};
    for (size_t i = 0; i < COUNT(parts); i++) {
        check_owners(
            (gridfit_openings){.singles = 0x7F7, .named = 0x7F7, .length = 5, .parts = parts[i]});
        check_owners(
            (gridfit_openings){.singles = 0x1EFE, .named = 0x2FE, .length = 5, .parts = parts[i]});
    }
}

RUN_TESTS(cmocka_unit_test(parts_add_up_to_the_whole), cmocka_unit_test(each_opening_has_one_owner))
