#include "read/edges.h"

/* The years that a table is likely to have as labels. */
#define GRIDFIT_FIRST_YEAR 1900
#define GRIDFIT_LAST_YEAR 2100

void gridfit_series_add(gridfit_series *series, gridfit_span cell) {
    const int64_t digits = gridfit_span_take_count(&cell);
    const int64_t value = gridfit_span_empty(cell) && digits <= INT32_MAX ? digits : -1;
    series->first = series->length == 0 ? value : series->first;
    series->step = series->length == 1 ? value - series->first : series->step;
    series->uneven =
        series->uneven || value < 0 || value != series->first + series->step * series->length;
    series->not_years |= value < GRIDFIT_FIRST_YEAR || value > GRIDFIT_LAST_YEAR;
    series->length++;
}

/* Removes a row, and returns its series. */
static gridfit_series gridfit_edges_take_row(const gridfit_weight_table *table,
                                             gridfit_row_list *rows) {
    gridfit_series series = {0, 0, 0, false, false};
    gridfit_fields fields;
    gridfit_span cell;
    const bool found = gridfit_weight_table_next(table, rows, &fields);
    while (found && series.length < table->cols && gridfit_field_next(&fields, &cell)) {
        gridfit_series_add(&series, cell);
    }
    return series;
}

/* How a series is like labels, or NULL. `lacking` says that the table has labels only on its other
 * edge, and `years` that years are not what its weights are. */
static const char *gridfit_series_likeness(const gridfit_series *series, int64_t shortest,
                                           bool lacking, bool years) {
    if (gridfit_series_counts_up(series) && series->length >= shortest) {
        return "counts up in ones";
    }
    if (years && !series->not_years && series->length >= 2) {
        return "looks like years";
    }
    const bool even = !series->uneven && series->step != 0 && series->length >= 3;
    return lacking && even ? "runs in even steps" : NULL;
}

void gridfit_edges_notice_kept(const gridfit_weight_table *table, const gridfit_series *side,
                               const char *corner, bool headed) {
    const gridfit_input *input = table->input;
    gridfit_row_list rows = table->body;
    if (rows.notation != GRIDFIT_ROWS_LINES) {
        return;
    }
    const gridfit_series top = gridfit_edges_take_row(table, &rows);
    const gridfit_series second = gridfit_edges_take_row(table, &rows);
    const char *like =
        gridfit_series_likeness(&top, top.first <= 1 ? 2 : 3, table->labels > 0, second.not_years);
    if (like && !headed && input->options.skip_rows == 0) {
        GRIDFIT_NOTICE(input, corner,
                       "the first row %s, and is read as weights; if it is a header, use "
                       "--skip-rows",
                       like);
    }
    like = gridfit_series_likeness(side, 3, headed, second.not_years);
    if (like && table->labels == 0) {
        GRIDFIT_NOTICE(input, corner,
                       "the first column %s, and is read as weights; if it is labels, use "
                       "--skip-cols 1",
                       like);
    }
}

/* Whether a word was likely meant as a weight: `inf`, `#DIV/0!`, `$90`, `12%` or `(12)`. */
static bool gridfit_word_is_like_number(gridfit_span word) {
    static const char *const around[] = {"-", "(", "$", "\xE2\x82\xAC", "\xC2\xA3"};
    gridfit_number number;
    if (gridfit_cell_read(word, &number) != GRIDFIT_CELL_WORD) {
        return false;
    }
    if (*word.begin == '#' && word.end[-1] == '!') {
        return true;
    }
    for (size_t i = 0; i < GRIDFIT_COUNT(around); i++) {
        gridfit_span_skip(&word, around[i]);
    }
    word.end -= !gridfit_span_empty(word) && gridfit_is_among(word.end[-1], "%)");
    return gridfit_span_is(word, "inf") || gridfit_span_is(word, "infinity") ||
           gridfit_cell_read(word, &number) == GRIDFIT_CELL_NUMBER;
}

/* Whether one of the first `count` cells is such a word. If so, `cell` gets it. */
static bool gridfit_fields_have_like_number(gridfit_fields fields, int64_t count,
                                            gridfit_span *cell) {
    for (; count > 0 && gridfit_field_next(&fields, cell); count--) {
        if (gridfit_word_is_like_number(*cell)) {
            return true;
        }
    }
    return false;
}

static void gridfit_edges_notice_words(const gridfit_weight_table *table, gridfit_row_list whole) {
    gridfit_weight_table labelled = *table;
    labelled.labels = table->input->options.skip_cols;
    /* Words between spaces above the table are a title, which may say anything. */
    const int64_t header_cells = table->separator == ' ' ? 1 : INT64_MAX;
    gridfit_fields fields;
    gridfit_span cell;
    for (int64_t count = 1; count > 0 && gridfit_weight_table_next(&labelled, &whole, &fields);) {
        const bool header = whole.rest.begin <= table->body.rest.begin;
        count = header ? header_cells : table->labels - labelled.labels;
        if (gridfit_fields_have_like_number(fields, count, &cell)) {
            GRIDFIT_NOTICE(table->input, cell.begin,
                           "`%.*s` is not a plain number, so its %s is read as labels",
                           GRIDFIT_QUOTE(cell), header ? "row" : "column");
            return;
        }
    }
}

/* A label such as `# of cats` makes its row a comment. */
static void gridfit_edges_notice_comments(const gridfit_weight_table *table, gridfit_span rest) {
    while (!gridfit_span_empty(rest)) {
        const gridfit_span line = gridfit_line_take(&rest);
        gridfit_fields fields = gridfit_fields_of(line, table->separator);
        gridfit_number number;
        int64_t numbers = 0;
        const bool comment = gridfit_line_is_comment(line);
        for (gridfit_span cell; comment && gridfit_field_next(&fields, &cell);) {
            numbers += gridfit_cell_read(cell, &number) == GRIDFIT_CELL_NUMBER;
        }
        if (numbers == table->cols) {
            GRIDFIT_NOTICE(table->input, line.begin,
                           "this line is read as a comment; if it is a row, start its label "
                           "with a letter");
            return;
        }
    }
}

void gridfit_edges_notice_dropped(const gridfit_weight_table *table, gridfit_row_list whole) {
    gridfit_edges_notice_words(table, whole);
    if (table->labels > 0 && table->separator != ' ') {
        gridfit_edges_notice_comments(table, whole.rest);
    }
}
