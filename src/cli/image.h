/* PNG files. */
#ifndef CLI_IMAGE_H
#define CLI_IMAGE_H

#include "cli.h"

/* Pixels row after row, each red, green, blue and alpha as the file has them, with no gamma. */
typedef struct image {
    int32_t rows, cols;
    int sample_bytes; /* 1, or 2 with the high byte first */
    uint32_t maximum; /* of the file's own samples, which are scaled up to fill their bytes */
    uint8_t *pixels;  /* to be freed */
} image;

bool image_is_png(const char *bytes, size_t length);

/* Fails, naming the file, if it is damaged or too large. */
image image_read(const char *name, const char *bytes, size_t length);

static inline uint32_t image_sample(const image *picture, size_t pixel, int channel) {
    const uint8_t *at = picture->pixels + (pixel * 4 + channel) * picture->sample_bytes;
    return picture->sample_bytes == 1 ? at[0] : (uint32_t)at[0] << 8 | at[1];
}

/* Writes pixels that are RGB (3 channels) or RGBA (4). False if that fails. */
bool image_write(FILE *stream, const image *picture, int channels);

#endif
