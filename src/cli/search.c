#include "search.h"

#include <time.h>

search_settings search;

static void read_seconds(const flag *self, const char *text) {
    char *end = NULL;
    search.seconds = strtod(text, &end);
    if (*end || !(search.seconds > 0 && search.seconds < 1e9)) {
        flag_refuse(self, text, "a number of seconds above 0");
    }
}

static void read_seed(const flag *self, const char *text) {
    if (!parse_number(text, &search.seed)) {
        flag_refuse(self, text, "a whole number of at most 64 bits");
    }
}

const flag budget_flags[] = {
    {"time", "SECONDS", "stop searching after this long", .read = read_seconds},
    {"threads", "N", "use up to N threads", flag_number, .target = &search.threads, 1,
     GRIDFIT_MAX_THREADS},
    {"seed", "N", "the seed of any random choices", .read = read_seed},
    {0}};

const flag spacing_flags[] = {{"gap", "N", "keep N free cells around each piece", flag_number,
                               .target = &search.gap, 0, GRIDFIT_MAX_SPACING},
                              {"margin", "N", "keep N cells between the pieces and the edge",
                               flag_number, .target = &search.margin, 0, GRIDFIT_MAX_SPACING},
                              {"align", "N", "place at rows and columns that are multiples of N",
                               flag_number, .target = &search.align, 1, GRIDFIT_MAX_SPACING},
                              {"fill-holes", NULL, "put nothing in the holes of a piece",
                               flag_switch, .target = &search.fill_holes},
                              {0}};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool stop_at_once(void *user, const gridfit_progress *progress) {
    (void)user;
    (void)progress;
    return false;
}

gridfit_budget search_budget(void) {
    static double deadline;
    gridfit_budget budget = GRIDFIT_BUDGET(.threads = search.threads);
    if (search.seconds > 0) {
        const double left = deadline > 0 ? deadline - now() : search.seconds;
        deadline = deadline > 0 ? deadline : now() + search.seconds;
        budget.seconds = left > 0 ? left : 0;
        budget.progress = left > 0 ? NULL : stop_at_once;
    }
    return budget;
}
