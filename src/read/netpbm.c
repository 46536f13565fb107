#include "read/netpbm.h"

#include <inttypes.h>

/* Netpbm's own reader takes a comment wherever it takes white space, also among plain samples. */
static void gridfit_netpbm_skip(gridfit_span *rest) {
    while (rest->begin < rest->end && (gridfit_is_white(*rest->begin) || *rest->begin == '#')) {
        if (*rest->begin++ == '#') {
            gridfit_span_take_line(rest);
        }
    }
}

static bool gridfit_netpbm_at_break(gridfit_span rest) {
    return gridfit_span_empty(rest) || gridfit_is_white(*rest.begin) || *rest.begin == '#';
}

/* The next number, or -1. */
static int64_t gridfit_netpbm_number(gridfit_span *rest) {
    gridfit_netpbm_skip(rest);
    const int64_t value = gridfit_span_take_count(rest);
    return gridfit_netpbm_at_break(*rest) ? value : -1;
}

gridfit_status gridfit_netpbm_open(gridfit_netpbm *image) {
    const gridfit_text *text = &image->input->text;
    gridfit_span *rest = &image->rest;
    GRIDFIT_TRY(gridfit_input_check_size(image->input, image->size, image->rows, image->cols));
    if (image->channels > 0) {
        gridfit_netpbm_skip(rest);
        const char *at = rest->begin;
        image->maximum = gridfit_netpbm_number(rest);
        if (image->maximum < 1 || image->maximum > 65535) {
            return GRIDFIT_FAIL(text, at, "expected the image's maximum value, from 1 to 65535");
        }
    }
    int64_t needed = image->rows * image->cols * gridfit_max(image->channels, 1);
    if (!image->plain) {
        needed = image->channels == 0 ? image->rows * ((image->cols + 7) / 8)
                                      : needed * (image->maximum > 255 ? 2 : 1);
        const bool comment = gridfit_span_skip(rest, "#");
        while (comment && rest->begin < rest->end && !gridfit_is_among(*rest->begin, "\r\n")) {
            rest->begin++;
        }
        /* One character ends the header; CRLF does if exactly the pixels follow it. */
        if (rest->end - rest->begin != needed + 2 || !gridfit_span_skip(rest, "\r\n")) {
            rest->begin += rest->begin < rest->end;
        }
    }
    if (rest->end - rest->begin < needed) {
        return GRIDFIT_FAIL(text, image->size,
                            "the file is cut short: an image %" PRId64 " wide and %" PRId64
                            " high needs at least %" PRId64 " bytes, but %" PRId64 " follow",
                            image->cols, image->rows, needed, (int64_t)(rest->end - rest->begin));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_netpbm_refuse(const gridfit_netpbm *image, const char *at) {
    const gridfit_text *text = &image->input->text;
    return at == image->rest.end
               ? GRIDFIT_FAIL(text, at, "the file is cut short: the image needs more pixels")
               : GRIDFIT_FAIL(text, at, "expected a pixel value from 0 to %" PRId64,
                              image->maximum);
}

static inline gridfit_status gridfit_netpbm_sample(gridfit_netpbm *image, int32_t col,
                                                   int32_t *sample) {
    gridfit_span *rest = &image->rest;
    if (image->plain) {
        gridfit_netpbm_skip(rest);
    }
    const char *at = rest->begin;
    int64_t value = -1;
    if (image->plain && image->channels > 0) {
        value = gridfit_netpbm_number(rest);
    } else if (image->plain) {
        value = at < rest->end ? *rest->begin++ - '0' : -1;
    } else if (image->channels == 0) {
        value = (unsigned char)*at >> (7 - col % 8) & 1;
        rest->begin += col % 8 == 7 || col == image->cols - 1;
    } else {
        value = (unsigned char)*rest->begin++;
        value = image->maximum > 255 ? value << 8 | (unsigned char)*rest->begin++ : value;
    }
    *sample = (int32_t)value;
    return value >= 0 && value <= image->maximum ? GRIDFIT_OK : gridfit_netpbm_refuse(image, at);
}

/* The next pixel's sample, or its luma by the weights of Rec. 601. */
static inline gridfit_status gridfit_netpbm_pixel(gridfit_netpbm *image, int32_t col,
                                                  int32_t *value) {
    GRIDFIT_TRY(gridfit_netpbm_sample(image, col, value));
    if (image->channels == 3) {
        int32_t green = 0;
        int32_t blue = 0;
        GRIDFIT_TRY(gridfit_netpbm_sample(image, col, &green));
        GRIDFIT_TRY(gridfit_netpbm_sample(image, col, &blue));
        *value = (299 * *value + 587 * green + 114 * blue + 500) / 1000;
    }
    return GRIDFIT_OK;
}

/* Whether the text is all one image, with every sample in range. */
static bool gridfit_netpbm_is_whole(gridfit_netpbm image) {
    gridfit_input silent = *image.input;
    silent.text.error = NULL;
    image.input = &silent;
    bool whole = gridfit_netpbm_open(&image) == GRIDFIT_OK;
    for (int64_t i = 0; whole && i < image.rows * image.cols; i++) {
        int32_t value = 0;
        whole = gridfit_netpbm_pixel(&image, (int32_t)(i % image.cols), &value) == GRIDFIT_OK;
    }
    /* Any bytes are raw bits, so a line end is taken for what it looks like. */
    const bool bits = !image.plain && image.channels == 0;
    return whole && gridfit_span_blank(image.rest) &&
           !(bits && gridfit_is_white(image.rest.end[-1]));
}

/* Whether the text after a magic number is rather rows of 0 and 1 under a title such as P1: its
 * "dimensions" are written as cells or as two rows, and it is no valid image. */
static bool gridfit_netpbm_is_art(const gridfit_netpbm *image) {
    for (const char *at = image->size; at < image->rest.end; at++) {
        if (!gridfit_is_white(*at) && *at != '0' && *at != '1') {
            return false;
        }
    }
    const gridfit_span size = gridfit_span_of(image->size, image->rest.begin);
    const bool cells = image->rows == 1 && image->cols == 1;
    const bool two_rows = gridfit_span_has(size, '\n') || gridfit_span_has(size, '\r');
    return (cells || two_rows) && !gridfit_netpbm_is_whole(*image);
}

bool gridfit_netpbm_detect(gridfit_netpbm *image, gridfit_input *input) {
    gridfit_span rest =
        gridfit_span_of(gridfit_span_trim(input->text.all).begin, input->text.all.end);
    if (gridfit_span_skip(&rest, "```")) {
        gridfit_span_take_line(&rest);
    }
    if (gridfit_span_length(rest) < 2 || rest.begin[0] != 'P' ||
        !gridfit_is_among(rest.begin[1], "123456")) {
        return false;
    }
    static const int channels[] = {0, 1, 3};
    image->input = input;
    image->plain = rest.begin[1] <= '3';
    image->channels = channels[(rest.begin[1] - '1') % 3];
    image->maximum = 1;
    rest.begin += 2;
    const bool apart = gridfit_netpbm_at_break(rest);
    gridfit_netpbm_skip(&rest);
    image->size = rest.begin;
    image->cols = gridfit_netpbm_number(&rest);
    image->rows = gridfit_netpbm_number(&rest);
    image->rest = rest;
    return apart && image->cols > 0 && image->rows > 0 && !gridfit_netpbm_is_art(image);
}

/* The default threshold, out of 256. */
#define GRIDFIT_MID_GREY 128

gridfit_status gridfit_netpbm_draw(gridfit_netpbm *image, const gridfit_bits *bits) {
    const gridfit_read_options *options = &image->input->options;
    const int64_t level = options->threshold ? options->threshold : GRIDFIT_MID_GREY;
    const int32_t darkest_empty = (int32_t)((level * (image->maximum + 1) + 255) / 256);
    for (int32_t row = 0; row < bits->rows; row++) {
        for (int32_t col = 0; col < bits->cols; col++) {
            int32_t value = 0;
            GRIDFIT_TRY(gridfit_netpbm_pixel(image, col, &value));
            if (image->channels == 0 ? value == 1 : value < darkest_empty) {
                gridfit_bits_set(bits, row, col);
            }
        }
    }
    if (image->channels == 0) {
        gridfit_notice(image->input, image->size, "%s pixels are filled",
                       options->invert ? "white" : "black");
    } else {
        gridfit_notice(image->input, image->size, "%s pixels are filled: luma %s %d of %d",
                       options->invert ? "light" : "dark", options->invert ? "above" : "at most",
                       (int)darkest_empty - 1, (int)image->maximum);
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_netpbm_samples(gridfit_netpbm *image, int32_t *samples) {
    if (image->channels == 3) {
        return GRIDFIT_FAIL(&image->input->text, image->input->text.all.begin,
                            "a colour image has no one weight for each pixel: convert it to grey");
    }
    for (int32_t row = 0; row < image->rows; row++) {
        for (int32_t col = 0; col < image->cols; col++) {
            GRIDFIT_TRY(gridfit_netpbm_sample(image, col, samples++));
        }
    }
    return GRIDFIT_OK;
}
