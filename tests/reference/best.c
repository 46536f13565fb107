#include "reference/best.h"

#include <math.h>

/* A copy, with a bit for each cell of the board. */
typedef struct copy {
    uint32_t piece;
    uint64_t cells, halo; /* the latter are those within the gap */
    int64_t figure;
} copy;

typedef struct search {
    const naive_contest *contest;
    copy copies[64][NAIVE_PIECES * GRIDFIT_ORIENTATIONS]; /* by their first cell */
    size_t counts[64];
    uint32_t used[NAIVE_PIECES];
    int64_t steps;
    naive_range *range;
} search;

static uint64_t bit_of(grid board, int32_t row, int32_t col) {
    return grid_holds(board, row, col) ? (uint64_t)1 << (row * board.cols + col) : 0;
}

static bool is_missing(const naive_contest *contest, int32_t cell) {
    return contest->objective == GRIDFIT_OBJECTIVE_WEIGHT && isnan(contest->weights[cell]);
}

/* The cells that an exact solution covers. */
static uint64_t free_cells(const naive_contest *contest) {
    const grid board = contest->puzzle.board;
    uint64_t cells = 0;
    for (int32_t cell = 0; cell < board.rows * board.cols; cell++) {
        cells |= (uint64_t)(!board.cells[cell] && !is_missing(contest, cell)) << cell;
    }
    return cells;
}

/* False if the cell may not be covered. */
static bool add_cell(const naive_contest *contest, int32_t row, int32_t col, copy *made) {
    const naive_puzzle *puzzle = &contest->puzzle;
    const grid board = puzzle->board;
    const int32_t cell = row * board.cols + col;
    if (!grid_holds(board, row - puzzle->margin, col - puzzle->margin) ||
        !grid_holds(board, row + puzzle->margin, col + puzzle->margin) ||
        is_missing(contest, cell)) {
        return false;
    }
    bool legal = true;
    for (int32_t i = row - puzzle->gap; i <= row + puzzle->gap; i++) {
        for (int32_t j = col - puzzle->gap; j <= col + puzzle->gap; j++) {
            legal = legal && !grid_get(board, i, j);
            made->halo |= bit_of(board, i, j);
        }
    }
    made->cells |= bit_of(board, row, col);
    made->figure += contest->objective == GRIDFIT_OBJECTIVE_WEIGHT
                        ? (int64_t)contest->weights[cell]
                        : contest->objective == GRIDFIT_OBJECTIVE_CELLS;
    return legal;
}

/* False if it is not legal on the empty board. */
static bool make_copy(const naive_contest *contest, gridfit_placement placement, copy *made) {
    const naive_piece *piece = &contest->puzzle.pieces[placement.piece];
    const grid shape = grid_orient(piece->shape, placement.pose.orientation);
    bool legal =
        (grid_distinct(piece->shape, piece->allow) & GRIDFIT_ONLY(placement.pose.orientation)) != 0;
    *made = (copy){placement.piece, 0, 0,
                   contest->objective == GRIDFIT_OBJECTIVE_VALUE
                       ? contest->values[placement.piece]
                       : contest->objective == GRIDFIT_OBJECTIVE_PIECES};
    for (int32_t i = 0; legal && i < shape.rows * shape.cols; i++) {
        legal = !shape.cells[i] || add_cell(contest, placement.pose.row + i / shape.cols,
                                            placement.pose.col + i % shape.cols, made);
    }
    grid_free(shape);
    return legal;
}

static bool has_its_copies(const naive_puzzle *puzzle, const uint32_t *used) {
    bool right = true;
    for (size_t i = 0; i < puzzle->count; i++) {
        right = right && used[i] >= puzzle->pieces[i].least && used[i] <= puzzle->pieces[i].most;
    }
    return right;
}

bool naive_score(const naive_contest *contest, const gridfit_placement *placements, size_t count,
                 int64_t *objective) {
    uint32_t used[NAIVE_PIECES] = {0};
    uint64_t covered = 0;
    *objective = 0;
    for (size_t i = 0; i < count; i++) {
        copy made;
        if (placements[i].piece >= contest->puzzle.count ||
            !make_copy(contest, placements[i], &made) || (made.halo & covered)) {
            return false;
        }
        covered |= made.cells;
        used[made.piece]++;
        *objective += made.figure;
    }
    return has_its_copies(&contest->puzzle, used) &&
           (contest->puzzle.loose || covered == free_cells(contest));
}

/* NOLINTNEXTLINE(misc-no-recursion): the plainest form, on small puzzles only */
static void decide(search *s, uint64_t open, uint64_t covered, int64_t total) {
    naive_range *range = s->range;
    if (!open && has_its_copies(&s->contest->puzzle, s->used)) {
        range->least = range->solved && range->least < total ? range->least : total;
        range->most = range->solved && range->most > total ? range->most : total;
        range->solved = true;
    }
    if (!open || s->steps-- < 0) {
        return;
    }
    const int cell = __builtin_ctzll(open);
    for (const copy *at = s->copies[cell]; at < s->copies[cell] + s->counts[cell]; at++) {
        if (!(at->halo & covered) &&
            s->used[at->piece] < s->contest->puzzle.pieces[at->piece].most) {
            s->used[at->piece]++;
            decide(s, open & ~at->cells, covered | at->cells, total + at->figure);
            s->used[at->piece]--;
        }
    }
    if (s->contest->puzzle.loose) {
        decide(s, open & (open - 1), covered, total);
    }
}

bool naive_best(const naive_contest *contest, int64_t steps, naive_range *range) {
    static search s;
    const grid board = contest->puzzle.board;
    s = (search){.contest = contest, .steps = steps, .range = range};
    for (int32_t cell = 0; cell < board.rows * board.cols; cell++) {
        for (uint32_t i = 0; i < contest->puzzle.count * GRIDFIT_ORIENTATIONS; i++) {
            copy made;
            if (make_copy(
                    contest,
                    (gridfit_placement){i / 8, 0, {cell / board.cols, cell % board.cols, i % 8}},
                    &made)) {
                const int first = __builtin_ctzll(made.cells);
                s.copies[first][s.counts[first]++] = made;
            }
        }
    }
    *range = (naive_range){false, 0, 0};
    decide(&s, free_cells(contest), 0, 0);
    return s.steps >= 0;
}
