/* The contents of an input file, in a form that the library reads. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "options.h"

typedef struct source {
    const char *name; /* for messages */
    char *bytes;      /* to be freed */
    size_t length;
    bool stray;         /* it only lay in a folder, so it need not be text in the --encoding */
    int32_t rows, cols; /* of a PNG image, which `bytes` then holds as Netpbm; else 0 */
    char *png;          /* that image as it was, to be freed; else NULL */
    size_t png_length;
    bool deep;        /* it has 16 bits to a sample */
    bool by_alpha;    /* the pixels that are not transparent have become black */
    bool stray_alpha; /* that is nearly all, though it has dark and light parts */

    gridfit_error *notices; /* of the library about it, until they are printed */
    size_t notice_count;
    uint32_t forms; /* that the library found in it */
} source;

/* Turns a PNG image into a PGM one, so that every option of the library's readers applies to it,
 * and text in the --encoding into UTF-8. */
void source_convert(source *file, const command_options *asked, bool weights);

/* The reading options, set to keep the notices and forms in the source. */
gridfit_read_options source_options(source *file, const command_options *asked);

/* Frees the bytes and the notices. With `tell`, it first prints those that are about text. */
void source_close(source *file, bool tell);

#endif
