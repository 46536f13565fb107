/* A file is read whole and converted to a form that the library parses: a PNG mask becomes a
 * Netpbm image, and text in the --encoding becomes UTF-8. So every option of the library's readers
 * applies to every file. No option bears on the weights of a PNG image, which are taken directly.
 */
#include "input/load.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>

#include "common.h"
#include "input/png_image.h"

/* Transparency in no more than one pixel of so many may be a slip of the editor. */
#define STRAY_ALPHA_PIXELS 8

/* The library's default threshold. */
#define MID_GREY 128

static bool has_transparency(const image *picture) {
    for (size_t i = 0; image_has_alpha(picture) && i < image_pixels(picture); i++) {
        if (image_sample(picture, i, ALPHA) != image_white(picture)) {
            return true;
        }
    }
    return false;
}

/* Whether a pixel is not grey. A transparent one counts only if `hidden_too`. */
static bool has_colour(const image *picture, bool hidden_too) {
    for (size_t i = 0; !picture->grey && i < image_pixels(picture); i++) {
        const uint32_t red = image_sample(picture, i, 0);
        if ((red != image_sample(picture, i, 1) || red != image_sample(picture, i, 2)) &&
            (hidden_too || image_sample(picture, i, ALPHA) > 0)) {
            return true;
        }
    }
    return false;
}

/* A Netpbm header is padded to this length, so that room can be left for it before the pixels. */
#define HEADER_BYTES 32

/* Makes a source of a block in which the samples of a raw Netpbm image follow that room. */
static void wrap_samples(source *file, char *block, const image *picture, int channels,
                         int sample_bytes) {
    char *header = text_of("P%c %-10d %-10d %6u\n", channels == 1 ? '5' : '6', (int)picture->cols,
                           (int)picture->rows, sample_bytes == 1 ? 0xFFU : 0xFFFFU);
    file->bytes = memcpy(block, header, HEADER_BYTES);
    file->length = HEADER_BYTES + image_pixels(picture) * (size_t)(channels * sample_bytes);
    free(header);
}

/* Gives a source an image that is black where the alpha reaches a threshold, and white elsewhere.
 */
static void write_alpha(source *file, image picture, uint32_t threshold) {
    const uint32_t least = threshold ? threshold * (image_white(&picture) + 1) / 256 : 1;
    uint8_t *block = allocate(HEADER_BYTES + image_pixels(&picture), 1);
    for (size_t i = 0; i < image_pixels(&picture); i++) {
        block[HEADER_BYTES + i] = image_sample(&picture, i, ALPHA) >= least ? 0 : UINT8_MAX;
    }
    wrap_samples(file, (char *)block, &picture, 1, 1);
}

/* Gives a source the colours of an image with alpha. The library takes their luma. A transparent
 * pixel is white, whatever colour it hides. */
static void write_colours(source *file, image picture) {
    const size_t size = (size_t)(picture.channels - 1) * picture.sample_bytes;
    uint8_t *block = allocate(HEADER_BYTES + image_pixels(&picture) * size, 1);
    for (size_t i = 0; i < image_pixels(&picture); i++) {
        const uint8_t *pixel = picture.pixels + i * (size + picture.sample_bytes);
        const uint8_t hidden = image_sample(&picture, i, ALPHA) == 0 ? UINT8_MAX : 0;
        for (size_t at = 0; at < size; at++) {
            block[HEADER_BYTES + i * size + at] = pixel[at] | hidden;
        }
    }
    wrap_samples(file, (char *)block, &picture, picture.channels - 1, picture.sample_bytes);
}

/* Whether nearly every pixel is visible, while the image has dark and light parts. A sprite may be
 * like that too, so a shape must also be grey, on a ground that is light at three corners or more.
 */
