/* Every part of the command uses these calls for messages, memory, strings and numbers. */
#ifndef CLI_COMMON_H
#define CLI_COMMON_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <gridfit/gridfit.h>

#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_DONE = 0, EXIT_NO_FIT = 1, EXIT_BAD_INPUT = 2, EXIT_STOPPED = 3 };

/* One line on standard error, after "gridfit: ". `fail` then exits with EXIT_BAD_INPUT. */
PRINTF(1) void warn(const char *format, ...);
PRINTF(1) _Noreturn void fail(const char *format, ...);
_Noreturn void fail_to_write(const char *path); /* with errno as the cause */

/* The same, as "file:line:column: cause". */
void warn_at(const char *file, const gridfit_error *error, const char *kind);
_Noreturn void fail_at(const char *file, const gridfit_error *error);

/* Fails if a call of the library gave an error, and otherwise returns its answer. */
gridfit_status check(gridfit_status status);

/* These fail rather than return NULL. */
void *checked(void *allocated);
void *allocate(size_t count, size_t size); /* zeroed */
PRINTF(1) char *text_of(const char *format, ...);

/* For the library's large objects that are written whole. It returns NULL if memory is lacking. */
extern const gridfit_allocator huge_page_allocator;

/* An array of `count` elements with room for one more. It must have grown only by this call. */
void *grow(void *array, size_t count, size_t size);

/* Converts `length` bytes, and sets that to the length of the result, which is to be freed. Unless
 * the result is `whole`, it ends before the first byte that is not in the encoding. */
char *to_utf8(char *bytes, size_t *length, const char *encoding, bool *whole);
bool is_utf8(const char *text);

/* Whether a terminal only shows some UTF-8 text: it has no control character, and no character that
 * changes the direction of a line. */
bool is_printable(const char *text);

/* Prints users' text with `?` for a control character, and an escape such as \u202E for a change of
 * direction. In JSON, both kinds are escaped. */
void print_safely(FILE *stream, const char *text);
void print_json_text(FILE *stream, const char *text);

/* A gridfit_sink whose `user` is a FILE. */
bool write_to_stream(void *stream, const char *bytes, size_t length);

static inline const char *last_part_of(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* The length of a path up to and including its last slash. */
static inline int folder_length(const char *path) {
    return (int)(last_part_of(path) - path);
}

/* What follows the last dot of a path's last part, or "". */
const char *extension_of(const char *path);

static inline bool is_same_file(const struct stat *file, const struct stat *other) {
    return file->st_dev == other->st_dev && file->st_ino == other->st_ino;
}

static inline int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* Each is false if the text is not, in full, what it reads. */
bool parse_number(const char *text, uint64_t *value);
bool parse_size(const char *text, int32_t *rows, int32_t *cols); /* fails past the limits */

/* A value over 10 to the power `decimals`, with no trailing zero. To be freed. */
char *fixed_point_text(int64_t value, int32_t decimals);

#endif
