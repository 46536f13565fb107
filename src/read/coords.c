#include "read/coords.h"

#include "read/fields.h"

/* Removes the next integer from a row. False at its end, or with `row` at what is no integer. */
static bool gridfit_coords_take(gridfit_span *row, int64_t *value) {
    static const char between[] = " \t\r\n,;\"()[]";
    while (row->begin < row->end && gridfit_is_among(*row->begin, between)) {
        row->begin++;
    }
    gridfit_span rest = *row;
    const bool negative = gridfit_span_skip(&rest, "-") || gridfit_span_skip(&rest, "\xE2\x88\x92");
    const int64_t size = gridfit_span_take_count(&rest);
    if (size < 0 || size > INT32_MAX ||
        (rest.begin < rest.end && !gridfit_is_among(*rest.begin, between))) {
        return false;
    }
    *value = negative ? -size : size;
    *row = rest;
    return true;
}

static bool gridfit_coords_header(gridfit_span title) {
    int64_t fields = 0;
    int64_t named = 0;
    gridfit_span field;
    for (gridfit_fields all = gridfit_fields_alone(title); gridfit_field_next(&all, &field);
         fields++) {
        named += gridfit_span_which(field, "x y r c row col column ") != 0;
    }
    return fields == 2 && named == 2;
}

/* Pairs are coordinates if they are in round brackets, stand under a header such as `x,y`, or hold
 * a number that no mask would. */
static bool gridfit_coords_evident(gridfit_span title, gridfit_rows rows) {
    bool evident =
        (rows.notation == GRIDFIT_IN_LISTS && *rows.place == '(') || gridfit_coords_header(title);
    for (size_t i = 0; i < rows.count; i++) {
        gridfit_span row = rows.at[i];
        const bool commas = gridfit_span_has(row, ',');
        int64_t count = 0;
        for (int64_t value = 0; count < 3 && gridfit_coords_take(&row, &value); count++) {
            /* With spaces alone, `11 11` is a row of cells. */
            evident |=
                value != 0 && value != 1 && value != 255 && (commas || (value > 1 && value < 10));
        }
        if ((count != 0 && count != 2) || !gridfit_span_empty(row)) {
            return false;
        }
    }
    return evident;
}

gridfit_status gridfit_coords_refuse(const gridfit_input *input, gridfit_span title,
                                     gridfit_rows rows) {
    if (gridfit_input_mixes_symbols(input) || input->wanted == GRIDFIT_WANT_BOARD ||
        !gridfit_coords_evident(title, rows)) {
        return GRIDFIT_OK;
    }
    return GRIDFIT_FAIL(&input->text, rows.place,
                        "this looks like a list of coordinates: give their order with --coords xy "
                        "or --coords rc, or if it is a picture name its symbol with --filled");
}

/* Counts the cells, and stores them unless `cells` is NULL. */
static gridfit_status gridfit_coords_list(const gridfit_input *input, gridfit_rows rows,
                                          gridfit_cell *cells, size_t *count) {
    const bool xy = input->options.coords == GRIDFIT_COORDS_XY;
    *count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        gridfit_span row = rows.at[i];
        int64_t first = 0;
        int64_t second = 0;
        bool paired = true;
        while (paired && gridfit_coords_take(&row, &first)) {
            paired = gridfit_coords_take(&row, &second);
            const gridfit_cell cell = {(int32_t)(xy ? second : first),
                                       (int32_t)(xy ? first : second)};
            if (cells) {
                cells[*count] = cell;
            }
            ++*count;
        }
        if (!gridfit_span_empty(row)) {
            return GRIDFIT_FAIL(&input->text, row.begin,
                                "expected a whole number of at most 31 bits, but found `%.*s`",
                                GRIDFIT_QUOTE(row));
        }
        if (!paired) {
            return GRIDFIT_FAIL(&input->text, row.begin, "a coordinate lacks its partner");
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_coords_read(const gridfit_input *input, gridfit_rows rows,
                                   gridfit_shape **shape) {
    gridfit_arena arena = gridfit_arena_of(&input->text.arena.allocator);
    size_t count = 0;
    GRIDFIT_TRY(gridfit_coords_list(input, rows, NULL, &count));
    gridfit_cell *cells = GRIDFIT_TAKE(&arena, gridfit_cell, count);
    if (!cells) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_coords_list(input, rows, cells, &count);
    const gridfit_status status = gridfit_shape_from_cells(cells, count, &arena.allocator, shape);
    gridfit_arena_release(&arena);
    if (status == GRIDFIT_ERROR_LIMIT || status == GRIDFIT_ERROR_EMPTY) {
        gridfit_text_report(&input->text, rows.place, "%s",
                            count ? "these cells lie further apart than the size limits allow"
                                  : "this list has no cells");
    }
    return status;
}
