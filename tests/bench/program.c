/* Running other programs, as contenders or for the rows that they print. */
#include "bench/bench.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct program {
    char **arguments;
    FILE *input, *output;
} program;

/* posix_spawn wants strings that it may write to. */
static char **copy_arguments(const char *const *arguments) {
    size_t count = 1;
    while (arguments[count]) {
        count++;
    }
    char **copies = bench_alloc(count + 1, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = bench_format("%s", arguments[i]);
    }
    return copies;
}

static void spawn_and_wait(char **arguments, const posix_spawn_file_actions_t *actions) {
    pid_t child = 0;
    int status = 0;
    bench_require(posix_spawnp(&child, arguments[0], actions, NULL, arguments, environ) == 0,
                  arguments[0]);
    bench_require(waitpid(child, &status, 0) == child, arguments[0]);
    if (status != 0) {
        for (char **argument = arguments; *argument; argument++) {
            fprintf(stderr, "%s%c", *argument, argument[1] ? ' ' : '\n');
        }
        bench_fail(WIFSIGNALED(status) ? "that command crashed" : "that command failed");
    }
}

static void rewind_files(void *context) {
    const program *own = context;
    bench_require(lseek(fileno(own->input), 0, SEEK_SET) == 0, "cannot rewind the input");
    bench_require(lseek(fileno(own->output), 0, SEEK_SET) == 0, "cannot rewind the output");
}

static int64_t run_program(void *context) {
    const program *own = context;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(own->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(own->output), STDOUT_FILENO);
    spawn_and_wait(own->arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    return 0;
}

contender bench_program(const char *name, const char *const *arguments, FILE *input) {
    program *own = BENCH_NEW(program, copy_arguments(arguments),
                             input ? input : bench_scratch_file(), bench_scratch_file());
    bench_require(fflush(own->input) == 0, "cannot write the input");
    return (contender){name, own, run_program, rewind_files, NULL, 0};
}

const char *bench_output(void *context) {
    const int output = fileno(((program *)context)->output);
    const off_t length = lseek(output, 0, SEEK_CUR);
    bench_require(length > 0, "a program printed nothing");
    char *text = bench_alloc((size_t)length + 1, 1);
    bench_require(pread(output, text, (size_t)length, 0) == length, "cannot read the output");
    return text;
}

void bench_run(const char *const *arguments) {
    spawn_and_wait(copy_arguments(arguments), NULL);
}
