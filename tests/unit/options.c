/* The conventions of every call: options structs, statuses, limits and the choice of kernel. */
#include "support/test.h"

TEST(the_kernel_can_be_forced) {
    const char *wanted = getenv("GRIDFIT_KERNEL");
    const char *fastest = "portable";
#if defined(__x86_64__) || defined(__i386__)
    fastest = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? "avx2" : fastest;
#if defined(__x86_64__) && !defined(__APPLE__)
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2") &&
        __builtin_cpu_supports("avx512vpopcntdq") && !(wanted && !strcmp(wanted, "avx2"))) {
        fastest = "avx512";
    }
#endif
#elif defined(__aarch64__)
    fastest = "neon";
#endif
    assert_string_equal(gridfit_kernel(), wanted && !strcmp(wanted, "portable") ? wanted : fastest);
}

TEST(options_of_other_releases_are_read) {
    gridfit_board *board = board_of("./.");
    gridfit_shape *domino = shape_of("##");
    gridfit_pose pose;
    struct {
        gridfit_find_options known;
        uint32_t later[2];
    } newer = {{.size = sizeof newer, .allow = GRIDFIT_ALLOW_ALL}, {0, 0}};
    assert_ok(gridfit_board_find(board, domino, &newer.known, &pose));
    newer.later[1] = 1;
    assert_int_equal(gridfit_board_find(board, domino, &newer.known, &pose),
                     GRIDFIT_ERROR_ARGUMENT);
    newer.known.size = 8;
    assert_ok(gridfit_board_find(board, domino, &newer.known, &pose));
    newer.known.size = 4;
    assert_int_equal(gridfit_board_find(board, domino, &newer.known, &pose), GRIDFIT_NO_FIT);
    newer.known.size = 0;
    assert_int_equal(gridfit_board_find(board, domino, &newer.known, &pose),
                     GRIDFIT_ERROR_ARGUMENT);
    gridfit_shape_free(domino);
    gridfit_board_free(board);
}

TEST(an_orientation_is_not_a_set) {
    gridfit_board *board = board_of("../..");
    gridfit_shape *domino = shape_of("##");
    gridfit_pose pose;
    gridfit_box box;
    for (uint32_t o = 1; o < 8; o++) {
        assert_int_equal(
            gridfit_board_find(board, domino, &GRIDFIT_FIND_OPTIONS(.allow = o), &pose),
            GRIDFIT_ERROR_ARGUMENT);
        assert_int_equal(gridfit_box_pair(domino, domino, &GRIDFIT_BOX_OPTIONS(.allow = o), &box),
                         GRIDFIT_ERROR_ARGUMENT);
        assert_int_equal(gridfit_board_test(board, domino, pose_of(0, 0, GRIDFIT_ONLY(o))),
                         GRIDFIT_ERROR_ARGUMENT);
    }
    gridfit_shape_free(domino);
    gridfit_board_free(board);
}

TEST(limits_are_checked_before_anything_is_allocated) {
    static const gridfit_cell apart[] = {{0, INT32_MIN}, {0, INT32_MAX}};
    ledger books;
    ledger_open(&books);
    const gridfit_allocator *allocator = &books.allocator;
    gridfit_board *board = NULL;
    gridfit_shape *shape = NULL;
    assert_int_equal(gridfit_board_create(1, GRIDFIT_MAX_SIDE + 1, allocator, &board),
                     GRIDFIT_ERROR_LIMIT);
    assert_int_equal(gridfit_board_create(32768, 32769, allocator, &board), GRIDFIT_ERROR_LIMIT);
    assert_int_equal(gridfit_shape_rect(INT32_MAX, INT32_MAX, allocator, &shape),
                     GRIDFIT_ERROR_LIMIT);
    assert_int_equal(gridfit_shape_from_cells(apart, 2, allocator, &shape), GRIDFIT_ERROR_LIMIT);
    assert_int_equal(books.calls, 0);
}

TEST(a_box_keeps_to_the_limits) {
    gridfit_shape *bars[2] = {NULL, NULL};
    gridfit_box box;
    assert_ok(gridfit_shape_rect(1, 40000, NULL, &bars[0]));
    assert_ok(gridfit_shape_rect(40000, 1, NULL, &bars[1]));
    assert_int_equal(gridfit_box_pair(bars[0], bars[1], NULL, &box), GRIDFIT_ERROR_LIMIT);
    assert_ok(
        gridfit_box_pair(bars[0], bars[1], &GRIDFIT_BOX_OPTIONS(.allow = GRIDFIT_ALLOW_ALL), &box));
    assert_true(box.rows == 2 && box.cols == 40000);
    gridfit_shape_free(bars[0]);
    gridfit_shape_free(bars[1]);
}

TEST(every_status_has_words_of_its_own) {
    for (gridfit_status a = GRIDFIT_ERROR_SYNTAX; a <= GRIDFIT_STOPPED; a++) {
        for (gridfit_status b = a + 1; b <= GRIDFIT_STOPPED + 1; b++) {
            assert_string_not_equal(gridfit_status_text(a), gridfit_status_text(b));
        }
    }
    assert_string_equal(gridfit_status_text(INT32_MIN), "unknown status");
    assert_string_equal(gridfit_version(), GRIDFIT_VERSION_STRING);
}

TEST(every_proof_has_words_of_its_own) {
    for (gridfit_proof a = GRIDFIT_PROOF_NONE; a <= GRIDFIT_PROOF_POCKET; a++) {
        for (gridfit_proof b = a + 1; b <= GRIDFIT_PROOF_POCKET + 1; b++) {
            assert_string_not_equal(gridfit_proof_text(a), gridfit_proof_text(b));
        }
    }
}

RUN_TESTS(cmocka_unit_test(every_proof_has_words_of_its_own),
          cmocka_unit_test(the_kernel_can_be_forced),
          cmocka_unit_test(options_of_other_releases_are_read),
          cmocka_unit_test(an_orientation_is_not_a_set),
          cmocka_unit_test(limits_are_checked_before_anything_is_allocated),
          cmocka_unit_test(a_box_keeps_to_the_limits),
          cmocka_unit_test(every_status_has_words_of_its_own))
