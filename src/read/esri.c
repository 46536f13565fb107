#include "read/esri.h"

/* From this size on, a number is the end of a float's range, which programs round as they like. */
#define GRIDFIT_ESRI_HUGE 1e38

enum { GRIDFIT_ESRI_ROWS = 1, GRIDFIT_ESRI_COLS, GRIDFIT_ESRI_NO_DATA };

/* Which key a line has, from 1, or 0 if it is no key and a value. */
static uint32_t gridfit_esri_key(gridfit_span line, gridfit_span *value) {
    gridfit_span key;
    const bool pair = gridfit_two_words(line, &key, value);
    return pair ? gridfit_span_which(key, "nrows ncols nodata_value xllcorner yllcorner xllcenter "
                                          "yllcenter cellsize dx dy ")
                : 0;
}

gridfit_extent gridfit_esri_header(gridfit_weight_table *table) {
    const gridfit_lines *lines = &table->lines;
    gridfit_extent size = {0, 0};
    gridfit_span no_data = table->no_data;
    gridfit_line *first = gridfit_lines_content(lines, lines->at);
    gridfit_span value;
    while (first < lines->end && !gridfit_esri_key(first->text, &value) &&
           gridfit_span_wording(first->text) >= GRIDFIT_CAPITALS) {
        first = gridfit_lines_content(lines, first + 1); /* a title */
    }
    gridfit_line *end = first;
    for (uint32_t key; (key = gridfit_esri_key(end->text, &value)) != 0;
         end = gridfit_lines_content(lines, end + 1)) {
        if (key == GRIDFIT_ESRI_NO_DATA) {
            no_data = value;
        } else if (key < GRIDFIT_ESRI_NO_DATA) {
            gridfit_whole_number(value, key == GRIDFIT_ESRI_ROWS ? &size.rows : &size.cols);
        }
    }
    if (size.rows <= 0 || size.cols <= 0) {
        size.rows = size.cols = 0;
        return size;
    }
    for (gridfit_line *line = lines->at; line < end; line++) {
        line->role = line->role != GRIDFIT_ROW ? line->role
                     : line < first            ? GRIDFIT_TITLE
                                               : GRIDFIT_SIZE;
    }
    table->no_data = no_data;
    return size;
}

static double gridfit_decimal_size(gridfit_decimal value) {
    double size = (double)value.mantissa;
    for (; value.exponent > 0 && size > 0 && size < GRIDFIT_ESRI_HUGE; value.exponent--) {
        size *= 10;
    }
    return value.exponent < 0 ? 0 : size;
}

bool gridfit_esri_is_no_data(const gridfit_number *number, const gridfit_number *no_data,
                             char mark) {
    const gridfit_decimal own = gridfit_number_decimal(number, mark);
    const gridfit_decimal none = gridfit_number_decimal(no_data, mark);
    if (number->negative != no_data->negative && own.mantissa != 0) {
        return false;
    }
    return (own.mantissa == none.mantissa && own.exponent == none.exponent) ||
           (gridfit_decimal_size(own) >= GRIDFIT_ESRI_HUGE &&
            gridfit_decimal_size(none) >= GRIDFIT_ESRI_HUGE);
}
