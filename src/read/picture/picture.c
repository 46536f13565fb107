/* Reads the rows of a picture as cells.
 *
 * A survey first chooses the notation: a separator, spaces between the cells, or a character for
 * each. One cursor then walks a row in that notation, to measure it and later to draw it. Rows that
 * make no picture in symbols are tried as whole numbers, and then as a map in any characters. */
#include "read/picture/picture.h"

#include <stdlib.h>

#include "core/kernels/path.h"

/* A symbol is looked up by a linear search when a picture is split, which this bounds. */
#define GRIDFIT_MAX_LETTERS 1024

/* Besides the full stop, these are a middle dot and the small and large white squares. */
static bool gridfit_symbol_is_dot(uint32_t symbol) {
    return symbol == '.' || symbol == 0x00B7 || symbol == 0x25A1 || symbol == 0x2B1C;
}

bool gridfit_symbol_is_empty(uint32_t symbol) {
    return symbol == ' ' || symbol == '0' || symbol == '_' || symbol == '-' ||
           symbol == GRIDFIT_MISSING || gridfit_symbol_is_dot(symbol);
}

/* Whether a symbol is in a list in UTF-8, in either letter case. */
static bool gridfit_symbol_listed(uint32_t symbol, const char *list) {
    for (gridfit_span rest = gridfit_span_of(list, list + strlen(list)); rest.begin < rest.end;) {
        if (gridfit_lower_case(gridfit_symbol_take(&rest)) == gridfit_lower_case(symbol)) {
            return true;
        }
    }
    return false;
}

/* The symbol of a word that programs write for a cell, such as `true`, `0.0` or `NA`; else 0. */
static uint32_t gridfit_word_symbol(gridfit_span word) {
    static const uint32_t symbols[] = {0, '1', '1', '0', '0', '0', GRIDFIT_MISSING};
    gridfit_number number;
    if (gridfit_span_length(word) > 2 && gridfit_is_among(word.begin[1], ".,eE") &&
        gridfit_number_read(word, word.begin[1] == ',' ? ',' : '.', &number)) {
        const bool bit = number.mantissa <= 1 && number.exponent == 0 && !number.negative;
        return bit ? (uint32_t)('0' + number.mantissa) : 0;
    }
    if (gridfit_span_length(word) < 3 && (word.begin == word.end || *word.begin <= '9')) {
        return 0; /* The numbers of most tiles need no search. */
    }
    const uint32_t which =
        gridfit_span_which(word, "true 255 false null none na nan n/a #n/a <na> ");
    return symbols[gridfit_min64(which, GRIDFIT_COUNT(symbols) - 1)];
}

uint32_t gridfit_field_symbol(gridfit_span field) {
    gridfit_span rest = field;
    const uint32_t first = rest.begin < rest.end ? gridfit_symbol_take(&rest) : ' ';
    const bool point = gridfit_span_length(rest) == 1 && *rest.begin == '.'; /* NumPy prints `1.` */
    if (gridfit_span_empty(rest) || gridfit_span_blank(rest) ||
        (gridfit_is_digit(first) && point)) {
        return first;
    }
    const uint32_t word = gridfit_word_symbol(field);
    return word ? word : (uint32_t)GRIDFIT_NO_SYMBOL;
}

bool gridfit_row_is_tabbed(gridfit_span row) {
    const gridfit_span cells = gridfit_span_trim(row);
    return gridfit_span_has(cells, '\t') ||
           (gridfit_span_has(row, '\t') &&
            gridfit_field_symbol(gridfit_field_at(cells, '\t', 0)) != GRIDFIT_NO_SYMBOL);
}

gridfit_alphabet gridfit_alphabet_of(gridfit_span text) {
    gridfit_alphabet seen = {{0, 0, 0}, 0, false, false};
    while (text.begin < text.end) {
        const bool truth = (*text.begin | 0x20) == 't' && gridfit_span_skip(&text, "true");
        if (!truth && (*text.begin | 0x20) >= 'e' &&
            (gridfit_span_skip(&text, "false") || gridfit_span_skip(&text, "e+00"))) {
            continue;
        }
        const uint32_t symbol = truth ? '1' : gridfit_lower_case(gridfit_symbol_take(&text));
        if (gridfit_symbol_is_empty(symbol)) {
            seen.dotted |= symbol != ' ';
        } else if (symbol > ' ' && !gridfit_alphabet_has(&seen, symbol) &&
                   !gridfit_is_among(symbol, ",;/\"[]{}()")) {
            seen.letter |= gridfit_is_letter(symbol);
            if (seen.count < (int)GRIDFIT_COUNT(seen.symbols)) {
                seen.symbols[seen.count++] = symbol;
            }
        }
    }
    return seen;
}

