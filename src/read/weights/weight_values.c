/* The values of a table of weights, or of an Esri ASCII grid.
 *
 * A first pass surveys the cells: it checks them, and finds the most decimals that any has. A
 * second stores them as fixed point with so many decimals, where all sums of those are exact, and
 * else as the nearest doubles. Totals are checked on the stored values, and then dropped. */
#include <stdio.h>
#include <stdlib.h>

#include "core/base/real.h"
#include "core/base/view.h"
#include "read/weights/weight_table.h"

/* Whole numbers sum exactly in a double while their sizes add up to less than this, under 2^53. */
#define GRIDFIT_EXACT_TOTAL 9e15

/* No window of weights under this size overflows a double. */
#define GRIDFIT_LARGEST_WEIGHT 1e290

/* A double in a total that another program made may be off by this share of its size. */
#define GRIDFIT_TOTAL_TOLERANCE 1e-12

/* No Esri grid has more lines of titles, comments and blanks above its header. */
#define GRIDFIT_ESRI_TITLES 16

/* A float's range ends at 10^38, which is this exponent after a mantissa of 18 digits. Programs
 * write that end as no-data, and round it as they like. */
#define GRIDFIT_ESRI_HUGE 21

/* An Esri grid, as Esri and GDAL define it, is a header of keys and then the numbers row after row,
 * with line breaks anywhere. These are the values of its keys, or NULL, and its numbers. */
typedef struct gridfit_esri {
    gridfit_span sides[2], no_data, numbers;
} gridfit_esri;

static gridfit_esri gridfit_esri_header(gridfit_span text) {
    static const char keys[] = "nrows ncols nodata_value xllcorner yllcorner xllcenter yllcenter "
                               "cellsize dx dy ";
    static const char usual[] = "-9999";
    gridfit_esri grid = {{{NULL, NULL}, {NULL, NULL}}, {usual, usual + sizeof usual - 1}, text};
    gridfit_span *const values[] = {NULL, &grid.sides[0], &grid.sides[1], &grid.no_data};
    bool begun = false;
    for (int titles = 0; !gridfit_span_empty(text) && titles < GRIDFIT_ESRI_TITLES;) {
        const gridfit_span line = gridfit_span_strip(gridfit_span_take_line(&text), "\",;`");
        const gridfit_entry pair = gridfit_two_words(line);
        const uint32_t key = pair.found ? gridfit_span_which(pair.key, keys) : 0;
        if (key > 0 && key < GRIDFIT_COUNT(values)) {
            *values[key] = pair.value;
        }
        if (!key && !gridfit_span_empty(line) &&
            (begun || gridfit_span_wording(line) < GRIDFIT_CAPITALS)) {
            break;
        }
        begun |= key > 0;
        titles += !key;
        grid.numbers = text;
    }
    return grid;
}

bool gridfit_is_esri(gridfit_span text) {
    const gridfit_esri grid = gridfit_esri_header(text);
    return grid.sides[0].begin && grid.sides[1].begin;
}

/* Cuts the numbers of an Esri grid into the rows that its header gives. */
static gridfit_status gridfit_esri_find(gridfit_weight_table *table) {
    gridfit_input *input = table->input;
    const gridfit_esri grid = gridfit_esri_header(input->text.all);
    int64_t sides[2];
    for (int i = 0; i < 2; i++) {
        gridfit_number side;
        if (!gridfit_number_read(grid.sides[i], '.', &side) || side.exponent != 0 ||
            side.mantissa == 0 || side.negative) {
            return GRIDFIT_REFUSE(input, grid.sides[i], "is no whole number of nrows or ncols");
        }
        sides[i] = side.mantissa;
    }
    GRIDFIT_TRY(gridfit_require_size(input, grid.sides[0].begin, sides[0], sides[1]));
    const int64_t most = gridfit_min64(sides[0], (int64_t)gridfit_span_length(grid.numbers));
    gridfit_span *rows = GRIDFIT_TAKE(&input->text.arena, gridfit_span, most);
    if (!rows) {
        return GRIDFIT_ERROR_MEMORY;
    }
    gridfit_fields numbers = gridfit_fields_of(grid.numbers, ' ', 0);
    int64_t count = 0;
    for (gridfit_span cell; gridfit_field_next(&numbers, &cell) && *cell.begin != '`'; count++) {
        const int64_t row = count / sides[1];
        if (row < sides[0]) {
            rows[row] = gridfit_span_of(rows[row].begin ? rows[row].begin : cell.begin, cell.end);
        }
    }
    const gridfit_span place = gridfit_span_at(grid.numbers.begin);
    if (count != sides[0] * sides[1]) {
        return GRIDFIT_REFUSE(input, place,
                              "the header gives %d rows of %d, but %" PRId64 " numbers follow",
                              (int)sides[0], (int)sides[1], count);
    }
    const gridfit_rows body = {rows, sides[0], place, GRIDFIT_IN_LINES, ' ', 0};
    table->body = body;
    table->no_data = grid.no_data;
    return GRIDFIT_OK;
}

