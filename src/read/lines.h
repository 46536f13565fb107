/* Cutting text into lines, rows and fields. Nothing here allocates or fails. */
#ifndef GRIDFIT_READ_LINES_H
#define GRIDFIT_READ_LINES_H

#include "core/text/decode.h"

static inline bool gridfit_is_white(uint32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool gridfit_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

/* Whether an ASCII character is one of `list`. */
static inline bool gridfit_is_among(uint32_t character, const char *list) {
    while (*list && (uint32_t)*list != character) {
        list++;
    }
    return *list != '\0';
}

/* Letters of the common scripts, and their lower case in Latin, Greek and Cyrillic. */
bool gridfit_is_letter(uint32_t character);
uint32_t gridfit_lower_case(uint32_t character);

/* As gridfit_span_take, but a byte that is not UTF-8 is Latin-1, as older Windows programs save
 * it. No-break and wide spaces are ' ', and characters of no width are 0. */
uint32_t gridfit_symbol_take_wide(gridfit_span *span);
static inline uint32_t gridfit_symbol_take(gridfit_span *span) {
    const unsigned char first = (unsigned char)*span->begin;
    return first < 0x80 ? (span->begin++, first) : gridfit_symbol_take_wide(span);
}

static inline bool gridfit_span_empty(gridfit_span span) {
    return span.begin == span.end;
}

static inline bool gridfit_span_has(gridfit_span span, char byte) {
    return memchr(span.begin, byte, gridfit_span_length(span)) != NULL;
}

/* Without white space, no-break spaces included, at either end. */
gridfit_span gridfit_span_trim(gridfit_span span);

/* The same, and without the quotes and separators with which a spreadsheet pads a lone cell. */
gridfit_span gridfit_span_bare(gridfit_span span);

/* Each compares with lower-case ASCII text, in either case. gridfit_span_skip removes a match. */
bool gridfit_span_skip(gridfit_span *span, const char *prefix);
bool gridfit_span_is(gridfit_span span, const char *word);

/* Removes leading digits. Their value stops growing past 10^15; it is -1 if there are none. */
int64_t gridfit_span_take_count(gridfit_span *span);

/* Removes the first line, and returns it without its LF, CRLF or CR. */
gridfit_span gridfit_line_take(gridfit_span *rest);

bool gridfit_line_has_letter(gridfit_span line);

/* Comments, Markdown fences and `sep=` lines. */
bool gridfit_line_is_comment(gridfit_span line);

/* A line up to any `//` that follows a space and has words after it. */
gridfit_span gridfit_line_without_comment(gridfit_span line);

/* Tab, else semicolon, else comma, else a space. */
char gridfit_line_separator(gridfit_span line);

/* Whether a line is two positive integers and no more, as a size is. */
bool gridfit_line_is_size(gridfit_span line, int64_t *rows, int64_t *cols);

/* How the rows of a picture or table are written. */
typedef enum gridfit_notation {
    GRIDFIT_ROWS_LINES,   /* a line each, among comments */
    GRIDFIT_ROWS_SLASHED, /* the same, and `/` ends a row too */
    GRIDFIT_ROWS_LISTS,   /* [0,1], [1,1], as brackets.h checked them */
    GRIDFIT_ROWS_STRINGS  /* ".#", "##", likewise */
} gridfit_notation;

typedef struct gridfit_row_list {
    gridfit_span rest;
    gridfit_notation notation;
    gridfit_span line; /* what is left of a line with slashes */
    bool padded;       /* the spaces around its slashes are not cells */
} gridfit_row_list;

gridfit_row_list gridfit_row_list_of(gridfit_span text, gridfit_notation notation);
bool gridfit_row_next(gridfit_row_list *rows, gridfit_span *row);

/* The fields of one row. A separator of ' ' stands for any run of white space. */
typedef struct gridfit_fields {
    gridfit_span rest;
    char separator;
    bool done;
} gridfit_fields;

static inline gridfit_fields gridfit_fields_of(gridfit_span row, char separator) {
    const gridfit_fields fields = {row, separator, false};
    return fields;
}

/* The next field, trimmed and without its quotes. */
bool gridfit_field_next(gridfit_fields *fields, gridfit_span *field);

#endif
