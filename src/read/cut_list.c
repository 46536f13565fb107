#include "read/cut_list.h"

#include "read/fields.h"
#include "read/number.h"

/* No list has more lines of titles above its header. */
#define GRIDFIT_CUT_TITLES 8

/* Its columns: those of gridfit_key, and these. */
enum { GRIDFIT_CUT_WIDTH = GRIDFIT_KEYS, GRIDFIT_CUT_HEIGHT, GRIDFIT_CUT_COLUMNS };

typedef struct gridfit_cut_list {
    gridfit_input *input;
    char separator;
    int64_t width;                        /* of the header */
    int64_t columns[GRIDFIT_CUT_COLUMNS]; /* where each stands, from 1; 0 if it is missing */
    gridfit_span other, twice; /* the first label that is unknown, and that is repeated */
} gridfit_cut_list;

/* A label may have a unit after it, as `Width (mm)` has. */
static uint32_t gridfit_cut_column(gridfit_span label) {
    const char *unit = gridfit_span_find(label, '(');
    label = gridfit_span_trim(gridfit_span_of(label.begin, unit ? unit : label.end));
    const uint32_t side = gridfit_span_which(label, "width height ");
    return side ? GRIDFIT_CUT_WIDTH + side - 1 : (uint32_t)gridfit_key_of(label);
}

static bool gridfit_cut_list_header(gridfit_cut_list *list, gridfit_input *input,
                                    gridfit_span line) {
    GRIDFIT_ZERO(*list);
    list->input = input;
    list->separator = gridfit_separator_among(gridfit_separators_in(line));
    gridfit_fields fields = gridfit_fields_of(line, list->separator);
    bool labels = true;
    gridfit_number number;
    for (gridfit_span label; gridfit_field_next(&fields, &label);) {
        const uint32_t column = gridfit_cut_column(label);
        list->other =
            column || list->other.begin || gridfit_span_empty(label) ? list->other : label;
        list->twice = column && list->columns[column] ? label : list->twice;
        list->columns[column] = ++list->width;
        labels &= gridfit_cell_read(label, &number) != GRIDFIT_CELL_NUMBER;
    }
    /* Between spaces, other words make it a sentence. */
    return list->columns[GRIDFIT_CUT_WIDTH] && list->columns[GRIDFIT_CUT_HEIGHT] && labels &&
           !(list->separator == ' ' && list->other.begin);
}

static bool gridfit_cut_row_is_empty(gridfit_span row) {
    while (row.begin < row.end &&
           gridfit_is_among(*row.begin, "\t;,| \"-:")) { /* or a Markdown rule */
        row.begin++;
    }
    return gridfit_span_empty(row);
}

/* The header, or NULL. */
static gridfit_line *gridfit_cut_list_find(const gridfit_lines *lines, gridfit_cut_list *list) {
    int titles = 0;
    for (gridfit_line *line = lines->at; line < lines->end && titles <= GRIDFIT_CUT_TITLES;
         line++) {
        if (line->role != GRIDFIT_ROW || gridfit_cut_row_is_empty(line->text)) {
            continue;
        }
        if (gridfit_is_among(*gridfit_span_trim(line->text).begin, "[{") ||
            gridfit_span_wording(line->text) < GRIDFIT_CAPITALS) {
            break;
        }
        if (gridfit_cut_list_header(list, lines->input, line->text)) {
            return line;
        }
        titles++;
    }
    return NULL;
}

bool gridfit_cut_list_detect(const gridfit_lines *lines) {
    gridfit_cut_list list;
    return !lines->input->options.coords && gridfit_cut_list_find(lines, &list);
}

/* A gridfit_doubt. */
static const char *gridfit_cut_list_doubt(const void *context, const gridfit_line *line) {
    const gridfit_cut_list *list = (const gridfit_cut_list *)context;
    if (line->role == GRIDFIT_SUMS) {
        return "could be a piece: if it is one, rename it";
    }
    gridfit_fields fields = gridfit_fields_of(gridfit_line_whole(line), list->separator);
    int64_t numbers = 0;
    int64_t value = 0;
    for (gridfit_span field; line->role != GRIDFIT_ROW && gridfit_field_next(&fields, &field);) {
        numbers += gridfit_whole_number(field, &value);
    }
    const bool piece = line->role == GRIDFIT_TITLE && gridfit_span_has(line->text, ':') &&
                       (gridfit_span_has(line->text, '#') || gridfit_span_has(line->text, '/') ||
                        gridfit_is_digit(line->text.end[-1]));
    return numbers >= 2 || piece
               ? "could be a piece: put it under the header, with any name in quotes"
               : NULL;
}

