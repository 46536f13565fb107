#include "progress.h"

#include <unistd.h>

#include "numbers.h"

/* A quick search shows no line, and a long one redraws it no faster than it can be read. */
#define FIRST_SECONDS 0.5
#define EVERY_SECONDS 0.1

static bool show_progress(void *user, const gridfit_progress *progress) {
    progress_line *line = user;
    if (line->on_terminal && progress->seconds >= line->next_at) {
        line->next_at = progress->seconds + EVERY_SECONDS;
        progress_erase(line);
        line->width = fprintf(stderr, "searching for %.1f s", progress->seconds);
        if (line->label) {
            char *figure = fixed_point_text(progress->best, line->decimals);
            line->width += fprintf(stderr, ", %s %s", line->label, figure);
            free(figure);
        }
    }
    return !search_is_interrupted();
}

gridfit_budget progress_begin(progress_line *line, const command_options *asked,
                              const char *label) {
    const char *kind = getenv("TERM");
    *line =
        (progress_line){.limits = search_begin(asked), .label = label, .next_at = FIRST_SECONDS};
    line->on_terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
    gridfit_budget budget = search_budget(&line->limits);
    budget.user = line;
    budget.progress = show_progress;
    return budget;
}

void progress_erase(progress_line *line) {
    if (line->width > 0) {
        fprintf(stderr, "\r%*s\r", line->width, "");
        line->width = 0;
    }
}

bool progress_end(progress_line *line) {
    progress_erase(line);
    return search_end(&line->limits);
}
