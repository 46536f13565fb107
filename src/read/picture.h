/* The rows of one picture as cells: how they are separated, and which of them are filled. */
#ifndef GRIDFIT_READ_PICTURE_H
#define GRIDFIT_READ_PICTURE_H

#include "core/shape/bits.h"
#include "read/input.h"
#include "read/lines.h"

/* A symbol, and the text where it first stands. The symbol is 0 if there is none. */
typedef struct gridfit_sighting {
    uint32_t symbol;
    gridfit_span text;
} gridfit_sighting;

typedef struct gridfit_picture {
    const gridfit_input *input;
    gridfit_row_list source;
    char separator;      /* of fields; 0 if each character is a cell */
    bool alternate;      /* only every other character is a cell */
    gridfit_span indent; /* what every row starts with */
    int64_t rows, cols;
    int64_t written;            /* the longest row with its indentation and trailing blanks */
    const char *ambiguous;      /* a space that could be a cell or a separator; else NULL */
    gridfit_sighting filled[2]; /* the first two filled symbols, and the same for empty ones */
    gridfit_sighting empty[2];
    gridfit_sighting bad; /* the first cell that is no symbol */
} gridfit_picture;

/* Whether a symbol is one of those that stand for an empty cell. */
bool gridfit_symbol_is_empty(uint32_t symbol);

/* '1' or '0' for a word that programs write for one, such as `true` or `0.0`; else 0. */
uint32_t gridfit_word_symbol(gridfit_span word);

/* Whether tabs separate the cells of this row, rather than indent or trail it. */
bool gridfit_row_is_tabbed(gridfit_span row);

/* As GRIDFIT_SPACES_EMPTY, and those before and after the rows are cells too. */
#define GRIDFIT_SPACES_FRAME 3U

/* Measures a picture. `spaces` is that or as in the options. Faults are noted, not yet reported. */
void gridfit_picture_survey(gridfit_picture *picture, const gridfit_input *input,
                            gridfit_row_list source, uint32_t spaces);

/* Reports what stands in the way of drawing it as a shape or region, or else as a board. */
gridfit_status gridfit_picture_check(const gridfit_picture *picture, bool board);

/* Calls `visit` for each filled cell of a checked picture, in row order. */
typedef void (*gridfit_picture_visitor)(void *user, int32_t row, int32_t col, uint32_t symbol);
void gridfit_picture_visit(const gridfit_picture *picture, gridfit_picture_visitor visit,
                           void *user);

/* Sets the filled cells in an empty grid of the picture's size. */
void gridfit_picture_draw(const gridfit_picture *picture, const gridfit_bits *bits);

#endif
