/* Finds where the weights lie in a table, working inward from the text.
 *
 * The rows are gathered, and their separator is chosen. Empty rows, a size line and rows with no
 * number are dropped. Then each edge of what is left is judged by what it holds: the top may be a
 * header, the left labels, the right notes, and the last row and column totals. An edge that could
 * be labels or weights is refused, unless --skip-rows or --skip-cols has settled it. */
#include "read/weights/weight_table.h"

/* So much of the top of a table shows its separator, its width and what its weights are like. */
enum { GRIDFIT_SAMPLE_BYTES = 65536, GRIDFIT_SAMPLE_ROWS = 64 };

/* Each column of labels costs a pass, so this bound keeps the time linear. */
#define GRIDFIT_MOST_LABEL_COLUMNS 16

/* So many numbers seldom rise throughout by chance. */
#define GRIDFIT_TELLING_RISE 6

/* Dates and times in digits start at such a size, and are so many times larger than the weights. */
enum { GRIDFIT_LEAST_STAMP = 10000, GRIDFIT_STAMP_RATIO = 100 };

/* A column of numbers has these names if it only labels the rows, if it may, and if it places a
 * cell. A row or column that is worked out from the others has one of the last. */
#define GRIDFIT_INDEX_NAMES                                                                        \
    "id index idx no nr row year date timestamp zip postcode fips plot station # "
#define GRIDFIT_AXIS_NAMES                                                                         \
    "time hour day week month quarter period age rank depth site sample name label code key "
#define GRIDFIT_PLACE_NAMES "x y i j row col column lat lon latitude longitude easting northing "
#define GRIDFIT_SUMMARY_NAMES                                                                      \
    "all overall annual mean average avg median min max minimum maximum std sd variance "

/* These too stand in a corner, above the labels of the rows. */
#define GRIDFIT_CORNER_NAMES "region country state city product item category size "

/* Takes the rows of the one matrix in the brackets that open at `start`. */
static gridfit_status gridfit_weights_gather_matrix(gridfit_weight_table *table,
                                                    const char *start) {
    const gridfit_input *input = table->input;
    gridfit_span rest = gridfit_span_of(start, input->text.all.end);
    GRIDFIT_TRY(gridfit_json_read(&table->tree, &rest));
    const gridfit_json *nodes = table->tree.nodes;
    const gridfit_json *matrix = NULL;
    for (const gridfit_json *node = nodes; node + 1 < nodes + nodes->size; node++) {
        const bool rows = node->kind == GRIDFIT_JSON_LIST && node->size > 1;
        const bool lone = node->kind == GRIDFIT_JSON_OBJECT && nodes->size == 3;
        if ((rows || lone) && gridfit_json_is_leaf(node + 1)) {
            if (matrix) {
                return gridfit_json_expected(input, node, "one matrix and no more");
            }
            matrix = node + lone;
        }
    }
    if (!matrix) {
        return gridfit_json_expected(input, nodes + 1, "a matrix");
    }
    for (const gridfit_json *node = matrix; node > nodes; node -= node->up) {
        const gridfit_json *parent = node - node->up;
        if (parent->kind == GRIDFIT_JSON_LIST && parent->size > node->size + 1) {
            return gridfit_json_expected(input, parent + 1, "one matrix and no more");
        }
    }
    gridfit_line *line = table->first;
    GRIDFIT_TRY(gridfit_json_finish_line(input, rest, &line));
    line = gridfit_next_content(input, line);
    if (line < input->end) {
        return gridfit_expected(input, line->text.begin, "one matrix and no more");
    }
    return gridfit_json_table(&table->tree, matrix, &table->body);
}

/* Takes the rows of the text. With --skip-rows 0, a line such as `# 1,9,8` is a row too. */
static gridfit_status gridfit_weights_gather(gridfit_weight_table *table) {
    const gridfit_input *input = table->input;
    gridfit_rows *body = &table->body;
    for (gridfit_line *line = table->first; line < input->end; line++) {
        const gridfit_span text = line->text;
        if (input->options.skip_rows == GRIDFIT_SKIP_NONE && line->role == GRIDFIT_REMARK &&
            gridfit_is_digit(line->bare.end[-1]) && gridfit_span_has_any(text, ",;\t")) {
            line->role = GRIDFIT_ROW;
        }
        if (body->count == 0 && line->role == GRIDFIT_ROW) {
            const gridfit_entry code = gridfit_brackets_in_code(text);
            const bool title = gridfit_span_has(text, ']') && gridfit_span_wording(text) &&
                               !gridfit_span_has(text, ','); /* such as [draft] */
            if (code.found ||
                (!title && gridfit_brackets_start(text) && *code.value.begin != '(')) {
                return gridfit_weights_gather_matrix(table, code.value.begin);
            }
        }
        const bool markdown_rule = gridfit_span_made_of(text, "|-: ") &&
                                   gridfit_span_has(text, '|') && gridfit_span_has(text, '-');
        if ((line->role == GRIDFIT_ROW && !markdown_rule) ||
            (line->role == GRIDFIT_BLANK && body->count)) {
            body->rows[body->count++] = text;
        }
    }
    return GRIDFIT_OK;
}

