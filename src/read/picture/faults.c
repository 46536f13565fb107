/* Finds what a surveyed picture holds besides its cells. A header and an index, as pandas and R
 * write them, are dropped. Anything else that leaves two meanings is refused. */
#include "read/picture/picture.h"

/* A run of this many numbers has one that no picture of ones and zeros has. */
#define GRIDFIT_TELLING_RUN 3

/* A row of a picture in letters seldom has more pieces than this with one cell in it each. */
#define GRIDFIT_WORD_LETTERS 4

/* The columns of labels in the body under a line, or -1 if that line is no header. `titled` says
 * that it is no row of the `whole` picture. */
static int64_t gridfit_sheet_labels(const gridfit_picture *whole, gridfit_span line, bool titled,
                                    const gridfit_rows *body) {
    const gridfit_contents header = gridfit_row_contents(line, body->separator, 0);
    const gridfit_contents after = gridfit_row_contents(line, body->separator, 1);
    const gridfit_contents column = gridfit_column_contents(body, 0);
    const bool index = gridfit_header_has_index(&header, body);
    const bool numbered = column.index && column.width > 1;
    const bool foreign = /* --filled would let any symbol be a cell. */
        !titled && numbered && whole->lettered && gridfit_picture_tally(whole, line).foreign;
    const bool named = gridfit_span_wording(header.first) &&
                       header.width >= gridfit_row_contents(*body->rows, body->separator, 0).width;
    if (named && numbered && gridfit_span_which(header.first, "row id index ")) {
        return 1;
    }
    /* What is a good picture as it stands has labels only where they are evident. */
    if (!whole->numbers && !gridfit_picture_is_mixed(whole) && !foreign) {
        const bool evident = (after.index && after.run.start == 0 && column.index) ||
                             (numbered && (titled || column.length >= GRIDFIT_TELLING_RUN));
        const bool quoted = titled && gridfit_span_has(*body->rows, '"');
        return index && ((evident && gridfit_span_empty(header.first)) || quoted) ? 1 : -1;
    }
    const bool words = body->separator != ' ' && !column.numbers && !column.empty &&
                       gridfit_field_symbol(column.first) == GRIDFIT_NO_SYMBOL;
    /* A first cell may be left out, so among numbers one edge must run as labels do. */
    const bool axis = header.words > 0 || numbered || words || gridfit_is_axis(&after);
    if ((index && axis) ||
        (named && (words || (numbered && !(titled && body->separator == ' '))))) {
        return 1;
    }
    return header.index && header.width >= GRIDFIT_TELLING_RUN && !header.run.start ? 0 : -1;
}

/* Whether a line is a header though the index under it has a flaw: it has an empty corner above
 * numbers, and then words, or numbers that count up. */
static bool gridfit_is_header(gridfit_span line, bool titled, const gridfit_rows *body) {
    if (!gridfit_span_empty(gridfit_field_at(line, body->separator, 0))) {
        return false;
    }
    const gridfit_contents top = gridfit_row_contents(line, body->separator, 1);
    const bool counts = top.width >= GRIDFIT_TELLING_RUN && top.even && top.run.step == GRIDFIT_ONE;
    return (counts || (titled && top.words > 1)) && gridfit_column_contents(body, 0).numbers > 0;
}

static bool gridfit_sheet_try(gridfit_picture *picture, gridfit_span header, bool titled,
                              gridfit_rows body) {
    gridfit_picture bare;
    body.separator = (char)(body.separator ? body.separator : ' ');
    body.labels = gridfit_sheet_labels(picture, header, titled, &body);
    if (body.labels < 0) {
        if (gridfit_is_header(header, titled, &body)) {
            picture->header = header;
        }
        return false;
    }
    gridfit_picture_survey(&bare, picture->input, body, 0);
    /* A label with no cell after it is a stray line. Among tiles, a row may count up by chance. */
    if (bare.bad.symbol || bare.shortest[1].cells == 0 || bare.cols == 0 ||
        (bare.numbers && body.labels == 0)) {
        return false;
    }
    *picture = bare;
    return true;
}

