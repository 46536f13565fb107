#include "support/puzzles.h"

puzzle puzzle_on(gridfit_board *board, uint32_t flags) {
    return (puzzle){.board = board,
                    .options = GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ALL, .flags = flags)};
}

puzzle puzzle_of(int32_t rows, int32_t cols, uint32_t flags) {
    gridfit_board *board = NULL;
    assert_ok(gridfit_board_create(rows, cols, NULL, &board));
    return puzzle_on(board, flags);
}

void puzzle_free(puzzle *game) {
    for (size_t i = 0; i < game->count; i++) {
        gridfit_shape_free(game->shapes[i]);
    }
    gridfit_board_free(game->board);
}

void puzzle_add_shape(puzzle *game, gridfit_shape *shape, uint32_t copies) {
    assert_true(game->count < MOST_PUZZLE_PIECES);
    game->shapes[game->count] = shape;
    game->pieces[game->count++] = gridfit_piece_of(shape, copies);
}

void puzzle_add(puzzle *game, const char *art, uint32_t copies) {
    puzzle_add_shape(game, shape_of(art), copies);
}

void puzzle_add_set(puzzle *game, int32_t cells, uint32_t kind, uint32_t copies) {
    gridfit_set *set = NULL;
    assert_ok(gridfit_set_polyominoes(cells, kind, NULL, &set));
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        gridfit_shape *shape = NULL;
        assert_ok(gridfit_shape_copy(gridfit_set_pieces(set)[i].shape, &shape));
        puzzle_add_shape(game, shape, copies);
        game->pieces[game->count - 1].allow = kind;
    }
    gridfit_set_free(set);
}

gridfit_status puzzle_solve(const puzzle *game, gridfit_result **result) {
    return gridfit_tile(game->board, game->pieces, game->count, &game->options, result);
}

uint64_t puzzle_count(const puzzle *game) {
    gridfit_result *result = NULL;
    const gridfit_status status = puzzle_solve(game, &result);
    const uint64_t count = gridfit_result_count(result);
    assert_int_equal(status, count > 0 ? GRIDFIT_OK : GRIDFIT_NO_FIT);
    gridfit_result_free(result);
    return count;
}

/* Marks the cells of a copy, each of which must be free and clear of the margin and the gap. */
static void assert_marks(const puzzle *game, const gridfit_placement *copy, grid marks) {
    const gridfit_shape *shape = game->shapes[copy->piece];
    const uint32_t own = game->pieces[copy->piece].allow;
    const int32_t gap = game->options.gap;
    const int32_t margin = game->options.margin;
    const size_t area = (size_t)gridfit_shape_area(shape);
    gridfit_cell *cells = calloc(area, sizeof *cells);
    assert_true((own ? own : game->options.allow) & GRIDFIT_ONLY(copy->pose.orientation));
    assert_ok(gridfit_shape_cells(shape, copy->pose, cells, area));
    for (size_t i = 0; i < area; i++) {
        assert_in_range(cells[i].row, margin, marks.rows - margin - 1);
        assert_in_range(cells[i].col, margin, marks.cols - margin - 1);
        for (int32_t near = 0; near < (2 * gap + 1) * (2 * gap + 1); near++) {
            const int32_t row = cells[i].row + near / (2 * gap + 1) - gap;
            const int32_t col = cells[i].col + near % (2 * gap + 1) - gap;
            assert_false(row >= 0 && row < marks.rows && col >= 0 && col < marks.cols &&
                         marks.cells[row * marks.cols + col]);
        }
    }
    for (size_t i = 0; i < area; i++) {
        marks.cells[cells[i].row * marks.cols + cells[i].col] = 1;
    }
    free(cells);
}

void assert_solves(const puzzle *game, const gridfit_result *result) {
    const grid marks = grid_from_board(game->board);
    size_t count = 0;
    uint32_t copies[MOST_PUZZLE_PIECES] = {0};
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    for (size_t i = 0; i < count; i++) {
        assert_marks(game, &placements[i], marks);
        copies[placements[i].piece]++;
    }
    for (size_t i = 0; i < game->count; i++) {
        assert_in_range(copies[i], game->pieces[i].least, game->pieces[i].most);
    }
    assert_true((game->options.flags & GRIDFIT_TILE_LOOSE) ||
                grid_count(marks) == (int64_t)marks.rows * marks.cols);
    grid_free(marks);
}

void assert_solved(const puzzle *game) {
    gridfit_result *result = NULL;
    assert_ok(puzzle_solve(game, &result));
    assert_solves(game, result);
    gridfit_result_free(result);
}

void assert_refuted(const puzzle *game, gridfit_proof proof) {
    gridfit_result *result = NULL;
    size_t count = 1;
    assert_int_equal(puzzle_solve(game, NULL), GRIDFIT_NO_FIT);
    assert_int_equal(puzzle_solve(game, &result), GRIDFIT_NO_FIT);
    assert_int_equal(gridfit_result_status(result), GRIDFIT_NO_FIT);
    assert_int_equal(gridfit_result_proof(result), proof);
    gridfit_result_placements(result, &count);
    assert_int_equal(count, 0);
    gridfit_result_free(result);
}
