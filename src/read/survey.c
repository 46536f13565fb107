#include "read/survey.h"

#include <inttypes.h>

#include "read/brackets.h"
#include "read/edges.h"

/* Separators by precedence. Bit i of a set of them stands for the i-th. */
static const char gridfit_separators[] = "\t;,| ";
#define GRIDFIT_COMMA_BIT (1U << 2)
#define GRIDFIT_SPACE_BIT (1U << 4)

/* The top of a table shows its separator and its width, and spares a pass over a large one. */
#define GRIDFIT_SEPARATOR_SAMPLE_BYTES 65536
#define GRIDFIT_WIDTH_SAMPLE_ROWS 64

/* Each costs a pass, so the bound keeps the time linear. More than this need --skip-cols. */
#define GRIDFIT_MOST_LABEL_COLUMNS 16

/* The separators that a row has outside its quotes; none if it has no digit. */
static uint32_t gridfit_row_separators(gridfit_span row, bool *letters) {
    uint32_t seen = 0;
    bool quoted = false;
    bool digits = false;
    row = gridfit_span_trim(row);
    for (const char *at = row.begin; at < row.end; at++) {
        if (gridfit_is_digit(*at)) {
            digits = true;
            continue;
        }
        quoted ^= *at == '"';
        *letters |= gridfit_is_letter((unsigned char)*at) && (*at | 0x20) != 'e';
        for (uint32_t i = 0; !quoted && gridfit_separators[i]; i++) {
            seen |= (uint32_t)(*at == gridfit_separators[i]) << i;
        }
    }
    return digits ? seen : 0;
}

/* Titles and labels have commas and spaces of their own, so rows of bare numbers decide. */
static char gridfit_weight_table_separator(gridfit_row_list rows) {
    for (gridfit_span rest = rows.rest; !gridfit_span_empty(rest);) {
        gridfit_span line = gridfit_line_take(&rest);
        gridfit_span_skip(&line, "\"");
        if (gridfit_span_skip(&line, "sep=") && !gridfit_span_empty(line)) {
            return *line.begin;
        }
        if (!gridfit_span_empty(line) && !gridfit_line_is_comment(line)) {
            break;
        }
    }
    uint32_t bare = 0;
    uint32_t last = 0;
    gridfit_span row;
    for (int64_t seen = 0;
         seen < GRIDFIT_SEPARATOR_SAMPLE_BYTES && gridfit_row_next(&rows, &row);) {
        bool letters = false;
        const uint32_t own = gridfit_row_separators(row, &letters);
        bare |= letters ? 0 : own;
        last = own || (!letters && !gridfit_span_empty(gridfit_span_bare(row))) ? own : last;
        seen += bare ? row.end - row.begin : 0;
    }
    if (rows.notation == GRIDFIT_ROWS_LISTS) {
        return (bare | last) & GRIDFIT_COMMA_BIT ? ',' : ' ';
    }
    return gridfit_separators[gridfit_lowest_bit(bare | last | GRIDFIT_SPACE_BIT)];
}

/* What one row holds. */
typedef struct gridfit_row_census {
    gridfit_span first;
    int64_t width; /* up to its last cell that is not empty */
    bool number, missing, later_word;
} gridfit_row_census;

static gridfit_row_census gridfit_row_census_of(gridfit_fields fields) {
    gridfit_row_census seen;
    GRIDFIT_ZERO(seen);
    seen.first = gridfit_span_of(fields.rest.begin, fields.rest.begin);
    gridfit_span cell;
    gridfit_number number;
    for (int64_t col = 0; gridfit_field_next(&fields, &cell); col++) {
        const gridfit_cell_kind kind = gridfit_cell_read(cell, &number);
        seen.first = col == 0 ? cell : seen.first;
        seen.number |= kind == GRIDFIT_CELL_NUMBER;
        seen.missing |= kind == GRIDFIT_CELL_MISSING;
        seen.later_word |= kind == GRIDFIT_CELL_WORD && col > 0;
        seen.width = kind == GRIDFIT_CELL_EMPTY ? seen.width : col + 1;
    }
    return seen;
}

/* What the first column of numbers holds. */
typedef struct gridfit_column_census {
    const char *top;
    int64_t rows;
    bool number, word, missing, empty;
    bool total; /* its last cell says so */
    gridfit_series series;
} gridfit_column_census;

