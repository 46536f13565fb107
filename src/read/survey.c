#include "read/survey.h"

#include <inttypes.h>

#include "read/brackets.h"
#include "read/edges.h"
#include "read/esri.h"
#include "read/labels.h"
#include "read/measure.h"
#include "read/records.h"

/* The top of a table shows its separator and its width, and spares a pass over a large one. */
#define GRIDFIT_SEPARATOR_SAMPLE_BYTES 65536
#define GRIDFIT_WIDTH_SAMPLE_ROWS 64

/* Each costs a pass, so the bound keeps the time linear. More than this need --skip-cols. */
#define GRIDFIT_MOST_LABEL_COLUMNS 16

/* Whether a row has a digit, and a letter that is no exponent's. */
static bool gridfit_row_has_digit(gridfit_span row, bool *letters) {
    bool digits = false;
    for (const char *at = row.begin; at < row.end; at++) {
        digits |= gridfit_is_digit(*at);
        *letters |= gridfit_is_letter((unsigned char)*at) && (*at | 0x20) != 'e';
    }
    return digits;
}

/* Titles and labels have commas and spaces of their own, so rows of bare numbers decide. */
static char gridfit_weight_table_separator(const gridfit_weight_table *table) {
    for (const gridfit_line *line = table->lines.at;
         line < table->lines.end && line->role != GRIDFIT_ROW && line->role != GRIDFIT_MATRIX;
         line++) {
        gridfit_span text = line->text;
        gridfit_span_skip(&text, "\"");
        if (gridfit_span_skip(&text, "sep=") && !gridfit_span_empty(text)) {
            return *text.begin;
        }
    }
    uint32_t bare = 0;
    uint32_t last = 0;
    for (size_t i = 0, seen = 0; seen < GRIDFIT_SEPARATOR_SAMPLE_BYTES && i < table->body.count;
         i++) {
        const gridfit_span row = table->body.at[i];
        bool letters = false;
        const uint32_t own = gridfit_row_has_digit(row, &letters) ? gridfit_separators_in(row) : 0;
        bare |= letters ? 0 : own;
        last = own || (!letters && !gridfit_span_empty(gridfit_span_bare(row))) ? own : last;
        seen += bare ? gridfit_span_length(row) : 0;
    }
    return gridfit_separator_among(
        (bare | last) &
        (table->body.notation == GRIDFIT_IN_LISTS ? (uint32_t)GRIDFIT_COMMAS : UINT32_MAX));
}

static void gridfit_weight_table_drop_empty(gridfit_weight_table *table) {
    size_t kept = 0;
    for (size_t i = 0; i < table->body.count; i++) {
        gridfit_rows row = table->body;
        gridfit_fields fields = gridfit_fields_of(row.at[i], table->separator);
        gridfit_span cell = gridfit_span_of(NULL, NULL);
        while (gridfit_span_empty(cell) && gridfit_field_next(&fields, &cell)) {
        }
        row.at += i;
        row.count = 1;
        if (gridfit_span_empty(cell)) {
            gridfit_edges_notice_dropped(table, row);
            gridfit_rows_drop(&table->lines, &row, GRIDFIT_BLANK);
        } else {
            table->body.at[kept++] = *row.at;
        }
    }
    table->body.count = kept;
    table->body.place = kept > 0 ? table->body.at->begin : table->body.place;
}

/* Drops the rows that have no number. `header` gets the last of them. */
static gridfit_status gridfit_weight_table_drop_headers(gridfit_weight_table *table,
                                                        gridfit_contents *header) {
    while (table->body.count > 0) {
        const gridfit_contents row =
            gridfit_contents_of_row(gridfit_weight_table_row(table, 0), INT64_MAX);
        if (row.number || (row.missing && !row.later_word)) {
            return GRIDFIT_OK;
        }
        *header = row;
        gridfit_edges_notice_dropped(table, table->body);
        gridfit_rows_drop(&table->lines, &table->body, GRIDFIT_TITLE);
    }
    const gridfit_text *text = &table->input->text;
    return header->width > 0
               ? GRIDFIT_FAIL(text, header->first.begin, "expected numbers, but found `%.*s`",
                              GRIDFIT_QUOTE(header->first))
               : GRIDFIT_FAIL(text, table->body.place, "there is no table of numbers here");
}

