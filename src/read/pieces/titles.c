/* Tells titles and comments from the rows of a picture, and checks what a title says.
 *
 * A line is compared with a model, which is a survey of the last plain rows under it. It is a title
 * or a comment only if it could not be one of those. Otherwise it stays a row, and then either is
 * one, or has the picture refused for the symbols that it brings. */
#include "read/pieces/block.h"

/* The model is taken from so many lines at the end of a paragraph, which keeps the time linear. */
#define GRIDFIT_MODEL_LINES 32

/* Cuts a line like `height 4` or `type octile`, as the header of a map has them. */
static gridfit_entry gridfit_header_split(gridfit_span line) {
    gridfit_entry pair = gridfit_two_words(line);
    pair.found = pair.found && gridfit_alphabet_of(pair.key).count > 2 &&
                 gridfit_is_letter((unsigned char)*pair.key.begin) &&
                 !gridfit_span_has(pair.key, '.') &&
                 gridfit_span_wording(pair.key) >= GRIDFIT_CAPITALS;
    return pair;
}

/* Whether a line has a capital and two different small letters in a row, as `Board` has. */
static bool gridfit_has_capital_word(gridfit_span line) {
    for (const char *at = line.begin; line.end - at >= 3; at++) {
        if (at[0] >= 'A' && at[0] <= 'Z' && at[1] >= 'a' && at[2] >= 'a' && at[1] != at[2]) {
            return true;
        }
    }
    return false;
}

/* Whether a line is like `; 1`, as Sokoban files number their levels. */
static bool gridfit_is_level_number(gridfit_span line) {
    return gridfit_span_skip(&line, "; ") && !gridfit_span_has(line, ';');
}

/* Whether a line is a row as things stand, and has more than separators in it. */
static bool gridfit_line_has_content(const gridfit_line *line) {
    return line->role == GRIDFIT_ROW && !gridfit_span_empty(line->bare);
}

/* Whether a line has letters that could make it a title. This needs no model. */
static bool gridfit_is_lettered(const gridfit_input *input, const gridfit_line *line) {
    if (!gridfit_span_wording(line->text) || gridfit_brackets_start(line->text)) {
        return gridfit_is_level_number(line->text);
    }
    if (input->options.filled) {
        return !gridfit_drawn_in(line->text, input->options.filled);
    }
    const gridfit_alphabet own = gridfit_alphabet_of(line->text);
    return own.letter && (own.count > 1 || gridfit_span_width(line->bare) == 1);
}

/* Whether words stand out as a title from rows that the options let hold any letter. */
static bool gridfit_is_title_of_map(gridfit_span words, const gridfit_picture *model,
                                    gridfit_tally tally) {
    const bool worded = gridfit_span_wording(words) == GRIDFIT_WORDS;
    if (!tally.wide && (gridfit_has_capital_word(words) || gridfit_header_split(words).found)) {
        return true;
    }
    if (model->input->options.split == GRIDFIT_SPLIT_LETTERS) {
        return false;
    }
    if (worded && gridfit_span_which(words, "map grid data ")) {
        return true; /* These end the header of a map. */
    }
    if (model->lettered) {
        return false; /* Its ground is letters too. */
    }
    if (worded) {
        return 2 * tally.same < tally.cols && (!tally.wide || gridfit_span_has(words, ' '));
    }
    return !tally.wide && tally.same == 0 && tally.cols > 1;
}

/* The same above a picture in one symbol, which may lie `apart` from them. */
static bool gridfit_is_title_of_drawing(gridfit_span words, const gridfit_picture *model,
                                        gridfit_tally tally, bool apart) {
    const uint32_t filled = gridfit_lower_case(model->filled[0].symbol);
    const bool letters = gridfit_is_letter(filled);
    const bool digits = gridfit_is_digit(filled);
    const gridfit_alphabet own = gridfit_alphabet_of(words);
    if (own.count == 1) { /* A lone letter could be a piece of one cell. */
        return filled != 0 && filled != own.symbols[0] && !(apart && letters);
    }
    /* A row with a stray symbol is no title. Digits are common in titles, and so count for less. */
    bool stray = (own.count == 2 && gridfit_alphabet_has(&own, filled)) ||
                 (!apart && 2 * tally.same > tally.cols);
    if (digits) {
        stray = (tally.wide || model->alternate) && tally.same > 1;
    }
    if (stray || !tally.wide) {
        return !stray;
    }
    /* A board's first row may have marks, as in `S..G`, and one in letters may have any others. */
    const bool capital = gridfit_has_capital_word(words);
    const bool worded = gridfit_span_wording(words) == GRIDFIT_WORDS;
    if (model->input->wants_board) {
        const bool dotted = gridfit_span_has(gridfit_span_of(words.begin, words.end - 1), '.');
        return capital ? !dotted || gridfit_span_has(words, ' ') : worded && !dotted && !letters;
    }
    return capital || (worded && tally.same == 0) ||
           (!letters && (worded || digits || !tally.same));
}