bool gridfit_drawn_in(gridfit_span text, const char *list) {
    while (!gridfit_span_empty(text)) {
        const uint32_t symbol = gridfit_symbol_take(&text);
        if (symbol > ' ' && !gridfit_symbol_is_empty(symbol) &&
            !gridfit_is_among(symbol, ",;/\"") && !gridfit_symbol_listed(symbol, list)) {
            return false;
        }
    }
    return true;
}

bool gridfit_rows_have_one_width(const gridfit_rows *table) {
    const int64_t width = table->count > 0 ? gridfit_span_width(*table->rows) : 0;
    int64_t row = 1;
    while (row < table->count && gridfit_span_width(table->rows[row]) == width) {
        row++;
    }
    return row == table->count && row > 1;
}

static bool gridfit_picture_fills(const gridfit_picture *picture, uint32_t symbol) {
    const char *filled = picture->input->options.filled;
    if (filled && !picture->numbers) {
        return symbol != ' ' && gridfit_symbol_listed(symbol, filled);
    }
    return !gridfit_symbol_is_empty(symbol);
}

/* A cursor over the cells of one row. */
typedef struct gridfit_cell_cursor {
    gridfit_fields fields;
    gridfit_sighting cell;
    int64_t col;
} gridfit_cell_cursor;

static gridfit_cell_cursor gridfit_cursor_at(const gridfit_picture *picture, gridfit_span row) {
    const gridfit_rows *table = &picture->table;
    if (!table->separator) { /* Trailing blanks are no cells if a tab is among them. */
        const gridfit_span cells = gridfit_span_trim(row);
        const char *end = gridfit_span_empty(cells) ? row.begin : cells.end;
        if (end < row.end && gridfit_span_has(gridfit_span_of(end, row.end), '\t')) {
            row.end = end;
        }
        for (size_t i = 0; i < picture->indent && row.begin < row.end; i++) {
            row.begin += gridfit_is_white(*row.begin);
        }
    }
    const gridfit_cell_cursor at = {
        gridfit_fields_of(row, table->separator, table->labels), {0, row}, -1};
    return at;
}

/* Takes an escape. White space, such as a line end that a program left on a row, is a space. The
 * symbol 0 stands for no cell, so NUL becomes another control character, and is refused as such. */
static uint32_t gridfit_escape_symbol(gridfit_span *rest) {
    const uint32_t escaped = gridfit_escape_take(rest);
    if (gridfit_is_white(escaped)) {
        return ' ';
    }
    return escaped ? escaped : '\a';
}

/* In a table of whole numbers, --filled lists numbers with spaces between them. */
static uint32_t gridfit_picture_field(const gridfit_picture *picture, gridfit_span field) {
    const char *filled = picture->input->options.filled;
    int64_t value = 0;
    if (picture->numbers && gridfit_whole_number(field, &value)) {
        bool fills = !filled && value > 0;
        for (char *end = NULL; filled && *filled; filled = end + (end == filled)) {
            fills |= strtoll(filled, &end, 10) == value && end > filled;
        }
        return fills ? '1' : '0';
    }
    if (picture->table.notation != GRIDFIT_IN_LINES && gridfit_span_length(field) > 1 &&
        gridfit_span_skip(&field, "\\")) {
        const uint32_t escaped = gridfit_escape_symbol(&field);
        return gridfit_span_empty(field) ? escaped : (uint32_t)GRIDFIT_NO_SYMBOL;
    }
    return gridfit_field_symbol(field);
}

