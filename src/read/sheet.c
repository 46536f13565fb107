#include "read/sheet.h"

#include "read/labels.h"

/* A run of this many numbers has one that no picture of ones and zeros has. */
#define GRIDFIT_TELLING_RUN 3

static bool gridfit_contents_numbers_lines(const gridfit_contents *labels, int64_t least) {
    return gridfit_series_is_index(&labels->series) && labels->series.length >= least;
}

/* The columns of labels in the body under a header, or -1 if that is no header. */
static int64_t gridfit_sheet_labels(const gridfit_picture *whole, gridfit_span line,
                                    gridfit_rows body, char separator) {
    const gridfit_contents header =
        gridfit_contents_of_row(gridfit_fields_of(line, separator), INT64_MAX);
    const gridfit_contents column = gridfit_contents_of_column(body, separator, 0);
    const gridfit_index index = gridfit_index_of(&header, body, separator);
    const bool titled = line.end < whole->source.place;
    const bool numbered = gridfit_contents_numbers_lines(&column, 2);
    /* A title has left it a picture, or `filled` would let any symbol be a cell. */
    const bool foreign = !titled && numbered && whole->lettered > 0 &&
                         gridfit_picture_tally(whole, line).foreign > 0;
    if (!whole->numbers && !gridfit_picture_mixed(whole) && !foreign) {
        const bool evident = numbered && (titled || column.series.length >= GRIDFIT_TELLING_RUN);
        return (index == GRIDFIT_INDEX_UNDER_CORNER && evident) ||
                       (index && titled && gridfit_span_has(body.at[0], '"'))
                   ? 1
                   : -1;
    }
    const bool named =
        header.width >= gridfit_fields_width(gridfit_fields_of(body.at[0], separator)) &&
        gridfit_span_wording(header.first);
    const bool words = separator != ' ' && !column.number && !column.empty &&
                       gridfit_field_symbol(column.first) == GRIDFIT_NO_SYMBOL;
    if (index || (named && ((numbered && !(titled && separator == ' ')) || words))) {
        return 1;
    }
    return gridfit_contents_numbers_lines(&header, GRIDFIT_TELLING_RUN) && header.series.first == 0
               ? 0
               : -1;
}

static bool gridfit_sheet_try(gridfit_picture *picture, gridfit_span header, gridfit_rows body) {
    const char separator = (char)(picture->separator ? picture->separator : ' ');
    const int64_t labels =
        body.count > 0 ? gridfit_sheet_labels(picture, header, body, separator) : -1;
    gridfit_picture bare;
    if (labels < 0) {
        return false;
    }
    gridfit_picture_survey_table(&bare, picture->input, body, separator, labels);
    /* Among tiles, a first row may count up by chance. */
    if (bare.bad.symbol || bare.cols == 0 || (bare.numbers && labels == 0)) {
        return false;
    }
    *picture = bare;
    return true;
}

void gridfit_sheet_unlabel(const gridfit_lines *lines, gridfit_block *block,
                           gridfit_picture *picture) {
    gridfit_rows body = block->rows;
    if (body.notation != GRIDFIT_IN_LINES ||
        (!picture->separator && !picture->alternate && !gridfit_picture_mixed(picture))) {
        return;
    }
    gridfit_line *line = gridfit_lines_find(lines, body.place);
    if (line > lines->at && line[-1].role == GRIDFIT_TITLE &&
        gridfit_sheet_try(picture, line[-1].text, body)) {
        line[-1].role = GRIDFIT_LABELS;
        if (block->heading.name.begin >= line[-1].text.begin) {
            block->heading.name.end = block->heading.name.begin;
        }
        return;
    }
    body.at++;
    body.count--;
    if (line->role == GRIDFIT_ROW && !gridfit_span_has(line->text, '/') &&
        gridfit_sheet_try(picture, line->text, body)) {
        gridfit_rows_drop(lines, &block->rows, GRIDFIT_HEADER);
    } else if (picture->empty[0].symbol == '0' && body.count == 2 &&
               gridfit_span_empty(
                   gridfit_fields_first(gridfit_fields_of(line->text, picture->separator))) &&
               picture->cols <= 3 && picture->separator) {
        gridfit_notice(lines->input, line->text.begin,
                       "this line is read as a row, but its corner is empty: remove it and the "
                       "first column if they are labels");
    }
}
