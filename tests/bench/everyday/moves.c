/* Move generation: every legal pose of every piece of a game. */
#include "bench/everyday/everyday.h"

#include <string.h>

typedef struct game {
    gridfit_board *board;
    gridfit_shape **shapes;
    int32_t count;
    gridfit_find_options options;
    gridfit_map *map;
    gridfit_pose *poses; /* NULL only counts them */
    size_t room;
} game;

static int64_t generate(void *context) {
    const game *own = context;
    int64_t moves = 0;
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_board_fit_map(own->board, own->shapes[i], &own->options, own->map);
        if (own->poses) {
            gridfit_map_poses(own->map, own->poses + moves, own->room - moves);
        }
        moves += gridfit_map_count(own->map);
    }
    return moves;
}

static void race_moves(const char *name, grid taken, mask_list pieces, uint32_t allow) {
    const size_t room = (size_t)8 * pieces.count * taken.rows * taken.cols;
    game *own = BENCH_NEW(game, bench_kept_board(taken), bench_kept_shapes(pieces), pieces.count,
                          GRIDFIT_FIND_OPTIONS(.allow = allow), bench_kept_map(), NULL, room);
    const contender ours = bench_contender("gridfit", own, generate);
    everyday_duel(bench_format("%s-count", name), (traffic){0}, ours,
                  hand_moves(taken, pieces, allow, NULL));
    gridfit_pose *theirs = bench_alloc(room, sizeof *theirs);
    own->poses = bench_alloc(room, sizeof *theirs);
    everyday_duel(bench_format("%s-list", name), (traffic){0}, ours,
                  hand_moves(taken, pieces, allow, theirs));
    bench_require(memcmp(own->poses, theirs, room * sizeof *theirs) == 0, "the moves differ");
}

/* From `top` down, each cell is taken by this chance. */
static grid game_board(rng *source, int32_t cols, int32_t top, double chance) {
    const grid taken = bench_kept_grid(grid_new(GAME_ROWS, cols));
    for (int32_t i = 0; i < GAME_ROWS * cols; i++) {
        taken.cells[i] = bench_unit(source) < chance && i / cols >= top;
    }
    return taken;
}

void everyday_moves(void) {
    rng source;
    if (everyday_begin("tetris", &source)) {
        mask_list pieces = {0};
        bench_add_polyominoes(&pieces, 4, GRIDFIT_ONE_SIDED);
        race_moves("tetris", game_board(&source, 10, 12, 0.8), pieces, GRIDFIT_ALLOW_ROTATIONS);
    }
    if (everyday_begin("blokus", &source)) {
        mask_list pieces = {0};
        for (int32_t cells = 1; cells <= 5; cells++) {
            bench_add_polyominoes(&pieces, cells, GRIDFIT_FREE);
        }
        race_moves("blokus", game_board(&source, 20, 0, 0.4), pieces, GRIDFIT_ALLOW_ALL);
    }
}
