/* libpng decodes and encodes the pixels. The other chunks are looked up in the bytes of the file,
 * since libpng drops some that browsers apply. */
#include "input/png_image.h"

#include <png.h>
#include <zlib.h>

/* No deflate stream expands by more than this. */
#define MOST_EXPANSION 1032

#define SIGNATURE_BYTES 8
#define CHUNK_FRAME_BYTES 12 /* its length, type and checksum */

/* Exif data is a TIFF file: a byte order, at 4 the offset of a directory, and there a count of
 * entries. Each has a tag, and at 8 its value. */
#define EXIF_ENTRY_BYTES 12
#define EXIF_ORIENTATION 0x112

typedef struct png_input {
    const char *name;
    const char *bytes;
    size_t left;
    char alpha_warning[64]; /* what libpng said of the transparency chunk, if anything */
} png_input;

bool image_is_png(const char *bytes, size_t length) {
    return length >= SIGNATURE_BYTES &&
           png_sig_cmp((png_const_bytep)bytes, 0, SIGNATURE_BYTES) == 0;
}

uint32_t image_number(const uint8_t *bytes, size_t count) {
    uint32_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

/* libpng would do for this only on a sound file, and it drops profiles that browsers apply. */
image_chunk image_find_chunk(const char *bytes, size_t length, const char *type) {
    for (size_t at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= length;) {
        const uint8_t *start = (const uint8_t *)bytes + at;
        const image_chunk chunk = {start + 8, image_number(start, 4)};
        if (chunk.length > length - at - CHUNK_FRAME_BYTES || memcmp(start + 4, "IDAT", 4) == 0) {
            break;
        }
        if (memcmp(start + 4, type, 4) == 0) {
            return chunk;
        }
        at += CHUNK_FRAME_BYTES + chunk.length;
    }
    return (image_chunk){NULL, 0};
}

/* 0 if it lies past the end. */
static uint32_t exif_number(image_chunk exif, uint64_t at, size_t count) {
    uint8_t bytes[4] = {0};
    for (size_t i = 0; at + count <= exif.length && i < count; i++) {
        bytes[*exif.bytes == 'I' ? count - 1 - i : i] = exif.bytes[at + i];
    }
    return image_number(bytes, count);
}

bool image_is_turned(const char *bytes, size_t length) {
    const image_chunk exif = image_find_chunk(bytes, length, "eXIf");
    const uint64_t directory = exif_number(exif, 4, 4);
    for (uint64_t i = 0; i < exif_number(exif, directory, 2); i++) {
        const uint64_t entry = directory + 2 + i * EXIF_ENTRY_BYTES;
        if (exif_number(exif, entry, 2) == EXIF_ORIENTATION) {
            const uint32_t orientation = exif_number(exif, entry + 8, 2);
            return orientation >= 2 && orientation <= GRIDFIT_ORIENTATIONS;
        }
    }
    return false;
}

/* libpng reads only the still image of an APNG file, which is all of it only if that is its one
 * frame. */
static bool is_animated(const char *bytes, size_t length) {
    const image_chunk control = image_find_chunk(bytes, length, "acTL");
    return control.length >= 4 &&
           (image_number(control.bytes, 4) > 1 || !image_find_chunk(bytes, length, "fcTL").bytes);
}

static void refuse_image(png_structp png, png_const_charp message) {
    fail("%s: unreadable PNG image: %s", ((const png_input *)png_get_error_ptr(png))->name,
         message);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void note_warning(png_structp png, png_const_charp message) {
    png_input *input = png_get_error_ptr(png);
    if (strncmp(message, "tRNS", 4) == 0) {
        snprintf(input->alpha_warning, sizeof input->alpha_warning, "%s", message);
    }
}

static void take_bytes(png_structp png, png_bytep to, size_t length) {
    png_input *input = png_get_io_ptr(png);
    if (length > input->left) {
        png_error(png, "the file is cut short");
    }
    memcpy(to, input->bytes, length);
    input->bytes += length;
    input->left -= length;
}

/* Refuses a header that claims too much, before memory is taken for it. */
static void check_header(png_structp png, png_infop info, const char *name, size_t length) {
    const uint64_t rows = png_get_image_height(png, info);
    const uint64_t cols = png_get_image_width(png, info);
    if (rows > GRIDFIT_MAX_SIDE || cols > GRIDFIT_MAX_SIDE || rows * cols > GRIDFIT_MAX_CELLS) {
        fail("%s: %" PRIu64 "x%" PRIu64 " is past the limit of %d a side and %d cells", name, rows,
             cols, GRIDFIT_MAX_SIDE, GRIDFIT_MAX_CELLS);
    }
    if (rows * png_get_rowbytes(png, info) / MOST_EXPANSION > length) {
        png_error(png, "the file is too short for the size in its header");
    }
}

image image_read(const char *name, const char *bytes, size_t length, bool rgba, size_t lead) {
    png_input input = {name, bytes, length, ""};
    png_structp png =
        checked(png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, refuse_image, note_warning));
    png_infop info = checked(png_create_info_struct(png));
    png_set_read_fn(png, &input, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels */
#ifdef PNG_IGNORE_ADLER32 /* the checksums of the chunks already cover every byte of the file */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
    check_header(png, info, name, length);
    if (is_animated(bytes, length)) {
        fail("%s: this PNG image is animated; save each of its frames as a file", name);
    }
    /* libpng goes on without a damaged tRNS chunk, and the image would then be another shape. */
    if (*input.alpha_warning && !png_get_valid(png, info, PNG_INFO_tRNS) &&
        !(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA)) {
        png_error(png, input.alpha_warning);
    }
    const int depth =
        png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE ? 8 : png_get_bit_depth(png, info);
    image picture = {.rows = (int32_t)png_get_image_height(png, info),
                     .cols = (int32_t)png_get_image_width(png, info),
                     .sample_bytes = depth == 16 ? 2 : 1,
                     .maximum = (1U << depth) - 1,
                     .grey = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)};
    png_set_expand(png);
    if (rgba) {
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture.channels = png_get_channels(png, info);
    const size_t stride = png_get_rowbytes(png, info);
    picture.pixels =
        (uint8_t *)allocate((size_t)picture.rows + (lead + stride - 1) / stride, stride) + lead;
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t row = 0; row < picture.rows; row++) {
            png_read_row(png, picture.pixels + row * stride, NULL);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    return picture;
}

/* A signature is the first text chunk, after this keyword and its zero. */
static const char keyword[] = "Software";

bool image_is_signed(const char *bytes, size_t length, const char *signature) {
    const image_chunk text = image_find_chunk(bytes, length, "tEXt");
    return text.bytes && text.length == sizeof keyword + strlen(signature) &&
           memcmp(text.bytes, keyword, sizeof keyword) == 0 &&
           memcmp(text.bytes + sizeof keyword, signature, strlen(signature)) == 0;
}

static void abandon_image(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

void image_write(FILE *stream, const image *picture, const image_palette *palette,
                 const char *signature) {
    png_structp png = checked(
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, abandon_image, ignore_warning));
    png_infop info = checked(png_create_info_struct(png));
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        if (!ferror(stream)) {
            check(GRIDFIT_ERROR_MEMORY);
        }
        return;
    }
    png_init_io(png, stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)picture->cols, (png_uint_32)picture->rows,
                 8 * picture->sample_bytes, palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        /* A drawing is made of runs, and its rows repeat. Differences from the row above and
         * run-length coding find both, in a fraction of the time that deflate's search takes. */
        png_set_PLTE(png, info, (png_const_colorp)palette->rgb, palette->count);
        png_set_filter(png, 0, PNG_FILTER_UP);
        png_set_compression_strategy(png, Z_RLE);
        png_set_check_for_invalid_index(png, 0);
    }
    png_write_info(png, info);
    if (signature) {
        png_write_chunk_start(png, (png_const_bytep) "tEXt",
                              (png_uint_32)(sizeof keyword + strlen(signature)));
        png_write_chunk_data(png, (png_const_bytep)keyword, sizeof keyword);
        png_write_chunk_data(png, (png_const_bytep)signature, strlen(signature));
        png_write_chunk_end(png);
    }
    for (int32_t row = 0; row < picture->rows; row++) {
        png_write_row(png, picture->pixels + (size_t)row * picture->cols * picture->channels *
                                                 picture->sample_bytes);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}
