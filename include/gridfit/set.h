/* Pieces, owned lists of named pieces, and the lists that the library can make. */
#ifndef GRIDFIT_SET_H
#define GRIDFIT_SET_H

#include "gridfit/shape.h"

GRIDFIT_BEGIN_C

#define GRIDFIT_UNLIMITED UINT32_MAX

/* A shape as a search takes it. Counts are literal: a piece whose `most` is 0 takes no part. */
typedef struct gridfit_piece {
    const gridfit_shape *shape; /* borrowed */
    uint32_t allow;             /* its orientations; 0: those of the call */
    uint32_t least, most;       /* copies; `most` may be GRIDFIT_UNLIMITED */
    uint32_t reserved;          /* must be 0 */
} gridfit_piece;

/* Exactly `copies` of a shape, or with GRIDFIT_UNLIMITED any number from none up. */
GRIDFIT_API gridfit_piece gridfit_piece_of(const gridfit_shape *shape, uint32_t copies);

/* A list of named pieces that owns their shapes and names. */
typedef struct gridfit_set gridfit_set;

GRIDFIT_API gridfit_status gridfit_set_create(const gridfit_allocator *allocator,
                                              gridfit_set **set);

/* Appends a piece, with copies of its shape and of `name` (NULL is ""). */
GRIDFIT_API gridfit_status gridfit_set_add(gridfit_set *set, gridfit_piece piece, const char *name);

GRIDFIT_API size_t gridfit_set_count(const gridfit_set *set);

/* The pieces in order, ready for a search. The array lasts until the set changes; its shapes, and
 * the names, last until the set is freed. */
GRIDFIT_API const gridfit_piece *gridfit_set_pieces(const gridfit_set *set);
GRIDFIT_API const char *gridfit_set_name(const gridfit_set *set, size_t index);

/* A number for each piece, such as its price: 0 unless one was read or put. The array lies beside
 * that of the pieces, and lasts as long. */
GRIDFIT_API const int64_t *gridfit_set_values(const gridfit_set *set);
GRIDFIT_API gridfit_status gridfit_set_put_value(gridfit_set *set, size_t index, int64_t value);

GRIDFIT_API void gridfit_set_free(gridfit_set *set);

/* The edge-connected parts of a shape, or its holes (empty regions with no edge-connected way
 * out). `count` gets how many there are. The set gets one unnamed piece for each, in row order of
 * their first cells, with trims in the picture that the shape came from. Either may be NULL. */
GRIDFIT_API gridfit_status gridfit_shape_parts(const gridfit_shape *shape, int64_t *count,
                                               gridfit_set **parts);
GRIDFIT_API gridfit_status gridfit_shape_holes(const gridfit_shape *shape, int64_t *count,
                                               gridfit_set **holes);

/* Polyominoes come in three kinds, named by the orientations under which two count as one. */
#define GRIDFIT_FIXED GRIDFIT_ALLOW_AS_GIVEN
#define GRIDFIT_ONE_SIDED GRIDFIT_ALLOW_ROTATIONS
#define GRIDFIT_FREE GRIDFIT_ALLOW_ALL

#define GRIDFIT_MAX_POLYOMINO_SET 12
#define GRIDFIT_MAX_POLYOMINO_VISIT 24

/* Every polyomino of 1 to GRIDFIT_MAX_POLYOMINO_SET cells of one kind, in canonical form, as one
 * copy that allows the orientations of its kind. Tetrominoes and pentominoes are sorted by their
 * usual letters. A mirror image is J or Z among tetrominoes and has a prime (F') among pentominoes;
 * fixed ones add their turn (T90). Other sizes are numbered from 1 in the order visited. */
GRIDFIT_API gridfit_status gridfit_set_polyominoes(int32_t cells, uint32_t kind,
                                                   const gridfit_allocator *allocator,
                                                   gridfit_set **set);

/* Gets a shape that lasts until it returns. Return false to stop. */
typedef bool (*gridfit_shape_visitor)(void *user, const gridfit_shape *shape);

/* The same polyominoes one at a time, in a fixed order, up to GRIDFIT_MAX_POLYOMINO_VISIT cells.
 * GRIDFIT_STOPPED if `visit` stops. GRIDFIT_ERROR_MEMORY may come after some were visited. */
GRIDFIT_API gridfit_status gridfit_polyominoes_visit(int32_t cells, uint32_t kind,
                                                     const gridfit_allocator *allocator,
                                                     gridfit_shape_visitor visit, void *user);

GRIDFIT_END_C
#endif
