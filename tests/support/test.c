#include "support/test.h"

gridfit_shape *shape_from_grid(grid cells) {
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_shape *shape = NULL;
    assert_ok(gridfit_shape_from_view(&view, NULL, &shape));
    return shape;
}

gridfit_board *board_from_grid(grid cells) {
    const gridfit_view view = gridfit_view_of(cells.cells, GRIDFIT_U8, cells.rows, cells.cols);
    gridfit_board *board = NULL;
    assert_ok(gridfit_board_from_view(&view, NULL, &board));
    return board;
}

grid grid_from_board(const gridfit_board *board) {
    const grid cells = grid_new(gridfit_board_rows(board), gridfit_board_cols(board));
    for (int32_t i = 0; i < cells.rows * cells.cols; i++) {
        cells.cells[i] = gridfit_board_get(board, i / cells.cols, i % cells.cols);
    }
    return cells;
}

gridfit_shape *shape_of(const char *art) {
    const grid cells = grid_parse(art);
    gridfit_shape *shape = shape_from_grid(cells);
    grid_free(cells);
    return shape;
}

gridfit_board *board_of(const char *art) {
    const grid cells = grid_parse(art);
    gridfit_board *board = board_from_grid(cells);
    grid_free(cells);
    return board;
}

void assert_shape_equals(const gridfit_shape *shape, grid expected) {
    assert_int_equal(gridfit_shape_rows(shape), expected.rows);
    assert_int_equal(gridfit_shape_cols(shape), expected.cols);
    assert_int_equal(gridfit_shape_area(shape), grid_count(expected));
    for (int32_t row = 0; row < expected.rows; row++) {
        for (int32_t col = 0; col < expected.cols; col++) {
            assert_int_equal(gridfit_shape_get(shape, row, col), grid_get(expected, row, col));
        }
    }
}

void assert_board_equals(const gridfit_board *board, grid expected) {
    assert_int_equal(gridfit_board_rows(board), expected.rows);
    assert_int_equal(gridfit_board_cols(board), expected.cols);
    assert_int_equal(gridfit_board_taken(board), grid_count(expected));
    const grid cells = grid_new(expected.rows, expected.cols);
    assert_ok(gridfit_board_export(board, cells.cells, (size_t)cells.rows * cells.cols));
    assert_true(grid_equal(cells, expected));
    grid_free(cells);
}

void assert_shape_is(const gridfit_shape *shape, const char *art) {
    const grid expected = grid_parse(art);
    assert_shape_equals(shape, expected);
    grid_free(expected);
}

void assert_board_is(const gridfit_board *board, const char *art) {
    const grid expected = grid_parse(art);
    assert_board_equals(board, expected);
    grid_free(expected);
}

/* Stands before each block. */
typedef struct ledger_entry {
    uint64_t size, alignment;
} ledger_entry;

static void *ledger_allocate(void *user, size_t size, size_t alignment) {
    ledger *books = (ledger *)user;
    assert_true(size > 0 && alignment > 0 && alignment <= 16);
    if (++books->calls == books->fail_at) {
        return NULL;
    }
    ledger_entry *entry = (ledger_entry *)malloc(sizeof *entry + size);
    if (!entry) {
        return NULL;
    }
    entry->size = size;
    entry->alignment = alignment;
    books->held += size;
    books->peak = books->held > books->peak ? books->held : books->peak;
    return memset(entry + 1, 0xA5, size); /* nothing may count on fresh memory being zero */
}

static void ledger_release(void *user, void *block, size_t size, size_t alignment) {
    ledger_entry *entry = (ledger_entry *)block - 1;
    assert_int_equal(entry->size, size);
    assert_int_equal(entry->alignment, alignment);
    ((ledger *)user)->held -= size;
    free(entry);
}

void ledger_open(ledger *books) {
    *books = (ledger){.allocator = {ledger_allocate, ledger_release, books}};
}

void fail_each_allocation(gridfit_status (*scenario)(const gridfit_allocator *allocator)) {
    for (int64_t fail_at = 1;; fail_at++) {
        ledger books;
        ledger_open(&books);
        books.fail_at = fail_at;
        const gridfit_status status = scenario(&books.allocator);
        assert_int_equal(books.held, 0);
        if (books.calls < fail_at) {
            assert_ok(status);
            assert_true(fail_at > 1);
            return;
        }
        assert_int_equal(status, GRIDFIT_ERROR_MEMORY);
    }
}
