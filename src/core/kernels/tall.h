/* These kernels compute many rows of one strip of a fit map, where it pays to prepare. */
#ifndef GRIDFIT_CORE_KERNELS_TALL_H
#define GRIDFIT_CORE_KERNELS_TALL_H

#include "core/kernels/sieve.h"

/* As `sift` without `refine`, for whole tiles and at most GRIDFIT_DECODED_MOST probes. */
GRIDFIT_KERNEL(bool, sift_tall, gridfit_sieve *sieve, int32_t strip, int32_t row, int32_t tiles,
               uint64_t columns, uint64_t *words);

/* Each of `count` rows says where a rectangle of `height` rows fits. This writes where one fits
 * that is `more` rows taller, to the same words or to others, and is true if it does anywhere. It
 * reads `more` rows past the last. The height may grow by a factor of GRIDFIT_OVERLAID at most. */
#define GRIDFIT_OVERLAID 4
GRIDFIT_KERNEL(bool, overlay, const uint64_t *words, int32_t count, int32_t height, int32_t more,
               uint64_t *taller);

#endif
