/* All 19 tetrominoes in one pass: each is a straight tromino and its best neighbour, or a domino
 * and its best pair. Zeros round the weights spare every test of bounds. It finds the largest sum,
 * but not where that is. */
#include "bench/hand/tools.h"

#include <string.h>

enum { EXTRA_ROWS = 4, EXTRA_COLS = 12 };

typedef struct job {
    gridfit_view weights;
    void *padded, *best; /* the latter has a sum for each column */
} job;

#define WEIGHT int32_t
#define SUM int16_t
#define NAMED(name) name##_shorts
#include "bench/hand/tetrominoes.inc"

#define WEIGHT float
#define SUM float
#define NAMED(name) name##_floats
#include "bench/hand/tetrominoes.inc"

contender hand_tetrominoes(gridfit_view weights) {
    const size_t side = weights.rows;
    job *own = BENCH_NEW(job, weights,
                         bench_alloc((side + EXTRA_ROWS) * (side + EXTRA_COLS), sizeof(float)),
                         bench_alloc(side, sizeof(float)));
    if (weights.type == GRIDFIT_I32) {
        return bench_contender("hand loop, i16", own, scan_shorts);
    }
    return (contender){
        "hand loop, f32", own, scan_floats, NULL, NULL, 1e-6}; /* it adds in floats */
}
