/* Eroding the free cells by a shape leaves the positions at which it fits. */
#include "bench/peers/peers.h"

#include <leptonica/allheaders.h>

typedef struct leptonica_board {
    PIX *open, *fits;
    gridfit_cell origin; /* the cell of the shape at which `fits` marks a position */
} leptonica_board;

typedef struct leptonica_shape {
    PIX *cells;
    SEL *element;
} leptonica_shape;

static PIX *pix_of(grid cells, bool value) {
    PIX *pix = pixCreate(cells.cols, cells.rows, 1);
    for (int32_t row = 0; row < cells.rows; row++) {
        for (int32_t col = 0; col < cells.cols; col++) {
            pixSetPixel(pix, col, row, grid_get(cells, row, col) == value);
        }
    }
    return pix;
}

static void *board_new(grid cells) {
    leptonica_board *board = malloc(sizeof *board);
    *board = (leptonica_board){pix_of(cells, false), pixCreate(cells.cols, cells.rows, 1), {0, 0}};
    return board;
}

static void board_free(void *board) {
    pixDestroy(&((leptonica_board *)board)->open);
    pixDestroy(&((leptonica_board *)board)->fits);
    free(board);
}

static void *shape_new(grid cells) {
    leptonica_shape *shape = malloc(sizeof *shape);
    shape->cells = pix_of(cells, true);
    shape->element = selCreate(cells.rows, cells.cols, NULL);
    for (int32_t i = 0; i < cells.rows * cells.cols; i++) {
        selSetElement(shape->element, i / cells.cols, i % cells.cols,
                      cells.cells[i] ? SEL_HIT : SEL_DONT_CARE);
    }
    return shape;
}

static void shape_free(void *shape) {
    pixDestroy(&((leptonica_shape *)shape)->cells);
    selDestroy(&((leptonica_shape *)shape)->element);
    free(shape);
}

static void fit_map(void *board, const void *shape) {
    const leptonica_board *own = board;
    pixErode(own->fits, own->open, ((const leptonica_shape *)shape)->element);
}

static bool fits(const void *board, int32_t row, int32_t col) {
    const leptonica_board *own = board;
    l_uint32 value = 0;
    pixGetPixel(own->fits, col + own->origin.col, row + own->origin.row, &value);
    return value != 0;
}

static bool first(void *board, const void *shape, gridfit_cell *position) {
    fit_map(board, shape);
    PIX *map = ((leptonica_board *)board)->fits;
    pixSetPadBits(map, 0);
    return nextOnPixelInRaster(map, 0, 0, &position->col, &position->row) != 0;
}

static void place(void *board, const void *shape, gridfit_cell position) {
    PIX *cells = ((const leptonica_shape *)shape)->cells;
    pixRasterop(((leptonica_board *)board)->open, position.col, position.row, pixGetWidth(cells),
                pixGetHeight(cells), PIX_SUBTRACT, cells, 0, 0);
}

const placer leptonica_eroder = {"Leptonica erode", board_new, board_free, shape_new, shape_free,
                                 fit_map,           fits,      first,      place};

/* Its fastest way with a rectangle: each side in two factors, by generated word-wide code. */
static void brick_map(void *board, const void *shape) {
    leptonica_board *own = board;
    PIX *cells = ((const leptonica_shape *)shape)->cells;
    pixErodeCompBrickDwa(own->fits, own->open, pixGetWidth(cells), pixGetHeight(cells));
    own->origin = (gridfit_cell){pixGetHeight(cells) / 2, pixGetWidth(cells) / 2};
}

const placer leptonica_brick = {"Leptonica brick DWA",
                                board_new,
                                board_free,
                                shape_new,
                                shape_free,
                                brick_map,
                                fits,
                                NULL,
                                NULL};

const char *leptonica_version(void) {
    static char *version;
    return version = version ? version : getLeptonicaVersion();
}
