/* Prints the kernel path, and then a line for each area: its name, how many values it folded, and
 * their digest. .ci/platforms and .ci/single compare that text between builds. */
#include "platforms/answers.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEVERAL_THREADS = 3 };

typedef enum threading {
    ALONE,    /* takes no budget */
    EXACT,    /* the same for any number of threads */
    HEURISTIC /* repeats for one number of threads */
} threading;

typedef struct area {
    const char *name;
    void (*ask)(survey *run);
    threading threads;
} area;

static const area areas[] = {
    {"shapes", ask_shapes, ALONE},
    {"polyominoes", ask_polyominoes, ALONE},
    {"boards", ask_boards, ALONE},
    {"layouts", ask_layouts, ALONE},
    {"finds", ask_finds, EXACT},
    {"maps", ask_maps, EXACT},
    {"integer-windows", ask_integer_windows, EXACT},
    {"real-windows", ask_real_windows, EXACT},
    {"pairs", ask_pairs, EXACT},
    {"tilings", ask_tilings, EXACT},
    {"sorts", ask_sorts, EXACT},
    {"packings", ask_packings, HEURISTIC},
    {"drawings", ask_drawings, ALONE},
    {"pictures", ask_pictures, ALONE},
    {"weights", ask_weights, ALONE},
    {"reader", ask_reader, ALONE},
};

static uint64_t report(const area *asked, uint32_t threads) {
    survey run = {.source = {1}, .budget = GRIDFIT_BUDGET(.threads = threads)};
    asked->ask(&run);
    if (run.successes == 0) {
        fprintf(stderr, "answers: no call succeeded in %s\n", asked->name);
        exit(EXIT_FAILURE);
    }
    printf("%s/%u %lld %016llx\n", asked->name, (unsigned)threads, (long long)run.values,
           (unsigned long long)run.digest);
    return run.digest;
}

int main(void) {
    puts(gridfit_kernel());
    for (const area *asked = areas; asked < areas + COUNT(areas); asked++) {
        const uint64_t alone = report(asked, 1);
        const uint64_t shared = asked->threads == ALONE ? alone : report(asked, SEVERAL_THREADS);
        if (shared != alone && asked->threads == EXACT) {
            fprintf(stderr, "answers: threads change the answers in %s\n", asked->name);
            return EXIT_FAILURE;
        }
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
