/* The benchmark's harness: it times gridfit and its peers in turn, checks that their answers agree,
 * and prints one row of a Markdown table for each workload. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "bench/peers/peers.h"
#include "support/random.h"

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Small sizes and single runs: answers are still checked, but the times mean nothing. */
extern bool bench_quick;

/* A size of a workload, in the full run and in the quick one. */
static inline int32_t bench_size(int32_t full, int32_t quick) {
    return bench_quick ? quick : full;
}

/* Timing: harness.c. */

/* One way to do a workload. Only `run` is timed; `prepare` and `answer` may be NULL. */
typedef struct contender {
    const char *name;
    void *context;
    int64_t (*run)(void *context);    /* returns the answer, or a digest of it */
    void (*prepare)(void *context);   /* before each run */
    int64_t (*answer)(void *context); /* after the first run, in place of what that returned */
    double tolerance;                 /* the relative error allowed to an inexact peer */
} contender;

static inline contender bench_contender(const char *name, void *context, int64_t (*run)(void *)) {
    return (contender){.name = name, .context = context, .run = run};
}

/* The thread's CPU time leaves out what other programs take, but also other threads and children.
 */
typedef enum time_kind { THREAD_TIME, WALL_TIME } time_kind;

/* The best times of gridfit and of its fastest peer. */
typedef struct race {
    double seconds;
    const char *peer;
    double peer_seconds;
} race;

/* Times gridfit (the first contender) and the peers by turns. Their answers must agree. */
race bench_race(const char *workload, time_kind kind, const contender *contenders, size_t count);

/* The best wall-clock time of one contender, in seconds. `answer` may be NULL. */
double bench_time(const contender *one, int64_t *answer);
double bench_clock(void);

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
    return (int64_t)(((uint64_t)digest * 1000003U + (uint64_t)value) & INT64_MAX);
}

static inline int64_t bench_pose_digest(int64_t digest, int32_t row, int32_t col, uint32_t turn) {
    return bench_digest(digest, (uint32_t)row * 65599U + (uint32_t)col * 8U + turn + 1U);
}

/* A window sum as an answer, fine enough for any tolerance. */
int64_t bench_thousandths(double sum);

/* Output: table.c. */

/* Races the contenders on the thread's time, and prints the row. `floor` is the least that the
 * ratio of the peer's time to gridfit's should be, or 0 for none. */
void bench_compare(const char *workload, double floor, const contender *contenders, size_t count);
void bench_row(const char *workload, double floor, race result);

/* Starts a table with these columns, given as "a | b | c". bench_row starts its own. */
void bench_table(const char *columns);
void bench_end_table(void); /* before printing anything else */

/* Parts of a row: the cells of bench_row, and a figure or a time to three digits. */
void bench_print_race(const char *workload, race result, double floor);
void bench_print_figure(double value, const char *unit);
void bench_print_time(double seconds);

/* Ends a row with a solver's time and its ratio. `peer` is 0 if the solver had no answer in `limit`
 * seconds, and negative if it is not installed. */
void bench_print_solver(double seconds, double peer, int32_t limit);

/* What to print beside a figure: nothing, or a mark if it is short of its floor. */
const char *bench_mark(bool holds);

/* Inputs: inputs.c. */

/* Each workload draws from a stream of its own, so that it does not matter which others run. */
extern uint64_t bench_seed;
rng bench_source(uint64_t stream);
double bench_unit(rng *source); /* from 0 to 1 */

/* The caller frees these. A round blob is an ellipse with a wavy edge, and fills about four fifths
 * of the sides given; a random_blob is a star that fills them. */
typedef grid blob_maker(rng *source, int32_t rows, int32_t cols);
grid bench_round_blob(rng *source, int32_t rows, int32_t cols);
grid bench_blob(rng *source, int32_t least, int32_t most); /* a star, each side in least..most */
grid bench_scatter(rng *source, blob_maker *make, int32_t side, int32_t percent); /* of 8..64 */
grid bench_comb(int32_t side, gridfit_orientation orientation);
grid bench_solid(int32_t rows, int32_t cols);
gridfit_shape *bench_shape(grid cells);
gridfit_board *bench_board(grid cells);
int32_t *bench_weights(rng *source, int32_t side); /* 1..1000 */

bool bench_is_solid(grid mask);

/* A list takes over the masks that it is given. These all last until bench_release. */
typedef struct mask_list {
    grid *masks;
    int32_t count, room;
} mask_list;

void bench_add_mask(mask_list *list, grid mask);
void bench_add_polyominoes(mask_list *list, int32_t cells, uint32_t kind);
mask_list bench_list_of(grid mask);
mask_list bench_round_blobs(rng *source, int32_t count, int32_t least, int32_t most);
int32_t *bench_picks(rng *source, int32_t count, int32_t kinds); /* each below `kinds` */

/* What a workload holds until bench_release, which also follows each group: keep.c. */

void *bench_keep(void *object, void (*release)(void *object));
void bench_release(void);

void *bench_alloc(size_t count, size_t size); /* zeroed */
void *bench_copy(const void *from, size_t size);
#define BENCH_NEW(type, ...) ((type *)bench_copy(&(type){__VA_ARGS__}, sizeof(type)))
__attribute__((format(printf, 1, 2))) char *bench_format(const char *format, ...);
FILE *bench_scratch_file(void);
grid bench_kept_grid(grid cells);
gridfit_shape *bench_kept_shape(grid cells);
gridfit_shape **bench_kept_shapes(mask_list list);
gridfit_board *bench_kept_board(grid cells);
gridfit_board *bench_kept_empty_board(int32_t rows, int32_t cols);
gridfit_map *bench_kept_map(void);

/* Other processes: program.c. Arguments end with NULL, and a program must exit with 0. */

/* A contender that runs a program on `input`, which may be NULL. bench_output takes its context. */
contender bench_program(const char *name, const char *const *arguments, FILE *input);
const char *bench_output(void *context);

/* Runs a program that prints rows of its own. */
void bench_run(const char *const *arguments);

/* Contenders that several groups use. */

/* The fit map of one shape, by a peer or (with NULL) by gridfit. Its answer is a digest of the
 * legal positions' indices, in row order. */
contender bench_mapper(const placer *peer, grid board, grid shape);

/* The largest window sum of any of the masks, in thousandths. */
contender bench_scanner(gridfit_view weights, mask_list list);
contender bench_opencv_scanner(opencv_method method, gridfit_view weights, mask_list list,
                               double tolerance);

/* The pieces in a file under ../shared/cases, or NULL if there is none. The caller frees them. */
gridfit_set *bench_case_set(const char *name);

/* The seconds of a count: that of the distinct tilings of 6x10 by the pentominoes. */
double bench_count_seconds(void);

/* Prints a time in counts, with a mark if that is above the most. */
void bench_print_counts(double seconds, double count, double most);

/* The groups of rows; main.c lists them. */
void bench_everyday(void);
void bench_bitboard(void);
void bench_fit_maps(void);
void bench_first_fit(void);
void bench_queries(void);
void bench_overlap(void);
void bench_windows(void);
void bench_pairs(void);
void bench_pack(void);
void bench_records(void);
void bench_tile(void);
void bench_find(void);
void bench_best(void);
void bench_room(void);
void bench_tile_threads(void);
void bench_tile_parts(void);
void bench_examples(void);
void bench_scaling(void);
void bench_growth(void);
void bench_delays(void);
void bench_program_sizes(void);
void bench_portable(void);
void bench_python(void);

#endif
