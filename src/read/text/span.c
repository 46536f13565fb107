#include "read/text/span.h"

bool gridfit_is_letter(uint32_t character) {
    if (character < 0xC0) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }
    return (character < 0x2000 && character != 0xD7 && character != 0xF7) ||
           (character >= 0x3040 && character < 0xD800);
}

uint32_t gridfit_lower_case(uint32_t character) {
    const bool upper = (character >= 'A' && character <= 'Z') ||
                       (character >= 0xC0 && character <= 0xDE && character != 0xD7) ||
                       (character >= 0x391 && character <= 0x3A9) ||
                       (character >= 0x410 && character <= 0x42F);
    return upper ? character + 0x20 : character;
}

uint32_t gridfit_symbol_take_wide(gridfit_span *span) {
    const uint32_t character = gridfit_span_take_wide(span);
    if (character == 0x00A0 || character == 0x2009 || character == 0x202F || character == 0x3000) {
        return ' ';
    }
    if (character == 0x200B || character == 0xFE0E || character == 0xFE0F || character == 0xFEFF) {
        return 0;
    }
    return character;
}

/* Takes the four digits of a \u escape and returns their value, or U+FFFD. */
static uint32_t gridfit_escape_unit(gridfit_span *span) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        const uint32_t digit = span->begin < span->end ? (uint32_t)*span->begin | 0x20 : 0;
        if (!gridfit_is_among(digit, "0123456789abcdef")) {
            return 0xFFFD;
        }
        unit = unit * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
        span->begin++;
    }
    return unit;
}

uint32_t gridfit_escape_take(gridfit_span *span) {
    const uint32_t kind = gridfit_symbol_take(span);
    if (kind != 'u') {
        static const char letters[] = "bfnrt";
        const bool control = gridfit_is_among(kind, letters);
        return control ? (uint32_t) "\b\f\n\r\t"[strchr(letters, (int)kind) - letters] : kind;
    }
    const uint32_t first = gridfit_escape_unit(span);
    if (!gridfit_is_surrogate(first)) {
        return first;
    }
    const uint32_t second = gridfit_span_skip(span, "\\u") ? gridfit_escape_unit(span) : 0;
    const uint32_t character = gridfit_surrogates_join(first, second);
    return character ? character : 0xFFFD;
}

gridfit_span gridfit_span_strip(gridfit_span span, const char *also) {
    for (gridfit_span rest = span; rest.begin < rest.end; span = rest) {
        const uint32_t first = gridfit_symbol_take(&rest);
        if (first != 0 && !gridfit_is_white(first) && !gridfit_is_among(first, also)) {
            break;
        }
    }
    while (span.begin < span.end) {
        const uint32_t last = (unsigned char)span.end[-1];
        if (gridfit_is_white(last) || gridfit_is_among(last, also)) {
            span.end--;
        } else if (last == 0xA0 && gridfit_span_length(span) >= 2 && span.end[-2] == '\xC2') {
            span.end -= 2;
        } else {
            break;
        }
    }
    return span;
}

static int gridfit_ascii_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte + 0x20 : byte;
}

bool gridfit_span_skip(gridfit_span *span, const char *prefix) {
    const char *at = span->begin;
    for (; *prefix; prefix++, at++) {
        if (at == span->end || gridfit_ascii_lower(*at) != *prefix) {
            return false;
        }
    }
    span->begin = at;
    return true;
}

bool gridfit_span_skip_times(gridfit_span *span) {
    return gridfit_span_skip(span, "x") || gridfit_span_skip(span, "\xC3\x97");
}

uint32_t gridfit_span_which(gridfit_span span, const char *words) {
    const int first = gridfit_span_empty(span) ? 0 : gridfit_ascii_lower(*span.begin);
    for (const char *word = words; first && (word = strchr(word, first)) != NULL; word++) {
        const char *at = span.begin;
        const char *letter = word;
        while (at < span.end && *letter != ' ' && gridfit_ascii_lower(*at) == *letter) {
            at++;
            letter++;
        }
        if (at == span.end && *letter == ' ' && (word == words || word[-1] == ' ')) {
            uint32_t index = 1;
            for (; word > words; word--) {
                index += word[-1] == ' ';
            }
            return index;
        }
    }
    return 0;
}