bool gridfit_picture_unlabel(gridfit_picture *picture, const gridfit_span *title) {
    const gridfit_rows table = picture->table;
    if (table.notation != GRIDFIT_IN_LINES || picture->literal ||
        (!table.separator && !picture->alternate && !gridfit_picture_is_mixed(picture))) {
        return false;
    }
    if (title && gridfit_sheet_try(picture, *title, true, table)) {
        return true;
    }
    if (table.count > 1 && *table.rows->end != '/') { /* Rows between slashes have no header. */
        gridfit_sheet_try(picture, *table.rows, false, gridfit_rows_below(table));
    }
    return false;
}

/* Whether the rows start or `end` with letters or digits that count up or down, as the coordinates
 * of a diagram do. With no space or bar beside them, it takes three and named symbols to tell. */
static bool gridfit_picture_has_ruler(const gridfit_picture *picture, bool end) {
    gridfit_sequence labels = {0, 0, 0, 0, 0, 0, false};
    bool apart = true;
    for (int64_t i = 0; i < picture->table.count && !labels.uneven; i++) {
        gridfit_span row = gridfit_span_trim(picture->table.rows[i]);
        if (gridfit_span_length(row) < 3 || gridfit_picture_tally(picture, row).foreign > 2) {
            continue; /* This may be the labels of the columns. */
        }
        const char *label = end ? row.end - 1 : row.begin;
        if (!gridfit_is_word_byte(*label)) {
            return false;
        }
        const int64_t number = end ? -1 : gridfit_span_take_count(&row);
        const char *beside = end ? label - 1 : row.begin + (number < 0);
        gridfit_sequence_add(&labels, number < 0 ? (unsigned char)*label : number);
        apart &= beside < row.end && gridfit_is_among(*beside, " |:");
    }
    return !labels.uneven && (labels.step == 1 || labels.step == -1) &&
           (apart || (labels.count > 2 && picture->lettered + 1 >= labels.count));
}

/* Whether a row is one long word, with no two letters alike side by side. */
static bool gridfit_row_is_word(gridfit_span row) {
    const char *at = row.begin;
    while (at < row.end && gridfit_is_letter((unsigned char)*at) &&
           (at == row.begin || *at != at[-1])) {
        at++;
    }
    return at == row.end && at - row.begin > GRIDFIT_WORD_LETTERS;
}

/* Whether a row is words or numbers rather than cells. Letters and digits that --filled omits are
 * the ground of a map, unless they stand out from it. */
static bool gridfit_row_is_writing(const gridfit_picture *picture, gridfit_span row) {
    const gridfit_wording wording = gridfit_span_wording(row);
    const bool marks = wording == GRIDFIT_CAPITALS || gridfit_span_has_any(row, "123456789");
    /* A lone `B` may stand between two pieces, and `a,b,c` above the columns. */
    const bool lone = picture->input->set && row.begin > picture->table.rows->begin &&
                      gridfit_span_length(gridfit_span_trim(row)) == 1;
    const bool label =
        wording && (lone || (picture->table.separator && gridfit_alphabet_of(row).count > 2));
    if (wording < GRIDFIT_WORDS && !(picture->input->any_symbols && (marks || label))) {
        return false;
    }
    const gridfit_tally tally = gridfit_picture_tally(picture, row);
    const bool ragged = tally.cols != picture->usual && tally.written != picture->usual;
    const bool spaced = !picture->table.separator && !picture->alternate &&
                        gridfit_span_has(gridfit_span_trim(row), ' ');
    const bool prose = spaced && wording == GRIDFIT_WORDS;
    if (picture->input->options.split == GRIDFIT_SPLIT_LETTERS) {
        const bool numbers = spaced && !wording && gridfit_is_digit(*row.begin) &&
                             !gridfit_span_has(row, '.') &&
                             gridfit_is_letter(picture->filled[1].symbol);
        return prose || numbers || (ragged && gridfit_row_is_word(gridfit_span_trim(row)));
    }
    if (tally.filled > 0) {
        return tally.foreign && ragged && (wording == GRIDFIT_WORDS || tally.cols < 3);
    }
    /* Letters alone are ground only where most rows have some. */
    const bool rare = picture->lettered > 0 && 2 * picture->lettered <= picture->table.count;
    if (wording < GRIDFIT_WORDS && !marks) {
        return (rare || ragged) && tally.empty == 0;
    }
    return tally.foreign && (ragged || prose || (rare && 3 * tally.same < tally.cols));
}

