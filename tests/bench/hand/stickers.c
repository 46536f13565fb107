/* A board of one word a row, with a copy for each length of run. A shape is its runs, the longest
 * first, and each costs one shift and one AND for a row of positions, or for eight rows. */
#include "bench/hand/tools.h"

enum { SIDE = 40, LONGEST = 10, MOST_RUNS = 50, PADDED_ROWS = 56 };

typedef struct run {
    uint8_t row, col, length;
} run;

typedef struct sticker {
    int32_t rows, count;
    run runs[MOST_RUNS];
} sticker;

/* open[length][row] has a bit wherever so many cells are free from there to the right. */
typedef struct laptop {
    uint64_t open[LONGEST + 1][PADDED_ROWS];
} laptop;

typedef struct job {
    mask_list list;
    sticker *prepared; /* four turns of each, or NULL */
} job;

static inline void read_sticker(turned mask, sticker *made) {
    int32_t count = 0;
    int32_t longest = 0;
    for (int32_t row = 0; row < mask.rows; row++) {
        uint32_t bits = 0;
        for (int32_t col = 0; col < mask.cols; col++) {
            bits |= turned_get(mask, row, col) << col;
        }
        while (bits) {
            const int col = __builtin_ctz(bits);
            const int length = __builtin_ctz(~(bits >> col));
            made->runs[count] = (run){(uint8_t)row, (uint8_t)col, (uint8_t)length};
            longest = length > made->runs[longest].length ? count : longest;
            count++;
            bits &= bits + (1U << col);
        }
    }
    const run first = made->runs[longest];
    made->runs[longest] = made->runs[0];
    made->runs[0] = first;
    made->rows = mask.rows;
    made->count = count;
}

static inline void clear(laptop *board) {
    for (int length = 1; length <= LONGEST; length++) {
        for (int row = 0; row < PADDED_ROWS; row++) {
            board->open[length][row] = row < SIDE ? (UINT64_C(1) << (SIDE + 1 - length)) - 1 : 0;
        }
    }
}

static inline bool find_by_one(const laptop *board, const sticker *shape, gridfit_cell *at) {
    for (int32_t row = 0; row + shape->rows <= SIDE; row++) {
        uint64_t fits = UINT64_MAX;
        for (int32_t i = 0; i < shape->count && fits; i++) {
            const run *one = &shape->runs[i];
            fits &= board->open[one->length][row + one->row] >> one->col;
        }
        if (fits) {
            *at = (gridfit_cell){row, __builtin_ctzll(fits)};
            return true;
        }
    }
    return false;
}

static inline bool find_by_eight(const laptop *board, const sticker *shape, gridfit_cell *at) {
    for (int32_t row = 0; row + shape->rows <= SIDE; row += 8) {
        quad upper = ~(quad){0};
        quad lower = upper;
        for (int32_t i = 0; i < shape->count; i++) {
            const run *one = &shape->runs[i];
            const uint64_t *from = &board->open[one->length][row + one->row];
            upper &= quad_at(from) >> (uint64_t)one->col;
            lower &= quad_at(from + 4) >> (uint64_t)one->col;
            if (i % 4 == 1 && !quad_any(upper | lower)) {
                break;
            }
        }
        if (quad_any(upper | lower)) {
            const union {
                quad halves[2];
                uint64_t rows[8];
            } fits = {{upper, lower}};
            int32_t first = 0;
            while (!fits.rows[first]) {
                first++;
            }
            *at = (gridfit_cell){row + first, __builtin_ctzll(fits.rows[first])};
            return true;
        }
    }
    return false;
}

static inline void take(laptop *board, const sticker *shape, gridfit_cell at) {
    for (int32_t i = 0; i < shape->count; i++) {
        const run one = shape->runs[i];
        board->open[1][at.row + one.row] &=
            ~(((UINT64_C(1) << one.length) - 1) << (at.col + one.col));
    }
    for (int length = 2; length <= LONGEST; length++) {
        for (int32_t row = at.row; row < at.row + shape->rows; row++) {
            board->open[length][row] =
                board->open[length - 1][row] & board->open[1][row] >> (length - 1);
        }
    }
}

SPECIALISED int64_t fill(const job *own, bool eight_rows) {
    laptop board;
    sticker read = {0};
    int64_t digest = 0;
    clear(&board);
    for (int32_t i = 0; i < own->list.count; i++) {
        for (uint32_t turn = 0; turn < 4; turn++) {
            if (!own->prepared) {
                read_sticker(turned_of(own->list.masks[i], turn), &read);
            }
            const sticker *shape = own->prepared ? &own->prepared[4 * i + turn] : &read;
            gridfit_cell at;
            if (eight_rows ? find_by_eight(&board, shape, &at) : find_by_one(&board, shape, &at)) {
                take(&board, shape, at);
                digest = bench_pose_digest(digest, at.row, at.col, turn);
                break;
            }
        }
    }
    return digest;
}

static int64_t fill_by_one(void *context) {
    return fill(context, false);
}

static int64_t fill_by_eight(void *context) {
    return fill(context, true);
}

contender hand_stickers(mask_list list, start from, bool eight_rows) {
    job *own = BENCH_NEW(job, list, NULL);
    if (from == PREPARED) {
        own->prepared = bench_alloc(list.count, 4 * sizeof(sticker));
        for (int32_t i = 0; i < 4 * list.count; i++) {
            read_sticker(turned_of(list.masks[i / 4], i % 4), &own->prepared[i]);
        }
    }
    return eight_rows ? bench_contender("u64 rows, 8 at once", own, fill_by_eight)
                      : bench_contender("u64 rows", own, fill_by_one);
}
