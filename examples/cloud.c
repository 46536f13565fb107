/* A word cloud in a heart, written as SVG: cloud > cloud.svg. Each word is a mask, placed as near
 * the centre as it fits. The words repeat in ever smaller letters until the heart is full. */
#include <gridfit/gridfit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 440, COLS = 480, GAP = 3, LARGEST = 11 };

static const char *const words[] = {"GRIDFIT", "SHAPE", "BOARD", "POSE",  "FIT",    "LAYOUT",
                                    "TURN",    "GAP",   "MAP",   "PIECE", "SEARCH", "CELL",
                                    "EXACT",   "TILE",  "PACK",  "BOX",   "RUN"};
static const char *const colours[] = {"#b3204d", "#e4572e", "#29335c", "#7a306c", "#1b7f79"};
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A to Z, 5 rows of 3 dots: an octal digit for each row. */
static const uint16_t font[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                075557, 065644, 025563, 065655, 034216, 072222, 055557,
                                055552, 055775, 055255, 055222, 071247};

static uint8_t pixels[ROWS * COLS];

/* Stops at an error. GRIDFIT_NO_FIT is an answer. */
static gridfit_status check(gridfit_status status) {
    if (status < 0) {
        fprintf(stderr, "cloud: %s\n", gridfit_status_text(status));
        exit(2);
    }
    return status;
}

/* The inside of the curve (x^2 + y^2 - 1)^3 = x^2 y^3. */
static gridfit_view draw_heart(void) {
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t col = 0; col < COLS; col++) {
            const double x = (col + 0.5 - COLS / 2.0) / 205;
            const double y = (240 - row) / 190.0;
            const double ring = x * x + y * y - 1;
            pixels[row * COLS + col] = ring * ring * ring < x * x * y * y * y;
        }
    }
    return gridfit_view_of(pixels, GRIDFIT_U8, ROWS, COLS);
}

/* With dots of `dot` cells a side. */
static gridfit_view draw_word(const char *word, int32_t dot) {
    const int32_t cols = 4 * (int32_t)strlen(word) * dot;
    for (int32_t i = 0; i < 5 * dot * cols; i++) {
        const int32_t y = i / cols / dot;
        const int32_t x = i % cols / dot;
        pixels[i] = x % 4 < 3 && (font[word[x / 4] - 'A'] >> (14 - 3 * y - x % 4) & 1);
    }
    return gridfit_view_of(pixels, GRIDFIT_U8, 5 * dot, cols);
}

/* One path, with a thin rectangle for each run of cells. */
static void write_path(const gridfit_shape *shape, gridfit_pose pose, const char *colour) {
    static gridfit_cell cells[ROWS * COLS];
    const int64_t area = gridfit_shape_area(shape);
    check(gridfit_shape_cells(shape, pose, cells, COUNT(cells)));
    printf("<path fill=\"%s\" d=\"", colour);
    for (int64_t begin = 0, end = 1; end <= area; end++) {
        const gridfit_cell first = cells[begin];
        const int length = (int)(end - begin);
        if (end == area || cells[end].row != first.row || cells[end].col != first.col + length) {
            printf("M%d %dh%dv1h-%dz", (int)first.col, (int)first.row, length, length);
            begin = end;
        }
    }
    printf("\"/>\n");
}

/* False if the word fits nowhere, lying or standing. */
static bool place_word(gridfit_board *board, size_t index, int32_t dot) {
    const gridfit_view mask = draw_word(words[index % COUNT(words)], dot);
    gridfit_shape *shape = NULL;
    check(gridfit_shape_from_view(&mask, NULL, &shape));
    const gridfit_find_options nearest =
        GRIDFIT_FIND_OPTIONS(.order = GRIDFIT_ORDER_NEAREST, .target = {ROWS, COLS}, .gap = GAP,
                             .allow =
                                 GRIDFIT_ONLY(GRIDFIT_TURN_0) | GRIDFIT_ONLY(GRIDFIT_TURN_270));
    gridfit_pose pose;
    const bool fits = check(gridfit_board_find(board, shape, &nearest, &pose)) == GRIDFIT_OK;
    if (fits) {
        check(gridfit_board_place(board, shape, pose));
        write_path(shape, pose, colours[index % COUNT(colours)]);
    }
    gridfit_shape_free(shape);
    return fits;
}

int main(void) {
    const gridfit_view region = draw_heart();
    gridfit_board *board = NULL;
    gridfit_shape *heart = NULL;
    check(gridfit_board_from_view(&region, &GRIDFIT_READ_OPTIONS(.invert = 1), &board));
    check(gridfit_shape_from_view(&region, NULL, &heart));
    const gridfit_cell corner = gridfit_shape_trim(heart);
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
           "shape-rendering=\"crispEdges\">\n",
           COLS, ROWS);
    write_path(heart, (gridfit_pose){corner.row, corner.col, GRIDFIT_TURN_0}, "#fdf0ec");

    /* Each smaller size gets more words. The smallest goes on until none of them fits. */
    size_t index = 0;
    for (int32_t dot = LARGEST; dot > 1; dot--) {
        for (int32_t left = LARGEST * LARGEST / (dot * dot); left > 0; left--) {
            place_word(board, index++, dot);
        }
    }
    for (size_t misses = 0; misses < COUNT(words);) {
        misses = place_word(board, index++, 1) ? 0 : misses + 1;
    }
    printf("</svg>\n");
    gridfit_shape_free(heart);
    gridfit_board_free(board);
    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
}
