#include "read/faults.h"

#include <inttypes.h>

#include "read/fields.h"
#include "read/heading.h"
#include "read/number.h"
#include "read/roles.h"
#include "read/size.h"

/* Whether a row has words, and spaces between or around them that separate no cells. */
static bool gridfit_is_prose(const gridfit_picture *picture, gridfit_span row) {
    return gridfit_span_wording(row) == GRIDFIT_WORDS && !picture->separator &&
           !picture->alternate && gridfit_span_has(gridfit_span_trim(row), ' ');
}

/* --filled would make such a line a row of empty cells, so it is not advised. */
static bool gridfit_is_stray(const gridfit_picture *picture, gridfit_span row) {
    return picture->source.notation == GRIDFIT_IN_LINES && picture->rows > 1 &&
           (gridfit_is_prose(picture, row) ||
            (gridfit_span_wording(row) == GRIDFIT_WORDS &&
             gridfit_picture_tally(picture, row).cols != picture->usual));
}

static gridfit_status gridfit_picture_refuse_two(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    for (int i = 0; i < 2; i++) {
        const gridfit_span row = gridfit_span_trim(picture->filled[i].row);
        if (gridfit_is_stray(picture, picture->filled[i].row)) {
            return GRIDFIT_FAIL(&input->text, row.begin,
                                "`%.*s` stands among the rows: start a comment with //, or end a "
                                "name with a colon",
                                GRIDFIT_QUOTE(row));
        }
    }
    return GRIDFIT_FAIL(
        &input->text, picture->filled[1].text.begin,
        "both `%.*s` and `%.*s` could be filled cells: name the filled symbols "
        "with --filled%s",
        GRIDFIT_QUOTE(picture->filled[0].text), GRIDFIT_QUOTE(picture->filled[1].text),
        input->wanted == GRIDFIT_WANT_BOARD ? ", or with --board-filled for the board alone"
        : input->wanted == GRIDFIT_WANT_SET ? ", or make a piece of each with --split letters"
                                            : "");
}

