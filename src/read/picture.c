#include "read/picture.h"

#include <inttypes.h>

/* The symbol of a cell that holds several, or a control character. */
#define GRIDFIT_NO_SYMBOL 0x110001U

bool gridfit_symbol_is_empty(uint32_t symbol) {
    switch (symbol) {
    case ' ':
    case '.':
    case '0':
    case '_':
    case '-':
    case 0x00B7:              /* middle dot */
    case 0x25A1:              /* white square */
    case 0x2B1C: return true; /* large white square */
    default: return false;
    }
}

static bool gridfit_symbol_listed(uint32_t symbol, const char *list) {
    for (gridfit_span rest = gridfit_span_of(list, list + strlen(list)); rest.begin < rest.end;) {
        if (gridfit_lower_case(gridfit_symbol_take(&rest)) == gridfit_lower_case(symbol)) {
            return true;
        }
    }
    return false;
}

static inline bool gridfit_picture_fills(const gridfit_picture *picture, uint32_t symbol) {
    const char *filled = picture->input->options.filled;
    return filled ? symbol != ' ' && gridfit_symbol_listed(symbol, filled)
                  : !gridfit_symbol_is_empty(symbol);
}

uint32_t gridfit_word_symbol(gridfit_span word) {
    if (gridfit_span_is(word, "true") || gridfit_span_is(word, "255")) {
        return '1';
    }
    if (gridfit_span_is(word, "false") || gridfit_span_is(word, "null")) {
        return '0';
    }
    const bool one = gridfit_span_skip(&word, "1");
    if (!one && !gridfit_span_skip(&word, "0")) {
        return 0;
    }
    const bool point = gridfit_span_skip(&word, ".0") || gridfit_span_skip(&word, ",0");
    const bool whole = !point || gridfit_span_take_count(&word) <= 0;
    const bool ends = gridfit_span_is(word, "e+00") || (point && gridfit_span_empty(word));
    return whole && ends ? (uint32_t)'0' + one : 0;
}

static uint32_t gridfit_field_symbol(gridfit_span field) {
    gridfit_span rest = field;
    const uint32_t first = rest.begin < rest.end ? gridfit_symbol_take(&rest) : ' ';
    if (gridfit_span_empty(rest) || gridfit_span_empty(gridfit_span_trim(rest))) {
        return first;
    }
    if (gridfit_span_is(rest, ".") && gridfit_is_digit(first)) { /* as NumPy prints */
        return first;
    }
    const uint32_t word = gridfit_word_symbol(field);
    return word ? word : GRIDFIT_NO_SYMBOL;
}

bool gridfit_row_is_tabbed(gridfit_span row) {
    if (gridfit_span_has(gridfit_span_trim(row), '\t')) {
        return true;
    }
    gridfit_span field = gridfit_span_trim(row);
    gridfit_fields fields = gridfit_fields_of(field, '\t');
    return gridfit_span_has(row, '\t') && gridfit_field_next(&fields, &field) &&
           gridfit_field_symbol(field) != GRIDFIT_NO_SYMBOL;
}

/* The cells of one row, from the left. */
typedef struct gridfit_picture_cursor {
    gridfit_fields fields;
    gridfit_sighting cell;
    int64_t col;
} gridfit_picture_cursor;

static gridfit_picture_cursor gridfit_picture_row(const gridfit_picture *picture,
                                                  gridfit_span row) {
    if (!picture->separator) {
        const gridfit_span tail = gridfit_span_of(gridfit_span_trim(row).end, row.end);
        const int64_t indent = picture->indent.end - picture->indent.begin;
        if (gridfit_span_has(gridfit_span_empty(gridfit_span_trim(row)) ? row : tail, '\t')) {
            row = tail.begin == row.end ? tail : gridfit_span_of(row.begin, tail.begin);
        }
        row.begin += gridfit_min64(indent, row.end - row.begin);
    }
    const gridfit_picture_cursor cursor = {
        gridfit_fields_of(row, picture->separator), {0, row}, -1};
    return cursor;
}

