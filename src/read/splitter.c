#include "read/splitter.h"

#include <inttypes.h>

#include "read/brackets.h"
#include "read/coords.h"
#include "read/frame.h"
#include "read/headings.h"

/* No picture has more lines of titles than this; the bound keeps the search for them linear. */
#define GRIDFIT_MAX_TITLES 8

gridfit_splitter gridfit_splitter_of(const gridfit_input *input, bool board) {
    gridfit_splitter splitter = {input, input->text.all, 0, false, board, false, false};
    gridfit_span row;
    gridfit_row_list rows = gridfit_row_list_of(splitter.rest, GRIDFIT_ROWS_LINES);
    const bool tabs = gridfit_span_has(splitter.rest, '\t');
    for (bool content = false; tabs && gridfit_row_next(&rows, &row);) {
        const bool blank = gridfit_span_empty(gridfit_span_trim(row));
        if (!blank || (!content && gridfit_span_has(row, '\t'))) {
            splitter.tabbed = gridfit_row_is_tabbed(row);
        }
        content |= !blank;
    }
    return splitter;
}

static bool gridfit_splitter_blank(const gridfit_splitter *splitter, gridfit_span line) {
    return gridfit_span_empty(gridfit_span_trim(line)) &&
           !(splitter->tabbed && gridfit_span_has(line, '\t'));
}

/* Removes leading blank lines and comments. */
static gridfit_span gridfit_splitter_skip(const gridfit_splitter *splitter, gridfit_span rest) {
    for (gridfit_span after = rest; !gridfit_span_empty(after); rest = after) {
        const gridfit_span line = gridfit_line_take(&after);
        if (!gridfit_splitter_blank(splitter, line) && !gridfit_line_is_comment(line)) {
            break;
        }
    }
    return rest;
}

bool gridfit_splitter_more(gridfit_splitter *splitter) {
    if (!splitter->adjoined) {
        splitter->rest = gridfit_splitter_skip(splitter, splitter->rest);
    }
    return !gridfit_span_empty(splitter->rest);
}

/* The rows at the start of `rest`: up to a name, or to a blank line unless they go `across`. */
static gridfit_span gridfit_splitter_extent(const gridfit_splitter *splitter, gridfit_span rest,
                                            bool across) {
    gridfit_span rows = gridfit_span_of(rest.begin, rest.begin);
    gridfit_heading heading;
    while (!gridfit_span_empty(rest)) {
        const gridfit_span line = gridfit_line_take(&rest);
        const bool blank = gridfit_splitter_blank(splitter, line);
        if (gridfit_line_is_comment(line)) {
            continue;
        }
        if (blank ? !across : gridfit_line_is_name(line, &heading)) {
            break;
        }
        rows.end = blank ? rows.end : rest.begin;
    }
    return rows;
}

/* Removes a title, if the next line is one. */
static bool gridfit_splitter_title(gridfit_splitter *splitter, gridfit_span *title) {
    const gridfit_read_options *options = &splitter->input->options;
    gridfit_span after = splitter->rest;
    gridfit_span line = gridfit_line_take(&after);
    /* A sheet may have rows of bare separators above a title. */
    while (gridfit_span_empty(gridfit_span_bare(line)) && !gridfit_splitter_blank(splitter, line)) {
        line = gridfit_line_take(&after);
    }
    line = gridfit_line_without_comment(line);
    if (!gridfit_line_has_letter(line) || gridfit_brackets_start(line)) {
        return false;
    }
    gridfit_span next = gridfit_splitter_skip(splitter, after);
    gridfit_span probe = after;
    const bool apart = gridfit_splitter_blank(splitter, gridfit_line_take(&probe));
    gridfit_span below = gridfit_splitter_extent(splitter, next, false);
    if (gridfit_span_empty(below)) { /* a title over named pieces */
        probe = next;
        below = gridfit_line_take(&probe);
    }
    const bool any_symbols = options->filled || options->split == GRIDFIT_SPLIT_LETTERS;
    if (!gridfit_line_is_title(line, below, apart, any_symbols)) {
        return false;
    }
    *title = gridfit_span_bare(line);
    splitter->rest = next;
    return true;
}

static gridfit_status gridfit_splitter_name(const gridfit_splitter *splitter,
                                            const gridfit_heading *heading, gridfit_block *block) {
    if (heading->copies > GRIDFIT_MAX_ITEMS) {
        gridfit_text_report(&splitter->input->text, heading->name.end,
                            "past the limit of %d copies", GRIDFIT_MAX_ITEMS);
        return GRIDFIT_ERROR_LIMIT;
    }
    block->name = heading->name;
    block->copies = (uint32_t)heading->copies;
    return GRIDFIT_OK;
}

/* Removes what stands above the rows. `named` says whether that held a `NAME:` line, and `own_line`
 * whether the rows follow on that line. */
