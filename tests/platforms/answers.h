/* Seeded questions for every part of the library, with the answers folded into digests that must
 * be the same on every platform. Compilers order the arguments of a call, and the fields of an
 * initialiser, differently: draw at most one random number in each. */
#ifndef PLATFORMS_ANSWERS_H
#define PLATFORMS_ANSWERS_H

#include "support/random.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* One pass over one area. */
typedef struct survey {
    rng source;
    gridfit_budget budget; /* only sets the threads */
    uint64_t digest;
    int64_t values;    /* how many were folded in */
    int64_t successes; /* how many calls gave GRIDFIT_OK */
} survey;

static inline int32_t draw(survey *run, int32_t least, int32_t most) {
    return rng_between(&run->source, least, most);
}

/* Folding, by value: byte order and padding play no part. */
void note(survey *run, int64_t value);
void note_real(survey *run, double value);
void note_bytes(survey *run, const void *bytes, size_t length);
void note_text(survey *run, const char *text);
void note_pose(survey *run, gridfit_pose pose);
void note_shape(survey *run, const gridfit_shape *shape);
void note_board(survey *run, const gridfit_board *board);
void note_set(survey *run, const gridfit_set *set);
void note_layout(survey *run, const gridfit_layout *layout);
void note_result(survey *run, const gridfit_result *result);

/* Notes a status, and returns whether it is GRIDFIT_OK. An error ends the program, since platforms
 * that fail alike would seem to agree. */
#define ASK(run, call) note_status(run, call, #call)
bool note_status(survey *run, gridfit_status status, const char *call);

/* Random inputs of at most `side` rows and cols. Sides are often where words and vectors end. */
gridfit_shape *any_shape(survey *run, int32_t side);
gridfit_board *any_board(survey *run, int32_t side);
gridfit_pose any_pose(survey *run, int32_t rows, int32_t cols);
gridfit_set *any_set(survey *run, int32_t count, int32_t side);

/* Random weights, at times misaligned, transposed or upside down. The caller frees `storage`. */
gridfit_view any_weights(survey *run, gridfit_type type, int32_t rows, int32_t cols,
                         void **storage);

/* The areas. */
void ask_shapes(survey *run);
void ask_polyominoes(survey *run);
void ask_boards(survey *run);
void ask_layouts(survey *run);
void ask_finds(survey *run);
void ask_maps(survey *run);
void ask_integer_windows(survey *run);
void ask_real_windows(survey *run);
void ask_pairs(survey *run);
void ask_tilings(survey *run);
void ask_sorts(survey *run);
void ask_packings(survey *run);
void ask_drawings(survey *run);
void ask_pictures(survey *run);
void ask_weights(survey *run);
void ask_reader(survey *run);

#endif
