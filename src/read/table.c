#include "read/table.h"

static bool gridfit_weight_table_is_note(gridfit_span row) {
    return gridfit_span_skip(&row, "# ");
}

bool gridfit_weight_table_row(const gridfit_weight_table *table, gridfit_row_list *rows,
                              gridfit_span *row) {
    while (gridfit_row_next(rows, row)) {
        gridfit_span cell;
        gridfit_fields fields = gridfit_fields_of(*row, table->separator);
        while (!gridfit_weight_table_is_note(*row) && gridfit_field_next(&fields, &cell)) {
            if (!gridfit_span_empty(cell)) {
                return true;
            }
        }
    }
    return false;
}

static gridfit_fields gridfit_weight_table_fields(const gridfit_weight_table *table,
                                                  gridfit_span row) {
    gridfit_fields fields = gridfit_fields_of(row, table->separator);
    gridfit_span label;
    for (int64_t left = table->labels; left > 0 && gridfit_field_next(&fields, &label);) {
        left--;
    }
    return fields;
}

bool gridfit_weight_table_next(const gridfit_weight_table *table, gridfit_row_list *rows,
                               gridfit_fields *row) {
    gridfit_span text;
    if (!gridfit_weight_table_row(table, rows, &text)) {
        return false;
    }
    *row = gridfit_weight_table_fields(table, text);
    return true;
}
