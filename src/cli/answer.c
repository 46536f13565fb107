/* A subcommand adds pages and placements to its report, with fields for the JSON and figures for
 * people. */
#include "answer.h"

#include <float.h>

#include "common.h"
#include "json_values.h"

/* A little under 2^53, up to which a double holds every whole number. */
#define MOST_EXACT 9e15

void report_open(report *answer, const command_options *asked) {
    *answer = (report){.inputs.asked = asked,
                       .region = asked->region != NULL,
                       .fields = checked(json_object_new_object())};
}

void report_close(report *answer) {
    for (size_t i = 0; i < answer->placement_count; i++) {
        json_object_put(answer->sums[i]);
    }
    pieces_free(&answer->pieces);
    gridfit_board_free(answer->board);
    weights_free(&answer->weights);
    free(answer->inputs.files);
    earlier_free(&answer->inputs.earlier);
    if (answer->atlas) {
        animations_free(&answer->atlas->animations);
        free(answer->atlas->scale);
        colour_cache_free(answer->atlas->colours);
    }
    free(answer->atlas);
    free(answer->pages);
    free(answer->placements);
    free(answer->sums);
    free(answer->unplaced);
    json_object_put(answer->fields);
    free(answer->figures);
    *answer = (report){0};
}

void check_packing(gridfit_status status) {
    if (status == GRIDFIT_ERROR_LIMIT) {
        fail("the box would be past the limits: %d a side, and %d cells on all pages together",
             GRIDFIT_MAX_SIDE, GRIDFIT_MAX_CELLS);
    }
    check(status);
}

void report_load_board(report *answer, const char *name) {
    const char *path = answer->inputs.asked->weights;
    answer->board = board_load(&answer->inputs);
    if (path) {
        answer->weights = weights_load(&answer->inputs, path);
        const gridfit_view view = answer->weights.view;
        if (!answer->board) {
            check(gridfit_board_create(view.rows, view.cols, NULL, &answer->board));
        }
        require_same_size(answer->board, &view);
    }
    if (!answer->board) {
        fail("%s needs a board: give --board ROWSxCOLS, --board FILE or --region FILE", name);
    }
}

void report_add_page(report *answer, int32_t rows, int32_t cols) {
    answer->pages = grow(answer->pages, answer->page_count, sizeof *answer->pages);
    answer->pages[answer->page_count++] = (grid_size){rows, cols};
}

void report_place(report *answer, gridfit_placement placement) {
    const size_t index = answer->placement_count++;
    answer->placements = grow(answer->placements, index, sizeof *answer->placements);
    answer->sums = grow(answer->sums, index, sizeof(json_object *));
    answer->placements[index] = placement;
    answer->sums[index] = NULL;
}

void report_leave_out(report *answer, uint32_t piece) {
    answer->unplaced = grow(answer->unplaced, answer->unplaced_count, sizeof *answer->unplaced);
    answer->unplaced[answer->unplaced_count++] = piece;
}

void report_result(report *answer, const gridfit_result *result) {
    size_t count = 0;
    answer->status = gridfit_result_status(result);
    for (uint32_t page = 0; page < gridfit_result_pages(result); page++) {
        report_add_page(answer, gridfit_result_rows(result, page),
                        gridfit_result_cols(result, page));
    }
    const gridfit_placement *placements = gridfit_result_placements(result, &count);
    for (size_t i = 0; i < count; i++) {
        report_place(answer, placements[i]);
    }
    const uint32_t *unplaced = gridfit_result_unplaced(result, &count);
    for (size_t i = 0; i < count; i++) {
        report_leave_out(answer, unplaced[i]);
    }
}

/* The shortest text that reads back as the same double. */
static json_object *real_number(double value) {
    char text[32];
    int digits = DBL_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, value);
    } while (strtod(text, NULL) != value && digits <= DBL_DECIMAL_DIG);
    return checked(json_object_new_double_s(value, text));
}

json_object *report_total(const report *answer, int64_t total) {
    char *text = fixed_point_text(total, answer->weights.decimals);
    json_object *number = NULL;
    if (strchr(text, '.')) {
        number = json_object_new_double_s(strtod(text, NULL), text);
    } else {
        number = json_object_new_int64(strtoll(text, NULL, 10));
    }
    free(text);
    return checked(number);
}

json_object *report_real(const report *answer, int64_t rounded, double total) {
    return (double)rounded == total ? report_total(answer, rounded) : real_number(total);
}

/* A sum as a number with exactly its decimals. */
static json_object *report_sum(const report *answer, const gridfit_window *window) {
    const double real = window->real_sum;
    const bool integers = answer->weights.view.type == GRIDFIT_I32;
    if (!integers && !(real > -MOST_EXACT && real < MOST_EXACT && real == (double)(int64_t)real)) {
        return real_number(real);
    }
    return report_total(answer, integers ? window->sum : (int64_t)real);
}

void report_window(report *answer, const gridfit_window *window) {
    report_place(answer, (gridfit_placement){window->piece, 0, window->pose});
    answer->sums[answer->placement_count - 1] = report_sum(answer, window);
}

void report_field(report *answer, const char *key, json_object *value) {
    put(answer->fields, key, value);
}

void report_number(report *answer, const char *key, int64_t value) {
    report_field(answer, key, json_object_new_int64(value));
}

void report_figure(report *answer, char *phrase) {
    char *before = answer->figures;
    answer->figures = before ? text_of("%s, %s", before, phrase) : text_of("%s", phrase);
    free(before);
    free(phrase);
}

void report_piece_count(report *answer) {
    const size_t count = gridfit_set_count(answer->pieces.set);
    report_figure(answer, text_of("%zu piece%s", count, plural((int64_t)count)));
}

sheet *report_sheets(const report *answer) {
    const size_t count = answer->page_count + 1;
    sheet *sheets = allocate(1, count * sizeof *sheets + answer->placement_count * sizeof(size_t));
    for (size_t i = 0; i < answer->placement_count; i++) {
        sheets[answer->placements[i].page].count++;
    }
    size_t *indexes = (size_t *)(sheets + count);
    for (uint32_t page = 0; page < count; page++) {
        const size_t room = sheets[page].count;
        sheets[page] = (sheet){page, indexes, 0};
        indexes += room;
    }
    for (size_t i = 0; i < answer->placement_count; i++) {
        sheet *page = &sheets[answer->placements[i].page];
        page->indexes[page->count++] = i;
    }
    return sheets;
}

char *report_page_path(const report *answer, const char *path, uint32_t page) {
    if (!answer->paged) {
        return text_of("%s", path);
    }
    const char *dot = extension_of(path) - 1;
    return text_of("%.*s-%" PRIu32 "%s", (int)(dot - path), path, page, dot);
}

int64_t report_taken(const report *answer) {
    const gridfit_piece *pieces = gridfit_set_pieces(answer->pieces.set);
    int64_t taken = 0;
    for (size_t i = 0; i < answer->placement_count; i++) {
        taken += gridfit_shape_area(pieces[answer->placements[i].piece].shape);
    }
    return taken;
}

void report_weights(report *answer, const gridfit_window *headline) {
    const int64_t missing = answer->weights.missing;
    if (headline) {
        json_object *sum = report_sum(answer, headline);
        report_figure(answer, text_of("sum %s", text_of_value(sum, JSON_C_TO_STRING_PLAIN)));
        report_field(answer, "sum", sum);
    }
    if (missing > 0) {
        report_number(answer, "missing", missing);
        report_figure(answer, text_of("%" PRId64 " weight%s missing", missing, plural(missing)));
    }
}
