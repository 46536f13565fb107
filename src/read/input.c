#include "read/input.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* Finding the line of a notice takes a pass over the text, and nobody reads more of them. */
#define GRIDFIT_MOST_NOTICES 20

gridfit_status gridfit_input_open(gridfit_input *input, const char *bytes, size_t length,
                                  const gridfit_read_options *options, gridfit_wanted wanted,
                                  const void *result) {
    GRIDFIT_ZERO(*input);
    const gridfit_status checked = gridfit_read_options_check(options, &input->options);
    input->wanted = wanted;
    input->options.split = wanted == GRIDFIT_WANT_SET ? input->options.split : 0;
    input->options.coords = wanted <= GRIDFIT_WANT_SHAPE ? input->options.coords : 0;
    GRIDFIT_TRY(gridfit_text_borrow(&input->text, bytes, length, input->options.allocator,
                                    &input->failure));
    GRIDFIT_TRY(checked);
    return result ? gridfit_text_decode(&input->text) : GRIDFIT_ERROR_ARGUMENT;
}

static void gridfit_input_tell(const gridfit_input *input, const char *at, const char *message) {
    gridfit_error notice;
    gridfit_text aside = input->text;
    aside.error = &notice;
    gridfit_text_report(&aside, at, "%s", message);
    input->options.notice(input->options.user, &notice);
}

void gridfit_notice(gridfit_input *input, const char *at, const char *format, ...) {
    if (!input->options.notice) {
        return;
    }
    if (input->notices++ >= GRIDFIT_MOST_NOTICES) {
        input->unsaid = input->unsaid ? input->unsaid : at;
        return;
    }
    char message[sizeof input->failure.message];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misreported after the first file */
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gridfit_input_tell(input, at, message);
}

gridfit_status gridfit_input_close(gridfit_input *input, gridfit_status status,
                                   gridfit_error *error) {
    if (input->unsaid) {
        char message[sizeof input->failure.message];
        snprintf(message, sizeof message, "notices from here on are left out: %" PRId64 " more",
                 input->notices - GRIDFIT_MOST_NOTICES);
        gridfit_input_tell(input, input->unsaid, message);
    }
    if (input->forms && input->options.forms) {
        *input->options.forms |= input->forms;
    }
    if (error && status != GRIDFIT_OK) {
        if (input->failure.line == 0) {
            gridfit_text_report(&input->text, input->text.all.begin, "%s",
                                gridfit_status_text(status));
        }
        *error = input->failure;
    }
    gridfit_text_close(&input->text);
    return status;
}

/* The first byte that is no part of a UTF-8 character, or NULL. */
static const char *gridfit_first_not_utf8(gridfit_span rest) {
    while (!gridfit_span_empty(rest)) {
        const char *at = rest.begin;
        uint64_t bytes = UINT64_MAX;
        if (gridfit_span_length(rest) >= sizeof bytes) {
            memcpy(&bytes, at, sizeof bytes);
        }
        if (!(bytes & 0x8080808080808080U)) {
            rest.begin += sizeof bytes;
        } else if (gridfit_span_take(&rest) == GRIDFIT_NOT_UTF8) {
            return at;
        }
    }
    return NULL;
}

gridfit_status gridfit_input_require_text(gridfit_input *input) {
    static const struct {
        const char *start, *what;
    } foreign[] = {{"\x89PNG", "a PNG image: decode it, and pass its pixels as a view"},
                   {"\xFF\xD8\xFF", "a JPEG image: convert it to PNG or PGM"},
                   {"GIF89a", "a GIF image: convert it to PNG or PGM"},
                   {"GIF87a", "a GIF image: convert it to PNG or PGM"},
                   {"PK\3\4", "a workbook or a zip archive: save the sheet as CSV"},
                   {"version https://git-lfs", "a Git LFS pointer: run `git lfs pull`"}};
    const gridfit_span all = input->text.all;
    const size_t length = gridfit_span_length(all);
    for (size_t i = 0; i < GRIDFIT_COUNT(foreign); i++) {
        const size_t start = strlen(foreign[i].start);
        if (length >= start && memcmp(all.begin, foreign[i].start, start) == 0) {
            return GRIDFIT_FAIL(&input->text, all.begin, "this is %s", foreign[i].what);
        }
    }
    const char *nul = gridfit_span_find(all, '\0');
    if (nul) {
        return GRIDFIT_FAIL(&input->text, nul,
                            "a NUL byte: this is not text, or is UTF-16 with no byte order mark");
    }
    const char *odd = input->options.notice ? gridfit_first_not_utf8(all) : NULL;
    if (odd) {
        gridfit_notice(input, odd,
                       "this is not UTF-8, so each such byte is read as one Latin-1 character: "
                       "name the encoding with --encoding");
    }
    return GRIDFIT_OK;
}

gridfit_status gridfit_input_check_size(const gridfit_input *input, const char *at, int64_t rows,
                                        int64_t cols) {
    if (gridfit_size_check(rows, cols) == GRIDFIT_OK) {
        return GRIDFIT_OK;
    }
    gridfit_text_report(&input->text, at,
                        "%" PRId64 "x%" PRId64 " is past the limit of %d a side and %d cells", rows,
                        cols, GRIDFIT_MAX_SIDE, GRIDFIT_MAX_CELLS);
    return GRIDFIT_ERROR_LIMIT;
}
