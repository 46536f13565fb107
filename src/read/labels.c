#include "read/labels.h"

#include "read/number.h"

/* The years that a table is likely to have as labels. */
#define GRIDFIT_FIRST_YEAR 1900
#define GRIDFIT_LAST_YEAR 2100

static void gridfit_series_add(gridfit_series *series, gridfit_span cell) {
    const int64_t digits = gridfit_span_take_count(&cell);
    const int64_t value = gridfit_span_empty(cell) && digits <= INT32_MAX ? digits : -1;
    series->first = series->length == 0 ? value : series->first;
    series->step = series->length == 1 ? value - series->first : series->step;
    series->uneven =
        series->uneven || value < 0 || value != series->first + series->step * series->length;
    series->not_years |= value < GRIDFIT_FIRST_YEAR || value > GRIDFIT_LAST_YEAR;
    series->length++;
}

static void gridfit_contents_add(gridfit_contents *seen, gridfit_span cell) {
    gridfit_number number;
    const gridfit_cell_kind kind = gridfit_cell_read(cell, &number);
    seen->first = seen->series.length == 0 ? cell : seen->first;
    seen->number |= kind == GRIDFIT_CELL_NUMBER;
    seen->word |= kind == GRIDFIT_CELL_WORD;
    seen->missing |= kind == GRIDFIT_CELL_MISSING;
    seen->empty |= kind == GRIDFIT_CELL_EMPTY;
    seen->later_word |= kind == GRIDFIT_CELL_WORD && seen->series.length > 0;
    gridfit_series_add(&seen->series, cell);
    seen->width = kind == GRIDFIT_CELL_EMPTY ? seen->width : seen->series.length;
    seen->total = gridfit_span_is(cell, "sum") || gridfit_span_skip(&cell, "total");
}

static gridfit_contents gridfit_contents_at(const char *place) {
    gridfit_contents seen;
    GRIDFIT_ZERO(seen);
    seen.first = gridfit_span_of(place, place);
    return seen;
}

gridfit_contents gridfit_contents_of_row(gridfit_fields fields, int64_t most) {
    gridfit_contents seen = gridfit_contents_at(fields.rest.begin);
    for (gridfit_span cell; seen.series.length < most && gridfit_field_next(&fields, &cell);) {
        gridfit_contents_add(&seen, cell);
    }
    return seen;
}

gridfit_contents gridfit_contents_of_column(gridfit_rows rows, char separator, int64_t skipped) {
    gridfit_contents seen = gridfit_contents_at(rows.place);
    for (size_t i = 0; i < rows.count; i++) {
        gridfit_contents_add(
            &seen, gridfit_fields_first(gridfit_fields_after(rows.at[i], separator, skipped)));
    }
    return seen;
}

gridfit_index gridfit_index_of(const gridfit_contents *header, gridfit_rows body, char separator) {
    const gridfit_contents top =
        gridfit_contents_of_row(gridfit_fields_of(body.at[0], separator), INT64_MAX);
    const bool corner = gridfit_span_empty(header->first) && header->width >= top.width &&
                        header->width <= top.series.length;
    if (!corner && (header->width != top.width - 1 || header->width < 2)) {
        return GRIDFIT_NO_INDEX;
    }
    const gridfit_contents column = gridfit_contents_of_column(body, separator, 0);
    if (corner) {
        return column.empty ? GRIDFIT_NO_INDEX : GRIDFIT_INDEX_UNDER_CORNER;
    }
    return gridfit_series_is_index(&column.series) ? GRIDFIT_INDEX_LEFT_OUT : GRIDFIT_NO_INDEX;
}
