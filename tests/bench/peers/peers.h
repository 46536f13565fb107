/* The libraries that gridfit is measured against, each used as its own manual intends. */
#ifndef BENCH_PEERS_PEERS_H
#define BENCH_PEERS_PEERS_H

#include "reference/grid.h"

GRIDFIT_BEGIN_C

/* A library that can place masks. A board holds its own scratch for the fit map. */
typedef struct placer {
    const char *name;
    void *(*board_new)(grid cells);
    void (*board_free)(void *board);
    void *(*shape_new)(grid cells);
    void (*shape_free)(void *shape);
    void (*fit_map)(void *board, const void *shape);           /* NULL if it has none */
    bool (*fits)(const void *board, int32_t row, int32_t col); /* reads the last fit map */
    bool (*first)(void *board, const void *shape, gridfit_cell *position);
    void (*place)(void *board, const void *shape, gridfit_cell position);
} placer;

extern const placer pygame_loop, pygame_convolver, leptonica_eroder, opencv_eroder;
extern const placer leptonica_brick; /* only fit maps, and only of rectangles */

/* pygame's bitmask: strips of 64 columns, like gridfit's. Offsets are x first. */
typedef struct pygame_mask {
    int cols, rows;
    unsigned long words[1]; /* and as many more as it needs */
} pygame_mask;

void pygame_load(void);
pygame_mask *pygame_mask_of(grid cells);
extern void (*pygame_free)(pygame_mask *mask);
extern int (*pygame_overlap)(const pygame_mask *a, const pygame_mask *b, int col, int row);
extern void (*pygame_draw)(pygame_mask *a, const pygame_mask *b, int col, int row);

/* Window sums of `count` masks, by OpenCV. The weights are converted beforehand to the type that
 * the method works in. BOX_FILTER is for rectangles alone. */
typedef enum opencv_method { FILTER_FLOAT, FILTER_SHORT, MATCH_TEMPLATE, BOX_FILTER } opencv_method;
void *opencv_scan_new(opencv_method method, const gridfit_view *weights, const grid *masks,
                      size_t count);
double opencv_scan_best(void *scan);  /* the largest sum of any mask */
int64_t opencv_scan_sums(void *scan); /* every sum of the first mask; returns 0 */
double opencv_scan_sum(const void *scan, int32_t row, int32_t col); /* reads one of those */
void opencv_scan_free(void *scan);

/* Copies the last of four bytes a pixel into `plane`. */
void opencv_extract_alpha(const uint8_t *pixels, grid plane);

/* Fills a square of floats by bicubic interpolation from a smaller one. */
void opencv_enlarge(const float *from, int32_t from_side, float *to, int32_t side);

void opencv_use_one_thread(void); /* as every other contender does */
const char *opencv_version(void);
const char *leptonica_version(void);

GRIDFIT_END_C
#endif