GRIDFIT_INLINE bool gridfit_cursor_next(const gridfit_picture *picture, gridfit_cell_cursor *at) {
    const char separator = at->fields.separator;
    gridfit_sighting *cell = &at->cell;
    gridfit_span *rest = &at->fields.rest;
    if (separator && !picture->numbers && rest->end - rest->begin > 1 &&
        rest->begin[1] == separator && gridfit_is_plain(*rest->begin)) {
        cell->text = gridfit_span_of(rest->begin, rest->begin + 1); /* Most fields are one byte. */
        cell->symbol = (unsigned char)*rest->begin;
        rest->begin += 2;
    } else if (separator) {
        if (!gridfit_field_next(&at->fields, &cell->text)) {
            return false;
        }
        cell->symbol = gridfit_picture_field(picture, cell->text);
    } else {
        for (int wanted = picture->alternate && at->col >= 0 ? 2 : 1; wanted > 0;) {
            if (gridfit_span_empty(*rest)) {
                return false;
            }
            cell->text.begin = rest->begin;
            cell->symbol = gridfit_symbol_take(rest);
            if (cell->symbol == '\\' && picture->table.notation == GRIDFIT_IN_STRINGS &&
                !gridfit_span_empty(*rest)) {
                cell->symbol = gridfit_escape_symbol(rest);
            }
            cell->text.end = rest->begin;
            wanted -= cell->symbol != 0 && (cell->symbol != '"' || picture->literal);
        }
    }
    at->col++;
    return true;
}

/* Whether every field between spaces is a word such as `true`, and some row shows that they are
 * words rather than runs of cells. */
static bool gridfit_rows_are_words(const gridfit_rows *table) {
    bool shown = false;
    for (int64_t row = 0; row < table->count; row++) {
        gridfit_fields fields = gridfit_fields_of(table->rows[row], ' ', 0);
        for (gridfit_span word; gridfit_field_next(&fields, &word);) {
            if (!gridfit_word_symbol(word) && !gridfit_span_which(word, "0 ")) {
                return false;
            }
            shown = shown || !gridfit_span_blank(fields.rest) || *word.begin > '9';
        }
    }
    return shown;
}

/* The separator is a tab, else a semicolon, else a comma, else spaces between words; or none. Tabs
 * at the ends of rows count only if each row that has one is a single cell. */
static char gridfit_picture_separator(const gridfit_rows *table, const char *filled) {
    uint32_t seen = 0;
    bool end_tabs = false;
    bool stray_tabs = table->notation != GRIDFIT_IN_LINES;
    for (int64_t row = 0; row < table->count; row++) {
        seen |= gridfit_separators_in(table->rows[row]);
        if (!(seen & GRIDFIT_TAB) && gridfit_span_has(table->rows[row], '\t')) {
            end_tabs = true;
            stray_tabs |= !gridfit_row_is_tabbed(table->rows[row]);
        }
    }
    seen &= GRIDFIT_TAB | (strchr(filled, ';') ? 0 : GRIDFIT_SEMICOLON) |
            (strchr(filled, ',') ? 0 : GRIDFIT_COMMA);
    if (table->notation == GRIDFIT_IN_LISTS) {
        return gridfit_separator_among(seen & GRIDFIT_COMMA);
    }
    if (!seen && end_tabs && !stray_tabs) {
        return '\t';
    }
    return (char)(seen || gridfit_rows_are_words(table) ? gridfit_separator_among(seen) : 0);
}

/* How many bytes of white space all rows start with, leaving out the blank ones. */
static size_t gridfit_common_indent(const gridfit_rows *table) {
    const char *model = NULL;
    size_t common = SIZE_MAX;
    for (int64_t i = 0; i < table->count && common > 0; i++) {
        const char *row = table->rows[i].begin;
        if (!gridfit_span_blank(table->rows[i])) {
            model = model ? model : row;
            size_t own = 0;
            while (own < common && gridfit_is_white(model[own]) && row[own] == model[own]) {
                own++;
            }
            common = own;
        }
    }
    return model ? common : 0;
}

/* Spaces separate the cells if every symbol stands alone, and an empty symbol is visible or every
 * filled one is `1`. Lone symbols with neither are ambiguous. Otherwise a space is a cell. */
