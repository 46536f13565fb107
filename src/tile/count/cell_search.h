/* The search by cells counts, lists or finds the solutions of a puzzle. See cell_search.c. */
#ifndef GRIDFIT_TILE_COUNT_CELL_SEARCH_H
#define GRIDFIT_TILE_COUNT_CELL_SEARCH_H

#include "tile/count/memo.h"
#include "tile/count/openings.h"
#include "tile/model/method.h"

/* Answers the tiling of a puzzle that was not refuted. */
gridfit_status gridfit_puzzle_search(const gridfit_puzzle *puzzle);

/* The same search for one solution. It has one thread, as the work of several depends on timing. */
gridfit_method gridfit_cells_method(void);

/* The same search for a count with a limit. It has all threads, as no count depends on timing. */
gridfit_method gridfit_count_method(void);

#define GRIDFIT_TAG_BITS 17 /* enough for the tags that jobs.c makes on a small board */

/* A depth-first search from one state, which can pause and go on. It has two versions, which try
 * the same steps in the same order: the general one, and that of one_word.c. */
typedef struct gridfit_cell_dfs {
    gridfit_state state;
    const gridfit_memo *memo;
    bool each; /* It pauses at every solution, and does not only count them. */
    gridfit_openings openings;
    uint64_t banned; /* moves among the first 64 that the job may not make (jobs.c) */
    /* What follows a state also depends on the ban, and on a pivot that lies past the window. So
     * keys carry a tag: `tag` until the first empty cell reaches `tag_until`, then `late_tag`. */
    uint32_t tag, late_tag;
    int32_t tag_until;

    int64_t work_left; /* before the next pause */
    int64_t stores;    /* into the memo */
    uint64_t found;    /* solutions since the start, stopping at UINT64_MAX */
    int32_t length;    /* At a solution, it is so many of the state's steps. */
    int32_t height;    /* of the stack, which is `levels` or `nodes`. It is 0 at the end. */
    struct gridfit_general_level *levels;

    /* The rest belongs to the one-word version. */
    struct gridfit_one_word_node *nodes;
    struct gridfit_frontier_masks *masks;
    struct gridfit_frontier_move *moves;
    uint32_t clock;                  /* counts nodes, and wraps */
    struct gridfit_endgame *endgame; /* or NULL */
    int32_t endgame_cell;            /* from which on it takes over */
    bool in_endgame;
} gridfit_cell_dfs;

static inline uint64_t gridfit_add_capped(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

/* The number of words in a puzzle's window. */
static inline int32_t gridfit_window_words(const gridfit_puzzle *puzzle) {
    return gridfit_max(1, gridfit_steps(puzzle->span, 64));
}

/* Whether the last step keeps to the job's ban and to the openings of the part. */
static inline bool gridfit_cell_dfs_admits(const gridfit_cell_dfs *dfs) {
    const uint32_t move = dfs->state.steps[dfs->state.depth - 1].move;
    return (move >= 64 || !(dfs->banned >> move & 1)) &&
           gridfit_openings_admit(&dfs->openings, dfs->state.counts[0]);
}

/* The place of a state in the memo holds its first empty cell and its tag. */
static inline uint32_t gridfit_cell_dfs_place(const gridfit_cell_dfs *dfs, int32_t cell) {
    const uint32_t place = (uint32_t)cell + 1;
    if (dfs->state.puzzle->cells > GRIDFIT_SMALL_BOARD) {
        return place;
    }
    return place << GRIDFIT_TAG_BITS | (cell < dfs->tag_until ? dfs->tag : dfs->late_tag);
}

/* Whether the memo makes the search of a state needless. If so, its count is added to `found`. */
GRIDFIT_INLINE bool gridfit_cell_dfs_recall(gridfit_cell_dfs *dfs, uint32_t place,
                                            const uint64_t *key, int32_t words) {
    uint64_t count = 0;
    if (!gridfit_memo_find(dfs->memo, place, key, words, &count) || (count > 0 && dfs->each)) {
        return false;
    }
    dfs->found = gridfit_add_capped(dfs->found, count);
    return true;
}

#endif