static gridfit_column_census gridfit_weight_table_column(const gridfit_weight_table *table,
                                                         gridfit_row_list rows) {
    gridfit_column_census seen;
    GRIDFIT_ZERO(seen);
    gridfit_number number;
    for (gridfit_fields fields; gridfit_weight_table_next(table, &rows, &fields); seen.rows++) {
        gridfit_span cell = gridfit_span_of(fields.rest.begin, fields.rest.begin);
        gridfit_field_next(&fields, &cell);
        const gridfit_cell_kind kind = gridfit_cell_read(cell, &number);
        seen.top = seen.top ? seen.top : cell.begin;
        seen.number |= kind == GRIDFIT_CELL_NUMBER;
        seen.word |= kind == GRIDFIT_CELL_WORD;
        seen.missing |= kind == GRIDFIT_CELL_MISSING;
        seen.empty |= kind == GRIDFIT_CELL_EMPTY;
        seen.total = gridfit_span_skip(&cell, "total") || gridfit_span_is(cell, "sum");
        gridfit_series_add(&seen.series, cell);
    }
    return seen;
}

/* Moves the body past the rows that have no number. `header` gets the last of them. */
static gridfit_status gridfit_weight_table_skip_headers(gridfit_weight_table *table,
                                                        gridfit_row_census *header) {
    gridfit_fields fields;
    for (gridfit_row_list after = table->body; gridfit_weight_table_next(table, &after, &fields);) {
        const gridfit_row_census row = gridfit_row_census_of(fields);
        if (row.number || (row.missing && !row.later_word)) {
            return GRIDFIT_OK;
        }
        *header = row;
        table->body = after;
    }
    const gridfit_text *text = &table->input->text;
    return header->width > 0
               ? GRIDFIT_FAIL(text, header->first.begin, "expected numbers, but found `%.*s`",
                              GRIDFIT_QUOTE(header->first))
               : GRIDFIT_FAIL(text, table->body.rest.begin, "there is no table of numbers here");
}

/* Settles which of the first row and the first columns are labels. */
static void gridfit_weight_table_skip_labels(gridfit_weight_table *table,
                                             const gridfit_row_census *header) {
    const gridfit_input *input = table->input;
    gridfit_row_list below = table->body;
    gridfit_fields fields;
    if (input->options.skip_cols > 0 || !gridfit_weight_table_next(table, &below, &fields)) {
        return;
    }
    const gridfit_row_census top = gridfit_row_census_of(fields);
    gridfit_column_census column = gridfit_weight_table_column(table, below);
    if (header->width == 0 && input->options.skip_rows == 0 && gridfit_span_empty(top.first) &&
        table->body.notation == GRIDFIT_ROWS_LINES && column.rows > 0 && !column.empty) {
        GRIDFIT_NOTICE(input, top.first.begin,
                       "the corner is empty, so the first row and column are labels; write NA "
                       "there if it is a missing weight");
        table->body = below;
        table->labels++;
    } else if (header->width > 0) {
        column = gridfit_weight_table_column(table, table->body);
        const bool corner = gridfit_span_empty(header->first) && header->width == top.width;
        const bool numbered = header->width == top.width - 1 &&
                              gridfit_series_counts_up(&column.series) &&
                              column.series.first <= 1 && header->width > 1;
        if (numbered) {
            GRIDFIT_NOTICE(input, column.top,
                           "the first column has no header and numbers the "
                           "rows, so it is labels");
        }
        table->labels += (corner && !column.empty) || numbered;
    }
    for (int64_t most = table->labels + GRIDFIT_MOST_LABEL_COLUMNS; table->labels < most;
         table->labels++) {
        column = gridfit_weight_table_column(table, table->body);
        if (column.number || (column.missing && !column.word)) {
            break;
        }
        if (column.total) {
            GRIDFIT_NOTICE(input, column.top,
                           "the last row is labelled as a total, but is read as weights");
        }
    }
}

/* The first cell that allows only a point, the first that allows only a comma, and the first whose
 * value depends on each. */
typedef struct gridfit_mark_census {
    gridfit_span only[2], depends[2];
} gridfit_mark_census;

