/* The benchmark's output, as Markdown tables. */
#include "bench/bench.h"

#include <stdio.h>
#include <string.h>

static const char *current = ""; /* the columns of the open table */

void bench_end_table(void) {
    current = "";
}

void bench_table(const char *columns) {
    if (strcmp(current, columns) != 0) {
        current = columns;
        printf("\n| %s |\n|---|", columns);
        for (const char *bar = strchr(columns, '|'); bar; bar = strchr(bar + 1, '|')) {
            printf("--:|");
        }
        printf("\n");
    }
}

const char *bench_mark(bool holds) {
    return holds || bench_quick ? "" : " (short)";
}

void bench_print_figure(double value, const char *unit) {
    printf("%.*f%s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, unit);
}

void bench_print_time(double seconds) {
    static const char *const units[] = {" s", " ms", " µs", " ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT(units); unit++) {
        seconds *= 1e3;
    }
    bench_print_figure(seconds, units[unit]);
}

void bench_print_solver(double seconds, double peer, int32_t limit) {
    if (peer <= 0) {
        printf("| %s | |\n", peer < 0 ? "not installed" : bench_format("none in %d s", limit));
        return;
    }
    printf("| ");
    bench_print_time(peer);
    printf(" | ");
    bench_print_figure(peer / seconds, "x |\n");
}

void bench_print_race(const char *workload, race result, double floor) {
    const double ratio = result.peer_seconds / result.seconds;
    printf("| %s | ", workload);
    bench_print_time(result.seconds);
    printf(" | %s | ", result.peer);
    bench_print_time(result.peer_seconds);
    printf(" | ");
    bench_print_figure(ratio, "x");
    printf("%s | ", bench_mark(ratio >= floor));
    if (floor > 0) {
        printf("%gx ", floor);
    }
    printf("|");
}

void bench_row(const char *workload, double floor, race result) {
    bench_table("workload | gridfit | fastest peer | its time | ratio | floor");
    bench_print_race(workload, result, floor);
    printf("\n");
}

void bench_compare(const char *workload, double floor, const contender *contenders, size_t count) {
    bench_row(workload, floor, bench_race(workload, THREAD_TIME, contenders, count));
}
