/* Seeded random inputs, the same on every platform. The benchmark uses them too. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include "reference/grid.h"

typedef struct rng {
    uint64_t state;
} rng;

uint64_t rng_next(rng *source);
int32_t rng_between(rng *source, int32_t least, int32_t most); /* both included */

/* A side of a grid up to `most`: often within one of 64, 128 or 256, where words and vectors end.
 */
int32_t rng_side(rng *source, int32_t most);

/* A set of orientations that is not empty. */
uint32_t rng_allow(rng *source);

/* Each cell filled with a chance of `per_mille` in 1000. */
grid random_noise(rng *source, int32_t rows, int32_t cols, int32_t per_mille);

/* A solid, roughly star-shaped mask whose box is rows x cols. */
grid random_blob(rng *source, int32_t rows, int32_t cols);

/* A trimmed shape of any kind (blob, noise, solid or frame) of at most rows x cols. */
grid random_shape(rng *source, int32_t rows, int32_t cols);

/* A board of any kind, from empty to nearly full. */
grid random_board(rng *source, int32_t rows, int32_t cols);

#endif
