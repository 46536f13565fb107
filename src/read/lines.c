#include "read/lines.h"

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
    const uint32_t byte = (unsigned char)*span->begin;
    const uint32_t decoded = gridfit_span_take_wide(span);
    const uint32_t character = decoded != GRIDFIT_NOT_UTF8 ? decoded : byte < 0xA0 ? 0xFFFD : byte;
    switch (character) {
    case 0x00A0:
    case 0x2009:
    case 0x202F:
    case 0x3000: return ' ';
    case 0x200B:
    case 0xFE0E:
    case 0xFE0F:
    case 0xFEFF: return 0;
    default: return character;
    }
}

/* Trims white space and the ASCII characters in `also`. */
static gridfit_span gridfit_span_strip(gridfit_span span, const char *also) {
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

gridfit_span gridfit_span_trim(gridfit_span span) {
    return gridfit_span_strip(span, "");
}

gridfit_span gridfit_span_bare(gridfit_span span) {
    return gridfit_span_strip(span, "\",;");
}

bool gridfit_span_skip(gridfit_span *span, const char *prefix) {
    const char *at = span->begin;
    for (; *prefix; prefix++, at++) {
        if (at == span->end || (*at >= 'A' && *at <= 'Z' ? *at + 0x20 : *at) != *prefix) {
            return false;
        }
    }
    span->begin = at;
    return true;
}

bool gridfit_span_is(gridfit_span span, const char *word) {
    return gridfit_span_skip(&span, word) && gridfit_span_empty(span);
}

int64_t gridfit_span_take_count(gridfit_span *span) {
    const char *start = span->begin;
    int64_t value = 0;
    for (; span->begin < span->end && gridfit_is_digit(*span->begin); span->begin++) {
        value = value > 1000000000000000 ? value : value * 10 + (*span->begin - '0');
    }
    return span->begin == start ? -1 : value;
}

/* Bytes searched at a time, so that a file with only one kind of line end is not searched to its
 * end for the other on every line. */
#define GRIDFIT_LINE_STRETCH 256

gridfit_span gridfit_line_take(gridfit_span *rest) {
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
    gridfit_span_skip(rest, "\r");
    gridfit_span_skip(rest, "\n");
    return line;
}

bool gridfit_line_has_letter(gridfit_span line) {
    while (line.begin < line.end) {
        if (gridfit_is_letter(gridfit_symbol_take(&line))) {
            return true;
        }
    }
    return false;
}

/* Whether two different letters stand side by side. */
static bool gridfit_span_has_word(gridfit_span span) {
    for (uint32_t previous = 0; span.begin < span.end;) {
        const uint32_t character = gridfit_lower_case(gridfit_symbol_take(&span));
        if (gridfit_is_letter(character) && gridfit_is_letter(previous) && character != previous) {
            return true;
        }
        previous = character;
    }
    return false;
}

/* Whether a line is like `# SE #`: a row of a maze, with capitals between its walls. */
static bool gridfit_line_is_walled(gridfit_span line) {
    const char *at = line.begin;
    while (at < line.end && (*at < 'a' || *at > 'z')) {
        at++;
    }
    return at == line.end && line.end[-1] == '#';
}

bool gridfit_line_is_comment(gridfit_span line) {
    line = gridfit_span_trim(line);
    gridfit_span_skip(&line, "\"");
    return gridfit_span_skip(&line, "//") || gridfit_span_skip(&line, "!") ||
           gridfit_span_skip(&line, "```") || gridfit_span_skip(&line, "sep=") ||
           (gridfit_span_skip(&line, "# ") && gridfit_span_has_word(line) &&
            !gridfit_line_is_walled(line));
}

gridfit_span gridfit_line_without_comment(gridfit_span line) {
    const char *at = (const char *)memchr(line.begin, '/', gridfit_span_length(line));
    for (; at && at + 1 < line.end; at++) {
        if (at[0] == '/' && at[1] == '/' && at > line.begin && gridfit_is_white(at[-1])) {
            return gridfit_span_has_word(gridfit_span_of(at, line.end))
                       ? gridfit_span_of(line.begin,
                                         gridfit_span_trim(gridfit_span_of(line.begin, at)).end)
                       : line;
        }
    }
    return line;
}

char gridfit_line_separator(gridfit_span line) {
    const char *separator = "\t;, ";
    while (separator[1] && !gridfit_span_has(gridfit_span_trim(line), *separator)) {
        separator++;
    }
    return *separator;
}

bool gridfit_line_is_size(gridfit_span line, int64_t *rows, int64_t *cols) {
    gridfit_fields fields = gridfit_fields_of(line, gridfit_line_separator(line));
    gridfit_span first;
    gridfit_span second;
    if (!gridfit_field_next(&fields, &first) || !gridfit_field_next(&fields, &second)) {
        return false;
    }
    *rows = gridfit_span_take_count(&first);
    *cols = gridfit_span_take_count(&second);
    return *rows > 0 && *cols > 0 && gridfit_span_empty(first) && gridfit_span_empty(second) &&
           gridfit_span_empty(gridfit_span_bare(fields.rest));
}

gridfit_row_list gridfit_row_list_of(gridfit_span text, gridfit_notation notation) {
    const gridfit_row_list rows = {text, notation, {text.end, text.end}, false};
    return rows;
}

/* `##. / .##` and `## / #` have spaces only for the eye, while `# /##` has an empty cell. */
static bool gridfit_slashes_padded(gridfit_span line) {
    bool padded = true;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == '.' || *at == '0') {
            return true;
        }
        if (*at == '/') {
            padded &= at > line.begin && at[-1] == ' ' && at + 1 < line.end && at[1] == ' ';
        }
    }
    return padded;
}

