/* The three examples as whole processes, at their judges' largest sizes, against plain programs. */
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

static int64_t printed_number(void *program) {
    return strtoll(bench_output(program), NULL, 10);
}

static void print_blob(FILE *input, grid blob, const char *separator) {
    fprintf(input, "%d %d\n", blob.rows, blob.cols);
    for (int32_t i = 0; i < blob.rows * blob.cols; i++) {
        fprintf(input, "%d%s", blob.cells[i], (i + 1) % blob.cols ? separator : "\n");
    }
    grid_free(blob);
}

static void write_stickers(FILE *input, rng *source) {
    fprintf(input, "40 40 100\n");
    for (int i = 0; i < 100; i++) {
        print_blob(input, random_blob(source, 10, 10), " ");
    }
}

static void write_tetromino(FILE *input, rng *source) {
    fprintf(input, "500 500\n");
    for (int i = 1; i <= 500 * 500; i++) {
        fprintf(input, "%d%c", rng_between(source, 1, 1000), i % 500 ? ' ' : '\n');
    }
}

static void write_two_puzzles(FILE *input, rng *source) {
    print_blob(input, random_blob(source, 50, 50), "");
    print_blob(input, random_blob(source, 50, 50), "");
}

static contender example(const char *name, const char *prefix, const char *problem, FILE *input) {
    const char *path = bench_format(BINARY_DIR "/bin/%s%s", prefix, problem);
    contender made = bench_program(name, (const char *[]){path, NULL}, input);
    made.answer = printed_number;
    return made;
}

static void compare_programs(const char *workload, const char *name,
                             void (*write_input)(FILE *, rng *)) {
    rng source = bench_source(7);
    FILE *input = bench_scratch_file();
    write_input(input, &source);
    const contender contenders[] = {example("gridfit", "", name, input),
                                    example("plain nested loops", "plain_", name, input)};
    bench_row(workload, 0, bench_race(workload, WALL_TIME, contenders, COUNT(contenders)));
}

void bench_examples(void) {
    compare_programs("`stickers`, whole process: 100 of 10x10 on 40x40", "stickers",
                     write_stickers);
    compare_programs("`tetromino`, whole process: 500x500", "tetromino", write_tetromino);
    compare_programs("`two_puzzles`, whole process: 50x50 each", "two_puzzles", write_two_puzzles);
}
