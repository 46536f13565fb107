/* A picture is a table whose cells are symbols, each of them filled or empty. */
#ifndef GRIDFIT_READ_PICTURE_PICTURE_H
#define GRIDFIT_READ_PICTURE_PICTURE_H

#include "core/shape/bits.h"
#include "core/shape/shape.h"
#include "read/text/input.h"

/* The symbol of a field that holds several; and that of a missing value such as `NA`, which is
 * empty in a shape or region, and taken on a board. */
enum { GRIDFIT_NO_SYMBOL = 0x110001, GRIDFIT_MISSING };

bool gridfit_symbol_is_empty(uint32_t symbol);

/* The symbol of a field: its only character, that of a word such as `true`, or a space for none. */
uint32_t gridfit_field_symbol(gridfit_span field);

/* What some text is drawn in, leaving out separators, quotes and brackets. */
typedef struct gridfit_alphabet {
    uint32_t symbols[3]; /* the first that are not empty ones, in lower case; then 0 */
    int count;
    bool letter; /* One of its symbols is a letter. */
    bool dotted; /* It has a visible empty symbol. */
} gridfit_alphabet;
gridfit_alphabet gridfit_alphabet_of(gridfit_span text);

static inline bool gridfit_alphabet_has(const gridfit_alphabet *seen, uint32_t symbol) {
    return symbol == seen->symbols[0] || symbol == seen->symbols[1] || symbol == seen->symbols[2];
}

/* Whether text has no symbol but those listed, empty ones and separators. */
bool gridfit_drawn_in(gridfit_span text, const char *list);

/* Whether tabs separate the cells of this row, rather than indent or trail it. */
bool gridfit_row_is_tabbed(gridfit_span row);

/* Whether there are several rows, and all have as many characters. */
bool gridfit_rows_have_one_width(const gridfit_rows *table);

/* A symbol and the text where it stands. The symbol is 0 if there is none. */
typedef struct gridfit_sighting {
    uint32_t symbol;
    gridfit_span text;
} gridfit_sighting;

typedef struct gridfit_picture {
    const gridfit_input *input;
    gridfit_rows table; /* Its separator is 0 if each character is a cell. */
    bool alternate;     /* Only every other character is a cell. */
    bool literal;       /* A quote is a cell too. */
    bool numbers;       /* The cells are whole numbers, of which the positive ones are filled. */
    size_t indent;      /* the bytes that every row starts with */

    /* The survey finds the rest. A span's `begin` is NULL where it has found none. */
    int64_t cols, written;      /* of the longest row, without and with the blanks at its ends */
    int64_t usual;              /* the width of most rows, if most have one width */
    int64_t lettered;           /* rows with a symbol that is empty only as --filled omits it */
    bool dotted;                /* It has a visible symbol that is empty by itself. */
    uint32_t ground;            /* such a symbol from a row that is not lettered; else 0 */
    gridfit_sighting filled[2]; /* the first two filled symbols */
    gridfit_sighting empty[2];  /* the first two empty ones, other than a space */
    gridfit_sighting bad;       /* the first cell that is no symbol */
    gridfit_span vacant[2];     /* two different `numbers` that are not positive */
    int64_t inner;              /* the largest of the `numbers` past the first row and column */
    bool blanks;                /* Some of the `numbers` are left out. */
    gridfit_span ambiguous;     /* a space that could be a cell or a separator */
    gridfit_span missing;       /* a cell such as `NA` */
    gridfit_span header;        /* a header that could not be dropped */
    gridfit_span spacer;        /* a row of empty fields, or a blank line among rows of fields */
    struct {
        int64_t cells;
        const char *end;
    } shortest[2]; /* of the rows that are not blank, without and with their trailing blanks */
} gridfit_picture;

/* This is as GRIDFIT_SPACES_EMPTY, and the spaces before and after the rows are cells too. */
#define GRIDFIT_SPACES_FRAME 3U

/* Works out how a picture is written, unless the table has its separator, and measures it. `spaces`
 * is as in the options, or a frame. Faults are noted, and not yet reported. */
void gridfit_picture_survey(gridfit_picture *picture, const gridfit_input *input,
                            gridfit_rows table, uint32_t spaces);

/* Whether its cells are other than one filled symbol and empty ones, and no option allows that. */
static inline bool gridfit_picture_is_mixed(const gridfit_picture *picture) {
    return picture->bad.symbol || (picture->filled[1].symbol && !picture->input->any_symbols);
}

/* What some text holds, if it is read as a row of a picture. */
typedef struct gridfit_tally {
    int64_t cols, written;          /* without and with its trailing blanks */
    int64_t filled, empty, foreign; /* by the picture's symbols; spaces are none of them */
    int64_t same;                   /* dots, and the picture's very symbols in their letter case */
    bool wide;                      /* It is as wide as the picture. */
} gridfit_tally;
gridfit_tally gridfit_picture_tally(const gridfit_picture *picture, gridfit_span row);

/* Surveys it again without its header and index, if it has those and is no picture with them.
 * `title` is the line directly above it, or NULL. Returns whether that was the header. */
bool gridfit_picture_unlabel(gridfit_picture *picture, const gridfit_span *title);

/* Reports what keeps it from having one meaning. The two calls after this need that it passed. */
gridfit_status gridfit_picture_check(const gridfit_picture *picture);

/* Sets the filled cells, and the `missing` ones if asked, in an empty grid of its size. */
void gridfit_picture_draw(const gridfit_picture *picture, bool missing, const gridfit_bits *bits);

/* Appends a piece like `piece` for each filled symbol, in the order met and named after it. */
gridfit_status gridfit_picture_split(const gridfit_picture *picture, gridfit_arena *scratch,
                                     gridfit_piece piece);

#endif