/* Whether a lettered line above a picture is none of its rows. */
static bool gridfit_is_title(const gridfit_line *line, const gridfit_picture *model, bool apart) {
    const char separator = model->table.separator;
    const gridfit_entry header = gridfit_header_split(line->bare);
    gridfit_tally tally = gridfit_picture_tally(model, line->text);
    tally.wide &= !apart;
    if (gridfit_is_level_number(line->text)) {
        return separator != ';';
    }
    if (tally.wide && tally.cols > 1 && gridfit_is_among(separator, ",;\t")) {
        /* A header holds no cells. Above numbers with no 0, words may be cells, as months are. */
        const gridfit_contents fields = gridfit_row_contents(line->text, separator, 0);
        if (fields.numbers > 0 || tally.same > 0 || (model->numbers && !model->vacant[0].begin)) {
            return false;
        }
        if (gridfit_is_digit(model->filled[0].symbol) && !fields.empty && !model->lettered) {
            return true;
        }
    }
    if (header.found && gridfit_field_kind_of(header.value) == GRIDFIT_FIELD_NUMBER) {
        return true;
    }
    if (model->input->any_symbols) {
        return gridfit_is_title_of_map(line->bare, model, tally);
    }
    return gridfit_is_title_of_drawing(line->bare, model, tally, apart);
}

/* A paragraph is a run of rows and comments, which ends in a picture or is all titles. */
typedef struct gridfit_paragraph {
    gridfit_line *first, *end;
    bool surveyed;
    gridfit_picture model;
} gridfit_paragraph;

/* Whether the last line of a paragraph of lettered lines is a row of a picture in letters. */
static bool gridfit_ends_in_row(const gridfit_input *input, const gridfit_paragraph *text) {
    const gridfit_line *last = text->end - 1;
    const gridfit_span words = last->bare;
    const char separator = gridfit_separator_of(words);
    const bool prose =
        gridfit_has_capital_word(words) ||
        (gridfit_span_wording(words) >= GRIDFIT_CAPITALS && gridfit_span_has(words, ' '));
    const char *filled = input->options.filled;
    const bool cells = filled ? gridfit_span_has_any(words, filled) : input->any_symbols;
    if (gridfit_is_level_number(last->text) || (separator == ' ' && prose)) {
        return false;
    }
    if ((cells && !prose) || gridfit_next_content(input, text->end) == input->end) {
        return true;
    }
    const bool second = last > text->first && last[-1].role == GRIDFIT_ROW;
    if (separator != ' ') {
        return second && gridfit_row_contents(words, separator, 0).numbers > 0;
    }
    return second && gridfit_lines_as_wide(last - 1, last) &&
           !gridfit_has_capital_word(last[-1].text);
}

/* The model of the picture that a paragraph ends in, or NULL. It is surveyed when first needed. */
static const gridfit_picture *gridfit_paragraph_model(const gridfit_input *input,
                                                      gridfit_paragraph *text) {
    const int64_t lines = text->end - text->first;
    if (lines > 0 && !text->surveyed) {
        gridfit_rows table = gridfit_rows_at(input, text->first);
        for (gridfit_line *line = text->end - gridfit_min64(lines, GRIDFIT_MODEL_LINES);
             line < text->end; line++) {
            const gridfit_extent size = gridfit_size_line(line->text);
            const bool sized = line + 1 < text->end && (size.rows > 1 || size.cols > 1);
            if (gridfit_line_has_content(line) && !sized && !gridfit_is_lettered(input, line)) {
                gridfit_rows_add(&table, line->text, input->options.filled && lines > 1);
            }
        }
        if (table.count == 0 && gridfit_ends_in_row(input, text)) {
            table.rows[table.count++] = text->end[-1].text;
        }
        gridfit_picture_survey(&text->model, input, table, input->options.spaces);
        text->surveyed = true;
    }
    return lines > 0 && text->model.table.count > 0 ? &text->model : NULL;
}

