/* A word cloud in a heart, written as SVG: cloud > cloud.svg. Each word is a mask, placed as near
 * the centre as it fits. The words repeat in ever smaller letters until the heart is full. */
#include <gridfit/gridfit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 440, COLS = 480, GAP = 3, LARGEST = 11, MOST_WORDS = 1000 };

static const char *const words[] = {"GRIDFIT", "SHAPE", "BOARD", "POSE",  "FIT",    "LAYOUT",
                                    "TURN",    "GAP",   "MAP",   "PIECE", "SEARCH", "CELL",
                                    "EXACT",   "TILE",  "PACK",  "BOX",   "RUN"};
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A to Z, 5 rows of 3 dots: an octal digit for each row. */
static const uint16_t font[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                075557, 065644, 025563, 065655, 034216, 072222, 055557,
                                055552, 055775, 055255, 055222, 071247};

static uint8_t pixels[ROWS * COLS];

typedef struct cloud {
    gridfit_board *board;
    gridfit_set *words; /* those placed so far */
    gridfit_placement placements[MOST_WORDS];
} cloud;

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
            const double x = (col + 0.5 - (double)COLS / 2) / 205;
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

/* False if the word fits nowhere, lying or standing. */
static bool place_word(cloud *picture, size_t index, int32_t dot) {
    const char *word = words[index % COUNT(words)];
    const gridfit_view mask = draw_word(word, dot);
    gridfit_shape *shape = NULL;
    check(gridfit_shape_from_view(&mask, NULL, &shape));
    const gridfit_find_options nearest =
        GRIDFIT_FIND_OPTIONS(.order = GRIDFIT_ORDER_NEAREST, .target = {ROWS, COLS}, .gap = GAP,
                             .allow =
                                 GRIDFIT_ONLY(GRIDFIT_TURN_0) | GRIDFIT_ONLY(GRIDFIT_TURN_270));
    const uint32_t piece = (uint32_t)gridfit_set_count(picture->words);
    gridfit_pose pose;
    const bool fits =
        piece < MOST_WORDS &&
        check(gridfit_board_find(picture->board, shape, &nearest, &pose)) == GRIDFIT_OK;
    if (fits) {
        check(gridfit_board_place(picture->board, shape, pose));
        check(gridfit_set_add(picture->words, gridfit_piece_of(shape, 1), word));
        picture->placements[piece] = (gridfit_placement){.piece = piece, .pose = pose};
    }
    gridfit_shape_free(shape);
    return fits;
}

static bool write_file(void *file, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length;
}

int main(void) {
    static cloud picture;
    const gridfit_view region = draw_heart();
    gridfit_board *outside = NULL;
    check(gridfit_board_from_view(&region, &GRIDFIT_READ_OPTIONS(.invert = 1), &outside));
    check(gridfit_board_copy(outside, &picture.board));
    check(gridfit_set_create(NULL, &picture.words));

    /* Each smaller size gets more words. The smallest goes on until none of them fits. */
    size_t index = 0;
    for (int32_t dot = LARGEST; dot > 1; dot--) {
        for (int32_t left = LARGEST * LARGEST / (dot * dot); left > 0; left--) {
            place_word(&picture, index++, dot);
        }
    }
    for (size_t misses = 0; misses < COUNT(words);) {
        misses = place_word(&picture, index++, 1) ? 0 : misses + 1;
    }

    const gridfit_draw_options svg =
        GRIDFIT_DRAW_OPTIONS(.format = GRIDFIT_DRAW_SVG, .board = outside, .region = 1, .scale = 2);
    const gridfit_status drawn =
        check(gridfit_draw(ROWS, COLS, picture.words, picture.placements,
                           gridfit_set_count(picture.words), &svg, write_file, stdout));
    gridfit_set_free(picture.words);
    gridfit_board_free(picture.board);
    gridfit_board_free(outside);
    if (drawn != GRIDFIT_OK || fflush(stdout) != 0) {
        perror("cloud");
        return 2;
    }
    return 0;
}