/* What the cells of a table are like, if they are read with a decimal mark. */
typedef struct gridfit_weight_survey {
    char mark;
    gridfit_span odd;   /* the first cell that needs the other mark, at which the survey ends */
    gridfit_span sure;  /* the first that needs this one */
    gridfit_span doubt; /* the first like `1,234` whose mark is then one of thousands */
    bool has_no_data;
    gridfit_number no_data;
    int64_t decimals, weights;
    double least, most, total; /* in units of the last decimal; `total` adds up the sizes */
    bool inexact;              /* Fixed point cannot hold some cell. */
} gridfit_weight_survey;

/* 10 to a power that is not negative. It is exact up to 22. */
static double gridfit_ten_to(int64_t power) {
    double value = 1;
    for (; power > 0; power--) {
        value *= 10;
    }
    return value;
}

static inline bool gridfit_is_no_data(const gridfit_weight_survey *seen,
                                      const gridfit_number *own) {
    const gridfit_number *none = &seen->no_data;
    if (!seen->has_no_data || (own->negative != none->negative && own->mantissa != 0)) {
        return false;
    }
    return (own->mantissa == none->mantissa && own->exponent == none->exponent) ||
           (own->exponent >= GRIDFIT_ESRI_HUGE && none->exponent >= GRIDFIT_ESRI_HUGE);
}

/* Programs spell an infinity in several ways, as `-inf` and `-Infinity`. */
static bool gridfit_is_same_infinity(gridfit_span a, gridfit_span b) {
    return gridfit_span_mentions(a, "inf infinity ") && gridfit_span_mentions(b, "inf infinity ") &&
           *a.begin == *b.begin;
}

/* A number in units of the survey's last decimal. */
static inline double gridfit_number_fixed(const gridfit_number *number, int64_t decimals) {
    return (double)(number->negative ? -number->mantissa : number->mantissa) *
           gridfit_ten_to(number->exponent + decimals);
}

/* The double nearest to a number. strtod reads digits and an exponent alike in every locale. */
static double gridfit_number_real(const gridfit_number *number, char mark) {
    enum { kept = 64 };
    char text[kept + 32];
    size_t length = 0;
    int64_t exponent = number->power;
    bool fraction = false;
    for (const char *at = number->digits.begin; at < number->digits.end; at++) {
        fraction |= *at == mark;
        if (gridfit_is_digit(*at)) {
            exponent += (length == kept) - fraction;
            text[length] = *at;
            length += length < kept && (length > 0 || *at != '0');
        }
    }
    /* Three digits of exponent reach past both ends of a double, and snprintf would take as long as
     * strtod does. */
    const int64_t size = gridfit_min64(exponent < 1 ? 1 - exponent : exponent - 1, 999);
    const char tail[] = {'0',
                         'e',
                         exponent < 1 ? '-' : '+',
                         (char)('0' + size / 100),
                         (char)('0' + size / 10 % 10),
                         (char)('0' + size % 10),
                         '\0'};
    memcpy(text + length, tail, sizeof tail);
    return number->negative ? -strtod(text, NULL) : strtod(text, NULL);
}

