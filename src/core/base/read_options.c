#include "core/base/read_options.h"

GRIDFIT_ASSERT_FIELD(gridfit_read_options, invert, 4, 0);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, allocator, 8, 0);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, filled, 8, 1);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, notice, 8, 2);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, user, 8, 3);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, region, 8, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, threshold, 12, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, coords, 16, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, split, 20, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, spaces, 24, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, size_line, 28, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, decimal, 32, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, skip_rows, 36, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, skip_cols, 40, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, reserved, 44, 4);
GRIDFIT_ASSERT_FIELD(gridfit_read_options, forms, 48, 4);
GRIDFIT_ASSERT_SIZE(gridfit_read_options, 48, 5);

gridfit_status gridfit_read_options_check(const gridfit_read_options *given,
                                          gridfit_read_options *options) {
    GRIDFIT_TRY(gridfit_options_read(given, options, sizeof *options));
    const bool valid =
        options->invert <= 1 && options->region <= 1 && options->threshold <= 256 &&
        options->coords <= GRIDFIT_COORDS_RC && options->split <= GRIDFIT_SPLIT_PARTS &&
        options->spaces <= GRIDFIT_SPACES_SEPARATE && options->size_line <= GRIDFIT_SIZE_LINE_NO &&
        options->decimal <= GRIDFIT_DECIMAL_COMMA && options->reserved == 0;
    return valid ? GRIDFIT_OK : GRIDFIT_ERROR_ARGUMENT;
}
