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

/* The largest window sum of any of `count` masks, by OpenCV. The weights are converted beforehand
 * to the type that the method works in. */
typedef enum opencv_method { FILTER_FLOAT, FILTER_SHORT, MATCH_TEMPLATE } opencv_method;
void *opencv_scan_new(opencv_method method, const gridfit_view *weights, const grid *masks,
                      size_t count);
int64_t opencv_scan_run(void *scan);
void opencv_scan_free(void *scan);

const char *opencv_version(void);
const char *leptonica_version(void);

GRIDFIT_END_C
#endif
