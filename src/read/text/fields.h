/* The one model of a table, on which pictures, cut lists, coordinates and weights are read.
 *
 * A table is a list of rows, and a row is a span of fields between separators. Fields are never
 * stored: each pass cuts them from the text again, so a table takes memory only for its rows. */
#ifndef GRIDFIT_READ_TEXT_FIELDS_H
#define GRIDFIT_READ_TEXT_FIELDS_H

#include "read/text/span.h"

typedef enum gridfit_notation {
    GRIDFIT_IN_LINES,  /* a line each, or for a picture also between slashes */
    GRIDFIT_IN_LISTS,  /* [0,1], [1,1] */
    GRIDFIT_IN_STRINGS /* ".#", "##", which may hold escapes */
} gridfit_notation;

/* A table, as its rows. */
typedef struct gridfit_rows {
    gridfit_span *rows;
    int64_t count;
    gridfit_span place; /* where it starts, for messages */
    gridfit_notation notation;
    char separator; /* A space stands for any run of white space. */
    int64_t labels; /* the columns before its cells */
} gridfit_rows;

/* The table without its first row. */
gridfit_rows gridfit_rows_below(gridfit_rows table);

/* The separators, as the bits of a set. */
enum { GRIDFIT_TAB = 1, GRIDFIT_SEMICOLON = 2, GRIDFIT_COMMA = 4, GRIDFIT_BAR = 8 };
enum { GRIDFIT_SPACE = 16 };

/* Those that a row has outside its quotes, and not as white space at its ends. */
uint32_t gridfit_separators_in(gridfit_span row);

/* The one of a set that separates fields is the first in the order above, or else a space. */
char gridfit_separator_among(uint32_t separators);

/* The separator of a line that stands alone, in which a bar is a symbol. */
static inline char gridfit_separator_of(gridfit_span line) {
    return gridfit_separator_among(gridfit_separators_in(line) & ~GRIDFIT_BAR);
}

/* A cursor over the fields of a row. */
typedef struct gridfit_fields {
    gridfit_span rest;
    char separator;
    bool done;
} gridfit_fields;

/* Takes the next field, trimmed and without its quotes. */
bool gridfit_field_next(gridfit_fields *fields, gridfit_span *field);

/* The fields of a row from a column on. */
static inline gridfit_fields gridfit_fields_of(gridfit_span row, char separator, int64_t col) {
    gridfit_fields fields = {row, separator, false};
    for (gridfit_span field; col > 0 && gridfit_field_next(&fields, &field);) {
        col--;
    }
    return fields;
}

/* One field, which is empty if the row has no such column. */
gridfit_span gridfit_field_at(gridfit_span row, char separator, int64_t col);
gridfit_span gridfit_rows_field(const gridfit_rows *table, int64_t row, int64_t col);

/* Whether a row has nothing in any field. */
bool gridfit_row_is_empty(gridfit_span row, char separator);

/* A line in two parts, such as `height 4` or `Author: Kim`. */
typedef struct gridfit_entry {
    gridfit_span key, value;
    bool found;
} gridfit_entry;

/* Cuts a line that has exactly two words. */
gridfit_entry gridfit_two_words(gridfit_span line);

/* A number, whose size is mantissa x 10^exponent with the exponent as near 0 as 18 digits allow. */
typedef struct gridfit_number {
    int64_t mantissa, exponent;
    gridfit_span digits; /* with their marks, as they are written before any `e` */
    int64_t power;       /* as it is written after the `e` */
    bool negative;
    bool exact;    /* The mantissa holds all its digits. */
    bool marked;   /* It has a point or a comma. */
    bool doubtful; /* That could set off decimals or thousands, as in `1,234`. */
} gridfit_number;

/* Reads what follows the leading digits of a number, for the next function. */
bool gridfit_number_finish(gridfit_number *number, gridfit_span field, char mark);

/* Reads a field as a number whose decimal mark is `mark`. Most are a few digits and no more. */
static inline bool gridfit_number_read(gridfit_span field, char mark, gridfit_number *number) {
    const bool negative = gridfit_span_take_minus(&field);
    const gridfit_number start = {0, 0, field, 0, negative, true, false, false};
    *number = start;
    number->mantissa = gridfit_span_take_count(&field);
    if (gridfit_span_empty(field) && gridfit_span_length(start.digits) <= GRIDFIT_COUNT_DIGITS) {
        return number->mantissa >= 0;
    }
    return gridfit_number_finish(number, field, mark);
}

/* Whether a field is a whole number of at most 18 digits, as `-3`, `27.0` and `7E+00` are. If it
 * is not, `value` means nothing. */
bool gridfit_whole_number(gridfit_span field, int64_t *value);

typedef enum gridfit_field_kind {
    GRIDFIT_FIELD_EMPTY,
    GRIDFIT_FIELD_MISSING, /* NA, NaN and their like */
    GRIDFIT_FIELD_NUMBER,  /* with either decimal mark */
    GRIDFIT_FIELD_WORD
} gridfit_field_kind;
gridfit_field_kind gridfit_field_kind_of(gridfit_span field);

/* How a sequence of whole numbers runs. Start with zeros. */
typedef struct gridfit_sequence {
    int64_t count, start, last, step, rises, falls;
    bool uneven; /* Its steps differ. */
} gridfit_sequence;
void gridfit_sequence_add(gridfit_sequence *sequence, int64_t value);

/* Six decimals are enough for the steps of an axis, and leave room for times in milliseconds. */
enum { GRIDFIT_RUN_DECIMALS = 6, GRIDFIT_ONE = 1000000 };

/* What a row or a column holds. This is the evidence on which labels are told from cells. */
typedef struct gridfit_contents {
    gridfit_span first;
    int64_t length, width; /* how many fields there are, and up to the last that is not empty */
    int64_t numbers, words, missing, empty;
    int64_t dashes;            /* words such as `-`, which people write for a missing number */
    bool labelled;             /* The first field is some other word. */
    int64_t years, near_years; /* numbers that are likely years, and that are of their size */
    int64_t wholes, codes;     /* fields of digits alone, and those of them like `0042` */
    gridfit_sequence run;      /* the numbers, in units of which GRIDFIT_ONE make 1 */
    int64_t largest;           /* the size of the largest, in those units */
    int64_t zeros, ones;
    bool even;  /* All fields are numbers, in equal steps other than 0. */
    bool index; /* They are digits alone, and count up in ones from 0 or 1. */
} gridfit_contents;

gridfit_contents gridfit_row_contents(gridfit_span row, char separator, int64_t from_col);
gridfit_contents gridfit_column_contents(const gridfit_rows *table, int64_t col);

/* Whether numbers run as the labels of an axis do. */
static inline bool gridfit_is_axis(const gridfit_contents *seen) {
    return seen->years == seen->width || seen->index || (seen->even && seen->wholes > 2);
}

/* Whether a header shows that the first column under it is an index, as pandas and R write one:
 * its corner is empty and the column is full, or it is one short and the column numbers the rows.
 */
bool gridfit_header_has_index(const gridfit_contents *header, const gridfit_rows *body);

/* A label without its unit in brackets. */
gridfit_span gridfit_label_stem(gridfit_span label);

/* A label that mentions one of these says that its row or column holds totals. */
#define GRIDFIT_TOTAL_NAMES "total totals subtotal sum sums "

#endif