static gridfit_status gridfit_splitter_headings(gridfit_splitter *splitter, gridfit_block *block,
                                                bool *named, bool *own_line) {
    for (int titles = 0; titles < GRIDFIT_MAX_TITLES && !*own_line;) {
        gridfit_span after = splitter->rest;
        gridfit_span title;
        gridfit_heading heading;
        bool names = false;
        if (gridfit_line_is_name(gridfit_line_take(&after), &heading)) {
            names = !gridfit_span_empty(heading.name); /* `array([` does not */
            if (names && *named) {
                break;
            }
            *named = true;
            *own_line = heading.picture != NULL;
            splitter->rest = *own_line ? gridfit_span_of(heading.picture, after.end)
                                       : gridfit_splitter_skip(splitter, after);
        } else if (gridfit_splitter_title(splitter, &title)) {
            heading = gridfit_heading_of(title);
            names = gridfit_span_empty(block->name) || (!*named && heading.copies != 1);
            titles++;
        } else {
            break;
        }
        if (names) {
            GRIDFIT_TRY(gridfit_splitter_name(splitter, &heading, block));
        }
    }
    return GRIDFIT_OK;
}

/* The first `count` rows of `rest`, blank ones included, if they end where a piece can. */
static bool gridfit_splitter_count(const gridfit_splitter *splitter, gridfit_span rest,
                                   int64_t count, bool before_size, gridfit_span *rows) {
    gridfit_row_list list = gridfit_row_list_of(rest, GRIDFIT_ROWS_SLASHED);
    gridfit_heading heading;
    gridfit_span row;
    int64_t ignored = 0;
    for (bool blank = false; count > 0; count--) {
        if (!gridfit_row_next(&list, &row) || gridfit_line_is_name(row, &heading) ||
            (blank && gridfit_line_is_size(row, &ignored, &ignored) && ignored > 1)) {
            return false;
        }
        blank = gridfit_splitter_blank(splitter, row);
    }
    *rows = gridfit_span_of(rest.begin, list.rest.begin);
    int64_t cols = 0;
    return gridfit_span_empty(list.line) &&
           (!gridfit_row_next(&list, &row) || gridfit_splitter_blank(splitter, row) ||
            gridfit_line_is_name(row, &heading) ||
            (before_size && gridfit_line_is_size(row, &ignored, &cols) &&
             (ignored > 1 || cols > 1 || !gridfit_span_empty(gridfit_span_trim(list.rest)))));
}

/* Whether the text under a size line has that size. If so, it becomes the block's rows. */
static bool gridfit_splitter_fits(const gridfit_splitter *splitter, gridfit_span under,
                                  int64_t rows, int64_t cols, gridfit_block *block) {
    gridfit_span text;
    const bool before_size = rows > 1 || cols > 1 || splitter->sized ||
                             splitter->input->options.size_line == GRIDFIT_SIZE_LINE_YES;
    if (!gridfit_splitter_count(splitter, under, rows, before_size, &text) &&
        !gridfit_splitter_count(splitter, gridfit_splitter_skip(splitter, under), rows, before_size,
                                &text)) {
        return false;
    }
    const gridfit_row_list source = gridfit_row_list_of(text, GRIDFIT_ROWS_SLASHED);
    gridfit_picture picture;
    uint32_t spaces = block->spaces;
    gridfit_picture_survey(&picture, splitter->input, source, spaces);
    if (picture.ambiguous) {
        spaces = picture.cols == cols ? GRIDFIT_SPACES_EMPTY : GRIDFIT_SPACES_SEPARATE;
        gridfit_picture_survey(&picture, splitter->input, source, spaces);
    }
    const bool blanks_count = !splitter->board || (!picture.separator && !picture.empty[0].symbol);
    if (picture.cols != cols && !(blanks_count && picture.written == cols)) {
        return false;
    }
    block->rows = source;
    block->spaces = splitter->board && picture.cols != cols ? GRIDFIT_SPACES_FRAME : spaces;
    return true;
}

/* A line of two numbers that is not the size of what follows is a row, if it can be one. */
static gridfit_status gridfit_splitter_not_size(const gridfit_splitter *splitter, gridfit_span line,
                                                gridfit_span under, int64_t cols) {
    const gridfit_input *input = splitter->input;
    const gridfit_span below = gridfit_splitter_extent(splitter, under, false);
    const gridfit_span untitled = gridfit_span_of(line.begin, line.begin);
    GRIDFIT_TRY(
        gridfit_coords_refuse(input, untitled, gridfit_row_list_of(below, GRIDFIT_ROWS_LINES)));
    gridfit_picture own;
    gridfit_picture picture;
    gridfit_picture_survey(&own, input, gridfit_row_list_of(line, GRIDFIT_ROWS_LINES), 0);
    gridfit_picture_survey(&picture, input, gridfit_row_list_of(below, GRIDFIT_ROWS_SLASHED), 0);
    const bool any_symbols = input->options.filled || input->options.split == GRIDFIT_SPLIT_LETTERS;
    const uint32_t symbol = picture.filled[0].symbol ? picture.filled[0].symbol : '1';
    const bool row = own.filled[0].symbol == symbol && !own.filled[1].symbol && !own.bad.symbol;
    const bool near_miss = cols >= 10 && picture.cols == cols;
    if (input->options.size_line != GRIDFIT_SIZE_LINE_YES && (row || any_symbols) && !near_miss) {
        return GRIDFIT_OK;
    }
    return GRIDFIT_FAIL(&input->text, line.begin,
                        "`%.*s` looks like a size, but the picture under it is %" PRId64 "x%" PRId64
                        "; if it is a row, use --size-line no%s",
                        GRIDFIT_QUOTE(line), picture.rows, picture.cols,
                        picture.cols <= 2 ? ", or for coordinates --coords xy or --coords rc" : "");
}

