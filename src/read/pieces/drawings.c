/* Cuts a file of drawings into blocks, once its lines have their roles.
 *
 * A block is any titles and a name line, and then a body. The body is a matrix in brackets; or what
 * follows the colon of the name; or as many rows as a size line gives; or a run of rows. */
#include "read/pieces/block.h"

/* From this width on, a line of ones and zeros that gives the width is meant as a size. */
#define GRIDFIT_TELLING_WIDTH 10

/* Refuses the lines of two formats that look like drawings, and that any option would misread: the
 * regions of an Advent of Code puzzle, such as `4x5: 1 1`, and Life RLE, such as `2o$obo$bo!`. */
static gridfit_status gridfit_refuse_foreign(const gridfit_input *input, const gridfit_line *line) {
    const gridfit_span text = line->bare;
    gridfit_span rest = text;
    gridfit_extent size;
    if (!line->shown && gridfit_size_take(&rest, &size) && gridfit_span_skip(&rest, ": ") &&
        gridfit_span_take_count(&rest) >= 0 && (gridfit_span_empty(rest) || *rest.begin == ' ')) {
        return GRIDFIT_REFUSE(input, text, "is a region, which is not supported: keep the shapes");
    }
    if (gridfit_span_made_of(text, GRIDFIT_DIGITS "bo$!") && gridfit_span_has(text, 'o') &&
        gridfit_span_has_any(text, GRIDFIT_DIGITS) + gridfit_span_has(text, '$') +
                (text.end[-1] == '!') >=
            2) {
        return GRIDFIT_REFUSE(input, text, "is Life RLE: save the pattern as plain text");
    }
    return GRIDFIT_OK;
}

/* Cuts a name line into the words of its heading, and what it holds of the piece. */
static gridfit_entry gridfit_name_line_split(const gridfit_line *line) {
    const gridfit_span text = gridfit_span_trim(line->text);
    gridfit_entry pair = {{text.begin, text.end - 1}, {text.end, text.end}, true};
    if (!line->shown) {
        pair = gridfit_brackets_in_code(line->text);
        if (!pair.found) {
            pair = gridfit_colon_split(line->bare);
        }
    }
    return pair;
}

/* Takes the titles and the name line above the body. The latter names the block, and else the first
 * title does, or a later one that has a count. `own` gets what a name line holds of the piece. */
static gridfit_status gridfit_take_headings(gridfit_input *input, gridfit_block *block,
                                            gridfit_span *own) {
    gridfit_heading *heading = &block->heading;
    for (gridfit_line *line = block->end; gridfit_span_empty(*own);
         line = gridfit_next_content(input, line + 1)) {
        if (line->role == GRIDFIT_ROW && gridfit_span_empty(line->bare)) {
            continue; /* A sheet's empty row counts only if no heading follows. */
        }
        const bool name = line->role == GRIDFIT_NAME;
        const gridfit_entry title = {line->bare, *own, true};
        const gridfit_entry pair = name ? gridfit_name_line_split(line) : title;
        const bool names = name && !gridfit_span_empty(pair.key); /* `array([` does not. */
        if ((!name && line->role != GRIDFIT_TITLE) || (names && block->named)) {
            break;
        }
        gridfit_heading read;
        GRIDFIT_TRY(gridfit_heading_read(input, pair.key, line->shown, &read));
        if (input->set && (heading->given ? names || read.given : block->named && read.given)) {
            return GRIDFIT_REFUSE(input, heading->name,
                                  "has no picture under it, but a second heading: write NAME "
                                  "xCOUNT value=N orient=HOW: on one line");
        }
        if (names || read.given || gridfit_span_empty(heading->name)) {
            *heading = read;
        }
        block->named |= name;
        *own = pair.value;
        block->end = block->body =
            own->begin < own->end ? line : gridfit_next_content(input, line + 1);
    }
    return GRIDFIT_OK;
}

