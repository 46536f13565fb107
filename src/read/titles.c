#include "read/titles.h"

#include "read/brackets.h"
#include "read/fields.h"
#include "read/number.h"
#include "read/symbols.h"

/* The lines of a header that are looked at for a number. */
#define GRIDFIT_HEADER_REACH 8

/* Whether a line has a capital and two different small letters in a row, as `Board` has. */
static bool gridfit_line_has_capital_word(gridfit_span line) {
    for (const char *at = line.begin; line.end - at >= 3; at++) {
        if (at[0] >= 'A' && at[0] <= 'Z' && at[1] >= 'a' && at[2] >= 'a' && at[1] != at[2]) {
            return true;
        }
    }
    return false;
}

/* The filled symbol of the last row in a run that has one. Rows above it may be titles still. */
static uint32_t gridfit_last_filled_symbol(const gridfit_line *first) {
    const gridfit_line *last = first;
    while (first->role == GRIDFIT_ROW && !gridfit_brackets_start(last->text) &&
           (last[1].role == GRIDFIT_ROW || gridfit_line_is_comment(last + 1))) {
        last++;
    }
    for (const gridfit_line *after = last + 1; after > first; after--) {
        const uint32_t symbol =
            gridfit_line_is_comment(after - 1) ? 0 : gridfit_alphabet_of(after[-1].text).symbols[0];
        if (symbol) {
            return symbol;
        }
    }
    return gridfit_brackets_start(last->text) ? '1' : 0;
}

static bool gridfit_is_cell(uint32_t symbol, uint32_t filled) {
    return symbol == '.' || symbol == '0' || gridfit_lower_case(symbol) == filled;
}

/* Whether a line is a row with a mistake in it, such as `NaN,1,0` or `#ab#.#`: it has as many
 * fields as the next row and some are cells or the first numbers it, or else it is mostly cells. */
static bool gridfit_line_is_faulty_row(gridfit_span line, gridfit_span next, uint32_t filled) {
    const char separator = gridfit_fields_alone(next).separator;
    int64_t fields = 0;
    int64_t cells = 0;
    gridfit_span field;
    for (gridfit_fields own = gridfit_fields_of(line, separator);
         gridfit_field_next(&own, &field);) {
        fields++;
        cells +=
            gridfit_word_symbol(field) != 0 ||
            (!gridfit_span_empty(field) && gridfit_is_cell(gridfit_symbol_take(&field), filled) &&
             gridfit_span_empty(field));
    }
    for (gridfit_fields other = gridfit_fields_of(next, separator);
         gridfit_field_next(&other, &field);) {
        fields--;
    }
    int64_t index = 0;
    const bool numbered =
        separator != ' ' &&
        gridfit_whole_number(gridfit_fields_first(gridfit_fields_of(line, separator)), &index);
    if (fields == 0 && (numbered || cells > (separator == ' '))) {
        return true;
    }
    int64_t lead = 0;
    for (line = gridfit_span_bare(line); line.begin < line.end;) {
        lead += gridfit_is_cell(gridfit_symbol_take(&line), filled) ? 1 : -1;
    }
    return lead > 0 && !gridfit_is_digit(filled);
}

/* Whether a line is a word and one more. `numeric` says whether that is a number. */
static bool gridfit_is_key_value(const gridfit_line *line, bool *numeric) {
    gridfit_span key;
    gridfit_span value;
    gridfit_number number;
    if (!gridfit_two_words(line->text, &key, &value)) {
        return false;
    }
    *numeric = gridfit_cell_read(value, &number) == GRIDFIT_CELL_NUMBER;
    const gridfit_alphabet letters = gridfit_alphabet_of(key);
    return letters.count > 2 && gridfit_is_letter((unsigned char)*key.begin) &&
           !gridfit_span_has(key, '.') && gridfit_span_wording(key) >= GRIDFIT_CAPITALS;
}

/* Whether a line is of a header such as `type octile`, `height 4`, `width 6`, `map`. Some value in
 * it is a number, which no row in letters has after a space. */
