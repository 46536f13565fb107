/* How capture.c writes an input for reread.c: as one line of three fields with tabs between.
 *
 *     set invert=1 split=2          TAB  =FILLED or nothing  TAB  TEXT
 *     reader size=0,0 shape=2,3     TAB                      TAB  TEXT
 *
 * The first field is a _parse call with its options, or a reader with the calls made on it. */
#ifndef COMPAT_INPUTS_H
#define COMPAT_INPUTS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gridfit/gridfit.h>

#define OPTION(name)                                                                               \
    { #name, offsetof(gridfit_read_options, name) }

/* The numeric fields of gridfit_read_options. */
static const struct {
    const char *name;
    size_t offset;
} numeric_options[] = {OPTION(invert),    OPTION(region),   OPTION(threshold), OPTION(coords),
                       OPTION(split),     OPTION(spaces),   OPTION(size_line), OPTION(decimal),
                       OPTION(skip_rows), OPTION(skip_cols)};
enum { NUMERIC_OPTIONS = sizeof numeric_options / sizeof *numeric_options };

static inline uint32_t *numeric_option(gridfit_read_options *options, int index) {
    return (uint32_t *)((char *)options + numeric_options[index].offset);
}

static inline void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "compat: cannot %s\n", what);
        abort();
    }
}

/* In ASCII, with \n and \xHH, so that `printf %b` gives the bytes back. */
static inline void write_escaped(FILE *file, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n') {
            fputs("\\n", file);
        } else if (byte < ' ' || byte > '~' || byte == '\\') {
            fprintf(file, "\\x%02x", byte);
        } else {
            fputc(byte, file);
        }
    }
}

#endif
