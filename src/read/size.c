#include "read/size.h"

#include <inttypes.h>

#include "read/fields.h"

bool gridfit_size_spelled(gridfit_span line, gridfit_extent *size) {
    const gridfit_span bare = gridfit_span_bare(line);
    if (gridfit_span_empty(bare) || !gridfit_is_digit(bare.end[-1])) {
        return false;
    }
    gridfit_fields fields = gridfit_fields_alone(line);
    gridfit_span first;
    gridfit_span second;
    if (!gridfit_field_next(&fields, &first) || !gridfit_field_next(&fields, &second)) {
        return false;
    }
    size->rows = gridfit_span_take_count(&first);
    size->cols = gridfit_span_take_count(&second);
    return size->rows > 0 && size->cols > 0 && gridfit_span_empty(first) &&
           gridfit_span_empty(second) && gridfit_span_empty(gridfit_span_bare(fields.rest));
}

bool gridfit_size_take(gridfit_span *text, gridfit_extent *size) {
    gridfit_span rest = *text;
    size->rows = gridfit_span_take_count(&rest);
    gridfit_span_skip(&rest, " ");
    const bool times = gridfit_span_skip(&rest, "x") || gridfit_span_skip(&rest, "\xC3\x97");
    gridfit_span_skip(&rest, " ");
    size->cols = gridfit_span_take_count(&rest);
    /* With no digit but 0 it is a row, such as `0x0`. */
    if (!times || size->rows < 0 || size->cols < 0 || size->rows + size->cols == 0) {
        return false;
    }
    *text = rest;
    return true;
}

/* A line that is the size and can be a row as well. Contest input has size lines and spaces, and a
 * spreadsheet writes neither; nothing tells a small picture. */
static gridfit_status gridfit_size_doubt(gridfit_input *input, gridfit_span line, bool *sized) {
    if (input->wanted != GRIDFIT_WANT_WEIGHTS) {
        return GRIDFIT_FAIL(&input->text, line.begin,
                            "`%.*s` could be the size of the picture or its first row: say which "
                            "with --size-line yes or --size-line no",
                            GRIDFIT_QUOTE(line));
    }
    *sized = gridfit_fields_alone(line).separator == ' ';
    gridfit_notice(input, line.begin, "`%.*s` is read as %s; if it is %s, use --size-line %s",
                   GRIDFIT_QUOTE(line), *sized ? "the size of the table" : "a row",
                   *sized ? "a row" : "the size of the table", *sized ? "no" : "yes");
    return GRIDFIT_OK;
}

gridfit_status gridfit_size_settle(gridfit_input *input, gridfit_span line,
                                   gridfit_size_evidence evidence, bool *sized) {
    *sized = evidence.fits;
    if (evidence.rowlike && input->options.size_line != GRIDFIT_SIZE_LINE_YES) {
        return evidence.fits ? gridfit_size_doubt(input, line, sized) : GRIDFIT_OK;
    }
    const bool pairs = evidence.found.cols == 2 && input->wanted <= GRIDFIT_WANT_SHAPE;
    return evidence.fits
               ? GRIDFIT_OK
               : GRIDFIT_FAIL(&input->text, line.begin,
                              "`%.*s` looks like a size, rows first, but what lies under it is "
                              "%" PRId64 "x%" PRId64 "%s",
                              GRIDFIT_QUOTE(line), evidence.found.rows, evidence.found.cols,
                              pairs ? "; pairs that are coordinates need --coords xy or --coords rc"
                                    : "");
}
