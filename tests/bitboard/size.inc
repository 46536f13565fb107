/* The checks of one size, ROWS by COLS, on a type of its own. */
#define GRIDFIT_BITBOARD TYPE
#define GRIDFIT_BITBOARD_ROWS ROWS
#define GRIDFIT_BITBOARD_COLS COLS
#include <gridfit/bitboard.h>

static TYPE B(of)(grid cells) {
    return B(from_bytes)(cells.cells, cells.rows, cells.cols);
}

static void B(check_sets)(const trial *in) {
    const TYPE board = B(of)(in->board);
    const TYPE other = B(of)(in->other);
    EXPECT_CELLS(board, grid_copy(in->board));
    EXPECT_CELLS(B(of)(in->picture), naive_at(in->board, in->picture, 0, 0));
    EXPECT_CELLS(B(cell)(in->row, in->col), naive_rect(in->board, in->row, in->col, 1, 1));
    EXPECT_CELLS(B(rect)(in->row, in->col, in->rows, in->cols),
                 naive_rect(in->board, in->row, in->col, in->rows, in->cols));
    EXPECT_CELLS(B(and)(board, other), naive_combine(in->board, in->other, 0x8));
    EXPECT_CELLS(B(or)(board, other), naive_combine(in->board, in->other, 0xE));
    EXPECT_CELLS(B(xor)(board, other), naive_combine(in->board, in->other, 0x6));
    EXPECT_CELLS(B(minus)(board, other), naive_combine(in->board, in->other, 0x4));
    EXPECT_CELLS(B(not )(board), naive_combine(in->board, in->other, 0x3));
    EXPECT(B(count)(board) == grid_count(in->board));
    EXPECT(B(any)(board) == (grid_count(in->board) > 0));
    EXPECT(B(get)(&board, in->row, in->col) == grid_get(in->board, in->row, in->col));

    const TYPE changed = B(xor)(board, B(cell)(in->row, in->col));
    TYPE flipped = board;
    B(set)(&flipped, in->row, in->col, !grid_get(in->board, in->row, in->col));
    EXPECT(B(equal)(flipped, changed));
    const bool same = !grid_holds(in->board, in->row, in->col);
    EXPECT(B(equal)(board, changed) == same);
    EXPECT((B(hash)(board) == B(hash)(changed)) == same);
    for (int32_t col = 0; col < 64; col++) {
        EXPECT((B(row)(&board, in->row) >> col & 1) == grid_get(in->board, in->row, col));
    }
}

static void B(check_walks)(const trial *in) {
    const TYPE board = B(of)(in->board);
    gridfit_cursor at = {0};
    static gridfit_pose poses[ROWS * COLS];
    const size_t count = (size_t)grid_count(in->board);
    EXPECT(B(poses)(board, 5, poses, count) == count);
    EXPECT(count == 0 || B(poses)(board, 6, poses, count - 1) == count);
    int32_t index = 0;
    for (int32_t i = 0; i < ROWS * COLS; i++) {
        if (in->board.cells[i]) {
            const gridfit_cell cell = {i / COLS, i % COLS};
            EXPECT(B(next)(&board, &at) && at.row == cell.row && at.col == cell.col);
            EXPECT(is_pose(poses[index], (gridfit_pose){cell.row, cell.col, 5}));
            EXPECT(is_cell(B(nth)(board, index++), cell));
        }
    }
    const gridfit_cell none = {-1, -1};
    EXPECT(!B(next)(&board, &at) && !B(next)(&board, &at));
    EXPECT(is_cell(B(nth)(board, index), none) && is_cell(B(nth)(board, -1 - index), none));
    EXPECT(is_cell(B(first)(board), B(nth)(board, 0)));

    char text[ROWS * (COLS + 1) + 1];
    TYPE parsed;
    EXPECT(B(text)(board, text, sizeof text) == sizeof text - 1);
    EXPECT(B(parse)(text, &parsed, NULL) == GRIDFIT_OK);
    EXPECT_CELLS(parsed, grid_copy(in->board));
}