static bool gridfit_row_next_enclosed(gridfit_row_list *rows, gridfit_span *row) {
    const bool list = rows->notation == GRIDFIT_ROWS_LISTS;
    const char *at = rows->rest.begin;
    while (at < rows->rest.end && !gridfit_is_among(*at, list ? "[{(" : "\"'")) {
        at++;
    }
    if (at == rows->rest.end) {
        return false;
    }
    const char opener = *at++;
    row->begin = at;
    while (list ? !gridfit_is_among(*at, "]})") : *at != opener) {
        at++;
    }
    row->end = at;
    rows->rest.begin = at + 1;
    return true;
}

bool gridfit_row_next(gridfit_row_list *rows, gridfit_span *row) {
    if (rows->notation == GRIDFIT_ROWS_LISTS || rows->notation == GRIDFIT_ROWS_STRINGS) {
        return gridfit_row_next_enclosed(rows, row);
    }
    while (gridfit_span_empty(rows->line)) {
        if (gridfit_span_empty(rows->rest)) {
            return false;
        }
        *row = gridfit_line_take(&rows->rest);
        if (gridfit_line_is_comment(*row)) {
            continue;
        }
        *row = gridfit_line_without_comment(*row);
        if (rows->notation == GRIDFIT_ROWS_LINES || !gridfit_span_has(*row, '/')) {
            return true;
        }
        rows->line = gridfit_span_of(row->begin, gridfit_span_trim(*row).end);
        rows->padded = gridfit_slashes_padded(rows->line);
    }
    const char *slash =
        (const char *)memchr(rows->line.begin, '/', gridfit_span_length(rows->line));
    *row = gridfit_span_of(rows->line.begin, slash ? slash : rows->line.end);
    rows->line.begin = slash ? slash + 1 : rows->line.end;
    if (rows->padded) {
        *row = gridfit_span_trim(*row);
    }
    return true;
}

/* Whether a byte can be neither white space nor a quote. Most fields start and end with one. */
static bool gridfit_is_plain(char byte) {
    return (unsigned char)byte > '\'' && (unsigned char)byte < 0x80;
}

static gridfit_span gridfit_field_unwrap(gridfit_span field) {
    field = gridfit_span_trim(field);
    const bool quoted = gridfit_span_length(field) >= 2 && *field.begin == field.end[-1] &&
                        (*field.begin == '"' || *field.begin == '\'');
    return quoted ? gridfit_span_trim(gridfit_span_of(field.begin + 1, field.end - 1)) : field;
}

bool gridfit_field_next(gridfit_fields *fields, gridfit_span *field) {
    const char separator = fields->separator;
    const char *at = fields->rest.begin;
    const char *end = fields->rest.end;
    while (at < end && (separator == ' ' ? gridfit_is_white(*at) : *at == ' ')) {
        at++;
    }
    if (fields->done || (separator == ' ' && at == end)) {
        return false;
    }
    const char *begin = at;
    /* A doubled quote closes the field and opens it again. */
    while (at < end && *at == '"') {
        const char *close = (const char *)memchr(at + 1, '"', (size_t)(end - at - 1));
        at = close ? close + 1 : at + 1;
    }
    while (at < end && (separator == ' ' ? !gridfit_is_white(*at) : *at != separator)) {
        at++;
    }
    fields->done = at == end;
    fields->rest.begin = at + !fields->done;
    *field = gridfit_span_of(begin, at);
    if (at > begin && !(gridfit_is_plain(*begin) && gridfit_is_plain(at[-1]))) {
        *field = gridfit_field_unwrap(*field);
    }
    return true;
}
