/* Writing shapes and boards as text, and placed pieces as pictures. */
#ifndef GRIDFIT_WRITE_H
#define GRIDFIT_WRITE_H

#include "gridfit/board.h"
#include "gridfit/result.h"
#include "gridfit/set.h"
#include "gridfit/view.h"

GRIDFIT_BEGIN_C

/* Rows of `#` (filled or taken) and `.`, each ended by a line feed. As with snprintf, at most
 * `capacity` bytes are written, the last of them NUL, and the result is the length of the whole
 * text without its NUL. `text` may be NULL to ask for that length. */
GRIDFIT_API size_t gridfit_shape_text(const gridfit_shape *shape, char *text, size_t capacity);
GRIDFIT_API size_t gridfit_board_text(const gridfit_board *board, char *text, size_t capacity);

/* Takes the next bytes of a picture. Return false to stop. */
typedef bool (*gridfit_sink)(void *user, const char *bytes, size_t length);

/* In colour, neighbours differ while the palette of 12 lasts. */
enum {
    GRIDFIT_DRAW_TEXT = 0, /* a letter for each placement, `#` for blocked and `.` for free */
    GRIDFIT_DRAW_ANSI = 1, /* the same for a terminal: in colour, and two characters a cell */
    GRIDFIT_DRAW_SVG = 2,  /* one outlined path for each placement, titled with its name */
    GRIDFIT_DRAW_PPM = 3   /* raw pixels, after the header "P6\nWIDTH HEIGHT\n255\n" */
};

typedef struct gridfit_draw_options {
    uint32_t size;
    uint32_t format;
    const gridfit_allocator *allocator; /* for scratch */
    /* Of the picture's size. Its taken cells are drawn as blocked, where no piece covers them. */
    const gridfit_board *board;
    /* Of the picture's size. SVG and PPM show it as a heat map, and the pieces as outlines. */
    const gridfit_view *weights;
    /* If not NULL, gets the letter of each placement that is drawn, at its index. That is the first
     * character of its name if no other has it. Past 62 placements, letters repeat. */
    char *letters;
    uint32_t page;    /* placements on other pages are left out */
    uint32_t region;  /* 1: the board's taken cells lie outside the picture, and stay blank */
    int32_t decimals; /* of the weights, as gridfit_weights_decimals gives them */
    uint32_t scale;   /* pixels a cell, up to 256; 0: to suit a screen */
} gridfit_draw_options;
#define GRIDFIT_DRAW_OPTIONS(...) GRIDFIT_OPTIONS(gridfit_draw_options, __VA_ARGS__)

/* Draws `count` placements of the pieces of `set` on rows x cols cells. Where they overlap, the
 * earlier is on top. GRIDFIT_OUT_OF_BOUNDS if one reaches outside, and GRIDFIT_STOPPED if the sink
 * stops. With any other failure, the sink gets nothing. Any bytes are safe as a name. */
GRIDFIT_API gridfit_status gridfit_draw(int32_t rows, int32_t cols, const gridfit_set *set,
                                        const gridfit_placement *placements, size_t count,
                                        const gridfit_draw_options *options, gridfit_sink sink,
                                        void *user);

GRIDFIT_END_C
#endif
