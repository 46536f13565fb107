#include "read/headings.h"

#include "read/brackets.h"
#include "read/picture.h"

/* The first three different filled symbols in some text, leaving out what frames cells. */
typedef struct gridfit_alphabet {
    uint32_t symbols[3];
    int count;
    bool letter;
} gridfit_alphabet;

static bool gridfit_alphabet_has(const gridfit_alphabet *seen, uint32_t symbol) {
    return symbol == seen->symbols[0] || symbol == seen->symbols[1] || symbol == seen->symbols[2];
}

static gridfit_alphabet gridfit_alphabet_of(gridfit_span text) {
    gridfit_alphabet seen = {{0, 0, 0}, 0, false};
    while (text.begin < text.end) {
        const bool truth = (*text.begin | 0x20) == 't' && gridfit_span_skip(&text, "true");
        if (!truth && (*text.begin | 0x20) >= 'e' &&
            (gridfit_span_skip(&text, "false") || gridfit_span_skip(&text, "e+00"))) {
            continue;
        }
        const uint32_t symbol = truth ? '1' : gridfit_lower_case(gridfit_symbol_take(&text));
        if (symbol == seen.symbols[0] || symbol < ' ' || gridfit_symbol_is_empty(symbol) ||
            gridfit_is_among(symbol, ",;/\"[]{}()")) {
            continue;
        }
        seen.letter |= gridfit_is_letter(symbol);
        if (seen.count < 3 && !gridfit_alphabet_has(&seen, symbol)) {
            seen.symbols[seen.count++] = symbol;
        }
    }
    return seen;
}

gridfit_heading gridfit_heading_of(gridfit_span words) {
    gridfit_heading heading = {words, 1, NULL};
    const char *space = words.end;
    while (space > words.begin && space[-1] != ' ') {
        space--;
    }
    gridfit_span count = gridfit_span_of(space, words.end);
    const char *close = gridfit_span_skip(&count, "(") ? ")" : "";
    const bool times = gridfit_span_skip(&count, "x") || gridfit_span_skip(&count, "\xC3\x97");
    const int64_t copies = gridfit_span_take_count(&count);
    if (space > words.begin && times && copies >= 0 && gridfit_span_is(count, close)) {
        heading.name = gridfit_span_trim(gridfit_span_of(words.begin, space));
        heading.name.end -= gridfit_span_length(heading.name) > 1 && heading.name.end[-1] == ':';
        heading.copies = copies;
    }
    return heading;
}

bool gridfit_line_is_name(gridfit_span line, gridfit_heading *heading) {
    line = gridfit_line_without_comment(line);
    heading->copies = 1;
    heading->picture = gridfit_brackets_in_code(line, &heading->name);
    if (heading->picture || !gridfit_span_has(line, ':')) {
        return heading->picture != NULL;
    }
    line = gridfit_span_bare(line);
    const char *colon = line.end - 1;
    while (*colon != ':') {
        colon--;
    }
    const gridfit_span after = gridfit_span_trim(gridfit_span_of(colon + 1, line.end));
    const gridfit_span name = gridfit_span_trim(gridfit_span_of(line.begin, colon));
    const bool picture = gridfit_brackets_start(after) ||
                         (gridfit_span_has(after, '/') && gridfit_alphabet_of(after).count == 1);
    bool named = false; /* and so not a row whose filled symbol is the colon */
    for (const char *at = name.begin; at < name.end; at++) {
        named |= !gridfit_is_among(*at, ":. _-/,;\t\"");
    }
    if (!named || (!picture && !gridfit_span_empty(after)) ||
        (picture && gridfit_brackets_start(name))) {
        return false;
    }
    *heading = gridfit_heading_of(name);
    heading->picture = picture ? colon + 1 + (colon[1] == ' ') : NULL;
    return true;
}

/* Whether a line has a capital and two different small letters in a row, as `Board` has. */
static bool gridfit_line_has_capital_word(gridfit_span line) {
    for (const char *at = line.begin; line.end - at >= 3; at++) {
        if (at[0] >= 'A' && at[0] <= 'Z' && at[1] >= 'a' && at[2] >= 'a' && at[1] != at[2]) {
            return true;
        }
    }
    return false;
}

/* The filled symbol of the last row that has one. Rows above it may be headings still. */
static uint32_t gridfit_last_filled_symbol(gridfit_span rows) {
    while (rows.begin < rows.end) {
        gridfit_span line = gridfit_span_of(rows.end - 1, rows.end);
        while (line.begin > rows.begin && line.begin[-1] != '\n' && line.begin[-1] != '\r') {
            line.begin--;
        }
        rows.end = line.begin;
        const gridfit_alphabet seen = gridfit_alphabet_of(line);
        if (seen.count > 0 && !gridfit_line_is_comment(line)) {
            return seen.symbols[0];
        }
    }
    return 0;
}