static void B(check_spreading)(const trial *in) {
    const TYPE board = B(of)(in->board);
    EXPECT_CELLS(B(shift)(board, in->row, in->col),
                 naive_at(in->board, in->board, in->row, in->col));
    EXPECT_CELLS(B(shift)(board, in->row % 2, in->col % 3),
                 naive_at(in->board, in->board, in->row % 2, in->col % 3));
    const bool corners = in->allow & GRIDFIT_ONLY(1);
    const TYPE grown = B(grow)(board, 1, corners);
    EXPECT_CELLS(grown, naive_grow(in->board, corners));
    if (in->rows > 0) {
        EXPECT(B(equal)(B(grow)(board, in->rows, corners), B(grow)(grown, in->rows - 1, corners)));
    } else {
        EXPECT(B(equal)(B(grow)(board, in->rows, corners), board));
    }
    EXPECT_CELLS(B(shadow)(board), naive_shadow(in->board));
    EXPECT_CELLS(B(full_rows)(board), naive_full_rows(in->board));
    EXPECT_CELLS(B(full_cols)(board), naive_full_cols(in->board));
    EXPECT_CELLS(B(clear_rows)(board), naive_clear_rows(in->board));

    const grid open = naive_combine(in->board, in->board, 0x3);
    const grid one = naive_rect(in->board, in->row, in->col, 1, 1);
    const grid areas[] = {in->board, open};
    const grid seeds[] = {in->other, one};
    for (int i = 0; i < 4; i++) {
        EXPECT_CELLS(B(flood)(B(of)(areas[i / 2]), B(of)(seeds[i % 2])),
                     naive_flood(areas[i / 2], seeds[i % 2]));
    }
    grid_free(one);
    grid_free(open);
}

static void B(check_shape)(const trial *in, const B(shape) * shape, grid cells) {
    const TYPE board = B(of)(in->board);
    B(room_table) room;
    B(room)(board, &room);
    EXPECT(shape->rows == cells.rows && shape->cols == cells.cols);
    EXPECT(shape->area == grid_count(cells));
    EXPECT_CELLS(B(at)(shape, in->row, in->col), naive_at(in->board, cells, in->row, in->col));
    EXPECT_CELLS(B(drop_map)(board, shape), naive_drop_map(in->board, cells));

    const grid covered = naive_at(in->board, cells, in->row, in->col);
    const bool legal = grid_test(in->board, cells, in->row, in->col) == GRIDFIT_OK;
    TYPE changed = board;
    EXPECT(B(place)(&changed, shape, in->row, in->col) == legal);
    EXPECT_CELLS(changed, naive_combine(in->board, covered, legal ? 0xE : 0xC));
    B(erase)(&changed, shape, in->row, in->col);
    EXPECT_CELLS(changed, naive_combine(in->board, covered, 0x4));
    const grid labels = grid_new(ROWS, COLS);
    B(label)(shape, in->row, in->col, labels.cells, 1);
    EXPECT(grid_equal(labels, covered));
    grid_free(labels);
    grid_free(covered);

    const TYPE fits = B(fit_map)(board, shape);
    const TYPE covers = B(cover_map)(board, shape);
    EXPECT_CELLS(fits, naive_map(in->board, cells, GRIDFIT_OK));
    EXPECT_CELLS(covers, naive_map(in->board, cells, GRIDFIT_OVERLAP));
    EXPECT(B(equal)(B(room_fit_map)(&room, shape), fits));
    EXPECT(B(equal)(B(room_cover_map)(&room, shape), covers));
    for (int32_t i = 0; i <= (ROWS + 2) * (COLS + 2); i++) {
        const int32_t row = i ? i / (COLS + 2) - 1 : in->row;
        const int32_t col = i ? i % (COLS + 2) - 1 : in->col;
        EXPECT(B(fits)(&board, shape, row, col) == B(get)(&fits, row, col));
    }
}