static void gridfit_weight_survey_add(gridfit_weight_survey *seen, gridfit_span cell,
                                      const gridfit_number *number) {
    if (number->marked && !number->doubtful && !seen->sure.begin) {
        seen->sure = cell;
    } else if (number->doubtful && !seen->doubt.begin && cell.end[-4] != seen->mark) {
        seen->doubt = cell;
    }
    if (gridfit_is_no_data(seen, number)) {
        return;
    }
    seen->weights++;
    if (!number->exact || number->exponent > 0 || -number->exponent > GRIDFIT_MAX_DECIMALS) {
        seen->inexact = true;
        return;
    }
    for (; seen->decimals < -number->exponent; seen->decimals++) {
        seen->least *= 10;
        seen->most *= 10;
        seen->total *= 10;
    }
    const double value = gridfit_number_fixed(number, seen->decimals);
    seen->least = value < seen->least ? value : seen->least;
    seen->most = value > seen->most ? value : seen->most;
    seen->total += value < 0 ? -value : value;
}

/* Fails at a cell that is no number, or at the end of a short row. It advises skipping only the
 * first row, where that loses no weight. */
static gridfit_status gridfit_weights_refuse(const gridfit_weight_table *table, int64_t row,
                                             gridfit_span at, const char *cause) {
    const bool top = row == 0 && table->body.count > 1 && table->body.notation == GRIDFIT_IN_LINES;
    GRIDFIT_TRY(gridfit_require_utf8(table->input, at));
    return GRIDFIT_REFUSE(table->input, at, "%s write NA for a missing weight, or %s", cause,
                          top ? "drop a heading with --skip-rows" : "start a comment with //");
}

/* Checks that each cell is there and is a number or missing, and sets the table's `cols`. */
static gridfit_status gridfit_weights_survey(gridfit_weight_table *table, char mark,
                                             gridfit_weight_survey *seen) {
    const gridfit_rows *body = &table->body;
    const int64_t most = table->cols ? table->cols : INT64_MAX;
    int64_t cols = table->cols;
    int64_t fewest = INT64_MAX;
    int64_t shortest = 0;
    GRIDFIT_ZERO(*seen);
    seen->mark = mark;
    seen->has_no_data = gridfit_number_read(table->no_data, mark, &seen->no_data);
    for (int64_t row = 0; row < body->count; row++) {
        gridfit_fields fields = gridfit_fields_of(body->rows[row], body->separator, body->labels);
        int64_t count = 0;
        for (gridfit_span cell; count < most && gridfit_field_next(&fields, &cell); count++) {
            gridfit_number number;
            if (gridfit_number_read(cell, mark, &number)) {
                gridfit_weight_survey_add(seen, cell, &number);
            } else if (gridfit_field_kind_of(cell) == GRIDFIT_FIELD_NUMBER) {
                seen->odd = cell;
                return GRIDFIT_OK;
            } else if (gridfit_field_kind_of(cell) == GRIDFIT_FIELD_WORD &&
                       !gridfit_is_same_infinity(cell, table->no_data)) {
                return gridfit_weights_refuse(
                    table, row, cell,
                    "is not a finite number: leave out any unit, put a minus sign for brackets,");
            }
            cols = gridfit_span_empty(cell) ? cols : gridfit_max64(cols, count + 1);
        }
        shortest = count < fewest ? row : shortest;
        fewest = gridfit_min64(fewest, count);
    }
    if (cols == 0) {
        return GRIDFIT_REFUSE(table->input, body->place, "this table has no numbers");
    }
    if (fewest < cols) {
        char cause[sizeof table->input->failure.message];
        snprintf(cause, sizeof cause, "this row has %d of the table's %d columns:", (int)fewest,
                 (int)cols);
        return gridfit_weights_refuse(table, shortest, gridfit_span_at(body->rows[shortest].end),
                                      cause);
    }
    table->cols = cols;
    return gridfit_require_size(table->input, body->place.begin, body->count, cols);
}

/* Surveys a table with the decimal mark that was asked for. Otherwise it tries a point, or between
 * semicolons a comma, and the other mark if a cell needs that. */
