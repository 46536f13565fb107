/* Output for the caller's sink, gathered so that it is not called for every cell. */
#ifndef GRIDFIT_DRAW_WRITER_H
#define GRIDFIT_DRAW_WRITER_H

#include "core/base/memory.h"
#include "gridfit/write.h"

#define GRIDFIT_WRITER_BYTES 16384

typedef struct gridfit_writer {
    gridfit_sink sink;
    void *user;
    char *buffer; /* of GRIDFIT_WRITER_BYTES */
    size_t buffered;
    bool stopped; /* the sink has said so, and all further output is dropped */
} gridfit_writer;

void gridfit_writer_put(gridfit_writer *out, const char *bytes, size_t length);
void gridfit_writer_flush(gridfit_writer *out);

/* One print is at most 255 bytes. */
GRIDFIT_PRINTF(2, 3) void gridfit_writer_print(gridfit_writer *out, const char *format, ...);

#endif