/* Titles and labels have commas and spaces of their own, so the rows of bare numbers decide, and
 * the last row. A stray line cannot overrule a separator that most rows with digits have. */
static char gridfit_weights_separator(const gridfit_weight_table *table) {
    const gridfit_rows *body = &table->body;
    for (const gridfit_line *line = table->input->lines;
         line < table->input->end && (line < table->first || line->role != GRIDFIT_ROW); line++) {
        gridfit_span text = gridfit_span_past(line->text, "\"");
        if (gridfit_span_skip(&text, "sep=") && !gridfit_span_empty(text)) {
            return *text.begin;
        }
    }
    uint32_t bare = 0;
    uint32_t last = 0;
    int64_t lead = 0; /* of the rows with a separator other than spaces, over the rest */
    for (int64_t i = 0, bytes = 0; bytes < GRIDFIT_SAMPLE_BYTES && i < body->count; i++) {
        const gridfit_span row = body->rows[i];
        bool letters = false; /* An exponent's does not count. */
        bool digits = false;
        for (const char *at = row.begin; at < row.end && !(letters && digits); at++) {
            digits |= gridfit_is_digit(*at);
            letters |= (*at | 0x20) != 'e' && gridfit_is_letter((unsigned char)*at);
        }
        const uint32_t own = digits ? gridfit_separators_in(row) : 0;
        const bool filled = !gridfit_span_made_of(row, " \t\",;");
        lead += own & ~GRIDFIT_SPACE ? 1 : -digits;
        bare |= letters ? 0 : own;
        if ((own & ~GRIDFIT_SPACE) || (lead <= 0 && (own || (!letters && filled)))) {
            last = own;
        }
        bytes += bare ? row.end - row.begin : 0;
    }
    const uint32_t possible = body->notation == GRIDFIT_IN_LISTS ? GRIDFIT_COMMA : UINT8_MAX;
    return gridfit_separator_among((bare | last) & possible);
}

/* Drops the rows that hold nothing. Returns the first of them that could be missing weights: it has
 * the fields of a row, and lies under a row of numbers. With --skip-rows 0, such rows are kept. */
static const char *gridfit_weights_drop_empty(gridfit_rows *body, bool keep) {
    const char separator = body->separator;
    while (body->count > 0 && gridfit_row_is_empty(body->rows[body->count - 1], separator)) {
        body->count--;
    }
    gridfit_contents above = gridfit_row_contents(body->place, separator, 0);
    const char *gap = NULL;
    int64_t kept = 0;
    for (int64_t i = 0, filled = -2; i < body->count; i++) {
        const gridfit_span row = body->rows[i];
        if (!gridfit_row_is_empty(row, separator)) {
            body->rows[kept++] = row;
            filled = i;
            continue;
        }
        if (filled == i - 1) {
            above = gridfit_row_contents(body->rows[kept - 1], separator, 0);
        }
        const bool fields = separator == ' ' ? above.length == 1 : gridfit_span_has(row, separator);
        const bool could_be_row = body->notation != GRIDFIT_IN_LINES || (fields && above.numbers);
        if (could_be_row && keep) {
            body->rows[kept++] = row;
        } else if (could_be_row && !gap) {
            gap = row.begin;
        }
    }
    body->count = kept;
    body->place = kept > 0 ? gridfit_span_at(body->rows->begin) : body->place;
    return gap;
}

/* Cuts off a first column that is empty throughout, so that the corner comes first. */
static bool gridfit_weights_drop_margin(const gridfit_rows *body) {
    for (int64_t i = 0; i < body->count; i++) {
        if (body->separator == ' ' || *body->rows[i].begin != body->separator) {
            return false;
        }
    }
    for (int64_t i = 0; i < body->count; i++) {
        body->rows[i].begin++;
    }
    return true;
}

static int64_t gridfit_weights_width(const gridfit_weight_table *table, gridfit_span row) {
    return gridfit_row_contents(row, table->body.separator, 0).width;
}