/* Takes a body that starts on its name line: a size, rows between slashes, or a first row. */
static gridfit_status gridfit_take_own_line(gridfit_input *input, gridfit_block *block,
                                            gridfit_span own) {
    const gridfit_line *line = block->end++;
    const int64_t column = gridfit_hanging_column(input, line);
    const bool slashed = gridfit_span_has(own, '/');
    gridfit_span after = own;
    block->table.place = gridfit_span_at(own.begin);
    if (column < 0 && !slashed && !input->wants_board && gridfit_size_take(&after, &block->size)) {
        gridfit_heading more; /* The attributes may follow the size instead of the name. */
        GRIDFIT_TRY(gridfit_heading_read(input, own, false, &more));
        if (more.name.end != after.begin || (more.given && block->heading.given)) {
            return gridfit_expected(input, after.begin, "nothing after NAME xCOUNT: ROWSxCOLS");
        }
        if (more.given) {
            more.name = block->heading.name;
            more.escape = block->heading.escape;
            block->heading = more;
        }
        return GRIDFIT_OK;
    }
    /* Between slashes, spaces past the one after the colon are cells. */
    while (slashed && own.begin[-1] != ':' && !(own.begin[-1] == ' ' && own.begin[-2] == ':')) {
        own.begin--;
    }
    if (column <= 0) {
        gridfit_rows_add(&block->table, own, false);
    }
    for (gridfit_line *row = block->end - (column > 0);
         column >= 0 && (row == line || row->role == GRIDFIT_ROW);
         row = gridfit_past_comments(row + 1)) {
        gridfit_span text = column > 0 ? row->text : gridfit_span_trim(row->text);
        gridfit_take_columns(&text, column);
        gridfit_rows_add(&block->table, text, false);
        block->end = row + 1;
    }
    return GRIDFIT_OK;
}

/* The end of the rows that run from a line on, among comments and perhaps `across` blank lines. */
static gridfit_line *gridfit_run_end(const gridfit_input *input, gridfit_line *line, bool across) {
    gridfit_line *end = line;
    for (; line < input->end && line->role <= GRIDFIT_REMARK; line++) {
        if (line->role == GRIDFIT_BLANK && !across) {
            break;
        }
        end = line->role == GRIDFIT_ROW ? line + 1 : end;
    }
    return end;
}

/* The table of some lines. In a map of one width whose symbols are named, a slash ends no row. */
static gridfit_rows gridfit_rows_between(const gridfit_input *input, gridfit_line *first,
                                         const gridfit_line *end) {
    for (bool whole = input->options.filled != NULL;; whole = false) {
        gridfit_rows table = gridfit_rows_at(input, first);
        for (gridfit_line *line = first; (line = gridfit_past_comments(line)) < end; line++) {
            gridfit_rows_add(&table, line->text, whole);
        }
        if (!whole || gridfit_rows_have_one_width(&table)) {
            return table;
        }
    }
}

static bool gridfit_line_is_spaces(const gridfit_line *line, int64_t width) {
    return line->role == GRIDFIT_BLANK && !gridfit_span_has(line->text, '\t') &&
           gridfit_span_width(line->text) == width;
}

/* A board whose free cells are spaces, and whose rows have one width, may have a frame: the spaces
 * around its rows and the lines of spaces above and below are then cells. It has one if there are
 * such lines, or if its rows were padded, since stray blanks do not even out rows. */
static void gridfit_take_frame(const gridfit_input *input, gridfit_block *block,
                               gridfit_line *first) {
    const bool asked = input->options.spaces == GRIDFIT_SPACES_EMPTY;
    int64_t width = 0;
    int64_t least = INT64_MAX; /* These are the widths without the trailing spaces. */
    int64_t most = 0;
    bool hollow = false; /* A space stands between two marks. */
    for (int64_t i = 0; i < block->table.count; i++) {
        int64_t col = 0;
        int64_t end = 0;
        for (gridfit_span row = block->table.rows[i]; !gridfit_span_empty(row);) {
            const uint32_t symbol = gridfit_symbol_take(&row);
            const bool punctuation =
                symbol == '\t' || symbol == ',' || symbol == ';' || symbol == '"';
            if (symbol != ' ' &&
                (gridfit_symbol_is_empty(symbol) || punctuation || (symbol == '1' && !asked))) {
                return;
            }
            hollow |= symbol > ' ' && end > 0 && end < col;
            col += symbol != 0;
            end = symbol > ' ' ? col : end;
        }
        if (i > 0 && col != width) {
            return;
        }
        width = col;
        least = gridfit_min64(least, end);
        most = gridfit_max64(most, end);
    }
    gridfit_line *top = first;
    gridfit_line *end = block->end;
    while (top > input->lines && gridfit_line_is_spaces(top - 1, width)) {
        top--;
    }
    while (most > 0 && gridfit_line_is_spaces(end, width)) {
        end++;
    }
    /* Nobody draws a board with no free cell. */
    const bool padded = most < width && (least < most || (!hollow && !input->options.region));
    if (most > 0 && (asked || padded || top < first || end > block->end)) {
        block->table = gridfit_rows_between(input, top, end);
        block->spaces = GRIDFIT_SPACES_FRAME;
        block->end = end;
    }
}

