/* Stands in front of the readers of 1.0.0, and writes down each input that they accept in the
 * folder that COMPAT_INPUTS names. */
#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#include "inputs.h"

#define RELEASED(name) extern __typeof__(gridfit_##name) released_##name
RELEASED(shape_parse);
RELEASED(set_parse);
RELEASED(board_parse);
RELEASED(weights_parse);
RELEASED(reader_create);
RELEASED(reader_load);
RELEASED(reader_free);
RELEASED(reader_integer);
RELEASED(reader_size);
RELEASED(reader_shape);
RELEASED(reader_weights);
RELEASED(reader_end);

static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;

/* Appends a line to this process's own file. */
static void record(const char *call, gridfit_read_options options, const char *text,
                   size_t length) {
    const char *folder = getenv("COMPAT_INPUTS");
    if (!folder) {
        return;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%ld", folder, (long)getpid());
    pthread_mutex_lock(&log_lock);
    FILE *log = fopen(path, "a");
    require(log != NULL, "open the log");
    fputs(call, log);
    for (int i = 0; i < NUMERIC_OPTIONS; i++) {
        if (*numeric_option(&options, i)) {
            fprintf(log, " %s=%" PRIu32, numeric_options[i].name, *numeric_option(&options, i));
        }
    }
    fputc('\t', log);
    if (options.filled) {
        fputc('=', log);
        write_escaped(log, options.filled, strlen(options.filled));
    }
    fputc('\t', log);
    write_escaped(log, text, length);
    fputc('\n', log);
    require(fclose(log) == 0, "write the log");
    pthread_mutex_unlock(&log_lock);
}

/* A caller's struct may be shorter or longer than ours. */
static gridfit_read_options whole(const gridfit_read_options *given) {
    gridfit_read_options options = {0};
    if (given) {
        memcpy(&options, given, given->size < sizeof options ? given->size : sizeof options);
    }
    return options;
}

#define CAPTURE_PARSE(kind)                                                                        \
    gridfit_status gridfit_##kind##_parse(const char *text, size_t length,                         \
                                          const gridfit_read_options *options,                     \
                                          gridfit_##kind **kind##_read, gridfit_error *error) {    \
        const gridfit_status status =                                                              \
            released_##kind##_parse(text, length, options, kind##_read, error);                    \
        if (status == GRIDFIT_OK) {                                                                \
            record(#kind, whole(options), text, length);                                           \
        }                                                                                          \
        return status;                                                                             \
    }
CAPTURE_PARSE(shape)
CAPTURE_PARSE(set)
CAPTURE_PARSE(board)
CAPTURE_PARSE(weights)

/* A stream into memory. */
typedef struct buffer {
    FILE *file;
    char *bytes;
    size_t length;
} buffer;

/* A reader's text, and the calls on it that have succeeded. */
typedef struct transcript {
    struct transcript *next;
    const gridfit_reader *reader;
    gridfit_source source;
    void *user;
    buffer text, calls;
} transcript;

static _Thread_local transcript *transcripts;

static transcript *begin(void) {
    transcript *notes = calloc(1, sizeof *notes);
    require(notes != NULL, "allocate");
    notes->text.file = open_memstream(&notes->text.bytes, &notes->text.length);
    notes->calls.file = open_memstream(&notes->calls.bytes, &notes->calls.length);
    require(notes->text.file && notes->calls.file, "allocate");
    fputs("reader", notes->calls.file);
    notes->next = transcripts;
    transcripts = notes;
    return notes;
}

static transcript *transcript_of(const gridfit_reader *reader) {
    transcript *notes = transcripts;
    while (notes && notes->reader != reader) {
        notes = notes->next;
    }
    return reader ? notes : NULL;
}

gridfit_status gridfit_reader_create(const char *text, size_t length,
                                     const gridfit_allocator *allocator, gridfit_reader **reader) {
    const gridfit_status status = released_reader_create(text, length, allocator, reader);
    if (status == GRIDFIT_OK) {
        transcript *notes = begin();
        notes->reader = *reader;
        fwrite(text, 1, length, notes->text.file);
    }
    return status;
}

static size_t read_and_copy(void *user, char *bytes, size_t capacity) {
    transcript *notes = user;
    const size_t length = notes->source(notes->user, bytes, capacity);
    fwrite(bytes, 1, length <= capacity ? length : 0, notes->text.file);
    return length;
}

gridfit_status gridfit_reader_load(gridfit_source source, void *user,
                                   const gridfit_allocator *allocator, gridfit_reader **reader) {
    transcript *notes = begin();
    notes->source = source;
    notes->user = user;
    const gridfit_status status =
        released_reader_load(source ? read_and_copy : NULL, notes, allocator, reader);
    notes->reader = status == GRIDFIT_OK ? *reader : NULL;
    return status;
}

void gridfit_reader_free(gridfit_reader *reader) {
    transcript *notes = transcript_of(reader);
    if (notes) {
        fclose(notes->text.file);
        fclose(notes->calls.file);
        if (strchr(notes->calls.bytes, '=')) {
            record(notes->calls.bytes, whole(NULL), notes->text.bytes, notes->text.length);
        }
        free(notes->text.bytes);
        free(notes->calls.bytes);
        notes->reader = NULL;
    }
    released_reader_free(reader);
}

static gridfit_status note(const gridfit_reader *reader, const char *call, int64_t first,
                           int64_t second, gridfit_status status) {
    transcript *notes = transcript_of(reader);
    if (notes && status == GRIDFIT_OK) {
        fprintf(notes->calls.file, " %s=%" PRId64 ",%" PRId64, call, first, second);
    }
    return status;
}

gridfit_status gridfit_reader_integer(gridfit_reader *reader, int64_t least, int64_t most,
                                      int64_t *value) {
    return note(reader, "integer", least, most,
                released_reader_integer(reader, least, most, value));
}

gridfit_status gridfit_reader_size(gridfit_reader *reader, int32_t *rows, int32_t *cols) {
    return note(reader, "size", 0, 0, released_reader_size(reader, rows, cols));
}

gridfit_status gridfit_reader_shape(gridfit_reader *reader, int32_t rows, int32_t cols,
                                    gridfit_shape **shape) {
    return note(reader, "shape", rows, cols, released_reader_shape(reader, rows, cols, shape));
}

gridfit_status gridfit_reader_weights(gridfit_reader *reader, int32_t rows, int32_t cols,
                                      gridfit_view *weights) {
    return note(reader, "weights", rows, cols,
                released_reader_weights(reader, rows, cols, weights));
}

gridfit_status gridfit_reader_end(gridfit_reader *reader) {
    return note(reader, "end", 0, 0, released_reader_end(reader));
}
