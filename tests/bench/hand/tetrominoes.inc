/* The scan of tetrominoes.c, for weights of the type WEIGHT that are summed as SUM. */

static inline SUM NAMED(larger)(SUM first, SUM second) {
    return (SUM)(first > second ? first : second);
}
#define MAX(first, second) NAMED(larger)((SUM)(first), (SUM)(second))

/* Raises each of `best` to the largest sum that starts at that column of row b. The rows are a to
 * e, from the top. */
static inline void NAMED(scan_row)(SUM *restrict best, const SUM *restrict b, ptrdiff_t stride,
                                   int32_t side) {
    const SUM *a = b - stride;
    const SUM *c = b + stride;
    const SUM *d = c + stride;
    const SUM *e = d + stride;
    for (int32_t i = 0; i < side; i++) {
        const SUM by_level = MAX(MAX(MAX(a[i], a[i + 1]), MAX(a[i + 2], b[i + 3])),
                                 MAX(MAX(c[i], c[i + 1]), c[i + 2]));
        const SUM by_upright = MAX(MAX(MAX(b[i - 1], c[i - 1]), MAX(d[i - 1], e[i])),
                                   MAX(MAX(b[i + 1], c[i + 1]), d[i + 1]));
        const SUM by_domino =
            MAX(MAX(MAX(b[i + 1] + c[i + 1], b[i - 1] + c[i + 1]), b[i + 1] + c[i - 1]),
                MAX(c[i + 1] + d[i + 1], c[i - 1] + d[i - 1]));
        best[i] = MAX(MAX(best[i], b[i] + b[i + 1] + b[i + 2] + by_level),
                      MAX(b[i] + c[i] + d[i] + by_upright, b[i] + c[i] + by_domino));
    }
}

static int64_t NAMED(scan)(void *context) {
    const job *own = context;
    const int32_t side = own->weights.rows;
    const ptrdiff_t stride = side + EXTRA_COLS;
    const WEIGHT *weights = own->weights.data;
    SUM *padded = (SUM *)own->padded + stride + 1;
    SUM *best = memset(own->best, 0, side * sizeof *best);
    for (ptrdiff_t row = 0; row < side; row++) {
        for (int32_t col = 0; col < side; col++) {
            padded[row * stride + col] = (SUM)weights[row * side + col];
        }
    }
    for (int32_t row = 0; row < side; row++) {
        NAMED(scan_row)(best, padded + row * stride, stride, side);
    }
    SUM largest = 0;
    for (int32_t col = 0; col < side; col++) {
        largest = MAX(largest, best[col]);
    }
    return bench_thousandths(largest);
}

#undef MAX
#undef NAMED
#undef SUM
#undef WEIGHT
