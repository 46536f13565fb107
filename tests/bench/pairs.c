/* The smallest box for two shapes, with four turns. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

/* Several pairs, since the time depends much on how well two happen to interlock. */
enum { PAIRS = 8 };

typedef struct pair {
    gridfit_shape *shapes[2];
    pygame_mask *first, *turns[4];
} pair;

static int64_t box_with_gridfit(void *context) {
    int64_t digest = 0;
    for (const pair *own = context; own < (pair *)context + PAIRS; own++) {
        gridfit_box box;
        bench_ok(gridfit_box_pair(own->shapes[0], own->shapes[1],
                                  &GRIDFIT_BOX_OPTIONS(.allow = GRIDFIT_ALLOW_ROTATIONS), &box));
        digest = bench_digest(digest, (int64_t)box.rows * box.cols);
    }
    return digest;
}

static int span(int first, int second, int offset) {
    return (first > offset + second ? first : offset + second) - (offset < 0 ? offset : 0);
}

/* Tests only the offsets whose box would be smaller, and leaves a row once none can be. */
static int try_offsets(const pygame_mask *first, const pygame_mask *second, int best) {
    for (int row = -second->rows; row <= first->rows; row++) {
        const int rows = span(first->rows, second->rows, row);
        const int leftmost = first->cols - (best - 1) / rows;
        for (int col = leftmost > -second->cols ? leftmost : -second->cols; col <= first->cols;
             col++) {
            const int area = rows * span(first->cols, second->cols, col);
            if (area >= best && col >= 0) {
                break;
            }
            if (area < best && !pygame_overlap(first, second, col, row)) {
                best = area;
            }
        }
    }
    return best;
}

static int64_t box_with_pygame(void *context) {
    int64_t digest = 0;
    for (const pair *own = context; own < (pair *)context + PAIRS; own++) {
        const pygame_mask *second = own->turns[0];
        int best = span(own->first->rows, second->rows, 0) * (own->first->cols + second->cols);
        for (int turn = 0; turn < 4; turn++) {
            best = try_offsets(own->first, own->turns[turn], best);
        }
        digest = bench_digest(digest, best);
    }
    return digest;
}

static void compare_boxes(const char *workload, double floor, int32_t side) {
    rng source = bench_source(6);
    pair pairs[PAIRS];
    for (pair *own = pairs; own < pairs + PAIRS; own++) {
        const grid first = random_blob(&source, side, side);
        const grid second = random_blob(&source, side, side);
        *own = (pair){{bench_shape(first), bench_shape(second)}, pygame_mask_of(first), {NULL}};
        for (uint32_t turn = 0; turn < 4; turn++) {
            const grid turned = grid_orient(second, turn);
            own->turns[turn] = pygame_mask_of(turned);
            grid_free(turned);
        }
        grid_free(first);
        grid_free(second);
    }
    const contender contenders[] = {{"gridfit", pairs, box_with_gridfit, NULL, NULL, 0},
                                    {"pygame overlap loop", pairs, box_with_pygame, NULL, NULL, 0}};
    bench_compare(workload, floor, contenders, COUNT(contenders));
    for (pair *own = pairs; own < pairs + PAIRS; own++) {
        gridfit_shape_free(own->shapes[0]);
        gridfit_shape_free(own->shapes[1]);
        pygame_free(own->first);
        for (int turn = 0; turn < 4; turn++) {
            pygame_free(own->turns[turn]);
        }
    }
}

void bench_pairs(void) {
    compare_boxes("smallest box, 4 turns: 8 pairs of 50x50 blobs", 3, 50);
    compare_boxes("same: 500x500", 12, bench_size(500, 100));
}
