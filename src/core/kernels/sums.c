/* The kernels that add up windows. Each works on a chunk of neighbouring positions at once, so a
 * term of the shape is one unaligned load for each vector of the chunk. */
#include "core/kernels/sums.h"

#include "core/kernels/path.h"

#define GRIDFIT_SUM_VECTORS ((ptrdiff_t)(GRIDFIT_CHUNK_BYTES / sizeof(GRIDFIT_SIZED)))

/* Keeps a pointer in a register of its own. Added to another at each use, it would make every load
 * two operations on x86. */
#if GRIDFIT_MSVC || defined(__EMSCRIPTEN__)
#define GRIDFIT_OWN_REGISTER(pointer) ((void)0)
#else
#define GRIDFIT_OWN_REGISTER(pointer) __asm__("" : "+r"(pointer))
#endif

/* The loop of the `slide` kernel, for one type of lane, of weight and of their difference. */
#define GRIDFIT_SLIDE(lane, weight, difference)                                                    \
    for (int32_t i = 0, count = slide->count; i < count; i++) {                                    \
        const difference change =                                                                  \
            (difference)((difference)((const weight *)plus)[i] - ((const weight *)minus)[i]);      \
        ((lane *)to)[i] = ((const lane *)from)[i] + (lane)change;                                  \
    }

/* The loop of the `narrow` kernel, for one pair of types. */
#define GRIDFIT_NARROW(narrow, wide)                                                               \
    for (int32_t i = 0; i < count; i++) {                                                          \
        ((narrow *)to)[i] = (narrow)(((const wide *)from)[i] >> (shift & (8 * sizeof(wide) - 1))); \
    }

/* The body of the `stem_peaks` kernel, for one type of lane. */
#define GRIDFIT_STEM_PEAKS(lane)                                                                   \
    const lane *up = (const lane *)rows[0];                                                        \
    const lane *middle = (const lane *)rows[1];                                                    \
    const lane *down = (const lane *)rows[2];                                                      \
    lane most[GRIDFIT_STEMS] = {0};                                                                \
    for (int32_t i = 0; i < (count & -GRIDFIT_STEM_LANES); i++) {                                  \
        const lane left = (lane)(middle[i] + middle[i - 1]);                                       \
        const lane right = (lane)(middle[i] + middle[i + 1]);                                      \
        const lane sums[GRIDFIT_STEMS] = {(lane)(middle[i] + up[i] + down[i]),                     \
                                          (lane)(left + middle[i + 1]),                            \
                                          (lane)(up[i] + left),                                    \
                                          (lane)(up[i] + right),                                   \
                                          (lane)(down[i] + left),                                  \
                                          (lane)(down[i] + right)};                                \
        GRIDFIT_UNROLL                                                                             \
        for (int stem = 0; stem < GRIDFIT_STEMS; stem++) {                                         \
            most[stem] = sums[stem] > most[stem] ? sums[stem] : most[stem];                        \
        }                                                                                          \
    }                                                                                              \
    for (ptrdiff_t stem = 0; stem < GRIDFIT_STEMS; stem++) {                                       \
        peaks[stem * GRIDFIT_STEM_ROWS] = most[stem];                                              \
    }

/* The body of the `add_rows` kernel, for one type of staged weight and of sum. Five rows at a time
 * are few enough for their pointers to stay in registers. */
#define GRIDFIT_ADD_ROWS(weight, sum)                                                              \
    for (int32_t first = 0; first < cells; first += GRIDFIT_ROWS_AT_ONCE) {                        \
        const weight *a = (const weight *)rows[first], *b = (const weight *)rows[first + 1],       \
                     *c = (const weight *)rows[first + 2], *d = (const weight *)rows[first + 3],   \
                     *e = (const weight *)rows[first + 4];                                         \
        for (int32_t i = 0; first == 0 && i < count; i++) {                                        \
            ((sum *)sums)[i] = (a[i] + b[i]) + (c[i] + d[i]) + e[i];                               \
        }                                                                                          \
        for (int32_t i = 0; first > 0 && i < count; i++) {                                         \
            ((sum *)sums)[i] += (a[i] + b[i]) + (c[i] + d[i]) + e[i];                              \
        }                                                                                          \
    }