static gridfit_status gridfit_weights_settle_mark(gridfit_weight_table *table,
                                                  gridfit_weight_survey *seen) {
    const gridfit_input *input = table->input;
    const uint32_t asked = input->options.decimal;
    const bool comma = asked ? asked == GRIDFIT_DECIMAL_COMMA : table->body.separator == ';';
    GRIDFIT_TRY(gridfit_weights_survey(table, comma ? ',' : '.', seen));
    const gridfit_span odd = seen->odd;
    if (odd.begin && asked) {
        return GRIDFIT_REFUSE(input, odd, "does not have the decimal mark of --decimal");
    }
    if (odd.begin) {
        GRIDFIT_TRY(gridfit_weights_survey(table, comma ? '.' : ',', seen));
    }
    if (seen->odd.begin) {
        return GRIDFIT_REFUSE(input, seen->odd, "needs a decimal %s, but `%.*s` does not have one",
                              comma ? "comma" : "point", GRIDFIT_QUOTE(odd));
    }
    if (!asked && seen->doubt.begin && (!seen->sure.begin || (odd.begin && comma))) {
        return GRIDFIT_REFUSE(input, seen->doubt,
                              "has a mark that could set off decimals or thousands: name the "
                              "decimal mark with --decimal point or --decimal comma");
    }
    return GRIDFIT_OK;
}

void *gridfit_weights_take(gridfit_weights *weights, gridfit_type type, int64_t rows,
                           int64_t cols) {
    const size_t size = (size_t)gridfit_type_size(type);
    void *elements = gridfit_arena_take(&weights->arena, (uint64_t)(rows * cols), size);
    weights->view = gridfit_view_of(elements, type, (int32_t)rows, (int32_t)cols);
    return elements;
}

static gridfit_status gridfit_weights_store(gridfit_weights *weights,
                                            const gridfit_weight_table *table,
                                            const gridfit_weight_survey *seen) {
    const gridfit_rows *body = &table->body;
    weights->missing = body->count * table->cols - seen->weights;
    const bool narrow =
        !seen->inexact && seen->least >= INT32_MIN && seen->most <= INT32_MAX && !weights->missing;
    const bool fixed = narrow || (!seen->inexact && seen->total < GRIDFIT_EXACT_TOTAL);
    const gridfit_type type = narrow ? GRIDFIT_I32 : GRIDFIT_F64;
    void *elements = gridfit_weights_take(weights, type, body->count, table->cols);
    if (!elements) {
        return GRIDFIT_ERROR_MEMORY;
    }
    weights->decimals = fixed ? (int32_t)seen->decimals : 0;
    for (int64_t row = 0, i = 0; row < body->count; row++) {
        gridfit_fields fields = gridfit_fields_of(body->rows[row], body->separator, body->labels);
        for (gridfit_span cell;
             i < (row + 1) * table->cols && gridfit_field_next(&fields, &cell);) {
            gridfit_number number;
            double value = GRIDFIT_NAN;
            if (gridfit_number_read(cell, seen->mark, &number) &&
                !gridfit_is_no_data(seen, &number)) {
                value = fixed ? gridfit_number_fixed(&number, seen->decimals)
                              : gridfit_number_real(&number, seen->mark);
            }
            if (value > GRIDFIT_LARGEST_WEIGHT || value < -GRIDFIT_LARGEST_WEIGHT) {
                return GRIDFIT_REFUSE(table->input, cell, "is past the limit of 1e290");
            }
            if (narrow) {
                ((int32_t *)elements)[i++] = (int32_t)value;
            } else {
                ((double *)elements)[i++] = value;
            }
        }
    }
    return GRIDFIT_OK;
}

/* How many totals other than 0 the row `at` has, or with `across` that column. It is 0 unless all
 * are the sums of the others, where each decimal may have been rounded by half a unit. */
static int32_t gridfit_weights_count_sums(const gridfit_weights *weights, bool across, int32_t at) {
    const gridfit_view *view = &weights->view;
    const int32_t length = across ? view->cols : view->rows;
    int32_t given = 0;
    for (int32_t line = 0; length > 1 && line < (across ? view->rows : view->cols); line++) {
        double rest = 0;
        double slack = weights->decimals > 0 ? length / 2.0 : 0;
        bool stated = false;
        for (int32_t i = 0; i < length; i++) {
            const double weight = gridfit_view_real(view, across ? line : i, across ? i : line);
            if (weight == weight) {
                rest += i == at ? -weight : weight;
                slack += (weight < 0 ? -weight : weight) * GRIDFIT_TOTAL_TOLERANCE;
                stated |= i == at;
                given += i == at && weight != 0;
            }
        }
        if (stated && (rest > slack || rest < -slack)) {
            return 0;
        }
    }
    return given;
}

