/* Shapes, sets and boards from files. Text is decoded (decode.h), cut into lines (lines.h) that get
 * their roles (roles.h), and then into blocks (blocks.h, cut_list.h). Each block is surveyed
 * (picture.h), checked (faults.h), and only then drawn. */
#include "core/board/board.h"
#include "core/shape/canvas.h"
#include "core/shape/set.h"
#include "read/blocks.h"
#include "read/coords.h"
#include "read/cut_list.h"
#include "read/faults.h"
#include "read/netpbm.h"
#include "read/parts.h"
#include "read/sheet.h"

typedef struct gridfit_parser {
    gridfit_input input;
    gridfit_lines lines;
    /* The cells at hand: one of the two, and else NULL. */
    gridfit_netpbm *image;
    const gridfit_picture *picture;
    /* What is being made: one of the three. */
    gridfit_set *set;
    gridfit_shape *shape;
    gridfit_board *board;
} gridfit_parser;

static gridfit_status gridfit_parser_draw(const gridfit_parser *parser, bool invert,
                                          const gridfit_bits *bits) {
    if (parser->image) {
        GRIDFIT_TRY(gridfit_netpbm_draw(parser->image, bits));
    } else {
        gridfit_picture_draw(parser->picture, bits);
    }
    if (invert) {
        gridfit_bits_invert(bits);
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_parser_none_filled(const gridfit_parser *parser,
                                                 const gridfit_block *block) {
    const char *cause = parser->image ? "no pixel is filled: see --threshold and --invert"
                        : parser->input.options.filled
                            ? "no cell is filled: --filled lists the symbols of shapes, and "
                              "--board-filled those of a board alone"
                            : "no cell is filled: name the symbol with --filled";
    gridfit_text_report(&parser->input.text, block->rows.place, "%s", cause);
    return GRIDFIT_ERROR_EMPTY;
}

static gridfit_status gridfit_parser_shape(gridfit_parser *parser, const gridfit_block *block) {
    const gridfit_read_options *options = &parser->input.options;
    const gridfit_extent size = block->size;
    if (!parser->image && !parser->picture) {
        return block->rows.count > 0
                   ? gridfit_coords_read(&parser->input, block->rows, &parser->shape)
                   : gridfit_shape_rect((int32_t)size.rows, (int32_t)size.cols, options->allocator,
                                        &parser->shape);
    }
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, size.rows, size.cols, options->allocator));
    gridfit_status status = gridfit_parser_draw(parser, options->invert != 0, &canvas.bits);
    if (status != GRIDFIT_OK) {
        gridfit_arena_release(&canvas.arena);
        return status;
    }
    status = gridfit_canvas_finish(&canvas, origin, &parser->shape);
    return status == GRIDFIT_ERROR_EMPTY ? gridfit_parser_none_filled(parser, block) : status;
}

static gridfit_status gridfit_parser_board(gridfit_parser *parser, gridfit_extent size) {
    const gridfit_read_options *options = &parser->input.options;
    GRIDFIT_TRY(gridfit_board_create((int32_t)size.rows, (int32_t)size.cols, options->allocator,
                                     &parser->board));
    GRIDFIT_TRY(
        gridfit_parser_draw(parser, options->invert != options->region, &parser->board->cells));
    gridfit_board_refresh(parser->board);
    return GRIDFIT_OK;
}

/* Appends the block whole, or its parts. `name` has room for a suffix. */
static gridfit_status gridfit_parser_append(gridfit_parser *parser, const gridfit_block *block,
                                            char *name) {
    const gridfit_heading *heading = &block->heading;
    const uint32_t split = parser->input.options.split;
    const gridfit_piece piece = {NULL, heading->allow, (uint32_t)heading->least,
                                 heading->most < 0 ? GRIDFIT_UNLIMITED : (uint32_t)heading->most,
                                 0};
    if (split == GRIDFIT_SPLIT_LETTERS && parser->picture) {
        return parser->picture->filled[0].symbol
                   ? gridfit_split_letters(parser->picture, piece, parser->set)
                   : gridfit_parser_none_filled(parser, block);
    }
    GRIDFIT_TRY(gridfit_parser_shape(parser, block));
    gridfit_shape *shape = parser->shape;
    parser->shape = NULL;
    if (split != GRIDFIT_SPLIT_PARTS) {
        return gridfit_set_adopt(parser->set, shape, piece, name);
    }
    const gridfit_status status = gridfit_split_parts(shape, name, piece, parser->set);
    gridfit_shape_free(shape);
    return status;
}