/* Drops the first row if it is the size of the rest, and says so. */
static gridfit_status gridfit_weights_drop_size(gridfit_weight_table *table, bool *sized) {
    const gridfit_read_options *options = &table->input->options;
    const gridfit_rows body = table->body;
    if (options->size_line == GRIDFIT_SIZE_LINE_NO || body.notation != GRIDFIT_IN_LINES ||
        (!options->size_line && options->skip_rows == GRIDFIT_SKIP_NONE) || body.count == 0 ||
        !gridfit_size_line(*body.rows).rows) {
        return GRIDFIT_OK;
    }
    const gridfit_extent size = gridfit_size_line(*body.rows);
    gridfit_extent under = {body.count - 1, 0};
    for (int64_t i = 1; i < body.count && i <= GRIDFIT_SAMPLE_ROWS; i++) {
        const int64_t cols = gridfit_weights_width(table, body.rows[i]) - body.labels;
        under.cols = gridfit_max64(under.cols, cols);
    }
    *sized = size.rows == under.rows && size.cols == under.cols;
    table->body = *sized ? gridfit_rows_below(body) : body;
    const bool padded = !gridfit_is_digit(body.rows->end[-1]);
    const bool like_row = under.cols == 2 || (!*sized && (under.cols < 2 || padded));
    return gridfit_size_line_check(table->input, *body.rows, *sized, like_row, under);
}

/* Fails for a first row that could be a header, with the advice that drops it and all above it.
 * With a `corner`, the advice drops the first column too. */
static gridfit_status gridfit_weights_refuse_top(const gridfit_weight_table *table, gridfit_span at,
                                                 const char *doubt, bool corner) {
    const gridfit_input *input = table->input;
    const gridfit_line *line = table->first;
    if (table->body.notation != GRIDFIT_IN_LINES) {
        return GRIDFIT_REFUSE(input, at, "%s, or remove this row", doubt);
    }
    while (line < input->end && line->text.begin <= table->body.place.begin) {
        line++;
    }
    const char *cols = table->margin ? " --skip-cols 2" : " --skip-cols 1";
    return GRIDFIT_REFUSE(input, at, "%s, or drop this header with --skip-rows %ld%s", doubt,
                          (long)(line - input->lines), corner ? cols : "");
}

/* A search among the words of an edge for one that may be meant as a weight. Start with zeros. */
typedef struct gridfit_suspects {
    gridfit_span found;
    gridfit_span measure;      /* the first such as `12 kg` */
    gridfit_sequence measures; /* They are labels if they rise or fall throughout. */
} gridfit_suspects;

#define GRIDFIT_SUSPECT "could be a label or a weight: write a plain number or NA"

/* Such are `inf` and `#DIV/0!`. So are `$90`, `12%`, `12*` and `(12)`, unless the edge is `named`
 * as labels by a corner or a header. */
static void gridfit_suspects_add(gridfit_suspects *seen, gridfit_span word, bool named) {
    if (seen->found.begin || gridfit_field_kind_of(word) != GRIDFIT_FIELD_WORD) {
        return;
    }
    gridfit_span digits = gridfit_span_past(word, "-(<>$\xE2\x82\xAC\xC2\xA3"); /* euro, pound */
    const bool infinite = gridfit_span_which(digits, "inf infinity ");
    while (digits.end > digits.begin && !gridfit_is_digit(digits.end[-1])) {
        digits.end--;
    }
    /* In another encoding, a no-break space between thousands makes a word of a number. */
    const bool misread = gridfit_span_find_not_utf8(digits) && gridfit_is_digit(*digits.begin);
    const bool number = !named && gridfit_field_kind_of(digits) == GRIDFIT_FIELD_NUMBER;
    const gridfit_span unit = gridfit_span_of(digits.end, word.end);
    if (infinite || misread || (*word.begin == '#' && word.end[-1] == '!') ||
        (number && (digits.begin > word.begin || gridfit_span_has_any(unit, "%$*\xAC\xA3")))) {
        seen->found = word;
    } else if (number && (*unit.begin == ' ' || *unit.begin > 'Z' ||
                          gridfit_span_wording(unit) == GRIDFIT_WORDS)) {
        seen->measure = seen->measure.begin ? seen->measure : word;
        gridfit_sequence_add(&seen->measures, gridfit_span_take_count(&digits));
        seen->found = seen->measures.rises && seen->measures.falls ? seen->measure : seen->found;
    }
}

/* Makes the first row of the body its header. */
static gridfit_status gridfit_weights_take_header(gridfit_weight_table *table) {
    gridfit_rows *body = &table->body;
    const gridfit_span row = *body->rows;
    const bool named = gridfit_span_empty(gridfit_rows_field(body, 0, body->labels));
    gridfit_fields fields = gridfit_fields_of(row, body->separator, body->labels);
    gridfit_suspects seen;
    GRIDFIT_ZERO(seen);
    for (gridfit_span word; gridfit_field_next(&fields, &word);) {
        gridfit_suspects_add(&seen, word, named);
        /* Words between spaces are a title, which may say anything after its first. */
        fields.done |= body->separator == ' ' && !seen.measure.begin;
    }
    if (seen.found.begin) {
        return gridfit_weights_refuse_top(table, seen.found, GRIDFIT_SUSPECT, false);
    }
    if (gridfit_weights_width(table, row) > 1 || gridfit_weights_width(table, table->header) < 2) {
        table->header = row; /* A lone title under a header does not replace it. */
    }
    *body = gridfit_rows_below(*body);
    const int64_t labels = gridfit_weights_width(table, table->header);
    const int64_t width = body->count > 0 ? gridfit_weights_width(table, *body->rows) : 0;
    const bool spaced = body->separator == ' ' && !gridfit_span_has(table->header, '"');
    table->headed = spaced ? labels == width : labels > 1 && labels + 1 >= width;
    return GRIDFIT_OK;
}