/* Whether the first row is a lone letter, and the others are filled out with dots to one width. It
 * is then as likely to be the name of a piece that is drawn in its own letter. */
static bool gridfit_starts_with_letter(const gridfit_rows *table) {
    const gridfit_span first = gridfit_span_trim(*table->rows);
    bool even = gridfit_span_length(first) == 1 && gridfit_span_wording(first);
    bool filled_out = false;
    for (int64_t i = 1; even && i < table->count; i++) {
        const gridfit_span row = gridfit_span_trim(table->rows[i]);
        const size_t length = gridfit_span_length(row);
        even = length > 2 && length == gridfit_span_length(gridfit_span_trim(table->rows[1]));
        filled_out |= even && gridfit_symbol_is_empty((unsigned char)row.end[-1]);
    }
    return even && filled_out;
}

static bool gridfit_line_is_wall(const gridfit_line *line) {
    return gridfit_span_length(line->bare) > 2 && gridfit_span_made_of(line->bare, "#");
}

/* Whether a comment among some rows could end one picture and start the next. A fence does. So may
 * any comment in a piece that has one above it in place of a name. */
static bool gridfit_comment_parts(const gridfit_input *input, const gridfit_block *block,
                                  const gridfit_line *line) {
    if (!gridfit_line_is_comment(line)) {
        return false;
    }
    gridfit_span text = line->bare;
    const bool headed = input->set && gridfit_span_empty(block->heading.name) &&
                        block->first > input->lines && gridfit_line_is_comment(block->first - 1) &&
                        gridfit_span_wording(block->first[-1].text) &&
                        *block->first[-1].bare.begin == *text.begin;
    return headed || gridfit_span_skip(&text, "```");
}

/* Takes a run of rows. A blank line ends a piece that has no name. On a board it is an empty row,
 * unless it lies between two walls, each of which could close a level of its own. */
static gridfit_status gridfit_take_run(const gridfit_input *input, gridfit_block *block) {
    gridfit_line *first = block->end;
    block->end = gridfit_run_end(input, first, input->wants_board || block->named);
    block->table = gridfit_rows_between(input, first, block->end);
    if (block->table.count == 0) {
        return GRIDFIT_REFUSE(input, block->heading.name, "has no picture under it");
    }
    for (gridfit_line *line = first + 1; line < block->end; line++) {
        if (gridfit_comment_parts(input, block, line)) {
            return GRIDFIT_REFUSE(
                input, line->bare,
                "could part two pictures: remove it, or name each piece as NAME:");
        }
        if (line->role == GRIDFIT_BLANK &&
            (!input->wants_board ||
             (gridfit_span_empty(line->text) && gridfit_line_is_wall(line - 1) &&
              gridfit_line_is_wall(gridfit_next_content(input, line))))) {
            return GRIDFIT_REFUSE(
                input, gridfit_span_at(line->text.begin),
                "this blank line could be an empty row, or part two boards or pieces: draw the row "
                "in dots, or keep one board, or name the next piece");
        }
    }
    if (input->wants_board && input->options.spaces != GRIDFIT_SPACES_SEPARATE) {
        gridfit_take_frame(input, block, first);
    }
    if (gridfit_span_empty(block->heading.name) && gridfit_starts_with_letter(&block->table)) {
        return GRIDFIT_REFUSE(input, gridfit_span_trim(*block->table.rows),
                              "could be a name or a short row: put a colon after a name, or fill "
                              "the row out with dots");
    }
    return GRIDFIT_OK;
}

/* Takes as many rows as a size has from a line on, blank ones included. True if they end where a
 * piece can, which may be at another size line if that is `expected`. */
