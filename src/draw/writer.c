#include "draw/writer.h"

#include <stdarg.h>
#include <stdio.h>

void gridfit_writer_flush(gridfit_writer *out) {
    out->stopped = out->stopped || !out->sink(out->user, out->buffer, out->buffered);
    out->buffered = 0;
}

void gridfit_writer_put(gridfit_writer *out, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (out->buffered == GRIDFIT_WRITER_BYTES) {
            gridfit_writer_flush(out);
        }
        out->buffer[out->buffered++] = bytes[i];
    }
}

void gridfit_writer_print(gridfit_writer *out, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misreported after the first file */
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    GRIDFIT_ASSERT(length >= 0 && (size_t)length < sizeof text);
    (void)length;
    gridfit_writer_put(out, text, strlen(text));
}