/* Drops the rows that have no number. A row of missing weights is not one of those: it says so, or
 * has a label and empty cells under a header. */
static gridfit_status gridfit_weights_drop_titles(gridfit_weight_table *table) {
    const gridfit_rows *body = &table->body;
    while (body->count > 0) {
        const gridfit_contents row =
            gridfit_row_contents(*body->rows, body->separator, body->labels);
        const int64_t labels = gridfit_weights_width(table, table->header);
        /* Dashes are missing weights, unless they have no label and so are units. */
        const bool worded =
            row.words - row.dashes > row.labelled || (row.dashes && gridfit_span_empty(row.first));
        const bool full = labels > 1 && row.length + body->labels >= labels;
        if (row.numbers || (!worded && (row.missing || full))) {
            return GRIDFIT_OK;
        }
        GRIDFIT_TRY(gridfit_weights_take_header(table));
    }
    if (gridfit_span_empty(table->header)) {
        return GRIDFIT_REFUSE(table->input, body->place, "there is no table of numbers here");
    }
    return gridfit_expected(table->input, table->header.begin, "numbers");
}

/* Whether a column has no number, and so is labels or notes. */
static bool gridfit_column_is_words(const gridfit_rows *rows, int64_t col, bool or_empty) {
    if (gridfit_field_kind_of(gridfit_rows_field(rows, 0, col)) == GRIDFIT_FIELD_NUMBER) {
        return false;
    }
    const gridfit_contents column = gridfit_column_contents(rows, col);
    return !column.numbers &&
           (column.words > column.dashes || (or_empty && !column.missing && !column.words));
}

/* The first column from this one on that is not such. */
static int64_t gridfit_past_word_columns(const gridfit_rows *rows, int64_t col) {
    const int64_t most = col + GRIDFIT_MOST_LABEL_COLUMNS;
    while (col < most && gridfit_column_is_words(rows, col, true)) {
        col++;
    }
    return col;
}

/* Fails if a column that is dropped has a word that may be meant as a weight. */
static gridfit_status gridfit_weights_check_column(const gridfit_weight_table *table, int64_t col) {
    const gridfit_rows *body = &table->body;
    const bool labels = col < body->labels;
    gridfit_suspects seen;
    GRIDFIT_ZERO(seen);
    for (int64_t row = 0; row < body->count; row++) {
        gridfit_suspects_add(&seen, gridfit_rows_field(body, row, col), labels && table->headed);
    }
    if (seen.found.begin && labels) {
        return GRIDFIT_REFUSE(table->input, seen.found, "%s, or drop labels with --skip-cols %d",
                              GRIDFIT_SUSPECT, table->margin + (int)body->labels);
    }
    if (seen.found.begin) {
        return GRIDFIT_REFUSE(table->input, seen.found, GRIDFIT_SUSPECT ", or remove this column");
    }
    return GRIDFIT_OK;
}

typedef enum gridfit_edge_role {
    GRIDFIT_EDGE_WEIGHTS,
    GRIDFIT_EDGE_LABELS,
    GRIDFIT_EDGE_DOUBT
} gridfit_edge_role;

/* Judges a first row or column of numbers by the `next`, and by the top of the `inner` rows from a
 * column on. Years along other numbers are labels, and numbers that count up are in doubt. If only
 * this edge is `lacking` labels, so is anything like an axis: equal steps, a long rise, dates or
 * codes. Numbers that run as the next ones do are weights. */
