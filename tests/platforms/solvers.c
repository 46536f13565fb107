/* Tiling, sorting and packing, and the pictures of their results. */
#include "platforms/answers.h"

#include <stdlib.h>

static bool note_solution(void *run, const gridfit_result *solution) {
    note_result(run, solution);
    return gridfit_result_count(solution) < 20;
}

static void ask_tiling(survey *run, const gridfit_board *board, const gridfit_piece *pieces,
                       size_t count, gridfit_tile_options options) {
    options.budget = &run->budget;
    gridfit_result *result = NULL;
    ASK(run, gridfit_tile(board, pieces, count, &options, &result));
    note_result(run, result);
    gridfit_result_free(result);
}

static void tile_pentominoes(survey *run) {
    gridfit_set *set = NULL;
    gridfit_board *board = NULL;
    ASK(run, gridfit_set_polyominoes(5, GRIDFIT_FREE, NULL, &set));
    ASK(run, gridfit_board_create(4, 15, NULL, &board));
    const gridfit_piece *pieces = gridfit_set_pieces(set);
    const size_t count = gridfit_set_count(set);
    ask_tiling(run, board, pieces, count, GRIDFIT_TILE_OPTIONS());
    ask_tiling(run, board, pieces, count, GRIDFIT_TILE_OPTIONS(.flags = GRIDFIT_TILE_DISTINCT));
    ask_tiling(run, board, pieces, count,
               GRIDFIT_TILE_OPTIONS(.flags = GRIDFIT_TILE_COUNT, .part = 2, .parts = 7));
    ask_tiling(run, board, pieces, count,
               GRIDFIT_TILE_OPTIONS(.visit = note_solution, .user = run));
    gridfit_board_free(board);
    gridfit_set_free(set);
}

/* The boards lie around one and two words of cells, and most counts are past 32 bits. */
static void tile_dominoes(survey *run) {
    static const gridfit_cell sizes[] = {{2, 31}, {8, 8}, {2, 65}, {6, 11}, {4, 32}, {10, 13}};
    gridfit_shape *domino = NULL;
    ASK(run, gridfit_shape_rect(1, 2, NULL, &domino));
    const gridfit_piece piece = gridfit_piece_of(domino, GRIDFIT_UNLIMITED);
    for (size_t i = 0; i < COUNT(sizes); i++) {
        gridfit_board *board = NULL;
        ASK(run, gridfit_board_create(sizes[i].row, sizes[i].col, NULL, &board));
        ask_tiling(run, board, &piece, 1,
                   GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ALL, .flags = GRIDFIT_TILE_COUNT));
        gridfit_board_free(board);
    }
    gridfit_shape_free(domino);
}

/* Boards on which the methods race for some rounds, with a seed and without. */
static void tile_by_race(survey *run) {
    static const struct {
        int32_t cells, rows, cols;
        uint32_t copies, flags;
    } races[] = {{2, 20, 30, GRIDFIT_UNLIMITED, 0},
                 {4, 40, 40, GRIDFIT_UNLIMITED, 0},
                 {4, 20, 20, 20, 0},
                 {5, 11, 17, 3, GRIDFIT_TILE_LOOSE}};
    for (size_t i = 0; i < 2 * COUNT(races); i++) {
        gridfit_set *set = NULL;
        gridfit_board *board = NULL;
        gridfit_piece pieces[12];
        ASK(run, gridfit_set_polyominoes(races[i / 2].cells, GRIDFIT_FREE, NULL, &set));
        ASK(run, gridfit_board_create(races[i / 2].rows, races[i / 2].cols, NULL, &board));
        for (size_t piece = 0; piece < gridfit_set_count(set); piece++) {
            pieces[piece] =
                gridfit_piece_of(gridfit_set_pieces(set)[piece].shape, races[i / 2].copies);
        }
        ask_tiling(run, board, pieces, gridfit_set_count(set),
                   GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ALL, .flags = races[i / 2].flags,
                                        .seed = i % 2));
        gridfit_board_free(board);
        gridfit_set_free(set);
    }
}

/* Each objective, on boards where the search ends and where its work does. */
static void tile_for_the_best(survey *run) {
    enum { MOST_SIDE = 40 };
    static int16_t weights[MOST_SIDE * MOST_SIDE];
    for (size_t i = 0; i < COUNT(weights); i++) {
        weights[i] = (int16_t)rng_between(&run->source, -20, 99);
    }
    for (int32_t i = 0; i < 16; i++) {
        const int32_t side = i < 12 ? 7 + i / 4 : MOST_SIDE;
        const gridfit_view view = gridfit_view_of(weights, GRIDFIT_I16, side, side);
        gridfit_set *set = any_set(run, 4, i < 12 ? 3 : 8);
        gridfit_board *board = NULL;
        gridfit_piece pieces[4];
        int64_t values[COUNT(pieces)];
        const size_t count = gridfit_set_count(set);
        for (size_t j = 0; j < count; j++) {
            pieces[j] =
                (gridfit_piece){gridfit_set_pieces(set)[j].shape, 0, 0, 2 * (uint32_t)side, 0};
            values[j] = (int64_t)(rng_next(&run->source) >> 20);
        }
        gridfit_budget budget = run->budget;
        gridfit_result *result = NULL;
        budget.work = 2000000;
        budget.threads = 1;
        ASK(run, gridfit_board_create(side, side, NULL, &board));
        ASK(run,
            gridfit_tile(board, pieces, count,
                         &GRIDFIT_TILE_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS, .budget = &budget,
                                               .flags = GRIDFIT_TILE_LOOSE, .gap = i % 3 == 0,
                                               .maximize = 1 + (uint32_t)i % 4, .values = values,
                                               .weights = &view),
                         &result));
        note_result(run, result);
        gridfit_result_free(result);
        gridfit_board_free(board);
        gridfit_set_free(set);
    }
}

