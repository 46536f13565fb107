#include "support/hard.h"

#include <stdio.h>

/* A bag is loose, and its pieces may not be mirrored. */
typedef enum hard_kind { UNLIMITED, COUNTED, LOOSE, BAG } hard_kind;

static const struct {
    const char *name;
    const char *pieces; /* NULL if they have the puzzle's name */
    hard_kind kind;
    int32_t rows, cols; /* 0 if the board is in a file */
} puzzles[HARD_PUZZLES] = {
    {"dominoes-50", "domino", UNLIMITED, 0, 0},
    {"dominoes-100", "domino", UNLIMITED, 0, 0},
    {"trominoes-one-hole", "tromino", UNLIMITED, 0, 0},
    {"trominoes-holes", "tromino", UNLIMITED, 0, 0},
    {"tetrominoes-empty", "tetrominoes", UNLIMITED, 40, 40},
    {"tetrominoes-holes", "tetrominoes", UNLIMITED, 0, 0},
    {"pentominoes-empty", NULL, UNLIMITED, 50, 50},
    {"pentominoes-holes", NULL, UNLIMITED, 0, 0},
    {"tetrominoes-counted", NULL, COUNTED, 20, 20},
    {"t-tetrominoes", NULL, UNLIMITED, 32, 32},
    {"y-pentominoes", NULL, UNLIMITED, 25, 25},
    {"hexominoes", NULL, COUNTED, 0, 0},
    {"heptominoes-loose", NULL, LOOSE, 28, 29},
    {"bag-15-98-1", NULL, BAG, 15, 15},
    {"bag-20-98-1", NULL, BAG, 20, 20},
    {"bag-20-98-2", NULL, BAG, 20, 20},
    {"bag-blocked-1", NULL, BAG, 0, 0},
};

const char *hard_name(size_t index) {
    return puzzles[index].name;
}

const char *hard_text(const char *name, const char *suffix) {
    static char text[1 << 14];
    snprintf(text, sizeof text, "%s/%s.%s", HARD_DIR, name, suffix);
    FILE *file = fopen(text, "rb");
    assert_non_null(file);
    const size_t length = fread(text, 1, sizeof text - 1, file);
    assert_true(feof(file));
    fclose(file);
    text[length] = 0;
    return text;
}

gridfit_board *hard_board(const char *name, int32_t rows, int32_t cols) {
    gridfit_board *board = NULL;
    if (rows > 0) {
        assert_ok(gridfit_board_create(rows, cols, NULL, &board));
    } else {
        const char *text = hard_text(name, "board");
        assert_ok(gridfit_board_parse(text, strlen(text), NULL, &board, NULL));
    }
    return board;
}

static gridfit_board *turned_board(size_t index, gridfit_orientation turn) {
    gridfit_board *board =
        hard_board(puzzles[index].name, puzzles[index].rows, puzzles[index].cols);
    const grid cells = grid_from_board(board);
    const grid turned = grid_orient(cells, turn);
    gridfit_board_free(board);
    board = board_from_grid(turned);
    grid_free(turned);
    grid_free(cells);
    return board;
}

static void shuffle_pieces(puzzle *game, rng source) {
    for (size_t i = 1; i < game->count; i++) {
        const int32_t other = rng_between(&source, 0, (int32_t)i);
        const gridfit_piece piece = game->pieces[i];
        gridfit_shape *shape = game->shapes[i];
        game->pieces[i] = game->pieces[other];
        game->shapes[i] = game->shapes[other];
        game->pieces[other] = piece;
        game->shapes[other] = shape;
    }
}

puzzle hard_puzzle(size_t index, gridfit_orientation turn) {
    const hard_kind kind = puzzles[index].kind;
    puzzle game = puzzle_on(turned_board(index, turn), kind >= LOOSE ? GRIDFIT_TILE_LOOSE : 0);
    game.options.allow = kind == BAG ? GRIDFIT_ALLOW_ROTATIONS : GRIDFIT_ALLOW_ALL;
    const char *text =
        hard_text(puzzles[index].pieces ? puzzles[index].pieces : puzzles[index].name, "txt");
    gridfit_set *set = NULL;
    assert_ok(gridfit_set_parse(text, strlen(text), NULL, &set, NULL));
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        const gridfit_piece *piece = &gridfit_set_pieces(set)[i];
        gridfit_shape *shape = NULL;
        assert_ok(gridfit_shape_orient(piece->shape, turn, &shape));
        puzzle_add_shape(&game, shape, kind == UNLIMITED ? GRIDFIT_UNLIMITED : piece->least);
    }
    gridfit_set_free(set);
    if (turn != GRIDFIT_TURN_0) {
        shuffle_pieces(&game, (rng){turn});
    }
    return game;
}

puzzle hard_puzzle_named(const char *name) {
    size_t index = 0;
    while (index + 1 < HARD_PUZZLES && strcmp(name, puzzles[index].name) != 0) {
        index++;
    }
    assert_string_equal(name, puzzles[index].name);
    return hard_puzzle(index, GRIDFIT_TURN_0);
}