static gridfit_edge_role gridfit_edge_judge(const gridfit_contents *edge,
                                            const gridfit_contents *next, bool lacking,
                                            const gridfit_rows *inner, int64_t col) {
    int64_t numbers = 0;
    int64_t years = 0;
    int64_t near_years = 0;
    int64_t codes = 0;
    int64_t largest = 0;
    for (int64_t i = 0; i < inner->count && gridfit_max64(i, numbers) < GRIDFIT_SAMPLE_ROWS; i++) {
        const gridfit_contents row = gridfit_row_contents(inner->rows[i], inner->separator, col);
        numbers += row.numbers;
        years += row.years;
        near_years += row.near_years;
        codes += row.codes;
        largest = gridfit_max64(largest, row.largest);
    }
    const gridfit_sequence *run = &edge->run;
    if (edge->numbers > 1 && edge->years == edge->numbers && years < numbers) {
        const bool unordered = run->rises && run->falls && !lacking;
        return near_years || unordered ? GRIDFIT_EDGE_DOUBT : GRIDFIT_EDGE_LABELS;
    }
    const bool wholes = edge->wholes == edge->width;
    const bool rising = run->rises == edge->width - 1 && edge->width > 1;
    const bool alike = next->even && next->run.step == run->step;
    const bool steps = edge->even && edge->width > (wholes ? 2 : 3) && !alike;
    const bool climbs = rising && edge->width >= GRIDFIT_TELLING_RISE && next->run.falls;
    const bool dates = rising && run->start / GRIDFIT_STAMP_RATIO > largest &&
                       run->start / GRIDFIT_ONE >= GRIDFIT_LEAST_STAMP;
    const bool axis = steps || climbs || (wholes && (dates || (edge->codes && !codes)));
    const bool counts = steps && wholes && run->step == GRIDFIT_ONE;
    return numbers > 0 && (counts || (lacking && axis)) ? GRIDFIT_EDGE_DOUBT : GRIDFIT_EDGE_WEIGHTS;
}

#define GRIDFIT_TOP_DOUBT "this row could be a header or weights: keep it with --skip-rows 0"

/* Settles whether a first row with numbers is a header. `inner` is the rows under it. */
static gridfit_status gridfit_weights_settle_top(gridfit_weight_table *table, gridfit_rows inner) {
    gridfit_rows *body = &table->body;
    const gridfit_span corner = gridfit_rows_field(body, 0, body->labels);
    const bool blank = gridfit_span_empty(corner);
    const gridfit_contents side = gridfit_column_contents(&inner, body->labels);
    const int64_t words =
        table->input->options.skip_cols ? 0 : gridfit_past_word_columns(&inner, 0);
    /* A corner with no number, above a full column of numbers, suggests labels on both edges. */
    const bool framed = !table->headed && !side.empty;
    const bool cornered =
        framed && !words && (blank || gridfit_field_kind_of(corner) == GRIDFIT_FIELD_WORD);
    const int64_t col = body->labels + words + cornered;
    const gridfit_contents top = gridfit_row_contents(*body->rows, body->separator, col);
    const gridfit_contents next = gridfit_row_contents(*inner.rows, body->separator, col);
    const gridfit_edge_role edge =
        gridfit_edge_judge(&top, &next, col && !table->headed, &inner, col);
    const bool axes = gridfit_is_axis(&top) && gridfit_is_axis(&side) && (blank || top.width > 1);
    /* Where pandas prints a table, the corner is spaces and so no field. */
    const bool printed = axes && col == 0 && gridfit_header_has_index(&top, &inner);
    if (edge == GRIDFIT_EDGE_LABELS || (cornered ? axes : framed && (printed || blank))) {
        GRIDFIT_TRY(gridfit_weights_take_header(table));
        body->labels += cornered;
        return GRIDFIT_OK;
    }
    if (cornered && blank) {
        return gridfit_weights_refuse_top(
            table, body->place,
            "this empty corner could be a missing weight: keep it with --skip-rows 0", true);
    }
    if (cornered && body->separator != ' ' && !body->labels && side.numbers == side.length) {
        return gridfit_weights_refuse_top(table, corner, "is no number: write NA for none", true);
    }
    /* One or two numbers are too few to judge by their steps, so the other edge must tell. A lone
     * year is as likely to be a title. */
    const bool pair = top.width == 2 && gridfit_is_axis(&top) && !gridfit_is_axis(&next) &&
                      (words || top.run.last == GRIDFIT_ONE);
    const bool year = top.width == 1 && top.years && !next.near_years;
    const bool named =
        words > 0 && top.numbers == top.width &&
        (gridfit_span_has(corner, '\\') ||
         gridfit_span_which(corner, GRIDFIT_INDEX_NAMES GRIDFIT_AXIS_NAMES GRIDFIT_CORNER_NAMES));
    if (!table->headed && !cornered && (edge == GRIDFIT_EDGE_DOUBT || named || pair || year)) {
        return gridfit_weights_refuse_top(table, body->place, GRIDFIT_TOP_DOUBT, false);
    }
    return GRIDFIT_OK;
}

