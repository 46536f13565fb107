/* Placement queries: searches that fail on a crowded board, and a cloud grown from the centre. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

#include <stdlib.h>

#define FAILING 16

/* The same board and blobs on both sides. */
typedef struct scene {
    grid cells;
    gridfit_board *board;
    void *peer_board;
    pygame_mask *peer_cloud;
    int32_t count;
    gridfit_shape *shapes[500];
    pygame_mask *masks[500];
    /* Offsets in half cells from the centre of the board to that of a box, nearest first: a list
     * for each way that a box's rows and columns can be odd or even. */
    gridfit_point *centres[4];
} scene;

static void scene_add(scene *own, grid blob) {
    own->shapes[own->count] = bench_shape(blob);
    own->masks[own->count++] = pygame_mask_of(blob);
}

static void scene_free(const scene *own) {
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_shape_free(own->shapes[i]);
        pygame_free(own->masks[i]);
    }
    gridfit_board_free(own->board);
    grid_free(own->cells);
}

static int64_t fail_with_gridfit(void *context) {
    const scene *own = context;
    int64_t failures = 0;
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_pose pose;
        failures += gridfit_board_find(own->board, own->shapes[i], NULL, &pose) == GRIDFIT_NO_FIT;
    }
    return failures;
}

static int64_t fail_with_pygame(void *context) {
    const scene *own = context;
    int64_t failures = 0;
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_cell position;
        failures += !pygame_loop.first(own->peer_board, own->masks[i], &position);
    }
    return failures;
}

static void compare_failures(void) {
    rng source = bench_source(5);
    scene own = {.cells = bench_scatter(&source, random_blob, bench_size(1024, 200), 95)};
    own.board = bench_board(own.cells);
    own.peer_board = pygame_loop.board_new(own.cells);
    while (own.count < FAILING) {
        const grid blob = bench_blob(&source, 8, 64);
        pygame_mask *mask = pygame_mask_of(blob);
        gridfit_cell position;
        if (!pygame_loop.first(own.peer_board, mask, &position)) {
            scene_add(&own, blob);
        }
        pygame_free(mask);
        grid_free(blob);
    }
    const contender contenders[] = {
        {.name = "gridfit", .context = &own, .run = fail_with_gridfit},
        {.name = pygame_loop.name, .context = &own, .run = fail_with_pygame}};
    bench_compare("16 failing searches: blobs of 8..64, 1024x1024 board 95% taken", 100, contenders,
                  COUNT(contenders));
    pygame_loop.board_free(own.peer_board);
    scene_free(&own);
}

static int64_t grow_with_gridfit(void *context) {
    const scene *own = context;
    const gridfit_find_options options =
        GRIDFIT_FIND_OPTIONS(.order = GRIDFIT_ORDER_NEAREST,
                             .target = {own->cells.rows, own->cells.cols});
    int64_t digest = 0;
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_pose pose;
        if (gridfit_board_find(own->board, own->shapes[i], &options, &pose) == GRIDFIT_OK) {
            bench_ok(gridfit_board_place(own->board, own->shapes[i], pose));
            digest = bench_digest(bench_digest(digest + i, pose.row), pose.col);
        }
    }
    return digest;
}

static int64_t grow_with_pygame(void *context) {
    const scene *own = context;
    const int32_t side = own->cells.rows;
    int64_t digest = 0;
    for (int32_t i = 0; i < own->count; i++) {
        const pygame_mask *mask = own->masks[i];
        const gridfit_point *offsets = own->centres[mask->rows % 2 * 2 + mask->cols % 2];
        for (int32_t at = 0; at < side * side; at++) {
            const int32_t row = (side + offsets[at].row - mask->rows) / 2;
            const int32_t col = (side + offsets[at].col - mask->cols) / 2;
            if (row >= 0 && col >= 0 && row + mask->rows <= side && col + mask->cols <= side &&
                !pygame_overlap(own->peer_cloud, mask, col, row)) {
                pygame_draw(own->peer_cloud, mask, col, row);
                digest = bench_digest(bench_digest(digest + i, row), col);
                break;
            }
        }
    }
    return digest;
}

static void clear_board(void *context) {
    bench_ok(gridfit_board_clear(((scene *)context)->board));
}

static void clear_mask(void *context) {
    scene *own = context;
    pygame_free(own->peer_cloud);
    own->peer_cloud = pygame_mask_of(own->cells);
}

static int nearer(const void *first, const void *second) {
    const gridfit_point *a = first;
    const gridfit_point *b = second;
    const int32_t farther = a->row * a->row + a->col * a->col - b->row * b->row - b->col * b->col;
    if (farther) {
        return farther;
    }
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

static gridfit_point *sorted_centres(int32_t side, int32_t odd_rows, int32_t odd_cols) {
    gridfit_point *centres = calloc((size_t)side * side, sizeof *centres);
    bench_require(centres != NULL, "out of memory");
    for (int32_t i = 0; i < side * side; i++) {
        centres[i] =
            (gridfit_point){i / side * 2 + odd_rows - side, i % side * 2 + odd_cols - side};
    }
    qsort(centres, (size_t)side * side, sizeof *centres, nearer);
    return centres;
}

static void compare_clouds(void) {
    rng source = bench_source(6);
    const int32_t side = bench_size(1024, 200);
    scene own = {.cells = grid_new(side, side)};
    own.board = bench_board(own.cells);
    own.peer_cloud = pygame_mask_of(own.cells);
    for (int32_t parity = 0; parity < 4; parity++) {
        own.centres[parity] = sorted_centres(side, parity / 2, parity % 2);
    }
    while (own.count < bench_size(COUNT(own.shapes), 50)) {
        const grid blob = bench_blob(&source, 8, 64);
        scene_add(&own, blob);
        grid_free(blob);
    }
    const contender contenders[] = {
        {"gridfit", &own, grow_with_gridfit, clear_board, NULL, 0},
        {"pygame overlap loop, pre-sorted", &own, grow_with_pygame, clear_mask, NULL, 0}};
    bench_compare("nearest the centre: 500 blobs of 8..64 onto 1024x1024", 30, contenders,
                  COUNT(contenders));
    for (int32_t parity = 0; parity < 4; parity++) {
        free(own.centres[parity]);
    }
    pygame_free(own.peer_cloud);
    scene_free(&own);
}

void bench_queries(void) {
    compare_failures();
    compare_clouds();
}