static void gridfit_picture_settle_spaces(gridfit_picture *picture, uint32_t spaces) {
    const char *between = NULL; /* the first space between two symbols */
    bool touching = false;      /* Two symbols stand side by side. */
    bool tight = false;         /* Some two are one space apart. */
    bool even = true;           /* Every symbol stands in an even column. */
    bool ragged = false;        /* The rows differ in their number of symbols. */
    bool visible = false;
    bool ones = true;
    for (int64_t row = 0, expected = 0; row < picture->table.count && !touching; row++) {
        gridfit_cell_cursor at = gridfit_cursor_at(picture, picture->table.rows[row]);
        int64_t count = 0;
        for (gridfit_cell_cursor last = at; !touching && gridfit_cursor_next(picture, &at);) {
            if (at.cell.symbol == ' ') {
                continue;
            }
            if (count++ > 0) {
                between = between ? between : last.cell.text.end;
                touching |= at.col == last.col + 1;
                tight |= at.col == last.col + 2;
            }
            const bool fills = gridfit_picture_fills(picture, at.cell.symbol);
            visible |= !fills;
            ones &= !fills || at.cell.symbol == '1';
            even &= at.col % 2 == 0;
            last = at;
        }
        expected = expected ? expected : count;
        ragged |= count > 0 && count != expected;
    }
    const bool alone = !touching && between;
    if (spaces == GRIDFIT_SPACES_SEPARATE || (spaces == 0 && alone && (visible || ones))) {
        /* In `1 1 1` over `  1`, spaces separate cells and stand for empty ones as well. */
        picture->alternate = alone && even && tight && (ragged || !visible);
        picture->table.separator = picture->alternate ? '\0' : ' ';
    } else if (spaces == 0 && alone) {
        picture->ambiguous = gridfit_span_at(between);
    }
}

/* Notes a cell that is no space. Returns whether it is empty only because --filled omits it. */
static bool gridfit_picture_sight(gridfit_picture *picture, const gridfit_sighting *cell) {
    const uint32_t symbol = cell->symbol;
    if (symbol == GRIDFIT_MISSING) {
        picture->missing = cell->text;
        return false;
    }
    if (symbol < ' ' || symbol == 0x7F || symbol >= GRIDFIT_NOT_UTF8) {
        picture->bad = picture->bad.symbol ? picture->bad : *cell;
        return false;
    }
    const bool fills = gridfit_picture_fills(picture, symbol);
    gridfit_sighting *two = fills ? picture->filled : picture->empty;
    if (!two[1].symbol && gridfit_lower_case(symbol) != gridfit_lower_case(two[0].symbol)) {
        two[two[0].symbol != 0] = *cell;
    }
    picture->dotted |= !fills && gridfit_symbol_is_empty(symbol);
    return !fills && !gridfit_symbol_is_empty(symbol);
}

/* Whether each byte of a row is the picture's first filled or empty symbol, as in most rows. Such a
 * row needs no cursor. */
static bool gridfit_row_is_usual(const gridfit_picture *picture, gridfit_span row) {
    const uint32_t filled = picture->filled[0].symbol;
    const uint32_t empty = picture->empty[0].symbol;
    if (picture->table.separator || picture->table.notation != GRIDFIT_IN_LINES ||
        picture->alternate || (filled | empty) >= 0x80 || picture->lettered) {
        return false;
    }
    uint8_t others = 0;
    for (const char *at = row.begin; at < row.end; at++) {
        others |= (uint8_t)((*at != (char)filled) & (*at != (char)empty));
    }
    return !others;
}