static gridfit_status gridfit_cut_side(const gridfit_cut_list *list, gridfit_span field,
                                       int64_t *side) {
    return gridfit_whole_number(field, side) && *side > 0
               ? GRIDFIT_OK
               : GRIDFIT_FAIL(&list->input->text, field.begin,
                              "a width or height is a whole number of cells from 1 up, not `%.*s`",
                              GRIDFIT_QUOTE(field));
}

static gridfit_status gridfit_cut_list_row(const gridfit_cut_list *list, gridfit_span row,
                                           gridfit_block *block) {
    if (gridfit_fields_width(gridfit_fields_of(row, list->separator)) > list->width) {
        return GRIDFIT_FAIL(&list->input->text, row.begin,
                            "this row has more fields than the header: put a name that holds the "
                            "separator in quotes");
    }
    for (uint32_t column = GRIDFIT_KEY_NAME; column < GRIDFIT_CUT_COLUMNS; column++) {
        if (!list->columns[column]) {
            continue;
        }
        const gridfit_span field = gridfit_fields_first(
            gridfit_fields_after(row, list->separator, list->columns[column] - 1));
        GRIDFIT_TRY(
            column < GRIDFIT_KEYS
                ? gridfit_heading_set(list->input, (gridfit_key)column, field, &block->heading)
                : gridfit_cut_side(list, field,
                                   column == GRIDFIT_CUT_WIDTH ? &block->size.cols
                                                               : &block->size.rows));
    }
    block->heading.escape = '"';
    return GRIDFIT_OK;
}

/* Totals have the form of a piece, but for the first field that they fill. */
static bool gridfit_cut_row_is_totals(const gridfit_cut_list *list, gridfit_span row) {
    gridfit_fields fields = gridfit_fields_of(row, list->separator);
    for (gridfit_span field; gridfit_field_next(&fields, &field);) {
        if (!gridfit_span_empty(field)) {
            return gridfit_span_which(field, "total totals total: subtotal sum ") != 0;
        }
    }
    return false;
}

static gridfit_role gridfit_cut_list_role(const gridfit_cut_list *list, const gridfit_line *header,
                                          const gridfit_line *line) {
    if (line <= header) {
        return line < header ? GRIDFIT_TITLE : GRIDFIT_LABELS;
    }
    if (gridfit_cut_row_is_empty(line->text)) {
        return GRIDFIT_BLANK;
    }
    return gridfit_cut_row_is_totals(list, line->text) ? GRIDFIT_SUMS : GRIDFIT_ROW;
}

gridfit_status gridfit_cut_list_read(gridfit_lines *lines, gridfit_block_visitor visit,
                                     void *user) {
    gridfit_input *input = lines->input;
    gridfit_cut_list list;
    gridfit_line *header = gridfit_cut_list_find(lines, &list);
    if (!header || list.twice.begin) {
        return GRIDFIT_FAIL(&input->text, header ? list.twice.begin : input->text.all.begin,
                            "expected a header that names each column once");
    }
    if (list.other.begin) {
        gridfit_notice(input, list.other.begin,
                       "`%.*s` is passed over, as is any column but name, width, height, count, "
                       "value and orient",
                       GRIDFIT_QUOTE(list.other));
    }
    for (gridfit_line *line = lines->at; line < lines->end; line++) {
        if (line->role == GRIDFIT_ROW) {
            line->role = gridfit_cut_list_role(&list, header, line);
        }
    }
    gridfit_lines_account(lines, lines->end, gridfit_cut_list_doubt, &list);
    gridfit_status status = GRIDFIT_ERROR_EMPTY;
    for (gridfit_line *line = header; line < lines->end; line++) {
        if (line->role == GRIDFIT_ROW) {
            gridfit_block block = gridfit_block_at(lines, line);
            GRIDFIT_TRY(gridfit_cut_list_row(&list, line->text, &block));
            GRIDFIT_TRY(visit(user, &block));
            status = GRIDFIT_OK;
        }
    }
    if (status != GRIDFIT_OK) {
        gridfit_text_report(&input->text, header->text.begin, "this cut list has no rows");
    }
    return status;
}