static bool gridfit_take_counted(const gridfit_input *input, gridfit_block *block,
                                 gridfit_line *line, gridfit_extent size, bool expected) {
    block->table = gridfit_rows_at(input, line);
    for (bool blank = false; block->table.count < size.rows; line++) {
        line = gridfit_past_comments(line);
        if (line == input->end || line->role >= GRIDFIT_NAME ||
            (blank && gridfit_size_line(line->text).cols > 1)) {
            return false;
        }
        gridfit_rows_add(&block->table, line->text,
                         input->options.filled && gridfit_span_width(line->text) == size.cols);
        blank = line->role == GRIDFIT_BLANK;
    }
    block->end = line;
    line = gridfit_past_comments(line);
    const gridfit_extent next = gridfit_size_line(line->text);
    /* At the end of the file, `1 1` is a row. */
    return block->table.count == size.rows &&
           (line->role != GRIDFIT_ROW ||
            (expected && next.rows &&
             (next.rows + next.cols > 2 || gridfit_next_content(input, line + 1) < input->end)));
}

/* Takes the rows under a size line, if they have that size. The size settles what spaces mean. */
static bool gridfit_take_fitting(const gridfit_input *input, gridfit_block *block,
                                 gridfit_extent size, bool expected, gridfit_picture *picture) {
    gridfit_block sized = *block;
    gridfit_line *under = block->end + 1;
    expected |= size.rows + size.cols > 2 || input->options.size_line == GRIDFIT_SIZE_LINE_YES;
    if (!gridfit_take_counted(input, &sized, under, size, expected) &&
        !gridfit_take_counted(input, &sized, gridfit_next_content(input, under), size, expected)) {
        return false;
    }
    gridfit_picture_survey(picture, input, sized.table, sized.spaces);
    if (picture->ambiguous.begin) {
        sized.spaces = picture->cols == size.cols ? GRIDFIT_SPACES_EMPTY : GRIDFIT_SPACES_SEPARATE;
        gridfit_picture_survey(picture, input, sized.table, sized.spaces);
    }
    if (picture->cols != size.cols) {
        const bool in_spaces = !picture->table.separator && !picture->empty[0].symbol;
        if (picture->written != size.cols || (input->wants_board && !in_spaces)) {
            return false;
        }
        sized.spaces = input->wants_board ? GRIDFIT_SPACES_FRAME : sized.spaces;
    }
    *block = sized;
    return true;
}

/* Takes a size line and its rows, if that is what comes next, and says so in `sized`. On entry that
 * says whether a size is expected, because one came before or the pieces were counted. */
static gridfit_status gridfit_take_sized(const gridfit_input *input, gridfit_block *block,
                                         bool *sized) {
    gridfit_line *line = block->end;
    const gridfit_extent size = gridfit_size_line(line->text);
    const bool expected = *sized;
    gridfit_picture under;
    *sized = false;
    if (input->options.coords || input->options.size_line == GRIDFIT_SIZE_LINE_NO ||
        line->role != GRIDFIT_ROW || !size.rows) {
        return GRIDFIT_OK;
    }
    *sized = gridfit_take_fitting(input, block, size, expected, &under);
    if (!*sized) {
        const gridfit_line *end = gridfit_run_end(input, line + 1, false);
        gridfit_picture_survey(&under, input, gridfit_rows_between(input, line + 1, end), 0);
    }
    /* The line could be a row if it is drawn like the others, or if they are pairs of numbers. */
    const uint32_t symbol = under.filled[0].symbol ? under.filled[0].symbol : '1';
    const gridfit_alphabet own = gridfit_alphabet_of(line->text);
    const bool digits = under.cols == 2 && under.table.separator && gridfit_is_digit(symbol);
    bool like_row =
        !expected && (size.rows + size.cols == 2 || (digits && (under.numbers || symbol != '1')));
    if (!*sized) {
        const bool drawn = (own.count == 1 && own.symbols[0] == symbol) ||
                           (symbol == '1' && size.rows == UINT8_MAX && size.cols == UINT8_MAX);
        const bool tiles = under.numbers || (input->wants_board && under.table.separator == ',');
        like_row = (drawn || (digits && tiles) || input->any_symbols) &&
                   !(size.cols >= GRIDFIT_TELLING_WIDTH && under.cols == size.cols);
    }
    if (!*sized || like_row) {
        GRIDFIT_TRY(gridfit_refuse_coords(input, block->key, &under.table));
    }
    const gridfit_extent found = {under.table.count, under.cols};
    return gridfit_size_line_check(input, line->text, *sized, like_row, found);
}

