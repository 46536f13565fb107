/* These calls read input files, and the boards and weights in them. Bad input ends the command with
 * a message. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include <sys/stat.h>

#include "flags.h"
#include "input/earlier_files.h"

typedef struct source {
    const char *name; /* for messages */
    char *bytes;      /* to be freed */
    size_t length;
    bool stray;         /* it only lay in a folder, so it need not be text in the --encoding */
    int32_t rows, cols; /* of a PNG image, which `bytes` then holds as Netpbm; else 0 */
    char *png;          /* that image as it was, to be freed; else NULL */
    size_t png_length;
    bool deep;     /* it has 16 bits to a sample */
    bool by_alpha; /* the pixels that are not transparent have become black */
    bool colour;   /* it could be a sprite, and is opaque but not grey */

    gridfit_error notice; /* of the library about it; its line is 0 if there is none */
    uint32_t forms;       /* that the library found in it */
} source;

typedef enum source_use { USE_SHAPES, USE_SPRITES, USE_BOARD } source_use;

/* The reading options, set to keep the notice and forms in the source. */
gridfit_read_options source_options(source *file, const command_options *asked);

/* Frees the bytes. With `tell`, it first prints a notice that is about text. */
void source_close(source *file, bool tell);

/* How files are read, and which have been. */
typedef struct loader {
    const command_options *asked;
    struct stat *files; /* to be freed */
    size_t file_count;
    bool input_taken;     /* standard input */
    earlier_list earlier; /* outputs of pack, which are no inputs if they lie in a folder */

    /* What they held, so that an option that applies to none can be told of. */
    uint32_t shape_forms, board_forms, cover_forms, weight_forms;
    bool png_masks, text_files;
} loader;

/* Reads the bytes of a file as they are, or with "-" those of standard input. */
source source_read(loader *inputs, const char *path);

/* Reads a file of pictures, or with "-" standard input. One that is not `expected` to hold any may
 * be in another encoding. */
source source_load(loader *inputs, const char *path, source_use use, bool expected);

/* Rows that were given in place of a file. If they look like a path, it says that there is none. */
source source_inline(const char *operand, char *text);

/* Whether a file has been read, so that no output replaces it. */
bool source_was_read(const loader *inputs, const struct stat *file);

/* The board of --board or --region, or NULL if there is neither. */
gridfit_board *board_load(loader *inputs);

/* The cells of --cover, which must have the size of `board`; or NULL if there is none. */
gridfit_board *cover_load(loader *inputs, const gridfit_board *board);

/* Weights, as read.h describes them. It is all zero where there are none. */
typedef struct weight_table {
    gridfit_view view;
    int32_t decimals;
    int64_t missing;
    gridfit_weights *parsed; /* holds the elements, or is NULL */
    void *elements;          /* of a PNG image, or NULL */
} weight_table;

weight_table weights_load(loader *inputs, const char *path);
void weights_free(weight_table *table);

/* NULL if there are none. */
static inline const gridfit_view *weights_view(const weight_table *table) {
    return table->view.data ? &table->view : NULL;
}

/* Fails unless they have the same size. */
void require_same_size(const gridfit_board *board, const gridfit_view *weights);

/* Once all is read, tells of each reading option that applied to none of it. */
void loader_warn_of_unused(const loader *inputs);

#endif