GRIDFIT_INLINE bool gridfit_picture_next(const gridfit_picture *picture,
                                         gridfit_picture_cursor *cursor) {
    gridfit_sighting *cell = &cursor->cell;
    gridfit_span *rest = &cursor->fields.rest;
    if (picture->separator) {
        if (!gridfit_field_next(&cursor->fields, &cell->text)) {
            return false;
        }
        cell->symbol = gridfit_field_symbol(cell->text);
    } else {
        for (int wanted = picture->alternate && cursor->col >= 0 ? 2 : 1; wanted > 0;) {
            if (gridfit_span_empty(*rest)) {
                return false;
            }
            cell->text.begin = rest->begin;
            cell->symbol = gridfit_symbol_take(rest);
            cell->text.end = rest->begin;
            wanted -= cell->symbol != 0 && cell->symbol != '"';
        }
    }
    cursor->col++;
    return true;
}

/* Tab, else semicolon, else comma, else spaces between words; or 0. */
static char gridfit_picture_separator(const gridfit_picture *picture) {
    const char *filled = picture->input->options.filled ? picture->input->options.filled : "";
    const bool list = picture->source.notation == GRIDFIT_ROWS_LISTS;
    bool tab = false;
    bool stray_tab = false;
    bool semicolon = false;
    bool comma = false;
    bool words = true;
    bool spaced_words = false;
    gridfit_span row;
    for (gridfit_row_list rows = picture->source; gridfit_row_next(&rows, &row);) {
        tab |= gridfit_span_has(gridfit_span_trim(row), '\t');
        stray_tab |= gridfit_span_has(row, '\t') && !gridfit_row_is_tabbed(row);
        semicolon |= gridfit_span_has(row, ';') && !gridfit_is_among(';', filled);
        comma |= gridfit_span_has(row, ',') && !gridfit_is_among(',', filled);
        gridfit_span word;
        int64_t count = 0;
        for (gridfit_fields fields = gridfit_fields_of(row, ' ');
             words && gridfit_field_next(&fields, &word); count++) {
            words = gridfit_word_symbol(word) != 0 || gridfit_span_is(word, "0");
            spaced_words |= gridfit_span_length(word) > 1 && (count > 0 || *word.begin > '9');
        }
        spaced_words |= count > 1;
    }
    if (list) {
        return comma ? ',' : ' ';
    }
    if (tab || (!stray_tab && gridfit_span_has(picture->source.rest, '\t') && !semicolon &&
                !comma && picture->source.notation != GRIDFIT_ROWS_STRINGS)) {
        return '\t';
    }
    return (char)(semicolon ? ';' : comma ? ',' : words && spaced_words ? ' ' : 0);
}

static gridfit_span gridfit_picture_indent(const gridfit_picture *picture) {
    gridfit_span common = gridfit_span_of(picture->source.rest.end, picture->source.rest.end);
    bool first = true;
    gridfit_span row;
    for (gridfit_row_list rows = picture->source; gridfit_row_next(&rows, &row);) {
        if (gridfit_span_empty(gridfit_span_trim(row))) {
            continue;
        }
        common = first ? row : common;
        first = false;
        const char *at = common.begin;
        for (; at < common.end && gridfit_is_white(*at) && *at == *row.begin; row.begin++) {
            at++;
        }
        common.end = at;
    }
    return common;
}

/* What the spaces of a picture with no other separator look like. */
typedef struct gridfit_spacing {
    const char *between; /* the first space between two symbols */
    bool adjacent;       /* two symbols touch */
    bool explicit_empty; /* an empty symbol is visible */
    bool ones;           /* every filled symbol is `1` */
    bool even;           /* every symbol stands in an even column */
    bool tight;          /* some two are one space apart */
    bool ragged;         /* the rows differ in their number of symbols */
} gridfit_spacing;

static gridfit_spacing gridfit_picture_spacing(const gridfit_picture *picture) {
    gridfit_spacing seen = {NULL, false, false, true, true, false, false};
    int64_t expected = 0;
    gridfit_span row;
    for (gridfit_row_list rows = picture->source;
         !seen.adjacent && gridfit_row_next(&rows, &row);) {
        int64_t count = 0;
        int64_t previous = 0;
        const char *after = NULL;
        for (gridfit_picture_cursor at = gridfit_picture_row(picture, row);
             gridfit_picture_next(picture, &at);) {
            if (at.cell.symbol == ' ') {
                continue;
            }
            const bool fills = gridfit_picture_fills(picture, at.cell.symbol);
            seen.between = seen.between ? seen.between : after;
            seen.adjacent |= count > 0 && at.col == previous + 1;
            seen.tight |= count > 0 && at.col == previous + 2;
            seen.explicit_empty |= !fills;
            seen.ones &= !fills || at.cell.symbol == '1';
            seen.even &= at.col % 2 == 0;
            previous = at.col;
            after = at.cell.text.end;
            count++;
        }
        expected = expected ? expected : count;
        seen.ragged |= count > 0 && count != expected;
    }
    return seen;
}