/* The faults that naming the filled symbols settles. */
static gridfit_status gridfit_picture_check_symbols(const gridfit_picture *picture) {
    const gridfit_text *text = &picture->input->text;
    if (gridfit_picture_mixed(picture)) {
        return gridfit_picture_refuse_two(picture);
    }
    if (gridfit_is_among(picture->filled[0].symbol, "]})")) {
        return GRIDFIT_FAIL(text, picture->filled[0].text.begin,
                            "this bracket closes no matrix: remove the text before the one that "
                            "opens it, or if it is a cell name it with --filled");
    }
    if (!picture->filled[0].symbol && picture->empty[1].symbol) {
        gridfit_text_report(text, picture->empty[1].text.begin,
                            "both `%.*s` and `%.*s` are empty cells: name the filled symbol with "
                            "--filled",
                            GRIDFIT_QUOTE(picture->empty[0].text),
                            GRIDFIT_QUOTE(picture->empty[1].text));
        return picture->input->wanted == GRIDFIT_WANT_BOARD ? GRIDFIT_ERROR_SYNTAX
                                                            : GRIDFIT_ERROR_EMPTY;
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_picture_check_size(const gridfit_picture *picture) {
    const gridfit_input *input = picture->input;
    if (picture->cols == 0) {
        gridfit_text_report(&input->text, picture->source.place, "this picture has no cells");
        return GRIDFIT_ERROR_EMPTY;
    }
    GRIDFIT_TRY(
        gridfit_input_check_size(input, picture->source.place, picture->rows, picture->cols));
    /* Only a board that has no visible empty symbol can reach its width with trailing spaces. */
    const int blanks = picture->separator || !picture->dotted;
    if (input->wanted == GRIDFIT_WANT_BOARD && !input->options.region &&
        picture->shortest[blanks].cells < picture->cols) {
        return GRIDFIT_FAIL(&input->text, picture->shortest[blanks].end,
                            "this row has %" PRId64 " of the board's %" PRId64 " columns",
                            picture->shortest[blanks].cells, picture->cols);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_picture_check(const gridfit_picture *picture) {
    const gridfit_text *text = &picture->input->text;
    const gridfit_span bad = picture->bad.text;
    if (picture->bad.symbol == GRIDFIT_NO_SYMBOL) {
        return GRIDFIT_FAIL(text, bad.begin, "the cell `%.*s` is more than one symbol",
                            GRIDFIT_QUOTE(bad));
    }
    if (picture->bad.symbol) {
        return GRIDFIT_FAIL(text, bad.begin, "%s among the cells",
                            picture->bad.symbol == '\t' ? "a tab" : "a control character");
    }
    GRIDFIT_TRY(picture->input->options.filled ? GRIDFIT_OK
                                               : gridfit_picture_check_symbols(picture));
    if (picture->ambiguous) {
        return GRIDFIT_FAIL(text, picture->ambiguous,
                            "this space could be an empty cell or a separator between cells: say "
                            "which with --spaces empty or --spaces separate");
    }
    return gridfit_picture_check_size(picture);
}

static bool gridfit_has_number(gridfit_span text) {
    while (text.begin < text.end && (*text.begin < '1' || *text.begin > '9')) {
        text.begin++;
    }
    return text.begin < text.end;
}

/* Letters and digits that `filled` omits are the ground of a map, unless they stand out from it. */
static bool gridfit_row_has_writing(const gridfit_picture *picture, gridfit_span row) {
    const gridfit_tally tally = gridfit_picture_tally(picture, row);
    if (tally.foreign == 0) {
        return false;
    }
    gridfit_span rest = gridfit_span_trim(row);
    const bool numbered = !picture->separator && !picture->alternate &&
                          gridfit_span_take_count(&rest) > 0 && gridfit_span_skip(&rest, " ");
    if (numbered || gridfit_is_prose(picture, row) ||
        (tally.filled == 0 && tally.cols > picture->usual)) {
        return true;
    }
    return (gridfit_span_wording(row) >= GRIDFIT_CAPITALS || gridfit_has_number(row)) &&
           (tally.cols != picture->usual ||
            (tally.foreign > tally.filled + tally.empty && 2 * picture->lettered <= picture->rows));
}

static const char *gridfit_row_doubt(const gridfit_picture *picture, const gridfit_line *line) {
    const gridfit_span *first = picture->source.at;
    const bool inner =
        line->text.begin > first->begin && line->text.end < first[picture->rows - 1].end;
    const bool piece = picture->input->wanted != GRIDFIT_WANT_BOARD &&
                       picture->source.notation == GRIDFIT_IN_LINES;
    if (line->role == GRIDFIT_BLANK) {
        return piece && inner && !picture->separator && line[-1].role != GRIDFIT_BLANK
                   ? "is an empty row of one piece: draw it in dots, or give the next piece a name"
                   : NULL;
    }
    const char rule = gridfit_rule_symbol(line->text);
    if (piece && inner && rule && !gridfit_span_has(line[-1].text, rule) &&
        !gridfit_span_has(line[1].text, rule)) {
        return "may be meant as a rule between pieces: that must be longer than their rows";
    }
    return picture->lettered > 0 && gridfit_row_has_writing(picture, line->text)
               ? "what it says is empty cells: start a comment with //"
               : NULL;
}

/* Whether text is drawn as the picture is; or is as wide as that, and in part so drawn. */
static bool gridfit_could_be_row(const gridfit_picture *picture, gridfit_span text) {
    const gridfit_tally tally = gridfit_picture_tally(picture, text);
    const bool words = gridfit_span_wording(text) == GRIDFIT_WORDS;
    const bool wide = tally.cols == picture->cols || tally.written == picture->cols;
    const bool lettered = picture->input->options.split == GRIDFIT_SPLIT_LETTERS;
    if (lettered && words) {
        return wide;
    }
    return (tally.foreign == 0 && tally.cols > 0) ||
           (wide && (tally.filled + tally.empty > 0 ||
                     (picture->input->wanted == GRIDFIT_WANT_BOARD && !words)));
}

/* Whether text starts as a size does, however it goes on: `6.5x2`, `6*2`. */
static bool gridfit_is_like_size(gridfit_span text) {
    const char *start = text.begin;
    while (text.begin < text.end && gridfit_is_among(*text.begin, "0123456789., ")) {
        text.begin++;
    }
    return text.begin > start && (gridfit_span_skip(&text, "x") || gridfit_span_skip(&text, "*") ||
                                  gridfit_span_skip(&text, "\xC3\x97"));
}

/* What follows the colon of a title may have been meant as a piece. */
static bool gridfit_could_be_piece(const gridfit_picture *picture, gridfit_span value) {
    gridfit_extent size;
    if (gridfit_is_like_size(value)) {
        const bool same =
            picture && gridfit_size_take(&value, &size) &&
            size.rows * (uint64_t)size.cols == (uint64_t)(picture->rows * picture->cols);
        return !same && !(picture && picture->input->wanted == GRIDFIT_WANT_BOARD);
    }
    const gridfit_span first = gridfit_fields_first(gridfit_fields_of(value, ' '));
    const gridfit_wording wording = gridfit_span_wording(first);
    if (gridfit_span_empty(first) || wording == GRIDFIT_WORDS) {
        return false;
    }
    const gridfit_alphabet own = gridfit_alphabet_of(first);
    if (!gridfit_is_digit(*first.begin) && (own.dotted || wording != GRIDFIT_LETTERS)) {
        return true;
    }
    const uint32_t filled = picture ? gridfit_lower_case(picture->filled[0].symbol) : 0;
    return own.count == 1 && own.symbols[0] == filled;
}

/* A title such as `count: 4` or `height 4` says something that has no effect there. */
static const char *gridfit_title_doubt(const gridfit_picture *picture, gridfit_span title) {
    gridfit_span key = gridfit_span_bare(title);
    gridfit_span value = key;
    while (value.begin < value.end && !gridfit_is_among(*value.begin, ":= \t")) {
        value.begin++;
    }
    key.end = value.begin;
    value = gridfit_span_trim(gridfit_span_of(value.begin + !gridfit_span_empty(value), value.end));
    if (gridfit_key_of(key) > GRIDFIT_KEY_NAME && key.end != value.begin &&
        gridfit_is_among(*key.end, ":=")) {
        return "has no effect there: write NAME xCOUNT value=N orient=HOW: on one line";
    }
    const gridfit_span said = value;
    const uint32_t side = gridfit_span_which(key, "height width ");
    int64_t stated = 0;
    if (picture && side && gridfit_whole_number(value, &stated) &&
        stated != (side == 1 ? picture->rows : picture->cols)) {
        return "the picture under it has another size";
    }
    if (gridfit_colon_split(title, &key, &value) && gridfit_could_be_piece(picture, value)) {
        return "could hold a row or a piece: one on its name line is rows or ROWSxCOLS and no "
               "more, with no rows directly under it";
    }
    gridfit_number number;
    const bool header = gridfit_span_wording(title) == GRIDFIT_WORDS &&
                        gridfit_cell_read(gridfit_span_bare(said), &number) == GRIDFIT_CELL_NUMBER;
    return picture && !header && gridfit_could_be_row(picture, title)
               ? "could be a row: end a name with a colon"
               : NULL;
}

const char *gridfit_picture_doubt(const void *context, const gridfit_line *line) {
    const gridfit_picture *picture = (const gridfit_picture *)context;
    if (line->role == GRIDFIT_TITLE) {
        return gridfit_title_doubt(picture, line->text);
    }
    if (!picture) {
        return NULL;
    }
    switch (line->role) {
    case GRIDFIT_ROW:
    case GRIDFIT_BLANK: return gridfit_row_doubt(picture, line);
    case GRIDFIT_HEADER: return "could be a row; so could a first column of labels under it";
    case GRIDFIT_REMARK:
        return gridfit_could_be_row(picture, line->text)
                   ? "could be a row: start a comment with //, or name the first symbol of a row "
                     "with --filled"
                   : NULL;
    case GRIDFIT_SIZE:
        return picture->separator && gridfit_is_digit(picture->filled[0].symbol) &&
                       (picture->numbers || picture->filled[0].symbol != '1') &&
                       picture->cols == 2 && !picture->input->options.size_line
                   ? "could be a row: see --size-line"
                   : NULL;
    case GRIDFIT_TOTAL:
        return gridfit_picture_tally(picture, line->text).foreign == 0 ? "could be a piece" : NULL;
    default: return NULL;
    }
}
