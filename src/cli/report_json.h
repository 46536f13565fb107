/* A report as JSON. A failure to write is left in the stream, for its owner to find. */
#ifndef CLI_REPORT_JSON_H
#define CLI_REPORT_JSON_H

#include "report.h"

void render_json(const report *answer, FILE *stream);

/* One of many solutions, on standard output. */
void render_streamed_json(const report *answer);

#endif
