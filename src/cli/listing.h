/* The pieces of a report as a file of pieces, so that what is shown can be read again. */
#ifndef CLI_LISTING_H
#define CLI_LISTING_H

#include "report.h"

/* A piece of more than `widest` columns gives way to a note. */
void render_listing(const report *answer, FILE *stream, int32_t widest);

#endif