/* What is known of a file from the blocks so far. */
typedef struct gridfit_drawings {
    gridfit_block block; /* the last; its `end` is the next line to read */
    bool sized;          /* That one had a size line. */
    gridfit_line *total; /* the line that gives the number of pieces; else NULL */
} gridfit_drawings;

/* Takes a body that has lines of its own. The first may have the number of pieces above its size.
 * Ones and zeros there are rows instead, where a `1 1` would make them so. */
static gridfit_status gridfit_take_rows(const gridfit_input *input, gridfit_drawings *file) {
    gridfit_block *block = &file->block;
    gridfit_line *line = block->end;
    if (input->blocks == 0 && line->role == GRIDFIT_ROW &&
        gridfit_span_made_of(line->bare, GRIDFIT_DIGITS) &&
        !gridfit_span_made_of(line->bare, "0")) {
        block->end = gridfit_next_content(input, line + 1);
        file->sized =
            !(gridfit_drawn_in(line->text, "1") && gridfit_drawn_in(block->end->text, "1") &&
              gridfit_span_length(block->end->bare) <= 3);
        if (file->sized) {
            GRIDFIT_TRY(gridfit_take_sized(input, block, &file->sized));
        }
        if (file->sized) {
            file->total = line;
            return GRIDFIT_OK;
        }
        block->end = line;
    }
    GRIDFIT_TRY(gridfit_take_sized(input, block, &file->sized));
    return file->sized ? GRIDFIT_OK : gridfit_take_run(input, block);
}

/* Whether a line is like `[T]`, and has rows directly under it. */
static bool gridfit_line_is_section(const gridfit_line *line) {
    return gridfit_span_length(line->bare) == 3 && *line->bare.begin == '[' &&
           line->bare.end[-1] == ']' && line[1].role == GRIDFIT_ROW &&
           !gridfit_brackets_start(line[1].text);
}

static gridfit_status gridfit_take_block(gridfit_input *input, gridfit_drawings *file) {
    gridfit_block *block = &file->block;
    gridfit_span own = gridfit_span_at(block->first->text.begin);
    GRIDFIT_TRY(gridfit_take_headings(input, block, &own));
    if (block->end == input->end && !block->named && input->blocks > 0) {
        return GRIDFIT_OK; /* These titles are the footer of a board. */
    }
    if (gridfit_brackets_start(own)) {
        return gridfit_records_read(input, own.begin, block);
    }
    if (!gridfit_span_empty(own)) {
        GRIDFIT_TRY(gridfit_take_own_line(input, block, own));
    } else if (gridfit_line_is_section(block->end)) {
        return GRIDFIT_REFUSE(input, block->end->bare,
                              "could be a name or a matrix: write a name as NAME:");
    } else if (gridfit_line_is_matrix(input, block->end)) {
        return gridfit_records_read(input, block->end->text.begin, block);
    } else {
        GRIDFIT_TRY(gridfit_take_rows(input, file));
    }
    const gridfit_span name = block->heading.name;
    block->container = (!block->first->shown && gridfit_span_which(name, "board region grid ")) ||
                       (!block->table.count && gridfit_span_mentions(name, GRIDFIT_CONTAINERS));
    return gridfit_block_add(input, block);
}

gridfit_status gridfit_drawings_read(gridfit_input *input) {
    gridfit_drawings file = {gridfit_block_at(input, input->lines), false, NULL};
    for (const gridfit_line *line = input->lines; line < input->end; line++) {
        GRIDFIT_TRY(gridfit_refuse_foreign(input, line));
    }
    GRIDFIT_TRY(gridfit_roles_assign(input));
    gridfit_titles_assign(input);
    for (gridfit_line *line; (line = gridfit_next_content(input, file.block.end)) < input->end;) {
        file.block = gridfit_block_at(input, line);
        GRIDFIT_TRY(gridfit_take_block(input, &file));
    }
    if (input->blocks == 0) {
        return GRIDFIT_FAIL_AS(GRIDFIT_ERROR_EMPTY, input, file.block.table.place,
                               "there is no picture here%s",
                               gridfit_span_blank(input->text.all) ? "" : ", only comments");
    }
    int64_t total = 0;
    if (file.total && !(gridfit_whole_number(file.total->bare, &total) && total == input->blocks)) {
        return GRIDFIT_REFUSE(input, file.total->bare,
                              "gives the number of pieces, but %" PRId64 " follow", input->blocks);
    }
    return GRIDFIT_OK;
}