/* Marks the titles at the top of a paragraph, above its own picture or else the one `below`. Above
 * a name or a matrix there is no model, and only a lone letter could be a piece. */
static void gridfit_mark_titles(const gridfit_input *input, gridfit_paragraph *text,
                                gridfit_paragraph *below) {
    const gridfit_picture *own = gridfit_paragraph_model(input, text);
    const gridfit_picture *model = own ? own : gridfit_paragraph_model(input, below);
    const gridfit_line *first = text->first;
    const bool lone = input->set && gridfit_span_width(first->bare) == 1 &&
                      gridfit_span_wording(first->bare) &&
                      (first[1].role == GRIDFIT_BLANK || first[1].role == GRIDFIT_RULE ||
                       (first > input->lines && first[-1].role == GRIDFIT_NAME));
    for (; text->first < text->end - (own != NULL); text->first++) {
        if (gridfit_line_has_content(text->first)) {
            if (!gridfit_is_lettered(input, text->first) ||
                (model ? !gridfit_is_title(text->first, model, !own) : lone)) {
                return;
            }
            text->first->role = GRIDFIT_TITLE;
        }
    }
}

/* Whether a comment is a row: it is drawn like one, or it is as wide and either has no words or
 * lies among the rows. Only a board with named symbols has slashes for cells. With no picture
 * around it, a remark must be a drawing by itself. */
static bool gridfit_comment_is_row(const gridfit_input *input, const gridfit_line *line,
                                   gridfit_paragraph *text, const gridfit_line *next) {
    const bool remark = line->role == GRIDFIT_REMARK;
    if (!remark &&
        !(input->options.filled && input->wants_board && gridfit_span_has(line->text, '/'))) {
        return false;
    }
    const gridfit_picture *model = gridfit_paragraph_model(input, text);
    if (!model) {
        return remark && next->role != GRIDFIT_NAME && gridfit_span_width(line->bare) > 1 &&
               gridfit_alphabet_of(line->text).count == 1;
    }
    const gridfit_wording wording = gridfit_span_wording(line->text);
    const gridfit_tally tally = gridfit_picture_tally(model, line->text);
    const bool cells = tally.wide && tally.filled + tally.empty > 0;
    if (!remark) {
        return tally.wide && wording < GRIDFIT_CAPITALS;
    }
    if (wording >=
        (input->options.split == GRIDFIT_SPLIT_LETTERS ? GRIDFIT_CAPITALS : GRIDFIT_WORDS)) {
        return cells && line > text->first && line < text->end;
    }
    return cells || tally.foreign == 0;
}

/* Whether a line under a board is like `Title: First`. */
static bool gridfit_is_footer(const gridfit_line *line) {
    const gridfit_entry pair = gridfit_colon_split(line->bare);
    return pair.found && gridfit_span_wording(pair.key) == GRIDFIT_WORDS &&
           !gridfit_span_has_any(pair.key, ".#") &&
           (gridfit_has_capital_word(pair.key) || pair.value.begin[-1] == ' ');
}

static void gridfit_paragraph_assign(const gridfit_input *input, gridfit_line *first,
                                     gridfit_line *end, gridfit_paragraph *below) {
    const gridfit_line *next = gridfit_next_content(input, end);
    const bool last = !below->first && (next == input->end || next->role == GRIDFIT_TITLE);
    gridfit_paragraph text = *below;
    text.surveyed = false;
    for (text.end = end; text.end > first; text.end--) { /* Comments and a footer are left out. */
        gridfit_line *line = text.end - 1;
        if (line->role == GRIDFIT_ROW && last && input->wants_board && gridfit_is_footer(line)) {
            line->role = GRIDFIT_TITLE;
        } else if (line->role == GRIDFIT_ROW) {
            break;
        }
    }
    for (text.first = first; text.first < text.end && !gridfit_line_has_content(text.first);) {
        text.first++;
    }
    if (text.first < text.end && gridfit_is_lettered(input, text.first) &&
        (next < input->end || gridfit_paragraph_model(input, &text))) {
        gridfit_mark_titles(input, &text, below);
    }
    for (gridfit_line *line = first; line < end; line++) {
        if (gridfit_line_is_comment(line) && gridfit_comment_is_row(input, line, &text, next)) {
            line->role = GRIDFIT_ROW;
        }
    }
    if (text.first < text.end) {
        *below = text;
    }
}

