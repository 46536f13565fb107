/* Fields are cut as RFC 4180 has it, with any of five separators. Numbers are read digit by digit
 * into a decimal mantissa and exponent, so that no rounding and no locale comes between. */
#include "read/text/fields.h"

/* A mantissa below this has room for another digit. */
#define GRIDFIT_MANTISSA_ROOM 100000000000000000

/* A table is likely to have these years as labels. Numbers within reach of them look alike. */
enum { GRIDFIT_FIRST_YEAR = 1800, GRIDFIT_LAST_YEAR = 2100, GRIDFIT_YEAR_REACH = 400 };

static const char gridfit_separators[] = "\t;,| ";

gridfit_rows gridfit_rows_below(gridfit_rows table) {
    GRIDFIT_ASSERT(table.count > 0);
    table.rows++;
    if (--table.count > 0) {
        table.place = gridfit_span_at(table.rows->begin);
    }
    return table;
}

static uint32_t gridfit_separators_unquoted(gridfit_span text) {
    uint32_t seen = 0;
    for (uint32_t i = 0; gridfit_separators[i]; i++) {
        seen |= (uint32_t)gridfit_span_has(text, gridfit_separators[i]) << i;
    }
    return seen;
}

uint32_t gridfit_separators_in(gridfit_span row) {
    uint32_t seen = 0;
    row = gridfit_span_trim(row);
    for (const char *open; (open = gridfit_span_find(row, '"')) != NULL;) {
        const char *close = gridfit_span_find(gridfit_span_of(open + 1, row.end), '"');
        seen |= gridfit_separators_unquoted(gridfit_span_of(row.begin, open));
        row.begin = (close ? close : open) + 1;
    }
    return seen | gridfit_separators_unquoted(row);
}

char gridfit_separator_among(uint32_t separators) {
    return gridfit_separators[gridfit_lowest_bit(separators | GRIDFIT_SPACE)];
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
    while (at < end && *at == '"') { /* A doubled quote closes the field and opens it again. */
        const char *close = gridfit_span_find(gridfit_span_of(at + 1, end), '"');
        at = (close ? close : at) + 1;
    }
    while (at < end && (separator == ' ' ? !gridfit_is_white(*at) : *at != separator)) {
        at++;
    }
    fields->done = at == end;
    fields->rest.begin = at + !fields->done;
    gridfit_span own = gridfit_span_trim(gridfit_span_of(begin, at));
    if (own.end - own.begin > 1 && (*own.begin == '"' || *own.begin == '\'') &&
        *own.begin == own.end[-1]) {
        own = gridfit_span_trim(gridfit_span_of(own.begin + 1, own.end - 1));
    }
    *field = own;
    return true;
}

gridfit_span gridfit_field_at(gridfit_span row, char separator, int64_t col) {
    gridfit_fields fields = gridfit_fields_of(row, separator, col);
    gridfit_span field = gridfit_span_at(fields.rest.begin);
    gridfit_field_next(&fields, &field);
    return field;
}

gridfit_span gridfit_rows_field(const gridfit_rows *table, int64_t row, int64_t col) {
    return gridfit_field_at(table->rows[row], table->separator, col);
}

bool gridfit_row_is_empty(gridfit_span row, char separator) {
    const char padding[] = {separator, '"', '\'', '\0'};
    return gridfit_span_empty(gridfit_span_strip(row, padding));
}

gridfit_entry gridfit_two_words(gridfit_span line) {
    gridfit_fields words = gridfit_fields_of(line, ' ', 0);
    gridfit_entry pair = {line, line, false};
    pair.found = gridfit_field_next(&words, &pair.key) && gridfit_field_next(&words, &pair.value) &&
                 gridfit_span_blank(words.rest);
    return pair;
}