/* Settles whether the first column is an index, and with it the first row if there is no header. */
static void gridfit_weight_table_drop_index(gridfit_weight_table *table,
                                            const gridfit_contents *header) {
    gridfit_rows below = table->body;
    below.at++;
    below.count--;
    if (header->width > 0) {
        const gridfit_index index = gridfit_index_of(header, table->body, table->separator);
        table->labels += index != GRIDFIT_NO_INDEX;
        if (index == GRIDFIT_INDEX_LEFT_OUT) {
            gridfit_notice(table->input, table->body.place,
                           "the first column has no header and numbers the rows, so it is labels");
        }
    } else if (table->input->options.skip_rows == 0 && below.notation == GRIDFIT_IN_LINES &&
               below.count > 0 &&
               gridfit_span_empty(gridfit_fields_first(gridfit_weight_table_row(table, 0))) &&
               !gridfit_contents_of_column(below, table->separator, 0).empty) {
        gridfit_rows_drop(&table->lines, &table->body, GRIDFIT_HEADER);
        table->labels++;
    }
}

/* Drops the first columns while they have no number. */
static void gridfit_weight_table_drop_labels(gridfit_weight_table *table) {
    for (const int64_t most = table->labels + GRIDFIT_MOST_LABEL_COLUMNS; table->labels < most;
         table->labels++) {
        const gridfit_contents column =
            gridfit_contents_of_column(table->body, table->separator, table->labels);
        if (column.number || (column.missing && !column.word)) {
            break;
        }
        if (column.total) {
            gridfit_notice(table->input, table->body.at[table->body.count - 1].begin,
                           "the last row is labelled as a total, but is read as weights");
        }
    }
}

/* Drops the first row, if that is the size of the rest. */
static gridfit_status gridfit_weight_table_drop_size(gridfit_weight_table *table, bool *sized) {
    const gridfit_rows body = table->body;
    gridfit_extent size;
    if (table->input->options.size_line == GRIDFIT_SIZE_LINE_NO ||
        body.notation != GRIDFIT_IN_LINES || body.count == 0 ||
        !gridfit_size_spelled(*body.at, &size)) {
        return GRIDFIT_OK;
    }
    gridfit_size_evidence evidence = {{(int64_t)body.count - 1, 0}, false, false};
    for (size_t i = 1; i < body.count && i <= GRIDFIT_WIDTH_SAMPLE_ROWS; i++) {
        evidence.found.cols = gridfit_max64(
            evidence.found.cols, gridfit_fields_width(gridfit_weight_table_row(table, i)));
    }
    evidence.fits = size.rows == evidence.found.rows && size.cols == evidence.found.cols;
    evidence.rowlike = evidence.fits
                           ? size.cols == 2
                           : evidence.found.cols <= 2 || !gridfit_is_digit(body.at->end[-1]);
    GRIDFIT_TRY(gridfit_size_settle(table->input, *body.at, evidence, sized));
    if (*sized) {
        gridfit_rows_drop(&table->lines, &table->body, GRIDFIT_SIZE);
    }
    return GRIDFIT_OK;
}

