/* bench [--quick] [GROUP...]: runs the named groups of rows, or all of them. */
#include "bench/bench.h"
#include "bench/peers/peers.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} groups[] = {
    {"maps", bench_fit_maps},     {"first", bench_first_fit},           {"queries", bench_queries},
    {"overlap", bench_overlap},   {"windows", bench_windows},           {"pairs", bench_pairs},
    {"tile", bench_tile},         {"tile-threads", bench_tile_threads}, {"pack", bench_pack},
    {"examples", bench_examples}, {"scaling", bench_scaling},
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

static size_t group_named(const char *name) {
    size_t i = 0;
    while (i < COUNT(groups) && strcmp(name, groups[i].name) != 0) {
        i++;
    }
    bench_require(i < COUNT(groups), "there is no group of that name");
    return i;
}

int main(int argc, char **argv) {
    bench_quick = argc > 1 && strcmp(argv[1], "--quick") == 0;
    const int first = bench_quick ? 2 : 1;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    pygame_load();
    print_machine();
    for (size_t i = 0; argc == first && i < COUNT(groups); i++) {
        groups[i].run();
    }
    for (int i = first; i < argc; i++) {
        groups[group_named(argv[i])].run();
    }
    printf("\nAll answers agree.\n");
    return 0;
}
