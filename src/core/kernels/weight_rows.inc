/* The kernels that read a row of weights. Included once for each path. Compilers vectorise the
 * loops that are inlined here as they stand. */

GRIDFIT_TARGET void GRIDFIT_K(range)(const gridfit_weight_row *row, gridfit_range *range) {
    if (row->type == GRIDFIT_U8) {
        gridfit_range_bytes((const uint8_t *)row->data, row->count, range);
    } else if (row->type == GRIDFIT_I32) {
        gridfit_range_integers((const int32_t *)row->data, row->count, range);
    } else if (range->holes || !gridfit_range_reals(*row, false, range)) {
        range->holes = true;
        gridfit_range_reals(*row, true, range);
    }
}

GRIDFIT_TARGET void GRIDFIT_K(stage_row)(const gridfit_weight_row *row, gridfit_staging *staging,
                                         void *to) {
    const void *from = row->data;
    if (row->type == GRIDFIT_I32) {
        gridfit_stage_integers((const int32_t *)from, row->count, staging, (int32_t *)to);
    } else if (row->type == GRIDFIT_F32) {
        gridfit_stage_floats((const float *)from, row->count, staging, (double *)to);
    } else {
        gridfit_stage_doubles((const double *)from, row->count, staging, (double *)to);
    }
}

GRIDFIT_TARGET void GRIDFIT_K(fill_holes)(const gridfit_weight_row *row, bool marking, double *to) {
    if (row->type == GRIDFIT_F32) {
        gridfit_row_fill(*row, true, marking, to);
    } else {
        gridfit_row_fill(*row, false, marking, to);
    }
}

GRIDFIT_TARGET void GRIDFIT_K(round_reals)(const gridfit_weight_row *row,
                                           const gridfit_rounding *how, int32_t *to) {
    const double low = how->sign * how->low;
    const double levels = how->sign * how->levels;
    const double zero = 0 * levels; /* against a constant, compilers make a branch, not a maximum */
    const void *data = row->data;
    const int32_t count = row->count;
    if (row->type == GRIDFIT_F64) {
        GRIDFIT_LEVEL_ROW(double, double)
    } else if (how->coarse) {
        GRIDFIT_LEVEL_ROW(float, float)
    } else {
        GRIDFIT_LEVEL_ROW(float, double)
    }
}

GRIDFIT_TARGET bool GRIDFIT_K(cut_limbs)(const gridfit_weight_row *row, const gridfit_limb *limb,
                                         const uint64_t *above, void *to) {
    if (row->type == GRIDFIT_F32) {
        return gridfit_row_cut(*row, true, *limb, above, to);
    }
    return gridfit_row_cut(*row, false, *limb, above, to);
}

GRIDFIT_TARGET int64_t GRIDFIT_K(peel)(double *weights, int32_t count, double rounder, bool *left) {
    uint64_t units = 0;
    uint64_t rest = 0;
    for (int32_t i = 0; i < count; i++) {
        const double moved = weights[i] + rounder;
        units += gridfit_real_bits(moved) - gridfit_real_bits(rounder);
        weights[i] -= moved - rounder;
        rest |= gridfit_real_bits(weights[i]);
    }
    *left = rest << 1 != 0;
    return (int64_t)units;
}

/* The low sum carries its top bits into the high one. Each then becomes a double exactly, through
 * the low bits of a rounder, and the one addition of those two is correctly rounded. */
GRIDFIT_TARGET void GRIDFIT_K(round_limbs)(const uint64_t *low, const uint64_t *high, int32_t count,
                                           const gridfit_limb *limb, double *to) {
    static const uint64_t zeros[256] = {0};
    const uint64_t *upper = high ? high : zeros;
    const uint64_t bits = (uint64_t)limb->bits;
    const uint64_t mask = gridfit_bits_below(limb->bits);
    const uint64_t bias = (uint64_t)1 << 63; /* makes the low sum positive */
    const double fine = gridfit_rounder(limb->exponent);
    const double coarse = gridfit_rounder(limb->exponent + limb->bits);
    const uint64_t start = gridfit_real_bits(coarse) - (bias >> bits);
    for (int32_t i = 0; i < count; i++) {
        const uint64_t carried = start + upper[i] + ((low[i] + bias) >> bits);
        const uint64_t rest = gridfit_real_bits(fine) | (low[i] & mask);
        to[i] = (gridfit_bits_real(carried) - coarse) + (gridfit_bits_real(rest) - fine);
    }
}
