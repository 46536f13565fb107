/* For tables of parser cases. The test defines read_bytes(text, length, options), which puts what
 * was read into words, or returns describe_error of the failure. */
#ifndef SUPPORT_READING_H
#define SUPPORT_READING_H

#include <stdio.h>

#include "support/test.h"

#define WITH(...) (&GRIDFIT_READ_OPTIONS(__VA_ARGS__))

/* "line:column: message", which lasts until the next call. */
static inline const char *describe_error(const gridfit_error *error) {
    static char text[300];
    snprintf(text, sizeof text, "%u:%u: %s", (unsigned)error->line, (unsigned)error->column,
             error->message);
    return text;
}

static inline void expect_message(const char *message, const char *place, const char *words) {
    if (strncmp(message, place, strlen(place)) != 0 || !strstr(message, words)) {
        fail_msg("expected %s ...%s..., but got %s", place, words, message);
    }
}

#define READS_WITH(options, text, expected)                                                        \
    assert_string_equal(read_bytes(text, sizeof(text) - 1, options), expected)
#define READS(text, expected) READS_WITH(NULL, text, expected)
#define REFUSED_WITH(options, text, place, words)                                                  \
    expect_message(read_bytes(text, sizeof(text) - 1, options), place ": ", words)
#define REFUSED(text, place, words) REFUSED_WITH(NULL, text, place, words)

#endif