/* The first row such as `-----` or `+---+` that would be empty cells, if other empty cells are
 * dots.
 */
static const gridfit_span *gridfit_picture_ruled_line(const gridfit_picture *picture) {
    const gridfit_span *ruled = NULL;
    bool dots = false;
    for (int64_t i = 0; picture->empty[1].symbol && i < picture->table.count; i++) {
        const gridfit_span row = gridfit_span_trim(picture->table.rows[i]);
        dots = dots || gridfit_span_has(row, '.');
        if (!ruled && !gridfit_span_empty(row) && gridfit_span_made_of(row, "-=_+") &&
            gridfit_picture_tally(picture, row).filled == 0) {
            ruled = &picture->table.rows[i];
        }
    }
    return dots ? ruled : NULL;
}

/* Naming the filled symbols would make cells of labels and stray lines, so these come first. */
static gridfit_status gridfit_picture_check_writing(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    const gridfit_rows *table = &picture->table;
    if (input->options.split != GRIDFIT_SPLIT_LETTERS && !table->separator &&
        (gridfit_picture_has_ruler(picture, false) || gridfit_picture_has_ruler(picture, true))) {
        return GRIDFIT_REFUSE(input, table->place, "these rows are numbered: remove the labels");
    }
    for (int64_t row = 0; row < table->count; row++) {
        if (gridfit_row_is_writing(picture, table->rows[row])) {
            return GRIDFIT_REFUSE(input, gridfit_span_trim(table->rows[row]),
                                  "stands among the rows: start a comment with //, end a name with "
                                  "a colon, or draw empty cells as dots");
        }
    }
    return GRIDFIT_OK;
}

/* Whether the numbers along an edge of ones and zeros are unlike tiles: they reach past 2, they are
 * not all equal, none is 0 and at most one is 1. */
static bool gridfit_edge_stands_out(gridfit_contents edge) {
    return edge.largest / GRIDFIT_ONE > 2 && edge.zeros == 0 && edge.ones <= 1 &&
           (edge.run.rises || edge.run.falls || edge.numbers == 1);
}

/* Naming the filled symbols settles these faults. A table of whole numbers has none if one number
 * clearly stands for an empty cell. */
static gridfit_status gridfit_picture_check_symbols(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    const gridfit_sighting *filled = picture->filled;
    const gridfit_sighting *empty = picture->empty;
    const gridfit_span *vacant = picture->vacant;
    int64_t value = 0;
    if (vacant[1].begin || (gridfit_whole_number(vacant[0], &value) && value < -1)) {
        return GRIDFIT_REFUSE(input, vacant[vacant[1].begin != NULL],
                              "could be an empty cell or a filled one: list the filled numbers "
                              "with --filled, with spaces between them");
    }
    if (picture->numbers && !vacant[0].begin && !picture->missing.begin &&
        !(picture->blanks && input->wants_board)) {
        return GRIDFIT_REFUSE(input, picture->table.place,
                              "this table of numbers has no 0 for an empty cell: if they are "
                              "sizes, put a header such as width,height,count above them");
    }
    if (picture->inner == 1 && !picture->table.labels &&
        (gridfit_edge_stands_out(
             gridfit_row_contents(*picture->table.rows, picture->table.separator, 0)) ||
         gridfit_edge_stands_out(gridfit_column_contents(&picture->table, 0)))) {
        return GRIDFIT_REFUSE(input, picture->table.place,
                              "the first row or column could be labels of these ones and zeros: "
                              "remove it, or list the filled numbers with --filled");
    }
    if (gridfit_picture_is_mixed(picture)) {
        const char *other = input->set ? ", or make a piece of each with --split letters" : "";
        if (input->wants_board) {
            other = ", or with --board-filled for the board alone";
        } else if (gridfit_is_digit(filled[0].symbol) != gridfit_is_digit(filled[1].symbol)) {
            other = "; sizes need the header width,height, or NAME: ROWSxCOLS";
        }
        return GRIDFIT_REFUSE(input, gridfit_span_at(filled[1].text.begin),
                              "both `%.*s` and `%.*s` could be filled cells: name the filled "
                              "symbols with --filled%s",
                              GRIDFIT_QUOTE(filled[0].text), GRIDFIT_QUOTE(filled[1].text), other);
    }
    if (gridfit_is_among(filled[0].symbol, "]})")) {
        return GRIDFIT_REFUSE(input, filled[0].text,
                              "closes no matrix: remove the text before the bracket that opens it, "
                              "or name a cell with --filled");
    }
    if (!filled[0].symbol && empty[1].symbol) {
        return GRIDFIT_FAIL_AS(input->wants_board ? GRIDFIT_ERROR_SYNTAX : GRIDFIT_ERROR_EMPTY,
                               input, empty[1].text,
                               "and `%.*s` are both empty cells: name the filled one with --filled",
                               GRIDFIT_QUOTE(empty[0].text));
    }
    return GRIDFIT_OK;
}