/* Returns the width of the row without its trailing blanks. */
static int64_t gridfit_picture_measure_row(gridfit_picture *picture, gridfit_span row) {
    gridfit_cell_cursor at = gridfit_cursor_at(picture, row);
    const bool usual = gridfit_row_is_usual(picture, at.fields.rest);
    int64_t cols = usual ? at.fields.rest.end - at.fields.rest.begin : 0;
    bool lettered = false;
    uint32_t ground = 0;
    uint32_t known[2] = {' ', ' '}; /* The last two that were sighted are usually all there are. */
    while (!usual && gridfit_cursor_next(picture, &at)) {
        const uint32_t symbol = at.cell.symbol;
        cols = symbol != ' ' ? at.col + 1 : cols;
        if ((symbol != known[0]) & (symbol != known[1]) & (symbol != ' ')) {
            lettered |= gridfit_picture_sight(picture, &at.cell);
            ground = gridfit_symbol_is_empty(symbol) ? symbol : ground;
            known[1] = known[0];
            known[0] = symbol;
        }
    }
    const int64_t widths[] = {cols, gridfit_max64(cols, at.col + 1)};
    for (int blanks = 0; blanks < 2 && !gridfit_span_blank(row); blanks++) {
        if (widths[blanks] < picture->shortest[blanks].cells) {
            picture->shortest[blanks].cells = widths[blanks];
            picture->shortest[blanks].end = row.end;
        }
    }
    if (cols == 0 && picture->table.separator &&
        (picture->table.separator != ' ' || !gridfit_span_blank(row))) {
        picture->spacer = row;
    }
    if (!lettered && !picture->ground) {
        picture->ground = ground;
    }
    picture->lettered += lettered;
    picture->written = gridfit_max64(picture->written, widths[1]);
    return cols;
}

static void gridfit_picture_measure(gridfit_picture *picture) {
    picture->shortest[0].cells = picture->shortest[1].cells = INT64_MAX;
    for (int64_t row = 0, lead = 0; row < picture->table.count; row++) {
        const int64_t cols = gridfit_picture_measure_row(picture, picture->table.rows[row]);
        picture->cols = gridfit_max64(picture->cols, cols);
        picture->usual = lead == 0 ? cols : picture->usual; /* the Boyer-Moore majority vote */
        lead += cols == picture->usual ? 1 : -1;
    }
    if (!picture->table.separator) {
        picture->written += (int64_t)picture->indent;
    } else if (!picture->empty[0].symbol && !picture->missing.begin) {
        picture->cols = picture->written; /* Blank fields are cells, and no trailing separator. */
    }
}

static gridfit_picture gridfit_picture_of(const gridfit_input *input, gridfit_rows table) {
    gridfit_picture picture;
    GRIDFIT_ZERO(picture);
    picture.input = input;
    picture.table = table;
    return picture;
}

/* Makes the picture one of whole numbers, if each field is such, blank or missing. Between spaces,
 * each row must have as many, and none may be a run of cells such as `01`. */
static void gridfit_picture_try_numbers(gridfit_picture *picture) {
    gridfit_picture tiles = gridfit_picture_of(picture->input, picture->table);
    gridfit_rows *table = &tiles.table;
    const bool spaced = !table->separator || table->separator == ' ';
    table->separator = (char)(spaced ? ' ' : table->separator);
    for (int64_t row = 0, width = 0, vacant = 1; row < table->count; row++) {
        gridfit_fields fields =
            gridfit_fields_of(table->rows[row], table->separator, table->labels);
        int64_t count = 0;
        for (gridfit_span field; gridfit_field_next(&fields, &field); count++) {
            int64_t value = 0;
            if (gridfit_span_empty(field)) {
                tiles.blanks = true;
                continue;
            }
            const bool whole = gridfit_whole_number(field, &value);
            const bool run = spaced && *field.begin == '0' && gridfit_span_length(field) > 1 &&
                             gridfit_is_digit(field.begin[1]);
            if (run || (!whole && gridfit_word_symbol(field) != GRIDFIT_MISSING)) {
                return;
            }
            if (whole && value <= 0 && value != vacant && !tiles.vacant[1].begin) {
                tiles.vacant[vacant <= 0] = field;
                vacant = value;
            }
            if (whole && row > 0 && count > 0) {
                tiles.inner = gridfit_max64(tiles.inner, value);
            }
            tiles.numbers |= count > 0; /* One column is no table. */
        }
        if (spaced && (count < 2 || (row > 0 && count != width))) {
            return;
        }
        width = count;
    }
    if (tiles.numbers) {
        gridfit_picture_measure(&tiles);
        *picture = tiles;
    }
}

/* A map may use any character for a cell. It has its filled symbols named and its rows of one
 * width, and its commas make no table, or its quotes enclose no rows. */
