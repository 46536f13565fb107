#include "support/random.h"

#include <string.h>

uint64_t rng_next(rng *source) {
    source->state = source->state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (source->state ^ source->state >> 32) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 32;
}

int32_t rng_between(rng *source, int32_t least, int32_t most) {
    return (int32_t)(least + (int64_t)(rng_next(source) % (uint64_t)((int64_t)most - least + 1)));
}

int32_t rng_side(rng *source, int32_t most) {
    const int32_t kind = rng_between(source, 0, 5);
    const int32_t side = kind < 3 ? (64 << kind) + rng_between(source, -1, 1)
                                  : rng_between(source, 1, kind == 3 ? 12 : most);
    return side <= most ? side : rng_between(source, 1, most);
}

uint32_t rng_allow(rng *source) {
    static const uint32_t usual[] = {GRIDFIT_ALLOW_AS_GIVEN, GRIDFIT_ALLOW_ROTATIONS,
                                     GRIDFIT_ALLOW_ALL};
    const int32_t kind = rng_between(source, 0, 3);
    return kind < 3 ? usual[kind] : (uint32_t)rng_between(source, 1, 255) * GRIDFIT_ONLY(0);
}

grid random_noise(rng *source, int32_t rows, int32_t cols, int32_t per_mille) {
    const grid made = grid_new(rows, cols);
    for (int64_t i = 0; i < (int64_t)rows * cols; i++) {
        made.cells[i] = rng_between(source, 0, 999) < per_mille;
    }
    return made;
}

/* A star is a polygon with a corner on each of these rays, at a random distance. */
enum { RAYS = 12 };
static const int64_t ray_sine[RAYS] = {0, 50, 87, 100, 87, 50, 0, -50, -87, -100, -87, -50};

typedef struct star {
    int64_t x[RAYS], y[RAYS];
} star;

static bool star_holds(const star *outline, int64_t y, int64_t x) {
    for (int i = 0; i < RAYS; i++) {
        const int j = (i + 1) % RAYS;
        const int64_t from = outline->x[i] * y - outline->y[i] * x;
        const int64_t to = x * outline->y[j] - y * outline->x[j];
        if (from >= 0 && to >= 0) {
            return from + to <= outline->x[i] * outline->y[j] - outline->y[i] * outline->x[j];
        }
    }
    return false;
}

/* Where the centre of cell `index` of `count` lies, if the first and last lie on the outermost
 * corners. A cell is moved towards the middle by half its size, so that those two are filled. */
static int64_t star_sample(const int64_t *corners, int32_t index, int32_t count) {
    int64_t least = 0;
    int64_t most = 0;
    for (int i = 0; i < RAYS; i++) {
        least = corners[i] < least ? corners[i] : least;
        most = corners[i] > most ? corners[i] : most;
    }
    const int64_t low = least + (most - least) * index / count;
    const int64_t high = least + (most - least) * (index + 1) / count;
    return high < 0 ? high : low > 0 ? low : 0;
}

grid random_blob(rng *source, int32_t rows, int32_t cols) {
    star outline;
    for (int i = 0; i < RAYS; i++) {
        const int64_t radius = rng_between(source, 550, 1000);
        outline.x[i] = radius * ray_sine[(i + 3) % RAYS];
        outline.y[i] = radius * ray_sine[i];
    }
    const grid drawn = grid_new(rows, cols);
    for (int32_t row = 0; row < rows; row++) {
        const int64_t y = star_sample(outline.y, row, rows);
        for (int32_t col = 0; col < cols; col++) {
            *grid_at(drawn, row, col) = star_holds(&outline, y, star_sample(outline.x, col, cols));
        }
    }
    const grid made = grid_trim(drawn, NULL);
    grid_free(drawn);
    return made;
}

grid random_shape(rng *source, int32_t rows, int32_t cols) {
    const int32_t kind = rng_between(source, 0, 5);
    if (kind < 2) {
        return random_blob(source, rows, cols);
    }
    const grid drawn =
        random_noise(source, rows, cols, kind < 4 ? rng_between(source, 1, 999) : 1000);
    for (int32_t row = 1; kind == 5 && cols > 2 && row < rows - 1; row++) {
        memset(grid_at(drawn, row, 1), 0, cols - 2);
    }
    const int32_t row = rng_between(source, 0, rows - 1);
    *grid_at(drawn, row, rng_between(source, 0, cols - 1)) = 1;
    const grid made = grid_trim(drawn, NULL);
    grid_free(drawn);
    return made;
}

grid random_board(rng *source, int32_t rows, int32_t cols) {
    static const int32_t densities[] = {0, 0, 0, 1, 10, 100, 500, 900};
    const grid made = random_noise(source, rows, cols, densities[rng_between(source, 0, 7)]);
    for (int32_t blobs = rng_between(source, 0, 6); blobs > 0; blobs--) {
        const int32_t height = rng_between(source, 1, rows / 2 + 1);
        const grid blob = random_blob(source, height, rng_between(source, 1, cols / 2 + 1));
        const int32_t row = rng_between(source, -blob.rows, rows);
        grid_paint(made, blob, row, rng_between(source, -blob.cols, cols), true);
        grid_free(blob);
    }
    return made;
}
