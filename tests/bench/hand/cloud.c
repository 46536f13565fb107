/* The method of Python's wordcloud, in C: count the free boxes in an integral image, scan again as
 * far as a random one, and sum anew below it. Two random choices could not be compared, so this
 * follows gridfit's, and checks that each is free. */
#include "bench/hand/tools.h"

#include <string.h>

typedef struct cloud {
    mask_list words;
    const gridfit_pose *poses;
    grid taken;
    uint32_t *sums; /* of the cells above and to the left; one more row and col than `taken` */
} cloud;

static inline uint32_t *sums_row(cloud own, int32_t row) {
    return &own.sums[(size_t)row * (own.taken.cols + 1)];
}

static inline bool is_free(cloud own, grid word, int32_t row, int32_t col) {
    const uint32_t *top = sums_row(own, row);
    const uint32_t *bottom = sums_row(own, row + word.rows);
    return top[col] + bottom[col + word.cols] == top[col + word.cols] + bottom[col];
}

static inline int32_t count_free(cloud own, grid word, int32_t last_row) {
    int32_t count = 0;
    for (int32_t row = 0; row <= last_row; row++) {
        for (int32_t col = 0; col <= own.taken.cols - word.cols; col++) {
            count += is_free(own, word, row, col);
        }
    }
    return count;
}

static inline void take(cloud own, grid word, gridfit_pose pose) {
    for (int32_t row = pose.row; row < pose.row + word.rows; row++) {
        memset(grid_at(own.taken, row, pose.col), 1, word.cols);
    }
    for (int32_t row = pose.row; row < own.taken.rows; row++) {
        const uint8_t *cells = grid_at(own.taken, row, 0);
        const uint32_t *above = sums_row(own, row);
        uint32_t *below = sums_row(own, row + 1);
        uint32_t in_row = below[pose.col] - above[pose.col];
        for (int32_t col = pose.col; col < own.taken.cols; col++) {
            in_row += cells[col];
            below[col + 1] = above[col + 1] + in_row;
        }
    }
}

static int64_t fill(void *context) {
    const cloud own = *(cloud *)context;
    memset(own.taken.cells, 0, (size_t)own.taken.rows * own.taken.cols);
    memset(own.sums, 0, sizeof *own.sums * (own.taken.rows + 1) * (own.taken.cols + 1));
    int64_t placed = 0;
    for (int32_t i = 0; i < own.words.count; i++) {
        const grid word = own.words.masks[i];
        const gridfit_pose pose = own.poses[i];
        if (count_free(own, word, own.taken.rows - word.rows) > 0) {
            bench_require(pose.row >= 0 && is_free(own, word, pose.row, pose.col),
                          "a word was left out, or put over another");
            placed += count_free(own, word, pose.row) > 0;
            take(own, word, pose);
        }
    }
    return placed;
}

contender hand_cloud(int32_t rows, int32_t cols, mask_list words, const gridfit_pose *poses) {
    cloud *own = BENCH_NEW(cloud, words, poses, bench_kept_grid(grid_new(rows, cols)),
                           bench_alloc((size_t)(rows + 1) * (cols + 1), sizeof(uint32_t)));
    return bench_contender("integral image", own, fill);
}
