/* Files, and the boards and weights in them. Bad input ends the command with a message. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include <sys/stat.h>

#include "flags.h"

extern const flag picture_flags[], shape_flags[], weights_flags[], board_flags[];

/* What those flags ask of the readers. */
gridfit_read_options read_options(void);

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
source source_load(const char *path);

/* Whether a file has been read, so that no output replaces it. */
bool source_was_read(const struct stat *file);

/* The board of --board or --region, or NULL if there is neither. `region` says which. */
gridfit_board *board_load(bool *region);

gridfit_weights *weights_load(const char *path);

/* Fails unless they have the same size. */
void require_same_size(const gridfit_board *board, const gridfit_weights *weights);

#endif
