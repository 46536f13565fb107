/* Reads Netpbm images as the format's own manual pages define them. A pixel is filled if it is
 * darker than a threshold. Where none was given, the image's levels are counted as it is read, and
 * it is refused if the default would miss what it shows. */
#include "read/netpbm.h"

#include <stdio.h>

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

static bool gridfit_netpbm_has_magic(gridfit_span text) {
    return gridfit_span_length(text) >= 2 && text.begin[0] == 'P' &&
           gridfit_is_among(text.begin[1], "123456");
}

/* The next number, or -1. */
static int64_t gridfit_netpbm_number(gridfit_span *rest) {
    gridfit_netpbm_skip(rest);
    const int64_t value = gridfit_span_take_count(rest);
    return gridfit_netpbm_at_break(*rest) ? value : -1;
}

gridfit_status gridfit_netpbm_open(gridfit_netpbm *image) {
    gridfit_span *rest = &image->rest;
    image->input->forms |= GRIDFIT_FORM_IMAGE;
    GRIDFIT_TRY(gridfit_require_size(image->input, image->size.begin, image->rows, image->cols));
    if (image->channels > 0) {
        gridfit_netpbm_skip(rest);
        const gridfit_span at = gridfit_span_at(rest->begin);
        image->maximum = gridfit_netpbm_number(rest);
        if (image->maximum < 1 || image->maximum > 65535) {
            return GRIDFIT_REFUSE(image->input, at, "expected the maximum value, from 1 to 65535");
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
        return GRIDFIT_REFUSE(image->input, image->size,
                              "the file is cut short: an image %" PRId64 " wide and %" PRId64
                              " high needs at least %" PRId64 " bytes, but %" PRId64 " follow",
                              image->cols, image->rows, needed, (int64_t)(rest->end - rest->begin));
    }
    return GRIDFIT_OK;
}

static gridfit_status gridfit_netpbm_refuse(const gridfit_netpbm *image, const char *at) {
    const gridfit_span place = gridfit_span_at(at);
    if (at == image->rest.end) {
        return GRIDFIT_REFUSE(image->input, place, "the file is cut short of its last pixels");
    }
    return GRIDFIT_REFUSE(image->input, place, "expected a pixel from 0 to %d",
                          (int)image->maximum);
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

/* The luma of a colour, by the weights of Rec. 601. */
static inline int32_t gridfit_luma(int32_t red, int32_t green, int32_t blue) {
    return (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

/* The next pixel's sample, or its luma. */
static inline gridfit_status gridfit_netpbm_pixel(gridfit_netpbm *image, int32_t col,
                                                  int32_t *value) {
    GRIDFIT_TRY(gridfit_netpbm_sample(image, col, value));
    if (image->channels == 3) {
        int32_t green = 0;
        int32_t blue = 0;
        GRIDFIT_TRY(gridfit_netpbm_sample(image, col, &green));
        GRIDFIT_TRY(gridfit_netpbm_sample(image, col, &blue));
        *value = gridfit_luma(*value, green, blue);
    }
    return GRIDFIT_OK;
}

/* Reads the `count` pixels from column `left` on. Raw bits and raw bytes whose maximum is 255
 * cannot be out of range, so they need no check. */
static gridfit_status gridfit_netpbm_pixels(gridfit_netpbm *image, int32_t left, int32_t count,
                                            int32_t *values) {
    const unsigned char *raw = (const unsigned char *)image->rest.begin;
    if (image->plain || (image->channels > 0 && image->maximum != UINT8_MAX)) {
        for (int32_t i = 0; i < count; i++) {
            GRIDFIT_TRY(gridfit_netpbm_pixel(image, left + i, &values[i]));
        }
        return GRIDFIT_OK;
    }
    GRIDFIT_ASSERT(left % 8 == 0);
    for (int32_t i = 0; image->channels == 0 && i < count; i++) {
        values[i] = raw[i >> 3] >> (7 - (i & 7)) & 1;
    }
    for (int32_t i = 0; image->channels == 1 && i < count; i++) {
        values[i] = raw[i];
    }
    for (ptrdiff_t i = 0; image->channels == 3 && i < count; i++) {
        values[i] = gridfit_luma(raw[3 * i], raw[3 * i + 1], raw[3 * i + 2]);
    }
    image->rest.begin += image->channels == 0 ? (count + 7) / 8 : count * image->channels;
    return GRIDFIT_OK;
}

/* The format lets anything follow a plain image. More samples there mean that its header is wrong.
 * A raw file may hold several images, of which all but one would be lost. */
static gridfit_status gridfit_netpbm_close(gridfit_netpbm *image) {
    gridfit_netpbm_skip(&image->rest);
    if (image->plain && !gridfit_span_empty(image->rest) && gridfit_is_digit(*image->rest.begin)) {
        return GRIDFIT_REFUSE(
            image->input, gridfit_span_at(image->rest.begin),
            "there are more pixels than the header gives: correct its width and height");
    }
    if (!image->plain && gridfit_netpbm_has_magic(image->rest)) {
        return GRIDFIT_REFUSE(image->input, gridfit_span_at(image->rest.begin),
                              "a second image starts here: save each in a file of its own");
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
    if (!gridfit_span_made_of(gridfit_span_of(image->size.begin, image->rest.end), "01 \t\r\n")) {
        return false;
    }
    const gridfit_span size = gridfit_span_of(image->size.begin, image->rest.begin);
    const bool cells = image->rows == 1 && image->cols == 1;
    const bool two_rows = gridfit_span_has_any(size, "\r\n");
    return (cells || two_rows) && !gridfit_netpbm_is_whole(*image);
}

bool gridfit_netpbm_detect(gridfit_netpbm *image, gridfit_input *input) {
    gridfit_span rest =
        gridfit_span_of(gridfit_span_trim(input->text.all).begin, input->text.all.end);
    if (gridfit_span_skip(&rest, "```")) {
        gridfit_span_take_line(&rest);
    }
    if (!gridfit_netpbm_has_magic(rest)) {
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
    image->size = gridfit_span_at(rest.begin);
    image->cols = gridfit_netpbm_number(&rest);
    image->rows = gridfit_netpbm_number(&rest);
    image->rest = rest;
    return apart && image->cols > 0 && image->rows > 0 && !gridfit_netpbm_is_art(image);
}

/* The default threshold, out of 256. */
#define GRIDFIT_MID_GREY 128

/* The levels of an image. */
typedef struct gridfit_levels {
    int64_t counts[UINT8_MAX + 1]; /* by their top 8 bits */
    int32_t least, most;
    int64_t dark;    /* pixels that are filled */
    bool light_edge; /* one that is not lies on the edge */
} gridfit_levels;

/* Reads and counts the pixels of one strip, and gives a bit for each that is filled. Most of a map
 * is plain, so raw pixels that are all equal are read as one. */
static gridfit_status gridfit_levels_read(gridfit_levels *seen, gridfit_netpbm *image, int32_t left,
                                          int32_t darkest_empty, uint64_t *filled) {
    const int32_t count = gridfit_min((int32_t)image->cols - left, GRIDFIT_STRIP);
    const int shift = image->maximum > UINT8_MAX ? 8 : 0;
    const size_t size =
        image->plain ? 0 : (size_t)image->channels << shift / 8; /* of a raw pixel */
    const char *raw = image->rest.begin;
    const bool equal = size > 0 && memcmp(raw, raw + size, (size_t)(count - 1) * size) == 0;
    const int32_t each = equal ? count : 1; /* pixels that a value stands for */
    int32_t values[GRIDFIT_STRIP];
    GRIDFIT_TRY(gridfit_netpbm_pixels(image, left, equal ? 1 : count, values));
    image->rest.begin += (size_t)(each - 1) * size;
    uint64_t word = 0;
    for (int32_t i = 0; image->channels == 0 && i < count; i++) {
        word |= (uint64_t)values[i] << i;
    }
    for (int32_t i = 0; image->channels > 0 && i < count; i += each) {
        seen->counts[values[i] >> shift] += each;
        seen->least = gridfit_min(seen->least, values[i]);
        seen->most = gridfit_max(seen->most, values[i]);
        word |= (uint64_t)(values[i] < darkest_empty) << i;
    }
    *filled = equal && word ? gridfit_bits_below(count) : word;
    return GRIDFIT_OK;
}

/* An image with no more pixels than this shows no shape against a background. */
#define GRIDFIT_FEW_PIXELS 8

/* A level between black and white that covers one pixel in so many is an area of its own. */
#define GRIDFIT_GREY_SHARE 10

/* A light shape has at least so many pixels for each dark one on its smoothed edge. */
#define GRIDFIT_EDGE_SHARE 2

/* Fails where the default rule would miss what the image shows. */
static gridfit_status gridfit_levels_check(const gridfit_netpbm *image,
                                           const gridfit_levels *seen) {
    const gridfit_input *input = image->input;
    const bool board = input->wants_board;
    const int64_t pixels = image->rows * image->cols;
    const int64_t scale = image->maximum + 1;
    int64_t ground = 0; /* the pixels of the commonest level */
    int levels = 0;
    for (size_t i = 0; i < GRIDFIT_COUNT(seen->counts); i++) {
        ground = gridfit_max64(ground, seen->counts[i]);
        levels += seen->counts[i] > 0;
    }
    /* A shape is drawn on a plain ground of black or white, where a photograph or a tile is not. */
    const bool drawn = pixels > GRIDFIT_FEW_PIXELS && ground * 2 >= pixels &&
                       (seen->least == 0 || seen->most == image->maximum);
    if (seen->least < seen->most && (seen->dark == 0 || seen->dark == pixels) && (board || drawn)) {
        const int between = (int)(((int64_t)seen->least + seen->most + 1) * 128 / scale);
        return GRIDFIT_REFUSE(input, image->size,
                              "every pixel is %s, from %d to %d: --threshold %d fills the darker "
                              "ones, and %s for the lighter",
                              seen->dark ? "dark" : "light", (int)seen->least, (int)seen->most,
                              gridfit_max(between, 1),
                              board ? "swap --board and --region" : "add --invert");
    }
    const int shift = image->maximum > UINT8_MAX ? 8 : 0;
    for (int32_t level = (seen->least >> shift) + 1; board && level < seen->most >> shift;
         level++) {
        const int64_t grey = ((int64_t)level << shift) * 256 / scale;
        /* The only level between two others is no smoothed edge, however little it covers. */
        const bool area = seen->counts[level] * GRIDFIT_GREY_SHARE >= pixels ||
                          (levels == 3 && seen->counts[level] > 0);
        if (area && grey > 256 / 8 && grey < 256 - 256 / 8) {
            return GRIDFIT_REFUSE(
                input, image->size,
                "grey areas could be free or blocked, as a map's unknown space is: "
                "--threshold %d fills them, and --threshold %d does not",
                (int)grey + 1, (int)grey);
        }
    }
    /* A piece may be a frame around a small hole, or be drawn in several dark levels. An image
     * whose maximum is 1 is a bitmap, of which black is filled as in PBM. */
    const int64_t light = pixels - seen->dark;
    const bool piece = !board && drawn && image->maximum > 1 && light > GRIDFIT_FEW_PIXELS &&
                       (seen->dark - ground) * GRIDFIT_EDGE_SHARE < light;
    if ((piece || (board && input->options.region && light > 0)) && !input->options.invert &&
        !seen->light_edge && seen->dark > light) {
        return GRIDFIT_REFUSE(input, image->size,
                              "this is a light shape on a dark ground: %s to use the light pixels, "
                              "or keep the dark with --threshold 128",
                              board ? "give it as --board" : "add --invert");
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_netpbm_draw(gridfit_netpbm *image, const gridfit_bits *bits) {
    const gridfit_read_options *options = &image->input->options;
    const int64_t level = options->threshold ? options->threshold : GRIDFIT_MID_GREY;
    const int32_t darkest_empty = (int32_t)((level * (image->maximum + 1) + 255) / 256);
    gridfit_levels seen = {{0}, INT32_MAX, 0, 0, false};
    for (int32_t row = 0; row < bits->rows; row++) {
        for (int32_t left = 0; left < bits->cols; left += GRIDFIT_STRIP) {
            uint64_t *word = &gridfit_bits_strip(bits, left / GRIDFIT_STRIP)[row];
            GRIDFIT_TRY(gridfit_levels_read(&seen, image, left, darkest_empty, word));
        }
        const bool rim = row == 0 || row == bits->rows - 1;
        seen.light_edge |= !gridfit_bits_get(bits, row, 0) ||
                           !gridfit_bits_get(bits, row, bits->cols - 1) ||
                           (rim && gridfit_bits_count_row(bits, row) < bits->cols);
    }
    GRIDFIT_TRY(gridfit_netpbm_close(image));
    char rule[sizeof "light pixels are filled: luma at most 65535 of 65535"];
    if (image->channels == 0) {
        snprintf(rule, sizeof rule, "%s pixels are filled", options->invert ? "white" : "black");
    } else {
        seen.dark = gridfit_bits_count(bits);
        if (!options->threshold) {
            GRIDFIT_TRY(gridfit_levels_check(image, &seen));
        }
        snprintf(rule, sizeof rule, "%s pixels are filled: luma %s %u of %u",
                 options->invert ? "light" : "dark", options->invert ? "above" : "at most",
                 (uint16_t)(darkest_empty - 1), (uint16_t)image->maximum);
    }
    gridfit_notice(image->input, image->size.begin, rule);
    return GRIDFIT_OK;
}

gridfit_status gridfit_netpbm_samples(gridfit_netpbm *image, int32_t *samples) {
    if (image->channels == 3) {
        return GRIDFIT_REFUSE(
            image->input, gridfit_span_at(image->input->text.all.begin),
            "a colour image has no one weight for each pixel: convert it to grey");
    }
    for (int32_t row = 0; row < image->rows; row++, samples += image->cols) {
        GRIDFIT_TRY(gridfit_netpbm_pixels(image, 0, (int32_t)image->cols, samples));
    }
    return gridfit_netpbm_close(image);
}
