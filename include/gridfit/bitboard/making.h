/* Making bitboards and their shapes from pictures and from the library's objects, and back. */

static inline GF_BOARD GF(from_picture)(gridfit_bb_picture picture) {
    GF_BOARD board = {{0}};
    while (gridfit_bb_next_filled(&picture)) {
        const int32_t row = gridfit_bb_clamp(picture.row, GF_ROWS);
        GF(set)(&board, row, gridfit_bb_clamp(picture.col, GF_COLS), true);
    }
    return board;
}

static inline GF_BOARD GF(from_bytes)(const uint8_t *cells, int32_t rows, int32_t cols) {
    return GF(from_picture)(gridfit_bb_bytes(cells, rows, cols));
}

static inline gridfit_status GF(parse_span)(const char *text, size_t length, GF_BOARD *board,
                                            gridfit_error *error) {
    if (!board) {
        return gridfit_bb_refuse(GRIDFIT_ERROR_ARGUMENT, "the result is NULL", text, 0, error);
    }
    gridfit_bb_picture picture;
    const gridfit_status status = gridfit_bb_text(text, length, &picture, error);
    *board = GF(from_picture)(picture);
    return status;
}

static inline gridfit_status GF(parse)(const char *text, GF_BOARD *board, gridfit_error *error) {
    return GF(parse_span)(text, text ? strlen(text) : 0, board, error);
}

static inline size_t GF(text)(GF_BOARD board, char *text, size_t capacity) {
    const size_t length = (size_t)GF_ROWS * (GF_COLS + 1);
    for (size_t at = 0; text && at < capacity; at++) {
        if (at == length || at == capacity - 1) {
            text[at] = '\0';
            break;
        }
        const int32_t col = (int32_t)(at % (GF_COLS + 1));
        if (col == GF_COLS) {
            text[at] = '\n';
        } else {
            text[at] = GF(get)(&board, (int32_t)(at / (GF_COLS + 1)), col) ? '#' : '.';
        }
    }
    return length;
}

/* Works out all that a shape knows besides its cells, its size and its orientation. */
static inline void GF(prepare)(GF_SHAPE *shape) {
    shape->area = GF(count)(shape->cells);
    shape->down = (uint32_t)(GF_ROWS - shape->rows + 1);
    shape->across = (uint32_t)(GF_COLS - shape->cols + 1);
    const GF_BOARD inside = GF(rect)(0, 0, (int32_t)shape->down, (int32_t)shape->across);
    memcpy(shape->inside, &inside, sizeof inside);
    shape->others = shape->cells;
    for (int32_t probe = 0; probe < GF_PROBES; probe++) {
        const gridfit_cell cell =
            GF(nth)(shape->cells, probe * (shape->area - 1) / (GF_PROBES - 1));
        const uint32_t bit = GF(bit_of)(cell.row, cell.col);
        GF(set)(&shape->others, cell.row, cell.col, false);
        shape->probes[probe] = (uint16_t)bit;
        shape->loads[probe] = (uint16_t)GF(room_offset)(bit);
    }
    shape->span = shape->probes[GF_PROBES - 1] / 64 + 1; /* the last probe is the last cell */
    shape->simple_down = shape->span == 1 ? shape->down : 0;
    shape->loads[GF_PROBES] = shape->loads[0];
    if (shape->area > GF_PROBES) {
        const gridfit_cell cell = GF(nth)(shape->others, 0);
        shape->loads[GF_PROBES] = (uint16_t)GF(room_offset)(GF(bit_of)(cell.row, cell.col));
    }
}

/* Adds an orientation of a picture to a list, unless it is too large or a repeat. */
static inline void GF(add_orientation)(GF_SHAPE_LIST *list, gridfit_bb_picture picture,
                                       const gridfit_bb_box *box, gridfit_orientation orientation) {
    const bool sideways = orientation % 2 != 0;
    const int64_t rows = sideways ? box->cols : box->rows;
    const int64_t cols = sideways ? box->rows : box->cols;
    if (rows > GF_ROWS || cols > GF_COLS) {
        return;
    }
    GF_BOARD cells = {{0}};
    while (gridfit_bb_next_filled(&picture)) {
        const gridfit_cell cell = gridfit_bb_orient(&picture, box, orientation);
        GF(set)(&cells, cell.row, cell.col, true);
    }
    for (int32_t i = 0; i < list->count; i++) {
        if (GF(equal)(list->shapes[i].cells, cells)) {
            return;
        }
    }
    GF_SHAPE *shape = &list->shapes[list->count++];
    shape->rows = (int32_t)rows;
    shape->cols = (int32_t)cols;
    shape->orientation = orientation;
    shape->cells = cells;
    GF(prepare)(shape);
}

