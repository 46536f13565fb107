/* This file makes boards and changes their cells. Beside its cells, a board keeps the tables that
 * searches read (see board.h). Every change derives them again for the rows and strips that it
 * touched, so a search never has to prepare anything. */
#include "core/board/board.h"
#include "core/base/check.h"
#include "core/board/narrow.h"

/* A board is one block, counted in words: the struct, the hints, the cells, the levels and a tail.
 */
#define GRIDFIT_BOARD_HEAD ((sizeof(gridfit_board) + 7) / 8)

/* The words of the cells and tables. */
static uint64_t gridfit_board_words(const gridfit_board *board) {
    if (board->lane_bits % 64) {
        return 2 * (uint64_t)board->cells.stride; /* the lanes lie where a second strip would */
    }
    return (uint64_t)board->level_stride *
           (board->lane_bits ? GRIDFIT_NARROW_LONGEST : GRIDFIT_LEVELS);
}

/* Kernels read one strip and a few words past the cells that matter, and mask them off. On a narrow
 * board, the tables serve as that strip. */
uint64_t gridfit_board_span(const gridfit_board *board) {
    const ptrdiff_t strip = board->lane_bits ? 0 : board->cells.stride;
    return gridfit_board_words(board) + strip + gridfit_overread(board->cells.rows);
}

/* The words that starting the cells on a cache line may take. A board of few rows gains nothing by
 * it, and would pass the memory that is promised. */
static uint64_t gridfit_board_slack(const gridfit_board *board) {
    return board->cells.rows < GRIDFIT_LINE_WORDS ? 0 : GRIDFIT_LINE_WORDS - 1;
}

#ifdef GRIDFIT_BUNDLED

/* A judge limits the size of a program, so a bundled board keeps no hints. Its answers are the
 * same. */
#define gridfit_board_hint_words(board) 0
#define gridfit_board_hints_open(board, words) (void)0
#define gridfit_board_hints_close(board) NULL
#define gridfit_board_note(board, changed, freed) ((void)(changed), (void)(freed))

#else

/* A board has a slot for every so many words of its cells. One that would have fewer than the
 * fewest is searched from its corner as quickly as from a mark. */
#define GRIDFIT_WORDS_A_SLOT 128
#define GRIDFIT_FEWEST_SLOTS 4

static uint8_t gridfit_board_slots(const gridfit_board *board) {
    const int64_t slots =
        gridfit_min64(board->level_stride / GRIDFIT_WORDS_A_SLOT, GRIDFIT_MOST_SLOTS);
    return slots < GRIDFIT_FEWEST_SLOTS ? 0 : (uint8_t)slots;
}

/* Hints would take a board of very few rows and cells past the memory that is promised. A search by
 * tile bounds reads one strip before the cells, and masks it off, so the hints are at least that
 * long. */
GRIDFIT_APART uint64_t gridfit_board_hint_words(const gridfit_board *board) {
    if (board->cells.rows < 4 && board->cells.cols < 1024) {
        return 0;
    }
    gridfit_board sized = *board;
    sized.slots = gridfit_board_slots(board);
    const size_t slots =
        sized.slots ? sizeof(gridfit_slots) + sized.slots * sizeof(gridfit_slot) : 0;
    const int64_t head = (int64_t)(sizeof(gridfit_hints) + slots + 7) / 8;
    const int64_t tiles = gridfit_board_tiles(&sized);
    return gridfit_max64(head + tiles, tiles ? board->cells.stride : 0);
}

/* New hints take every cell for freed, which sets up the rest when they are first used. */
static void gridfit_board_hints_open(gridfit_board *board, uint64_t *words) {
    if (gridfit_board_hint_words(board) > 0) {
        board->slots = gridfit_board_slots(board);
        board->freed = true;
        board->hints = (gridfit_hints *)memset(words, 0, sizeof *board->hints);
        board->hints->changed = gridfit_board_bounds(board);
    }
    if (board->slots > 0) {
        memset(gridfit_hints_slots(board->hints), 0, sizeof(gridfit_slots));
    }
}

