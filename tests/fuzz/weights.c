/* Any bytes as weights. A table has no more cells than its text could hold, and exactly the missing
 * ones that it counts. */
#include "fuzz.h"

static void check_cells(const gridfit_weights *weights, size_t size) {
    const gridfit_view view = gridfit_weights_view(weights);
    const size_t cells = (size_t)view.rows * (size_t)view.cols;
    int64_t missing = 0;
    require(cells >= 1 && cells <= 8 * size, "the size");
    for (size_t i = 0; view.type == GRIDFIT_F64 && i < cells; i++) {
        const double weight = ((const double *)view.data)[i];
        require(!(weight > 1e290 || weight < -1e290), "weights are finite");
        missing += weight != weight;
    }
    require(missing == gridfit_weights_missing(weights), "the missing cells");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (uint32_t i = 0; i < 3; i++) {
        const gridfit_read_options options =
            GRIDFIT_READ_OPTIONS(.allocator = &modest_allocator, .notice = check_notice,
                                 .user = &size, .decimal = i, .size_line = i, .skip_rows = i / 2,
                                 .skip_cols = i / 2);
        gridfit_weights *weights = NULL;
        gridfit_error error;
        if (was_read(gridfit_weights_parse((const char *)data, size, &options, &weights, &error),
                     &error, size)) {
            check_cells(weights, size);
        }
        gridfit_weights_free(weights);
    }
    return 0;
}
