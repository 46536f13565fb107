#include "read/input.h"

#include <inttypes.h>

gridfit_status gridfit_input_open(gridfit_input *input, const char *bytes, size_t length,
                                  const gridfit_read_options *options, const void *result) {
    const gridfit_status checked = gridfit_read_options_check(options, &input->options);
    GRIDFIT_ZERO(input->failure);
    GRIDFIT_TRY(gridfit_text_borrow(&input->text, bytes, length, input->options.allocator,
                                    &input->failure));
    GRIDFIT_TRY(checked);
    return result ? gridfit_text_decode(&input->text) : GRIDFIT_ERROR_ARGUMENT;
}

gridfit_status gridfit_input_close(gridfit_input *input, gridfit_status status,
                                   gridfit_error *error) {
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

gridfit_status gridfit_input_require_text(const gridfit_input *input) {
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
    const char *nul = (const char *)memchr(all.begin, 0, length);
    return nul ? GRIDFIT_FAIL(&input->text, nul,
                              "a NUL byte: this is not text, or is UTF-16 with no byte order mark")
               : GRIDFIT_OK;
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