/* Judges the first column of numbers, by them and by its name. */
static gridfit_edge_role gridfit_weights_judge_side(const gridfit_weight_table *table,
                                                    gridfit_rows rows) {
    const int64_t col = table->body.labels;
    const gridfit_span name = gridfit_field_at(table->header, rows.separator, col);
    const gridfit_contents side = gridfit_column_contents(&rows, col);
    rows.count = gridfit_min64(rows.count, GRIDFIT_SAMPLE_ROWS);
    const gridfit_contents next = gridfit_column_contents(&rows, col + 1);
    const bool lacking = table->headed && col == 0;
    const gridfit_edge_role edge = gridfit_edge_judge(&side, &next, lacking, &rows, col + 1);
    const bool rising = side.run.rises == side.length - 1;
    const bool ordered = side.length > 2 && !(side.run.rises && side.run.falls);
    /* Between spaces, the name may be the first word of a title. */
    const bool nameable =
        side.numbers == side.length && next.numbers > 0 && (rising || rows.separator != ' ');
    const bool index =
        gridfit_span_which(name, GRIDFIT_INDEX_NAMES) || gridfit_span_mentions(name, "id unnamed ");
    if (edge == GRIDFIT_EDGE_LABELS || (nameable && index && side.wholes == side.length)) {
        return GRIDFIT_EDGE_LABELS;
    }
    const bool place = lacking && rising && gridfit_span_which(name, "x y ");
    if (ordered &&
        (place || (nameable && gridfit_span_which(gridfit_label_stem(name), GRIDFIT_AXIS_NAMES)))) {
        return GRIDFIT_EDGE_DOUBT;
    }
    return col == 0 || side.years ? edge : GRIDFIT_EDGE_WEIGHTS;
}

/* Finds the labels before the numbers: an index, or columns of words and then one of numbers. */
static gridfit_status gridfit_weights_settle_labels(gridfit_weight_table *table,
                                                    const gridfit_rows *rows) {
    int64_t *labels = &table->body.labels;
    const gridfit_contents header = gridfit_row_contents(table->header, rows->separator, 0);
    const gridfit_span top = gridfit_span_trim(*rows->rows);
    if (*labels == 0 && header.width > 0 && table->header.begin >= table->first->text.begin) {
        /* R leaves the names of its rows out of the header, and puts them in quotes. */
        const bool quoted = table->headed && *top.begin == '"' && top.end[-1] != '"' &&
                            header.width + 1 == gridfit_weights_width(table, top);
        *labels = quoted || gridfit_header_has_index(&header, rows);
    }
    const int64_t index = *labels;
    /* Under a header, numbers before a column of words are labels too, as in `id,name,2024`. */
    const bool keyed = table->headed && gridfit_column_is_words(rows, index + 1, false) &&
                       gridfit_row_contents(top, rows->separator, index + 2).numbers > 0 &&
                       gridfit_span_which(gridfit_field_at(table->header, rows->separator, index),
                                          GRIDFIT_INDEX_NAMES GRIDFIT_AXIS_NAMES);
    *labels = gridfit_past_word_columns(rows, index + keyed);
    for (int64_t col = index; col < *labels; col++) {
        GRIDFIT_TRY(gridfit_weights_check_column(table, col));
    }
    if (index || rows->notation != GRIDFIT_IN_LINES) {
        return GRIDFIT_OK;
    }
    gridfit_edge_role edge = gridfit_weights_judge_side(table, *rows);
    if (edge == GRIDFIT_EDGE_LABELS) { /* The next may be in doubt, as months after years are. */
        ++*labels;
        edge = gridfit_weights_judge_side(table, *rows);
    }
    if (edge == GRIDFIT_EDGE_WEIGHTS || table->input->options.skip_rows == GRIDFIT_SKIP_NONE) {
        return GRIDFIT_OK;
    }
    const int before = table->margin + (int)*labels;
    return GRIDFIT_REFUSE(table->input, gridfit_rows_field(rows, 0, *labels),
                          "starts a column that could be labels or weights: keep it with "
                          "--skip-cols %d, or drop it with --skip-cols %d",
                          before, before + 1);
}

/* Whether a label says that its row or column is worked out from the others. */
static bool gridfit_label_is_summary(gridfit_span label) {
    const gridfit_span stem = gridfit_label_stem(label);
    return gridfit_span_mentions(label, GRIDFIT_TOTAL_NAMES "stdev stddev ") ||
           gridfit_span_mentions(stem, "deviation ") ||
           (gridfit_span_mentions(stem, "std st ") && gridfit_span_mentions(stem, "dev ")) ||
           gridfit_span_which(stem, GRIDFIT_SUMMARY_NAMES);
}

/* Fails for the label of a row or column that is not the last, if it is called a total. Where the
 * first is of that kind too, as in `min,max`, such labels are the table's `subject`. */
static gridfit_status gridfit_refuse_inner_total(const gridfit_input *input, gridfit_span label,
                                                 bool subject) {
    if (gridfit_span_which(label, GRIDFIT_TOTAL_NAMES) ||
        (!subject && (gridfit_span_mentions(label, GRIDFIT_TOTAL_NAMES) ||
                      gridfit_span_which(label, "mean average median ")))) {
        return GRIDFIT_REFUSE(input, label, "is not the last: remove it, or rename weights");
    }
    return GRIDFIT_OK;
}

