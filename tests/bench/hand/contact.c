/* A board of one word a row, inside a wall of taken cells. At every legal position, four popcounts
 * for each row of the shape give the sides that touch. */
#include "bench/hand/tools.h"

enum { MOST_ROWS = 10 };

/* One orientation of a piece. */
typedef struct form {
    uint32_t turn;
    cell_list shape;
    uint64_t rows[MOST_ROWS];
} form;

typedef struct piece {
    int32_t count;
    form forms[4];
} piece;

typedef struct job {
    int32_t side, count;
    piece *pieces;
} job;

typedef struct choice {
    const form *form;
    int32_t contact, row, col; /* counted from the wall */
} choice;

static inline int32_t contact_at(const uint64_t *taken, const form *one, int32_t col) {
    int32_t sides = 0;
    for (int32_t i = 0; i < one->shape.rows; i++) {
        const uint64_t cells = one->rows[i] << col;
        sides += __builtin_popcountll(cells & taken[i - 1]) +
                 __builtin_popcountll(cells & taken[i + 1]) +
                 __builtin_popcountll(cells << 1 & taken[i]) +
                 __builtin_popcountll(cells >> 1 & taken[i]);
    }
    return sides;
}

static inline void improve(choice *best, const uint64_t *taken, int32_t side, const form *one) {
    const cell_list shape = one->shape;
    for (int32_t row = 1; row + shape.rows <= side + 1; row++) {
        const uint64_t *rows = taken + row;
        uint64_t fits = (UINT64_C(1) << (side + 2 - shape.cols)) - 2;
        for (const cell *at = shape.cells; at < shape.cells + shape.count; at++) {
            fits &= ~(rows[at->row] >> at->col);
            if (!fits) {
                break;
            }
        }
        for (; fits; fits &= fits - 1) {
            const int32_t col = __builtin_ctzll(fits);
            const int32_t contact = contact_at(rows, one, col);
            if (contact > best->contact) {
                *best = (choice){one, contact, row, col};
            }
        }
    }
}

static int64_t fill(void *context) {
    const job own = *(job *)context;
    uint64_t taken[64] = {0};
    for (int32_t row = 0; row <= own.side + 1; row++) {
        taken[row] = row == 0 || row > own.side ? UINT64_MAX : UINT64_MAX << (own.side + 1) | 1;
    }
    int64_t digest = 0;
    for (const piece *next = own.pieces; next < own.pieces + own.count; next++) {
        choice best = {NULL, -1, 0, 0};
        for (int32_t i = 0; i < next->count; i++) {
            improve(&best, taken, own.side, &next->forms[i]);
        }
        if (best.form) {
            for (int32_t i = 0; i < best.form->shape.rows; i++) {
                taken[best.row + i] |= best.form->rows[i] << best.col;
            }
            digest = bench_pose_digest(digest, best.row - 1, best.col - 1, best.form->turn);
        }
    }
    return digest;
}

static form form_of(grid mask, uint32_t turn) {
    form made = {turn, cell_list_of(mask, turn), {0}};
    for (size_t i = 0; i < made.shape.count; i++) {
        made.rows[made.shape.cells[i].row] |= UINT64_C(1) << made.shape.cells[i].col;
    }
    return made;
}

contender hand_contact(int32_t side, mask_list list) {
    piece *pieces = bench_alloc(list.count, sizeof *pieces);
    for (int32_t i = 0; i < list.count; i++) {
        for (uint32_t turn = 0; turn < 4; turn++) {
            if (is_distinct(list.masks[i], GRIDFIT_ALLOW_ROTATIONS, turn)) {
                pieces[i].forms[pieces[i].count++] = form_of(list.masks[i], turn);
            }
        }
    }
    return bench_contender("u64 rows, popcount", BENCH_NEW(job, side, list.count, pieces), fill);
}
