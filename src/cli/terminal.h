/* A report for people, on standard output: the picture, its key, and a line of figures. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "report.h"

void render_for_people(const report *answer);

/* One of many solutions: its picture alone. */
void render_streamed_for_people(const report *answer);

#endif
