/* These calls read and write PNG files. */
#ifndef CLI_PNG_IMAGE_H
#define CLI_PNG_IMAGE_H

#include "common.h"

/* An image holds its pixels row after row, with the samples that the file has and no gamma. */
typedef struct image {
    int32_t rows, cols;
    int channels;     /* grey; grey and alpha; red, green and blue; or those and alpha */
    int sample_bytes; /* 1, or 2 with the high byte first */
    uint32_t maximum; /* of the file's own samples, which are scaled up to fill their bytes */
    uint8_t *pixels;  /* to be freed */
    bool grey;        /* the file has one sample for all three colours */
} image;

/* The data of a chunk, within the bytes of its file. */
typedef struct image_chunk {
    const uint8_t *bytes; /* NULL if there is no such chunk */
    size_t length;
} image_chunk;

bool image_is_png(const char *bytes, size_t length);

/* A number of up to 4 bytes, with the high byte first. */
uint32_t image_number(const uint8_t *bytes, size_t count);

/* The first chunk of a type that comes before the pixels. The file may be damaged. */
image_chunk image_find_chunk(const char *bytes, size_t length, const char *type);

/* Whether the Exif data of a file gives an orientation other than upright. */
bool image_is_turned(const char *bytes, size_t length);

/* Gives the file's own channels, or with `rgba` all four. It fails, naming the file, if that is
 * damaged, animated or too large. The block to be freed starts `lead` bytes before the pixels. */
image image_read(const char *name, const char *bytes, size_t length, bool rgba, size_t lead);

static inline size_t image_pixels(const image *picture) {
    return (size_t)picture->rows * (size_t)picture->cols;
}

/* Any image can be asked for the channels red, green, blue and this. */
enum { ALPHA = 3 };

/* The sample that fills its bytes. */
static inline uint32_t image_white(const image *picture) {
    return picture->sample_bytes == 1 ? 0xFF : 0xFFFF;
}

static inline bool image_has_alpha(const image *picture) {
    return picture->channels % 2 == 0;
}

static inline uint32_t image_sample(const image *picture, size_t pixel, int channel) {
    if (channel == ALPHA && !image_has_alpha(picture)) {
        return image_white(picture);
    }
    const int stored = picture->channels < 3 ? channel == ALPHA : channel;
    const uint8_t *at =
        picture->pixels + (pixel * picture->channels + stored) * picture->sample_bytes;
    return picture->sample_bytes == 1 ? at[0] : (uint32_t)at[0] << 8 | at[1];
}

/* The colours of an image whose one channel holds their indexes. */
typedef struct image_palette {
    uint8_t rgb[256][3];
    int count;
} image_palette;

/* Writes an image with a palette, or one of four channels if that is NULL. `signature` may be NULL
 * too. A failure to write is left in the stream. */
void image_write(FILE *stream, const image *picture, const image_palette *palette,
                 const char *signature);

/* Whether a file was written with that signature. */
bool image_is_signed(const char *bytes, size_t length, const char *signature);

#endif