static bool gridfit_line_is_in_paragraph(const gridfit_input *input, const gridfit_line *line) {
    const bool closing =
        gridfit_span_length(line->bare) == 1 && gridfit_is_among(*line->bare.begin, "]})");
    return gridfit_line_is_comment(line) ||
           (line->role == GRIDFIT_ROW && !closing && !gridfit_line_is_matrix(input, line));
}

/* The paragraphs are taken from the bottom up, so that each title knows the picture under it. */
void gridfit_titles_assign(const gridfit_input *input) {
    gridfit_paragraph below;
    GRIDFIT_ZERO(below);
    for (gridfit_line *first = input->end, *end = first; end > input->lines; end = first) {
        while (first > input->lines && gridfit_line_is_in_paragraph(input, first - 1)) {
            first--;
        }
        if (first < end) {
            gridfit_paragraph_assign(input, first, end, &below);
        } else if ((--first)->role == GRIDFIT_NAME || first->role == GRIDFIT_ROW) {
            below.first = below.end = NULL;
        }
    }
}

/* Whether text starts as a size does, however it goes on: `6x2`, `6.5x2`, `6*2`, `6 by 2`. */
static bool gridfit_is_like_size(gridfit_span text) {
    gridfit_span rest = gridfit_span_past(text, GRIDFIT_DIGITS "., ");
    return rest.begin > text.begin &&
           (gridfit_span_skip_times(&rest) || gridfit_span_skip(&rest, "*") ||
            gridfit_span_skip(&rest, "by "));
}

/* Whether what follows the colon of a title may have been meant as a row or a piece. After a `fact`
 * such as `Shape` or `Author`, words and lone symbols are not. */
static bool gridfit_could_be_piece(gridfit_span value, bool fact, const gridfit_picture *picture) {
    const gridfit_span first = gridfit_field_at(value, ' ', 0);
    const gridfit_alphabet own = gridfit_alphabet_of(first);
    if (gridfit_span_empty(first) || gridfit_span_wording(first) == GRIDFIT_WORDS) {
        return false;
    }
    const bool run = gridfit_span_width(first) > 1;
    const bool symbols =
        !gridfit_is_word_byte(*first.begin) || ((unsigned char)*first.begin >= 0x80 && !own.letter);
    const bool drawn = picture && own.symbols[0] == gridfit_lower_case(picture->filled[0].symbol);
    if (own.count == 1 && (symbols || drawn)) {
        return run || !fact;
    }
    return !fact && (symbols || (run && own.letter && own.count < 3));
}

/* Whether a title names the columns of a table of data, as `Largo,Ancho` or `x,y,blocked` does. A
 * layer of tiles has no header in words. */
static bool gridfit_is_data_header(gridfit_span title, const gridfit_picture *picture) {
    const char separator = picture->table.separator;
    if (!separator || picture->input->options.filled ||
        gridfit_row_contents(title, separator, 0).width != picture->cols) {
        return false;
    }
    return (picture->numbers && separator != ' ' && gridfit_span_wording(title) == GRIDFIT_WORDS) ||
           (gridfit_span_which(gridfit_field_at(title, separator, 0), "x row ") &&
            gridfit_span_which(gridfit_field_at(title, separator, 1), "y col column "));
}

/* Cuts a title at its colon, or else after its first word. */
static gridfit_entry gridfit_title_split(gridfit_span title) {
    gridfit_entry pair = gridfit_colon_split(title);
    if (!pair.found && !gridfit_is_like_size(title)) {
        pair.value = title;
        pair.key = gridfit_span_take_word(&pair.value);
        pair.value = gridfit_span_past(pair.value, " \t=");
    }
    return pair;
}