/* Returns the grown copy, if there is one, for the caller to free. */
static gridfit_board *gridfit_board_hints_close(const gridfit_board *board) {
    if (!board->hints) {
        return NULL;
    }
    for (int32_t i = 0; board->slots > 0 && i < gridfit_hints_slots(board->hints)->used; i++) {
        gridfit_resume_release(&gridfit_hints_slot(board->hints, i)->resume, &board->allocator);
    }
    GRIDFIT_DELETE(&board->allocator, uint64_t, board->hints->contacts,
                   board->hints->contact_words);
    return board->hints->grown;
}

/* Tells the hints of a change. That is all that a change does for them. */
static void gridfit_board_note(gridfit_board *board, gridfit_bounds changed, bool freed) {
    if (board->hints) {
        board->hints->changed = gridfit_bounds_join(board->hints->changed, changed);
        board->freed |= freed;
    }
}

#endif

static uint64_t gridfit_board_block(const gridfit_board *board) {
    return GRIDFIT_BOARD_HEAD + gridfit_board_slack(board) + gridfit_board_span(board) +
           gridfit_board_hint_words(board);
}

/* Large levels start 9 cache lines apart in a page, so that they too fall in different sets. */
static int64_t gridfit_level_stride(int64_t words) {
    return words < 4096 ? words : (words + 511) / 512 * 512 + 72;
}

/* Sets all but the pointers; false if the board could not be addressed. A single row is left wide,
 * since the padding of narrow levels would take more than the memory that is promised. */
static bool gridfit_board_measure(gridfit_board *board, int32_t rows, int32_t cols) {
    const bool narrow = cols <= GRIDFIT_STRIP && rows > 1;
    const uint32_t width = (cols > 16) + (cols > 32);
    const ptrdiff_t stride = narrow ? rows + GRIDFIT_MOST_LANES - 1 : gridfit_strip_stride(rows);
    const int64_t level_stride = gridfit_level_stride((int64_t)stride * gridfit_strips(cols));
    const gridfit_bits cells = {NULL, stride, rows, cols};
    board->cells = cells;
    board->level_stride = (ptrdiff_t)level_stride;
    board->taken = 0;
    board->lane_bits = narrow ? 16U << width : 0;
    board->kernel = (uint16_t)(gridfit_vectorised() * GRIDFIT_WIDTHS + width);
    board->slots = 0;
    board->freed = false;
    board->hints = NULL;
    return level_stride < PTRDIFF_MAX / 64;
}

static gridfit_status gridfit_board_allocate(int32_t rows, int32_t cols, bool zeroed,
                                             const gridfit_allocator *allocator,
                                             gridfit_board **board) {
    gridfit_board own;
    if (!gridfit_board_measure(&own, rows, cols)) {
        return GRIDFIT_ERROR_MEMORY;
    }
    const uint64_t words = gridfit_board_block(&own);
    uint64_t *block = zeroed ? GRIDFIT_NEW_ZEROED(allocator, uint64_t, words)
                             : GRIDFIT_NEW(allocator, uint64_t, words);
    if (!block) {
        return GRIDFIT_ERROR_MEMORY;
    }
    uint64_t *first = block + GRIDFIT_BOARD_HEAD + gridfit_board_hint_words(&own);
    own.cells.words = gridfit_board_slack(&own) ? gridfit_line_start(first) : first;
    own.lanes = own.cells.words + (own.lane_bits % 64 ? own.cells.stride : 0);
    own.allocator = *allocator;
    gridfit_board_hints_open(&own, block + GRIDFIT_BOARD_HEAD);
    *board = (gridfit_board *)memcpy(block, &own, sizeof own);
    return GRIDFIT_OK;
}

/* Zeroes the words from `begin` up to `end`, counted from the first cell. */
static void gridfit_board_zero(gridfit_board *board, uint64_t begin, uint64_t end) {
    memset(board->cells.words + begin, 0, (size_t)(end - begin) * sizeof(uint64_t));
}

gridfit_status gridfit_board_make(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                  gridfit_board **board) {
    return gridfit_board_allocate(rows, cols, true, allocator, board);
}