static void gridfit_picture_try_map(gridfit_picture *picture) {
    gridfit_rows table = picture->table;
    bool quotes = false;
    bool enclosed = true;
    for (int64_t i = 0; !table.separator && i < table.count; i++) {
        const gridfit_span row = table.rows[i];
        quotes |= gridfit_span_has(row, '"');
        enclosed &= gridfit_span_length(row) > 1 && *row.begin == '"' && row.end[-1] == '"';
    }
    const bool faulty = table.separator ? picture->bad.symbol != 0 : quotes && !enclosed;
    if (faulty && table.separator != '\t' && gridfit_rows_have_one_width(&table)) {
        table.separator = 0;
        *picture = gridfit_picture_of(picture->input, table);
        picture->literal = true;
        gridfit_picture_measure(picture);
        picture->cols = picture->written;
    }
}

void gridfit_picture_survey(gridfit_picture *picture, const gridfit_input *input,
                            gridfit_rows table, uint32_t spaces) {
    const char *filled = input->options.filled ? input->options.filled : "";
    const bool framed = spaces == GRIDFIT_SPACES_FRAME;
    *picture = gridfit_picture_of(input, table);
    if (!table.separator) {
        picture->table.separator = gridfit_picture_separator(&table, filled);
    }
    if (!picture->table.separator) {
        picture->indent = framed ? 0 : gridfit_common_indent(&table);
        gridfit_picture_settle_spaces(picture, spaces);
    }
    gridfit_picture_measure(picture);
    picture->cols = framed ? picture->written : picture->cols;
    /* Nobody draws with both zeros and spaces as empty cells. */
    const bool spaced = !picture->table.separator && !picture->alternate &&
                        picture->empty[0].symbol == '0' &&
                        gridfit_span_has(gridfit_span_trim(*table.rows), ' ');
    if ((spaced || gridfit_picture_is_mixed(picture)) && (picture->table.separator || !spaces) &&
        input->options.split != GRIDFIT_SPLIT_LETTERS &&
        !filled[strspn(filled, "- " GRIDFIT_DIGITS)]) {
        gridfit_picture_try_numbers(picture);
    }
    if (input->options.split == GRIDFIT_SPLIT_LETTERS && !spaces && !picture->table.separator &&
        !picture->alternate) {
        gridfit_picture numbered = *picture; /* In `1 1 10`, the pieces may have numbers. */
        gridfit_picture_try_numbers(&numbered);
        if (numbered.numbers) {
            picture->ambiguous = gridfit_span_at(gridfit_rows_field(&numbered.table, 0, 0).end);
        }
    }
    if (input->options.filled && table.notation == GRIDFIT_IN_LINES && !table.separator) {
        gridfit_picture_try_map(picture);
    }
}

gridfit_tally gridfit_picture_tally(const gridfit_picture *picture, gridfit_span row) {
    const uint32_t own = gridfit_lower_case(picture->filled[0].symbol);
    gridfit_tally tally = {0, 0, 0, 0, 0, 0, false};
    for (gridfit_cell_cursor at = gridfit_cursor_at(picture, row);
         gridfit_cursor_next(picture, &at);) {
        const uint32_t symbol = at.cell.symbol;
        tally.written++;
        if (symbol == ' ') {
            continue;
        }
        const bool filled = symbol != GRIDFIT_NO_SYMBOL && gridfit_picture_fills(picture, symbol) &&
                            (picture->input->any_symbols || gridfit_lower_case(symbol) == own);
        tally.filled += filled;
        tally.empty += !filled && gridfit_symbol_is_empty(symbol);
        tally.foreign += !filled && !gridfit_symbol_is_empty(symbol);
        tally.same += symbol == picture->filled[0].symbol || symbol == picture->ground ||
                      (symbol == '0' && own == '1') || gridfit_symbol_is_dot(symbol);
        tally.cols = tally.written;
    }
    tally.wide = tally.cols == picture->cols || tally.written == picture->cols;
    return tally;
}

/* A bit for each of up to 64 bytes, set where the byte is `symbol`. */
static uint64_t gridfit_bytes_match(const char *bytes, int32_t count, char symbol) {
    uint8_t matches[GRIDFIT_STRIP] = {0};
    for (int32_t i = 0; i < count; i++) {
        matches[i] = bytes[i] == symbol;
    }
    uint64_t word = 0;
    for (int32_t i = 0; i < count; i += 8) {
        word |= gridfit_bytes_pack(gridfit_bytes_load(matches + i, 8)) << i;
    }
    return word;
}

