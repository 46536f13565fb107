/* What every test includes: cmocka, the reference, and bridges between it and the library. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "support/random.h"

/* Declares a cmocka test, which has no use for its state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* The main function of a program that runs the given cmocka_unit_test entries. */
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define assert_ok(call) assert_int_equal((call), GRIDFIT_OK)
#define assert_pose(pose, expected_row, expected_col, expected_orientation)                        \
    do {                                                                                           \
        assert_int_equal((pose).orientation, expected_orientation);                                \
        assert_int_equal((pose).row, expected_row);                                                \
        assert_int_equal((pose).col, expected_col);                                                \
    } while (0)

static inline gridfit_pose pose_of(int32_t row, int32_t col, gridfit_orientation orientation) {
    const gridfit_pose pose = {row, col, orientation};
    return pose;
}

/* Library objects from a grid or from art such as "#./##". */
gridfit_shape *shape_from_grid(grid cells);
gridfit_board *board_from_grid(grid cells);
gridfit_shape *shape_of(const char *art);
gridfit_board *board_of(const char *art);

grid grid_from_board(const gridfit_board *board);

void assert_shape_equals(const gridfit_shape *shape, grid expected);
void assert_board_equals(const gridfit_board *board, grid expected);
void assert_shape_is(const gridfit_shape *shape, const char *art);
void assert_board_is(const gridfit_board *board, const char *art);

/* An allocator that keeps accounts, checks each release against its allocation, and can fail. */
typedef struct ledger {
    gridfit_allocator allocator;
    int64_t calls;   /* allocations asked for */
    int64_t fail_at; /* the call, counted from 1, that fails; 0 for none */
    size_t held, peak;
} ledger;

void ledger_open(ledger *books);

/* Runs `scenario` once for each allocation that it makes, failing that one. The scenario frees what
 * it made and returns the first status that is not GRIDFIT_OK. That must be GRIDFIT_ERROR_MEMORY,
 * with nothing left allocated, and the last run, in which nothing fails, must give GRIDFIT_OK. */
void fail_each_allocation(gridfit_status (*scenario)(const gridfit_allocator *allocator));

#endif
