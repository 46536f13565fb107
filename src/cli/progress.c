#include "progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "numbers.h"

/* A quick search shows no line, and a long one redraws it no faster than it can be read. */
#define FIRST_SECONDS 0.5
#define EVERY_SECONDS 0.1

static atomic_bool interrupted; /* any thread may get the signal */

static void note_interrupt(int number) {
    interrupted = true;
    signal(number, SIG_DFL);
}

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
    return !interrupted;
}

gridfit_budget progress_begin(progress_line *line, const command_options *asked,
                              const char *label) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    const char *kind = getenv("TERM");
    struct sigaction former;
    *line = (progress_line){
        .limits = search_limits_of(asked), .label = label, .next_at = FIRST_SECONDS};
    line->on_terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
    /* A shell has its background jobs ignore Ctrl-C. */
    line->catching = sigaction(SIGINT, NULL, &former) == 0 && former.sa_handler != SIG_IGN;
    if (line->catching) {
        sigaction(SIGINT, &action, NULL);
    }
    gridfit_budget budget = search_budget(&line->limits);
    budget.user = line;
    budget.progress = budget.progress ? budget.progress : show_progress;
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
    if (line->catching) {
        signal(SIGINT, SIG_DFL);
    }
    return interrupted || search_is_overdue(&line->limits);
}