/* Whether a title gives a side or a size that the picture does not have. `sized` tells whether it
 * gives a size at all. */
static bool gridfit_title_misstates(gridfit_entry pair, const gridfit_picture *picture,
                                    bool *sized) {
    const int64_t rows = picture->table.count;
    const int64_t cols = picture->cols;
    const uint32_t side = gridfit_span_which(pair.key, "height width rows cols lines columns ");
    int64_t number = 0;
    gridfit_extent size;
    if (side && gridfit_whole_number(pair.value, &number)) {
        return number != (side % 2 ? rows : cols);
    }
    const bool board =
        picture->input->wants_board && gridfit_span_which(pair.key, "size board grid ");
    *sized = (pair.found || board || gridfit_span_empty(pair.key)) &&
             gridfit_size_take(&pair.value, &size) && gridfit_span_empty(pair.value);
    return *sized && (size.rows != rows || size.cols != cols) &&
           (size.rows != cols || size.cols != rows);
}

/* What is wrong with a title, in words that follow it; else NULL. */
static const char *gridfit_title_fault(const gridfit_input *input, gridfit_span title, bool is_name,
                                       const gridfit_picture *picture) {
    const gridfit_entry pair = gridfit_title_split(title);
    const bool colon = pair.found;
    bool sized = false;
    if (picture && gridfit_is_data_header(title, picture)) {
        return "could head a list: call two sides width and height, or name the filled cells of a "
               "picture with --filled";
    }
    if (picture && gridfit_title_misstates(pair, picture, &sized)) {
        return "is not the size of the picture under it: correct it, or name the piece under it";
    }
    int64_t number = 0;
    const bool numeric = gridfit_whole_number(pair.value, &number);
    const bool fact = gridfit_span_mentions(pair.key, GRIDFIT_FACTS);
    const int key = gridfit_span_width(pair.key) > 1 ? gridfit_key_of(pair.key) : GRIDFIT_KEY_OTHER;
    /* Such are `count: 4`, `x3`, `3x`, and `corner: 3` as the only heading. */
    const bool attribute =
        (colon || numeric) && (GRIDFIT_ATTRIBUTES >> key & 1 || key == GRIDFIT_MAYBE_COPIES ||
                               key == GRIDFIT_MAYBE_TURNS);
    const bool count = gridfit_whole_number(gridfit_span_strip(title, "x"), &number);
    if (!input->wants_board &&
        (attribute || count || (is_name && colon && numeric && !fact && !key))) {
        return "has no effect there: write NAME xCOUNT value=N orient=HOW: on one line";
    }
    /* A title above another heading names nothing, so `bar = 1x3` or `bar ###` may be a piece. */
    const bool spare = input->set && !is_name && !fact && !key;
    const bool size =
        ((colon || (spare && gridfit_span_has(title, '='))) && gridfit_is_like_size(pair.value)) ||
        (spare && colon && gridfit_size_line(pair.value).rows);
    if (size) {
        const bool lost = !input->wants_board && !sized;
        return lost ? "could be a piece: write NAME: ROWSxCOLS in whole cells, and no more" : NULL;
    }
    const bool drawn = spare && gridfit_span_has(pair.value, '#') &&
                       gridfit_span_made_of(pair.value, "#./") && pair.key.begin == title.begin;
    if (drawn || (colon && !key && gridfit_could_be_piece(pair.value, fact, picture))) {
        return "could be a title or hold a row: put every row under the name, or start it with //";
    }
    return NULL;
}

gridfit_status gridfit_titles_check(const gridfit_input *input, const gridfit_block *block,
                                    const gridfit_picture *picture) {
    for (const gridfit_line *line = block->first; line < block->body; line++) {
        const bool name = block->heading.name.begin == line->bare.begin;
        if (line->role == GRIDFIT_TITLE && !(name && block->heading.given)) {
            const char *fault = gridfit_title_fault(input, line->bare, name, picture);
            if (fault) {
                return GRIDFIT_REFUSE(input, line->bare, "%s", fault);
            }
        }
    }
    return GRIDFIT_OK;
}
