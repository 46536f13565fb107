/* Move generation on a bitboard of one size. */
#define GRIDFIT_BITBOARD BOARD
#define GRIDFIT_BITBOARD_ROWS GAME_ROWS
#define GRIDFIT_BITBOARD_COLS COLS
#include <gridfit/bitboard.h>

typedef struct B(game) {
    BOARD boards[BOARDS];
    B(shape) * shapes, *end;
    gridfit_pose *poses;
    size_t most_poses;
} B(game);

static int64_t B(count_moves)(void *context) {
    const B(game) *own = context;
    int64_t count = 0;
    for (int32_t i = 0; i < BOARDS; i++) {
        B(room_table) room;
        B(room)(own->boards[i], &room);
        for (const B(shape) *shape = own->shapes; shape < own->end; shape++) {
            count += B(count)(B(room_fit_map)(&room, shape));
        }
    }
    return count;
}

static int64_t B(list_moves)(void *context) {
    const B(game) *own = context;
    int64_t count = 0;
    for (int32_t i = 0; i < BOARDS; i++) {
        B(room_table) room;
        B(room)(own->boards[i], &room);
        gridfit_pose *to = own->poses;
        for (const B(shape) *shape = own->shapes; shape < own->end; shape++) {
            to += B(poses)(B(room_fit_map)(&room, shape), shape->orientation, to,
                           own->most_poses - (size_t)(to - own->poses));
        }
        count += to - own->poses;
    }
    return count;
}

static contender B(contender)(moves_job job, gridfit_pose *poses) {
    B(game) *own = bench_alloc(1, sizeof *own);
    own->poses = poses;
    own->most_poses = job.most_poses;
    own->shapes = own->end = bench_alloc(job.pieces.count, 8 * sizeof *own->shapes);
    for (int32_t i = 0; i < BOARDS; i++) {
        own->boards[i] = B(from_bytes)(job.boards.masks[i].cells, GAME_ROWS, COLS);
    }
    for (int32_t i = 0; i < job.pieces.count; i++) {
        const grid mask = job.pieces.masks[i];
        B(shape_list) list;
        bench_ok(B(shapes_from_bytes)(mask.cells, mask.rows, mask.cols, job.allow, &list));
        memcpy(own->end, list.shapes, list.count * sizeof *list.shapes);
        own->end += list.count;
    }
    return bench_contender("bitboard", own, poses ? B(list_moves) : B(count_moves));
}

#undef B
#undef BOARD
#undef COLS
