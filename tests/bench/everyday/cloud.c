/* A word cloud: ever smaller rectangles, each at a random free place. */
#include "bench/everyday/everyday.h"

enum { ROWS = 400, COLS = 800, WORDS = 200 };

typedef struct cloud {
    gridfit_board *board;
    mask_list words;
    gridfit_pose poses[WORDS]; /* which the rival follows */
} cloud;

static int64_t scatter_words(void *context) {
    cloud *own = context;
    int64_t placed = 0;
    gridfit_board_clear(own->board);
    for (int32_t i = 0; i < WORDS; i++) {
        const gridfit_find_options options =
            GRIDFIT_FIND_OPTIONS(.order = GRIDFIT_ORDER_RANDOM, .seed = i);
        gridfit_shape *shape = bench_shape(own->words.masks[i]);
        own->poses[i].row = -1;
        if (gridfit_board_find(own->board, shape, &options, &own->poses[i]) == GRIDFIT_OK) {
            placed += gridfit_board_place(own->board, shape, own->poses[i]) == GRIDFIT_OK;
        }
        gridfit_shape_free(shape);
    }
    return placed;
}

void everyday_cloud(void) {
    rng source;
    if (!everyday_begin("wordcloud-e2e", &source)) {
        return;
    }
    cloud own = {.board = bench_kept_empty_board(ROWS, COLS)};
    for (int32_t i = 0; i < WORDS; i++) {
        const int32_t rows = 6 + 200 / (i + 3);
        bench_add_mask(&own.words, bench_solid(rows, rows * rng_between(&source, 2, 5)));
    }
    everyday_duel("wordcloud-e2e", (traffic){0}, bench_contender("gridfit", &own, scatter_words),
                  hand_cloud(ROWS, COLS, own.words, own.poses));
}