gridfit_span gridfit_span_take_word(gridfit_span *rest) {
    while (rest->begin < rest->end && !gridfit_is_word_byte(*rest->begin)) {
        rest->begin++;
    }
    gridfit_span word = gridfit_span_of(rest->begin, rest->begin);
    for (bool small = false; word.end < rest->end && gridfit_is_word_byte(*word.end); word.end++) {
        if (small && *word.end >= 'A' && *word.end <= 'Z') {
            break;
        }
        small = *word.end >= 'a' && *word.end <= 'z';
    }
    rest->begin = word.end;
    return word;
}

bool gridfit_span_mentions(gridfit_span span, const char *words) {
    while (!gridfit_span_empty(span)) {
        if (gridfit_span_which(gridfit_span_take_word(&span), words)) {
            return true;
        }
    }
    return false;
}

bool gridfit_span_has_any(gridfit_span span, const char *bytes) {
    while (*bytes && !gridfit_span_has(span, *bytes)) {
        bytes++;
    }
    return *bytes != '\0';
}

gridfit_span gridfit_span_past(gridfit_span span, const char *ascii) {
    while (span.begin < span.end && gridfit_is_among(*span.begin, ascii)) {
        span.begin++;
    }
    return span;
}

bool gridfit_span_made_of(gridfit_span span, const char *ascii) {
    return gridfit_span_empty(gridfit_span_past(span, ascii));
}

bool gridfit_span_equal(gridfit_span a, gridfit_span b) {
    return gridfit_span_length(a) == gridfit_span_length(b) &&
           memcmp(a.begin, b.begin, gridfit_span_length(a)) == 0;
}

const char *gridfit_span_find_not_utf8(gridfit_span span) {
    for (const char *at = span.begin; at < span.end; at = span.begin) {
        if (gridfit_span_take(&span) == GRIDFIT_NOT_UTF8) {
            return at;
        }
    }
    return NULL;
}

/* So many bytes are searched at a time. A file with one kind of line end would else be searched to
 * its end for the other kind on every line. */
#define GRIDFIT_LINE_STRETCH 256

gridfit_span gridfit_span_take_line(gridfit_span *rest) {
    GRIDFIT_ASSERT(rest->begin <= rest->end);
    gridfit_span line = gridfit_span_of(rest->begin, rest->begin);
    for (const char *stop = NULL; !stop && line.end < rest->end;) {
        const size_t stretch = (size_t)gridfit_min64(rest->end - line.end, GRIDFIT_LINE_STRETCH);
        const char *lf = (const char *)memchr(line.end, '\n', stretch);
        const char *cr =
            (const char *)memchr(line.end, '\r', lf ? (size_t)(lf - line.end) : stretch);
        stop = cr ? cr : lf;
        line.end = stop ? stop : line.end + stretch;
    }
    rest->begin = line.end;
    if (!gridfit_span_skip(rest, "\r\r\n")) { /* Python's csv module can write this on Windows. */
        gridfit_span_skip(rest, "\r");
        gridfit_span_skip(rest, "\n");
    }
    return line;
}

int64_t gridfit_span_width(gridfit_span span) {
    int64_t width = 0;
    while (span.begin < span.end) {
        width += gridfit_symbol_take(&span) != 0;
    }
    return width;
}

gridfit_wording gridfit_span_wording(gridfit_span span) {
    gridfit_wording most = GRIDFIT_NO_LETTER;
    for (uint32_t previous = 0; span.begin < span.end && most != GRIDFIT_WORDS;) {
        const uint32_t character = gridfit_symbol_take(&span);
        const uint32_t letter = gridfit_is_letter(character) ? gridfit_lower_case(character) : 0;
        if (letter && previous && letter != previous) {
            most = letter == character ? GRIDFIT_WORDS : GRIDFIT_CAPITALS;
        } else if (letter && most == GRIDFIT_NO_LETTER) {
            most = GRIDFIT_LETTERS;
        }
        previous = letter;
    }
    return most;
}

bool gridfit_span_take_string(gridfit_span *rest, gridfit_span *inside) {
    const char *at = rest->begin + 1;
    while (at < rest->end && *at != *rest->begin) {
        at += *at == '\\' && at + 1 < rest->end ? 2 : 1;
    }
    if (at == rest->end) {
        return false;
    }
    *inside = gridfit_span_of(rest->begin + 1, at);
    rest->begin = at + 1;
    return true;
}
