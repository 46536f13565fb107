/* Takes lines that capture.c wrote, and prints a line for each: a name for the input, a tab, and
 * all that the library reads in it. */
#include <inttypes.h>
#include <math.h>

#include "inputs.h"

/* FNV-1a, so that an input keeps its name from run to run. */
static uint64_t name_of(const char *line) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *line; line++) {
        hash = (hash ^ (unsigned char)*line) * 0x100000001b3;
    }
    return hash;
}

/* Undoes write_escaped in place, and returns the length. */
static size_t unescape(char *text) {
    size_t length = 0;
    for (const char *at = text; *at && *at != '\n'; length++) {
        if (*at != '\\') {
            text[length] = *at++;
        } else if (at[1] == 'n') {
            text[length] = '\n';
            at += 2;
        } else {
            text[length] = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 4;
        }
    }
    text[length] = '\0';
    return length;
}

static void print_shape(const gridfit_shape *shape) {
    const gridfit_cell trim = gridfit_shape_trim(shape);
    printf(" at %d,%d ", trim.row, trim.col);
    for (int32_t row = 0; row < gridfit_shape_rows(shape); row++) {
        for (int32_t col = 0; col < gridfit_shape_cols(shape); col++) {
            putchar(gridfit_shape_get(shape, row, col) ? '#' : '.');
        }
        putchar('/');
    }
}

static void print_board(const gridfit_board *board) {
    putchar(' ');
    for (int32_t row = 0; row < gridfit_board_rows(board); row++) {
        for (int32_t col = 0; col < gridfit_board_cols(board); col++) {
            putchar(gridfit_board_get(board, row, col) ? '#' : '.');
        }
        putchar('/');
    }
}

static void print_set(const gridfit_set *set) {
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        const gridfit_piece piece = gridfit_set_pieces(set)[i];
        const char *name = gridfit_set_name(set, i);
        fputs(" \"", stdout);
        write_escaped(stdout, name, strlen(name));
        printf("\" x%u..%u allow %u", piece.least, piece.most, piece.allow);
        print_shape(piece.shape);
    }
}

static void print_view(gridfit_view view) {
    printf(" type %u:", view.type);
    for (int32_t row = 0; row < view.rows; row++) {
        for (int32_t col = 0; col < view.cols; col++) {
            const char *at =
                (const char *)view.data + row * view.row_stride + col * view.col_stride;
            const double value =
                view.type == GRIDFIT_I32 ? *(const int32_t *)at : *(const double *)at;
            printf(" %.17g", isnan(value) ? NAN : value);
        }
        fputs(" /", stdout);
    }
}

static void print_refusal(gridfit_status status, const gridfit_error *error) {
    printf(" refused (%s)", gridfit_status_text(status));
    if (error) {
        printf(" %u:%u: %s", error->line, error->column, error->message);
    }
}

static gridfit_read_options options_of(const char *call, char *filled) {
    gridfit_read_options options = GRIDFIT_READ_OPTIONS(.filled = *filled ? filled + 1 : NULL);
    unescape(filled);
    for (int i = 0; i < NUMERIC_OPTIONS; i++) {
        const char *at = strstr(call, numeric_options[i].name);
        *numeric_option(&options, i) = at ? (uint32_t)strtoul(strchr(at, '=') + 1, NULL, 10) : 0;
    }
    return options;
}

static bool starts(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0;
}

static void parse(const char *call, gridfit_read_options options, const char *text, size_t length) {
    gridfit_shape *shape = NULL;
    gridfit_set *set = NULL;
    gridfit_board *board = NULL;
    gridfit_weights *weights = NULL;
    gridfit_error error = {0};
    const gridfit_status status =
        starts(call, "shape")   ? gridfit_shape_parse(text, length, &options, &shape, &error)
        : starts(call, "set")   ? gridfit_set_parse(text, length, &options, &set, &error)
        : starts(call, "board") ? gridfit_board_parse(text, length, &options, &board, &error)
                                : gridfit_weights_parse(text, length, &options, &weights, &error);
    if (status != GRIDFIT_OK) {
        print_refusal(status, &error);
    } else if (shape) {
        print_shape(shape);
    } else if (set) {
        print_set(set);
    } else if (board) {
        print_board(board);
    } else {
        printf(" %d decimals, %" PRId64 " missing,", gridfit_weights_decimals(weights),
               gridfit_weights_missing(weights));
        print_view(gridfit_weights_view(weights));
    }
    gridfit_shape_free(shape);
    gridfit_set_free(set);
    gridfit_board_free(board);
    gridfit_weights_free(weights);
}

/* Makes one call, such as "shape=2,3", and prints what it read. */
static gridfit_status step(gridfit_reader *reader, const char *call) {
    char *comma = NULL;
    const int64_t first = strtoll(strchr(call, '=') + 1, &comma, 10);
    const int64_t second = strtoll(comma + 1, NULL, 10);
    gridfit_status status;
    if (starts(call, "integer")) {
        int64_t value = 0;
        status = gridfit_reader_integer(reader, first, second, &value);
        printf(" %" PRId64, value);
    } else if (starts(call, "size")) {
        int32_t rows = 0, cols = 0;
        status = gridfit_reader_size(reader, &rows, &cols);
        printf(" %dx%d", rows, cols);
    } else if (starts(call, "shape")) {
        gridfit_shape *shape = NULL;
        status = gridfit_reader_shape(reader, (int32_t)first, (int32_t)second, &shape);
        print_shape(shape);
        gridfit_shape_free(shape);
    } else if (starts(call, "weights")) {
        gridfit_view view = {0};
        status = gridfit_reader_weights(reader, (int32_t)first, (int32_t)second, &view);
        print_view(view);
    } else {
        status = gridfit_reader_end(reader);
    }
    return status;
}

static void replay(const char *calls, const char *text, size_t length) {
    gridfit_reader *reader = NULL;
    gridfit_status status = gridfit_reader_create(text, length, NULL, &reader);
    for (const char *at = strchr(calls, ' '); at && !status; at = strchr(at + 1, ' ')) {
        status = step(reader, at + 1);
    }
    if (status != GRIDFIT_OK) {
        print_refusal(status, gridfit_reader_error(reader));
    }
    gridfit_reader_free(reader);
}

/* Ends a field at its tab, and returns the next. */
static char *cut(char *field) {
    char *tab = strchr(field, '\t');
    require(tab != NULL, "split a line");
    *tab = '\0';
    return tab + 1;
}

int main(void) {
    char *call = NULL;
    size_t capacity = 0;
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash leaves the lines before it */
    while (getline(&call, &capacity, stdin) > 0) {
        printf("%016" PRIx64 "\t", name_of(call));
        char *filled = cut(call);
        char *text = cut(filled);
        const size_t length = unescape(text);
        if (starts(call, "reader")) {
            replay(call, text, length);
        } else {
            parse(call, options_of(call, filled), text, length);
        }
        putchar('\n');
    }
    free(call);
    return 0;
}
