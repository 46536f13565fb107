/* Reads a cut list, which is a table with a rectangle in each row.
 *
 * The header gives each column its key, and each row then becomes a record. A row of totals is
 * checked against the sums so far, and dropped. No other line that could be a piece is dropped. */
#include "read/pieces/block.h"

/* No list has more lines of titles above its header. */
#define GRIDFIT_CUT_TITLES 8

typedef struct gridfit_cut_list {
    gridfit_input *input;
    char separator;
    int64_t width;        /* that of the header */
    int64_t index;        /* 1 if each row starts with a name that has no header, as R writes it */
    gridfit_span *labels; /* those of the columns */
    gridfit_key *keys;
    int64_t unit_column;        /* the one that is called `unit`, or -1 */
    uint32_t unit;              /* that of the sides, once one is named */
    int64_t copies, rows, cols; /* their sums so far */
} gridfit_cut_list;

/* The rule under a header in Markdown counts too. */
static bool gridfit_cut_row_is_empty(const gridfit_line *line) {
    return gridfit_span_made_of(line->text, "\t;,| \"-:");
}

/* Whether a line names two sides. Unless a row of numbers follows, other words between spaces make
 * it a sentence, and `w,h` could be a row of a picture in letters. */
static bool gridfit_is_cut_header(const gridfit_line *line) {
    const char separator = gridfit_separator_among(gridfit_separators_in(line->text));
    gridfit_fields labels = gridfit_fields_of(line->text, separator, 0);
    uint32_t keys = 0;
    for (gridfit_span label; gridfit_field_next(&labels, &label);) {
        keys |= 1U << gridfit_label_key(label);
    }
    if (gridfit_popcount(keys & GRIDFIT_SIDES) < 2) {
        return false;
    }
    const gridfit_contents own = gridfit_row_contents(line->text, separator, 0);
    const gridfit_contents under = gridfit_row_contents(line[1].text, separator, 0);
    const bool sentence = separator == ' ' && keys >> GRIDFIT_KEY_OTHER & 1;
    return !own.numbers && ((under.numbers >= 2 && under.width >= own.width) ||
                            (!sentence && gridfit_span_wording(line->text) > GRIDFIT_LETTERS));
}

gridfit_line *gridfit_cut_list_header(const gridfit_input *input) {
    int titles = 0;
    for (gridfit_line *line = input->lines; line < input->end; line++) {
        if (line->role != GRIDFIT_ROW || gridfit_cut_row_is_empty(line)) {
            continue;
        }
        if (titles++ > GRIDFIT_CUT_TITLES || !gridfit_span_wording(line->text) ||
            gridfit_is_among(*gridfit_span_trim(line->text).begin, "[{")) {
            break;
        }
        if (gridfit_is_cut_header(line)) {
            return line;
        }
    }
    return NULL;
}

/* Notes the unit that a word may be, and fails at `place` if it is a second one. */
static gridfit_status gridfit_cut_list_unit(gridfit_cut_list *list, gridfit_span word,
                                            gridfit_span place) {
    const uint32_t unit = gridfit_span_which(word, "mm cm m in ft px ");
    if (unit && list->unit && unit != list->unit) {
        return GRIDFIT_REFUSE(list->input, place, "mixes units: give all sides in one");
    }
    list->unit = unit ? unit : list->unit;
    return GRIDFIT_OK;
}

static gridfit_status gridfit_cut_list_open(gridfit_cut_list *list, gridfit_line *header) {
    gridfit_input *input = list->input;
    list->separator = gridfit_separator_among(gridfit_separators_in(header->text));
    list->width = gridfit_row_contents(header->text, list->separator, 0).width;
    list->labels = GRIDFIT_TAKE(&input->text.arena, gridfit_span, list->width);
    list->keys = GRIDFIT_TAKE(&input->text.arena, gridfit_key, list->width);
    if (!list->labels || !list->keys) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_fields fields = gridfit_fields_of(header->text, list->separator, 0);
    bool sides = false;
    for (int64_t i = 0; i < list->width && gridfit_field_next(&fields, &list->labels[i]); i++) {
        /* Before the sides such a column numbers the rows, but after them it may count. */
        const bool number = sides && gridfit_span_which(list->labels[i], "no no. nr nr. # ");
        list->keys[i] = number ? GRIDFIT_MAYBE_COPIES : gridfit_column_key(list->labels[i]);
        gridfit_span rest = gridfit_span_strip(list->labels[i], ")].");
        gridfit_span last = rest;
        while (!gridfit_span_empty(rest)) {
            last = gridfit_span_take_word(&rest);
        }
        if (gridfit_span_which(list->labels[i], "unit units ")) {
            list->unit_column = i;
        }
        if (GRIDFIT_SIDES >> list->keys[i] & 1) {
            sides = true;
            GRIDFIT_TRY(gridfit_cut_list_unit(list, last, list->labels[i]));
        }
    }
    gridfit_span first = gridfit_span_trim(gridfit_next_content(input, header + 1)->text);
    if (gridfit_row_contents(first, list->separator, 0).width == list->width + 1 &&
        (gridfit_span_skip(&first, "\"") || list->separator == ' ')) {
        const int64_t number = gridfit_span_take_count(&first);
        list->index = number == 0 || number == 1;
    }
    return GRIDFIT_OK;
}

