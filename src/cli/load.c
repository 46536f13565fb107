#include "load.h"

#include <errno.h>

#include "image.h"
#include "numbers.h"

/* The first buffer for a pipe, whose length is not known. */
#define FIRST_PIPE_BYTES 65536

bool source_was_read(const loader *inputs, const struct stat *file) {
    for (size_t i = 0; i < inputs->file_count; i++) {
        if (inputs->files[i].st_dev == file->st_dev && inputs->files[i].st_ino == file->st_ino) {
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

static source read_file(loader *inputs, const char *path) {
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
        /* No format starts with NUL, so an endless stream of them need not be read to its end. */
        if (file.length < capacity || file.bytes[0] == '\0') {
            break;
        }
    }
    if (ferror(stream)) {
        fail("%s: %s", file.name, strerror(errno));
    }
    fclose(stream);
    return file;
}

static bool has_transparency(const image *picture) {
    const uint32_t opaque = picture->sample_bytes == 1 ? 0xFF : 0xFFFF;
    for (size_t i = 0; i < (size_t)picture->rows * picture->cols; i++) {
        if (image_sample(picture, i, 3) != opaque) {
            return true;
        }
    }
    return false;
}

/* A pixel's weight, or else the grey level from which the library tells whether it is filled. */
static uint32_t grey_level(const source *file, const image *picture, size_t pixel,
                           uint32_t threshold, bool weight) {
    const uint32_t white = picture->sample_bytes == 1 ? 0xFF : 0xFFFF;
    if (file->by_alpha) {
        const uint32_t least = threshold * (white + 1) / 256;
        const uint32_t alpha = image_sample(picture, pixel, 3);
        return alpha > 0 && alpha >= least ? 0 : picture->maximum;
    }
    const uint32_t red = image_sample(picture, pixel, 0);
    const uint32_t green = image_sample(picture, pixel, 1);
    const uint32_t blue = image_sample(picture, pixel, 2);
    if (weight && (red != green || red != blue)) {
        fail("%s: a colour image has no one weight for each pixel: convert it to grey", file->name);
    }
    /* Luma by the weights of Rec. 601, as the library takes it from a PPM image. */
    return (299 * red + 587 * green + 114 * blue + 500) / 1000 / (white / picture->maximum);
}

/* Turns a PNG image into a PGM one, so that every option of the library's readers applies to it. */
static source convert_png(source file, uint32_t threshold, bool weights) {
    if (!image_is_png(file.bytes, file.length)) {
        return file;
    }
    image picture = image_read(file.name, file.bytes, file.length);
    const size_t pixels = (size_t)picture.rows * picture.cols;
    const size_t header_room = 40;
    file.rows = picture.rows;
    file.cols = picture.cols;
    file.by_alpha = !weights && has_transparency(&picture);
    picture.maximum = weights || picture.sample_bytes == 2 ? picture.maximum : 0xFF;
    file.png = file.bytes;
    file.png_length = file.length;
    file.deep = picture.sample_bytes == 2;
    file.bytes = allocate(pixels * picture.sample_bytes + header_room, 1);
    file.length = (size_t)snprintf(file.bytes, header_room, "P5 %d %d %u\n", (int)file.cols,
                                   (int)file.rows, (unsigned)picture.maximum);
    for (size_t i = 0; i < pixels; i++) {
        const uint32_t level = grey_level(&file, &picture, i, threshold, weights);
        if (picture.sample_bytes == 2) {
            file.bytes[file.length++] = (char)(level >> 8);
        }
        file.bytes[file.length++] = (char)level;
    }
    free(picture.pixels);
    return file;
}

source source_load(loader *inputs, const char *path) {
    return convert_png(read_file(inputs, path), inputs->reading.threshold, false);
}

/* Whether an argument that is no file is rows of `#` and `.` or of 0 and 1. */
static bool is_inline_board(const char *name) {
    return name[strspn(name, "#.01/ ")] == '\0' && strchr(name, '/');
}

/* Frees what the source holds. */
static gridfit_board *board_read(const loader *inputs, source file, bool region) {
    gridfit_read_options options = inputs->reading;
    gridfit_board *board = NULL;
    gridfit_error error;
    options.invert = 0;
    options.region = region;
    if (gridfit_board_parse(file.bytes, file.length, &options, &board, &error) != GRIDFIT_OK) {
        fail_at(file.name, &error);
    }
    if (options.filled && !region && gridfit_board_taken(board) == 0) {
        warn("%s: note: no cell is blocked, as --filled applies to the board too", file.name);
    }
    free(file.bytes);
    free(file.png);
    return board;
}

gridfit_board *board_load(loader *inputs, const command_options *asked) {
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
    const source file =
        missing && is_inline_board(name)
            ? (source){.name = name, .bytes = text_of("%s", name), .length = strlen(name)}
            : source_load(inputs, name);
    return board_read(inputs, file, asked->region != NULL);
}

static void print_notice(void *file, const gridfit_error *notice) {
    warn_at(((const source *)file)->name, notice, "note: ");
}

gridfit_weights *weights_load(loader *inputs, const char *path) {
    source file = convert_png(read_file(inputs, path), inputs->reading.threshold, true);
    gridfit_read_options options = inputs->reading;
    gridfit_weights *weights = NULL;
    gridfit_error error;
    options.notice = print_notice;
    options.user = &file;
    if (gridfit_weights_parse(file.bytes, file.length, &options, &weights, &error) != GRIDFIT_OK) {
        fail_at(file.name, &error);
    }
    free(file.bytes);
    free(file.png);
    return weights;
}

void require_same_size(const gridfit_board *board, const gridfit_weights *weights) {
    const gridfit_view view = gridfit_weights_view(weights);
    if (view.rows != gridfit_board_rows(board) || view.cols != gridfit_board_cols(board)) {
        fail("the board is %dx%d, but the weights are %dx%d", (int)gridfit_board_rows(board),
             (int)gridfit_board_cols(board), (int)view.rows, (int)view.cols);
    }
}