static inline gridfit_status GF(shapes_from_picture)(gridfit_bb_picture picture, uint32_t allow,
                                                     GF_SHAPE_LIST *list, gridfit_error *error) {
    if (!list) {
        return gridfit_bb_refuse(GRIDFIT_ERROR_ARGUMENT, "the result is NULL", NULL, 0, error);
    }
    memset(list, 0, sizeof *list);
    if (allow & ~GRIDFIT_ALLOW_ALL) {
        return gridfit_bb_refuse(GRIDFIT_ERROR_ARGUMENT, "allow is not a set of orientations", NULL,
                                 0, error);
    }
    const gridfit_bb_box box = gridfit_bb_trim(picture);
    if (box.rows == 0) {
        return gridfit_bb_refuse(GRIDFIT_ERROR_EMPTY, "the shape has no filled cell", NULL, 0,
                                 error);
    }
    if (allow == 0) {
        allow = GRIDFIT_ALLOW_AS_GIVEN;
    }
    for (gridfit_orientation orientation = 0; orientation < GRIDFIT_ORIENTATIONS; orientation++) {
        if (allow & GRIDFIT_ONLY(orientation)) {
            GF(add_orientation)(list, picture, &box, orientation);
        }
    }
    return GRIDFIT_OK;
}

static inline gridfit_status GF(shapes_from_bytes)(const uint8_t *cells, int32_t rows, int32_t cols,
                                                   uint32_t allow, GF_SHAPE_LIST *list) {
    const gridfit_status status =
        GF(shapes_from_picture)(gridfit_bb_bytes(cells, rows, cols), allow, list, NULL);
    return cells && rows > 0 && cols > 0 ? status : (gridfit_status)GRIDFIT_ERROR_ARGUMENT;
}

static inline gridfit_status GF(shapes_from_span)(const char *text, size_t length, uint32_t allow,
                                                  GF_SHAPE_LIST *list, gridfit_error *error) {
    gridfit_bb_picture picture;
    const gridfit_status status = gridfit_bb_text(text, length, &picture, error);
    if (status == GRIDFIT_OK) {
        return GF(shapes_from_picture)(picture, allow, list, error);
    }
    if (list) {
        memset(list, 0, sizeof *list);
    }
    return status;
}

static inline gridfit_status GF(shapes)(const char *text, uint32_t allow, GF_SHAPE_LIST *list,
                                        gridfit_error *error) {
    return GF(shapes_from_span)(text, text ? strlen(text) : 0, allow, list, error);
}

/* The rest calls the library. */

static inline gridfit_status GF(shapes_from_shape)(const gridfit_shape *shape, uint32_t allow,
                                                   GF_SHAPE_LIST *list) {
    uint8_t cells[GF_CELLS];
    if (gridfit_shape_export(shape, GRIDFIT_TURN_0, cells, sizeof cells) == GRIDFIT_OK) {
        return GF(shapes_from_bytes)(cells, gridfit_shape_rows(shape), gridfit_shape_cols(shape),
                                     allow, list);
    }
    /* A shape whose box has more cells than the board has no orientation on it. */
    if (list) {
        memset(list, 0, sizeof *list);
    }
    if (!list || !gridfit_shape_distinct(shape, allow)) {
        return GRIDFIT_ERROR_ARGUMENT;
    }
    return GRIDFIT_OK;
}

static inline gridfit_status GF(to_shape)(GF_BOARD board, const gridfit_allocator *allocator,
                                          gridfit_shape **shape) {
    gridfit_cell cells[GF_CELLS] = {{0, 0}};
    size_t count = 0;
    for (gridfit_cursor at = {0, 0, 0, 0, 0}; GF(next)(&board, &at); count++) {
        cells[count].row = at.row;
        cells[count].col = at.col;
    }
    return gridfit_shape_from_cells(cells, count, allocator, shape);
}

static inline GF_BOARD GF(from_board)(const gridfit_board *from) {
    GF_BOARD board = {{0}};
    for (int32_t row = 0; row < GF_ROWS; row++) {
        for (int32_t col = 0; col < GF_COLS; col++) {
            GF(set)(&board, row, col, gridfit_board_get(from, row, col));
        }
    }
    return board;
}

static inline gridfit_status GF(to_board)(GF_BOARD board, gridfit_board *to) {
    const gridfit_status status = gridfit_board_clear(to);
    for (gridfit_cursor at = {0, 0, 0, 0, 0}; GF(next)(&board, &at);) {
        gridfit_board_set(to, at.row, at.col, true);
    }
    return status;
}