static gridfit_status gridfit_weight_table_cell(const gridfit_weight_table *table,
                                                gridfit_span cell, gridfit_mark_census *marks) {
    gridfit_number number;
    const gridfit_cell_kind kind = gridfit_cell_read(cell, &number);
    if (kind == GRIDFIT_CELL_WORD) {
        const char *hint =
            gridfit_span_has(cell, '(') ? "write a negative one with a minus sign"
            : gridfit_span_has(cell, '%')
                ? "leave out the unit"
                : "write NA for a missing weight, or drop labels with --skip-rows or --skip-cols";
        return GRIDFIT_FAIL(&table->input->text, cell.begin, "`%.*s` is not a finite number: %s",
                            GRIDFIT_QUOTE(cell), hint);
    }
    if (kind == GRIDFIT_CELL_NUMBER &&
        (number.marks != (GRIDFIT_MARK_POINT | GRIDFIT_MARK_COMMA) || number.lone_mark)) {
        gridfit_span *first = number.lone_mark ? &marks->depends[number.lone_mark == ',']
                                               : &marks->only[number.marks == GRIDFIT_MARK_COMMA];
        *first = first->begin ? *first : cell;
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_weight_table_mark(gridfit_weight_table *table,
                                                const gridfit_mark_census *marks) {
    const gridfit_text *text = &table->input->text;
    const uint32_t asked = table->input->options.decimal;
    const bool semicolons = table->separator == ';';
    gridfit_span comma = marks->only[1];
    comma = !comma.begin && semicolons && !asked ? marks->depends[1] : comma;
    const gridfit_span point = marks->only[0];
    const gridfit_span odd = asked == GRIDFIT_DECIMAL_POINT ? comma : point;
    if (asked && odd.begin) {
        return GRIDFIT_FAIL(text, odd.begin, "`%.*s` does not have the decimal mark of --decimal",
                            GRIDFIT_QUOTE(odd));
    }
    if (point.begin && comma.begin) {
        return GRIDFIT_FAIL(text, point.begin > comma.begin ? point.begin : comma.begin,
                            "`%.*s` needs a decimal point, but `%.*s` a decimal comma",
                            GRIDFIT_QUOTE(point), GRIDFIT_QUOTE(comma));
    }
    const gridfit_span doubt = marks->depends[!semicolons];
    if (!asked && !point.begin && !comma.begin && doubt.begin) {
        return GRIDFIT_FAIL(text, doubt.begin,
                            "the mark in `%.*s` could set off decimals or thousands: name the "
                            "decimal mark with --decimal point or --decimal comma",
                            GRIDFIT_QUOTE(doubt));
    }
    table->mark = asked == GRIDFIT_DECIMAL_COMMA || comma.begin ? ',' : '.';
    return GRIDFIT_OK;
}

static gridfit_status gridfit_weight_table_measure(gridfit_weight_table *table) {
    gridfit_mark_census marks;
    GRIDFIT_ZERO(marks);
    int64_t shortest = INT64_MAX;
    const char *short_end = NULL;
    gridfit_fields fields;
    for (gridfit_row_list rows = table->body; gridfit_weight_table_next(table, &rows, &fields);) {
        int64_t count = 0;
        for (gridfit_span cell; gridfit_field_next(&fields, &cell); count++) {
            GRIDFIT_TRY(gridfit_weight_table_cell(table, cell, &marks));
            table->cols =
                gridfit_span_empty(cell) ? table->cols : gridfit_max64(table->cols, count + 1);
        }
        short_end = count < shortest ? fields.rest.end : short_end;
        shortest = gridfit_min64(shortest, count);
        table->rows++;
    }
    const gridfit_input *input = table->input;
    if (table->cols == 0) {
        return GRIDFIT_FAIL(&input->text, table->body.rest.begin, "this table has no numbers");
    }
    if (shortest < table->cols) {
        return GRIDFIT_FAIL(&input->text, short_end,
                            "this row has %" PRId64 " of the table's %" PRId64 " columns: write NA "
                            "for a missing weight, or drop a heading with --skip-rows",
                            shortest, table->cols);
    }
    GRIDFIT_TRY(gridfit_input_check_size(input, table->body.rest.begin, table->rows, table->cols));
    return gridfit_weight_table_mark(table, &marks);
}

/* Whether a line that could be either is the size of the table rather than a row. Contest input
 * has size lines and spaces; a spreadsheet writes neither. */
static bool gridfit_weight_table_doubt_size(const gridfit_input *input, gridfit_span line) {
    const size_t length = gridfit_span_length(line);
    const bool size = !memchr(line.begin, ',', length) && !memchr(line.begin, ';', length) &&
                      !memchr(line.begin, '\t', length);
    GRIDFIT_NOTICE(input, line.begin, "`%.*s` is read as %s; if it is %s, use --size-line %s",
                   GRIDFIT_QUOTE(line), size ? "the size of the table" : "a row",
                   size ? "a row" : "the size of the table", size ? "no" : "yes");
    return size;
}

/* Moves the body past its first row, if that is the size of the rest. */
static gridfit_status gridfit_weight_table_skip_size(gridfit_weight_table *table, bool *sized) {
    const gridfit_input *input = table->input;
    const bool asked = input->options.size_line == GRIDFIT_SIZE_LINE_YES;
    gridfit_row_list below = table->body;
    gridfit_span line = below.rest;
    int64_t rows = 0;
    int64_t cols = 0;
    if (input->options.size_line == GRIDFIT_SIZE_LINE_NO || below.notation != GRIDFIT_ROWS_LINES) {
        return GRIDFIT_OK;
    }
    if (!gridfit_weight_table_row(table, &below, &line) ||
        !gridfit_line_is_size(line, &rows, &cols)) {
        return GRIDFIT_OK;
    }
    int64_t real_rows = 0;
    int64_t real_cols = 0;
    gridfit_fields fields;
    for (gridfit_row_list rest = below; gridfit_weight_table_next(table, &rest, &fields);
         real_rows++) {
        real_cols = real_rows > GRIDFIT_WIDTH_SAMPLE_ROWS
                        ? real_cols
                        : gridfit_max64(real_cols, gridfit_row_census_of(fields).width);
    }
    if (rows == real_rows && cols == real_cols) {
        *sized = cols != 2 || asked || gridfit_weight_table_doubt_size(input, line);
        table->body = *sized ? below : table->body;
    } else if (asked || (real_cols > 2 && gridfit_is_digit(line.end[-1]))) {
        return GRIDFIT_FAIL(&input->text, line.begin,
                            "`%.*s` is neither a full row nor the size of the table under it, "
                            "which is %" PRId64 "x%" PRId64,
                            GRIDFIT_QUOTE(line), real_rows, real_cols);
    }
    return GRIDFIT_OK;
}

/* Where a matrix in brackets starts in this line; else NULL. */
static const char *gridfit_weight_table_matrix(gridfit_span line) {
    gridfit_span name;
    if (!gridfit_brackets_start(line)) {
        return gridfit_brackets_in_code(line, &name);
    }
    const bool title = gridfit_span_has(line, ']') && gridfit_line_has_letter(line) &&
                       !gridfit_span_has(line, ','); /* such as [draft] */
    return title || *gridfit_span_trim(line).begin == '(' ? NULL : line.begin;
}

/* The rows of the text, or of the one matrix in brackets that it holds. */
static gridfit_status gridfit_weight_table_source(gridfit_weight_table *table) {
    const gridfit_text *text = &table->input->text;
    gridfit_span rest = text->all;
    for (uint32_t i = 0; i < table->input->options.skip_rows && !gridfit_span_empty(rest); i++) {
        gridfit_line_take(&rest);
    }
    table->body = gridfit_row_list_of(rest, GRIDFIT_ROWS_LINES);
    gridfit_span row = rest;
    table->separator = ' ';
    gridfit_row_list lines = table->body;
    const char *start =
        gridfit_weight_table_row(table, &lines, &row) ? gridfit_weight_table_matrix(row) : NULL;
    if (!start) {
        return GRIDFIT_OK;
    }
    gridfit_matrix matrix;
    int64_t depth = 0;
    rest.begin = start;
    GRIDFIT_TRY(gridfit_brackets_next(text, &rest, &depth, &matrix));
    table->body = matrix.rows;
    lines = gridfit_row_list_of(rest, GRIDFIT_ROWS_LINES);
    return gridfit_weight_table_row(table, &lines, &row)
               ? GRIDFIT_FAIL(text, row.begin, "expected one matrix and no more")
               : GRIDFIT_OK;
}

gridfit_status gridfit_weight_table_survey(gridfit_weight_table *table,
                                           const gridfit_input *input) {
    gridfit_row_census header;
    GRIDFIT_ZERO(header);
    GRIDFIT_ZERO(*table);
    table->input = input;
    table->labels = input->options.skip_cols;
    GRIDFIT_TRY(gridfit_input_require_text(input));
    GRIDFIT_TRY(gridfit_weight_table_source(table));
    table->separator = gridfit_weight_table_separator(table->body);
    const gridfit_row_list whole = table->body;
    bool sized = false;
    GRIDFIT_TRY(gridfit_weight_table_skip_size(table, &sized));
    if (!sized) {
        GRIDFIT_TRY(gridfit_weight_table_skip_headers(table, &header));
    }
    if (header.width > 0) { /* a size may stand under a title */
        GRIDFIT_TRY(gridfit_weight_table_skip_size(table, &sized));
    }
    if (!sized && input->options.size_line == GRIDFIT_SIZE_LINE_YES) {
        return GRIDFIT_FAIL(&input->text, table->body.rest.begin, "expected a size, such as `3 4`");
    }
    const char *first_row = table->body.rest.begin;
    if (!sized) {
        gridfit_weight_table_skip_labels(table, &header);
    }
    GRIDFIT_TRY(gridfit_weight_table_measure(table));
    GRIDFIT_ASSERT(table->rows > 0 && table->cols > 0);
    GRIDFIT_ASSERT(table->mark == '.' || table->mark == ',');
    if (!sized && input->options.notice) {
        const bool headed = table->body.rest.begin != first_row ||
                            (header.width >= table->cols && table->separator != ' ');
        const gridfit_column_census side = gridfit_weight_table_column(table, table->body);
        gridfit_edges_notice_kept(table, &side.series, side.top, headed);
        gridfit_edges_notice_dropped(table, whole);
    }
    return GRIDFIT_OK;
}
