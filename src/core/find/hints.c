/* This file keeps a board's hints true, and finds a first fit by them.
 *
 * Tile bounds serve even shapes that all differ. An anchor is a corner of a cell, and a shape's own
 * anchor lies in its thickest part. For each tile of 16x64 anchors and each of eight widths, a byte
 * bounds the height of a free rectangle that is centred on one of them. A shape needs a rectangle
 * of each width around its anchor, so one subtraction of words shows whether a tile may have room.
 * A tile that seemed to have room, and had none, is measured again.
 *
 * When cells are freed, the bounds near them are dropped. */
#include "core/find/hints.h"

#include "core/kernels/anchors.h"
#include "core/kernels/path.h"

/* Half the widths of the rectangles, a byte each, and half the greatest height. The low 7 bits of a
 * bound are half a height too. Its top bit is set if the cells have changed since it was measured,
 * so a word of all ones says nothing. */
#define GRIDFIT_HALF_WIDTHS 0x18120E0B08060402U

#define GRIDFIT_HALF_HEIGHT 32

/* Measuring a tile costs as much as passing it so many times in a plain search. Searches stay plain
 * until they have cost that much for all but a few of the bounds that were dropped. So a board that
 * is refilled before each insertion never pays for bounds that it would not use. */
#define GRIDFIT_MEASURE_COST 16
#define GRIDFIT_FEW_TILES 64

/* What it costs, in the same units, to search one tile by itself. */
#define GRIDFIT_FAILURE_COST 4

/* The rows below a mark that are searched before the bounds are read, and the strips that are
 * searched together there. With more, the registers would not hold them. */
#define GRIDFIT_ROWS_AT_A_MARK 16
#define GRIDFIT_GROUP_STRIPS 4

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/find/hints.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/find/hints.inc"
#undef GRIDFIT_PATH
#endif

static uint64_t *gridfit_hints_bounds(const gridfit_board *board) {
    return (uint64_t *)(void *)gridfit_hints_slot(board->hints, board->slots);
}

/* Sets some bits in the bounds of the tiles that have an anchor in `anchors`. Returns their number.
 */
static int64_t gridfit_tiles_set(const gridfit_board *board, gridfit_bounds anchors,
                                 uint64_t bits) {
    const int32_t strips = gridfit_strips(board->cells.cols);
    uint64_t *bounds = gridfit_hints_bounds(board);
    int64_t count = 0;
    anchors = gridfit_bounds_meet(anchors, gridfit_board_bounds(board));
    for (int32_t band = anchors.top / GRIDFIT_TILE_ROWS; band * GRIDFIT_TILE_ROWS < anchors.bottom;
         band++) {
        for (int32_t strip = anchors.left >> 6; strip < gridfit_strips(anchors.right); strip++) {
            bounds[(ptrdiff_t)band * strips + strip] |= bits;
            count++;
        }
    }
    return count;
}

static void gridfit_hints_forget(gridfit_board *board, gridfit_bounds freed) {
    gridfit_hints *hints = board->hints;
    if (board->slots > 0) {
        gridfit_frees_note(&gridfit_hints_slots(hints)->frees, freed);
    }
    const int64_t tiles = gridfit_board_tiles(board);
    if (tiles > 0) {
        const gridfit_bounds nearby = gridfit_bounds_grown(freed, GRIDFIT_HALF_HEIGHT + 1);
        hints->unpaid += GRIDFIT_MEASURE_COST * gridfit_tiles_set(board, nearby, UINT64_MAX);
        /* Searches fail, and so measure, only in tiles that have some of their cells taken. */
        const int64_t crowded = gridfit_min64(tiles, board->taken / GRIDFIT_TILE_ROWS);
        hints->unpaid = gridfit_min64(hints->unpaid, GRIDFIT_MEASURE_COST * crowded);
    }
}

void gridfit_hints_update(gridfit_board *board) {
    gridfit_hints *hints = board->hints;
    /* The kernels that place and erase on a narrow board do not say where. */
    if (board->lane_bits && (board->freed || board->taken != hints->taken)) {
        hints->changed = gridfit_board_bounds(board);
    }
    if (gridfit_bounds_empty(hints->changed)) {
        return;
    }
    if (board->freed) {
        gridfit_hints_forget(board, hints->changed);
    } else if (gridfit_board_tiles(board) > 0) {
        gridfit_tiles_set(board, gridfit_bounds_grown(hints->changed, 1), GRIDFIT_TOP_BITS);
    }
    hints->not_grown = gridfit_bounds_join(hints->not_grown, hints->changed);
    hints->not_counted = gridfit_bounds_join(hints->not_counted, hints->changed);
    hints->grown_freed |= board->freed;
    hints->changed = gridfit_bounds_none();
    hints->taken = board->taken;
    board->freed = false;
}

