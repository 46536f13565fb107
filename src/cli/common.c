/* The command treats every failure alike: it prints one line that names the cause, and exits. So
 * these calls for memory and text never return an error. Text from users is escaped on its way to a
 * terminal. */
#include "common.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <sys/mman.h>

void *checked(void *allocated) {
    if (!allocated) {
        fputs("gridfit: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
    return allocated;
}

#define HUGE_PAGE ((size_t)2 << 20)

/* Touching a large block one small page at a time costs more than writing it. It may be NULL. */
static void *in_huge_pages(char *block, size_t size) {
#ifdef MADV_HUGEPAGE
    if (block && size >= 2 * HUGE_PAGE) {
        const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
        madvise(block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    (void)size;
    return block;
}

void *allocate(size_t count, size_t size) {
    return in_huge_pages(checked(calloc(count ? count : 1, size)), count * size);
}

static void *take_block(void *user, size_t size, size_t alignment) {
    (void)user;
    (void)alignment;
    if (size < HUGE_PAGE) {
        return malloc(size);
    }
    const size_t whole = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    return in_huge_pages(aligned_alloc(HUGE_PAGE, whole), whole);
}

static void release_block(void *user, void *block, size_t size, size_t alignment) {
    (void)user;
    (void)size;
    (void)alignment;
    free(block);
}

const gridfit_allocator huge_page_allocator = {take_block, release_block, NULL};

void *grow(void *array, size_t count, size_t size) {
    if (count & (count - 1)) { /* its capacity is a power of two */
        return array;
    }
    return checked(realloc(array, (count ? 2 * count : 1) * size));
}

__attribute__((format(printf, 1, 0))) static char *text_of_list(const char *format, va_list list) {
    char line[256]; /* most texts fit, and are then printed only once */
    va_list again;
    /* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): misreported after the first file */
    va_copy(again, list);
    const int length = vsnprintf(line, sizeof line, format, list);
    const size_t size = (size_t)length + 1;
    char *text = checked(length < 0 ? NULL : malloc(size));
    if (size <= sizeof line) {
        memcpy(text, line, size);
    } else {
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    /* NOLINTEND(clang-analyzer-valist.Uninitialized) */
    return text;
}

char *text_of(const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = text_of_list(format, list);
    va_end(list);
    return text;
}

/* No byte of a common encoding takes more in UTF-8. */
#define MOST_UTF8_BYTES 4

/* As to_utf8, with a converter that it then closes. */
static char *convert(iconv_t converter, char *bytes, size_t *length, bool *whole) {
    char *text = allocate(*length + 1, MOST_UTF8_BYTES);
    char *to = text;
    size_t room = *length * MOST_UTF8_BYTES;
    /* Some encodings hold a letter back, in case an accent follows. */
    *whole = iconv(converter, &bytes, length, &to, &room) != (size_t)-1 &&
             iconv(converter, NULL, NULL, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *length = (size_t)(to - text);
    return text;
}

char *to_utf8(char *bytes, size_t *length, const char *encoding, bool *whole) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        fail("--encoding takes a name that `iconv -l` lists, not `%s`", encoding);
    }
    return convert(converter, bytes, length, whole);
}

bool is_utf8(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    bool whole = !*text;
    if (!whole) {
        char *bytes = text_of("%s", text);
        size_t length = strlen(bytes);
        iconv_t converter = iconv_open("UTF-8", "UTF-8");
        checked((intptr_t)converter == -1 ? NULL : bytes); /* only memory can be lacking */
        free(convert(converter, bytes, &length, &whole));
        free(bytes);
    }
    return whole;
}

/* The character at the start of UTF-8 text if a terminal would act on it, and else 0. Those are the
 * controls, and the embeddings, overrides and isolates, which change the direction of a line. */
static uint32_t control_character(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] == 0xC2 && at[1] < 0xA0) {
        return at[1];
    }
    if (at[0] == 0xE2 && ((at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE) ||
                          (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9))) {
        return 0x2000 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
    }
    return at[0] < 0x20 || at[0] == 0x7F ? at[0] : 0;
}

bool is_printable(const char *text) {
    while (*text && !control_character(text)) {
        text++;
    }
    return !*text;
}

static void print_escaped(FILE *stream, const char *text, bool json) {
    const bool valid = is_utf8(text);
    const char *plain = text;
    while (*text) {
        const uint32_t character =
            valid || (unsigned char)*text < 0x80 ? control_character(text) : 1;
        if (!character || (json && *text == '\n')) { /* json-c writes that only between values */
            text++;
            continue;
        }
        fwrite(plain, 1, (size_t)(text - plain), stream);
        if (character > 0xFF || (json && character > 1)) {
            fprintf(stream, "\\u%04" PRIX32, character);
        } else {
            fputc('?', stream);
        }
        text += 1 + (character >= 0x80) + (character > 0xFF);
        plain = text;
    }
    fputs(plain, stream);
}

void print_safely(FILE *stream, const char *text) {
    print_escaped(stream, text, false);
}

void print_json_text(FILE *stream, const char *text) {
    print_escaped(stream, text, true);
}

bool write_to_stream(void *stream, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, stream) == length;
}

/* Prints a line on standard error, and frees it. */
static void print_message(const char *prefix, char *line) {
    fputs(prefix, stderr);
    print_safely(stderr, line);
    fputc('\n', stderr);
    free(line);
}

void warn(const char *format, ...) {
    va_list list;
    va_start(list, format);
    print_message("gridfit: ", text_of_list(format, list));
    va_end(list);
}

void fail(const char *format, ...) {
    va_list list;
    va_start(list, format);
    print_message("gridfit: ", text_of_list(format, list));
    va_end(list);
    exit(EXIT_BAD_INPUT);
}

void fail_to_write(const char *path) {
    fail("cannot write %s: %s", path, strerror(errno));
}

void warn_at(const char *file, const gridfit_error *error, const char *kind) {
    print_message("", text_of("%s:%" PRIu32 ":%" PRIu32 ": %s%s", file, error->line, error->column,
                              kind, error->message));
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

bool parse_number(const char *text, uint64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

bool parse_size(const char *text, int32_t *rows, int32_t *cols) {
    char *end = NULL;
    const long long high = strtoll(text, &end, 10);
    size_t times = *end == 'x' || *end == 'X'; /* the length of the sign between the sides */
    if (strncmp(end, "×", strlen("×")) == 0) {
        times = strlen("×");
    }
    if (!isdigit((unsigned char)*text) || times == 0 || !isdigit((unsigned char)end[times])) {
        return false;
    }
    const long long wide = strtoll(end + times, &end, 10);
    if (*end) {
        return false;
    }
    if (high < 1 || wide < 1 || high > GRIDFIT_MAX_SIDE || wide > GRIDFIT_MAX_SIDE ||
        high * wide > GRIDFIT_MAX_CELLS) {
        fail("%s is past the limits: 1 to %d a side, and %d cells", text, GRIDFIT_MAX_SIDE,
             GRIDFIT_MAX_CELLS);
    }
    *rows = (int32_t)high;
    *cols = (int32_t)wide;
    return true;
}

char *fixed_point_text(int64_t value, int32_t decimals) {
    int64_t unit = 1;
    for (; decimals > 0 && value % 10 == 0; decimals--) {
        value /= 10;
    }
    for (int32_t i = 0; i < decimals; i++) {
        unit *= 10;
    }
    if (decimals == 0) {
        return text_of("%" PRId64, value);
    }
    return text_of("%s%lld.%0*lld", value < 0 ? "-" : "", llabs(value / unit), (int)decimals,
                   llabs(value % unit));
}
