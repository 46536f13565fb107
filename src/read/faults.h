/* What is wrong with a picture, and what is in doubt about the lines in and around it. */
#ifndef GRIDFIT_READ_FAULTS_H
#define GRIDFIT_READ_FAULTS_H

#include "read/picture.h"

/* Reports what stands in the way of drawing it. */
gridfit_status gridfit_picture_check(const gridfit_picture *picture);

/* A gridfit_doubt. Its context is the picture, or NULL beside a piece that has none. */
const char *gridfit_picture_doubt(const void *context, const gridfit_line *line);

#endif