static bool gridfit_is_cell(uint32_t symbol, uint32_t filled) {
    return symbol == '.' || symbol == '0' || gridfit_lower_case(symbol) == filled;
}

/* Whether a line is a row with a mistake in it, such as `NaN,1,0` or `#ab#.#`: it has as many
 * fields as the next row and some of them are cells, or else it is mostly cells. */
static bool gridfit_line_is_faulty_row(gridfit_span line, gridfit_span next, uint32_t filled) {
    const char separator = gridfit_line_separator(next);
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
    if (fields == 0 && cells > (separator == ' ')) {
        return true;
    }
    int64_t lead = 0;
    for (line = gridfit_span_bare(line); line.begin < line.end;) {
        lead += gridfit_is_cell(gridfit_symbol_take(&line), filled) ? 1 : -1;
    }
    return lead > 0 && !gridfit_is_digit(filled);
}

bool gridfit_line_is_title(gridfit_span line, gridfit_span below, bool apart, bool any_symbols) {
    const gridfit_alphabet own = gridfit_alphabet_of(line);
    if (!own.letter || gridfit_span_empty(below)) {
        return false;
    }
    gridfit_span rest = below;
    const gridfit_span first = gridfit_line_take(&rest);
    const uint32_t filled = gridfit_last_filled_symbol(below);
    if (!apart && gridfit_line_is_faulty_row(line, first, filled)) {
        return false;
    }
    line = gridfit_span_bare(line);
    const gridfit_span next = gridfit_span_bare(first);
    const bool aligned = !apart && gridfit_span_length(next) == gridfit_span_length(line);
    const bool capital_word = gridfit_line_has_capital_word(line);
    if (any_symbols) {
        return capital_word && !aligned;
    }
    if (gridfit_is_letter(filled) && aligned && !capital_word) {
        return false; /* a picture in several letters */
    }
    if (own.count == 1) { /* a lone letter, which could be a piece of one cell */
        gridfit_symbol_take(&line);
        return gridfit_span_empty(line) && filled != 0 && filled != own.symbols[0] &&
               !(apart && gridfit_is_letter(filled));
    }
    return own.count == 3 || !gridfit_alphabet_has(&own, filled) || gridfit_is_digit(filled);
}

gridfit_span gridfit_doubtful_title(gridfit_row_list rows) {
    const gridfit_span none = gridfit_span_of(rows.rest.begin, rows.rest.begin);
    gridfit_span first = none;
    gridfit_row_next(&rows, &first);
    first = gridfit_span_trim(first);
    if (gridfit_span_length(first) != 1 || !gridfit_line_has_letter(first)) {
        return none;
    }
    size_t width = 0;
    bool filled_out = false;
    for (gridfit_span row; gridfit_row_next(&rows, &row); width = gridfit_span_length(row)) {
        row = gridfit_span_trim(row);
        if (gridfit_span_length(row) < 3 || (width && gridfit_span_length(row) != width)) {
            return none;
        }
        filled_out |= gridfit_symbol_is_empty((unsigned char)row.end[-1]);
    }
    return filled_out ? first : none;
}

/* Removes the four digits of a \u escape and returns their value, or U+FFFD. */
static uint32_t gridfit_name_take_unit(gridfit_span *name) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        const uint32_t digit = name->begin < name->end ? (uint32_t)*name->begin | 0x20 : 0;
        if (!gridfit_is_among(digit, "0123456789abcdef")) {
            return 0xFFFD;
        }
        unit = unit * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
        name->begin++;
    }
    return unit;
}

/* The same for any escape, after its backslash. */
static uint32_t gridfit_name_take_escape(gridfit_span *name) {
    const uint32_t kind = gridfit_symbol_take(name);
    if (kind != 'u') {
        return gridfit_is_among(kind, "bfnrt") ? ' ' : kind;
    }
    const uint32_t first = gridfit_name_take_unit(name);
    if (!gridfit_is_surrogate(first)) {
        return first;
    }
    const uint32_t second = gridfit_is_leading_surrogate(first) && gridfit_span_skip(name, "\\u")
                                ? gridfit_name_take_unit(name)
                                : 0;
    const uint32_t character = gridfit_surrogates_join(first, second);
    return character ? character : 0xFFFD;
}

char *gridfit_name_put(char *to, gridfit_span name, bool json_escapes) {
    while (name.begin < name.end) {
        uint32_t character = gridfit_symbol_take(&name);
        if (json_escapes && character == '\\' && name.begin < name.end) {
            character = gridfit_name_take_escape(&name);
        }
        to = character ? gridfit_utf8_put(to, character) : to;
    }
    return to;
}