static void gridfit_picture_settle_spaces(gridfit_picture *picture, uint32_t spaces) {
    const gridfit_spacing seen = gridfit_picture_spacing(picture);
    const bool alone = !seen.adjacent && seen.between;
    if (spaces == GRIDFIT_SPACES_SEPARATE ||
        (spaces == 0 && alone && (seen.explicit_empty || seen.ones))) {
        /* In `1 1 1` over `  1`, spaces separate cells and stand for empty ones as well. */
        picture->alternate =
            alone && seen.even && seen.tight && (seen.ragged || !seen.explicit_empty);
        picture->separator = picture->alternate ? '\0' : ' ';
    } else if (spaces == 0 && alone) {
        picture->ambiguous = seen.between;
    }
}

static inline void gridfit_picture_sight(gridfit_sighting *two, const gridfit_sighting *cell) {
    if (cell->symbol == two[0].symbol || two[1].symbol) {
        return;
    }
    if (!two[0].symbol) {
        two[0] = *cell;
    } else if (gridfit_lower_case(cell->symbol) != gridfit_lower_case(two[0].symbol)) {
        two[1] = *cell;
    }
}

static void gridfit_picture_measure(gridfit_picture *picture) {
    gridfit_span row;
    for (gridfit_row_list rows = picture->source; gridfit_row_next(&rows, &row); picture->rows++) {
        gridfit_picture_cursor at = gridfit_picture_row(picture, row);
        while (gridfit_picture_next(picture, &at)) {
            const uint32_t symbol = at.cell.symbol;
            if (symbol == ' ') {
                continue;
            }
            picture->cols = gridfit_max64(picture->cols, at.col + 1);
            if (symbol > ' ' && symbol != 0x7F && symbol != GRIDFIT_NO_SYMBOL) {
                gridfit_picture_sight(gridfit_picture_fills(picture, symbol) ? picture->filled
                                                                             : picture->empty,
                                      &at.cell);
            } else if (!picture->bad.symbol) {
                picture->bad = at.cell;
            }
        }
        picture->written = gridfit_max64(picture->written, at.col + 1);
    }
    if (!picture->separator) {
        picture->written += picture->indent.end - picture->indent.begin;
    } else if (!picture->empty[0]
                    .symbol) { /* so blank fields are cells, not a trailing separator */
        picture->cols = picture->written;
    }
}

void gridfit_picture_survey(gridfit_picture *picture, const gridfit_input *input,
                            gridfit_row_list source, uint32_t spaces) {
    GRIDFIT_ZERO(*picture);
    picture->input = input;
    picture->source = source;
    picture->separator = gridfit_picture_separator(picture);
    const bool framed = spaces == GRIDFIT_SPACES_FRAME;
    picture->indent = framed ? gridfit_span_of(source.rest.end, source.rest.end)
                             : gridfit_picture_indent(picture);
    if (!picture->separator) {
        gridfit_picture_settle_spaces(picture, spaces);
    }
    gridfit_picture_measure(picture);
    picture->cols = framed ? picture->written : picture->cols;
}