void gridfit_hints_place(gridfit_board *board, const gridfit_shape *shape, gridfit_pose pose) {
    gridfit_board_place(board, shape, pose);
    board->hints->changed = gridfit_shape_bounds(shape, pose);
    board->hints->taken = board->taken;
    gridfit_hints_update(board);
}

static int32_t gridfit_byte_of(uint64_t word, int32_t index) {
    return (int32_t)(word >> 8 * index & 0xFF);
}

/* A word with 1 in each byte where the low 7 bits of `a` are at least `b`, and 0 in the others. */
static uint64_t gridfit_bytes_at_least(uint64_t a, uint64_t b) {
    return ((a | GRIDFIT_TOP_BITS) - b) >> 7 & GRIDFIT_EACH_BYTE;
}

/* What an oriented shape needs of a tile. */
typedef struct gridfit_need {
    gridfit_cell anchor; /* from the corner of its box */
    uint64_t heights;    /* for each width, half the height of the rectangle that it has there */
    int32_t largest;     /* the index of the width of the largest of those rectangles */
} gridfit_need;

static gridfit_need gridfit_need_of(const gridfit_fit *fit) {
    const gridfit_bits *bits = &fit->bits;
    const gridfit_probe *core = fit->sieve.core;
    gridfit_need need = {{bits->rows / 2, bits->cols / 2}, 0, 0};
    if (core) {
        const int32_t row = (core[0].row + core[GRIDFIT_CORE_PROBES - 1].row + 1) / 2;
        need.anchor.row = fit->sieve.flip ? bits->rows - row : row;
        need.anchor.col = gridfit_probe_col(*core) + (1 << gridfit_probe_level(*core)) / 2;
    }
    const gridfit_slice around = gridfit_bits_slice(bits, need.anchor.row, need.anchor.col - 32);
    const int32_t most = gridfit_min(gridfit_min(need.anchor.row, bits->rows - need.anchor.row),
                                     GRIDFIT_HALF_HEIGHT);
    uint64_t empty = 1 | (uint64_t)1 << 63; /* the columns with an empty cell in the rows so far */
    for (int32_t row = 0; row < most; row++) {
        empty |= ~(gridfit_slice_word(&around, row) & gridfit_slice_word(&around, -1 - row));
        const int32_t half =
            gridfit_min(gridfit_lowest_bit(empty >> 32), 31 - gridfit_highest_bit((uint32_t)empty));
        need.heights +=
            gridfit_bytes_at_least((uint64_t)half * GRIDFIT_EACH_BYTE, GRIDFIT_HALF_WIDTHS);
    }
    int32_t best = 0; /* an area, with the index of its width in the low bits */
    for (int32_t k = 0; k < 8; k++) {
        best = gridfit_max(
            best,
            8 * gridfit_byte_of(GRIDFIT_HALF_WIDTHS, k) * gridfit_byte_of(need.heights, k) + k);
    }
    need.largest = best & 7;
    return need;
}

/* Measures width `k` of a tile. The height also bounds every wider rectangle. */
GRIDFIT_APART void gridfit_tile_measure(gridfit_fit *fit, int32_t k, gridfit_cell corner,
                                        uint64_t *bounds) {
    fit->sieve.work += GRIDFIT_MEASURE_COST;
    const gridfit_cell size = {fit->board->cells.rows, fit->board->cells.cols};
    const gridfit_sieve tables = gridfit_sieve_of(fit->board, NULL, 0);
    const int32_t most = gridfit_min(gridfit_byte_of(*bounds, k) & 0x7F, GRIDFIT_HALF_HEIGHT);
    const int32_t height = GRIDFIT_CALL_WIDEST(tallest)(
        &tables, size, corner, gridfit_byte_of(GRIDFIT_HALF_WIDTHS, k), most);
    const uint64_t heights = (uint64_t)height * GRIDFIT_EACH_BYTE;
    const uint64_t lowered = gridfit_bytes_at_least(*bounds, heights) * 0x7F & UINT64_MAX << 8 * k;
    *bounds = (*bounds & ~lowered & ~((uint64_t)0x80 << 8 * k)) | (heights & lowered);
}

