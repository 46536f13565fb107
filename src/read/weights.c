/* Tables of weights: as fixed point where that sums exactly, and as doubles otherwise. */
#include "core/base/real.h"
#include "core/base/view.h"
#include "read/esri.h"
#include "read/netpbm.h"
#include "read/survey.h"

/* Whole numbers whose sizes add up to less than this, a little under 2^53, sum exactly in double.
 */
#define GRIDFIT_EXACT_TOTAL 9e15

/* No window of weights under this size overflows a double. */
#define GRIDFIT_LARGEST_WEIGHT 1e290

struct gridfit_weights {
    gridfit_arena arena; /* holds the elements, and this struct */
    gridfit_view view;
    int32_t decimals;
    int64_t missing;
};

/* 10 to a power that is not negative; exact up to 22. */
static double gridfit_ten_to(int64_t power) {
    double value = 1;
    for (; power > 0; power--) {
        value *= 10;
    }
    return value;
}

/* The cells of a table, row after row. */
typedef struct gridfit_weight_table_walk {
    const gridfit_weight_table *table;
    size_t row;
    gridfit_fields fields;
    int64_t col;
    gridfit_span cell;
    gridfit_number number;
    bool missing;
    gridfit_number no_data; /* its digits are NULL if there is none */
} gridfit_weight_table_walk;

static gridfit_weight_table_walk gridfit_weight_table_start(const gridfit_weight_table *table) {
    gridfit_weight_table_walk walk;
    GRIDFIT_ZERO(walk);
    walk.table = table;
    if (gridfit_cell_read(table->no_data, &walk.no_data) != GRIDFIT_CELL_NUMBER) {
        walk.no_data.digits.begin = NULL;
    }
    walk.col = table->cols;
    return walk;
}

static bool gridfit_weight_table_step(gridfit_weight_table_walk *walk) {
    if (walk->col == walk->table->cols) {
        if (walk->row == walk->table->body.count) {
            return false;
        }
        walk->fields = gridfit_weight_table_row(walk->table, walk->row++);
        walk->col = 0;
    }
    walk->col++;
    gridfit_field_next(&walk->fields, &walk->cell);
    walk->missing = gridfit_cell_read(walk->cell, &walk->number) != GRIDFIT_CELL_NUMBER ||
                    (walk->no_data.digits.begin &&
                     gridfit_esri_is_no_data(&walk->number, &walk->no_data, walk->table->mark));
    return true;
}

/* The size of the current cell. Most are plain, and need no second look at their digits. */
static inline gridfit_decimal gridfit_weight_table_size(const gridfit_weight_table_walk *walk) {
    const gridfit_decimal plain = {walk->number.plain, 0, true};
    return plain.mantissa >= 0 ? plain : gridfit_number_decimal(&walk->number, walk->table->mark);
}

/* What decides how the weights are kept. Sizes are in units of the last decimal. */
typedef struct gridfit_weight_range {
    int64_t decimals, missing;
    double least, most, total;
    const char *inexact; /* the first cell that fixed point cannot hold */
    const char *finest;  /* the first with the most decimals */
} gridfit_weight_range;

static void gridfit_weight_range_add(gridfit_weight_range *range,
                                     const gridfit_weight_table_walk *walk) {
    const gridfit_decimal value = gridfit_weight_table_size(walk);
    if (!value.exact || value.exponent < -GRIDFIT_MAX_DECIMALS ||
        value.exponent > GRIDFIT_MAX_DECIMALS) {
        range->inexact = range->inexact ? range->inexact : walk->cell.begin;
        return;
    }
    if (-value.exponent > range->decimals) {
        const double finer = gridfit_ten_to(-value.exponent - range->decimals);
        range->least *= finer;
        range->most *= finer;
        range->total *= finer;
        range->decimals = -value.exponent;
        range->finest = walk->cell.begin;
    }
    const double size = (double)value.mantissa * gridfit_ten_to(value.exponent + range->decimals);
    range->least = walk->number.negative && -size < range->least ? -size : range->least;
    range->most = !walk->number.negative && size > range->most ? size : range->most;
    range->total += size;
}

static gridfit_weight_range gridfit_weight_range_of(const gridfit_weight_table *table) {
    gridfit_weight_range range = {0, 0, 0, 0, 0, NULL, table->body.place};
    for (gridfit_weight_table_walk walk = gridfit_weight_table_start(table);
         gridfit_weight_table_step(&walk);) {
        range.missing += walk.missing;
        if (!walk.missing) {
            gridfit_weight_range_add(&range, &walk);
        }
    }
    return range;
}

/* The current cell in fixed point, which is known to hold it. */
static double gridfit_weight_table_fixed(const gridfit_weight_table_walk *walk, int64_t decimals) {
    const gridfit_decimal value = gridfit_weight_table_size(walk);
    return (double)(walk->number.negative ? -value.mantissa : value.mantissa) *
           gridfit_ten_to(value.exponent + decimals);
}

