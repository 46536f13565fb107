#include "core/shape/dilate.h"

/* ORs the grid with itself moved left, and then up. Each word is read before it is changed. */
static void gridfit_bits_repeat_back(const gridfit_bits *bits, int32_t step) {
    for (int32_t strip = 0; strip < gridfit_strips(bits->cols); strip++) {
        uint64_t *words = gridfit_bits_strip(bits, strip);
        const gridfit_slice left = gridfit_bits_slice(bits, 0, strip * GRIDFIT_STRIP + step);
        GRIDFIT_CALL(paint)(&left, words, bits->rows, true);
        if (step < bits->rows) {
            const gridfit_slice up = gridfit_bits_slice(bits, step, strip * GRIDFIT_STRIP);
            GRIDFIT_CALL(paint)(&up, words, bits->rows - step, true);
        }
    }
}

void gridfit_bits_dilate(const gridfit_bits *bits, int32_t cells) {
    gridfit_bits_smear(bits, cells);
    for (int32_t done = 0; done < cells;) {
        const int32_t step = gridfit_min(done + 1, cells - done);
        gridfit_bits_repeat_back(bits, step);
        done += step;
    }
}
