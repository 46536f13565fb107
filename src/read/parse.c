/* Shapes, sets and boards from files. Text is decoded (decode.h), cut into pieces (blocks.h), then
 * into rows (lines.h) and cells (art.h), and only then drawn. */
#include "core/board/board.h"
#include "core/shape/canvas.h"
#include "core/shape/set.h"
#include "read/blocks.h"
#include "read/coords.h"
#include "read/headings.h"
#include "read/netpbm.h"
#include "read/split.h"

/* The pictures of one input, one at a time: an image, or the blocks of a text. */
typedef struct gridfit_pictures {
    const gridfit_input *input;
    bool is_image;
    gridfit_netpbm image;
    gridfit_cutter cutter;
    gridfit_block block;
    gridfit_art art;
    int32_t rows, cols; /* of the current picture, unless it is a list of coordinates */
} gridfit_pictures;

static gridfit_status gridfit_pictures_open(gridfit_pictures *pictures, const gridfit_input *input,
                                            bool board) {
    const gridfit_span all = input->text.all;
    GRIDFIT_ZERO(*pictures);
    pictures->input = input;
    pictures->block.name = gridfit_span_of(all.begin, all.begin);
    pictures->block.rows.rest = all;
    pictures->block.copies = 1;
    pictures->is_image = gridfit_netpbm_detect(&pictures->image, input);
    if (pictures->is_image) {
        return gridfit_netpbm_open(&pictures->image);
    }
    GRIDFIT_TRY(gridfit_input_require_text(input));
    pictures->cutter = gridfit_cutter_of(input, board);
    if (!gridfit_cutter_more(&pictures->cutter)) {
        gridfit_text_report(&input->text, all.begin, "there is no picture here%s",
                            gridfit_span_empty(gridfit_span_trim(all)) ? "" : ", only comments");
        return GRIDFIT_ERROR_EMPTY;
    }
    return GRIDFIT_OK;
}

static bool gridfit_pictures_more(gridfit_pictures *pictures) {
    return !pictures->is_image && gridfit_cutter_more(&pictures->cutter);
}

static gridfit_status gridfit_pictures_next(gridfit_pictures *pictures) {
    const gridfit_input *input = pictures->input;
    const gridfit_block *block = &pictures->block;
    if (pictures->is_image) {
        pictures->rows = (int32_t)pictures->image.rows;
        pictures->cols = (int32_t)pictures->image.cols;
        return GRIDFIT_OK;
    }
    GRIDFIT_TRY(gridfit_cutter_next(&pictures->cutter, &pictures->block));
    if (!input->options.coords) {
        GRIDFIT_TRY(gridfit_coords_refuse(input, block->name, block->rows));
        gridfit_art_survey(&pictures->art, input, block->rows, block->spaces);
        GRIDFIT_TRY(gridfit_art_check(&pictures->art, pictures->cutter.board));
        pictures->rows = (int32_t)pictures->art.rows;
        pictures->cols = (int32_t)pictures->art.cols;
    }
    return GRIDFIT_OK;
}

/* Moves to the first picture, which must be the only one. */
static gridfit_status gridfit_pictures_only(gridfit_pictures *pictures, const gridfit_input *input,
                                            bool board) {
    GRIDFIT_TRY(gridfit_pictures_open(pictures, input, board));
    GRIDFIT_TRY(gridfit_pictures_next(pictures));
    return gridfit_pictures_more(pictures)
               ? GRIDFIT_FAIL(&input->text, pictures->cutter.rest.begin,
                              "a second picture starts here, but only one is wanted")
               : GRIDFIT_OK;
}

