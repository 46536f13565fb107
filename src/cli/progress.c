#include "progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "search.h"

#define FIRST_SECONDS 0.5
#define EVERY_SECONDS 0.1

static atomic_bool interrupted; /* any thread may get the signal */
static struct sigaction former;
static const char *figure_label;
static bool on_terminal;
static double next_line;
static int line_width;

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
    sigaction(SIGINT, &former, NULL);
}

static bool show_progress(void *user, const gridfit_progress *progress) {
    (void)user;
    if (on_terminal && progress->seconds >= next_line) {
        next_line = progress->seconds + EVERY_SECONDS;
        progress_erase();
        line_width = fprintf(stderr, "searching for %.1f s", progress->seconds);
        if (figure_label) {
            line_width += fprintf(stderr, ", %s %" PRId64, figure_label, progress->best);
        }
    }
    return !interrupted;
}

gridfit_budget progress_begin(const char *label) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    const char *kind = getenv("TERM");
    figure_label = label;
    on_terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
    next_line = FIRST_SECONDS;
    /* A shell has its background jobs ignore Ctrl-C. */
    if (sigaction(SIGINT, NULL, &former) == 0 && former.sa_handler != SIG_IGN) {
        sigaction(SIGINT, &action, NULL);
    }
    gridfit_budget budget = search_budget();
    budget.progress = budget.progress ? budget.progress : show_progress;
    return budget;
}

void progress_erase(void) {
    if (line_width > 0) {
        fprintf(stderr, "\r%*s\r", line_width, "");
        line_width = 0;
    }
}

bool progress_end(void) {
    progress_erase();
    sigaction(SIGINT, &former, NULL);
    return interrupted || search_budget().progress != NULL;
}