/* A board has no room for a guess about a cell that is left out. */
static gridfit_status gridfit_picture_check_board(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    /* Only a board that has no visible empty symbol can reach its width with trailing spaces. */
    const int blanks = picture->table.separator || !picture->dotted;
    if (picture->missing.begin && !input->options.region && !picture->empty[0].symbol) {
        return GRIDFIT_REFUSE(input, picture->missing,
                              "is a taken cell, so this board has no free one: write 0 for those");
    }
    if (picture->spacer.begin && picture->dotted) {
        return GRIDFIT_REFUSE(
            input, gridfit_span_at(picture->spacer.begin),
            "this empty row could be a spacer or cells: remove it, or fill it in");
    }
    if (!input->options.region && picture->shortest[blanks].cells < picture->cols) {
        return GRIDFIT_REFUSE(input, gridfit_span_at(picture->shortest[blanks].end),
                              "this row has %" PRId64 " of the board's %" PRId64
                              " columns: fill it out with free or taken cells",
                              picture->shortest[blanks].cells, picture->cols);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_picture_check(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    const gridfit_rows *table = &picture->table;
    const gridfit_sighting bad = picture->bad;
    GRIDFIT_TRY(gridfit_require_utf8(input, bad.text));
    if (bad.symbol == GRIDFIT_NO_SYMBOL) {
        return GRIDFIT_REFUSE(input, bad.text, "is more than one symbol, and so no cell");
    }
    if (bad.symbol) {
        return GRIDFIT_REFUSE(input, gridfit_span_at(bad.text.begin), "%s among the cells",
                              bad.symbol == '\t' ? "a tab" : "a control character");
    }
    if (picture->header.begin) {
        return GRIDFIT_REFUSE(input, picture->header,
                              "is a header, but the first column under it is no index: number each "
                              "row, with no empty one between, or remove the labels");
    }
    if (table->notation == GRIDFIT_IN_LINES && (table->count > 1 || input->blocks > 1) &&
        (picture->lettered || picture->filled[1].symbol)) {
        GRIDFIT_TRY(gridfit_picture_check_writing(picture));
    }
    if (!input->options.filled) {
        GRIDFIT_TRY(gridfit_picture_check_symbols(picture));
    }
    const gridfit_span *ruled = gridfit_picture_ruled_line(picture);
    if (ruled) {
        return GRIDFIT_REFUSE(input, *ruled,
                              "could be a row or a ruled line: draw it in dots, or remove it");
    }
    if (picture->ambiguous.begin) {
        return GRIDFIT_REFUSE(input, picture->ambiguous,
                              "this space could be an empty cell or a separator between cells: say "
                              "which with --spaces empty or --spaces separate");
    }
    if (picture->cols == 0) {
        return GRIDFIT_FAIL_AS(GRIDFIT_ERROR_EMPTY, input, table->place,
                               "this picture has no cells");
    }
    GRIDFIT_TRY(gridfit_require_size(input, table->place.begin, table->count, picture->cols));
    return input->wants_board ? gridfit_picture_check_board(picture) : GRIDFIT_OK;
}
