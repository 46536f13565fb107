/* Rendering a report: on standard output, and in the files of -o. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "report.h"

extern const flag output_flags[];

void output_report(const report *answer);

/* Prints one of many solutions ahead of a report that has no picture of its own. */
void output_stream(report *answer, const gridfit_result *solution);
bool output_writes_files(void);
bool output_prints_json(void);

/* Fails if anything that was printed could not be written. */
void output_flush(void);

/* Renderers. A failure to write is left in the stream, for its owner to find. */
void render_json(const report *answer, FILE *stream);
void render_listing(const report *answer, FILE *stream, int32_t widest);
void render_for_people(const report *answer);
void render_streamed_json(const report *answer);
void render_streamed_for_people(const report *answer);

/* One page in a format of gridfit_draw. `letters` is as in its options. */
void render_page(const report *answer, uint32_t page, uint32_t format, char *letters, FILE *stream);

#endif
