/* bench [--quick] [--seed N] [NAME...]: runs the named groups of rows, or all of them. A name that
 * is no group's chooses the everyday rows that start with it. */
#include "bench/bench.h"
#include "bench/everyday/everyday.h"
#include "bench/peers/peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} groups[] = {
    {"everyday", bench_everyday},
    {"bitboard", bench_bitboard},
    {"maps", bench_fit_maps},
    {"first", bench_first_fit},
    {"queries", bench_queries},
    {"overlap", bench_overlap},
    {"windows", bench_windows},
    {"pairs", bench_pairs},
    {"tile", bench_tile},
    {"find", bench_find},
    {"best", bench_best},
    {"room", bench_room},
    {"tile-threads", bench_tile_threads},
    {"tile-parts", bench_tile_parts},
    {"pack", bench_pack},
    {"records", bench_records},
    {"examples", bench_examples},
    {"scaling", bench_scaling},
    {"growth", bench_growth},
    {"delays", bench_delays},
    {"size", bench_program_sizes},
    {"portable", bench_portable},
    {"python", bench_python},
};

static void print_machine(void) {
    char line[256] = "";
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info) && strncmp(line, "model name", 10) != 0) {
    }
    const char *model = strncmp(line, "model name", 10) == 0 ? strchr(line, ':') : NULL;
    printf("CPU%s", model ? model : ": unknown\n");
    if (info) {
        fclose(info);
    }
    printf("gridfit %s (%s), compiler %s; %s, %s, pygame %s\n", gridfit_version(), gridfit_kernel(),
           __VERSION__, opencv_version(), leptonica_version(), PYGAME_VERSION);
}

static void run_named(const char *name) {
    size_t i = 0;
    while (i < COUNT(groups) && strcmp(name, groups[i].name) != 0) {
        i++;
    }
    if (i < COUNT(groups)) {
        groups[i].run();
    } else {
        bench_require(everyday_run(name), "no group or row has that name");
    }
    bench_release();
}

/* Returns the index of the first name. */
static int read_flags(int argc, char **argv) {
    int i = 1;
    for (; i < argc && argv[i][0] == '-'; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            bench_quick = true;
            continue;
        }
        bench_require(strcmp(argv[i], "--seed") == 0 && i + 1 < argc,
                      "usage: bench [--quick] [--seed N] [NAME...]");
        char *end = NULL;
        bench_seed = strtoull(argv[++i], &end, 10);
        bench_require(end != argv[i] && !*end && bench_seed <= UINT32_MAX,
                      "a seed is a 32-bit number");
    }
    return i;
}

int main(int argc, char **argv) {
    const int first = read_flags(argc, argv);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    pygame_load();
    opencv_use_one_thread();
    print_machine();
    printf("seed %llu; hand-written peers %s AVX2\n", (unsigned long long)bench_seed,
           hand_has_avx2() ? "with" : "without");
    for (size_t i = 0; argc == first && i < COUNT(groups); i++) {
        run_named(groups[i].name);
    }
    for (int i = first; i < argc; i++) {
        run_named(argv[i]);
    }
    printf("\nAll answers agree.\n");
    return 0;
}
