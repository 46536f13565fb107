/* The SHAPES operands: files, folders, inline rows and named sets. */
#ifndef CLI_PIECES_H
#define CLI_PIECES_H

#include "flags.h"

extern const flag orient_flags[];

/* Where a piece came from. */
typedef struct piece_origin {
    char *path;         /* of its file; else NULL */
    char *rule;         /* by which the pixels of an image were filled; else NULL */
    int32_t rows, cols; /* of a PNG image; else 0 */
} piece_origin;

typedef struct piece_list {
    gridfit_set *set; /* every piece has a name in UTF-8 and its own orientations */
    piece_origin *origins;
    size_t copies;  /* of all pieces together, at most GRIDFIT_MAX_ITEMS */
    char **skipped; /* the paths of images that have no filled pixel */
    size_t skipped_count;
} piece_list;

/* Reads at least one piece into an empty list, or fails. */
void pieces_load(piece_list *pieces, char **operands, int count);
void pieces_free(piece_list *pieces);

/* The orientations that all pieces allow, or 0 if they differ. */
uint32_t pieces_allow(const piece_list *pieces);

#endif
