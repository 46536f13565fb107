#include "bench/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_CONTENDERS = 8, ROUNDS = 12 };

/* Many short rounds by turns give every contender a share of the machine's quiet moments. */
static const double round_seconds = 0.025;
/* A contender that has used this much sits out the remaining rounds. */
static const double most_seconds = 1;
/* Reading a clock can take a microsecond, so quick runs are timed in batches of this length. */
static const double batch_seconds = 100e-6;

bool bench_quick;

static double read_clock(time_kind kind) {
    struct timespec now;
    clock_gettime(kind == WALL_TIME ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_clock(void) {
    return read_clock(WALL_TIME);
}

_Noreturn void bench_fail(const char *what) {
    fprintf(stderr, "bench: %s\n", what);
    exit(1);
}

void bench_ok(gridfit_status status) {
    bench_require(status == GRIDFIT_OK, gridfit_status_text(status));
}

int64_t bench_thousandths(double sum) {
    return llround(sum * 1000);
}

typedef struct timer {
    const contender *one;
    time_kind kind;
    double best, spent;
    int64_t result; /* of the last run */
} timer;

static void time_batch(timer *own, int repeats) {
    const contender *one = own->one;
    if (one->prepare) {
        one->prepare(one->context);
    }
    const double start = read_clock(own->kind);
    for (int i = 0; i < repeats; i++) {
        own->result = one->run(one->context);
    }
    /* A clock too coarse to see the batch must not make it look free. */
    const double seconds = read_clock(own->kind) - start;
    own->best = fmin(own->best, (seconds > 0 ? seconds : batch_seconds) / repeats);
    own->spent += seconds;
}

static timer time_first_run(const contender *one, time_kind kind, int64_t *answer) {
    timer own = {one, kind, INFINITY, 0, 0};
    time_batch(&own, 1);
    if (answer) {
        *answer = one->answer ? one->answer(one->context) : own.result;
    }
    return own;
}

static void time_round(timer *own) {
    const double end = read_clock(own->kind) + round_seconds;
    while (!bench_quick && own->spent < most_seconds && read_clock(own->kind) < end) {
        time_batch(own, own->one->prepare ? 1 : 1 + (int)(batch_seconds / own->best));
    }
}

double bench_time(const contender *one, int64_t *answer) {
    timer own = time_first_run(one, WALL_TIME, answer);
    for (int round = 0; round < ROUNDS; round++) {
        time_round(&own);
    }
    return own.best;
}

static void require_agreement(const char *workload, const contender *peer, int64_t theirs,
                              int64_t ours) {
    const double error = fabs((double)theirs - (double)ours);
    if (theirs != ours && !(error < peer->tolerance * fabs((double)ours))) {
        fprintf(stderr, "%s: %s\n", workload, peer->name);
        bench_fail("the answers differ");
    }
}

race bench_race(const char *workload, time_kind kind, const contender *contenders, size_t count) {
    timer timers[MOST_CONTENDERS];
    int64_t answers[MOST_CONTENDERS] = {0};
    bench_require(count >= 2 && count <= MOST_CONTENDERS, "a row needs 2 to 8 contenders");
    for (size_t i = 0; i < count; i++) {
        timers[i] = time_first_run(&contenders[i], kind, &answers[i]);
        require_agreement(workload, &contenders[i], answers[i], answers[0]);
    }
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        time_round(&timers[turn % count]);
    }
    size_t fastest = 1;
    for (size_t i = 2; i < count; i++) {
        fastest = timers[i].best < timers[fastest].best ? i : fastest;
    }
    return (race){timers[0].best, contenders[fastest].name, timers[fastest].best};
}
