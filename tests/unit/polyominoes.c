/* Sets, and polyominoes against their published counts. */
#include "support/test.h"

#include <stdio.h>

/* OEIS A001168, A000988, A000105 and A001419, for 1 to 12 cells. */
static const int64_t fixed[] = {1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446, 135268, 505861};
static const int64_t one_sided[] = {1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189, 33896, 126759};
static const int64_t unbound[] = {1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17073, 63600};
static const int64_t with_holes[] = {0, 0, 0, 0, 0, 0, 1, 6, 37, 195, 979, 4663};

/* The largest take too long without optimisation. */
#ifdef NDEBUG
#define MOST_CELLS 12
#else
#define MOST_CELLS 9
#endif

typedef struct census {
    int64_t count, with_holes, stop_at;
    bool look_for_holes;
} census;

static bool count_one(void *user, const gridfit_shape *shape) {
    census *so_far = user;
    int64_t holes = 0;
    if (so_far->look_for_holes) {
        assert_ok(gridfit_shape_holes(shape, &holes, NULL));
    }
    so_far->with_holes += holes > 0;
    return ++so_far->count != so_far->stop_at;
}

static census take_census(int32_t cells, uint32_t kind) {
    census taken = {.look_for_holes = kind == GRIDFIT_FREE};
    assert_ok(gridfit_polyominoes_visit(cells, kind, NULL, count_one, &taken));
    return taken;
}

TEST(counts_match_the_published_ones) {
    for (int32_t n = 1; n <= MOST_CELLS; n++) {
        const census free_ones = take_census(n, GRIDFIT_FREE);
        assert_int_equal(free_ones.count, unbound[n - 1]);
        assert_int_equal(free_ones.with_holes, with_holes[n - 1]);
        assert_int_equal(take_census(n, GRIDFIT_ONE_SIDED).count, one_sided[n - 1]);
        assert_int_equal(take_census(n, GRIDFIT_FIXED).count, fixed[n - 1]);
    }
}

TEST(a_visitor_can_stop) {
    census taken = {.stop_at = 3};
    assert_int_equal(gridfit_polyominoes_visit(24, GRIDFIT_FREE, NULL, count_one, &taken),
                     GRIDFIT_STOPPED);
    assert_int_equal(taken.count, 3);
    assert_int_equal(gridfit_polyominoes_visit(25, GRIDFIT_FREE, NULL, count_one, &taken),
                     GRIDFIT_ERROR_LIMIT);
}

static void assert_names(int32_t cells, uint32_t kind, const char *expected) {
    gridfit_set *set = NULL;
    char names[256] = "";
    assert_ok(gridfit_set_polyominoes(cells, kind, NULL, &set));
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        const gridfit_piece piece = gridfit_set_pieces(set)[i];
        assert_true(piece.allow == kind && piece.least == 1 && piece.most == 1);
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, i ? " %s" : "%s", gridfit_set_name(set, i));
    }
    assert_string_equal(names, expected);
    gridfit_set_free(set);
}

TEST(sets_have_the_usual_names) {
    assert_names(3, GRIDFIT_FIXED, "1 2 3 4 5 6");
    assert_names(4, GRIDFIT_FREE, "I L O S T");
    assert_names(4, GRIDFIT_ONE_SIDED, "I J L O S T Z");
    assert_names(4, GRIDFIT_FIXED,
                 "I I90 J J180 J270 J90 L L180 L270 L90 O S S90 T T180 T270 T90 Z Z90");
    assert_names(5, GRIDFIT_FREE, "F I L N P T U V W X Y Z");
    assert_names(5, GRIDFIT_ONE_SIDED, "F F' I L L' N N' P P' T U V W X Y Y' Z Z'");
}

static void assert_letters(int32_t cells, uint32_t kind, const char *const *art) {
    gridfit_set *set = NULL;
    assert_ok(gridfit_set_polyominoes(cells, kind, NULL, &set));
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        gridfit_shape *drawn = shape_of(art[i]);
        gridfit_shape *canonical = NULL;
        assert_ok(gridfit_shape_canonical(drawn, kind, &canonical));
        assert_true(gridfit_shape_equal(gridfit_set_pieces(set)[i].shape, canonical));
        gridfit_shape_free(canonical);
        gridfit_shape_free(drawn);
    }
    gridfit_set_free(set);
}

TEST(letters_name_the_right_shapes) {
    assert_letters(
        4, GRIDFIT_ONE_SIDED,
        (const char *[]){"####", "#../###", "..#/###", "##/##", ".##/##.", ".#./###", "##./.##"});
    assert_letters(5, GRIDFIT_FREE,
                   (const char *[]){".##/##./.#.", "#####", "####/#...", "##../.###", "###/##.",
                                    "###/.#./.#.", "#.#/###", "#../#../###", "#../##./.##",
                                    ".#./###/.#.", "####/.#..", "##./.#./.##"});
}

TEST(a_set_owns_its_pieces) {
    gridfit_set *set = NULL;
    gridfit_shape *shape = shape_of("#./##");
    char name[] = "corner";
    assert_ok(gridfit_set_create(NULL, &set));
    assert_ok(gridfit_set_add(set, gridfit_piece_of(shape, GRIDFIT_UNLIMITED), name));
    assert_ok(gridfit_set_add(set, gridfit_piece_of(shape, 0), NULL));
    assert_int_equal(gridfit_set_add(set, (gridfit_piece){shape, 0, 2, 1, 0}, ""),
                     GRIDFIT_ERROR_ARGUMENT);
    assert_int_equal(gridfit_set_add(set, gridfit_piece_of(shape, INT32_MAX), ""),
                     GRIDFIT_ERROR_LIMIT);
    gridfit_shape_free(shape);
    name[0] = 'X';
    assert_int_equal(gridfit_set_count(set), 2);
    assert_string_equal(gridfit_set_name(set, 0), "corner");
    assert_string_equal(gridfit_set_name(set, 1), "");
    assert_null(gridfit_set_name(set, 2));
    assert_shape_is(gridfit_set_pieces(set)[0].shape, "#./##");
    assert_int_equal(gridfit_set_pieces(set)[0].least, 0);
    assert_int_equal(gridfit_set_pieces(set)[0].most, GRIDFIT_UNLIMITED);
    gridfit_set_free(set);
}

RUN_TESTS(cmocka_unit_test(counts_match_the_published_ones), cmocka_unit_test(a_visitor_can_stop),
          cmocka_unit_test(sets_have_the_usual_names),
          cmocka_unit_test(letters_name_the_right_shapes), cmocka_unit_test(a_set_owns_its_pieces))
