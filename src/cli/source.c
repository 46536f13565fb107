#include "source.h"

#include <errno.h>
#include <iconv.h>

#include "image.h"

/* Transparency in no more than one pixel of so many may be a slip of the editor. */
#define STRAY_ALPHA_PIXELS 8

/* No byte of a common encoding takes more in UTF-8. */
#define MOST_UTF8_BYTES 4

static bool has_transparency(const image *picture) {
    const uint32_t opaque = picture->sample_bytes == 1 ? 0xFF : 0xFFFF;
    for (size_t i = 0; i < (size_t)picture->rows * picture->cols; i++) {
        if (image_sample(picture, i, 3) != opaque) {
            return true;
        }
    }
    return false;
}

/* A pixel's weight, or else the grey level from which the library tells whether it is filled. */
static uint32_t grey_level(const source *file, const image *picture, size_t pixel,
                           uint32_t threshold, bool weight) {
    const uint32_t white = picture->sample_bytes == 1 ? 0xFF : 0xFFFF;
    if (file->by_alpha) {
        const uint32_t least = threshold * (white + 1) / 256;
        const uint32_t alpha = image_sample(picture, pixel, 3);
        return alpha > 0 && alpha >= least ? 0 : picture->maximum;
    }
    const uint32_t red = image_sample(picture, pixel, 0);
    const uint32_t green = image_sample(picture, pixel, 1);
    const uint32_t blue = image_sample(picture, pixel, 2);
    if (weight && (red != green || red != blue)) {
        fail("%s: a colour image has no one weight for each pixel: convert it to grey", file->name);
    }
    if (!weight && image_sample(picture, pixel, 3) == 0) { /* whatever colour it hides */
        return picture->maximum;
    }
    /* Luma by the weights of Rec. 601, as the library takes it from a PPM image. */
    return (299 * red + 587 * green + 114 * blue + 500) / 1000 / (white / picture->maximum);
}

static bool has_stray_alpha(const image *picture) {
    const size_t pixels = (size_t)picture->rows * picture->cols;
    const source opaque = {0};
    size_t clear = 0;
    size_t dark = 0;
    for (size_t i = 0; i < pixels; i++) {
        clear += image_sample(picture, i, 3) == 0;
        dark += grey_level(&opaque, picture, i, 0, false) <= picture->maximum / 2;
    }
    return clear <= pixels / STRAY_ALPHA_PIXELS && dark > 0 && dark + clear < pixels;
}

static void convert_png(source *file, const command_options *asked, bool weights) {
    image picture = image_read(file->name, file->bytes, file->length);
    const size_t pixels = (size_t)picture.rows * picture.cols;
    const size_t header_room = 40;
    file->rows = picture.rows;
    file->cols = picture.cols;
    file->by_alpha =
        !weights && (asked->mask ? asked->mask == MASK_ALPHA : has_transparency(&picture));
    picture.maximum = weights || picture.sample_bytes == 2 ? picture.maximum : 0xFF;
    file->stray_alpha = file->by_alpha && !asked->mask && has_stray_alpha(&picture);
    file->png = file->bytes;
    file->png_length = file->length;
    file->deep = picture.sample_bytes == 2;
    file->bytes = allocate(pixels * picture.sample_bytes + header_room, 1);
    file->length = (size_t)snprintf(file->bytes, header_room, "P5 %d %d %u\n", (int)file->cols,
                                    (int)file->rows, (unsigned)picture.maximum);
    for (size_t i = 0; i < pixels; i++) {
        const uint32_t level = grey_level(file, &picture, i, asked->reading.threshold, weights);
        if (picture.sample_bytes == 2) {
            file->bytes[file->length++] = (char)(level >> 8);
        }
        file->bytes[file->length++] = (char)level;
    }
    free(picture.pixels);
}

_Noreturn static void fail_to_convert(const source *file, const char *encoding, const char *text,
                                      const char *end) {
    size_t line = 1;
    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
    }
    fail("%s:%zu: this is not %s: %s", file->name, line, encoding, strerror(errno));
}

static void convert_text(source *file, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        fail("--encoding takes a name that `iconv -l` lists, not `%s`", encoding);
    }
    char *from = file->bytes;
    size_t left = file->length;
    char *text = allocate(left + 1, MOST_UTF8_BYTES);
    char *to = text;
    size_t room = left * MOST_UTF8_BYTES;
    /* Some encodings hold a letter back, in case an accent follows. */
    if (iconv(converter, &from, &left, &to, &room) != (size_t)-1 &&
        iconv(converter, NULL, NULL, &to, &room) != (size_t)-1) {
        free(file->bytes);
        file->bytes = text;
        file->length = (size_t)(to - text);
    } else if (file->stray) {
        free(text);
    } else {
        fail_to_convert(file, encoding, text, to);
    }
    iconv_close(converter);
}

static bool is_raw_netpbm(const source *file) {
    return file->length > 2 && file->bytes[0] == 'P' && file->bytes[1] >= '4' &&
           file->bytes[1] <= '6' && (unsigned char)file->bytes[2] <= ' ';
}

void source_convert(source *file, const command_options *asked, bool weights) {
    if (image_is_png(file->bytes, file->length)) {
        convert_png(file, asked, weights);
    } else if (asked->encoding && !is_raw_netpbm(file)) {
        convert_text(file, asked->encoding);
    }
}

static void keep_notice(void *user, const gridfit_error *notice) {
    source *file = user;
    file->notices = grow(file->notices, file->notice_count, sizeof *file->notices);
    file->notices[file->notice_count++] = *notice;
}

gridfit_read_options source_options(source *file, const command_options *asked) {
    gridfit_read_options options = asked->reading;
    options.notice = keep_notice;
    options.user = file;
    options.forms = &file->forms;
    return options;
}

void source_close(source *file, bool tell) {
    for (size_t i = 0; tell && file->forms != GRIDFIT_FORM_IMAGE && i < file->notice_count; i++) {
        warn_at(file->name, &file->notices[i], "note: ");
    }
    free(file->notices);
    free(file->bytes);
}
