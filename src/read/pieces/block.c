/* Makes what the call wants of a block: a board, a shape, or pieces of a set.
 *
 * A block with no rows is a rectangle. Rows are pairs of coordinates if the options say so, and
 * else a picture, which is surveyed and checked before any memory is taken for its cells. */
#include "read/pieces/block.h"

#include <stdio.h>

#include "core/board/board.h"
#include "core/shape/shape.h"

/* This is room for what the parts of a piece add to its name, such as `.2`, and for a NUL. */
#define GRIDFIT_SUFFIX_ROOM 16

gridfit_block gridfit_block_at(const gridfit_input *input, gridfit_line *line) {
    gridfit_block block;
    GRIDFIT_ZERO(block);
    block.heading = gridfit_heading_at(line->text.begin);
    block.table = gridfit_rows_at(input, line);
    block.spaces = input->options.spaces;
    block.first = block.body = block.end = line;
    return block;
}

/* Takes the next integer of a row. False at its end, or with `row` at what is no integer. */
static bool gridfit_coordinate_take(gridfit_span *row, int32_t *value) {
    static const char between[] = " \t\r\n,;\"()[]";
    gridfit_span rest = *row = gridfit_span_past(*row, between);
    const bool negative = gridfit_span_take_minus(&rest);
    const int64_t size = gridfit_span_take_count(&rest);
    if (size < 0 || size > INT32_MAX ||
        (rest.begin < rest.end && !gridfit_is_among(*rest.begin, between))) {
        return false;
    }
    *value = (int32_t)(negative ? -size : size);
    *row = rest;
    return true;
}

/* Pairs could be coordinates if they are in round brackets or under a label such as `x,y`, or if
 * they hold numbers that no mask would. A mask has one besides 0, and seldom an empty row: pairs of
 * 0 and 1 that all differ, with 0,0 and one beside it, could be the cells of a small piece. */
gridfit_status gridfit_refuse_coords(const gridfit_input *input, gridfit_span label,
                                     const gridfit_rows *table) {
    static const char axes[] = "x y r c row col column ";
    bool likely = table->notation == GRIDFIT_IN_LISTS && *table->place.begin == '(';
    int32_t filled = 0;
    uint32_t corners = 0; /* a bit for each pair of 0 and 1 */
    for (int64_t i = 0; i < table->count; i++) {
        gridfit_span row = table->rows[i];
        const bool commas = gridfit_span_has(row, ',');
        int32_t pair[2] = {0, 0};
        int count = 0;
        for (; count < 2 && gridfit_coordinate_take(&row, &pair[count]); count++) {
            const int32_t value = pair[count]; /* With spaces alone, `11 11` is a row of cells. */
            likely |= (commas || value < 10) && (value < 0 || (value && filled && value != filled));
            filled = filled ? filled : value;
        }
        if (count == 1 || gridfit_coordinate_take(&row, pair) || !gridfit_span_empty(row)) {
            return GRIDFIT_OK;
        }
        if (commas && count == 2 && (uint32_t)(pair[0] | pair[1]) <= 1) {
            corners |= 1U << (2 * pair[0] + pair[1]);
        }
    }
    const bool small = (corners & 1) && (corners & 6) && gridfit_popcount(corners) == table->count;
    likely |= small && !input->wants_board;
    likely |= gridfit_span_which(label, "coords coordinates points offsets positions ") != 0;
    const bool first = gridfit_span_which(gridfit_span_take_word(&label), axes);
    likely |= first && gridfit_span_which(gridfit_span_strip(label, "\",;_"), axes);
    if (!likely || input->any_symbols || (input->wants_board && table->count < 3)) {
        return GRIDFIT_OK;
    }
    if (input->wants_board) {
        return GRIDFIT_REFUSE(input, table->place,
                              "these pairs could be coordinates: draw the board, or list the "
                              "filled numbers with --filled");
    }
    return GRIDFIT_REFUSE(input, table->place,
                          "these pairs could be coordinates: use --coords xy or --coords rc, or "
                          "--filled for a picture, or head sizes with width,height");
}

/* Makes the shape whose cells a table lists. */
static gridfit_status gridfit_coords_read(gridfit_input *input, const gridfit_rows *table,
                                          gridfit_arena *scratch) {
    const bool xy = input->options.coords == GRIDFIT_COORDS_XY;
    uint64_t most = 0; /* A pair takes three bytes, and one more before the next. */
    for (int64_t i = 0; i < table->count; i++) {
        most += (gridfit_span_length(table->rows[i]) + 1) / 4;
    }
    gridfit_cell *cells = GRIDFIT_TAKE(scratch, gridfit_cell, most);
    if (!cells) {
        return GRIDFIT_ERROR_MEMORY;
    }
    size_t count = 0;
    for (int64_t i = 0; i < table->count; i++) {
        gridfit_span row = table->rows[i];
        gridfit_cell cell = {0, 0};
        bool paired = true;
        while (gridfit_coordinate_take(&row, xy ? &cell.col : &cell.row) &&
               (paired = gridfit_coordinate_take(&row, xy ? &cell.row : &cell.col))) {
            cells[count++] = cell;
        }
        if (!paired || !gridfit_span_empty(row)) {
            return gridfit_expected(input, row.begin, "whole numbers of at most 31 bits, in pairs");
        }
    }
    const gridfit_status status =
        gridfit_shape_from_cells(cells, count, &scratch->allocator, &input->shape);
    if (status == GRIDFIT_ERROR_LIMIT || status == GRIDFIT_ERROR_EMPTY) {
        gridfit_input_report(input, table->place, "this list has %s",
                             count ? "cells further apart than the limits allow" : "no cells");
    }
    return status;
}

