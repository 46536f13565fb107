#include "bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_CONTENDERS = 8, ROUNDS = 5 };

/* In each round a contender repeats for this long, and one slower than the second runs once. */
static const double round_seconds = 0.06;
static const double slow_seconds = 1;

bool bench_quick;

double bench_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

_Noreturn void bench_fail(const char *what) {
    fprintf(stderr, "bench: %s\n", what);
    exit(1);
}

void bench_ok(gridfit_status status) {
    bench_require(status == GRIDFIT_OK, gridfit_status_text(status));
}

static double time_once(const contender *one, int64_t *answer) {
    if (one->prepare) {
        one->prepare(one->context);
    }
    const double start = bench_clock();
    const int64_t result = one->run(one->context);
    const double seconds = bench_clock() - start;
    if (answer) {
        *answer = one->answer ? one->answer(one->context) : result;
    }
    return seconds;
}

static double time_round(const contender *one, double best) {
    const double end = bench_clock() + round_seconds;
    while (!bench_quick && best < slow_seconds && bench_clock() < end) {
        best = fmin(best, time_once(one, NULL));
    }
    return best;
}

double bench_time(const contender *one, int64_t *answer) {
    double best = time_once(one, answer);
    for (int round = 0; round < ROUNDS; round++) {
        best = time_round(one, best);
    }
    return best;
}

void bench_table(const char *columns) {
    static const char *current = "";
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

static void print_figure(double value, const char *unit) {
    printf("%.*f%s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, unit);
}

static void print_seconds(double seconds) {
    if (seconds < 1e-3) {
        print_figure(seconds * 1e6, " µs | ");
    } else {
        print_figure(seconds < 1 ? seconds * 1e3 : seconds, seconds < 1 ? " ms | " : " s | ");
    }
}

void bench_row(const char *workload, double floor, double seconds, const char *peer,
               double peer_seconds) {
    bench_table("workload | gridfit | fastest peer | its time | ratio | floor");
    printf("| %s | ", workload);
    print_seconds(seconds);
    printf("%s | ", peer);
    print_seconds(peer_seconds);
    print_figure(peer_seconds / seconds, "x");
    printf("%s | ", bench_mark(peer_seconds / seconds >= floor));
    if (floor > 0) {
        printf("%gx ", floor);
    }
    printf("|\n");
}

void bench_compare(const char *workload, double floor, const contender *contenders, size_t count) {
    double best[MOST_CONTENDERS] = {0};
    int64_t answers[MOST_CONTENDERS] = {0};
    bench_require(count >= 2 && count <= MOST_CONTENDERS, "a row needs 2 to 8 contenders");
    for (size_t i = 0; i < count; i++) {
        best[i] = time_once(&contenders[i], &answers[i]);
        const double error = fabs((double)answers[i] - (double)answers[0]);
        if (answers[i] != answers[0] &&
            !(error < contenders[i].tolerance * fabs((double)answers[0]))) {
            fprintf(stderr, "%s: %s\n", workload, contenders[i].name);
            bench_fail("the answers differ");
        }
    }
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        best[turn % count] = time_round(&contenders[turn % count], best[turn % count]);
    }
    size_t fastest = 1;
    for (size_t i = 2; i < count; i++) {
        fastest = best[i] < best[fastest] ? i : fastest;
    }
    bench_row(workload, floor, best[0], contenders[fastest].name, best[fastest]);
}