/* Fails if totals are labelled and are not the sums, or are the sums and have some other label. It
 * takes two such sums in a row, or three in a column, to tell them from chance, and in the first
 * row three terms to each. */
static gridfit_status gridfit_weights_check_totals(const gridfit_weights *weights,
                                                   const gridfit_weight_table *table) {
    const gridfit_input *input = table->input;
    const gridfit_rows *body = &table->body;
    const int32_t last[] = {weights->view.rows - 1, weights->view.cols - 1};
    for (int across = 0; across < 2; across++) {
        const gridfit_span label = table->totals[across];
        if (label.begin && gridfit_weights_count_sums(weights, across, last[across]) == 0) {
            return GRIDFIT_REFUSE(input, label,
                                  "is not the sum of the others: remove it, or rename weights");
        }
    }
    const bool rows = !table->totals[0].begin && body->labels > 0 && !input->options.skip_rows;
    for (int32_t row = 0; rows && last[0] > 1 && row <= last[0]; row += last[0]) {
        if ((row > 0 || last[0] > 2) && gridfit_weights_count_sums(weights, false, row) > 1) {
            return GRIDFIT_REFUSE(
                input, body->rows[row],
                "is the sum of the other rows: %s, or keep it as weights with --skip-rows 0",
                row ? "label it Total" : "remove it");
        }
    }
    const bool cols = !table->totals[1].begin && table->headed && !input->options.skip_cols;
    for (int32_t col = 0; cols && last[1] > 1 && col <= last[1]; col += last[1]) {
        if (gridfit_weights_count_sums(weights, true, col) > 2) {
            return GRIDFIT_REFUSE(input,
                                  gridfit_span_at(col ? table->header.end : table->header.begin),
                                  "the %s column is the sum of the others: %s, or keep it as "
                                  "weights with --skip-cols %d",
                                  col ? "last" : "first", col ? "label it Total" : "remove it",
                                  table->margin + (int)body->labels);
        }
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_weights_of_table(gridfit_weights *weights,
                                               gridfit_weight_table *table) {
    gridfit_weight_survey seen;
    if (gridfit_is_esri(table->input->text.all)) {
        GRIDFIT_TRY(gridfit_esri_find(table));
    } else {
        GRIDFIT_TRY(gridfit_weight_table_find(table));
    }
    GRIDFIT_TRY(gridfit_weights_settle_mark(table, &seen));
    GRIDFIT_TRY(gridfit_weights_store(weights, table, &seen));
    GRIDFIT_TRY(gridfit_weights_check_totals(weights, table));
    if (!table->totals[0].begin && !table->totals[1].begin) {
        return GRIDFIT_OK;
    }
    /* The rest is read again, since the totals have no say in the type or the decimals. */
    table->body.count -= table->totals[0].begin != NULL;
    table->cols -= table->totals[1].begin != NULL;
    gridfit_arena_release(&weights->arena);
    GRIDFIT_TRY(gridfit_weights_survey(table, seen.mark, &seen));
    return gridfit_weights_store(weights, table, &seen);
}

gridfit_status gridfit_weights_from_text(gridfit_weights *weights, gridfit_input *input) {
    gridfit_weight_table table;
    GRIDFIT_ZERO(table);
    table.input = table.tree.input = input;
    input->forms |= GRIDFIT_FORM_TABLE;
    const gridfit_status status = gridfit_weights_of_table(weights, &table);
    gridfit_json_release(&table.tree);
    return status;
}

gridfit_view gridfit_weights_view(const gridfit_weights *weights) {
    return weights ? weights->view : gridfit_view_of(NULL, 0, 0, 0);
}

int32_t gridfit_weights_decimals(const gridfit_weights *weights) {
    return weights ? weights->decimals : 0;
}

int64_t gridfit_weights_missing(const gridfit_weights *weights) {
    return weights ? weights->missing : 0;
}

void gridfit_weights_free(gridfit_weights *weights) {
    if (weights) {
        gridfit_arena arena = weights->arena;
        gridfit_arena_release(&arena);
    }
}