static bool gridfit_line_is_in_header(const gridfit_lines *lines, const gridfit_line *line) {
    const bool under = line > lines->at && line[-1].role == GRIDFIT_TITLE;
    bool numeric = false;
    if (under && gridfit_is_key_value(line - 1, &numeric) &&
        (gridfit_span_which(gridfit_span_trim(line->text), "map grid data ") ||
         (gridfit_is_key_value(line, &numeric) &&
          gridfit_span_width(line->text) != gridfit_span_width(line[1].text)))) {
        return true;
    }
    numeric = false;
    for (int i = 0; i < GRIDFIT_HEADER_REACH && !numeric; i++, line++) {
        if (line->role != GRIDFIT_ROW || !gridfit_is_key_value(line, &numeric)) {
            return false;
        }
    }
    return numeric;
}

/* Whether a line is like `S..G` above `....`: as wide, and with dots before its end. */
static bool gridfit_is_marked_row(gridfit_span line, gridfit_span next) {
    bool dotted = false;
    for (gridfit_span rest = line; !gridfit_span_empty(rest) && !dotted;) {
        dotted = gridfit_symbol_is_dot(gridfit_symbol_take(&rest)) && !gridfit_span_empty(rest);
    }
    return dotted && gridfit_span_width(line) == gridfit_span_width(next);
}

bool gridfit_line_is_title(const gridfit_lines *lines, gridfit_line *line) {
    gridfit_span level = line->text; /* as Sokoban files number theirs */
    if (gridfit_span_skip(&level, "; ") && !gridfit_span_has(level, ';') &&
        !gridfit_span_has(gridfit_lines_content(lines, line + 1)->text, ';')) {
        return true;
    }
    if (gridfit_brackets_start(line->text) ||
        gridfit_span_wording(line->text) == GRIDFIT_NO_LETTER) {
        return false;
    }
    const gridfit_line *below = gridfit_lines_content(lines, line + 1);
    const gridfit_alphabet own = gridfit_alphabet_of(line->text);
    if (!own.letter || below == lines->end) {
        return false;
    }
    if (gridfit_line_is_in_header(lines, line)) {
        return true;
    }
    const bool apart = line[1].role == GRIDFIT_BLANK || line[1].role == GRIDFIT_RULE;
    gridfit_span words = gridfit_span_bare(line->text);
    const gridfit_span next = gridfit_span_bare(below->text);
    if (!apart && lines->input->wanted == GRIDFIT_WANT_BOARD && below->role == GRIDFIT_ROW &&
        gridfit_span_wording(next) < GRIDFIT_WORDS && gridfit_is_marked_row(words, next)) {
        return false;
    }
    const uint32_t filled = gridfit_last_filled_symbol(below);
    if (!apart && gridfit_line_is_faulty_row(line->text, below->text, filled)) {
        return false;
    }
    const bool aligned = !apart && gridfit_span_length(next) == gridfit_span_length(words);
    const bool capital_word = gridfit_line_has_capital_word(words);
    if (gridfit_input_mixes_symbols(lines->input)) {
        return capital_word && !aligned;
    }
    if (gridfit_is_letter(filled) && aligned && !capital_word) {
        return false; /* a picture in several letters */
    }
    if (own.count == 1) { /* a lone letter, which could be a piece of one cell */
        gridfit_symbol_take(&words);
        return gridfit_span_empty(words) && filled != 0 && filled != own.symbols[0] &&
               !(apart && gridfit_is_letter(filled));
    }
    return own.count == 3 || !gridfit_alphabet_has(&own, filled) || gridfit_is_digit(filled);
}

gridfit_status gridfit_titles_refuse_letter(const gridfit_input *input, gridfit_rows rows) {
    const gridfit_span first = gridfit_span_trim(rows.at[0]);
    if (gridfit_span_length(first) != 1 || !gridfit_span_wording(first)) {
        return GRIDFIT_OK;
    }
    bool filled_out = false;
    for (size_t i = 1; i < rows.count; i++) {
        const gridfit_span row = gridfit_span_trim(rows.at[i]);
        if (gridfit_span_length(row) < 3 ||
            gridfit_span_length(row) != gridfit_span_length(gridfit_span_trim(rows.at[1]))) {
            return GRIDFIT_OK;
        }
        filled_out |= gridfit_symbol_is_empty((unsigned char)row.end[-1]);
    }
    return filled_out
               ? GRIDFIT_FAIL(&input->text, first.begin,
                              "`%.*s` could be a name or a short row: put a colon after a name, or "
                              "fill the row out with dots",
                              GRIDFIT_QUOTE(first))
               : GRIDFIT_OK;
}
