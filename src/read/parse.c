/* Shapes, sets and boards from files. Text is decoded (decode.h), cut into pieces (splitter.h),
 * then into rows (lines.h) and cells (picture.h), and only then drawn. */
#include "core/board/board.h"
#include "core/shape/canvas.h"
#include "core/shape/set.h"
#include "read/coords.h"
#include "read/headings.h"
#include "read/netpbm.h"
#include "read/parts.h"
#include "read/splitter.h"

/* The pictures of one input, one at a time: an image, or the blocks of a text. */
typedef struct gridfit_parser {
    const gridfit_input *input;
    bool is_image;
    gridfit_netpbm image;
    gridfit_splitter splitter;
    gridfit_block block;
    gridfit_picture picture;
    int32_t rows, cols; /* of the current picture, unless it is a list of coordinates */
} gridfit_parser;

static gridfit_status gridfit_parser_open(gridfit_parser *parser, const gridfit_input *input,
                                          bool board) {
    const gridfit_span all = input->text.all;
    GRIDFIT_ZERO(*parser);
    parser->input = input;
    parser->block.name = gridfit_span_of(all.begin, all.begin);
    parser->block.rows.rest = all;
    parser->block.copies = 1;
    parser->is_image = gridfit_netpbm_detect(&parser->image, input);
    if (parser->is_image) {
        return gridfit_netpbm_open(&parser->image);
    }
    GRIDFIT_TRY(gridfit_input_require_text(input));
    parser->splitter = gridfit_splitter_of(input, board);
    if (!gridfit_splitter_more(&parser->splitter)) {
        gridfit_text_report(&input->text, all.begin, "there is no picture here%s",
                            gridfit_span_empty(gridfit_span_trim(all)) ? "" : ", only comments");
        return GRIDFIT_ERROR_EMPTY;
    }
    return GRIDFIT_OK;
}

static bool gridfit_parser_more(gridfit_parser *parser) {
    return !parser->is_image && gridfit_splitter_more(&parser->splitter);
}

static gridfit_status gridfit_parser_next(gridfit_parser *parser) {
    const gridfit_input *input = parser->input;
    const gridfit_block *block = &parser->block;
    if (parser->is_image) {
        parser->rows = (int32_t)parser->image.rows;
        parser->cols = (int32_t)parser->image.cols;
        return GRIDFIT_OK;
    }
    GRIDFIT_TRY(gridfit_splitter_next(&parser->splitter, &parser->block));
    if (!input->options.coords) {
        GRIDFIT_TRY(gridfit_coords_refuse(input, block->name, block->rows));
        gridfit_picture_survey(&parser->picture, input, block->rows, block->spaces);
        GRIDFIT_TRY(gridfit_picture_check(&parser->picture, parser->splitter.board));
        parser->rows = (int32_t)parser->picture.rows;
        parser->cols = (int32_t)parser->picture.cols;
    }
    return GRIDFIT_OK;
}

/* Moves to the first picture, which must be the only one. */
static gridfit_status gridfit_parser_only(gridfit_parser *parser, const gridfit_input *input,
                                          bool board) {
    GRIDFIT_TRY(gridfit_parser_open(parser, input, board));
    GRIDFIT_TRY(gridfit_parser_next(parser));
    return gridfit_parser_more(parser)
               ? GRIDFIT_FAIL(&input->text, parser->splitter.rest.begin,
                              "a second picture starts here, but only one is wanted")
               : GRIDFIT_OK;
}

static gridfit_status gridfit_parser_draw(gridfit_parser *parser, bool invert,
                                          const gridfit_bits *bits) {
    if (parser->is_image) {
        GRIDFIT_TRY(gridfit_netpbm_draw(&parser->image, bits));
    } else {
        gridfit_picture_draw(&parser->picture, bits);
    }
    if (invert) {
        gridfit_bits_invert(bits);
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_parser_none_filled(const gridfit_parser *parser) {
    const char *cause =
        parser->is_image ? "no pixel is filled: see --threshold and --invert"
        : parser->input->options.filled
            ? "no cell is filled: --filled must list the symbols of shapes and of boards alike"
            : "no cell is filled: name the symbol with --filled";
    gridfit_text_report(&parser->input->text, parser->block.rows.rest.begin, "%s", cause);
    return GRIDFIT_ERROR_EMPTY;
}

static gridfit_status gridfit_parser_shape(gridfit_parser *parser, gridfit_shape **shape) {
    const gridfit_read_options *options = &parser->input->options;
    if (options->coords && !parser->is_image) {
        return gridfit_coords_read(parser->input, parser->block.rows, shape);
    }
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, parser->rows, parser->cols, options->allocator));
    gridfit_status status = gridfit_parser_draw(parser, options->invert != 0, &canvas.bits);
    if (status != GRIDFIT_OK) {
        gridfit_arena_release(&canvas.arena);
        return status;
    }
    status = gridfit_canvas_finish(&canvas, origin, shape);
    return status == GRIDFIT_ERROR_EMPTY ? gridfit_parser_none_filled(parser) : status;
}

