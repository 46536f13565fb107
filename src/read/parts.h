/* Making a piece of each letter or connected part of one picture. */
#ifndef GRIDFIT_READ_PARTS_H
#define GRIDFIT_READ_PARTS_H

#include "read/picture.h"

/* Appends a piece like `piece` for each filled symbol, in the order met, named after it. */
gridfit_status gridfit_split_letters(const gridfit_picture *picture, gridfit_piece piece,
                                     gridfit_set *set);

/* The same for each connected part. With a name, they are NAME.1, NAME.2 and so on: `name` must
 * have room for GRIDFIT_SUFFIX_ROOM bytes from its NUL on. */
#define GRIDFIT_SUFFIX_ROOM 16
gridfit_status gridfit_split_parts(const gridfit_shape *shape, char *name, gridfit_piece piece,
                                   gridfit_set *set);

#endif