static gridfit_status gridfit_weights_reals(const gridfit_weight_table *table, bool fixed,
                                            int64_t decimals, double *elements) {
    for (gridfit_weight_table_walk walk = gridfit_weight_table_start(table);
         gridfit_weight_table_step(&walk);) {
        const double value = walk.missing ? GRIDFIT_NAN
                             : fixed      ? gridfit_weight_table_fixed(&walk, decimals)
                                          : gridfit_number_real(&walk.number, table->mark);
        if (value > GRIDFIT_LARGEST_WEIGHT || value < -GRIDFIT_LARGEST_WEIGHT) {
            return GRIDFIT_FAIL(&table->input->text, walk.cell.begin,
                                "`%.*s` is past the limit of 1e290", GRIDFIT_QUOTE(walk.cell));
        }
        *elements++ = value;
    }
    return GRIDFIT_OK;
}

/* Room for the elements, with the view set to it. */
static void *gridfit_weights_take(gridfit_weights *weights, gridfit_type type, int64_t rows,
                                  int64_t cols) {
    void *elements = gridfit_arena_take(&weights->arena, (uint64_t)(rows * cols),
                                        (size_t)gridfit_type_size(type));
    weights->view = gridfit_view_of(elements, type, (int32_t)rows, (int32_t)cols);
    return elements;
}

static gridfit_status gridfit_weights_from_text(gridfit_weights *weights, gridfit_input *input) {
    gridfit_weight_table table;
    input->forms |= GRIDFIT_FORM_TABLE;
    GRIDFIT_TRY(gridfit_weight_table_survey(&table, input));
    const gridfit_weight_range range = gridfit_weight_range_of(&table);
    const bool narrow = range.least >= INT32_MIN && range.most <= INT32_MAX && range.missing == 0;
    const bool fixed = !range.inexact && (narrow || range.total < GRIDFIT_EXACT_TOTAL);
    void *elements = gridfit_weights_take(weights, fixed && narrow ? GRIDFIT_I32 : GRIDFIT_F64,
                                          (int64_t)table.body.count, table.cols);
    if (!elements) {
        return GRIDFIT_ERROR_MEMORY;
    }
    weights->missing = range.missing;
    weights->decimals = fixed ? (int32_t)range.decimals : 0;
    if (weights->view.type == GRIDFIT_I32) {
        int32_t *next = (int32_t *)elements;
        for (gridfit_weight_table_walk walk = gridfit_weight_table_start(&table);
             gridfit_weight_table_step(&walk);) {
            *next++ = (int32_t)gridfit_weight_table_fixed(&walk, range.decimals);
        }
        return GRIDFIT_OK;
    }
    GRIDFIT_TRY(gridfit_weights_reals(&table, fixed, range.decimals, (double *)elements));
    if (!fixed) {
        gridfit_notice(input, range.inexact ? range.inexact : range.finest,
                       "the weights have too many digits to be summed exactly, and are summed as "
                       "doubles");
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_weights_read(gridfit_weights *weights, gridfit_input *input) {
    gridfit_netpbm image;
    if (!gridfit_netpbm_detect(&image, input)) {
        return gridfit_weights_from_text(weights, input);
    }
    input->forms |= GRIDFIT_FORM_IMAGE;
    GRIDFIT_TRY(gridfit_netpbm_open(&image));
    int32_t *samples =
        (int32_t *)gridfit_weights_take(weights, GRIDFIT_I32, image.rows, image.cols);
    return samples ? gridfit_netpbm_samples(&image, samples) : GRIDFIT_ERROR_MEMORY;
}

gridfit_status gridfit_weights_parse(const char *text, size_t length,
                                     const gridfit_read_options *options, gridfit_weights **weights,
                                     gridfit_error *error) {
    gridfit_input input;
    gridfit_weights read;
    GRIDFIT_ZERO(read);
    gridfit_status status =
        gridfit_input_open(&input, text, length, options, GRIDFIT_WANT_WEIGHTS, weights);
    read.arena = gridfit_arena_of(&input.text.arena.allocator);
    status = status == GRIDFIT_OK ? gridfit_weights_read(&read, &input) : status;
    gridfit_weights *made =
        status == GRIDFIT_OK ? GRIDFIT_TAKE(&read.arena, gridfit_weights, 1) : NULL;
    if (made) {
        *made = read;
        *weights = made;
    } else {
        status = status == GRIDFIT_OK ? (gridfit_status)GRIDFIT_ERROR_MEMORY : status;
        gridfit_arena_release(&read.arena);
    }
    return gridfit_input_close(&input, status, error);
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