/* Only what lies between the strips is zeroed, since the levels are most of the cost of a board. */
gridfit_status gridfit_board_make_blank(int32_t rows, int32_t cols,
                                        const gridfit_allocator *allocator, gridfit_board **board) {
    const uint64_t bytes = gridfit_bits_size(rows, cols) * sizeof(uint64_t);
    if (gridfit_zeroes_are_free(allocator, GRIDFIT_LEVELS * bytes) && cols > GRIDFIT_STRIP) {
        return gridfit_board_make(rows, cols, allocator, board);
    }
    GRIDFIT_TRY(gridfit_board_allocate(rows, cols, false, allocator, board));
    gridfit_board *made = *board;
    uint64_t end = 0; /* of the last strip */
    for (int32_t level = 0; !made->lane_bits && level < GRIDFIT_LEVELS; level++) {
        for (int32_t strip = 0; strip < gridfit_strips(cols); strip++) {
            const uint64_t begin = level * made->level_stride + strip * made->cells.stride;
            gridfit_board_zero(made, end, begin);
            end = begin + rows;
        }
    }
    gridfit_board_zero(made, end, gridfit_board_span(made));
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_create(int32_t rows, int32_t cols, const gridfit_allocator *allocator,
                                    gridfit_board **board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_allocator checked;
    GRIDFIT_TRY(gridfit_size_check(rows, cols));
    GRIDFIT_TRY(gridfit_allocator_read(allocator, &checked));
    return gridfit_board_make(rows, cols, &checked, board);
}

void gridfit_board_overwrite(gridfit_board *board, const gridfit_board *from) {
    const size_t words = (size_t)gridfit_board_span(from);
    memcpy(board->cells.words, from->cells.words, words * sizeof(uint64_t));
    board->taken = from->taken;
    gridfit_board_note(board, gridfit_board_bounds(board), true);
}

gridfit_status gridfit_board_copy(const gridfit_board *board, gridfit_board **copy) {
    if (!board || !copy) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const bool empty = board->taken == 0;
    GRIDFIT_TRY(gridfit_board_allocate(board->cells.rows, board->cells.cols, empty,
                                       &board->allocator, copy));
    if (!empty) {
        gridfit_board_overwrite(*copy, board);
    }
    return GRIDFIT_OK;
}

void gridfit_board_free(gridfit_board *board) {
    while (board) {
        const gridfit_allocator allocator = board->allocator;
        gridfit_board *grown = gridfit_board_hints_close(board);
        GRIDFIT_DELETE(&allocator, uint64_t, board, gridfit_board_block(board));
        board = grown;
    }
}

gridfit_status gridfit_board_clear(gridfit_board *board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_board_zero(board, 0, gridfit_board_span(board));
    board->taken = 0;
    gridfit_board_note(board, gridfit_board_bounds(board), true);
    return GRIDFIT_OK;
}

/* Derives the tables that show some cells. */
static void gridfit_board_derive(gridfit_board *board, gridfit_bounds changed) {
    GRIDFIT_ASSERT(changed.top >= 0 && changed.bottom <= board->cells.rows);
    if (board->lane_bits) {
        gridfit_narrow_index[board->kernel](board, changed.top, changed.bottom);
        return;
    }
    const int32_t last = gridfit_strips(board->cells.cols) - 1;
    /* A cell shows in the runs that start up to 63 columns to its left. */
    const int32_t first = gridfit_max(changed.left - 63, 0) / GRIDFIT_STRIP;
    for (int32_t strip = gridfit_strips(changed.right) - 1; strip >= first; strip--) {
        uint64_t *words = gridfit_bits_strip(&board->cells, strip) + changed.top;
        const uint64_t *right = strip < last ? words + board->cells.stride : NULL;
        GRIDFIT_CALL_WIDEST(index)(words, right, board->level_stride, changed.bottom - changed.top);
    }
}

void gridfit_board_changed(gridfit_board *board, gridfit_bounds changed, bool freed) {
    gridfit_board_note(board, changed, freed);
    gridfit_board_derive(board, changed);
}

void gridfit_board_index(gridfit_board *board, gridfit_bounds changed) {
    gridfit_board_changed(board, changed, true);
}

/* The last column of a strip shows in no strip but its own. */
void gridfit_board_index_strip(gridfit_board *board, int32_t strip, int32_t row, int32_t rows) {
    const gridfit_bounds cells = gridfit_bounds_of(row, strip * GRIDFIT_STRIP, rows, GRIDFIT_STRIP);
    gridfit_board_note(board, gridfit_bounds_meet(cells, gridfit_board_bounds(board)), true);
    gridfit_board_derive(board, gridfit_bounds_of(row, cells.right - 1, rows, 1));
}

void gridfit_board_refresh(gridfit_board *board) {
    gridfit_board_index(board, gridfit_board_bounds(board));
    board->taken = gridfit_bits_count(&board->cells);
}

/* The first table after the cells has their layout, and in narrow lanes at least their size. */
gridfit_bits gridfit_board_lend(gridfit_board *board) {
    gridfit_bits lent = board->cells;
    lent.words += board->lane_bits % 64 ? board->cells.stride : board->level_stride;
    return lent;
}

/* Narrow lanes end sooner than the grid that was lent, and kernels expect zeros after them. */
void gridfit_board_take_back(gridfit_board *board) {
    if (board->lane_bits % 64) {
        gridfit_board_zero(board, board->cells.stride, gridfit_board_words(board));
    }
    gridfit_board_refresh(board);
}

int32_t gridfit_board_rows(const gridfit_board *board) {
    return board ? board->cells.rows : 0;
}

int32_t gridfit_board_cols(const gridfit_board *board) {
    return board ? board->cells.cols : 0;
}

int64_t gridfit_board_taken(const gridfit_board *board) {
    return board ? board->taken : 0;
}

int32_t gridfit_board_row_taken(const gridfit_board *board, int32_t row) {
    if (!board || !gridfit_bits_hold(&board->cells, row, 0, 1, 1)) {
        return 0;
    }
    return gridfit_bits_count_row(&board->cells, row);
}

bool gridfit_board_get(const gridfit_board *board, int32_t row, int32_t col) {
    return board && gridfit_bits_get(&board->cells, row, col);
}

gridfit_status gridfit_board_set(gridfit_board *board, int32_t row, int32_t col, bool taken) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!gridfit_bits_hold(&board->cells, row, col, 1, 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (gridfit_bits_get(&board->cells, row, col) != taken) {
        gridfit_bits_strip(&board->cells, col >> 6)[row] ^= (uint64_t)1 << (col & 63);
        gridfit_board_changed(board, gridfit_bounds_of(row, col, 1, 1), !taken);
        board->taken += taken ? 1 : -1;
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_invert(gridfit_board *board) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    gridfit_bits_invert(&board->cells);
    gridfit_board_refresh(board);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_remove_row(gridfit_board *board, int32_t row) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (!gridfit_bits_hold(&board->cells, row, 0, 1, 1)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    board->taken -= gridfit_board_row_taken(board, row);
    for (int32_t strip = 0; strip < gridfit_strips(board->cells.cols); strip++) {
        uint64_t *words = gridfit_bits_strip(&board->cells, strip);
        memmove(words + 1, words, row * sizeof *words);
        words[0] = 0;
    }
    gridfit_board_index(board, gridfit_bounds_of(0, 0, row + 1, board->cells.cols));
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_export(const gridfit_board *board, uint8_t *cells, size_t capacity) {
    if (!board) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return gridfit_bits_export(&board->cells, cells, capacity);
}

static bool gridfit_pose_usable(const gridfit_board *board, const gridfit_shape *shape,
                                gridfit_pose pose) {
    return board && shape && pose.orientation < GRIDFIT_ORIENTATIONS;
}

void gridfit_board_paint_bits(gridfit_board *board, const gridfit_bits *bits, int32_t row,
                              int32_t col, bool taken) {
    const gridfit_bounds clip = gridfit_bits_clip(&board->cells, bits, row, col);
    board->taken -= gridfit_bits_shared(&board->cells, bits, row, col);
    gridfit_bits_paint(&board->cells, bits, row, col, taken);
    if (taken) {
        board->taken += gridfit_bits_shared(&board->cells, bits, row, col);
    }
    gridfit_board_changed(board, clip, !taken);
}

/* The next three are for valid arguments on a wide board. They stand apart, so that the way to a
 * narrow kernel needs no stack frame. */

GRIDFIT_APART gridfit_status gridfit_wide_test(const gridfit_board *board,
                                               const gridfit_shape *shape,
                                               gridfit_orientation orientation, int32_t row,
                                               int32_t col) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (!gridfit_bits_hold(&board->cells, row, col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    if (bits.cols > GRIDFIT_STRIP) {
        return GRIDFIT_OVERLAP * gridfit_bits_intersect(&board->cells, &bits, row, col);
    }
    /* A shape of one strip needs no clipping. It often lies in one strip of the board, and then the
     * next need not be fetched. */
    const int32_t shift = col & 63;
    const uint64_t *low = gridfit_bits_strip(&board->cells, col >> 6) + row;
    const uint64_t *high = low + (shift + bits.cols > GRIDFIT_STRIP) * board->cells.stride;
    return GRIDFIT_OVERLAP *
           GRIDFIT_CALL(meets)(low, high, UINT64_MAX, shift, bits.words, bits.rows);
}

GRIDFIT_APART gridfit_status gridfit_wide_place(gridfit_board *board, const gridfit_shape *shape,
                                                gridfit_orientation orientation, int32_t row,
                                                int32_t col) {
    GRIDFIT_TRY(gridfit_wide_test(board, shape, orientation, row, col));
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    gridfit_bits_paint(&board->cells, &bits, row, col, true);
    gridfit_board_changed(board, gridfit_bounds_of(row, col, bits.rows, bits.cols), false);
    board->taken += shape->area;
    return GRIDFIT_OK;
}

GRIDFIT_APART gridfit_status gridfit_wide_erase(gridfit_board *board, const gridfit_shape *shape,
                                                gridfit_orientation orientation, int32_t row,
                                                int32_t col) {
    const gridfit_bits bits = gridfit_shape_bits(shape, orientation);
    if (!gridfit_bits_hold(&board->cells, row, col, bits.rows, bits.cols)) {
        return GRIDFIT_OUT_OF_BOUNDS;
    }
    gridfit_board_paint_bits(board, &bits, row, col, false);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_test(const gridfit_board *board, const gridfit_shape *shape,
                                  gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_test(board, shape, pose.orientation, pose.row, pose.col);
    }
    return gridfit_narrow_test[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_place(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_place(board, shape, pose.orientation, pose.row, pose.col);
    }
    return gridfit_narrow_place[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_erase(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose) {
    if (GRIDFIT_RARELY(!gridfit_pose_usable(board, shape, pose))) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    if (GRIDFIT_RARELY(!board->lane_bits)) {
        return gridfit_wide_erase(board, shape, pose.orientation, pose.row, pose.col);
    }
    board->freed = true;
    return gridfit_narrow_erase[board->kernel](board, shape, pose.orientation, pose.row, pose.col);
}

gridfit_status gridfit_board_paint(gridfit_board *board, const gridfit_shape *shape,
                                   gridfit_pose pose, bool taken) {
    /* These do the same, and sooner, unless cells must be clipped or were taken already. */
    const gridfit_status status =
        taken ? gridfit_board_place(board, shape, pose) : gridfit_board_erase(board, shape, pose);
    if (status <= GRIDFIT_OK) {
        return status;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    gridfit_board_paint_bits(board, &bits, pose.row, pose.col, taken);
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_overlap(const gridfit_board *board, const gridfit_shape *shape,
                                     gridfit_pose pose, int64_t *count, gridfit_cell *cell) {
    if (!gridfit_pose_usable(board, shape, pose)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    const gridfit_bits bits = gridfit_shape_bits(shape, pose.orientation);
    return gridfit_bits_overlap(&board->cells, &bits, pose.row, pose.col, count, cell);
}

/* Rows of a strip whose tables are made between two spends. */
#define GRIDFIT_SCRATCH_ROWS 8192

/* Work for the tables of one word, most of which is the first touch of their pages. */
#define GRIDFIT_SCRATCH_WORK 4

/* Words that are cleared or indexed between two looks at the budget: a few milliseconds. */
#define GRIDFIT_SCRATCH_SLICE (1 << 18)

static gridfit_status gridfit_scratch_keep(const gridfit_meter *meter, gridfit_board **board) {
    if (meter->stopped) {
        gridfit_board_free(*board);
        *board = NULL;
        return GRIDFIT_STOPPED;
    }
    return GRIDFIT_OK;
}

/* Writes one strip, from (row, col) of `bits` on. Whole strips of them need no shifting. */
static void gridfit_scratch_copy(const gridfit_bits *strip, const gridfit_bits *bits, int32_t row,
                                 int32_t col) {
    const size_t size = (size_t)strip->rows * sizeof *strip->words;
    if (col % GRIDFIT_STRIP == 0 && strip->cols == gridfit_min(bits->cols - col, GRIDFIT_STRIP) &&
        gridfit_bits_hold(bits, row, col, strip->rows, strip->cols)) {
        memcpy(strip->words, gridfit_bits_strip(bits, col >> 6) + row, size);
    } else {
        memset(strip->words, 0, size);
        gridfit_bits_paint(strip, bits, -row, -col, true);
    }
}

gridfit_status gridfit_scratch_begin(const gridfit_bits *bits, gridfit_bounds part,
                                     gridfit_meter *meter, gridfit_board **board) {
    const int32_t rows = part.bottom - part.top;
    const int32_t cols = part.right - part.left;
    GRIDFIT_TRY(gridfit_board_make_blank(rows, cols, &meter->scratch, board));
    for (int32_t col = 0; col < cols && gridfit_meter_spend(meter, rows); col += GRIDFIT_STRIP) {
        const gridfit_bits strip = {gridfit_bits_strip(&(*board)->cells, col >> 6), rows, rows,
                                    gridfit_min(cols - col, GRIDFIT_STRIP)};
        gridfit_scratch_copy(&strip, bits, part.top, part.left + col);
    }
    return gridfit_scratch_keep(meter, board);
}

/* The tables of a strip need those to its right. */
gridfit_status gridfit_scratch_finish(gridfit_meter *meter, gridfit_board **board) {
    gridfit_board *made = *board;
    for (int32_t strip = gridfit_strips(made->cells.cols) - 1; strip >= 0; strip--) {
        for (int32_t row = 0; row < made->cells.rows && !meter->stopped;
             row += GRIDFIT_SCRATCH_ROWS) {
            const int32_t rows = gridfit_min(made->cells.rows - row, GRIDFIT_SCRATCH_ROWS);
            gridfit_board_index_strip(made, strip, row, rows);
            made->taken +=
                GRIDFIT_CALL(popcount)(gridfit_bits_strip(&made->cells, strip) + row, (size_t)rows);
            gridfit_meter_spend(meter, (int64_t)GRIDFIT_SCRATCH_WORK * rows);
        }
    }
    return gridfit_scratch_keep(meter, board);
}

void gridfit_scratch_clear(gridfit_board *board, gridfit_meter *meter) {
    const int64_t span = (int64_t)gridfit_board_span(board);
    for (int64_t at = 0; at < span && (at == 0 || gridfit_meter_poll(meter));
         at += GRIDFIT_SCRATCH_SLICE) {
        const int64_t words = gridfit_min64(span - at, GRIDFIT_SCRATCH_SLICE);
        memset(board->cells.words + at, 0, (size_t)words * sizeof(uint64_t));
    }
    board->taken = 0;
    gridfit_board_note(board, gridfit_board_bounds(board), true);
}

void gridfit_scratch_index(gridfit_board *board, int32_t rows, int32_t cols, gridfit_meter *meter) {
    const int32_t band =
        gridfit_round_up(GRIDFIT_SCRATCH_SLICE / gridfit_strips(cols) + 1, GRIDFIT_TILE_ROWS);
    for (int32_t row = 0; row < rows && (row == 0 || gridfit_meter_poll(meter)); row += band) {
        gridfit_board_index(board, gridfit_bounds_of(row, 0, gridfit_min(band, rows - row), cols));
    }
}

void gridfit_zone_fence(const gridfit_zone *zone, const gridfit_bits *bits, gridfit_cell origin) {
    const gridfit_bits cells = gridfit_shape_bits(zone->shape, zone->pose.orientation);
    const int32_t down = zone->pose.row - origin.row;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const gridfit_slice inside =
            gridfit_bits_slice(&cells, 0, strip * GRIDFIT_STRIP + origin.col - zone->pose.col);
        uint64_t *words = gridfit_bits_strip(bits, strip);
        for (int32_t row = 0; row < bits->rows; row++) {
            const bool met = row >= down && row - down < cells.rows;
            words[row] |= gridfit_bits_columns(bits, strip) &
                          ~(met ? gridfit_slice_word(&inside, row - down) : 0);
        }
    }
}
