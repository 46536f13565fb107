/* Placing blobs one after another at their first fit, with four turns. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

#include <stdlib.h>

static const placer *const peers[] = {&pygame_loop, &pygame_convolver, &leptonica_eroder,
                                      &opencv_eroder};

typedef struct filler {
    const placer *peer; /* NULL for gridfit */
    grid empty;
    void *board;
    void **shapes; /* for a peer, four turns of each */
    int32_t count;
} filler;

static void reset_board(void *context) {
    filler *own = context;
    if (own->peer) {
        own->peer->board_free(own->board);
        own->board = own->peer->board_new(own->empty);
    } else {
        bench_ok(gridfit_board_clear(own->board));
    }
}

static int64_t fill_with_gridfit(void *context) {
    const filler *own = context;
    const gridfit_find_options options = GRIDFIT_FIND_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS);
    int64_t digest = 0;
    for (int32_t i = 0; i < own->count; i++) {
        gridfit_pose pose;
        if (gridfit_board_find(own->board, own->shapes[i], &options, &pose) == GRIDFIT_OK) {
            bench_ok(gridfit_board_place(own->board, own->shapes[i], pose));
            digest = bench_pose_digest(digest + i, pose.row, pose.col, pose.orientation);
        }
    }
    return digest;
}

static int64_t fill_with_peer(void *context) {
    const filler *own = context;
    int64_t digest = 0;
    for (int32_t i = 0; i < own->count; i++) {
        for (uint32_t turn = 0; turn < 4; turn++) {
            gridfit_cell at;
            if (own->peer->first(own->board, own->shapes[4 * i + turn], &at)) {
                own->peer->place(own->board, own->shapes[4 * i + turn], at);
                digest = bench_pose_digest(digest + i, at.row, at.col, turn);
                break;
            }
        }
    }
    return digest;
}

static filler filler_new(const placer *peer, grid empty, const grid *blobs, int32_t count) {
    const filler made = {peer, empty, peer ? peer->board_new(empty) : bench_board(empty),
                         calloc((size_t)4 * count, sizeof(void *)), count};
    for (int32_t i = 0; i < (peer ? 4 * count : count); i++) {
        const grid turned = peer ? grid_orient(blobs[i / 4], i % 4) : grid_copy(blobs[i]);
        made.shapes[i] = peer ? peer->shape_new(turned) : bench_shape(turned);
        grid_free(turned);
    }
    return made;
}

static void filler_free(const filler *own) {
    if (own->peer) {
        for (int32_t i = 0; i < 4 * own->count; i++) {
            own->peer->shape_free(own->shapes[i]);
        }
        own->peer->board_free(own->board);
    } else {
        for (int32_t i = 0; i < own->count; i++) {
            gridfit_shape_free(own->shapes[i]);
        }
        gridfit_board_free(own->board);
    }
    free(own->shapes);
}

static void compare_fills(const char *workload, double floor, int32_t side, int32_t count,
                          int32_t least, int32_t most) {
    rng source = bench_source(2);
    const grid empty = grid_new(side, side);
    grid *blobs = calloc(count, sizeof *blobs);
    for (int32_t i = 0; i < count; i++) {
        blobs[i] = bench_blob(&source, least, most);
    }
    filler fillers[1 + COUNT(peers)];
    contender contenders[1 + COUNT(peers)];
    for (size_t i = 0; i < COUNT(fillers); i++) {
        const placer *peer = i ? peers[i - 1] : NULL;
        fillers[i] = filler_new(peer, empty, blobs, count);
        contenders[i] = (contender){peer ? peer->name : "gridfit",
                                    &fillers[i],
                                    peer ? fill_with_peer : fill_with_gridfit,
                                    reset_board,
                                    NULL,
                                    0};
    }
    bench_compare(workload, floor, contenders, COUNT(contenders));
    for (size_t i = 0; i < COUNT(fillers); i++) {
        filler_free(&fillers[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        grid_free(blobs[i]);
    }
    free(blobs);
    grid_free(empty);
}

void bench_first_fit(void) {
    compare_fills("first fit, 4 turns: 1,200 blobs of 8..64 onto 1024x1024", 250,
                  bench_size(1024, 200), bench_size(1200, 50), 8, 64);
    compare_fills("same: 100 blobs of 3..10 onto 40x40", 14, 40, 100, 3, 10);
}