/* Finds the columns of notes after the numbers, and before those a column of totals. */
static gridfit_status gridfit_weights_settle_end(gridfit_weight_table *table,
                                                 const gridfit_rows *rows) {
    const int64_t labels = table->body.labels;
    const int64_t names = gridfit_weights_width(table, table->header);
    const int64_t width =
        gridfit_max64(table->headed ? names : 0, gridfit_weights_width(table, *rows->rows));
    const int64_t least = gridfit_max64(labels + 1, width - GRIDFIT_MOST_LABEL_COLUMNS);
    int64_t end = width;
    while ((table->headed || rows->count > 1) && end > least &&
           gridfit_column_is_words(rows, end - 1, false)) {
        GRIDFIT_TRY(gridfit_weights_check_column(table, --end));
        table->cols = end - labels;
    }
    const bool cornerless = names + 1 == width && labels > 0;
    if (end - labels > 1 && (names >= width || cornerless)) {
        gridfit_fields header =
            gridfit_fields_of(table->header, rows->separator, labels - cornerless);
        gridfit_span name = gridfit_span_at(header.rest.begin);
        gridfit_field_next(&header, &name);
        const bool subject = gridfit_label_is_summary(name);
        for (int64_t col = labels + 1; col < end; col++) {
            GRIDFIT_TRY(gridfit_refuse_inner_total(table->input, name, subject));
            gridfit_field_next(&header, &name);
            if (table->headed && !table->input->options.skip_cols &&
                gridfit_span_which(name, "id index year date ")) {
                return GRIDFIT_REFUSE(
                    table->input, name,
                    "could be labels or weights: remove this column, or rename it");
            }
        }
        if (gridfit_span_mentions(name, GRIDFIT_TOTAL_NAMES) ||
            (!subject && gridfit_label_is_summary(name))) {
            table->totals[1] = name;
        }
    }
    const bool subject = gridfit_label_is_summary(gridfit_rows_field(rows, 0, 0));
    for (int64_t row = 0; labels > 0 && rows->count > 1 && row < rows->count; row++) {
        GRIDFIT_TRY(
            gridfit_refuse_inner_total(table->input, gridfit_rows_field(rows, row, 0), subject));
    }
    return GRIDFIT_OK;
}

static bool gridfit_same_field(const gridfit_rows *rows, int64_t col, int64_t a, int64_t b) {
    return gridfit_span_equal(gridfit_rows_field(rows, a, col), gridfit_rows_field(rows, b, col));
}

/* Whether two columns run through a grid: the `fast` one in a cycle, and the `slow` one a step for
 * each cycle. */
static bool gridfit_columns_are_places(const gridfit_rows *rows, int64_t slow, int64_t fast) {
    int64_t cycle = 1;
    while (cycle < rows->count && gridfit_same_field(rows, slow, 0, cycle)) {
        cycle++;
    }
    bool grid = cycle > 1 && cycle < rows->count && rows->count % cycle == 0;
    for (int64_t i = 1; grid && i < rows->count; i++) {
        grid = gridfit_same_field(rows, slow, i, i - 1) == (i % cycle != 0) &&
               gridfit_same_field(rows, fast, i, i % cycle) &&
               !gridfit_same_field(rows, fast, i, i - 1);
    }
    return grid;
}

/* Whether each row is one cell with its place, which is called the long form. It has three columns,
 * perhaps after an index, of which the first two are named as places or run through a grid, or the
 * last is called `value`. */
static bool gridfit_weights_are_long(const gridfit_weight_table *table) {
    const gridfit_rows *body = &table->body;
    const int64_t width = gridfit_weights_width(table, *body->rows);
    int places = 0;
    for (int64_t col = 0; col + 1 < width && width <= 4; col++) {
        const gridfit_span name = gridfit_field_at(table->header, body->separator, col);
        places += gridfit_span_which(name, GRIDFIT_PLACE_NAMES) != 0;
    }
    const int64_t first =
        table->headed && gridfit_span_empty(gridfit_field_at(table->header, body->separator, 0));
    const gridfit_span last = gridfit_field_at(table->header, body->separator, first + 2);
    return places >= 2 || (width == first + 3 && gridfit_span_which(last, "value ")) ||
           (width == first + 3 && (body->count > 4 || table->headed) &&
            (gridfit_columns_are_places(body, first, first + 1) ||
             gridfit_columns_are_places(body, first + 1, first)));
}

