/* One page of a report as a picture. A failure to write is left in the stream, for its owner to
 * find. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "report.h"

/* In a format of gridfit_draw. `letters` is as in its options. */
void render_page(const report *answer, uint32_t page, uint32_t format, char *letters, FILE *stream);

/* The atlas if the pieces are sprites, and otherwise the drawing. */
void render_png(const report *answer, uint32_t page, FILE *stream);

#endif
