#include "read/gather.h"

#include "read/coords.h"
#include "read/frame.h"
#include "read/picture.h"

/* From this width on, a line of ones and zeros that gives the width is meant as a size. */
#define GRIDFIT_TELLING_WIDTH 10

/* `##. / .##` and `## / #` have spaces only for the eye, while `# /##` has an empty cell. */
static bool gridfit_slashes_padded(gridfit_span line) {
    bool padded = true;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == '.' || *at == '0') {
            return true;
        }
        if (*at == '/') {
            padded &= at > line.begin && at[-1] == ' ' && at + 1 < line.end && at[1] == ' ';
        }
    }
    return padded;
}

void gridfit_rows_add(gridfit_rows *rows, gridfit_span text) {
    if (!gridfit_span_has(text, '/')) {
        rows->at[rows->count++] = text;
        return;
    }
    text.end = gridfit_span_trim(text).end;
    for (const bool padded = gridfit_slashes_padded(text); !gridfit_span_empty(text);) {
        const char *slash = gridfit_span_find(text, '/');
        const gridfit_span row = gridfit_span_of(text.begin, slash ? slash : text.end);
        rows->at[rows->count++] = padded ? gridfit_span_trim(row) : row;
        text.begin = slash ? slash + 1 : text.end;
    }
}

static gridfit_rows gridfit_rows_between(const gridfit_lines *lines, const gridfit_line *first,
                                         const gridfit_line *end) {
    gridfit_rows rows = gridfit_rows_begin(lines, first->text.begin);
    for (const gridfit_line *line = first; line < end; line++) {
        if (!gridfit_line_is_comment(line)) {
            gridfit_rows_add(&rows, line->text);
        }
    }
    return rows;
}

static gridfit_line *gridfit_run_end(const gridfit_lines *lines, gridfit_line *first, bool across) {
    gridfit_line *end = first;
    for (gridfit_line *line = first; line < lines->end; line++) {
        if (line->role == GRIDFIT_ROW) {
            end = line + 1;
        } else if (!gridfit_line_is_comment(line) && !(across && line->role == GRIDFIT_BLANK)) {
            break;
        }
    }
    return end;
}

void gridfit_gather_run(const gridfit_lines *lines, gridfit_block *block, bool across) {
    gridfit_line *first = block->end;
    block->end = gridfit_run_end(lines, first, across);
    block->rows = gridfit_rows_between(lines, first, block->end);
    if (lines->input->wanted == GRIDFIT_WANT_BOARD &&
        gridfit_frame_find(lines, block->rows, &first, &block->end)) {
        block->rows = gridfit_rows_between(lines, first, block->end);
        block->spaces = GRIDFIT_SPACES_FRAME;
    }
}

/* Gathers `count` rows from a line on, blank ones included. True if they end where a piece can:
 * `before_size` says whether that may be at another size line. */
static bool gridfit_gather_count(const gridfit_lines *lines, gridfit_line *line, int64_t count,
                                 bool before_size, gridfit_block *block) {
    gridfit_extent size;
    block->rows = gridfit_rows_begin(lines, line->text.begin);
    for (bool blank = false; (int64_t)block->rows.count < count; line++) {
        line = gridfit_line_past_comments(line);
        if (line == lines->end || line->role == GRIDFIT_NAME ||
            (blank && gridfit_size_spelled(line->text, &size) && size.cols > 1)) {
            return false;
        }
        gridfit_rows_add(&block->rows, line->text);
        blank = line->role == GRIDFIT_BLANK;
    }
    block->end = line;
    line = gridfit_line_past_comments(line);
    return (int64_t)block->rows.count == count &&
           (line->role != GRIDFIT_ROW || (before_size && gridfit_size_spelled(line->text, &size) &&
                                          (size.rows > 1 || size.cols > 1 ||
                                           gridfit_lines_content(lines, line + 1) < lines->end)));
}