static void B(check_placing)(const trial *in, const B(shape_list) * list, grid trimmed) {
    const uint32_t allow = in->allow ? in->allow : GRIDFIT_ALLOW_AS_GIVEN;
    const uint32_t distinct = grid_distinct(trimmed, allow);
    const B(fit) fit = B(first_fit)(B(of)(in->board), list);
    gridfit_pose pose;
    EXPECT(fit.found == grid_first_fit(in->board, trimmed, allow, &pose));
    EXPECT(!fit.found || is_pose(fit.pose, pose));
    int32_t count = 0;
    for (gridfit_orientation turn = 0; turn < GRIDFIT_ORIENTATIONS; turn++) {
        const grid cells = grid_orient(trimmed, turn);
        if (distinct & GRIDFIT_ONLY(turn) && cells.rows <= ROWS && cells.cols <= COLS) {
            EXPECT(count < list->count && list->shapes[count].orientation == turn);
            B(check_shape)(in, &list->shapes[count++], cells);
        }
        if (fit.found && pose.orientation == turn) {
            EXPECT(fit.shape == &list->shapes[count - 1]);
            EXPECT_CELLS(fit.cells, naive_at(in->board, cells, pose.row, pose.col));
        }
        grid_free(cells);
    }
    EXPECT(count == list->count);
}

/* The library takes the same cells and gives the same first fit. */
static void B(check_library)(const trial *in, const B(shape_list) * list) {
    static B(shape_list) converted;
    const TYPE bits = B(of)(in->board);
    const gridfit_view view =
        gridfit_view_of(in->picture.cells, GRIDFIT_U8, in->picture.rows, in->picture.cols);
    gridfit_shape *shape = NULL;
    gridfit_board *board = NULL;
    EXPECT(gridfit_shape_from_view(&view, NULL, &shape) == GRIDFIT_OK);
    EXPECT(B(shapes_from_shape)(shape, in->allow, &converted) == GRIDFIT_OK);
    EXPECT(converted.count == list->count);
    EXPECT(gridfit_board_create(ROWS, COLS, NULL, &board) == GRIDFIT_OK);
    EXPECT(B(to_board)(B(of)(in->other), board) == GRIDFIT_OK);
    EXPECT(B(to_board)(bits, board) == GRIDFIT_OK);
    EXPECT_CELLS(B(from_board)(board), grid_copy(in->board));

    gridfit_pose pose;
    const B(fit) fit = B(first_fit)(bits, &converted);
    EXPECT(fit.found == (gridfit_board_first_fit(board, shape, in->allow, &pose) == GRIDFIT_OK));
    gridfit_shape *back = NULL;
    EXPECT(B(to_shape)(fit.cells, NULL, &back) == (fit.found ? GRIDFIT_OK : GRIDFIT_ERROR_EMPTY));
    if (fit.found) {
        gridfit_shape *turned = NULL;
        EXPECT(is_pose(fit.pose, pose));
        EXPECT(gridfit_shape_orient(shape, pose.orientation, &turned) == GRIDFIT_OK);
        EXPECT(gridfit_shape_equal(back, turned));
        EXPECT(is_cell(gridfit_shape_trim(back), (gridfit_cell){pose.row, pose.col}));
        gridfit_shape_free(turned);
    }
    gridfit_shape_free(back);
    gridfit_board_free(board);
    gridfit_shape_free(shape);
}

static void B(check)(const trial *in) {
    static B(shape_list) list;
    const grid trimmed = grid_trim(in->picture, NULL);
    EXPECT(B(shapes_from_bytes)(in->picture.cells, in->picture.rows, in->picture.cols, in->allow,
                                &list) == GRIDFIT_OK);
    B(check_sets)(in);
    B(check_walks)(in);
    B(check_spreading)(in);
    B(check_placing)(in, &list, trimmed);
    B(check_library)(in, &list);
    grid_free(trimmed);
}

#undef ROWS
#undef COLS