/* Writes a heading's name, which is UTF-8, in at most 3 bytes for each of its span's. */
static char *gridfit_name_write(const gridfit_heading *heading, char *to) {
    const bool json = heading->escape == '\\';
    for (gridfit_span name = heading->name; !gridfit_span_empty(name);) {
        uint32_t character = json ? gridfit_span_take(&name) : gridfit_symbol_take(&name);
        if (character == '\\' && json && !gridfit_span_empty(name)) {
            character = gridfit_escape_take(&name);
        } else if (character == '"' && heading->escape == '"') {
            gridfit_span_skip(&name, "\"");
        } else if (character == '\r' || character == '\n') { /* A quoted field may hold these. */
            gridfit_span_skip(&name, "\n");
            character = ' ';
        }
        to = character ? gridfit_utf8_put(to, character) : to;
    }
    *to = '\0';
    return to;
}

/* Moves the input's shape into its set, whole or as connected parts named NAME.1 and so on. */
static gridfit_status gridfit_set_append(gridfit_input *input, const gridfit_heading *heading,
                                         gridfit_piece piece, gridfit_arena *scratch) {
    GRIDFIT_TRY(gridfit_require_utf8(input, heading->name));
    const uint64_t room = (uint64_t)gridfit_span_length(heading->name) * 3 + GRIDFIT_SUFFIX_ROOM;
    char *name = GRIDFIT_TAKE(scratch, char, room);
    if (!name) {
        return GRIDFIT_ERROR_MEMORY;
    }
    char *suffix = gridfit_name_write(heading, name);
    gridfit_shape *shape = input->shape;
    input->shape = NULL;
    if (input->options.split != GRIDFIT_SPLIT_PARTS) {
        return gridfit_set_adopt(input->set, shape, piece, name);
    }
    gridfit_set *parts = NULL;
    gridfit_status status = gridfit_shape_parts(shape, NULL, &parts);
    for (size_t i = 0; status == GRIDFIT_OK && i < gridfit_set_count(parts); i++) {
        if (suffix > name && gridfit_set_count(parts) > 1) {
            snprintf(suffix, GRIDFIT_SUFFIX_ROOM, ".%u", (unsigned)i + 1);
        }
        piece.shape = gridfit_set_pieces(parts)[i].shape;
        status = gridfit_set_add(input->set, piece, name);
    }
    gridfit_set_free(parts);
    gridfit_shape_free(shape);
    return status;
}

static gridfit_status gridfit_paint_picture(void *picture, bool missing, const gridfit_bits *bits) {
    gridfit_picture_draw((const gridfit_picture *)picture, missing, bits);
    return GRIDFIT_OK;
}

/* Makes the board or the shape. Missing cells end up taken on a board, and in no shape. */
static gridfit_status gridfit_block_draw(gridfit_input *input, gridfit_extent size,
                                         gridfit_painter paint, void *source) {
    const gridfit_read_options *options = &input->options;
    const bool invert = options->invert != (input->wants_board && options->region);
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    const gridfit_bits *bits = &canvas.bits;
    if (input->wants_board) {
        GRIDFIT_TRY(gridfit_board_create((int32_t)size.rows, (int32_t)size.cols, options->allocator,
                                         &input->board));
        bits = &input->board->cells;
    } else {
        GRIDFIT_TRY(gridfit_canvas_open(&canvas, size.rows, size.cols, options->allocator));
    }
    const gridfit_status status = paint(source, invert != input->wants_board, bits);
    if (invert) {
        gridfit_bits_invert(bits);
    }
    if (input->wants_board) {
        gridfit_board_refresh(input->board);
    } else if (status == GRIDFIT_OK) {
        return gridfit_canvas_finish(&canvas, origin, &input->shape);
    } else {
        gridfit_arena_release(&canvas.arena);
    }
    return status;
}