static gridfit_status gridfit_picture_check_symbols(const gridfit_picture *picture, bool board) {
    const gridfit_text *text = &picture->input->text;
    const gridfit_read_options *options = &picture->input->options;
    const gridfit_span bad = picture->bad.text;
    if (picture->bad.symbol == GRIDFIT_NO_SYMBOL) {
        return GRIDFIT_FAIL(text, bad.begin, "the cell `%.*s` is more than one symbol",
                            GRIDFIT_QUOTE(bad));
    }
    if (picture->bad.symbol) {
        return GRIDFIT_FAIL(text, bad.begin, "%s among the cells",
                            picture->bad.symbol == '\t' ? "a tab" : "a control character");
    }
    if (picture->filled[1].symbol && !options->filled &&
        (board || options->split != GRIDFIT_SPLIT_LETTERS)) {
        return GRIDFIT_FAIL(text, picture->filled[1].text.begin,
                            "both `%.*s` and `%.*s` could be filled cells: name the filled symbols "
                            "with --filled%s",
                            GRIDFIT_QUOTE(picture->filled[0].text),
                            GRIDFIT_QUOTE(picture->filled[1].text),
                            board ? "" : ", or make a piece of each with --split letters");
    }
    if (gridfit_is_among(picture->filled[0].symbol, "]})") && !options->filled) {
        return GRIDFIT_FAIL(text, picture->filled[0].text.begin,
                            "this bracket closes no matrix: remove the text before the one that "
                            "opens it, or if it is a cell name it with --filled");
    }
    if (!picture->filled[0].symbol && picture->empty[1].symbol && !options->filled) {
        gridfit_text_report(text, picture->empty[1].text.begin,
                            "both `%.*s` and `%.*s` are empty cells: name the filled symbol with "
                            "--filled",
                            GRIDFIT_QUOTE(picture->empty[0].text),
                            GRIDFIT_QUOTE(picture->empty[1].text));
        return board ? GRIDFIT_ERROR_SYNTAX : GRIDFIT_ERROR_EMPTY;
    }
    if (picture->ambiguous) {
        return GRIDFIT_FAIL(text, picture->ambiguous,
                            "this space could be an empty cell or a separator between cells: say "
                            "which with --spaces empty or --spaces separate");
    }
    return GRIDFIT_OK;
}

/* Only a board that has no visible empty symbol can reach its width with trailing spaces. */
static gridfit_status gridfit_picture_check_rows(const gridfit_picture *picture) {
    const bool blanks_count = picture->separator || !picture->empty[0].symbol;
    gridfit_span row;
    for (gridfit_row_list rows = picture->source; gridfit_row_next(&rows, &row);) {
        int64_t cells = 0;
        for (gridfit_picture_cursor at = gridfit_picture_row(picture, row);
             gridfit_picture_next(picture, &at);) {
            cells = blanks_count || at.cell.symbol != ' ' ? at.col + 1 : cells;
        }
        if (cells < picture->cols && !gridfit_span_empty(gridfit_span_trim(row))) {
            return GRIDFIT_FAIL(&picture->input->text, row.end,
                                "this row has %" PRId64 " of the board's %" PRId64 " columns",
                                cells, picture->cols);
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_picture_check(const gridfit_picture *picture, bool board) {
    const char *start = picture->source.rest.begin;
    GRIDFIT_TRY(gridfit_picture_check_symbols(picture, board));
    if (picture->cols == 0) {
        gridfit_text_report(&picture->input->text, start, "this picture has no cells");
        return GRIDFIT_ERROR_EMPTY;
    }
    GRIDFIT_TRY(gridfit_input_check_size(picture->input, start, picture->rows, picture->cols));
    return board && !picture->input->options.region ? gridfit_picture_check_rows(picture)
                                                    : GRIDFIT_OK;
}

GRIDFIT_INLINE void gridfit_picture_walk(const gridfit_picture *picture,
                                         gridfit_picture_visitor visit, void *user) {
    int32_t index = 0;
    gridfit_span row;
    for (gridfit_row_list rows = picture->source; gridfit_row_next(&rows, &row); index++) {
        for (gridfit_picture_cursor at = gridfit_picture_row(picture, row);
             gridfit_picture_next(picture, &at);) {
            if (gridfit_picture_fills(picture, at.cell.symbol)) {
                visit(user, index, (int32_t)at.col, at.cell.symbol);
            }
        }
    }
}

void gridfit_picture_visit(const gridfit_picture *picture, gridfit_picture_visitor visit,
                           void *user) {
    gridfit_picture_walk(picture, visit, user);
}

static void gridfit_picture_set(void *bits, int32_t row, int32_t col, uint32_t symbol) {
    (void)symbol;
    gridfit_bits_set((const gridfit_bits *)bits, row, col);
}

void gridfit_picture_draw(const gridfit_picture *picture, const gridfit_bits *bits) {
    GRIDFIT_ASSERT(bits->rows == picture->rows && bits->cols == picture->cols);
    gridfit_bits target = *bits;
    gridfit_picture_walk(picture, gridfit_picture_set, &target);
}
