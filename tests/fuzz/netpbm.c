/* Any bytes as an image. Its filled cells must be the dark ones among its samples. */
#include "fuzz.h"

/* Every filled cell lies on one side of every empty one. */
static void check_agreement(const gridfit_board *board, gridfit_view samples) {
    int32_t least[2] = {INT32_MAX, INT32_MAX};
    int32_t most[2] = {-1, -1};
    require(samples.rows == gridfit_board_rows(board) && samples.cols == gridfit_board_cols(board),
            "the size");
    for (int32_t i = 0; i < samples.rows * samples.cols; i++) {
        const int32_t sample = ((const int32_t *)samples.data)[i];
        const bool filled = gridfit_board_get(board, i / samples.cols, i % samples.cols);
        least[filled] = sample < least[filled] ? sample : least[filled];
        most[filled] = sample > most[filled] ? sample : most[filled];
    }
    require(most[1] < least[0] || (most[1] == 1 && most[0] == 0), "the threshold");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t forms = 0;
    const gridfit_read_options options =
        GRIDFIT_READ_OPTIONS(.allocator = &modest_allocator, .forms = &forms);
    const char *bytes = (const char *)data;
    gridfit_board *board = NULL;
    gridfit_weights *weights = NULL;
    gridfit_error error;
    if (was_read(gridfit_board_parse(bytes, size, &options, &board, &error), &error, size) &&
        forms == GRIDFIT_FORM_IMAGE &&
        was_read(gridfit_weights_parse(bytes, size, &options, &weights, &error), &error, size)) {
        check_agreement(board, gridfit_weights_view(weights));
    }
    gridfit_board_free(board);
    gridfit_weights_free(weights);
    return 0;
}