static bool has_stray_alpha(const image *picture, bool board) {
    const size_t pixels = image_pixels(picture);
    size_t clear = 0;
    for (size_t i = 0; i < pixels; i++) {
        clear += image_sample(picture, i, ALPHA) == 0;
        if (clear > pixels / STRAY_ALPHA_PIXELS) {
            return false;
        }
    }
    source netpbm = {0};
    gridfit_board *dark = NULL;
    write_colours(&netpbm, *picture);
    check(gridfit_board_parse(netpbm.bytes, netpbm.length,
                              &GRIDFIT_READ_OPTIONS(.threshold = MID_GREY), &dark, NULL));
    const size_t dark_count = (size_t)gridfit_board_taken(dark);
    int light_corners = 0;
    for (int32_t row = 0; row < picture->rows; row += larger(picture->rows - 1, 1)) {
        for (int32_t col = 0; col < picture->cols; col += larger(picture->cols - 1, 1)) {
            const bool visible =
                image_sample(picture, (size_t)row * picture->cols + col, ALPHA) > 0;
            light_corners += visible && !gridfit_board_get(dark, row, col);
        }
    }
    gridfit_board_free(dark);
    free(netpbm.bytes);
    return dark_count > 0 && dark_count + clear < pixels &&
           (board || (light_corners >= 3 && !has_colour(picture, true)));
}

static void convert_png(source *file, const command_options *asked, source_use use) {
    const image picture = image_read(file->name, file->bytes, file->length, false, HEADER_BYTES);
    char *block = (char *)picture.pixels - HEADER_BYTES;
    const bool transparent = has_transparency(&picture);
    file->rows = picture.rows;
    file->cols = picture.cols;
    file->png = file->bytes;
    file->png_length = file->length;
    file->deep = picture.sample_bytes == 2;
    file->by_alpha = asked->mask ? asked->mask == MASK_ALPHA : transparent;
    file->colour = use == USE_SPRITES && !transparent && has_colour(&picture, true);
    if (file->by_alpha && !asked->mask && !asked->reading.threshold && use != USE_SPRITES &&
        has_stray_alpha(&picture, use == USE_BOARD)) {
        fail("%s: few pixels are transparent, so nearly all would be filled: fill the dark ones "
             "with --mask dark, or the visible ones with --mask alpha",
             file->name);
    }
    if (!file->by_alpha && !image_has_alpha(&picture)) {
        wrap_samples(file, block, &picture, picture.channels, picture.sample_bytes);
        return;
    }
    if (file->by_alpha) {
        write_alpha(file, picture, asked->reading.threshold);
    } else {
        write_colours(file, picture);
    }
    free(block);
}

static void convert_text(source *file, const char *encoding) {
    bool whole = false;
    size_t length = file->length;
    char *text = to_utf8(file->bytes, &length, encoding, &whole);
    if (whole) {
        free(file->bytes);
        file->bytes = text;
        file->length = length;
        return;
    }
    size_t line = 1;
    for (size_t i = 0; i < length; i++) {
        line += text[i] == '\n';
    }
    if (!file->stray) {
        fail("%s:%zu: this is not %s", file->name, line, encoding);
    }
    free(text);
}

