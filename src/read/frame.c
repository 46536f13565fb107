#include "read/frame.h"

#include "read/symbols.h"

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

static bool gridfit_line_is_spaces(const gridfit_line *line, int64_t width) {
    return line->role == GRIDFIT_BLANK && !gridfit_span_has(line->text, '\t') &&
           gridfit_span_width(line->text) == width;
}

bool gridfit_frame_find(const gridfit_lines *lines, gridfit_rows rows, gridfit_line **first,
                        gridfit_line **end) {
    const gridfit_read_options *options = &lines->input->options;
    const bool asked = options->spaces == GRIDFIT_SPACES_EMPTY;
    gridfit_frame frame = {-1, INT64_MAX, 0, false};
    for (size_t i = 0; i < rows.count; i++) {
        if (!gridfit_frame_add(&frame, rows.at[i], asked)) {
            return false;
        }
    }
    if (frame.most_end == 0 || options->spaces == GRIDFIT_SPACES_SEPARATE) {
        return false;
    }
    const ptrdiff_t drawn = *end - *first;
    while (*first > lines->at && gridfit_line_is_spaces(*first - 1, frame.width)) {
        --*first;
    }
    while (gridfit_line_is_spaces(*end, frame.width)) {
        ++*end;
    }
    /* Stray blanks do not even out rows, and nobody draws a board with no free cell. */
    const bool padded = frame.most_end < frame.width &&
                        (frame.least_end < frame.most_end || (!frame.hollow && !options->region));
    return asked || padded || *end - *first > drawn;
}
