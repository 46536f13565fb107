/* First fit, one shape after another, on a large bitboard. */
#include "bench/hand/bitboard.h"

/* Searches from the row that `at` holds, and leaves it at the fit or past the last row. */
static inline bool first_fit(bitboard board, cell_list shape, gridfit_cell *at) {
    int32_t row = at->row;
    for (; row + shape.rows <= board.side; row++) {
        for (size_t word = 0; word < board.words; word += 4) {
            const quad fits =
                bitboard_fits(&board.open[row * board.stride + word], board.stride, shape);
            if (quad_any(fits)) {
                const int lane = fits[0] ? 0 : fits[1] ? 1 : fits[2] ? 2 : 3;
                *at = (gridfit_cell){row, 64 * ((int)word + lane) + __builtin_ctzll(fits[lane])};
                return true;
            }
        }
    }
    at->row = row;
    return false;
}

static inline void take(bitboard board, cell_list shape, gridfit_cell at) {
    for (size_t i = 0; i < shape.count; i++) {
        const int32_t row = at.row + shape.cells[i].row;
        const int32_t col = at.col + shape.cells[i].col;
        board.open[row * board.stride + (col >> 6)] &= ~(UINT64_C(1) << (col & 63));
    }
}

typedef struct stream {
    int32_t side;
    mask_list list;
    cell_list *prepared; /* four turns of each, or NULL */
    cell *room;          /* for the largest mask */
} stream;

static int64_t fill_stream(void *context) {
    const stream *own = context;
    const bitboard board = bitboard_new(own->side);
    int64_t digest = 0;
    for (int32_t i = 0; i < own->list.count; i++) {
        for (uint32_t turn = 0; turn < 4; turn++) {
            const cell_list shape =
                own->prepared ? own->prepared[4 * i + turn]
                              : cell_list_in(own->room, turned_of(own->list.masks[i], turn));
            gridfit_cell at = {0, 0};
            if (first_fit(board, shape, &at)) {
                take(board, shape, at);
                digest = bench_pose_digest(digest, at.row, at.col, turn);
                break;
            }
        }
    }
    free(board.open);
    return digest;
}

contender hand_stream(int32_t side, mask_list list, start from) {
    stream *own = BENCH_NEW(stream, side, list, NULL, NULL);
    if (from == PREPARED) {
        own->prepared = bench_alloc(list.count, 4 * sizeof(cell_list));
        for (int32_t i = 0; i < 4 * list.count; i++) {
            own->prepared[i] = cell_list_of(list.masks[i / 4], i % 4);
        }
    } else {
        own->room = bench_alloc((size_t)side * side, sizeof(cell));
    }
    return bench_contender("bit rows, early exit", own, fill_stream);
}

/* Nothing is ever removed, so each kind resumes at the row of its last copy. */
typedef struct kind {
    cell_list shape;
    gridfit_cell last;
} kind;

typedef struct layout {
    int32_t side, kind_count, count;
    kind *kinds;
    const int32_t *picks;
} layout;

static int64_t fill_layout(void *context) {
    const layout own = *(layout *)context;
    const bitboard board = bitboard_new(own.side);
    uint32_t *owners = calloc((size_t)own.side * own.side, sizeof *owners);
    bench_require(owners != NULL, "out of memory");
    for (int32_t i = 0; i < own.kind_count; i++) {
        own.kinds[i].last.row = 0;
    }
    int64_t digest = 0;
    for (int32_t i = 0; i < own.count; i++) {
        const cell_list shape = own.kinds[own.picks[i]].shape;
        if (first_fit(board, shape, &own.kinds[own.picks[i]].last)) {
            const gridfit_cell at = own.kinds[own.picks[i]].last;
            for (const cell *one = shape.cells; one < shape.cells + shape.count; one++) {
                owners[(at.row + one->row) * own.side + at.col + one->col] = i + 1;
            }
            take(board, shape, at);
            digest = bench_pose_digest(digest, at.row, at.col, 0);
        }
    }
    escape(owners);
    free(owners);
    free(board.open);
    return digest;
}

contender hand_layout(int32_t side, mask_list kinds, const int32_t *picks, int32_t count) {
    layout *own =
        BENCH_NEW(layout, side, kinds.count, count, bench_alloc(kinds.count, sizeof(kind)), picks);
    for (int32_t i = 0; i < kinds.count; i++) {
        own->kinds[i].shape = cell_list_of(kinds.masks[i], 0);
    }
    return bench_contender("bit rows, resuming", own, fill_layout);
}
