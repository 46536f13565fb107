#include "read/brackets.h"

#include "core/base/check.h"

bool gridfit_brackets_start(gridfit_span line) {
    while (line.begin < line.end && gridfit_is_white(*line.begin)) {
        line.begin++;
    }
    return line.begin < line.end && gridfit_is_among(*line.begin, "[{(");
}

static bool gridfit_is_in_identifier(char byte) {
    const uint32_t character = (unsigned char)byte;
    return gridfit_is_letter(character) || gridfit_is_digit(character) || character == '_' ||
           character >= 0x80;
}

/* The variable that is declared before an `=`, without its type and dimensions. */
static gridfit_span gridfit_declared_name(gridfit_span left) {
    const char *end = left.begin;
    int64_t depth = 0;
    for (const char *at = left.begin; at < left.end; at++) {
        if (*at == ':' && at + 1 < left.end && at[1] == ' ') {
            break;
        }
        depth += (*at == '[') - (*at == ']');
        end = depth == 0 && gridfit_is_in_identifier(*at) ? at + 1 : end;
    }
    const char *begin = end;
    while (begin > left.begin && gridfit_is_in_identifier(begin[-1])) {
        begin--;
    }
    return gridfit_span_of(begin, end);
}

const char *gridfit_brackets_in_code(gridfit_span line, gridfit_span *name) {
    const char *equals = (const char *)memchr(line.begin, '=', gridfit_span_length(line));
    *name = gridfit_span_of(line.begin, line.begin);
    if ((!equals && !gridfit_span_has(line, '(')) || gridfit_brackets_start(line)) {
        return NULL;
    }
    gridfit_span value = gridfit_span_trim(line);
    if (equals && !memchr(line.begin, '(', (size_t)(equals - line.begin))) {
        *name = gridfit_declared_name(gridfit_span_of(line.begin, equals));
        value = gridfit_span_trim(gridfit_span_of(equals + 1, line.end));
    }
    if (gridfit_brackets_start(value)) {
        /* `size = (3, 4)` is a title. */
        const bool aside = *value.begin == '(' && value.begin + 1 < value.end &&
                           !gridfit_is_among(value.begin[1], "([\"'");
        return gridfit_span_empty(*name) || aside ? NULL : value.begin;
    }
    while (value.begin < value.end &&
           (gridfit_is_in_identifier(*value.begin) || *value.begin == '.')) {
        value.begin++;
    }
    const char *call = value.begin;
    return gridfit_span_skip(&value, "([") ? call : NULL;
}

/* Skips white space and commas, and tells what comes next: '[' for any opening bracket, ']' for any
 * closing one, '"' for either quote, ':', 0 for the end, and '1' for anything else. */
static char gridfit_brackets_peek(gridfit_span *rest) {
    while (rest->begin < rest->end && (gridfit_is_white(*rest->begin) || *rest->begin == ',')) {
        rest->begin++;
    }
    switch (rest->begin < rest->end ? *rest->begin : 0) {
    case 0: return 0;
    case '[':
    case '{':
    case '(': return '[';
    case ']':
    case '}':
    case ')': return ']';
    case '"':
    case '\'': return '"';
    case ':': return ':';
    default: return '1';
    }
}

/* Removes the string that `rest` starts with. False, and no change, if it is not closed. */
static bool gridfit_brackets_string(gridfit_span *rest, bool escapes, gridfit_span *inside) {
    const char *at = rest->begin + 1;
    while (at < rest->end && *at != *rest->begin) {
        at += escapes && *at == '\\' && at + 1 < rest->end ? 2 : 1;
    }
    if (at == rest->end) {
        return false;
    }
    *inside = gridfit_span_of(rest->begin + 1, at);
    rest->begin = at + 1;
    return true;
}

/* Removes `"key":` or `key:` if that comes next. */
static bool gridfit_brackets_key(gridfit_span *rest, gridfit_span *key) {
    gridfit_span after = *rest;
    const bool quoted = gridfit_brackets_peek(&after) == '"';
    gridfit_span inside = gridfit_span_of(after.begin, after.begin);
    while (after.begin < after.end && gridfit_is_in_identifier(*after.begin)) {
        inside.end = ++after.begin;
    }
    if ((quoted ? !gridfit_brackets_string(&after, true, &inside) : gridfit_span_empty(inside)) ||
        gridfit_brackets_peek(&after) != ':') {
        return false;
    }
    *key = inside;
    rest->begin = after.begin + 1;
    return true;
}

/* How many brackets open here before a value does, up to 3. An object counts as 3. */
static int gridfit_brackets_height(gridfit_span rest) {
    int height = 0;
    gridfit_span key;
    for (; height < 3 && gridfit_brackets_peek(&rest) == '['; rest.begin++) {
        height++;
    }
    return height > 0 && gridfit_brackets_key(&rest, &key) ? 3 : height;
}

static gridfit_status gridfit_brackets_expected(const gridfit_text *text, gridfit_span rest,
                                                const char *what) {
    const gridfit_span found = gridfit_line_take(&rest);
    return gridfit_span_empty(found) && gridfit_span_empty(rest)
               ? GRIDFIT_FAIL(text, found.begin, "expected %s, but the text ends", what)
               : GRIDFIT_FAIL(text, found.begin, "expected %s, but found `%.*s`", what,
                              GRIDFIT_QUOTE(found));
}

