/* The readers, with the words and places of their errors. They meet what differs most between
 * platforms: the sign of char, byte order, and the C runtime's printf and strtod. */
#include "platforms/answers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct sample {
    const char *bytes;
    size_t length;
} sample;
#define SAMPLE(literal)                                                                            \
    { literal, sizeof(literal) - 1 }

enum { MUTANTS = 60, ROOM = 256 };

static const sample pictures[] = {
    SAMPLE("L x2:\r\n#.\r\n##\r\n\r\nbar:\r\n###\r\n"),
    SAMPLE("\xEF\xBB\xBF■■·\n·■■\n"),
    SAMPLE("Gr\xFCn:\n#\xB7\n##"),
    SAMPLE("\xFF\xFE#\0#\0\r\0\n\0\xB7\0#\0"),
    SAMPLE("\xFE\xFF\xD8\x3D\xDF\xE5\xD8\x3D\xDF\xE5\0\n\x2B\x1C\xD8\x3D\xDF\xE5"),
    SAMPLE("sep=;\nx;;x\nx;x;x\n"),
    SAMPLE("[[1, 1, 0], [0, 1, 1]]"),
    SAMPLE("P1\n3 2\n1 1 0\n0 1 1\n"),
    SAMPLE("P4\n9 2\n\xA5\x80\xFF\x00"),
    SAMPLE("P5\n2 2\n65535\n\x00\xFF\xFF\x00\x7F\xFF\x80\x01"),
    SAMPLE("P6\n2 1\n255\n\xFF\x10\x10\xF0\xF0\x20"),
    SAMPLE("P1\n4294967297 3\n1"),
};

static const sample tables[] = {
    SAMPLE("name,a,b\nx,5,7.25\ny,-4,\n"),
    SAMPLE("1.234,5;2.000\r\n−7;0,125\r\n"),
    SAMPLE("2147483648 0.5\n-2147483649 4503599627370"),
    SAMPLE("0.1234567890123456789 1e200\n4.9e-324 -1.7976931348623157e300"),
    SAMPLE("9007199254740993 2.2250738585072011e-308"),
    SAMPLE("[[5, 7e-2], [4, null]]"),
    SAMPLE("P5\n2 1\n65535\n\x01\x02\xFE\xFD"),
};

static const sample contests[] = {
    SAMPLE("-9223372036854775808 2 3\r\n110\r\n0 1 1\r\n1 -2 2147483647\r\n4 5 -2147483648\r\n"),
    SAMPLE("4294967296 1 2 #. 99999999999999999999 \xE9"),
    SAMPLE("\xFE\xFF\0007\0 \0001\0 \0001\0 \0#\0 \0009"),
};

static void note_error(void *run, const gridfit_error *error) {
    note(run, (int64_t)error->offset);
    note(run, error->line);
    note(run, error->column);
    note_text(run, error->message);
}

/* Unlike ASK, this takes a refusal for an answer. */
static bool note_reading(survey *run, gridfit_status status, const gridfit_error *error) {
    if (status >= 0) {
        return ASK(run, status);
    }
    note(run, status);
    note_error(run, error);
    return false;
}

/* Reads each sample as it is, and then with one byte changed in many ways. */
static void read_each(survey *run, const sample *samples, size_t count,
                      void (*read)(survey *run, const char *text, size_t length)) {
    for (const sample *given = samples; given < samples + count; given++) {
        read(run, given->bytes, given->length);
        for (int i = 0; i < MUTANTS; i++) {
            char text[ROOM];
            memcpy(text, given->bytes, given->length);
            const int32_t at = draw(run, 0, (int32_t)given->length - 1);
            const int32_t byte = draw(run, 0, i % 2 ? 255 : '9');
            ((unsigned char *)text)[at] = (unsigned char)byte;
            read(run, text, given->length);
        }
    }
}

static void read_picture(survey *run, const char *text, size_t length) {
    const gridfit_read_options options = GRIDFIT_READ_OPTIONS(.notice = note_error, .user = run);
    gridfit_error error;
    gridfit_set *set = NULL;
    gridfit_shape *shape = NULL;
    gridfit_board *board = NULL;
    if (note_reading(run, gridfit_set_parse(text, length, &options, &set, &error), &error)) {
        note_set(run, set);
    }
    if (note_reading(run, gridfit_shape_parse(text, length, &options, &shape, &error), &error)) {
        note_shape(run, shape);
    }
    if (note_reading(run, gridfit_board_parse(text, length, &options, &board, &error), &error)) {
        note_board(run, board);
    }
    gridfit_board_free(board);
    gridfit_shape_free(shape);
    gridfit_set_free(set);
}

void ask_pictures(survey *run) {
    read_each(run, pictures, COUNT(pictures), read_picture);
    for (int i = 0; i < 20; i++) {
        gridfit_shape *shape = any_shape(run, 130);
        const size_t capacity = gridfit_shape_text(shape, NULL, 0) + 1;
        char *text = malloc(capacity);
        read_picture(run, text, gridfit_shape_text(shape, text, capacity));
        free(text);
        gridfit_shape_free(shape);
    }
}

/* A packed view of GRIDFIT_I32 or GRIDFIT_F64. */
static void note_view(survey *run, gridfit_view view) {
    note(run, view.type);
    note(run, view.cols);
    for (int32_t i = 0; i < view.rows * view.cols; i++) {
        note_real(run, view.type == GRIDFIT_I32 ? ((const int32_t *)view.data)[i]
                                                : ((const double *)view.data)[i]);
    }
}

static void read_table(survey *run, const char *text, size_t length) {
    const gridfit_read_options options = GRIDFIT_READ_OPTIONS(.notice = note_error, .user = run);
    gridfit_error error;
    gridfit_weights *table = NULL;
    if (note_reading(run, gridfit_weights_parse(text, length, &options, &table, &error), &error)) {
        note_view(run, gridfit_weights_view(table));
        note(run, gridfit_weights_decimals(table));
        note(run, gridfit_weights_missing(table));
    }
    gridfit_weights_free(table);
}

void ask_weights(survey *run) {
    read_each(run, tables, COUNT(tables), read_table);
    for (int i = 0; i < 500; i++) {
        const unsigned long long digits = rng_next(&run->source) >> i % 50;
        const int exponent = i % 2 ? draw(run, -340, 280) : draw(run, -18, 3);
        char text[ROOM];
        const int length = snprintf(text, sizeof text, "%llue%d 0.3", digits, exponent);
        read_table(run, text, (size_t)length);
    }
}

static void read_contest(survey *run, const char *text, size_t length) {
    gridfit_reader *reader = NULL;
    gridfit_shape *shape = NULL;
    gridfit_view weights = {0};
    int64_t number = 0;
    int32_t rows = 0;
    int32_t cols = 0;
    ASK(run, gridfit_reader_create(text, length, NULL, &reader));
    note(run, gridfit_reader_integer(reader, INT64_MIN, INT64_MAX / 2, &number));
    note(run, gridfit_reader_size(reader, &rows, &cols));
    note(run, gridfit_reader_shape(reader, rows, cols, &shape));
    note(run, gridfit_reader_weights(reader, rows, cols, &weights));
    const gridfit_status status = gridfit_reader_end(reader);
    if (note_reading(run, status, gridfit_reader_error(reader))) {
        note(run, number);
        note_shape(run, shape);
        note_view(run, weights);
    }
    gridfit_shape_free(shape);
    gridfit_reader_free(reader);
}

void ask_reader(survey *run) {
    read_each(run, contests, COUNT(contests), read_contest);
}