static gridfit_status gridfit_weights_settle_edges(gridfit_weight_table *table) {
    const gridfit_input *input = table->input;
    const gridfit_rows *body = &table->body;
    const bool open = body->notation == GRIDFIT_IN_LINES && !input->options.skip_rows;
    const gridfit_span last = gridfit_rows_field(body, body->count - 1, 0);
    const bool summed =
        gridfit_label_is_summary(last) && !gridfit_label_is_summary(gridfit_rows_field(body, 0, 0));
    gridfit_rows rows = *body; /* These are judged, and have no row of totals. */
    if (summed) {
        table->totals[0] = last;
        rows.count--;
    }
    /* A matrix in brackets has a header only where its rows have labels. */
    const bool labelled = gridfit_field_kind_of(last) == GRIDFIT_FIELD_WORD;
    if ((open || (labelled && !input->options.skip_rows)) && rows.count > 1) {
        GRIDFIT_TRY(gridfit_weights_settle_top(table, gridfit_rows_below(rows)));
        rows = *body;
        rows.count -= summed;
    }
    /* A header that the caller skipped still says which columns are an index or totals. */
    if (gridfit_span_empty(table->header) && table->first > input->lines) {
        table->header = table->first[-1].text;
    }
    const int64_t names = gridfit_weights_width(table, table->header);
    if (names < 2 || names + 1 < gridfit_weights_width(table, *rows.rows)) {
        table->header.end = table->header.begin; /* It is a title. */
    }
    if (open && !input->options.skip_cols && gridfit_weights_are_long(table)) {
        return GRIDFIT_REFUSE(input, rows.place,
                              "each row here is one cell with its place: pivot the table into a "
                              "grid, or keep it as it is with --skip-cols 0");
    }
    if (!input->options.skip_cols) {
        GRIDFIT_TRY(gridfit_weights_settle_labels(table, &rows));
    }
    if (open && body->labels == 1 && gridfit_span_empty(gridfit_rows_field(body, 0, 0)) &&
        gridfit_column_is_words(&rows, 0, false)) { /* A header may have a second row. */
        return gridfit_weights_refuse_top(table, body->place, GRIDFIT_TOP_DOUBT, false);
    }
    return gridfit_weights_settle_end(table, &rows);
}

/* Fails if a comment above or among labelled rows holds a full row of weights. */
static gridfit_status gridfit_weights_check_comments(const gridfit_weight_table *table) {
    const gridfit_rows *body = &table->body;
    const int64_t width = gridfit_weights_width(table, *body->rows) - body->labels;
    for (const gridfit_line *line = table->first; body->labels && line < table->input->end;
         line++) {
        const bool above = line->role == GRIDFIT_ROW && line->text.end < body->place.begin;
        if (line->role != GRIDFIT_REMARK && !above) {
            continue;
        }
        const gridfit_span whole = gridfit_line_whole(line);
        const gridfit_contents row = gridfit_row_contents(whole, body->separator, body->labels);
        if ((!above || whole.end > line->text.end) && row.numbers && row.width == width &&
            row.words <= (table->cols > 0)) {
            return GRIDFIT_REFUSE(table->input, whole,
                                  "could be a comment or a row: start it with //, put its label in "
                                  "quotes, or keep it with --skip-rows 0");
        }
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_weight_table_find(gridfit_weight_table *table) {
    gridfit_input *input = table->input;
    const gridfit_read_options *options = &input->options;
    const bool keep = options->skip_rows == GRIDFIT_SKIP_NONE;
    gridfit_rows *body = &table->body;
    GRIDFIT_TRY(gridfit_lines_cut(input, true));
    table->first =
        input->lines + gridfit_min64(keep ? 0 : options->skip_rows, input->end - input->lines);
    table->header = input->end->text;
    *body = gridfit_rows_at(input, table->first);
    body->labels = options->skip_cols == GRIDFIT_SKIP_NONE ? 0 : options->skip_cols;
    GRIDFIT_TRY(gridfit_weights_gather(table));
    body->separator = gridfit_weights_separator(table);
    const char *gap = gridfit_weights_drop_empty(body, keep);
    bool sized = false;
    GRIDFIT_TRY(gridfit_weights_drop_size(table, &sized));
    if (!sized) {
        table->margin =
            !options->skip_rows && !options->skip_cols && gridfit_weights_drop_margin(body);
        GRIDFIT_TRY(gridfit_weights_drop_titles(table));
    }
    if (!gridfit_span_empty(table->header)) { /* A size may stand under a title. */
        GRIDFIT_TRY(gridfit_weights_drop_size(table, &sized));
    }
    if (sized) {
        return GRIDFIT_OK;
    }
    if (options->size_line == GRIDFIT_SIZE_LINE_YES) {
        return gridfit_expected(input, body->place.begin, "a size, such as `3 4`");
    }
    GRIDFIT_TRY(gridfit_weights_settle_edges(table));
    /* Among labelled rows, one with no label is a spacer. */
    if (gap && (body->labels == 0 || body->notation != GRIDFIT_IN_LINES)) {
        return GRIDFIT_REFUSE(input, gridfit_span_at(gap),
                              "this empty row could be a spacer or missing weights: remove it, "
                              "write NA, or keep it with --skip-rows 0");
    }
    return gridfit_weights_check_comments(table);
}
