#include "io/brackets.h"

#include "base/check.h"

bool gridfit_brackets_start(gridfit_span line) {
    while (line.begin < line.end && gridfit_is_white(*line.begin)) {
        line.begin++;
    }
    return line.begin < line.end && gridfit_is_among(*line.begin, "[{(");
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

/* Removes `"key":` if that comes next. */
static bool gridfit_brackets_key(gridfit_span *rest, gridfit_span *key) {
    gridfit_span after = *rest;
    gridfit_span inside;
    if (gridfit_brackets_peek(&after) != '"' || !gridfit_brackets_string(&after, true, &inside) ||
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

/* Removes a matrix. Rows with no bracket around them all end at a blank line, unless `single`. */
static gridfit_status gridfit_brackets_matrix(const gridfit_text *text, gridfit_span *rest,
                                              bool single, gridfit_row_list *rows) {
    gridfit_span inside = gridfit_span_of(rest->begin + 1, rest->end);
    const char first = gridfit_brackets_peek(&inside);
    const bool enclosed = first == '[' || first == '"';
    const char opener = first == '"' ? '"' : '[';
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
    *rows = gridfit_row_list_of(all, opener == '"' ? GRIDFIT_ROWS_STRINGS : GRIDFIT_ROWS_LISTS);
    if (enclosed && gridfit_brackets_peek(rest) != ']') {
        return gridfit_brackets_expected(text, *rest, "a row or the end of the matrix");
    }
    rest->begin = enclosed ? rest->begin + 1 : all.end;
    return GRIDFIT_OK;
}

gridfit_status gridfit_brackets_next(const gridfit_text *text, gridfit_span *rest, int64_t *depth,
                                     gridfit_matrix *matrix) {
    matrix->key = gridfit_span_of(rest->begin, rest->begin);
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
    for (; *depth > 0 && gridfit_brackets_peek(rest) == ']'; --*depth) {
        rest->begin++;
    }
    gridfit_span after = *rest;
    if (*depth == 0 && gridfit_span_empty(gridfit_span_bare(gridfit_line_take(&after)))) {
        *rest = after;
    } else if (*depth == 0 && gridfit_brackets_peek(rest) != '[') {
        return gridfit_brackets_expected(text, *rest, "nothing after the matrix");
    } else if (gridfit_span_empty(*rest)) {
        return gridfit_brackets_expected(text, *rest, "a closing bracket");
    }
    return GRIDFIT_OK;
}