/* Works out the mantissa and the exponent from the digits and the power. */
static void gridfit_number_evaluate(gridfit_number *number, char mark) {
    int64_t mantissa = 0;
    int64_t exponent = number->power;
    bool fraction = false;
    bool exact = true;
    for (const char *at = number->digits.begin; at < number->digits.end; at++) {
        if (!gridfit_is_digit(*at)) {
            fraction |= *at == mark;
        } else if (mantissa < GRIDFIT_MANTISSA_ROOM) {
            mantissa = 10 * mantissa + (*at - '0');
            exponent -= fraction;
        } else {
            exact &= *at == '0';
            exponent += !fraction;
        }
    }
    exponent = mantissa ? exponent : 0;
    for (; exact && exponent < 0 && mantissa % 10 == 0; exponent++) {
        mantissa /= 10;
    }
    for (; exponent > 0 && mantissa < GRIDFIT_MANTISSA_ROOM; exponent--) {
        mantissa *= 10;
    }
    number->mantissa = mantissa;
    number->exponent = exponent;
    number->exact = exact;
}

/* Besides the other mark, a space or an apostrophe may stand between groups of thousands. */
bool gridfit_number_finish(gridfit_number *number, gridfit_span field, char mark) {
    ptrdiff_t count = field.begin - number->digits.begin;
    const bool groupable = count >= 1 && count <= 3 && *number->digits.begin != '0';
    uint32_t last = 0; /* the mark before the digits at hand */
    while (!gridfit_span_empty(field) && (*field.begin | 0x20) != 'e') {
        const uint32_t next = gridfit_symbol_take(&field);
        const char *run = field.begin;
        gridfit_span_take_count(&field);
        const bool thousands = groupable && field.begin - run == 3 && (!last || next == last) &&
                               (gridfit_is_among(next, ".,' ") || next == 0x2019);
        if (last == (uint32_t)mark || (next != (uint32_t)mark && !thousands)) {
            return false;
        }
        number->marked |= next == '.' || next == ',';
        number->doubtful = number->marked && thousands && !last && gridfit_span_empty(field);
        count += field.begin - run;
        last = next;
    }
    number->digits.end = field.begin;
    if (gridfit_span_skip(&field, "e")) {
        const bool below = gridfit_span_take_minus(&field);
        const int64_t power = gridfit_span_take_count(&field);
        if (power < 0 || !gridfit_span_empty(field) || (last && last != (uint32_t)mark)) {
            return false;
        }
        number->power = below ? -power : power;
    }
    gridfit_number_evaluate(number, mark);
    return count > 0;
}

bool gridfit_whole_number(gridfit_span field, int64_t *value) {
    gridfit_span rest = field;
    const bool negative = gridfit_span_take_minus(&rest);
    const int64_t size = gridfit_span_take_count(&rest);
    if (gridfit_span_empty(rest) && gridfit_span_length(field) <= GRIDFIT_COUNT_DIGITS) {
        *value = negative ? -size : size; /* A layer of tiles has millions that are so plain. */
        return size >= 0;
    }
    gridfit_number number;
    if (!gridfit_number_read(field, '.', &number) && !gridfit_number_read(field, ',', &number)) {
        return false;
    }
    *value = number.negative ? -number.mantissa : number.mantissa;
    return number.exact && number.exponent == 0 && !number.doubtful;
}

gridfit_field_kind gridfit_field_kind_of(gridfit_span field) {
    gridfit_number number;
    if (gridfit_span_empty(field)) {
        return GRIDFIT_FIELD_EMPTY;
    }
    if (gridfit_number_read(field, '.', &number) || gridfit_number_read(field, ',', &number)) {
        return GRIDFIT_FIELD_NUMBER;
    }
    const bool missing = gridfit_span_which(field, "na nan -nan n/a #n/a <na> null none ");
    return missing ? GRIDFIT_FIELD_MISSING : GRIDFIT_FIELD_WORD;
}

void gridfit_sequence_add(gridfit_sequence *sequence, int64_t value) {
    if (sequence->count++ == 0) {
        sequence->start = sequence->last = value;
    } else if (sequence->count == 2) {
        sequence->step = value - sequence->last;
    }
    sequence->uneven |= value - sequence->last != sequence->step;
    sequence->rises += value > sequence->last;
    sequence->falls += value < sequence->last;
    sequence->last = value;
}