static gridfit_status gridfit_pictures_draw(gridfit_pictures *pictures, bool invert,
                                            const gridfit_bits *bits) {
    if (pictures->is_image) {
        GRIDFIT_TRY(gridfit_netpbm_draw(&pictures->image, bits));
    } else {
        gridfit_art_draw(&pictures->art, bits);
    }
    if (invert) {
        gridfit_bits_invert(bits);
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_pictures_none_filled(const gridfit_pictures *pictures) {
    const char *cause =
        pictures->is_image ? "no pixel is filled: see --threshold and --invert"
        : pictures->input->options.filled
            ? "no cell is filled: --filled must list the symbols of shapes and of boards alike"
            : "no cell is filled: name the symbol with --filled";
    gridfit_text_report(&pictures->input->text, pictures->block.rows.rest.begin, "%s", cause);
    return GRIDFIT_ERROR_EMPTY;
}

static gridfit_status gridfit_pictures_shape(gridfit_pictures *pictures, gridfit_shape **shape) {
    const gridfit_read_options *options = &pictures->input->options;
    if (options->coords && !pictures->is_image) {
        return gridfit_coords_read(pictures->input, pictures->block.rows, shape);
    }
    const gridfit_cell origin = {0, 0};
    gridfit_canvas canvas;
    GRIDFIT_TRY(gridfit_canvas_open(&canvas, pictures->rows, pictures->cols, options->allocator));
    gridfit_status status = gridfit_pictures_draw(pictures, options->invert != 0, &canvas.bits);
    if (status != GRIDFIT_OK) {
        gridfit_arena_release(&canvas.arena);
        return status;
    }
    status = gridfit_canvas_finish(&canvas, origin, shape);
    return status == GRIDFIT_ERROR_EMPTY ? gridfit_pictures_none_filled(pictures) : status;
}

gridfit_status gridfit_shape_parse(const char *text, size_t length,
                                   const gridfit_read_options *options, gridfit_shape **shape,
                                   gridfit_error *error) {
    gridfit_input input;
    gridfit_pictures pictures;
    gridfit_status status = gridfit_input_open(&input, text, length, options, shape);
    input.options.split = 0;
    status = status == GRIDFIT_OK ? gridfit_pictures_only(&pictures, &input, false) : status;
    status = status == GRIDFIT_OK ? gridfit_pictures_shape(&pictures, shape) : status;
    return gridfit_input_close(&input, status, error);
}

static gridfit_status gridfit_pictures_board(gridfit_pictures *pictures, gridfit_board **board) {
    const gridfit_read_options *options = &pictures->input->options;
    gridfit_board *made = NULL;
    GRIDFIT_TRY(gridfit_board_create(pictures->rows, pictures->cols, options->allocator, &made));
    const gridfit_status status =
        gridfit_pictures_draw(pictures, options->invert != options->region, &made->cells);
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
    gridfit_pictures pictures;
    gridfit_status status = gridfit_input_open(&input, text, length, options, board);
    input.options.split = input.options.coords = 0;
    status = status == GRIDFIT_OK ? gridfit_pictures_only(&pictures, &input, true) : status;
    status = status == GRIDFIT_OK ? gridfit_pictures_board(&pictures, board) : status;
    return gridfit_input_close(&input, status, error);
}

/* Appends the current picture whole, or its parts. */
static gridfit_status gridfit_pictures_append(gridfit_pictures *pictures, char *name,
                                              gridfit_set *set) {
    const uint32_t copies = pictures->block.copies;
    gridfit_shape *shape = NULL;
    GRIDFIT_TRY(gridfit_pictures_shape(pictures, &shape));
    if (pictures->input->options.split != GRIDFIT_SPLIT_PARTS) {
        return gridfit_set_adopt(set, shape, gridfit_piece_of(shape, copies), name);
    }
    const gridfit_status status = gridfit_split_parts(shape, name, copies, set);
    gridfit_shape_free(shape);
    return status;
}

static gridfit_status gridfit_pictures_add(gridfit_pictures *pictures, gridfit_set *set) {
    const gridfit_input *input = pictures->input;
    const gridfit_block *block = &pictures->block;
    if (input->options.split == GRIDFIT_SPLIT_LETTERS && pictures->art.input) {
        return pictures->art.filled[0].symbol
                   ? gridfit_split_letters(&pictures->art, block->copies, set)
                   : gridfit_pictures_none_filled(pictures);
    }
    gridfit_arena arena = gridfit_arena_of(&input->text.arena.allocator);
    char *name = GRIDFIT_TAKE(&arena, char,
                              (uint64_t)gridfit_span_length(block->name) * 3 + GRIDFIT_SUFFIX_ROOM);
    if (!name) {
        return GRIDFIT_ERROR_MEMORY;
    }
    *gridfit_name_put(name, block->name, block->json_name) = '\0';
    const gridfit_status status = gridfit_pictures_append(pictures, name, set);
    gridfit_arena_release(&arena);
    return status;
}

static gridfit_status gridfit_pictures_all(const gridfit_input *input, gridfit_set *set) {
    gridfit_pictures pictures;
    GRIDFIT_TRY(gridfit_pictures_open(&pictures, input, false));
    do {
        GRIDFIT_TRY(gridfit_pictures_next(&pictures));
        const gridfit_status status = gridfit_pictures_add(&pictures, set);
        if (status == GRIDFIT_ERROR_LIMIT && input->failure.line == 0) {
            gridfit_text_report(&input->text, pictures.block.rows.rest.begin,
                                "past the limit of %d pieces", GRIDFIT_MAX_ITEMS);
        }
        GRIDFIT_TRY(status);
    } while (gridfit_pictures_more(&pictures));
    return GRIDFIT_OK;
}

gridfit_status gridfit_set_parse(const char *text, size_t length,
                                 const gridfit_read_options *options, gridfit_set **set,
                                 gridfit_error *error) {
    gridfit_input input;
    gridfit_set *built = NULL;
    gridfit_status status = gridfit_input_open(&input, text, length, options, set);
    status = status == GRIDFIT_OK ? gridfit_set_create(input.options.allocator, &built) : status;
    status = status == GRIDFIT_OK ? gridfit_pictures_all(&input, built) : status;
    return gridfit_input_close(&input, gridfit_set_finish(status, built, set), error);
}