static gridfit_status gridfit_parser_add(gridfit_parser *parser, const gridfit_block *block) {
    const gridfit_allocator *allocator = &parser->input.text.arena.allocator;
    const uint64_t room =
        (uint64_t)gridfit_span_length(block->heading.name) * 3 + GRIDFIT_SUFFIX_ROOM;
    const size_t before = gridfit_set_count(parser->set);
    char *name = GRIDFIT_NEW(allocator, char, room);
    if (!name) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_heading_name(&block->heading, name);
    const gridfit_status status = gridfit_parser_append(parser, block, name);
    GRIDFIT_DELETE(allocator, char, name, room);
    for (size_t i = before; i < gridfit_set_count(parser->set); i++) {
        gridfit_set_put_value(parser->set, i, block->heading.value);
    }
    if (status == GRIDFIT_ERROR_LIMIT && parser->input.failure.line == 0) {
        gridfit_text_report(&parser->input.text, block->rows.place, "past the limit of %d pieces",
                            GRIDFIT_MAX_ITEMS);
    }
    return status;
}

static gridfit_status gridfit_parser_make(gridfit_parser *parser, const gridfit_block *block) {
    return parser->input.wanted == GRIDFIT_WANT_SET     ? gridfit_parser_add(parser, block)
           : parser->input.wanted == GRIDFIT_WANT_SHAPE ? gridfit_parser_shape(parser, block)
                                                        : gridfit_parser_board(parser, block->size);
}

static gridfit_status gridfit_parser_survey(gridfit_parser *parser, gridfit_block *block,
                                            gridfit_picture *picture) {
    gridfit_input *input = &parser->input;
    input->forms |= GRIDFIT_FORM_PICTURE;
    gridfit_picture_survey(picture, input, block->rows, block->spaces);
    gridfit_sheet_unlabel(&parser->lines, block, picture);
    GRIDFIT_TRY(picture->labels ? GRIDFIT_OK
                                : gridfit_coords_refuse(input, block->heading.name, block->rows));
    GRIDFIT_TRY(gridfit_picture_check(picture));
    if (picture->numbers) {
        gridfit_notice(
            input, picture->source.place,
            "this is read as a table of whole numbers: %d is empty, and all others are filled",
            (int)picture->vacant);
    }
    block->size.rows = picture->rows;
    block->size.cols = picture->cols;
    return GRIDFIT_OK;
}

/* A gridfit_block_visitor. */
static gridfit_status gridfit_parser_block(void *user, gridfit_block *block) {
    gridfit_parser *parser = (gridfit_parser *)user;
    gridfit_input *input = &parser->input;
    gridfit_picture picture;
    if (parser->shape || parser->board) {
        const bool named = !gridfit_span_empty(block->heading.name);
        return GRIDFIT_FAIL(&input->text, named ? block->heading.name.begin : block->rows.place,
                            "a second picture starts here, but only one is wanted");
    }
    if (block->rows.count == 0) {
        input->forms |= GRIDFIT_FORM_SIZES;
        GRIDFIT_TRY(block->size.rows > 0 && block->size.cols > 0
                        ? gridfit_input_check_size(input, block->rows.place, block->size.rows,
                                                   block->size.cols)
                        : GRIDFIT_FAIL(&input->text, block->rows.place,
                                       "a rectangle has at least one row and one column"));
    } else if (input->options.coords) {
        input->forms |= GRIDFIT_FORM_COORDS;
    } else {
        GRIDFIT_TRY(gridfit_parser_survey(parser, block, &picture));
        parser->picture = &picture;
    }
    gridfit_lines_account(&parser->lines, block->end, gridfit_picture_doubt, parser->picture);
    const gridfit_status status = gridfit_parser_make(parser, block);
    parser->picture = NULL;
    return status;
}