static gridfit_status gridfit_block_make(gridfit_input *input, const gridfit_block *block,
                                         gridfit_painter paint, void *source,
                                         gridfit_arena *scratch) {
    const gridfit_heading *heading = &block->heading;
    const uint32_t most = heading->most < 0 ? GRIDFIT_UNLIMITED : (uint32_t)heading->most;
    const gridfit_piece piece = {NULL, heading->allow, (uint32_t)heading->least, most, 0};
    if (paint == gridfit_paint_picture && input->options.split == GRIDFIT_SPLIT_LETTERS) {
        return gridfit_picture_split((const gridfit_picture *)source, scratch, piece);
    }
    if (paint) {
        GRIDFIT_TRY(gridfit_block_draw(input, block->size, paint, source));
    } else if (block->table.count > 0) {
        GRIDFIT_TRY(gridfit_coords_read(input, &block->table, scratch));
    } else {
        GRIDFIT_TRY(gridfit_shape_rect((int32_t)block->size.rows, (int32_t)block->size.cols,
                                       input->options.allocator, &input->shape));
    }
    return input->set ? gridfit_set_append(input, heading, piece, scratch) : GRIDFIT_OK;
}

gridfit_status gridfit_block_paint(gridfit_input *input, const gridfit_block *block,
                                   gridfit_painter paint, void *source) {
    const gridfit_heading *heading = &block->heading;
    const size_t before = gridfit_set_count(input->set);
    if (gridfit_max64(heading->least, heading->most) > GRIDFIT_MAX_ITEMS) {
        return GRIDFIT_FAIL_AS(GRIDFIT_ERROR_LIMIT, input, gridfit_span_at(heading->name.end),
                               "past the limit of %d copies", GRIDFIT_MAX_ITEMS);
    }
    gridfit_arena scratch = gridfit_arena_of(&input->text.arena.allocator);
    const gridfit_status status = gridfit_block_make(input, block, paint, source, &scratch);
    gridfit_arena_release(&scratch);
    for (size_t i = before; i < gridfit_set_count(input->set); i++) {
        gridfit_set_put_value(input->set, i, heading->value);
    }
    if (status == GRIDFIT_ERROR_LIMIT && !input->failure.line) {
        gridfit_input_report(input, block->table.place, "past the limit of %d pieces",
                             GRIDFIT_MAX_ITEMS);
    } else if (status == GRIDFIT_ERROR_EMPTY && !input->failure.line) {
        const char *cause = "no cell is filled: --filled lists the symbols of shapes, and "
                            "--board-filled those of a board alone";
        if (input->forms & GRIDFIT_FORM_IMAGE) {
            cause = "no pixel is filled: see --threshold and --invert";
        }
        gridfit_input_report(input, block->table.place, "%s", cause);
    }
    return status;
}

static gridfit_status gridfit_block_add_picture(gridfit_input *input, gridfit_block *block) {
    const gridfit_line *above = block->body > block->first ? block->body - 1 : NULL;
    const gridfit_span *title = above && above->role == GRIDFIT_TITLE ? &above->text : NULL;
    gridfit_span *name = &block->heading.name;
    gridfit_picture picture;
    gridfit_picture_survey(&picture, input, block->table, block->spaces);
    if (gridfit_picture_unlabel(&picture, title) && title) { /* That was a header, and no name. */
        block->body--;
        name->end = name->begin >= title->begin ? name->begin : name->end;
    }
    if (!picture.table.labels) {
        const gridfit_span label = gridfit_span_empty(block->key) ? *name : block->key;
        GRIDFIT_TRY(gridfit_refuse_coords(input, label, &block->table));
    }
    GRIDFIT_TRY(gridfit_picture_check(&picture));
    block->size.rows = picture.table.count;
    block->size.cols = picture.cols;
    GRIDFIT_TRY(gridfit_titles_check(input, block, &picture));

    return gridfit_block_paint(input, block, gridfit_paint_picture, &picture);
}

gridfit_status gridfit_block_add(gridfit_input *input, gridfit_block *block) {
    const gridfit_span name = block->heading.name;
    const gridfit_span place = block->table.place;
    if (input->shape || input->board) {
        return GRIDFIT_REFUSE(input, gridfit_span_empty(name) ? place : gridfit_span_at(name.begin),
                              "a second picture starts here, but only one is wanted");
    }
    if (block->container && !block->heading.given) {
        input->container = name;
    }
    if (input->blocks++ > 0 && input->container.begin) {
        return GRIDFIT_REFUSE(input, input->container,
                              "could be the board or a piece: remove it, or give it a count: x1");
    }
    if (block->table.count > 0 && !input->options.coords) {
        input->forms |= GRIDFIT_FORM_PICTURE;
        return gridfit_block_add_picture(input, block);
    }
    input->forms |= block->table.count > 0 ? GRIDFIT_FORM_COORDS : GRIDFIT_FORM_SIZES;
    if (block->table.count == 0) {
        if (block->size.rows < 1 || block->size.cols < 1) {
            return GRIDFIT_REFUSE(input, place, "a rectangle has at least one row and one column");
        }
        GRIDFIT_TRY(gridfit_require_size(input, place.begin, block->size.rows, block->size.cols));
    }
    GRIDFIT_TRY(gridfit_titles_check(input, block, NULL));

    return gridfit_block_paint(input, block, NULL, NULL);
}
