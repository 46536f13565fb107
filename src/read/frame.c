#include "read/frame.h"

/* What the rows of a picture have in common, while it is all spaces and one kind of mark. */
typedef struct gridfit_frame {
    int64_t width;
    int64_t least_end, most_end; /* of the rows without their trailing spaces */
    bool hollow;                 /* a space stands between two marks */
} gridfit_frame;

/* False if the row has another width, or shows that spaces are not how it writes a free cell. */
static bool gridfit_frame_add(gridfit_frame *frame, gridfit_span row, bool asked) {
    int64_t width = 0;
    int64_t end = 0;
    while (!gridfit_span_empty(row)) {
        const uint32_t symbol = gridfit_symbol_take(&row);
        if (symbol > ' ') {
            if (gridfit_symbol_is_empty(symbol) || gridfit_is_among(symbol, ",;\"") ||
                (symbol == '1' && !asked)) {
                return false;
            }
            frame->hollow |= end > 0 && end < width;
            end = width + 1;
        } else if (symbol == '\t') {
            return false;
        }
        width += symbol != 0;
    }
    frame->width = frame->width < 0 ? width : frame->width;
    frame->least_end = gridfit_min64(frame->least_end, end);
    frame->most_end = gridfit_max64(frame->most_end, end);
    return width == frame->width;
}

static bool gridfit_line_is_spaces(gridfit_span line, int64_t width) {
    for (; !gridfit_span_empty(line); width--) {
        if (gridfit_symbol_take(&line) != ' ') {
            return false;
        }
    }
    return width == 0;
}

/* The rows, with the lines of exactly `width` spaces that adjoin them in the text. */
static gridfit_span gridfit_frame_widen(gridfit_span text, gridfit_span rows, int64_t width) {
    const char *top = text.begin;
    for (gridfit_span above = gridfit_span_of(top, rows.begin); !gridfit_span_empty(above);) {
        top = gridfit_line_is_spaces(gridfit_line_take(&above), width) ? top : above.begin;
    }
    rows.begin = top;
    for (gridfit_span below = gridfit_span_of(rows.end, text.end);
         gridfit_line_is_spaces(gridfit_line_take(&below), width);) {
        rows.end = below.begin;
    }
    return rows;
}

bool gridfit_frame_find(const gridfit_input *input, gridfit_row_list *rows) {
    const gridfit_read_options *options = &input->options;
    const bool asked = options->spaces == GRIDFIT_SPACES_EMPTY;
    gridfit_frame frame = {-1, INT64_MAX, 0, false};
    gridfit_span row;
    if (options->spaces == GRIDFIT_SPACES_SEPARATE) {
        return false;
    }
    for (gridfit_row_list rest = *rows; gridfit_row_next(&rest, &row);) {
        if (!gridfit_frame_add(&frame, row, asked)) {
            return false;
        }
    }
    if (frame.most_end == 0) {
        return false;
    }
    const gridfit_span whole = gridfit_frame_widen(input->text.all, rows->rest, frame.width);
    const bool blank_rows = gridfit_span_length(whole) > gridfit_span_length(rows->rest);
    /* Stray blanks do not even out rows, and nobody draws a board with no free cell. */
    const bool padded = frame.most_end < frame.width &&
                        (frame.least_end < frame.most_end || (!frame.hollow && !options->region));
    if (!asked && !blank_rows && !padded) {
        return false;
    }
    rows->rest = whole;
    return true;
}
