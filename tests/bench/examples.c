/* The three examples as whole processes, at their judges' largest sizes, against plain programs. */
#include "bench/bench.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct program {
    char path[4096];
    FILE *input, *output;
} program;

static void rewind_files(void *context) {
    const program *own = context;
    bench_require(lseek(fileno(own->input), 0, SEEK_SET) == 0, "cannot rewind the input");
    bench_require(lseek(fileno(own->output), 0, SEEK_SET) == 0, "cannot rewind the output");
}

static int64_t run_program(void *context) {
    program *own = context;
    char *arguments[] = {own->path, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(own->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(own->output), STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    bench_require(posix_spawn(&child, own->path, &actions, NULL, arguments, environ) == 0,
                  own->path);
    bench_require(waitpid(child, &status, 0) == child && status == 0, own->path);
    posix_spawn_file_actions_destroy(&actions);
    return 0;
}

static int64_t printed_number(void *context) {
    char text[32] = "";
    bench_require(pread(fileno(((program *)context)->output), text, sizeof text - 1, 0) > 0,
                  "a program printed nothing");
    return strtoll(text, NULL, 10);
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

static void compare_programs(const char *workload, const char *name,
                             void (*write_input)(FILE *, rng *)) {
    rng source = {7};
    FILE *input = tmpfile();
    program programs[2] = {{"", input, tmpfile()}, {"", input, tmpfile()}};
    bench_require(input && programs[0].output && programs[1].output, "cannot make scratch files");
    write_input(input, &source);
    fflush(input);
    snprintf(programs[0].path, sizeof programs[0].path, BINARY_DIR "/bin/%s", name);
    snprintf(programs[1].path, sizeof programs[1].path, BINARY_DIR "/bin/plain_%s", name);
    const contender contenders[] = {
        {"gridfit", &programs[0], run_program, rewind_files, printed_number, 0},
        {"plain nested loops", &programs[1], run_program, rewind_files, printed_number, 0}};
    bench_compare(workload, 0, contenders, COUNT(contenders));
    fclose(programs[0].output);
    fclose(programs[1].output);
    fclose(input);
}

void bench_examples(void) {
    compare_programs("`stickers`, whole process: 100 of 10x10 on 40x40", "stickers",
                     write_stickers);
    compare_programs("`tetromino`, whole process: 500x500", "tetromino", write_tetromino);
    compare_programs("`two_puzzles`, whole process: 50x50 each", "two_puzzles", write_two_puzzles);
}
