/* Characters, words and spans of UTF-8 text. Nothing here allocates or fails.
 *
 * A function that is called `take` or `skip` removes what it reads from the start of its span. A
 * word list is a string of lower-case words, each followed by a space. */
#ifndef GRIDFIT_READ_TEXT_SPAN_H
#define GRIDFIT_READ_TEXT_SPAN_H

#include "read/text/decode.h"

#define GRIDFIT_DIGITS "0123456789"
#define GRIDFIT_SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

static inline bool gridfit_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

static inline bool gridfit_is_among(uint32_t character, const char *ascii) {
    while (*ascii && (uint32_t)*ascii != character) {
        ascii++;
    }
    return *ascii != '\0';
}

/* These know the letters of the common scripts, and the cases of Latin, Greek and Cyrillic. */
bool gridfit_is_letter(uint32_t character);
uint32_t gridfit_lower_case(uint32_t character);

/* Whether a byte belongs to a letter or a digit, or to any character outside ASCII. */
static inline bool gridfit_is_word_byte(char byte) {
    return (unsigned char)byte >= 0x80 || gridfit_is_digit(byte) || gridfit_is_letter(byte);
}

/* Whether a byte is ASCII, and no white space, quote or separator. Most lines and fields start and
 * end with such a byte, and then need no trimming. */
static inline bool gridfit_is_plain(char byte) {
    return (signed char)byte > '"' && byte != '\'' && byte != ',' && byte != ';';
}

/* Takes a character as it shows: no-break and wide spaces are ' ', and those of no width are 0. */
uint32_t gridfit_symbol_take_wide(gridfit_span *span);
static inline uint32_t gridfit_symbol_take(gridfit_span *span) {
    const unsigned char first = (unsigned char)*span->begin;
    return first < 0x80 ? (span->begin++, first) : gridfit_symbol_take_wide(span);
}

/* Takes what follows a backslash in a JSON string, and returns the character that it stands for. */
uint32_t gridfit_escape_take(gridfit_span *span);

/* Takes leading digits. Their value is exact for so many, and is -1 if there are none. */
#define GRIDFIT_COUNT_DIGITS 15
static inline int64_t gridfit_span_take_count(gridfit_span *span) {
    const char *at = span->begin;
    int64_t value = at < span->end && gridfit_is_digit(*at) ? 0 : -1;
    for (; at < span->end && gridfit_is_digit(*at); at++) {
        value = value > 1000000000000000 ? value : value * 10 + (*at - '0');
    }
    span->begin = at;
    return value;
}

/* Takes a line, and returns it without its LF, CRLF, CR CRLF or CR. */
gridfit_span gridfit_span_take_line(gridfit_span *rest);

/* Takes a word of a label such as `Part width`, `part_width` or `partWidth`, or else nothing. */
gridfit_span gridfit_span_take_word(gridfit_span *rest);

/* Skips a lower-case prefix in either case, and says whether it was there. */
bool gridfit_span_skip(gridfit_span *span, const char *prefix);

/* Skips `x` or a multiplication sign. */
bool gridfit_span_skip_times(gridfit_span *span);

/* Takes any sign, and says whether it was a minus. */
static inline bool gridfit_span_take_minus(gridfit_span *span) {
    if (span->begin == span->end || gridfit_is_digit(*span->begin)) {
        return false;
    }
    if (*span->begin == '-' || *span->begin == '+') {
        return *span->begin++ == '-';
    }
    const bool wide =
        gridfit_span_length(*span) >= 3 && memcmp(span->begin, "\xE2\x88\x92", 3) == 0;
    span->begin += wide ? 3 : 0;
    return wide;
}

/* An empty span, which marks a place. */
static inline gridfit_span gridfit_span_at(const char *place) {
    return gridfit_span_of(place, place);
}

static inline bool gridfit_span_empty(gridfit_span span) {
    return span.begin == span.end;
}

static inline const char *gridfit_span_find(gridfit_span span, char byte) {
    return (const char *)memchr(span.begin, byte, gridfit_span_length(span));
}

static inline bool gridfit_span_has(gridfit_span span, char byte) {
    return gridfit_span_find(span, byte) != NULL;
}

bool gridfit_span_has_any(gridfit_span span, const char *bytes);
bool gridfit_span_made_of(gridfit_span span, const char *ascii);
bool gridfit_span_equal(gridfit_span a, gridfit_span b);

/* The span without those ASCII characters at its start. */
gridfit_span gridfit_span_past(gridfit_span span, const char *ascii);

/* The span without white space, or the ASCII characters of `also`, at either end. */
gridfit_span gridfit_span_strip(gridfit_span span, const char *also);

static inline gridfit_span gridfit_span_trim(gridfit_span span) {
    if (span.begin < span.end && gridfit_is_plain(*span.begin) && gridfit_is_plain(span.end[-1])) {
        return span;
    }
    return gridfit_span_strip(span, "");
}

static inline bool gridfit_span_blank(gridfit_span span) {
    return gridfit_span_empty(gridfit_span_trim(span));
}

/* Which word of a list the span is, in either case, counted from 1; or else 0. */
uint32_t gridfit_span_which(gridfit_span span, const char *words);

/* Whether one of the span's words is in a list. */
bool gridfit_span_mentions(gridfit_span span, const char *words);

/* The first byte that is no part of a UTF-8 character, or NULL. */
const char *gridfit_span_find_not_utf8(gridfit_span span);

/* How many characters the span shows. */
int64_t gridfit_span_width(gridfit_span span);

/* How much like writing a span is. Each grade includes those before it. */
typedef enum gridfit_wording {
    GRIDFIT_NO_LETTER,
    GRIDFIT_LETTERS,
    GRIDFIT_CAPITALS, /* Two different letters stand side by side, as in `SE`. */
    GRIDFIT_WORDS     /* The second of them is no capital. */
} gridfit_wording;
gridfit_wording gridfit_span_wording(gridfit_span span);

/* Takes the string that the first character opens, in which a backslash escapes the next one. It
 * returns false if the string does not close. */
bool gridfit_span_take_string(gridfit_span *rest, gridfit_span *inside);

#endif