/* Replaces the block's rows if the first of them is the size of the picture under it. */
static gridfit_status gridfit_splitter_size(gridfit_splitter *splitter, gridfit_block *block,
                                            bool *sized) {
    const gridfit_input *input = splitter->input;
    const bool asked = input->options.size_line == GRIDFIT_SIZE_LINE_YES;
    gridfit_span under = splitter->rest;
    const gridfit_span line =
        gridfit_span_trim(gridfit_line_without_comment(gridfit_line_take(&under)));
    int64_t rows = 0;
    int64_t cols = 0;
    if (!gridfit_line_is_size(line, &rows, &cols)) {
        return GRIDFIT_OK;
    }
    *sized = gridfit_splitter_fits(splitter, under, rows, cols, block);
    if (*sized && rows == 1 && cols == 1 && !asked && !splitter->sized) {
        return GRIDFIT_FAIL(&input->text, line.begin,
                            "`%.*s` could be the size of the picture or its first row: say which "
                            "with --size-line yes or --size-line no",
                            GRIDFIT_QUOTE(line));
    }
    return *sized ? GRIDFIT_OK : gridfit_splitter_not_size(splitter, line, under, cols);
}

/* Finds the rows of a picture that has lines of its own and no size line. */
static gridfit_status gridfit_splitter_rows(const gridfit_splitter *splitter, gridfit_block *block,
                                            bool named) {
    block->rows.rest = gridfit_splitter_extent(splitter, splitter->rest, named || splitter->board);
    if (splitter->board && gridfit_frame_find(splitter->input, &block->rows)) {
        block->spaces = GRIDFIT_SPACES_FRAME;
    }
    const gridfit_span letter = gridfit_doubtful_title(block->rows);
    if (gridfit_span_empty(block->name) && !gridfit_span_empty(letter)) {
        return GRIDFIT_FAIL(&splitter->input->text, letter.begin,
                            "`%.*s` could be a name or a short row: put a colon after a name, or "
                            "fill the row out with dots",
                            GRIDFIT_QUOTE(letter));
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_splitter_next(gridfit_splitter *splitter, gridfit_block *block) {
    const gridfit_input *input = splitter->input;
    const gridfit_span none = gridfit_span_of(splitter->rest.begin, splitter->rest.begin);
    const gridfit_block unnamed = {none, false, 1, gridfit_row_list_of(none, GRIDFIT_ROWS_SLASHED),
                                   input->options.spaces};
    bool named = false;
    bool own_line = false;
    *block = unnamed;
    if (!splitter->adjoined) {
        GRIDFIT_TRY(gridfit_splitter_headings(splitter, block, &named, &own_line));
    }
    if (splitter->adjoined || gridfit_brackets_start(splitter->rest)) {
        gridfit_matrix matrix;
        GRIDFIT_TRY(
            gridfit_brackets_next(&input->text, &splitter->rest, &splitter->depth, &matrix));
        splitter->adjoined = matrix.adjoined;
        block->rows = matrix.rows;
        block->json_name = !gridfit_span_empty(matrix.key);
        block->name = block->json_name ? matrix.key : block->name;
        return GRIDFIT_OK;
    }
    bool sized = false;
    gridfit_span rest = splitter->rest;
    if (!own_line && !input->options.coords && input->options.size_line != GRIDFIT_SIZE_LINE_NO) {
        GRIDFIT_TRY(gridfit_splitter_size(splitter, block, &sized));
    }
    if (own_line) {
        gridfit_line_take(&rest);
        block->rows.rest = gridfit_span_of(splitter->rest.begin, rest.begin);
    } else if (!sized) {
        GRIDFIT_TRY(gridfit_splitter_rows(splitter, block, named));
    }
    splitter->sized = sized;
    splitter->rest.begin = block->rows.rest.end;
    if (gridfit_span_empty(block->rows.rest)) {
        return GRIDFIT_FAIL(&input->text, block->name.begin, "`%.*s` has no picture under it",
                            GRIDFIT_QUOTE(block->name));
    }
    return GRIDFIT_OK;
}
