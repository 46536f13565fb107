/* What the stages of one _parse call share. */
#ifndef GRIDFIT_READ_INPUT_H
#define GRIDFIT_READ_INPUT_H

#include "core/base/read_options.h"
#include "core/text/decode.h"

typedef struct gridfit_input {
    gridfit_text text;
    gridfit_read_options options;
    gridfit_error failure; /* its line is 0 until a stage reports one */
} gridfit_input;

/* `result` is where the call will put what it makes. Whatever the outcome, close the input. */
gridfit_status gridfit_input_open(gridfit_input *input, const char *bytes, size_t length,
                                  const gridfit_read_options *options, const void *result);

/* Releases the input, explains `status` in `error` if it is one, and returns it. */
gridfit_status gridfit_input_close(gridfit_input *input, gridfit_status status,
                                   gridfit_error *error);

/* Fails if the input is binary data rather than text. */
gridfit_status gridfit_input_require_text(const gridfit_input *input);

/* As gridfit_size_check for a size of at least 1 x 1, with a message. */
gridfit_status gridfit_input_check_size(const gridfit_input *input, const char *at, int64_t rows,
                                        int64_t cols);

/* Gives the caller a notice: GRIDFIT_NOTICE(input, at, format, ...). */
#define GRIDFIT_NOTICE(input, ...)                                                                 \
    do {                                                                                           \
        if ((input)->options.notice) {                                                             \
            gridfit_error noticed;                                                                 \
            gridfit_text aside = (input)->text;                                                    \
            aside.error = &noticed;                                                                \
            gridfit_text_report(&aside, __VA_ARGS__);                                              \
            (input)->options.notice((input)->options.user, &noticed);                              \
        }                                                                                          \
    } while (0)

#endif
