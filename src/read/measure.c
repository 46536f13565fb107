#include "read/measure.h"

#include <inttypes.h>

/* The first cell that allows only a point, the first that allows only a comma, and the first whose
 * value depends on each. */
typedef struct gridfit_mark_census {
    gridfit_span only[2], depends[2];
} gridfit_mark_census;

static void gridfit_marks_add(gridfit_mark_census *marks, gridfit_span cell,
                              const gridfit_number *number) {
    if (number->marks != (GRIDFIT_MARK_POINT | GRIDFIT_MARK_COMMA) || number->lone_mark) {
        gridfit_span *first = number->lone_mark ? &marks->depends[number->lone_mark == ',']
                                                : &marks->only[number->marks == GRIDFIT_MARK_COMMA];
        *first = first->begin ? *first : cell;
    }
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

/* Skipping is advised only for the first row, where it loses no weight. */
static gridfit_status gridfit_weight_table_refuse(const gridfit_weight_table *table,
                                                  gridfit_span cell, size_t row) {
    const bool heading =
        row == 0 && table->body.count > 1 && table->body.notation == GRIDFIT_IN_LINES;
    const char *hint = gridfit_span_has(cell, '(')   ? "write a negative one with a minus sign"
                       : gridfit_span_has(cell, '%') ? "leave out the unit"
                       : heading ? "write NA for a missing weight, or if this line is a heading, "
                                   "drop it with --skip-rows"
                                 : "write NA for a missing weight, or start a comment with //";
    return GRIDFIT_FAIL(&table->input->text, cell.begin, "`%.*s` is not a finite number: %s",
                        GRIDFIT_QUOTE(cell), hint);
}

gridfit_status gridfit_weight_table_measure(gridfit_weight_table *table) {
    const gridfit_input *input = table->input;
    gridfit_mark_census marks;
    GRIDFIT_ZERO(marks);
    int64_t fewest = INT64_MAX;
    size_t shortest = 0;
    for (size_t row = 0; row < table->body.count; row++) {
        gridfit_fields fields = gridfit_weight_table_row(table, row);
        int64_t count = 0;
        for (gridfit_span cell; gridfit_field_next(&fields, &cell); count++) {
            gridfit_number number;
            const gridfit_cell_kind kind = gridfit_cell_read(cell, &number);
            if (kind == GRIDFIT_CELL_WORD) {
                return gridfit_weight_table_refuse(table, cell, row);
            }
            if (kind == GRIDFIT_CELL_NUMBER) {
                gridfit_marks_add(&marks, cell, &number);
            }
            table->cols =
                kind == GRIDFIT_CELL_EMPTY ? table->cols : gridfit_max64(table->cols, count + 1);
        }
        shortest = count < fewest ? row : shortest;
        fewest = gridfit_min64(fewest, count);
    }
    if (table->cols == 0) {
        return GRIDFIT_FAIL(&input->text, table->body.place, "this table has no numbers");
    }
    if (fewest < table->cols) {
        return GRIDFIT_FAIL(&input->text, table->body.at[shortest].end,
                            "this row has %" PRId64 " of the table's %" PRId64 " columns: write NA "
                            "for a missing weight%s",
                            fewest, table->cols,
                            shortest == 0 && table->body.notation == GRIDFIT_IN_LINES
                                ? ", or if it is a heading, drop it with --skip-rows"
                                : "");
    }
    GRIDFIT_TRY(gridfit_input_check_size(input, table->body.place, (int64_t)table->body.count,
                                         table->cols));
    return gridfit_weight_table_mark(table, &marks);
}
