/* Any bytes as pieces and as a board. What is read must read the same once written as text. */
#include "fuzz.h"

static void check_round_trip(const gridfit_shape *shape) {
    static char text[1 << 14];
    const size_t length = gridfit_shape_text(shape, text, sizeof text);
    gridfit_shape *again = NULL;
    if (length < sizeof text) {
        require(gridfit_shape_parse(text, length, NULL, &again, NULL) == GRIDFIT_OK &&
                    gridfit_shape_equal(shape, again),
                "the round trip");
    }
    gridfit_shape_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const gridfit_read_options variants[] = {
        GRIDFIT_READ_OPTIONS(.invert = 0),
        GRIDFIT_READ_OPTIONS(.split = GRIDFIT_SPLIT_LETTERS, .spaces = GRIDFIT_SPACES_SEPARATE),
        GRIDFIT_READ_OPTIONS(.split = GRIDFIT_SPLIT_PARTS, .invert = 1, .filled = "x.",
                             .region = 1),
        GRIDFIT_READ_OPTIONS(.coords = GRIDFIT_COORDS_XY, .size_line = GRIDFIT_SIZE_LINE_YES)};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        gridfit_read_options options = variants[i];
        gridfit_set *set = NULL;
        gridfit_board *board = NULL;
        gridfit_error error;
        options.allocator = &modest_allocator;
        options.notice = check_notice;
        options.user = &size;
        if (was_read(gridfit_set_parse((const char *)data, size, &options, &set, &error), &error,
                     size)) {
            require(gridfit_set_count(set) > 0, "a set has a piece");
            check_round_trip(gridfit_set_pieces(set)[0].shape);
        }
        was_read(gridfit_board_parse((const char *)data, size, &options, &board, &error), &error,
                 size);
        gridfit_set_free(set);
        gridfit_board_free(board);
    }
    return 0;
}
