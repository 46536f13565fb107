/* Files, and the boards and weights in them. Bad input ends the command with a message. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include <sys/stat.h>

#include "options.h"

/* How files are read, and which have been. */
typedef struct loader {
    gridfit_read_options reading;
    struct stat *files; /* to be freed */
    size_t file_count;
    bool input_taken; /* standard input */
} loader;

/* The contents of a file, in a form that the library reads. */
typedef struct source {
    const char *name; /* for messages */
    char *bytes;      /* to be freed */
    size_t length;
    int32_t rows, cols; /* of a PNG image, which `bytes` then holds as Netpbm; else 0 */
    char *png;          /* that image as it was, to be freed; else NULL */
    size_t png_length;
    bool deep;     /* it has 16 bits to a sample */
    bool by_alpha; /* it has transparent pixels, and the others have become black */
} source;

/* Reads a file of pictures, or with "-" standard input. */
source source_load(loader *inputs, const char *path);

/* Whether a file has been read, so that no output replaces it. */
bool source_was_read(const loader *inputs, const struct stat *file);

/* The board of --board or --region, or NULL if there is neither. */
gridfit_board *board_load(loader *inputs, const command_options *asked);

gridfit_weights *weights_load(loader *inputs, const char *path);

/* Fails unless they have the same size. */
void require_same_size(const gridfit_board *board, const gridfit_weights *weights);

#endif