/* Replaces `position` by the first legal one in `part`, if that has any. */
static bool gridfit_first_in(gridfit_fit *fit, gridfit_bounds part, gridfit_cell *position) {
    fit->positions = part;
    return gridfit_fit_first(fit, position);
}

/* Decodes the probes for the tiles of an anchor, whose positions do not start where a strip does.
 * False if there are too many. */
static bool gridfit_probes_decode(gridfit_fit *fit, gridfit_cell anchor, gridfit_decoded *decoded) {
    const gridfit_sieve own = *gridfit_fit_sieve(fit); /* a copy, which the stores cannot alias */
    if (fit->sampled || own.count > GRIDFIT_DECODED_MOST) {
        return false;
    }
    GRIDFIT_KEEP_LOOP
    for (int32_t i = 0; i < own.count; i++) {
        decoded[i] = gridfit_probe_decode(&own, own.probes[i], (uint32_t)-anchor.col & 63);
    }
    for (int32_t i = 0; i < GRIDFIT_ROUND; i++) {
        decoded[own.count + i] = decoded[0];
    }
    return true;
}

/* As gridfit_first_in, for a part of the tile whose positions start at column `left`. That may lie
 * before the board, by less than a strip. */
static inline bool gridfit_first_in_tile(gridfit_sieve *sieve, const gridfit_decoded *decoded,
                                         gridfit_bounds part, int32_t left,
                                         gridfit_cell *position) {
    GRIDFIT_ASSERT(left > -GRIDFIT_STRIP && part.left >= left &&
                   part.right <= left + GRIDFIT_STRIP);
    const int32_t strip = ((left + GRIDFIT_STRIP) >> 6) - 1;
    const uint64_t *origin = sieve->tables + (strip * sieve->stride + part.top);
    const uint64_t columns = UINT64_MAX >> (GRIDFIT_STRIP - (part.right - part.left))
                                               << (part.left - left);
    gridfit_cell first;
    if (!GRIDFIT_CALL_WIDEST(first_in_tile)(sieve, decoded, origin, part.bottom - part.top, columns,
                                            &first)) {
        return false;
    }
    position->row = part.top + first.row;
    position->col = left + first.col;
    return true;
}

/* As gridfit_first_in, but it searches only the tiles whose bounds leave room for the shape. */
GRIDFIT_APART bool gridfit_first_by_bounds(gridfit_fit *fit, const gridfit_need *need,
                                           gridfit_bounds part, gridfit_cell *position) {
    const gridfit_cell anchor = need->anchor;
    const int32_t strips = gridfit_strips(fit->board->cells.cols);
    uint64_t *const bounds = gridfit_hints_bounds(fit->board);
    gridfit_decoded decoded[GRIDFIT_DECODED_MOST + GRIDFIT_ROUND];
    const bool decodes = gridfit_probes_decode(fit, anchor, decoded);
    bool found = false;
    int32_t end = gridfit_steps(part.bottom + anchor.row, GRIDFIT_TILE_ROWS) * strips;
    for (int32_t base = (part.top + anchor.row) / GRIDFIT_TILE_ROWS * strips; base < end;
         base += 64) {
        uint64_t open = GRIDFIT_CALL_WIDEST(at_least)(bounds + base, need->heights) &
                        gridfit_bits_below(end - base);
        for (fit->sieve.work += 4; open && base + gridfit_lowest_bit(open) < end;
             open &= open - 1) {
            const int32_t at = base + gridfit_lowest_bit(open);
            const int32_t band = at / strips;
            const gridfit_cell corner = {band * GRIDFIT_TILE_ROWS, at % strips * GRIDFIT_STRIP};
            const int32_t left = corner.col - anchor.col;
            const gridfit_bounds tile =
                gridfit_bounds_meet(part, gridfit_bounds_of(corner.row - anchor.row, left,
                                                            GRIDFIT_TILE_ROWS, GRIDFIT_STRIP));
            if (gridfit_bounds_empty(tile)) {
                continue;
            }
            if (decodes ? gridfit_first_in_tile(&fit->sieve, decoded, tile, left, position)
                        : gridfit_first_in(fit, tile, position)) {
                found = true;
                part.bottom =
                    position->row; /* the rest of the band need only be searched above it */
                end = part.bottom > tile.top ? (band + 1) * strips : 0;
            } else if (!found && gridfit_byte_of(bounds[at], need->largest) >= 0x80) {
                gridfit_tile_measure(fit, need->largest, corner, &bounds[at]);
            } else if (!found) {
                /* The bound is up to date, and was of no use. Where that is common, searches turn
                 * plain. */
                fit->board->hints->unpaid += GRIDFIT_FAILURE_COST;
            }
        }
        if (!gridfit_fit_spend(fit, &fit->sieve)) {
            return false;
        }
    }
    return found;
}