/* Adds a number to the run, unless it is too large or too fine for that. */
static void gridfit_contents_add_number(gridfit_contents *seen, gridfit_span field) {
    gridfit_number number;
    if (!gridfit_number_read(field, '.', &number)) {
        gridfit_number_read(field, ',', &number);
    }
    int64_t size = number.mantissa;
    int64_t zeros = number.exponent + GRIDFIT_RUN_DECIMALS;
    for (; zeros > 0 && size < INT64_MAX / 20; zeros--) { /* A difference must fit too. */
        size *= 10;
    }
    if (zeros == 0) {
        gridfit_sequence_add(&seen->run, number.negative ? -size : size);
    }
    seen->zeros += size == 0;
    seen->ones += size == GRIDFIT_ONE;
    seen->largest = gridfit_max64(seen->largest, zeros < 0 ? 0 : size);

    gridfit_span fraction = field;
    int64_t whole = gridfit_span_take_count(&fraction);
    if (gridfit_span_empty(fraction)) {
        seen->wholes++;
        seen->codes += *field.begin == '0' && gridfit_span_length(field) > 3;
    }
    seen->near_years += whole >= GRIDFIT_FIRST_YEAR - GRIDFIT_YEAR_REACH &&
                        whole <= GRIDFIT_LAST_YEAR + GRIDFIT_YEAR_REACH;
    seen->years += whole >= GRIDFIT_FIRST_YEAR && whole <= GRIDFIT_LAST_YEAR &&
                   gridfit_whole_number(field, &whole);
}

static void gridfit_contents_add(gridfit_contents *seen, gridfit_span field) {
    const gridfit_field_kind kind = gridfit_field_kind_of(field);
    const bool dash = kind == GRIDFIT_FIELD_WORD && gridfit_span_which(field, "- ? . .. n.d. ");
    if (seen->length++ == 0) {
        seen->first = field;
        seen->labelled = kind == GRIDFIT_FIELD_WORD && !dash;
    }
    seen->width = kind == GRIDFIT_FIELD_EMPTY ? seen->width : seen->length;
    seen->words += kind == GRIDFIT_FIELD_WORD;
    seen->dashes += dash;
    seen->missing += kind == GRIDFIT_FIELD_MISSING;
    seen->empty += kind == GRIDFIT_FIELD_EMPTY;
    seen->numbers += kind == GRIDFIT_FIELD_NUMBER;
    if (kind == GRIDFIT_FIELD_NUMBER) {
        gridfit_contents_add_number(seen, field);
    }
    const gridfit_sequence *run = &seen->run;
    seen->even = run->count == seen->width && !run->uneven && (run->step || run->count == 1);
    seen->index = seen->even && seen->wholes == seen->width && run->start <= GRIDFIT_ONE &&
                  (run->count == 1 || run->step == GRIDFIT_ONE);
}

gridfit_contents gridfit_row_contents(gridfit_span row, char separator, int64_t from_col) {
    gridfit_fields fields = gridfit_fields_of(row, separator, from_col);
    gridfit_contents seen;
    GRIDFIT_ZERO(seen);
    seen.first = gridfit_span_at(fields.rest.begin);
    for (gridfit_span field; gridfit_field_next(&fields, &field);) {
        gridfit_contents_add(&seen, field);
    }
    return seen;
}

gridfit_contents gridfit_column_contents(const gridfit_rows *table, int64_t col) {
    gridfit_contents seen;
    GRIDFIT_ZERO(seen);
    for (int64_t row = 0; row < table->count; row++) {
        gridfit_contents_add(&seen, gridfit_rows_field(table, row, col));
    }
    return seen;
}

bool gridfit_header_has_index(const gridfit_contents *header, const gridfit_rows *body) {
    const gridfit_contents top = gridfit_row_contents(*body->rows, body->separator, 0);
    if (gridfit_span_empty(header->first) && header->width >= top.width &&
        header->width <= top.length) {
        return !gridfit_column_contents(body, 0).empty;
    }
    return header->width == top.width - 1 && header->width > 1 && body->count > 1 &&
           gridfit_column_contents(body, 0).index;
}

gridfit_span gridfit_label_stem(gridfit_span label) {
    const char *end = label.begin;
    while (end < label.end && *end != '(' && *end != '[') {
        end++;
    }
    return gridfit_span_strip(gridfit_span_of(label.begin, end), ":");
}