/* Visits each weight of the window at `i`. Compilers unroll both loops, and vectorise along `i`. */
#define GRIDFIT_EACH_WEIGHT                                                                        \
    GRIDFIT_UNROLL                                                                                 \
    for (int group = 0; group < groups; group++)                                                   \
        GRIDFIT_UNROLL                                                                             \
    for (int cell = 0; cell < GRIDFIT_ROWS_AT_ONCE; cell++)

/* Compensated summation of at most 32 weights. Each sum starts from an anchor that outweighs them
 * all, so three operations give the exact error of each addition (Dekker's Fast2Sum). The errors
 * are added up apart. They are small multiples of the last place of the least weight, so their sum
 * is exact too, unless the weights lie very far apart. If they do, its own error has a bound, and
 * the result stands if both ends of the bound round to the same double. */
GRIDFIT_INLINE bool gridfit_rows_compensate(const void *const *rows, int groups, int32_t count,
                                            double *__restrict sums) {
    const double share = gridfit_power_of_two(-47); /* amply bounds 32 roundings of a sum */
    uint64_t doubts = 0;
    for (int32_t i = 0; i < count; i++) {
        double least = GRIDFIT_INFINITY;
        double most = 0;
        GRIDFIT_EACH_WEIGHT {
            const double *row = (const double *)rows[group * GRIDFIT_ROWS_AT_ONCE + cell];
            const uint64_t bits = gridfit_real_bits(row[i]) & INT64_MAX;
            const double under = gridfit_bits_real(bits - 1); /* NaN for 0, and ignored */
            most = most > gridfit_bits_real(bits) ? most : gridfit_bits_real(bits);
            least = under < least ? under : least;
        }
        const double anchor = most * 128;
        double high = anchor;
        double low = 0;
        GRIDFIT_EACH_WEIGHT {
            const double *row = (const double *)rows[group * GRIDFIT_ROWS_AT_ONCE + cell];
            const double next = high + row[i];
            low += row[i] - (next - high);
            high = next;
        }
        const double errors = anchor * share;
        const uint64_t rounded = 0 - (uint64_t)(errors > least);
        const double bound = gridfit_bits_real(gridfit_real_bits(errors) & rounded) * share;
        const double sum = (high - anchor) + (low - bound);
        const double other = (high - anchor) + (low + bound);
        const uint64_t doubt = 0 - (uint64_t)((sum < other) | (anchor > 1e308));
        sums[i] =
            gridfit_bits_real((gridfit_real_bits(sum) & ~doubt) | (GRIDFIT_INFINITY_BITS & doubt));
        doubts |= doubt;
    }
    return doubts != 0;
}

/* The sums at this many positions stay in registers, with their errors. */
#define GRIDFIT_ANCHORED_LANES 24

/* The same from position `first` on, for weights that lie so close under one anchor that the errors
 * are sure to add up exactly. */
GRIDFIT_INLINE void gridfit_rows_anchor(const void *const *rows, int32_t cells, double anchor,
                                        int32_t first, double *__restrict sums) {
    double high[GRIDFIT_ANCHORED_LANES];
    double low[GRIDFIT_ANCHORED_LANES];
    const double *row = (const double *)rows[0] + first;
    for (int i = 0; i < GRIDFIT_ANCHORED_LANES; i++) {
        high[i] = anchor + row[i];
        low[i] = row[i] - (high[i] - anchor);
    }
    for (int32_t cell = 1; cell < cells; cell++) {
        row = (const double *)rows[cell] + first;
        GRIDFIT_OWN_REGISTER(row);
        for (int i = 0; i < GRIDFIT_ANCHORED_LANES; i++) {
            const double next = high[i] + row[i];
            low[i] += row[i] - (next - high[i]);
            high[i] = next;
        }
    }
    for (int i = 0; i < GRIDFIT_ANCHORED_LANES; i++) {
        sums[first + i] = (high[i] - anchor) + low[i];
    }
}

#define GRIDFIT_PATH(name) GRIDFIT_PORTABLE_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH

#if GRIDFIT_VECTORS
#define GRIDFIT_PATH(name) GRIDFIT_VECTOR_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH
#endif

#ifdef GRIDFIT_AVX512
#define GRIDFIT_PATH(name) GRIDFIT_AVX512_##name
#include "core/kernels/sums.inc"
#undef GRIDFIT_PATH
#endif