/* The same, by whichever search is the cheaper. Bounds are read for whole bands, so they serve only
 * a part that spans much of the board. */
static bool gridfit_first_far(gridfit_board *board, gridfit_fit *fit, gridfit_bounds part,
                              gridfit_cell *position) {
    if (gridfit_board_tiles(board) == 0 || gridfit_bounds_empty(part)) {
        return gridfit_first_in(fit, part, position);
    }
    gridfit_hints *hints = board->hints;
    gridfit_hints_update(board);
    gridfit_need need = {{0, 0}, 0, 0};
    if (hints->unpaid <= (int64_t)GRIDFIT_MEASURE_COST * GRIDFIT_FEW_TILES &&
        4 * (part.right - part.left) > board->cells.cols) {
        need = gridfit_need_of(fit);
    }
    const bool found = need.heights ? gridfit_first_by_bounds(fit, &need, part, position)
                                    : gridfit_first_in(fit, part, position);
    const int32_t bands = ((found ? position->row : part.bottom) - part.top) / GRIDFIT_TILE_ROWS;
    hints->unpaid =
        gridfit_max64(hints->unpaid - (int64_t)bands * gridfit_strips(part.right - part.left), 0);
    return found;
}

/* As gridfit_first_in, for up to GRIDFIT_MOST_LANES rows. `decoded` may be NULL. */
static bool gridfit_first_in_few_rows(gridfit_fit *fit, const gridfit_decoded *decoded,
                                      gridfit_bounds part, gridfit_cell *position) {
    if (!decoded) {
        return gridfit_first_in(fit, part, position);
    }
    const bool found = !gridfit_bounds_empty(part) &&
                       GRIDFIT_CALL(first_in_rows)(&fit->sieve, decoded, part, position);
    return gridfit_fit_spend(fit, &fit->sieve) && found;
}

/* The answer is mostly in the row of a mark or just below, and one vector reads those rows
 * together: first from the mark to the right, and then what lies left of it and no lower than what
 * was found. */
GRIDFIT_APART bool gridfit_first_at_mark(gridfit_fit *fit, gridfit_bounds all, gridfit_cell mark,
                                         gridfit_cell *position) {
    const gridfit_cell corner = {0, 0};
    gridfit_decoded room[GRIDFIT_DECODED_MOST + GRIDFIT_ROUND];
    const gridfit_decoded *decoded =
        !fit->narrow && gridfit_probes_decode(fit, corner, room) ? room : NULL;
    int32_t col = mark.col - mark.col % (GRIDFIT_GROUP_STRIPS * GRIDFIT_STRIP);
    for (int32_t row = mark.row; row < mark.row + GRIDFIT_ROWS_AT_A_MARK;
         row += GRIDFIT_MOST_LANES, col = 0) {
        const gridfit_bounds right = {row, col, row + GRIDFIT_MOST_LANES, all.right};
        const bool found =
            gridfit_first_in_few_rows(fit, decoded, gridfit_bounds_meet(right, all), position);
        const gridfit_bounds left = {row + 1, 0, found ? position->row + 1 : right.bottom, col};
        if (gridfit_first_in_few_rows(fit, decoded, gridfit_bounds_meet(left, all), position) ||
            found) {
            return !fit->meter->stopped;
        }
    }
    return false;
}

bool gridfit_hints_first(gridfit_board *board, gridfit_fit *fit, gridfit_bounds all,
                         gridfit_cell *position) {
    const gridfit_cell mark = *position;
    if (mark.row | mark.col) {
        if (mark.row < all.bottom && gridfit_first_at_mark(fit, all, mark, position)) {
            return true;
        }
        all.top = gridfit_max(all.top, mark.row + GRIDFIT_ROWS_AT_A_MARK);
    }
    return gridfit_first_far(board, fit, all, position);
}