/* Whether the lines under a size line have that size. If so, they become the block's rows. */
static bool gridfit_gather_fitting(const gridfit_lines *lines, gridfit_extent size, bool expected,
                                   gridfit_block *block) {
    const gridfit_input *input = lines->input;
    const bool board = input->wanted == GRIDFIT_WANT_BOARD;
    const bool before_size = size.rows > 1 || size.cols > 1 || expected ||
                             input->options.size_line == GRIDFIT_SIZE_LINE_YES;
    gridfit_block sized = *block;
    gridfit_line *under = block->end + 1;
    if (!gridfit_gather_count(lines, under, size.rows, before_size, &sized) &&
        !gridfit_gather_count(lines, gridfit_lines_content(lines, under), size.rows, before_size,
                              &sized)) {
        return false;
    }
    gridfit_picture picture;
    gridfit_picture_survey(&picture, input, sized.rows, sized.spaces);
    if (picture.ambiguous) {
        sized.spaces = picture.cols == size.cols ? GRIDFIT_SPACES_EMPTY : GRIDFIT_SPACES_SEPARATE;
        gridfit_picture_survey(&picture, input, sized.rows, sized.spaces);
    }
    const bool blanks_count = !board || (!picture.separator && !picture.empty[0].symbol);
    if (picture.cols != size.cols && !(blanks_count && picture.written == size.cols)) {
        return false;
    }
    sized.spaces = board && picture.cols != size.cols ? GRIDFIT_SPACES_FRAME : sized.spaces;
    for (gridfit_line *line = gridfit_lines_find(lines, sized.rows.place); line < sized.end;
         line++) {
        line->role = gridfit_line_is_comment(line) ? line->role : GRIDFIT_ROW;
    }
    *block = sized;
    return true;
}

/* Whether a line of two numbers that is not the size of the rows under it can be one of them. */
static gridfit_status gridfit_gather_misfit(const gridfit_lines *lines, gridfit_line *line,
                                            gridfit_extent size, gridfit_size_evidence *evidence) {
    const gridfit_input *input = lines->input;
    const gridfit_rows below =
        gridfit_rows_between(lines, line + 1, gridfit_run_end(lines, line + 1, false));
    gridfit_picture picture;
    GRIDFIT_TRY(gridfit_coords_refuse(input, gridfit_span_of(below.place, below.place), below));
    gridfit_picture_survey(&picture, input, below, 0);
    const gridfit_alphabet own = gridfit_alphabet_of(line->text);
    const uint32_t symbol = picture.filled[0].symbol ? picture.filled[0].symbol : '1';
    const bool numbers =
        picture.cols == 2 &&
        (picture.numbers || (input->wanted == GRIDFIT_WANT_BOARD && picture.separator == ',' &&
                             gridfit_is_digit(symbol)));
    const bool drawn = (own.count == 1 && own.symbols[0] == symbol) ||
                       (symbol == '1' && size.rows == UINT8_MAX && size.cols == UINT8_MAX);
    evidence->found.rows = picture.rows;
    evidence->found.cols = picture.cols;
    evidence->rowlike = (drawn || numbers || gridfit_input_mixes_symbols(input)) &&
                        !(size.cols >= GRIDFIT_TELLING_WIDTH && picture.cols == size.cols);
    return GRIDFIT_OK;
}

gridfit_status gridfit_gather_sized(const gridfit_lines *lines, gridfit_block *block, bool expected,
                                    bool *sized) {
    gridfit_input *input = lines->input;
    gridfit_line *line = block->end;
    gridfit_extent size;
    *sized = false;
    if (input->options.coords || input->options.size_line == GRIDFIT_SIZE_LINE_NO ||
        line->role != GRIDFIT_ROW || !gridfit_size_spelled(line->text, &size)) {
        return GRIDFIT_OK;
    }
    gridfit_size_evidence evidence = {size, gridfit_gather_fitting(lines, size, expected, block),
                                      size.rows == 1 && size.cols == 1 && !expected};
    GRIDFIT_TRY(evidence.fits ? GRIDFIT_OK : gridfit_gather_misfit(lines, line, size, &evidence));
    GRIDFIT_TRY(gridfit_size_settle(input, gridfit_span_trim(line->text), evidence, sized));
    line->role = *sized ? GRIDFIT_SIZE : GRIDFIT_ROW;
    return GRIDFIT_OK;
}