void ask_tilings(survey *run) {
    tile_for_the_best(run);
    tile_by_race(run);
    tile_pentominoes(run);
    tile_dominoes(run);
    for (int32_t i = 0; i < 60; i++) {
        const bool counted = i % 3 == 0;
        gridfit_board *board = any_board(run, counted ? 5 : 66);
        gridfit_set *set = any_set(run, 2, counted ? 3 : 5);
        gridfit_tile_options options = GRIDFIT_TILE_OPTIONS(.gap = i % 2);
        options.allow = rng_allow(&run->source);
        options.flags = GRIDFIT_TILE_LOOSE | (counted ? GRIDFIT_TILE_COUNT : 0);
        ask_tiling(run, board, gridfit_set_pieces(set), gridfit_set_count(set), options);
        gridfit_set_free(set);
        gridfit_board_free(board);
    }
}

/* Fills small bags until an item has no room, so that the last sorts need the exact search. */
void ask_sorts(survey *run) {
    for (int32_t i = 0; i < 20; i++) {
        gridfit_layout *layout = NULL;
        ASK(run, gridfit_layout_create(4 + i % 2, 4 + i % 3, NULL, &layout));
        bool room = true;
        for (uint64_t id = 0; room; id++) {
            gridfit_shape *shape = any_shape(run, 3);
            const gridfit_item item = {.id = id, .shape = shape, .allow = GRIDFIT_ALLOW_ROTATIONS};
            room = ASK(run, gridfit_layout_sort(layout, &item,
                                                &GRIDFIT_SORT_OPTIONS(.budget = &run->budget)));
            note_layout(run, layout);
            gridfit_shape_free(shape);
        }
        gridfit_layout_free(layout);
    }
}

static gridfit_pack_options any_rules(survey *run, int32_t side) {
    static const uint32_t flags[] = {0,
                                     0,
                                     GRIDFIT_PACK_POWER_OF_TWO,
                                     GRIDFIT_PACK_FILL_HOLES,
                                     GRIDFIT_PACK_BOXES,
                                     GRIDFIT_PACK_PAGES};
    gridfit_pack_options options = GRIDFIT_PACK_OPTIONS(.seed = rng_next(&run->source));
    options.allow = rng_allow(&run->source);
    options.flags = flags[draw(run, 0, COUNT(flags) - 1)];
    options.gap = draw(run, 0, 2) / 2;
    options.margin = draw(run, 0, 2) / 2;
    options.align = draw(run, 0, 2);
    if (options.flags == GRIDFIT_PACK_PAGES) {
        options.rows = options.cols = 2 * side;
    } else if (draw(run, 0, 2) == 0) {
        options.max_aspect = 1.1;
    } else if (options.flags == 0 && draw(run, 0, 1)) {
        options.cols = 2 * side + 1;
    }
    return options;
}

void ask_packings(survey *run) {
    for (int32_t i = 0; i < 24; i++) {
        const int32_t side = i % 3 == 0 ? 66 : i % 3 == 1 ? 16 : 4;
        gridfit_set *set = any_set(run, draw(run, 1, 12), side);
        gridfit_budget budget = run->budget;
        /* The fast answer for many pieces of side 16 is slow under emulation. */
        budget.work = i % 2 || side == 16 ? 1000000 : 0;
        gridfit_pack_options options = any_rules(run, side);
        options.budget = &budget;
        gridfit_result *result = NULL;
        ASK(run, gridfit_pack(gridfit_set_pieces(set), gridfit_set_count(set), &options, &result));
        note_result(run, result);
        gridfit_result_free(result);
        gridfit_set_free(set);
    }
}

static bool note_picture(void *run, const char *bytes, size_t length) {
    note_bytes(run, bytes, length);
    return true;
}

void ask_drawings(survey *run) {
    enum { PIECES = 6, SIDE = 8 };
    for (int32_t i = 0; i < 24; i++) {
        const int32_t rows = draw(run, SIDE, 20);
        const int32_t cols = draw(run, SIDE, i % 5 ? 20 : 300);
        gridfit_set *set = any_set(run, PIECES, SIDE);
        gridfit_placement placements[PIECES];
        for (uint32_t piece = 0; piece < PIECES; piece++) {
            const gridfit_pose pose = any_pose(run, rows - SIDE, cols - SIDE);
            placements[piece] = (gridfit_placement){
                piece, 0, {pose.row < 0 ? 0 : pose.row, pose.col < 0 ? 0 : pose.col, piece}};
        }
        void *storage = NULL;
        const gridfit_view weights =
            any_weights(run, draw(run, GRIDFIT_U8, GRIDFIT_F64), rows, cols, &storage);
        const gridfit_draw_options options =
            GRIDFIT_DRAW_OPTIONS(.format = i % 4, .weights = i % 3 ? &weights : NULL, .scale = 3);
        ASK(run, gridfit_draw(rows, cols, set, placements, PIECES, &options, note_picture, run));
        free(storage);
        gridfit_set_free(set);
    }
}