void gridfit_picture_draw(const gridfit_picture *picture, bool missing, const gridfit_bits *bits) {
    GRIDFIT_ASSERT(bits->rows == picture->table.count && bits->cols == picture->cols);
    uint32_t known[2] = {' ', GRIDFIT_NO_SYMBOL}; /* the last empty and the last filled symbol */
    for (int32_t row = 0; row < bits->rows; row++) {
        gridfit_cell_cursor at = gridfit_cursor_at(picture, picture->table.rows[row]);
        const bool usual = gridfit_row_is_usual(picture, at.fields.rest);
        const int32_t bytes = usual ? (int32_t)gridfit_span_length(at.fields.rest) : 0;
        for (int32_t col = 0; col < bytes; col += GRIDFIT_STRIP) {
            gridfit_bits_strip(bits, col / GRIDFIT_STRIP)[row] = gridfit_bytes_match(
                at.fields.rest.begin + col, gridfit_min(GRIDFIT_STRIP, bytes - col),
                (char)picture->filled[0].symbol);
        }
        while (!usual && gridfit_cursor_next(picture, &at)) {
            const uint32_t symbol = at.cell.symbol;
            if ((symbol != known[0]) & (symbol != known[1])) {
                const bool fills = gridfit_picture_fills(picture, symbol);
                known[symbol == GRIDFIT_MISSING ? missing : fills] = symbol;
            }
            if (symbol == known[1]) {
                gridfit_bits_set(bits, row, (int32_t)at.col);
            }
        }
    }
}

/* The cells that one symbol fills. A list of them ends at the symbol 0. */
typedef struct gridfit_letter_cells {
    uint32_t symbol;
    size_t count;
    gridfit_cell *cells; /* NULL while they are being counted */
} gridfit_letter_cells;

/* Counts or stores each filled cell under its symbol. False if there are too many symbols. */
static bool gridfit_letters_collect(const gridfit_picture *picture, gridfit_letter_cells *letters) {
    gridfit_letter_cells *own = letters;
    for (int32_t row = 0; row < picture->table.count; row++) {
        gridfit_cell_cursor at = gridfit_cursor_at(picture, picture->table.rows[row]);
        while (gridfit_cursor_next(picture, &at)) {
            if (!gridfit_picture_fills(picture, at.cell.symbol)) {
                continue;
            }
            own = own->symbol == at.cell.symbol ? own : letters;
            while (own->symbol && own->symbol != at.cell.symbol) {
                own++;
            }
            if (own == letters + GRIDFIT_MAX_LETTERS) {
                return false;
            }
            const gridfit_cell cell = {row, (int32_t)at.col};
            if (own->cells) {
                own->cells[own->count] = cell;
            }
            own->symbol = at.cell.symbol;
            own->count++;
        }
    }
    return true;
}

gridfit_status gridfit_picture_split(const gridfit_picture *picture, gridfit_arena *scratch,
                                     gridfit_piece piece) {
    gridfit_letter_cells *letters =
        GRIDFIT_TAKE(scratch, gridfit_letter_cells, GRIDFIT_MAX_LETTERS + 1);
    if (letters && !gridfit_letters_collect(picture, letters)) {
        return GRIDFIT_FAIL_AS(GRIDFIT_ERROR_LIMIT, picture->input, picture->table.place,
                               "past the limit of %d different symbols", GRIDFIT_MAX_LETTERS);
    }
    for (gridfit_letter_cells *own = letters; own && own->symbol; own++) {
        own->cells = GRIDFIT_TAKE(scratch, gridfit_cell, own->count);
        own->count = 0;
    }
    if (!letters || scratch->failed) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_letters_collect(picture, letters);
    if (!letters->symbol) {
        return GRIDFIT_ERROR_EMPTY;
    }
    for (const gridfit_letter_cells *own = letters; own->symbol; own++) {
        gridfit_shape *shape = NULL;
        char name[5];
        *gridfit_utf8_put(name, own->symbol) = '\0';
        GRIDFIT_TRY(gridfit_shape_from_cells(own->cells, own->count, &scratch->allocator, &shape));
        GRIDFIT_TRY(gridfit_set_adopt(picture->input->set, shape, piece, name));
    }
    return GRIDFIT_OK;
}
