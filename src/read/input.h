/* What the stages of one _parse call share: the text, the options, and a voice. */
#ifndef GRIDFIT_READ_INPUT_H
#define GRIDFIT_READ_INPUT_H

#include "core/base/read_options.h"
#include "read/span.h"

typedef enum gridfit_wanted {
    GRIDFIT_WANT_SET,
    GRIDFIT_WANT_SHAPE,
    GRIDFIT_WANT_BOARD,
    GRIDFIT_WANT_WEIGHTS
} gridfit_wanted;

typedef struct gridfit_input {
    gridfit_text text;
    gridfit_read_options options; /* without those that do not bear on what is wanted */
    gridfit_wanted wanted;
    gridfit_error failure; /* its line is 0 until a stage reports one */
    uint32_t forms;        /* that were read */
    int64_t notices;
    const char *unsaid; /* the place of the first notice that was one too many */
} gridfit_input;

/* `result` is where the call will put what it makes. Whatever the outcome, close the input. */
gridfit_status gridfit_input_open(gridfit_input *input, const char *bytes, size_t length,
                                  const gridfit_read_options *options, gridfit_wanted wanted,
                                  const void *result);

/* Releases the input, explains `status` in `error` if it is one, and returns it. */
gridfit_status gridfit_input_close(gridfit_input *input, gridfit_status status,
                                   gridfit_error *error);

/* Fails if the input is binary data, and tells of bytes that are not UTF-8. */
gridfit_status gridfit_input_require_text(gridfit_input *input);

/* As gridfit_size_check for a size of at least 1 x 1, with a message. */
gridfit_status gridfit_input_check_size(const gridfit_input *input, const char *at, int64_t rows,
                                        int64_t cols);

/* Whether the options let a picture have several symbols that are not empty. */
static inline bool gridfit_input_mixes_symbols(const gridfit_input *input) {
    return input->options.filled || input->options.split == GRIDFIT_SPLIT_LETTERS;
}

/* Tells the caller of a choice that a person may want to check. */
GRIDFIT_PRINTF(3, 4)
void gridfit_notice(gridfit_input *input, const char *at, const char *format, ...);

#endif
