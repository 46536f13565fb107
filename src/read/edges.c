#include "read/edges.h"

#include "read/labels.h"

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

static void gridfit_edges_notice_kept(const gridfit_weight_table *table, bool headed) {
    gridfit_input *input = table->input;
    const gridfit_contents side =
        gridfit_contents_of_column(table->body, table->separator, table->labels);
    const gridfit_series top =
        gridfit_contents_of_row(gridfit_weight_table_row(table, 0), table->cols).series;
    const bool years =
        table->body.count > 1 &&
        gridfit_contents_of_row(gridfit_weight_table_row(table, 1), table->cols).series.not_years;
    const char *like =
        gridfit_series_likeness(&top, top.first <= 1 ? 2 : 3, table->labels > 0, years);
    if (like && !headed && input->options.skip_rows == 0) {
        gridfit_notice(
            input, side.first.begin,
            "the first row %s, and is read as weights; if it is a header, use "
            "--skip-rows %d",
            like, (int)(gridfit_lines_find(&table->lines, side.first.begin) - table->lines.at) + 1);
    }
    like = gridfit_series_likeness(&side.series, 3, headed, years);
    if (like && table->labels == 0) {
        gridfit_notice(input, side.first.begin,
                       "the first column %s, and is read as weights; if it is labels, use "
                       "--skip-cols 1",
                       like);
    }
}

void gridfit_edges_notice(const gridfit_weight_table *table, bool headed) {
    const int64_t skipped = table->input->options.skip_cols;
    gridfit_span cell;
    if (table->body.notation == GRIDFIT_IN_LINES) {
        gridfit_edges_notice_kept(table, headed);
    }
    for (size_t i = 0; table->labels > skipped && i < table->body.count; i++) {
        if (gridfit_fields_have_like_number(
                gridfit_fields_after(table->body.at[i], table->separator, skipped),
                table->labels - skipped, &cell)) {
            gridfit_notice(table->input, cell.begin,
                           "`%.*s` is not a plain number, so its column is read as labels",
                           GRIDFIT_QUOTE(cell));
            return;
        }
    }
}

void gridfit_edges_notice_dropped(const gridfit_weight_table *table, gridfit_rows rows) {
    if (rows.notation == GRIDFIT_IN_LINES) {
        return;
    }
    const gridfit_fields fields = gridfit_fields_of(*rows.at, table->separator);
    gridfit_span cell;
    if (gridfit_fields_width(fields) == 0) {
        gridfit_notice(table->input, rows.at->begin,
                       "this row is empty, and is passed over: null for each weight would keep it");
    } else if (gridfit_fields_have_like_number(fields, INT64_MAX, &cell)) {
        gridfit_notice(table->input, cell.begin,
                       "`%.*s` is not a plain number, so its row is read as a header",
                       GRIDFIT_QUOTE(cell));
    }
}

/* Whether a line has a weight, or a missing one, in every column. */
static bool gridfit_line_is_full_row(const gridfit_weight_table *table, const gridfit_line *line) {
    const gridfit_contents row = gridfit_contents_of_row(
        gridfit_fields_after(gridfit_line_whole(line), table->separator, table->labels), INT64_MAX);
    return row.number && !row.word && row.width <= table->cols && row.series.length >= table->cols;
}

static const char *gridfit_header_doubt(const gridfit_weight_table *table,
                                        const gridfit_line *line) {
    const gridfit_fields fields =
        gridfit_fields_after(line->text, table->separator, table->input->options.skip_cols);
    gridfit_span cell;
    /* Words between spaces above the table are a title, which may say anything. */
    if (gridfit_fields_have_like_number(fields, table->separator == ' ' ? 1 : INT64_MAX, &cell)) {
        return "looks like weights: write its row in plain numbers";
    }
    if (gridfit_line_is_full_row(table, line)) {
        return "has numbers after a comment: put a label that holds // in quotes";
    }
    const bool under_header =
        line > table->lines.at && line[-1].role == GRIDFIT_TITLE &&
        gridfit_fields_width(gridfit_fields_of(line[-1].text, table->separator)) > 1;
    const gridfit_contents row = gridfit_contents_of_row(fields, INT64_MAX);
    return under_header && table->labels > 0 && row.width <= table->labels &&
                   row.series.length > table->cols
               ? "could be a row with no weights: NA would keep it"
               : NULL;
}

const char *gridfit_weight_table_doubt(const void *context, const gridfit_line *line) {
    const gridfit_weight_table *table = (const gridfit_weight_table *)context;
    const gridfit_rows body = table->body;
    if (body.notation != GRIDFIT_IN_LINES) {
        return NULL;
    }
    const bool inner =
        line->text.begin > body.at->begin && line->text.end < body.at[body.count - 1].end;
    const bool fields = !gridfit_span_blank(line->text) ||
                        (table->separator == '\t' && gridfit_span_has(line->text, '\t'));
    switch (line->role) {
    case GRIDFIT_BLANK:
        return inner && (fields || table->cols + table->labels == 1)
                   ? "could be a row of missing weights: NA would keep it"
                   : NULL;
    case GRIDFIT_REMARK:
        return table->labels > 0 && gridfit_line_is_full_row(table, line)
                   ? "could be a row: put its label in quotes, or start a comment with //"
                   : NULL;
    case GRIDFIT_HEADER:
        return "only as its corner is empty, which makes the first column labels too: write NA "
               "there if it is a missing weight";
    case GRIDFIT_TITLE: return gridfit_header_doubt(table, line);
    default: return NULL;
    }
}