static bool has_byte_order_mark(const source *file) {
    static const struct {
        const char *bytes;
        size_t length;
    } marks[] = {{"\xEF\xBB\xBF", 3}, {"\xFF\xFE", 2}, {"\xFE\xFF", 2}, {"\0\0\xFE\xFF", 4}};
    for (size_t i = 0; i < COUNT(marks); i++) {
        if (file->length >= marks[i].length &&
            memcmp(file->bytes, marks[i].bytes, marks[i].length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_raw_netpbm(const source *file) {
    return file->length > 2 && file->bytes[0] == 'P' && file->bytes[1] >= '4' &&
           file->bytes[1] <= '6' && (unsigned char)file->bytes[2] <= ' ';
}

/* Turns text in the --encoding into UTF-8. */
static void source_decode(source *file, const command_options *asked) {
    if (asked->encoding && !is_raw_netpbm(file) && !has_byte_order_mark(file)) {
        convert_text(file, asked->encoding);
    }
}

static void keep_notice(void *file, const gridfit_error *notice) {
    ((source *)file)->notice = *notice;
}

gridfit_read_options source_options(source *file, const command_options *asked) {
    gridfit_read_options options = asked->reading;
    options.notice = keep_notice;
    options.user = file;
    options.forms = &file->forms;
    /* The rule is settled, so the library need not doubt it. */
    if (!options.threshold && file->png && (file->by_alpha || asked->mask)) {
        options.threshold = MID_GREY;
    }
    return options;
}

void source_close(source *file, bool tell) {
    if (tell && file->forms != GRIDFIT_FORM_IMAGE && file->notice.line) {
        warn_at(file->name, &file->notice, "note: ");
    }
    free(file->bytes);
}

/* The first buffer for a pipe, whose length is not known. */
#define FIRST_PIPE_BYTES 65536

bool source_was_read(const loader *inputs, const struct stat *file) {
    for (size_t i = 0; i < inputs->file_count; i++) {
        if (is_same_file(&inputs->files[i], file)) {
            return true;
        }
    }
    return false;
}

static FILE *open_input(loader *inputs, const char *path) {
    if (strcmp(path, "-") != 0) {
        return fopen(path, "rb");
    }
    if (inputs->input_taken) {
        fail("standard input (-) can be read only once");
    }
    inputs->input_taken = true;
    return stdin;
}

source source_read(loader *inputs, const char *path) {
    FILE *stream = open_input(inputs, path);
    source file = {.name = stream == stdin ? "<stdin>" : path};
    struct stat status;
    if (!stream || fstat(fileno(stream), &status) != 0) {
        fail("%s: %s", path, strerror(errno));
    }
    if (S_ISREG(status.st_mode)) {
        inputs->files = grow(inputs->files, inputs->file_count, sizeof *inputs->files);
        inputs->files[inputs->file_count++] = status;
    }
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : FIRST_PIPE_BYTES;
    for (;; capacity *= 2) {
        file.bytes = checked(realloc(file.bytes, capacity));
        file.length += fread(file.bytes + file.length, 1, capacity - file.length, stream);
        /* No format starts with four NULs, so an endless stream of them need not be read to its
         * end. */
        if (file.length < capacity || memcmp(file.bytes, "\0\0\0", file.length < 4 ? 1 : 4) == 0) {
            break;
        }
    }
    if (ferror(stream)) {
        fail("%s: %s", file.name, strerror(errno));
    }
    fclose(stream);
    return file;
}

source source_load(loader *inputs, const char *path, source_use use, bool expected) {
    source file = source_read(inputs, path);
    file.stray = !expected;
    if (image_is_png(file.bytes, file.length)) {
        convert_png(&file, inputs->asked, use);
    } else {
        source_decode(&file, inputs->asked);
    }
    inputs->png_masks |= file.png != NULL;
    inputs->text_files |= !file.png;
    return file;
}

source source_inline(const char *operand, char *text) {
    const size_t dots = strspn(operand, ".");
    const char *last = last_part_of(operand);
    const bool relative =
        dots >= 1 && dots <= 2 && operand[dots] == '/' && isalnum((unsigned char)*last);
    if (relative) {
        fail("%s: %s", operand, strerror(ENOENT));
    }
    return (source){.name = operand, .bytes = text, .length = strlen(text)};
}

/* Whether an argument that is no file is rows of `#` and `.`, or several of 0 and 1. */
static bool is_inline_board(const char *name) {
    return *name && name[strspn(name, strchr(name, '/') ? "#.01/ " : "#.")] == '\0';
}

/* --filled is most often meant for the shapes, and must not hide the walls of a board: its `#`, or
 * any other symbol if it has none of those listed. */
static void refuse_hidden_walls(const source *file, gridfit_read_options options,
                                const gridfit_board *board) {
    const int64_t taken = gridfit_board_taken(board);
    char *walls = text_of("%s#", options.filled);
    gridfit_board *walled = NULL;
    options.filled = taken > 0 ? walls : NULL;
    const bool read =
        gridfit_board_parse(file->bytes, file->length, &options, &walled, NULL) == GRIDFIT_OK;
    if (read ? gridfit_board_taken(walled) > taken : taken == 0) {
        fail("%s: --filled would make its walls free: name them with --board-filled", file->name);
    }
    gridfit_board_free(walled);
    free(walls);
}

/* --invert is only for shapes. */
static gridfit_board *parse_board(const source *file, gridfit_read_options *options) {
    gridfit_board *board = NULL;
    gridfit_error error;
    options->invert = 0;
    options->allocator = &huge_page_allocator;
    if (gridfit_board_parse(file->bytes, file->length, options, &board, &error) != GRIDFIT_OK) {
        fail_at(file->name, &error);
    }
    return board;
}

/* Frees what the source holds. */
static gridfit_board *board_read(loader *inputs, source file) {
    const command_options *asked = inputs->asked;
    gridfit_read_options options = source_options(&file, asked);
    options.region = asked->region != NULL;
    options.filled = asked->board_filled ? asked->board_filled : options.filled;
    gridfit_board *board = parse_board(&file, &options);
    if (options.filled && !asked->board_filled && !options.region &&
        file.forms == GRIDFIT_FORM_PICTURE) {
        refuse_hidden_walls(&file, options, board);
    }
    source_close(&file, true);
    free(file.png);
    inputs->board_forms = file.forms;
    return board;
}

static source board_source(loader *inputs, const char *name) {
    struct stat status;
    if (stat(name, &status) != 0 && is_inline_board(name)) {
        return source_inline(name, text_of("%s", name));
    }
    return source_load(inputs, name, USE_BOARD, true);
}

gridfit_board *board_load(loader *inputs) {
    const command_options *asked = inputs->asked;
    if (asked->board && asked->region) {
        fail("give --board or --region, not both");
    }
    const char *name = asked->board ? asked->board : asked->region;
    gridfit_board *board = NULL;
    int32_t rows = 0;
    int32_t cols = 0;
    struct stat status;
    if (!name) {
        return NULL;
    }
    const bool missing = stat(name, &status) != 0;
    if (missing && parse_size(name, &rows, &cols)) {
        check(gridfit_board_create(rows, cols, NULL, &board));
        return board;
    }
    if (missing && name[strspn(name, "0123456789,* ")] == '\0') {
        fail("%s: neither a file nor a size as ROWSxCOLS", name);
    }
    return board_read(inputs, board_source(inputs, name));
}

gridfit_board *cover_load(loader *inputs, const gridfit_board *board) {
    if (!inputs->asked->fit.cover) {
        return NULL;
    }
    source file = board_source(inputs, inputs->asked->fit.cover);
    gridfit_read_options options = source_options(&file, inputs->asked);
    gridfit_board *cover = parse_board(&file, &options);
    const grid_size size = {gridfit_board_rows(board), gridfit_board_cols(board)};
    if (gridfit_board_rows(cover) != size.rows || gridfit_board_cols(cover) != size.cols) {
        fail("%s: the board is %dx%d, but the cover is %dx%d", file.name, (int)size.rows,
             (int)size.cols, (int)gridfit_board_rows(cover), (int)gridfit_board_cols(cover));
    }
    if (options.filled && file.forms == GRIDFIT_FORM_PICTURE && gridfit_board_taken(cover) == 0) {
        fail("%s: the cover has none of the symbols of --filled", file.name);
    }
    source_close(&file, true);
    free(file.png);
    inputs->cover_forms = file.forms;
    return cover;
}

/* The weights are the file's own samples. As in the library, they are integers unless one is
 * missing, which here is a transparent one. */
static void weights_from_png(weight_table *table, const source *file) {
    const image picture = image_read(file->name, file->bytes, file->length, false, 0);
    if (has_colour(&picture, false)) {
        fail("%s: a colour image has no one weight for each pixel: convert it to grey", file->name);
    }
    const size_t pixels = image_pixels(&picture);
    for (size_t i = 0; image_has_alpha(&picture) && i < pixels; i++) {
        table->missing += image_sample(&picture, i, ALPHA) == 0;
    }
    const bool real = table->missing > 0;
    void *elements = allocate(pixels, real ? sizeof(double) : sizeof(int32_t));
    for (size_t i = 0; i < pixels; i++) {
        /* Fewer bits than 8 were repeated to fill their byte, so the lowest are the sample. */
        const int32_t weight = (int32_t)(image_sample(&picture, i, 0) & picture.maximum);
        if (real) {
            ((double *)elements)[i] = image_sample(&picture, i, ALPHA) ? weight : (double)NAN;
        } else {
            ((int32_t *)elements)[i] = weight;
        }
    }
    table->view =
        gridfit_view_of(elements, real ? GRIDFIT_F64 : GRIDFIT_I32, picture.rows, picture.cols);
    table->elements = elements;
    free(picture.pixels);
}

weight_table weights_load(loader *inputs, const char *path) {
    source file = source_read(inputs, path);
    weight_table table = {0};
    if (image_is_png(file.bytes, file.length)) {
        weights_from_png(&table, &file);
        inputs->weight_forms = GRIDFIT_FORM_IMAGE;
        source_close(&file, false);
        return table;
    }
    source_decode(&file, inputs->asked);
    const gridfit_read_options options = source_options(&file, inputs->asked);
    gridfit_error error;
    const gridfit_status status =
        gridfit_weights_parse(file.bytes, file.length, &options, &table.parsed, &error);
    source_close(&file, true);
    if (status != GRIDFIT_OK) {
        fail_at(file.name, &error);
    }
    inputs->text_files = true;
    inputs->weight_forms = file.forms;
    table.view = gridfit_weights_view(table.parsed);
    table.decimals = gridfit_weights_decimals(table.parsed);
    table.missing = gridfit_weights_missing(table.parsed);
    return table;
}

void weights_free(weight_table *table) {
    gridfit_weights_free(table->parsed);
    free(table->elements);
}

void require_same_size(const gridfit_board *board, const gridfit_view *weights) {
    if (weights->rows != gridfit_board_rows(board) || weights->cols != gridfit_board_cols(board)) {
        fail("the board is %dx%d, but the weights are %dx%d", (int)gridfit_board_rows(board),
             (int)gridfit_board_cols(board), (int)weights->rows, (int)weights->cols);
    }
}

void loader_warn_of_unused(const loader *inputs) {
    const command_options *asked = inputs->asked;
    const gridfit_read_options *given = &asked->reading;
    const uint32_t shapes = inputs->shape_forms;
    const uint32_t masks = shapes | inputs->board_forms | inputs->cover_forms;
    const bool pictures = masks & GRIDFIT_FORM_PICTURE;
    const bool table = inputs->weight_forms & GRIDFIT_FORM_TABLE;
    const bool letters = given->split == GRIDFIT_SPLIT_LETTERS;
    const uint32_t split = letters ? GRIDFIT_FORM_PICTURE : ~GRIDFIT_FORM_SIZES;
    const uint32_t inverted = GRIDFIT_FORM_IMAGE | (letters ? 0 : GRIDFIT_FORM_PICTURE);
    const struct {
        const char *flag;
        bool given, applies;
        const char *needs;
    } all[] = {
        {"filled", given->filled != NULL,
         (asked->board_filled ? shapes | inputs->cover_forms : masks) & GRIDFIT_FORM_PICTURE,
         "pictures in text"},
        {"board-filled", asked->board_filled != NULL, inputs->board_forms & GRIDFIT_FORM_PICTURE,
         "a board in text"},
        {"spaces", given->spaces, pictures, "pictures in text"},
        {"size-line", given->size_line, pictures || table, "pictures and weights in text"},
        {"threshold", given->threshold, masks & GRIDFIT_FORM_IMAGE, "shapes and boards in images"},
        {"mask", asked->mask, inputs->png_masks, "shapes and boards in PNG images"},
        {"encoding", asked->encoding != NULL,
         inputs->text_files && ((masks | inputs->weight_forms) & ~GRIDFIT_FORM_IMAGE),
         "text files"},
        {"invert", given->invert, shapes & inverted,
         letters ? "shapes that are not split by letters" : "shapes in pictures and images"},
        {"coords", given->coords, shapes & GRIDFIT_FORM_COORDS, "shapes in text"},
        {"split", given->split, shapes & split,
         letters ? "shapes in text" : "shapes in text and images"},
        {"skip-rows", given->skip_rows, table, "weights in text"},
        {"skip-cols", given->skip_cols, table, "weights in text"},
        {"decimal", given->decimal, table, "weights in text"}};
    for (size_t i = 0; i < COUNT(all); i++) {
        if (all[i].given && !all[i].applies) {
            warn("note: --%s has no effect, as it applies only to %s", all[i].flag, all[i].needs);
        }
    }
}
