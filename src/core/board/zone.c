#include "core/board/zone.h"

void gridfit_zone_fence(const gridfit_zone *zone, const gridfit_bits *bits, gridfit_cell origin) {
    const gridfit_bits cells = gridfit_shape_bits(zone->shape, zone->pose.orientation);
    const int32_t down = zone->pose.row - origin.row;
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        const gridfit_slice inside =
            gridfit_bits_slice(&cells, 0, strip * GRIDFIT_STRIP + origin.col - zone->pose.col);
        uint64_t *words = gridfit_bits_strip(bits, strip);
        for (int32_t row = 0; row < bits->rows; row++) {
            const bool met = row >= down && row - down < cells.rows;
            words[row] |= gridfit_bits_columns(bits, strip) &
                          ~(met ? gridfit_slice_word(&inside, row - down) : 0);
        }
    }
}