/* Removes one row: a string, or a list with no list inside it. */
static gridfit_status gridfit_brackets_row(const gridfit_text *text, gridfit_span *rest) {
    gridfit_span inside;
    if (gridfit_brackets_peek(rest) == '"') {
        return gridfit_brackets_string(rest, false, &inside)
                   ? GRIDFIT_OK
                   : GRIDFIT_FAIL(text, rest->begin, "this string is not closed");
    }
    do {
        rest->begin++;
    } while (rest->begin < rest->end && !gridfit_is_among(*rest->begin, "[{(]})"));
    if (gridfit_brackets_peek(rest) != ']') {
        return gridfit_brackets_expected(text, *rest, "the row to close");
    }
    rest->begin++;
    return GRIDFIT_OK;
}

/* Whether a bracket opens next, on this line. */
static bool gridfit_brackets_adjoin(gridfit_span rest) {
    while (rest.begin < rest.end && gridfit_is_among(*rest.begin, " \t,")) {
        rest.begin++;
    }
    return rest.begin < rest.end && gridfit_is_among(*rest.begin, "[{(");
}

/* Whether only blanks are left of this line, and the next starts with a bracket. */
static bool gridfit_brackets_next_line_opens(gridfit_span rest) {
    while (gridfit_span_skip(&rest, " ")) {
    }
    const bool cr = gridfit_span_skip(&rest, "\r");
    const bool ends = gridfit_span_skip(&rest, "\n") || cr;
    return ends && gridfit_brackets_start(gridfit_line_take(&rest));
}

/* Whether text starts as Python prints a grid row by row: `['.', '#']`, and another such line.
 * `inside` starts at the first string. */
static bool gridfit_brackets_printed_rows(gridfit_span inside) {
    gridfit_span cell;
    if (!gridfit_brackets_string(&inside, false, &cell)) {
        return false;
    }
    if (!gridfit_span_empty(cell)) {
        gridfit_symbol_take(&cell);
    }
    while (inside.begin < inside.end && !gridfit_is_among(*inside.begin, "]})\r\n")) {
        inside.begin++;
    }
    gridfit_span_skip(&inside, "]");
    gridfit_span_skip(&inside, ",");
    return gridfit_span_empty(cell) && gridfit_brackets_next_line_opens(inside);
}

/* Removes a matrix. Rows with no bracket around them all end at a blank line, unless `single`. */
static gridfit_status gridfit_brackets_matrix(const gridfit_text *text, gridfit_span *rest,
                                              bool single, gridfit_row_list *rows) {
    gridfit_span inside = gridfit_span_of(rest->begin + 1, rest->end);
    const char first = gridfit_brackets_peek(&inside);
    const bool strings = first == '"' && (single || !gridfit_brackets_printed_rows(inside));
    const bool enclosed = first == '[' || strings;
    const char opener = strings ? '"' : '[';
    *rest = enclosed ? inside : *rest;
    gridfit_span all = *rest;
    for (bool more = true; more;) {
        GRIDFIT_TRY(gridfit_brackets_row(text, rest));
        all.end = rest->begin;
        more = gridfit_brackets_peek(rest) == opener;
        if (more && !enclosed) {
            gridfit_span between = gridfit_span_of(all.end, rest->begin);
            gridfit_line_take(&between);
            more = !single && gridfit_line_take(&between).end == between.end;
        }
    }
    *rows = gridfit_row_list_of(all, strings ? GRIDFIT_ROWS_STRINGS : GRIDFIT_ROWS_LISTS);
    if (enclosed && gridfit_brackets_peek(rest) != ']') {
        return gridfit_brackets_expected(text, *rest, "a row or the end of the matrix");
    }
    rest->begin = enclosed ? rest->begin + 1 : all.end;
    return GRIDFIT_OK;
}

gridfit_status gridfit_brackets_next(const gridfit_text *text, gridfit_span *rest, int64_t *depth,
                                     gridfit_matrix *matrix) {
    matrix->key = gridfit_span_of(rest->begin, rest->begin);
    matrix->adjoined = false;
    for (;;) {
        gridfit_brackets_key(rest, &matrix->key);
        if (gridfit_brackets_peek(rest) != '[') {
            return gridfit_brackets_expected(text, *rest, "a matrix");
        }
        if (gridfit_brackets_height(*rest) < 3) {
            break;
        }
        rest->begin++;
        ++*depth;
    }
    GRIDFIT_TRY(gridfit_brackets_matrix(text, rest, *depth > 0, &matrix->rows));
    if (*depth == 1 && gridfit_brackets_peek(rest) == '1' && gridfit_span_skip(rest, "dtype=")) {
        while (rest->begin < rest->end && *rest->begin != ')') { /* as NumPy prints */
            rest->begin++;
        }
    }
    for (; *depth > 0 && gridfit_brackets_peek(rest) == ']'; --*depth) {
        rest->begin++;
    }
    if (*depth > 0) {
        matrix->adjoined = true;
        return gridfit_span_empty(*rest)
                   ? gridfit_brackets_expected(text, *rest, "a closing bracket")
                   : GRIDFIT_OK;
    }
    gridfit_span after = *rest;
    if (!gridfit_brackets_adjoin(after) &&
        gridfit_span_empty(gridfit_span_bare(gridfit_line_take(&after)))) {
        *rest = after;
        return GRIDFIT_OK;
    }
    matrix->adjoined = true;
    return gridfit_brackets_peek(rest) == '['
               ? GRIDFIT_OK
               : gridfit_brackets_expected(text, *rest, "nothing after the matrix");
}