/* Finds whether a row is a total. One with such a `label` must lack a side, or sum the sides or the
 * copies. One with no name must sum all that it has, and one with another name must not. */
static gridfit_status gridfit_cut_list_total(const gridfit_cut_list *list, gridfit_span label,
                                             const gridfit_piece_record *record, bool *total) {
    const bool labelled = gridfit_span_mentions(label, GRIDFIT_TOTAL_NAMES);
    const bool unnamed = record->given >> GRIDFIT_KEY_NAME & 1 &&
                         gridfit_span_empty(record->texts[GRIDFIT_KEY_NAME]);
    int64_t value = 0;
    const bool counted =
        gridfit_whole_number(record->texts[GRIDFIT_KEY_COPIES], &value) && value == list->copies;
    int sides = 0;
    int sums = 0;
    for (int key = GRIDFIT_KEY_WIDTH; (labelled || counted) && key <= GRIDFIT_KEY_LENGTH; key++) {
        if (gridfit_whole_number(record->texts[key], &value)) {
            sides++;
            sums += value == list->rows || value == list->cols;
        }
    }
    if (!labelled && !unnamed && counted && sums == 2 && list->input->blocks > 1) {
        return GRIDFIT_REFUSE(list->input, label,
                              "is the sum of the rows above it: call it Total, or move a piece up");
    }
    if (labelled && sides >= 2 && sums != 2 && !counted) {
        return GRIDFIT_REFUSE(
            list->input, label,
            "is not the total of the rows above it: remove it, or rename a piece");
    }
    *total = labelled || (unnamed && counted && sums == sides);
    return GRIDFIT_OK;
}

static gridfit_status gridfit_cut_list_row(gridfit_cut_list *list, gridfit_line *line) {
    gridfit_input *input = list->input;
    gridfit_fields fields = gridfit_fields_of(line->text, list->separator, list->index);
    gridfit_span label = gridfit_span_at(line->text.end); /* the first field that is not empty */
    gridfit_piece_record record;
    GRIDFIT_ZERO(record);
    int64_t width = 0;
    for (int64_t i = 0;; i++) {
        gridfit_span field = gridfit_span_at(line->text.end);
        if (!gridfit_field_next(&fields, &field) && i >= list->width) {
            break;
        }
        if (gridfit_span_which(field, width ? "stock container " : "stock container sheet bin ")) {
            return GRIDFIT_REFUSE(input, field,
                                  "could be the board or a piece: remove or rename it");
        }
        label = width == 0 ? field : label;
        width = gridfit_span_empty(field) ? width : i + 1;
        if (i < list->width) {
            gridfit_record_add(&record, list->keys[i], list->labels[i], field);
        }
        if (i == list->unit_column) {
            GRIDFIT_TRY(gridfit_cut_list_unit(list, field, field));
        }
    }
    bool total = false;
    GRIDFIT_TRY(gridfit_cut_list_total(list, label, &record, &total));
    if (total) {
        return GRIDFIT_OK;
    }
    gridfit_block block = gridfit_block_at(input, line);
    if (width > list->width || (width < list->width && list->index)) {
        return GRIDFIT_REFUSE(input, line->text,
                              "has %s fields than the header: put a name that holds the separator "
                              "in quotes",
                              width > list->width ? "more" : "fewer");
    }
    block.heading.escape = '"';
    GRIDFIT_TRY(gridfit_record_read(input, &record, &block));
    GRIDFIT_TRY(gridfit_block_add(input, &block));
    list->copies += block.heading.least;
    list->rows += block.size.rows;
    list->cols += block.size.cols;
    return GRIDFIT_OK;
}

/* Whether a title or a remark has the fields of a row, or a drawing after a name. */
static bool gridfit_could_be_cut(const gridfit_cut_list *list, const gridfit_line *line) {
    const gridfit_span text = gridfit_line_whole(line);
    const gridfit_contents row = gridfit_row_contents(text, list->separator, 0);
    return (row.numbers >= 2 && row.width == list->width + list->index) ||
           (line->role == GRIDFIT_ROW && gridfit_span_has(text, ':') &&
            gridfit_span_has(text, '#'));
}

gridfit_status gridfit_cut_list_read(gridfit_input *input) {
    gridfit_cut_list list = {input, 0, 0, 0, NULL, NULL, -1, 0, 0, 0, 0};
    GRIDFIT_TRY(gridfit_lines_cut(input, true));
    gridfit_line *header = gridfit_cut_list_header(input);
    if (!header) {
        return GRIDFIT_REFUSE(input, input->lines->text, "or a line under it leaves a quote open");
    }
    GRIDFIT_TRY(gridfit_cut_list_open(&list, header));
    for (gridfit_line *line = input->lines; line < input->end; line++) {
        if (line == header || line->role == GRIDFIT_COMMENT || gridfit_cut_row_is_empty(line)) {
            continue;
        }
        if (line > header && line->role == GRIDFIT_ROW) {
            GRIDFIT_TRY(gridfit_cut_list_row(&list, line));
        } else if (gridfit_could_be_cut(&list, line)) {
            return GRIDFIT_REFUSE(input, line->text,
                                  "could be a piece: put it under the header, with its name in "
                                  "quotes, or start it with //");
        }
    }
    if (input->blocks == 0) {
        return GRIDFIT_FAIL_AS(GRIDFIT_ERROR_EMPTY, input, header->text, "has no rows under it");
    }
    return GRIDFIT_OK;
}
