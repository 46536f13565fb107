/* The best few windows seen so far. */
#ifndef GRIDFIT_WINDOW_RANKING_H
#define GRIDFIT_WINDOW_RANKING_H

#include "base/compiler.h"

typedef struct gridfit_ranked {
    uint64_t key;
    uint32_t form;
    int32_t row, col;
} gridfit_ranked;

/* A heap with the worst window on top. */
typedef struct gridfit_ranking {
    gridfit_ranked *heap;
    size_t count, capacity;
} gridfit_ranking;

static inline bool gridfit_ranked_before(const gridfit_ranked *a, const gridfit_ranked *b) {
    if (a->key != b->key || a->form != b->form) {
        return a->key != b->key ? a->key > b->key : a->form < b->form;
    }
    return a->row != b->row ? a->row < b->row : a->col < b->col;
}

/* The lowest key that can enter for a form, at (row, col) or any later position. */
static inline uint64_t gridfit_ranking_least(const gridfit_ranking *ranking, uint32_t form,
                                             int32_t row, int32_t col) {
    if (ranking->count < ranking->capacity) {
        return 1;
    }
    const gridfit_ranked tie = {ranking->heap[0].key, form, row, col};
    return tie.key + !gridfit_ranked_before(&tie, &ranking->heap[0]);
}

/* Keeps a window if there is room, or in place of a worse one. */
void gridfit_ranking_offer(gridfit_ranking *ranking, gridfit_ranked window);

/* Puts the windows in order, best first. Nothing may be offered afterwards. */
void gridfit_ranking_sort(gridfit_ranking *ranking);

#endif