/* Finds the numbers among a size, titles, headers and labels, and measures them. */
static gridfit_status gridfit_weight_table_unlabel(gridfit_weight_table *table) {
    const gridfit_input *input = table->input;
    gridfit_contents header;
    GRIDFIT_ZERO(header);
    bool sized = false;
    GRIDFIT_TRY(gridfit_weight_table_drop_size(table, &sized));
    GRIDFIT_TRY(sized ? GRIDFIT_OK : gridfit_weight_table_drop_headers(table, &header));
    /* A size may stand under a title. */
    GRIDFIT_TRY(header.width > 0 ? gridfit_weight_table_drop_size(table, &sized) : GRIDFIT_OK);
    if (sized) {
        return gridfit_weight_table_measure(table);
    }
    if (input->options.size_line == GRIDFIT_SIZE_LINE_YES) {
        return GRIDFIT_FAIL(&input->text, table->body.place, "expected a size, such as `3 4`");
    }
    const size_t rows = table->body.count;
    if (input->options.skip_cols == 0) {
        gridfit_weight_table_drop_index(table, &header);
        gridfit_weight_table_drop_labels(table);
    }
    GRIDFIT_TRY(gridfit_weight_table_measure(table));
    if (input->options.notice) {
        gridfit_edges_notice(table, table->body.count < rows ||
                                        (header.width >= table->cols && table->separator != ' '));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_weight_table_as_grid(gridfit_weight_table *table,
                                                   gridfit_extent size) {
    GRIDFIT_TRY(gridfit_weight_table_measure(table));
    if ((int64_t)table->body.count == size.rows && table->cols == size.cols) {
        return GRIDFIT_OK;
    }
    return GRIDFIT_FAIL(&table->input->text, table->body.place,
                        "the header gives %" PRId64 " rows of %" PRId64 ", but %" PRId64
                        " lines of %" PRId64 " follow",
                        size.rows, size.cols, (int64_t)table->body.count, table->cols);
}

/* Where a matrix in brackets starts in this line; else NULL. */
static const char *gridfit_weight_table_matrix(gridfit_span line) {
    gridfit_span name;
    if (!gridfit_brackets_start(line)) {
        return gridfit_brackets_in_code(line, &name);
    }
    const bool title = gridfit_span_has(line, ']') && gridfit_span_wording(line) &&
                       !gridfit_span_has(line, ','); /* such as [draft] */
    return title || *gridfit_span_trim(line).begin == '(' ? NULL : line.begin;
}

/* A gridfit_block_visitor that keeps the rows of the only matrix. */
static gridfit_status gridfit_weight_table_keep(void *user, gridfit_block *block) {
    gridfit_weight_table *table = (gridfit_weight_table *)user;
    if (table->body.notation != GRIDFIT_IN_LINES) {
        return GRIDFIT_FAIL(&table->input->text, block->rows.place,
                            "expected one matrix and no more");
    }
    table->body = block->rows;
    table->body.at = GRIDFIT_TAKE(&table->input->text.arena, gridfit_span, block->rows.count);
    if (!table->body.at) {
        return GRIDFIT_ERROR_MEMORY;
    }
    memcpy(table->body.at, block->rows.at, block->rows.count * sizeof *block->rows.at);
    return GRIDFIT_OK;
}

/* The rows of the text, or of the one matrix in brackets that it holds. */
static gridfit_status gridfit_weight_table_gather(gridfit_weight_table *table) {
    gridfit_lines *lines = &table->lines;
    gridfit_line *line = lines->at;
    for (uint32_t i = 0; i < table->input->options.skip_rows && line < lines->end; i++) {
        line++->role = GRIDFIT_COMMENT;
    }
    while (line < lines->end && line->role != GRIDFIT_ROW) {
        line++;
    }
    gridfit_block block = gridfit_block_at(lines, line);
    const char *start = line < lines->end ? gridfit_weight_table_matrix(line->text) : NULL;
    table->body = block.rows;
    GRIDFIT_TRY(start ? gridfit_records_read(lines, start, &block, gridfit_weight_table_keep, table)
                      : GRIDFIT_OK);
    for (line = block.end; line < lines->end; line++) {
        if (line->role == GRIDFIT_ROW && start) {
            return GRIDFIT_FAIL(&table->input->text, line->text.begin,
                                "expected one matrix and no more");
        }
        if (line->role == GRIDFIT_ROW) {
            table->body.at[table->body.count++] = line->text;
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_weight_table_survey(gridfit_weight_table *table, gridfit_input *input) {
    GRIDFIT_ZERO(*table);
    table->input = input;
    table->labels = input->options.skip_cols;
    GRIDFIT_TRY(gridfit_input_require_text(input));
    GRIDFIT_TRY(gridfit_lines_cut(&table->lines, input, true));
    const gridfit_extent grid = gridfit_esri_header(table);
    GRIDFIT_TRY(gridfit_weight_table_gather(table));
    table->separator = (char)(grid.rows ? ' ' : gridfit_weight_table_separator(table));
    gridfit_weight_table_drop_empty(table);
    GRIDFIT_TRY(grid.rows ? gridfit_weight_table_as_grid(table, grid)
                          : gridfit_weight_table_unlabel(table));
    GRIDFIT_ASSERT(table->body.count > 0 && table->cols > 0);
    gridfit_lines_account(&table->lines, table->lines.end, gridfit_weight_table_doubt, table);
    return GRIDFIT_OK;
}
