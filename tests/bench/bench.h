/* The benchmark's harness: it times gridfit and its peers in turn, checks that their answers agree,
 * and prints one row of a Markdown table for each workload. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/random.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Small sizes and single runs: answers are still checked, but the times mean nothing. */
extern bool bench_quick;

/* A size of a workload, in the full run and in the quick one. */
static inline int32_t bench_size(int32_t full, int32_t quick) {
    return bench_quick ? quick : full;
}

/* One way to do a workload. Only `run` is timed; `prepare` and `answer` may be NULL. */
typedef struct contender {
    const char *name;
    void *context;
    int64_t (*run)(void *context);    /* returns the answer, or a digest of it */
    void (*prepare)(void *context);   /* before each run */
    int64_t (*answer)(void *context); /* after the first run, in place of what that returned */
    double tolerance;                 /* the relative error allowed to an inexact peer */
} contender;

/* Times gridfit (the first contender) and the peers by turns, and prints the ratio of the fastest
 * peer's best time to gridfit's. `floor` is the least that it should be, or 0 for none. */
void bench_compare(const char *workload, double floor, const contender *contenders, size_t count);

/* The parts of that, for rows of another kind. bench_time returns the best time in seconds. */
double bench_time(const contender *one, int64_t *answer);
void bench_row(const char *workload, double floor, double seconds, const char *peer,
               double peer_seconds);
double bench_clock(void);

/* Starts a table with these columns, given as "a | b | c". bench_row starts its own. */
void bench_table(const char *columns);

/* What to print beside a figure: nothing, or a mark if it is short of its floor. */
const char *bench_mark(bool holds);

/* Ends the program: at once, or unless the condition holds, or the status is GRIDFIT_OK. */
_Noreturn void bench_fail(const char *what);
static inline void bench_require(bool condition, const char *what) {
    if (!condition) {
        bench_fail(what);
    }
}
void bench_ok(gridfit_status status);

/* Folds a value into a digest. */
static inline int64_t bench_digest(int64_t digest, int64_t value) {
    return (int64_t)(((uint64_t)digest * 1000003U + (uint64_t)value) >> 1);
}

/* Inputs. */
gridfit_shape *bench_shape(grid cells);
gridfit_board *bench_board(grid cells);
grid bench_blob(rng *source, int32_t least, int32_t most);      /* each side in least..most */
grid bench_scatter(rng *source, int32_t side, int32_t percent); /* taken by blobs of 8..64 */
int32_t *bench_weights(rng *source, int32_t side);              /* 1..1000, to be freed */

/* The groups of rows, one to a file; main.c lists them. */
void bench_fit_maps(void);
void bench_first_fit(void);
void bench_queries(void);
void bench_overlap(void);
void bench_windows(void);
void bench_pairs(void);
void bench_pack(void);
void bench_tile(void);
void bench_tile_threads(void);
void bench_examples(void);
void bench_scaling(void);

#endif
