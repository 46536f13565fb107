#include "cli.h"

#include <stdarg.h>

void *checked(void *allocated) {
    if (!allocated) {
        fputs("gridfit: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    return allocated;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *grow(void *array, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? checked(realloc(array, (count ? 2 * count : 1) * size)) : array;
}

__attribute__((format(printf, 1, 0))) static char *text_of_list(const char *format, va_list list) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = checked(open_memstream(&text, &length));
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misreported after the first file */
    const bool printed = vfprintf(stream, format, list) >= 0;
    return checked(fclose(stream) == 0 && printed ? text : NULL);
}

char *text_of(const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = text_of_list(format, list);
    va_end(list);
    return text;
}

/* The bytes of the UTF-8 character that starts here, or 0 if none does. */
static size_t character_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    const size_t length = *at < 0x80 ? 1 : *at < 0xC2 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++) {
        const int least = i > 1 ? 0x80 : *at == 0xE0 ? 0xA0 : *at == 0xF0 ? 0x90 : 0x80;
        const int most = i > 1 ? 0xBF : *at == 0xED ? 0x9F : *at == 0xF4 ? 0x8F : 0xBF;
        if (*at > 0xF4 || at[i] < least || at[i] > most) {
            return 0;
        }
    }
    return length;
}

char *mend_utf8(char *text) {
    for (char *at = text; *at; at += character_length(at)) {
        if (character_length(at) == 0) {
            *at = '?';
        }
    }
    return text;
}

void print_safely(FILE *stream, const char *text) {
    while (*text) {
        const size_t length = character_length(text);
        const unsigned char *at = (const unsigned char *)text;
        if (length == 0 || *at < 0x20 || *at == 0x7F || (*at == 0xC2 && at[1] < 0xA0)) {
            fputc('?', stream);
        } else {
            fwrite(text, 1, length, stream);
        }
        text += length ? length : 1;
    }
}

/* Prints a line on standard error, and frees it. */
static void tell(const char *prefix, char *line) {
    fputs(prefix, stderr);
    print_safely(stderr, line);
    fputc('\n', stderr);
    free(line);
}

void warn(const char *format, ...) {
    va_list list;
    va_start(list, format);
    tell("gridfit: ", text_of_list(format, list));
    va_end(list);
}

void fail(const char *format, ...) {
    va_list list;
    va_start(list, format);
    tell("gridfit: ", text_of_list(format, list));
    va_end(list);
    exit(EXIT_BAD_INPUT);
}

void warn_at(const char *file, const gridfit_error *error, const char *kind) {
    tell("", text_of("%s:%" PRIu32 ":%" PRIu32 ": %s%s", file, error->line, error->column, kind,
                     error->message));
}

void fail_at(const char *file, const gridfit_error *error) {
    warn_at(file, error, "");
    exit(EXIT_BAD_INPUT);
}

gridfit_status check(gridfit_status status) {
    if (status < 0) {
        fail("%s", gridfit_status_text(status));
    }
    return status;
}

const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : path + strlen(path);
}