gridfit_status gridfit_shape_parse(const char *text, size_t length,
                                   const gridfit_read_options *options, gridfit_shape **shape,
                                   gridfit_error *error) {
    gridfit_input input;
    gridfit_parser parser;
    gridfit_status status = gridfit_input_open(&input, text, length, options, shape);
    input.options.split = 0;
    status = status == GRIDFIT_OK ? gridfit_parser_only(&parser, &input, false) : status;
    status = status == GRIDFIT_OK ? gridfit_parser_shape(&parser, shape) : status;
    return gridfit_input_close(&input, status, error);
}

static gridfit_status gridfit_parser_board(gridfit_parser *parser, gridfit_board **board) {
    const gridfit_read_options *options = &parser->input->options;
    gridfit_board *made = NULL;
    GRIDFIT_TRY(gridfit_board_create(parser->rows, parser->cols, options->allocator, &made));
    const gridfit_status status =
        gridfit_parser_draw(parser, options->invert != options->region, &made->cells);
    if (status != GRIDFIT_OK) {
        gridfit_board_free(made);
        return status;
    }
    gridfit_board_refresh(made);
    *board = made;
    return GRIDFIT_OK;
}

gridfit_status gridfit_board_parse(const char *text, size_t length,
                                   const gridfit_read_options *options, gridfit_board **board,
                                   gridfit_error *error) {
    gridfit_input input;
    gridfit_parser parser;
    gridfit_status status = gridfit_input_open(&input, text, length, options, board);
    input.options.split = input.options.coords = 0;
    status = status == GRIDFIT_OK ? gridfit_parser_only(&parser, &input, true) : status;
    status = status == GRIDFIT_OK ? gridfit_parser_board(&parser, board) : status;
    return gridfit_input_close(&input, status, error);
}

/* Appends the current picture whole, or its parts. */
static gridfit_status gridfit_parser_append(gridfit_parser *parser, char *name, gridfit_set *set) {
    const uint32_t copies = parser->block.copies;
    gridfit_shape *shape = NULL;
    GRIDFIT_TRY(gridfit_parser_shape(parser, &shape));
    if (parser->input->options.split != GRIDFIT_SPLIT_PARTS) {
        return gridfit_set_adopt(set, shape, gridfit_piece_of(shape, copies), name);
    }
    const gridfit_status status = gridfit_split_parts(shape, name, copies, set);
    gridfit_shape_free(shape);
    return status;
}

static gridfit_status gridfit_parser_add(gridfit_parser *parser, gridfit_set *set) {
    const gridfit_input *input = parser->input;
    const gridfit_block *block = &parser->block;
    if (input->options.split == GRIDFIT_SPLIT_LETTERS && parser->picture.input) {
        return parser->picture.filled[0].symbol
                   ? gridfit_split_letters(&parser->picture, block->copies, set)
                   : gridfit_parser_none_filled(parser);
    }
    gridfit_arena arena = gridfit_arena_of(&input->text.arena.allocator);
    char *name = GRIDFIT_TAKE(&arena, char,
                              (uint64_t)gridfit_span_length(block->name) * 3 + GRIDFIT_SUFFIX_ROOM);
    if (!name) {
        return GRIDFIT_ERROR_MEMORY;
    }
    *gridfit_name_put(name, block->name, block->json_name) = '\0';
    const gridfit_status status = gridfit_parser_append(parser, name, set);
    gridfit_arena_release(&arena);
    return status;
}

static gridfit_status gridfit_parser_all(const gridfit_input *input, gridfit_set *set) {
    gridfit_parser parser;
    GRIDFIT_TRY(gridfit_parser_open(&parser, input, false));
    do {
        GRIDFIT_TRY(gridfit_parser_next(&parser));
        const gridfit_status status = gridfit_parser_add(&parser, set);
        if (status == GRIDFIT_ERROR_LIMIT && input->failure.line == 0) {
            gridfit_text_report(&input->text, parser.block.rows.rest.begin,
                                "past the limit of %d pieces", GRIDFIT_MAX_ITEMS);
        }
        GRIDFIT_TRY(status);
    } while (gridfit_parser_more(&parser));
    return GRIDFIT_OK;
}

gridfit_status gridfit_set_parse(const char *text, size_t length,
                                 const gridfit_read_options *options, gridfit_set **set,
                                 gridfit_error *error) {
    gridfit_input input;
    gridfit_set *built = NULL;
    gridfit_status status = gridfit_input_open(&input, text, length, options, set);
    status = status == GRIDFIT_OK ? gridfit_set_create(input.options.allocator, &built) : status;
    status = status == GRIDFIT_OK ? gridfit_parser_all(&input, built) : status;
    return gridfit_input_close(&input, gridfit_set_finish(status, built, set), error);
}