static gridfit_status gridfit_parser_image(gridfit_parser *parser, gridfit_netpbm *image) {
    gridfit_block block;
    GRIDFIT_ZERO(block);
    GRIDFIT_TRY(gridfit_netpbm_open(image));
    block.rows.place = parser->input.text.all.begin;
    block.heading = gridfit_heading_at(block.rows.place);
    block.size.rows = image->rows;
    block.size.cols = image->cols;
    parser->input.forms |= GRIDFIT_FORM_IMAGE;
    parser->image = image;
    const gridfit_status status = gridfit_parser_make(parser, &block);
    parser->image = NULL;
    return status;
}

static gridfit_status gridfit_parser_run(gridfit_parser *parser) {
    gridfit_input *input = &parser->input;
    gridfit_netpbm image;
    if (input->wanted == GRIDFIT_WANT_SET) {
        GRIDFIT_TRY(gridfit_set_create(input->options.allocator, &parser->set));
    }
    if (gridfit_netpbm_detect(&image, input)) {
        return gridfit_parser_image(parser, &image);
    }
    GRIDFIT_TRY(gridfit_input_require_text(input));
    GRIDFIT_TRY(gridfit_lines_cut(&parser->lines, input, false));
    if (input->wanted == GRIDFIT_WANT_BOARD || !gridfit_cut_list_detect(&parser->lines)) {
        return gridfit_blocks_read(&parser->lines, gridfit_parser_block, parser);
    }
    GRIDFIT_TRY(gridfit_lines_cut(&parser->lines, input, true));
    return gridfit_cut_list_read(&parser->lines, gridfit_parser_block, parser);
}

/* `result` is only checked. With GRIDFIT_OK the parser holds what was wanted, and else nothing. */
static gridfit_status gridfit_parse(gridfit_parser *parser, const char *text, size_t length,
                                    const gridfit_read_options *options, gridfit_wanted wanted,
                                    const void *result, gridfit_error *error) {
    GRIDFIT_ZERO(*parser);
    gridfit_status status =
        gridfit_input_open(&parser->input, text, length, options, wanted, result);
    status = status == GRIDFIT_OK ? gridfit_parser_run(parser) : status;
    if (status != GRIDFIT_OK) {
        gridfit_set_free(parser->set);
        gridfit_shape_free(parser->shape);
        gridfit_board_free(parser->board);
    }
    return gridfit_input_close(&parser->input, status, error);
}

gridfit_status gridfit_shape_parse(const char *text, size_t length,
                                   const gridfit_read_options *options, gridfit_shape **shape,
                                   gridfit_error *error) {
    gridfit_parser parser;
    GRIDFIT_TRY(gridfit_parse(&parser, text, length, options, GRIDFIT_WANT_SHAPE, shape, error));
    *shape = parser.shape;
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_parse(const char *text, size_t length,
                                   const gridfit_read_options *options, gridfit_board **board,
                                   gridfit_error *error) {
    gridfit_parser parser;
    GRIDFIT_TRY(gridfit_parse(&parser, text, length, options, GRIDFIT_WANT_BOARD, board, error));
    *board = parser.board;
    return GRIDFIT_OK;
}

gridfit_status gridfit_set_parse(const char *text, size_t length,
                                 const gridfit_read_options *options, gridfit_set **set,
                                 gridfit_error *error) {
    gridfit_parser parser;
    GRIDFIT_TRY(gridfit_parse(&parser, text, length, options, GRIDFIT_WANT_SET, set, error));
    *set = parser.set;
    return GRIDFIT_OK;
}
